//! A rectangle of cells, each in a colour of its own.

use std::io::Write;

use super::layout::Layout;
use super::png_writer::{Pixels, Png};
use super::still::LIMIT;
use super::{CellShape, Colour, Style};
use crate::board::Rect;
use crate::{Pattern, Result};

pub(crate) struct Tiling<'a> {
    pub(crate) width: i64,
    pub(crate) height: i64,
    /// With this the cells are hexagons, and rows of this parity lie half a cell to the right.
    pub(crate) shifted: Option<i64>,
    /// At most 256. The first is the ground.
    pub(crate) colours: &'a [Colour],
}

impl Tiling<'_> {
    /// A pixel for each cell, whose index in the colours is its shade.
    pub(crate) fn write_pixels(&self, shades: &[u8], writer: &mut dyn Write) -> Result<()> {
        Png::write_still(writer, self.width as usize, shades, self.colours)
    }

    /// `shade` gives a cell's index in the colours. Of the style, only the cell size counts.
    pub(crate) fn write_png(
        &self,
        style: &Style,
        shade: impl Fn(i64, i64) -> u8,
        writer: &mut dyn Write,
    ) -> Result<()> {
        let Self { width, height, shifted, colours } = *self;
        let (view, shape) = match shifted {
            Some(parity) => (Rect::new(1 - parity, 0, 2 * width + 1, height), CellShape::Hexagon),
            None => (Rect::new(0, 0, 2 * width, height), CellShape::Solid),
        };
        let style = style.shape(shape).border(0);
        let layout = Layout::new(view, &Pattern::from_cells([])?, &style, &LIMIT)?;
        let mut png =
            Png::new(writer, [layout.width, layout.height], Pixels::Indexed(colours), None)?;
        let put = |row: &[u8]| {
            png.add_row(row);
            Ok(())
        };
        layout.draw(|slot, _, y| shade(slot as i64 % width, y), put)?;
        png.end_picture()?;
        png.finish()
    }
}
