//! A search's state in a checkpoint. The names of the fields are part of the format.
//!
//! Starts are replayed as they are read. A proof cannot be checked so cheaply, so it is taken on the
//! checksum's word, and one that rests on an outside solver's word is not saved at all.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use serde::{Deserialize, Serialize};

use super::{Conclusion, Nearest, State};
use crate::board::Rect;
use crate::resume::{Identity, SavedCells, damaged, saved_rect};
use crate::reverse::cnf::{Extent, Formula};
use crate::reverse::problem::{Conditions, Problem};
use crate::reverse::stepwise::{SavedAttempts, SavedStart};
use crate::reverse::{Impossible, Search};
use crate::{Cancel, Checkpoint, Result};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(in crate::reverse) struct SavedSearch {
    pub(in crate::reverse) best: Option<SavedStart>,
    pub(in crate::reverse) is_smallest: bool,
    pub(in crate::reverse) nearest: Option<SavedCells>,
    pub(in crate::reverse) proof: Option<SavedProof>,
    pub(in crate::reverse) refuted: Option<(SavedProof, u64)>,
    pub(in crate::reverse) stepwise: Option<SavedAttempts>,
    pub(in crate::reverse) streams: u64,
}

/// Which formula has no solution.
#[derive(Serialize, Deserialize)]
pub(in crate::reverse) struct SavedProof {
    steps: u64,
    scope: Scope,
    is_cone: bool,
    rect: [i64; 4],
    encoding: String,
}

/// The problem of a refuted formula: the search's own, or a wider one.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Scope {
    Asked,
    WithoutConditions,
    Unlimited,
}

impl SavedProof {
    pub(in crate::reverse) fn of(proof: &Impossible, asked: &Problem) -> Self {
        let Formula { problem, steps, extent, encoding, .. } =
            proof.formula().expect("the search has a target");
        let scope = match problem.conditions.is_empty() {
            false => Scope::Asked,
            true if (problem.limits, problem.kept.is_some())
                == (asked.limits, asked.kept.is_some()) =>
            {
                Scope::WithoutConditions
            }
            true => Scope::Unlimited,
        };
        let (Extent::Box(Rect { x, y, width, height })
        | Extent::Cone(Rect { x, y, width, height })) = *extent;
        let (is_cone, encoding) = (matches!(extent, Extent::Cone(_)), encoding.to_string());
        Self { steps: *steps, scope, is_cone, rect: [x, y, width, height], encoding }
    }

    pub(in crate::reverse) fn restore(&self, asked: &Problem) -> Result<Impossible> {
        let problem = match self.scope {
            Scope::Asked => asked.clone(),
            Scope::WithoutConditions => asked.under(Conditions::default()),
            Scope::Unlimited => asked.unlimited(),
        };
        if !(1..=Search::MAX_STEPS).contains(&self.steps) {
            return Err(damaged("the depth of a proof is impossible"));
        }
        let (rect, encoding) = (saved_rect(self.rect)?, self.encoding.parse().map_err(damaged)?);
        let extent = if self.is_cone { Extent::Cone(rect) } else { Extent::Box(rect) };
        Ok(Impossible::new(Formula::new(&Arc::new(problem), self.steps, extent, encoding)))
    }
}

impl State {
    pub(in crate::reverse) const KIND: &str = "for a start";

    pub(in crate::reverse) fn identity(&self) -> Identity {
        self.search.identity(Self::KIND)
    }

    pub(in crate::reverse) fn checkpoint(&self) -> Result<Checkpoint> {
        Checkpoint::new(self.identity(), &self.save())
    }

    pub(in crate::reverse) fn save(&self) -> SavedSearch {
        let (findings, is_own) = (self.findings().clone(), self.search.solver.is_none());
        let saved = |proof| SavedProof::of(proof, &self.problem);
        // The lock is not held while the cells are written out.
        let snapshot = self.attempts().map(|attempts| attempts.snapshot());
        SavedSearch {
            best: (findings.best.as_ref())
                .map(|it| SavedStart { steps: it.steps, cells: SavedCells::of(&it.start) }),
            is_smallest: findings.is_smallest && is_own,
            nearest: findings.nearest.as_ref().map(|it| SavedCells::of(&it.start)),
            proof: findings.proof.as_ref().filter(|_| is_own).map(saved),
            refuted: (findings.refuted.as_ref().filter(|_| is_own))
                .map(|(proof, depth)| (saved(proof), *depth)),
            stepwise: snapshot.map(|snapshot| snapshot.save()),
            streams: self.streams.load(Ordering::Relaxed),
        }
    }

    pub(in crate::reverse) fn merge(&self, saved: &SavedSearch) -> Result<()> {
        let (search, problem) = (&self.search, &self.problem);
        let start = |cells: &SavedCells| problem.start(&cells.grid()?, cells.background);
        let unsound = || damaged("a start in it does not evolve into the target");
        if let Some(SavedStart { steps, cells }) = &saved.best {
            let start = start(cells)?;
            if !(1..=search.goal()).contains(steps) || !problem.is_answered_by(&start, *steps)? {
                return Err(unsound());
            }
            self.offer(*steps, start);
        }
        if let Some(start) = saved.nearest.as_ref().filter(|_| search.approximate).map(start) {
            let start = start?;
            let wrong =
                problem.replay(&start, search.depth(), &Cancel::new())?.ok_or_else(unsound)?;
            self.offer_near(Nearest {
                start,
                wrong_cells: wrong.len() as u64,
                wrong_at: Some(wrong),
            });
        }
        if let Some((stepwise, domain)) = saved.stepwise.as_ref().zip(self.domain.as_ref()) {
            let deepest = self.attempts().map(|mut it| it.merge(stepwise)).transpose()?;
            if let Some(layer) = deepest.filter(|layer| layer.depth > 0) {
                self.offer(layer.depth, domain.pattern(&layer)?);
            }
        }
        self.streams.fetch_max(saved.streams, Ordering::Relaxed);
        self.merge_proofs(saved)
    }

    fn merge_proofs(&self, saved: &SavedSearch) -> Result<()> {
        let (wants_nearest, mut findings) = (self.wants_nearest(), self.findings());
        if let Some((proof, depth)) = &saved.refuted {
            let refuted = findings.refuted.get_or_insert((proof.restore(&self.problem)?, *depth));
            refuted.1 = refuted.1.max(*depth).min(Search::MAX_STEPS);
        }
        if let Some(proof) = &saved.proof {
            let proof = proof.restore(&self.problem)?;
            if proof.steps <= findings.depth() {
                return Err(damaged("it rules out a start that exists"));
            }
            findings.proof.get_or_insert(proof);
            if !wants_nearest {
                findings.end(Conclusion::Settled);
            }
        }
        if saved.is_smallest && self.search.smallest && findings.depth() == self.search.depth() {
            findings.is_smallest = true;
            findings.end(Conclusion::Settled);
        }
        Ok(())
    }
}
