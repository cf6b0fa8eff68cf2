//! A solver that holds some clauses, within a limit on its memory.
//!
//! In a portfolio they are loaded in stages, a generation at a time from the target. What the solver
//! has learnt about the later generations then guides it in the earlier ones.

use super::exchange::{Exchange, Subscription};
use crate::reverse::cnf::{Cnf, Formula, Lit, solver_bytes};
use crate::reverse::solver::{self, Program, Purpose, Solver, Verdict};
use crate::{Cancel, Result};

/// Room to learn, for a solver whose formula takes all that it was given: a quarter as much again,
/// within these bounds.
const LEAST_SPARE_BYTES: (u64, u64) = (2 << 20, 32 << 20);
/// The most conflicts that are spent on some generations before the next is added.
const STAGE_CONFLICTS: u64 = 30_000;
/// What its caller needs to keep a solution that has been ruled out.
const KEPT_BYTES: u64 = 150;
/// The literals in a typical learnt clause.
const LEARNT_LENGTH: u64 = 50;

pub(in crate::reverse) struct CnfSolver {
    solver: Box<dyn Solver>,
    /// Clauses that the solver has not been given yet, the next last.
    stages: Vec<Vec<i32>>,
    /// The conflicts that the present stage may still take.
    stage_conflicts: u64,
    subscription: Option<Subscription>,
    work: u64,
    /// What the formula leaves of its memory.
    spare_bytes: u64,
}

impl CnfSolver {
    /// With a `program` the purpose is left to that.
    pub(in crate::reverse) fn new(
        mut cnf: Cnf,
        program: Option<&Program>,
        purpose: Purpose,
        max_bytes: u64,
        stop: &Cancel,
    ) -> Result<Self> {
        let is_staged = program.is_none() && matches!(purpose, Purpose::Portfolio { .. });
        let least_spare = (max_bytes / 4).clamp(LEAST_SPARE_BYTES.0, LEAST_SPARE_BYTES.1);
        Ok(Self {
            stage_conflicts: STAGE_CONFLICTS,
            subscription: None,
            work: cnf.clause_count,
            spare_bytes: max_bytes.saturating_sub(cnf.solver_bytes()).max(least_spare),
            stages: if is_staged { cnf.defer_stages() } else { Vec::new() },
            solver: match program {
                Some(program) => program.holding(cnf, stop),
                None => solver::built_in(&cnf, purpose, stop)?,
            },
        })
    }

    /// From now on it shares short clauses with the other solvers of the same formula.
    pub(in crate::reverse) fn join(&mut self, exchange: &Exchange, formula: &Formula) {
        self.subscription = Some(exchange.subscribe(formula));
    }

    pub(in crate::reverse) fn solve(&mut self, conflicts: u64) -> Result<Verdict> {
        if let Some(subscription) = &mut self.subscription {
            subscription.share(&mut *self.solver);
        }
        let verdict = self.solver.solve(conflicts)?;
        self.stage_conflicts = self.stage_conflicts.saturating_sub(conflicts);
        let is_stage_over = verdict == Verdict::Satisfiable
            || (verdict == Verdict::Unknown && self.stage_conflicts == 0);
        if let Some(stage) = self.stages.pop_if(|_| is_stage_over) {
            self.solver.add(&stage);
            self.stage_conflicts = STAGE_CONFLICTS;
            return Ok(Verdict::Unknown);
        }
        Ok(verdict)
    }

    /// A variable's value, after [`Verdict::Satisfiable`].
    pub(in crate::reverse) fn value(&mut self, variable: i32) -> bool {
        self.solver.value(variable)
    }

    /// Adds a clause that rules out one solution.
    pub(in crate::reverse) fn forbid(&mut self, clause: &[Lit]) {
        let bytes = solver_bytes(0, 1, clause.len() as u64) + KEPT_BYTES;
        self.spare_bytes = self.spare_bytes.saturating_sub(bytes);
        self.solver.add(&clause.iter().map(|lit| lit.number()).chain([0]).collect::<Vec<_>>());
    }

    /// Whether what it has learnt or been told has used up its memory.
    pub(in crate::reverse) fn is_full(&self) -> bool {
        let clauses = self.solver.learnt_count();
        let imported = self.subscription.as_ref().map_or(0, Subscription::imported_bytes);
        self.spare_bytes == 0
            || solver_bytes(0, clauses, LEARNT_LENGTH * clauses) + imported > self.spare_bytes
    }

    /// The work done since this was last called.
    pub(in crate::reverse) fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work) + self.solver.take_work()
    }
}
