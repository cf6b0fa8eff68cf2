//! Doing the tasks of a level that has diffs.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::refill::BREADTH;
use super::{WindowFinder, around};
use crate::Result;
use crate::board::Rect;
use crate::chance::Chance;
use crate::resume::fingerprint;
use crate::reverse::stepwise::Layer;
use crate::reverse::stepwise::diff::{Diff, MISMATCH_FLIP, Place, bounds, clusters, differences};
use crate::reverse::stepwise::level::{Action, DiffTask};
use crate::reverse::tuning::diffs::*;
use crate::reverse::window::BeamSettings;

/// Many rough parents in wide windows go deeper than a few good ones in narrow windows.
const FITTING: BeamSettings = BeamSettings { sweeps: 3, beam: 120 };
/// To find the variations of a later layer, which the beam need only hold.
const VARYING: BeamSettings = BeamSettings { sweeps: 1, beam: 150 };
/// For the earliest layer, which this may also improve, and for that around a mismatch.
const POLISHING: BeamSettings = BeamSettings { sweeps: 7, beam: 250 };
const MENDING: BeamSettings = BeamSettings { sweeps: 7, beam: 1000 };

impl WindowFinder {
    pub(super) async fn diffs(
        &mut self,
        base: &Arc<Layer>,
        task: &DiffTask,
        is_new: &dyn Fn(u64) -> bool,
    ) -> Result<Vec<Diff>> {
        let member = task.diff.apply(&self.domain, base)?;
        let mut made = Vec::new();
        match task.action {
            Action::Follow => {
                let changed: Vec<_> = task.diff.places(base.depth - 1).collect();
                made.push(self.fitted(&member, member.child(), &changed).await?.0);
            }
            Action::Vary { back, mismatch, allowance } => {
                let Some(place) = mismatch.or_else(|| self.place_to_vary(&member, &task.diff))
                else {
                    return Ok(Vec::new());
                };
                let layers = std::iter::successors(Some(&member), |layer| layer.child.as_ref());
                let layers: Vec<_> = layers.take(back as usize + 1).collect();
                let (varied, earlier) = layers.split_last().expect("it has the member");
                let most = if back == 0 { MAX_POLISHES } else { MAX_VARIATIONS };
                let allowance = if mismatch.is_some() { MAX_COST_OF_MENDING } else { allowance };
                let mut tried = 0;
                for flips in self.variations(varied, place, back, mismatch, allowance).await? {
                    let Some(layer) = self.varied(varied, &flips, back == 0, is_new)? else {
                        continue;
                    };
                    made.extend(self.fitted_in_turn(earlier, layer, flips).await?);
                    tried += 1;
                    if tried == most {
                        break;
                    }
                }
            }
        }
        Ok(made.iter().flat_map(|history| self.split(base, history)).collect())
    }

    /// A cell of the diff or, if that is empty, a marked one.
    fn place_to_vary(&mut self, member: &Layer, diff: &Diff) -> Option<Place> {
        let flip = self.refiller.random.pick(diff.flips()).map(|flip| flip.1);
        flip.or_else(|| self.marked_cell(member, None))
    }

    /// Ways to change a layer near `place` that are worth a try, cheapest first.
    async fn variations(
        &mut self,
        layer: &Layer,
        place: Place,
        back: u64,
        mismatch: Option<Place>,
        allowance: i64,
    ) -> Result<Vec<Vec<Place>>> {
        let (side, settings) = match (back, mismatch) {
            (0, Some(_)) => (POLISHED_SIDE, MENDING),
            (0, None) => (POLISHED_SIDE, POLISHING),
            _ => (VARIED_SIDE, VARYING),
        };
        let random = &mut self.refiller.random;
        let [x, y] = [place.0, place.1].map(|at| at + random.below(5) as i64 - 2);
        let is_forced = back > 0 && mismatch.is_none() && random.fraction() < FORCED_SHARE;
        let near = is_forced.then(|| Rect::new(x, y, 1, 1).grown(2));
        let flip = near.and_then(|near| self.marked_cell(layer, Some(near)));
        let window = Rect::new(x - side / 2, y - side / 2, side, side);
        let mut variations =
            self.refiller.variations(layer, window, settings, flip, allowance).await?;
        if let Some(mismatch) = mismatch.filter(|_| back > 0) {
            let is_near = |&flip: &Place| self.domain.distance(flip, mismatch) <= 1 + back as i64;
            variations.retain(|flips| flips.iter().any(is_near));
        }
        Ok(variations)
    }

    /// The layer with a variation; unless that has been tried, is really several, or spoils a later layer.
    fn varied(
        &self,
        old: &Layer,
        flips: &[Place],
        is_earliest: bool,
        is_new: &dyn Fn(u64) -> bool,
    ) -> Result<Option<Layer>> {
        let (domain, rect) = (&self.domain, bounds(flips.iter().copied()));
        // The same flips among other cells have other parents.
        let near = rect.grown(SURROUNDINGS).cells().filter(|&(x, y)| domain.is_alive(old, x, y));
        let numbers = flips.iter().copied().chain(near).flat_map(|(x, y)| [x, y]);
        let key = fingerprint(numbers.map(i64::cast_unsigned).chain([old.depth]));
        if !is_new(key) || clusters(domain, flips).len() > 1 {
            return Ok(None);
        }
        let mut layer = old.clone();
        domain.flip(&mut layer.cells, flips)?;
        Ok((is_earliest || self.is_exact_around(&layer, rect)).then_some(layer))
    }

    fn is_exact_around(&self, layer: &Layer, rect: Rect) -> bool {
        self.refiller.evaluate(layer, rect.grown(1)).1.is_empty()
    }

    /// A history in which the `earlier` layers, earliest first, are made to fit a changed one. There is none if
    /// any but the earliest cannot be.
    async fn fitted_in_turn(
        &mut self,
        earlier: &[&Arc<Layer>],
        mut layer: Layer,
        mut changed: Vec<Place>,
    ) -> Result<Option<Layer>> {
        for (index, old) in earlier.iter().enumerate().rev() {
            let rect = bounds(changed.iter().copied());
            let refilled;
            (layer, refilled) = self.fitted(old, &Arc::new(layer), &changed).await?;
            if index > 0 && !self.is_exact_around(&layer, rect.union(refilled)) {
                return Ok(None);
            }
            changed = layer.cells.differences(&old.cells).collect();
        }
        Ok(Some(layer))
    }

    /// A layer made anew around the cells in which its child has changed, and what that changed.
    async fn fitted(
        &mut self,
        old: &Layer,
        child: &Arc<Layer>,
        changed: &[Place],
    ) -> Result<(Layer, Rect)> {
        let mut layer = Layer { child: Some(child.clone()), ..old.clone() };
        let (mut areas, mut refilled) = (Vec::<Rect>::new(), Rect::default());
        for cluster in clusters(&self.domain, changed) {
            let mut area = bounds(cluster);
            let is_near = |a: Rect, b: Rect| !a.grown(LEAST_REACH).intersection(b).is_empty();
            while let Some(near) = areas.iter().position(|&other| is_near(area, other)) {
                area = area.union(areas.swap_remove(near));
            }
            areas.push(area);
        }
        for area in areas {
            let window = self.window_around(&layer, area);
            refilled = refilled.union(self.refiller.cover(&mut layer, window, FITTING).await?);
        }
        Ok((layer, refilled))
    }

    /// Where to make a layer anew if its child has changed in `area`. Empty margins are left out, and one way it
    /// is narrowed to a single window if it can be.
    fn window_around(&self, layer: &Layer, area: Rect) -> Rect {
        let (widest, domain) = (area.grown(REACH), &self.domain);
        let marked = widest.cells().filter(|&(x, y)| {
            let (x, y) = domain.wrapped(x, y);
            layer.cells.get(x, y) || layer.child().cells.get(x, y)
        });
        let rect = bounds(marked).union(area).grown(1).intersection(widest);
        let reach = |side: i64| ((BREADTH - side) / 2).max(LEAST_REACH);
        let narrowed = match area.height <= area.width {
            _ if rect.width.min(rect.height) <= BREADTH => rect,
            true => Rect { x: rect.x, width: rect.width, ..area.grown(reach(area.height)) },
            false => Rect { y: rect.y, height: rect.height, ..area.grown(reach(area.width)) },
        };
        rect.intersection(narrowed)
    }

    /// A history's differences from `base`, as diffs that do not interact.
    fn split(&self, base: &Layer, history: &Layer) -> Vec<Diff> {
        let (domain, flips) = (&self.domain, differences(base, history));
        let places: Vec<_> = flips.iter().map(|flip| flip.1).collect();
        let diff = |cluster: Vec<Place>| {
            let own: FxHashSet<_> = cluster.iter().map(|&(x, y)| domain.wrapped(x, y)).collect();
            let mut flips: Vec<_> =
                flips.iter().copied().filter(|flip| own.contains(&flip.1)).collect();
            let affected = flips.iter().filter(|flip| flip.0 + 1 >= base.depth);
            let blocks = affected.flat_map(|flip| around(flip.1, 1).cells());
            let mut blocks: Vec<_> = blocks.map(|(x, y)| domain.wrapped(x, y)).collect();
            blocks.sort_unstable();
            blocks.dedup();
            let (mut cost, mut mismatches) = (0, 0);
            for block in blocks {
                let [old, new] =
                    [base, history].map(|layer| self.refiller.evaluate_block(layer, block));
                cost += new.0 - old.0;
                mismatches += i64::from(new.1) - i64::from(old.1);
                flips.extend((new.1 != old.1).then_some((MISMATCH_FLIP, block)));
            }
            Diff::new(flips, cost, mismatches)
        };
        clusters(domain, &places).into_iter().map(diff).collect()
    }
}
