//! The square that must fit through every passage.
//!
//! A *position* is a place for the square's top-left cell. Finding all positions at which it fits
//! is an erosion of the floor, in the terms of mathematical morphology, and covering them with
//! squares again is a dilation. If the positions are connected, the square can slide to every cell
//! that they cover. So the other stages work on positions, and need not know the width. At width 1
//! a position is a cell of floor.

use crate::Result;
use crate::board::{Grid, Rect};

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Footprint {
    pub(super) width: i64,
}

impl Footprint {
    /// The cells that it covers at one position.
    pub(super) fn at(self, x: i64, y: i64) -> Rect {
        Rect::new(x, y, self.width, self.width)
    }

    /// The positions at which it covers one cell.
    pub(super) fn over(self, x: i64, y: i64) -> Rect {
        self.at(x + 1 - self.width, y + 1 - self.width)
    }

    /// The positions at which it lies wholly on `floor`.
    pub(super) fn positions(self, floor: &Grid) -> Result<Grid> {
        self.sweep(floor, -1, Grid::keep)
    }

    /// The cells that it covers at these positions.
    pub(super) fn cover(self, positions: &Grid) -> Result<Grid> {
        self.sweep(positions, 1, Grid::add)
    }

    fn sweep(self, cells: &Grid, way: i64, merge: fn(&mut Grid, &Grid)) -> Result<Grid> {
        let mut cells = cells.clone();
        for (dx, dy) in (1..self.width).flat_map(|_| [(way, 0), (0, way)]) {
            let moved = cells.slid(dx, dy)?;
            merge(&mut cells, &moved);
        }
        Ok(cells)
    }

    /// Two squares may overlap at their corners, and leave a gap that is narrower than either. This
    /// gives the positions that would widen each such gap: those diagonally off a corner of wall,
    /// where the square does not fit yet.
    pub(super) fn missing_positions(self, floor: &Grid) -> Result<Grid> {
        let mut wanted = Grid::new(floor.rect())?;
        for (dx, dy) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
            let mut corners = floor.slid(-dx, -dy)?;
            corners.keep(&floor.slid(-dx, 0)?);
            corners.keep(&floor.slid(0, -dy)?);
            corners.remove(floor);
            let offset = |way| if way > 0 { 1 } else { -self.width };
            wanted.add(&corners.slid(offset(dx), offset(dy))?);
        }
        wanted.remove(&self.positions(floor)?);
        Ok(wanted)
    }
}
