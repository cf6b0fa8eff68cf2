//! From level to level, and back towards the target when a level has no exact history.

use std::sync::Arc;

use rand_chacha::ChaCha8Rng;

use super::level::{Histories, Level};
use super::pacing::{LevelBudget, Pacing};
use super::saved::{Rebuilder, SavedAttempts, Snapshot};
use super::{Domain, Layer, Made, Task};
use crate::resume::{Budget, damaged};
use crate::{Result, Search};

pub(in crate::reverse) enum Next {
    Task(Task),
    /// A history is deep enough, but has mismatches. Annealing may remove some.
    Polish(Arc<Layer>),
    /// It was to keep to one level, and that is over.
    Nothing,
}

pub(in crate::reverse) struct Attempts {
    domain: Arc<Domain>,
    /// An attempt that is stuck before this depth carries its mismatches along.
    inexact_until: u64,
    pacing: Pacing,
    level: Level,
    /// While a scout runs: the children of the level that the attempt goes on with.
    suspended: Option<Histories>,
    /// The deepest exact history that a finished attempt has made, by depth.
    record: Vec<Arc<Layer>>,
    /// The same for any attempt, by its earliest layer.
    deepest: Arc<Layer>,
    /// The target's parent with the fewest mismatches.
    best_parent: Option<Arc<Layer>>,
    /// Attempts in a row that went no deeper than those before.
    pub(in crate::reverse) failures: u32,
    /// Whether no task has been issued, and nothing merged.
    is_fresh: bool,
    /// Whether one that was merged had ended its greedy attempt.
    has_other_stalled: bool,
    /// Whether it is a racer's, which does one level and nothing else.
    pub(in crate::reverse) keeps_to_level: bool,
    /// Whether several threads do its tasks, in an order that no seed repeats.
    pub(in crate::reverse) is_shared: bool,
    rebuilder: Rebuilder,
}

impl Attempts {
    pub(in crate::reverse) fn new(domain: Arc<Domain>, inexact_until: u64) -> Self {
        let (target, pacing) = (Arc::new(Layer::target()), Pacing::default());
        let record = vec![target.clone()];
        Self {
            level: Level::new(
                0,
                record.clone().into(),
                pacing.level_budget(&target, &record),
                &domain,
                false,
            ),
            suspended: None,
            domain,
            inexact_until,
            pacing,
            record,
            deepest: target,
            best_parent: None,
            failures: 0,
            is_fresh: true,
            has_other_stalled: false,
            keeps_to_level: false,
            is_shared: false,
            rebuilder: Rebuilder::default(),
        }
    }

    /// Whether the first, greedy attempt is over.
    pub(in crate::reverse) fn has_stalled(&self) -> bool {
        self.failures > 0 || self.record.len() > 1
    }

    /// Where the target has so far had no parent.
    pub(in crate::reverse) fn mismatches(&self) -> &[(i64, i64)] {
        self.best_parent.as_ref().map_or(&[], |layer| &layer.mismatches)
    }

    /// From now on the effort is spread over this budget, or else grows from attempt to attempt.
    pub(in crate::reverse) fn set_budget(&mut self, budget: Option<Arc<Budget>>) {
        if !self.keeps_to_level {
            self.end_scout();
            self.pacing.set_budget(budget);
            self.level
                .set_budget(self.pacing.level_budget(self.level.children.best(), &self.record));
        }
    }

    pub(in crate::reverse) fn next(&mut self, random: &mut ChaCha8Rng) -> Next {
        self.is_fresh = false;
        loop {
            if let Some(task) = self.level.task(random) {
                return Next::Task(task);
            }
            if self.keeps_to_level {
                return Next::Nothing;
            }
            if self.suspended.is_some() {
                self.scout_on();
            } else if let Some(inexact) = self.close_level() {
                return Next::Polish(inexact);
            } else if let Some(budget) =
                self.pacing.begin_scout(self.level.children.best(), &self.record)
            {
                self.suspended = Some(self.level.children.clone());
                self.level.set_budget(budget);
            }
        }
    }

    /// Begins the next level, or the next attempt. Gives the best history if that is worth polishing.
    pub(in crate::reverse) fn close_level(&mut self) -> Option<Arc<Layer>> {
        let (best, depth) = (self.level.members().whole.first().cloned(), self.level.depth);
        if let Some(children) = self.next_children() {
            self.begin_level(children);
            return None;
        }
        self.restart();
        best.filter(|_| depth == self.inexact_until)
    }

    /// The members that the next level extends, unless there is to be none.
    fn next_children(&self) -> Option<Histories> {
        let (mut members, depth) = (self.level.members(), self.level.depth);
        if depth >= self.inexact_until || members.whole.iter().any(|member| member.is_exact()) {
            members.whole.retain(|member| member.is_exact());
        }
        (!members.whole.is_empty() && depth < self.domain.goal).then_some(members)
    }

    fn scout_on(&mut self) {
        match (self.next_children(), self.pacing.scout_budget()) {
            (Some(children), Some(budget)) => {
                self.begin_level(children);
                self.level.set_budget(budget);
            }
            _ => self.end_scout(),
        }
    }

    fn end_scout(&mut self) {
        if let Some(children) = self.suspended.take() {
            self.pacing.end_scout();
            self.begin_level(children);
        }
    }

    fn restart(&mut self) {
        let has_gained = self.deepest.depth as usize >= self.record.len();
        self.failures = if has_gained { 0 } else { self.failures.saturating_add(1) };
        self.record = self.deepest.history();
        let depth = self.pacing.restart(&self.record);
        self.begin_level(vec![self.record[depth].clone()].into());
    }

    fn begin_level(&mut self, children: Histories) {
        let budget = self.pacing.level_budget(children.best(), &self.record);
        let follows_from_seed = self.domain.goal != Search::MAX_STEPS && !self.is_shared;
        let is_thorough = self.pacing.effort().is_thorough(follows_from_seed);
        self.level = Level::new(self.level.serial + 1, children, budget, &self.domain, is_thorough);
        self.rebuilder.forget_far_from(self.level.depth);
    }

    pub(in crate::reverse) fn is_new(&mut self, task: &Task, fingerprint: u64) -> bool {
        task.serial == self.level.serial && self.level.is_new(fingerprint)
    }

    /// Gives the history that the task has led to, if any.
    pub(in crate::reverse) fn finish(
        &mut self,
        task: &Task,
        made: Made,
        work: u64,
    ) -> Option<Arc<Layer>> {
        let layer = match made {
            _ if task.serial == self.level.serial => self.level.finish(task, made, work),
            Made::Layer(layer) => layer.map(Arc::new),
            Made::Diffs(_) => None,
        };
        layer.inspect(|layer| self.consider(layer))
    }

    fn consider(&mut self, layer: &Arc<Layer>) {
        let merit = |layer: &Layer| (layer.depth, -layer.cost);
        if layer.is_exact() && merit(layer) > merit(&self.deepest) {
            self.deepest = layer.clone();
        }
        let is_nearer = |known: &Arc<Layer>| layer.mismatches.len() < known.mismatches.len();
        if layer.depth == 1 && self.best_parent.as_ref().is_none_or(is_nearer) {
            self.best_parent = Some(layer.clone());
        }
    }
}

/// Saving and merging.
impl Attempts {
    pub(in crate::reverse) fn snapshot(&self) -> Snapshot {
        let children = self.suspended.as_ref().unwrap_or(&self.level.children);
        Snapshot {
            domain: self.domain.clone(),
            deepest: Some(self.deepest.clone()).filter(|it| it.depth > 0),
            depth: children.best().depth + 1,
            children: children.layers(&self.domain),
            members: if self.suspended.is_none() { self.level.winners() } else { Vec::new() },
            effort: self.pacing.effort(),
            failures: self.failures,
        }
    }

    /// Just what this level has found.
    pub(in crate::reverse) fn result(&self) -> Snapshot {
        Snapshot { deepest: None, children: Vec::new(), failures: 0, ..self.snapshot() }
    }

    /// Takes in a deeper history, and the members of a level as deep as its own. If it is fresh, it
    /// takes over the other's level and effort. Gives the deepest history.
    pub(in crate::reverse) fn merge(&mut self, saved: &SavedAttempts) -> Result<Arc<Layer>> {
        if !(1..=self.domain.goal).contains(&saved.depth) {
            return Err(damaged("the depth of a level is impossible"));
        }
        let (domain, rebuilder) = (&self.domain, &mut self.rebuilder);
        let deepest = match &saved.deepest {
            Some(start) => {
                rebuilder.rebuild(domain, start.steps, std::slice::from_ref(&start.cells))?
            }
            None => Vec::new(),
        };
        let children = match saved.depth {
            _ if !self.is_fresh => Vec::new(),
            1 => vec![Arc::new(Layer::target())],
            depth => rebuilder.rebuild(domain, depth - 1, &saved.children)?,
        };
        let members = rebuilder.rebuild(domain, saved.depth, &saved.members)?;

        deepest.iter().for_each(|layer| self.consider(layer));
        if deepest.iter().any(|layer| layer.depth as usize >= self.record.len()) {
            self.record = self.deepest.history();
        }
        self.has_other_stalled |= !saved.effort.is_greedy();
        if std::mem::take(&mut self.is_fresh) {
            self.failures = saved.failures;
            self.pacing.resume(saved.effort);
        }
        if !children.is_empty() {
            self.begin_level(children.into());
        }
        for layer in &members {
            self.consider(layer);
            if layer.depth == self.level.depth {
                self.level.admit(layer.clone());
            }
        }
        Ok(self.deepest.clone())
    }
}

/// What a race needs: its coordinator deals levels out, and a racer works on one.
impl Attempts {
    /// Whether a racer has shown the cost at which histories stall, which pacing needs.
    pub(in crate::reverse) fn can_be_paced(&self) -> bool {
        self.has_other_stalled && self.deepest.depth > 0
    }

    pub(in crate::reverse) fn has_members(&self) -> bool {
        !self.level.members().whole.is_empty()
    }

    /// Begins the attempt that is spread over the rest of `budget`, unless it `may_resume` one
    /// from a checkpoint.
    pub(in crate::reverse) fn begin_paced(&mut self, budget: Arc<Budget>, may_resume: bool) {
        self.set_budget(Some(budget));
        if !may_resume || self.pacing.effort().slot.is_none() {
            self.pacing.end_warm_up();
            self.restart();
        }
    }

    /// The seconds for this level, once the attempt is paced.
    pub(in crate::reverse) fn slot(&self) -> f64 {
        self.pacing.slot(self.level.children.best(), &self.record)
    }

    /// Every so many of the level's children. Where there are too few, racers get the same ones.
    pub(in crate::reverse) fn share(&self, racer: usize, racers: usize) -> Snapshot {
        let all = self.level.children.layers(&self.domain);
        let children = all.iter().skip(racer % all.len()).step_by(racers).cloned().collect();
        Snapshot { children, members: Vec::new(), ..self.result() }
    }

    /// It spends so many seconds on the present level, and goes no further.
    pub(in crate::reverse) fn keep_to_level(&mut self, slot: f64, budget: Arc<Budget>) {
        self.keeps_to_level = true;
        self.level.set_budget(LevelBudget::timed(slot, budget));
    }
}
