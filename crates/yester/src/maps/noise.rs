//! Random numbers that are a function of the place, so that any part of a world can be made alone.

use std::ops::Range;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::Result;
use crate::board::{Grid, Rect};

/// The bits in the number that each cell draws.
const BITS: u32 = 16;
/// The fill at which every cell is a wall.
pub(super) const FULL: u32 = 1 << BITS;

/// The cells whose random number is under `fill`. A greater fill only adds to them.
///
/// Each row has its own stream of ChaCha8, in which each 64 columns have a fixed position. Negative
/// columns lie at the far end of it, so a chunk seeks back to the start at column 0. A finite map
/// does not seek, and reads on from its margin; its seeds depend on that.
pub(super) fn scatter(rect: Rect, fill: u32, seed: u64, is_chunk: bool) -> Result<Grid> {
    let mut key = [0; 32];
    key[..8].copy_from_slice(&seed.to_le_bytes());
    key[8..11].copy_from_slice(b"map");
    let mut random = ChaCha8Rng::from_seed(key);

    let left = rect.x & !63;
    let mut cells = Grid::new(Rect { x: left, width: rect.right() - left, ..rect })?;
    for y in rect.rows() {
        random.set_stream(y as u64);
        for (word, x) in cells.row_mut(y).iter_mut().zip((left..).step_by(64)) {
            if x == left || (x == 0 && is_chunk) {
                random.set_word_pos(u128::from(x as u64 / 64) * u128::from(2 * BITS));
            }
            // 64 comparisons at once, from the lowest bit up.
            let is_under = (0..BITS).fold(0, |is_under, bit| match fill >> bit & 1 {
                1 => is_under | !random.next_u64(),
                _ => is_under & !random.next_u64(),
            });
            *word = if fill == FULL { u64::MAX } else { is_under };
        }
    }
    cells.reframed(rect)
}

/// 64 bits that are unrelated to those of any place nearby. The mixer is that of SplitMix64.
pub(super) fn mix(x: i64, y: i64, seed: u64) -> u64 {
    let mut bits = (seed ^ (y as u64) << 32 ^ x as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}

/// From 0 to 255, and unrelated to its neighbours.
pub(super) fn white_noise(x: i64, y: i64, seed: u64) -> u32 {
    (mix(x, y, seed) >> 56) as u32
}

/// From 0 to 255, in hills and hollows about four cells across: white noise on a coarser lattice,
/// interpolated bilinearly.
pub(super) fn value_noise(x: i64, y: i64, seed: u64) -> u32 {
    let between = |a: u32, b: u32, at: i64| a * (4 - (at & 3) as u32) + b * (at & 3) as u32;
    let row = |y| between(white_noise(x >> 2, y, seed), white_noise((x >> 2) + 1, y, seed), x);
    between(row(y >> 2), row((y >> 2) + 1), y) / 16
}

/// A row of such noise whose hills are eight cells across. It is made in `buffer`.
pub(super) fn smooth_row(columns: Range<i64>, y: i64, seed: u64, buffer: &mut Vec<u8>) -> &[u8] {
    let knot = |x| {
        let [above, below] = [0, 1].map(|down| white_noise(x, (y >> 3) + down, seed));
        above * (8 - (y & 7) as u32) + below * (y & 7) as u32
    };
    let (first, length) = (columns.start >> 3, (columns.end - columns.start) as usize);
    buffer.resize(length + 16, 0);
    let mut left = knot(first);
    for (cells, x) in buffer.as_chunks_mut::<8>().0.iter_mut().zip(first + 1..) {
        let right = knot(x);
        // Four cells at a time, each in 16 bits of a word.
        let four = |shares: u64| {
            let sums =
                u64::from(left) * (0x0008_0008_0008_0008 - shares) + u64::from(right) * shares;
            sums >> 6 & 0x00FF_00FF_00FF_00FF
        };
        *cells = (four(0x0006_0004_0002_0000) | four(0x0007_0005_0003_0001) << 8).to_le_bytes();
        left = right;
    }
    &buffer[(columns.start & 7) as usize..][..length]
}
