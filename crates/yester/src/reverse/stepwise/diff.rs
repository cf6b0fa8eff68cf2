//! Histories as changes to another, so that changes in different places can be combined.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Domain, Layer};
use crate::board::Rect;
use crate::{Edges, Result};

pub(super) type Place = (i64, i64);

/// Two cells share a block unless they are further apart than this, so changes that are have no effect on
/// each other.
pub(super) const INTERACTION: i64 = 2;
/// In place of a depth: the flip adds a mismatch to the earliest layer, or removes one.
pub(super) const MISMATCH_FLIP: u64 = u64::MAX;

/// How a history differs from another of the same depth, its *base*.
#[derive(Clone, Default)]
pub(in crate::reverse) struct Diff {
    /// The cells that differ, each after its layer's depth, in order.
    flips: Vec<(u64, Place)>,
    bounds: Rect,
    /// What it adds to the earliest layer's cost, and to the number of its mismatches.
    pub(super) cost: i64,
    pub(super) mismatches: i64,
}

impl Diff {
    pub(super) fn new(mut flips: Vec<(u64, Place)>, cost: i64, mismatches: i64) -> Self {
        flips.sort_unstable();
        Self { bounds: bounds(flips.iter().map(|flip| flip.1)), flips, cost, mismatches }
    }

    /// From `base` to `other`, whose costs must be up to date.
    pub(super) fn between(base: &Layer, other: &Layer) -> Self {
        let mut flips = differences(base, other);
        let mismatches = either(&base.mismatches, &other.mismatches);
        flips.extend(mismatches.into_iter().map(|place| (MISMATCH_FLIP, place)));
        let more = other.mismatches.len() as i64 - base.mismatches.len() as i64;
        Self::new(flips, other.cost - base.cost, more)
    }

    pub(super) fn flips(&self) -> &[(u64, Place)] {
        &self.flips
    }

    /// The cells that it flips in one layer.
    pub(super) fn places(&self, depth: u64) -> impl Iterator<Item = Place> {
        let first = self.flips.partition_point(|flip| flip.0 < depth);
        self.flips[first..].iter().take_while(move |flip| flip.0 == depth).map(|flip| flip.1)
    }

    /// Whether it flips a cell within so many of this one.
    pub(super) fn is_near(&self, domain: &Domain, (x, y): Place, reach: i64) -> bool {
        (domain.edges() == Edges::Wrap || self.bounds.grown(reach).contains(x, y))
            && self.flips.iter().any(|flip| domain.distance(flip.1, (x, y)) <= reach)
    }

    /// Makes it a diff from the base that `applied` has given. If the two interact, it still means the same
    /// history. Otherwise it stays as it is, and so gains whatever `applied` did.
    pub(super) fn rebase(&mut self, domain: &Domain, applied: &Self) {
        let are_apart = self.bounds.grown(INTERACTION).intersection(applied.bounds).is_empty();
        if (domain.edges() == Edges::Wrap || !are_apart)
            && self.flips.iter().any(|flip| applied.is_near(domain, flip.1, INTERACTION))
        {
            let flips = either(&self.flips, &applied.flips);
            *self =
                Self::new(flips, self.cost - applied.cost, self.mismatches - applied.mismatches);
        }
    }

    /// The diff that undoes it.
    pub(super) fn inverse(&self) -> Self {
        Self { cost: -self.cost, mismatches: -self.mismatches, ..self.clone() }
    }

    /// Its part from this depth to the target, with no cost.
    pub(super) fn up_to(&self, depth: u64) -> Self {
        Self::new(self.flips.iter().copied().filter(|flip| flip.0 <= depth).collect(), 0, 0)
    }

    /// The history that it means. Only the earliest layer's cost is brought up to date.
    pub(super) fn apply(&self, domain: &Domain, base: &Arc<Layer>) -> Result<Arc<Layer>> {
        let Some(&(latest, _)) = self.flips.first() else { return Ok(base.clone()) };
        let layers = std::iter::successors(Some(base), |layer| layer.child.as_ref());
        let layers: Vec<_> = layers.take_while(|it| it.depth >= latest.min(base.depth)).collect();
        let mut history = layers[layers.len() - 1].child().clone();
        for old in layers.into_iter().rev() {
            let mut layer = Layer { child: Some(history), ..Layer::clone(old) };
            domain.flip(&mut layer.cells, &self.places(old.depth).collect::<Vec<_>>())?;
            if old.depth == base.depth {
                let flipped: Vec<_> = self.places(MISMATCH_FLIP).collect();
                (layer.cost, layer.mismatches) =
                    (old.cost + self.cost, either(&old.mismatches, &flipped));
            }
            history = Arc::new(layer);
        }
        Ok(history)
    }
}

/// The cells in which two histories of one depth differ.
pub(super) fn differences<'a>(mut a: &'a Layer, mut b: &'a Layer) -> Vec<(u64, Place)> {
    let mut flips = Vec::new();
    while a.depth > 0 && !std::ptr::eq(a, b) {
        flips.extend(a.cells.differences(&b.cells).map(|place| (a.depth, place)));
        (a, b) = (a.child(), b.child());
    }
    flips
}

/// What is in just one of two lists, in order.
pub(super) fn either<T: Copy + Ord>(a: &[T], b: &[T]) -> Vec<T> {
    let mut all = [a, b].concat();
    all.sort_unstable();
    all.chunk_by(T::eq).filter(|same| same.len() == 1).map(|same| same[0]).collect()
}

pub(super) fn bounds(places: impl IntoIterator<Item = Place>) -> Rect {
    places.into_iter().fold(Rect::default(), |all, (x, y)| all.union(Rect::new(x, y, 1, 1)))
}

/// The groups of places that do not interact. On a torus each is in one piece, and so may reach past an edge.
pub(super) fn clusters(domain: &Domain, places: &[Place]) -> Vec<Vec<Place>> {
    let mut left: FxHashSet<_> = places.iter().map(|&(x, y)| domain.wrapped(x, y)).collect();
    let mut clusters = Vec::new();
    for &(x, y) in places {
        if !left.remove(&domain.wrapped(x, y)) {
            continue;
        }
        let (mut cluster, mut done) = (vec![(x, y)], 0);
        while let Some(&(x, y)) = cluster.get(done).filter(|_| !left.is_empty()) {
            let near = Rect::new(x, y, 1, 1).grown(INTERACTION).cells();
            cluster.extend(near.filter(|&(x, y)| left.remove(&domain.wrapped(x, y))));
            done += 1;
        }
        clusters.push(cluster);
    }
    clusters
}
