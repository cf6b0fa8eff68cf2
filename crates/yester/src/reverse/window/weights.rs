//! Tables of 64 numbers about a block, as four vectors, and the ways to spread them over its 512 states.
//!
//! A *column* of a block has 3 bits, with its top cell lowest. A *pair* is a column's upper or lower two
//! cells. A loop over a block's states takes each state of one outer column in turn, and for each, four
//! *quarters* of sixteen lanes. A quarter has the middle column's top and bottom cells. Its two halves differ
//! in the centre cell, and in each half the eight lanes are the states of the other outer column.
//!
//! Every sum is taken in a fixed order, so that it rounds alike on every CPU.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, f32x16};

/// A weight for each state of one column.
pub(super) type Column = [f32; 8];

/// Either an *overlap*, which is about two columns and lies in quarters; or a *message*, which is about
/// three pairs and has the left one highest.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Weights<T = f32>(pub(super) [[T; 16]; 4]);

/// The same in registers.
pub(super) type Vectors<S> = [f32x16<S>; 4];

impl Weights {
    pub(super) const ONES: Self = Self([[1.0; 16]; 4]);

    #[inline(always)]
    pub(super) fn of<S: Simd>([a, b, c, d]: Vectors<S>) -> Self {
        Self([a.into(), b.into(), c.into(), d.into()])
    }

    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S) -> Vectors<S> {
        let [a, b, c, d] = &self.0;
        [load(simd, a), load(simd, b), load(simd, c), load(simd, d)]
    }
}

/// The state of the middle column in one lane of a quarter.
#[inline(always)]
pub(super) const fn middle(quarter: usize, lane: usize) -> usize {
    quarter & 1 | lane >> 2 & 2 | (quarter & 2) << 1
}

/// The quarter and the half for a state of the middle column.
#[inline(always)]
pub(super) const fn place(column: usize) -> (usize, usize) {
    (column & 1 | column >> 1 & 2, column >> 1 & 1)
}

#[inline(always)]
pub(super) const fn upper(column: usize) -> usize {
    column & 3
}

#[inline(always)]
pub(super) const fn lower(column: usize) -> usize {
    column >> 1
}

/// The lanes for one state of the outer column and one quarter: of a message about the block's `upper` or
/// `lower` pairs, which may be [`turned`], or of an `overlap` of that column and the middle one.
macro_rules! spread {
    ($vector:ident, $simd:expr, overlap $overlap:ident, $outer:expr, $at:expr) => {
        lanes!($vector, $simd, |lane| {
            let (quarter, half) = super::weights::place($outer);
            $overlap[quarter][8 * half + middle($at, lane)]
        })
    };
    ($vector:ident, $simd:expr, turned $pair:ident $message:ident, $outer:expr, $at:expr) => {
        lanes!($vector, $simd, |lane| {
            let pair = super::weights::$pair;
            $message[pair(middle($at, lane))][4 * pair($outer) + pair(lane % 8)]
        })
    };
    ($vector:ident, $simd:expr, $pair:ident $message:ident, $outer:expr, $at:expr) => {
        lanes!($vector, $simd, |lane| {
            let pair = super::weights::$pair;
            $message[pair($outer)][4 * pair(middle($at, lane)) + pair(lane % 8)]
        })
    };
}
pub(super) use spread;

/// An array of four, written out. A loop or a closure might not be inlined, and would then lack its caller's
/// vector instructions.
macro_rules! four {
    (|$at:ident| $item:expr) => {
        [four!($at = 0, $item), four!($at = 1, $item), four!($at = 2, $item), four!($at = 3, $item)]
    };
    ($at:ident = $value:literal, $item:expr) => {{
        let $at: usize = $value;
        $item
    }};
}
pub(super) use four;

/// A vector, from an expression for each lane. The compiler turns that into shuffles.
macro_rules! lanes {
    ($vector:ident, $simd:expr, |$lane:ident| $item:expr) => {
        fearless_simd::$vector::from_fn(
            $simd,
            #[inline(always)]
            |$lane| $item,
        )
    };
}
pub(super) use lanes;

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, numbers: &[f32; 16]) -> f32x16<S> {
    f32x16::load_array_ref(simd, numbers)
}

/// A message by its middle pair, then its right one and then its left one.
#[inline(always)]
pub(super) fn turned<S: Simd>([a, b, c, d]: Vectors<S>) -> Weights {
    let ((even_low, even_high), (odd_low, odd_high)) = (a.interleave(c), b.interleave(d));
    let ((a, b), (c, d)) = (even_low.interleave(odd_low), even_high.interleave(odd_high));
    Weights::of([a, b, c, d])
}

/// An overlap that is read with its two columns exchanged. Their top cells change places as it is stored, and
/// the rest as it is loaded, since the compiler makes far slower code of both at once.
#[derive(Clone, Copy)]
pub(super) struct Transposed(Weights);

impl Transposed {
    pub(super) const ONES: Self = Self(Weights::ONES);

    #[inline(always)]
    pub(super) fn of<S: Simd>(simd: S, overlap: Vectors<S>) -> Self {
        Self(Weights::of(four!(|at| {
            lanes!(f32x16, simd, |lane| overlap[at & 2 | lane & 1][lane & 14 | at & 1])
        })))
    }

    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S) -> Vectors<S> {
        let tops = self.0.load(simd);
        four!(|at| lanes!(f32x16, simd, |lane| {
            tops[lane >> 1 & 2 | at & 1][(lane & 2) << 2 | (at & 2) << 1 | lane >> 2 & 2 | lane & 1]
        }))
    }
}

/// The sum of an overlap.
#[inline(always)]
pub(super) fn overlap_total<S: Simd>([a, b, c, d]: Vectors<S>) -> f32 {
    let ((a0, a1), (b0, b1), (c0, c1), (d0, d1)) = (a.split(), b.split(), c.split(), d.split());
    total(a0 + b0 + a1 + b1 + c0 + d0 + c1 + d1)
}

#[inline(always)]
pub(super) fn total<S: Simd>(eight: f32x8<S>) -> f32 {
    let (low, high) = eight.split();
    let four = low + high;
    (four[0] + four[2]) + (four[1] + four[3])
}
