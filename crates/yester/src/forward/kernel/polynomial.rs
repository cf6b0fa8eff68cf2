//! Any function of the 3×3 block, as a polynomial over GF(2).
//!
//! Its terms are grouped by their factors among the centre and the four cells beside it. That leaves
//! 32 coefficients, each a function of the corners, of which a rule with any symmetry has far fewer
//! that differ. A coefficient is in turn four functions of the upper corners, and those are only 16.

use std::cell::Cell;

use super::circuits::Circuit;
use super::lanes::{Bits, Lanes};
use crate::Rule;

/// The cells, from the lowest bit of a term's index.
const FACTORS: [(i64, i64); 9] =
    [(-1, -1), (1, -1), (-1, 1), (1, 1), (0, -1), (0, 1), (-1, 0), (1, 0), (0, 0)];
/// The functions of the upper corners come first among the values, each at its own terms as bits.
const SIMPLE: usize = 16;
/// A power of two, so that a mask takes the place of a bounds check.
const VALUES: usize = 64;

#[derive(Clone, Copy)]
pub(crate) struct Terms {
    /// The coefficients that need the lower corners too, as four simple values each.
    compound: [[u8; 4]; 32],
    count: usize,
    /// Which value each coefficient is.
    coefficients: [u8; 32],
}

impl Terms {
    pub(super) fn new(rule: &Rule) -> Self {
        let mut terms: [bool; 512] = std::array::from_fn(|index| {
            let is_set = |at: usize| index >> at & 1 == 1;
            rule.next_state(|dx, dy| {
                FACTORS.iter().position(|&it| it == (dx, dy)).is_some_and(is_set)
            })
        });
        // The Möbius transform.
        for (bit, index) in (0..9).flat_map(|bit| (0..512).map(move |index| (1 << bit, index))) {
            terms[index] ^= index & bit != 0 && terms[index ^ bit];
        }
        let simple = |terms: &[bool]| terms.iter().rfold(0, |bits, &it| bits << 1 | u8::from(it));
        let (mut compound, mut count) = ([[0; 4]; 32], 0);
        let coefficients = std::array::from_fn(|index| {
            match [0, 4, 8, 12].map(|at| simple(&terms[16 * index + at..][..4])) {
                [only, 0, 0, 0] => only,
                parts => {
                    let at = compound[..count].iter().position(|&it| it == parts).unwrap_or(count);
                    (compound[at], count) = (parts, count.max(at + 1));
                    (SIMPLE + at) as u8
                }
            }
        });
        Self { compound, count, coefficients }
    }

    /// Roughly the CPU cycles for a vector of cells.
    pub(super) fn cycles(&self) -> usize {
        50 + 4 * self.count
    }
}

/// Room for the values of two cells.
pub(super) struct Values<V>([Cell<[V; 2]>; VALUES]);

impl<V: Bits> Values<V> {
    #[inline(always)]
    pub(super) fn new<L: Lanes<Vector = V>>(lanes: L) -> Self {
        let zero = lanes.splat(0);
        let values = Self(std::array::from_fn(|_| Cell::new([zero; 2])));
        values.0[1].set([!zero; 2]);
        values
    }

    #[inline(always)]
    fn get(&self, index: u8) -> [V; 2] {
        self.0[usize::from(index) % VALUES].get()
    }
}

#[derive(Clone, Copy)]
pub(super) struct Polynomial<'a, V> {
    pub(super) terms: &'a Terms,
    pub(super) values: &'a Values<V>,
}

/// `low + factor * high`, for two cells.
#[inline(always)]
fn joined<L: Lanes>(
    lanes: L,
    low: [L::Vector; 2],
    factor: [L::Vector; 2],
    high: [L::Vector; 2],
) -> [L::Vector; 2] {
    [lanes.and_xor(high[0], factor[0], low[0]), lanes.and_xor(high[1], factor[1], low[1])]
}

impl<V: Bits> Polynomial<'_, V> {
    /// The polynomial in two factors that has these four values as its coefficients.
    #[inline(always)]
    fn of_two<L: Lanes<Vector = V>>(
        &self,
        lanes: L,
        parts: [u8; 4],
        factors: [[V; 2]; 2],
    ) -> [V; 2] {
        let ([a, b, c, d], [first, second], values) = (parts, factors, self.values);
        let low = joined(lanes, values.get(a), first, values.get(b));
        joined(lanes, low, second, joined(lanes, values.get(c), first, values.get(d)))
    }
}

impl<L: Lanes> Circuit<L> for Polynomial<'_, L::Vector> {
    type Row = [L::Vector; 3];

    #[inline(always)]
    fn row(&self, _: L, west: L::Vector, centre: L::Vector, east: L::Vector) -> Self::Row {
        [west, centre, east]
    }

    #[inline(always)]
    fn next(&self, lanes: L, [a, b, c, d]: [Self::Row; 4]) -> [L::Vector; 2] {
        let (Terms { compound, count, coefficients }, values) = (self.terms, &self.values.0);
        let (west, east) = ([a[0], b[0]], [a[2], b[2]]);
        let both = [west[0] & east[0], west[1] & east[1]];
        for index in 1..SIMPLE / 2 {
            let mut sum = [lanes.splat(0); 2];
            for (bit, term) in [(1, west), (2, east), (4, both)] {
                if index & bit != 0 {
                    sum = [sum[0] ^ term[0], sum[1] ^ term[1]];
                }
            }
            values[2 * index].set(sum);
            values[2 * index + 1].set([!sum[0], !sum[1]]);
        }
        for (&parts, value) in compound[..*count].iter().zip(&values[SIMPLE..]) {
            value.set(self.of_two(lanes, parts, [[c[0], d[0]], [c[2], d[2]]]));
        }

        let (upright, mut halves) = ([[a[1], b[1]], [c[1], d[1]]], [west; 2]);
        let (west, east) = ([b[0], c[0]], [b[2], c[2]]);
        for (half, parts) in
            halves.iter_mut().zip(coefficients.as_chunks::<4>().0.as_chunks::<4>().0)
        {
            let low = self.of_two(lanes, parts[0], upright);
            let low = joined(lanes, low, west, self.of_two(lanes, parts[1], upright));
            let high = self.of_two(lanes, parts[2], upright);
            let high = joined(lanes, high, west, self.of_two(lanes, parts[3], upright));
            *half = joined(lanes, low, east, high);
        }
        joined(lanes, halves[0], [b[1], c[1]], halves[1])
    }

    #[inline(always)]
    fn moved(
        [west, centre, east]: Self::Row,
        movement: impl Fn(L::Vector) -> L::Vector,
    ) -> Self::Row {
        [movement(west), movement(centre), movement(east)]
    }
}
