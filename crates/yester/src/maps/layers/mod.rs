//! What a game needs to draw a map and play on it, worked out from the finished floor.
//!
//! All look at an [`area`], which is the map with what lies around it, so that chunks match at their
//! seams. [`distance`] serves [`depths`], which shares out the kinds of [`terrain`]. Then come
//! [`autotile`], [`outlines`] with their [`smoothing`] and [`clipping`], and [`places`].

mod area;
mod autotile;
mod clipping;
mod depths;
mod distance;
mod layer;
mod outlines;
mod places;
mod smoothing;
mod terrain;

pub(super) use self::area::{Area, Beyond};
#[cfg(feature = "media")]
pub(super) use self::autotile::tile_masks;
use self::depths::Kinds;
pub(super) use self::depths::{Bands, Depths, Profile};
pub use self::layer::Layer;
pub(super) use self::places::{nearest, roomy_cells};
pub use self::terrain::Terrain;
use super::walk::steps_from;
use crate::board::Grid;
use crate::control::require_room;
use crate::{Cancel, Error, Result};

const MAX_SPAWNS: usize = 1 << 20;
const MAX_SMOOTHING: u32 = 4;
/// The most memory that a cell's layers take, with the work on them.
const BYTES_PER_CELL: u64 = 32;

/// Which layers are wanted.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct LayerOptions {
    pub(super) terrain: Option<Terrain>,
    pub(super) autotile: bool,
    pub(super) distances: bool,
    /// With their rounds of smoothing.
    pub(super) outlines: Option<u32>,
    pub(super) spawns: Option<usize>,
}

/// Those with a value for each cell go row by row.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Layers {
    pub(super) terrain: Option<Kinds>,
    pub(super) autotile: Option<Vec<i8>>,
    pub(super) wall_distance: Option<Vec<u16>>,
    pub(super) entrance_distance: Option<Vec<i32>>,
    pub(super) outlines: Option<Vec<Vec<(f32, f32)>>>,
    pub(super) spawns: Option<Vec<(i64, i64)>>,
}

impl LayerOptions {
    /// Fails if one is past its limit, for a map of so many cells.
    pub(super) fn check(&self, cells: u64) -> Result<()> {
        if let Some(count) = self.spawns.filter(|&count| count > MAX_SPAWNS) {
            return Err(Error::TooLarge(format!("a map has at most 2^20 spawns, not {count}")));
        }
        if let Some(rounds) = self.outlines.filter(|&rounds| rounds > MAX_SMOOTHING) {
            return Err(Error::Invalid(format!(
                "outlines are smoothed from 0 to {MAX_SMOOTHING} times, not {rounds}"
            )));
        }
        let bytes = if *self == Self::default() { 0 } else { BYTES_PER_CELL * cells };
        require_room(bytes, "the map's layers do")
    }

    /// How far they look past a map that has more around it. `bands` are those of an endless world.
    pub(super) fn margin(&self, scale: i64, bands: Option<&Bands>) -> i64 {
        let terrain =
            self.terrain.as_ref().map(|_| bands.map_or(Depths::reach(scale), Bands::reach));
        let others = if self.distances { distance::WALL_REACH } else { self.autotile.into() };
        let outlines = if self.outlines > Some(0) { smoothing::REACH } else { 0 };
        others.max(outlines).max(terrain.unwrap_or(0))
    }

    /// Without the `bands` of an endless world, terrain goes by the map's own depths.
    pub(super) fn make(
        &self,
        area: &Area,
        (entrance, roomy): (Option<(i64, i64)>, &Grid),
        bands: Option<Bands>,
        cancel: &Cancel,
    ) -> Result<Layers> {
        let mut layers = Layers::default();
        if let Some(count) = self.spawns {
            layers.spawns = Some(places::spawns(area, roomy, count, cancel)?);
        }
        if let Some(terrain) = &self.terrain {
            let depths = Depths::new(area, cancel)?;
            let bands = bands.unwrap_or_else(|| depths.profile().bands(terrain));
            layers.terrain = Some(depths.kinds(terrain, &bands));
        }
        if self.autotile {
            layers.autotile = Some(autotile::tiles(area)?);
        }
        if self.distances {
            layers.wall_distance = Some(distance::steps_to_wall(area, cancel)?);
            let floor = area.floor.reframed(area.rect)?;
            layers.entrance_distance = Some(steps_from(&floor, entrance, area.adjacency, cancel)?);
        }
        if let Some(rounds) = self.outlines {
            layers.outlines = Some(outlines::trace(area, rounds, cancel)?);
        }
        Ok(layers)
    }
}
