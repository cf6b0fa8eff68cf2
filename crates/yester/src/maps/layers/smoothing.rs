//! Rounding a polygon by cutting its corners.
//!
//! The first round cuts to the middles of the cells' sides, as marching squares would, which turns
//! stairs into slopes. Later rounds cut a quarter off each side, as in Chaikin's algorithm (1974). No cut
//! is longer than half a cell, so long walls stay straight, and each cell's middle stays on its side.

/// In cells.
const LONGEST_CUT: f64 = 0.5;
/// A length, or a cross product, that is less than this counts as none.
const TINY: f64 = 1e-7;

#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub(super) x: f64,
    pub(super) y: f64,
    /// Whether it is never cut.
    pub(super) is_fixed: bool,
}

/// Working memory, which serves one polygon after another.
#[derive(Default)]
pub(super) struct Smoother {
    corners: Vec<Corner>,
    cut: Vec<Corner>,
}

impl Smoother {
    pub(super) fn smooth(
        &mut self,
        corners: impl ExactSizeIterator<Item = Corner>,
        rounds: u32,
    ) -> Vec<(f32, f32)> {
        let point = |it: Corner| (it.x as f32, it.y as f32);
        if rounds == 0 {
            return corners.map(point).collect();
        }
        self.corners.clear();
        self.corners.extend(corners);
        self.cut_corners(0.5);
        self.drop_needless();
        (1..rounds).for_each(|_| self.cut_corners(0.25));
        self.corners.iter().copied().map(point).collect()
    }

    /// Keeps the middle of each side, less this share at each end.
    fn cut_corners(&mut self, share: f64) {
        self.cut.clear();
        let mut from = self.corners[self.corners.len() - 1];
        for &to in &self.corners {
            let (dx, dy) = (to.x - from.x, to.y - from.y);
            let share = share.min(LONGEST_CUT / dx.abs().max(dy.abs()));
            let moved = |it: Corner, share: f64| match it.is_fixed {
                true => it,
                false => Corner { x: it.x + dx * share, y: it.y + dy * share, ..it },
            };
            let (start, end) = (moved(from, share), moved(to, -share));
            // Two cuts may meet in the middle of a side. A fixed corner has ended the last side already.
            let is_repeat =
                from.is_fixed || (start.x - end.x).abs() + (start.y - end.y).abs() < TINY;
            self.cut.extend([if is_repeat { end } else { start }, end]);
            self.cut.truncate(self.cut.len() - usize::from(is_repeat));
            from = to;
        }
        std::mem::swap(&mut self.corners, &mut self.cut);
    }

    /// The cuts of a stair are all in line.
    fn drop_needless(&mut self) {
        let (mut before, mut kept) = (self.corners[self.corners.len() - 1], 0);
        self.corners.push(self.corners[0]);
        for at in 1..self.corners.len() {
            let (it, after) = (self.corners[at - 1], self.corners[at]);
            let turn = (it.x - before.x) * (after.y - it.y) - (it.y - before.y) * (after.x - it.x);
            self.corners[kept] = it;
            kept += usize::from(turn.abs() > TINY);
            before = it;
        }
        self.corners.truncate(kept);
    }
}
