//! `yester map`: grow a map for a game.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Instant;

use yester::session::{MapFile, write_map_json};
use yester::{
    Control, Edges, Format, Layer, MapRecipe, Palette, Preset, Reader, Rule, Style, Terrain,
};

use crate::io::failure::{Context, Result, Status, warn, warn_unused};
use crate::io::files::{self, stage};
use crate::io::stdout::{print_pattern, print_with};
use crate::io::{read, stream};
use crate::options::values;
use crate::options::values::ParsedRule;

const EXAMPLES: &str = "\
Examples:
  yester map --size 80x50 -o cave.png
  yester map --size 120x80 --preset islands --seed 7 -o islands.tmx
  yester map --size 80x50 --floor 40-45% --passage-width 2 --mask vault.txt -o level.csv
  yester map --size 80x50 --fill 0.55 --pass 4:B5678/S45678 --pass 2:M,2/12-/13- -o smooth.txt
  yester map --size 64x64 --at -64,128 --connect -o chunk.json
  yester map --size 120x80 --preset islands --terrain grass:25%,sand:10%,shallows:15%,deep:50% -o sea.png
  yester map --size 80x50 --autotile --outlines --spawns 12 -o level.tmx";

const GROWTH: &str = "Growth";
const FLOOR: &str = "Floor";
const LAYERS: &str = "Layers";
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

    /// With --at: dig tunnels, so that all the endless world's floor is one region
    #[arg(long, help_heading = FLOOR, conflicts_with = "no_connect")]
    connect: bool,

    /// Kinds from the deepest floor to the deepest wall, with their shares of all cells
    #[arg(long, help_heading = LAYERS, value_name = "NAME:SHARE,...")]
    terrain: Option<Terrain>,

    /// Each wall's tile in the blob set of 47, or for hexagons of 64
    #[arg(long, help_heading = LAYERS)]
    autotile: bool,

    /// Each cell's steps from the nearest wall, and from the entrance
    #[arg(long, help_heading = LAYERS)]
    distances: bool,

    /// Closed polygons between wall and floor
    #[arg(long, help_heading = LAYERS)]
    outlines: bool,

    /// Outlines whose corners are cut this many times, up to 4 [default: 2]
    #[arg(long, help_heading = LAYERS, value_name = "TIMES", num_args = 0..=1)]
    #[arg(default_missing_value = "2", allow_negative_numbers = true)]
    smooth: Option<u32>,

    /// So many cells of floor, spread apart, with room for the passage width
    #[arg(long, help_heading = LAYERS, value_name = "N", allow_negative_numbers = true)]
    spawns: Option<usize>,

    /// Write a file; may repeat. The extension picks the format: .png for a picture; .txt (# is wall);
    /// .tmx or .tmj for Tiled, with NAME.tileset.png beside it; or, with 1 for wall, .csv, .json (a
    /// list of rows) or any other pattern file. - is standard output
    #[arg(short = 'o', long = "output", help_heading = OUTPUT, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Print one JSON object, and no map
    #[arg(long, help_heading = OUTPUT)]
    json: bool,

    /// Print that object, with the cells and each layer as rows
    #[arg(long, help_heading = OUTPUT)]
    cells: bool,

    /// What .csv, .tsv, .json and .npy files hold: walls, terrain, autotile, wall-distance or
    /// entrance-distance [default: terrain if there is any, or else walls]
    #[arg(long, help_heading = OUTPUT, value_name = "NAME", requires_if("terrain", "terrain"))]
    layer: Option<Layer>,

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

pub(crate) fn main(args: &Args) -> Result<Status> {
    let outputs: Vec<_> = args.files.iter().map(|path| output(path)).collect::<Result<_>>()?;
    check(args, &outputs);
    let (recipe, started) = (recipe(args)?, Instant::now());
    let map = recipe.grow_with(&Control::new().threads(args.threads.unwrap_or(0)))?;
    let seconds = started.elapsed().as_secs_f64();
    warn("--at", map.warnings());

    let style = args.cell_size.into_iter().fold(Style::new(), Style::cell_size);
    let style = args.colours.into_iter().fold(style, Style::palette);
    let mut written = Vec::new();
    for (path, file) in args.files.iter().zip(outputs) {
        for (path, file) in file.with_images(path, &map) {
            written.push(stage(&path, |to| {
                warn(path.display(), &file.write(&map, args.layer, &style, &mut to.file())?);
                Ok(())
            })?);
        }
    }
    files::commit(written)?;
    if args.json || args.cells {
        print_with(|out| write_map_json(&map, args.cells, Some(seconds), out))?;
    } else if args.files.is_empty() {
        print_pattern(&map.to_pattern(), Format::Rle)?;
    }
    Ok(Status::Done)
}

/// Fails now on a file that could not be written later.
fn output(path: &Path) -> Result<MapFile> {
    let is_plain = path.extension().is_none() && stream::is_stream(path);
    let file =
        MapFile::of(if is_plain { Path::new("map.rle") } else { path }).about(path.display())?;
    if let Some(tileset) = file.tileset() {
        files::check(&path.with_file_name(&tileset)).about(tileset)?;
    }
    files::check(path).about(path.display())?;
    Ok(file)
}

/// Warns of options that do nothing.
fn check(args: &Args, outputs: &[MapFile]) {
    let is_tiled = outputs.iter().any(|it| it.tileset().is_some());
    let is_drawn = is_tiled || outputs.iter().any(MapFile::is_picture);
    let (is_listed, is_printed) = (is_tiled || args.json || args.cells, args.cells);
    let has_numbers = outputs.iter().any(MapFile::holds_numbers);
    let holds = |layer| is_printed || (has_numbers && args.layer == Some(layer));
    warn_unused(
        &[
            ("--cell-size", args.cell_size.is_some() && !is_drawn),
            ("--colours", args.colours.is_some() && !is_drawn),
        ],
        "without a picture or a Tiled map as output, such as -o cave.png",
    );
    warn_unused(
        &[
            ("--outlines", args.outlines && !is_listed),
            ("--smooth", args.smooth.is_some() && !is_listed),
            ("--spawns", args.spawns.is_some() && !is_listed && !is_drawn),
        ],
        "without --json or a Tiled map as output",
    );
    let holds_distances = holds(Layer::WallDistance) || holds(Layer::EntranceDistance);
    warn_unused(
        &[
            ("--terrain", args.terrain.is_some() && !is_printed && outputs.is_empty()),
            ("--autotile", args.autotile && !is_tiled && !holds(Layer::Autotile)),
            ("--distances", args.distances && !holds_distances),
        ],
        "without --cells, or a file that holds it; see --layer",
    );
    let is_needless = args.layer.is_some() && !has_numbers;
    warn_unused(&[("--layer", is_needless)], "without a .csv, .tsv, .json or .npy file as output");
    let is_needless = args.connect && args.at.is_none();
    warn_unused(&[("--connect", is_needless)], "without --at; a finite map is connected already");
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
    it = it.connect(args.connect).autotile(args.autotile || args.layer == Some(Layer::Autotile));
    let is_distance = matches!(args.layer, Some(Layer::WallDistance | Layer::EntranceDistance));
    it = args
        .terrain
        .clone()
        .into_iter()
        .fold(it.distances(args.distances || is_distance), MapRecipe::terrain);
    it = args.smooth.or(args.outlines.then_some(0)).into_iter().fold(it, MapRecipe::outlines);
    it = args.spawns.into_iter().fold(it, MapRecipe::spawns);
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
