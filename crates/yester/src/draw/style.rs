//! How cells look.

use std::str::FromStr;

use super::Palette;
use crate::{Error, Result};

/// How a cell is drawn. It parses from its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CellShape {
    /// A square, with a thin line between it and the next if there is room.
    Square,
    /// A square that touches the next.
    Solid,
    /// A hexagon. Each row is half a cell further along, so a rectangle leans.
    Hexagon,
}

impl FromStr for CellShape {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.to_ascii_lowercase().as_str() {
            "square" => Ok(Self::Square),
            "solid" => Ok(Self::Solid),
            "hexagon" => Ok(Self::Hexagon),
            _ => Err(Error::Invalid(format!("a shape is square, solid or hexagon, not {text:?}"))),
        }
    }
}

/// The size, shape and colours of cells. By default a picture is about 800 pixels wide, light on dark.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Style {
    pub(crate) cell_size: Option<u32>,
    pub(crate) palette: Option<Palette>,
    pub(super) shape: Option<CellShape>,
    pub(super) border: Option<u32>,
    pub(super) canvas: Option<[u32; 2]>,
    pub(super) glow: Reach,
    pub(super) softness: Reach,
    pub(super) blocks: Option<u32>,
}

/// A distance in cells. It is kept as its bits, so that a style can be compared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Reach(u64);

impl Reach {
    /// Unless it is 0.
    pub(super) fn cells(self) -> Option<f64> {
        Some(f64::from_bits(self.0)).filter(|&cells| cells != 0.0)
    }
}

impl Style {
    /// The largest cell, in pixels.
    pub const MAX_CELL_SIZE: u32 = 256;

    /// The longest side of a canvas, in pixels.
    pub const MAX_CANVAS: u32 = 8192;
    /// The widest glow or softness, in cells.
    pub const MAX_REACH: f64 = 32.0;
    /// A glow that suits most pictures, in cells.
    pub const USUAL_GLOW: f64 = 2.0;

    /// The default style.
    pub fn new() -> Self {
        Self::default()
    }

    /// Draws each cell this many pixels wide, from 1 to [`MAX_CELL_SIZE`](Self::MAX_CELL_SIZE).
    pub fn cell_size(self, pixels: u32) -> Self {
        Self { cell_size: Some(pixels), ..self }
    }

    /// Uses these colours.
    pub fn palette(self, palette: Palette) -> Self {
        Self { palette: Some(palette), ..self }
    }

    /// Draws cells in this shape. By default a hexagonal rule has hexagons, unless the cell size is
    /// 1, and any other has squares.
    pub fn shape(self, shape: CellShape) -> Self {
        Self { shape: Some(shape), ..self }
    }

    /// Leaves this many cells empty around the picture. By default that is 2 on the open plane,
    /// unless the cell size is 1, and none around a board.
    pub fn border(self, cells: u32) -> Self {
        Self { border: Some(cells), ..self }
    }

    /// Makes the picture exactly this many pixels wide and high, with its subject in the middle.
    /// Cells are as large as will fit, unless they have a [size](Self::cell_size).
    pub fn canvas(self, width: u32, height: u32) -> Self {
        Self { canvas: Some([width, height]), ..self }
    }

    /// Adds a soft light that reaches about this many cells from the live ones. An SVG has none.
    pub fn glow(self, cells: f64) -> Self {
        Self { glow: Reach(cells.to_bits()), ..self }
    }

    /// Blurs cells into tones, with a σ of this many cells, and brightens those to the full range.
    /// An animation that has a target is sharp at its start, and softens towards the target. An SVG
    /// is always sharp.
    pub fn softness(self, cells: f64) -> Self {
        Self { softness: Reach(cells.to_bits()), ..self }
    }

    /// Gives the target's colour to each block that stands alone, at all times, and to nothing else.
    /// It is drawn as a square of this many cells a side, from its own 2 to 64. An SVG, a density view
    /// and a picture of three boards take no notice.
    pub fn blocks(self, side: u32) -> Self {
        Self { blocks: Some(side), ..self }
    }

    pub(super) fn is_transparent(&self) -> bool {
        self.palette.is_some_and(|palette| palette.is_transparent)
    }

    /// Whether a pixel can lie between the colours of the palette, even at a whole cell size.
    pub(super) fn blends(&self) -> bool {
        self.is_transparent() || self.glow.cells().or(self.softness.cells()).is_some()
    }

    /// Fails if a value is past its limit.
    pub(crate) fn check(&self) -> Result<()> {
        self.cell_size.map(Self::checked_cell_size).transpose()?;
        if let Some(side) = self.blocks.filter(|side| !(2..=64).contains(side)) {
            return Err(Error::Invalid(format!("a block is drawn 2 to 64 cells wide, not {side}")));
        }
        let most = Self::MAX_REACH;
        for (name, reach) in [("glow", self.glow), ("softness", self.softness)] {
            if let Some(cells) = reach.cells().filter(|it| !(0.0..=most).contains(it)) {
                return Err(Error::Invalid(format!("a {name} is 0 to {most} cells, not {cells}")));
            }
        }
        Self::checked_canvas(self.canvas.map(Into::into)).map(drop)
    }

    pub(crate) fn checked_canvas(canvas: Option<(u32, u32)>) -> Result<Option<(u32, u32)>> {
        let longest = Self::MAX_CANVAS;
        match canvas {
            Some((width, height)) if width.min(height) == 0 || width.max(height) > longest => {
                Err(Error::Invalid(format!(
                    "a canvas is 1 to {longest} pixels a side, not {width}x{height}"
                )))
            }
            _ => Ok(canvas),
        }
    }

    pub(crate) fn checked_cell_size(pixels: u32) -> Result<u32> {
        match pixels {
            1..=Self::MAX_CELL_SIZE => Ok(pixels),
            _ => Err(Error::Invalid(format!(
                "a cell is 1 to {} pixels wide, not {pixels}",
                Self::MAX_CELL_SIZE
            ))),
        }
    }
}
