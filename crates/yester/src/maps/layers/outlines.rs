//! The polygons between wall and floor.
//!
//! Each is traced by walking along the wall, with the floor on the right, until the walk is back where
//! it began. So floor is outlined clockwise, and a pillar in it the other way. Where two cells of floor
//! meet only at a corner, the walk stays with its own, since a player cannot pass there.
//!
//! Where there is more beyond the map, the walk takes that for floor. A polygon that meets the edge
//! then closes through the rock, and never across a passage. Smooth polygons are traced with a margin, and
//! then clipped, so that they do not show the seam.

use super::area::{Area, Beyond, bytes};
use super::clipping::clip;
use super::smoothing::{self, Point, Smoother};
use crate::board::Rect;
use crate::maps::regions::Adjacency;
use crate::{Cancel, Result};

/// The corner at the clockwise end of each side, from a cell's top left. A hexagon's points reach a
/// sixth of a row into the rows above and below.
const SQUARE: [(f64, f64); 4] = [(1.0, 0.0), (1.0, 1.0), (0.0, 1.0), (0.0, 0.0)];
const HEXAGON: [(f64, f64); 6] =
    [(1.0, TIP), (1.0, 1.0 - TIP), (0.5, 1.0 + TIP), (0.0, 1.0 - TIP), (0.0, TIP), (0.5, -TIP)];
const TIP: f64 = 1.0 / 6.0;

/// The bits of a cell: whether it is floor, and whether the wall on its left has been walked.
const FLOOR: u8 = 1;
const WALKED: u8 = 2;

/// A walker is on a cell of floor, and has wall across one side. Its *pose* is twice that side's number,
/// plus the parity of its row. What it does next depends only on that and on two cells.
#[derive(Clone, Copy, Default)]
struct Pose {
    /// The offsets of the cell across the next side, and of the one that then lies on the wall's side.
    sees: [isize; 2],
    /// By whether the first is floor, plus twice whether the second is.
    moves: [Move; 4],
    /// The corner that it comes to.
    corner: Point,
    mark: u8,
}

#[derive(Clone, Copy, Default)]
struct Move {
    offset: isize,
    step: (i32, i32),
    pose: u8,
    is_turn: bool,
}

struct Tracer {
    /// What is traced, with a ring of cells around it.
    outer: Rect,
    cells: Vec<u8>,
    poses: [Pose; 16],
    /// The number of a cell's left side.
    left: usize,
    /// The cells and poses at which the last walk turned, and room for more.
    turns: Vec<(i32, i32, u8)>,
}

pub(super) fn trace(area: &Area, rounds: u32, cancel: &Cancel) -> Result<Vec<Vec<(f32, f32)>>> {
    let (is_open, mut smoother) = (area.beyond == Beyond::More, Smoother::default());
    let is_clipped = is_open && rounds > 0;
    let rect = area.rect.grown(if is_clipped { smoothing::REACH } else { 0 });
    let (inside, outer) = (area.floor.reframed(rect)?, rect.grown(2));
    let floor = match is_open {
        true => inside.inverted().reframed(outer)?.inverted(),
        false => inside.reframed(outer)?,
    };
    let mut tracer = Tracer::new(area.adjacency, outer, bytes(&floor));
    let narrowed = |corners: &[Point]| corners.iter().map(|&(x, y)| (x as f32, y as f32)).collect();
    let (mut polygons, mut unclipped) = (Vec::new(), Vec::new());
    for y in rect.rows() {
        cancel.check()?;
        // Every polygon has a wall on the left of some floor.
        for x in floor.runs(y).map(|run| run.start).filter(|&x| x > outer.x) {
            match tracer.walk(x, y).map(|corners| smoother.smooth(corners, rounds)) {
                Some(corners) if is_clipped => unclipped.push(corners.to_vec()),
                Some(corners) => polygons.push(narrowed(corners)),
                None => {}
            }
        }
    }
    polygons.extend(clip(unclipped, area.rect).iter().map(|it| narrowed(it)));
    Ok(polygons)
}

impl Tracer {
    fn new(adjacency: Adjacency, outer: Rect, cells: Vec<u8>) -> Self {
        let is_square = adjacency == Adjacency::Sides;
        let (corners, left) = if is_square { (&SQUARE[..], 3) } else { (&HEXAGON[..], 4) };
        let offset = |(dx, dy): (i64, i64)| (dy * outer.width + dx) as isize;
        let mut poses = [Pose::default(); 16];
        for (number, pose) in poses.iter_mut().enumerate().take(2 * corners.len()) {
            let (side, row, count) = (number / 2, number as i64 % 2, corners.len());
            let (next, previous) = ((side + 1) % count, (side + count - 1) % count);
            let (ahead, wall) = (adjacency.sides(row)[next], adjacency.sides(row)[side]);
            let beyond = if is_square { (ahead.0 + wall.0, ahead.1 + wall.1) } else { ahead };
            let to = |(dx, dy): (i64, i64), new_side: usize| Move {
                offset: offset((dx, dy)),
                step: (dx as i32, dy as i32),
                pose: 2 * new_side as u8 + ((row + dy) & 1) as u8,
                is_turn: new_side != side,
            };
            let shift = if adjacency == Adjacency::Hexagons(row) { 0.5 } else { 0.0 };
            *pose = Pose {
                sees: [offset(ahead), offset(beyond)],
                moves: [to((0, 0), next), to(ahead, side), to((0, 0), next), to(beyond, previous)],
                corner: (corners[side].0 + shift, corners[side].1),
                mark: if side == left { WALKED } else { 0 },
            };
        }
        Self { outer, cells, poses, left, turns: Vec::new() }
    }

    /// The polygon that passes on the left of this cell, unless it has been walked.
    fn walk(&mut self, x: i64, y: i64) -> Option<impl Iterator<Item = Point>> {
        let at = ((y - self.outer.y) * self.outer.width + x - self.outer.x) as usize;
        if self.cells[at] & WALKED != 0 {
            return None;
        }
        let start = (at, 2 * self.left as u8 + (y & 1) as u8);
        let ((mut at, mut number), (mut x, mut y), mut count) = (start, (x as i32, y as i32), 0);
        loop {
            let pose = &self.poses[usize::from(number & 15)];
            let [ahead, beyond] =
                pose.sees.map(|it| self.cells[at.wrapping_add_signed(it)] & FLOOR);
            let next = &pose.moves[usize::from(ahead + 2 * beyond)];
            self.cells[at] |= pose.mark;
            // Each step is written, and counted only if it turns, since a branch would be unpredictable.
            if count == self.turns.len() {
                self.turns.resize(2 * count + 64, (0, 0, 0));
            }
            self.turns[count] = (x, y, number);
            count += usize::from(next.is_turn);
            (at, number) = (at.wrapping_add_signed(next.offset), next.pose);
            (x, y) = (x + next.step.0, y + next.step.1);
            if (at, number) == start {
                break;
            }
        }
        let poses = &self.poses;
        Some(self.turns[..count].iter().map(|&(x, y, number)| {
            let (dx, dy) = poses[usize::from(number & 15)].corner;
            (f64::from(x) + dx, f64::from(y) + dy)
        }))
    }
}
