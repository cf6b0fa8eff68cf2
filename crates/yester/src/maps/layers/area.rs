//! A map's floor, with what lies around it.

use crate::Result;
use crate::board::{Grid, Rect};
use crate::maps::automaton::Automaton;
use crate::maps::regions::Adjacency;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::maps) enum Beyond {
    Wall,
    /// More of the world, or the far side of a map that wraps.
    More,
}

/// The map's top-left cell is 0,0 in all of it.
pub(in crate::maps) struct Area {
    /// With a margin as wide as the layers look.
    pub(in crate::maps) floor: Grid,
    /// The map itself.
    pub(in crate::maps) rect: Rect,
    /// Where that is in its world.
    pub(in crate::maps) position: (i64, i64),
    pub(in crate::maps) adjacency: Adjacency,
    pub(super) beyond: Beyond,
    pub(super) seed: u64,
    pub(super) is_chunk: bool,
    pub(super) scale: i64,
}

impl Area {
    pub(in crate::maps) fn new(
        mut floor: Grid,
        rect: Rect,
        beyond: Beyond,
        automaton: &Automaton,
    ) -> Self {
        floor.shift(-rect.x, -rect.y);
        let hexagons = Adjacency::Hexagons(!rect.y & 1);
        Self {
            floor,
            rect: rect.moved(-rect.x, -rect.y),
            position: (rect.x, rect.y),
            adjacency: if automaton.is_hexagonal() { hexagons } else { Adjacency::Sides },
            beyond,
            seed: automaton.seed,
            is_chunk: automaton.is_chunk,
            scale: automaton.scale,
        }
    }

    /// How far something is measured: as far as `reach` if there is more beyond, or else `most`.
    pub(super) fn known(&self, reach: i64, most: i64) -> i64 {
        if self.beyond == Beyond::More { reach } else { most }
    }

    /// 1 for floor and 0 for wall, in the map and so many cells around it.
    pub(super) fn floor_bytes(&self, margin: i64) -> Result<Vec<u8>> {
        Ok(bytes(&self.floor.reframed(self.rect.grown(margin))?))
    }
}

/// A byte for each cell, row by row.
pub(super) fn bytes(grid: &Grid) -> Vec<u8> {
    let mut bytes = vec![0; grid.rect().area() as usize];
    grid.unpack(bytes.chunks_mut(grid.rect().width as usize));
    bytes
}
