//! Trying to refute just the part of a large target where the stepwise search finds no parent.

use super::{Context, Situation, Strategy, prove};
use crate::Result;
use crate::chance::Chance;
use crate::reverse::state::Conclusion;
use crate::reverse::tuning::schedule::{PROBE_WEIGHT, WIDE_SITES};
use crate::reverse::{Impossible, proof};

/// Cells around the mismatch in the first probe, and how many more later ones may take. The known
/// small Gardens of Eden fit in the first.
const REACH: (i64, u64) = (7, 8);
/// Conflicts for a probe, and how many more for each that has been made.
const CONFLICTS: (u64, u64) = (20_000, 1000);

#[derive(Default)]
pub(super) struct Probe {
    probes: u64,
}

impl Strategy for Probe {
    fn weight(&self, now: &Situation) -> f64 {
        let lacks_parent = now.is_open
            && now.steps == 1
            && now.stepwise.as_ref().is_some_and(|it| it.has_mismatches);
        let is_useful = lacks_parent && !now.wants_nearest && now.sites > WIDE_SITES;
        if is_useful { prove::weight(now).max(PROBE_WEIGHT) } else { 0.0 }
    }

    fn advance(&mut self, context: &mut Context) -> Result<Option<u64>> {
        let Context { state, random, stop, .. } = context;
        let place = state.attempts().and_then(|it| random.pick(it.mismatches()).copied());
        let Some(place) = place else { return Ok(Some(0)) };
        self.probes += 1;
        let reach = REACH.0 + random.below(1 + self.probes.min(REACH.1) as usize) as i64;
        let (conflicts, max_bytes) =
            (CONFLICTS.0 + CONFLICTS.1 * self.probes, state.memory.for_formula());
        let (refuted, work) =
            proof::probe(&state.problem, place, reach, conflicts, max_bytes, stop)?;
        if let Some(formula) = refuted {
            let mut findings = state.findings();
            findings.proof = Some(Impossible::new(formula));
            findings.end(Conclusion::Settled);
        }
        Ok(Some(work))
    }
}
