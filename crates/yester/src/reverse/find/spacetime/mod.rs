//! A question once it has been checked: every cell of every generation as a literal.
//!
//! Whatever makes two cells equal, such as a symmetry, the period or a name in a file, gives them one
//! variable. Every other condition is a [`Bound`]. So an answer is a value for each variable, under which
//! the bounds hold and each *site*, which is one cell's step to the next generation, obeys the rule.

mod bounds;
mod build;
mod replay;

use rustc_hash::FxHashSet;

pub(super) use self::bounds::{Bound, Term};
use super::Find;
use super::question::Extreme;
use crate::board::{Grid, Rect};
use crate::reverse::cnf::{Generation, Lit};
use crate::rule::Transitions;

/// Past so many neighbours, a list of every site's would take more memory than leaving out repeats saves.
const MAX_COMPARED_NEIGHBOURS: u32 = 120;

pub(super) struct Spacetime {
    pub(super) find: Find,
    /// The box.
    pub(super) frame: Rect,
    /// All lie in the box, but for one that only repeats the first, which has moved with it.
    pub(super) generations: Vec<Generation>,
    /// For each generation, the cells that need not follow from the one before.
    waived: Vec<Grid>,
    pub(super) variables: usize,
    pub(super) bounds: Vec<Bound>,
    /// The least and the greatest rule, if the search chooses one.
    pub(super) rule_range: Option<[Transitions; 2]>,
}

/// A cell of a generation. That and its neighbours decide the same cell of the next.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) generation: usize,
    pub(super) x: i64,
    pub(super) y: i64,
}

impl Spacetime {
    /// The literal that holds if the cell so far from `place` is alive.
    pub(super) fn alive(&self, Place { generation, x, y }: Place, (dx, dy): (i64, i64)) -> Lit {
        self.generations[generation].alive(x + dx, y + dy)
    }

    /// The literal that holds if the cell is alive a generation later.
    pub(super) fn next(&self, place: Place) -> Lit {
        self.alive(Place { generation: place.generation + 1, ..place }, (0, 0))
    }

    /// Every site that must obey the rule, but for those that say the same as an earlier one.
    pub(super) fn sites(&self) -> impl Iterator<Item = Place> {
        let (rule, mut seen) = (&self.find.rule, FxHashSet::default());
        let all = self.generations.windows(2).enumerate().flat_map(move |(generation, pair)| {
            let reach = pair[0].rect.grown(rule.radius().into()).union(pair[1].rect);
            let obeying =
                reach.cells().filter(move |&(x, y)| !self.waived[generation + 1].get(x, y));
            obeying.map(move |(x, y)| Place { generation, x, y })
        });
        all.filter(move |&place| {
            if rule.neighbours() > MAX_COMPARED_NEIGHBOURS || self.rule_range.is_some() {
                return true;
            }
            let mut cells: Vec<_> = rule.offsets().map(|by| self.alive(place, by)).collect();
            if rule.is_totalistic() {
                cells.sort_unstable();
            }
            seen.insert((cells, self.alive(place, (0, 0)), self.next(place)))
        })
    }

    /// A literal for each cell that a population counts.
    fn counted(&self) -> impl Iterator<Item = Lit> {
        self.find.counted.iter().flat_map(|&it| self.generations[it as usize].marks.iter().copied())
    }

    /// The literals of which as few as possible are to hold. There are none if any answer will do.
    pub(super) fn costs(&self) -> Vec<Lit> {
        let cost = |extreme| self.counted().map(|it| it.is(extreme == Extreme::Smallest)).collect();
        self.find.extreme.map(cost).unwrap_or_default()
    }

    /// How many of those hold.
    pub(super) fn cost(&self, values: &[bool]) -> usize {
        self.costs().iter().filter(|lit| lit.holds(values)).count()
    }

    pub(super) fn population(&self, values: &[bool]) -> u64 {
        self.counted().filter(|lit| lit.holds(values)).count() as u64
    }

    /// Whether the bounds hold.
    pub(super) fn admits(&self, values: &[bool]) -> bool {
        self.bounds.iter().all(|bound| bound.holds(values))
    }
}
