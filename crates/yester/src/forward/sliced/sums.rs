//! The running sums of [`fronts`](crate::forward::fronts), with each number in planes of bits.

use super::layout::Layout;
use crate::forward::fronts::{Front, Offset};
use crate::forward::kernel::lanes::{Bits, Lanes};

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

    /// A front's gain in row `y`, from all of its cells.
    #[inline(always)]
    fn gain<const GAIN: usize>(&self, front: &Front, y: usize) -> [L::Vector; GAIN] {
        let (lanes, zero) = (self.lanes, self.lanes.splat(0));
        let apart = (front.step.0 as usize * self.layout.stride).wrapping_add_signed(front.step.1);
        let [entering, leaving] = front.runs_from(-(self.layout.radius as isize) - self.x);
        let mut gain = [zero; GAIN];
        // Counting up while the number is inverted counts it down.
        for (first, length) in [entering, leaving] {
            let first = self.index(first, y);
            let mut at = 0;
            while at + 4 <= length {
                let cell = |offset| self.cells[first + (at + offset) * apart];
                let low = lanes.add3(gain[0], cell(0), cell(1));
                let high = lanes.add3(low.ones, cell(2), cell(3));
                let twos = lanes.add3(gain[1], low.twos, high.twos);
                (gain[0], gain[1]) = (high.ones, twos.ones);
                carry_into(&mut gain[2..], twos.twos);
                at += 4;
            }
            for at in at..length {
                carry_into(&mut gain, self.cells[first + at * apart]);
            }
            for bit in &mut gain {
                *bit = !*bit;
            }
        }
        gain
    }

    /// Adds a front's gains to the counts. A diagonal front keeps its gain for each diagonal.
    #[inline(always)]
    pub(super) fn advance<const COUNT: usize, const GAIN: usize>(
        &self,
        front: &Front,
        diagonals: &mut [[L::Vector; GAIN]],
        counts: &mut [[L::Vector; COUNT]],
    ) {
        let (lanes, rest) = (self.lanes, self.layout.down.long - 1);
        // The gain at one end of the column follows from no other.
        let (end, first) = if front.step.1 < 0 { (rest, 0) } else { (0, 1) };
        let mut gain = self.gain(front, end);
        add(lanes, &mut counts[end], gain);

        let [a, b, c, d] = front.ends();
        let run = |offset| &self.cells[self.index(offset, first)..][..rest];
        let (a, b, c, d, counts) = (run(a), run(b), run(c), run(d), &mut counts[first..][..rest]);
        if front.step.0 == 0 {
            for y in 0..rest {
                gain = changed(lanes, gain, [a[y], b[y], c[y], d[y]]);
                add(lanes, &mut counts[y], gain);
            }
        } else {
            let done = (self.x + 2 * self.layout.radius as isize) as usize;
            let top = if front.step.1 < 0 { done } else { diagonals.len() - 1 - rest - done };
            diagonals[top + end] = gain;
            let gains = &mut diagonals[top + first..][..rest];
            for y in 0..rest {
                gains[y] = changed(lanes, gains[y], [a[y], b[y], c[y], d[y]]);
                add(lanes, &mut counts[y], gains[y]);
            }
        }
    }

    /// Adds the loose cells that enter to the counts, and takes away those that leave.
    #[inline(always)]
    pub(super) fn advance_loose<const COUNT: usize>(
        &self,
        loose: &[[Option<Offset>; 4]],
        counts: &mut [[L::Vector; COUNT]],
    ) {
        let rows = self.layout.down.long;
        // The first column is empty.
        let run =
            |cell: Option<Offset>| &self.cells[cell.map_or(0, |it| self.index(it, 0))..][..rows];
        for &[a, b, c, d] in loose {
            let (a, b, c, d, counts) = (run(a), run(b), run(c), run(d), &mut counts[..rows]);
            for y in 0..rows {
                counts[y] = changed(self.lanes, counts[y], [a[y], b[y], c[y], d[y]]);
            }
        }
    }
}

#[inline(always)]
fn carry_into<V: Bits>(number: &mut [V], mut carry: V) {
    for bit in number {
        (*bit, carry) = (*bit ^ carry, *bit & carry);
    }
}

/// The number, plus `a` and `b`, less `c` and `d`.
#[inline(always)]
fn changed<L: Lanes, const BITS: usize>(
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
fn add<L: Lanes, const COUNT: usize, const GAIN: usize>(
    lanes: L,
    count: &mut [L::Vector; COUNT],
    gain: [L::Vector; GAIN],
) {
    let mut carry = count[0] & gain[0];
    count[0] = count[0] ^ gain[0];
    for bit in 1..COUNT {
        let sum = lanes.add3(count[bit], gain[bit.min(GAIN - 1)], carry);
        (count[bit], carry) = (sum.ones, sum.twos);
    }
}
