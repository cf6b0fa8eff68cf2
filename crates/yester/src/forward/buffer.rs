//! Working memory, whose size follows from the board's and so may be refused.

use std::ops::{Deref, DerefMut, Range};

use crate::{Error, Result};

const CACHE_LINE: usize = 64;

/// Empties `buffer`, and gives it room for this many items.
pub(super) fn reserve<T>(buffer: &mut Vec<T>, length: usize) -> Result<()> {
    buffer.clear();
    buffer
        .try_reserve_exact(length)
        .map_err(|_| Error::TooLarge("the rows that are being stepped do not fit in memory".into()))
}

/// Makes `buffer` this many copies of `value`.
pub(super) fn refill<T: Copy>(buffer: &mut Vec<T>, length: usize, value: T) -> Result<()> {
    reserve(buffer, length)?;
    buffer.resize(length, value);
    Ok(())
}

/// This many words of `buffer`, holding anything, of which word `first` begins a cache line.
pub(super) fn aligned(buffer: &mut Vec<u64>, length: usize, first: usize) -> Result<&mut [u64]> {
    if buffer.len() < length + CACHE_LINE / 8 {
        refill(buffer, length + CACHE_LINE / 8, 0)?;
    }
    let skipped = buffer[first..].as_ptr().addr().wrapping_neg() % CACHE_LINE / 8;
    Ok(&mut buffer[skipped..][..length])
}

/// Zeros at first, of which the first begins a cache line.
pub(super) struct Aligned<T>(Vec<T>, Range<usize>);

impl<T: Copy + Default> Aligned<T> {
    pub(super) fn new(length: usize) -> Self {
        let items = vec![T::default(); length + CACHE_LINE / size_of::<T>()];
        let first = items.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<T>();
        Self(items, first..first + length)
    }
}

impl<T> Deref for Aligned<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.0[self.1.clone()]
    }
}

impl<T> DerefMut for Aligned<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0[self.1.clone()]
    }
}
