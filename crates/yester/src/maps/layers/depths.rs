//! Sharing out the cells among kinds of terrain, by how far each is from the shore.
//!
//! Every cell gets a *depth*, which rises from the middle of the widest floor to the middle of the
//! thickest wall, and is negative for floor. Smooth noise of under a cell breaks the ties, and makes the
//! bands wander. Each kind then takes the next range of depths that holds its share.

use super::Terrain;
use super::area::Area;
use super::distance::{Costs, distances};
use crate::board::Grid;
use crate::maps::noise::smooth_row;
use crate::{Cancel, Result};

/// These are within 2% of a side and a diagonal.
const COSTS: Costs = Costs { side: 5, corner: 7 };
/// The depth of a cell, which is the height of the noise.
const CELL: i16 = 255;
/// How far from the shore depth is measured where there is more beyond the map, at scale 1. Nowhere is
/// it measured past `MAX_REACH`.
const REACH: i64 = 16;
const MAX_REACH: i64 = i16::MAX as i64 / CELL as i64 - 1;

pub(in crate::maps) struct Depths(Vec<i16>);

/// Each depth that occurs, in order, with the number of cells that are no deeper.
pub(in crate::maps) struct Profile(Vec<(i16, u32)>);

/// Where one kind of terrain gives way to the next.
pub(in crate::maps) struct Bands {
    /// The greatest depth of each kind but the last.
    limits: Vec<i16>,
    /// How many kinds are mostly floor.
    on_floor: usize,
}

/// The layer of terrain.
#[derive(Clone, PartialEq)]
pub(in crate::maps) struct Kinds {
    pub(in crate::maps) names: Vec<String>,
    /// How many of them are mostly floor.
    pub(in crate::maps) on_floor: usize,
    pub(in crate::maps) cells: Vec<u8>,
}

impl Depths {
    pub(in crate::maps) fn reach(scale: i64) -> i64 {
        (REACH * scale).min(MAX_REACH)
    }

    pub(in crate::maps) fn new(area: &Area, cancel: &Cancel) -> Result<Self> {
        let (rect, (left, top)) = (area.rect, area.position);
        let mut depths = distances(&shore(area)?, rect, (area.adjacency, COSTS), cancel)?;
        let most = area.known(Self::reach(area.scale), MAX_REACH) as i16 * COSTS.side;
        let (floor, mut noise) = (area.floor_bytes(0)?, Vec::new());
        let rows = depths.chunks_mut(rect.width as usize).zip(floor.chunks(rect.width as usize));
        for ((depths, floor), y) in rows.zip(top..) {
            let noise = smooth_row(left..left + rect.width, y, area.seed, &mut noise);
            for ((depth, &is_floor), &noise) in depths.iter_mut().zip(floor).zip(noise) {
                let size = most.min(*depth) * (CELL / COSTS.side) + i16::from(noise);
                *depth = size ^ -i16::from(is_floor);
            }
        }
        Ok(Self(depths))
    }

    pub(in crate::maps) fn profile(&self) -> Profile {
        let (mut counts, mut total) = (vec![0; 1 << 16], 0);
        self.0.iter().for_each(|&depth| counts[usize::from(depth.abs_diff(i16::MIN))] += 1);
        let found = (i16::MIN..=i16::MAX).zip(counts).filter(|&(_, count)| count > 0);
        let add = |(depth, count): (i16, u32)| {
            total += count;
            (depth, total)
        };
        Profile(found.map(add).collect())
    }

    pub(super) fn kinds(&self, terrain: &Terrain, bands: &Bands) -> Kinds {
        let mut cells = vec![0; self.0.len()];
        // In pieces that stay in the cache.
        for (cells, depths) in cells.chunks_mut(4096).zip(self.0.chunks(4096)) {
            for &limit in &bands.limits {
                cells.iter_mut().zip(depths).for_each(|(kind, &it)| *kind += u8::from(it > limit));
            }
        }
        let names = terrain.kinds.iter().map(|it| it.0.clone()).collect();
        Kinds { names, on_floor: bands.on_floor, cells }
    }
}

/// The cells, of wall or floor, that have the other across a side.
fn shore(area: &Area) -> Result<Grid> {
    let (floor, rect) = (&area.floor, area.floor.rect());
    let mut shore = Grid::new(rect)?;
    for y in rect.rows() {
        let words = shore.row_mut(y).iter_mut().zip(floor.row(y));
        for ((word, own), x) in words.zip((rect.x..).step_by(64)) {
            let sides = area.adjacency.sides(y).iter();
            *word = sides.fold(0, |word, (dx, dy)| word | (own ^ floor.word_at(x + dx, y + dy)));
        }
    }
    shore.clear_padding();
    Ok(shore)
}

impl Profile {
    pub(in crate::maps) fn bands(&self, terrain: &Terrain) -> Bands {
        let count = |end: usize| end.checked_sub(1).map_or(0.0, |last| f64::from(self.0[last].1));
        let (floor, all) = (count(self.0.partition_point(|it| it.0 < 0)), count(self.0.len()));
        let (mut bands, mut below) = (Bands { limits: Vec::new(), on_floor: 0 }, 0.0);
        for (kind, (_, share)) in terrain.kinds.iter().enumerate() {
            let (cells, depths) = match terrain.shore {
                Some(shore) if kind + 1 == shore => (share * floor, -1..=-1),
                Some(shore) if kind < shore => (share * floor, i16::MIN..=-1),
                Some(_) => (share * (all - floor), -1..=i16::MAX),
                None => (share * all, i16::MIN..=i16::MAX),
            };
            bands.on_floor += usize::from(below + cells / 2.0 < floor);
            below += cells;
            bands
                .limits
                .push(self.limit(below.round() as u32).clamp(*depths.start(), *depths.end()));
        }
        bands.limits.pop();
        Bands { on_floor: terrain.shore.unwrap_or(bands.on_floor), ..bands }
    }

    /// The depth up to which most nearly so many cells lie.
    fn limit(&self, cells: u32) -> i16 {
        let at = self.0.partition_point(|&(_, count)| count <= cells);
        let Some(more) = self.0.get(at) else { return i16::MAX };
        let fewer = at.checked_sub(1).map_or((i16::MIN, 0), |before| self.0[before]);
        if cells - fewer.1 < more.1 - cells { fewer.0 } else { more.0 }
    }
}

impl Bands {
    /// How far a cell must see to know its kind. Past the last limit, it does not matter how far.
    pub(in crate::maps) fn reach(&self) -> i64 {
        let real = self.limits.iter().filter(|&&it| it != i16::MIN && it != i16::MAX);
        real.map(|it| i64::from(it.abs() / CELL) + 2).max().unwrap_or(0)
    }
}
