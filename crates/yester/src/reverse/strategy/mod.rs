//! The strategies, and the worker that takes turns at them.

mod anneal;
mod context;
mod probe;
mod prove;
mod recurrence;
mod schedule;
mod shrink;
mod step;

use std::sync::Arc;

pub(super) use self::context::Roles;
use self::context::{Context, Situation};
pub(super) use self::schedule::Schedule;
use super::driver::Worker;
use super::state::State;
use crate::{Cancel, Result};

/// One way to work on a problem. It hands what it finds to the search's [`State`].
trait Strategy {
    /// Its share of this worker's work, as things stand. At 0 it gets no turn.
    fn weight(&self, situation: &Situation) -> f64;

    /// Does one short task, or a piece of one, and says how much work that was; or none, if it could
    /// not run.
    fn advance(&mut self, context: &mut Context) -> Result<Option<u64>>;

    /// Whether it is in the middle of a task. It then goes next.
    fn is_paused(&self) -> bool {
        false
    }
}

/// In the order in which they go when they are level.
fn strategies() -> Vec<Box<dyn Strategy>> {
    vec![
        Box::<anneal::Anneal>::default(),
        Box::<step::Step>::default(),
        Box::<probe::Probe>::default(),
        Box::<shrink::Shrink>::default(),
        Box::new(prove::Prove),
    ]
}

pub(super) struct SearchWorker {
    context: Context,
    strategies: Vec<Box<dyn Strategy>>,
    schedule: Schedule,
    /// Whether it is still to look for the answers that take no search.
    looks_first: bool,
    /// A strategy that has paused: its index, its weight, and its task's work so far.
    paused: Option<(usize, f64, u64)>,
}

impl SearchWorker {
    pub(super) fn new(state: Arc<State>, roles: Roles, index: usize, stop: &Cancel) -> Self {
        let looks_first = index == 0 && !state.keeps_to_level();
        let (context, strategies) = (Context::new(state, roles, index, stop), strategies());
        let schedule = Schedule::new(strategies.len());
        Self { context, strategies, schedule, looks_first, paused: None }
    }

    fn look_first(&self) -> Result<()> {
        let Context { state, stop, .. } = &self.context;
        let State { search, problem, .. } = &**state;
        if !search.is_one_formula()
            && let Some(start) = recurrence::start(problem, search.goal(), stop)?
        {
            state.offer(search.goal(), start);
        }
        if search.approximate
            && let Some(blank) = problem.guess(search.depth(), |_, _| false)?
        {
            anneal::offer_replayed(&self.context, &blank)?;
        }
        Ok(())
    }
}

impl Worker for SearchWorker {
    fn turn(&mut self) -> Result<Option<u64>> {
        if std::mem::take(&mut self.looks_first) {
            self.look_first()?;
        }
        let paused = self.paused.take();
        if self.context.state.is_over() {
            return Ok(None);
        }
        self.context.stop.check()?;
        let next = || {
            let situation = self.context.situation();
            let weights = self.strategies.iter().map(|strategy| strategy.weight(&situation));
            self.schedule.next(weights).map(|(index, weight)| (index, weight, 0))
        };
        let Some((index, weight, before)) = paused.or_else(next) else { return Ok(None) };
        let work = self.strategies[index].advance(&mut self.context)?;
        let all = work.map(|work| before + work);
        if self.strategies[index].is_paused() {
            self.paused = all.map(|all| (index, weight, all));
        } else {
            self.schedule.charge(index, weight, all);
        }
        Ok(Some(work.unwrap_or(0)))
    }

    fn is_paused(&self) -> bool {
        self.paused.is_some()
    }
}
