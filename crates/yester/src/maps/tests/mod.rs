//! Each promise is checked the plain way, a cell at a time.

mod layers;
mod world;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use proptest::prelude::*;
use proptest::sample::select;

use super::{Map, MapRecipe, Preset};
use crate::testing::{any_rule, cases, pattern, rule};
use crate::{Board, Cancel, Control, Edges, Error, Pattern};

type Place = (i64, i64);

const VAULT: &str =
    "???????????\n?####.####?\n?#.......#?\n?#.......#?\n?#.......#?\n?#########?\n";

fn places(map: &Map) -> impl Iterator<Item = Place> + use<> {
    let (width, height) = (map.width() as i64, map.height() as i64);
    (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

fn floor(map: &Map) -> BTreeSet<Place> {
    places(map).filter(|&(x, y)| !map.is_wall(x, y)).collect()
}

fn sides((x, y): Place) -> Vec<Place> {
    vec![(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
}

fn neighbours(map: &Map, (x, y): Place) -> Vec<Place> {
    let across = x + if (y + map.position().1) % 2 == 0 { -1 } else { 1 };
    let more = [(across, y - 1), (across, y + 1)].into_iter().filter(|_| map.is_hexagonal());
    sides((x, y)).into_iter().chain(more).collect()
}

fn distances(
    cells: &BTreeSet<Place>,
    start: Place,
    next: impl Fn(Place) -> Vec<Place>,
) -> BTreeMap<Place, u64> {
    let (mut seen, mut queue) = (BTreeMap::from([(start, 0)]), VecDeque::from([start]));
    while let Some(cell) = queue.pop_front() {
        for near in next(cell) {
            if cells.contains(&near) && !seen.contains_key(&near) {
                seen.insert(near, seen[&cell] + 1);
                queue.push_back(near);
            }
        }
    }
    seen
}

fn is_connected(cells: &BTreeSet<Place>) -> bool {
    cells.first().is_some_and(|&start| distances(cells, start, sides).len() == cells.len())
}

/// Whether a square of this side can slide over all the floor.
fn is_passable(map: &Map, width: i64) -> bool {
    let square = |(x, y): Place| (0..width * width).map(move |i| (x + i % width, y + i / width));
    let floor = floor(map);
    let stands: BTreeSet<_> =
        floor.iter().copied().filter(|&it| square(it).all(|cell| floor.contains(&cell))).collect();
    is_connected(&stands)
        && stands.iter().copied().flat_map(square).collect::<BTreeSet<_>>() == floor
}

fn has_border(map: &Map, cells: i64) -> bool {
    let (width, height) = (map.width() as i64, map.height() as i64);
    floor(map).iter().all(|&(x, y)| x.min(y).min(width - 1 - x).min(height - 1 - y) >= cells)
}

fn keeps(map: &Map, mask: &Pattern, (left, top): Place) -> bool {
    mask.frame
        .cells()
        .all(|(x, y)| mask.get(x, y).is_none_or(|it| it == map.is_wall(left + x, top + y)))
}

fn any_recipe(sides: std::ops::Range<usize>) -> impl Strategy<Value = MapRecipe> {
    (sides.clone(), sides, select(Preset::ALL), any::<u64>()).prop_map(
        |(width, height, preset, seed)| MapRecipe::new(width, height).preset(preset).seed(seed),
    )
}

/// The start of 300 cells that lie across zero, a seam of 32-bit numbers, or at an end of the world.
fn any_corner() -> impl Strategy<Value = i64> {
    const END: i64 = 1 << 60;
    let across = (select(&[1_i64 << 31, -(1 << 31), 1 << 32, 1 << 37][..]), -300..0_i64);
    prop_oneof![
        4 => -330..30_i64,
        1 => across.prop_map(|(seam, before)| seam + before),
        1 => -END..-END + 70,
        1 => END - 370..=END - 299,
    ]
}

fn fnv(numbers: impl IntoIterator<Item = impl Into<u32>>) -> u32 {
    numbers
        .into_iter()
        .fold(0x811C_9DC5, |it, number| (it ^ number.into()).wrapping_mul(0x0100_0193))
}

/// Nothing is done after the automaton.
fn raw(recipe: MapRecipe) -> MapRecipe {
    recipe.fill(0.4).border(0).min_region(0).connected(false)
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn by_default_the_border_is_solid_and_the_floor_is_one_region(recipe in any_recipe(3..90)) {
        let map = recipe.grow()?;
        prop_assert!(has_border(&map, 1) && is_connected(&floor(&map)), "{map}");
        prop_assert_eq!(map.regions().len(), 1);
    }

    #[test]
    fn that_holds_under_any_rule(recipe in any_recipe(3..50), rule in any_rule(1..=3), border in 1..3_u32) {
        match recipe.rule(rule).border(border).grow() {
            Ok(map) => prop_assert!(has_border(&map, border.into()) && is_connected(&floor(&map)), "{map}"),
            Err(error) => prop_assert!(border == 2 && error.to_string().contains("no room"), "{error}"),
        }
    }

    #[test]
    fn the_range_the_width_and_the_mask_are_met_together(
        recipe in any_recipe(36..70),
        least in 0.15..0.75,
        span in 0.01..0.2,
        width in 1..=3_u32,
        corner in (4..20_i64, 6..20_i64),
    ) {
        let door = ".".repeat(width as usize) + &"#".repeat(3 - width as usize);
        let mask = pattern(&VAULT.replacen("####.####", &format!("###{door}###"), 1));
        let map = recipe.floor(least..=least + span).passage_width(width).mask_at(&mask, corner.0, corner.1).grow()?;
        prop_assert!((least..=least + span).contains(&map.floor()), "{}", map.floor());
        prop_assert!(has_border(&map, 1) && is_passable(&map, width.into()), "{map}");
        prop_assert!(keeps(&map, &mask, corner), "{map}");
    }

    #[test]
    fn no_gap_is_narrower_than_the_passage_width(recipe in any_recipe(12..60), width in 2..=5_i64) {
        let map = recipe.passage_width(width as u32).grow()?;
        prop_assert!(is_passable(&map, width), "{map}");
        // Two walls that are this near, each way, must have no floor between them.
        let is_clear = |(x, y): Place, dx: i64, dy: i64| {
            let inside = (1..dy).flat_map(|j| (1..dx.abs()).map(move |i| (x + i * dx.signum(), y + j)));
            let corners = (0..=dy).flat_map(|j| (0..=dx.abs()).map(move |i| (x + i * dx.signum(), y + j)));
            inside.count() > 0 && corners.filter(|&(x, y)| map.is_wall(x, y)).count() == 2
        };
        for (x, y) in places(&map).filter(|&(x, y)| map.is_wall(x, y)) {
            for (dx, dy) in (-width..=width).flat_map(|dx| (2..=width).map(move |dy| (dx, dy))) {
                prop_assert!(!(map.is_wall(x + dx, y + dy) && is_clear((x, y), dx, dy)), "{x},{y}\n{map}");
            }
        }
    }

    #[test]
    fn regions_and_ends_are_those_of_a_flood_fill(recipe in any_recipe(8..70), at in (-9..9_i64, -9..9_i64)) {
        let map = recipe.min_region(0).at(at.0, at.1).grow()?;
        let (cells, mut counted) = (floor(&map), 0);
        let flood = |start| distances(&cells, start, |cell| neighbours(&map, cell));
        for (index, region) in map.regions().iter().enumerate() {
            let reached = flood(region.first);
            prop_assert_eq!(reached.len() as u64, region.cells);
            prop_assert!(reached.keys().all(|&(x, y)| map.region_at(x, y) == Some(index)));
            let span = |of: fn(&Place) -> i64| (reached.keys().map(of).min().unwrap(), reached.keys().map(of).max().unwrap());
            let ((left, right), (top, bottom)) = (span(|it| it.0), span(|it| it.1));
            prop_assert_eq!(region.position, (left, top));
            prop_assert_eq!(region.size, ((right + 1 - left) as usize, (bottom + 1 - top) as usize));
            counted += reached.len();
        }
        prop_assert_eq!(counted, cells.len());
        prop_assert!(map.regions().is_sorted_by(|a, b| a.cells >= b.cells));
        prop_assert_eq!(map.entrance().is_some(), counted > 0);
        if let Some((entrance, exit)) = map.entrance().zip(map.exit()) {
            let from_exit = flood(exit);
            prop_assert_eq!(map.region_at(exit.0, exit.1), Some(0));
            prop_assert_eq!(from_exit[&entrance], map.distance());
            prop_assert_eq!(from_exit.values().max(), Some(&map.distance()));
        }
    }

    #[test]
    fn chunks_agree_wherever_they_overlap(
        preset in select(Preset::ALL),
        seed: u64,
        scale in 1..=3_u32,
        origin in select(&[0, -(1_i64 << 59), 1 << 40][..]),
        (dx, dy, width, height) in (0..70_i64, 0..30_i64, 1..70_usize, 1..30_usize),
    ) {
        let (left, top) = (origin - 65, origin - 21);
        let chunk = |width, height, x, y| {
            let recipe = MapRecipe::new(width, height).preset(preset).seed(seed).scale(scale);
            recipe.mask_at(&pattern(VAULT), origin - 5, origin - 3).at(x, y).grow()
        };
        let (whole, part) = (chunk(140, 60, left, top)?, chunk(width, height, left + dx, top + dy)?);
        prop_assert!(places(&part).all(|(x, y)| part.is_wall(x, y) == whole.is_wall(x + dx, y + dy)));
        prop_assert!(keeps(&whole, &pattern(VAULT), (60, 18)));
    }

    #[test]
    fn seams_match_around_zero_and_at_the_ends_of_the_world(
        (preset, seed, scale) in (select(Preset::ALL), any::<u64>(), 1..=3_u32),
        min_region in prop::option::of(0..40_u32),
        (left, top) in (any_corner(), any_corner()),
        (dx, dy, width, height) in (0..260_i64, 0..12_i64, 1..=40_usize, 1..=8_usize),
    ) {
        let chunk = |width, height, x, y| {
            let recipe = MapRecipe::new(width, height).preset(preset).seed(seed).scale(scale);
            min_region.into_iter().fold(recipe, MapRecipe::min_region).at(x, y).grow()
        };
        let (whole, part) = (chunk(300, 20, left, top)?, chunk(width, height, left + dx, top + dy)?);
        prop_assert!(places(&part).all(|(x, y)| part.is_wall(x, y) == whole.is_wall(x + dx, y + dy)));
    }

    #[test]
    fn the_walls_are_what_the_reference_stepper_makes_of_the_noise(
        (width, height, seed) in (6..80_usize, 6..20_usize, any::<u64>()),
        passes in prop::collection::vec((any_rule(1..=3), 0..3_u64), 1..3),
        edges in select(&crate::testing::BOUNDED[..]),
    ) {
        prop_assume!(passes.iter().all(|(rule, _)| rule.neighbourhood().lean() == 0));
        let recipe = raw(MapRecipe::new(width, height).seed(seed).edges(edges));
        let mut board = Board::from_rows(&recipe.clone().generations(0).grow()?.to_rows::<u8>(), edges)?;
        for (rule, steps) in &passes {
            (0..*steps).for_each(|_| board = board.reference_step(rule));
        }
        match recipe.passes(passes).grow() {
            Ok(map) => prop_assert_eq!(map.to_rows::<u8>(), board.to_rows::<u8>()),
            Err(_) => prop_assert_eq!(board.population(), (width * height) as u64),
        }
    }

    #[test]
    fn a_hexagonal_rule_counts_the_six_cells_that_a_player_sees(
        (width, half, seed) in (6..80_i64, 3..40_i64, any::<u64>()),
        edges in select(&crate::testing::BOUNDED[..]),
    ) {
        let recipe = raw(MapRecipe::new(width as usize, 2 * half as usize).seed(seed).edges(edges));
        let grown = |steps| recipe.clone().rule(rule("B24/S135H")).generations(steps).grow();
        let (before, after) = (grown(1)?, grown(2)?);
        let is_wall = |(x, y): Place| match edges {
            Edges::Wrap => before.is_wall(x.rem_euclid(width), y.rem_euclid(2 * half)),
            _ if (0..width).contains(&x) && (0..2 * half).contains(&y) => before.is_wall(x, y),
            _ => edges == Edges::Live,
        };
        for (x, y) in places(&after) {
            let count = neighbours(&after, (x, y)).into_iter().filter(|&it| is_wall(it)).count();
            let counts: &[_] = if is_wall((x, y)) { &[1, 3, 5] } else { &[2, 4] };
            prop_assert_eq!(after.is_wall(x, y), counts.contains(&count), "{},{}", x, y);
        }
    }
}

#[test]
fn the_fill_is_the_share_of_wall_in_the_noise() {
    for fill in [0.0, 0.1, 0.45, 0.9] {
        let noise = raw(MapRecipe::new(400, 400)).fill(fill).generations(0).grow().unwrap();
        assert!((1.0 - noise.floor() - fill).abs() < 0.005, "{fill}: {}", noise.floor());
    }
}

#[test]
fn specks_go_and_larger_regions_stay() {
    let recipe = MapRecipe::new(200, 200).fill(0.53).connected(false);
    let sizes = |least| -> Vec<_> {
        let map = recipe.clone().min_region(least).grow().unwrap();
        map.regions().iter().map(|region| region.cells).collect()
    };
    let (all, kept) = (sizes(0), sizes(30));
    assert!(kept.len() < all.len() && kept.iter().all(|&cells| cells >= 30));
    assert_eq!(kept.len(), all.iter().filter(|&&cells| cells >= 30).count());
}

#[test]
fn each_preset_has_its_usual_floor() {
    for (&preset, seed) in Preset::ALL.iter().flat_map(|it| (0..20).map(move |seed| (it, seed))) {
        let map = MapRecipe::new(80, 50).preset(preset).seed(seed).grow().unwrap();
        let ((least, most), percent) =
            (preset.defaults().floor, floor(&map).len() as u64 * 100 / (78 * 48));
        assert!((least..=most).contains(&percent), "{preset} {seed}: {percent}");
        assert!(map.distance() >= 40, "{preset} {seed}: {}", map.distance());
        assert_eq!(preset.to_string().parse::<Preset>().unwrap(), preset);
    }
}

/// People keep seeds in place of maps. None of these may ever change.
#[test]
fn a_seed_gives_the_same_map_in_every_release() {
    let usual = || MapRecipe::new(80, 50).seed(2026);
    let mut recipes: Vec<_> = Preset::ALL[..7].iter().map(|&it| usual().preset(it)).collect();
    recipes.extend([
        MapRecipe::new(80, 50),
        MapRecipe::new(7, 5).seed(u64::MAX),
        MapRecipe::new(700, 300).seed(1),
        usual().floor(0.2..=0.21),
        usual().floor(0.03..=0.03),
        usual().floor(0.6..=0.65).passage_width(3),
        usual().preset(Preset::Maze).passage_width(2),
        usual().mask(&pattern(VAULT)).border(3),
        usual().edges(Edges::Wrap).scale(2),
        usual().edges(Edges::Dead).connected(false).min_region(5),
        usual().rule(rule("B3/S23")),
        usual().fill(0.5).passes([(rule("B5678/S45678"), 2), (rule("M,2/12-/13-"), 1)]),
        usual().at(-(1 << 40), 12_345),
        usual().preset(Preset::HexCaves).at(-3, -7),
        usual().edges(Edges::Open),
        usual().at(21, -9),
        usual().at(-101, 0),
    ]);
    let hash = |recipe: &MapRecipe| {
        let map = recipe.grow().unwrap();
        format!("{:08x}", fnv(format!("{map}{:?}{:?}", map.entrance(), map.exit()).bytes()))
    };
    let hashes: Vec<_> = recipes.iter().map(hash).collect();
    assert_eq!(
        hashes.join(" "),
        "3f6907b5 d4dae1c7 5581d157 0059c01a 74c18c1f c26d2f98 6afad273 1db7a055 b2c15527 42f874f5 \
         dcca6aec 9231cc56 4099ece0 c91f4ec1 884e24b2 87c40126 35ce6664 79e84823 17449870 be761b57 \
         2d140e66 f5025cac e153c203 b8edf11e"
    );
}

#[test]
fn what_cannot_be_met_says_why() {
    let (usual, sealed) = (|| MapRecipe::new(40, 30), pattern("###???\n#.#??.\n###???\n"));
    let refused = [
        (MapRecipe::new(0, 5), "at least 1x1"),
        (MapRecipe::new(2, 9), "no room for floor"),
        (MapRecipe::new(usize::MAX, 3), "the limit is 2^20 a side"),
        (MapRecipe::new(1 << 20, 1 << 20), "2^28 in all"),
        (usual().border(u32::MAX), "no room for floor"),
        (usual().passage_width(29), "no room for floor 29 cells wide"),
        (usual().passage_width(0), "from 1 to 64, not 0"),
        (usual().scale(65), "from 1 to 64, not 65"),
        (usual().fill(1.0), "no floor; try a lower fill"),
        (usual().fill(f64::NAN), "from 0 to 1, not NaN"),
        (usual().floor(0.95..=1.0), "from 0.0% to 88.7% of the map"),
        (usual().floor(0.6..=0.5), "not from 0.6 to 0.5"),
        (usual().floor(0.3001..=0.3002), "widen the range"),
        (usual().floor(0.0..=0.01).passage_width(5), "no nearer to its range than 2.1%"),
        (usual().mask(&sealed), "18,14 and 22,14 are pinned as floor"),
        (usual().mask(&pattern(VAULT)).passage_width(2), "leave no room for floor 2 cells wide"),
        (
            usual().mask_at(&sealed, 34, 5),
            "cell 39,6 is pinned as floor, but is in the solid border",
        ),
        (usual().mask_at(&sealed, 35, 5), "does not fit"),
        (usual().mask_at(&sealed, i64::MIN, i64::MAX), "2^60"),
        (usual().at(i64::MAX, 0), "2^60"),
        (usual().at(0, 0).border(1), "cannot have a border"),
        (usual().at(0, 0).passage_width(2), "without the option 'connect'"),
        (usual().at(0, 0).connect(true).connected(false), "cannot both connect"),
        (usual().at(0, 0).connect(true).mask(&sealed), "cell 1,1 is pinned as floor, but"),
        (usual().at(0, 0).connect(true).min_region(u32::MAX), "all that can affect it"),
        (usual().spawns(1200), "spawns, not 1200"),
        (usual().spawns(usize::MAX), "at most 2^20 spawns"),
        (usual().outlines(5), "from 0 to 4 times, not 5"),
        (usual().at(0, 0).floor(0.4..=0.5), "cannot have a range"),
        (usual().at(0, 0).rule(rule("M,900/1-/1-")).generations(9000), "all that can affect it"),
        (usual().generations(u64::MAX), "at most 10000 generations"),
        (usual().passes([]), "at least one pass"),
        (usual().passes([(rule("B3/S23"), 1), (rule("B2/S34H"), 1)]), "all hexagonal"),
        (usual().edges(Edges::Wrap).scale(4), "a multiple of 4x4"),
    ];
    let said = refused.map(|(recipe, cause)| (recipe.grow().unwrap_err().to_string(), cause));
    let wrong: Vec<_> = said.iter().filter(|(message, cause)| !message.contains(cause)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[cfg(feature = "media")]
#[test]
fn every_png_passes_on_its_writers_error() {
    // Noise, so that each file outgrows any buffer before it is flushed.
    let map = raw(MapRecipe::new(400, 400)).generations(0).grow().unwrap();
    for written in [
        map.write_png(&crate::Style::new(), &mut [][..]),
        map.to_pattern().write(crate::Format::Image, &mut [][..]).map(drop),
        crate::Tiled::new(&map, "tiles.png").write_tileset(&mut [][..]),
        crate::Tiled::new(&map, "tiles.png").write_tmx(&mut [][..]),
        crate::Tiled::new(&map, "tiles.png").write_tmj(&mut [][..]),
    ] {
        assert!(
            matches!(written, Err(Error::Io(it)) if it.kind() == std::io::ErrorKind::WriteZero)
        );
    }
}

#[test]
fn growing_can_be_cancelled() {
    let cancel = Cancel::new();
    cancel.cancel();
    let grown = MapRecipe::new(80, 50).grow_with(&Control::new().cancel_on(&cancel));
    assert!(matches!(grown, Err(Error::Cancelled)));
}
