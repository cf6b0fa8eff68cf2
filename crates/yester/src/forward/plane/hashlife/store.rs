//! The hash table of nodes and leaves.
//!
//! Both are records of 32 bytes in one array: nodes from its start, and leaves from its end. A node
//! is two words of children, then its future at full speed and at some lower speed. A separate
//! index finds a record by its contents, with open addressing and linear probing. Threads share
//! both through atomics, which on one thread cost no more than plain words.
//!
//! Invariant: no two records in the index are equal, so squares are equal exactly if their numbers
//! are. The index has two slots for each record, so every probe ends at a free one.

use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64};

use super::future::Future;
use super::id::{EMPTY, Id, LEAF};
use super::leaf::Leaf;
use super::pages::Pages;
use crate::forward::kernel::lanes::prefetch;

/// Set in every slot of the index that is not free.
const FILLED: u32 = 1 << 30;

pub(super) type Record = [u64; 4];
/// Four children, as the upper and the lower pair. The left of a pair is in the low half.
pub(super) type Key = [u64; 2];

/// In bytes: a record (32), its two slots in the index (8), and its share of the marks for
/// collecting garbage.
pub(super) const BYTES_PER_RECORD: u64 = 42;
/// A number has 30 bits in a slot of the index. With a 32-bit `usize` the table must also be one
/// allocation, so it stops at 1 GiB.
pub(super) const MAX_RECORDS: usize = if usize::BITS < 64 { 1 << 25 } else { 1 << 30 };
/// A thread reserves this many records at a time, so that it seldom writes the shared counter.
pub(super) const CHUNK: u32 = 32;

#[inline(always)]
pub(super) fn pair(left: Id, right: Id) -> u64 {
    u64::from(left) | u64::from(right) << 32
}

#[inline(always)]
pub(super) fn key([nw, ne, sw, se]: [Id; 4]) -> Key {
    [pair(nw, ne), pair(sw, se)]
}

#[inline(always)]
pub(super) fn children([upper, lower]: Key) -> [Id; 4] {
    [upper as Id, (upper >> 32) as Id, lower as Id, (lower >> 32) as Id]
}

/// Where a record is in a table of this length.
#[inline(always)]
pub(super) fn position(id: Id, is_leaf: bool, length: usize) -> usize {
    if is_leaf { length - 1 - (id & !LEAF) as usize } else { id as usize }
}

#[derive(Default)]
pub(super) struct Store {
    pub(super) records: Pages,
    /// A slot is 0 if free. Otherwise it has [`LEAF`] for a leaf, [`FILLED`], some bits of the
    /// hash, which reject most mismatches without reading the record, and the record's number.
    index: Pages,
    /// The most records that the index takes.
    pub(super) capacity: usize,
    /// How many nodes and leaves have been given out, as a [`pair`].
    pub(super) used: AtomicU64,
}

impl Store {
    /// Nodes, and leaves.
    pub(super) fn counts(&self) -> [usize; 2] {
        let used = self.used.load(Relaxed);
        [used as u32, (used >> 32) as u32].map(|count| count as usize)
    }

    pub(super) fn record(&self, id: Id) -> Record {
        let records = self.records.view::<Record>();
        records[position(id, id & LEAF != 0, records.len())]
    }

    /// Makes room for `capacity` records, and says whether the system had it. It may grow to `most`.
    pub(super) fn resize(&mut self, capacity: usize, most: usize) -> bool {
        let [nodes, leaves] = self.counts();
        debug_assert!(nodes + leaves <= capacity && capacity <= most && most <= MAX_RECORDS);
        let bytes = |records: usize| records * size_of::<Record>();
        if self.records.view::<Record>().len() < capacity {
            let Some(mut pages) = Pages::new(bytes(capacity), bytes(most)) else { return false };
            let (old, new) = (self.records.view::<Record>(), pages.view_mut::<Record>());
            let end = new.len();
            new[..nodes].copy_from_slice(&old[..nodes]);
            new[end - leaves..].copy_from_slice(&old[old.len() - leaves..]);
            self.records = pages;
        }
        // Until it is written, a mapped index takes no memory beside the old one.
        let Some(index) = Pages::new(8 * capacity, 8 * capacity) else { return false };
        (self.index, self.capacity) = (index, capacity);
        *self.used.get_mut() = pair(nodes.max(1) as u32, leaves.max(1) as u32);
        self.fill_index();
        true
    }

    /// For when records have moved.
    pub(super) fn reindex(&mut self) {
        self.index.view_mut::<u32>().fill(0);
        self.fill_index();
    }

    fn fill_index(&mut self) {
        debug_assert!(self.index.view::<u32>().len() >= 2 * self.capacity);
        let [nodes, leaves] = self.counts();
        let table = self.table(false);
        table.index_all::<2>(nodes as u32);
        table.index_all::<4>(leaves as u32);
    }

    pub(super) fn table(&mut self, is_shared: bool) -> Table<'_> {
        Table {
            records: self.records.view_mut(),
            index: self.index.view_mut(),
            numbers: (self.capacity.next_power_of_two() - 1) as u32,
            capacity: self.capacity as u64,
            used: &self.used,
            is_shared,
        }
    }
}

/// The records that one thread may still fill: nodes, and leaves.
pub(super) type Spare = [Range<u32>; 2];

/// A look-up in progress: the contents that are sought, the slot that is probed next, and the bits
/// that a matching slot has.
#[derive(Clone, Copy)]
pub(super) struct Lookup<const WORDS: usize> {
    words: [u64; WORDS],
    slot: u32,
    check: u32,
    /// The caller's name for it.
    place: u32,
}

impl<const WORDS: usize> Default for Lookup<WORDS> {
    fn default() -> Self {
        Self { words: [0; WORDS], slot: 0, check: 0, place: 0 }
    }
}

/// There is no record left.
pub(super) struct Full;

/// A view of the store that threads can share. In its methods, `WORDS` is 2 for a node and 4 for a
/// leaf.
#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    records: &'a [[AtomicU64; 4]],
    index: &'a [AtomicU32],
    /// The bits of a slot that hold a number.
    numbers: u32,
    capacity: u64,
    used: &'a AtomicU64,
    is_shared: bool,
}

impl<'a> Table<'a> {
    #[inline(always)]
    fn record<const WORDS: usize>(&self, id: Id) -> &'a [AtomicU64; 4] {
        &self.records[position(id, WORDS == 4, self.records.len())]
    }

    #[inline(always)]
    fn read<const WORDS: usize>(&self, id: Id) -> [u64; WORDS] {
        let record = self.record::<WORDS>(id);
        std::array::from_fn(|word| record[word].load(Relaxed))
    }

    #[inline(always)]
    pub(super) fn key(&self, node: Id) -> Key {
        self.read(node)
    }

    #[inline(always)]
    pub(super) fn keys(&self, [a, b, c, d]: [Id; 4]) -> [Key; 4] {
        [self.read(a), self.read(b), self.read(c), self.read(d)]
    }

    #[inline(always)]
    pub(super) fn leaves(&self, [a, b, c, d]: [Id; 4]) -> [Leaf; 4] {
        [self.read(a), self.read(b), self.read(c), self.read(d)]
    }

    /// The word for a node's future at full speed, or at a lower one.
    #[inline(always)]
    fn word(&self, node: Id, is_slow: bool) -> &'a AtomicU64 {
        &self.record::<2>(node)[2 + usize::from(is_slow)]
    }

    #[inline(always)]
    pub(super) fn future(&self, node: Id, is_slow: bool) -> Future {
        Future(self.word(node, is_slow).load(Acquire))
    }

    #[inline(always)]
    pub(super) fn set_future(&self, node: Id, is_slow: bool, future: Future) {
        self.word(node, is_slow).store(future.0, Release);
    }

    /// Says whether this thread may compute a future that it has read as `stale`. It may not if
    /// another thread has claimed or changed it.
    #[inline(always)]
    pub(super) fn claim(&self, node: Id, is_slow: bool, stale: Future) -> bool {
        let (word, claimed) = (self.word(node, is_slow), Future::CLAIMED.0);
        if !self.is_shared {
            word.store(claimed, Relaxed);
        }
        stale != Future::CLAIMED
            && (!self.is_shared
                || word.compare_exchange(stale.0, claimed, Relaxed, Relaxed).is_ok())
    }

    #[inline(always)]
    pub(super) fn prefetch<const WORDS: usize>(&self, id: Id) {
        prefetch(self.record::<WORDS>(id));
    }

    /// The slot at which a search starts, and what a match has beside its number.
    #[inline(always)]
    fn hash<const WORDS: usize>(&self, words: &[u64; WORDS]) -> (u32, u32) {
        let mix = |a: u64, b: u64| {
            let product =
                u128::from(a ^ 0x9E37_79B9_7F4A_7C15) * u128::from(b ^ 0xD1B5_4A32_D192_ED03);
            (product >> 64) as u64 ^ product as u64
        };
        let hash = match words[..] {
            [a, b, c, d] => mix(mix(a, b), mix(d, c).rotate_left(23)),
            _ => mix(words[0], words[1]),
        };
        let slot = ((hash >> 32) * self.index.len() as u64) >> 32;
        prefetch(&self.index[slot as usize]);
        (
            slot as u32,
            hash as u32 & !self.numbers & !LEAF | FILLED | if WORDS == 4 { LEAF } else { 0 },
        )
    }

    /// Starts a group of look-ups, as many as `room` holds.
    #[inline(always)]
    pub(super) fn lookups<const WORDS: usize>(
        self,
        room: &'a mut [Lookup<WORDS>],
    ) -> Lookups<'a, WORDS> {
        Lookups { table: self, room, count: 0 }
    }

    pub(super) fn find<const WORDS: usize>(
        &self,
        words: [u64; WORDS],
        spare: &mut Spare,
    ) -> Result<Id, Full> {
        if words == [0; WORDS] { Ok(EMPTY) } else { self.search(words, self.hash(&words), spare) }
    }

    #[inline(always)]
    fn after(&self, slot: u32) -> u32 {
        if slot as usize + 1 == self.index.len() { 0 } else { slot + 1 }
    }

    #[inline(always)]
    fn search<const WORDS: usize>(
        &self,
        words: [u64; WORDS],
        (mut slot, check): (u32, u32),
        spare: &mut Spare,
    ) -> Result<Id, Full> {
        let differs =
            |from: [u64; WORDS]| (0..WORDS).fold(0, |any, at| any | words[at] ^ from[at]) != 0;
        loop {
            let entry = self.index[slot as usize].load(Acquire);
            let number = entry ^ check;
            if number <= self.numbers && !differs(self.read(number)) {
                return Ok(number | check & LEAF);
            }
            if entry != 0 {
                slot = self.after(slot);
            } else if let Some(number) = self.add(words, (slot, check), &mut spare[WORDS / 4])? {
                return Ok(number | check & LEAF);
            }
        }
    }

    /// Fills a free slot, unless another thread does first.
    #[inline(always)]
    fn add<const WORDS: usize>(
        &self,
        words: [u64; WORDS],
        (slot, check): (u32, u32),
        spare: &mut Range<u32>,
    ) -> Result<Option<u32>, Full> {
        if spare.start == spare.end {
            *spare = self.take_chunk(WORDS == 4)?;
        }
        let (number, slot) = (spare.start, &self.index[slot as usize]);
        let record = self.record::<WORDS>(number);
        (0..WORDS).for_each(|at| record[at].store(words[at], Relaxed));
        if !self.is_shared {
            slot.store(number | check, Release);
        } else if slot.compare_exchange(0, number | check, Release, Relaxed).is_err() {
            record.iter().for_each(|word| word.store(0, Relaxed));
            return Ok(None);
        }
        spare.start += 1;
        Ok(Some(number))
    }

    #[cold]
    fn take_chunk(&self, of_leaves: bool) -> Result<Range<u32>, Full> {
        let shift = 32 * u32::from(of_leaves);
        let more = |used: u64| {
            let total = u64::from(used as u32) + (used >> 32) + u64::from(CHUNK);
            (total <= self.capacity).then(|| used + (u64::from(CHUNK) << shift))
        };
        let first =
            (self.used.fetch_update(Relaxed, Relaxed, more).map_err(|_| Full)? >> shift) as u32;
        Ok(first..first + CHUNK)
    }

    /// Enters the first so many nodes, or leaves, in an index that lacks them.
    fn index_all<const WORDS: usize>(&self, count: u32) {
        // How many records wait while their slots are prefetched.
        const AHEAD: usize = 32;
        let mut waiting = [None; AHEAD];
        for number in 1..count + AHEAD as u32 {
            let words = if number < count { self.read::<WORDS>(number) } else { [0; WORDS] };
            // A record that was given out and never filled is still zero.
            let next = (words != [0; WORDS]).then(|| (number, self.hash(&words)));
            if let Some((number, (mut slot, check))) =
                std::mem::replace(&mut waiting[number as usize % AHEAD], next)
            {
                while self.index[slot as usize].load(Relaxed) != 0 {
                    slot = self.after(slot);
                }
                self.index[slot as usize].store(number | check, Relaxed);
            }
        }
    }
}

/// Look-ups that are made together. They go through three passes, each of which prefetches for the
/// next, so that their cache misses overlap.
pub(super) struct Lookups<'a, const WORDS: usize> {
    table: Table<'a>,
    room: &'a mut [Lookup<WORDS>],
    count: usize,
}

impl<const WORDS: usize> Lookups<'_, WORDS> {
    /// Asks for a square, unless it is empty, as about half are. A branch on that would be hard to predict.
    #[inline(always)]
    pub(super) fn add(&mut self, place: usize, words: [u64; WORDS]) {
        let next = &mut self.room[self.count];
        (next.words, next.place) = (words, place as u32);
        self.count += usize::from(words.into_iter().fold(0, |any, word| any | word) != 0);
    }

    /// Tells `found` the place and record of each that is not empty, and adds those that are missing.
    #[inline(always)]
    pub(super) fn find(
        self,
        spare: &mut Spare,
        mut found: impl FnMut(usize, Id),
    ) -> Result<(), Full> {
        let (table, wanted) = (self.table, &mut self.room[..self.count]);
        for Lookup { words, slot, check, .. } in &mut *wanted {
            (*slot, *check) = table.hash(words);
        }
        for Lookup { slot, check, .. } in &mut *wanted {
            let mut entry = table.index[*slot as usize].load(Relaxed);
            while (entry != 0) & (entry ^ *check > table.numbers) {
                *slot = table.after(*slot);
                entry = table.index[*slot as usize].load(Relaxed);
            }
            table.prefetch::<WORDS>(entry & table.numbers);
        }
        for &Lookup { words, slot, check, place } in &*wanted {
            found(place as usize, table.search(words, (slot, check), spare)?);
        }
        Ok(())
    }
}
