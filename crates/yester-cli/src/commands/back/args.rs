//! The options of `yester back`, and the search that they describe.

use std::path::PathBuf;
use std::time::Duration;

use yester::session::Question;
use yester::{
    Animation, Control, Ending, Font, Format, Outside, Pattern, Reader, Rule, Search, Symmetry,
};

use super::method::Method;
use super::text::TextOptions;
use crate::commands::search::{PROOFS, ProofOptions};
use crate::io::failure::{Context, Failure, Result, warn_unused};
use crate::io::formats::{Kind, Still, kind};
use crate::io::{files, read};
use crate::options::film::NO_ANIMATION;
use crate::options::input::{InputOptions, InputSettings};
use crate::options::output::{Output, rgb_paths};
use crate::options::values;

const EXAMPLES: &str = "\
Examples:
  yester back --text HELLO -o hello.gif
  yester back --text 'Happy 40th!' --canvas 1920x1080 --duration 10 --ending stay -o card.mp4
  yester back --text HELLO --surround -o hello.gif    # from noise all over the screen
  yester back --text Acme --font Brand-Bold.ttf --as shimmer -o acme.gif
  yester back --photo me.jpg -o me.gif
  yester back --text HELLO --then WORLD --as gliders -o hello.gif
  yester back --photo me.jpg --as still-life -o me.png -o me.rle
  yester back --qr https://example.org/hello -o qr.gif
  yester back logo.png --scale 1/4 --outline -o logo.mp4
  yester back pattern.rle -n 3 -o start.rle
  yester back --text HELLO --time 3600 --checkpoint hello.ckpt -o hello.gif    # can be resumed
  yester back board.json -n 4 --approximate --time 2
  yester back pattern.rle -n 1 --outside any --blame    # is it a Garden of Eden, and why?
  yester back glider --margin 2 --count";

const START: &str = "The start";
/// The options that are about the cells of a target.
const EXACT: [&str; 17] = [
    "outline",
    "outside",
    "margin",
    "max_population",
    "symmetry",
    "pin",
    "keep",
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
/// In generations: what the deepest start leaves of the frames of an animation.
const MAX_AFTER: u64 = Animation::MAX_FRAMES - Search::MAX_STEPS;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group = clap::ArgGroup::new("source").required(true))]
#[command(group = clap::ArgGroup::new("aim").args(["smallest", "approximate", "count", "all"]))]
pub(crate) struct Args {
    /// The target: RLE, plaintext, a list of rows or a two-tone image; a ? is a cell that may be
    /// either; - is standard input; or a classic by name, such as glider, gun or eden
    #[arg(group = "source")]
    input: Option<PathBuf>,

    /// Use this text as the target; may repeat, for more lines
    #[arg(long, group = "source", conflicts_with_all = ["threshold", "invert"])]
    pub(super) text: Vec<String>,

    /// End in a QR code of this text
    #[arg(long, group = "source", value_name = "TEXT", conflicts_with_all = EXACT)]
    #[arg(conflicts_with_all = ["approximate", "edges", "size", "invert", "scale", "shape"])]
    pub(super) qr: Option<String>,

    /// End in the tones of this image: PNG, JPEG, GIF, BMP or WebP. It is scaled to fill --size
    #[arg(long, group = "source", value_name = "FILE", conflicts_with_all = EXACT)]
    #[arg(conflicts_with = "scale")]
    pub(super) photo: Option<PathBuf>,

    /// How the picture comes about [default: exact; shimmer for --photo]
    #[arg(long = "as", value_name = "METHOD", ignore_case = true)]
    pub(super) method: Option<Method>,

    /// With --as gliders, the cells from one dot to the next: 4 or more [default: 5]
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    pub(super) pitch: Option<u32>,

    /// With --as gliders, wipe the picture and print this text next; may repeat
    #[arg(long, value_name = "TEXT")]
    pub(super) then: Vec<String>,

    /// Fill the whole board, which is --size or suits the canvas, with noise that dies away to leave
    /// exactly the target
    #[arg(long, conflicts_with_all = ["qr", "photo", "approximate"])]
    pub(super) surround: bool,

    /// With --photo, make it in colour, from three boards. A pattern file becomes three, such as
    /// me-red.rle
    #[arg(long, conflicts_with_all = ["input", "text", "qr"])]
    pub(super) rgb: bool,

    /// With --photo, how much contrast to add to features such as eyes; 0 is none [default: 1;
    /// 1.5 for a still life or gliders]
    #[arg(long, value_name = "STRENGTH", conflicts_with_all = ["input", "text", "qr"])]
    #[arg(value_parser = values::tone_curve, allow_negative_numbers = true)]
    pub(super) tone_curve: Option<f64>,

    /// Hollow out the target's solid areas, which seldom have a past
    #[arg(long)]
    pub(super) outline: bool,

    /// Go back exactly this many generations [default: as many as --time allows; 8 with --photo;
    /// 16 with --as shimmer; 200 more than gliders need; 1 with --smallest, --count or --all]
    #[arg(short = 'n', long, value_name = "N", value_parser = values::count, allow_negative_numbers = true)]
    pub(super) generations: Option<u64>,

    /// The time budget [default: 10, or none for gliders, or an exact search of a given depth]
    #[arg(long, value_name = "SECONDS", value_parser = values::time, allow_negative_numbers = true)]
    pub(super) time: Option<Duration>,

    /// A budget in units of work, each about a microsecond of one core. Unlike --time it is
    /// counted, so with --threads 1 the result repeats exactly
    #[arg(long, value_name = "UNITS", value_parser = values::count, allow_negative_numbers = true)]
    pub(super) work: Option<u64>,

    /// Save the search in this file as it goes. If the file exists, go on from it for --time more
    #[arg(long, value_name = "FILE", conflicts_with = "no_search")]
    pub(super) checkpoint: Option<PathBuf>,

    /// With --qr, keep to a code that looks like any other. It goes less far back than one with an
    /// empty middle
    #[arg(long, conflicts_with_all = ["input", "text", "photo"])]
    pub(super) ordinary: bool,

    /// With --photo, --as shimmer or --as still-life, end after this many passes over the board, so
    /// that the result repeats exactly
    #[arg(long, value_name = "N", conflicts_with = "qr")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..), allow_negative_numbers = true)]
    pub(super) passes: Option<u64>,

    /// If no exact start is found in time, give the one with the fewest wrong cells
    #[arg(long, conflicts_with_all = ["symmetry", "solver"])]
    pub(super) approximate: bool,

    /// On the open plane, what may lie outside the target's rectangle at the end: dead or any
    #[arg(long, default_value = "dead")]
    outside: Outside,

    /// On the open plane, keep every generation within K cells of the target's rectangle
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    margin: Option<u64>,

    /// Varies the search: a whole number or a word [default: 0]
    #[arg(long, value_parser = yester::parse_seed, allow_negative_numbers = true)]
    seed: Option<u64>,

    /// The most threads to use [default: one for each core]
    #[arg(long, value_parser = values::threads, allow_negative_numbers = true)]
    threads: Option<usize>,

    /// The most that the search may use, such as 256M [default: 2G, or what the machine has free]
    #[arg(long, value_name = "SIZE", value_parser = values::memory, allow_hyphen_values = true)]
    memory: Option<u64>,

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

    /// The same for cells that hold in every generation, such as a block that must not be touched
    #[arg(long, help_heading = START, value_name = "FILE")]
    keep: Option<PathBuf>,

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
    #[arg(long, help_heading = PROOFS, conflicts_with = "no_search")]
    pub(super) blame: bool,

    #[command(flatten)]
    pub(super) proofs: ProofOptions,

    #[command(flatten)]
    pub(super) text_options: TextOptions,

    #[command(flatten)]
    pub(super) input_options: InputOptions,

    #[command(flatten)]
    pub(super) output: Output,

    /// Generations that the animation shows after the target [default: 16]
    #[arg(long, help_heading = "Films", value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u64).range(..=MAX_AFTER))]
    pub(super) after: Option<u64>,
}

impl Args {
    /// The options that only an exact search by itself takes, and whether each is given.
    pub(super) fn exact_options(&self) -> [(&'static str, bool); 13] {
        [
            ("--outside", self.outside != Outside::Dead),
            ("--margin", self.margin.is_some()),
            ("--max-population", self.max_population.is_some()),
            ("--symmetry", self.symmetry.is_some()),
            ("--pin", self.pin.is_some()),
            ("--keep", self.keep.is_some()),
            ("--smallest", self.smallest),
            ("--count", self.count),
            ("--all", self.all),
            ("--blame", self.blame),
            ("--dimacs", self.proofs.dimacs.is_some()),
            ("--encoding", self.proofs.encoding.is_some()),
            ("--solver", self.proofs.solver.is_some()),
        ]
    }

    /// Fails now on a file that could not be written later.
    pub(super) fn check_files(&self) -> Result<()> {
        self.output.check()?;
        for path in self.output.files.iter().filter(|_| self.rgb) {
            match kind(path)? {
                Kind::Still(Still::Svg) => {
                    Err(Failure::bad_input("an SVG has one board, and --rgb three; write a .png"))
                }
                Kind::Still(Still::Pattern(_)) => {
                    Ok(rgb_paths(path).iter().try_for_each(|it| files::check(it))?)
                }
                _ => Ok(()),
            }
            .about(path.display())?;
        }
        self.proofs.check_files(self.checkpoint.as_ref(), &self.output)
    }

    pub(super) fn warn_unused(&self) {
        // The colours decide whether a photograph's light or dark parts are alive, and a canvas
        // gives the board its shape.
        let mut used = match self.photo {
            Some(_) => vec!["--colours", "--canvas"],
            None if self.method().is_by_tones() || self.surround => vec!["--canvas"],
            None => Vec::new(),
        };
        // These films have a duration of their own, so the rate decides how many frames they have.
        used.extend(
            matches!(self.method(), Method::Gliders | Method::StillLife).then_some("--fps"),
        );
        self.output.warn_unused(&used);
        let goes_on = self.output.film.ending.is_none_or(|it| it == Ending::Dissolve);
        warn_unused(&[("--after", self.after.is_some() && !goes_on)], "with this --ending");
        warn_unused(&[("--after", self.after.is_some() && !self.output.animates())], NO_ANIMATION);
        let is_fixed =
            self.count || self.all || self.proofs.no_search || self.proofs.solver.is_some();
        let when = "with --count, --all, --no-search or --solver";
        warn_unused(&[("--seed", self.seed.is_some() && is_fixed)], when);
        if self.proofs.no_search {
            let budgets = [("--time", self.time.is_some()), ("--work", self.work.is_some())];
            warn_unused(&budgets, "with --no-search");
        }
        self.text_options.warn_unused(self.then.iter().cloned().chain([self.text.join("\n")]));
        self.warn_unused_by_method();
    }

    pub(super) fn seed(&self) -> u64 {
        self.seed.unwrap_or(0)
    }

    pub(super) fn question(&self, rule: &Rule) -> Question {
        let mut question = Question::new(rule, self.generations);
        (question.smallest, question.outside_solver) =
            (self.smallest, self.proofs.solver.is_some());
        question
    }

    /// Whether live cells stand for a photograph's dark parts. They do where they are drawn dark,
    /// and `--invert` swaps that.
    pub(super) fn is_negative(&self) -> bool {
        self.input_options.invert
            != self.output.look.colours.is_some_and(|it| it.is_dark_on_light())
    }

    /// Whether text or a logo is scaled to suit its board, since no option says how large it is.
    pub(super) fn is_scaled(&self) -> bool {
        self.method().is_by_tones()
            && self.input_options.scale.is_none()
            && self.text_options.font_size.is_none()
    }

    /// The target, and the format that it was in.
    pub(super) fn target(&self, settings: &InputSettings) -> Result<(Pattern, Format)> {
        let (target, format) = match &self.input {
            Some(path) => settings.load(path)?,
            None => {
                let size = if self.is_scaled() { Font::SMOOTH_SIZE } else { Font::DEFAULT_SIZE };
                let text = self.text_options.to_pattern(
                    "--text",
                    &self.text,
                    self.input_options.scale,
                    size,
                )?;
                (settings.apply(text).about("--text")?, Format::Rle)
            }
        };
        Ok((if self.outline { target.outlined()? } else { target }, format))
    }

    pub(super) fn control(&self) -> Control<'static> {
        let control = Control::new().threads(self.threads.unwrap_or(0));
        self.memory.into_iter().fold(control, Control::memory)
    }

    pub(super) fn search(&self, target: &Pattern) -> Result<Search> {
        let mut search = Search::new(target).seed(self.seed()).outside(self.outside);
        search = self.generations.into_iter().fold(search, Search::steps);
        search = self.time.into_iter().fold(search, Search::time);
        search = self.work.into_iter().fold(search, Search::work);
        search = self.margin.into_iter().fold(search, Search::margin);
        search = self.proofs.encoding.into_iter().fold(search, Search::encoding);
        search = self.max_population.into_iter().fold(search, Search::max_population);
        search = self.symmetry.into_iter().fold(search, Search::symmetry);
        let reader = Reader::new().rule(target.rule().clone());
        if let Some(path) = &self.pin {
            search = search.pin(&read::pattern(path, &reader)?.pattern);
        }
        if let Some(path) = &self.keep {
            search = search.keep(&read::pattern(path, &reader)?.pattern);
        }
        search = self.proofs.command()?.into_iter().fold(search, Search::solver);
        search = if self.smallest { search.smallest() } else { search };
        Ok(if self.approximate { search.approximate() } else { search })
    }

    /// What to try if there is no start.
    pub(super) fn advice(&self) -> Option<String> {
        let could_approximate = !(self.smallest || self.count || self.all)
            && self.symmetry.is_none()
            && self.proofs.solver.is_none();
        let near = if could_approximate { ", and --approximate a near miss" } else { "" };
        (!self.blame && !self.surround)
            .then(|| format!("--blame shows the part of the target at fault{near}."))
    }

    /// The time that the search will take at most.
    pub(super) fn budget(&self) -> Option<Duration> {
        let is_deepest = self.generations.is_none() && !(self.smallest || self.count || self.all);
        let is_timed = match self.method() {
            Method::Shimmer | Method::StillLife => self.passes.is_none(),
            Method::Gliders => false,
            Method::Exact => is_deepest || self.approximate,
        };
        self.time.or((is_timed && self.work.is_none()).then_some(Search::DEFAULT_TIME))
    }
}
