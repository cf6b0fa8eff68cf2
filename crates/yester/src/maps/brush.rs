//! The square that must fit through every passage.
//!
//! A *stand* is a place for its top-left cell. Floor that is the union of such squares, whose stands
//! are connected, can all be reached by something that wide. At width 1 a stand is a cell of floor.

use crate::Result;
use crate::board::{Grid, Rect};

#[derive(Clone, Copy)]
pub(super) struct Brush {
    pub(super) width: i64,
}

impl Brush {
    /// The cells that it covers from one stand.
    pub(super) fn at(self, x: i64, y: i64) -> Rect {
        Rect::new(x, y, self.width, self.width)
    }

    /// The stands from which it covers one cell.
    pub(super) fn over(self, x: i64, y: i64) -> Rect {
        self.at(x + 1 - self.width, y + 1 - self.width)
    }

    /// Wherever it fits.
    pub(super) fn stands(self, floor: &Grid) -> Result<Grid> {
        self.sweep(floor, -1, Grid::keep)
    }

    pub(super) fn cover(self, stands: &Grid) -> Result<Grid> {
        self.sweep(stands, 1, Grid::add)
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
    /// gives the stands that would widen each such gap: those diagonally off a corner of wall, where
    /// the brush does not fit.
    pub(super) fn missing_stands(self, floor: &Grid) -> Result<Grid> {
        let mut wanted = Grid::new(floor.rect())?;
        for (dx, dy) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
            let mut corners = floor.slid(-dx, -dy)?;
            corners.keep(&floor.slid(-dx, 0)?);
            corners.keep(&floor.slid(0, -dy)?);
            corners.remove(floor);
            let offset = |way| if way > 0 { 1 } else { -self.width };
            wanted.add(&corners.slid(offset(dx), offset(dy))?);
        }
        wanted.remove(&self.stands(floor)?);
        Ok(wanted)
    }
}
