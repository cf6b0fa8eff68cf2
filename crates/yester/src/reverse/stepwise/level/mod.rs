//! Making the histories of one depth, which are the level's *members*, from its *children*, which are the best
//! of the level before.
//!
//! With little effort, or no windows, members are whole histories that are [`ranked`]. With more they are
//! diffs that are [`rebased`] on the best, which goes as deep in a fraction of the work.

mod ranked;
mod rebased;

use std::sync::Arc;

use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashSet;

use self::ranked::Ranked;
use self::rebased::Rebased;
pub(super) use self::rebased::{Action, DiffTask};
use super::diff::Diff;
use super::pacing::LevelBudget;
use super::{Domain, Layer};
use crate::reverse::tuning::level::{ALIKE_CELLS, LEAST_FAILED_REPAIRS};

/// The fewest and the most members that are handed on outside this process.
const WINNERS: (usize, usize) = (8, 256);

pub(super) enum Change {
    /// Find a parent.
    Extend,
    /// Change the layer this many generations after the earliest.
    Vary(u64),
    /// Make diffs from the task's layer.
    Diff(DiffTask),
}

pub(in crate::reverse) struct Task {
    pub(super) layer: Arc<Layer>,
    pub(super) change: Change,
    /// How many times harder than usual to look.
    pub(super) persistence: usize,
    /// Whether the level has the effort for the methods that go deepest.
    pub(super) is_thorough: bool,
    /// Which level it is for.
    pub(super) serial: u64,
}

/// What a task has made.
pub(in crate::reverse) enum Made {
    Layer(Option<Layer>),
    Diffs(Vec<Diff>),
}

impl Made {
    /// The whole starts among its diffs that may end in other wrong cells than the task's own start.
    /// Only a replay tells how many: a mismatch may die out, or spread.
    pub(in crate::reverse) fn near_misses(&self, task: &Task, domain: &Domain) -> Vec<Arc<Layer>> {
        let (Self::Diffs(diffs), true) = (self, task.layer.depth == domain.goal) else {
            return Vec::new();
        };
        let changes_more = |diff: &&Diff| diff.flips().iter().any(|flip| flip.0 != domain.goal);
        diffs
            .iter()
            .filter(changes_more)
            .filter_map(|it| it.apply(domain, &task.layer).ok())
            .collect()
    }
}

/// Histories of one depth, best first.
#[derive(Clone, Default)]
pub(super) struct Histories {
    pub(super) whole: Vec<Arc<Layer>>,
    /// More, as diffs from the first.
    diffs: Vec<Diff>,
}

impl From<Vec<Arc<Layer>>> for Histories {
    fn from(whole: Vec<Arc<Layer>>) -> Self {
        Self { whole, diffs: Vec::new() }
    }
}

impl Histories {
    pub(super) fn best(&self) -> &Arc<Layer> {
        &self.whole[0]
    }

    /// All that are whole, and as many others as are ever handed on and fit in memory.
    pub(super) fn layers(&self, domain: &Domain) -> Vec<Arc<Layer>> {
        let room = self.whole.first().map_or(0, |best| domain.room_for(best).min(2 * WINNERS.1));
        let rebased = self.diffs.iter().filter_map(|it| it.apply(domain, self.best()).ok());
        self.whole.iter().cloned().chain(rebased.take(room)).collect()
    }
}

enum Members {
    Ranked(Ranked),
    Rebased(Rebased),
}

/// How much of a level is done.
struct Progress {
    /// The share of its budget.
    spent: f64,
    issued: u64,
    returned: u64,
    fewest_mismatches: usize,
    /// The tasks issued and the share spent when the mismatches last grew fewer, or repairs began.
    last_gain: (u64, f64),
}

impl Progress {
    fn note_gain(&mut self) {
        self.last_gain = (self.issued, self.spent);
    }

    /// The tasks since the last gain, and the share of the budget.
    fn failures(&self) -> (u64, f64) {
        (self.issued - self.last_gain.0, self.spent - self.last_gain.1)
    }

    /// Whether repairs have failed for too long. `patience` is a share of the budget.
    fn is_hopeless(&self, patience: f64) -> bool {
        let (tasks, share) = self.failures();
        tasks >= LEAST_FAILED_REPAIRS && share >= patience
    }
}

pub(super) struct Level {
    pub(super) serial: u64,
    pub(super) depth: u64,
    pub(super) children: Histories,
    domain: Arc<Domain>,
    is_thorough: bool,
    budget: LevelBudget,
    progress: Progress,
    members: Members,
    seen: FxHashSet<u64>,
}

impl Level {
    /// There must be a child.
    pub(super) fn new(
        serial: u64,
        children: Histories,
        budget: LevelBudget,
        domain: &Arc<Domain>,
        is_thorough: bool,
    ) -> Self {
        let members = match is_thorough && domain.fits_windows() {
            true => Members::Rebased(Rebased::new(&children, domain)),
            false => Members::Ranked(Ranked::new(children.layers(domain), domain)),
        };
        let progress = Progress {
            spent: 0.0,
            issued: 0,
            returned: 0,
            fewest_mismatches: usize::MAX,
            last_gain: (0, 0.0),
        };
        let (depth, domain) = (children.best().depth + 1, domain.clone());
        Self {
            serial,
            depth,
            children,
            domain,
            is_thorough,
            budget,
            progress,
            members,
            seen: FxHashSet::default(),
        }
    }

    /// It goes on with a whole new budget.
    pub(super) fn set_budget(&mut self, budget: LevelBudget) {
        (self.budget, self.progress.spent) = (budget, 0.0);
        self.progress.note_gain();
    }

    /// The next thing to do, unless the level is over.
    pub(super) fn task(&mut self, random: &mut ChaCha8Rng) -> Option<Task> {
        self.progress.spent = self.budget.spent();
        let (layer, change, persistence) = match &mut self.members {
            Members::Ranked(ranked) => ranked.task(&mut self.progress, &mut self.seen, random),
            Members::Rebased(rebased) => rebased.task(&mut self.progress, random),
        }?;
        self.progress.issued += 1;
        Some(Task {
            layer,
            change,
            persistence,
            is_thorough: self.is_thorough,
            serial: self.serial,
        })
    }

    /// Whether a change has not been seen before; from now on it has.
    pub(super) fn is_new(&mut self, fingerprint: u64) -> bool {
        if self.seen.len() >= self.domain.memory.seen_layers() {
            self.seen.clear();
        }
        self.seen.insert(fingerprint)
    }

    /// Gives the history that the task has made, or the best if its diffs have bettered that.
    pub(super) fn finish(&mut self, task: &Task, made: Made, work: u64) -> Option<Arc<Layer>> {
        self.progress.returned += 1;
        self.budget.charge(work);
        match (made, &task.change, &mut self.members) {
            (Made::Layer(layer), ..) => layer.map(|layer| self.admit(Arc::new(layer))),
            (Made::Diffs(diffs), Change::Diff(task), Members::Rebased(rebased)) => {
                rebased.finish(task, diffs).inspect(|best| self.count_mismatches(best))
            }
            _ => unreachable!("only a rebased level asks for diffs"),
        }
    }

    /// Makes a history a member, unless it is one already. Gives it back, or the best if it has bettered that.
    pub(super) fn admit(&mut self, layer: Arc<Layer>) -> Arc<Layer> {
        debug_assert_eq!(layer.depth, self.depth);
        let layer = match &mut self.members {
            Members::Ranked(ranked) => {
                ranked.admit(&layer);
                layer
            }
            Members::Rebased(rebased) => rebased.admit(&layer).unwrap_or(layer),
        };
        self.count_mismatches(&layer);
        layer
    }

    fn count_mismatches(&mut self, layer: &Layer) {
        if layer.mismatches.len() < self.progress.fewest_mismatches {
            self.progress.fewest_mismatches = layer.mismatches.len();
            self.progress.spent = self.budget.spent();
            self.progress.note_gain();
        }
    }

    pub(super) fn members(&self) -> Histories {
        match &self.members {
            Members::Ranked(ranked) => ranked.members.clone().into(),
            Members::Rebased(rebased) => rebased.members(),
        }
    }

    /// The best exact members that differ, and about as many as another such level could extend.
    pub(super) fn winners(&self) -> Vec<Arc<Layer>> {
        let extended = match &self.members {
            Members::Ranked(ranked) => ranked.extended.len(),
            Members::Rebased(rebased) => rebased.followed.len(),
        };
        unlike(&self.members().layers(&self.domain), (2 * extended).clamp(WINNERS.0, WINNERS.1))
    }
}

/// The first so many exact layers that are not like an earlier one.
pub(super) fn unlike(layers: &[Arc<Layer>], most: usize) -> Vec<Arc<Layer>> {
    let mut chosen = Vec::new();
    for layer in layers {
        if chosen.len() < most && layer.is_exact() && is_unlike(layer, &chosen) {
            chosen.push(layer.clone());
        }
    }
    chosen
}

fn is_unlike(layer: &Layer, others: &[Arc<Layer>]) -> bool {
    others.iter().all(|other| other.cells.distance(&layer.cells) > ALIKE_CELLS)
}
