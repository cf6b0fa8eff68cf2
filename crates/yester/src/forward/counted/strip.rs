//! A copy of some columns of a band, with what lies within the radius of them, and dead cells beyond that.

use std::ops::Range;

use crate::board::last_word_mask;
use crate::forward::bands::Band;
use crate::forward::buffer::refill;
use crate::forward::kernel::lanes::MAX_WORDS;
use crate::forward::running_sums::Offset;
use crate::{Edges, Result};

/// The most by which a tap lies beyond the radius.
const OVERHANG: usize = 3;

/// Its rows follow each other, so the dead cells before one are also those after the last. The first row is dead.
#[derive(Default)]
pub(in crate::forward) struct Strip {
    /// Of the band. The first begins a word.
    pub(super) columns: Range<usize>,
    /// The words that they fill, and those before them from which the counts start.
    pub(super) words: usize,
    pub(super) lead: usize,
    radius: usize,
    /// The words in a row, and those of them before its own columns.
    stride: usize,
    margin: usize,
    cells: Vec<u64>,
}

impl Strip {
    pub(super) fn load(
        &mut self,
        band: &Band<'_>,
        columns: Range<usize>,
        radius: usize,
    ) -> Result<()> {
        let (words, lead) = (columns.len().div_ceil(64), (2 * radius).div_ceil(64));
        let (before, filled) = (radius.div_ceil(64), (columns.len() + radius).div_ceil(64));
        let margin = lead + (radius + OVERHANG).div_ceil(64) + 2;
        let (stride, rows) = (margin + filled, band.rows + 2 * radius);
        let mut cells = std::mem::take(&mut self.cells);
        refill(&mut cells, (rows + 3).saturating_mul(stride).saturating_add(2 * MAX_WORDS), 0)?;
        let (first, whole) =
            (columns.start / 64, (band.width / 64 - columns.start / 64).min(filled));
        for (row, y) in cells.chunks_exact_mut(stride).skip(1).take(rows).zip(-(radius as isize)..)
        {
            let row = &mut row[margin - before..];
            if band.known.contains(&y) {
                row[before..][..whole].copy_from_slice(&band.row(y)[first..][..whole]);
                for at in (0..before).chain(before + whole..row.len()) {
                    row[at] = band.word_at(64 * ((first + at) as i64 - before as i64), y);
                }
            } else if band.edges == Edges::Live {
                row.fill(u64::MAX);
            }
            row[0] &= u64::MAX << (64 * before - radius);
            row[before + filled - 1] &= last_word_mask(columns.len() + radius);
        }
        *self = Self { columns, words, lead, radius, stride, margin, cells };
        Ok(())
    }

    /// The strip's own columns, in a row of the band.
    #[inline(always)]
    pub(super) fn row(&self, y: usize) -> &[u64] {
        &self.cells[(y + self.radius + 1) * self.stride + self.margin..][..self.words]
    }

    /// It is as long as any row of counts.
    #[inline(always)]
    pub(super) fn dead_row(&self) -> &[u64] {
        &self.cells
    }

    /// The cells at this offset from where the counts of row `y` start: words, and the bits of the first to skip.
    #[inline(always)]
    pub(super) fn at(&self, (dx, dy): Offset, y: isize) -> (&[u64], u32) {
        let row = (y + dy + self.radius as isize + 1).max(0) as usize;
        let first = (row * self.stride + self.margin - self.lead).wrapping_add_signed(dx >> 6);
        (&self.cells[first..], dx as u32 % 64)
    }
}
