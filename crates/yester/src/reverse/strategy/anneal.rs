//! Annealing a whole start, towards the fewest wrong cells.

use super::{Context, Situation, Strategy};
use crate::chance::Chance;
use crate::reverse::annealing::{Trajectory, anneal, first_guess};
use crate::reverse::state::{Nearest, State};
use crate::reverse::tuning::schedule::{ANNEAL_WEIGHT, MAX_ANNEALERS};
use crate::{Pattern, Result};

/// One run in so many begins from a new guess, and the others from the nearest start.
const RUNS_PER_GUESS: u64 = 4;
/// Each run has so many more rounds than the last, so that both easy and hard targets are served.
pub(super) const ROUNDS: u64 = 20;
/// The least first temperature, in wrong cells, and how much more it may be.
const HEAT: (f64, f64) = (0.2, 0.5);
/// Cells. On a larger board a run has fewer rounds, since nothing is handed in until its last.
pub(super) const SMALL_AREA: usize = 4000;

#[derive(Default)]
pub(super) struct Anneal {
    runs: u64,
}

impl Strategy for Anneal {
    fn weight(&self, now: &Situation) -> f64 {
        let is_useful = now.wants_nearest && now.has_finite_starts && now.worker < MAX_ANNEALERS;
        if is_useful { ANNEAL_WEIGHT } else { 0.0 }
    }

    fn advance(&mut self, context: &mut Context) -> Result<Option<u64>> {
        self.runs += 1;
        let Context { state, random, .. } = context;
        let nearest = state.findings().nearest.as_ref().map(|it| it.start.clone());
        let start = match nearest.filter(|_| self.runs % RUNS_PER_GUESS != 1) {
            Some(start) => Some(start),
            None => first_guess(&state.problem, state.search.depth(), random)?,
        };
        let Some(start) = start else { return Ok(None) };
        let heat = HEAT.0 + HEAT.1 * random.fraction();
        improve(context, &start, heat, ROUNDS * self.runs)
    }
}

/// Anneals a start, and offers the result as the nearest.
pub(super) fn improve(
    context: &mut Context,
    start: &Pattern,
    heat: f64,
    rounds: u64,
) -> Result<Option<u64>> {
    if !offer_replayed(context, start)? {
        return Ok(Some(0));
    }
    let Context { state, stop, random, .. } = context;
    let State { search, problem, memory, .. } = &**state;
    let Some(mut trajectory) = Trajectory::new(problem, start, search.depth(), *memory, stop)?
    else {
        return Ok(None);
    };
    let rounds = (rounds * SMALL_AREA as u64 / trajectory.area().max(SMALL_AREA) as u64).max(2);
    let (start, wrong_cells) = anneal(&mut trajectory, heat, rounds, random, stop)?;
    state.offer_near(Nearest { start, wrong_cells, wrong_at: None });
    Ok(Some(trajectory.work()))
}

/// Offers a start as the nearest, and says whether it keeps to the problem's limits.
pub(super) fn offer_replayed(context: &Context, start: &Pattern) -> Result<bool> {
    let Context { state, stop, .. } = context;
    let Some(wrong) = state.problem.replay(start, state.search.depth(), stop)? else {
        return Ok(false);
    };
    let wrong_cells = wrong.len() as u64;
    state.offer_near(Nearest { start: start.clone(), wrong_cells, wrong_at: Some(wrong) });
    Ok(true)
}
