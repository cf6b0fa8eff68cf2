//! HashLife: the plane as a quadtree whose nodes are shared, and remember their own future.
//!
//! A square of level `k` is `2^k` cells a side, and is a node that names its four quadrants. Nodes
//! are looked up in a hash table before they are made, so equal squares are one node.
//!
//! At radius 1 nothing travels faster than a cell a generation. So a square's cells fix its middle,
//! half as wide, for the next `2^(k-2)` generations. That middle, so much later, is the square's
//! *future* (Gosper's RESULT). It follows from the futures of smaller squares: nine that overlap go
//! the first half of the time, and four that are made of those go the second. Each node keeps its
//! future, so whatever recurs, anywhere and at any time, is computed once. A regular pattern can
//! then go `2^n` generations in about `n` steps. Chaos gains nothing, and fills the memory.
//!
//! The method is from R. W. Gosper, "Exploiting regularities in large cellular spaces", Physica D
//! 10 (1984). This one differs in four ways:
//!
//! - Leaves are 16×16 cells, and the vector kernel steps four at once.
//! - Squares go through the recursion in batches, to overlap their cache misses.
//! - Threads share one table.
//! - At the memory cap, garbage collection keeps the futures that were used most.
//!
//! Each module depends only on those before it:
//!
//! 1. `id` numbers the squares, `leaf` packs their cells, and `pages` is raw memory.
//! 2. `future` is what a node remembers, and `store` the hash table.
//! 3. `worker` is the recursion, which keeps a batch's `parts`; `garbage` is the collector, and `trees`
//!    the way in and out.
//! 4. This file chooses the length of a step, and grows or collects the store.

mod future;
mod garbage;
mod id;
mod leaf;
mod pages;
mod parts;
mod store;
mod trees;
mod worker;

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use self::garbage::Marks;
use self::id::{EMPTY, Id, Root};
use self::store::{BYTES_PER_RECORD, CHUNK, MAX_RECORDS, Store};
use self::worker::{Halt, Job, ThreadState, Worker};
use super::interface::{Advance, PlaneEngine, Request, out_of_memory};
use crate::forward::kernel::patch::PatchProgram;
use crate::parallel::Pool;
use crate::pattern::tree::Corner;
use crate::pattern::{Cells, MAX_COORDINATE};
use crate::{Control, Result};

/// The records in a new store. It starts small, so that a short run allocates little.
const FIRST_CAPACITY: usize = 1 << 10;
/// Below this many records the store grows fourfold, to rebuild its index less often. Then it doubles.
const SMALL_CAPACITY: usize = 1 << 18;
/// A step that costs fewer nanoseconds than this is mostly overhead, so the next is twice as long.
const CHEAP_STEP: f64 = 1e5;
/// A step runs on one thread until it has cost this many nanoseconds, which pays for starting more.
const THREAD_COST: f64 = 1e6;
/// The overhead of a step, in nanoseconds for each level of the root.
const LEVEL_COST: f64 = 10.0;
/// A longer step halves the work on slow squares. So the next step is twice as long if they took
/// more than this share of the last.
const SLOW_SHARE: f64 = 0.02;
/// The shortest and the longest first step, in generations.
const FIRST_STEPS: (u64, u64) = (1 << 4, 1 << 12);
/// The records of capacity for each further thread, so that threads cannot fill the store just by
/// taking their first chunks.
const RECORDS_PER_THREAD: usize = 256 * CHUNK as usize;
/// The most squares in a batch. A batch's parts mostly have futures already, so it takes a large one to
/// keep many cache misses in flight a few levels down.
const MAX_BATCH: usize = 256;
/// The same with several threads, which repeat each other's look-ups until a level has two batches.
const MAX_SHARED_BATCH: usize = 48;
/// The records of capacity for each square in a batch. Unfinished squares survive a collection, so a
/// small store needs small batches.
const RECORDS_PER_BATCH_SQUARE: usize = 1024;
/// The largest share of the store that a collection may leave in use for the sake of an unfinished
/// step. Past that, the next collection would come too soon.
const MAX_KEPT_SHARE: f64 = 0.8;
/// With too little memory, collections discard results as fast as they are computed. HashLife gives
/// up if this many pass before it has done `1 / PROGRESS_DIVISOR` of the generations that are left.
const MAX_COLLECTIONS: u32 = 4096;
const PROGRESS_DIVISOR: u64 = 100;

/// What has happened since the last noticeable progress.
#[derive(Default)]
struct Stall {
    collections: u32,
    generations: u64,
}

/// What the step under way has cost so far, in nanoseconds.
#[derive(Default)]
struct StepCost {
    total: f64,
    /// The part that went on slow squares.
    slow: f64,
}

pub(super) struct HashLife {
    program: PatchProgram,
    store: Store,
    root: Root,
    /// Where the fourth quadrant of every root starts.
    middle: Corner,
    /// One for each thread.
    states: Vec<ThreadState>,
    /// Steps are at most `2^exponent` generations, which grows for as long as that pays.
    exponent: u32,
    step_cost: StepCost,
    is_at_cap: bool,
    stall: Stall,
}

impl HashLife {
    pub(super) fn new(program: PatchProgram, cells: &Cells, control: &Control<'_>) -> Result<Self> {
        let mut life = Self {
            program,
            store: Store::default(),
            root: Root { id: EMPTY, level: leaf::LEAF_LEVEL + 1 },
            middle: (0, 0),
            states: Vec::new(),
            exponent: 0,
            step_cost: StepCost::default(),
            is_at_cap: false,
            stall: Stall::default(),
        };
        let tree = cells.to_tree()?;
        let needed = tree.as_ref().map_or(0, |tree| tree.nodes().len()) + 4 * CHUNK as usize;
        if !life.grow(FIRST_CAPACITY.max(2 * needed), control) {
            return Err(out_of_memory(control));
        }
        if let Some(tree) = tree {
            (life.root, life.middle) =
                trees::import(&tree, &mut life.store).map_err(|_| out_of_memory(control))?;
        }
        Ok(life)
    }

    /// Sets about how many generations the first step has.
    pub(super) fn starting_with(self, generations: u64) -> Self {
        Self { exponent: generations.clamp(FIRST_STEPS.0, FIRST_STEPS.1).ilog2(), ..self }
    }

    /// Makes room for up to so many records, and says whether that is more than there was.
    fn grow(&mut self, wanted: usize, control: &Control<'_>) -> bool {
        let is_small =
            wanted <= 4 * FIRST_CAPACITY && control.has_memory(wanted as u64 * BYTES_PER_RECORD);
        let most = match is_small {
            true => wanted,
            false => (control.memory_cap() / BYTES_PER_RECORD).min(MAX_RECORDS as u64) as usize,
        };
        self.is_at_cap = !is_small && wanted >= most;
        wanted.min(most) > self.store.capacity.max(4 * CHUNK as usize)
            && self.store.resize(wanted.min(most), most)
    }

    /// Grows the store or, at the cap, collects garbage. Says whether the step can go on.
    fn make_room(&mut self, control: &Control<'_>) -> Result<bool> {
        let capacity = self.store.capacity;
        if self.grow(capacity * if capacity < SMALL_CAPACITY { 4 } else { 2 }, control) {
            return Ok(true);
        }
        (self.is_at_cap, self.stall.collections) = (true, self.stall.collections + 1);
        let unfinished = self.states.drain(..).flat_map(|state| state.unfinished);
        let mut roots: Vec<Id> = [self.root.id].into_iter().chain(unfinished).collect();
        // First try to keep the squares that the step was working on. If they do not fit, keep only
        // the root, and let the caller try a shorter step.
        for (count, most) in [(roots.len(), MAX_KEPT_SHARE), (1, 1.0)] {
            let mut marks = Marks::new(&self.store);
            roots[..count].iter().for_each(|&root| marks.add(&self.store, root));
            if (marks.count + 4 * CHUNK as usize) as f64 <= most * capacity as f64 {
                marks.add_useful(&self.store, capacity / 2, &control.cancel)?;
                self.store.keep(&marks, &mut roots[..count]);
                self.root.id = roots[0];
                return Ok(most < 1.0);
            }
        }
        Ok(false)
    }

    /// Works on one step until it is done or halts, and gives the cost as well.
    fn attempt(
        &mut self,
        request: Request<'_>,
        exponent: u32,
        pool: &mut Pool,
        control: &Control<'_>,
    ) -> Result<(Result<Root, Halt>, f64)> {
        let threads = if self.step_cost.total < THREAD_COST { 1 } else { control.thread_count() };

        let threads = threads.min(1 + self.store.capacity / RECORDS_PER_THREAD);
        let budget = if threads == 1 && self.step_cost.total < THREAD_COST {
            request.budget.min(THREAD_COST)
        } else {
            request.budget
        } as i64;
        self.states.resize_with(self.states.len().max(threads), ThreadState::default);
        self.states.iter_mut().for_each(|state| state.unfinished.clear());
        let most = if threads > 1 { MAX_SHARED_BATCH } else { MAX_BATCH };
        let job = Job {
            counts_uses: self.is_at_cap,
            batch: (self.store.capacity / RECORDS_PER_BATCH_SQUARE).clamp(1, most),
            table: self.store.table(threads > 1),
            program: &self.program,
            exponent,
            leap: request.leap(request.background, 1 << exponent.min(leaf::LEAF_LEVEL - 1)),
            cancel: &control.cancel,
            is_over: &AtomicBool::new(false),
        };
        let (root, outcome) = (self.root, Mutex::new(Err(Halt::Paused)));
        pool.run(self.states[..threads].iter_mut(), |state| {
            (state.budget, state.slow_cost) = (budget, 0);
            let own = Worker { job, state }.step(root);
            job.is_over.store(true, Relaxed);
            let mut outcome = outcome.lock().expect("it is held only to be set");
            if own.is_ok() || matches!(*outcome, Err(Halt::Paused)) {
                *outcome = own;
            }
            Ok(())
        })?;
        let cost = self.states[..threads].iter().map(|state| (budget - state.budget) as f64).sum();
        self.step_cost.total += cost;
        self.step_cost.slow +=
            self.states[..threads].iter().map(|state| state.slow_cost as f64).sum::<f64>();
        Ok((outcome.into_inner().expect("no thread has panicked"), cost))
    }

    /// Adopts the root that a step has made. Fails if it has a cell past the limit of coordinates.
    fn accept(&mut self, root: Root) -> Result<()> {
        debug_assert!(root.level > leaf::LEAF_LEVEL && root.id & id::LEAF == 0);
        let reach = self.middle.0.abs().max(self.middle.1.abs()) + (1 << (root.level - 1));
        if reach > MAX_COORDINATE.into() {
            trees::export(&self.store, root, self.middle)?;
        }
        self.root = root;
        Ok(())
    }
}

impl PlaneEngine for HashLife {
    fn advance(
        &mut self,
        request: Request<'_>,
        pool: &mut Pool,
        control: &Control<'_>,
    ) -> Result<Advance> {
        if self.stall.generations > request.generations / PROGRESS_DIVISOR {
            self.stall = Stall::default();
        } else if self.stall.collections > MAX_COLLECTIONS {
            return Err(out_of_memory(control));
        }
        let exponent = self.exponent.min(request.generations.ilog2());
        let (outcome, cost) = self.attempt(request, exponent, pool, control)?;
        let mut done = Advance {
            generations: 0,
            pending: 1 << exponent,
            cost: cost + LEVEL_COST * f64::from(self.root.level),
        };
        match outcome {
            Ok(root) => {
                self.accept(root)?;
                done.generations = std::mem::take(&mut done.pending);
                self.stall.generations += done.generations;
                let StepCost { total: cost, slow: slow_cost } = std::mem::take(&mut self.step_cost);
                if exponent == self.exponent && (cost < CHEAP_STEP || slow_cost > SLOW_SHARE * cost)
                {
                    self.exponent = (exponent + 1).min(u64::BITS - 1);
                }
            }
            Err(Halt::Full) if !self.make_room(control)? => {
                self.exponent = exponent.checked_sub(1).ok_or_else(|| out_of_memory(control))?;
            }
            Err(_) => {}
        }
        Ok(done)
    }

    fn size(&self) -> u64 {
        trees::count_squares(&self.store, self.root)
    }

    fn population(&self) -> u128 {
        trees::population(&self.store, self.root)
    }

    fn get(&self, x: i64, y: i64) -> bool {
        trees::get(
            &self.store,
            self.root,
            i128::from(x) - self.middle.0,
            i128::from(y) - self.middle.1,
        )
    }

    fn to_cells(&self) -> Result<Cells> {
        Cells::of_tree(trees::export(&self.store, self.root, self.middle)?)
    }
}
