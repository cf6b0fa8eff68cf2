//! The types that callers keep cells in, and how a row of them becomes bits.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, mask8x64, u8x64};
use zerocopy::IntoBytes;

mod sealed {
    pub trait Sealed: Copy + PartialEq + From<bool> {
        /// Each row goes into its words. Says whether every value is 0 or 1.
        fn pack<'a>(mut rows: impl Iterator<Item = (&'a [Self], &'a mut [u64])>) -> bool
        where
            Self: 'a,
        {
            rows.all(|(cells, words)| super::pack_each(cells, words))
        }

        fn unpack<'a>(rows: impl Iterator<Item = (&'a [u64], &'a mut [Self])>)
        where
            Self: 'a,
        {
            rows.for_each(|(words, cells)| super::unpack_each(words, cells));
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
    fn pack<'a>(rows: impl Iterator<Item = (&'a [Self], &'a mut [u64])>) -> bool {
        u8::pack(rows.map(|(cells, words)| (cells.as_bytes(), words)))
    }
}

impl Cell for u8 {}
impl sealed::Sealed for u8 {
    fn pack<'a>(rows: impl Iterator<Item = (&'a [Self], &'a mut [u64])>) -> bool {
        dispatch!(crate::simd::level(), simd => pack_bytes(simd, rows))
    }

    fn unpack<'a>(rows: impl Iterator<Item = (&'a [u64], &'a mut [Self])>) {
        dispatch!(crate::simd::level(), simd => unpack_bytes(simd, rows));
    }
}

pub(super) fn is_cell<C: sealed::Sealed>(value: C) -> bool {
    value == C::from(false) || value == C::from(true)
}

fn pack_each<C: sealed::Sealed>(cells: &[C], words: &mut [u64]) -> bool {
    for (word, cells) in words.iter_mut().zip(cells.chunks(64)) {
        *word = cells.iter().rfold(0, |word, &cell| word << 1 | u64::from(cell == C::from(true)));
    }
    cells.iter().all(|&cell| is_cell(cell))
}

fn unpack_each<C: sealed::Sealed>(words: &[u64], cells: &mut [C]) {
    for (word, cells) in words.iter().zip(cells.chunks_mut(64)) {
        for (bit, cell) in cells.iter_mut().enumerate() {
            *cell = C::from(word >> bit & 1 == 1);
        }
    }
}

#[inline(always)]
fn pack_bytes<'a, S: Simd>(simd: S, rows: impl Iterator<Item = (&'a [u8], &'a mut [u64])>) -> bool {
    let (one, mut seen) = (u8x64::splat(simd, 1), u8x64::splat(simd, 0));
    for (cells, words) in rows {
        let (whole, rest) = cells.as_chunks::<64>();
        for (word, cells) in words.iter_mut().zip(whole) {
            let cells = u8x64::from_slice(simd, cells);
            *word = cells.simd_eq(one).to_bitmask();
            seen |= cells;
        }
        if !rest.is_empty() && !pack_each(rest, &mut words[whole.len()..]) {
            return false;
        }
    }
    (seen | one).simd_eq(one).all_true()
}

#[inline(always)]
fn unpack_bytes<'a, S: Simd>(simd: S, rows: impl Iterator<Item = (&'a [u64], &'a mut [u8])>) {
    let (one, zero) = (u8x64::splat(simd, 1), u8x64::splat(simd, 0));
    for (words, cells) in rows {
        let (whole, rest) = cells.as_chunks_mut::<64>();
        if !rest.is_empty() {
            unpack_each(&words[whole.len()..], rest);
        }
        for (&word, cells) in words.iter().zip(whole) {
            mask8x64::from_bitmask(simd, word).select(one, zero).store_slice(cells);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::iter::once;

    use fearless_simd::Level;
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
                let row = once((&cells[..], &mut words[..]));
                prop_assert_eq!(dispatch!(level, simd => pack_bytes(simd, row)), verdict);
                prop_assert_eq!(&words, &expected);
                dispatch!(level, simd => unpack_bytes(simd, once((&words[..], &mut back[..]))));
                prop_assert_eq!(back == cells, stray.is_none());
            }
        }
    }
}
