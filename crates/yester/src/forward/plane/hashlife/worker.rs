//! One thread's recursion: the future of a square's middle, from the futures of smaller squares.
//!
//! At full speed a square of level `k` goes `2^(k-2)` generations. One that is larger than the step
//! needs goes slower. Threads all start at the root, and leave a square that another is working on
//! until last.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::leaf::{self, Futures, LEAF_LEVEL};
use super::store::{EMPTY, Full, Id, Key, Spare, Table, children, key, pair};
use crate::Cancel;
use crate::forward::kernel::window::{Leap, WindowProgram};

/// In nanoseconds: working out the future of a node of nodes, and of a node of leaves.
const NODE_COST: i64 = 200;
const LEAVES_COST: i64 = 80;
/// In place of a future: a thread is working on it.
const CLAIMED: u64 = 1 << 63;
/// Below this level, two threads do the same work sooner than tell each other.
const CLAIMED_LEVEL: u32 = 7;

/// Why work stopped. All that it had finished is in the store, so it is soon taken up again.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Halt {
    Full,
    /// The budget is spent, the work is cancelled, or another thread has stopped.
    Paused,
}

impl From<Full> for Halt {
    fn from(_: Full) -> Self {
        Self::Full
    }
}

/// A square of the level above leaves, or higher, around the plane's fixed middle.
#[derive(Clone, Copy)]
pub(super) struct Root {
    pub(super) id: Id,
    pub(super) level: u32,
}

/// What every thread is asked to do.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub(super) table: Table<'a>,
    pub(super) program: &'a WindowProgram,
    /// The step is `2^exponent` generations.
    pub(super) exponent: u32,
    /// For a node of leaves.
    pub(super) leap: Leap,
    pub(super) cancel: &'a Cancel,
    pub(super) is_over: &'a AtomicBool,
}

/// What a thread keeps from one job to the next, and tells of the last.
#[derive(Default)]
pub(super) struct Desk {
    pub(super) spare: Spare,
    /// The nanoseconds that are left.
    pub(super) budget: i64,
    /// Those spent on squares that a longer step would have halved the work on.
    pub(super) slow_cost: i64,
    /// After a halt: the squares that work was under way on.
    pub(super) unfinished: Vec<Id>,
}

pub(super) struct Worker<'a> {
    pub(super) job: Job<'a>,
    pub(super) desk: Desk,
}

impl Worker<'_> {
    /// The whole plane, a step later.
    pub(super) fn step(&mut self, mut root: Root) -> Result<Root, Halt> {
        // Nothing can get from the middle quarter of a square out of its middle half.
        for _ in root.level..(root.level + 2).max(self.job.exponent + 3) {
            let [nw, ne, sw, se] = children(self.job.table.key(root.id));
            let corners = [[0, 0, 0, nw], [0, 0, ne, 0], [0, sw, 0, 0], [se, 0, 0, 0]];
            let quadrants = self.join(corners.map(key))?;
            root = Root { id: self.join([key(quadrants)])?[0], level: root.level + 1 };
        }
        root = Root { id: self.futures([root.id], root.level)?[0], level: root.level - 1 };
        while root.level > LEAF_LEVEL + 1 {
            let quadrants = children(self.job.table.key(root.id)).map(|id| self.job.table.key(id));
            let occupied = |key: Key| children(key).iter().filter(|&&id| id != EMPTY).count();
            if occupied(middle(quadrants)) < quadrants.into_iter().map(occupied).sum() {
                break;
            }
            root = Root { id: self.join([middle(quadrants)])?[0], level: root.level - 1 };
        }
        Ok(root)
    }

    #[inline(always)]
    fn join<const N: usize>(&mut self, keys: [Key; N]) -> Result<[Id; N], Full> {
        self.job.table.find_all(keys, &mut self.desk.spare)
    }

    #[inline(always)]
    fn is_slow(&self, level: u32) -> bool {
        level - 2 > self.job.exponent
    }

    /// The futures of some squares of one level.
    #[inline(always)]
    fn futures<const N: usize>(&mut self, nodes: [Id; N], level: u32) -> Result<[Id; N], Halt> {
        // Beside a future is what it was worked out for.
        let (table, is_slow) = (self.job.table, self.is_slow(level));
        let stamp = (self.job.exponent.min(level - 2) + 1) << 1 | u32::from(self.job.leap.backgrounds[0]);
        let (mut futures, mut missing) = ([EMPTY; N], 0_u32);
        for (at, node) in nodes.into_iter().enumerate() {
            let word = table.future(node, is_slow).load(Acquire);
            futures[at] = word as Id;
            missing |= u32::from(((word >> 32) as u32 != stamp) & (node != EMPTY)) << at;
        }
        if missing != 0 {
            let found = match level - 1 {
                LEAF_LEVEL => self.work_out_leaves(&nodes, &mut futures, missing, stamp),
                _ => self.work_out_all(&nodes, &mut futures, missing, stamp, level),
            };
            found.inspect_err(|_| self.desk.unfinished.extend(nodes))?;
        }
        Ok(futures)
    }

    /// Fills in the futures that have a bit in `missing`.
    #[inline(always)]
    fn work_out_all(
        &mut self,
        nodes: &[Id],
        futures: &mut [Id],
        missing: u32,
        stamp: u32,
        level: u32,
    ) -> Result<(), Halt> {
        let (table, is_slow) = (self.job.table, self.is_slow(level));
        for at in ones(missing) {
            children(table.key(nodes[at])).into_iter().for_each(|child| table.prefetch::<2>(child));
        }
        // What is put off moves to the upper half.
        let mut missing = missing;
        while missing != 0 {
            let turn = missing.trailing_zeros() as usize;
            missing &= missing - 1;
            let (at, future) = (turn % 16, table.future(nodes[turn % 16], is_slow));
            let word = future.load(Acquire);
            if (word >> 32) as u32 == stamp {
                futures[at] = word as Id;
                continue;
            }
            if table.is_shared && level >= CLAIMED_LEVEL && turn < 16 {
                let claim = || future.compare_exchange(word, CLAIMED, Relaxed, Relaxed);
                if word == CLAIMED || claim().is_err() {
                    missing |= 1 << (16 + at);
                    continue;
                }
            }
            futures[at] = self.work_out(nodes[at], level)?;
            future.store(pair(futures[at], stamp), Release);
        }
        Ok(())
    }

    fn work_out(&mut self, node: Id, level: u32) -> Result<Id, Halt> {
        let (table, is_slow) = (self.job.table, self.is_slow(level));
        if self.desk.budget < 0 || self.job.is_over.load(Relaxed) || self.job.cancel.is_cancelled() {
            return Err(Halt::Paused);
        }
        let [nw, ne, sw, se] = children(table.key(node));
        let quadrants @ [a, b, c, d] = [table.key(nw), table.key(ne), table.key(sw), table.key(se)];
        let [n, w, centre, e, s] =
            self.join([between(a, b), [a[1], c[0]], middle(quadrants), [b[1], d[0]], between(c, d)])?;
        let nine = [nw, n, ne, w, centre, e, sw, s, se];
        let later = self.futures(nine, level - 1)?;
        let four = [0, 1, 3, 4].map(|at| [later[at], later[at + 1], later[at + 3], later[at + 4]]);
        let future = self.finish(four, level);
        self.desk.budget -= NODE_COST;
        self.desk.slow_cost += if is_slow { NODE_COST } else { 0 };
        future.inspect_err(|_| self.desk.unfinished.extend(nine))
    }

    /// From the parts of four overlapping squares, the square that their middles make.
    #[inline(always)]
    fn finish(&mut self, four: [[Id; 4]; 4], level: u32) -> Result<Id, Halt> {
        let table = self.job.table;
        if !self.is_slow(level) {
            let nodes = self.join(four.map(key))?;
            let quadrants = self.futures(nodes, level - 1)?;
            let whole = self.join([key(quadrants)]).inspect_err(|_| self.desk.unfinished.extend(nodes));
            return Ok(whole?[0]);
        }
        let quadrants = if level - 2 == LEAF_LEVEL {
            let middles = four.map(|leaves| leaf::middle(leaves.map(|id| table.leaf(id))));
            table.find_all(middles, &mut self.desk.spare)?
        } else {
            self.join(four.map(|nodes| middle(nodes.map(|id| table.key(id)))))?
        };
        Ok(self.join([key(quadrants)])?[0])
    }

    /// As [`Self::work_out_all`], for nodes of leaves, which go through the kernel together.
    #[inline(never)]
    fn work_out_leaves(&mut self, nodes: &[Id], futures: &mut [Id], missing: u32, stamp: u32) -> Result<(), Halt> {
        let (table, is_slow) = (self.job.table, self.is_slow(LEAF_LEVEL + 1));
        let (mut windows, mut hashes) = ([[[0; 4]; 4]; 9], [(0, 0); 9]);
        let windows = &mut windows[..missing.count_ones() as usize];
        for (window, at) in windows.iter_mut().zip(ones(missing)) {
            *window = children(table.key(nodes[at])).map(|id| table.leaf(id));
        }
        self.job.program.run(Futures(windows, self.job.leap));
        for (hash, [leaf, ..]) in hashes.iter_mut().zip(&*windows) {
            *hash = table.hash(leaf);
        }
        for (([leaf, ..], hash), at) in windows.iter().zip(hashes).zip(ones(missing)) {
            futures[at] = table.find(*leaf, hash, &mut self.desk.spare)?;
            table.future(nodes[at], is_slow).store(pair(futures[at], stamp), Release);
        }
        self.desk.budget -= windows.len() as i64 * LEAVES_COST;
        Ok(())
    }
}

/// The square halfway between two that are side by side.
#[inline(always)]
fn between(west: Key, east: Key) -> Key {
    [west[0] >> 32 | east[0] << 32, west[1] >> 32 | east[1] << 32]
}

#[inline(always)]
fn middle([nw, ne, sw, se]: [Key; 4]) -> Key {
    between([nw[1], sw[0]], [ne[1], se[0]])
}

#[inline(always)]
fn ones(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
