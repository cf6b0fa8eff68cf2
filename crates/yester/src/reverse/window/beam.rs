//! A beam search over a window's cells, row by row.
//!
//! Beam search is a beam_width-first search that keeps only the cheapest few candidates at each depth,
//! as in B. Lowerre's speech recogniser Harpy (1976). Here a candidate is a partial filling, and
//! each step decides one more cell, which completes one block.
//!
//! ```text
//! for each cell:
//!     extend every partial filling with a dead cell, and with a live one
//!     keep about `beam_width` of the cheapest
//!     of those that have the same state, keep the cheapest
//! follow the links back from the cheapest whole filling
//! ```
//!
//! A partial filling's *state* is its last two rows and two cells, which is all that later blocks
//! depend on. Two with the same state have the same completions, so only the cheaper is kept, as in
//! Viterbi's algorithm. The newest cell is the state's highest bit. So the list stays sorted by
//! state, duplicates are adjacent, and no hash table is needed.
//!
//! Candidates are ranked by their cost so far plus an estimate of the rest, as in A*. Each block
//! adds its own cost and the beliefs' estimate for what lies beyond it, and subtracts the estimate
//! that it replaces. The estimates cancel in the end, so a whole filling is ranked by its true
//! cost.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16};
use seq_macro::seq;

use super::Window;
use super::belief::Beliefs;
use super::block::BLOCKS;
use super::costs::{COST_PER_HALVING, MISMATCH, Table};
use super::weights::{Weights, four, lanes, middle, spread};

/// The cost of contradicting a fixed cell. It is far above any real cost, and leaves room in an
/// `i32` to add those.
const FORBIDDEN: i32 = 1 << 28;
/// The bit of a block for its bottom-right cell, which is decided last.
const NEWEST: usize = 4;
/// Rounds of bisection for the cost at which the beam is cut off. They find it to 1/64 of a
/// [`MISMATCH`], which is far quicker than sorting the candidates.
const CUTOFF_BISECTIONS: usize = 6;
/// The most candidates that are kept, in beam widths. Only ties can exceed one width.
const MAX_OVERSHOOT: usize = 4;
/// The widest beam. Its options can be numbered in 16 bits.
const MAX_BEAM: usize = 8000;
/// It is dearer than any link.
const NO_RIVAL: u32 = u32::MAX;
/// The lanes of the widest vector, by which a loop may overrun a list.
const PADDING: usize = 16;

/// Converts eight cells of a state into the place, in a table, of a block that lacks its newest cell. The
/// index has three cells of the top row in its lowest bits, then three of the middle row and two of the bottom.
static PLACE_OF_ROWS: [u16; 256] = {
    // For each of those cells, its bit of the place.
    const BITS: [u16; 8] = [6, 4, 0, 7, 3, 1, 8, 5];
    let mut places = [0; 256];
    let mut at = 0;
    while at < 256 * 8 {
        let (rows, cell) = (at / 8, at % 8);
        places[rows] |= (rows as u16 >> cell & 1) << BITS[cell];
        at += 1;
    }
    places
};

/// What each state of a block adds to a filling's rank: by the left column, and then in quarters.
#[repr(align(64))]
struct StepCosts([i32; BLOCKS]);

/// The buffers of the search. Each list has an entry for each partial filling, in the order of their states.
#[derive(Default)]
pub(super) struct Beam {
    width: usize,
    count: usize,
    /// A state's first row of cells, and the rest of it.
    states: [Vec<u32>; 2],
    /// The same without the oldest cell, after one entry that is no state.
    moved: [Vec<u32>; 2],
    /// An index into [`PLACE_OF_ROWS`].
    rows: Vec<u32>,
    /// The cost with a dead cell added, and with a live one. Option `2 * i + cell` is filling `i`
    /// extended by `cell`.
    options: [Vec<i32>; 2],
    /// Those two costs over the least, in the low half and the high half.
    excesses: Vec<u32>,
    /// For each block in turn, each filling's cost over the least, in the high half, and the option that it came
    /// from. So the lesser of two entries is the better.
    links: Vec<u32>,
    /// For each link, the option that lost to it, or else [`NO_RIVAL`]. They are kept only if they are asked for.
    rivals: Vec<u32>,
    pub(super) keeps_rivals: bool,
    /// Where each block's links begin.
    starts: Vec<usize>,
}

impl Beam {
    /// The cheapest filling that was found, row by row. `beliefs` must be those of this window.
    #[inline(always)]
    pub(super) fn search<S: Simd>(
        &mut self,
        simd: S,
        window: &Window,
        table: &Table,
        beliefs: &Beliefs,
        beam_width: usize,
    ) -> Vec<bool> {
        let mut cells: Vec<_> = window.cells.iter().map(|cell| cell.fixed == Some(true)).collect();
        let (width, (across, down)) = (window.width, window.blocks());
        let beam_width = beam_width.min(MAX_BEAM);
        self.width = width;
        self.begin(&cells[..2 * width + 2], beam_width);

        let mut step_costs = StepCosts([0; BLOCKS]);
        for y in 0..down {
            if y > 0 {
                self.pass_border(width, [cells[(y + 2) * width], cells[(y + 2) * width + 1]]);
            }
            let mut estimated = [i32x16::splat(simd, 0); 4];
            for x in 0..across {
                set_step_costs(
                    simd,
                    window,
                    table,
                    beliefs,
                    (x, y),
                    &mut estimated,
                    &mut step_costs,
                );
                let least = self.price(simd, width as u32, &step_costs);
                let cutoff = self.cutoff(simd, least, beam_width);
                self.keep(simd, width as u32, cutoff, beam_width);
            }
        }

        // The last two rows are fixed, so just one filling is left.
        let mut index = 0;
        for block in (0..self.blocks()).rev() {
            let option = self.option(block, index);
            (index, cells[self.cell(block)]) = (option / 2, option % 2 == 1);
        }
        cells
    }

    /// The blocks of the last search.
    pub(super) fn blocks(&self) -> usize {
        self.starts.len() - 1
    }

    /// The cell of the window that a block decides.
    pub(super) fn cell(&self, block: usize) -> usize {
        (block / (self.width - 2) + 2) * self.width + block % (self.width - 2) + 2
    }

    /// The option that one of a block's fillings came from.
    pub(super) fn option(&self, block: usize, index: usize) -> usize {
        usize::from(self.links[self.starts[block + 1] + index] as u16)
    }

    /// The option that lost to it, after how much more that cost.
    pub(super) fn rival(&self, block: usize, index: usize) -> Option<(u32, usize)> {
        let at = self.starts[block + 1] + index;
        let (link, rival) = (self.links[at], self.rivals[at]);
        (rival >> 16 <= MISMATCH as u32)
            .then(|| ((rival >> 16) - (link >> 16), usize::from(rival as u16)))
    }

    /// Starts with the one filling, of two rows and two cells.
    fn begin(&mut self, cells: &[bool], beam_width: usize) {
        let room = 2 * (MAX_OVERSHOOT * beam_width + PADDING);
        let Self { states, moved, rows, options, excesses, links, .. } = self;
        for list in states.iter_mut().chain(moved).chain([rows, excesses, links]) {
            list.resize(list.len().max(room), 0);
        }
        options.iter_mut().for_each(|list| list.resize(list.len().max(room), 0));
        let (first, rest) = cells.split_at(cells.len() / 2 - 1);
        for (list, cells) in states.iter_mut().zip([first, rest]) {
            list[0] = cells.iter().rfold(0, |state, &cell| state << 1 | u32::from(cell));
        }
        (self.count, self.links[0], self.starts) = (1, 0, vec![0]);
    }

    /// Adds the two cells of the left border, which complete no block.
    #[inline(always)]
    fn pass_border(&mut self, width: usize, [first, second]: [bool; 2]) {
        let (added, [older, newer]) = (u32::from(first) | u32::from(second) << 1, &mut self.states);
        for (older, newer) in older[..self.count].iter_mut().zip(newer) {
            (*older, *newer) =
                (*older >> 2 | (*newer & 3) << (width - 2), *newer >> 2 | added << width);
        }
    }

    /// Sets `moved`, `options` and `excesses`, and gives the least cost.
    #[inline(always)]
    fn price<S: Simd>(&mut self, simd: S, width: u32, step_costs: &StepCosts) -> i32 {
        let Self { count, states, moved, rows, options: [dead, live], excesses, .. } = self;
        let (count, lanes) = (*count, S::u32s::LEN);
        let vectors = (0..count.div_ceil(lanes)).map(|at| at * lanes);
        for at in vectors.clone() {
            let (older, newer) = (read(simd, &states[0], at), read(simd, &states[1], at));
            write::<S>(older & 7 | (newer & 7) << 3 | (newer >> width) << 6, rows, at);
            write::<S>(older >> 1 | (newer & 1) << (width - 1), &mut moved[0], at + 1);
            write::<S>(newer >> 1, &mut moved[1], at + 1);
        }
        moved[0][0] = u32::MAX;

        for ((dead, live), &rows) in dead.iter_mut().zip(&mut *live).zip(&rows[..count]) {
            let place = usize::from(PLACE_OF_ROWS[rows as usize % 256]) & (BLOCKS - 1 - NEWEST);
            (*dead, *live) = (step_costs.0[place], step_costs.0[place + NEWEST]);
        }
        dead[count..][..PADDING].fill(FORBIDDEN);
        live[count..][..PADDING].fill(FORBIDDEN);

        let links = &self.links[self.starts[self.starts.len() - 1]..];
        let mut least = S::i32s::splat(simd, FORBIDDEN);
        for at in vectors.clone() {
            least = least
                .min(so_far(simd, links, at) + signed(simd, dead, at).min(signed(simd, live, at)));
        }
        let least = least.reduce_min();
        for at in vectors {
            let dead = (signed(simd, dead, at) + so_far(simd, links, at) - least).min(MISMATCH + 1);
            let live = (signed(simd, live, at) + so_far(simd, links, at) - least).min(MISMATCH + 1);
            write::<S>((dead | live << 16).bitcast(), excesses, at);
        }
        excesses[count.next_multiple_of(lanes)] = both_halves(MISMATCH + 1);
        least
    }

    /// An excess that at most `beam_width` options are within, unless more tie with the least. It is never more
    /// than a [`MISMATCH`].
    #[inline(always)]
    fn cutoff<S: Simd>(&self, simd: S, least: i32, beam_width: usize) -> u32 {
        let (mut low, mut high) = (least, least + MISMATCH);
        if 2 * self.count <= beam_width || self.options_within(simd, MISMATCH) <= beam_width {
            return MISMATCH as u32;
        }
        for _ in 0..CUTOFF_BISECTIONS {
            let middle = (low + high) / 2;
            let fits = self.options_within(simd, middle - least) <= beam_width;
            (low, high) = std::hint::select_unpredictable(fits, (middle, high), (low, middle));
        }
        (low - least) as u32
    }

    #[inline(always)]
    fn options_within<S: Simd>(&self, simd: S, excess: i32) -> usize {
        // A half keeps its top bit unless more than `excess` is taken from it.
        let limit = S::u32s::splat(simd, both_halves(excess | 0x8000));
        let mut counts = S::u32s::splat(simd, 0);
        let excesses = &self.excesses[..self.count.next_multiple_of(S::u32s::LEN)];
        for excesses in excesses.chunks_exact(S::u32s::LEN) {
            counts += (limit - S::u32s::from_slice(simd, excesses)) >> 15 & both_halves(1);
        }
        let counts = counts.reduce_sum() as usize;
        (counts >> 16) + (counts & 0xFFFF)
    }

    /// Makes the options that are within the cutoff the fillings, with one for each state.
    #[inline(always)]
    fn keep<S: Simd>(&mut self, simd: S, width: u32, cutoff: u32, beam_width: usize) {
        let Self { count, states, moved, excesses, links, rivals, keeps_rivals, starts, .. } = self;
        let start = starts[starts.len() - 1] + *count;
        starts.push(start);
        if links.len() < start + 2 * *count + PADDING {
            links.resize(2 * (start + *count + PADDING), 0);
        }
        if *keeps_rivals {
            rivals.resize(links.len(), NO_RIVAL);
        }
        let (links, lanes, mut kept) = (&mut links[start..], S::u32s::LEN, 0);
        for cell in 0..2 {
            let mut options = S::u32s::from_fn(simd, |lane| 2 * lane as u32 + cell);
            for at in (0..count.div_ceil(lanes)).map(|at| at * lanes) {
                let (older, newer) = (read(simd, &moved[0], at + 1), read(simd, &moved[1], at + 1));
                let before = older ^ read(simd, &moved[0], at) | newer ^ read(simd, &moved[1], at);
                let after =
                    older ^ read(simd, &moved[0], at + 2) | newer ^ read(simd, &moved[1], at + 2);
                let own = read(simd, excesses, at) >> (16 * cell) << 16 | options;
                let next = read(simd, excesses, at + 1) >> (16 * cell) << 16 | (options + 2);
                // Only two states can have become the same, and the first takes the better link.
                let link = after.simd_eq(0).select(own.min(next), own);
                let is_kept = !before.simd_eq(0) & (link >> 16).simd_le(cutoff);
                write::<S>(older.compress(is_kept), &mut states[0], kept);
                write::<S>((newer | cell << (width + 1)).compress(is_kept), &mut states[1], kept);
                write::<S>(link.compress(is_kept), links, kept);
                if *keeps_rivals {
                    let rival =
                        after.simd_eq(0).select(own.max(next), S::u32s::splat(simd, NO_RIVAL));
                    write::<S>(rival.compress(is_kept), rivals, start + kept);
                }
                kept += is_kept.to_bitmask().count_ones() as usize;
                options += 2 * lanes as u32;
            }
        }
        *count = kept.min(MAX_OVERSHOOT * beam_width);
    }
}

const fn both_halves(half: i32) -> u32 {
    half as u32 * 0x1_0001
}

#[inline(always)]
fn read<S: Simd>(simd: S, list: &[u32], at: usize) -> S::u32s {
    S::u32s::from_slice(simd, &list[at..at + S::u32s::LEN])
}

/// The costs in some links.
#[inline(always)]
fn so_far<S: Simd>(simd: S, links: &[u32], at: usize) -> S::i32s {
    (read(simd, links, at) >> 16_u32).bitcast()
}

#[inline(always)]
fn signed<S: Simd>(simd: S, list: &[i32], at: usize) -> S::i32s {
    S::i32s::from_slice(simd, &list[at..at + S::i32s::LEN])
}

#[inline(always)]
fn write<S: Simd>(vector: S::u32s, list: &mut [u32], at: usize) {
    vector.store_slice(&mut list[at..at + S::u32s::LEN]);
}

/// Sets what each state of a block adds to a filling's rank.
///
/// `estimated` is the estimate for the rest of the row, as an overlap of the block's left and middle columns. It
/// is replaced with that for the next block.
#[inline(always)]
fn set_step_costs<S: Simd>(
    simd: S,
    window: &Window,
    table: &Table,
    beliefs: &Beliefs,
    (x, y): (usize, usize),
    estimated: &mut [i32x16<S>; 4],
    step_costs: &mut StepCosts,
) {
    let (across, _) = window.blocks();
    let block = y * across + x;
    let (fixed, bias) = (window.cell(x + 2, y + 2).fixed, window.cell(x + 2, y + 1).bias);
    let own = lanes!(i32x16, simd, |lane| {
        FORBIDDEN * i32::from(fixed == Some(lane % 8 < NEWEST)) + bias * (lane as i32 >> 1 & 1)
    });
    let from_here = costs_of(simd, &beliefs.upwards[block]);
    let from_below = costs_of(simd, &beliefs.upwards[block + across]);
    let column = &beliefs.columns[y * window.width + x + 2];
    let (ahead, column) =
        (beliefs.ahead[block].load(simd), cost_of(lanes!(f32x16, simd, |lane| column[lane % 8])));
    let ahead = four!(|at| (cost_of(ahead[at]) - column) * i32::from(x + 1 < across));
    let (costs, quarters) =
        (&table.costs[window.table_part(x, y)], step_costs.0.as_chunks_mut().0.as_chunks_mut().0);
    seq!(LEFT in 0..8 {
        quarters[LEFT] = four!(|at| {
            let step = own + ahead[at] + i32x16::load_array_ref(simd, &costs[LEFT].0[at])
                + spread!(i32x16, simd, lower from_below, LEFT, at)
                - spread!(i32x16, simd, upper from_here, LEFT, at)
                - spread!(i32x16, simd, overlap estimated, LEFT, at);
            step.to_array()
        });
    });
    *estimated = ahead;
}

#[inline(always)]
fn costs_of<S: Simd>(simd: S, weights: &Weights) -> [i32x16<S>; 4] {
    let weights = weights.load(simd);
    four!(|at| cost_of(weights[at]))
}

/// Converts weights to costs. A float's bits, read as an integer, approximate its logarithm. That
/// is close enough, since each estimate that is added is later subtracted.
#[inline(always)]
fn cost_of<S: Simd>(weights: f32x16<S>) -> i32x16<S> {
    // What doubling a float adds to its bits.
    const OCTAVE: f32 = (1 << 23) as f32;
    let below_one = -weights.bitcast::<i32x16<S>>() + 1_f32.to_bits() as i32;
    let halvings = below_one.to_float::<f32x16<S>>() * (1.0 / OCTAVE);
    // Adding this leaves the rounded value in the low bits, faster than a saturating cast.
    const ROUND: f32 = (3 << 22) as f32;
    (halvings * COST_PER_HALVING + ROUND).bitcast::<i32x16<S>>() - ROUND.to_bits() as i32
}
