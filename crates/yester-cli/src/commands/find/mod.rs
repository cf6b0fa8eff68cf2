//! `yester find`: search for a still life, an oscillator or a spaceship.

mod args;

use std::ops::ControlFlow;

use yester::session::{Question, Report};
use yester::{Animation, Find, Format, Found, Pattern, Style};

pub(crate) use self::args::Args;
use super::search::{Answer, Listing, Runner};
use crate::io::failure::{Result, Status, warn};
use crate::io::progress::ProgressLine;
use crate::io::stdout::print_pattern;

/// The periods that a spaceship's film shows.
const FILMED_PERIODS: u64 = 8;

pub(crate) fn main(args: &Args) -> Result<Status> {
    let (output, proofs) = (&args.output, &args.proofs);
    output.check()?;
    proofs.check_files(args.checkpoint.as_ref(), output)?;
    args.warn_unused();
    let nothing = Pattern::default();
    output.check_pictures(
        animation(args, &nothing, args.period.unwrap_or(1)),
        Style::new(),
        &nothing,
    )?;
    let find = args.find()?;
    if proofs.no_search {
        let size = || find.formula_size();
        let size = output.json.then_some(&size as &dyn Fn() -> _);
        proofs.write_formula_only(
            &Question::of_find(&find),
            &|file| find.write_dimacs(file),
            size,
        )?;
        return Ok(Status::Done);
    }

    let runner = Runner::new(args.control(), args.checkpoint.clone(), args.time);
    let (mut report, starts) = if args.count || args.all {
        take_census(args, &find, &runner)?
    } else {
        let progress_line = ProgressLine::waiting("Searching", args.time);
        (
            Report::of_find(&find, runner.run(&progress_line, |control| find.run_with(control))?),
            None,
        )
    };
    let seconds = runner.started.elapsed().as_secs_f64();
    let failure = write_answer(args, &report).err();
    // The answer is printed even if its proof cannot be written.
    let written = proofs.write_files(&report, &runner, &|file| find.write_dimacs(file));
    if proofs.wants_size(&report, output, &runner) {
        report.formula_size = find.formula_size().ok();
    }
    let status = Answer { report, seconds, starts, failure }.print(output, None)?;
    written.map(|()| runner.exit_status(status))
}

fn take_census(args: &Args, find: &Find, runner: &Runner) -> Result<(Report, Option<Vec<String>>)> {
    let listing =
        Listing { all: args.all, json: args.output.json, format: Format::Rle, budget: args.time };
    let mut left = args.limit.unwrap_or(u64::MAX);
    let (census, starts) = listing.run(runner, |visitor, control| {
        let Some(visit) = visitor else { return find.count_with(control) };
        let each = |Found { start, later, .. }| {
            left -= 1;
            visit(&generations(start, later))?;
            if left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        find.list_with(each, control)
    })?;
    Ok((Report::of_find_census(find, census), starts))
}

/// The start, and then the later generations, each with a comment that says which it is.
fn generations(start: Pattern, later: Vec<Pattern>) -> Vec<Pattern> {
    let later = later
        .into_iter()
        .zip(1..)
        .map(|(it, number)| it.with_comment(format!("Generation {number}")));
    [start].into_iter().chain(later).collect()
}

/// An oscillator's film is one period, so that it loops.
fn animation(args: &Args, start: &Pattern, steps: u64) -> Animation {
    let generations = match (args.period, args.shift.unwrap_or_default()) {
        (Some(period), (0, 0)) => period - 1,
        (Some(period), _) => period.saturating_mul(FILMED_PERIODS),
        (None, _) => steps,
    };
    Animation::new(start, generations.min(Find::MAX_GENERATIONS * FILMED_PERIODS))
}

fn write_answer(args: &Args, report: &Report) -> Result<()> {
    let (output, Some(start)) = (&args.output, &report.start) else { return Ok(()) };
    let start = start.clone().with_comment(format!("Found by yester: {}.", report.message));
    let start = report.apgcode.iter().fold(start, Pattern::with_name);
    let all = generations(start, report.later.clone());
    let write = || {
        let staged = output.animate(
            animation(args, &all[0], report.steps),
            Style::new(),
            &args.control(),
        )?;
        output.finish(staged, &all[..1], output.look.style(Style::new()), Format::Rle)
    };
    let written = write();
    // The search may have taken hours, so an answer that does not reach its file is printed.
    let printed = match (output.json, output.files.is_empty()) {
        (false, true) => &all[1..],
        (false, false) if written.is_err() => &all[..],
        (false, false) if all.len() > 1 => {
            warn(
                "-o",
                &[
                    "a file has only the first generation, which does not give the waived cells; --json has them all",
                ],
            );
            &[]
        }
        _ => &[],
    };
    printed.iter().try_for_each(|it| print_pattern(it, Format::Rle)).and(written)
}
