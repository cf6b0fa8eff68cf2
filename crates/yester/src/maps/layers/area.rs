//! A map's floor, with what lies around it.

use crate::board::{Grid, Rect};
use crate::maps::automaton::Automaton;
use crate::maps::regions::Adjacency;

/// How far a depth is measured where there is more beyond the map, at scale 1 and at most.
const REACH: i64 = 16;
pub(super) const MAX_REACH: i64 = 127;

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
    /// The greatest distance that is known to be right, in cells.
    pub(super) reach: i64,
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
            reach: if beyond == Beyond::More {
                Self::reach(automaton.scale)
            } else {
                i16::MAX.into()
            },
        }
    }

    pub(in crate::maps) fn reach(scale: i64) -> i64 {
        (REACH * scale).min(MAX_REACH)
    }
}

/// A byte for each cell, row by row.
pub(super) fn bytes(grid: &Grid) -> Vec<u8> {
    let mut bytes = vec![0; grid.rect().area() as usize];
    grid.unpack(bytes.chunks_mut(grid.rect().width as usize));
    bytes
}
