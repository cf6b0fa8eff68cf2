//! Joining regions by the tunnels that are easiest to dig.
//!
//! The rock has hard and soft places. All regions spread through it at once, slower where it is hard,
//! and where two that are still apart meet, both trace their way home. So the tunnels are close to a
//! minimum spanning tree, they wind round the hard places, and each cell is visited once.

use super::noise::{rough, smooth};
use super::regions::{Contact, Regions, Sets};
use super::walk::{Cells, SIDES};
use crate::board::Grid;
use crate::{Cancel, Result};

const BARRED: u32 = u32::MAX;
const ROCK: u32 = u32::MAX - 1;
/// A cell that was floor from the start came from no side.
const HOME: u8 = 4;
/// More than any cell costs.
const QUEUES: usize = 32;
/// Where the smooth noise is under this, a winding tunnel is wider.
const ROOMY: u32 = 165;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tunnels {
    /// As short as can be, and no wider than they must be.
    Short,
    Winding,
}

impl Tunnels {
    /// Adds cells of `room` to `floor`, which lies in it, until that is as connected as `room` is.
    pub(super) fn join(
        self,
        floor: &mut Grid,
        room: &Grid,
        seed: u64,
        cancel: &Cancel,
    ) -> Result<()> {
        let regions = Regions::new(floor, Contact::Sides, cancel)?;
        if regions.list.len() < 2 {
            return Ok(());
        }
        let mut owners = Cells::new(room, BARRED, |_| ROCK);
        regions.runs().for_each(|(columns, y, region)| owners.fill(columns, y, region as u32));
        let (sides, mut came_by) = (owners.sides(), vec![HOME; owners.values.len()]);
        let mut queues: [Vec<usize>; QUEUES] = Default::default();
        queues[0].extend(shore(floor)?.ones().map(|(x, y)| owners.index(x, y)));

        let (mut sets, mut apart) = (Sets::new(regions.list.len()), regions.list.len());
        let (mut meetings, mut now) = (Vec::new(), 0);
        while apart > 1 && queues.iter().any(|queue| !queue.is_empty()) {
            let mut due = std::mem::take(&mut queues[now % QUEUES]);
            for (cell, count) in due.drain(..).zip(0..) {
                if count % super::STRETCH == 0 {
                    cancel.check()?;
                }
                let (owner, (x, y)) = (owners.values[cell], owners.place(cell));
                for (side, (dx, dy)) in SIDES.into_iter().enumerate() {
                    let next = cell.wrapping_add_signed(sides[side]);
                    match owners.values[next] {
                        ROCK => {
                            (owners.values[next], came_by[next]) = (owner, side as u8);
                            queues[(now + self.cost(x + dx, y + dy, seed)) % QUEUES].push(next);
                        }
                        other if other != owner && other != BARRED && sets.unite(owner, other) => {
                            meetings.extend([cell, next]);
                            apart -= 1;
                        }
                        _ => {}
                    }
                }
            }
            queues[now % QUEUES] = due;
            now += 1;
        }

        for mut cell in meetings {
            while came_by[cell] != HOME {
                self.dig(floor, room, owners.place(cell), seed);
                let side = std::mem::replace(&mut came_by[cell], HOME);
                cell = cell.wrapping_add_signed(-sides[usize::from(side)]);
            }
        }
        Ok(())
    }

    fn cost(self, x: i64, y: i64, seed: u64) -> usize {
        (match self {
            Self::Short => 8 + rough(x, y, seed) / 64,
            Self::Winding => 1 + smooth(x, y, seed).pow(2) / 2400,
        }) as usize
    }

    fn dig(self, floor: &mut Grid, room: &Grid, (x, y): (i64, i64), seed: u64) {
        floor.set(x, y, true);
        if self == Self::Winding {
            let beside = SIDES.map(|(dx, dy)| (x + dx, y + dy));
            let is_dug = |&(x, y): &(i64, i64)| room.get(x, y) && smooth(x, y, !seed) < ROOMY;
            beside.into_iter().filter(is_dug).for_each(|(x, y)| floor.set(x, y, true));
        }
    }
}

/// The cells that have a side on the outside.
pub(super) fn shore(cells: &Grid) -> Result<Grid> {
    let mut inland = cells.clone();
    for (dx, dy) in SIDES {
        inland.keep(&cells.slid(dx, dy)?);
    }
    let mut shore = cells.clone();
    shore.remove(&inland);
    Ok(shore)
}
