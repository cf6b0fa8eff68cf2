//! Finding still lifes, oscillators, spaceships and whatever else conditions on every generation
//! describe.
//!
//! A [`question`], perhaps with [`grids`] from a file, is checked into a [`spacetime`]: a literal for
//! each cell of each generation, once [`equalities`] have merged those that must be the same. Two
//! methods work on that, since each wins by orders of magnitude on some questions:
//!
//! - a SAT solver, on its [`formula`], where there are many answers or the box is loose;
//! - [`backtrack`]ing, on spaceships and in tight boxes.
//!
//! Both are complete, so either can say "impossible". What they have found is the [`state`], which can
//! be [`saved`]. A box that is too large for either may still hold the answer to a [`smaller`]
//! question. A [`worker`] takes turns at all these, and [`run`] is what a caller sees.

mod backtrack;
mod equalities;
mod formula;
mod grids;
mod question;
mod run;
mod saved;
mod smaller;
mod spacetime;
mod state;
#[cfg(test)]
mod tests;
mod worker;

pub use grids::Grids;
pub use question::Find;
pub use run::FindState;
