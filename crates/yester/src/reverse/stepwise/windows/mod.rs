//! Making and changing layers one window at a time, so that work is in proportion to area.

mod diffs;
mod refill;

use std::sync::Arc;

use rand_chacha::ChaCha8Rng;

use self::refill::{Intent, Refiller};
use super::{Change, Domain, Layer, Made, Meter, ParentFinder, Pausable, Task};
use crate::board::Rect;
use crate::chance::Chance;
use crate::reverse::window::BeamSettings;
use crate::{Cancel, Edges, Result};

/// More sweeps or a wider beam gain less depth than spending that work on more windows.
const USUAL: BeamSettings = BeamSettings { sweeps: 7, beam: 250 };
/// Enough for a small window, in which any good filling will do.
const QUICK: BeamSettings = BeamSettings { sweeps: 3, beam: 125 };
/// The side of the window in which a layer is changed.
const CHANGE_SIDE: i64 = 16;
/// How far around a change its parent is made anew.
const REACH: i64 = 6;
/// A change that costs more than this is not worth a parent, unless it may repair a mismatch.
const MAX_COST_OF_CHANGE: i64 = 1000;
const MAX_COST_OF_REPAIR: i64 = 3000;

pub(super) struct WindowFinder {
    domain: Arc<Domain>,
    refiller: Refiller,
}

impl ParentFinder for WindowFinder {
    fn perform<'a>(
        &'a mut self,
        task: &'a Task,
        is_new: &'a dyn Fn(u64) -> bool,
    ) -> Pausable<'a, Result<Made>> {
        let layer = &task.layer;
        let settings = BeamSettings { beam: USUAL.beam * task.persistence, ..USUAL };
        Box::pin(async move {
            let mismatch = self.refiller.random.pick(&layer.mismatches).copied();
            Ok(Made::Layer(match (&task.change, mismatch) {
                (Change::Extend, _) => Some(self.parent(layer, settings).await?),
                (Change::Vary(0), Some(mismatch)) => {
                    Some(self.repair(layer, mismatch, settings).await?.0)
                }
                (&Change::Vary(back), _) => self.vary(layer, back, mismatch, is_new).await?,
                (Change::Diff(diff), _) => {
                    return self.diffs(layer, diff, is_new).await.map(Made::Diffs);
                }
            }))
        })
    }

    fn cost(&self, layer: &Layer) -> i64 {
        let rect = self.domain.extent(layer.child()).union(layer.cells.bounds());
        self.refiller.evaluate(layer, rect.grown(1)).0
    }
}

impl WindowFinder {
    pub(super) fn new(
        domain: &Arc<Domain>,
        random: ChaCha8Rng,
        stop: &Cancel,
        meter: &Meter,
    ) -> Result<Self> {
        Ok(Self { domain: domain.clone(), refiller: Refiller::new(domain, random, stop, meter)? })
    }

    async fn parent(&mut self, child: &Arc<Layer>, settings: BeamSettings) -> Result<Layer> {
        let (domain, extent) = (self.domain.clone(), self.domain.extent(child));
        let mut parent = Layer::before(child);
        let is_torus = domain.edges() == Edges::Wrap;
        if is_torus {
            parent.cells = self.refiller.unrolled_parent(child, settings).await?;
        }
        domain.pin(&mut parent, extent)?;
        if !is_torus {
            self.refiller.fill_blank(&mut parent, extent, settings).await?;
        }
        (parent.cost, parent.mismatches) = self.refiller.evaluate(&parent, extent.grown(1));

        // Most mismatches come from the beam dropping the right filling, which is rarer in a small window.
        let mut tried = Rect::default();
        for (x, y) in parent.mismatches.clone().into_iter().take(2 + extent.area() as usize / 1000)
        {
            if !tried.contains(x, y) && parent.mismatches.contains(&(x, y)) {
                parent = self.repair(&parent, (x, y), settings).await?.0;
                tried = around((x, y), 3);
            }
        }
        Ok(parent)
    }

    /// The layer with a window refilled around a mismatch, and what that changed.
    async fn repair(
        &mut self,
        old: &Layer,
        mismatch: (i64, i64),
        settings: BeamSettings,
    ) -> Result<(Layer, Rect)> {
        let (mut layer, reach) = (old.clone(), 7 + self.refiller.random.below(4) as i64);
        let changed = self
            .refiller
            .refill(&mut layer, around(mismatch, reach), settings, Intent::Improve)
            .await?;
        self.refiller.update_cost(&mut layer, old, changed);
        Ok((layer, changed))
    }

    /// Changes the layer `back` generations after `earliest`, and makes those before it fit.
    async fn vary(
        &mut self,
        earliest: &Arc<Layer>,
        back: u64,
        mismatch: Option<(i64, i64)>,
        is_new: &dyn Fn(u64) -> bool,
    ) -> Result<Option<Layer>> {
        let layers = std::iter::successors(Some(earliest), |layer| layer.child.as_ref());
        let mut layers: Vec<_> = layers.take(earliest.depth.min(back + 1) as usize).collect();
        let old = layers.pop().expect("the target itself is never varied");

        let near = mismatch.map(|mismatch| around(mismatch, 2 + back as i64));
        let Some(cell) = self.marked_cell(old, near).or(mismatch) else { return Ok(None) };
        let random = &mut self.refiller.random;
        let [x, y] = [cell.0, cell.1].map(|at| at - CHANGE_SIDE / 2 + random.below(3) as i64 - 1);
        let intent = Intent::Vary { flip: (random.below(2) == 0).then_some(cell) };
        let mut layer = Layer::clone(old);
        let window = Rect::new(x, y, CHANGE_SIDE, CHANGE_SIDE);
        let mut changed = self.refiller.refill(&mut layer, window, QUICK, intent).await?;
        self.refiller.update_cost(&mut layer, old, changed);
        let max_cost = if mismatch.is_some() { MAX_COST_OF_REPAIR } else { MAX_COST_OF_CHANGE };
        let is_acceptable = layer.mismatches.len() <= old.mismatches.len()
            && layer.score() <= old.score() + max_cost;
        if changed.is_empty() || !is_acceptable || !is_new(layer.fingerprint()) {
            return Ok(None);
        }

        while let Some(old) = layers.pop() {
            let Layer { child, inherited, .. } = Layer::before(&Arc::new(layer));
            layer = Layer { child, inherited, ..Layer::clone(old) };
            if !changed.is_empty() {
                let region = changed.grown(REACH);
                changed = self.refiller.cover(&mut layer, region, USUAL).await?;
                self.refiller.update_cost(&mut layer, old, region);
            }
            // A repair that is nearly right deserves a second try.
            for _ in 0..if mismatch.is_some() && layer.mismatches.len() <= old.mismatches.len() + 2
            {
                2
            } else {
                0
            } {
                let Some(&new) = layer.mismatches.iter().rfind(|it| !old.mismatches.contains(it))
                else {
                    break;
                };
                let repaired;
                (layer, repaired) = self.repair(&layer, new, USUAL).await?;
                changed = changed.union(repaired);
            }
            if !layers.is_empty() && layer.mismatches.len() > old.mismatches.len() {
                return Ok(None);
            }
        }
        Ok(Some(layer))
    }

    /// A random cell that differs from the background.
    fn marked_cell(&mut self, layer: &Layer, within: Option<Rect>) -> Option<(i64, i64)> {
        let is_marked = |&(x, y): &(i64, i64)| {
            self.domain.is_alive(layer, x, y) != self.domain.background(layer.depth)
        };
        let random = &mut self.refiller.random;
        match within {
            Some(rect) => random.pick(&rect.cells().filter(is_marked).collect::<Vec<_>>()).copied(),
            None => layer.cells.ones().nth(random.below(layer.cells.population().max(1) as usize)),
        }
    }
}

fn around((x, y): (i64, i64), reach: i64) -> Rect {
    Rect::new(x, y, 1, 1).grown(reach)
}
