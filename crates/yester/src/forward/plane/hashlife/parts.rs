//! The smaller squares whose futures a batch needs.

use super::future::Stamp;
use super::id::{EMPTY, Id};
use super::store::Table;

/// Which of a node's futures is wanted.
#[derive(Clone, Copy)]
pub(super) struct Speed {
    /// Whether the square goes at less than full speed.
    pub(super) is_slow: bool,
    pub(super) stamp: Stamp,
    pub(super) counts_uses: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Part {
    pub(super) node: Id,
    pub(super) future: Id,
}

/// Squares of one level.
#[derive(Default)]
pub(super) struct Parts {
    pub(super) all: Vec<Part>,
    /// The places of those whose future is not known yet.
    pub(super) missing: Vec<u32>,
}

/// Parts that are being set.
pub(super) struct Filling<'a> {
    all: &'a mut [Part],
    missing: &'a mut Vec<u32>,
    table: Table<'a>,
    speed: Speed,
}

impl Parts {
    /// Makes them so many empty squares.
    #[inline(always)]
    pub(super) fn clear(&mut self, count: usize) {
        self.all.clear();
        self.all.resize(count, Part { node: EMPTY, future: EMPTY });
        self.missing.clear();
    }

    #[inline(always)]
    pub(super) fn begin<'a>(
        &'a mut self,
        count: usize,
        table: Table<'a>,
        speed: Speed,
    ) -> Filling<'a> {
        self.clear(count);
        Filling { all: &mut self.all, missing: &mut self.missing, table, speed }
    }

    pub(super) fn nodes(&self) -> impl Iterator<Item = Id> {
        self.all.iter().map(|part| part.node).filter(|&node| node != EMPTY)
    }

    /// The futures of each nine make four squares. Tells `visit` the place and quadrants of each.
    #[inline(always)]
    pub(super) fn regroup(&self, mut visit: impl FnMut(usize, [Id; 4])) {
        for (at, nine) in self.all.as_chunks::<9>().0.iter().enumerate() {
            let [nw, n, ne, w, centre, e, sw, s, se] = nine.map(|part| part.future);
            visit(4 * at, [nw, n, w, centre]);
            visit(4 * at + 1, [n, ne, centre, e]);
            visit(4 * at + 2, [w, centre, sw, s]);
            visit(4 * at + 3, [centre, e, s, se]);
        }
    }
}

impl Filling<'_> {
    #[inline(always)]
    pub(super) fn set(&mut self, place: usize, node: Id) {
        let Speed { is_slow, stamp, counts_uses } = self.speed;
        let future = self.table.future(node, is_slow);
        self.all[place] = Part { node, future: future.id() };
        // An empty square is its own future, whatever the stamp.
        if !(future.has(stamp) | (node == EMPTY)) {
            self.missing.push(place as u32);
        } else if counts_uses && node != EMPTY {
            self.table.set_future(node, is_slow, future.used());
        }
    }
}

/// The first items of a buffer, which grows if it has too few.
#[inline(always)]
pub(super) fn first<T: Default + Clone>(buffer: &mut Vec<T>, count: usize) -> &mut [T] {
    if buffer.len() < count {
        buffer.resize(count, T::default());
    }
    &mut buffer[..count]
}
