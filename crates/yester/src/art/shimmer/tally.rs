//! Counting live cells under all the moves at once.

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::cone::Cone;

/// The bits of a count: enough for the largest disturbance in each counted generation.
const BITS: usize = 13;
/// Each count takes about as long as stepping, so only so many generations are counted.
const COUNTED: usize = 4;

/// A count for each lane, with a vector for each of its bits.
pub(super) struct Tally([[u64; 4]; BITS]);

impl Tally {
    /// The cells that live between the start and the last generation, at even intervals.
    #[inline(always)]
    pub(super) fn survivors<S: Simd>(simd: S, cone: &Cone<S>, steps: usize) -> Self {
        let mut bits = [u64x4::splat(simd, 0); BITS];
        for part in 1..=COUNTED {
            for (_, _, row) in cone.disturbed_rows((part * steps).div_ceil(COUNTED + 1)) {
                row.iter().for_each(
                    #[inline(always)]
                    |&cell| add(&mut bits, cell),
                );
            }
        }
        Self(bits.map(|bit| bit.to_array()))
    }

    /// The live cells of the last generation that lie where none should.
    #[inline(always)]
    pub(super) fn strays<S: Simd>(
        simd: S,
        cone: &Cone<S>,
        steps: usize,
        is_outside: impl Fn(i64, i64) -> bool,
    ) -> Self {
        let mut bits = [u64x4::splat(simd, 0); BITS];
        for (left, y, row) in cone.disturbed_rows(steps) {
            for (x, &cell) in (left..).zip(row) {
                if is_outside(x, y) {
                    add(&mut bits, cell);
                }
            }
        }
        Self(bits.map(|bit| bit.to_array()))
    }

    #[inline(always)]
    pub(super) fn of(&self, lane: usize) -> f32 {
        let bits = self.0.iter().rev().map(|bit| (bit[lane / 64] >> (lane % 64) & 1) as u32);
        bits.fold(0, |count, bit| count << 1 | bit) as f32
    }
}

#[inline(always)]
fn add<S: Simd>(bits: &mut [u64x4<S>; BITS], mut carry: u64x4<S>) {
    for bit in bits {
        (*bit, carry) = (*bit ^ carry, *bit & carry);
    }
}
