//! The order in which dots are tried, which decides how long a picture takes.
//!
//! A recipe fires its gliders from one side of the picture. Those of any two dots in a row cross, so on
//! average they must be 20 generations apart. But the usual recipe's gliders are not level, which
//! leaves only 8 generations to wait for a dot further along the row one way, and 32 for one the other
//! way. So each side *sweeps* along its outermost row. Any other dot or recipe would leave gaps in the
//! traffic that nothing can use: a random choice takes over twice as long.

use std::collections::BTreeSet;

use rand_chacha::ChaCha8Rng;

use super::recipe::Recipe;
use super::shadow::{Dots, Pair};
use crate::chance::Chance;

/// The next dot along would get in the way of the last, so a sweep moves on by at least so many.
const STRIDE: i64 = 2;

/// The free dots of one recipe.
struct Sweep {
    /// The axis along which its gliders come, and their heading on it.
    axis: usize,
    inward: i64,
    /// The way along a row in which the next dot can soonest follow.
    onward: i64,
    /// For each: how deep its row is from the side, how far along that it lies, and its number.
    dots: BTreeSet<(i64, i64, u32)>,
}

impl Sweep {
    fn new(recipe: &Recipe) -> Self {
        let (first, others) = (&recipe.gliders()[0], &recipe.gliders()[1..]);
        let axis = match others {
            // A lone glider comes from two sides, so each heading is given a different one.
            [] => usize::from(first.heading[0] == first.heading[1]),
            _ => usize::from(others.iter().any(|it| it.heading[0] != first.heading[0])),
        };
        let (inward, second) = (first.heading[axis], others.first().unwrap_or(first));
        let leader =
            if inward * (first.offset(axis) - second.offset(axis)) > 0 { first } else { second };
        Self { axis, inward, onward: leader.heading[1 - axis], dots: BTreeSet::new() }
    }

    fn side(&self) -> usize {
        2 * self.axis + usize::from(self.inward > 0)
    }

    fn key(&self, place: [i64; 2], dot: u32) -> (i64, i64, u32) {
        (self.inward * place[self.axis], self.onward * place[1 - self.axis], dot)
    }

    /// The first dot in a row from this far along.
    fn next(&self, row: i64, along: i64) -> Option<u32> {
        self.dots.range((row, along, 0)..(row + 1, i64::MIN, 0)).next().map(|&(_, _, dot)| dot)
    }
}

pub(super) struct Sweeps<'a> {
    pub(super) dots: Dots<'a>,
    /// One for each recipe.
    sweeps: Vec<Sweep>,
    /// For each side, the pair that it took last.
    latest: [Option<Pair>; 4],
}

impl<'a> Sweeps<'a> {
    pub(super) fn new(dots: Dots<'a>, recipes: &[Recipe]) -> Self {
        let mut sweeps =
            Self { dots, sweeps: recipes.iter().map(Sweep::new).collect(), latest: [None; 4] };
        sweeps.add_freed();
        sweeps
    }

    fn add_freed(&mut self) {
        for Pair { dot, recipe } in self.dots.freed.drain(..) {
            let sweep = &mut self.sweeps[recipe as usize];
            sweep.dots.insert(sweep.key(self.dots.places[dot as usize], dot));
        }
    }

    pub(super) fn take(&mut self, pair @ Pair { dot, recipe }: Pair) {
        self.latest[self.sweeps[recipe as usize].side()] = Some(pair);
        for sweep in &mut self.sweeps {
            sweep.dots.remove(&sweep.key(self.dots.places[dot as usize], dot));
        }
        self.dots.remove(dot);
        self.add_freed();
    }

    /// The pairs to try in one generation, in order.
    pub(super) fn candidates(&self, random: &mut ChaCha8Rng) -> Vec<Pair> {
        let mut pairs = Vec::new();
        for side in 0..4 {
            let (own, first) =
                ((0..).zip(&self.sweeps).filter(|(_, it)| it.side() == side), pairs.len());
            if let Some(Pair { dot, recipe }) = self.latest[side] {
                let last = &self.sweeps[recipe as usize];
                let (row, along, _) = last.key(self.dots.places[dot as usize], dot);
                let alike = own.clone().filter(|(_, it)| it.onward == last.onward);
                let next = |(recipe, it): (u32, &Sweep)| {
                    Some(Pair { dot: it.next(row, along + STRIDE)?, recipe })
                };
                pairs.extend(alike.filter_map(next));
            }
            let outermost = own.clone().filter_map(|(_, it)| Some(it.dots.first()?.0)).min();
            if let Some(row) = outermost.filter(|_| pairs.len() == first) {
                pairs.extend(own.filter_map(|(recipe, it)| {
                    Some(Pair { dot: it.next(row, i64::MIN)?, recipe })
                }));
                // The seed chooses the end at which a sweep begins.
                let count = pairs.len() - first;
                pairs[first..].rotate_left(random.below(count));
            }
        }
        pairs
    }
}
