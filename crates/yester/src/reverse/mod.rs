//! Running time backwards.
//!
//! A [`Search`] is checked into a [`problem`]. Three methods then work on it:
//!
//! - [`stepwise`] goes back one generation at a time. It goes deepest, and proves nothing.
//! - [`proof`] gives all generations to a SAT [`solver`] as one formula, built by [`cnf`]. Only it can
//!   say "impossible", but it stalls after a few generations.
//! - [`annealing`] improves a near miss, where one will do.
//!
//! What they have found is the search's [`state`]. A worker takes turns at each [`strategy`], and a
//! [`driver`] runs workers: on the caller's thread or on many. A [`race`] does so on many machines.
//!
//! A [`find`] has no target. It seeks a pattern whose generations meet some conditions, with the same
//! formulas, solvers and drivers.

mod annealing;
mod cnf;
mod count;
mod driver;
mod find;
mod memory;
mod outcome;
mod problem;
mod proof;
mod race;
mod search;
mod search_state;
mod solve;
mod solver;
mod state;
mod stepwise;
mod strategy;
#[cfg(test)]
mod tests;
mod tuning;
mod window;

pub use cnf::{Encoding, FormulaSize};
pub use count::CountState;
pub use find::{Find, FindState, Grids};
pub use outcome::{Approximate, Census, Found, GaveUp, Lead, Outcome};
pub use problem::{Limits, Outside};
pub use proof::Impossible;
pub use race::Race;
pub use search::Search;
#[cfg(feature = "media")]
pub(crate) use search::pattern_fingerprint;
pub use search_state::SearchState;
pub use solver::BUILT_IN_SOLVER;
#[cfg(feature = "media")]
pub(crate) use window::Rarity;
