//! Solving all generations as one formula. Several workers that do so are a portfolio: their
//! solvers are set up in different ways, and share short learnt clauses.

use rand_chacha::rand_core::Rng;

use super::{Context, Situation, Strategy};
use crate::reverse::Impossible;
use crate::reverse::cnf::Formula;
use crate::reverse::proof::{self, Answer, StartSolver};
use crate::reverse::solver::{LONG_TURN, Purpose, SHORT_TURN};
use crate::reverse::state::Conclusion;
use crate::reverse::tuning::schedule::{
    FAILURES_BEFORE_PROOF, SHALLOW_STEPS, TRACTABLE_SITES, TURN_CONFLICTS, UNLIKELY_PROOF_WEIGHT,
    URGENT_PROOF_WEIGHT,
};
use crate::{Error, Result};

/// The member of a portfolio that suits every formula fairly well.
const ALL_ROUNDER: usize = 2;

pub(super) struct Prove;

pub(super) fn weight(now: &Situation) -> f64 {
    let Some(stepwise) = now.stepwise.as_ref().filter(|_| now.can_prove) else {
        return if now.can_prove { 1.0 } else { 0.0 };
    };
    // A search for the deepest start can do without a proof, so there a larger radius counts for more.
    let radius = if now.has_fixed_depth { 1 } else { now.radius };
    let is_tractable = now.steps == 1
        || (now.steps <= SHALLOW_STEPS && now.sites <= TRACTABLE_SITES / radius.pow(3));
    match stepwise.failures {
        _ if !stepwise.has_stalled => 0.0,
        _ if now.wants_nearest && now.steps == 1 => UNLIKELY_PROOF_WEIGHT,
        _ if now.wants_nearest => 0.0,
        1.. if is_tractable && now.has_fixed_depth => URGENT_PROOF_WEIGHT,
        _ if is_tractable => 1.0,
        FAILURES_BEFORE_PROOF.. => UNLIKELY_PROOF_WEIGHT,
        _ => 0.0,
    }
}

impl Strategy for Prove {
    fn weight(&self, now: &Situation) -> f64 {
        weight(now)
    }

    fn advance(&mut self, context: &mut Context) -> Result<Option<u64>> {
        let Context { state, roles, index, stop, random, max_bytes, prover, too_large_at } =
            context;
        let (search, max_bytes, seed) = (&state.search, *max_bytes, random.next_u64());
        let shares_clauses = roles.workers > 1;
        let is_alone = !shares_clauses && search.is_one_formula() && !search.approximate;
        let member = if shares_clauses { *index } else { ALL_ROUNDER };
        let purpose = match is_alone {
            true => Purpose::Decide(seed),
            false => Purpose::Portfolio { seed, member, shares_clauses },
        };
        let new_solver = |formula: &Formula| {
            let program = search.solver.as_ref();
            let mut starts = StartSolver::new(formula, program, purpose, max_bytes, stop)?;
            if shares_clauses {
                starts.solver.join(&state.exchange, formula);
            }
            Ok(starts)
        };
        let conflicts = match is_alone {
            true if roles.has_short_turns => SHORT_TURN,
            true => LONG_TURN,
            false => TURN_CONFLICTS,
        };
        let prover = prover.as_mut().expect("taking the situation made it");
        let (steps, conditions) = (prover.steps, prover.problem.conditions.clone());
        let (answer, work) = match prover.advance(conflicts, new_solver) {
            Err(Error::TooLarge(reason)) => {
                *too_large_at = Some(steps);
                state.findings().too_large = Some(reason);
                return Ok(Some(0));
            }
            other => other?,
        };
        match answer {
            Answer::Start(start) => state.offer(steps, start),
            Answer::Impossible(formula)
                if state.refute(Impossible::new(formula.clone()), &conditions) =>
            {
                if let Some(wider) = proof::without_limits(&formula, max_bytes, stop)? {
                    state.findings().proof = Some(Impossible::new(wider));
                }
                if !state.wants_nearest() {
                    state.findings().end(Conclusion::Settled);
                }
            }
            Answer::Undecided(_) if state.wants_nearest() => *too_large_at = Some(0),
            Answer::Undecided(known) => state.findings().end(Conclusion::Undecided(known)),
            Answer::Impossible(_) | Answer::NotYet => {}
        }
        Ok(Some(work))
    }
}
