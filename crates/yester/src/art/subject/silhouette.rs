//! Text or a logo as the tones of a board.
//!
//! Cells can show only a stroke that is several of them wide. So the shape is scaled, and the board
//! made larger, until its strokes are; any that are still too thin are thickened.

use super::tones::Tones;
use crate::board::Rect;
use crate::{Error, Pattern, Result};

/// The share of the board's sides that the shape may take.
const SHARE: f64 = 0.84;
/// In cells: a stroke that is plain to see, and the thinnest that holds together.
const PLAIN_STROKE: f64 = 14.0;
const THINNEST_STROKE: f64 = 4.5;
/// The largest board that a picture of the usual size shows at two pixels a cell. It is used unless
/// the strokes need this many times its area.
const USUAL_BOARD: (f64, f64) = (420.0, 320.0);
const WORTH_GROWING: f64 = 1.7;
/// The most cells in a board whose size is not given. More would not come clean in the usual time.
const LARGEST_AREA: f64 = 640.0 * 360.0;
/// Without a canvas, the widest that such a board is, over its height.
const WIDEST: f64 = 16.0 / 9.0;
/// A cell's tone is the mean of so many samples each way.
const SAMPLES: i64 = 3;

#[derive(Clone, Debug)]
pub(in crate::art) struct Silhouette {
    pub(in crate::art) pattern: Pattern,
    /// Whether each of its dots is one cell of the board.
    pub(in crate::art) is_unscaled: bool,
}

impl Silhouette {
    /// Of its live cells. Fails if it has none, or too many to visit.
    fn bounds(&self) -> Result<Rect> {
        match self.pattern.cells.bounds() {
            bounds if bounds.is_empty() => Err(Error::Invalid(
                "the target has no live cell, so there is nothing to show".into(),
            )),
            bounds if bounds.area() > 1 << 27 => Err(Error::TooLarge(format!(
                "{}x{} cells are too many: the limit for a silhouette is 2^27",
                bounds.width, bounds.height
            ))),
            bounds => Ok(bounds),
        }
    }

    /// The mean width of a stroke, in dots: twice the area over the perimeter.
    fn stroke(&self) -> f64 {
        let cells = &self.pattern.cells;
        let open_sides = |(x, y): (i64, i64)| {
            let sides = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
            sides.into_iter().filter(|&(x, y)| !cells.get(x, y)).count()
        };
        let perimeter: usize = self.pattern.cells().map(open_sides).sum();
        2.0 * self.pattern.population() as f64 / perimeter as f64
    }

    /// The width and height of the board that suits it, which are in this `aspect` if one is given.
    pub(in crate::art) fn usual_size(&self, aspect: Option<f64>) -> Result<(usize, usize)> {
        let bounds = self.bounds()?;
        let (wide, high) = (bounds.width as f64 / SHARE, bounds.height as f64 / SHARE);
        let aspect = aspect.unwrap_or((wide / high).clamp(1.0 / WIDEST, WIDEST));
        let unscaled = wide.max(high * aspect).powi(2) / aspect;
        let usual = USUAL_BOARD.0.min(USUAL_BOARD.1 * aspect).powi(2) / aspect;
        let area = match unscaled * (PLAIN_STROKE / self.stroke()).powi(2) {
            _ if self.is_unscaled => unscaled,
            needed if needed < WORTH_GROWING * usual => usual,
            needed => needed.min(LARGEST_AREA),
        };
        Ok([area * aspect, area / aspect]
            .map(|square| square.sqrt().round().max(8.0) as usize)
            .into())
    }

    /// In the middle of a board: 1 inside the shape, and 0 outside.
    pub(in crate::art) fn tones(&self, width: usize, height: usize) -> Result<Tones> {
        let bounds = self.bounds()?;
        let most = (width as f64 / bounds.width as f64).min(height as f64 / bounds.height as f64);
        let scale = match SHARE * most {
            _ if self.is_unscaled && most < 1.0 => {
                return Err(Error::Invalid(format!(
                    "the target is {}x{}, which does not fit in {width}x{height}",
                    bounds.width, bounds.height
                )));
            }
            _ if self.is_unscaled => 1.0,
            // Large dots look best if all have one size.
            scale @ 4.0.. => scale.floor(),
            scale => scale,
        };
        let missing = if self.is_unscaled { 0.0 } else { THINNEST_STROKE - self.stroke() * scale };
        // A cell's samples spread as far as the strokes are to be thickened, and then any one counts.
        let (spread, needed) = match missing > 0.0 {
            true => (1.0 + 1.5 * missing, 1.0),
            false => (1.0, (SAMPLES * SAMPLES) as f64),
        };
        let samples = if missing > 0.0 { 3 * SAMPLES } else { SAMPLES };
        let dots = |cell: usize, cells: usize, first: i64, length: i64| -> Vec<i64> {
            let margin = ((cells as f64 - length as f64 * scale) / 2.0).floor();
            let offset = |sample: i64| ((sample as f64 + 0.5) / samples as f64 - 0.5) * spread;
            let dot = |sample| (cell as f64 + 0.5 + offset(sample) - margin) / scale;
            let all = (0..samples).map(|sample| dot(sample).floor() as i64);
            all.filter(|dot| (0..length).contains(dot)).map(|dot| first + dot).collect()
        };
        let columns: Vec<_> = (0..width).map(|x| dots(x, width, bounds.x, bounds.width)).collect();
        let mut values = Vec::with_capacity(width * height);
        for rows in (0..height).map(|y| dots(y, height, bounds.y, bounds.height)) {
            values.extend(columns.iter().map(|columns| {
                let places = rows.iter().flat_map(|&y| columns.iter().map(move |&x| (x, y)));
                let hits = places.filter(|&(x, y)| self.pattern.cells.get(x, y)).count();
                (hits as f64 / needed).min(1.0) as f32
            }));
        }
        Ok(Tones { width, height, values })
    }
}
