//! Rounding a polygon by cutting its corners.
//!
//! The first round cuts to the middles of the cells' sides, as marching squares would, which turns
//! stairs into slopes. Later rounds cut a quarter off each side, as in Chaikin's algorithm (1974). No cut
//! is longer than half a cell, so long walls stay straight, and each cell's middle stays on its side.

/// In cells, across and down together.
const LONGEST_CUT: f64 = 0.5;
/// A difference that is less than this counts as none.
const TINY: f64 = 1e-7;

/// How far from a corner, in cells, the polygon can affect how it is cut.
pub(super) const REACH: i64 = 6;

pub(super) type Point = (f64, f64);

/// Working memory, which serves one polygon after another.
#[derive(Default)]
pub(super) struct Smoother {
    corners: Vec<Point>,
    cut: Vec<Point>,
}

impl Smoother {
    pub(super) fn smooth(&mut self, corners: impl Iterator<Item = Point>, rounds: u32) -> &[Point] {
        self.corners.clear();
        self.corners.extend(corners);
        if rounds > 0 {
            self.cut_corners(0.5);
            self.drop_needless();
        }
        (1..rounds).for_each(|_| self.cut_corners(0.25));
        &self.corners
    }

    /// Keeps the middle of each side, less this share at each end.
    fn cut_corners(&mut self, share: f64) {
        self.cut.resize(2 * self.corners.len(), (0.0, 0.0));
        let (mut from, mut kept) = (self.corners[self.corners.len() - 1], 0);
        for &to in &self.corners {
            let (dx, dy) = (to.0 - from.0, to.1 - from.1);
            let share = share.min(LONGEST_CUT / (dx.abs() + dy.abs()));
            self.cut[kept] = (from.0 + dx * share, from.1 + dy * share);
            // The two cuts may meet in the middle.
            kept += usize::from(share < 0.5 - TINY);
            self.cut[kept] = (to.0 - dx * share, to.1 - dy * share);
            (from, kept) = (to, kept + 1);
        }
        self.cut.truncate(kept);
        std::mem::swap(&mut self.corners, &mut self.cut);
    }

    /// The cuts of a stair are all in line.
    fn drop_needless(&mut self) {
        let (mut before, mut kept) = (self.corners[self.corners.len() - 1], 0);
        self.corners.push(self.corners[0]);
        for at in 1..self.corners.len() {
            let (it, after) = (self.corners[at - 1], self.corners[at]);
            let turn = (it.0 - before.0) * (after.1 - it.1) - (it.1 - before.1) * (after.0 - it.0);
            self.corners[kept] = it;
            kept += usize::from(turn.abs() > TINY);
            before = it;
        }
        self.corners.truncate(kept);
    }
}
