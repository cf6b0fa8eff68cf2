//! What every way of going back needs: a runner for its search, and somewhere to put the start.

use yester::session::{AnimationDefaults, Report, Storyboard};
use yester::{Animation, Control, Format, Pattern, Search, Style};

use super::{Args, Method};
use crate::commands::search::{Answer, Runner};
use crate::io::failure::{Result, say, warn};
use crate::io::files::Written;
use crate::io::progress::ProgressLine;
use crate::io::stdout::print_pattern;
use crate::io::words::counted;
use crate::io::{interrupt, stream};

/// One run of `yester back`.
pub(super) struct Invocation<'a> {
    pub(super) args: &'a Args,
    pub(super) runner: Runner,
}

impl<'a> Invocation<'a> {
    pub(super) fn new(args: &'a Args) -> Self {
        Self { args, runner: Runner::new(args.control(), args.checkpoint.clone(), args.time) }
    }

    /// Runs a search, with a progress line. The first Ctrl-C cancels it.
    pub(super) fn run_search<T>(&self, search: impl FnOnce(&Control<'_>) -> T) -> T {
        self.runner.run(&ProgressLine::waiting("Searching", self.args.budget()), search)
    }

    /// Stops the clock, and writes the report's start if it has one. `input` is the format that the
    /// target was in.
    pub(super) fn finish(&self, report: Report, input: Format) -> Answer {
        let (report, seconds) =
            (report.with_start_comment(), self.runner.started.elapsed().as_secs_f64());
        let failure = self.write_start(&report, input).err();
        Answer { report, seconds, starts: None, failure }
    }

    /// Fails now if the pictures of a start that evolves into `target` could not be drawn.
    pub(super) fn check_pictures(&self, target: &Pattern) -> Result<()> {
        let (usual, steps) = match self.args.method() {
            Method::Gliders => (AnimationDefaults::GLIDERS, 1),
            Method::StillLife => (AnimationDefaults::STILL_LIFE, 1),
            // The search refuses a greater depth, in its own words.
            _ => (
                AnimationDefaults::START,
                self.args.generations.unwrap_or(1).min(Search::MAX_STEPS),
            ),
        };
        let animation = self.animation(Storyboard::new(Pattern::default(), steps, usual));
        self.args.output.check_pictures(animation, usual.style(), target)
    }

    fn animation(&self, mut storyboard: Storyboard) -> Animation {
        storyboard.usual.after = self.args.after.unwrap_or(storyboard.usual.after);
        self.args.output.film.pause.into_iter().fold(storyboard.animation(), Animation::pause)
    }

    fn style(&self, usual: AnimationDefaults) -> Style {
        let is_sized = self.args.output.look.cell_size.is_some();
        if is_sized { usual.for_sized_cells() } else { usual }.style()
    }

    /// Draws the films. If the depth was left to the search, and is more than fits at `--speed`, they
    /// begin at a later generation.
    fn animate(&self, report: &Report) -> Result<Vec<Written>> {
        let (output, control) = (&self.args.output, self.args.control());
        let storyboard = output.animates().then(|| report.storyboard(output.film.camera, &control));
        let Some(mut storyboard) = storyboard.transpose()?.flatten() else { return Ok(Vec::new()) };
        let room = output.film.apply(self.animation(storyboard.clone())).max_generations();
        let is_free = self.args.generations.is_none() && storyboard.has_target;
        if let Some(steps) = room.map(|it| it.max(1)).filter(|&it| is_free && it < storyboard.steps)
        {
            let all = counted(storyboard.steps, "generation");
            warn("--speed", &[format!("the film has room for only the last {steps} of the {all}")]);
            storyboard = storyboard.ending_with(steps, &control)?;
        }
        let style = self.style(storyboard.usual);
        output.animate(self.animation(storyboard), style, &control)
    }

    fn write_start(&self, report: &Report, input: Format) -> Result<()> {
        let starts = report.rgb_starts.as_ref().map_or(report.start.as_slice(), |rgb| rgb);
        if starts.is_empty() {
            return Ok(());
        }
        let (output, usual) = (&self.args.output, self.style(report.animation_defaults()));
        // The search may have taken hours, so a start that does not reach its file is printed.
        let can_print = !output.json
            && !output.files.is_empty()
            && !output.files.iter().any(|path| stream::is_stream(path));
        let unsaved = starts.to_vec();
        let rescue = Box::new(move || drop(print_unsaved(&unsaved, input)));
        let written = interrupt::saving(can_print.then_some(rescue), || {
            let staged = self.animate(report)?;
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
