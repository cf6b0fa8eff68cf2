//! What every kind of search needs: a clock, a progress line, Ctrl-C and somewhere to put the start.

use std::time::Instant;

use yester::session::{AnimationDefaults, Report};
use yester::{Animation, Cancel, Control, Format, Pattern, Progress, Search};

use super::{Answer, Args};
use crate::io::failure::{Result, printable, say, warn};
use crate::io::progress::ProgressLine;
use crate::io::stdout::print_pattern;
use crate::io::words::counted;
use crate::io::{interrupt, stream};

/// One run of `yester back`.
pub(super) struct Invocation<'a> {
    pub(super) args: &'a Args,
    pub(super) started: Instant,
    /// Triggered by the first Ctrl-C.
    pub(super) interrupted: Cancel,
}

impl<'a> Invocation<'a> {
    pub(super) fn new(args: &'a Args) -> Self {
        Self { args, started: Instant::now(), interrupted: Cancel::new() }
    }

    /// Runs a search, with a progress line. The first Ctrl-C cancels it.
    pub(super) fn run_search<T>(&self, search: impl FnOnce(&Control<'_>) -> T) -> T {
        self.run_behind(&ProgressLine::waiting("Searching", self.args.budget()), search)
    }

    /// As [`run_search`](Self::run_search), with the caller's progress line.
    pub(super) fn run_behind<T>(
        &self,
        progress_line: &ProgressLine,
        search: impl FnOnce(&Control<'_>) -> T,
    ) -> T {
        let on_progress = |progress| match progress {
            Progress::Reached { steps, population, .. } => {
                let (depth, cells) = (counted(steps, "generation"), counted(population, "cell"));
                progress_line.describe(format!("{depth} back, {cells}"));
            }
            Progress::Neared { wrong_cells, .. } => {
                progress_line.describe(counted(wrong_cells, "wrong cell"))
            }
            Progress::Resembled { likeness, .. } => {
                progress_line.describe(format!("likeness {likeness:.3}"))
            }
            Progress::NotSaved { reason, .. } => progress_line.above(|| {
                warn("--checkpoint", &[format!("not saved: {}", printable(reason))]);
            }),
            _ => {}
        };
        let control = self.args.control().cancel_on(&self.interrupted).on_progress(&on_progress);
        let control = self.args.checkpoint.iter().fold(control, Control::checkpoint);
        interrupt::cancel_on_interrupt(&self.interrupted, || search(&control))
    }

    /// Stops the clock, and writes the report's start if it has one. `input` is the format that the
    /// target was in.
    pub(super) fn finish(&self, report: Report, input: Format) -> Answer {
        let (report, seconds) = (report.with_start_comment(), self.started.elapsed().as_secs_f64());
        let failure = self.write_start(&report, input).err();
        Answer { report, seconds, starts: None, failure }
    }

    /// Fails now if the pictures of a start that evolves into `target` could not be drawn.
    pub(super) fn check_pictures(&self, target: &Pattern) -> Result<()> {
        let (usual, steps) = (AnimationDefaults::START, self.args.generations.unwrap_or(1));
        // The search refuses a greater depth, in its own words.
        let animation = self.animation(usual, &[Pattern::default()], steps.min(Search::MAX_STEPS));
        self.args.output.check_pictures(animation, usual.style(), target)
    }

    fn animation(&self, mut usual: AnimationDefaults, starts: &[Pattern], steps: u64) -> Animation {
        usual.after = self.args.after.unwrap_or(usual.after);
        let animation = match starts.try_into() {
            Ok(rgb) => usual.rgb_animation(rgb, steps),
            Err(_) => usual.animation(&starts[0], steps),
        };
        self.args.output.film.pause.into_iter().fold(animation, |it, pause| it.hold(steps, pause))
    }

    /// If the depth was left to the search, and is more than fits at `--speed`, the film begins at a
    /// later generation.
    fn film(&self, report: &Report, starts: &[Pattern]) -> Result<Animation> {
        let (usual, output) = (report.animation_defaults(), &self.args.output);
        let whole = self.animation(usual, starts, report.steps);
        let room = output.film.apply(whole.clone()).max_generations().map(|room| room.max(1));
        let is_free = self.args.generations.is_none() && output.animates();
        let Some(steps) = room.filter(|&room| is_free && room < report.steps) else {
            return Ok(whole);
        };
        let (all, mut later) = (counted(report.steps, "generation"), starts.to_vec());
        warn("--speed", &[format!("the film has room for only the last {steps} of the {all}")]);
        later.iter_mut().try_for_each(|start| start.step(report.steps - steps))?;
        Ok(self.animation(usual, &later, steps))
    }

    fn write_start(&self, report: &Report, input: Format) -> Result<()> {
        let starts = report.rgb_starts.as_ref().map_or(report.start.as_slice(), |rgb| rgb);
        if starts.is_empty() {
            return Ok(());
        }
        let (output, usual) = (&self.args.output, report.animation_defaults());
        let usual =
            if output.look.cell_size.is_some() { usual.for_sized_cells() } else { usual }.style();
        // The search may have taken hours, so a start that does not reach its file is printed.
        let can_print = !output.json
            && !output.files.is_empty()
            && !output.files.iter().any(|path| stream::is_stream(path));
        let unsaved = starts.to_vec();
        let rescue = Box::new(move || drop(print_unsaved(&unsaved, input)));
        let written = interrupt::saving(can_print.then_some(rescue), || {
            let staged = output.animate(self.film(report, starts)?, usual, &self.args.control())?;
            output.finish(staged, starts, output.look.style(usual.softness(0.0)), input)
        });
        if written.is_err() && !output.files.is_empty() && !output.json {
            print_unsaved(starts, input)?;
        }
        written
    }
}

fn print_unsaved(starts: &[Pattern], input: Format) -> Result<()> {
    say("The start could not be saved, so it is on standard output.");
    starts.iter().try_for_each(|start| print_pattern(start, input))
}
