//! How unnatural a layer looks, under a rule of any radius.
//!
//! Such rules make clumps, and a parent of scattered cells has no parent itself. The model is Ising's: a live cell
//! has an energy, and so has each pair of live cells that are near each other. They are fitted to young soups by
//! pseudo-likelihood (J. Besag, "Statistical analysis of non-lattice data", 1975), which is a logistic regression
//! of each cell on those around it.

use crate::board::Grid;
use crate::reverse::stepwise::diff::Place;
use crate::{Board, Control, Edges, Result, Rule};

/// Half of the offsets within two cells, those that touch first. The others are their opposites.
const HALF: [Place; 12] = [
    (1, 0),
    (0, 1),
    (1, 1),
    (1, -1),
    (2, 0),
    (0, 2),
    (2, 1),
    (1, 2),
    (2, -1),
    (1, -2),
    (2, 2),
    (2, -2),
];
/// All those offsets, and the first so many of them, which touch.
pub(super) const NEAR: usize = 2 * HALF.len();
pub(super) const TOUCHING: usize = 8;

/// The soup: its side, its density, and the generations that are skipped and then sampled.
const SOUP_SIDE: i64 = 64;
const SOUP_DENSITY: f64 = 0.33;
const GENERATIONS: (u64, u64) = (2, 4);
/// Passes of gradient descent over the samples, and the first one's step.
const EPOCHS: u16 = 8;
const STEP: f32 = 0.02;
/// The least energy of a live cell, so that a parent does not spread without limit.
const LEAST_CELL_ENERGY: f32 = 2.0;
/// The most that pairs may make up for, as a share of a cell's own energy, in a solid area.
const MAX_ATTRACTION: f32 = 1.1;

/// Energies are in nats.
pub(super) struct Prior {
    pub(super) cell: f32,
    pub(super) pairs: [f32; NEAR],
}

pub(super) fn offset(near: usize) -> Place {
    let (dx, dy) = HALF[near / 2];
    if near.is_multiple_of(2) { (dx, dy) } else { (-dx, -dy) }
}

impl Prior {
    pub(super) fn new(rule: &Rule) -> Result<Self> {
        let mut soup = Board::new(SOUP_SIDE as usize, SOUP_SIDE as usize, Edges::Wrap)?;
        soup.fill_random(SOUP_DENSITY, 0)?;
        let (one_thread, mut samples) = (Control::new().threads(1), Vec::new());
        soup.step_with(rule, GENERATIONS.0, &one_thread)?;
        for _ in 0..GENERATIONS.1 {
            soup.step_with(rule, 1, &one_thread)?;
            let cells = &soup.grid;
            let sample = |(x, y)| (cells.get(x, y), live_pairs(cells, x, y));
            samples.extend(cells.rect().grown(-2).cells().map(sample));
        }
        let (mut cell, mut pairs) = (0.0_f32, [0.0_f32; HALF.len()]);
        for step in (1..=EPOCHS).map(|epoch| STEP / f32::from(epoch)) {
            // Neighbouring samples are alike, so they are taken far apart.
            for (alive, counts) in (0..samples.len()).map(|at| &samples[at * 7919 % samples.len()])
            {
                let energy = cell + counts.iter().zip(pairs).map(|(n, pair)| n * pair).sum::<f32>();
                let error = step * (1.0 / (1.0 + energy.exp()) - f32::from(*alive));
                cell += error;
                pairs.iter_mut().zip(counts).for_each(|(pair, count)| *pair += error * count);
            }
        }
        let solid = -pairs.iter().sum::<f32>() / MAX_ATTRACTION;
        let cell = cell.max(LEAST_CELL_ENERGY).max(solid);
        Ok(Self { cell, pairs: std::array::from_fn(|near| pairs[near / 2]) })
    }

    pub(super) fn energy(&self, cells: &Grid) -> f32 {
        let pairs = self.pairs.iter().step_by(2);
        let of_cell = |(x, y)| {
            let shared = live_pairs(cells, x, y).into_iter().zip(pairs.clone());
            self.cell + shared.map(|(count, pair)| count * pair).sum::<f32>() / 2.0
        };
        cells.ones().map(of_cell).sum()
    }
}

/// For each of the offsets and its opposite, how many of the two cells are alive.
fn live_pairs(cells: &Grid, x: i64, y: i64) -> [f32; HALF.len()] {
    HALF.map(|(dx, dy)| f32::from(cells.get(x + dx, y + dy)) + f32::from(cells.get(x - dx, y - dy)))
}
