//! The cost of a board, in the form that the search along a strip needs.
//!
//! The cost is the sum of e(p) e(q) K(p − q) over all pairs of cells, where e is a cell less the
//! density wanted there, and K is a bell. That is the squared error after a blur.
//!
//! A beam search must compare fillings whose later rows are still open. So the bell down the strip is
//! split into a causal filter and its mirror image, as a receiver's whitened matched filter is (G. D.
//! Forney, "Maximum-likelihood sequence estimation of digital sequences in the presence of
//! intersymbol interference", 1972). The cost so far is then what would remain if the open rows made
//! up for as much as they can.

use std::sync::LazyLock;

/// The cells across a strip, which are the bits of a byte.
pub(super) const WIDTH: usize = 8;
/// The bell is cut off this many cells from its middle.
pub(super) const REACH: usize = 7;
/// The σ of the blur, in cells.
const SIGMA: f32 = 1.8;
/// Added to the middle of the bell before it is split. The open rows hold whole cells and not any
/// numbers, so they cannot make up for everything.
pub(super) const STIFFNESS: f32 = 0.5;

/// A number for each cell across a strip.
pub(super) type Row = [f32; WIDTH];

pub(super) struct Weights {
    /// By distance.
    pub(super) bell: [f32; REACH + 1],
    /// Together with its mirror image, this gives the bell and the stiffness.
    pub(super) filter: [f32; REACH + 1],
    /// For each row of cells: the cells as numbers, and then blurred by the bell.
    pub(super) rows: Vec<[Row; 2]>,
    /// The same blur, from `REACH` cells before the strip.
    pub(super) spread: Vec<[f32; 3 * WIDTH]>,
    /// The sum of the bell over each row's pairs of cells.
    pub(super) own: [f32; 256],
}

pub(super) static WEIGHTS: LazyLock<Weights> = LazyLock::new(|| {
    let bell = std::array::from_fn(|at| (-(at as f32 / SIGMA).powi(2) / 4.0).exp());
    let blurred = |row: usize, x: usize| {
        let live = (0..WIDTH).filter(|bit| row >> bit & 1 == 1);
        live.filter_map(|bit| bell.get((bit + REACH).abs_diff(x))).sum::<f32>()
    };
    let both = |row: usize| {
        [
            std::array::from_fn(|x| (row >> x & 1) as f32),
            std::array::from_fn(|x| blurred(row, x + REACH)),
        ]
    };
    let rows: Vec<_> = (0..256).map(both).collect();
    Weights {
        bell,
        filter: causal_factor(&bell),
        spread: (0..256).map(|row| std::array::from_fn(|x| blurred(row, x))).collect(),
        own: std::array::from_fn(|row| dot(&rows[row][0], &rows[row][1])),
        rows,
    }
});

/// By Cholesky's method on a long band, whose rows settle on the answer.
fn causal_factor(bell: &[f32; REACH + 1]) -> [f32; REACH + 1] {
    // Each row is from the diagonal leftwards, and the latest is first.
    let mut rows = [[0.0; REACH + 1]; REACH + 1];
    for row in 0..100 {
        rows.rotate_right(1);
        rows[0] = [0.0; REACH + 1];
        for back in (0..=REACH.min(row)).rev() {
            let known: f32 = (back + 1..=REACH).map(|at| rows[0][at] * rows[back][at - back]).sum();
            rows[0][back] = match back {
                0 => (bell[0] + STIFFNESS - known).sqrt(),
                _ => (bell[back] - known) / rows[back][0],
            };
        }
    }
    rows[0]
}

#[inline(always)]
pub(super) fn dot(a: &Row, b: &Row) -> f32 {
    let halves: [f32; 4] = std::array::from_fn(|at| a[at] * b[at] + a[at + 4] * b[at + 4]);
    (halves[0] + halves[2]) + (halves[1] + halves[3])
}

/// Adds `weight` times `values` to `sums`.
#[inline(always)]
pub(super) fn add<const N: usize>(sums: &mut [f32; N], weight: f32, values: &[f32; N]) {
    *sums = std::array::from_fn(|at| sums[at] + weight * values[at]);
}
