//! A search for a start, as a value that its caller advances.

use std::fmt;
use std::sync::Arc;

use super::driver::{self, Stop, Worker, Workers};
use super::memory::Memory;
use super::state::State;
use super::strategy::{Roles, SearchWorker};
use super::{Outcome, Search};
use crate::resume::{Budget, Sealed, Watcher, run_saved};
use crate::{Cancel, Checkpoint, Control, Result, Resumable, machine};

/// A [`Search`] in progress, from [`Search::begin`]. See [`Resumable`].
///
/// A checkpoint holds the best starts, the histories that are being extended, and what has been
/// proved. It does not hold what a solver has learnt, so a formula that was undecided begins again.
pub struct SearchState {
    pub(super) state: Arc<State>,
    pub(super) budget: Arc<Budget>,
    /// Under earlier budgets.
    earlier_work: u64,
    /// The worker on the caller's thread, once that has had a turn.
    worker: Option<SearchWorker>,
    cancel: Cancel,
    stop: Stop,
}

impl SearchState {
    pub(crate) fn new(search: &Search, budget: Budget, control: &Control<'_>) -> Result<Self> {
        let state = Arc::new(State::new(search, search.checked_problem()?, Memory::of(control)));
        Roles::new(&state, 1, true)?;
        let (budget, cancel) = (Arc::new(budget), control.cancel.clone());
        Ok(Self { state, budget, earlier_work: 0, worker: None, cancel, stop: Stop::Paused })
    }

    fn is_paused(&self) -> bool {
        self.worker.as_ref().is_some_and(Worker::is_paused)
    }

    /// As [`Resumable::advance`], but never ends in the middle of a task, for a caller whose own budget
    /// may run out.
    #[cfg(feature = "media")]
    pub(crate) fn advance_by_tasks(&mut self, work: u64) -> Result<()> {
        self.advance(work)?;
        while self.is_paused() && !self.is_finished() {
            self.advance(1)?;
        }
        Ok(())
    }

    /// As [`Resumable::run_with`], under the eye of `watcher`.
    pub(crate) fn run_watched(
        &mut self,
        control: &Control<'_>,
        watcher: Watcher<'_, Outcome>,
    ) -> Result<Outcome> {
        self.earlier_work = self.work();
        self.budget = Arc::new(self.state.search.budget(control.best_clock()));
        run_saved(self, control, |this, autosave| {
            this.run(control, &mut |this| {
                watcher(&|| this.best());
                autosave.save_if_due(|| this.checkpoint(), control);
            })
        })
    }

    /// Spends the rest of its budget on the threads of `control`, and calls `on_poll` meanwhile.
    pub(crate) fn run(
        &mut self,
        control: &Control<'_>,
        on_poll: &mut dyn FnMut(&Self),
    ) -> Result<Outcome> {
        self.worker = None;
        let has_short_turns = self.budget.is_counted() || !machine::HAS_THREADS;
        let roles = Roles::new(&self.state, control.thread_count(), has_short_turns)?;
        let (roles, state) = (roles.with_streams(&self.state), self.state.clone());
        state.pace(&self.budget, roles.workers);
        let workers = Workers {
            count: roles.workers,
            are_awaited: state.search.solver.is_some(),
            make: move |index, stop: &Cancel| SearchWorker::new(state.clone(), roles, index, stop),
        };
        let mut reported = None;
        self.stop = driver::run(workers, &self.budget, &control.cancel, || {
            let is_over = self.state.is_over();
            let progress = self.state.findings().progress(self.state.search.depth());
            if let Some(progress) = progress.filter(|it| Some(it) != reported.as_ref()) {
                control.report(reported.insert(progress).clone());
            }
            on_poll(self);
            Ok(is_over)
        })?;
        self.best()
    }
}

impl Sealed for SearchState {}

impl Resumable for SearchState {
    type Outcome = Outcome;

    fn advance(&mut self, work: u64) -> Result<()> {
        if self.is_finished() {
            return Ok(());
        }
        let worker = match &mut self.worker {
            Some(worker) => worker,
            none => {
                let roles = Roles::new(&self.state, 1, true)?.with_streams(&self.state);
                self.state.pace(&self.budget, 1);
                none.insert(SearchWorker::new(self.state.clone(), roles, 0, &self.cancel))
            }
        };
        self.stop = driver::advance(worker, work, &self.budget)?;
        Ok(())
    }

    fn is_finished(&self) -> bool {
        let is_spent = self.budget.is_spent() && !self.is_paused();
        self.state.is_over() || self.stop == Stop::Idle || is_spent
    }

    fn work(&self) -> u64 {
        self.earlier_work + self.budget.work()
    }

    fn best(&self) -> Result<Outcome> {
        let is_spent = self.stop == Stop::Paused && self.budget.is_spent();
        self.state.outcome(if is_spent { Stop::BudgetSpent } else { self.stop }, &self.budget)
    }

    fn checkpoint(&self) -> Result<Checkpoint> {
        self.state.checkpoint()
    }

    fn merge(&mut self, other: &Checkpoint) -> Result<()> {
        self.state.merge(&other.state(&self.state.identity())?)
    }

    fn run_with(&mut self, control: &Control<'_>) -> Result<Outcome> {
        self.run_watched(control, &|_| {})
    }
}

impl fmt::Debug for SearchState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SearchState")
            .field("reached", &self.state.findings().depth())
            .field("work", &self.work())
            .finish_non_exhaustive()
    }
}
