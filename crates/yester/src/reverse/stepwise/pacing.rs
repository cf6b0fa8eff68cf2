//! How much effort each level gets.
//!
//! The first attempt is greedy, and each later one has a few times the effort of the last. That is
//! counted in work, so it repeats exactly. But depth grows with the effort of a single attempt. So a
//! search that knows its budget soon stops restarting, and spreads what is left over one attempt: each
//! level gets a *slot*, which is what is left over the number of levels that are still expected.
//!
//! That attempt would be slow to pass the quick ones. So now and then a *scout*, with little effort, goes on
//! from its latest level until it stalls. The depth that is shown then rises all along.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Layer;
use crate::resume::Budget;
use crate::reverse::tuning::pacing::{
    EXPECTED_GAIN, FIRST_EFFORT, GROWTH, LEAST_RETREAT, LEAST_SLOT, SCOUT_SHARE, SCOUT_SLOT,
    SPARE_LEVELS, TASK_OVERHEAD, THOROUGH_EFFORT, WARM_UP,
};

/// Far more than any search reaches. It keeps the arithmetic finite.
const MAX_EFFORT: f64 = 1e9;

/// What one level may spend.
pub(super) enum LevelBudget {
    /// So many times the work of its first task.
    Tasks { effort: f64, first: Option<u64>, done: u64 },
    /// So many seconds of the search's budget.
    Timed { budget: Arc<Budget>, began: f64, slot: f64 },
}

impl LevelBudget {
    pub(super) fn timed(slot: f64, budget: Arc<Budget>) -> Self {
        Self::Timed { began: budget.elapsed(), budget, slot: slot.max(LEAST_SLOT) }
    }

    pub(super) fn charge(&mut self, work: u64) {
        if let Self::Tasks { first, done, .. } = self {
            first.get_or_insert(work + TASK_OVERHEAD);
            *done += work + TASK_OVERHEAD;
        }
    }

    /// The share that is gone.
    pub(super) fn spent(&self) -> f64 {
        match self {
            Self::Tasks { effort, first, done } => {
                first.map_or(0.0, |first| *done as f64 / (effort * first as f64))
            }
            Self::Timed { budget, began, slot } => (budget.elapsed() - began) / slot,
        }
    }
}

/// The effort of an attempt. The names of the fields are part of a checkpoint.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Effort {
    /// A level's work, in multiples of its first task.
    tasks: f64,
    /// Once levels are timed: the seconds of the attempt's first.
    pub(super) slot: Option<f64>,
}

impl Effort {
    pub(super) fn is_greedy(self) -> bool {
        self.tasks < FIRST_EFFORT
    }

    /// Whether it pays for the methods that go deepest. They begin late in a search whose start
    /// `follows_from_seed` alone.
    pub(super) fn is_thorough(self, follows_from_seed: bool) -> bool {
        self.tasks >= if follows_from_seed { THOROUGH_EFFORT } else { FIRST_EFFORT }
    }
}

impl Default for Effort {
    fn default() -> Self {
        Self { tasks: 1.0, slot: None }
    }
}

pub(super) struct Pacing {
    effort: Effort,
    /// What the effort is spread over, if the search is paced.
    budget: Option<Arc<Budget>>,
    is_warm: bool,
    /// The levels that are expected, over those that the record had left.
    gain: f64,
    /// Whether the attempt began under another budget. Its slots then stay near their old size, since
    /// much effort on the last levels cannot make up for little on the first.
    is_resumed: bool,
    /// When the present scout began, and the seconds for each of its levels.
    scout: Option<(f64, f64)>,
    /// The seconds that earlier scouts took.
    scouted: f64,
}

impl Default for Pacing {
    fn default() -> Self {
        let effort = Effort::default();
        Self {
            effort,
            budget: None,
            is_warm: false,
            gain: EXPECTED_GAIN,
            is_resumed: false,
            scout: None,
            scouted: 0.0,
        }
    }
}

impl Pacing {
    pub(super) fn effort(&self) -> Effort {
        self.effort
    }

    pub(super) fn resume(&mut self, effort: Effort) {
        let slot = effort.slot.map(|slot| slot.max(LEAST_SLOT));
        self.effort = Effort { tasks: effort.tasks.clamp(1.0, MAX_EFFORT), slot };
        self.is_resumed = slot.is_some();
    }

    pub(super) fn set_budget(&mut self, budget: Option<Arc<Budget>>) {
        (self.budget, self.scouted) = (budget, 0.0);
        self.is_resumed = self.effort.slot.is_some();
    }

    /// The next attempt is the long one.
    pub(super) fn end_warm_up(&mut self) {
        (self.is_warm, self.effort.slot) = (true, None);
    }

    /// Begins another attempt, and gives the depth in the record from which it starts.
    pub(super) fn restart(&mut self, record: &[Arc<Layer>]) -> usize {
        self.effort.tasks = (self.effort.tasks * GROWTH).clamp(FIRST_EFFORT, MAX_EFFORT);
        let was_resumed = std::mem::take(&mut self.is_resumed);
        let Some(budget) = &self.budget else { return 0 };
        self.is_warm |= self.effort.slot.is_some() || budget.elapsed() > WARM_UP * budget.total();
        if !self.is_warm {
            return 0;
        }
        let (left, depth) = (budget.left(), record.len() - 1);
        let affordable = |slot: f64| ((left / slot) as usize).saturating_sub(2);
        match self.effort.slot.map(affordable) {
            // The attempt ended early, so what is left goes on its last few levels.
            Some(levels) if !was_resumed || levels < depth => {
                self.gain = 1.0;
                depth.saturating_sub(levels.max(LEAST_RETREAT))
            }
            _ => {
                self.gain = EXPECTED_GAIN;
                self.effort.slot = Some(left / (depth as f64 * EXPECTED_GAIN + 2.0));
                0
            }
        }
    }

    /// The budget for a scout's first level, which is that after `best`, if it is time for one.
    pub(super) fn begin_scout(
        &mut self,
        best: &Layer,
        record: &[Arc<Layer>],
    ) -> Option<LevelBudget> {
        let now = self.budget.as_ref().filter(|_| self.effort.slot.is_some())?.elapsed();
        if best.depth > 1 && self.scouted < SCOUT_SHARE * now {
            self.scout = Some((now, SCOUT_SLOT * self.slot(best, record)));
        }
        self.scout_budget()
    }

    /// For a level of the present scout.
    pub(super) fn scout_budget(&self) -> Option<LevelBudget> {
        Some(LevelBudget::timed(self.scout?.1, self.budget.clone()?))
    }

    pub(super) fn end_scout(&mut self) {
        if let Some(((began, _), budget)) = self.scout.take().zip(self.budget.as_ref()) {
            self.scouted += budget.elapsed() - began;
        }
    }

    /// For the level after `best`.
    pub(super) fn level_budget(&self, best: &Layer, record: &[Arc<Layer>]) -> LevelBudget {
        match self.budget.clone().filter(|_| self.effort.slot.is_some()) {
            Some(budget) => LevelBudget::timed(self.slot(best, record), budget),
            None => LevelBudget::Tasks { effort: self.effort.tasks, first: None, done: 0 },
        }
    }

    /// The seconds for the level after `best`.
    pub(super) fn slot(&self, best: &Layer, record: &[Arc<Layer>]) -> f64 {
        // A history stalls at about the cost at which the record did.
        let alike = match best.depth {
            0 => 0,
            _ => record.iter().rposition(|layer| layer.cost <= best.cost).unwrap_or(0),
        };
        let levels = (record.len() - 1 - alike) as f64 * self.gain + SPARE_LEVELS;
        let most =
            self.effort.slot.filter(|_| self.is_resumed).map_or(f64::INFINITY, |it| GROWTH * it);
        let left = self.budget.as_ref().map_or(0.0, |budget| budget.left());
        (left / levels).min(most).max(LEAST_SLOT)
    }
}
