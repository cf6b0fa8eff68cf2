//! Short attempts to show that a target is a Garden of Eden: a pattern with no parent.
//!
//! If some part of the target has no parent even when all around it is free, then neither has the
//! whole, whatever the board or the margin. Such a part is called an *orphan*. Its formula is
//! small, and so is often refuted long before that of the whole target.

use std::sync::Arc;

use super::{Solution, StartSolver};
use crate::board::Rect;
use crate::reverse::cnf::{Encoding, Extent, Formula};
use crate::reverse::problem::Problem;
use crate::reverse::solver::Purpose;
use crate::{Cancel, Result};

/// The conflicts that are spent on freeing a proof of its limits. The search has its answer by
/// then, so this only strengthens it, and must not delay it for long.
const UNLIMITED_CONFLICTS: u64 = 200_000;

/// Tries to strengthen a proof that there is no parent within some limits. Returns a refuted
/// formula that covers parents of any size, if one is found quickly.
pub(in crate::reverse) fn without_limits(
    refuted: &Formula,
    max_bytes: u64,
    stop: &Cancel,
) -> Result<Option<Formula>> {
    if refuted.steps > 1 || refuted.problem.is_unlimited() {
        return Ok(None);
    }
    let problem = Arc::new(refuted.problem.unlimited());
    let part = problem.subject().grown(if problem.is_cone() { 0 } else { 2 * problem.radius() });
    let formula = Formula::new(&problem, 1, Extent::Cone(part), refuted.encoding);
    if formula.bytes(max_bytes / 2).is_err() {
        return Ok(None);
    }
    let verdict = StartSolver::new(&formula, None, Purpose::Decide(0), max_bytes, stop)?
        .solve(UNLIMITED_CONFLICTS)?;
    Ok(matches!(verdict, Solution::NoStart).then_some(formula))
}

/// Tests whether the cells within `reach` of `x`, `y` are an orphan. Returns their formula if it
/// was refuted, and the work that was done.
pub(in crate::reverse) fn probe(
    problem: &Problem,
    (x, y): (i64, i64),
    reach: i64,
    conflicts: u64,
    max_bytes: u64,
    stop: &Cancel,
) -> Result<(Option<Formula>, u64)> {
    let part = Extent::Cone(Rect::new(x, y, 1, 1).grown(reach));
    let formula = Formula::new(&Arc::new(problem.unlimited()), 1, part, Encoding::Direct);
    if formula.bytes(max_bytes / 2).is_err() {
        return Ok((None, conflicts));
    }
    let mut solver = StartSolver::new(&formula, None, Purpose::Decide(0), max_bytes, stop)?;
    let is_refuted = matches!(solver.solve(conflicts)?, Solution::NoStart);
    Ok((is_refuted.then_some(formula), solver.solver.take_work()))
}
