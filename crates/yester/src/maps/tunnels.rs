//! Joining regions by the tunnels that are easiest to dig.
//!
//! Each cell of rock has a cost, from noise. Dijkstra's search spreads from all regions at once,
//! and each cell remembers the side by which it was reached. Costs are small integers, so the
//! priority queue is a ring of buckets (Dial's algorithm). Where two regions meet that are not
//! joined yet, both paths are traced back and dug. As in Kruskal's algorithm the cheapest joins
//! come first, so the tunnels are close to a minimum spanning tree, and wind round the hard places.
//!
//! The largest region does not spread, and neither does one that has joined it, which leaves most
//! of the rock unvisited.

use super::limits::CANCEL_INTERVAL;
use super::noise::{value_noise, white_noise};
use super::regions::{Adjacency, Regions, UnionFind};
use super::walk::{PaddedArray, SIDES};
use crate::board::Grid;
use crate::{Cancel, Result};

/// A cell that may not be dug, and one that has not been reached.
const BARRED: u32 = u32::MAX;
const ROCK: u32 = u32::MAX - 1;
/// Any other cell holds its region times this, plus the side by which it was reached.
const REGION: u32 = 8;
/// The side of a cell that is floor already.
const ORIGIN: u32 = 4;
/// The buckets in the ring, which must be more than any cell costs.
const QUEUES: usize = 32;
/// For short tunnels a cell costs 8 to 11: nearly even, with enough noise to break ties.
const SHORT_COST: u32 = 8;
const SHORT_NOISE_DIVISOR: u32 = 64;
/// For winding tunnels it costs 1 to 28, by the square of the noise, so that detours pay.
const WINDING_DIVISOR: u32 = 2400;
const _: () = assert!(1 + 255 * 255 / WINDING_DIVISOR < QUEUES as u32);
/// Where value noise is under this, out of 256, a winding tunnel is wider.
const WIDEN_BELOW: u32 = 165;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tunnels {
    /// As short as can be, and no wider than they must be.
    Short,
    Winding,
}

impl Tunnels {
    /// Digs cells of `allowed`, until `floor`, which lies in it, is as connected as that is.
    pub(super) fn join(
        self,
        floor: &mut Grid,
        allowed: &Grid,
        seed: u64,
        cancel: &Cancel,
    ) -> Result<()> {
        let regions = Regions::new(floor, Adjacency::Sides, cancel)?;
        self.join_regions(floor, &regions, allowed, seed, cancel)
    }

    /// The same, given the floor's regions. Cells of one region need not be connected.
    pub(super) fn join_regions(
        self,
        floor: &mut Grid,
        regions: &Regions,
        allowed: &Grid,
        seed: u64,
        cancel: &Cancel,
    ) -> Result<()> {
        if regions.list.len() < 2 {
            return Ok(());
        }
        let mut cells = PaddedArray::new(allowed, BARRED, |_| ROCK);
        for (columns, y, region) in regions.runs() {
            cells.fill(columns, y, region as u32 * REGION + ORIGIN);
        }
        let (sides, mut queues) = (cells.sides(), <[Vec<u32>; QUEUES]>::default());
        let mut borders = regions.select(|region| region > 0)?;
        borders.hollow()?;
        queues[0].extend(borders.ones().map(|(x, y)| cells.index(x, y) as u32));

        let (mut sets, mut meetings, mut now) = (UnionFind::new(regions.list.len()), Vec::new(), 0);
        while queues.iter().any(|queue| !queue.is_empty()) {
            let mut due = std::mem::take(&mut queues[now]);
            for (count, cell) in due.drain(..).map(|cell| cell as usize).enumerate() {
                if count % CANCEL_INTERVAL == 0 {
                    cancel.check()?;
                }
                let owner = cells.values[cell] / REGION;
                if sets.root(owner) == 0 {
                    continue;
                }
                let (x, y) = cells.place(cell);
                for (side, (dx, dy)) in SIDES.into_iter().enumerate() {
                    let next = cell.wrapping_add_signed(sides[side]);
                    match cells.values[next] {
                        ROCK => {
                            cells.values[next] = owner * REGION + side as u32;
                            let then = now + self.cost(x + dx, y + dy, seed);
                            queues[then % QUEUES].push(next as u32);
                        }
                        BARRED => {}
                        other if other / REGION != owner && sets.unite(owner, other / REGION) => {
                            meetings.extend([cell, next]);
                        }
                        _ => {}
                    }
                }
            }
            queues[now] = due;
            now = (now + 1) % QUEUES;
        }

        for mut cell in meetings {
            while let Some(side) = sides.get((cells.values[cell] % REGION) as usize) {
                self.dig(floor, allowed, cells.place(cell), seed);
                cells.values[cell] = ORIGIN;
                cell = cell.wrapping_add_signed(-side);
            }
        }
        Ok(())
    }

    fn cost(self, x: i64, y: i64, seed: u64) -> usize {
        (match self {
            Self::Short => SHORT_COST + white_noise(x, y, seed) / SHORT_NOISE_DIVISOR,
            Self::Winding => 1 + value_noise(x, y, seed).pow(2) / WINDING_DIVISOR,
        }) as usize
    }

    fn dig(self, floor: &mut Grid, allowed: &Grid, (x, y): (i64, i64), seed: u64) {
        floor.set(x, y, true);
        if self == Self::Winding {
            let beside = SIDES.map(|(dx, dy)| (x + dx, y + dy));
            let is_dug =
                |&(x, y): &(i64, i64)| allowed.get(x, y) && value_noise(x, y, !seed) < WIDEN_BELOW;
            beside.into_iter().filter(is_dug).for_each(|(x, y)| floor.set(x, y, true));
        }
    }
}
