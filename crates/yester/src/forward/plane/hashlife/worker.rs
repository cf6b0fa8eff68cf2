//! One thread's recursion: the future of a square, from the futures of smaller squares.
//!
//! At full speed a square of level `k` goes `2^(k-2)` generations. If the step is shorter than
//! that, the square is *slow*: it goes only the length of the step, and keeps that future in a
//! second word.
//!
//! Nearly all the time goes on waiting for memory, so the recursion takes a batch of squares
//! through each stage together. Threads all start at the root. Each claims the squares that it
//! begins, and leaves until last those that another has claimed, which divides the work without a
//! queue.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::future::{Future, Stamp};
use super::id::{EMPTY, Id, Root};
use super::leaf::{self, Futures, LEAF_LEVEL, Leaf};
use super::parts::{Parts, Speed, first};
use super::store::{Full, Key, Lookup, Spare, Table, children, key};
use crate::Cancel;
use crate::forward::kernel::patch::{Leap, PatchProgram};

/// The nanoseconds that are counted for the future of a node of nodes, and of a node of leaves.
const NODE_COST: i64 = 200;
const LEAVES_COST: i64 = 150;

/// Why a step stopped early. The futures that it had finished are in the store, so a second attempt
/// soon gets back to the same point.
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

/// What every thread is asked to do.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub(super) table: Table<'a>,
    pub(super) program: &'a PatchProgram,
    /// The step is `2^exponent` generations.
    pub(super) exponent: u32,
    /// The most squares in a batch.
    pub(super) batch: usize,
    /// Whether to count the uses of futures. That costs a store, so it is done only once garbage is
    /// being collected.
    pub(super) counts_uses: bool,
    /// For a node of leaves.
    pub(super) leap: Leap,
    pub(super) cancel: &'a Cancel,
    pub(super) is_over: &'a AtomicBool,
}

/// A thread's buffers, which outlive a job, and its report on the last one.
#[derive(Default)]
// Those of two threads must not share a cache line.
#[repr(align(128))]
pub(super) struct ThreadState {
    spare: Spare,
    /// The nanoseconds that are left.
    pub(super) budget: i64,
    /// The nanoseconds that went on slow squares.
    pub(super) slow_cost: i64,
    /// After a halt: the squares that work was under way on.
    pub(super) unfinished: Vec<Id>,
    /// One for each level.
    frames: Vec<Frame>,
    keys: Vec<Lookup<2>>,
    leaves: Vec<Lookup<4>>,
    patches: Vec<[Leaf; 4]>,
    /// The future of each square of the batch that was last stepped.
    futures: Vec<Id>,
}

/// What the squares of one level need while smaller ones are worked on.
#[derive(Default)]
struct Frame {
    batch: Vec<Id>,
    /// For each square of the batch: nine that overlap, row by row, and four made of their futures.
    nines: Parts,
    fours: Parts,
}

pub(super) struct Worker<'a> {
    pub(super) job: Job<'a>,
    pub(super) state: &'a mut ThreadState,
}

impl Worker<'_> {
    /// The whole plane, a step later.
    pub(super) fn step(&mut self, mut root: Root) -> Result<Root, Halt> {
        let (table, spare) = (self.job.table, &mut self.state.spare);
        // Pad the root with empty plane until the cells lie in its middle quarter. They then cannot
        // leave its middle half, which is all that the future holds.
        for _ in root.level..(root.level + 2).max(self.job.exponent + 3) {
            let [nw, ne, sw, se] = children(table.key(root.id));
            let corners = [[0, 0, 0, nw], [0, 0, ne, 0], [0, sw, 0, 0], [se, 0, 0, 0]];
            let [nw, ne, sw, se] = corners.map(|corner| table.find(key(corner), spare));
            root =
                Root { id: table.find(key([nw?, ne?, sw?, se?]), spare)?, level: root.level + 1 };
        }
        root = Root { id: self.future_of(root)?, level: root.level - 1 };
        while root.level > LEAF_LEVEL + 1 {
            let quadrants = children(table.key(root.id)).map(|id| table.key(id));
            let occupied = |key: Key| children(key).iter().filter(|&&id| id != EMPTY).count();
            if occupied(middle(quadrants)) < quadrants.into_iter().map(occupied).sum() {
                break;
            }
            root = Root {
                id: table.find(middle(quadrants), &mut self.state.spare)?,
                level: root.level - 1,
            };
        }
        Ok(root)
    }

    fn future_of(&mut self, root: Root) -> Result<Id, Halt> {
        let (mut frames, mut only) = (std::mem::take(&mut self.state.frames), Parts::default());
        frames.resize_with(frames.len().max((root.level - LEAF_LEVEL) as usize), Frame::default);
        only.begin(1, self.job.table, self.speed_at(root.level)).set(0, root.id);
        let done = self.complete(&mut only, root.level, &mut frames);
        self.state.frames = frames;
        done.map(|()| only.all[0].future)
    }

    #[inline(always)]
    fn speed_at(&self, level: u32) -> Speed {
        let Job { exponent, leap, counts_uses, .. } = self.job;
        let stamp = Stamp::new(exponent.min(level - 2), leap.backgrounds[0]);
        Speed { is_slow: level - 2 > exponent, stamp, counts_uses }
    }

    /// Works out the futures that some squares of one level lack.
    #[inline(always)]
    fn complete(
        &mut self,
        parts: &mut Parts,
        level: u32,
        frames: &mut [Frame],
    ) -> Result<(), Halt> {
        if parts.missing.is_empty() {
            return Ok(());
        }
        let done = self.complete_missing(parts, level, frames);
        done.inspect_err(|_| self.state.unfinished.extend(parts.nodes()))
    }

    fn complete_missing(
        &mut self,
        Parts { all, missing }: &mut Parts,
        level: u32,
        frames: &mut [Frame],
    ) -> Result<(), Halt> {
        let (table, Speed { is_slow, stamp, .. }) = (self.job.table, self.speed_at(level));
        let (frame, frames) = frames.split_first_mut().expect("there is one for each level");
        for is_last_round in [false, true] {
            frame.batch.clear();
            for (seen, &place) in (1..).zip(&*missing) {
                let node = all[place as usize].node;
                let future = table.future(node, is_slow);
                let is_taken = !future.has(stamp)
                    && match is_last_round {
                        true => !frame.batch.contains(&node),
                        false => table.claim(node, is_slow, future),
                    };
                if is_taken {
                    frame.batch.push(node);
                }
                let count = frame.batch.len();
                if count == self.job.batch || (seen == missing.len() && count > 0) {
                    self.compute(frame, level, frames)?;
                    frame.batch.clear();
                }
            }
            missing.retain(|&place| {
                let part = &mut all[place as usize];
                let future = table.future(part.node, is_slow);
                part.future = future.id();
                !future.has(stamp)
            });
            if missing.is_empty() {
                break;
            }
        }
        Ok(())
    }

    /// Works out and stores the future of each square of a batch.
    #[inline(always)]
    fn compute(&mut self, frame: &mut Frame, level: u32, frames: &mut [Frame]) -> Result<(), Halt> {
        let (Speed { is_slow, stamp, .. }, count) =
            (self.speed_at(level), frame.batch.len() as i64);
        if self.state.budget < 0 || self.job.is_over.load(Relaxed) || self.job.cancel.is_cancelled()
        {
            return Err(Halt::Paused);
        }
        if level == LEAF_LEVEL + 1 {
            self.step_leaves(&frame.batch)?;
            self.state.budget -= count * LEAVES_COST;
        } else {
            self.step_nodes(frame, level, frames)?;
            self.state.budget -= count * NODE_COST;
            self.state.slow_cost += i64::from(is_slow) * count * NODE_COST;
        }
        for (&node, &future) in frame.batch.iter().zip(&self.state.futures) {
            self.job.table.set_future(node, is_slow, Future::new(future, stamp));
        }
        Ok(())
    }

    #[inline(never)]
    fn step_leaves(&mut self, batch: &[Id]) -> Result<(), Full> {
        let (table, ThreadState { patches, leaves, spare, futures, .. }) =
            (self.job.table, &mut *self.state);
        let (patches, futures) = (first(patches, batch.len()), first(futures, batch.len()));
        for (patch, &node) in patches.iter_mut().zip(batch) {
            *patch = table.leaves(children(table.key(node)));
        }
        self.job.program.run(Futures(patches, self.job.leap));
        let mut wanted = table.lookups(first(leaves, batch.len()));
        for (place, (patch, future)) in patches.iter().zip(&mut *futures).enumerate() {
            *future = EMPTY;
            wanted.add(place, patch[0]);
        }
        wanted.find(spare, |place, id| futures[place] = id)
    }

    /// The futures of nodes of nodes. Nine overlapping squares of the next level down go half the
    /// time. Their futures make four squares, which go the other half. For a slow square the nine
    /// go all the way, and only the middles of the four are taken.
    #[inline(always)]
    fn step_nodes(
        &mut self,
        Frame { batch, nines, fours }: &mut Frame,
        level: u32,
        frames: &mut [Frame],
    ) -> Result<(), Halt> {
        self.divide(batch, nines, level)?;
        self.complete(nines, level - 1, frames)?;
        let mut rest = || {
            match self.speed_at(level).is_slow {
                true => self.crop(nines, fours, level)?,
                false => self.regroup(nines, fours, level)?,
            }
            self.complete(fours, level - 1, frames)?;
            self.join(fours).inspect_err(|_| self.state.unfinished.extend(fours.nodes()))?;
            Ok(())
        };
        rest().inspect_err(|_| self.state.unfinished.extend(nines.nodes()))
    }

    /// The corners of each nine are the square's children, and the five between them are looked up.
    #[inline(never)]
    fn divide(&mut self, batch: &[Id], nines: &mut Parts, level: u32) -> Result<(), Full> {
        let table = self.job.table;
        for &node in batch {
            children(table.key(node)).into_iter().for_each(|corner| table.prefetch::<2>(corner));
        }
        let mut nines = nines.begin(9 * batch.len(), table, self.speed_at(level - 1));
        let mut wanted = table.lookups(first(&mut self.state.keys, 5 * batch.len()));
        for (at, &node) in (0..).step_by(9).zip(batch) {
            let corners @ [nw, ne, sw, se] = children(table.key(node));
            let quadrants @ [a, b, c, d] = table.keys(corners);
            wanted.add(at + 1, between(a, b));
            wanted.add(at + 3, [a[1], c[0]]);
            wanted.add(at + 4, middle(quadrants));
            wanted.add(at + 5, [b[1], d[0]]);
            wanted.add(at + 7, between(c, d));
            nines.set(at, nw);
            nines.set(at + 2, ne);
            nines.set(at + 6, sw);
            nines.set(at + 8, se);
        }
        wanted.find(
            &mut self.state.spare,
            #[inline(always)]
            |place, id| nines.set(place, id),
        )
    }

    #[inline(never)]
    fn regroup(&mut self, nines: &Parts, fours: &mut Parts, level: u32) -> Result<(), Full> {
        let (table, count) = (self.job.table, nines.all.len() / 9 * 4);
        let mut fours = fours.begin(count, table, self.speed_at(level - 1));
        let mut wanted = table.lookups(first(&mut self.state.keys, count));
        nines.regroup(
            #[inline(always)]
            |place, ids| wanted.add(place, key(ids)),
        );
        wanted.find(
            &mut self.state.spare,
            #[inline(always)]
            |place, id| fours.set(place, id),
        )
    }

    /// For slow squares: gives each of the four its middle, as its future.
    #[inline(never)]
    fn crop(&mut self, nines: &Parts, fours: &mut Parts, level: u32) -> Result<(), Full> {
        let (table, count) = (self.job.table, nines.all.len() / 9 * 4);
        let ThreadState { keys, leaves, spare, .. } = &mut *self.state;
        fours.clear(count);
        let found = |place: usize, id| fours.all[place].future = id;
        if level - 2 == LEAF_LEVEL {
            let mut wanted = table.lookups(first(leaves, count));
            nines.regroup(
                #[inline(always)]
                |place, ids| wanted.add(place, leaf::middle(table.leaves(ids))),
            );
            return wanted.find(spare, found);
        }
        let mut wanted = table.lookups(first(keys, count));
        nines.regroup(
            #[inline(always)]
            |place, ids| wanted.add(place, middle(table.keys(ids))),
        );
        wanted.find(spare, found)
    }

    /// Makes one square of the futures of each four.
    #[inline(never)]
    fn join(&mut self, fours: &Parts) -> Result<(), Full> {
        let (fours, ThreadState { keys, spare, futures, .. }) =
            (fours.all.as_chunks().0, &mut *self.state);
        let mut wanted = self.job.table.lookups(first(keys, fours.len()));
        let futures = first(futures, fours.len());
        for (place, (&[a, b, c, d], future)) in fours.iter().zip(&mut *futures).enumerate() {
            *future = EMPTY;
            wanted.add(place, key([a.future, b.future, c.future, d.future]));
        }
        wanted.find(spare, |place, id| futures[place] = id)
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
