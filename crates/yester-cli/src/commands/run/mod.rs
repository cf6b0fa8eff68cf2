//! `yester run`: step forwards.

mod population;

use std::cell::Cell;
use std::path::PathBuf;
use std::time::Instant;

use serde_json::json;
use yester::session::json_integer;
use yester::{Animation, Edges, Error, Pattern, Progress, Style};

use crate::io::failure::{Context, Failure, Result, Status, hint};
use crate::io::files;
use crate::io::progress::ProgressLine;
use crate::io::stdout::print_json;
use crate::options::engine::EngineOptions;
use crate::options::input::InputOptions;
use crate::options::output::Output;
use crate::options::source::Source;
use crate::options::values;

const EXAMPLES: &str = "\
Examples:
  echo '[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]' | yester run -
  yester run gun -n 120 -o gun.gif
  yester run glider -n 80 --camera follow --canvas 1280x720 --duration 5 --glow -o glider.mp4
  yester run breeder.mc.gz -n 2^40 -o later.mc.gz -o later.png
  yester run acorn -n 6000 --population acorn.csv --population acorn.svg
  yester run --random 200x120 --rule M,2/12-/13- -n 5 -o caves.png";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    source: Source,

    /// Generations, such as 100, 1_000, 1e6 or 2^30; 0 only converts [default: 1; with --speed and
    /// --duration, as many as fill the film]
    #[arg(short = 'n', long, value_name = "N")]
    #[arg(value_parser = values::count, allow_negative_numbers = true)]
    generations: Option<u64>,

    /// Write the population by generation: .csv for a table, .svg or .png for a plot, - to
    /// print the table; may repeat
    #[arg(long, value_name = "FILE")]
    population: Vec<PathBuf>,

    /// Count the population, and draw a frame, only every so many generations [default: 1; more for
    /// the population of a run past 100,000]
    #[arg(long, value_name = "N", value_parser = values::stride, allow_negative_numbers = true)]
    every: Option<u64>,

    /// In an animation, treat this generation as `yester back` does its target: centre it, colour it
    /// and hold it for --pause
    #[arg(long, value_name = "N", value_parser = values::count, allow_negative_numbers = true)]
    hold: Option<u64>,

    #[command(flatten)]
    engine: EngineOptions,

    #[command(flatten)]
    input_options: InputOptions,

    #[command(flatten)]
    output: Output,
}

impl Args {
    fn generations(&self) -> u64 {
        let film = &self.output.film;
        let fitted = || film.apply(self.animation(&Pattern::default(), 0)).max_generations();
        let fills_film = film.duration.is_some() && self.output.animates();
        self.generations.or_else(|| fitted().filter(|_| fills_film)).unwrap_or(1)
    }

    fn animation(&self, start: &Pattern, generations: u64) -> Animation {
        let animation = Animation::new(start, generations).every(self.every.unwrap_or(1));
        match (self.hold, self.output.film.pause) {
            (Some(target), Some(pause)) => animation.hold(target, pause),
            (Some(target), None) => animation.target(target),
            (None, Some(pause)) if !pause.is_zero() => animation.hold(generations, pause),
            (None, _) => animation,
        }
    }
}

pub(crate) fn main(args: &Args) -> Result<Status> {
    let (generations, output) = (args.generations(), &args.output);
    let settings = args.input_options.settings()?.decided();
    output.check()?;
    files::require_distinct(args.population.iter().chain(&output.files))?;
    population::check(&args.population)?;
    if args.every.is_some() && args.population.is_empty() && !output.animates() {
        return Err(Failure::bad_input("--every needs --population, or an animation as output"));
    }
    if args.hold.is_some() && !output.animates() {
        return Err(Failure::bad_input("--hold needs an animation as output"));
    }
    output.warn_unused(if population::has_plot(&args.population) { &["--colours"] } else { &[] });
    let frames = generations.div_ceil(args.every.unwrap_or(1));
    if output.animates() && !output.film.is_timed() && frames > Animation::MAX_FRAMES {
        let every = generations.div_ceil(100);
        hint(format_args!(
            "--every {every} would make 100 frames, and --duration 10 skips as needed"
        ));
    }
    let (nothing, style) = (Pattern::default(), output.look.style(Style::new()));
    output.check_pictures(args.animation(&nothing, generations), style, &nothing)?;
    if generations == 0 {
        args.engine.warn_unused();
    }
    let (mut pattern, format) = args.source.load(&settings)?;
    args.engine.check(&pattern)?;
    let control = args.engine.control();

    let mut staged = Vec::new();
    if output.animates() {
        staged = output.animate(args.animation(&pattern, generations), style, &control)?;
    }

    let (progress_line, reached) = (ProgressLine::counting("Stepping"), Cell::new(0));
    let on_progress = |progress| {
        if let Progress::Stepped { generations: done, .. } = progress {
            progress_line.count(done, generations);
            reached.set(done);
        }
    };
    let every = (!args.population.is_empty())
        .then(|| args.every.unwrap_or_else(|| population::usual_stride(generations)));
    let (control, started) = (control.on_progress(&on_progress), Instant::now());
    let stepped = match every {
        Some(every) => pattern.step_counting_with(generations, every, &control).map(Some),
        None => pattern.step_with(generations, &control).map(|()| None),
    };
    let seconds = started.elapsed().as_secs_f64();
    drop(progress_line);
    let populations = match stepped {
        Err(error @ Error::OutOfMemory { .. }) => {
            Err(error).about(format_args!("after generation {}", reached.get()))?
        }
        stepped => stepped?,
    };
    if let Some(populations) = populations {
        staged.extend(population::write(&args.population, &populations, &style)?);
    }

    output.finish(staged, std::slice::from_ref(&pattern), style, format)?;
    if output.json {
        let mut object = json!({
            "rule": pattern.rule().to_string(),
            "edges": pattern.edges().to_string(),
            "generations": json_integer(generations),
            "population": json_integer(pattern.population()),
            "width": json_integer(pattern.width()),
            "height": json_integer(pattern.height()),
            "seconds": seconds,
        });
        if pattern.edges() == Edges::Open {
            object["background"] = u8::from(pattern.background()).into();
        }
        print_json(&object)?;
    }
    Ok(Status::Done)
}
