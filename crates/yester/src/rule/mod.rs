//! Rules as plain data, with one parser and one printer for each notation.
//!
//! Each module depends only on those before it:
//!
//! 1. `neighbourhood`, `counts` and `table` are the parts of a rule.
//! 2. `definition` is [`Rule`], and `motion` turns and mirrors one.
//! 3. `names`, `foreign`, `fields` and `hensel` serve the notations.
//! 4. `ranges`, `hrot`, `larger_than_life`, `map`, `dashes` and `birth_survival` read and print
//!    them.
//! 5. `notation` tells which one a text is in, and chooses one to print.
//! 6. `rule_range` is all the isotropic rules between two.

mod birth_survival;
mod counts;
mod dashes;
mod definition;
mod fields;
mod foreign;
mod hensel;
mod hrot;
mod larger_than_life;
mod map;
mod motion;
mod names;
mod neighbourhood;
mod notation;
mod ranges;
mod rule_range;
mod table;
#[cfg(test)]
mod tests;

pub use counts::Counts;
pub use definition::Rule;
pub(crate) use motion::Motion;
pub use neighbourhood::Neighbourhood;
pub use notation::Notation;
pub(crate) use notation::{parse, unmarked};
pub use rule_range::RuleRange;
pub(crate) use rule_range::{Block, Transitions};
