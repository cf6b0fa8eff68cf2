//! Cells whose states are given.

use crate::board::Rect;
use crate::{Error, Pattern, Result};

/// The most cells in the rectangle that encloses the pins and the target. A search visits them all.
const MAX_AREA: u64 = 1 << 24;

/// Each cell of a pattern's rectangle that is not undecided.
#[derive(Clone, Debug, Default)]
pub(in crate::reverse) struct Pins(pub(in crate::reverse) Option<Pattern>);

impl Pins {
    /// Fails if they are far from `frame`, or one is alive outside the box. `given` says how they are
    /// given, as "pinned" does.
    pub(in crate::reverse) fn check(
        &self,
        frame: Rect,
        search_box: Option<Rect>,
        given: &str,
    ) -> Result<()> {
        if self.is_some() && self.area().union(frame).area() > MAX_AREA {
            return Err(Error::TooLarge(format!(
                "the {given} cells and the target span too many cells: the limit is 2^24"
            )));
        }
        let is_outside = |x, y| search_box.is_some_and(|search_box| !search_box.contains(x, y));
        match self.each().find(|&((x, y), alive)| alive && is_outside(x, y)) {
            None => Ok(()),
            Some(((x, y), _)) => Err(Error::Invalid(format!(
                "cell {x},{y} is {given} alive, but lies outside the board or the margin"
            ))),
        }
    }

    pub(in crate::reverse) fn is_some(&self) -> bool {
        self.0.is_some()
    }

    pub(in crate::reverse) fn get(&self, x: i64, y: i64) -> Option<bool> {
        self.0.as_ref().filter(|pins| pins.frame.contains(x, y))?.get(x, y)
    }

    pub(in crate::reverse) fn area(&self) -> Rect {
        self.0.as_ref().map_or(Rect::default(), |pins| pins.frame)
    }

    /// Each cell, with its state.
    pub(in crate::reverse) fn each(&self) -> impl Iterator<Item = ((i64, i64), bool)> {
        self.area().cells().filter_map(|(x, y)| Some(((x, y), self.get(x, y)?)))
    }

    pub(in crate::reverse) fn admit(&self, pattern: &Pattern) -> bool {
        self.each().all(|((x, y), alive)| (pattern.cells.get(x, y) != pattern.background) == alive)
    }
}
