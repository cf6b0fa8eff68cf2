//! The options of `yester find`, and the search that they describe.

use std::path::PathBuf;
use std::time::Duration;

use yester::{Control, Find, Grids, Reader, Rule, Symmetry};

use crate::commands::search::ProofOptions;
use crate::io::failure::{Context, Result, warn, warn_unused};
use crate::io::read;
use crate::options::output::Output;
use crate::options::values::{self, ParsedRule};

const EXAMPLES: &str = "\
Examples:
  yester find --size 7x7 --period 3 --smallest
  yester find --size 16x5 --period 3 --shift 0,-1 -o ship.rle -o ship.gif
  yester find --size 15x12 --period 5 --shift 0,-2 --symmetry left-right
  yester find --size 8x8 --period 4 --shift 1,1 --glide diagonal --rule B36/S23
  yester find --size 6x6 --count                    # still lifes
  yester find search.txt --all                      # grids as for Logic Life Search
  yester find --size 31x8 --period 5 --shift 0,-1 --symmetry left-right --checkpoint spider.ckpt";

const CONDITIONS: &str = "Conditions";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group = clap::ArgGroup::new("source").required(true))]
#[command(group = clap::ArgGroup::new("aim").args(["smallest", "largest", "count", "all"]))]
pub(crate) struct Args {
    /// A grid for each generation, as for Logic Life Search: 0, 1, * for either, or a name that has one
    /// state wherever it recurs; - is standard input
    #[arg(group = "source")]
    input: Option<PathBuf>,

    /// The box, which holds every generation of a period
    #[arg(long, group = "source", value_name = "WxH", value_parser = values::size)]
    size: Option<(usize, usize)>,

    /// It repeats after exactly this many generations [default: 1; with a file, it need not repeat]
    #[arg(long, value_name = "P", value_parser = values::stride, allow_negative_numbers = true)]
    pub(super) period: Option<u64>,

    /// In a period it moves right by DX and down by DY, so 0,-1 is up
    #[arg(long, value_name = "DX,DY", value_parser = values::shift, allow_hyphen_values = true)]
    pub(super) shift: Option<(i64, i64)>,

    /// Of every generation, about the box's middle: left-right, up-down, diagonal, antidiagonal,
    /// half-turn, quarter-turn, both-axes, both-diagonals or full
    #[arg(long)]
    symmetry: Option<Symmetry>,

    /// After half a period it is its own image in this mirror or turn, moved by half the shift: one of
    /// the first six symmetries. A quarter-turn takes a quarter of a period
    #[arg(long, value_name = "MOTION", requires = "period")]
    glide: Option<Symmetry>,

    /// Such as B36/S23, B2-a/S12 or M,2/12-/13- [default: Life]
    #[arg(long, value_parser = values::rule, allow_hyphen_values = true)]
    rule: Option<ParsedRule>,

    /// Let the search choose the rule too: any in Hensel's notation from --rule up to this one
    #[arg(long, value_name = "RULE", value_parser = values::rule, allow_hyphen_values = true)]
    max_rule: Option<ParsedRule>,

    /// Find the answer with the fewest cells, and prove it so
    #[arg(long)]
    smallest: bool,

    /// Find the answer with the most cells, and prove it so
    #[arg(long)]
    largest: bool,

    /// Count the answers. Other places, phases and turned copies count apart
    #[arg(long, conflicts_with = "files")]
    pub(super) count: bool,

    /// Print every answer
    #[arg(long, conflicts_with = "files")]
    pub(super) all: bool,

    /// With --all, stop after this many
    #[arg(long, value_name = "N", requires = "all", value_parser = values::stride, allow_negative_numbers = true)]
    pub(super) limit: Option<u64>,

    /// The time budget [default: none]
    #[arg(long, value_name = "SECONDS", value_parser = values::time, allow_negative_numbers = true)]
    pub(super) time: Option<Duration>,

    /// A budget in units of work, each about a microsecond of one core. Unlike --time it is
    /// counted, so with --threads 1 the result repeats exactly
    #[arg(long, value_name = "UNITS", value_parser = values::count, allow_negative_numbers = true)]
    work: Option<u64>,

    /// Save the search in this file as it goes. If the file exists, go on from it for --time more
    #[arg(long, value_name = "FILE", conflicts_with = "no_search")]
    pub(super) checkpoint: Option<PathBuf>,

    /// Varies the search: a whole number or a word [default: 0]
    #[arg(long, value_parser = yester::parse_seed, allow_negative_numbers = true)]
    seed: Option<u64>,

    /// The most threads to use [default: one for each core]
    #[arg(long, value_parser = values::threads, allow_negative_numbers = true)]
    threads: Option<usize>,

    /// The most that the search may use, such as 256M [default: 2G, or what the machine has free]
    #[arg(long, value_name = "SIZE", value_parser = values::memory, allow_hyphen_values = true)]
    memory: Option<u64>,

    /// At most N live cells in the first generation
    #[arg(long, help_heading = CONDITIONS, value_name = "N", value_parser = values::count, allow_negative_numbers = true)]
    max_population: Option<u64>,

    /// At least N
    #[arg(long, help_heading = CONDITIONS, value_name = "N", value_parser = values::count, allow_negative_numbers = true)]
    min_population: Option<u64>,

    /// Sum a population over these generations, such as 0,1,2 [default: 0]
    #[arg(long, help_heading = CONDITIONS, value_name = "GENERATIONS", value_delimiter = ',')]
    #[arg(value_parser = values::count, allow_negative_numbers = true)]
    population_in: Vec<u64>,

    /// A pattern whose live and dead cells the first generation must have, in place; ? leaves a cell
    /// free. The box's corner is 0,0
    #[arg(long, help_heading = CONDITIONS, value_name = "FILE")]
    pin: Option<PathBuf>,

    /// The same for every generation
    #[arg(long, help_heading = CONDITIONS, value_name = "FILE")]
    keep: Option<PathBuf>,

    /// A symmetry that the first generation must not have; may repeat
    #[arg(long, help_heading = CONDITIONS, value_name = "SYMMETRY")]
    asymmetry: Vec<Symmetry>,

    /// Two generations that must differ, such as 0,1; may repeat
    #[arg(long, help_heading = CONDITIONS, value_name = "A,B", value_parser = values::two_generations, allow_hyphen_values = true)]
    differ: Vec<(u64, u64)>,

    /// In each generation, at most N cells differ from the first
    #[arg(long, help_heading = CONDITIONS, value_name = "N", value_parser = values::count, allow_negative_numbers = true)]
    max_change: Option<u64>,

    /// The same for those that have come alive
    #[arg(long, help_heading = CONDITIONS, value_name = "N", value_parser = values::count, allow_negative_numbers = true)]
    max_growth: Option<u64>,

    /// The same for those that have died
    #[arg(long, help_heading = CONDITIONS, value_name = "N", value_parser = values::count, allow_negative_numbers = true)]
    max_decay: Option<u64>,

    #[command(flatten)]
    pub(super) proofs: ProofOptions,

    #[command(flatten)]
    pub(super) output: Output,
}

impl Args {
    pub(super) fn warn_unused(&self) {
        self.output.warn_unused(&[]);
        if self.proofs.no_search {
            let given = [
                ("--time", self.time.is_some()),
                ("--work", self.work.is_some()),
                ("--seed", self.seed.is_some()),
            ];
            warn_unused(&given, "with --no-search");
        }
        let counts =
            self.smallest || self.largest || self.max_population.or(self.min_population).is_some();
        let when = "without --max-population, --min-population, --smallest or --largest";
        warn_unused(&[("--population-in", !self.population_in.is_empty() && !counts)], when);
    }

    pub(super) fn control(&self) -> Control<'static> {
        let control = Control::new().threads(self.threads.unwrap_or(0));
        self.memory.into_iter().fold(control, Control::memory)
    }

    pub(super) fn find(&self) -> Result<Find> {
        let rule = |name, parsed: &Option<ParsedRule>| {
            parsed.as_ref().inspect(|(_, warnings)| warn(name, warnings)).map(|it| it.0.clone())
        };
        let least = rule("--rule", &self.rule).unwrap_or(Rule::LIFE);
        let reader = Reader::new().rule(least.clone());
        let (width, height) = self.size.unwrap_or_default();
        let mut find = match &self.input {
            Some(path) => {
                Find::in_grids(&Grids::read(&read::bytes(path)?).about(read::name(path))?)
            }
            None => Find::in_box(width as u64, height as u64),
        };
        find = find.rule(least).seed(self.seed.unwrap_or(0));
        find = rule("--max-rule", &self.max_rule).into_iter().fold(find, Find::max_rule);
        find = self.period.into_iter().fold(find, Find::period);
        find = self.shift.into_iter().fold(find, |find, (dx, dy)| find.shift(dx, dy));
        find = self.symmetry.into_iter().fold(find, Find::symmetry);
        find = self.glide.into_iter().fold(find, Find::glide);
        find = self.time.into_iter().fold(find, Find::time);
        find = self.work.into_iter().fold(find, Find::work);
        find = self.max_population.into_iter().fold(find, Find::max_population);
        find = self.min_population.into_iter().fold(find, Find::min_population);
        find = self.asymmetry.iter().copied().fold(find, Find::asymmetry);
        find = self.differ.iter().fold(find, |find, &(one, other)| find.differ(one, other));
        find = self.max_change.into_iter().fold(find, Find::max_change);
        find = self.max_growth.into_iter().fold(find, Find::max_growth);
        find = self.max_decay.into_iter().fold(find, Find::max_decay);
        find = self.proofs.encoding.into_iter().fold(find, Find::encoding);
        find = self.proofs.command()?.into_iter().fold(find, Find::solver);
        if !self.population_in.is_empty() {
            find = find.population_in(self.population_in.iter().copied());
        }
        if let Some(path) = &self.pin {
            find = find.pin(&read::pattern(path, &reader)?.pattern);
        }
        if let Some(path) = &self.keep {
            find = find.keep(&read::pattern(path, &reader)?.pattern);
        }
        find = if self.smallest { find.smallest() } else { find };
        Ok(if self.largest { find.largest() } else { find })
    }
}
