//! A choice of engine, instruction set and threads; and carrying it out.

use super::bands;
use super::counted::Counted;
use super::kernel::backend::{Backend, with_lanes};
use super::kernel::lanes::Lanes;
use super::kernel::program::Program;
use super::packed::Packed;
use super::sliced::{Buffers, Sliced, Slicing};
use crate::parallel::in_parallel;
use crate::{Board, Cancel, Result, Rule};

/// How boards of one size are stepped. It never changes the result.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    pub(super) backend: Backend,
    pub(super) method: Method,
    pub(super) threads: usize,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Method {
    /// Boards are sliced whole, and stay so. Each thread has boards of its own.
    Whole(Slicing),
    /// The same, but the threads share every board, and have a strip of its tiles each.
    Strips(Slicing),
    /// One board at a time is sliced in bands of so many rows, for so many generations a pass.
    Sliced { rows: usize, slicing: Slicing, generations: u64 },
    /// For radius 1: a generation a pass, in bands of so many rows.
    Packed { rows: usize },
    /// The same for any radius.
    Counted { rows: usize },
}

/// With `simd128`, WebAssembly always has vectors. The tests try plain words too.
const LEAST_SLICED_WORDS: usize =
    if cfg!(all(target_feature = "simd128", not(test))) { 2 } else { 1 };

impl Plan {
    /// Steps boards of one size and one kind of edge. `sliced` is needed by the methods that slice.
    /// A `cancel` may leave them partly stepped.
    pub(super) fn run(
        self,
        boards: &mut [Board],
        rule: &Rule,
        sliced: Option<&Sliced>,
        generations: u64,
        cancel: Option<&Cancel>,
    ) -> Result<()> {
        with_lanes!(self.backend, lanes => self.run_on(lanes, boards, rule, sliced, generations, cancel))
    }

    fn run_on<L: Lanes>(
        self,
        lanes: L,
        boards: &mut [Board],
        rule: &Rule,
        sliced: Option<&Sliced>,
        all: u64,
        cancel: Option<&Cancel>,
    ) -> Result<()> {
        let (radius, threads) = (rule.radius() as usize, 0..self.threads);
        let sliced = || sliced.expect("only a rule that can be sliced is planned so");
        match self.method {
            // This keeps a second copy of the sliced engine out of a module that must be downloaded.
            Method::Whole(_) | Method::Strips(_) | Method::Sliced { .. }
                if L::WORDS < LEAST_SLICED_WORDS =>
            {
                unreachable!("only the widest lanes are sliced")
            }
            Method::Whole(slicing) => {
                let sliced = sliced();
                in_parallel(boards.chunks_mut(boards.len().div_ceil(self.threads)), |boards| {
                    sliced.step_boards(&mut Buffers::new(lanes, slicing), boards, 1, all, cancel)
                })
            }
            Method::Strips(slicing) => sliced().step_boards(
                &mut Buffers::new(lanes, slicing),
                boards,
                self.threads,
                all,
                cancel,
            ),
            Method::Sliced { rows, slicing, generations } => {
                let (sliced, mut buffers) =
                    (sliced(), threads.map(|_| Buffers::new(lanes, slicing)).collect::<Vec<_>>());
                in_passes(boards, all, generations, |board, generations| {
                    bands::pass(
                        board,
                        rows,
                        generations as usize * radius,
                        &mut buffers,
                        |buffers, band| sliced.step_band(buffers, band, generations, cancel),
                    )
                })
            }
            Method::Packed { rows } => {
                let (program, mut buffers) =
                    (Program::new(rule), threads.map(|_| Packed::default()).collect::<Vec<_>>());
                in_passes(boards, all, 1, |board, _| {
                    bands::pass(board, rows, 1, &mut buffers, |packed, band| {
                        packed.step(lanes, &program, band)
                    })
                })
            }
            Method::Counted { rows } => {
                let (counted, mut workers) =
                    (Counted::new(rule)?, threads.map(|_| Vec::new()).collect::<Vec<_>>());
                in_passes(boards, all, 1, |board, _| {
                    bands::pass(board, rows, radius, &mut workers, |strips, band| {
                        counted.step(self.backend.level(), strips, band, cancel)
                    })
                })
            }
        }
    }
}

/// Takes each board through `all` generations, at most `most` in a pass.
fn in_passes(
    boards: &mut [Board],
    all: u64,
    most: u64,
    mut pass: impl FnMut(&mut Board, u64) -> Result<()>,
) -> Result<()> {
    boards.iter_mut().try_for_each(|board| {
        (0..all).step_by(most as usize).try_for_each(|done| pass(board, most.min(all - done)))
    })
}
