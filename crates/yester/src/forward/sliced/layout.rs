//! Which bit of a vector holds which part of which board.

use std::ops::Range;

/// A tile has at least this many columns for each generation of a wave, to keep the halo a small part.
const COLUMNS_PER_DEPTH: usize = 32;
/// The most generations in a wave. Each adds a column to those that must stay in the L1 cache.
const MAX_DEPTH: usize = 12;

/// A length, cut into parts that differ by at most one cell. The longer ones come first.
#[derive(Clone, Copy, Debug)]
pub(super) struct Partition {
    pub(super) parts: usize,
    pub(super) long: usize,
    /// How many parts are that long.
    pub(super) longs: usize,
}

impl Partition {
    pub(super) fn new(cells: usize, parts: usize) -> Self {
        let long = cells.div_ceil(parts);
        Self { parts, long, longs: cells - parts * (long - 1) }
    }

    #[inline(always)]
    pub(super) fn start(self, part: usize) -> usize {
        part * (self.long - 1) + part.min(self.longs)
    }

    #[inline(always)]
    pub(super) fn length(self, part: usize) -> usize {
        self.long - usize::from(part >= self.longs)
    }

    pub(super) fn shortest(self) -> usize {
        self.length(self.parts - 1)
    }

    #[inline(always)]
    pub(super) fn is_even(self) -> bool {
        self.longs == self.parts
    }
}

/// How the bits of a vector are shared out. It never changes the result.
#[derive(Clone, Copy, Debug)]
pub(in crate::forward) struct Slicing {
    /// The bits in a field, from 1 to 64. A field is a run of bits in a word, whose tiles lie one
    /// below another.
    pub(in crate::forward) field: usize,
    /// Whether the fields are one board from left to right, or a board each.
    pub(in crate::forward) is_spread: bool,
    /// The most generations of a radius-1 rule in one crossing of the tiles.
    pub(in crate::forward) depth: usize,
}

impl Slicing {
    /// The widest fields that fit into a word once, twice and so on.
    pub(in crate::forward) const FIELDS: [usize; 11] = [64, 32, 21, 16, 12, 8, 6, 4, 3, 2, 1];

    /// How many boards vectors of this many words hold.
    pub(in crate::forward) fn capacity(self, words: usize) -> usize {
        if self.is_spread { 1 } else { 64 / self.field * words }
    }
}

/// A slicing, applied to boards of one size.
///
/// Fields are numbered through the words of a vector first, and then up each word.
#[derive(Clone, Copy, Debug)]
pub(in crate::forward) struct Layout {
    pub(super) across: Partition,
    pub(super) down: Partition,
    pub(super) field: usize,
    pub(super) words: usize,
    pub(super) radius: usize,
    /// The columns of halo on either side of the tiles.
    pub(super) halo: usize,
    /// The vectors in a column, with its halo and any spare.
    pub(super) stride: usize,
}

impl Layout {
    pub(in crate::forward) fn new(
        slicing: Slicing,
        (width, height): (usize, usize),
        radius: usize,
        words: usize,
    ) -> Self {
        let Slicing { field, is_spread, depth } = slicing;
        let tiles = if is_spread { (64 / field).min(width / words) * words } else { 1 };
        let (across, down) =
            (Partition::new(width, tiles.max(1)), Partition::new(height, field.min(height)));
        let (halo, group) = match radius {
            1 => (depth.min(across.shortest()), 2),
            _ => (radius, super::diagram::GROUP),
        };
        let stride = down.long.next_multiple_of(group) + 2 * radius;
        Self { across, down, field, words, radius, halo, stride }
    }

    /// The columns before that of the tiles' first cells. The very first stays empty.
    #[inline(always)]
    pub(super) fn margin(&self) -> usize {
        self.halo + 1
    }

    /// The part of a column that is not halo.
    #[inline(always)]
    pub(super) fn rows(&self) -> Range<usize> {
        self.radius..self.radius + self.down.long
    }

    /// The vectors in one generation.
    pub(super) fn vectors(&self) -> usize {
        (self.margin() + self.across.long + self.halo) * self.stride
    }

    /// So many columns of each tile. Only the last strip has the column that some tiles lack.
    pub(super) fn strip(self, columns: usize, is_last: bool) -> Self {
        let longs = if is_last { self.across.longs } else { self.across.parts };
        Self { across: Partition { long: columns, longs, ..self.across }, ..self }
    }

    /// The fewest columns in a strip.
    pub(super) fn least_strip(&self) -> usize {
        2 * (self.halo + 1)
    }

    /// The widest of so many strips, if there is room for them.
    pub(in crate::forward) fn widest_strip(self, count: usize) -> Option<Self> {
        (self.across.long / count >= self.least_strip())
            .then(|| self.strip(self.across.long.div_ceil(count), true))
    }

    /// The word and the lowest bit of a field.
    #[inline(always)]
    pub(super) fn place(&self, field: usize) -> (usize, usize) {
        (field % self.words, field / self.words * self.field)
    }

    /// The generations in a wave: an even number, since each goes to the other of two buffers. A
    /// deeper wave reads memory less often, and wastes more on its halo. Two strips go as deep as one, since they
    /// then also wait for each other less often.
    pub(in crate::forward) fn best_depth(&self, strips: usize) -> usize {
        (self.across.long / strips.div_ceil(2) / COLUMNS_PER_DEPTH).clamp(2, MAX_DEPTH) & !1
    }

    /// The memory for the tiles, and one row of them in transit.
    pub(in crate::forward) fn bytes(&self) -> u64 {
        // This is asked of layouts that are far too large, where `vectors` overflows 32 bits.
        let columns = (self.margin() + self.across.long + self.halo) as u64;
        (columns * self.stride as u64 + self.across.long.next_multiple_of(64) as u64)
            * 8
            * self.words as u64
    }
}
