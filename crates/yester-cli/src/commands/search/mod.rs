//! What `back` and `find` share: running a search, its formulas and proofs, and printing its answer.

mod answer;
mod listing;
mod proofs;
mod runner;
mod solver;

pub(super) use self::answer::Answer;
pub(super) use self::listing::Listing;
pub(super) use self::proofs::{PROOFS, ProofOptions};
pub(super) use self::runner::Runner;
