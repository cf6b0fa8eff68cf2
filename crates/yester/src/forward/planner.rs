//! Choosing an engine, and how to divide the work, by estimating the CPU cycles of each choice.
//!
//! The estimates need only rank the choices, and never change a result. `cargo bench --bench speed
//! -- boards` shows their effect.

use super::counted::Counted;
use super::kernel::backend::Backend;
use super::plan::{Method, Plan};
use super::sliced::{Layout, Sliced, Slicing, piece_height};
use crate::{Board, Rule};

/// The bytes in a band of the packed engine, which with its copy must stay in the L1 cache.
const PACKED_BYTES: usize = 12 << 10;
/// The bytes in a band of the other engines. It bounds a thread's memory.
const BAND_BYTES: usize = 4 << 20;
/// The most rows in a tile. The columns of a taller one push each other out of the L1 cache.
const MAX_TILE_ROWS: usize = 64;
/// The most bytes that a thread of the sliced engine may use, with all its halos.
const MAX_BYTES: u64 = 32 << 20;
/// The cycles to start a thread and wait for it, set high so that a thread is used only for a clear
/// gain.
const THREAD_CYCLES: f64 = 400_000.0;
/// Below this many cycles, comparing plans would take longer than the best could save.
const TRIVIAL_CYCLES: f64 = 20_000.0;
/// A run at radius 1 is brief if it has at most so many generations, on rows of more than so many cells.
const BRIEF_GENERATIONS: u64 = 2;
const BRIEF_WIDTH: usize = 256;
/// The cycles of the packed engine: for a pass, for each row, and for each vector beside the rule's.
const PACKED_PASS_CYCLES: f64 = 500.0;
const PACKED_ROW_CYCLES: usize = 30;
const PACKED_VECTOR_CYCLES: usize = 9;
/// A band has at least this many radii of rows, so that its halo is not most of the work.
const MIN_BAND_RADII: usize = 4;

/// What is to be done: so many generations of so many boards like this one.
pub(super) struct Task<'a> {
    pub(super) board: &'a Board,
    pub(super) count: usize,
    pub(super) rule: &'a Rule,
    pub(super) sliced: Option<&'a Sliced>,
    pub(super) generations: u64,
}

impl Task<'_> {
    /// The cheapest plan, and its cycles.
    pub(super) fn plan(&self, most_threads: usize) -> (Plan, f64) {
        let mut best = self.plain(1);
        if best.1 < TRIVIAL_CYCLES {
            return best;
        }
        // Transposing a board costs more than it saves in a brief run, unless the board is too
        // narrow to fill the vectors of the packed engine.
        let is_brief = self.rule.radius() == 1
            && self.generations <= BRIEF_GENERATIONS
            && self.board.width() > BRIEF_WIDTH;
        let threads = std::iter::successors(Some(1), |&now| {
            (now < most_threads).then(|| most_threads.min(2 * now))
        });
        for threads in threads {
            if (threads - 1) as f64 * THREAD_CYCLES > best.1 {
                break;
            }
            let sliced = self
                .sliced
                .filter(|_| !is_brief)
                .into_iter()
                .flat_map(|sliced| self.sliced_plans(sliced, threads));
            best = sliced
                .chain([self.plain(threads)])
                .fold(best, |best, it| if it.1 < best.1 { it } else { best });
        }
        best
    }

    /// The engine that needs no change of layout.
    fn plain(&self, threads: usize) -> (Plan, f64) {
        let (row_words, radius) = (self.board.grid.row_words(), self.rule.radius() as usize);
        let (backend, share) = (
            Backend::widest_within(if radius == 1 { row_words } else { usize::MAX }),
            self.board.height().div_ceil(threads),
        );
        let (method, cycles) = if radius == 1 {
            let rows = (PACKED_BYTES / 8 / (row_words + 8)).max(8) & !1;
            let vector = PACKED_VECTOR_CYCLES + self.sliced.map_or(0, Sliced::circuit_cycles);
            (
                Method::Packed { rows },
                PACKED_PASS_CYCLES
                    + share as f64
                        * (PACKED_ROW_CYCLES + vector * row_words.div_ceil(backend.words())) as f64,
            )
        } else {
            let rows = (BAND_BYTES / 8 / Counted::row_words(self.board.width(), radius))
                .max(MIN_BAND_RADII * radius);
            let (bands, size) = (share.div_ceil(rows), (self.board.width(), rows.min(share)));
            (Method::Counted { rows }, bands as f64 * Counted::cycles(self.rule, size))
        };
        let passes = self.count as f64 * self.generations as f64;
        (Plan { backend, method, threads }, passes * (cycles + overhead(threads)))
    }

    fn sliced_plans(&self, sliced: &Sliced, threads: usize) -> impl Iterator<Item = (Plan, f64)> {
        let slicings = Slicing::FIELDS.into_iter().flat_map(|field| {
            [true, false].map(|is_spread| Slicing { field, is_spread, depth: 1 })
        });
        slicings
            .flat_map(move |slicing| {
                [
                    self.whole(sliced, slicing, threads),
                    self.strips(sliced, slicing, threads),
                    self.banded(sliced, slicing, threads),
                ]
            })
            .flatten()
    }

    /// The slicing with a depth that suits boards of this height, and the engine's costs for it.
    fn fitted(
        &self,
        sliced: &Sliced,
        slicing: Slicing,
        height: usize,
    ) -> Option<(Slicing, (f64, f64))> {
        let (size, radius) = ((self.board.width(), height), self.rule.radius() as usize);
        let layout = |slicing| Layout::new(slicing, size, radius, Backend::widest().words());
        let slicing = Slicing { depth: layout(slicing).best_depth(1), ..slicing };
        Some(layout(slicing))
            .filter(|it| it.bytes() <= MAX_BYTES)
            .map(|it| (slicing, sliced.cost(&it)))
    }

    fn whole(&self, sliced: &Sliced, slicing: Slicing, threads: usize) -> Option<(Plan, f64)> {
        let (backend, (slicing, (transfer, generation))) =
            (Backend::widest(), self.fitted(sliced, slicing, self.board.height())?);
        let turns = self.count.div_ceil(threads).div_ceil(slicing.capacity(backend.words()));
        let cycles =
            turns as f64 * (transfer + self.generations as f64 * generation) + overhead(threads);
        Some((Plan { backend, method: Method::Whole(slicing), threads }, cycles))
    }

    fn strips(&self, sliced: &Sliced, slicing: Slicing, threads: usize) -> Option<(Plan, f64)> {
        if threads == 1 {
            return None;
        }
        let (backend, size) = (Backend::widest(), (self.board.width(), self.board.height()));
        let (slicing, (transfer, _)) = self.fitted(sliced, slicing, size.1)?;
        let layout =
            |slicing| Layout::new(slicing, size, self.rule.radius() as usize, backend.words());
        let slicing = Slicing { depth: layout(slicing).best_depth(threads), ..slicing };
        let strip = layout(slicing).widest_strip(threads)?;
        let generation = sliced.cost(&strip).1 + sliced.relay_cost(&strip);
        let turns = self.count.div_ceil(slicing.capacity(backend.words()));
        let cycles =
            turns as f64 * (transfer + self.generations as f64 * generation + overhead(threads));
        Some((Plan { backend, method: Method::Strips(slicing), threads }, cycles))
    }

    fn banded(&self, sliced: &Sliced, slicing: Slicing, threads: usize) -> Option<(Plan, f64)> {
        let (backend, radius) = (Backend::widest(), self.rule.radius() as usize);
        let (pieces, share) =
            (slicing.capacity(backend.words()), self.board.height().div_ceil(threads));
        let most = (BAND_BYTES / 8 / self.board.grid.row_words())
            .min(MAX_TILE_ROWS * slicing.field * pieces)
            .max(MIN_BAND_RADII * radius);
        let (bands, rows) = (share.div_ceil(most), share.div_ceil(share.div_ceil(most)));
        let fitted = |generations: u64| {
            let halo = generations as usize * radius;
            self.fitted(sliced, slicing, piece_height(rows + 2 * halo, halo, pieces))
        };
        // A longer pass needs fewer transpositions, but a deeper halo. The square root is the
        // length at which the two costs are equal.
        let (_, (transfer, generation)) = fitted(1)?;
        let saved = (transfer + overhead(threads) / bands as f64) / generation;
        let best = (saved * rows as f64 / (2 * radius * pieces) as f64).sqrt().max(1.0);
        let passes = (self.generations as f64 / best).round().max(1.0);
        let generations = self.generations.div_ceil(passes as u64);
        let (slicing, (transfer, generation)) = fitted(generations)?;
        let cycles = bands as f64 * (passes * transfer + self.generations as f64 * generation)
            + passes * overhead(threads);
        Some((
            Plan { backend, method: Method::Sliced { rows, slicing, generations }, threads },
            self.count as f64 * cycles,
        ))
    }
}

/// The cycles that threads cost in each pass.
fn overhead(threads: usize) -> f64 {
    if threads > 1 { THREAD_CYCLES * (1.0 + threads as f64 / 8.0) } else { 0.0 }
}
