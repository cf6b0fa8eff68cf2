//! Making the best start smaller, a window at a time.
//!
//! A solver that is asked for just one cell fewer begins from nothing each time, and gains about a cell for
//! each answer. This is a large neighbourhood search (Shaw, 1998) instead: the cells outside a window are
//! assumed to stay as they are, which makes each question easy. One solver answers them all, and keeps what it
//! learns. The window grows while its questions are refuted, and shrinks while they are left undecided.

use std::sync::Arc;

use rand_chacha::ChaCha8Rng;

use super::{Context, Situation, Strategy, prove};
use crate::board::Rect;
use crate::chance::Chance;
use crate::reverse::cnf::{Generation, Lit, counter};
use crate::reverse::problem::Conditions;
use crate::reverse::proof::Prover;
use crate::reverse::solver::{self, IncrementalSolver, Purpose, Verdict};
use crate::reverse::tuning::schedule::{SHRINK_PATIENCE, SHRINK_WEIGHT};
use crate::{Error, Pattern, Result};

/// Conflicts for one question.
const CONFLICTS: u64 = 500;
/// The share of the questions that ask for another start of the same size, to get away from a dead end.
const SIDEWAYS_SHARE: f64 = 0.2;
/// In cells: what the window's side gains or loses after a question, and the least that it is.
const SIDE_STEP: f64 = 0.3;
const LEAST_SIDE: f64 = 3.0;

#[derive(Default)]
pub(super) struct Shrink {
    held: Option<Held>,
    /// Questions since the best start last became smaller.
    failures: u64,
}

struct Held {
    solver: Box<dyn IncrementalSolver>,
    cells: Generation,
    /// Entry `i` holds if the start has more than `i` cells.
    more_than: Vec<Lit>,
    /// As small as the best, but perhaps another.
    start: Pattern,
    side: f64,
}

impl Strategy for Shrink {
    fn weight(&self, now: &Situation) -> f64 {
        let fresh = SHRINK_WEIGHT * prove::weight(now).max(0.5);
        if now.can_shrink { fresh / (1.0 + self.failures as f64 / SHRINK_PATIENCE) } else { 0.0 }
    }

    fn advance(&mut self, context: &mut Context) -> Result<Option<u64>> {
        let Some(best) = context.state.findings().best.clone() else { return Ok(None) };
        let mut work = 0;
        if self.held.is_none() {
            (self.held, work) = Held::new(context, &best.start)?;
        }
        let (Some(held), Context { state, random, .. }) = (&mut self.held, context) else {
            return Ok(None);
        };
        self.failures += 1;
        if best.start.population() < held.start.population() {
            (held.start, self.failures) = (best.start, 0);
        }
        let free = held.start.cells().filter(|&(x, y)| state.problem.pinned(x, y).is_none());
        let Some(&cell) = random.pick(&free.collect::<Vec<_>>()) else { return Ok(None) };
        if held.ask(cell, random)? {
            held.start = held.cells.pattern(&state.problem, |it| held.solver.value(it))?;
            self.failures *= u64::from(held.start.population() == best.population.into());
            state.offer(best.steps, held.start.clone());
        }
        Ok(Some(work + held.solver.take_work() + held.cells.marks.len() as u64))
    }
}

impl Held {
    /// With the work of making it. There is none if it would be too large.
    fn new(context: &Context, start: &Pattern) -> Result<(Option<Self>, u64)> {
        let Context { state, stop, max_bytes, .. } = context;
        let conditions = Conditions { max_population: None, ..state.problem.conditions.clone() };
        let problem = Arc::new(state.problem.under(conditions));
        let (mut cnf, cells) = match Prover::new(&problem, state.search.depth(), None)
            .formula()
            .build(max_bytes / 4, stop)
        {
            Err(Error::TooLarge(_)) => return Ok((None, 0)),
            built => built?,
        };
        let counted = cells.population(&mut cnf);
        let Some(more_than) = counter(&mut cnf, &counted, start.population() as u64) else {
            return Ok((None, 0));
        };
        let (solver, side) = (
            solver::built_in(&cnf, Purpose::List, stop)?,
            LEAST_SIDE * (1 + problem.radius()) as f64,
        );
        Ok((Some(Self { solver, cells, more_than, start: start.clone(), side }), cnf.clause_count))
    }

    /// Whether the solver finds a start that differs only in a window around one of its cells, and has fewer
    /// cells or else lacks that one.
    fn ask(&mut self, cell: (i64, i64), random: &mut ChaCha8Rng) -> Result<bool> {
        let [left, top] =
            [cell.0, cell.1].map(|at| at - (self.side * (0.25 + random.fraction() / 2.0)) as i64);
        let window = Rect::new(left, top, self.side as i64, self.side as i64);
        let is_sideways = random.fraction() < SIDEWAYS_SHARE;
        // The last literal, if there is one more, is for the background.
        let places = self.cells.rect.cells().map(Some).chain([None]);
        for (place, differs) in places.zip(self.cells.other_than(&self.start)) {
            if is_sideways && place == Some(cell) {
                self.solver.assume(differs.number());
            } else if !place.is_some_and(|(x, y)| window.contains(x, y)) {
                self.solver.assume((!differs).number());
            }
        }
        if let Some(&more) =
            self.more_than.get(self.start.population() as usize - usize::from(!is_sideways))
        {
            self.solver.assume((!more).number());
        }
        let (verdict, Rect { width, height, .. }) =
            (self.solver.solve(CONFLICTS)?, self.cells.rect);
        self.side = match verdict {
            Verdict::Satisfiable => self.side,
            Verdict::Unsatisfiable => (self.side + SIDE_STEP).min(2.0 * width.max(height) as f64),
            _ => (self.side - SIDE_STEP).max(LEAST_SIDE),
        };
        Ok(verdict == Verdict::Satisfiable)
    }
}
