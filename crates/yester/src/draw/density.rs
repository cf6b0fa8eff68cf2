//! Patterns that are too large for a pixel a cell. A pixel then shows how full its square is.

use super::Style;
use super::light::brightest;
use crate::board::Rect;
use crate::{Edges, Overview, Pattern, Result};

/// The longest side that is drawn cell by cell, and the pixels that a longer one is fitted into.
pub(super) const LARGEST_PLAIN: i64 = 4096;
const FIT: usize = 2048;
/// Pixels of empty plane around a pattern.
const BORDER: i64 = 16;
/// The shade of the fullest square. That of an empty one is 0.
const FULLEST: u8 = 15;
/// How far the faintest shade is from dead towards live. A lone glider must still show.
const FAINTEST: f32 = 0.4;
/// One in so many of the squares with cells gets the fullest shade.
const BRIGHT_SHARE: usize = 50;

/// A picture of a rectangle of cells, scaled down by a power of two.
pub(super) struct DensityView {
    pub(super) view: Rect,
    pub(super) level: u32,
}

impl DensityView {
    /// For `view`, unless it is to be drawn cell by cell.
    pub(super) fn new(view: Rect, edges: Edges, style: &Style) -> Option<Self> {
        if style.cell_size.is_some() || view.width.max(view.height) <= LARGEST_PLAIN {
            return None;
        }
        let level = Overview::level_to_fit(view, FIT, FIT);
        let border = if edges == Edges::Open { BORDER << level } else { 0 };
        Some(Self { view: view.grown(border), level })
    }

    /// In pixels.
    pub(super) fn size(&self) -> [usize; 2] {
        [self.view.width, self.view.height].map(|it| (it as u64).div_ceil(1 << self.level) as usize)
    }

    /// How far each shade is from dead towards live.
    pub(super) fn shares() -> Vec<f32> {
        let share =
            |shade: u8| FAINTEST + (1.0 - FAINTEST) * f32::from(shade) / f32::from(FULLEST - 1);
        [0.0].into_iter().chain((0..FULLEST).map(share)).collect()
    }

    /// The density that gets the fullest shade. Most large patterns are nearly empty everywhere.
    pub(super) fn exposure(&self, pattern: &Pattern) -> Result<f64> {
        Ok(brightest(self.densities(pattern)?, BRIGHT_SHARE).unwrap_or(0.0))
    }

    /// Indices into the [`shares`](Self::shares), row by row.
    pub(super) fn shades(&self, pattern: &Pattern, exposure: f64) -> Result<Vec<u8>> {
        let shade = |density: f64| {
            let shade = match density > 0.0 {
                true => ((density / exposure).min(1.0).sqrt() * f64::from(FULLEST)).ceil() as u8,
                false => 0,
            };
            if pattern.background { FULLEST - shade } else { shade }
        };
        Ok(self.densities(pattern)?.map(shade).collect())
    }

    fn densities(&self, pattern: &Pattern) -> Result<impl Iterator<Item = f64>> {
        let overview = match self.view.encloses(pattern.frame) {
            true => Overview::new(&pattern.cells, self.view, self.level),
            false => Overview::new(&pattern.cells.within(self.view)?, self.view, self.level),
        };
        let dots = Rect::new(0, 0, overview.width() as i64, overview.height() as i64).cells();
        Ok(dots.map(move |(x, y)| overview.density(x as usize, y as usize)))
    }
}
