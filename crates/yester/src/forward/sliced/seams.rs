//! Filling the halo of each tile from the tiles beside it, or from the edge of the board.
//!
//! The next tile is the next bit, so this is a shift. A halo that is deeper than a tile is filled
//! from that tile's halo. In a short tile, the last row or column is halo too.

use std::ops::Range;

use super::layout::{Layout, Partition};
use crate::Edges;
use crate::forward::kernel::lanes::{Lanes, MAX_WORDS};

/// Masks and shifts that take a cell from each tile to the next, in one direction.
#[derive(Clone, Copy)]
struct Chain<L: Lanes> {
    partition: Partition,
    /// The bits from a tile to the next in its word, and from the first there to the last.
    step: u32,
    span: u32,
    /// The tiles that are first and last in their word.
    first: L::Vector,
    last: L::Vector,
    long: L::Vector,
    after_long: L::Vector,
    /// All ones if the edges wrap, and if they are live.
    wraps: L::Vector,
    live: L::Vector,
}

impl<L: Lanes> Chain<L> {
    /// Takes each tile's cell from `long` or `short`, according to the tile's length. Gives those
    /// cells, and the same moved to the next tile in their word.
    #[inline(always)]
    fn before(&self, lanes: L, long: L::Vector, short: L::Vector) -> [L::Vector; 2] {
        let cells = lanes.select(self.long, long, short);
        let round = cells >> self.span & self.wraps | self.live;
        [cells, lanes.select(self.first, round, cells << self.step)]
    }

    /// The same according to the length of the tile before, and moved to that tile.
    #[inline(always)]
    fn after(&self, lanes: L, long: L::Vector, short: L::Vector) -> [L::Vector; 2] {
        let cells = lanes.select(self.after_long, long, short);
        let round = cells << self.span & self.wraps | self.live;
        [cells, lanes.select(self.last, round, cells >> self.step)]
    }
}

#[derive(Clone, Copy)]
pub(super) struct Seams<L: Lanes> {
    lanes: L,
    layout: Layout,
    down: Chain<L>,
    across: Chain<L>,
    /// Unless the board wraps: the columns just beyond it, and the tiles in which they are.
    walls: [(usize, L::Vector); 2],
}

impl<L: Lanes> Seams<L> {
    pub(super) fn new(lanes: L, layout: Layout, edges: Edges) -> Self {
        let Layout { across, down, field, .. } = layout;
        let mask = |bits: &dyn Fn(usize) -> u64| {
            let mut words = [0; MAX_WORDS];
            for index in 0..64 / field * L::WORDS {
                let (word, bit) = layout.place(index);
                words[word] |= bits(index % across.parts) << bit;
            }
            lanes.load(&words)
        };
        let bands = |has: &dyn Fn(usize) -> bool| {
            let bits = (0..down.parts).rfold(0, |bits, band| bits << 1 | u64::from(has(band)));
            mask(&|_| bits)
        };
        let tiles = |has: &dyn Fn(usize) -> bool| {
            mask(&|tile| if has(tile) { u64::MAX >> (64 - field) } else { 0 })
        };
        type Mask<'a, V> = &'a dyn Fn(&dyn Fn(usize) -> bool) -> V;
        let chain =
            |partition: Partition, mask: Mask<'_, L::Vector>, step: usize, words: usize| Chain {
                partition,
                step: step as u32 % 64,
                span: ((partition.parts - 1) / words * step) as u32,
                first: mask(&|part| part < words),
                last: mask(&|part| part + words >= partition.parts),
                long: mask(&|part| part < partition.longs),
                after_long: mask(&|part| {
                    (part + partition.parts - 1) % partition.parts < partition.longs
                }),
                wraps: lanes.all_if(edges == Edges::Wrap),
                live: lanes.all_if(edges == Edges::Live),
            };
        let wall = |column, part| match edges {
            Edges::Wrap => (usize::MAX, lanes.all_if(false)),
            _ => (column, tiles(&|tile| tile == part)),
        };
        Self {
            lanes,
            layout,
            down: chain(down, &bands, 1, 1),
            across: chain(across, &tiles, field, L::WORDS),
            walls: [
                wall(layout.margin() - 1, 0),
                wall(layout.margin() + across.shortest(), across.parts - 1),
            ],
        }
    }

    /// For a strip, which has a wall only on a side that is the tile's own.
    pub(super) fn keep_walls(&mut self, sides: [bool; 2]) {
        for (wall, is_kept) in self.walls.iter_mut().zip(sides) {
            wall.0 = if is_kept { wall.0 } else { usize::MAX };
        }
    }

    /// Fills the halo above and below one column.
    #[inline(never)]
    pub(super) fn fill_column(&self, column: &mut [L::Vector]) {
        self.lanes.enter(
            #[inline(always)]
            || self.fill_ends(column, self.layout.radius),
        );
    }

    /// The same, for a loop that knows the radius and has the instruction set switched on.
    #[inline(always)]
    pub(super) fn fill_ends(&self, column: &mut [L::Vector], depth: usize) {
        let (lanes, chain, long) = (self.lanes, &self.down, self.down.partition.long);
        let column = &mut column[..long + 2 * depth];
        for y in (0..depth).rev() {
            column[y] = chain.before(lanes, column[y + long], column[y + long - 1])[1];
        }
        if !chain.partition.is_even() {
            let [_, next] = chain.after(lanes, column[depth], column[depth]);
            column[depth + long - 1] = lanes.select(chain.long, column[depth + long - 1], next);
        }
        for y in depth..2 * depth {
            column[y + long] = chain.after(lanes, column[y], column[y + 1])[1];
        }
    }

    /// All ones if the edges are live.
    #[inline(always)]
    pub(super) fn live(&self) -> L::Vector {
        self.down.live
    }

    /// Fills these rows of the columns of halo, from columns whose ends are filled.
    #[inline(never)]
    pub(super) fn fill_sides(&self, cells: &mut [L::Vector], rows: Range<usize>) {
        self.lanes.enter(
            #[inline(always)]
            || self.fill_sides_inline(cells, rows),
        );
    }

    #[inline(always)]
    fn fill_sides_inline(&self, cells: &mut [L::Vector], rows: Range<usize>) {
        let (lanes, chain, Layout { stride, halo, .. }) = (self.lanes, &self.across, self.layout);
        let (first, long) = (self.layout.margin(), chain.partition.long * stride);
        let vectors = |column: usize| column * stride + rows.start..column * stride + rows.end;
        // Tiles of one board run through the words. Otherwise each is a whole board.
        let is_spread = chain.partition.parts > 1;
        for column in (first - halo..first).rev() {
            for at in vectors(column) {
                let [cells_before, moved] =
                    chain.before(lanes, cells[at + long], cells[at + long - stride]);
                cells[at] =
                    if is_spread { lanes.previous_words(moved, cells_before) } else { moved };
            }
        }
        for column in first - usize::from(!chain.partition.is_even())..first + halo {
            for at in vectors(column) {
                let [cells_after, moved] = chain.after(lanes, cells[at], cells[at + stride]);
                let next = if is_spread { lanes.next_words(cells_after, moved) } else { moved };
                cells[at + long] = if column < first {
                    lanes.select(chain.long, cells[at + long], next)
                } else {
                    next
                };
            }
        }
    }

    /// Undoes the step of a column, in any tile in which it lies just beyond a fixed edge.
    #[inline(always)]
    pub(super) fn restore_wall(&self, index: usize, column: &mut [L::Vector]) {
        for (wall, tiles) in self.walls {
            if index == wall {
                for cells in &mut *column {
                    *cells = self.lanes.select(tiles, self.across.live, *cells);
                }
            }
        }
    }
}
