//! The likeliest parent within a window, for rules of radius 1.
//!
//! A *window* is a small rectangle of the parent that is solved anew while the cells around it stay
//! fixed. A *filling* gives a state to each of its cells. A *block* is 3×3 cells, which decide the
//! next state of the middle one.
//!
//! Each block has a [cost](costs): how rarely the rule itself produces it, plus a large
//! [`MISMATCH`] if it does not become the wanted cell. The task is to find the filling whose blocks
//! cost least in total. So there is always an answer, and where no true parent fits, its mismatches
//! show the caller which cells to repair.
//!
//! Exact dynamic programming would need a state for every setting of two rows. Instead [`belief`]
//! propagation estimates what each state of a block will cost in the rows below. With that as its
//! heuristic, a narrow [`beam`] search comes close to the cheapest filling.

mod beam;
mod belief;
mod block;
mod costs;
#[cfg(feature = "media")]
mod rarity;
mod sidetracks;
#[cfg(test)]
mod tests;
mod weights;

use fearless_simd::{Level, dispatch};

use self::beam::Beam;
use self::belief::Beliefs;
pub(super) use self::block::Orientation;
use self::costs::Table;
pub(super) use self::costs::{Costs, MISMATCH};
#[cfg(feature = "media")]
pub(crate) use self::rarity::Rarity;

/// The width of a window's fixed border, in cells. A cell is part of blocks that reach two cells
/// away, so with this border every block that a free cell affects lies in the window.
pub(super) const BORDER: usize = 2;
/// The widest window, in cells and with its border. The beam search holds a row and two cells
/// in one 32-bit word.
pub(super) const MAX_WIDTH: usize = 30;

/// What is asked of one cell of the parent.
#[derive(Clone, Copy, Default)]
pub(super) struct Cell {
    /// Its state, or `None` if the search chooses it. Cells of the border are always fixed.
    pub(super) fixed: Option<bool>,
    /// Its next state, if that matters.
    pub(super) wanted: Option<bool>,
    /// An extra cost for being alive.
    pub(super) bias: i32,
}

/// A rectangle of the parent, in the orientation in which it is searched.
pub(super) struct Window {
    pub(super) width: usize,
    pub(super) height: usize,
    /// Row by row, border included.
    pub(super) cells: Vec<Cell>,
}

impl Window {
    fn cell(&self, x: usize, y: usize) -> Cell {
        self.cells[y * self.width + x]
    }

    /// The number of blocks across and down. A block is addressed by its top-left cell.
    fn blocks(&self) -> (usize, usize) {
        (self.width - 2, self.height - 2)
    }

    /// Which part of a [`Table`] has a block's costs: 0 if its centre must be dead next, 1 if it
    /// must be alive, and 2 if either will do.
    fn table_part(&self, x: usize, y: usize) -> usize {
        self.cell(x + 1, y + 1).wanted.map_or(2, usize::from)
    }
}

/// The effort that is spent on a window.
#[derive(Clone, Copy)]
pub(super) struct BeamSettings {
    /// Passes of belief propagation over the rows, alternately up and down. The number is odd,
    /// because the beam search reads the messages of a last, upward pass.
    pub(super) sweeps: usize,
    /// The beam width: how many partial fillings are kept after each cell.
    pub(super) beam: usize,
}

/// Fills windows, and reuses its buffers from one to the next.
#[derive(Default)]
pub(super) struct Filler {
    beliefs: Beliefs,
    beam: Beam,
}

/// It fills a window in two halves, on a given instruction set. All give the same answer.
impl Filler {
    pub(super) fn propagate(
        &mut self,
        level: Level,
        window: &Window,
        table: &Table,
        settings: BeamSettings,
    ) {
        dispatch!(level, simd => self.beliefs.propagate(simd, window, table, settings.sweeps));
    }

    /// After that, the cheapest filling that can be found: the state of each cell, row by row. If it
    /// `lists`, the [`next_best`](Self::next_best) can then be asked for.
    pub(super) fn search(
        &mut self,
        level: Level,
        window: &Window,
        table: &Table,
        settings: BeamSettings,
        lists: bool,
    ) -> Vec<bool> {
        self.beam.keeps_rivals = lists;
        dispatch!(level, simd => self.beam.search(simd, window, table, &self.beliefs, settings.beam))
    }

    /// Up to so many other fillings that cost at most `most` more, cheapest first. Each is that extra cost, and
    /// the cells in which it differs from the best.
    pub(super) fn next_best(&self, count: usize, most: i64) -> Vec<(i64, Vec<usize>)> {
        sidetracks::next_best(&self.beam, count, most.clamp(0, MISMATCH.into()) as u32)
    }
}
