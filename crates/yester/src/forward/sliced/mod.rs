//! The bit-sliced engine, in which each bit of a vector steps a tile of its own.
//!
//! Bit slicing treats a register of `n` bits as `n` one-bit processors that all run the same
//! Boolean circuit. The technique is best known from E. Biham, "A fast new DES implementation in
//! software" (1997). Here a board is cut into as many tiles as a vector has bits, and one vector
//! holds the cell at the same place in every tile. A cell's neighbours are then whole vectors, so a
//! rule needs no shifts. Tiles may as well come from different boards, or from far apart on a
//! narrow one.
//!
//! The price is a transposition on the way in and out: `transfer`, with `rows`, `squares` and
//! `transpose`. The vectors then lie column by column, as `layout` says, inside a halo of cells
//! from the adjacent tiles that `seams` fills. `radius_one` and `large_radius` step them, and a `relay`
//! joins the threads that share them.

mod diagram;
mod large_radius;
mod layout;
mod moore;
mod radius_one;
mod relay;
mod rows;
mod runs;
mod seams;
mod squares;
mod sums;
mod thresholds;
mod transfer;
mod transpose;

use std::ops::Range;

use self::large_radius::LargeRadius;
use self::layout::Partition;
pub(super) use self::layout::{Layout, Slicing};
use self::relay::Relay;
pub(super) use self::rows::piece_height;
use self::rows::{Boards, Pieces, Rows};
use self::seams::Seams;
use self::transfer::Transfer;
use super::bands::Band;
use super::buffer::refill;
use super::kernel::lanes::Lanes;
use super::kernel::program::Program;
use crate::machine::HAS_THREADS;
use crate::parallel::in_parallel;
use crate::{Board, Cancel, Result, Rule};

/// The estimated cycles to transpose boards in and out: once; for each row of a tile, by the columns
/// of its squares and by its own; and for each vector of the buffer.
const TRANSFER_CYCLES: f64 = 5000.0;
const SQUARE_COLUMN_CYCLES: f64 = 30.0;
const TILE_COLUMN_CYCLES: f64 = 80.0;
const VECTOR_CYCLES: f64 = 8.0;
/// The estimated overhead at radius 1, in cycles: for a generation, and for each column and row.
const GENERATION_CYCLES: f64 = 50.0;
const LINE_CYCLES: f64 = 8.0;
/// The estimated cycles to hand halos between threads: each time, and for each vector.
const RELAY_CYCLES: f64 = 5000.0;
const RELAY_VECTOR_CYCLES: f64 = 12.0;
/// Long columns push each other out of the L1 cache. One of this many bytes is taken to cost double.
const CROWDED_COLUMN_BYTES: f64 = 40_000.0;

/// A rule, compiled for this engine.
pub(super) struct Sliced {
    radius: usize,
    kernel: Kernel,
}

enum Kernel {
    RadiusOne(Program),
    LargeRadius(LargeRadius),
}

/// One thread's memory.
pub(super) struct Buffers<L: Lanes> {
    lanes: L,
    slicing: Slicing,
    cells: Vec<L::Vector>,
    squares: Vec<u64>,
}

impl<L: Lanes> Buffers<L> {
    pub(super) fn new(lanes: L, slicing: Slicing) -> Self {
        Self { lanes, slicing, cells: Vec::new(), squares: Vec::new() }
    }
}

impl Sliced {
    /// `None` if the radius is too large for this engine.
    pub(super) fn new(rule: &Rule) -> Option<Self> {
        let kernel = match rule.radius() {
            1 => Kernel::RadiusOne(Program::new(rule)),
            _ => Kernel::LargeRadius(LargeRadius::new(rule)?),
        };
        Some(Self { radius: rule.radius() as usize, kernel })
    }

    /// Steps boards of one size and one kind of edge, with a thread for each of so many strips.
    pub(super) fn step_boards<L: Lanes>(
        &self,
        buffers: &mut Buffers<L>,
        boards: &mut [Board],
        strips: usize,
        generations: u64,
        cancel: Option<&Cancel>,
    ) -> Result<()> {
        let mut batches = boards.chunks_mut(buffers.slicing.capacity(L::WORDS));
        batches.try_for_each(|boards| {
            self.step(buffers, &mut Boards(boards), strips, generations, cancel)
        })
    }

    /// Steps a band and its halo as if they were a whole board. The errors at the false edges do
    /// not travel past the halo.
    pub(super) fn step_band<L: Lanes>(
        &self,
        buffers: &mut Buffers<L>,
        band: Band<'_>,
        generations: u64,
        cancel: Option<&Cancel>,
    ) -> Result<()> {
        let (halo, count) =
            (generations as usize * self.radius, buffers.slicing.capacity(L::WORDS));
        self.step(buffers, &mut Pieces::new(band, halo, count), 1, generations, cancel)
    }

    fn step<L: Lanes>(
        &self,
        buffers: &mut Buffers<L>,
        rows: &mut impl Rows,
        strips: usize,
        generations: u64,
        cancel: Option<&Cancel>,
    ) -> Result<()> {
        let &mut Buffers { lanes, slicing, ref mut cells, ref mut squares } = buffers;
        let (size, edges) = rows.shape();
        let layout = Layout::new(slicing, size, self.radius, L::WORDS);
        let strips = if layout.widest_strip(strips).is_some() { strips } else { 1 };
        let (partition, stride) = (Partition::new(layout.across.long, strips), layout.stride);
        // Each strip has room of its own, and the tiles are first loaded as one.
        let room = self.room(&layout.strip(partition.long, true));
        if cells.len() < strips * room {
            refill(cells, strips * room, lanes.splat(0))?;
        }
        let mut transfer = Transfer::new(lanes, layout, rows.count(), squares)?;
        let first = layout.margin() * stride;
        let columns = first..first + layout.across.long * stride;
        let of_strip = |index, at| at..at + partition.length(index) * stride;
        let together = |index| first + partition.start(index) * stride;

        transfer.load(rows, &mut cells[columns.clone()]);
        for index in (1..strips).rev() {
            cells.copy_within(of_strip(index, together(index)), index * room + first);
        }
        let mut relays = if strips > 1 && HAS_THREADS {
            Relay::ring(lanes, layout, edges, strips)
        } else {
            Vec::new()
        }
        .into_iter();
        let jobs = cells.chunks_exact_mut(room).zip(0..strips).map(|(room, index)| {
            let layout = layout.strip(partition.length(index), index + 1 == strips);
            let ((cells, spare), mut seams) =
                (room.split_at_mut(layout.vectors()), Seams::new(lanes, layout, edges));
            seams.keep_walls([index == 0, index + 1 == strips]);
            Job { layout, seams, relay: relays.next(), cells, spare, generations }
        });
        in_parallel(jobs, |job| self.run(lanes, job, cancel))?;
        for index in 1..strips {
            cells.copy_within(of_strip(index, index * room + first), together(index));
        }
        transfer.store(&cells[columns], rows);
        Ok(())
    }

    /// The vectors for some tiles, and the kernel's spare columns.
    fn room(&self, layout: &Layout) -> usize {
        let spare_columns = match self.kernel {
            Kernel::RadiusOne(_) => radius_one::spare_columns(layout),
            Kernel::LargeRadius(_) => large_radius::spare_columns(layout),
        };
        layout.vectors() + spare_columns * layout.stride
    }

    fn run<L: Lanes>(&self, lanes: L, job: Job<'_, L>, cancel: Option<&Cancel>) -> Result<()> {
        let Job { layout, seams, .. } = job;
        let mut columns = job.cells.chunks_exact_mut(layout.stride);
        columns.next().expect("there is a margin").fill(lanes.splat(0));
        columns.skip(layout.halo).take(layout.across.long).for_each(|it| seams.fill_column(it));
        match &self.kernel {
            // It is never cancelled, and so fails only if another thread could not start, which is reported.
            Kernel::RadiusOne(program) => program.run(lanes, job),
            Kernel::LargeRadius(large_radius) => large_radius.run(lanes, job, cancel)?,
        }
        Ok(())
    }

    /// At radius 1, roughly the cycles that the rule takes for a vector of cells.
    pub(super) fn circuit_cycles(&self) -> usize {
        match &self.kernel {
            Kernel::RadiusOne(program) => program.cycles(),
            Kernel::LargeRadius(_) => 0,
        }
    }

    /// Roughly what a strip's relay adds to each generation.
    pub(super) fn relay_cost(&self, strip: &Layout) -> f64 {
        let generations = if self.radius == 1 { strip.halo } else { 1 };
        (RELAY_CYCLES + RELAY_VECTOR_CYCLES * (2 * strip.margin() * strip.stride) as f64)
            / generations as f64
    }

    /// Roughly the cycles to slice boards and put them back, and those for each generation.
    pub(super) fn cost(&self, layout: &Layout) -> (f64, f64) {
        let (across, down, stride) =
            (layout.across.long as f64, layout.down.long as f64, layout.stride as f64);
        let (halo, squares) = (layout.halo as f64, layout.across.long.next_multiple_of(64) as f64);
        let transfer = TRANSFER_CYCLES
            + (SQUARE_COLUMN_CYCLES * squares + TILE_COLUMN_CYCLES * across) * down
            + VECTOR_CYCLES * layout.vectors() as f64;

        let crowding = 1.0 + (layout.stride * 8 * layout.words) as f64 / CROWDED_COLUMN_BYTES;
        let generation = match &self.kernel {
            Kernel::RadiusOne(program) => {
                (across + halo) * (program.cycles() as f64 * stride * crowding + LINE_CYCLES)
                    + LINE_CYCLES * stride
                    + GENERATION_CYCLES
            }
            Kernel::LargeRadius(large_radius) => large_radius.cycles(layout) as f64,
        };
        (transfer, generation)
    }
}

/// Tiles to be stepped.
struct Job<'a, L: Lanes> {
    layout: Layout,
    seams: Seams<L>,
    /// There is one if these are only a strip of the tiles.
    relay: Option<Relay<L>>,
    cells: &'a mut [L::Vector],
    /// Room for the columns that the kernel asks for.
    spare: &'a mut [L::Vector],
    generations: u64,
}

/// Fills at least these rows of the columns of halo, from other threads if there are any.
fn fill_sides<L: Lanes>(
    layout: &Layout,
    seams: &Seams<L>,
    relay: &mut Option<Relay<L>>,
    cells: &mut [L::Vector],
    rows: Range<usize>,
) -> Result<()> {
    match relay {
        Some(relay) if HAS_THREADS => return relay.fill_sides(layout, cells, rows),
        _ => seams.fill_sides(cells, rows),
    }
    Ok(())
}
