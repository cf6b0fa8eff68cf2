//! How fast this CPU can issue vector instructions.

use std::hint::black_box;
use std::time::Instant;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

const CHAINS: usize = 12;
const TURNS: usize = 4_000_000;

/// Bits a second through the widest instructions. Additions are timed: they use the same units as
/// logic does, and the compiler cannot merge them.
pub(crate) fn bit_rate() -> f64 {
    dispatch!(crate::simd::level(), simd => add(simd))
}

#[inline(always)]
fn add<S: Simd>(simd: S) -> f64 {
    let mut sums = black_box([S::u64s::splat(simd, 1); CHAINS]);
    let started = Instant::now();
    for _ in 0..TURNS {
        for at in 0..CHAINS {
            sums[at] += sums[(at + CHAINS / 2) % CHAINS];
        }
    }
    let bits = 8 * size_of_val(&black_box(sums));
    (bits * TURNS) as f64 / started.elapsed().as_secs_f64()
}
