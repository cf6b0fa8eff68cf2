//! `--dimacs`, `--proof` and `--blame`, for a target.

use std::io::{self, IsTerminal};

use yester::Format;
use yester::session::Report;

use super::{ExactSearch, Invocation};
use crate::io::failure::Result;
use crate::io::sketch;
use crate::io::stdout::{print, print_pattern};

impl ExactSearch<'_> {
    /// `--no-search`.
    pub(super) fn write_formula_only(&self) -> Result<()> {
        let (args, size) = (self.invocation.args, || self.search.formula_size());
        let (question, size) = (
            args.question(self.target.rule()),
            args.output.json.then_some(&size as &dyn Fn() -> _),
        );
        args.proofs.write_formula_only(&question, &|file| self.search.write_dimacs(file), size)
    }

    pub(super) fn add_formula_size(&self, report: &mut Report) {
        let Invocation { args, runner } = self.invocation;
        if args.proofs.wants_size(report, &args.output, runner) {
            // A formula that is too large to build has no size to give, and the answer stands.
            let _ = report.measure_formula(&self.search);
        }
    }

    pub(super) fn add_proofs(&self, report: &mut Report) -> Result<()> {
        let Invocation { args, runner } = self.invocation;
        args.proofs.write_files(report, runner, &|file| self.search.write_dimacs(file))?;
        if let Some(proof) = report.proof.as_ref().filter(|_| args.blame) {
            let part = runner.in_time("Blaming", |control| proof.blame_with(control))?;
            // With an approximate start, standard output already holds that start.
            if !args.output.json && report.start.is_none() {
                match io::stdout().is_terminal() {
                    true => print(&format!("{}\n{}", part.to_rle()?, sketch::blame(&part)))?,
                    false => print_pattern(&part, Format::Rle)?,
                }
            }
            report.blame = Some(part);
        }
        Ok(())
    }
}
