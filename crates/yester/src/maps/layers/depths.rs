//! Sharing out the cells among kinds of terrain, by how far each is from the shore.
//!
//! Every cell gets a *depth*, which rises from the middle of the widest floor to the middle of the
//! thickest wall. Smooth noise of under a cell breaks the ties, and makes the bands wander. Each kind
//! then takes the next range of depths that holds its share.

use super::Terrain;
use super::area::{Area, MAX_REACH};
use super::distance::{Costs, Distances};
use crate::maps::noise::smooth_row;
use crate::{Cancel, Result};

/// These are within 2% of a side and a diagonal.
const COSTS: Costs = Costs { side: 5, corner: 7 };
/// Depth to a unit of cost, which makes a cell as deep as the noise is high.
const UNIT: u16 = 255 / COSTS.side as u16;
/// The least depth of any wall.
const SHORE: u16 = 1 << 15;
const _: () = assert!(255 * (MAX_REACH + 1) < SHORE as i64);

pub(in crate::maps) struct Depths(Vec<u16>);

/// Each depth that occurs, in order, with the number of cells that are no deeper.
pub(in crate::maps) struct Profile(Vec<(u16, u32)>);

/// The layer of terrain.
#[derive(Clone, PartialEq)]
pub(in crate::maps) struct Kinds {
    pub(in crate::maps) names: Vec<String>,
    /// How many of them are mostly floor.
    pub(in crate::maps) on_floor: usize,
    pub(in crate::maps) cells: Vec<u8>,
}

impl Depths {
    pub(in crate::maps) fn new(area: &Area, cancel: &Cancel) -> Result<Self> {
        let to_wall = Distances::new(&area.floor.inverted(), area.adjacency, COSTS, cancel)?;
        let to_floor = Distances::new(&area.floor, area.adjacency, COSTS, cancel)?;
        let (rect, most) = (area.rect, area.reach.min(MAX_REACH) as i16 * COSTS.side);
        let (mut depths, mut noise) = (Vec::with_capacity(rect.area() as usize), Vec::new());
        for y in rect.rows() {
            let (left, top) = area.position;
            let noise = smooth_row(left..left + rect.width, top + y, area.seed, &mut noise);
            let row = to_wall.row(rect, y).iter().zip(to_floor.row(rect, y)).zip(noise);
            depths.extend(row.map(|((&to_wall, &to_floor), &noise)| {
                let depth = to_wall.max(to_floor).min(most) as u16 * UNIT + u16::from(noise);
                if to_wall == 0 { SHORE + depth } else { SHORE - 1 - depth }
            }));
        }
        Ok(Self(depths))
    }

    pub(in crate::maps) fn profile(&self) -> Profile {
        let (mut counts, mut total) = (vec![0; 1 << 16], 0);
        self.0.iter().for_each(|&depth| counts[usize::from(depth)] += 1);
        let found = (0..=u16::MAX).zip(counts).filter(|&(_, count)| count > 0);
        let add = |(depth, count): (u16, u32)| {
            total += count;
            (depth, total)
        };
        Profile(found.map(add).collect())
    }

    pub(super) fn kinds(&self, terrain: &Terrain, profile: &Profile) -> Kinds {
        let (mut cells, mut on_floor, mut below) = (vec![0; self.0.len()], 0, 0.0);
        let mut limits = Vec::new();
        for (_, share) in terrain.kinds() {
            on_floor += usize::from(profile.limit(below + share / 2.0) < SHORE);
            below += share;
            limits.push(profile.limit(below));
        }
        limits.pop();
        // In pieces that stay in the cache.
        for (cells, depths) in cells.chunks_mut(4096).zip(self.0.chunks(4096)) {
            for &limit in &limits {
                cells.iter_mut().zip(depths).for_each(|(kind, &it)| *kind += u8::from(it > limit));
            }
        }
        Kinds { names: terrain.kinds().iter().map(|it| it.0.clone()).collect(), on_floor, cells }
    }
}

impl Profile {
    /// The depth up to which most nearly this share of the cells lie.
    fn limit(&self, share: f64) -> u16 {
        let total = self.0.last().map_or(0, |it| it.1);
        let wanted = (share * f64::from(total)).round() as u32;
        if wanted >= total {
            return u16::MAX;
        }
        let at = self.0.partition_point(|&(_, count)| count < wanted);
        let fewer = at.checked_sub(1).map_or((0, 0), |before| self.0[before]);
        if wanted - fewer.1 < self.0[at].1 - wanted { fewer.0 } else { self.0[at].0 }
    }
}
