//! `--dimacs`, `--proof` and the other options about a search's formula.

use std::fs::File;
use std::path::PathBuf;

use serde_json::json;
use yester::session::{Question, Report, Status};
use yester::{Encoding, Error, FormulaSize};

use super::{Runner, solver};
use crate::io::failure::{Context, Failure, Result, warn};
use crate::io::files::{self, stage};
use crate::io::stdout::print_json;
use crate::io::stream;
use crate::options::output::Output;

pub(crate) const PROOFS: &str = "Formulas and proofs";

/// The subcommand must have a group `aim`.
#[derive(clap::Args)]
pub(crate) struct ProofOptions {
    /// Write the formula as DIMACS; if it is impossible, the one that was refuted. - is standard
    /// output
    #[arg(long, help_heading = PROOFS, value_name = "FILE")]
    pub(crate) dimacs: Option<PathBuf>,

    /// If it is impossible, write a DRAT proof that refutes the --dimacs formula
    #[arg(long, help_heading = PROOFS, value_name = "FILE", requires = "dimacs")]
    proof: Option<PathBuf>,

    /// Only write the --dimacs formula, and with --json print its size
    #[arg(long, help_heading = PROOFS, requires = "dimacs")]
    #[arg(conflicts_with_all = ["aim", "proof", "solver", "files"])]
    pub(crate) no_search: bool,

    /// Solve all generations as one formula, in this encoding: naive, direct or tree
    #[arg(long, help_heading = PROOFS)]
    pub(crate) encoding: Option<Encoding>,

    /// Solve one formula with this DIMACS solver, such as 'kissat --sat'; it is run without a shell
    #[arg(long, help_heading = PROOFS, value_name = "COMMAND")]
    pub(crate) solver: Option<String>,
}

/// Writes a search's own formula.
type WriteDimacs<'a> = &'a dyn Fn(&File) -> yester::Result<()>;

impl ProofOptions {
    /// Fails now on a file that could not be written later, or that is named twice.
    pub(crate) fn check_files(&self, checkpoint: Option<&PathBuf>, output: &Output) -> Result<()> {
        if checkpoint.is_some_and(|path| stream::is_stream(path)) {
            return Err(Failure::bad_input("--checkpoint: this must be an ordinary file"));
        }
        let mut paths = self.dimacs.iter().chain(&self.proof);
        files::require_distinct(paths.clone().chain(checkpoint).chain(&output.files))?;
        paths.try_for_each(|path| files::check(path).about(path.display()))
    }

    /// The outside solver's program and arguments.
    pub(crate) fn command(&self) -> Result<Option<Vec<String>>> {
        self.solver.as_deref().map(solver::words).transpose().about("--solver")
    }

    fn write_formula(&self, write: WriteDimacs<'_>) -> Result<()> {
        let Some(path) = &self.dimacs else { return Ok(()) };
        files::commit(vec![stage(path, |to| Ok(write(to.file())?))?])
    }

    /// `--no-search`. There is a `size` if JSON is wanted.
    pub(crate) fn write_formula_only(
        &self,
        question: &Question,
        write: WriteDimacs<'_>,
        size: Option<&dyn Fn() -> yester::Result<FormulaSize>>,
    ) -> Result<()> {
        self.write_formula(write)?;
        let Some(size) = size.map(|size| size()).transpose()? else { return Ok(()) };
        print_json(&json!({
            "steps": question.steps.unwrap_or(1),
            "rule": question.rule.to_string(),
            "variables": size.variables,
            "clauses": size.clauses,
        }))
    }

    /// To measure a formula is to build it, so JSON has its size only where the user has asked for a
    /// formula or one was refuted.
    pub(crate) fn wants_size(&self, report: &Report, output: &Output, runner: &Runner) -> bool {
        let is_asked_for =
            self.encoding.is_some() || self.solver.is_some() || self.dimacs.is_some();
        output.json
            && (is_asked_for || report.status == Status::Impossible)
            && !runner.interrupted.is_cancelled()
    }

    pub(crate) fn write_files(
        &self,
        report: &Report,
        runner: &Runner,
        write: WriteDimacs<'_>,
    ) -> Result<()> {
        let Some(proof) = &report.proof else {
            if self.proof.is_some() {
                warn("--proof", &["nothing was proved impossible, so no proof is written"]);
            }
            return self.write_formula(write);
        };
        let write_proof = |file: &File| match runner
            .in_time("Writing the proof", |it| proof.write_proof_with(file, it))
        {
            Err(Error::Cancelled) if !runner.interrupted.is_cancelled() => {
                Err(Failure::gave_up("time ran out before the proof was written"))
            }
            other => Ok(other?),
        };
        let mut staged = Vec::new();
        if let Some(path) = &self.dimacs {
            staged.push(stage(path, |to| Ok(proof.write_dimacs(to.file())?))?);
        }
        if let Some(path) = &self.proof {
            staged.push(stage(path, |to| write_proof(to.file()))?);
        }
        files::commit(staged)
    }
}
