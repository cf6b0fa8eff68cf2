//! Rectangles of cells.

use std::ops::Range;

use crate::{Error, Result};

/// A rectangle of cells. x grows to the right and y downward.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Rect {
    pub(crate) x: i64,
    pub(crate) y: i64,
    pub(crate) width: i64,
    pub(crate) height: i64,
}

impl Rect {
    pub(crate) fn new(x: i64, y: i64, width: i64, height: i64) -> Self {
        Self { x, y, width, height }
    }

    /// A region that a user has named. Fails if it is empty, or reaches past the open plane.
    pub(crate) fn on_plane(x: i64, y: i64, width: u64, height: u64) -> Result<Self> {
        let fits = |from: i64, side: u64| {
            side > 0 && u128::from(from.unsigned_abs()) + u128::from(side) <= 1 << 60
        };
        if fits(x, width) && fits(y, height) {
            return Ok(Self::new(x, y, width as i64, height as i64));
        }
        Err(Error::Invalid(format!(
            "a region is at least 1x1, and within 2^60 cells of 0,0, not {x},{y},{width}x{height}"
        )))
    }

    pub(crate) fn right(self) -> i64 {
        self.x + self.width
    }

    pub(crate) fn bottom(self) -> i64 {
        self.y + self.height
    }

    pub(crate) fn columns(self) -> Range<i64> {
        self.x..self.right()
    }

    pub(crate) fn rows(self) -> Range<i64> {
        self.y..self.bottom()
    }

    /// Every cell, row by row from the top.
    pub(crate) fn cells(self) -> impl Iterator<Item = (i64, i64)> {
        self.rows().flat_map(move |y| self.columns().map(move |x| (x, y)))
    }

    pub(crate) fn area(self) -> u64 {
        (self.width as u64).saturating_mul(self.height as u64)
    }

    pub(crate) fn is_empty(self) -> bool {
        self.area() == 0
    }

    pub(crate) fn contains(self, x: i64, y: i64) -> bool {
        self.columns().contains(&x) && self.rows().contains(&y)
    }

    pub(crate) fn encloses(self, other: Self) -> bool {
        other.is_empty() || self.intersection(other) == other
    }

    pub(crate) fn moved(self, dx: i64, dy: i64) -> Self {
        Self { x: self.x + dx, y: self.y + dy, ..self }
    }

    pub(crate) fn grown(self, by: i64) -> Self {
        Self::new(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)
    }

    pub(crate) fn union(self, other: Self) -> Self {
        if other.is_empty() {
            return self;
        }
        if self.is_empty() {
            return other;
        }
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Self::new(x, y, self.right().max(other.right()) - x, self.bottom().max(other.bottom()) - y)
    }

    pub(crate) fn intersection(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        Self::new(x, y, (right - x).max(0), (bottom - y).max(0))
    }
}
