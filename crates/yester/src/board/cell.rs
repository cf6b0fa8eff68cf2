//! The types that callers keep cells in, and how a row of them becomes bits.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x64, u8x64};
use zerocopy::IntoBytes;

mod sealed {
    pub trait Sealed: Copy + PartialEq + From<bool> {
        /// Fails with the column of the first value that is neither 0 nor 1.
        fn pack(cells: &[Self], words: &mut [u64]) -> Result<(), usize> {
            super::pack_each(cells, words)
        }

        fn unpack(words: &[u64], cells: &mut [Self]) {
            super::unpack_each(words, cells);
        }
    }
}

/// A type that can hold a cell: `bool`, or any integer that is 0 or 1. `u8` is the fastest.
pub trait Cell: sealed::Sealed + Copy + PartialEq + From<bool> + std::fmt::Display {}

macro_rules! cell_types {
    ($($type:ty)*) => {$(
        impl sealed::Sealed for $type {}
        impl Cell for $type {}
    )*};
}
cell_types!(u16 u32 u64 usize i8 i16 i32 i64 isize);

impl Cell for bool {}
impl sealed::Sealed for bool {
    fn pack(cells: &[Self], words: &mut [u64]) -> Result<(), usize> {
        u8::pack(cells.as_bytes(), words)
    }
}

impl Cell for u8 {}
impl sealed::Sealed for u8 {
    fn pack(cells: &[Self], words: &mut [u64]) -> Result<(), usize> {
        pack_bytes(crate::simd::level(), cells, words)
    }

    fn unpack(words: &[u64], cells: &mut [Self]) {
        unpack_bytes(crate::simd::level(), words, cells);
    }
}

fn pack_each<C: sealed::Sealed>(cells: &[C], words: &mut [u64]) -> Result<(), usize> {
    let (dead, live) = (C::from(false), C::from(true));
    for (word, cells) in words.iter_mut().zip(cells.chunks(64)) {
        *word = cells.iter().rfold(0, |word, &cell| word << 1 | u64::from(cell == live));
    }
    cells.iter().position(|&cell| cell != dead && cell != live).map_or(Ok(()), Err)
}

fn unpack_each<C: sealed::Sealed>(words: &[u64], cells: &mut [C]) {
    for (word, cells) in words.iter().zip(cells.chunks_mut(64)) {
        for (bit, cell) in cells.iter_mut().enumerate() {
            *cell = C::from(word >> bit & 1 == 1);
        }
    }
}

fn pack_bytes(level: Level, cells: &[u8], words: &mut [u64]) -> Result<(), usize> {
    let (whole, rest) = cells.as_chunks();
    let is_plain = dispatch!(level, simd => pack_vectors(simd, whole, words));
    match is_plain && pack_each(rest, &mut words[whole.len()..]).is_ok() {
        true => Ok(()),
        false => pack_each(cells, words),
    }
}

/// Whether every value is 0 or 1.
#[inline(always)]
fn pack_vectors<S: Simd>(simd: S, cells: &[[u8; 64]], words: &mut [u64]) -> bool {
    let (one, mut seen) = (u8x64::splat(simd, 1), u8x64::splat(simd, 0));
    for (word, cells) in words.iter_mut().zip(cells) {
        let cells = u8x64::from_slice(simd, cells);
        *word = cells.simd_eq(one).to_bitmask();
        seen |= cells;
    }
    (seen | one).simd_eq(one).all_true()
}

fn unpack_bytes(level: Level, words: &[u64], cells: &mut [u8]) {
    let (whole, rest) = cells.as_chunks_mut();
    dispatch!(level, simd => unpack_vectors(simd, words, whole));
    unpack_each(&words[whole.len()..], rest);
}

#[inline(always)]
fn unpack_vectors<S: Simd>(simd: S, words: &[u64], cells: &mut [[u8; 64]]) {
    let (one, zero) = (u8x64::splat(simd, 1), u8x64::splat(simd, 0));
    for (&word, cells) in words.iter().zip(cells) {
        mask8x64::from_bitmask(simd, word).select(one, zero).store_slice(cells);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::cases(200))]

        #[test]
        fn vectors_agree_with_one_cell_at_a_time(
            mut cells in prop::collection::vec(0..2_u8, 1..300),
            stray in prop::option::of((any::<prop::sample::Index>(), 2..=u8::MAX)),
        ) {
            stray.inspect(|(at, value)| *at.get_mut(&mut cells) = *value);
            let mut expected = vec![0; cells.len().div_ceil(64)];
            let verdict = pack_each(&cells, &mut expected);
            for level in [crate::simd::level(), Level::baseline()] {
                let (mut words, mut back) = (vec![0; expected.len()], vec![9; cells.len()]);
                prop_assert_eq!(pack_bytes(level, &cells, &mut words), verdict);
                prop_assert_eq!(&words, &expected);
                unpack_bytes(level, &words, &mut back);
                prop_assert_eq!(back == cells, stray.is_none());
            }
        }
    }
}
