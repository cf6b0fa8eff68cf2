//! The one worker of a count.

use std::sync::Arc;

use super::tally::{Count, End};
use super::transfer::{Advanced, Transfer};
use crate::reverse::Impossible;
use crate::reverse::cnf::Formula;
use crate::reverse::driver::Worker;
use crate::reverse::proof::{self, Prover, Solution, StartSolver};
use crate::reverse::solver::{Purpose, SHORT_TURN};
use crate::{Cancel, Result};

/// The work of replaying a start and keeping it.
const START_WORK: u64 = 30;

pub(super) struct CountWorker {
    count: Arc<Count>,
    stop: Cancel,
    /// For as long as that method may succeed.
    transfer: Option<Transfer>,
    solver: Option<StartSolver>,
    /// How many of the tally's starts the solver has ruled out.
    forbidden: usize,
}

impl CountWorker {
    pub(super) fn new(count: Arc<Count>, stop: &Cancel) -> Self {
        let Count { search, problem, lists, .. } = &*count;
        let may_transfer = !lists && search.depth() == 1 && !search.is_one_formula();
        // Starts in the tally mean that an earlier run has found the method unsuited.
        let transfer =
            Transfer::new(problem).filter(|_| may_transfer && count.tally().starts.is_empty());
        Self { count, stop: stop.clone(), transfer, solver: None, forbidden: 0 }
    }

    fn transfer(&mut self, transfer: Transfer) -> Result<u64> {
        let table = self.count.tally().table.clone().unwrap_or_default();
        let advanced = transfer.advance(&table, self.count.memory.transfer_states(), &self.stop)?;
        let mut tally = self.count.tally();
        tally.table = None;
        match advanced {
            Advanced::Table(next) => {
                (tally.table, self.transfer) = (Some(Arc::new(next)), Some(transfer))
            }
            // A count of 0 goes on to the solver, for its proof.
            Advanced::Total(0) | Advanced::TooMany => {}
            Advanced::Total(count) => tally.end = Some(End::Counted(count)),
        }
        Ok(table.work())
    }

    fn formula(&self) -> Formula {
        let Count { search, problem, .. } = &*self.count;
        Prover::new(problem, search.depth(), search.chosen_encoding()).formula()
    }

    fn list(&mut self) -> Result<u64> {
        let (count, stop) = (self.count.clone(), &self.stop);
        let max_bytes = count.memory.for_formula();
        let program = count.search.solver.as_ref();
        let mut solver = match self.solver.take() {
            Some(solver) => solver,
            None => StartSolver::new(&self.formula(), program, Purpose::List, max_bytes, stop)?,
        };
        let mut forbidden = std::mem::take(&mut self.forbidden);
        while let Some(start) = count.start(forbidden)? {
            stop.check()?;
            solver.forbid(&start);
            forbidden += 1;
        }
        let solution = match solver.solver.is_full() {
            true => Solution::GaveUp("memory ran out".into()),
            false => solver.solve(SHORT_TURN)?,
        };
        match solution {
            Solution::Start(start) => {
                count.problem.verify(&start, count.search.depth())?;
                count.tally().add(&start);
            }
            Solution::NoStart if forbidden == 0 => {
                let formula = self.formula();
                let widest = proof::without_limits(&formula, max_bytes, stop)?.unwrap_or(formula);
                count.tally().end = Some(End::Listed(Some(Impossible::new(widest))));
            }
            Solution::NoStart => count.tally().end = Some(End::Listed(None)),
            Solution::GaveUp(why) => count.tally().end = Some(End::GaveUp(why)),
            Solution::Unknown => {}
        }
        let work = solver.solver.take_work() + START_WORK;
        (self.solver, self.forbidden) = (Some(solver), forbidden);
        Ok(work)
    }
}

impl Worker for CountWorker {
    fn turn(&mut self) -> Result<Option<u64>> {
        if self.count.tally().end.is_some() {
            return Ok(None);
        }
        self.stop.check()?;
        match self.transfer.take() {
            Some(transfer) => self.transfer(transfer).map(Some),
            None => self.list().map(Some),
        }
    }
}
