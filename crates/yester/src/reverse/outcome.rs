//! The answers that a search can give.

use std::fmt;

use super::Impossible;
use crate::Pattern;

/// How a search ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Outcome {
    /// There is a start, and it has been replayed.
    Found(Found),
    /// No start was found, and this is the nearest. Only a search that asks for it gives this.
    Approximate(Approximate),
    /// It is proved that there is none.
    Impossible(Impossible),
    /// Neither is known.
    GaveUp(GaveUp),
}

/// A start that evolves into the target, in place; or the first generation of what a
/// [`Find`](crate::Find) sought.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Found {
    /// The start, with the target's rule and edges.
    pub start: Pattern,
    /// Generations from the start to the target, or to the last that a [`Find`](crate::Find) asked for.
    pub steps: u64,
    /// The proof that no start is deeper, if a search for the deepest came to one.
    pub deeper: Option<Impossible>,
    /// Whether a search for the smallest start proved that none has fewer cells.
    pub is_smallest: bool,
    /// Whether a [`Find`](crate::Find) for the largest proved that none has more cells.
    pub is_largest: bool,
    /// The generations after the start, if a [`Find`](crate::Find) waived the rule for some cell, so
    /// that stepping the start need not give them. Otherwise there are none.
    pub later: Vec<Pattern>,
}

impl Found {
    pub(super) fn new(start: Pattern, steps: u64) -> Self {
        Self {
            start,
            steps,
            deeper: None,
            is_smallest: false,
            is_largest: false,
            later: Vec::new(),
        }
    }
}

/// A start that evolves into something near the target.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Approximate {
    /// The start, with the target's rule and edges.
    pub start: Pattern,
    /// Generations from the start to the target.
    pub steps: u64,
    /// The cells `(x, y)` that its replay gets wrong, row by row.
    pub wrong_at: Vec<(i64, i64)>,
    /// The proof that no start is exact, if the search came to one.
    pub exact: Option<Impossible>,
}

/// A start from [`Search::deepen_with`](super::Search::deepen_with).
#[derive(Clone, Debug)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Lead {
    /// The start, with the target's rule and edges.
    pub start: Pattern,
    /// The lower, the further back it is likely to go. It compares starts of one target, within one
    /// release.
    pub cost: i64,
}

/// Why a search ended with no answer. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GaveUp {
    /// The depth of the deepest start that it found, which was not good enough.
    pub reached: u64,
    pub(crate) reason: String,
}

impl fmt::Display for GaveUp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reason)
    }
}

/// The result of counting or listing starts.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Census {
    /// The starts that were found. Turned and mirrored copies count apart. Unless the census is
    /// complete, this is only a lower bound, and 0 says nothing.
    pub count: u128,
    /// Whether it is proved that there are no more.
    pub is_complete: bool,
    /// The proof, if there are none at all.
    pub impossible: Option<Impossible>,
    /// Why it is not complete, unless the visitor ended it.
    pub gave_up: Option<GaveUp>,
}
