//! Stepping forwards. A result never depends on the engine, the CPU or the number of threads.
//!
//! `reference` defines a step. Boards have three fast engines: `sliced`, `packed` and `counted`.
//! They rest on `kernel`, `running_sums`, `buffer` and `bands`; `planner` chooses one, and `plan`
//! runs it. This file steps boards in rounds, and between two rounds looks for a `cycle`.
//!
//! `plane` steps the open plane. `evolution` steps a pattern on either kind of space, for
//! `populations` and `behaviour`. `census` counts what soups leave behind.

mod bands;
mod behaviour;
mod buffer;
mod census;
mod counted;
mod cycle;
mod evolution;
pub(crate) mod kernel;
mod packed;
mod plan;
mod plane;
mod planner;
mod populations;
mod reference;
mod running_sums;
mod sliced;
#[cfg(test)]
mod tests;

pub use behaviour::{Behaviour, Fate, Settled};
pub use census::{AshObject, SoupCensus, Soups, Unsettled};
pub use plane::Universe;
pub use populations::Populations;

use self::cycle::CycleFinder;
pub(crate) use self::evolution::Evolution;
use self::kernel::backend::Backend;
use self::planner::Task;
pub(crate) use self::populations::SampleTimes;
use self::sliced::Sliced;
use crate::control::require_room;
use crate::{Board, Cell, Control, Edges, Progress, Result, Rule};

/// The most generations, and the most CPU cycles, in a round. The cancel token is read between
/// rounds, so one must stay under about a second.
const ROUND_GENERATIONS: u64 = 1024;
const ROUND_CYCLES: f64 = 2e9;
/// Fewer rounds than this are not worth the memory to look for a cycle.
const MIN_CYCLE_ROUNDS: u64 = 8;
/// The generations in the first round when a cycle is sought. Later rounds double.
const FIRST_ROUND: u64 = 8;
/// At a larger radius even one generation may be slow. A round of more CPU cycles than this is done
/// with a spare copy of the boards, so that it can be cancelled midway and undone.
const BREAKABLE_CYCLES: f64 = if cfg!(test) { 0.0 } else { 5e7 };

impl Board {
    /// Steps the board in place. Once it has died, frozen or entered a cycle, whole periods are skipped.
    ///
    /// # Panics
    ///
    /// If memory runs out, which [`step_with`](Self::step_with) returns as an error.
    pub fn step(&mut self, rule: &Rule, generations: u64) {
        self.step_with(rule, generations, &Control::new()).expect("out of memory");
    }

    /// Steps the board in place, under `control`. When that cancels the work, the board is left
    /// at the generation that was last reported as progress. If memory runs out, it may be left
    /// partly stepped.
    pub fn step_with(
        &mut self,
        rule: &Rule,
        generations: u64,
        control: &Control<'_>,
    ) -> Result<()> {
        Self::step_all_with(std::slice::from_mut(self), rule, generations, control)
    }

    /// Steps many boards in place. Small ones go far faster so than one by one, if those that have
    /// the same size and edges are next to each other.
    ///
    /// ```
    /// use yester::{Board, Edges, Rule};
    ///
    /// let mut boards = vec![Board::new(25, 25, Edges::Wrap)?; 1000];
    /// for (board, seed) in boards.iter_mut().zip(0..) {
    ///     board.fill_random(0.5, seed)?;
    /// }
    /// Board::step_all(&mut boards, &Rule::LIFE, 100);
    /// # Ok::<(), yester::Error>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If memory runs out, which [`step_all_with`](Self::step_all_with) returns as an error.
    pub fn step_all(boards: &mut [Self], rule: &Rule, generations: u64) {
        Self::step_all_with(boards, rule, generations, &Control::new()).expect("out of memory");
    }

    /// Steps many boards in place, under `control`. When that cancels the work, all are left at the
    /// generation that was last reported as progress.
    pub fn step_all_with(
        boards: &mut [Self],
        rule: &Rule,
        generations: u64,
        control: &Control<'_>,
    ) -> Result<()> {
        let is_alike = |a: &Self, b: &Self| (a.grid.rect(), a.edges) == (b.grid.rect(), b.edges);
        let sliced = Sliced::new(rule);
        let plan = |boards: &[Self], generations| {
            let (board, count, sliced) = (&boards[0], boards.len(), sliced.as_ref());
            Task { board, count, rule, sliced, generations }.plan(control.thread_count())
        };
        let cycles = |boards: &[Self], generations| -> f64 {
            boards.chunk_by(is_alike).map(|boards| plan(boards, generations).1).sum()
        };
        let mut round = generations.min(ROUND_GENERATIONS);
        if round > 1 {
            round = round.min((round as f64 * ROUND_CYCLES / cycles(boards, round)) as u64).max(1);
        }

        let mut finder = (generations > MIN_CYCLE_ROUNDS * round).then(CycleFinder::default);
        let mut done = 0;
        while done < generations {
            control.cancel.check()?;
            // Rounds start short, so that a board that is already in a cycle is noticed at once.
            let leap = if finder.is_some() { round.min(done.max(FIRST_ROUND)) } else { round };
            let leap = leap.min(generations - done);
            let is_long = rule.radius() > 1 && cycles(boards, leap) > BREAKABLE_CYCLES;
            let before = is_long.then(|| spare_copy(boards, control)).flatten();
            let cancel = before.as_ref().map(|_| &control.cancel);
            let stepped = boards.chunk_by_mut(is_alike).try_for_each(|boards| {
                plan(boards, leap).0.run(boards, rule, sliced.as_ref(), leap, cancel)
            });
            if let (Err(_), Some(mut before)) = (&stepped, before) {
                boards.swap_with_slice(&mut before);
            }
            stepped?;
            done += leap;
            if let Some(period) = finder.as_mut().and_then(|finder| finder.period(boards, done)) {
                (done, finder) = (generations - (generations - done) % period, None);
            }
            control.report(Progress::Stepped { generations: done });
        }
        Ok(())
    }
}

/// A copy of the boards, if there is room for one.
fn spare_copy(boards: &[Board], control: &Control<'_>) -> Option<Vec<Board>> {
    let bytes: u64 = boards.iter().map(|board| 8 * board.grid.words().len() as u64).sum();
    (control.has_memory(2 * bytes) && require_room(bytes, "a copy does").is_ok())
        .then(|| boards.to_vec())
}

/// Steps your own rows in place. They may hold `bool` or any integer type.
///
/// Fails, and changes nothing, if the rows differ in length, a value is neither 0 nor 1, there is
/// no cell, or the edges are open.
///
/// ```
/// use yester::{Edges, Rule};
///
/// let mut rows = vec![vec![true, true], vec![true, false]];
/// yester::step_rows(&mut rows, &Rule::LIFE, Edges::Dead, 1)?;
/// assert_eq!(rows, [[true, true], [true, true]]);
/// # Ok::<(), yester::Error>(())
/// ```
pub fn step_rows<C: Cell>(
    rows: &mut [impl AsRef<[C]> + AsMut<[C]>],
    rule: &Rule,
    edges: Edges,
    generations: u64,
) -> Result<()> {
    let mut board = Board::from_rows(rows, edges)?;
    board.step_with(rule, generations, &Control::new())?;
    board.copy_to_rows(rows)
}

/// The widest instruction set that stepping uses on this CPU, for the record of a benchmark:
/// `AVX-512`, `AVX2`, `NEON`, WebAssembly's `SIMD128`, or `64-bit words`.
pub fn instruction_set() -> &'static str {
    Backend::widest().name()
}
