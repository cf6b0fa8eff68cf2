//! HashLife: the plane as a quadtree in which equal squares are one node, and remember their future.

mod future;
mod garbage;
mod leaf;
mod pages;
mod store;
mod trees;
mod worker;

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use self::garbage::Marks;
use self::store::{BYTES_PER_RECORD, CHUNK, EMPTY, Id, MAX_RECORDS, Store};
use self::worker::{Desk, Halt, Job, MAX_BATCH, Root, Worker};
use super::{Advance, Order, Plane, out_of_memory};
use crate::forward::kernel::window::WindowProgram;
use crate::parallel::in_parallel;
use crate::pattern::tree::Corner;
use crate::pattern::{Cells, MAX_COORDINATE};
use crate::{Control, Result};

/// The records of a new store, and up to which it grows fourfold.
const FIRST_CAPACITY: usize = 1 << 10;
const SMALL_CAPACITY: usize = 1 << 18;
/// In nanoseconds: a step so cheap that the next is longer, and one that is worth more threads.
const CHEAP_STEP: f64 = 1e5;
const THREAD_COST: f64 = 1e6;
/// The next step is also longer if slow squares, whose work that halves, were this share of the last.
const SLOW_SHARE: f64 = 0.02;

/// With too little memory HashLife forgets as fast as it learns. It gives up when so many
/// collections have not taken it one part in so many of the way.
const MAX_COLLECTIONS: u32 = 4096;
const HEADWAY: u64 = 100;

pub(super) struct HashLife {
    program: WindowProgram,
    store: Store,
    root: Root,
    /// Where the fourth quadrant of every root starts.
    middle: Corner,
    /// One for each thread.
    desks: Vec<Desk>,
    /// Steps are at most `2^exponent` generations, which grows for as long as that pays.
    exponent: u32,
    /// What the step under way has cost, and how much of that was for slow squares.
    step_cost: (f64, f64),
    is_at_cap: bool,
    /// The collections, and the generations, since work last got noticeably further.
    struggle: (u32, u64),
}

impl HashLife {
    pub(super) fn new(
        program: WindowProgram,
        cells: &Cells,
        control: &Control<'_>,
    ) -> Result<Self> {
        let mut life = Self {
            program,
            store: Store::default(),
            root: Root { id: EMPTY, level: leaf::LEAF_LEVEL + 1 },
            middle: (0, 0),
            desks: Vec::new(),
            exponent: 0,
            step_cost: (0.0, 0.0),
            is_at_cap: false,
            struggle: (0, 0),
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
        Self { exponent: generations.clamp(1 << 4, 1 << 12).ilog2(), ..self }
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
        (self.is_at_cap, self.struggle.0) = (true, self.struggle.0 + 1);
        let unfinished = self.desks.drain(..).flat_map(|desk| desk.unfinished);
        let mut roots: Vec<Id> = [self.root.id].into_iter().chain(unfinished).collect();
        // Without the work under way, a step starts anew.
        for (count, most) in [(roots.len(), 0.8), (1, 1.0)] {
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
        order: Order<'_>,
        exponent: u32,
        control: &Control<'_>,
    ) -> Result<(Result<Root, Halt>, f64)> {
        let threads = if self.step_cost.0 < THREAD_COST { 1 } else { control.thread_count() };
        // A thread that has just started must find room too.
        let threads = threads.min(1 + self.store.capacity / (256 * CHUNK as usize));
        let budget = if threads == 1 && self.step_cost.0 < THREAD_COST {
            order.budget.min(THREAD_COST)
        } else {
            order.budget
        } as i64;
        self.desks.resize_with(self.desks.len().max(threads), Desk::default);
        self.desks.iter_mut().for_each(|desk| desk.unfinished.clear());
        let job = Job {
            counts_uses: self.is_at_cap,
            batch: (self.store.capacity / 1024).clamp(1, MAX_BATCH),
            table: self.store.table(threads > 1),
            program: &self.program,
            exponent,
            leap: order.leap(order.background, 1 << exponent.min(leaf::LEAF_LEVEL - 1)),
            cancel: &control.cancel,
            is_over: &AtomicBool::new(false),
        };
        let (root, outcome) = (self.root, Mutex::new(Err(Halt::Paused)));
        in_parallel(self.desks[..threads].iter_mut(), |desk| {
            (desk.budget, desk.slow_cost) = (budget, 0);
            let own = Worker { job, desk }.step(root);
            job.is_over.store(true, Relaxed);
            let mut outcome = outcome.lock().expect("it is held only to be set");
            if own.is_ok() || matches!(*outcome, Err(Halt::Paused)) {
                *outcome = own;
            }
            Ok(())
        })?;
        let cost = self.desks[..threads].iter().map(|desk| (budget - desk.budget) as f64).sum();
        self.step_cost.0 += cost;
        self.step_cost.1 +=
            self.desks[..threads].iter().map(|desk| desk.slow_cost as f64).sum::<f64>();
        Ok((outcome.into_inner().expect("no thread has panicked"), cost))
    }

    /// Takes the root that a step has made, unless it has a cell past the limit.
    fn accept(&mut self, root: Root) -> Result<()> {
        let reach = self.middle.0.abs().max(self.middle.1.abs()) + (1 << (root.level - 1));
        if reach > MAX_COORDINATE.into() {
            trees::export(&self.store, root, self.middle)?;
        }
        self.root = root;
        Ok(())
    }
}

impl Plane for HashLife {
    fn advance(&mut self, order: Order<'_>, control: &Control<'_>) -> Result<Advance> {
        if self.struggle.1 > order.generations / HEADWAY {
            self.struggle = (0, 0);
        } else if self.struggle.0 > MAX_COLLECTIONS {
            return Err(out_of_memory(control));
        }
        let exponent = self.exponent.min(order.generations.ilog2());
        let (outcome, cost) = self.attempt(order, exponent, control)?;
        let mut done = Advance {
            generations: 0,
            pending: 1 << exponent,
            cost: cost + 10.0 * f64::from(self.root.level),
        };
        match outcome {
            Ok(root) => {
                self.accept(root)?;
                done.generations = std::mem::take(&mut done.pending);
                self.struggle.1 += done.generations;
                let (cost, slow_cost) = std::mem::take(&mut self.step_cost);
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
