//! Counting parents a cell at a time, for rules of radius 1.
//!
//! This is the transfer-matrix method, with a boundary that moves one cell at a time. Partial parents
//! that agree in their last two rows and two cells have the same completions, so only their number is
//! kept. The work depends on the search box's shorter side, and not on the count.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::board::Rect;
use crate::resume::damaged;
use crate::reverse::problem::Problem;
use crate::{Cancel, Edges, Error, Result};

/// Two rows and three cells must fit in a word.
const MAX_WIDTH: i64 = 30;
/// Entries of a table that are advanced in a unit of work.
const ENTRIES_PER_WORK: u64 = 20;

/// How far the method has come. The names of the fields are part of a checkpoint.
#[derive(Serialize, Deserialize)]
pub(super) struct Table {
    /// How many backgrounds are done, and their parents.
    backgrounds: usize,
    total: u128,
    /// How many cells are done, on the next background.
    cells: i64,
    /// The partial parents: by their last cells, and by their population if that is limited.
    counts: Vec<((u64, u64), u128)>,
}

impl Default for Table {
    fn default() -> Self {
        Self { backgrounds: 0, total: 0, cells: 0, counts: vec![((0, 0), 1)] }
    }
}

impl Table {
    pub(super) fn place(&self) -> (usize, i64) {
        (self.backgrounds, self.cells)
    }

    /// Of advancing it by a cell.
    pub(super) fn work(&self) -> u64 {
        self.counts.len() as u64 / ENTRIES_PER_WORK
    }
}

pub(super) enum Advanced {
    Table(Table),
    Total(u128),
    /// The table would not fit in memory.
    TooMany,
}

pub(super) struct Transfer {
    problem: Arc<Problem>,
    search_box: Rect,
    /// The box and two cells all round, which are all that its blocks read.
    whole: Rect,
    /// The shorter side of that. Rows run along it.
    width: i64,
    backgrounds: Vec<bool>,
    /// By [`block`](Self::block).
    next_states: [bool; 512],
}

impl Transfer {
    /// There is none if the problem does not suit this method.
    pub(super) fn new(problem: &Arc<Problem>) -> Option<Self> {
        let (search_box, backgrounds) = (problem.search_box?, problem.start_backgrounds(1));
        let whole = search_box.grown(2);
        let width = whole.width.min(whole.height);
        let is_pinned_outside = |((x, y), alive): (_, bool)| {
            !search_box.contains(x, y) && backgrounds.contains(&!alive)
        };
        if problem.radius() > 1
            || problem.target.edges == Edges::Wrap
            || problem.conditions.symmetry.is_some()
            || problem.conditions.pins.each().chain(problem.kept.each()).any(is_pinned_outside)
            || width > MAX_WIDTH
        {
            return None;
        }
        let (problem, next_states) = (problem.clone(), [false; 512]);
        let mut transfer = Self { problem, search_box, whole, width, backgrounds, next_states };
        transfer.next_states = std::array::from_fn(|index| {
            let is_alive =
                |dx, dy| index & transfer.block(transfer.bit(transfer.turned(dx, dy))) != 0;
            transfer.problem.target.rule.next_state(is_alive)
        });
        Some(transfer)
    }

    fn turned(&self, x: i64, y: i64) -> (i64, i64) {
        if self.whole.width == self.width { (x, y) } else { (y, x) }
    }

    /// The newest cell is the lowest bit, at the bottom right of its block.
    fn bit(&self, (x, y): (i64, i64)) -> u64 {
        1 << ((1 - y) * self.width + 1 - x)
    }

    /// The newest 3×3 block of the last cells, as nine bits.
    fn block(&self, cells: u64) -> usize {
        (cells & 7 | (cells >> self.width & 7) << 3 | (cells >> (2 * self.width) & 7) << 6) as usize
    }

    /// Adds the next cell to every partial parent.
    pub(super) fn advance(
        &self,
        table: &Table,
        max_states: usize,
        stop: &Cancel,
    ) -> Result<Advanced> {
        let Some(&background) = self.backgrounds.get(table.backgrounds) else {
            return Ok(Advanced::Total(table.total));
        };
        let area = self.whole.area() as i64;
        if !(0..=area).contains(&table.cells) {
            return Err(damaged("its count is outside the board"));
        }
        if table.cells == area {
            let total = table.counts.iter().try_fold(table.total, |sum, it| sum.checked_add(it.1));
            let (backgrounds, total) = (table.backgrounds + 1, total.ok_or_else(too_many)?);
            return Ok(Advanced::Table(Table { backgrounds, total, ..Table::default() }));
        }

        let (problem, column, row) =
            (&self.problem, table.cells % self.width, table.cells / self.width);
        let (target, most) = (&problem.target, problem.conditions.max_population);
        let (dx, dy) = self.turned(column, row);
        let (x, y) = (self.whole.x + dx, self.whole.y + dy);
        let is_inside = self.search_box.contains(x, y);
        let fixed = match is_inside {
            true => problem.pinned(x, y),
            false => Some(background || target.edges == Edges::Live),
        };
        let wanted = match problem.is_beyond_margin(x - 1, y - 1) {
            _ if column < 2 || row < 2 => None,
            true => Some(target.rule.next_background(background)),
            false => problem.wanted(x - 1, y - 1),
        };
        let (mut next, kept) = (FxHashMap::default(), self.bit((-1, -1)) - 1);
        for &((state, population), count) in &table.counts {
            stop.check()?;
            for alive in [false, true].into_iter().filter(|&alive| fixed != Some(!alive)) {
                let cells = state << 1 | u64::from(alive);
                let is_counted = is_inside && alive != background && most.is_some();
                let population = population.saturating_add(is_counted.into());
                if wanted != Some(!self.next_states[self.block(cells)])
                    && most.is_none_or(|most| population <= most)
                {
                    let total: &mut u128 = next.entry((cells & kept, population)).or_default();
                    *total = total.checked_add(count).ok_or_else(too_many)?;
                }
            }
        }
        if next.len() > max_states {
            return Ok(Advanced::TooMany);
        }
        Ok(Advanced::Table(Table {
            cells: table.cells + 1,
            counts: next.into_iter().collect(),
            ..*table
        }))
    }
}

fn too_many() -> Error {
    Error::TooLarge("the count passed 2^128, which is the limit".into())
}
