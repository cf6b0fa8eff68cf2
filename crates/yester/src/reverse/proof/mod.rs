//! Deciding a problem with all its generations in one formula. Only this can prove that no start
//! exists.
//!
//! [`cnf_solver`] solves some clauses, and shares learnt ones with other threads through an
//! [`exchange`]. [`start_solver`] turns its solutions into starts.
//! [`prover`] chooses the formulas for a problem, and [`eden`] tries small parts of
//! the target. A formula with no solution is *refuted*, and becomes an [`Impossible`], from which
//! [`blame`] and [`drat`] get evidence.

mod blame;
mod cnf_solver;
mod drat;
mod eden;
mod exchange;
mod impossible;
mod prover;
mod start_solver;

pub use impossible::Impossible;

pub(super) use self::cnf_solver::CnfSolver;
pub(super) use self::eden::{probe, without_limits};
pub(super) use self::exchange::Exchange;
pub(super) use self::impossible::Refuted;
pub(super) use self::prover::{Answer, Prover};
pub(super) use self::start_solver::{Solution, StartSolver};
