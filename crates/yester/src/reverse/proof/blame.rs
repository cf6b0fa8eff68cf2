//! The part of a target that makes it impossible.
//!
//! Each wanted cell becomes an *assumption*: a literal that the solver takes as true for one call.
//! When it finds no solution, it reports which assumptions it used. Those are an *unsatisfiable
//! core*, though seldom a minimal one.
//!
//! The deletion method then makes the core minimal. It leaves out one assumption and solves again.
//! If there is still no solution that one is dropped, and otherwise it is necessary. Here the
//! outermost cells are tried first, so that the result is compact, and several at a time: their
//! number doubles after a success and halves after a failure.

use crate::board::{Grid, Rect};
use crate::reverse::cnf::{Extent, Formula, Lit};
use crate::reverse::solver::{self, Purpose, Verdict};
use crate::{Cancel, Error, Pattern, Result};

/// A call of the solver may take as many conflicts as the first proof did, plus this many. A cell
/// that is still undecided then is kept, so that one hard call cannot stall the rest.
const EXTRA_CONFLICTS: u64 = 20_000;

#[derive(Clone, Copy)]
struct Assumption {
    place: (i64, i64),
    holds: Lit,
}

/// The target of a refuted formula, with every cell outside a small core made undecided.
pub(super) fn blame(formula: &Formula, max_bytes: u64, stop: &Cancel) -> Result<Pattern> {
    let (problem, is_cone) = (&formula.problem, matches!(formula.extent, Extent::Cone(_)));
    // In a box, the cells outside the target's rectangle belong to the proof's limits, and are not
    // blamed.
    let area = if is_cone { formula.checked(0) } else { problem.target.frame };
    let mut places: Vec<_> =
        area.cells().filter(|&(x, y)| problem.wanted(x, y).is_some()).collect();
    match minimise_core(formula, area, &mut places, max_bytes, stop) {
        Ok(()) | Err(Error::Cancelled) => {}
        Err(error) => return Err(error),
    }

    let mut blamed = Grid::new(area)?;
    places.into_iter().for_each(|(x, y)| blamed.set(x, y, true));
    let frame = if is_cone { blamed.bounds() } else { area };
    let mut part = problem.start(&Grid::default(), problem.target.background)?;
    part.frame = frame;
    part.cells =
        Grid::from_fn(frame, |x, y| blamed.get(x, y) && problem.target.cells.get(x, y))?.into();
    part.undecided = Grid::from_fn(frame, |x, y| !blamed.get(x, y))?;
    Ok(part)
}

/// Shrinks `places`. They are a core at all times, so after a cancel they can still be used.
fn minimise_core(
    formula: &Formula,
    area: Rect,
    places: &mut Vec<(i64, i64)>,
    max_bytes: u64,
    stop: &Cancel,
) -> Result<()> {
    let mut assumptions = Vec::new();
    let (cnf, _) = formula.build_for(max_bytes, stop, |cnf, place, state| {
        if !area.contains(place.0, place.1) {
            return Lit::constant(state);
        }
        let next = cnf.variable();
        assumptions.push(Assumption { place, holds: next.is(state) });
        next
    })?;
    let mut solver = solver::built_in(&cnf, Purpose::Core, stop)?;

    let mut necessary = Vec::new();
    let (mut conflicts, mut left_out) = (u64::MAX, 0);
    loop {
        let rest = &assumptions[..assumptions.len() - left_out];
        rest.iter().for_each(|assumption| solver.assume(assumption.holds.number()));
        if solver.solve(conflicts)? == Verdict::Unsatisfiable {
            assumptions.truncate(assumptions.len() - left_out);
            assumptions.retain(|assumption| solver.is_in_core(assumption.holds.number()));
            *places =
                necessary.iter().copied().chain(assumptions.iter().map(|it| it.place)).collect();
            if left_out == 0 {
                conflicts = EXTRA_CONFLICTS + solver.conflicts();
                outermost_last(&mut assumptions);
            }
            left_out = (2 * left_out).max(1);
        } else if left_out > 1 {
            left_out /= 2;
        } else if let Some(needed) = assumptions.pop() {
            solver.add(&[needed.holds.number(), 0]);
            necessary.push(needed.place);
            left_out = 1;
        }
        left_out = left_out.min(assumptions.len());
        if left_out == 0 {
            return Ok(());
        }
    }
}

/// Sorts by distance from the middle of their bounding box.
fn outermost_last(assumptions: &mut [Assumption]) {
    let cell = |assumption: &Assumption| Rect::new(assumption.place.0, assumption.place.1, 1, 1);
    let all = assumptions.iter().map(cell).fold(Rect::default(), Rect::union);
    let (x, y) = (all.x + all.width / 2, all.y + all.height / 2);
    assumptions.sort_by_cached_key(|it| (it.place.0 - x).pow(2) + (it.place.1 - y).pow(2));
}
