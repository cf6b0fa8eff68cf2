//! `yester back`: find a start that evolves into a target.

mod args;
mod gliders;
mod hints;
mod invocation;
mod method;
mod pictures;
mod proofs;
mod text;

use yester::session::Report;
use yester::{Format, Pattern, Search};

pub(crate) use self::args::Args;
use self::invocation::Invocation;
use self::method::Method;
use super::search::{Answer, Listing};
use crate::io::failure::{Result, Status};
use crate::io::stdout::printed_as;
use crate::options::input::InputSettings;

/// A search whose target is given cell by cell.
struct ExactSearch<'a> {
    invocation: &'a Invocation<'a>,
    settings: InputSettings,
    target: Pattern,
    /// The format of the target's file.
    format: Format,
    search: Search,
}

pub(crate) fn main(args: &Args) -> Result<Status> {
    args.check_method()?;
    args.check_files()?;
    args.warn_unused();
    let invocation = Invocation::new(args);
    invocation.check_pictures(&Pattern::default())?;
    let status = match (args.method(), &args.qr) {
        (Method::Gliders, _) => gliders::print(&invocation)?.print(&args.output, args.advice())?,
        (Method::Shimmer | Method::StillLife, _) => {
            pictures::tones(&invocation)?.print(&args.output, args.advice())?
        }
        (Method::Exact, Some(text)) => {
            pictures::qr(&invocation, text)?.print(&args.output, args.advice())?
        }
        _ if args.surround => {
            pictures::surround(&invocation)?.print(&args.output, args.advice())?
        }
        _ => ExactSearch::new(&invocation)?.run()?,
    };
    Ok(invocation.runner.exit_status(status))
}

impl<'a> ExactSearch<'a> {
    fn new(invocation: &'a Invocation<'a>) -> Result<Self> {
        let settings = invocation.args.input_options.settings()?;
        let (target, format) = invocation.args.target(&settings)?;
        invocation.check_pictures(&target)?;
        Ok(Self { invocation, search: invocation.args.search(&target)?, settings, target, format })
    }

    fn run(&self) -> Result<Status> {
        let args = self.invocation.args;
        if args.proofs.no_search {
            return self.write_formula_only().map(|()| Status::Done);
        }
        let has_hinted = self.hint_before_search()?;
        let mut answer = if args.count || args.all { self.take_census()? } else { self.find()? };
        // The answer is printed even if its proof cannot be written.
        let proofs = self.add_proofs(&mut answer.report);
        self.add_formula_size(&mut answer.report);
        hints::hint_if_shown(args, &answer.report, self.format);
        let status = answer.print(&args.output, args.advice())?;
        if matches!(status, Status::Impossible | Status::GaveUp) && !has_hinted {
            self.hint_after_failure()?;
        }
        proofs.map(|()| status)
    }

    fn take_census(&self) -> Result<Answer> {
        let Invocation { args, runner } = self.invocation;
        let (format, budget) = (printed_as(self.format), args.budget());
        let listing = Listing { all: args.all, json: args.output.json, format, budget };
        let (census, starts) = listing.run(runner, |visitor, control| match visitor {
            Some(visit) => self.search.list_with(|start| visit(&[start]), control),
            None => self.search.count_with(control),
        })?;
        let report = Report::of_census(&args.question(self.target.rule()), census);
        Ok(Answer { starts, ..self.invocation.finish(report, self.format) })
    }

    fn find(&self) -> Result<Answer> {
        let outcome = self.invocation.run_search(|control| self.search.run_with(control))?;
        let question = self.invocation.args.question(self.target.rule());
        Ok(self
            .invocation
            .finish(Report::of_outcome(&question, &self.target, outcome), self.format))
    }
}
