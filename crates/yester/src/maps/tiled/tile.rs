//! A tile's shape, and the images of tilesets.

use std::io::Write;

use crate::error::png_error;
use crate::maps::picture::Theme;
use crate::{Colour, Result};

/// The tiles in a row of a template.
pub(super) const TEMPLATE_COLUMNS: usize = 8;
/// How far into a wall's tile the floor reaches, and the wall's rim, as shares of its width.
const FLOOR_INSET: f32 = 0.125;
const RIM_INSET: f32 = 0.375;

type Point = (f32, f32);

/// In pixels.
#[derive(Clone, Copy)]
pub(super) struct Tile {
    pub(super) width: i64,
    pub(super) height: i64,
    /// The height of a hexagon's top and bottom points.
    pub(super) tip: i64,
}

impl Tile {
    pub(super) fn new(width: u32, is_hexagonal: bool) -> Self {
        if !is_hexagonal {
            return Self { width: width.into(), height: width.into(), tip: 0 };
        }
        // Tiled places hexagons at whole pixels only if the width and the side are even.
        let width = i64::from(width.next_multiple_of(4));
        let tip = (width * 5 + 8) / 16;
        Self { width, height: width / 2 + 2 * tip, tip }
    }

    fn holds(self, x: i64, y: i64) -> bool {
        let (across, down) = ((2 * x + 1 - self.width).abs(), 2 * y.min(self.height - 1 - y) + 1);
        across < self.width && down > 0 && 2 * self.tip * across <= down * self.width
    }

    /// A row of tiles, each with a face and a rim along its right and bottom.
    pub(super) fn write_plain(self, tiles: &[(Colour, Colour)], to: &mut dyn Write) -> Result<()> {
        let colour = |tile: usize, x, y| {
            let is_rim = self.width >= 8 && !(self.holds(x + 1, y) && self.holds(x, y + 1));
            if is_rim { tiles[tile].1 } else { tiles[tile].0 }
        };
        self.write_sheet((tiles.len(), 1), &colour, to)
    }

    /// A wall for each mask, with a rim wherever it meets floor. Any tile after those is floor.
    pub(super) fn write_template(
        self,
        masks: &[u8],
        theme: &Theme,
        to: &mut dyn Write,
    ) -> Result<()> {
        let borders = self.borders();
        let colour = |tile: usize, x, y| {
            let Some(mask) = masks.get(tile) else { return theme.floor };
            let open = borders.iter().enumerate().filter(|(bit, _)| mask >> bit & 1 == 0);
            let distances = open.map(|(_, &line)| distance((x as f32 + 0.5, y as f32 + 0.5), line));
            match distances.fold(f32::MAX, f32::min) / self.width as f32 {
                ..FLOOR_INSET => theme.floor_rim,
                FLOOR_INSET..RIM_INSET => theme.wall_rim,
                _ => theme.wall,
            }
        };
        self.write_sheet((TEMPLATE_COLUMNS, masks.len().div_ceil(TEMPLATE_COLUMNS)), &colour, to)
    }

    /// What it shares with each neighbour, clockwise from the top. At a square's corner that is a point.
    fn borders(self) -> Vec<(Point, Point)> {
        let [right, bottom, tip] = [self.width, self.height, self.tip].map(|it| it as f32);
        let (middle, low) = (right / 2.0, bottom - tip);
        let corners: Vec<_> = match self.tip {
            0 => [(0.0, 0.0), (right, 0.0), (right, bottom), (0.0, bottom)].repeat(2),
            _ => vec![
                (middle, 0.0),
                (right, tip),
                (right, low),
                (middle, bottom),
                (0.0, low),
                (0.0, tip),
            ],
        };
        let border = |at: usize| match self.tip {
            0 => (corners[at.div_ceil(2)], corners[at / 2 + 1]),
            _ => (corners[at], corners[(at + 1) % 6]),
        };
        (0..corners.len()).map(border).collect()
    }

    /// `colour` takes a tile's number, and a pixel of it.
    fn write_sheet(
        self,
        (columns, rows): (usize, usize),
        colour: &dyn Fn(usize, i64, i64) -> Colour,
        writer: &mut dyn Write,
    ) -> Result<()> {
        let (width, height) = (columns as i64 * self.width, rows as i64 * self.height);
        let mut pixels = Vec::new();
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let tile = (y / self.height) as usize * columns + (x / self.width) as usize;
            let (x, y) = (x % self.width, y % self.height);
            pixels.extend(colour(tile, x, y).0);
            pixels.push(if self.holds(x, y) { u8::MAX } else { 0 });
        }
        let mut encoder = png::Encoder::new(writer, width as u32, height as u32);
        encoder.set_color(png::ColorType::Rgba);
        let written = encoder.write_header().and_then(|mut png| {
            png.write_image_data(&pixels)?;
            png.finish()
        });
        written.map_err(png_error)
    }
}

/// From a point to the nearest on a line between two others.
fn distance((x, y): Point, (from, to): (Point, Point)) -> f32 {
    let ((x, y), (dx, dy)) = ((x - from.0, y - from.1), (to.0 - from.0, to.1 - from.1));
    let along = ((x * dx + y * dy) / (dx * dx + dy * dy).max(1.0)).clamp(0.0, 1.0);
    let (x, y) = (x - along * dx, y - along * dy);
    (x * x + y * y).sqrt()
}
