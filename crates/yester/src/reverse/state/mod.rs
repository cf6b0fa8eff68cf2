//! What the workers of one search share, and the rules for what they hand in.
//!
//! It knows nothing of threads or clocks. Invariant: every start in it evolves into the target, or
//! is marked as a near miss; and no proof in it rules out a start that it holds.

mod findings;
mod outcome;
mod saved;

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};

use self::findings::{Best, Findings};
pub(super) use self::findings::{Conclusion, Nearest};
pub(super) use self::saved::{SavedProof, SavedSearch};
use super::memory::Memory;
use super::problem::{Conditions, Problem};
use super::proof::Exchange;
use super::stepwise::{Attempts, Domain};
use super::tuning::schedule::SHALLOW_STEPS;
use super::{Impossible, Search};
use crate::Pattern;
use crate::parallel::lock;
use crate::resume::Budget;

pub(super) struct State {
    pub(super) search: Search,
    pub(super) problem: Arc<Problem>,
    pub(super) memory: Memory,
    /// There is none where going back by steps cannot lead to an answer.
    pub(super) domain: Option<Arc<Domain>>,
    attempts: Option<Mutex<Attempts>>,
    pub(super) exchange: Exchange,
    findings: Mutex<Findings>,
    /// The random streams of the seed that have been used, here or in what was merged.
    streams: AtomicU64,
}

impl State {
    pub(super) fn new(search: &Search, problem: Arc<Problem>, memory: Memory) -> Self {
        let domain = Domain::new(&problem, search.goal(), search.smallest, memory);
        let domain = domain.filter(|_| !search.is_one_formula()).map(Arc::new);
        let inexact_until = if search.approximate { search.depth() } else { 0 };
        Self {
            search: search.clone(),
            problem,
            memory,
            attempts: domain.clone().map(|it| Mutex::new(Attempts::new(it, inexact_until))),
            domain,
            exchange: Exchange::default(),
            findings: Mutex::default(),
            streams: AtomicU64::new(0),
        }
    }

    pub(super) fn findings(&self) -> MutexGuard<'_, Findings> {
        lock(&self.findings)
    }

    /// The stepwise search, if there is one.
    pub(super) fn attempts(&self) -> Option<MutexGuard<'_, Attempts>> {
        self.attempts.as_ref().map(lock)
    }

    pub(super) fn keeps_to_level(&self) -> bool {
        self.attempts().is_some_and(|attempts| attempts.keeps_to_level)
    }

    pub(super) fn is_over(&self) -> bool {
        self.findings().conclusion.is_some()
    }

    /// The first of so many random streams that nobody has used, so that no work is done twice.
    pub(super) fn take_streams(&self, count: usize) -> u64 {
        self.streams.fetch_add(count as u64, Ordering::Relaxed)
    }

    /// Lets a search for the deepest start spread its effort over `budget`. One worker under a
    /// clock does not, so that a search that ends by itself repeats exactly.
    pub(super) fn pace(&self, budget: &Arc<Budget>, workers: usize) {
        let is_paced = self.search.steps.is_none()
            && budget.total().is_finite()
            && (workers > 1 || budget.is_counted());
        if let Some(mut attempts) = self.attempts() {
            attempts.is_shared = workers > 1;
            attempts.set_budget(is_paced.then(|| budget.clone()));
        }
    }

    /// Takes a start that evolves into the target, and may or may not meet the conditions.
    pub(super) fn offer(&self, steps: u64, start: Pattern) {
        let is_admitted = self.problem.conditions.admit(&start, self.problem.target.frame);
        let (population, mut findings) = (start.population() as u64, self.findings());
        findings.reached = findings.reached.max(steps);
        if !is_admitted || !findings.would_keep(steps, population) {
            return;
        }
        findings.best = Some(Best { steps, start, population });
        if steps == self.search.goal() && (!self.search.smallest || population == 0) {
            findings.is_smallest = self.search.smallest;
            findings.end(Conclusion::Settled);
        }
    }

    pub(super) fn offer_near(&self, near: Nearest) {
        if near.wrong_cells == 0 {
            return self.offer(self.search.depth(), near.start);
        }
        let mut findings = self.findings();
        if findings.nearest.as_ref().is_none_or(|it| near.wrong_cells <= it.wrong_cells) {
            findings.nearest = Some(near);
        }
    }

    /// Whether the nearest start would be the answer, as things stand.
    pub(super) fn wants_nearest(&self) -> bool {
        self.search.approximate && self.findings().depth() < self.search.depth()
    }

    /// The depth and the conditions that the prover should decide next.
    pub(super) fn open_problem(&self) -> (u64, Conditions) {
        let (findings, mut conditions) = (self.findings(), self.problem.conditions.clone());
        let refuted = findings.refuted.as_ref().map_or(0, |&(_, depth)| depth);
        let wanted =
            self.search.steps.unwrap_or(findings.depth().max(refuted) + 1).min(Search::MAX_STEPS);
        if let Some(best) =
            findings.best.as_ref().filter(|it| self.search.smallest && it.steps == wanted)
        {
            conditions.max_population = Some(best.population.saturating_sub(1));
        }
        // If there is no start nearer the target, there is none at all, and that is easier to show.
        let is_near =
            self.search.steps.is_some() && wanted <= SHALLOW_STEPS && findings.reached > 0;
        if self.domain.is_some() && findings.reached < wanted && !is_near {
            (findings.reached + 1, Conditions::default())
        } else {
            (wanted, conditions)
        }
    }

    /// Takes a proof under these conditions, and says whether it is the first that rules out the goal.
    pub(super) fn refute(&self, proof: Impossible, conditions: &Conditions) -> bool {
        let mut findings = self.findings();
        let is_last = proof.steps == Search::MAX_STEPS;
        if self.search.smallest && findings.depth() == proof.steps {
            findings.is_smallest = true;
            findings.end(Conclusion::Settled);
            return false;
        }
        if self.search.steps.is_none()
            && !conditions.are_inherited(&self.problem.target.rule)
            && !is_last
        {
            let depth = proof.steps;
            let refuted = findings.refuted.get_or_insert((proof, depth));
            refuted.1 = refuted.1.max(depth);
            return false;
        }
        let is_first = findings.proof.is_none();
        findings.proof.get_or_insert(proof);
        is_first
    }
}
