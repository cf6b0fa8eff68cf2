//! Circuits of adders. A number is an array of vectors, one for each of its bits, lowest first.

use crate::forward::kernel::lanes::{Bits, Lanes};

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

/// Adds a delta to each count down a column. From row to row it is [`changed`] by the next of these cells.
#[inline(always)]
pub(super) fn add_down<L: Lanes, const COUNT: usize, const DELTA: usize>(
    lanes: L,
    counts: &mut [[L::Vector; COUNT]],
    mut delta: [L::Vector; DELTA],
    [a, b, c, d]: [&[L::Vector]; 4],
) {
    let rows = counts.len();
    let (a, b, c, d) = (&a[..rows], &b[..rows], &c[..rows], &d[..rows]);
    for y in 0..rows {
        delta = changed(lanes, delta, [a[y], b[y], c[y], d[y]]);
        add(lanes, &mut counts[y], delta);
    }
}
