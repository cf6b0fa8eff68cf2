//! Putting cells together from pieces that come in any order, however far apart.

use std::ops::Range;

use super::cells::Cells;
use super::tree::{BLOCK_LEVEL, Block, Builder, EMPTY, Id, Tree};
use crate::board::{Grid, Rect};
use crate::{Error, Result};

/// The most blocks, or parts of blocks, that are sorted into a tree.
pub(super) const MAX_PIECES: u64 = 1 << 26;

/// Whether a grid takes little memory, or no more than so many nodes of a tree would.
pub(super) fn is_better_as_grid(rect: Rect, nodes: u64) -> bool {
    Grid::words_for(rect).is_ok_and(|words| words as u64 <= nodes.saturating_mul(8).max(1 << 14))
}

/// Some of a block's cells. The column and row are in blocks, from the mosaic's corner.
#[derive(Clone, Copy)]
pub(crate) struct Piece {
    column: u64,
    row: u64,
    block: Block,
}

/// A long run, in cells from the corner of a square.
#[derive(Clone)]
pub(crate) struct Bar {
    columns: Range<u64>,
    row: u64,
}

pub(crate) enum Mosaic {
    Dense(Grid),
    Sparse(Rect, Vec<Piece>, Vec<Bar>),
}

impl Mosaic {
    /// For at most so many pieces, all within `rect`.
    pub(crate) fn new(rect: Rect, pieces: u64) -> Result<Self> {
        if is_better_as_grid(rect, pieces) {
            return Grid::new(rect).map(Self::Dense);
        }
        if pieces > MAX_PIECES {
            return Err(Error::TooLarge(format!(
                "{}x{} cells are too many, with so many of them alive: the limit is 2^31 a side and \
                 2^33 in all, or else 2^26 scattered pieces; a macrocell file can hold more",
                rect.width, rect.height
            )));
        }
        Self::sparse(rect, pieces)
    }

    fn sparse(rect: Rect, count: u64) -> Result<Self> {
        let mut pieces = Vec::new();
        pieces.try_reserve_exact(count as usize).map_err(|_| {
            Error::TooLarge(format!("{count} scattered pieces do not fit in memory"))
        })?;
        Ok(Self::Sparse(rect, pieces, Vec::new()))
    }

    /// A tree, whether or not it is the smaller form.
    pub(super) fn tree_of(
        rect: Rect,
        blocks: impl Iterator<Item = (i64, i64, Block)> + Clone,
    ) -> Result<Option<Tree>> {
        let mut mosaic = Self::sparse(rect, blocks.clone().count() as u64)?;
        blocks.for_each(|(x, y, block)| mosaic.add_block(x, y, block));
        let Cells::Tree(tree) = mosaic.finish()? else { return Ok(None) };
        Ok(Some(tree))
    }

    /// Adds a block that lies a whole number of blocks from the corner.
    pub(crate) fn add_block(&mut self, x: i64, y: i64, block: Block) {
        match self {
            Self::Dense(grid) => grid.add_block(x, y, block),
            Self::Sparse(rect, pieces, _) => {
                let (column, row) = (x.abs_diff(rect.x) / 8, y.abs_diff(rect.y) / 8);
                pieces.push(Piece { column, row, block });
            }
        }
    }

    /// Adds up to 64 cells from `x` rightwards. The first is alive.
    pub(super) fn add_word(&mut self, mut x: i64, y: i64, mut word: u64) {
        let rect = match self {
            Self::Dense(grid) => return grid.add_word(x, y, word),
            Self::Sparse(rect, ..) => *rect,
        };
        while word != 0 {
            let (across, down) = ((x - rect.x) % 8, (y - rect.y) % 8);
            if let bits @ 1.. = word << across & 0xFF {
                self.add_block(x - across, y - down, bits << (8 * down));
            }
            (x, word) = (x + 8 - across, word >> (8 - across));
        }
    }

    pub(super) fn add_run(&mut self, columns: Range<i64>, y: i64) {
        match self {
            Self::Dense(grid) => grid.set_run(columns, y),
            Self::Sparse(rect, _, bars) => {
                let columns = columns.start.abs_diff(rect.x)..columns.end.abs_diff(rect.x);
                bars.push(Bar { columns, row: y.abs_diff(rect.y) });
            }
        }
    }

    pub(crate) fn finish(self) -> Result<Cells> {
        match self {
            Self::Dense(grid) => Ok(grid.into()),
            Self::Sparse(rect, pieces, bars) => {
                Ok(plant(rect, pieces, &bars)?.map_or_else(Cells::default, Cells::Tree))
            }
        }
    }
}

fn plant(rect: Rect, mut pieces: Vec<Piece>, bars: &[Bar]) -> Result<Option<Tree>> {
    // In this order, the pieces of every square of the tree are next to each other.
    pieces.sort_unstable_by(|a, b| {
        let across = (a.column ^ b.column).leading_zeros() < (a.row ^ b.row).leading_zeros();
        if across { a.column.cmp(&b.column) } else { a.row.cmp(&b.row) }
    });
    let level = (rect.width.max(rect.height).max(16) as u64).next_power_of_two().ilog2();
    let mut builder = Builder::new();
    let root = node_of(&pieces, bars, level, &mut builder)?;
    drop(pieces);
    let middle = |corner: i64| i128::from(corner) + (1 << (level - 1));
    builder.finish(root, level, (middle(rect.x), middle(rect.y)))
}

fn node_of(mut pieces: &[Piece], bars: &[Bar], level: u32, builder: &mut Builder) -> Result<Id> {
    if level == BLOCK_LEVEL || (pieces.is_empty() && bars.is_empty()) {
        let drawn = bars
            .iter()
            .map(|Bar { columns, row }| ((1 << columns.end) - (1 << columns.start)) << (8 * row));
        return builder.block(
            pieces.iter().map(|piece| piece.block).chain(drawn).fold(0, |all, it| all | it),
        );
    }
    let (bit, half, mut children) = (level - 1 - BLOCK_LEVEL, 1 << (level - 1), [EMPTY; 4]);
    // This is why a run costs the logarithm of its length.
    let are_halves_alike = pieces.is_empty() && bars.iter().all(|bar| bar.columns == (0..2 * half));
    for index in 0..4 {
        let (left, top) = (index as u64 % 2 * half, index as u64 / 2 * half);
        if are_halves_alike && left > 0 {
            children[index] = children[index - 1];
            continue;
        }
        let is_within =
            |piece: &Piece| (piece.row >> bit & 1) * 2 + (piece.column >> bit & 1) == index as u64;
        let (own, rest) = pieces.split_at(pieces.partition_point(is_within));
        let clipped = |x: u64| x.clamp(left, left + half) - left;
        let parts = bars.iter().filter(|bar| (top..top + half).contains(&bar.row)).map(|bar| Bar {
            columns: clipped(bar.columns.start)..clipped(bar.columns.end),
            row: bar.row - top,
        });
        let parts: Vec<_> = parts.filter(|bar| !bar.columns.is_empty()).collect();
        (children[index], pieces) = (node_of(own, &parts, level - 1, builder)?, rest);
    }
    builder.branch(children)
}
