//! An upper limit on the number of live cells: a cardinality constraint.
//!
//! The cells are counted by a *totalizer*, a binary tree in which each node holds the sum of its
//! two children in unary (Bailleux and Boufkhad, "Efficient CNF encoding of Boolean cardinality
//! constraints", 2003). An upper limit needs only the clauses that force a sum up. Where that would
//! still be too large, binary adders count instead.

use super::clauses::{Cnf, Lit};
use super::encoding;

/// The most clauses for counting in unary. That lets a solver deduce far more than binary does, but
/// takes about cells × limit clauses.
const MAX_UNARY_CLAUSES: u64 = 1 << 19;

/// Allows at most `most` of the cells to hold.
pub(in crate::reverse) fn limit(cnf: &mut Cnf, cells: &[Lit], most: u64) {
    if most >= cells.len() as u64 {
        return;
    }
    match counter(cnf, cells, most) {
        Some(count) => cnf.add([!count[most as usize]]),
        None => encoding::at_most(cnf, cells, most as u32),
    }
}

/// Entry `i`, up to `most`, must hold if more than `i` of the cells do. There are none if that would take
/// too many clauses.
pub(in crate::reverse) fn counter(cnf: &mut Cnf, cells: &[Lit], most: u64) -> Option<Vec<Lit>> {
    (most * cells.len() as u64 <= MAX_UNARY_CLAUSES).then(|| unary(cnf, cells, most as usize + 1))
}

/// The count in unary, cut off at `length` entries. Entry `i` must hold if more than `i` cells do.
fn unary(cnf: &mut Cnf, cells: &[Lit], length: usize) -> Vec<Lit> {
    if cells.len() == 1 {
        return cells.to_vec();
    }
    let (left, right) = cells.split_at(cells.len() / 2);
    let [left, right] =
        [left, right].map(|half| [vec![Lit::TRUE], unary(cnf, half, length)].concat());
    let sum: Vec<_> = (0..cells.len().min(length)).map(|_| cnf.variable()).collect();
    for (i, &p) in left.iter().enumerate() {
        for (j, &q) in right.iter().enumerate().filter(|(j, _)| (1..=sum.len()).contains(&(i + j)))
        {
            cnf.add([!p, !q, sum[i + j - 1]]);
        }
    }
    sum
}
