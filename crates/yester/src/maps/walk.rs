//! Walking the floor: an entrance and an exit that are far apart, and the steps from a cell.
//!
//! The two furthest cells of a region would take a search from every cell. The double sweep takes
//! two breadth-first searches: one finds the furthest cell from any start, and the other the
//! furthest from that.

use std::ops::Range;

use super::regions::Adjacency;
use crate::board::{Grid, Rect};
use crate::{Cancel, Result};

pub(super) const SIDES: [(i64, i64); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

/// A value for each cell of a rectangle and of a ring around it, so that each has all its neighbours.
#[derive(Clone)]
pub(super) struct PaddedArray<T> {
    outer: Rect,
    pub(super) values: Vec<T>,
}

impl<T: Copy> PaddedArray<T> {
    /// `set` gives the value of the grid's set cells, by their row.
    pub(super) fn new(grid: &Grid, clear: T, set: impl Fn(i64) -> T) -> Self {
        let outer = grid.rect().grown(1);
        let mut cells = Self { outer, values: vec![clear; outer.area() as usize] };
        for y in grid.rect().rows() {
            grid.runs(y).for_each(|columns| cells.fill(columns, y, set(y)));
        }
        cells
    }

    pub(super) fn fill(&mut self, columns: Range<i64>, y: i64, value: T) {
        let (from, to) = (self.index(columns.start, y), self.index(columns.end, y));
        self.values[from..to].fill(value);
    }

    pub(super) fn index(&self, x: i64, y: i64) -> usize {
        ((y - self.outer.y) * self.outer.width + x - self.outer.x) as usize
    }

    pub(super) fn place(&self, index: usize) -> (i64, i64) {
        let (index, width) = (index as u32, self.outer.width as u32);
        (self.outer.x + i64::from(index % width), self.outer.y + i64::from(index / width))
    }

    /// What each of [`SIDES`] adds to an index.
    pub(super) fn sides(&self) -> [isize; 4] {
        SIDES.map(|(dx, dy)| (dy * self.outer.width + dx) as isize)
    }
}

/// Two cells, and the steps in the shortest walk between them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Endpoints {
    pub(super) entrance: (i64, i64),
    pub(super) exit: (i64, i64),
    pub(super) distance: u64,
}

impl Endpoints {
    /// The furthest cell from `start`, and the furthest from that. No two cells of the region are more
    /// than twice as far apart, and as a rule none are further at all.
    pub(super) fn new(
        floor: &Grid,
        start: (i64, i64),
        adjacency: Adjacency,
        cancel: &Cancel,
    ) -> Result<Self> {
        let open = unvisited(floor, adjacency);
        let (exit, _) = furthest(open.clone(), start, &mut |_| {}, cancel)?;
        let (entrance, distance) = furthest(open, exit, &mut |_| {}, cancel)?;
        Ok(Self { entrance, exit, distance })
    }
}

/// The steps from `start` to each cell, row by row, or -1 where there is no way.
pub(super) fn steps_from(
    floor: &Grid,
    start: Option<(i64, i64)>,
    adjacency: Adjacency,
    cancel: &Cancel,
) -> Result<Vec<i32>> {
    let (rect, mut count) = (floor.rect(), 0);
    let mut steps = vec![-1; rect.grown(1).area() as usize];
    let mut record = |frontier: &Frontier| {
        frontier.iter().for_each(|&(cell, _)| steps[cell as usize] = count);
        count += 1;
    };
    start.map(|it| furthest(unvisited(floor, adjacency), it, &mut record, cancel)).transpose()?;
    Ok(cropped(steps, rect.grown(1), rect))
}

/// The values of `rect`, from those of a rectangle around it. Both go row by row, in the same memory.
pub(super) fn cropped<T: Copy>(mut values: Vec<T>, outer: Rect, rect: Rect) -> Vec<T> {
    let width = rect.width as usize;
    for (row, y) in rect.rows().enumerate() {
        let from = ((y - outer.y) * outer.width + rect.x - outer.x) as usize;
        values.copy_within(from..from + width, row * width);
    }
    values.truncate(rect.area() as usize);
    values
}

/// A cell of floor holds 2, plus the offset (-1, 0 or 1) of the extra column that it touches in the
/// rows above and below. Only hexagons have one.
fn unvisited(floor: &Grid, adjacency: Adjacency) -> PaddedArray<u8> {
    PaddedArray::new(floor, 0, |y| (2 + adjacency.reach(y).0 + adjacency.reach(y).1) as u8)
}

/// The cells at one distance: each one's index, and what it held.
type Frontier = [(u32, u8)];

fn furthest(
    mut open: PaddedArray<u8>,
    (x, y): (i64, i64),
    visit: &mut dyn FnMut(&Frontier),
    cancel: &Cancel,
) -> Result<((i64, i64), u64)> {
    let (sides, start) = (open.sides(), open.index(x, y));
    let mut frontier = vec![(start as u32, std::mem::take(&mut open.values[start]))];
    let (mut next, mut distance) = (Vec::new(), 0);
    loop {
        cancel.check()?;
        visit(&frontier);
        // Each neighbour is written, and counted only if it is new, since a branch on that would be
        // unpredictable.
        next.resize(6 * frontier.len(), (0, 0));
        let mut count = 0;
        for &(cell, kind) in &frontier {
            let mut reach = |step: isize| {
                let cell = (cell as usize).wrapping_add_signed(step);
                let kind = std::mem::take(&mut open.values[cell]);
                next[count] = (cell as u32, kind);
                count += usize::from(kind != 0);
            };
            sides.into_iter().for_each(&mut reach);
            if kind != 2 {
                [sides[1], sides[3]].into_iter().for_each(|row| reach(row + isize::from(kind) - 2));
            }
        }
        if count == 0 {
            return Ok((open.place(frontier[0].0 as usize), distance));
        }
        next.truncate(count);
        std::mem::swap(&mut frontier, &mut next);
        distance += 1;
    }
}
