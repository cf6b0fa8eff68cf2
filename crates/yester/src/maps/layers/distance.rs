//! The distance from every cell to the nearest of a set, in a few sweeps.
//!
//! This is a chamfer distance transform (Borgefors, 1986). A shortest path can take all its steps along
//! the row first. So each row is swept both ways alone, eight cells at a time by a table. Then whole
//! rows are swept down and up. The compiler does both in vectors.

use std::array;

use super::area::Area;
use crate::board::{Grid, Rect};
use crate::maps::regions::Adjacency;
use crate::maps::walk::cropped;
use crate::{Cancel, Result};

/// Where there is no way, or a longer one than this.
const FAR: i16 = i16::MAX;
/// How far from a wall the steps are counted, where there is more beyond the map.
pub(super) const WALL_REACH: i64 = 16;

/// What a step costs across a side, and across a square's corner.
#[derive(Clone, Copy)]
pub(super) struct Costs {
    pub(super) side: i16,
    pub(super) corner: i16,
}

/// The distances of the cells in `rect`, row by row. That lies within the sources' rectangle.
pub(super) fn distances(
    sources: &Grid,
    rect: Rect,
    (adjacency, costs): (Adjacency, Costs),
    cancel: &Cancel,
) -> Result<Vec<i16>> {
    // Each row has whole bytes of cells, and a column of `FAR` on each side.
    let outer = sources.rect();
    let (rows, stride) = (outer.height as usize, (outer.width as usize).next_multiple_of(8) + 2);
    let (mut values, sweeper) = (vec![FAR; rows * stride], RowSweeper::new(costs.side));
    for (row, y) in values.chunks_mut(stride).zip(outer.rows()) {
        cancel.check()?;
        sweeper.sweep(sources.row(y), row[1..stride - 1].as_chunks_mut().0);
    }
    let (down, up) = ((1..rows).map(|to| (to - 1, to)), (1..rows).rev().map(|it| (it, it - 1)));
    for (from, to) in down.chain(up) {
        let (upper, lower) = values.split_at_mut(from.max(to) * stride);
        let (upper, lower) = (&mut upper[from.min(to) * stride..], &mut lower[..stride]);
        let (left, right) = match (adjacency, adjacency.reach(outer.y + to as i64)) {
            (Adjacency::Hexagons(_), (0, _)) => (FAR, costs.side),
            (Adjacency::Hexagons(_), _) => (costs.side, FAR),
            _ => (costs.corner, costs.corner),
        };
        let (done, row) = if from < to { (upper, lower) } else { (lower, upper) };
        relax(&mut row[1..stride - 1], done, [left, costs.side, right]);
    }
    Ok(cropped(values, Rect { x: outer.x - 1, width: stride as i64, ..outer }, rect))
}

struct RowSweeper {
    side: i16,
    /// For each byte of sources, its cells' distances to the nearest of them.
    within: [[i16; 8]; 256],
}

impl RowSweeper {
    fn new(side: i16) -> Self {
        let mut within = [[FAR; 8]; 256];
        for byte in 1..256_usize {
            let (first, others) = (byte.trailing_zeros() as i16, within[byte & (byte - 1)]);
            within[byte] = array::from_fn(|at| others[at].min((at as i16 - first).abs() * side));
        }
        Self { side, within }
    }

    fn sweep(&self, sources: &[u64], row: &mut [[i16; 8]]) {
        let rising: [i16; 8] = array::from_fn(|at| (at as i16 + 1) * self.side);
        let falling: [i16; 8] = array::from_fn(|at| rising[7 - at]);
        // What is carried is wider than a cell, or the compiler would wait to take it from the vector.
        let carried = |own: i16, carry: i32| i32::from(own).min(carry + i32::from(rising[7]));
        let (mut before, mut after) = (i32::from(FAR), i32::from(FAR));
        for (at, cells) in row.iter_mut().enumerate() {
            let own = &self.within[usize::from((sources[at / 8] >> (at % 8 * 8)) as u8)];
            *cells = array::from_fn(|at| own[at].min(rising[at].saturating_add(before as i16)));
            before = carried(own[7], before);
        }
        for cells in row.iter_mut().rev() {
            let own = *cells;
            *cells = array::from_fn(|at| own[at].min(falling[at].saturating_add(after as i16)));
            after = carried(own[0], after);
        }
    }
}

/// Lets each cell come from the three next to it in a row that is done.
fn relax(row: &mut [i16], done: &[i16], [left, side, right]: [i16; 3]) {
    for (((value, a), b), c) in row.iter_mut().zip(done).zip(&done[1..]).zip(&done[2..]) {
        let nearest =
            a.saturating_add(left).min(b.saturating_add(side)).min(c.saturating_add(right));
        *value = nearest.min(*value);
    }
}

pub(super) fn steps_to_wall(area: &Area, cancel: &Cancel) -> Result<Vec<u16>> {
    let (costs, most) = (Costs { side: 1, corner: 2 }, area.known(WALL_REACH, FAR.into()) as i16);
    let steps = distances(&area.floor.inverted(), area.rect, (area.adjacency, costs), cancel)?;
    Ok(steps.into_iter().map(|it| it.min(most) as u16).collect())
}
