//! A level as one best history, and the others as [diffs](Diff) from it.
//!
//! A diff that lowers the cost is applied at once, and every diff elsewhere keeps that gain. So the parts of
//! a large pattern improve side by side, where whole histories would have to find each gain again.
//!
//! The search is best first. Each member's *priority* is its cost over the best's, and rises as it is worked
//! on. The least priority is the *frontier*. A task varies that member, and gives parents to the variations
//! that cost little more than the frontier. A child is followed once its own cost is as near.
//!
//! Invariant: no member's diff would lower the score.

use std::sync::Arc;

use rand_chacha::ChaCha8Rng;

use super::{Change, Histories, Progress};
use crate::chance::Chance;
use crate::reverse::stepwise::diff::{Diff, INTERACTION, MISMATCH_FLIP, Place};
use crate::reverse::stepwise::{Domain, Layer};
use crate::reverse::tuning::diffs::*;
use crate::reverse::tuning::level::MISMATCH_PENALTY;

pub(in crate::reverse::stepwise) enum Action {
    /// The diff is a child's, and the earliest layer must be made to fit it.
    Follow,
    /// Vary the layer so many generations after the earliest: near a mismatch, or else near the diff and
    /// by no more than the `allowance` of cost.
    Vary { back: u64, mismatch: Option<Place>, allowance: i64 },
}

/// Work on the history that `diff` means. What it makes are diffs from the same base.
pub(in crate::reverse::stepwise) struct DiffTask {
    pub(in crate::reverse::stepwise) diff: Diff,
    pub(in crate::reverse::stepwise) action: Action,
    /// How many diffs had been applied when it was issued.
    version: usize,
    /// The effort with which its results begin.
    effort: f64,
}

struct Member {
    diff: Diff,
    /// The tasks that it has had, over the number that would cover it once.
    effort: f64,
}

pub(super) struct Rebased {
    domain: Arc<Domain>,
    best_child: Arc<Layer>,
    /// The other children, as diffs from the best member, and each with its cost over the best child's. The
    /// cheapest is last.
    children: Vec<(i64, Diff)>,
    /// For each that has been followed, the cells in which its earliest layer differed.
    pub(super) followed: Vec<Vec<Place>>,
    best: Option<Arc<Layer>>,
    /// The best's effort, as for a member.
    effort: f64,
    others: Vec<Member>,
    /// All that have been applied to the best, in order.
    applied: Vec<Diff>,
    is_repairing: bool,
}

impl Rebased {
    pub(super) fn new(children: &Histories, domain: &Arc<Domain>) -> Self {
        let best_child = children.best().clone();
        let exact = children.whole[1..].iter().filter(|child| child.is_exact());
        let whole = exact.map(|child| Diff::between(&best_child, child));
        let mut children: Vec<_> =
            whole.chain(children.diffs.iter().cloned()).map(|it| (it.cost, it)).collect();
        children.sort_by_cached_key(|child| -child.0);
        Self {
            domain: domain.clone(),
            best_child,
            children,
            followed: vec![Vec::new()],
            best: None,
            effort: 0.0,
            others: Vec::new(),
            applied: Vec::new(),
            is_repairing: false,
        }
    }

    pub(super) fn task(
        &mut self,
        progress: &mut Progress,
        random: &mut ChaCha8Rng,
    ) -> Option<(Arc<Layer>, Change, usize)> {
        let Some(best) = self.best.clone() else {
            // Another thread may be at it, but will go about it differently.
            return Some((self.best_child.clone(), Change::Extend, 1));
        };
        // The target cannot be varied, so its parent has little to gain.
        let share = if best.depth == 1 && self.domain.goal > 1 { FIRST_LEVEL_SHARE } else { 1.0 };
        if progress.spent >= share && best.mismatches.is_empty() {
            return None;
        }
        if progress.spent >= 1.0 && !std::mem::replace(&mut self.is_repairing, true) {
            progress.note_gain();
            self.others.iter_mut().for_each(|member| member.effort = 0.0);
            self.effort = 0.0;
        }
        if self.is_repairing && progress.is_hopeless(PATIENCE) {
            return None;
        }
        let is_mending = self.is_repairing || random.fraction() < MENDING_SHARE;
        let mismatch = random.pick(&best.mismatches).copied().filter(|_| is_mending);
        let (diff, action, effort) = self.follow_or_vary(&best, mismatch, random);
        let task = DiffTask { diff, action, version: self.applied.len(), effort };
        Some((best, Change::Diff(task), 1))
    }

    fn follow_or_vary(
        &mut self,
        best: &Layer,
        mismatch: Option<Place>,
        random: &mut ChaCha8Rng,
    ) -> (Diff, Action, f64) {
        let (frontier, member) = self.frontier(mismatch);
        if let Some(child) = self.next_child(frontier, mismatch, random) {
            return (child, Action::Follow, 0.0);
        }
        let (diff, effort) = match member {
            Some(index) => (self.others[index].diff.clone(), &mut self.others[index].effort),
            None => (Diff::default(), &mut self.effort),
        };
        let cells = match member {
            Some(_) => diff.places(best.depth).count() as f64,
            None => best.cells.population() as f64,
        };
        *effort += match mismatch {
            Some(_) if self.is_repairing || member.is_some() => 1.0,
            _ => (CELLS_PER_TASK / cells).min(1.0),
        };
        let shares = if mismatch.is_some() { MENDING_BACK_SHARES } else { BACK_SHARES };
        let draw = random.fraction();
        let back =
            (shares.iter().filter(|&&share| draw >= share).count() as u64).min(best.depth - 1);
        let allowance = frontier - diff.cost + VARIATION_LEAD;
        let effort = if member.is_some() { *effort * INHERITED_EFFORT } else { 0.0 };
        (diff, Action::Vary { back, mismatch, allowance }, effort)
    }

    /// The least priority, and which of the others has it unless the best does. To mend a mismatch, only the
    /// diffs near it count.
    fn frontier(&self, mismatch: Option<Place>) -> (i64, Option<usize>) {
        let mut least = ((self.effort * COST_PER_EFFORT) as i64, None);
        for (index, Member { diff, effort }) in self.others.iter().enumerate() {
            let priority =
                diff.cost + MISMATCH_PENALTY * diff.mismatches + (effort * COST_PER_EFFORT) as i64;
            if priority < least.0
                && mismatch.is_none_or(|it| diff.is_near(&self.domain, it, INTERACTION))
            {
                least = (priority, Some(index));
            }
        }
        least
    }

    fn next_child(
        &mut self,
        frontier: i64,
        mismatch: Option<Place>,
        random: &mut ChaCha8Rng,
    ) -> Option<Diff> {
        let is_its_turn = mismatch.is_none() || random.fraction() < MENDING_CHILD_SHARE;
        loop {
            let index = match mismatch {
                Some(at) if is_its_turn => self
                    .children
                    .iter()
                    .rposition(|it| it.1.is_near(&self.domain, at, INTERACTION))?,
                None if self.children.last()?.0 < frontier + CHILD_LEAD => self.children.len() - 1,
                _ => return None,
            };
            let (_, child) = self.children.remove(index);
            let places: Vec<_> = child.places(self.best_child.depth).collect();
            let is_alike = |other: &Vec<Place>| {
                let lacked = |of: &[Place], by: &[Place]| {
                    of.iter()
                        .filter(|it| by.binary_search(it).is_err())
                        .take(ALIKE_FLIPS + 1)
                        .count()
                };
                other.len().abs_diff(places.len()) <= ALIKE_FLIPS
                    && lacked(other, &places) + lacked(&places, other) <= ALIKE_FLIPS
            };
            if !self.followed.iter().any(is_alike) {
                self.followed.push(places);
                return Some(child);
            }
        }
    }

    /// Gives the best if that has changed.
    pub(super) fn finish(&mut self, task: &DiffTask, diffs: Vec<Diff>) -> Option<Arc<Layer>> {
        for mut diff in diffs {
            self.applied[task.version..].iter().for_each(|it| diff.rebase(&self.domain, it));
            self.add(Member { diff, effort: task.effort });
        }
        self.apply_gains()
    }

    /// Gives the best if that has changed.
    pub(super) fn admit(&mut self, layer: &Arc<Layer>) -> Option<Arc<Layer>> {
        if let Some(best) = &self.best {
            self.add(Member { diff: Diff::between(best, layer), effort: 0.0 });
            return self.apply_gains();
        }
        // One that comes from a checkpoint need not have the best child.
        let moved = Diff::between(&self.best_child, layer.child());
        self.children.iter_mut().for_each(|child| child.1.rebase(&self.domain, &moved));
        self.best = Some(layer.clone());
        self.best.clone()
    }

    fn add(&mut self, member: Member) {
        let Member { diff, .. } = &member;
        let is_same = |it: &Member| it.diff.cost == diff.cost && it.diff.flips() == diff.flips();
        if self.score(diff) > MAX_DIFF_SCORE
            || diff.flips().is_empty()
            || self.others.iter().any(is_same)
        {
            return;
        }
        self.others.push(member);
        if self.others.len() >= 2 * self.domain.memory.diffs() {
            self.others
                .sort_by_cached_key(|it| it.diff.cost + MISMATCH_PENALTY * it.diff.mismatches);
            self.others.truncate(self.domain.memory.diffs());
        }
    }

    /// What a diff adds to the score. Once the budget is spent, no cost makes up for a mismatch.
    fn score(&self, diff: &Diff) -> i64 {
        diff.cost + diff.mismatches * if self.is_repairing { 1 << 32 } else { MISMATCH_PENALTY }
    }

    /// Gives the best if that has changed.
    fn apply_gains(&mut self) -> Option<Arc<Layer>> {
        let before = self.applied.len();
        loop {
            let scores = self.others.iter().map(|member| self.score(&member.diff)).enumerate();
            let Some((index, ..0)) = scores.min_by_key(|&(_, score)| score) else {
                return self.best.clone().filter(|_| self.applied.len() > before);
            };
            let Member { diff, effort } = self.others.swap_remove(index);
            // A layer that has no room to grow does without the gain.
            let Ok(best) = diff.apply(&self.domain, self.best.as_ref()?) else { continue };
            let later = diff.up_to(best.depth - 1);
            self.children.iter_mut().for_each(|child| child.1.rebase(&self.domain, &later));
            self.others.iter_mut().for_each(|member| member.diff.rebase(&self.domain, &diff));
            self.others.retain(|member| !member.diff.flips().is_empty());
            self.others.push(Member { diff: diff.inverse(), effort: self.effort });
            let share =
                diff.places(best.depth).count() as f64 / (1 + best.cells.population()) as f64;
            self.effort += (effort - self.effort) * share.min(1.0);
            self.best = Some(best);
            self.applied.push(diff);
        }
    }

    /// The best, and the diffs that leave its mismatches as they are.
    pub(super) fn members(&self) -> Histories {
        let diffs = self.others.iter().map(|member| &member.diff);
        let mut diffs: Vec<_> =
            diffs.filter(|it| it.places(MISMATCH_FLIP).next().is_none()).cloned().collect();
        diffs.sort_by_cached_key(|diff| diff.cost);
        Histories { whole: self.best.iter().cloned().collect(), diffs }
    }
}
