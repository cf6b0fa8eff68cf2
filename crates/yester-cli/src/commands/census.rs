//! `yester census`: count what random soups leave behind.

use std::fmt::Write;
use std::time::{Duration, Instant};

use yester::session::census_json;
use yester::{Cancel, Control, Format, Progress, SoupCensus, Soups, Symmetry};

use crate::io::failure::{Result, Status, say, warn};
use crate::io::progress::ProgressLine;
use crate::io::stdout::{print, print_json, print_pattern};
use crate::io::words::counted;
use crate::io::{interrupt, timer};
use crate::options::values::{self, ParsedRule};

const EXAMPLES: &str = "\
Examples:
  yester census --soups 10000
  yester census --soups 1e6 --rule B36/S23 --seed monday --json
  yester census --soups 10000 --symmetry full --size 31x31
  yester census --soup 4711 | yester view -    # the soup that left something";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group = clap::ArgGroup::new("which").required(true))]
pub(crate) struct Args {
    /// How many soups to run, such as 10000 or 1e6
    #[arg(long, group = "which", value_name = "N", value_parser = values::stride, allow_negative_numbers = true)]
    soups: Option<u64>,

    /// Only print the soup with this number, as RLE
    #[arg(long, group = "which", value_name = "NUMBER", value_parser = values::count, allow_negative_numbers = true)]
    #[arg(conflicts_with_all = ["first", "generations", "time", "even_if_exploding", "threads", "json"])]
    soup: Option<u64>,

    /// The size of a soup
    #[arg(long, value_name = "WxH", default_value = "16x16", value_parser = values::size)]
    size: (usize, usize),

    /// The share of its cells that are alive
    #[arg(long, default_value = "0.5", value_parser = values::density, allow_negative_numbers = true)]
    density: f64,

    /// About its middle: left-right, up-down, diagonal, antidiagonal, half-turn, quarter-turn,
    /// both-axes, both-diagonals or full
    #[arg(long)]
    symmetry: Option<Symmetry>,

    /// Picks the soups: a whole number or a word
    #[arg(long, default_value = "0", value_parser = yester::parse_seed, allow_negative_numbers = true)]
    seed: u64,

    /// The number of the first soup, to go on from an earlier census [default: 0]
    #[arg(long, value_name = "NUMBER", value_parser = values::count, allow_negative_numbers = true)]
    first: Option<u64>,

    /// Such as B36/S23, B2-a/S12 or M,2/12-/13- [default: Life]
    #[arg(long, value_parser = values::rule, allow_hyphen_values = true)]
    rule: Option<ParsedRule>,

    /// List a soup that has not settled after this many generations [default: 100000]
    #[arg(short = 'n', long, value_name = "N", value_parser = values::stride, allow_negative_numbers = true)]
    generations: Option<u64>,

    /// Go on even if 8 of the first 16 soups do not settle
    #[arg(long)]
    even_if_exploding: bool,

    /// End after this long, with the soups that are done
    #[arg(long, value_name = "SECONDS", value_parser = values::time, allow_negative_numbers = true)]
    time: Option<Duration>,

    /// The most threads to use [default: one for each core]
    #[arg(long, value_parser = values::threads, allow_negative_numbers = true)]
    threads: Option<usize>,

    /// Print one JSON object, with each sample soup as RLE
    #[arg(long)]
    json: bool,
}

impl Args {
    fn soups(&self) -> Soups {
        let mut soups = Soups::new(self.soups.unwrap_or(0)).first(self.first.unwrap_or(0));
        soups = soups.size(self.size.0, self.size.1).density(self.density).seed(self.seed);
        if let Some((rule, warnings)) = &self.rule {
            warn("--rule", warnings);
            soups = soups.rule(rule.clone());
        }
        soups = self.symmetry.into_iter().fold(soups, Soups::symmetry);
        soups = self.generations.into_iter().fold(soups, Soups::max_generations);
        if self.even_if_exploding { soups.even_if_exploding() } else { soups }
    }
}

pub(crate) fn main(args: &Args) -> Result<Status> {
    let (soups, total) = (args.soups(), args.soups.unwrap_or(0));
    if let Some(number) = args.soup {
        return print_pattern(&soups.soup(number)?, Format::Rle).map(|()| Status::Done);
    }
    let (started, interrupted) = (Instant::now(), Cancel::new());
    let progress_line = ProgressLine::counting("Soups");
    let on_progress = |progress| {
        if let Progress::Counted { soups, .. } = progress {
            progress_line.count(soups, total);
        }
    };
    let control = Control::new().threads(args.threads.unwrap_or(0)).on_progress(&on_progress);
    let census = timer::with_deadline(args.time, &interrupted, |cancel| {
        interrupt::cancel_on_interrupt(&interrupted, || {
            soups.census_with(&control.cancel_on(cancel))
        })
    })?;
    let seconds = started.elapsed().as_secs_f64();
    drop(progress_line);
    match args.json {
        true => print_json(&census_json(&soups, &census, seconds)?)?,
        false => print(&as_text(&census))?,
    }
    if census.is_exploding {
        let generations = args.generations.unwrap_or(Soups::DEFAULT_GENERATIONS);
        say(format_args!(
            "gave up: the rule explodes. {} of the first {} soups passed {} cells, or had not settled after {}.\n\
             --even-if-exploding runs them all, and -n gives each longer.",
            census.unsettled.len(),
            census.soups,
            soups.max_population(),
            counted(generations, "generation"),
        ));
    }
    Ok(match census.is_exploding {
        _ if interrupted.is_cancelled() => Status::Interrupted,
        true => Status::GaveUp,
        false => Status::Done,
    })
}

fn as_text(census: &SoupCensus) -> String {
    let objects: u64 = census.objects.iter().map(|object| object.count).sum();
    let settled = census.soups - census.unsettled.len() as u64;
    let mut text = format!("{} left {}", counted(settled, "soup"), counted(objects, "object"));
    if objects > 0 {
        let _ = write!(
            text,
            ", {:.2} each.\n\n{:>12}  {:>10}  apgcode",
            objects as f64 / settled as f64,
            "count",
            "first soup"
        );
    }
    text.push('\n');
    for object in &census.objects {
        let _ = writeln!(text, "{:>12}  {:>10}  {}", object.count, object.soup, object.apgcode);
    }
    if !census.unsettled.is_empty() {
        let more = counted(census.unsettled.len() as u64, "more soup");
        let _ = writeln!(
            text,
            "\n{more} did not settle.\n\n{:>12}  {:>10}  population",
            "soup", "generation"
        );
    }
    for soup in &census.unsettled {
        let _ = writeln!(text, "{:>12}  {:>10}  {}", soup.soup, soup.generation, soup.population);
    }
    text
}
