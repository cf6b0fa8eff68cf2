//! Workers on threads of their own.
//!
//! The calling thread only watches. It does not wait for a worker to finish, since a solver with a
//! large formula can take seconds to notice a stop and to free its memory.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, mpsc};
use std::thread::{Builder, JoinHandle};
use std::time::Duration;

use super::{Stop, Unpaused, Worker, Workers, advance};
use crate::resume::Budget;
use crate::{Cancel, Error, Result};

/// Seconds between two looks at the clock and the cancel token.
const POLL: f64 = 0.02;

/// Threads that are stopped however the run is left, even by a panic in a callback.
struct Running {
    stop: Cancel,
    are_awaited: bool,
    threads: Vec<JoinHandle<()>>,
}

impl Drop for Running {
    fn drop(&mut self) {
        self.stop.cancel();
        for thread in self.threads.drain(..).filter(|_| self.are_awaited) {
            // A panic has been reported already.
            let _ = thread.join();
        }
    }
}

pub(super) fn run<W: Worker>(
    workers: Workers<impl Fn(usize, &Cancel) -> W + Send + Sync + 'static>,
    budget: &Arc<Budget>,
    cancel: &Cancel,
    is_over: &mut dyn FnMut() -> Result<bool>,
) -> Result<Stop> {
    let Workers { count, make, are_awaited } = workers;
    let mut running = Running { stop: Cancel::new(), are_awaited, threads: Vec::new() };
    let (make, (sender, endings)) = (Arc::new(make), mpsc::channel());
    for index in 0..count {
        let (make, sender, budget, stop) =
            (make.clone(), sender.clone(), budget.clone(), running.stop.clone());
        running.threads.push(Builder::new().spawn(move || {
            // It outlives the message, so that nobody waits while its memory is freed.
            let mut worker = None;
            let work = || advance(worker.insert(Unpaused(make(index, &stop))), u64::MAX, &budget);
            let ending = catch_unwind(AssertUnwindSafe(work))
                .unwrap_or_else(|_| Err(Error::Internal("a search thread panicked".into())));
            let _ = sender.send(ending);
        })?);
    }

    let mut idle = 0;
    loop {
        let ending = endings.recv_timeout(Duration::from_secs_f64(budget.time_left().min(POLL)));
        // This is read first, so that `is_over` sees all that was found within the budget.
        let is_spent = budget.is_spent();
        if is_over()? {
            return Ok(Stop::Over);
        }
        if let Ok(ending) = ending {
            idle += usize::from(ending? == Stop::Idle);
        }
        if cancel.is_cancelled() {
            return Ok(Stop::Cancelled);
        } else if idle == count {
            return Ok(Stop::Idle);
        } else if is_spent {
            return Ok(Stop::BudgetSpent);
        }
    }
}
