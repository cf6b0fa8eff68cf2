//! Which engine should run next. No pattern says in advance, so both are tried on it.
//!
//! Tiles show their cost at once. HashLife starts dear, and may then become almost free, so it is
//! judged by its regret: what it has cost beyond what tiles would have. It runs while that is a
//! small part of the whole. Costs are counted work, in rough nanoseconds, so a run repeats exactly.

use rustc_hash::FxHashSet;

use super::Advance;
use crate::pattern::Cells;

/// For each tile: going from one engine to the other and back, and a generation if none sleeps.
const SWITCH_COST: f64 = 2000.0;
const TILE_RATE: f64 = 10.0;
/// The least and the most that an engine spends between two looks at the score.
const STINTS: (f64, f64) = (1e5, 3e7);
/// The regret that is allowed: these shares of what is spent, and of what tiles have yet to spend.
/// The second is at most so many times what is spent, lest chaos fill the memory for nothing.
const SPENT_SHARE: f64 = 1.0 / 4.0;
const AHEAD_SHARE: f64 = 1.0 / 32.0;
const AHEAD_TIMES: f64 = 64.0;
/// Up to this regret, which no one would notice, the larger share holds for both.
const TRIFLE: f64 = 8e6;
/// A pattern that starts on tiles stays there for so many times the cost of leaving.
const FIRST_WAIT: f64 = 12.0;
/// After HashLife has lost, it waits until so many times as much is spent.
const NEXT_WAIT: f64 = 3.0;
/// HashLife's first step is as long as tiles could go for this share of a switch.
const FIRST_STEP: f64 = 0.5;
/// How many blocks show whether a pattern repeats itself, and how few make that unimportant.
const SAMPLE: usize = 4096;
const FEW_BLOCKS: usize = 256;
/// Fewer generations than this do not pay for making a tree from a grid.
const FEW_GENERATIONS: u64 = 64;

#[derive(Default)]
pub(super) struct Referee {
    spent: f64,
    /// The cost of a generation on tiles, as last seen or guessed.
    tile_rate: f64,
    /// HashLife is not tried again until this much is spent.
    next_trial: f64,
    trial: Trial,
}

/// HashLife's present turn.
#[derive(Default)]
struct Trial {
    cost: f64,
    /// What tiles would have cost.
    credit: f64,
    /// The generations of the step under way.
    pending: f64,
    /// The pattern's size when it was last measured, and the generations since.
    size: f64,
    generations: f64,
    /// It is not measured again until the turn has cost this much.
    next_measure: f64,
}

/// Whether to start with HashLife: what repeats in space is likely to repeat in time.
pub(super) fn starts_hashed(cells: &Cells, generations: u64) -> bool {
    if matches!(cells, Cells::Grid(_)) && generations < FEW_GENERATIONS {
        return false;
    }
    let sample: Vec<_> = cells.blocks().take(SAMPLE).map(|(_, _, block)| block).collect();
    sample.len() > FEW_BLOCKS
        && 10 * sample.iter().collect::<FxHashSet<_>>().len() < 9 * sample.len()
}

impl Referee {
    /// What an engine may spend before the score is looked at again.
    pub(super) fn stint(&self) -> f64 {
        (self.spent / 16.0).clamp(STINTS.0, STINTS.1)
    }

    /// HashLife has taken over a pattern of this size. Gives the generations for its first step:
    /// any step looks at the whole pattern, so a short one would be no match for sleeping tiles.
    pub(super) fn begin_trial(&mut self, size: u64) -> u64 {
        let size = size.max(1) as f64;
        if self.tile_rate == 0.0 {
            self.tile_rate = size * TILE_RATE;
        }
        self.trial = Trial { size, ..Trial::default() };
        (size * SWITCH_COST * FIRST_STEP / self.tile_rate) as u64
    }

    pub(super) fn record(&mut self, is_hashed: bool, done: Advance) {
        let (trial, generations) = (&mut self.trial, done.generations as f64);
        self.spent += done.cost;
        if !is_hashed {
            self.tile_rate = done.cost / generations;
            return;
        }
        trial.cost += done.cost;
        // Credit is limited, so that a pattern that turns to chaos is noticed.
        trial.credit = (trial.credit + generations * self.tile_rate).min(trial.cost + self.spent);
        (trial.generations, trial.pending) = (trial.generations + generations, done.pending as f64);
    }

    fn allowance(&self, generations: u64) -> f64 {
        let ahead = generations as f64 * self.tile_rate;
        self.spent * SPENT_SHARE
            + (ahead * AHEAD_SHARE)
                .max((ahead * SPENT_SHARE).min(TRIFLE))
                .min(self.spent * AHEAD_TIMES)
    }

    /// Regret counts for more the further HashLife is behind, since it then seldom catches up.
    fn regret(&self) -> f64 {
        let Trial { cost, credit, pending, .. } = self.trial;
        let credit = credit + pending * self.tile_rate;
        (cost - credit) * (cost / credit - 2.0).clamp(1.0, 4.0)
    }

    /// Whether so many tiles should give way, with so many generations to go.
    pub(super) fn leaves_tiles(&mut self, tiles: u64, generations: u64) -> bool {
        let cost = tiles as f64 * SWITCH_COST;
        if self.next_trial == 0.0 {
            self.next_trial = FIRST_WAIT * cost;
        }
        let leaves = self.spent >= self.next_trial && self.allowance(generations) > cost;
        self.spent += if leaves { cost } else { 0.0 };
        leaves
    }

    /// Whether HashLife should give way. `size` measures the pattern, if tiles could hold it.
    pub(super) fn leaves_hashlife(
        &mut self,
        size: impl FnOnce() -> Option<u64>,
        generations: u64,
    ) -> bool {
        if self.regret() <= self.allowance(generations) || self.trial.cost < self.trial.next_measure
        {
            return false;
        }
        self.trial.next_measure = 1.25 * self.trial.cost;
        let Some(size) = size().map(|size| size.max(1) as f64) else { return false };
        // A pattern that has grown would have cost tiles more than it did.
        let rise = self.tile_rate * (size / self.trial.size - 1.0).max(0.0);
        self.tile_rate += rise;
        self.trial.credit += std::mem::take(&mut self.trial.generations) * rise / 2.0;
        self.trial.size = size;
        let leaves = self.regret() > self.allowance(generations).max(size * SWITCH_COST);
        if leaves {
            self.postpone_trial();
        }
        leaves
    }

    pub(super) fn postpone_trial(&mut self) {
        self.next_trial = NEXT_WAIT * self.spent;
    }
}
