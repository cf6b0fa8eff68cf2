//! A problem as a Boolean formula, independent of any solver.
//!
//! A SAT solver takes a formula in conjunctive normal form (CNF): a list of *clauses* that must all
//! hold. A clause holds if one of its *literals* does, and a literal is a variable or its negation.
//! Here each unknown cell of each generation is a variable. For each *site*, which is one cell's
//! step from one generation to the next, an [`encoding`] adds clauses that state the rule. The
//! target's cells are constants, so a solution is a history that ends in the target. D. E. Knuth
//! treats Life this way in *The Art of Computer Programming*, section 7.2.2.2.
//!
//! [`clauses`] stores a formula, and [`generation`] maps cells to variables. [`encoding`] and
//! [`population`] make clauses. [`formula`] puts them together, and [`dimacs`] writes the result.

mod clauses;
mod dimacs;
mod encoding;
mod formula;
mod generation;
mod population;

pub use clauses::FormulaSize;
pub use encoding::Encoding;

pub(super) use self::clauses::{Cnf, Lit, solver_bytes};
pub(super) use self::dimacs::write_dimacs;
pub(super) use self::encoding::{Encoder, Ranged, Site, encoder};
pub(super) use self::formula::{Extent, Formula};
pub(super) use self::generation::{Background, Generation};
pub(super) use self::population::{counter, limit};
