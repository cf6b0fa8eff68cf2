//! The [`running_sums`](crate::forward::running_sums) as circuits of adders. A number is an array
//! of vectors, one for each of its bits, lowest first.

use super::layout::Layout;
use crate::forward::kernel::lanes::{Bits, Lanes};
use crate::forward::running_sums::{Offset, RunPair};

/// The cells around column `x`.
pub(super) struct Surroundings<'a, L: Lanes> {
    pub(super) lanes: L,
    pub(super) cells: &'a [L::Vector],
    pub(super) layout: &'a Layout,
    pub(super) x: isize,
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
            // A run of no cells may begin outside the buffer.
            let cells = self.cells.get(self.index(first, y)..).unwrap_or_default();
            delta = inverted(with_line(self.lanes, delta, cells, apart, length));
        }
        delta
    }

    /// Adds a pair's deltas to the counts. A diagonal pair keeps its delta for each diagonal.
    #[inline(always)]
    pub(super) fn advance<const COUNT: usize, const DELTA: usize>(
        &self,
        pair: &RunPair,
        diagonals: &mut [[L::Vector; DELTA]],
        counts: &mut [[L::Vector; COUNT]],
    ) {
        let (lanes, rest) = (self.lanes, self.layout.down.long - 1);
        // The delta at one end of the column has no predecessor, so it is summed cell by cell.
        let (end, first) = if pair.step.1 < 0 { (rest, 0) } else { (0, 1) };
        let mut delta = self.delta(pair, end);
        add(lanes, &mut counts[end], delta);

        let [a, b, c, d] = pair.ends();
        let run = |offset| &self.cells[self.index(offset, first)..][..rest];
        let (a, b, c, d, counts) = (run(a), run(b), run(c), run(d), &mut counts[first..][..rest]);
        if pair.step.0 == 0 {
            for y in 0..rest {
                delta = changed(lanes, delta, [a[y], b[y], c[y], d[y]]);
                add(lanes, &mut counts[y], delta);
            }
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
    pub(super) fn advance_singles<const COUNT: usize>(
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

/// The number, plus the first cell and others that lie so many vectors apart.
#[inline(always)]
pub(super) fn with_line<L: Lanes, const BITS: usize>(
    lanes: L,
    mut number: [L::Vector; BITS],
    cells: &[L::Vector],
    apart: usize,
    length: usize,
) -> [L::Vector; BITS] {
    let mut at = 0;
    // At a small radius the loop for eight would never run.
    while BITS > 5 && at + 8 <= length {
        let low = add_four(lanes, &mut number, cells, at * apart, apart);
        let high = add_four(lanes, &mut number, cells, (at + 4) * apart, apart);
        let fours = lanes.add3(number[2], low, high);
        number[2] = fours.ones;
        carry_into(&mut number[3..], fours.twos);
        at += 8;
    }
    while at + 4 <= length {
        let carry = add_four(lanes, &mut number, cells, at * apart, apart);
        carry_into(&mut number[2..], carry);
        at += 4;
    }
    for at in at..length {
        carry_into(&mut number, cells[at * apart]);
    }
    number
}

/// Adds four cells to the two low bits of a number, and gives the carry.
#[inline(always)]
fn add_four<L: Lanes>(
    lanes: L,
    number: &mut [L::Vector],
    cells: &[L::Vector],
    first: usize,
    apart: usize,
) -> L::Vector {
    let cell = |at: usize| cells[first + at * apart];
    let low = lanes.add3(number[0], cell(0), cell(1));
    let high = lanes.add3(low.ones, cell(2), cell(3));
    let twos = lanes.add3(number[1], low.twos, high.twos);
    (number[0], number[1]) = (high.ones, twos.ones);
    twos.twos
}

#[inline(always)]
pub(super) fn inverted<V: Bits, const BITS: usize>(mut number: [V; BITS]) -> [V; BITS] {
    for bit in &mut number {
        *bit = !*bit;
    }
    number
}

#[inline(always)]
fn carry_into<V: Bits>(number: &mut [V], mut carry: V) {
    for bit in number {
        (*bit, carry) = (*bit ^ carry, *bit & carry);
    }
}

/// The number, plus `a` and `b`, less `c` and `d`.
#[inline(always)]
pub(super) fn changed<L: Lanes, const BITS: usize>(
    lanes: L,
    mut number: [L::Vector; BITS],
    [a, b, c, d]: [L::Vector; 4],
) -> [L::Vector; BITS] {
    let up = lanes.add3(number[0], a, b);
    let down = lanes.subtract2(up.ones, c, d);
    number[0] = down.ones;
    // What is left is to count up or down by one, unless the carry and the borrow cancel.
    let mut flips = up.twos ^ down.twos;
    for bit in &mut number[1..] {
        (*bit, flips) = (*bit ^ flips, flips & (*bit ^ down.twos));
    }
    number
}

/// Adds a signed number to a count.
#[inline(always)]
pub(super) fn add<L: Lanes, const COUNT: usize, const DELTA: usize>(
    lanes: L,
    count: &mut [L::Vector; COUNT],
    delta: [L::Vector; DELTA],
) {
    let mut carry = count[0] & delta[0];
    count[0] = count[0] ^ delta[0];
    for bit in 1..COUNT {
        let sum = lanes.add3(count[bit], delta[bit.min(DELTA - 1)], carry);
        (count[bit], carry) = (sum.ones, sum.twos);
    }
}
