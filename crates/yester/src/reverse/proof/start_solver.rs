//! A solver that holds one formula, and gives its solutions as starts.

use std::sync::Arc;

use super::CnfSolver;
use crate::reverse::cnf::{Formula, Generation};
use crate::reverse::problem::Problem;
use crate::reverse::solver::{Program, Purpose, Verdict};
use crate::{Cancel, Pattern, Result};

#[allow(clippy::large_enum_variant, reason = "it is matched at once, and never stored")]
pub(in crate::reverse) enum Solution {
    Start(Pattern),
    NoStart,
    /// The conflicts ran out. Solving again goes on from there.
    Unknown,
    /// An outside solver has stopped at a limit of its own. The text says so.
    GaveUp(String),
}

pub(in crate::reverse) struct StartSolver {
    pub(in crate::reverse) solver: CnfSolver,
    problem: Arc<Problem>,
    start: Generation,
}

impl StartSolver {
    /// With the built-in solver, unless there is a `program`.
    pub(in crate::reverse) fn new(
        formula: &Formula,
        program: Option<&Program>,
        purpose: Purpose,
        max_bytes: u64,
        stop: &Cancel,
    ) -> Result<Self> {
        let (cnf, start) = formula.build(max_bytes, stop)?;
        let solver = CnfSolver::new(cnf, program, purpose, max_bytes, stop)?;
        Ok(Self { solver, problem: formula.problem.clone(), start })
    }

    pub(in crate::reverse) fn solve(&mut self, conflicts: u64) -> Result<Solution> {
        Ok(match self.solver.solve(conflicts)? {
            Verdict::Satisfiable => {
                Solution::Start(self.start.pattern(&self.problem, |it| self.solver.value(it))?)
            }
            Verdict::Unsatisfiable => Solution::NoStart,
            Verdict::Unknown => Solution::Unknown,
            Verdict::GaveUp(why) => Solution::GaveUp(why),
        })
    }

    /// Rules out one start.
    pub(in crate::reverse) fn forbid(&mut self, start: &Pattern) {
        self.solver.forbid(&self.start.other_than(start));
    }
}
