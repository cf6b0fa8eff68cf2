//! One generation of a history. Histories share their later layers.

use std::sync::Arc;

use crate::board::Grid;
use crate::resume::fingerprint;
use crate::reverse::tuning::level::MISMATCH_PENALTY;

#[derive(Clone, Default)]
pub(in crate::reverse) struct Layer {
    /// Depth 0 is the target.
    pub(in crate::reverse) depth: u64,
    /// The cells that differ from the background.
    pub(in crate::reverse) cells: Grid,
    pub(super) child: Option<Arc<Layer>>,
    /// How unnatural it looks. A diff brings only that of the earliest layer up to date.
    pub(in crate::reverse) cost: i64,
    /// The cells at which it fails to become its child.
    pub(super) mismatches: Vec<(i64, i64)>,
    /// What the mismatches of later layers add to its score.
    pub(super) inherited: i64,
}

impl Layer {
    /// It holds no cells, since the problem says what is wanted.
    pub(super) fn target() -> Self {
        Self::default()
    }

    /// An empty parent of `child`, whose cost is not yet known.
    pub(super) fn before(child: &Arc<Layer>) -> Self {
        let inherited = child.inherited + child.penalty();
        Self { depth: child.depth + 1, child: Some(child.clone()), inherited, ..Self::default() }
    }

    pub(super) fn child(&self) -> &Arc<Layer> {
        self.child.as_ref().expect("only the target has no child")
    }

    /// Whether it evolves into the target.
    pub(in crate::reverse) fn is_exact(&self) -> bool {
        self.mismatches.is_empty() && self.inherited == 0
    }

    /// Lower is better.
    pub(super) fn score(&self) -> i64 {
        self.cost + self.inherited + self.penalty()
    }

    fn penalty(&self) -> i64 {
        MISMATCH_PENALTY * self.mismatches.len() as i64
    }

    pub(super) fn fingerprint(&self) -> u64 {
        let cells =
            self.cells.ones().map(|(x, y)| x.cast_unsigned() ^ y.cast_unsigned().rotate_left(32));
        fingerprint([self.depth].into_iter().chain(cells))
    }

    /// The layers from the target back to this one.
    pub(super) fn history(self: &Arc<Self>) -> Vec<Arc<Self>> {
        let mut layers: Vec<_> =
            std::iter::successors(Some(self.clone()), |it| it.child.clone()).collect();
        layers.reverse();
        debug_assert!(layers.iter().zip(0..).all(|(layer, depth)| layer.depth == depth));
        layers
    }
}
