//! Deciding a problem at one depth.
//!
//! On a board or within a margin, one formula decides. On the open plane a start can be any size,
//! and no finite formula is equivalent to the problem. So two kinds of [`Extent`] alternate. A box
//! asks for more than the problem does, so a solution to it is a start. A light cone asks for less,
//! so refuting it proves that there is none. If neither decides, the margin doubles and both are
//! tried again.

use std::sync::Arc;

use super::{Solution, StartSolver};
use crate::reverse::cnf::{Encoding, Extent, Formula};
use crate::reverse::problem::Problem;
use crate::{Pattern, Result};

/// How far past the light cone a box is widened before the prover gives up, in radii. Without a
/// limit, a problem that no formula decides would never end.
const MAX_EXTRA_RADII: i64 = 16;

#[allow(clippy::large_enum_variant, reason = "it is matched at once, and never stored")]
pub(in crate::reverse) enum Answer {
    Start(Pattern),
    /// This formula has no solution, which proves that there is no start.
    Impossible(Formula),
    /// Every formula has been tried and none decides, or the solver gave up. The text says which.
    Undecided(String),
    /// There is more to try.
    NotYet,
}

pub(in crate::reverse) struct Prover {
    pub(in crate::reverse) problem: Arc<Problem>,
    pub(in crate::reverse) steps: u64,
    encoding: Option<Encoding>,
    /// The extents that are left, in reverse order: the last is being tried. It is never empty.
    extents: Vec<Extent>,
    solver: Option<StartSolver>,
}

impl Prover {
    pub(in crate::reverse) fn new(
        problem: &Arc<Problem>,
        steps: u64,
        encoding: Option<Encoding>,
    ) -> Self {
        let mut extents = extents(problem, steps);
        extents.reverse();
        Self { problem: problem.clone(), steps, encoding, extents, solver: None }
    }

    /// A formula of this depth, in the encoding that was asked for or else the best.
    pub(in crate::reverse) fn formula_of(&self, extent: Extent) -> Formula {
        let mut formula = Formula::new(&self.problem, self.steps, extent, Encoding::Tree);
        let usual = Encoding::usual(&self.problem.target.rule, formula.sites());
        formula.encoding = self.encoding.unwrap_or(usual);
        formula
    }

    /// The formula being tried, or the last one.
    pub(in crate::reverse) fn formula(&self) -> Formula {
        self.formula_of(*self.extents.last().expect("the last extent is never taken"))
    }

    /// Solves for so many conflicts, and says how much work that was.
    pub(in crate::reverse) fn advance(
        &mut self,
        conflicts: u64,
        new_solver: impl FnOnce(&Formula) -> Result<StartSolver>,
    ) -> Result<(Answer, u64)> {
        let formula = self.formula();
        let solver = match &mut self.solver {
            Some(solver) => solver,
            none => none.insert(new_solver(&formula)?),
        };
        let is_cone = matches!(formula.extent, Extent::Cone(_));
        let (verdict, work) = (solver.solve(conflicts)?, solver.solver.take_work());
        if !matches!(verdict, Solution::Unknown) || solver.solver.is_full() {
            self.solver = None;
        }
        let answer = match verdict {
            Solution::Unknown => Answer::NotYet,
            Solution::GaveUp(why) => Answer::Undecided(why),
            Solution::Start(start) if !is_cone || self.problem.is_cone() => Answer::Start(start),
            Solution::NoStart if is_cone || self.problem.search_box.is_some() => {
                Answer::Impossible(formula)
            }
            _ if self.extents.len() == 1 => Answer::Undecided(self.undecided_reason()),
            _ => {
                self.extents.pop();
                Answer::NotYet
            }
        };
        Ok((answer, work))
    }

    /// What has been shown, once every formula has been tried.
    fn undecided_reason(&self) -> String {
        let Self { problem, steps, .. } = self;
        let known = match problem.backgrounds(*steps) {
            Some(_) => format!(
                "no start{} at depth {steps} stays within {} cells of the target",
                problem.wording(),
                widest_margin(problem, *steps)
            ),
            None => {
                format!("no finite start can leave this background under {}", problem.target.rule)
            }
        };
        format!("{known}, but larger starts could not be ruled out")
    }
}

fn widest_margin(problem: &Problem, steps: u64) -> i64 {
    (steps as i64 + MAX_EXTRA_RADII) * problem.radius()
}

/// The formulas to try, in order. There is at least one.
fn extents(problem: &Problem, steps: u64) -> Vec<Extent> {
    if let Some(search_box) = problem.search_box {
        return vec![Extent::Box(search_box)];
    }
    if problem.is_cone() {
        return vec![Extent::Cone(problem.subject())];
    }
    let (subject, widest) = (problem.reach(problem.subject()), widest_margin(problem, steps));
    let first = problem.radius() + steps.min(2) as i64;
    let wider = |&margin: &i64| (margin < widest).then(|| widest.min(2 * margin));
    let rects = std::iter::successors(Some(first), wider).map(|margin| subject.grown(margin));
    rects.flat_map(|rect| [Extent::Box(rect), Extent::Cone(rect)]).collect()
}
