//! Running workers: on the caller's thread, or on threads of their own while the caller watches.

mod threads;

use std::sync::Arc;

use crate::resume::Budget;
use crate::{Cancel, Error, Result, machine};

/// One thread's part of a search.
pub(super) trait Worker {
    /// Does one short task, or a piece of one, and says how much work that was; or none, if it has
    /// nothing left to do.
    fn turn(&mut self) -> Result<Option<u64>>;

    /// Whether it is in the middle of a task.
    fn is_paused(&self) -> bool {
        false
    }
}

/// Why a driver returned.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stop {
    /// The search said that it was over.
    Over,
    /// No worker has anything left to do.
    Idle,
    BudgetSpent,
    Cancelled,
    /// The work that the caller asked for is done.
    Paused,
}

/// The workers of one run.
pub(super) struct Workers<F> {
    pub(super) count: usize,
    /// Makes a worker, on its own thread, from its index and the token that stops it.
    pub(super) make: F,
    /// Whether they must have ended before the run returns, as when one has a program to kill.
    pub(super) are_awaited: bool,
}

/// Gives a worker turns on this thread until it has done so much work. It may then be in the middle
/// of a task, which it finishes even if the budget is spent, so that pauses never change a result.
pub(super) fn advance(worker: &mut impl Worker, work: u64, budget: &Budget) -> Result<Stop> {
    let end = budget.work().saturating_add(work);
    while budget.work() < end {
        if budget.is_spent() && !worker.is_paused() {
            return Ok(Stop::BudgetSpent);
        }
        let Some(done) = worker.turn()? else { return Ok(Stop::Idle) };
        // Even a task that did nothing must bring the end nearer.
        budget.charge(done + u64::from(!worker.is_paused()));
    }
    Ok(Stop::Paused)
}

/// A worker whose turns are whole tasks, so that another thread never sees the budget spent on half of one.
struct Unpaused<W>(W);

impl<W: Worker> Worker for Unpaused<W> {
    fn turn(&mut self) -> Result<Option<u64>> {
        let mut work = self.0.turn()?;
        while self.0.is_paused() {
            work = work.zip(self.0.turn()?).map(|(before, more)| before + more);
        }
        Ok(work)
    }
}

/// Runs workers until the budget is spent. `is_over` is called often on this thread, which is its
/// chance to report progress and to save.
pub(super) fn run<W: Worker>(
    workers: Workers<impl Fn(usize, &Cancel) -> W + Send + Sync + 'static>,
    budget: &Arc<Budget>,
    cancel: &Cancel,
    mut is_over: impl FnMut() -> Result<bool>,
) -> Result<Stop> {
    if machine::HAS_THREADS {
        return threads::run(workers, budget, cancel, &mut is_over);
    }
    let mut worker = Unpaused((workers.make)(0, cancel));
    loop {
        let stop = match cancel.check().and_then(|()| advance(&mut worker, 1, budget)) {
            Err(Error::Cancelled) => Stop::Cancelled,
            stop => stop?,
        };
        if is_over()? {
            return Ok(Stop::Over);
        }
        if stop != Stop::Paused {
            return Ok(stop);
        }
    }
}
