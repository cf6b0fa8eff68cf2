//! The layers.

use super::*;
use crate::{Format, Layer, Terrain};

const SEA: &str = "grass:25%,sand:10%,shallows:15%,deep:50%";

fn layered(recipe: MapRecipe) -> MapRecipe {
    recipe.terrain(SEA.parse().unwrap()).autotile(true).distances(true)
}

fn at<T: Copy>(map: &Map, layer: Option<&[T]>, (x, y): Place) -> T {
    layer.unwrap()[y as usize * map.width() + x as usize]
}

/// The cells around one, clockwise from the top.
fn around(map: &Map, (x, y): Place) -> Vec<Place> {
    let right = x + (y + map.position().1).rem_euclid(2);
    if map.is_hexagonal() {
        return vec![
            (right, y - 1),
            (x + 1, y),
            (right, y + 1),
            (right - 1, y + 1),
            (x - 1, y),
            (right - 1, y - 1),
        ];
    }
    let steps = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
    steps.map(|(dx, dy)| (x + dx, y + dy)).into()
}

fn has_room(map: &Map, (x, y): Place, width: i64) -> bool {
    let offsets = -(width - 1) / 2..=width / 2;
    offsets.clone().all(|dy| offsets.clone().all(|dx| !map.is_wall(x + dx, y + dy)))
}

type Point = (f64, f64);

fn polygon_sides(map: &Map) -> Vec<(Point, Point)> {
    let point = |&(x, y): &(f32, f32)| (f64::from(x), f64::from(y));
    let polygons = map.outlines().unwrap().iter();
    polygons.flat_map(|it| it.iter().map(point).zip(it.iter().map(point).cycle().skip(1))).collect()
}

fn middle(map: &Map, (x, y): Place) -> Point {
    let is_shifted = map.is_hexagonal() && (y + map.position().1) % 2 != 0;
    (x as f64 + if is_shifted { 0.99 } else { 0.5 }, y as f64 + 0.5)
}

/// How often the sides go clockwise around a point.
fn winding(sides: &[(Point, Point)], (x, y): Point) -> i32 {
    let crossing = sides.iter().filter(|(a, b)| (a.1 <= y) != (b.1 <= y));
    let on_right = crossing.filter(|(a, b)| a.0 + (b.0 - a.0) * (y - a.1) / (b.1 - a.1) > x);
    on_right.map(|(a, b)| if b.1 > a.1 { 1 } else { -1 }).sum()
}

/// Rough maps too, in which cells meet at their corners and floor meets the edge.
fn any_map() -> impl Strategy<Value = MapRecipe> {
    let rough = |(recipe, is_rough)| if is_rough { raw(recipe).generations(0) } else { recipe };
    (any_recipe(5..70), any::<bool>()).prop_map(rough)
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn layers_leave_the_map_as_it_was(recipe in any_recipe(5..70), chunk: Option<(i16, i16)>) {
        let recipe = chunk.into_iter().fold(recipe, |it, (x, y)| it.at(x.into(), y.into()));
        let (plain, map) = (recipe.grow()?, layered(recipe).outlines(1).spawns(1).grow()?);
        prop_assert_eq!((map.to_string(), map.entrance()), (plain.to_string(), plain.entrance()));
        prop_assert!(Layer::ALL.iter().all(|&it| map.has(it) && plain.has(it) == (it == Layer::Walls)));
    }

    #[test]
    fn a_tile_is_its_masks_place_among_all_that_can_show(recipe in any_map()) {
        let map = recipe.autotile(true).grow()?;
        let bit = |mask: usize, at: usize| mask >> (at % 8) & 1 == 1;
        let shows = |mask, at: usize| {
            map.is_hexagonal() || at.is_multiple_of(2) || (bit(mask, at - 1) && bit(mask, at + 1))
        };
        let all = (0..if map.is_hexagonal() { 64 } else { 256 }).filter(|&it| (0..8).all(|at| !bit(it, at) || shows(it, at)));
        let all: Vec<_> = all.collect();
        prop_assert_eq!(all.len(), if map.is_hexagonal() { 64 } else { 47 });
        for (x, y) in places(&map) {
            let walls = around(&map, (x, y)).into_iter().enumerate().filter(|(_, (x, y))| map.is_wall(*x, *y));
            let mask = walls.map(|(at, _)| 1 << at).sum();
            let shown: usize = (0..8).filter(|&at| bit(mask, at) && shows(mask, at)).map(|at| 1 << at).sum();
            let tile = all.iter().position(|&it| it == shown).filter(|_| map.is_wall(x, y));
            prop_assert_eq!(at(&map, map.autotile(), (x, y)), tile.map_or(-1, |it| it as i8));
        }
    }

    #[test]
    fn distances_are_those_of_a_flood_fill(recipe in any_map()) {
        let map = recipe.distances(true).grow()?;
        let walked = distances(&floor(&map), map.entrance().unwrap(), |it| neighbours(&map, it));
        let to_wall = |(x, y)| if map.is_wall(x, y) { 0 } else { at(&map, map.wall_distance(), (x, y)) };
        for cell in places(&map) {
            let steps = walked.get(&cell).map_or(-1, |&it| it as i32);
            prop_assert_eq!(at(&map, map.entrance_distance(), cell), steps);
            let nearest = neighbours(&map, cell).into_iter().map(to_wall).min().unwrap();
            let expected = if map.is_wall(cell.0, cell.1) { 0 } else { nearest + 1 };
            prop_assert_eq!(at(&map, map.wall_distance(), cell), expected);
        }
    }

    #[test]
    fn terrain_is_nested_and_has_its_shares(
        recipe in any_recipe(50..90),
        weights in prop::collection::vec(0..10_u32, 1..9),
    ) {
        let sum = f64::from(weights.iter().sum::<u32>());
        prop_assume!(sum > 0.0);
        let kinds = weights.iter().enumerate().map(|(at, &it)| (at.to_string(), f64::from(it) / sum));
        let map = recipe.terrain(Terrain::new(kinds)?).distances(true).grow()?;
        let cells = map.terrain().unwrap();
        for (kind, weight) in (0..).zip(weights) {
            let share = cells.iter().filter(|&&it| it == kind).count() as f64 / cells.len() as f64;
            prop_assert!((share - f64::from(weight) / sum).abs() < 0.01 * f64::from(weight.min(1)) + 1e-9);
        }
        // A cell that is twice as far from the wall, or is floor where the other is wall, has no later kind.
        let mut spans = BTreeMap::new();
        for (&steps, &kind) in map.wall_distance().unwrap().iter().zip(cells) {
            let span = spans.entry(steps).or_insert((kind, kind));
            *span = (span.0.min(kind), span.1.max(kind));
        }
        for (&steps, &(least, _)) in &spans {
            prop_assert!(spans.range(2 * steps + 1..).all(|(_, &(_, most))| most <= least), "{spans:?}");
        }
    }

    #[test]
    fn outlines_wind_around_just_the_floor(recipe in any_map(), rounds in 0..=4_u32, chunk: Option<(i8, i8)>) {
        let recipe = chunk.into_iter().fold(recipe, |it, (x, y)| it.at(x.into(), y.into()));
        let map = recipe.outlines(rounds).grow()?;
        let sides = polygon_sides(&map);
        prop_assert!(sides.iter().all(|(a, b)| a != b));
        // Around a chunk all is floor, so its polygons are those of pillars.
        let outside = i32::from(chunk.is_some());
        for (x, y) in places(&map).step_by(1 + rounds as usize * 3) {
            prop_assert_eq!(winding(&sides, middle(&map, (x, y))) + outside, i32::from(!map.is_wall(x, y)), "{},{}", x, y);
        }
        if rounds == 0 {
            let area: f64 = sides.iter().map(|(a, b)| (a.0 * b.1 - b.0 * a.1) / 2.0).sum();
            let whole = f64::from(outside) * (map.width() * map.height()) as f64;
            prop_assert!((area + whole - floor(&map).len() as f64).abs() < 0.05);
        }
    }

    #[test]
    fn places_have_room_and_spawns_are_spread(recipe in any_recipe(30..80), width in 1..=4_i64, count in 0..20_usize) {
        let map = recipe.passage_width(width as u32).spawns(count).grow()?;
        for (roomy, end) in [(map.roomy_entrance(), map.entrance()), (map.roomy_exit(), map.exit())] {
            let (roomy, end) = (roomy.unwrap(), end.unwrap());
            prop_assert!(has_room(&map, roomy, width));
            prop_assert!((roomy.0 - end.0).abs().max((roomy.1 - end.1).abs()) <= width / 2);
        }
        let spawns = map.spawns().unwrap();
        prop_assert!(spawns.len() == count && spawns.iter().all(|&it| has_room(&map, it, width)));
        // No cell with room is much further from all spawns than two spawns are from each other.
        let gap = |a: Place, b: Place| ((a.0 - b.0) as f64).hypot((a.1 - b.1) as f64);
        let nearest = |cell, others: &[Place]| others.iter().map(|&it| gap(cell, it)).fold(f64::MAX, f64::min);
        let closest = (0..count).map(|at| nearest(spawns[at], &spawns[..at])).fold(f64::MAX, f64::min);
        let roomy = places(&map).filter(|&it| count > 3 && has_room(&map, it, width));
        let furthest = roomy.map(|it| nearest(it, spawns)).fold(0.0, f64::max);
        prop_assert!(closest >= 1.0 && furthest < 2.0 * closest + 3.0, "{furthest} {closest}");
    }
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn layers_match_across_seams(
        (preset, seed, is_joined) in (select(&[Preset::Islands, Preset::HexCaves, Preset::Maze][..]), any::<u64>(), any::<bool>()),
        (left, top) in (any_corner(), any_corner()),
        has_distances: bool,
        (dx, dy, width, height) in (3..60_i64, 3..60_i64, 1..=30_usize, 1..=30_usize),
    ) {
        let size = if is_joined { 3 } else { 1 };
        let chunk = |width, height, x, y| {
            let recipe = MapRecipe::new(width, height).preset(preset).seed(seed).connect(is_joined);
            layered(recipe).distances(has_distances).passage_width(size).spawns(1000).at(x, y).grow()
        };
        let (whole, part) = (chunk(100, 100, left, top)?, chunk(width, height, left + dx, top + dy)?);
        for &layer in Layer::ALL.iter().filter(|&&it| it != Layer::EntranceDistance) {
            prop_assert!(places(&part).all(|(x, y)| part.number(layer, x, y) == whole.number(layer, x + dx, y + dy)), "{layer}");
        }
        let roomy = places(&part).filter(|&(x, y)| has_room(&whole, (x + dx, y + dy), size.into()));
        prop_assert_eq!(BTreeSet::from_iter(part.spawns().unwrap().iter().copied()), roomy.collect());
    }
}

#[test]
fn a_worlds_terrain_has_about_its_shares() {
    for &preset in Preset::ALL {
        let recipe = MapRecipe::new(700, 700).preset(preset).seed(5).connect(true).at(-999, 4000);
        let map = recipe.terrain(SEA.parse().unwrap()).grow().unwrap();
        for (kind, share) in (0..).zip([0.25, 0.1, 0.15, 0.5]) {
            let count = map.terrain().unwrap().iter().filter(|&&it| it == kind).count();
            assert!((count as f64 / 490_000.0 - share).abs() < 0.03, "{preset} {kind}: {count}");
        }
    }
}

#[test]
fn with_a_shore_each_kind_is_all_floor_or_all_wall() {
    let terrain: Terrain = "grass:70%,sand:30% / shallows:25%,deep:75%".parse().unwrap();
    let usual = MapRecipe::new(300, 300).preset(Preset::Islands).terrain(terrain);
    for recipe in
        [usual.clone(), usual.clone().at(5, -5), usual.clone().at(0, 0).fill(1.0), usual.fill(0.0)]
    {
        let map = recipe.grow().unwrap();
        assert!(
            places(&map).all(|(x, y)| map.is_wall(x, y) == (at(&map, map.terrain(), (x, y)) > 1))
        );
        let sand = map.terrain().unwrap().iter().filter(|&&it| it == 1).count();
        assert!((sand as f64 / 90_000.0 - 0.3 * map.floor()).abs() < 0.02);
    }
}

#[test]
fn a_wrapped_maps_tiles_meet_the_far_side() {
    let recipe = MapRecipe::new(40, 30).edges(Edges::Wrap).autotile(true).distances(true);
    let map = recipe.grow().unwrap();
    let wrapped = |(x, y): Place| (x.rem_euclid(40), y.rem_euclid(30));
    for cell in places(&map) {
        let near = around(&map, cell).into_iter().chain([cell]).map(wrapped);
        assert_eq!(
            at(&map, map.autotile(), cell) == 46,
            near.into_iter().all(|(x, y)| map.is_wall(x, y))
        );
        let steps = |cell| at(&map, map.wall_distance(), wrapped(cell));
        assert!(sides(cell).into_iter().all(|it| steps(it).abs_diff(steps(cell)) <= 1));
    }
}

#[test]
fn a_chunks_smooth_outlines_are_the_worlds() {
    for (case, &preset) in (0..140).zip(Preset::ALL.iter().cycle()) {
        let (rounds, (width, height)) = (1 + case as u32 % 4, (1 + case % 13, 1 + case % 11));
        let recipe = |width, height| {
            MapRecipe::new(width, height).preset(preset).seed(case as u64).outlines(rounds)
        };
        let [whole, part] = [recipe(40, 40).at(-13, -13), recipe(width, height).at(0, 0)]
            .map(|it| polygon_sides(&it.grow().unwrap()));
        let is_inside =
            |(x, y): Point| (0.0..=width as f64).contains(&x) && (0.0..=height as f64).contains(&y);
        assert!(part.iter().all(|&(a, b)| a != b && is_inside(a)));
        let samples = |side: usize| (0..5 * side).map(|at| at as f64 / 5.0 + 0.0173);
        for (x, y) in samples(height).flat_map(|y| samples(width).map(move |x| (x + 0.11, y))) {
            assert_eq!(winding(&part, (x, y)), winding(&whole, (x + 13.0, y + 13.0)), "{case}");
        }
    }
}

#[test]
fn smoothing_keeps_the_tip_of_a_long_wedge() {
    let wedge = pattern("#######\n###.###\n##...##\n#.....#\n#######\n");
    for rounds in 0..=4 {
        let map = MapRecipe::new(7, 5).mask(&wedge).outlines(rounds).grow().unwrap();
        assert_eq!(winding(&polygon_sides(&map), (3.5, 1.3)), 1, "{rounds}");
    }
}

#[test]
fn terrain_is_read_as_people_type_it() {
    let kinds = |text: &str| text.parse::<Terrain>();
    let usual = kinds("dry land:0.25,sea:0.75").unwrap();
    assert_eq!(usual, Terrain::new([("dry land", 0.25), ("sea", 0.75)]).unwrap());
    for text in [" dry land : 25 % , sea:75%, ", "dry land=25,sea=75", "dry land:.25,sea:75%"] {
        assert_eq!(kinds(text).unwrap(), usual, "{text}");
    }
    assert!(kinds("a:0.33,b:0.33,c:0.33").is_ok());
    let many: String = (0..251).map(|at| format!("{at}:{},", 1.0 / 251.0)).collect();
    for (text, cause) in [
        ("", "not ''"),
        ("a:0,5,b:0,5", "not '5'"),
        ("a:0.3,b:0.5", "add up to 1 or 100%, not 0.8"),
        ("a:0.4/b:0.6", "shares of the floor must add up"),
        ("a:1/3,b:2/3", "not '3'"),
        ("a:inf", "not inf"),
        ("a:0.5,a:0.5", "kind 2 of the terrain, 'a', is named twice"),
        ("a:1.5,b:-0.5", "'b', needs a share of 0 or more"),
        ("a:NaN", "needs a share"),
        (":1", "has no name"),
        ("a\u{1b}b:1", "control character"),
        (&many, "from 1 to 250 kinds"),
    ] {
        let error = kinds(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

/// As with the maps themselves, none of these may ever change.
#[test]
fn a_seed_gives_the_same_world_and_layers_in_every_release() {
    let usual = |preset| layered(MapRecipe::new(80, 50).preset(preset).seed(2027)).spawns(9);
    let mut recipes: Vec<_> =
        Preset::ALL[..7].iter().map(|&it| usual(it).at(-40, 1 << 40).connect(true)).collect();
    recipes.extend([
        usual(Preset::Islands).outlines(0),
        usual(Preset::HexCaves).outlines(2),
        usual(Preset::Caverns).passage_width(3).outlines(2),
        usual(Preset::Tunnels)
            .passage_width(2)
            .at(7, -9)
            .connect(true)
            .mask(&pattern("..#\n..#\n")),
    ]);
    let hash = |recipe: &MapRecipe| {
        let map = recipe.grow().unwrap();
        let places = (map.outlines(), map.spawns(), map.roomy_entrance(), map.roomy_exit());
        let mut bytes = format!("{places:?}").into_bytes();
        Layer::ALL[..5]
            .iter()
            .for_each(|&it| map.write_layer(it, Format::Csv, &mut bytes).unwrap());
        format!("{:08x}", fnv(bytes))
    };
    assert_eq!(
        recipes.iter().map(hash).collect::<Vec<_>>().join(" "),
        "a6ff0b3d 4e910fa9 98a3fb58 b089b9a2 4cfd912b 42e0ff0b c077f068 c21d1e46 93b1ccb0 458c41a8 \
         5198c663"
    );
}

#[test]
fn a_seed_gives_the_same_map_in_every_language() {
    let level =
        MapRecipe::new(80, 50).preset(Preset::Caverns).seed(crate::parse_seed("dragon").unwrap());
    let level = level.floor(0.4..=0.5).passage_width(2).border(2).min_region(5);
    let chunk = MapRecipe::new(64, 64).preset(Preset::HexCaves).seed(u64::MAX).connect(true);
    let passes = [(rule("B5678/S45678"), 2), (rule("M,2/12-/13-"), 1)];
    let wrapped =
        MapRecipe::new(48, 32).passes(passes).edges(Edges::Wrap).scale(2).connected(false);
    for (name, recipe) in [
        ("level", level.mask_at(&pattern("#..#\n#..#\n"), 10, 12).outlines(2)),
        ("chunk", chunk.generations(3).fill(0.52).at(-(1 << 40), 77).outlines(1)),
        ("wrapped", wrapped.outlines(0)),
    ] {
        let (map, mut numbers) = (layered(recipe).spawns(6).grow().unwrap(), Vec::<i64>::new());
        for &layer in &Layer::ALL[..5] {
            numbers.extend(places(&map).map(|(x, y)| i64::from(map.number(layer, x, y).unwrap())));
        }
        let ends = [map.entrance(), map.exit(), map.roomy_entrance(), map.roomy_exit()]
            .map(Option::unwrap);
        numbers.extend(ends.iter().chain(map.spawns().unwrap()).flat_map(|&(x, y)| [x, y]));
        for outline in map.outlines().unwrap() {
            numbers.push(outline.len() as i64);
            numbers.extend(outline.iter().flat_map(|&(x, y)| [x, y]).map(|it| (it * 64.0) as i64));
        }
        let line = format!("{name} {:08x}", fnv(numbers.into_iter().map(|it| it as u32)));
        assert!(include_str!("../../../tests/same-maps.txt").contains(&line), "{line}");
    }
}
