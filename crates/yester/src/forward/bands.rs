//! Stepping a board in place, one band of rows at a time.
//!
//! A second copy of a large board would double its memory, and miss the cache. So each band is
//! overwritten as soon as it is stepped, and only its last old rows are saved, for the next band to
//! read. The old rows above and below a band are its *halo*: as many as can affect it in one pass.
//!
//! The rows are first divided into *shares*, whose halos are copied before any is stepped. Threads
//! then take shares in turn, and go down each band by band.

use std::ops::Range;
use std::sync::Mutex;

use super::buffer::reserve;
use crate::board::{bits_at, last_word_mask};
use crate::parallel::in_parallel;
use crate::{Board, Edges, Result};

/// The most shares for each thread. More balance the load better, but each needs two halos copied.
const MAX_TURNS: usize = 4;

/// A band, with the old state of its halo. Its first row is 0.
pub(super) struct Band<'a> {
    pub(super) width: usize,
    pub(super) edges: Edges,
    pub(super) rows: usize,
    /// The rows of the band and its halo, less any beyond a fixed edge.
    pub(super) known: Range<isize>,
    row_words: usize,
    above: &'a [u64],
    /// The band, and the rest of the share.
    own: &'a mut [u64],
    below: &'a [u64],
}

impl Band<'_> {
    /// One of the known rows. Those of the band are old until they are written.
    #[inline(always)]
    pub(super) fn row(&self, y: isize) -> &[u64] {
        let first = y * self.row_words as isize;
        let from = match usize::try_from(first) {
            Err(_) => &self.above[self.above.len() - first.unsigned_abs()..],
            Ok(first) if first < self.own.len() => &self.own[first..],
            Ok(first) => &self.below[first - self.own.len()..],
        };
        &from[..self.row_words]
    }

    /// The 64 cells of a known row from column `x` on. Beyond the board, its edges decide.
    pub(super) fn word_at(&self, x: i64, y: isize) -> u64 {
        let (row, width) = (self.row(y), self.width as i64);
        // Most words that are asked for lie just beyond an edge, and come from one stretch of the row.
        let near = if x < 0 { x + width } else { x - width };
        if self.edges == Edges::Wrap && (0..=width - 64).contains(&near) {
            return bits_at(row, near as usize);
        }
        let (mut word, mut filled) = (0, 0);
        while filled < 64 {
            let x =
                if self.edges == Edges::Wrap { (x + filled).rem_euclid(width) } else { x + filled };
            let outside = if self.edges == Edges::Live { u64::MAX } else { 0 };
            let (bits, count) = match x {
                ..0 => (outside, -x),
                _ if x < width => (bits_at(row, x as usize), width - x),
                _ => (outside, 64),
            };
            word |= (bits & last_word_mask(count.min(64) as usize)) << filled;
            filled += count;
        }
        word
    }

    /// All the rows of the band.
    #[inline(always)]
    pub(super) fn words_mut(&mut self) -> &mut [u64] {
        &mut self.own[..self.rows * self.row_words]
    }

    /// A row of the band. Bits past the width must be left clear.
    #[inline(always)]
    pub(super) fn row_mut(&mut self, y: usize) -> &mut [u64] {
        debug_assert!(y < self.rows);
        &mut self.own[y * self.row_words..][..self.row_words]
    }
}

/// Takes every band through `step`, with a thread for each of `workers`.
pub(super) fn pass<W: Send>(
    board: &mut Board,
    band_rows: usize,
    halo: usize,
    workers: &mut [W],
    step: impl Fn(&mut W, Band<'_>) -> Result<()> + Sync,
) -> Result<()> {
    let (width, height, edges) = (board.width(), board.height(), board.edges);
    // With several shares each, a thread that is held up does not hold up the rest.
    let turns = if workers.len() > 1 {
        height.div_ceil(workers.len().saturating_mul(band_rows)).min(MAX_TURNS)
    } else {
        1
    };
    let (share, row_words) = (height.div_ceil(workers.len() * turns), board.grid.row_words());
    // Rows beyond a fixed edge are copied as on a torus, and never read.
    let copy = |first: i64| -> Result<Vec<u64>> {
        let mut words = Vec::new();
        reserve(&mut words, halo.saturating_mul(row_words))?;
        (first..first + halo as i64)
            .for_each(|y| words.extend_from_slice(board.grid.row(y.rem_euclid(height as i64))));
        Ok(words)
    };
    let halos = (0..height)
        .step_by(share)
        .map(|top| {
            Ok((top, copy(top as i64 - halo as i64)?, copy(height.min(top + share) as i64)?))
        })
        .collect::<Result<Vec<_>>>()?;

    let shares = Mutex::new(board.grid.words_mut().chunks_mut(share * row_words).zip(halos));
    let next_share = || shares.lock().expect("it is held only to take the next").next();
    let step_share =
        |worker: &mut W,
         (words, (top, mut above, below)): (&mut [u64], (usize, Vec<_>, Vec<_>))| {
            let (all, mut next_above) = (words.len() / row_words, Vec::new());
            let even_rows = all.div_ceil(all.div_ceil(band_rows));
            for first in (0..all).step_by(even_rows) {
                let (rows, own) = (even_rows.min(all - first), &mut words[first * row_words..]);
                if first + rows < all {
                    next_above.clear();
                    next_above.extend_from_slice(&above[rows.min(halo) * row_words..]);
                    next_above
                        .extend(&own[rows.saturating_sub(halo) * row_words..rows * row_words]);
                }
                let (before, after) = match edges {
                    Edges::Wrap => (halo, halo),
                    _ => (halo.min(top + first), halo.min(height - top - first - rows)),
                };
                let known = -(before as isize)..(rows + after) as isize;
                step(
                    worker,
                    Band {
                        width,
                        edges,
                        rows,
                        known,
                        row_words,
                        above: &above,
                        own,
                        below: &below,
                    },
                )?;
                std::mem::swap(&mut above, &mut next_above);
            }
            Ok(())
        };
    in_parallel(workers.iter_mut(), |worker| {
        std::iter::from_fn(next_share).try_for_each(|share| step_share(worker, share))
    })
}
