//! Which engine should run next. No pattern says in advance, so both are tried on it.
//!
//! Tiles show their cost at once. HashLife starts dear, and may then become almost free, so it is
//! judged by its regret: what it has cost beyond what tiles would have. It runs while that is a
//! small part of the whole. Costs are counted work, in rough nanoseconds, so a run repeats exactly.

use super::{Advance, knob};

/// For each tile: going from one engine to the other and back.
const SWITCH_COST: f64 = 1000.0;
/// For each tile and generation, if none sleeps.
const TILE_RATE: f64 = 10.0;
/// What tiles spend before HashLife is first tried, and between two looks at the score.
const FIRST_STINT: f64 = 1e5;
const LONGEST_STINT: f64 = 3e7;

#[derive(Default)]
pub(super) struct Referee {
    spent: f64,
    /// The cost of a generation on tiles, as last seen or guessed.
    tile_rate: f64,
    /// The cost of a switch, as last worked out.
    switch_cost: f64,
    regret: f64,
    /// HashLife is not tried again until this much is spent.
    next_trial: f64,
}

impl Referee {
    /// Whether to start with HashLife, for cells that would fill so many tiles.
    pub(super) fn starts_hashed(&mut self, tiles: u64, nodes: u64, generations: u64) -> bool {
        self.expect_tiles(tiles);
        tiles > 8 * nodes || generations as f64 > knob("LONG", 1e9)
    }

    fn expect_tiles(&mut self, tiles: u64) {
        (self.tile_rate, self.switch_cost) = (tiles as f64 * TILE_RATE, tiles as f64 * SWITCH_COST);
    }

    /// What an engine may spend before the score is looked at again.
    pub(super) fn stint(&self) -> f64 {
        (self.spent / 16.0).clamp(FIRST_STINT, LONGEST_STINT)
    }

    pub(super) fn record(&mut self, is_hashed: bool, done: Advance) {
        self.spent += done.cost;
        if is_hashed {
            // Credit is limited, so that a pattern that turns to chaos is noticed.
            let saved = done.generations as f64 * self.tile_rate;
            self.regret = (self.regret + done.cost - saved).max(-self.spent);
        } else if done.generations > 0 {
            self.tile_rate = done.cost / done.generations as f64;
        }
    }

    /// The regret that HashLife may run up. A long way to go is worth a longer trial.
    fn allowance(&self, generations: u64) -> f64 {
        let ahead = generations as f64 * self.tile_rate;
        self.spent / knob("SHARE", 8.0) + (ahead / knob("AHEAD", 128.0)).min(self.spent * knob("BOOST", 64.0))
    }

    /// Whether so many tiles should give way, with so many generations to go.
    pub(super) fn leaves_tiles(&mut self, tiles: u64, generations: u64) -> bool {
        self.switch_cost = tiles as f64 * SWITCH_COST;
        let leaves = self.spent >= self.next_trial && self.allowance(generations) > knob("CONV", 4.0) * self.switch_cost;
        if leaves {
            (self.spent, self.regret) = (self.spent + self.switch_cost, 0.0);
        }
        leaves
    }

    /// Whether HashLife should give way. `tiles` counts those that its cells would fill, if they fit.
    pub(super) fn leaves_hashlife(&mut self, tiles: impl FnOnce() -> Option<u64>, generations: u64) -> bool {
        if self.regret < self.allowance(generations).max(self.switch_cost) {
            return false;
        }
        // A pattern that has grown costs tiles more than it did.
        let cost = tiles().map_or(f64::INFINITY, |tiles| tiles as f64 * SWITCH_COST);
        if cost > self.regret.min(2.0 * self.switch_cost) {
            self.tile_rate *= (cost / self.switch_cost.max(SWITCH_COST)).min(1e6);
            (self.switch_cost, self.regret) = (cost, 0.0);
            return false;
        }
        self.postpone_trial();
        true
    }

    pub(super) fn postpone_trial(&mut self) {
        self.next_trial = knob("NEXT", 2.0) * self.spent;
    }
}
