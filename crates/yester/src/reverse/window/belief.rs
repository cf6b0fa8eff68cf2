//! Belief propagation over the rows of a window.
//!
//! Each cost becomes a *weight*, which halves for every [`COST_PER_HALVING`]. A filling weighs the
//! product of its blocks' weights. Summing over all ways to fill the rest of the window would tell
//! how promising each state of a block is, but takes exponential time. Belief propagation (J.
//! Pearl, *Probabilistic Reasoning in Intelligent Systems*, 1988) approximates those sums by
//! passing messages between the parts of a problem. As in the generalised form of Yedidia, Freeman
//! and Weiss (2005), the parts here are overlapping regions: whole rows of blocks.
//!
//! A row of blocks is a chain in which neighbours share two columns. So the sums along it are
//! exact, by the forward-backward algorithm. Two such rows share two rows of cells, that is, a
//! vertical *pair* of cells in each column. A row's sums over those pairs go to the next row as one
//! *message* for each block: a weight for the block's third pair, given its first two.
//!
//! ```text
//! for each sweep, alternately up and down:
//!     for each row:
//!         sum the weights to the right of each block
//!         sum those to its left, and from both make the message to the next row
//! ```
//!
//! [`weights`](super::weights) says how the states of a block lie in vectors.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use seq_macro::seq;

use super::Window;
use super::costs::{COST_PER_HALVING, Table};
use super::weights::{
    Column, Transposed, Vectors, Weights, four, lanes, load, middle, overlap_total, spread, total,
    turned,
};

/// The least weight in a message, whose largest are near 1. A message is only an estimate, so it
/// must not rule a state out.
const MESSAGE_FLOOR: f32 = 1e-5;
/// Added to divisors, so that none is 0.
const TINY: f32 = 1e-30;
/// Added to a belief before dividing by it, as a share of the sum of all. It is about the precision
/// of an `f32`, so that rounding errors are not magnified.
const BELIEF_FLOOR: f32 = 1e-7;
/// The least weight of an allowed state of two columns, whose weights sum to 1. It keeps a long
/// product from underflowing to 0.
const OVERLAP_FLOOR: f32 = 1e-12;

/// The messages and sums for one window.
#[derive(Default)]
pub(super) struct Beliefs {
    /// For each block, the message about its upper two rows of cells, from its own row of blocks
    /// and all below.
    pub(super) upwards: Vec<Weights>,
    /// For each block, the message about the same cells from all rows of blocks above.
    downwards: Vec<Weights>,
    /// For each block, the weight of the rest of its row, as an overlap of its middle and right columns.
    pub(super) ahead: Vec<Transposed>,
    /// The [`column_weights`] for each column of each row of blocks.
    pub(super) columns: Vec<Column>,
    /// For each block of one row, the messages from above and from below, [`turned`].
    received: Vec<[Weights; 2]>,
}

impl Beliefs {
    /// Starts from uniform messages, and makes this many sweeps. The first is upwards.
    #[inline(always)]
    pub(super) fn propagate<S: Simd>(
        &mut self,
        simd: S,
        window: &Window,
        table: &Table,
        sweeps: usize,
    ) {
        let (across, down) = window.blocks();
        for messages in [&mut self.upwards, &mut self.downwards] {
            messages.clear();
            messages.resize(across * (down + 1), Weights::ONES);
        }
        self.ahead.resize(across * down, Transposed::ONES);
        self.received.resize(across, [Weights::ONES; 2]);
        self.columns.clear();
        for y in 0..down {
            self.columns.extend((0..window.width).map(|x| column_weights(window, x, y)));
        }
        for sweep in 0..sweeps {
            let is_up = sweep % 2 == 0;
            for step in 0..down {
                let y = if is_up { down - 1 - step } else { step };
                // The row at which a sweep turns has heard nothing new.
                if step > 0 || sweep == 0 {
                    self.sum_leftwards(simd, window, table, y);
                }
                match (step + 1 < down, is_up) {
                    (true, true) => self.send::<S, true>(simd, window, table, y),
                    (true, false) => self.send::<S, false>(simd, window, table, y),
                    (false, _) => {}
                }
            }
        }
    }

    /// The backward pass: fills `ahead` for row `y`, from right to left.
    #[inline(always)]
    fn sum_leftwards<S: Simd>(&mut self, simd: S, window: &Window, table: &Table, y: usize) {
        let (across, _) = window.blocks();
        // Work that waits for no earlier block is quicker in a loop of its own, here and in `send`.
        for (received, block) in self.received.iter_mut().zip(y * across..) {
            received[0] = turned(self.downwards[block].load(simd));
            received[1] = turned(self.upwards[block + across].load(simd));
        }
        let mut sums = Weights::ONES.load(simd);
        for x in (0..across).rev() {
            let (block, allowed) = (y * across + x, &self.columns[y * window.width + x + 2]);
            let factors = four!(|at| lanes!(f32x16, simd, |lane| allowed[middle(at, lane)]));
            let rest = normalised(sums, factors);
            self.ahead[block] = Transposed::of(simd, rest);
            let (above, below) = (self.received[x][0].load(simd), self.received[x][1].load(simd));
            let weights = &table.leftwards[window.table_part(x, y)];
            sums = [f32x16::splat(simd, 0.0); 4];
            seq!(RIGHT in 0..8 {
                sums = four!(|at| {
                    sums[at]
                        + load(simd, &weights[RIGHT].0[at])
                            * spread!(f32x16, simd, overlap rest, RIGHT, at)
                            * spread!(f32x16, simd, turned upper above, RIGHT, at)
                            * spread!(f32x16, simd, turned lower below, RIGHT, at)
                });
            });
        }
    }

    /// The forward pass: sums row `y` from left to right, and writes its messages to the row above
    /// if `UP`, or else to the row below.
    #[inline(always)]
    fn send<S: Simd, const UP: bool>(&mut self, simd: S, window: &Window, table: &Table, y: usize) {
        let (across, _) = window.blocks();
        let columns = &self.columns[y * window.width..];
        let mut behind = four!(|at| lanes!(f32x16, simd, |lane| {
            columns[1][lane % 8] * columns[0][middle(at, lane)]
        }));
        let zeros = [f32x16::splat(simd, 0.0); 4];
        for x in 0..across {
            let block = y * across + x;
            let from_above = self.downwards[block].load(simd);
            let from_below = self.upwards[block + across].load(simd);
            let (mut sums, ahead) = (zeros, self.ahead[block].load(simd));
            let weights = &table.rightwards[window.table_part(x, y)];
            let terms = seq!(LEFT in 0..8 {[#(
                four!(|at| {
                    let above = spread!(f32x16, simd, upper from_above, LEFT, at);
                    let below = spread!(f32x16, simd, lower from_below, LEFT, at);
                    // The message to a row leaves out what came from that row, or its evidence
                    // would be counted twice.
                    let (incoming, opposing) = if UP { (below, above) } else { (above, below) };
                    let own = load(simd, &weights[LEFT].0[at])
                        * spread!(f32x16, simd, overlap behind, LEFT, at)
                        * incoming;
                    sums[at] += own * opposing;
                    own * ahead[at]
                }),
            )*]});
            let allowed = &columns[x + 2];
            behind = normalised(sums, [lanes!(f32x16, simd, |lane| allowed[lane % 8]); 4]);
            let slot =
                if UP { &mut self.upwards[block] } else { &mut self.downwards[block + across] };
            *slot = Weights::of(four!(|pair| message_part::<S, UP>(simd, &terms, pair)));
        }
        let (sent, opposing) = match UP {
            true => (&mut self.upwards[y * across..], &self.downwards[y * across..]),
            false => (&mut self.downwards[(y + 1) * across..], &self.upwards[(y + 1) * across..]),
        };
        for (message, opposing) in sent[1..across].iter_mut().zip(&opposing[1..]) {
            *message = Weights::of(conditioned(message.load(simd), opposing.load(simd)));
        }
        for message in &mut sent[..across] {
            *message = Weights::of(rescaled(message.load(simd)));
        }
    }
}

/// A weight for each state of the three cells from `x`, `y` down. It is 0 if the state contradicts
/// a fixed cell, and otherwise comes from the bias of the middle cell.
fn column_weights(window: &Window, x: usize, y: usize) -> Column {
    let cells = [window.cell(x, y), window.cell(x, y + 1), window.cell(x, y + 2)];
    let alive =
        if cells[1].bias == 0 { 1.0 } else { (-cells[1].bias as f32 / COST_PER_HALVING).exp2() };
    let (mut fixed, mut states) = (0, 0);
    for (row, cell) in cells.iter().enumerate() {
        fixed |= usize::from(cell.fixed.is_some()) << row;
        states |= usize::from(cell.fixed == Some(true)) << row;
    }
    std::array::from_fn(|column| match column & fixed == states {
        true if column & 2 != 0 => alive,
        true => 1.0,
        false => 0.0,
    })
}

/// A message's weights for one left pair. They are the `terms` of a block's states, summed over its bottom
/// row if `UP`, or else over its top row.
#[inline(always)]
fn message_part<S: Simd, const UP: bool>(
    simd: S,
    terms: &[Vectors<S>; 8],
    pair: usize,
) -> f32x16<S> {
    if UP {
        let (a, b) = (&terms[pair], &terms[pair + 4]);
        let tops = [a[0] + b[0] + a[2] + b[2], a[1] + b[1] + a[3] + b[3]];
        lanes!(f32x16, simd, |lane| tops[lane >> 2 & 1][lane & 11])
            + lanes!(f32x16, simd, |lane| tops[lane >> 2 & 1][lane | 4])
    } else {
        let (a, b) = (&terms[2 * pair], &terms[2 * pair + 1]);
        let (even, odd) = (a[0] + b[0] + a[1] + b[1]).deinterleave(a[2] + b[2] + a[3] + b[3]);
        even + odd
    }
}

/// A message made conditional on its first two pairs, by dividing out the belief in them. The message of the
/// block to the left already covers those.
#[inline(always)]
fn conditioned<S: Simd>(message: Vectors<S>, opposing: Vectors<S>) -> Vectors<S> {
    let ([a, b, c, d], simd) = (four!(|at| message[at] * opposing[at]), message[0].simd);
    let (first, last) = (a.deinterleave(b), c.deinterleave(d));
    let (even, odd) = (first.0 + first.1).deinterleave(last.0 + last.1);
    let belief = even + odd;
    let (low, high) = belief.split();
    let scales = f32x16::splat(simd, 1.0) / (belief + (total(low + high) * BELIEF_FLOOR + TINY));
    four!(|at| message[at] * lanes!(f32x16, simd, |lane| scales[4 * at + lane / 4]))
}

/// A message scaled so that its largest weights are near 1, and with the floor added.
#[inline(always)]
fn rescaled<S: Simd>(message @ [a, b, c, d]: Vectors<S>) -> Vectors<S> {
    let (low, high) = a.max(b).max(c.max(d)).split();
    let scale = 1.0 / total(low.max(high).max(TINY));
    four!(|at| message[at] * scale + MESSAGE_FLOOR)
}

/// An overlap with each state multiplied by its factor, and the sum scaled to 1. Only a factor of 0 leaves a 0.
#[inline(always)]
fn normalised<S: Simd>(overlap: Vectors<S>, factors: Vectors<S>) -> Vectors<S> {
    let overlap = four!(|at| overlap[at] * factors[at]);
    let scale = 1.0 / (overlap_total(overlap) + TINY);
    four!(|at| overlap[at] * scale + factors[at] * OVERLAP_FLOOR)
}
