//! What random soups leave behind, counted as Adam P. Goucher's apgsearch does for Catagolue.
//!
//! A *soup* is a small random pattern on the open plane, and its *ash* is what it settles into. `cells`
//! steps a few cells by themselves. `cluster` finds their period, and splits them into objects. `ash`
//! divides a whole pattern into clusters that never meet, which proves that it has settled, and `settle`
//! steps a soup until that succeeds. `soups` makes the soups, and `tally` counts what they leave.

mod ash;
mod cells;
mod cluster;
mod settle;
mod soups;
mod tally;
#[cfg(test)]
mod tests;

pub use soups::Soups;
pub use tally::{AshObject, SoupCensus, Unsettled};
