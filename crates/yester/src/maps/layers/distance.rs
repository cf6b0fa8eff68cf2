//! The distance from every cell to the nearest of a set, in a few sweeps.
//!
//! This is a chamfer distance transform (Borgefors, 1986). A shortest path can take all its steps along
//! the row first. So each row is swept both ways alone, and then whole rows are swept down and up,
//! which the compiler does in vectors.

use super::area::{Area, bytes};
use crate::board::{Grid, Rect};
use crate::maps::regions::Adjacency;
use crate::{Cancel, Result};

/// Where there is no way, or a longer one than this.
const FAR: i16 = i16::MAX;

/// What a step costs across a side, and across a square's corner.
#[derive(Clone, Copy)]
pub(super) struct Costs {
    pub(super) side: i16,
    pub(super) corner: i16,
}

pub(super) struct Distances {
    /// With a column of `FAR` on each side.
    rect: Rect,
    values: Vec<i16>,
}

impl Distances {
    pub(super) fn new(
        sources: &Grid,
        adjacency: Adjacency,
        costs: Costs,
        cancel: &Cancel,
    ) -> Result<Self> {
        let (inner, side) = (sources.rect(), i32::from(costs.side));
        let (rect, width) = (Rect { x: inner.x - 1, width: inner.width + 2, ..inner }, inner.width);
        let (mut values, stride) = (vec![FAR; rect.area() as usize], rect.width as usize);
        for (row, cells) in values.chunks_mut(stride).zip(bytes(sources).chunks(width as usize)) {
            cancel.check()?;
            let (row, mut distance) = (&mut row[1..stride - 1], i32::from(FAR));
            for (value, &is_source) in row.iter_mut().zip(cells) {
                distance = (distance + side) & (i32::from(is_source) - 1);
                *value = distance.min(FAR.into()) as i16;
            }
            for value in row.iter_mut().rev() {
                distance = (distance + side).min((*value).into());
                *value = distance as i16;
            }
        }
        let rows = inner.height as usize;
        let (down, up) = ((1..rows).map(|to| (to - 1, to)), (1..rows).rev().map(|it| (it, it - 1)));
        for (from, to) in down.chain(up) {
            let (upper, lower) = values.split_at_mut(from.max(to) * stride);
            let (upper, lower) = (&mut upper[from.min(to) * stride..], &mut lower[..stride]);
            let (left, right) = match (adjacency, adjacency.reach(rect.y + to as i64)) {
                (Adjacency::Hexagons(_), (0, _)) => (FAR, costs.side),
                (Adjacency::Hexagons(_), _) => (costs.side, FAR),
                _ => (costs.corner, costs.corner),
            };
            let (done, row) = if from < to { (upper, lower) } else { (lower, upper) };
            relax(&mut row[1..stride - 1], done, [left, costs.side, right]);
        }
        Ok(Self { rect, values })
    }

    /// A row of a rectangle within its own.
    pub(super) fn row(&self, of: Rect, y: i64) -> &[i16] {
        let start = (y - self.rect.y) * self.rect.width + of.x - self.rect.x;
        &self.values[start as usize..][..of.width as usize]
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
    let costs = Costs { side: 1, corner: 2 };
    let steps = Distances::new(&area.floor.inverted(), area.adjacency, costs, cancel)?;
    let mut values = Vec::with_capacity(area.rect.area() as usize);
    for y in area.rect.rows() {
        values.extend(steps.row(area.rect, y).iter().map(|&it| it.min(area.reach as i16) as u16));
    }
    Ok(values)
}
