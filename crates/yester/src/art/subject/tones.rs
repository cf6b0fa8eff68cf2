//! A number for each cell of a picture's boards, and how alike two such pictures are.

use crate::blur::blur;
use crate::board::{Grid, Rect};
use crate::{Pattern, Result};

/// Likeness is judged through a Gaussian blur of this σ.
const SIGMA: f32 = 2.0;
/// At full strength, a tone curve moves each tone this share of the way to its rank among all. More
/// would lighten dark skin.
const EQUALISATION: f32 = 0.2;
/// Ranks are counted in so many bins, and this many on each side of a tone's own share its rank.
const BINS: usize = 1024;
const ALIKE: usize = 20;
/// It then adds this much of what a blur with this σ, in cells, takes away: features such as eyes.
const SHARPENING: (f32, f32) = (0.8, 6.0);

#[derive(Clone)]
pub(in crate::art) struct Tones {
    pub(in crate::art) width: usize,
    pub(in crate::art) height: usize,
    /// Row by row, one board after another.
    pub(in crate::art) values: Vec<f32>,
}

/// The mean and the standard deviation.
#[derive(Clone, Copy, Default)]
pub(in crate::art) struct Spread {
    pub(in crate::art) mean: f32,
    pub(in crate::art) deviation: f32,
}

impl Tones {
    /// 1 for each live cell in the rectangle of this size whose corner is 0,0.
    pub(in crate::art) fn of_cells(boards: &[Pattern], width: usize, height: usize) -> Self {
        let mut values = vec![0.0; boards.len() * width * height];
        for (pattern, values) in boards.iter().zip(values.chunks_exact_mut(width * height)) {
            let (plain, marked) = if pattern.background { (1.0, 0.0) } else { (0.0, 1.0) };
            values.fill(plain);
            for (x, y) in pattern.cells().map(|(x, y)| (x as usize, y as usize)) {
                if x < width && y < height {
                    values[y * width + x] = marked;
                }
            }
        }
        Self { width, height, values }
    }

    pub(in crate::art) fn get(&self, board: usize, x: usize, y: usize) -> f32 {
        self.values[(board * self.height + y) * self.width + x]
    }

    fn boards(&self) -> impl ExactSizeIterator<Item = &[f32]> {
        self.values.chunks_exact(self.width * self.height)
    }

    pub(in crate::art) fn blurred(&self) -> Self {
        let values = self.boards().map(|board| blur(board, self.width, SIGMA));
        Self { values: values.collect::<Vec<_>>().concat(), ..*self }
    }

    /// With more contrast in its features, for tones from 0 to 1. Each board changes by the same
    /// amount, so colours keep their hue.
    pub(in crate::art) fn curved(&self, strength: f32) -> Self {
        let grey = |at: usize| mean(self.boards().map(|board| board[at]));
        let greys: Vec<_> = (0..self.width * self.height).map(grey).collect();
        let (darkest, lightest) = Self { values: greys.clone(), ..*self }.range();
        let bin = |grey: f32| (grey * (BINS - 1) as f32) as usize;
        let mut below = [0; BINS + 1];
        greys.iter().for_each(|&grey| below[bin(grey) + 1] += 1);
        (0..BINS).for_each(|at| below[at + 1] += below[at]);
        let equalised = |&grey: &f32| {
            // Greys that are all but equal share a rank, or the noise of a plain wall would show.
            let alike = [bin(grey).saturating_sub(ALIKE), (bin(grey) + ALIKE + 1).min(BINS)];
            let rank = (below[alike[0]] + below[alike[1]]) as f32 / (2 * greys.len()) as f32;
            grey + (strength * EQUALISATION).min(1.0)
                * (darkest + rank * (lightest - darkest) - grey)
        };
        let even: Vec<_> = greys.iter().map(equalised).collect();
        let around = blur(&even, self.width, SHARPENING.1);
        let change =
            |at: usize| even[at] + strength * SHARPENING.0 * (even[at] - around[at]) - greys[at];
        let changed =
            self.values.iter().enumerate().map(|(at, value)| value + change(at % greys.len()));
        let (least, most) = self.range();
        Self { values: changed.map(|value| value.clamp(least, most)).collect(), ..*self }
    }

    /// The least value and the greatest.
    pub(in crate::art) fn range(&self) -> (f32, f32) {
        self.values.iter().fold((f32::MAX, f32::MIN), |(a, b), &it| (it.min(a), it.max(b)))
    }

    /// The first board as live and dead cells, by Floyd and Steinberg's error diffusion, to and fro.
    pub(in crate::art) fn dithered(&self) -> Result<Grid> {
        let ((least, most), width) = (self.range(), self.width);
        let mut cells = Grid::new(Rect::new(0, 0, width as i64, self.height as i64))?;
        let (mut errors, mut below) = (vec![0.0; width + 2], vec![0.0; width + 2]);
        for y in 0..self.height {
            for x in (0..width).map(|x| if y % 2 == 0 { x } else { width - 1 - x }) {
                let tone = (self.get(0, x, y) - least) / (most - least) + errors[x + 1];
                let error = (tone - f32::from(tone >= 0.5)) / 16.0;
                cells.set(x as i64, y as i64, tone >= 0.5);
                let (ahead, behind) = if y % 2 == 0 { (x + 2, x) } else { (x, x + 2) };
                errors[ahead] += 7.0 * error;
                for (at, share) in [(behind, 3.0), (x + 1, 5.0), (ahead, 1.0)] {
                    below[at] += share * error;
                }
            }
            errors = std::mem::replace(&mut below, vec![0.0; width + 2]);
        }
        Ok(cells)
    }

    pub(in crate::art) fn spread(&self) -> Spread {
        let mean = mean(self.values.iter().copied());
        let variance = self::mean(self.values.iter().map(|value| (value - mean).powi(2)));
        Spread { mean, deviation: variance.sqrt() }
    }

    /// Pearson's correlation; 0 if either picture is plain.
    pub(in crate::art) fn correlation(&self, other: &Self) -> f32 {
        let (own, others) = (self.spread(), other.spread());
        if own.deviation.min(others.deviation) < 1e-6 {
            return 0.0;
        }
        let pairs = self.values.iter().zip(&other.values);
        let covariance = mean(pairs.map(|(a, b)| (a - own.mean) * (b - others.mean)));
        (covariance / own.deviation / others.deviation).clamp(-1.0, 1.0)
    }
}

fn mean(values: impl ExactSizeIterator<Item = f32>) -> f32 {
    let count = values.len() as f64;
    (values.map(f64::from).sum::<f64>() / count) as f32
}
