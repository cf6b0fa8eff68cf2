//! A chart as pixels.

use std::convert::Infallible;
use std::io::Write;

use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::mono_font::ascii::FONT_10X20;
use embedded_graphics::pixelcolor::Gray8;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Line, PrimitiveStyle};
use embedded_graphics::text::{Alignment, Text};

use super::super::png_writer::Png;
use super::layout::{Chart, Role, SIZE};
use crate::Result;

/// Indices of colours, which the drawing library takes for greys.
struct Raster(Vec<u8>);

impl OriginDimensions for Raster {
    fn size(&self) -> Size {
        Size::new(SIZE.0 as u32, SIZE.1 as u32)
    }
}

impl DrawTarget for Raster {
    type Color = Gray8;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Gray8>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        let whole = self.bounding_box();
        for Pixel(at, role) in pixels.into_iter().filter(|pixel| whole.contains(pixel.0)) {
            self.0[(at.y * SIZE.0 + at.x) as usize] = role.luma();
        }
        Ok(())
    }
}

pub(super) fn write(chart: &Chart, writer: &mut dyn Write) -> Result<()> {
    let mut raster = Raster(vec![0; (SIZE.0 * SIZE.1) as usize]);
    for (role, width, points) in &chart.lines {
        let stroke = PrimitiveStyle::with_stroke(Gray8::new(*role as u8), *width);
        for pair in points.windows(2) {
            let Ok(()) =
                Line::new(pair[0].into(), pair[1].into()).into_styled(stroke).draw(&mut raster);
        }
    }
    let font = MonoTextStyle::new(&FONT_10X20, Gray8::new(Role::Text as u8));
    for (text, place, anchor) in &chart.labels {
        let alignment = [Alignment::Left, Alignment::Center, Alignment::Right][*anchor as usize];
        let Ok(_) = Text::with_alignment(text, (*place).into(), font, alignment).draw(&mut raster);
    }
    Png::write_still(writer, SIZE.0 as usize, &raster.0, &chart.colours)
}
