//! A number for each cell of a picture's boards, and how alike two such pictures are.

use crate::Pattern;
use crate::blur::blur;

/// Likeness is judged through a Gaussian blur of this σ.
const SIGMA: f32 = 2.0;
/// At full strength, a tone curve moves each tone this share of the way to its rank among all. More
/// would lighten dark skin.
const EQUALISATION: f32 = 0.2;
/// It then adds this much of what a blur with this σ, in cells, takes away: features such as eyes.
const SHARPENING: (f32, f32) = (0.8, 6.0);

#[derive(Clone)]
pub(super) struct Tones {
    pub(super) width: usize,
    pub(super) height: usize,
    /// Row by row, one board after another.
    pub(super) values: Vec<f32>,
}

/// The mean and the standard deviation.
#[derive(Clone, Copy, Default)]
pub(super) struct Spread {
    pub(super) mean: f32,
    pub(super) deviation: f32,
}

impl Tones {
    /// 1 for each live cell in the rectangle of this size whose corner is 0,0.
    pub(super) fn of_cells(boards: &[Pattern], width: usize, height: usize) -> Self {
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

    pub(super) fn get(&self, board: usize, x: usize, y: usize) -> f32 {
        self.values[(board * self.height + y) * self.width + x]
    }

    fn boards(&self) -> impl ExactSizeIterator<Item = &[f32]> {
        self.values.chunks_exact(self.width * self.height)
    }

    pub(super) fn blurred(&self) -> Self {
        let values = self.boards().map(|board| blur(board, self.width, SIGMA));
        Self { values: values.collect::<Vec<_>>().concat(), ..*self }
    }

    /// With more contrast in its features, for tones from 0 to 1. Each board changes by the same
    /// amount, so colours keep their hue.
    pub(super) fn curved(&self, strength: f32) -> Self {
        let grey = |at: usize| mean(self.boards().map(|board| board[at]));
        let greys: Vec<_> = (0..self.width * self.height).map(grey).collect();
        let mut sorted = greys.clone();
        sorted.sort_unstable_by(f32::total_cmp);
        let (darkest, lightest) = (sorted[0], sorted[sorted.len() - 1]);
        let equalised = |&grey: &f32| {
            // Greys that are all but equal share a rank, or the noise of a plain wall would show.
            let [below, not_above] =
                [-0.02, 0.02].map(|by| sorted.partition_point(|&it| it < grey + by));
            let rank = (below + not_above) as f32 / (2 * sorted.len()) as f32;
            grey + (strength * EQUALISATION).min(1.0)
                * (darkest + rank * (lightest - darkest) - grey)
        };
        let even: Vec<_> = greys.iter().map(equalised).collect();
        let around = blur(&even, self.width, SHARPENING.1);
        let change =
            |at: usize| even[at] + strength * SHARPENING.0 * (even[at] - around[at]) - greys[at];
        let changed =
            self.values.iter().enumerate().map(|(at, value)| value + change(at % greys.len()));
        let (least, most) =
            self.values.iter().fold((1.0, 0.0), |(a, b), &it| (it.min(a), it.max(b)));
        Self { values: changed.map(|value| value.clamp(least, most)).collect(), ..*self }
    }

    pub(super) fn spread(&self) -> Spread {
        let mean = mean(self.values.iter().copied());
        let variance = self::mean(self.values.iter().map(|value| (value - mean).powi(2)));
        Spread { mean, deviation: variance.sqrt() }
    }

    /// Pearson's correlation; 0 if either picture is plain.
    pub(super) fn correlation(&self, other: &Self) -> f32 {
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
