//! Histories in a checkpoint. The names of the fields are part of the format.
//!
//! An exact history is saved as its earliest layer, since stepping that forwards gives the others.
//! Costs are not saved, so that a later release may change them.

use std::sync::Arc;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::level::unlike;
use super::pacing::Effort;
use super::{Domain, Layer, Meter, finder};
use crate::resume::{SavedCells, damaged};
use crate::reverse::problem::Conditions;
use crate::{Cancel, Control, Result};

/// The most histories that are saved of one depth, and the most cells in them.
const MAX_HISTORIES: usize = 256;
const MAX_CELLS: u64 = 1 << 24;
/// A level changes no layer that is more generations than this from its earliest.
const CHANGED_LAYERS: u64 = 5;

#[derive(Serialize, Deserialize)]
pub(in crate::reverse) struct SavedStart {
    pub(in crate::reverse) steps: u64,
    pub(in crate::reverse) cells: SavedCells,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(in crate::reverse) struct SavedAttempts {
    pub(super) deepest: Option<SavedStart>,
    /// Of the level that was being worked on.
    pub(super) depth: u64,
    /// The histories that it extends, and those that it has made. Each list has the best first.
    pub(super) children: Vec<SavedCells>,
    pub(super) members: Vec<SavedCells>,
    pub(super) effort: Effort,
    pub(super) failures: u32,
}

impl SavedAttempts {
    pub(in crate::reverse) fn of_children(depth: u64, children: Vec<SavedCells>) -> Self {
        Self { depth, children, ..Self::default() }
    }
}

/// The same, before the cells are written out. It is quick to take.
pub(in crate::reverse) struct Snapshot {
    pub(super) domain: Arc<Domain>,
    pub(super) deepest: Option<Arc<Layer>>,
    pub(super) depth: u64,
    pub(super) children: Vec<Arc<Layer>>,
    pub(in crate::reverse) members: Vec<Arc<Layer>>,
    pub(super) effort: Effort,
    pub(super) failures: u32,
}

impl Snapshot {
    pub(in crate::reverse) fn save(&self) -> SavedAttempts {
        let cells = |layer: &Arc<Layer>| {
            SavedCells::new(
                layer.cells.bounds(),
                layer.cells.ones(),
                self.domain.background(layer.depth),
            )
        };
        let best_of = |layers: &[Arc<Layer>]| {
            let Some(first) = layers.first().filter(|it| it.depth > 0) else { return Vec::new() };
            let room = (MAX_CELLS / first.cells.rect().area().max(1)) as usize;
            unlike(layers, room.clamp(2, MAX_HISTORIES)).iter().map(cells).collect()
        };
        SavedAttempts {
            deepest: self
                .deepest
                .as_ref()
                .map(|it| SavedStart { steps: it.depth, cells: cells(it) }),
            depth: self.depth,
            children: best_of(&self.children),
            members: best_of(&self.members),
            effort: self.effort,
            failures: self.failures,
        }
    }
}

/// Turns saved starts into histories, and so checks them. Most histories of one level differ only in
/// their earliest few layers, so a layer that it has met before ends the stepping.
#[derive(Default)]
pub(super) struct Rebuilder {
    /// By fingerprint.
    known: FxHashMap<u64, Arc<Layer>>,
}

impl Rebuilder {
    pub(super) fn forget_far_from(&mut self, depth: u64) {
        self.known.retain(|_, layer| layer.depth.abs_diff(depth) <= CHANGED_LAYERS);
    }

    /// Fails unless each start evolves into the target in `depth` generations.
    pub(super) fn rebuild(
        &mut self,
        domain: &Arc<Domain>,
        depth: u64,
        starts: &[SavedCells],
    ) -> Result<Vec<Arc<Layer>>> {
        if starts.is_empty() {
            return Ok(Vec::new());
        }
        let finder =
            finder(domain, ChaCha8Rng::seed_from_u64(0), 0, &Cancel::new(), &Meter::default())?;
        let rebuild = |start: &SavedCells| {
            let (mut history, missing) = self.step_to_known(domain, depth, start)?;
            for layer in missing.into_iter().rev() {
                let mut layer = Layer { child: Some(history), ..layer };
                layer.cost = finder.cost(&layer);
                history = Arc::new(layer);
                self.known.insert(history.fingerprint(), history.clone());
            }
            Ok(history)
        };
        starts.iter().map(rebuild).collect()
    }

    /// A known history or the target, and the layers that lead to it, earliest first.
    fn step_to_known(
        &self,
        domain: &Domain,
        depth: u64,
        start: &SavedCells,
    ) -> Result<(Arc<Layer>, Vec<Layer>)> {
        let unsound = || damaged("a history in it does not lead to the target");
        if !(1..=domain.goal).contains(&depth) {
            return Err(unsound());
        }
        let (mut now, mut missing) =
            (domain.problem.start(&start.grid()?, start.background)?, Vec::new());
        for depth in (1..=depth).rev() {
            let layer = domain.layer(&now, depth)?.ok_or_else(unsound)?;
            if let Some(known) = self.known.get(&layer.fingerprint()) {
                return Ok((known.clone(), missing));
            }
            now = domain.pattern(&layer)?;
            missing.push(layer);
            if depth > 1 {
                now.step_with(1, &Control::new().threads(1))?;
            }
        }
        let is_parent = domain.problem.under(Conditions::default()).is_answered_by(&now, 1)?;
        is_parent.then(|| (Arc::new(Layer::target()), missing)).ok_or_else(unsound)
    }
}
