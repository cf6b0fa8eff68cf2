//! Joining the floor of an endless world, so that any rectangle of it can still be made alone.
//!
//! A fixed lattice cuts the world into *blocks*, and neighbours share the line between them. Each side
//! has a *door*: a cell of floor that a hash picks, or digs if there is none. Each block digs tunnels
//! inside itself until its floor and its doors are joined. So each block is joined to the next.
//!
//! A block sees a little way past its sides, and counts the floor that is joined out there as joined. A
//! region that it sees whole, it leaves to the block in which that begins. Otherwise both would dig to
//! each scrap that a side cuts, and the lattice would show. No block sees another's tunnels, so they can
//! be done in any order.
//!
//! A mask's walls could cut a block in two, so the blocks under a mask are merged into one.

use super::constraints::FloorOptions;
use super::noise::mix;
use super::regions::{Adjacency, Region, Regions};
use super::tunnels::Tunnels;
use crate::board::{Grid, Rect};
use crate::{Cancel, Result};

/// The side of a block, and how far it sees past that, at small scales. Larger blocks dig fewer tunnels,
/// but a chunk must make the whole of each that it touches.
const SIDE: i64 = 32;
const SIGHT: i64 = 8;

pub(super) struct Lattice {
    side: i64,
    sight: i64,
    /// The blocks under masks. No two overlap, and the footprint fits all along their sides.
    pub(super) merged: Vec<Rect>,
}

impl Lattice {
    pub(super) fn new(scale: i64, passage_width: i64, masks: &[Rect]) -> Self {
        let unit = ((scale + 2) / 3).max((passage_width + 3) / 4);
        let mut lattice = Self { side: SIDE * unit, sight: SIGHT * unit, merged: Vec::new() };
        for mask in masks.iter().filter(|mask| !mask.is_empty()) {
            let mut block = lattice.aligned(mask.grown(passage_width + 1));
            while let Some(at) = lattice.merged.iter().position(|it| overlap(*it, block)) {
                block = block.union(lattice.merged.swap_remove(at));
            }
            lattice.merged.push(block);
        }
        lattice
    }

    /// The least rectangle of whole blocks, with the lines around them, that holds `rect`.
    fn aligned(&self, rect: Rect) -> Rect {
        let line = |at: i64| at - at.rem_euclid(self.side);
        let (x, y) = (line(rect.x), line(rect.y));
        let (right, bottom) = (line(rect.right() - 1), line(rect.bottom() - 1));
        Rect::new(x, y, right - x + self.side + 1, bottom - y + self.side + 1)
    }

    /// The blocks that may dig in `rect`.
    pub(super) fn blocks(&self, rect: Rect) -> Vec<Rect> {
        let all = self.aligned(rect.union(rect.moved(-1, -1)));
        let starts = |from: i64, to: i64| (from..to - 1).step_by(self.side as usize);
        let row = |y| starts(all.x, all.right()).map(move |x| (x, y));
        let plain = starts(all.y, all.bottom()).flat_map(row);
        let plain = plain.map(|(x, y)| Rect::new(x, y, self.side + 1, self.side + 1));
        let plain = plain.filter(|&block| !self.merged.iter().any(|it| it.encloses(block)));
        plain.chain(self.merged.iter().copied().filter(|&it| overlap(it, all))).collect()
    }

    /// All that these blocks can see.
    pub(super) fn seen(&self, blocks: &[Rect]) -> Rect {
        blocks.iter().fold(Rect::default(), |all, &it| all.union(it)).grown(self.sight)
    }

    /// The footprint's positions in a block, with its doors and tunnels.
    pub(super) fn join(
        &self,
        block: Rect,
        (positions, allowed): (&Grid, &Grid),
        (tunnels, options): (Tunnels, FloorOptions),
        cancel: &Cancel,
    ) -> Result<Grid> {
        let seen = block.grown(self.sight);
        let mut near = positions.reframed(seen)?;
        let doors = self.doors(block, &near, options.seed);
        doors.iter().for_each(|&(x, y)| near.set(x, y, true));

        let regions = Regions::new(&near, Adjacency::Sides, cancel)?;
        let own = Rect { width: block.width - 1, height: block.height - 1, ..block };
        let is_own = |&Region { first, position: (x, y), size, .. }: &Region| {
            let is_whole = seen.grown(-1).encloses(Rect::new(x, y, size.0 as i64, size.1 as i64));
            !is_whole || own.contains(first.0, first.1)
        };
        let mut is_joined: Vec<_> = regions.list.iter().map(is_own).collect();
        doors.iter().filter_map(|&(x, y)| regions.at(x, y)).for_each(|it| is_joined[it] = true);
        let regions = regions.within(block, &is_joined);
        let mut joined = near.reframed(block)?;
        tunnels.join_regions(
            &mut joined,
            &regions,
            &allowed.reframed(block)?,
            options.seed,
            cancel,
        )?;
        Ok(joined)
    }

    /// A door depends only on its side of the lattice, so the blocks on both sides agree on it.
    fn doors(&self, block: Rect, positions: &Grid, seed: u64) -> Vec<(i64, i64)> {
        let (right, bottom, side) = (block.right() - 1, block.bottom() - 1, self.side);
        let starts = |from: i64, to: i64| (from..to).step_by(side as usize);
        let across = starts(block.x, right).flat_map(|x| [(x, block.y, 1, 0), (x, bottom, 1, 0)]);
        let down = starts(block.y, bottom).flat_map(|y| [(block.x, y, 0, 1), (right, y, 0, 1)]);
        let door = |(x, y, dx, dy)| {
            let first = side / 4 + (mix(x + dx, y + dy, seed) % (side as u64 / 2)) as i64;
            let cell = |step: i64| (x + step * dx, y + step * dy);
            let mut cells = (first..side).chain(0..first).map(cell);
            cells.find(|&(x, y)| positions.get(x, y)).unwrap_or(cell(first))
        };
        across.chain(down).map(door).collect()
    }
}

/// Whether two rectangles of blocks share more than a line.
fn overlap(a: Rect, b: Rect) -> bool {
    let shared = a.intersection(b);
    shared.width > 1 && shared.height > 1
}
