//! A refutation as a DRAT proof, for an outside checker.
//!
//! The proof lists the clauses that the solver learnt and deleted, and ends in the empty clause. A
//! checker confirms each step, so the solver need not be trusted. The format is from Wetzler, Heule
//! and Hunt, "DRAT-trim" (2014).

use std::io::Write;

use crate::reverse::cnf::Cnf;
use crate::reverse::solver::{self, Purpose, Verdict};
use crate::{Cancel, Error, Result};

/// The proof so far is written out after so many conflicts, so that it is never all in memory.
const CONFLICTS_PER_WRITE: u64 = 20_000;

pub(super) fn write_proof(cnf: &Cnf, writer: &mut dyn Write, stop: &Cancel) -> Result<()> {
    let mut solver = solver::built_in(cnf, Purpose::Proof, stop)?;
    loop {
        let verdict = solver.solve(CONFLICTS_PER_WRITE)?;
        writer.write_all(&solver.take_proof())?;
        match verdict {
            Verdict::Unsatisfiable => return Ok(writer.flush()?),
            Verdict::Satisfiable => {
                return Err(Error::Solver(
                    "the built-in solver found a start where none was said to exist".into(),
                ));
            }
            Verdict::Unknown | Verdict::GaveUp(_) => {}
        }
    }
}
