//! Objects that move or change in a known way, and whether two ever meet.
//!
//! Two objects *meet* if a cell of one comes within 2 cells of a cell of the other. Until then no
//! cell has a neighbour in both, so each evolves as it would alone, however many there are.

use std::ops::Range;

use crate::board::Rect;

/// A time before any that matters.
pub(super) const ALWAYS: i64 = -(1 << 40);
/// Objects this many cells apart can affect each other.
pub(super) const REACH: i64 = 2;
/// No sprite, with its reach, goes further than this from 0,0.
const RADIUS: i64 = 32;

/// A few cells, in one generation.
pub(super) struct Sprite {
    pub(super) cells: Vec<(i64, i64)>,
    /// Rows of bits: the cells within reach of them.
    halo: [u64; 2 * RADIUS as usize],
}

impl Sprite {
    pub(super) fn new(cells: Vec<(i64, i64)>) -> Self {
        let mut halo = [0; 2 * RADIUS as usize];
        for (x, y) in cells.iter().flat_map(|&(x, y)| Rect::new(x, y, 1, 1).grown(REACH).cells()) {
            halo[(y + RADIUS) as usize] |= 1 << (x + RADIUS);
        }
        Self { cells, halo }
    }

    /// Whether `other` meets it, when moved by `dx`, `dy`.
    fn meets(&self, other: &Self, dx: i64, dy: i64) -> bool {
        other.cells.iter().any(|&(x, y)| {
            let (column, row) = ((x + dx + RADIUS) as u64, (y + dy + RADIUS) as usize);
            column < 64 && self.halo.get(row).is_some_and(|bits| bits >> column & 1 == 1)
        })
    }

    /// Whether it and `other`, when moved, would evolve differently together than apart.
    fn disturbs(&self, other: &Self, dx: i64, dy: i64) -> bool {
        let is_changed = |(x, y): (i64, i64)| {
            let [own, others] = [self.around(x + dx, y + dy), other.around(x, y)];
            let next = |(alive, count): (bool, usize)| count == 3 || (alive && count == 4);
            (own.0 && others.0)
                || next((own.0 || others.0, own.1 + others.1)) != (next(own) || next(others))
        };
        let mut near =
            other.cells.iter().flat_map(|&(x, y)| Rect::new(x, y, 1, 1).grown(1).cells());
        near.any(is_changed)
    }

    /// Whether it has this cell, and how many of the nine around that.
    fn around(&self, x: i64, y: i64) -> (bool, usize) {
        let near = self.cells.iter().filter(|cell| cell.0.abs_diff(x).max(cell.1.abs_diff(y)) <= 1);
        (self.cells.contains(&(x, y)), near.count())
    }
}

/// The sprites of an object, one for each generation and over again, and a rectangle around them all.
pub(super) struct Phases {
    pub(super) sprites: Vec<Sprite>,
    pub(super) bounds: Rect,
}

impl Phases {
    pub(super) fn new(generations: impl IntoIterator<Item = Vec<(i64, i64)>>) -> Self {
        let sprites: Vec<_> = generations.into_iter().map(Sprite::new).collect();
        let cells = sprites.iter().flat_map(|sprite| &sprite.cells);
        let bounds = cells.fold(Rect::default(), |all, &(x, y)| all.union(Rect::new(x, y, 1, 1)));
        Self { sprites, bounds }
    }
}

/// An object over a span of time: a glider, a reaction or a block.
#[derive(Clone)]
pub(super) struct Track {
    pub(super) phases: &'static Phases,
    /// The cells that it moves in four generations, across and down.
    pub(super) heading: [i64; 2],
    /// Where it is at the time of its first sprite, and that time.
    pub(super) place: [i64; 2],
    pub(super) epoch: i64,
    pub(super) times: Range<i64>,
}

impl Track {
    /// The same, moved in space and in time.
    pub(super) fn moved(&self, [dx, dy]: [i64; 2], time: i64) -> Self {
        let place = [self.place[0] + dx, self.place[1] + dy];
        let times = self.times.start + time..self.times.end + time;
        Self { place, epoch: self.epoch + time, times, ..*self }
    }

    pub(super) fn at(&self, time: i64) -> (&'static Sprite, [i64; 2]) {
        let (age, sprites) = (time - self.epoch, &self.phases.sprites);
        let place = [0, 1].map(|axis| self.place[axis] + self.heading[axis] * (age >> 2));
        (&sprites[age.rem_euclid(sprites.len() as i64) as usize], place)
    }

    pub(super) fn cells(&self, time: i64) -> impl Iterator<Item = (i64, i64)> + use<> {
        let (sprite, [left, top]) = self.at(time);
        sprite.cells.iter().map(move |(x, y)| (left + x, top + y))
    }

    /// Where it is at time 0 along one axis, in quarters of a cell and to within three of those.
    pub(super) fn offset(&self, axis: usize) -> i64 {
        4 * self.place[axis] - self.heading[axis] * self.epoch
    }

    /// Whether the two ever meet; or, if one is a standing block, disturb each other. Both move in
    /// straight lines, so there are only a few generations to look at.
    pub(super) fn clashes(&self, other: &Self) -> bool {
        let mut times =
            self.times.start.max(other.times.start)..self.times.end.min(other.times.end);
        let (own, others) = (self.phases.bounds, other.phases.bounds);
        for (axis, own, others) in
            [(0, own.columns(), others.columns()), (1, own.rows(), others.rows())]
        {
            // In quarters of a cell: how far the other is ahead at time 0, and how far it can be.
            let ahead = other.offset(axis) - self.offset(axis);
            let least = 4 * (own.start - others.end - REACH) - 4 - ahead;
            let most = 4 * (own.end - others.start + REACH) + 4 - ahead;
            let (first, last) = match other.heading[axis] - self.heading[axis] {
                0 if least <= 0 && 0 <= most => continue,
                0 => return false,
                speed @ 1.. => (least >> (speed - 1), most >> (speed - 1)),
                speed => (-most >> (-speed - 1), -least >> (-speed - 1)),
            };
            times = times.start.max(first)..times.end.min(last + 1);
        }
        if self.heading == other.heading && times.start < ALWAYS / 2 {
            times.start = times.end - 4;
        }
        times.any(|time| {
            let ((own, [x, y]), (others, [other_x, other_y])) = (self.at(time), other.at(time));
            let (dx, dy) = (other_x - x, other_y - y);
            let has_block = self.phases.sprites.len() == 1 || other.phases.sprites.len() == 1;
            own.meets(others, dx, dy) && (!has_block || own.disturbs(others, dx, dy))
        })
    }
}
