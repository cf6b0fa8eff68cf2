//! A rectangle of bits at a place on the plane, packed 64 to a word, leftmost lowest.
//!
//! Invariant: bits past the width in a row's last word are zero, so that equality and
//! population can read whole words. Whoever writes whole words ends with [`Grid::clear_padding`]
//! or masks with [`last_word_mask`].

use std::ops::Range;

use super::Rect;
use crate::{Error, Result};

/// The longest side of anything that is held as cells.
pub(crate) const MAX_SIDE: u64 = 1 << 31;
/// One GiB, which is 2^33 cells.
const MAX_WORDS: u64 = 1 << 27;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Grid {
    rect: Rect,
    words: Vec<u64>,
}

impl Grid {
    pub(crate) fn new(rect: Rect) -> Result<Self> {
        let count = Self::words_for(rect)?;
        let mut words = Vec::new();
        words.try_reserve_exact(count).map_err(|_| {
            Error::TooLarge(format!("{}x{} cells do not fit in memory", rect.width, rect.height))
        })?;
        words.resize(count, 0);
        Ok(Self { rect, words })
    }

    /// How many words `rect` takes, or the error that it is past the limit.
    pub(crate) fn words_for(rect: Rect) -> Result<usize> {
        let (width, height) = (rect.width as u64, rect.height as u64);
        if width.max(height) > MAX_SIDE || width.div_ceil(64) * height > MAX_WORDS {
            return Err(Error::TooLarge(format!(
                "{width}x{height} cells are too many: the limit is 2^31 a side and 2^33 in all"
            )));
        }
        Ok((width.div_ceil(64) * height) as usize)
    }

    pub(crate) fn from_fn(rect: Rect, mut cell: impl FnMut(i64, i64) -> bool) -> Result<Self> {
        let mut grid = Self::new(rect)?;
        rect.cells().for_each(|(x, y)| grid.set(x, y, cell(x, y)));
        Ok(grid)
    }

    pub(crate) fn rect(&self) -> Rect {
        self.rect
    }

    pub(crate) fn shift(&mut self, dx: i64, dy: i64) {
        self.rect = self.rect.moved(dx, dy);
    }

    pub(crate) fn row_words(&self) -> usize {
        (self.rect.width as usize).div_ceil(64)
    }

    pub(crate) fn words(&self) -> &[u64] {
        &self.words
    }

    pub(crate) fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    fn row_range(&self, y: i64) -> Range<usize> {
        let start = (y - self.rect.y) as usize * self.row_words();
        start..start + self.row_words()
    }

    /// The words of row `y`; none if the row is outside.
    pub(crate) fn row(&self, y: i64) -> &[u64] {
        if self.rect.rows().contains(&y) { &self.words[self.row_range(y)] } else { &[] }
    }

    pub(crate) fn row_mut(&mut self, y: i64) -> &mut [u64] {
        let range = self.row_range(y);
        &mut self.words[range]
    }

    /// Whether the bit is set. Outside the rectangle none is.
    pub(crate) fn get(&self, x: i64, y: i64) -> bool {
        self.rect.contains(x, y) && {
            let column = (x - self.rect.x) as usize;
            self.row(y)[column / 64] >> (column % 64) & 1 == 1
        }
    }

    pub(crate) fn set(&mut self, x: i64, y: i64, value: bool) {
        assert!(self.rect.contains(x, y), "cell {x},{y} is off the board");
        let column = (x - self.rect.x) as usize;
        let word = &mut self.row_mut(y)[column / 64];
        *word = *word & !(1 << (column % 64)) | u64::from(value) << (column % 64);
    }

    pub(crate) fn set_run(&mut self, columns: Range<i64>, y: i64) {
        let (mut from, to) = (columns.start - self.rect.x, columns.end - self.rect.x);
        let row = self.row_mut(y);
        while from < to {
            let length = (to - from).min(64 - from % 64);
            row[from as usize / 64] |= u64::MAX >> (64 - length) << (from % 64);
            from += length;
        }
    }

    /// Sets some of the 64 bits from `x` rightwards. All that are set must be within the rectangle.
    pub(crate) fn add_word(&mut self, x: i64, y: i64, word: u64) {
        let column = (x - self.rect.x) as usize;
        let (pair, words) = (u128::from(word) << (column % 64), self.row_mut(y));
        words[column / 64] |= pair as u64;
        if pair >> 64 != 0 {
            words[column / 64 + 1] |= (pair >> 64) as u64;
        }
    }

    /// The 64 bits from `x` rightwards.
    pub(crate) fn word_at(&self, x: i64, y: i64) -> u64 {
        let (row, column) = (self.row(y), x - self.rect.x);
        let word =
            |index: i64| usize::try_from(index).ok().and_then(|i| row.get(i)).map_or(0, |&w| w);
        let pair = u128::from(word((column >> 6) + 1)) << 64 | u128::from(word(column >> 6));
        (pair >> (column & 63)) as u64
    }

    /// The first column from `x` on whose bit is not the same as at `x`, or `end`.
    pub(crate) fn run_end(&self, mut x: i64, y: i64, end: i64) -> i64 {
        let flip = if self.get(x, y) { u64::MAX } else { 0 };
        x = x.max(self.rect.x);
        while x < self.rect.right().min(end) {
            match self.word_at(x, y) ^ flip {
                0 => x += 64,
                changed => return end.min(x + i64::from(changed.trailing_zeros())),
            }
        }
        if flip == 0 { end } else { x.min(end) }
    }

    /// The longest runs of set bits in row `y`, from the left.
    pub(crate) fn runs(&self, y: i64) -> impl Iterator<Item = Range<i64>> {
        let (row, left) = (self.row(y), self.rect.x);
        let (mut index, mut changes, mut carry) = (0, 0_u64, 0);
        let mut next_change = move || {
            while changes == 0 {
                let word = row.get(index).copied().or((carry == 1).then_some(0))?;
                (changes, carry, index) = (word ^ (word << 1 | carry), word >> 63, index + 1);
            }
            let column = 64 * (index as i64 - 1) + i64::from(changes.trailing_zeros());
            changes &= changes - 1;
            Some(left + column)
        };
        std::iter::from_fn(move || Some(next_change()?..next_change()?))
    }

    /// Each 8×8 square with a set bit, as its column, its row, and a byte for each of its rows.
    pub(crate) fn blocks(&self) -> impl Iterator<Item = (i64, i64, u64)> + Clone {
        let words = |y| (0..self.row_words()).map(move |index| (index, y));
        self.rect.rows().step_by(8).flat_map(words).flat_map(move |(index, y)| {
            let rows: [u64; 8] =
                std::array::from_fn(|down| *self.row(y + down as i64).get(index).unwrap_or(&0));
            let any = rows.iter().fold(0, |any, row| any | row);
            (0..8).filter(move |at| any.to_le_bytes()[*at] != 0).map(move |at| {
                let block = u64::from_le_bytes(rows.map(|row| row.to_le_bytes()[at]));
                (self.rect.x + (64 * index + 8 * at) as i64, y, block)
            })
        })
    }

    /// Sets the bits of such a square, but for those outside the rectangle.
    pub(crate) fn add_block(&mut self, x: i64, y: i64, block: u64) {
        let inside = self.rect.intersection(Rect::new(x, y, 8, 8));
        for row in inside.rows().filter(|_| inside.width > 0) {
            let bits = block >> (8 * (row - y) + inside.x - x) & ((1 << inside.width) - 1);
            self.add_word(inside.x, row, bits);
        }
    }

    /// Every set bit, row by row from the top.
    pub(crate) fn ones(&self) -> impl Iterator<Item = (i64, i64)> {
        let (rect, mut words) = (self.rect, self.words.iter());
        let (mut x, mut y, mut rest) = (rect.x - 64, rect.y, 0_u64);
        std::iter::from_fn(move || {
            while rest == 0 {
                rest = *words.next()?;
                (x, y) = if x + 64 < rect.right() { (x + 64, y) } else { (rect.x, y + 1) };
            }
            let column = x + i64::from(rest.trailing_zeros());
            rest &= rest - 1;
            Some((column, y))
        })
    }

    pub(crate) fn population(&self) -> u64 {
        // Checking only the last row keeps this cheap, and a writer that forgets does so in every row.
        debug_assert!(
            self.words
                .last()
                .is_none_or(|last| last & !last_word_mask(self.rect.width as usize) == 0)
        );
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// The number of places at which just one of two grids has a bit set.
    #[cfg(feature = "search")]
    pub(crate) fn distance(&self, other: &Self) -> u64 {
        let rect = self.rect.union(other.rect);
        let words = rect.rows().flat_map(|y| rect.columns().step_by(64).map(move |x| (x, y)));
        words.map(|(x, y)| u64::from((self.word_at(x, y) ^ other.word_at(x, y)).count_ones())).sum()
    }

    /// Where the bits differ, row by row.
    #[cfg(feature = "search")]
    pub(crate) fn differences(&self, other: &Self) -> impl Iterator<Item = (i64, i64)> {
        let rect = self.rect.union(other.rect);
        let words = rect.rows().flat_map(move |y| rect.columns().step_by(64).map(move |x| (x, y)));
        words.flat_map(|(x, y)| {
            let word = Some(self.word_at(x, y) ^ other.word_at(x, y)).filter(|&it| it != 0);
            std::iter::successors(word, |rest| Some(rest & (rest - 1)).filter(|&it| it != 0))
                .map(move |rest| (x + i64::from(rest.trailing_zeros()), y))
        })
    }

    /// The smallest rectangle that holds every set bit.
    pub(crate) fn bounds(&self) -> Rect {
        let row_bounds = |y| {
            let row = self.row(y);
            let (first, last) =
                (row.iter().position(|&w| w != 0)?, row.iter().rposition(|&w| w != 0)?);
            let left = first as i64 * 64 + i64::from(row[first].trailing_zeros());
            let right = last as i64 * 64 + 64 - i64::from(row[last].leading_zeros());
            Some(Rect::new(self.rect.x + left, y, right - left, 1))
        };
        self.rect.rows().filter_map(row_bounds).fold(Rect::default(), Rect::union)
    }

    /// The same bits in another rectangle; those outside it are dropped.
    pub(crate) fn reframed(&self, rect: Rect) -> Result<Self> {
        let mut grid = Self::new(rect)?;
        for y in rect.intersection(self.rect).rows() {
            for (word, x) in grid.row_mut(y).iter_mut().zip((rect.x..).step_by(64)) {
                *word = self.word_at(x, y);
            }
        }
        grid.clear_padding();
        Ok(grid)
    }

    #[cfg(feature = "search")]
    pub(crate) fn cropped(&self) -> Result<Self> {
        self.reframed(self.bounds())
    }

    pub(crate) fn invert(&mut self) {
        self.words.iter_mut().for_each(|word| *word = !*word);
        self.clear_padding();
    }

    pub(crate) fn clear_padding(&mut self) {
        let (mask, row_words) = (last_word_mask(self.rect.width as usize), self.row_words().max(1));
        self.words.chunks_exact_mut(row_words).for_each(|row| row[row_words - 1] &= mask);
    }
}

/// The 64 bits of a row from bit `x` on. Past its end they are clear.
#[inline(always)]
pub(crate) fn bits_at(row: &[u64], x: usize) -> u64 {
    let word = |index| u128::from(*row.get(index).unwrap_or(&0));
    ((word(x / 64 + 1) << 64 | word(x / 64)) >> (x % 64)) as u64
}

/// The bits in the last word of a row that are within its width.
#[inline(always)]
pub(crate) fn last_word_mask(width: usize) -> u64 {
    u64::MAX >> (width.wrapping_neg() % 64)
}
