//! Doing tasks for the stepwise search.

use std::sync::Arc;
use std::task::{self, Poll, Waker};

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::{Context, Situation, Strategy, anneal, prove};
use crate::Result;
use crate::reverse::state::Conclusion;
use crate::reverse::stepwise::{self, Layer, Made, Meter, Next, ParentFinder, Pausable, Task};

/// The temperature for a history that is nearly right, in wrong cells: too low to wreck it.
const POLISHING_HEAT: f64 = 0.3;
const HAS_ATTEMPTS: &str = "a domain has its attempts";

/// What a task gives back.
type Done = (Box<dyn ParentFinder>, Task, Result<Made>);

#[derive(Default)]
pub(super) struct Step {
    finder: Option<Box<dyn ParentFinder>>,
    /// A task that has paused, which has the finder meanwhile, and its work so far.
    paused: Option<(Pausable<'static, Done>, u64)>,
    meter: Meter,
}

impl Strategy for Step {
    fn weight(&self, now: &Situation) -> f64 {
        match now.stepwise {
            // Most smaller starts come from here, so an urgent proof must not take all the time.
            Some(_) if now.can_shrink => prove::weight(now).max(1.0),
            Some(_) => 1.0,
            None => 0.0,
        }
    }

    fn is_paused(&self) -> bool {
        self.paused.is_some()
    }

    fn advance(&mut self, context: &mut Context) -> Result<Option<u64>> {
        let state = context.state.clone();
        if let Some((task, work)) = self.paused.take() {
            return self.go_on(task, work, context).map(Some);
        }
        let domain = state.domain.as_ref().expect("it has no weight otherwise");
        let next = state.attempts().expect(HAS_ATTEMPTS).next(&mut context.random);
        let task = match next {
            Next::Task(task) => task,
            Next::Polish(layer) => {
                let start = domain.pattern(&layer)?;
                return anneal::improve(context, &start, POLISHING_HEAT, anneal::ROUNDS);
            }
            Next::Nothing => {
                state.findings().end(Conclusion::Undecided("its share of the race is done".into()));
                return Ok(None);
            }
        };
        let mut finder = match self.finder.take() {
            Some(finder) => finder,
            None => {
                let random = ChaCha8Rng::seed_from_u64(context.random.next_u64());
                stepwise::finder(domain, random, context.max_bytes / 4, &context.stop, &self.meter)?
            }
        };
        let task = Box::pin(async move {
            let is_new = |change| state.attempts().expect(HAS_ATTEMPTS).is_new(&task, change);
            let made = finder.perform(&task, &is_new).await;
            (finder, task, made)
        });
        self.go_on(task, 0, context).map(Some)
    }
}

impl Step {
    /// Does the next piece of a task that has taken so much work, and says how much more that was.
    fn go_on(
        &mut self,
        mut task: Pausable<'static, Done>,
        before: u64,
        context: &Context,
    ) -> Result<u64> {
        let state = &context.state;
        let polled = task.as_mut().poll(&mut task::Context::from_waker(Waker::noop()));
        let work = self.meter.take();
        let Poll::Ready((finder, task, made)) = polled else {
            self.paused = Some((task, before + work));
            return Ok(work);
        };
        self.finder = Some(finder);
        let (made, domain) = (made?, state.domain.as_ref().expect("a task has its domain"));
        // On a large board, the replays would take longer than the tasks.
        let is_small = state.problem.target.frame.area() <= anneal::SMALL_AREA as u64;
        if is_small && state.wants_nearest() {
            for layer in made.near_misses(&task, domain) {
                anneal::offer_replayed(context, &domain.pattern(&layer)?)?;
            }
        }
        let layer = state.attempts().expect(HAS_ATTEMPTS).finish(&task, made, before + work);
        let is_best = |layer: &Arc<Layer>| {
            layer.is_exact() && state.findings().would_keep(layer.depth, layer.cells.population())
        };
        if let Some(layer) = layer.filter(is_best) {
            state.offer(layer.depth, domain.pattern(&layer)?);
        }
        Ok(work)
    }
}
