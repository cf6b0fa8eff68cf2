//! The polygons between wall and floor.
//!
//! Each is traced by walking along the wall, with the floor on the right, until the walk is back where
//! it began. So floor is outlined clockwise, and a pillar in it the other way. Where two cells of floor
//! meet only at a corner, the walk stays with its own, since a player cannot pass there.
//!
//! Where there is more beyond the map, the walk takes that for floor. A polygon that meets the edge
//! then closes through the rock, and never across a passage.

use super::area::{Area, Beyond};
use super::smoothing::{Corner, smooth};
use crate::board::Grid;
use crate::maps::regions::Adjacency;
use crate::{Cancel, Result};

/// The corner at the clockwise end of each side, from a cell's top left. A hexagon's points reach a
/// sixth of a row into the rows above and below.
const SQUARE: [(f64, f64); 4] = [(1.0, 0.0), (1.0, 1.0), (0.0, 1.0), (0.0, 0.0)];
const HEXAGON: [(f64, f64); 6] =
    [(1.0, TIP), (1.0, 1.0 - TIP), (0.5, 1.0 + TIP), (0.0, 1.0 - TIP), (0.0, TIP), (0.5, -TIP)];
const TIP: f64 = 1.0 / 6.0;

type Cell = (i64, i64);

struct Tracer<'a> {
    area: &'a Area,
    /// The walls if there is more beyond, and otherwise the floor. Outside it is all the other.
    inside: Grid,
    /// The cells of floor whose left side has been walked.
    walked: Grid,
}

pub(super) fn trace(area: &Area, rounds: u32, cancel: &Cancel) -> Result<Vec<Vec<(f32, f32)>>> {
    let mut inside = area.floor.reframed(area.rect)?;
    if area.beyond == Beyond::More {
        inside.invert();
    }
    let mut tracer =
        Tracer { area, inside: inside.clone(), walked: Grid::new(area.rect.grown(1))? };
    let (mut polygons, mut corners) = (Vec::new(), Vec::new());
    for y in area.rect.rows() {
        cancel.check()?;
        // Every polygon has a wall on the left of some floor.
        for x in
            inside.runs(y).map(|it| if area.beyond == Beyond::More { it.end } else { it.start })
        {
            if !tracer.walked.get(x, y) {
                tracer.walk((x, y), &mut corners);
                smooth(&mut corners, rounds);
                polygons.push(corners.drain(..).map(|it| (it.x as f32, it.y as f32)).collect());
            }
        }
    }
    Ok(polygons)
}

impl Tracer<'_> {
    fn is_floor(&self, (x, y): Cell) -> bool {
        self.inside.get(x, y) == (self.area.beyond == Beyond::Wall)
    }

    fn across(&self, (x, y): Cell, side: usize) -> Cell {
        let (dx, dy) = self.area.adjacency.sides(y)[side];
        (x + dx, y + dy)
    }

    /// At each step `cell` is floor, and there is wall across its `side`.
    fn walk(&mut self, start: Cell, corners: &mut Vec<Corner>) {
        let is_square = self.area.adjacency == Adjacency::Sides;
        let (last, left) = if is_square { (3, 3) } else { (5, 4) };
        let (mut cell, mut side) = (start, left);
        loop {
            if side == left {
                self.walked.set(cell.0, cell.1, true);
            }
            let next = if side == last { 0 } else { side + 1 };
            let previous = if side == 0 { last } else { side - 1 };
            let ahead = self.across(cell, next);
            let after = if !self.is_floor(ahead) {
                (cell, next)
            } else if !is_square {
                (ahead, previous)
            } else if self.is_floor(self.across(ahead, side)) {
                (self.across(ahead, side), previous)
            } else {
                (ahead, side)
            };
            if after.1 != side {
                corners.push(self.corner(cell, side, ahead));
            }
            (cell, side) = after;
            if after == (start, left) {
                return;
            }
        }
    }

    fn corner(&self, (x, y): Cell, side: usize, ahead: Cell) -> Corner {
        let (dx, dy) = match self.area.adjacency {
            Adjacency::Hexagons(parity) if y & 1 == parity => {
                (HEXAGON[side].0 + 0.5, HEXAGON[side].1)
            }
            Adjacency::Hexagons(_) => HEXAGON[side],
            _ => SQUARE[side],
        };
        let is_outside = |(x, y)| !self.area.rect.contains(x, y);
        // The next chunk has a corner there too, and the two must meet.
        let is_fixed =
            self.area.beyond == Beyond::More && (is_outside((x, y)) || is_outside(ahead));
        Corner { x: x as f64 + dx, y: y as f64 + dy, is_fixed }
    }
}
