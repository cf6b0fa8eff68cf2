//! How fast this CPU can issue the instructions that the kernels are made of.

use std::hint::black_box;
use std::time::Instant;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

const CHAINS: usize = 14;
const TURNS: usize = 4_000_000;

/// Bits a second through the widest logic instructions.
pub(crate) fn bit_rate() -> f64 {
    dispatch!(crate::simd::level(), simd => time(simd))
}

#[inline(always)]
fn time<S: Simd>(simd: S) -> f64 {
    let mut chains = black_box([S::u64s::splat(simd, 1); CHAINS]);
    let started = Instant::now();
    for _ in 0..TURNS {
        for at in 0..CHAINS {
            let (a, b, c) = (chains[at], chains[(at + 1) % CHAINS], chains[(at + 2) % CHAINS]);
            // With AVX-512 it is one instruction of three inputs, and some CPUs issue only half as many of those.
            // Without, an addition uses the same units as logic does, and the compiler cannot merge two.
            chains[at] = if S::u64s::LEN == 8 { a ^ b & c } else { a + b };
        }
    }
    let bits = 8 * size_of_val(&black_box(chains));
    (bits * TURNS) as f64 / started.elapsed().as_secs_f64()
}
