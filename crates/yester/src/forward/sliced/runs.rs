//! The counts of any neighbourhood, by its [`running_sums`](crate::forward::running_sums).

use super::layout::Layout;
use super::sums::{add, add_down, changed, inverted, with_line};
use crate::forward::kernel::lanes::Lanes;
use crate::forward::running_sums::{Boundary, Offset, RunPair};

pub(super) struct Runs<'a, L: Lanes, const DELTA: usize> {
    lanes: L,
    layout: Layout,
    boundary: &'a Boundary,
    /// For each pair of diagonal runs, its delta on every diagonal.
    deltas: Vec<Vec<[L::Vector; DELTA]>>,
}

impl<'a, L: Lanes, const DELTA: usize> Runs<'a, L, DELTA> {
    pub(super) fn new(lanes: L, layout: Layout, boundary: &'a Boundary) -> Self {
        let diagonals = layout.across.long + 2 * layout.radius + layout.down.long;
        let deltas =
            |pair: &RunPair| vec![[lanes.splat(0); DELTA]; pair.step.0 as usize * diagonals];
        Self { lanes, layout, boundary, deltas: boundary.pairs.iter().map(deltas).collect() }
    }

    /// Sets the counts of a column left of the halo, where all counts as dead.
    pub(super) fn start<const COUNT: usize>(&mut self, counts: &mut [[L::Vector; COUNT]]) {
        let zero = self.lanes.splat(0);
        counts.fill([zero; COUNT]);
        self.deltas.iter_mut().for_each(|deltas| deltas.fill([zero; DELTA]));
    }

    /// Slides the counts on to column `x`.
    pub(super) fn advance<const COUNT: usize>(
        &mut self,
        cells: &[L::Vector],
        x: isize,
        counts: &mut [[L::Vector; COUNT]],
    ) {
        let Self { lanes, ref layout, boundary, ref mut deltas } = *self;
        let near = Surroundings { lanes, cells, layout, x };
        for (pair, deltas) in boundary.pairs.iter().zip(deltas) {
            lanes.enter(
                #[inline(always)]
                || near.advance(pair, deltas, counts),
            );
        }
        lanes.enter(
            #[inline(always)]
            || near.advance_singles(&boundary.singles, counts),
        );
    }
}

/// The cells around column `x`.
struct Surroundings<'a, L: Lanes> {
    lanes: L,
    cells: &'a [L::Vector],
    layout: &'a Layout,
    x: isize,
}

impl<L: Lanes> Surroundings<'_, L> {
    /// The index of the cell at this offset from the one in row `y`.
    #[inline(always)]
    fn index(&self, (dx, dy): Offset, y: usize) -> usize {
        let column = self.layout.margin().saturating_add_signed(self.x + dx);
        (column * self.layout.stride + self.layout.radius + y).wrapping_add_signed(dy)
    }

    /// A pair's delta in row `y`, summed from all of its cells.
    #[inline(always)]
    fn delta<const DELTA: usize>(&self, pair: &RunPair, y: usize) -> [L::Vector; DELTA] {
        let apart = (pair.step.0 as usize * self.layout.stride).wrapping_add_signed(pair.step.1);
        let mut delta = [self.lanes.splat(0); DELTA];
        // Adding to an inverted number subtracts from it, so one loop serves both runs.
        for (first, length) in pair.runs_from(-(self.layout.radius as isize) - self.x) {
            // A run that is all left of the halo has no cells, and may begin before the buffer.
            let cells = self.cells.get(self.index(first, y)..).unwrap_or_default();
            delta = inverted(with_line(self.lanes, delta, cells, apart, length));
        }
        delta
    }

    /// Adds a pair's deltas to the counts. A diagonal pair keeps its delta for each diagonal.
    #[inline(always)]
    fn advance<const COUNT: usize, const DELTA: usize>(
        &self,
        pair: &RunPair,
        diagonals: &mut [[L::Vector; DELTA]],
        counts: &mut [[L::Vector; COUNT]],
    ) {
        let (lanes, rest) = (self.lanes, self.layout.down.long - 1);
        // The delta at one end of the column has no predecessor, so it is summed cell by cell.
        let (end, first) = if pair.step.1 < 0 { (rest, 0) } else { (0, 1) };
        let delta = self.delta(pair, end);
        add(lanes, &mut counts[end], delta);

        let [a, b, c, d] = pair.ends();
        let run = |offset| &self.cells[self.index(offset, first)..][..rest];
        let (a, b, c, d, counts) = (run(a), run(b), run(c), run(d), &mut counts[first..][..rest]);
        if pair.step.0 == 0 {
            add_down(lanes, counts, delta, [a, b, c, d]);
        } else {
            let done = (self.x + 2 * self.layout.radius as isize) as usize;
            let top = if pair.step.1 < 0 { done } else { diagonals.len() - 1 - rest - done };
            diagonals[top + end] = delta;
            let deltas = &mut diagonals[top + first..][..rest];
            for y in 0..rest {
                deltas[y] = changed(lanes, deltas[y], [a[y], b[y], c[y], d[y]]);
                add(lanes, &mut counts[y], deltas[y]);
            }
        }
    }

    /// Adds the singles that enter to the counts, and subtracts those that leave.
    #[inline(always)]
    fn advance_singles<const COUNT: usize>(
        &self,
        singles: &[[Option<Offset>; 4]],
        counts: &mut [[L::Vector; COUNT]],
    ) {
        let rows = self.layout.down.long;
        // A missing cell reads the buffer's first column, which is always empty.
        let run =
            |cell: Option<Offset>| &self.cells[cell.map_or(0, |it| self.index(it, 0))..][..rows];
        for &[a, b, c, d] in singles {
            let (a, b, c, d, counts) = (run(a), run(b), run(c), run(d), &mut counts[..rows]);
            for y in 0..rows {
                counts[y] = changed(self.lanes, counts[y], [a[y], b[y], c[y], d[y]]);
            }
        }
    }
}
