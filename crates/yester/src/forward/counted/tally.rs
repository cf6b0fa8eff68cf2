//! Adding up many rows of cells as bits, with the carry-save adders of Harley and Seal's population count.

use fearless_simd::prelude::*;

use super::Count;
use super::strip::Strip;
use crate::forward::buffer::Aligned;
use crate::forward::kernel::lanes::MAX_WORDS;
use crate::forward::running_sums::Offset;

/// Enough for the taps of a circle at the largest radius.
const MAX_PLANES: usize = 14;

/// A cell of the boundary, as it lies from each cell whose count it changes.
#[derive(Clone, Copy)]
pub(super) struct Tap {
    pub(super) offset: Offset,
    pub(super) leaves: bool,
}

/// A number for each cell of a row, as a row of bits for each of its own, lowest first.
pub(super) struct Planes {
    words: Aligned<u64>,
    stride: usize,
    used: usize,
    /// A tap that leaves is tallied if its cell is dead, so each number is too large by this.
    excess: u32,
}

impl Planes {
    /// For rows of at most so many words.
    pub(super) fn new(words: usize) -> Self {
        let stride = words.next_multiple_of(MAX_WORDS);
        Self { words: Aligned::new((MAX_PLANES + 1) * stride), stride, used: 0, excess: 0 }
    }

    /// Sets the first so many words to the live cells that enter in row `y`, less those that leave.
    #[inline(always)]
    pub(super) fn tally<S: Simd>(
        &mut self,
        simd: S,
        strip: &Strip,
        taps: &[Tap],
        y: isize,
        words: usize,
    ) {
        self.used = (taps.len().ilog2() as usize + 1).max(3);
        self.excess = taps.iter().map(|tap| u32::from(tap.leaves)).sum();
        let (lanes, stride) = (S::u64s::LEN, self.stride);
        let (length, zero) = (words.next_multiple_of(lanes), S::u64s::splat(simd, 0));
        if taps.len() <= 4 {
            let (four, (ones, rest)) =
                (Four::new(strip, taps, y, length), self.words.split_at_mut(stride));
            for at in (0..length / lanes).map(|at| at * lanes) {
                let sum = four.added(simd, at, zero, zero);
                sum[0].store_slice(&mut ones[at..at + lanes]);
                sum[1].store_slice(&mut rest[at..at + lanes]);
                sum[2].store_slice(&mut rest[stride + at..][..lanes]);
            }
            return;
        }
        let (low, high) = self.words.split_at_mut(5 * stride);
        let mut planes = low.chunks_exact_mut(stride).map(|plane| &mut plane[..length]);
        let mut low = [(); 5].map(|()| planes.next().expect("there are five"));
        low.iter_mut().for_each(|plane| plane.fill(0));
        high[..self.used.saturating_sub(4) * stride].fill(0);
        // Sixteen taps carry out of four bits only once, so the higher planes are seldom touched.
        for sixteen in taps.chunks(16) {
            let [ones, twos, fours, eights, carries] = &mut low;
            for four in sixteen.chunks(4) {
                let four = Four::new(strip, four, y, length);
                for at in (0..length / lanes).map(|at| at * lanes) {
                    let sum = four.added(simd, at, read(simd, ones, at), read(simd, twos, at));
                    sum[0].store_slice(&mut ones[at..at + lanes]);
                    sum[1].store_slice(&mut twos[at..at + lanes]);
                    let carry = carry_into(simd, eights, at, carry_into(simd, fours, at, sum[2]));
                    (read(simd, carries, at) | carry).store_slice(&mut carries[at..at + lanes]);
                }
            }
            for at in (0..length / lanes).map(|at| at * lanes) {
                let mut carry = read(simd, carries, at);
                zero.store_slice(&mut carries[at..at + lanes]);
                for plane in 4..self.used {
                    carry = carry_into(simd, high, (plane - 4) * stride + at, carry);
                }
            }
        }
    }

    /// The carries out of the low planes lie between those and the high ones.
    #[inline(always)]
    fn plane(&self, bit: usize) -> &[u64] {
        &self.words[(bit + usize::from(bit >= 4)) * self.stride..]
    }

    /// Adds each cell's number to its place.
    #[inline(always)]
    pub(super) fn add_to<S: Simd, V: SimdInt<S, Element: Count>>(
        &self,
        simd: S,
        numbers: &mut [V::Element],
    ) {
        // Three planes at a time are all that a polygon has.
        for first in (0..self.used).step_by(3) {
            let plane = |at: usize| self.plane((first + at).min(self.used - 1));
            let weight =
                |at: usize| V::Element::wrapping(u32::from(first + at < self.used) << (first + at));
            let (weights, excess) = (
                [0, 1, 2].map(weight),
                V::Element::wrapping(if first == 0 { self.excess } else { 0 }),
            );
            let words = plane(0).iter().zip(plane(1)).zip(plane(2));
            for (numbers, ((a, b), c)) in numbers.as_chunks_mut::<64>().0.iter_mut().zip(words) {
                for at in (0..64 / V::LEN).map(|at| at * V::LEN) {
                    let numbers = &mut numbers[at..at + V::LEN];
                    let mut sum = V::from_slice(simd, numbers) - excess;
                    for (word, weight) in [(a, weights[0]), (b, weights[1]), (c, weights[2])] {
                        sum = V::Mask::from_bitmask(simd, word >> at).select(sum + weight, sum);
                    }
                    sum.store_slice(numbers);
                }
            }
        }
    }
}

/// What a tap tallies in a row: its words shifted right, with the next words shifted left, and inverted by a mask.
#[derive(Clone, Copy)]
struct Cells<'a> {
    words: [&'a [u64]; 2],
    shifts: [u32; 2],
    mask: u64,
}

impl<'a> Cells<'a> {
    #[inline(always)]
    fn new(strip: &'a Strip, tap: Option<&Tap>, y: isize, length: usize) -> Self {
        let (words, skipped) = tap.map_or((strip.dead_row(), 0), |tap| strip.at(tap.offset, y));
        let mask = u64::from(tap.is_some_and(|tap| tap.leaves)).wrapping_neg();
        let words = [&words[..length], &words[usize::from(skipped > 0)..][..length]];
        Self { words, shifts: [skipped, (64 - skipped) % 64], mask }
    }

    #[inline(always)]
    fn get<S: Simd>(&self, simd: S, at: usize) -> S::u64s {
        let Self { words, shifts, mask } = *self;
        (read(simd, words[0], at) >> shifts[0] | read(simd, words[1], at) << shifts[1]) ^ mask
    }
}

/// Up to four taps.
struct Four<'a>([Cells<'a>; 4]);

impl<'a> Four<'a> {
    #[inline(always)]
    fn new(strip: &'a Strip, taps: &[Tap], y: isize, length: usize) -> Self {
        let mut taps = taps.iter();
        Self(seq_macro::seq!(AT in 0..4 { [#(Cells::new(strip, taps.next(), y, length),)*] }))
    }

    /// The two low bits of a number with their cells added, and the carry.
    #[inline(always)]
    fn added<S: Simd>(&self, simd: S, at: usize, ones: S::u64s, twos: S::u64s) -> [S::u64s; 3] {
        let [a, b, c, d] = &self.0;
        let (ones, first) = add3::<S>(ones, a.get(simd, at), b.get(simd, at));
        let (ones, second) = add3::<S>(ones, c.get(simd, at), d.get(simd, at));
        let (twos, carry) = add3::<S>(twos, first, second);
        [ones, twos, carry]
    }
}

#[inline(always)]
fn read<S: Simd>(simd: S, words: &[u64], at: usize) -> S::u64s {
    S::u64s::from_slice(simd, &words[at..at + S::u64s::LEN])
}

/// Adds to a vector of a plane, and gives the carry.
#[inline(always)]
fn carry_into<S: Simd>(simd: S, plane: &mut [u64], at: usize, carry: S::u64s) -> S::u64s {
    let bits = read(simd, plane, at);
    (bits ^ carry).store_slice(&mut plane[at..at + S::u64s::LEN]);
    bits & carry
}

/// The low bit of the sum, and the carry.
#[inline(always)]
fn add3<S: Simd>(a: S::u64s, b: S::u64s, c: S::u64s) -> (S::u64s, S::u64s) {
    (a ^ b ^ c, a & b | (a ^ b) & c)
}
