//! `yester map`: grow a map for a game.

use std::io::Write;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Instant;

use yester::{Control, Edges, Format, Map, MapRecipe, Palette, Preset, Reader, Rule, Style, Tiled};

use crate::io::failure::{Context, Failure, Result, Status, warn, warn_unused};
use crate::io::files::{self, Written, stage};
use crate::io::formats::{self, PatternFile, Still};
use crate::io::read;
use crate::io::stdout::{print_json, print_pattern};
use crate::options::values;
use crate::options::values::ParsedRule;
use yester::session::map_json;

const EXAMPLES: &str = "\
Examples:
  yester map --size 80x50 -o cave.png
  yester map --size 120x80 --preset islands --seed 7 -o islands.tmx
  yester map --size 80x50 --floor 40-45% --passage-width 2 --mask vault.txt -o level.csv
  yester map --size 80x50 --fill 0.55 --pass 4:B5678/S45678 --pass 2:M,2/12-/13- -o smooth.txt
  yester map --size 64x64 --at -64,128 -o chunk.json";

const GROWTH: &str = "Growth";
const FLOOR: &str = "Floor";
const OUTPUT: &str = "Output";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Columns and rows
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    size: (usize, usize),

    /// caves, caverns, tunnels, islands, maze, forest or hex-caves
    #[arg(long, default_value = "caves")]
    preset: Preset,

    /// Picks the map: a whole number or a word
    #[arg(long, default_value = "0", value_parser = yester::parse_seed, allow_negative_numbers = true)]
    seed: u64,

    /// Make a chunk of an endless world, with its top-left cell here
    #[arg(long, value_name = "X,Y", value_parser = values::place, allow_hyphen_values = true)]
    at: Option<(i64, i64)>,

    /// The rule, in which live cells are walls; a hexagonal one gives a hexagonal map
    #[arg(long, help_heading = GROWTH, value_parser = values::rule, allow_hyphen_values = true)]
    rule: Option<ParsedRule>,

    /// Generations of the first pass [default: the preset's, or 5 with --rule]
    #[arg(short = 'n', long, help_heading = GROWTH, value_name = "N")]
    #[arg(value_parser = values::count, allow_negative_numbers = true)]
    generations: Option<u64>,

    /// So many generations of a rule, such as 4:B5678/S45678; may repeat
    #[arg(long, help_heading = GROWTH, value_name = "N:RULE", value_parser = values::pass)]
    #[arg(conflicts_with_all = ["rule", "generations"])]
    pass: Vec<(ParsedRule, u64)>,

    /// The share of wall in the first noise [default: to give the preset's usual floor]
    #[arg(long, help_heading = GROWTH, value_name = "SHARE")]
    #[arg(value_parser = values::share, allow_negative_numbers = true)]
    fill: Option<f64>,

    /// What the rule meets beyond the map: live (wall), dead (floor), wrap or open [default: live]
    #[arg(long, help_heading = GROWTH)]
    edges: Option<Edges>,

    /// Make each cell of the automaton a square of this side [default: 1; for a maze, the passage width]
    #[arg(long, help_heading = GROWTH, value_name = "N", allow_negative_numbers = true)]
    scale: Option<u32>,

    /// Keep the floor's share of all cells in this range, such as 40-50% or 0.4-0.5
    #[arg(long, help_heading = FLOOR, value_name = "LEAST-MOST", value_parser = values::shares)]
    floor: Option<RangeInclusive<f64>>,

    /// A square of this side can reach all the floor
    #[arg(long, help_heading = FLOOR, value_name = "CELLS", default_value = "1")]
    #[arg(allow_negative_numbers = true)]
    passage_width: u32,

    /// Pin cells from a pattern file, in which # is wall, . is floor and ? is free
    #[arg(long, help_heading = FLOOR, value_name = "FILE")]
    mask: Option<PathBuf>,

    /// The mask's top-left cell; with --at, in the world [default: to centre it; 0,0 with --at]
    #[arg(long, help_heading = FLOOR, value_name = "X,Y", requires = "mask")]
    #[arg(value_parser = values::place, allow_hyphen_values = true)]
    mask_at: Option<(i64, i64)>,

    /// Cells of solid wall on each side [default: 1; 0 with wrapped or open edges]
    #[arg(long, help_heading = FLOOR, value_name = "CELLS", allow_negative_numbers = true)]
    border: Option<u32>,

    /// Fill in smaller regions; 0 leaves every speck [default: the preset's]
    #[arg(long, help_heading = FLOOR, value_name = "CELLS", allow_negative_numbers = true)]
    min_region: Option<u32>,

    /// Dig no tunnels between regions
    #[arg(long, help_heading = FLOOR)]
    no_connect: bool,

    /// Write a file; may repeat. The extension picks the format: .png for a picture; .txt (# is wall);
    /// .tmx or .tmj for Tiled, with NAME.tileset.png beside it; or, with 1 for wall, .csv, .json (a
    /// list of rows) or any other pattern file. - is standard output
    #[arg(short = 'o', long = "output", help_heading = OUTPUT, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Print one JSON object, and no map
    #[arg(long, help_heading = OUTPUT)]
    json: bool,

    /// Pixels to a cell; 1 makes a PNG black on white [default: to fit about 800 pixels; 16 for Tiled]
    #[arg(long, help_heading = OUTPUT, value_name = "PIXELS", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(Style::MAX_CELL_SIZE)))]
    cell_size: Option<u32>,

    /// A theme, or WALL,FLOOR such as '#000,#fff' [default: to suit the preset]
    #[arg(long, alias = "colors", visible_alias = "theme", help_heading = OUTPUT)]
    colours: Option<Palette>,

    /// The most threads to use [default: one for each core]
    #[arg(long, value_parser = values::threads, allow_negative_numbers = true)]
    threads: Option<usize>,
}

enum Kind {
    Picture,
    Text,
    Tiled { is_json: bool, tileset: String },
    Pattern(PatternFile),
}

pub(crate) fn main(args: &Args) -> Result<Status> {
    check(args)?;
    let (recipe, started) = (recipe(args)?, Instant::now());
    let map = recipe.grow_with(&Control::new().threads(args.threads.unwrap_or(0)))?;
    let seconds = started.elapsed().as_secs_f64();

    let style = args.cell_size.into_iter().fold(Style::new(), Style::cell_size);
    let style = args.colours.into_iter().fold(style, Style::palette);
    let mut written = Vec::new();
    for path in &args.files {
        write(&map, style, path, &mut written)?;
    }
    files::commit(written)?;
    if args.json {
        let mut object = map_json(&map);
        object["seconds"] = seconds.into();
        print_json(&object)?;
    } else if args.files.is_empty() {
        print_pattern(&map.to_pattern(), Format::Rle)?;
    }
    Ok(Status::Done)
}

/// Fails now on a file that could not be written later, and warns of options that do nothing.
fn check(args: &Args) -> Result<()> {
    let mut is_drawn = false;
    for path in &args.files {
        let kind = kind(path).about(path.display())?;
        is_drawn |= matches!(kind, Kind::Picture | Kind::Tiled { .. });
        if let Kind::Tiled { tileset, .. } = kind {
            files::check(&path.with_file_name(&tileset)).about(tileset)?;
        }
        files::check(path).about(path.display())?;
    }
    if !is_drawn {
        let options =
            [("--cell-size", args.cell_size.is_some()), ("--colours", args.colours.is_some())];
        warn_unused(&options, "without a picture or a Tiled map as output, such as -o cave.png");
    }
    let is_needless = args.no_connect && args.at.is_some();
    warn_unused(&[("--no-connect", is_needless)], "with --at, where nothing is joined");
    Ok(())
}

/// Prints the rule's warnings, and gives the rule.
fn warned_rule(option: &str, (rule, warnings): &ParsedRule) -> Rule {
    warn(option, warnings);
    rule.clone()
}

fn recipe(args: &Args) -> Result<MapRecipe> {
    let (width, height) = args.size;
    let mut it = MapRecipe::new(width, height).preset(args.preset).seed(args.seed);
    it = it.passage_width(args.passage_width).connected(!args.no_connect);
    it = args.rule.iter().map(|rule| warned_rule("--rule", rule)).fold(it, MapRecipe::rule);
    it = args.generations.into_iter().fold(it, MapRecipe::generations);
    it = args.fill.into_iter().fold(it, MapRecipe::fill);
    it = args.edges.into_iter().fold(it, MapRecipe::edges);
    it = args.scale.into_iter().fold(it, MapRecipe::scale);
    it = args.floor.clone().into_iter().fold(it, MapRecipe::floor);
    it = args.border.into_iter().fold(it, MapRecipe::border);
    it = args.min_region.into_iter().fold(it, MapRecipe::min_region);
    it = args.at.into_iter().fold(it, |it, (x, y)| it.at(x, y));
    if !args.pass.is_empty() {
        it = it.passes(args.pass.iter().map(|(rule, count)| (warned_rule("--pass", rule), *count)));
    }
    if let Some(path) = &args.mask {
        let mask = read::pattern(path, &Reader::new())?.pattern;
        it = match args.mask_at {
            Some((x, y)) => it.mask_at(&mask, x, y),
            None => it.mask(&mask),
        };
    }
    Ok(it)
}

fn kind(path: &Path) -> Result<Kind> {
    Ok(match files::extension(path).as_deref() {
        Some("png") => Kind::Picture,
        Some("txt") => Kind::Text,
        Some(extension @ ("tmx" | "tmj")) => {
            let not_text = || Failure::bad_input("the name of a Tiled map must be Unicode");
            let stem = path.file_stem().and_then(|stem| stem.to_str()).ok_or_else(not_text)?;
            Kind::Tiled { is_json: extension == "tmj", tileset: format!("{stem}.tileset.png") }
        }
        extension => match formats::kind(path) {
            Ok(formats::Kind::Still(Still::Pattern(file))) => Kind::Pattern(file),
            Err(failure) if extension == Some("gz") => return Err(failure),
            _ => {
                return Err(Failure::bad_input(
                    "the extension picks the format: use .png, .txt, .csv, .json, .tmx, .tmj, .tsv, \
                     .npy, .pbm or .rle",
                ));
            }
        },
    })
}

fn write(map: &Map, style: Style, path: &Path, written: &mut Vec<Written>) -> Result<()> {
    let kind = kind(path)?;
    written.push(stage(path, |to| {
        match &kind {
            Kind::Picture => map.write_png(&style, to.file())?,
            Kind::Text => to.file().write_all(map.to_string().as_bytes())?,
            Kind::Tiled { is_json, tileset } => {
                let tiled = Tiled::new(map, tileset).style(style);
                if *is_json { tiled.write_tmj(to.file())? } else { tiled.write_tmx(to.file())? }
            }
            Kind::Pattern(file) => warn(path.display(), &file.write(&map.to_pattern(), to.file())?),
        }
        Ok(())
    })?);
    if let Kind::Tiled { tileset, .. } = &kind {
        let tiled = Tiled::new(map, tileset).style(style);
        written
            .push(stage(&path.with_file_name(tileset), |to| Ok(tiled.write_tileset(to.file())?))?);
    }
    Ok(())
}
