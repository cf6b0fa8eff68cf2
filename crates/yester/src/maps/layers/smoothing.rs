//! Rounding a polygon by cutting its corners.
//!
//! The first round cuts to the middles of the cells' sides, as marching squares would, which turns
//! stairs into slopes. Later rounds cut a quarter off each side, as in Chaikin's algorithm (1974). No cut
//! is longer than half a cell, so long walls stay straight, and each cell's middle stays on its side.

/// In cells.
const LONGEST_CUT: f64 = 0.5;
/// Two sides whose cross product is less than this are in line.
const STRAIGHT: f64 = 1e-7;

#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub(super) x: f64,
    pub(super) y: f64,
    /// Whether it is never cut.
    pub(super) is_fixed: bool,
}

impl Corner {
    /// The end of a cut, on the side that leads to `other`.
    fn towards(self, other: Self, share: f64) -> Self {
        let (dx, dy) = (other.x - self.x, other.y - self.y);
        let length = dx.abs().max(dy.abs());
        let cut = (share * length).min(LONGEST_CUT);
        Self { x: self.x + dx * cut / length, y: self.y + dy * cut / length, is_fixed: false }
    }
}

pub(super) fn smooth(corners: &mut Vec<Corner>, rounds: u32) {
    for round in 0..rounds {
        let (share, mut cut) = (if round == 0 { 0.5 } else { 0.25 }, Vec::new());
        for [before, corner, after] in with_neighbours(corners) {
            if corner.is_fixed {
                cut.push(corner);
            } else {
                cut.extend([corner.towards(before, share), corner.towards(after, share)]);
            }
        }
        if round == 0 {
            // Two cuts may meet in the middle of a side, and those of a stair are all in line.
            cut = without(&cut, |[a, b, _]| (a.x - b.x).abs() + (a.y - b.y).abs() < STRAIGHT);
            cut = without(&cut, |[a, b, c]| {
                ((b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x)).abs() < STRAIGHT
            });
        }
        *corners = cut;
    }
}

fn with_neighbours(corners: &[Corner]) -> impl Iterator<Item = [Corner; 3]> {
    let last = corners.len() - 1;
    (0..=last).map(move |at| {
        [if at == 0 { last } else { at - 1 }, at, if at == last { 0 } else { at + 1 }]
            .map(|it| corners[it])
    })
}

fn without(corners: &[Corner], is_needless: impl Fn([Corner; 3]) -> bool) -> Vec<Corner> {
    with_neighbours(corners).filter(|&it| !is_needless(it)).map(|it| it[1]).collect()
}
