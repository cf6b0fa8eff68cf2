//! The naive encoding for a rule that the solver chooses, from all the isotropic ones between two.
//!
//! Each transition on which the two differ is a variable. A cell whose block is one of that transition's
//! takes the variable's value next.

use super::{Encoder, Site};
use crate::board::Rect;
use crate::reverse::cnf::clauses::{Cnf, Lit, solver_bytes};
use crate::rule::{Block, Transitions};

const BLOCKS: usize = 512;

/// For each block, whose bits are its cells row by row, the literal that holds if its centre lives.
pub(in crate::reverse) struct Ranged(Vec<Lit>);

impl Ranged {
    pub(in crate::reverse) const BYTES_PER_SITE: u64 = solver_bytes(1, 1024, 11 * 1024);

    pub(in crate::reverse) fn new(cnf: &mut Cnf, least: &Transitions, most: &Transitions) -> Self {
        let choice =
            |(&least, &most)| if least == most { Lit::constant(least) } else { cnf.variable() };
        let choices: Vec<_> = least.0.iter().zip(&most.0).map(choice).collect();
        let block = |bits: usize| Block::new(|dx, dy| bits >> (3 * dy + dx + 4) & 1 == 1);
        Self((0..BLOCKS).map(|bits| choices[block(bits).transition()]).collect())
    }
}

impl Encoder for Ranged {
    fn encode(&mut self, cnf: &mut Cnf, site: &Site<'_>) {
        let cells: Vec<_> = Rect::new(-1, -1, 3, 3).cells().map(|(x, y)| site.cell(x, y)).collect();
        for (bits, &lives) in self.0.iter().enumerate() {
            for next in [false, true] {
                let otherwise = cells.iter().enumerate().map(|(at, it)| it.is(bits >> at & 1 == 0));
                cnf.add([lives.is(!next), site.next.is(next)].into_iter().chain(otherwise));
            }
        }
    }

    fn bytes_per_site(&self) -> u64 {
        Self::BYTES_PER_SITE
    }
}
