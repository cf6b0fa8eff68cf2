//! What the workers of one search share, and the rules for what they hand in.
//!
//! Invariant: for each plan, the answers that have not been handed in all lie on its paths.

use std::sync::{Arc, Mutex, MutexGuard};

use rustc_hash::FxHashSet;

use super::Find;
use super::backtrack::{Path, Plan};
use super::spacetime::Spacetime;
use crate::parallel::lock;
use crate::reverse::memory::Memory;
use crate::{Error, Result};

/// What keeping an answer takes, beside a byte for each variable.
const BYTES_PER_ANSWER: u64 = 80;

/// A value for each variable.
pub(super) type Values = Arc<[bool]>;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Goal {
    /// Any answer, or the one of least cost.
    One,
    Count,
    List,
}

pub(super) struct State {
    pub(super) spacetime: Arc<Spacetime>,
    pub(super) goal: Goal,
    pub(super) memory: Memory,
    pub(super) plans: Vec<Plan>,
    findings: Mutex<Findings>,
}

#[derive(Default)]
pub(super) struct Findings {
    /// The best one; or all that are known, of which no two are the same.
    pub(super) answers: Vec<Values>,
    known: FxHashSet<Values>,
    /// One for each plan.
    pub(super) trees: Vec<Tree>,
    pub(super) end: Option<End>,
    /// The random streams of the seed that have been used, here or in what was merged.
    pub(super) streams: u64,
    tickets: u64,
}

#[derive(Clone)]
pub(super) enum End {
    /// There are no better answers, or no more than so many.
    Complete(u128),
    GaveUp(String),
}

/// How far a plan has come.
#[derive(Clone, Default)]
pub(super) struct Tree {
    /// What is left, each with the ticket of the worker that has it.
    pub(super) paths: Vec<(Path, Option<u64>)>,
    /// The answers in the rest.
    pub(super) count: u128,
    pub(super) work: u64,
    pub(super) estimates: Estimates,
}

/// Of the work for a whole tree.
#[derive(Clone, Copy, Default)]
pub(super) struct Estimates {
    pub(super) sum: f64,
    pub(super) count: u64,
    /// What making them took.
    pub(super) work: u64,
}

impl Tree {
    /// The work that is left, as far as is known. Estimates tend to be low for all plans alike, so a tree
    /// must be long overdue before it loses the lead.
    pub(super) fn remaining(&self) -> Option<f64> {
        let (Estimates { sum, count, .. }, done) = (self.estimates, self.work as f64);
        let estimate = (count > 0).then(|| sum / count as f64)?;
        Some((estimate - done).max(estimate / 4.0).max(done / 8.0))
    }
}

/// A path that a worker has taken.
pub(super) struct Task {
    pub(super) plan: usize,
    pub(super) path: Path,
    pub(super) ticket: u64,
}

impl Findings {
    /// The plan with the least work left; or the first, until all have been estimated.
    pub(super) fn leader(&self) -> usize {
        let remaining: Option<Vec<_>> = self.trees.iter().map(Tree::remaining).collect();
        let least = |all: Vec<f64>| (0..all.len()).min_by(|&a, &b| all[a].total_cmp(&all[b]));
        remaining.and_then(least).unwrap_or(0)
    }

    /// The first conclusion stands.
    pub(super) fn end(&mut self, end: End) {
        self.end.get_or_insert(end);
    }

    /// How many answers there are at least.
    pub(super) fn least_count(&self) -> u128 {
        self.trees.iter().map(|tree| tree.count).fold(self.answers.len() as u128, u128::max)
    }

    /// A path of the leader's that no worker has.
    pub(super) fn take(&mut self) -> Option<Task> {
        let plan = self.leader();
        let (path, holder) = self.trees[plan].paths.iter_mut().find(|it| it.1.is_none())?;
        self.tickets += 1;
        *holder = Some(self.tickets);
        Some(Task { plan, path: path.clone(), ticket: self.tickets })
    }

    /// For a new run. Whatever the workers of the last one still hand in is then ignored.
    pub(super) fn release_paths(&mut self) {
        self.trees.iter_mut().flat_map(|tree| &mut tree.paths).for_each(|it| it.1 = None);
    }
}

impl State {
    pub(super) fn new(find: &Find, goal: Goal, memory: Memory) -> Result<Self> {
        if goal != Goal::One && find.extreme.is_some() {
            return Err(Error::Invalid(
                "all answers are counted or listed, not the smallest or the largest".into(),
            ));
        }
        let spacetime = Arc::new(Spacetime::new(find, memory.for_formula())?);
        let is_one_formula = find.encoding.is_some() || find.solver.is_some();
        let plans =
            if is_one_formula { Vec::new() } else { Plan::all(&spacetime, goal != Goal::One)? };
        let whole = Tree { paths: vec![(Path::default(), None)], ..Tree::default() };
        let findings =
            Mutex::new(Findings { trees: vec![whole; plans.len()], ..Findings::default() });
        Ok(Self { spacetime, goal, memory, plans, findings })
    }

    pub(super) fn findings(&self) -> MutexGuard<'_, Findings> {
        lock(&self.findings)
    }

    pub(super) fn is_over(&self) -> bool {
        self.findings().end.is_some()
    }

    /// The greatest cost of an answer that is still worth having, if there is a limit.
    pub(super) fn max_cost(&self) -> Option<usize> {
        let best = self.findings().answers.first().cloned().filter(|_| self.goal == Goal::One);
        best.map(|values| self.spacetime.cost(&values).saturating_sub(1))
    }

    pub(super) fn offer(&self, findings: &mut Findings, values: Values) {
        if self.goal != Goal::One {
            let each = values.len() as u64 + BYTES_PER_ANSWER;
            if findings.answers.len() as u64 * each > self.memory.for_shared_formulas() {
                findings.end(End::GaveUp("memory ran out".into()));
            } else if findings.known.insert(values.clone()) {
                findings.answers.push(values);
            }
            return;
        }
        let cost = self.spacetime.cost(&values);
        if findings.answers.first().is_none_or(|best| cost < self.spacetime.cost(best)) {
            findings.answers = vec![values];
            // The trees are smaller under the new limit.
            findings.trees.iter_mut().for_each(|tree| tree.estimates = Estimates::default());
        }
        if cost == 0 {
            findings.end(End::Complete(1));
        }
    }

    /// Takes what is left of a task, and its answers: some, or just their number. Paths are split until
    /// there are as many as `workers`.
    pub(super) fn finish(
        &self,
        (plan, ticket): (usize, u64),
        left: Option<Path>,
        (answers, count): (Vec<Values>, u64),
        work: u64,
        workers: usize,
    ) {
        let mut findings = self.findings();
        let Some(at) = findings.trees[plan].paths.iter().position(|it| it.1 == Some(ticket)) else {
            return;
        };
        answers.into_iter().for_each(|values| self.offer(&mut findings, values));
        if matches!(findings.end, Some(End::GaveUp(_))) {
            return;
        }
        let tree = &mut findings.trees[plan];
        (tree.count, tree.work) = (tree.count + u128::from(count), tree.work + work);
        match left {
            Some(path) => tree.paths[at] = (path, None),
            None => drop(tree.paths.remove(at)),
        }
        let mut next = 0;
        while next < tree.paths.len() && tree.paths.len() < workers {
            let (path, holder) = &mut tree.paths[next];
            match holder.is_none().then(|| path.split()).flatten() {
                Some(other) => tree.paths.insert(next + 1, (other, None)),
                None => next += 1,
            }
        }
        if tree.paths.is_empty() {
            let count = tree.count;
            findings.end(End::Complete(count));
        }
    }
}
