//! Dividing a worker's work among the strategies, by weight.
//!
//! This is stride scheduling (Waldspurger and Weihl, 1995). Each strategy's work is divided by its
//! weight, and the one with the least goes next. Work is counted and not timed, so that one thread
//! repeats exactly.

/// The work charged to a strategy that could not run, so that the others get the time.
const UNABLE: u64 = 1 << 32;

/// For each strategy, how far it is ahead of its share.
pub(in crate::reverse) struct Schedule(Vec<f64>);

impl Schedule {
    pub(in crate::reverse) fn new(strategies: usize) -> Self {
        Self(vec![0.0; strategies])
    }

    /// The strategy to go next, with its weight; unless no weight is above 0.
    pub(in crate::reverse) fn next(
        &mut self,
        weights: impl Iterator<Item = f64>,
    ) -> Option<(usize, f64)> {
        let active = weights.enumerate().filter(|&(_, weight)| weight > 0.0);
        let next = active.min_by(|a, b| self.0[a.0].total_cmp(&self.0[b.0]))?;
        // An idle strategy earns no credit, so it cannot starve the others when it wakes.
        let least = self.0[next.0];
        self.0.iter_mut().for_each(|ahead| *ahead = (*ahead - least).max(0.0));
        Some(next)
    }

    pub(in crate::reverse) fn charge(&mut self, strategy: usize, weight: f64, work: Option<u64>) {
        debug_assert!(weight > 0.0);
        self.0[strategy] += (work.unwrap_or(UNABLE) + 1) as f64 / weight;
    }
}
