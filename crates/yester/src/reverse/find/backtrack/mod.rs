//! Backtracking, in the manner of David Bell's lifesrc (1989), with the lookahead of SAT solvers such as
//! march (Heule and van Maaren, 2009).
//!
//! Cells are decided from one side of the box, in all generations at once, and each decision is followed
//! by all that it implies. Few beginnings of a spaceship can be continued, so the search tree dies out
//! within a few lines. Nothing is learnt from a failure, which makes a step tens of times quicker than a
//! SAT solver's, and on such trees learning saves little.
//!
//! Three things make the tree far smaller than lifesrc's:
//!
//! - Before each decision the cells at the front are tried in both states, which is the [`lookahead`].
//! - The side from which to begin can matter a thousandfold. So there is a [`plan`] for each, and the
//!   size of its tree is [`estimate`]d.
//! - Of answers that are moved, mirrored or later copies of each other, a plan seeks only one.
//!
//! The rule is a [`table`], the sites are a [`network`], and the [`propagator`] follows implications
//! through that. A [`path`] is what is left of a tree.

mod estimate;
mod lookahead;
mod network;
mod path;
mod plan;
mod propagator;
mod table;

pub(super) use self::estimate::sample;
pub(super) use self::path::{Branch, Path};
pub(super) use self::plan::Plan;
