//! Doing tasks for the stepwise search.

use std::sync::Arc;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::{Context, Situation, Strategy, anneal};
use crate::Result;
use crate::reverse::state::Conclusion;
use crate::reverse::stepwise::{self, Layer, Next, ParentFinder};

/// The temperature for a history that is nearly right, in wrong cells: too low to wreck it.
const POLISHING_HEAT: f64 = 0.3;

#[derive(Default)]
pub(super) struct Step {
    finder: Option<Box<dyn ParentFinder>>,
}

impl Strategy for Step {
    fn weight(&self, now: &Situation) -> f64 {
        if now.stepwise.is_some() { 1.0 } else { 0.0 }
    }

    fn advance(&mut self, context: &mut Context) -> Result<Option<u64>> {
        let state = context.state.clone();
        let domain = state.domain.as_ref().expect("it has no weight otherwise");
        let attempts = || state.attempts().expect("a domain has its attempts");
        let next = attempts().next(&mut context.random);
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
        let finder = match &mut self.finder {
            Some(finder) => finder,
            none => {
                let random = ChaCha8Rng::seed_from_u64(context.random.next_u64());
                none.insert(stepwise::finder(domain, random, context.max_bytes / 4, &context.stop)?)
            }
        };
        let layer = finder.perform(&task, &|layer| attempts().is_new(&task, layer))?.map(Arc::new);
        let work = finder.take_work();
        attempts().finish(&task, layer.as_ref(), work);
        let is_best = |layer: &Arc<Layer>| {
            layer.is_exact() && state.findings().would_keep(layer.depth, layer.cells.population())
        };
        if let Some(layer) = layer.filter(is_best) {
            state.offer(layer.depth, domain.pattern(&layer)?);
        }
        Ok(Some(work))
    }
}
