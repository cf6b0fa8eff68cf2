//! The connected world.

use super::*;

/// No way between two cells needs to stray further than this from the rectangle around them.
const STRAY: i64 = 32 + 3 * 8;

fn world(preset: Preset, seed: u64, width: u32, (columns, rows): (i64, i64)) -> MapRecipe {
    let recipe = MapRecipe::new(columns as usize, rows as usize).preset(preset).seed(seed);
    recipe.scale(1).passage_width(width).connect(true)
}

/// Whether a square of this side can slide to all the floor that is `margin` cells or more from the edge.
fn middle_is_passable(map: &Map, width: i64, margin: i64) -> bool {
    let (columns, rows) = (map.width() as i64, map.height() as i64);
    let square = |(x, y): Place| (0..width * width).map(move |i| (x + i % width, y + i / width));
    let fits = |place| square(place).all(|(x, y)| !map.is_wall(x, y));
    let is_middle = |&(x, y): &Place| x.min(y).min(columns - 1 - x).min(rows - 1 - y) >= margin;
    let mut reached = vec![false; (columns * rows) as usize];
    let mut covered = reached.clone();
    let mut stack = Vec::from_iter(places(map).filter(is_middle).find(|&it| fits(it)));
    while let Some((x, y)) = stack.pop() {
        if fits((x, y)) && !std::mem::replace(&mut reached[(y * columns + x) as usize], true) {
            square((x, y)).for_each(|(x, y)| covered[(y * columns + x) as usize] = true);
            stack.extend(sides((x, y)));
        }
    }
    let mut middle = places(map).filter(is_middle);
    covered.contains(&true)
        && middle.all(|(x, y)| map.is_wall(x, y) != covered[(y * columns + x) as usize])
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn all_its_floor_is_joined(
        (preset, seed, width) in (select(Preset::ALL), any::<u64>(), 1..=4_u32),
        fill in prop::option::weighted(0.3, select(&[0.0, 0.3, 0.62, 1.0][..])),
        (left, top) in (any_corner(), any_corner()),
    ) {
        let recipe = fill.into_iter().fold(world(preset, seed, width, (250, 230)), MapRecipe::fill);
        let map = recipe.at(left, top).grow()?;
        prop_assert!(middle_is_passable(&map, width.into(), STRAY), "{map}");
    }

    #[test]
    fn its_seams_match(
        (preset, seed, width, scale) in (select(Preset::ALL), any::<u64>(), 1..=6_u32, 1..=2_u32),
        min_region in prop::option::of(0..40_u32),
        (left, top) in (any_corner(), any_corner()),
        parts in prop::collection::vec((0..120_i64, 0..120_i64, 1..=40_i64, 1..=40_i64), 6),
    ) {
        let chunk = |size, x, y| {
            let recipe = world(preset, seed, width, size).scale(scale);
            min_region.into_iter().fold(recipe, MapRecipe::min_region).at(x, y).grow()
        };
        let whole = chunk((160, 160), left, top)?;
        for (dx, dy, columns, rows) in parts {
            let part = chunk((columns, rows), left + dx, top + dy)?;
            prop_assert!(places(&part).all(|(x, y)| part.is_wall(x, y) == whole.is_wall(x + dx, y + dy)));
        }
    }

    #[test]
    fn masks_are_kept_and_gone_around(
        (preset, seed, width) in (select(Preset::ALL), any::<u64>(), 1..=3_u32),
        (vault, wall, cell) in ((-50..50_i64, -50..-8_i64), (-60..-50_i64, 0..4_i64), (-50..50_i64, 6..50_i64)),
        (dx, dy) in (0..300_i64, 0..300_i64),
    ) {
        // A room with a door, a wall that is longer than a block, and a sealed room that is left free.
        let masks = [
            (pattern(&VAULT.replacen("####.####", "###...###", 1)), vault),
            (pattern(&format!("{0}\n{0}\n", "#".repeat(110))), wall),
            (pattern(&format!("########\n{}########\n", "#??????#\n".repeat(6))), cell),
        ];
        let chunk = |side, x, y| {
            let recipe = world(preset, seed, width, (side, side)).at(x, y);
            masks.iter().fold(recipe, |it, (mask, (x, y))| it.mask_at(mask, *x, *y)).grow()
        };
        let (whole, part) = (chunk(340, -170, -170)?, chunk(40, dx - 170, dy - 170)?);
        prop_assert!(masks.iter().all(|(mask, (x, y))| keeps(&whole, mask, (x + 170, y + 170))));
        prop_assert!(middle_is_passable(&whole, width.into(), 80), "{whole}");
        prop_assert!(places(&part).all(|(x, y)| part.is_wall(x, y) == whole.is_wall(x + dx, y + dy)));
    }

    #[test]
    fn joining_only_digs(recipe in any_recipe(1..120), (x, y) in (any_corner(), any_corner())) {
        let (loose, joined) = (recipe.clone().at(x, y).grow()?, recipe.at(x, y).connect(true).grow()?);
        prop_assert!(floor(&loose).is_subset(&floor(&joined)));
    }
}

#[test]
fn the_presets_whose_worlds_are_in_pieces_warn() {
    for &preset in Preset::ALL {
        let recipe = MapRecipe::new(600, 600).preset(preset).at(0, 0);
        let largest = |map: &Map| map.regions()[0].cells as f64 / (map.floor() * 360_000.0);
        let loose = recipe.grow().unwrap();
        assert_eq!(loose.warnings().len(), usize::from(largest(&loose) < 0.7), "{preset}");
        assert!(recipe.clone().connected(false).grow().unwrap().warnings().is_empty());
        let joined = recipe.connect(true).grow().unwrap();
        assert!(joined.warnings().is_empty() && largest(&joined) > 0.97, "{preset}");
    }
}
