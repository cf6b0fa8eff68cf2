//! The options of `yester back`, and the search that they describe.

use std::path::PathBuf;
use std::time::Duration;

use yester::{Animation, Control, Encoding, Format, Outside, Pattern, Reader, Search, Symmetry};

use super::lettering::Lettering;
use crate::failure::{Context, Failure, Result};
use crate::input::{self, Setting, World};
use crate::output::Output;
use crate::values;

const EXAMPLES: &str = "\
Examples:
  yester back --text HELLO -o hello.gif
  yester back --photo me.jpg -o me.gif
  yester back --qr https://example.org/hello -o qr.gif
  yester back logo.png --scale 1/4 --outline -o logo.mp4
  yester back pattern.rle -n 3 -o start.rle
  yester back board.json -n 4 --approximate --time 2
  yester back pattern.rle -n 1 --outside any --blame    # is it a Garden of Eden, and why?
  yester back glider.rle --margin 2 --count";

const START: &str = "The start";
const PROOFS: &str = "Formulas and proofs";
/// The options that are about the cells of a target.
const EXACT: [&str; 16] = [
    "outline",
    "outside",
    "margin",
    "max_population",
    "symmetry",
    "pin",
    "smallest",
    "count",
    "all",
    "blame",
    "dimacs",
    "proof",
    "no_search",
    "encoding",
    "solver",
    "threshold",
];
const MAX_AFTER: u64 = Animation::MAX_FRAMES - Search::MAX_STEPS;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group = clap::ArgGroup::new("source").required(true))]
#[command(group = clap::ArgGroup::new("aim").args(["smallest", "approximate", "count", "all"]))]
pub(crate) struct Args {
    /// The target: RLE, plaintext, a list of rows or a two-tone image; a ? is a cell that may be
    /// either; - is standard input
    #[arg(group = "source")]
    input: Option<PathBuf>,

    /// Use this text as the target; may repeat, for more lines
    #[arg(long, group = "source", conflicts_with_all = ["threshold", "invert"])]
    text: Vec<String>,

    /// End in a QR code of this text
    #[arg(long, group = "source", value_name = "TEXT", conflicts_with_all = EXACT)]
    #[arg(conflicts_with_all = ["approximate", "edges", "size", "invert", "scale", "shape"])]
    pub(super) qr: Option<String>,

    /// End in the tones of this image: PNG, JPEG, GIF, BMP or WebP. It is scaled to fill --size
    #[arg(long, group = "source", value_name = "FILE", conflicts_with_all = EXACT)]
    #[arg(conflicts_with = "scale")]
    pub(super) photo: Option<PathBuf>,

    /// Hollow out the target's solid areas, which seldom have a past
    #[arg(long)]
    pub(super) outline: bool,

    /// Go back exactly this many generations [default: as many as --time allows; 8 with --photo; 1
    /// with --smallest, --count or --all]
    #[arg(short = 'n', long, value_name = "N", value_parser = values::count, allow_negative_numbers = true)]
    pub(super) generations: Option<u64>,

    /// The time budget [default: 10, or none for an exact search of a given depth]
    #[arg(long, value_name = "SECONDS", value_parser = values::time, allow_negative_numbers = true)]
    pub(super) time: Option<Duration>,

    /// With --qr, keep to a code that looks like any other. It goes less far back than one with an
    /// empty middle
    #[arg(long, conflicts_with_all = ["input", "text", "photo"])]
    pub(super) ordinary: bool,

    /// With --photo, end after this many passes over the board, so that the result repeats exactly
    #[arg(long, value_name = "N", conflicts_with_all = ["input", "text", "qr"])]
    #[arg(value_parser = clap::value_parser!(u64).range(1..), allow_negative_numbers = true)]
    pub(super) passes: Option<u64>,

    /// If no exact start is found in time, give the one with the fewest wrong cells
    #[arg(long, conflicts_with_all = ["symmetry", "solver"])]
    approximate: bool,

    /// On the open plane, what may lie outside the target's rectangle at the end: dead or any
    #[arg(long, default_value = "dead")]
    outside: Outside,

    /// On the open plane, keep every generation within K cells of the target's rectangle
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    margin: Option<u64>,

    /// Varies the search
    #[arg(long, default_value = "0", allow_negative_numbers = true)]
    pub(super) seed: u64,

    /// The most threads to use [default: one for each core]
    #[arg(long, value_parser = values::threads, allow_negative_numbers = true)]
    threads: Option<usize>,

    /// At most P live cells in the start
    #[arg(long, help_heading = START, value_name = "P")]
    #[arg(value_parser = values::count, allow_negative_numbers = true)]
    max_population: Option<u64>,

    /// About the target's middle: left-right, up-down, diagonal, antidiagonal, half-turn,
    /// quarter-turn, both-axes, both-diagonals or full
    #[arg(long, help_heading = START)]
    symmetry: Option<Symmetry>,

    /// A pattern whose live and dead cells the start must have, in place; ? leaves a cell free
    #[arg(long, help_heading = START, value_name = "FILE")]
    pin: Option<PathBuf>,

    /// Find the start with the fewest cells, and prove it so; needs --margin or a board
    #[arg(long, help_heading = START)]
    pub(super) smallest: bool,

    /// Count the starts; needs --margin or a board
    #[arg(long, help_heading = START, conflicts_with = "files")]
    pub(super) count: bool,

    /// Print every start; needs --margin or a board
    #[arg(long, help_heading = START, conflicts_with = "files")]
    pub(super) all: bool,

    /// If it is impossible, print a small part of the target that is impossible by itself
    #[arg(long, help_heading = PROOFS)]
    pub(super) blame: bool,

    /// Write the formula as DIMACS; if it is impossible, the one that was refuted
    #[arg(long, help_heading = PROOFS, value_name = "FILE")]
    pub(super) dimacs: Option<PathBuf>,

    /// If it is impossible, write a DRAT proof that refutes the --dimacs formula
    #[arg(long, help_heading = PROOFS, value_name = "FILE", requires = "dimacs")]
    pub(super) proof: Option<PathBuf>,

    /// Only write the --dimacs formula
    #[arg(long, help_heading = PROOFS, requires = "dimacs")]
    #[arg(conflicts_with_all = ["aim", "proof", "blame", "solver", "files", "json"])]
    pub(super) no_search: bool,

    /// Solve all generations as one formula, in this encoding: naive, direct or tree
    #[arg(long, help_heading = PROOFS)]
    encoding: Option<Encoding>,

    /// Solve one formula with this DIMACS solver, such as 'kissat --sat'; it is run without a shell
    #[arg(long, help_heading = PROOFS, value_name = "COMMAND")]
    pub(super) solver: Option<String>,

    #[command(flatten)]
    lettering: Lettering,

    #[command(flatten)]
    pub(super) world: World,

    #[command(flatten)]
    pub(super) output: Output,

    /// Generations that the animation shows after the target
    #[arg(long, value_name = "N", default_value = "16", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u64).range(..=MAX_AFTER))]
    pub(super) after: u64,
}

impl Args {
    /// The target, and the format that it was in.
    pub(super) fn target(&self, setting: &Setting) -> Result<(Pattern, Format)> {
        let (target, format) = match &self.input {
            Some(path) => setting.load(path)?,
            None => {
                let text = self.lettering.set(&self.text, self.world.scale)?;
                (setting.apply(text).about("--text")?, Format::Rle)
            }
        };
        Ok((if self.outline { target.outlined()? } else { target }, format))
    }

    pub(super) fn control(&self) -> Control<'static> {
        Control::new().threads(self.threads.unwrap_or(0))
    }

    pub(super) fn search(&self, target: &Pattern) -> Result<Search> {
        let mut search = Search::new(target).seed(self.seed).outside(self.outside);
        search = self.generations.into_iter().fold(search, Search::steps);
        search = self.time.into_iter().fold(search, Search::time);
        search = self.margin.into_iter().fold(search, Search::margin);
        search = self.encoding.into_iter().fold(search, Search::encoding);
        search = self.max_population.into_iter().fold(search, Search::max_population);
        search = self.symmetry.into_iter().fold(search, Search::symmetry);
        if let Some(path) = &self.pin {
            let reader = Reader::new().rule(target.rule().clone());
            search = search.pin(&input::read(path, &reader)?.pattern);
        }
        if let Some(command) = &self.solver {
            search = search.solver(words(command).about("--solver")?);
        }
        search = if self.smallest { search.smallest() } else { search };
        Ok(if self.approximate { search.approximate() } else { search })
    }

    /// Whether `--approximate` goes with the other options.
    pub(super) fn could_approximate(&self) -> bool {
        !(self.smallest || self.count || self.all)
            && self.symmetry.is_none()
            && self.solver.is_none()
    }

    /// The time that the search will take at most.
    pub(super) fn budget(&self) -> Option<Duration> {
        let is_deepest = self.generations.is_none() && !(self.smallest || self.count || self.all);
        let is_timed = match self.photo {
            Some(_) => self.passes.is_none(),
            None => is_deepest || self.approximate,
        };
        self.time.or(is_timed.then_some(Search::DEFAULT_TIME))
    }
}

/// Quotes group words as in a shell, and nothing is expanded. A program's path may stand unquoted.
fn words(command: &str) -> Result<Vec<String>> {
    if std::path::Path::new(command).is_file() {
        return Ok(vec![command.to_owned()]);
    }
    match shlex::split(command) {
        None => Err(Failure::bad_input("a quote is not closed")),
        Some(words) if words.is_empty() => Err(Failure::bad_input("the command is empty")),
        Some(words) => Ok(words),
    }
}
