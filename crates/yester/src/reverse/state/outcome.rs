//! The answer that a search's findings amount to.

use super::State;
use super::findings::{Best, Conclusion, Findings, Nearest};
use crate::resume::Budget;
use crate::reverse::driver::Stop;
use crate::reverse::problem::bad_replay;
use crate::reverse::{Approximate, Found, GaveUp, Outcome};
use crate::{Cancel, Error, Result};

impl State {
    /// Every start is replayed here, before anyone sees it.
    pub(in crate::reverse) fn outcome(&self, stop: Stop, budget: &Budget) -> Result<Outcome> {
        let (search, problem, findings) = (&self.search, &self.problem, self.findings().clone());
        let reached = findings.depth();
        let Findings { best, is_smallest, nearest, proof, refuted, too_large, conclusion, .. } =
            findings;
        let reason = match (conclusion, stop) {
            (Some(Conclusion::Undecided(known)), _) => known,
            (None, Stop::Cancelled) if !search.keeps_best() => return Err(Error::Cancelled),
            (_, Stop::Cancelled) => "interrupted".into(),
            (_, Stop::Paused) => "the search has not finished".into(),
            (_, Stop::Idle) => too_large.unwrap_or_else(|| "nothing was left to try".into()),
            (_, Stop::Over | Stop::BudgetSpent) => match &search.solver {
                Some(program) => format!("{} before {program} answered", budget.shortage()),
                None => budget.shortage().into(),
            },
        };
        if proof.as_ref().is_some_and(|proof| proof.steps <= reached) {
            return Err(Error::Internal("a start was found where none was proved to exist".into()));
        }
        if let Some(Best { start, steps, .. }) = best.filter(|best| best.steps >= search.depth()) {
            problem.verify(&start, steps)?;
            return Ok(Outcome::Found(Found {
                deeper: proof,
                is_smallest,
                ..Found::new(start, steps)
            }));
        }
        if let Some(Nearest { start, wrong_at, .. }) = nearest {
            let steps = search.depth();
            let replay = || problem.replay(&start, steps, &Cancel::new())?.ok_or_else(bad_replay);
            let wrong_at = wrong_at.map_or_else(replay, Ok)?;
            return Ok(Outcome::Approximate(Approximate { start, steps, wrong_at, exact: proof }));
        }
        Ok(match (proof, refuted) {
            (Some(proof), refuted) => {
                Outcome::Impossible(refuted.map_or(proof, |(first, _)| first))
            }
            (None, None) => Outcome::GaveUp(GaveUp { reached, reason }),
            (None, Some((_, depth))) => {
                let conditions = problem.wording();
                let reason = format!("{reason}; no start{conditions} exists up to depth {depth}");
                Outcome::GaveUp(GaveUp { reached, reason })
            }
        })
    }
}
