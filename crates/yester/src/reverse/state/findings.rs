//! What the workers of one search have found between them.

use std::cmp::Reverse;

use crate::reverse::Impossible;
use crate::{Pattern, Progress};

/// Why a search is over before its time.
#[derive(Clone)]
pub(in crate::reverse) enum Conclusion {
    /// The findings hold the answer.
    Settled,
    /// Nothing is left to try. The text says what is known.
    Undecided(String),
}

#[derive(Clone)]
pub(in crate::reverse) struct Best {
    pub(in crate::reverse) steps: u64,
    pub(in crate::reverse) start: Pattern,
    pub(in crate::reverse) population: u64,
}

/// A start that evolves into something near the target.
#[derive(Clone)]
pub(in crate::reverse) struct Nearest {
    pub(in crate::reverse) start: Pattern,
    pub(in crate::reverse) wrong_cells: u64,
    /// Those cells, if it has been replayed. At a large radius, doing that again when the time is up
    /// would take seconds.
    pub(in crate::reverse) wrong_at: Option<Vec<(i64, i64)>>,
}

#[derive(Clone, Default)]
pub(in crate::reverse) struct Findings {
    /// The deepest start that meets the conditions, and the sparsest of those.
    pub(in crate::reverse) best: Option<Best>,
    pub(in crate::reverse) is_smallest: bool,
    /// The start with the fewest wrong cells.
    pub(in crate::reverse) nearest: Option<Nearest>,
    /// The depth of the deepest start, whether or not it meets the conditions.
    pub(in crate::reverse) reached: u64,
    /// There is no better answer than `best`.
    pub(in crate::reverse) proof: Option<Impossible>,
    /// In a search for the deepest, depths at which no start meets the conditions: the first such
    /// proof, and the last depth.
    pub(in crate::reverse) refuted: Option<(Impossible, u64)>,
    /// Why a prover had to leave off.
    pub(in crate::reverse) too_large: Option<String>,
    pub(in crate::reverse) conclusion: Option<Conclusion>,
}

impl Findings {
    pub(in crate::reverse) fn depth(&self) -> u64 {
        self.best.as_ref().map_or(0, |best| best.steps)
    }

    /// The first conclusion stands.
    pub(in crate::reverse) fn end(&mut self, conclusion: Conclusion) {
        self.conclusion.get_or_insert(conclusion);
    }

    pub(in crate::reverse) fn would_keep(&self, steps: u64, population: u64) -> bool {
        let merit = (steps, Reverse(population));
        self.best.as_ref().is_none_or(|best| merit > (best.steps, Reverse(best.population)))
    }

    /// For a search whose answer is at least so deep.
    pub(in crate::reverse) fn progress(&self, least_steps: u64) -> Option<Progress> {
        let nearest = self.nearest.as_ref().filter(|_| self.depth() < least_steps);
        let reached = |&Best { steps, population, .. }| Progress::Reached { steps, population };
        nearest
            .map(|&Nearest { wrong_cells, .. }| Progress::Neared { wrong_cells })
            .or(self.best.as_ref().map(reached))
    }
}
