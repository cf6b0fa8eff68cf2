//! One cell's step as clauses, in each encoding.
//!
//! All encodings allow the same histories. They differ in size, and in how much a solver can deduce
//! from a few known cells. [`templates`] uses no variables but the cells, and so grows
//! exponentially with the neighbours. [`tree`] and [`adders`] count the neighbours with helper
//! variables, in unary and in binary, and [`cases`] turns a count into the next state.
//! [`ranged`] is for a rule that the solver chooses.

mod adders;
mod cases;
mod ranged;
mod templates;
#[cfg(test)]
mod tests;
mod tree;

use std::fmt;
use std::str::FromStr;

use self::adders::Adders;
pub(super) use self::adders::at_most;
pub(in crate::reverse) use self::ranged::Ranged;
use self::templates::Templates;
use self::tree::Tree;
use super::clauses::{Cnf, Lit};
use crate::{Error, Result, Rule};

/// A way to write a rule as clauses for the SAT solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Encoding {
    /// A clause for each state of the neighbours: 284 a cell for Life. Up to 12 neighbours.
    Naive,
    /// Short clauses and no helper variables: 190 a cell for Life. Up to 12 neighbours.
    Direct,
    /// A tree of counters whose partial sums are shared between cells: 62 clauses and 13 helper
    /// variables a cell for Life. Any rule; where there is nothing to count, it is the direct one.
    Tree,
}

impl Encoding {
    const ALL: [Self; 3] = [Self::Naive, Self::Direct, Self::Tree];

    /// The best for the built-in solver. The direct one lets it deduce more, and the tree has a third
    /// of the clauses.
    pub(in crate::reverse) fn usual(rule: &Rule, sites: u64) -> Self {
        const MAX_DIRECT_SITES: u64 = 20_000;
        if rule.radius() == 1 && sites <= MAX_DIRECT_SITES { Self::Direct } else { Self::Tree }
    }

    pub(in crate::reverse) fn check(self, rule: &Rule) -> Result<()> {
        let (neighbours, limit) = (rule.neighbours(), templates::MAX_NEIGHBOURS);
        if self != Self::Tree && neighbours > limit {
            return Err(Error::Invalid(format!(
                "the {self} encoding serves rules of up to {limit} neighbours, and {rule} has \
                 {neighbours}; the tree encoding serves every rule"
            )));
        }
        Ok(())
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Naive => "naive",
            Self::Direct => "direct",
            Self::Tree => "tree",
        })
    }
}

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let known = Self::ALL.into_iter().find(|it| it.to_string().eq_ignore_ascii_case(text));
        known.ok_or_else(|| {
            Error::Invalid(format!("an encoding is naive, direct or tree, not {text:?}"))
        })
    }
}

/// One cell in one generation, and its state in the next.
pub(in crate::reverse) struct Site<'a> {
    /// The literal that holds if the cell at `x`, `y` is alive in this generation.
    pub(in crate::reverse) at: &'a dyn Fn(i64, i64) -> Lit,
    pub(in crate::reverse) x: i64,
    pub(in crate::reverse) y: i64,
    pub(in crate::reverse) next: Lit,
}

impl Site<'_> {
    fn cell(&self, dx: i64, dy: i64) -> Lit {
        (self.at)(self.x + dx, self.y + dy)
    }

    /// The neighbours, grouped into unbroken horizontal runs. Nearby cells have runs in common, and
    /// so can share their sums.
    fn runs(&self, rule: &Rule) -> Vec<Vec<Lit>> {
        let mut offsets: Vec<_> = rule.offsets().collect();
        offsets.sort_by_cached_key(|&(_, dy)| i64::from(dy == 0));
        let runs = offsets.chunk_by(|&(dx, dy), &next| next == (dx + 1, dy));
        runs.map(|run| run.iter().map(|&(dx, dy)| self.cell(dx, dy)).collect()).collect()
    }
}

pub(in crate::reverse) trait Encoder {
    /// Adds clauses that can be satisfied exactly if the site obeys the rule.
    fn encode(&mut self, cnf: &mut Cnf, site: &Site<'_>);

    /// Roughly the bytes that a site adds to the solver's memory.
    fn bytes_per_site(&self) -> u64;
}

pub(in crate::reverse) fn encoder(encoding: Encoding, rule: &Rule) -> Box<dyn Encoder> {
    match encoding {
        Encoding::Naive => Box::new(Templates::naive(rule)),
        _ if !rule.is_totalistic() => Box::new(Templates::implicants(rule)),
        Encoding::Direct => Box::new(Templates::direct(rule)),
        Encoding::Tree if rule.neighbours() <= tree::MAX_NEIGHBOURS => Box::new(Tree::new(rule)),
        Encoding::Tree => Box::new(Adders::new(rule)),
    }
}
