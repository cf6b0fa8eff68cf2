//! Dropping the records that are not needed, and closing up the rest in place.

use super::store::{EMPTY, Id, LEAF, Record, Store, children, key, pair, position};
use crate::{Cancel, Result};

/// The records to keep: a bit for each node, and for each leaf.
pub(super) struct Marks([Vec<u64>; 2]);

impl Marks {
    fn place(id: Id) -> (usize, usize, u32) {
        (usize::from(id & LEAF != 0), (id & !LEAF) as usize / 64, id % 64)
    }

    fn has(&self, id: Id) -> bool {
        let (kind, word, bit) = Self::place(id);
        self.0[kind][word] >> bit & 1 == 1
    }

    pub(super) fn count(&self) -> usize {
        self.0.iter().flatten().map(|word| word.count_ones() as usize).sum()
    }
}

impl Store {
    /// The roots, their futures and all their parts; and, if asked, the futures of those too.
    pub(super) fn mark(&self, roots: &[Id], all_futures: bool, cancel: &Cancel) -> Result<Marks> {
        let mut marks = Marks(self.counts().map(|count| vec![0; count.div_ceil(64)]));
        marks.0.iter_mut().for_each(|words| words[0] = 1);
        let futures = |record: Record| [record[2] as Id, record[3] as Id];
        let mut stack = roots.to_vec();
        stack.extend(roots.iter().filter(|&id| id & LEAF == 0).flat_map(|&id| futures(self.record(id))));
        while let Some(id) = stack.pop() {
            if marks.has(id) {
                continue;
            }
            cancel.check()?;
            let (kind, word, bit) = Marks::place(id);
            marks.0[kind][word] |= 1 << bit;
            if id & LEAF == 0 {
                let record = self.record(id);
                stack.extend(children([record[0], record[1]]));
                stack.extend(futures(record).into_iter().filter(|_| all_futures));
            }
        }
        Ok(marks)
    }

    /// Keeps what is marked, and gives `roots` their new numbers.
    pub(super) fn keep(&mut self, marks: &Marks, roots: &mut [Id]) {
        // A record's new number is the count of those kept before it.
        let before = marks.0.each_ref().map(|words| {
            let mut count = 0;
            let next = |word: &u64| {
                count += word.count_ones();
                count - word.count_ones()
            };
            words.iter().map(next).collect::<Vec<_>>()
        });
        let renumbered = |id: Id| {
            let (kind, word, bit) = Marks::place(id);
            id & LEAF | (before[kind][word] + (marks.0[kind][word] & ((1 << bit) - 1)).count_ones())
        };
        let future = |word: u64| match marks.has(word as Id) {
            true => pair(renumbered(word as Id), (word >> 32) as u32),
            false => 0,
        };

        let (counts, mut kept) = (self.counts(), [0; 2]);
        let records = self.records.view_mut::<Record>();
        for (kind, flag) in [EMPTY, LEAF].into_iter().enumerate() {
            for id in (0..counts[kind] as Id).map(|number| number | flag) {
                let mut record = std::mem::take(&mut records[position(id, flag == LEAF, records.len())]);
                if !marks.has(id) {
                    continue;
                }
                if flag != LEAF {
                    let [upper, lower] = key(children([record[0], record[1]]).map(renumbered));
                    record = [upper, lower, future(record[2]), future(record[3])];
                }
                records[position(kept[kind], flag == LEAF, records.len())] = record;
                kept[kind] += 1;
            }
        }
        *self.used.get_mut() = pair(kept[0], kept[1]);
        roots.iter_mut().for_each(|root| *root = renumbered(*root));
        self.reindex();
    }
}
