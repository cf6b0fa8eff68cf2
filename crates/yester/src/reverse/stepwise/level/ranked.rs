//! A level as a ranking of whole histories.
//!
//! Its budget is spent in three parts. First its children are given parents. Then good members have their second-earliest layer changed, which looks one
//! generation ahead. Last the earliest layer is changed, which gives the next level a choice. If by
//! then every member has a mismatch, repairs go on for as long as they gain.
//!
//! Invariant: the members are in order, best first, and all have the level's depth.

use std::sync::Arc;

use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashSet;

use super::{Change, Progress, is_unlike};
use crate::chance::Chance;
use crate::reverse::stepwise::{Domain, Layer};
use crate::reverse::tuning::level::{
    EXTEND_UNTIL, LOOK_AHEAD_UNTIL, MAX_MEMBERS, SMALL_POPULATION, TASKS_PER_RANK,
};

pub(super) struct Ranked {
    domain: Arc<Domain>,
    /// Best first.
    pub(super) members: Vec<Arc<Layer>>,
    /// Those that have not been looked at, best first.
    children: std::vec::IntoIter<Arc<Layer>>,
    pub(super) extended: Vec<Arc<Layer>>,
    is_repairing: bool,
}

impl Ranked {
    pub(super) fn new(children: Vec<Arc<Layer>>, domain: &Arc<Domain>) -> Self {
        Self {
            domain: domain.clone(),
            members: Vec::new(),
            children: children.into_iter(),
            extended: Vec::new(),
            is_repairing: false,
        }
    }

    pub(super) fn task(
        &mut self,
        progress: &mut Progress,
        seen: &mut FxHashSet<u64>,
        random: &mut ChaCha8Rng,
    ) -> Option<(Arc<Layer>, Change, usize)> {
        let Progress { spent, returned, .. } = *progress;
        if let Some(child) = self.next_child(spent) {
            seen.insert(child.fingerprint());
            Some((child, Change::Extend, 1))
        } else if self.members.is_empty() {
            // Another thread may be on the same child, but will go about it differently.
            let child = random.pick(&self.extended).filter(|_| spent < 1.0 || returned == 0)?;
            Some((child.clone(), Change::Extend, 1 + returned.min(1000) as usize))
        } else if spent < 1.0 {
            let member = self.pick_member(progress, random);
            let back = if member.mismatches.is_empty() {
                usize::from(spent < LOOK_AHEAD_UNTIL)
            } else {
                random.below(3)
            };
            Some((member, Change::Vary(back as u64), 2))
        } else {
            self.repair(progress, random)
        }
    }

    fn next_child(&mut self, spent: f64) -> Option<Arc<Layer>> {
        while self.extended.is_empty() || spent < EXTEND_UNTIL {
            let child = self.children.next()?;
            if is_unlike(&child, &self.extended) {
                self.extended.push(child.clone());
                return Some(child);
            }
        }
        None
    }

    /// How many small patterns the best layer amounts to.
    fn size(&self) -> f64 {
        (self.members[0].cells.population() as f64 / SMALL_POPULATION).max(1.0)
    }

    /// A member whose rank is drawn from an exponential distribution. With more tasks to go round,
    /// worse ranks get some.
    fn pick_member(&self, progress: &Progress, random: &mut ChaCha8Rng) -> Arc<Layer> {
        let tasks = progress.issued as f64 / progress.spent.clamp(0.01, 1.0);
        let rank = -random.fraction().ln() * tasks / TASKS_PER_RANK / self.size().powi(2);
        self.members[rank as usize % self.members.len()].clone()
    }

    fn repair(
        &mut self,
        progress: &mut Progress,
        random: &mut ChaCha8Rng,
    ) -> Option<(Arc<Layer>, Change, usize)> {
        if !std::mem::replace(&mut self.is_repairing, true) {
            progress.note_gain();
            self.members.sort_by_key(|member| rank(member, true));
        }
        let (failures, _) = progress.failures();
        // To start again throws away every part that is right, so a large layer waits longer.
        if progress.fewest_mismatches == 0 || progress.is_hopeless(self.size().min(4.0)) {
            return None;
        }
        // The longer repairs fail, the further back they reach and the wider their beam is.
        let back = random.below(3 + usize::from(failures > 100));
        let persistence = 2 << random.below(1 + (failures / 8).min(3) as usize);
        Some((self.pick_member(progress, random), Change::Vary(back as u64), persistence))
    }

    pub(super) fn admit(&mut self, layer: &Arc<Layer>) {
        let key = |member: &Layer| rank(member, self.is_repairing);
        let place = self.members.partition_point(|member| key(member) < key(layer));
        let mut equals =
            self.members[place..].iter().take_while(|member| key(member) == key(layer));
        if !equals.any(|member| member.cells.distance(&layer.cells) == 0) {
            self.members.insert(place, layer.clone());
            self.members.truncate(self.domain.room_for(layer).clamp(2, MAX_MEMBERS));
        }
    }
}

fn rank(layer: &Layer, mismatches_first: bool) -> (usize, i64) {
    (if mismatches_first { layer.mismatches.len() } else { 0 }, layer.score())
}
