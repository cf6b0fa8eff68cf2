//! Recipes for maps.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use yester::{MapRecipe, Pattern, Rule};

use crate::boundary::{Result, YesterStatus, give, given, guard, text};
use crate::rule::YesterRule;

/// How to grow a map. It is checked when the map is grown. It gives the same map on every platform, in
/// every language and in every release.
pub struct YesterRecipe {
    pub(crate) recipe: MapRecipe,
    passes: Vec<(Rule, u64)>,
}

/// A cell, from the top left.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct YesterCell {
    /// Its column.
    pub x: i64,
    /// Its row.
    pub y: i64,
}

fn change(
    recipe: Option<&mut YesterRecipe>,
    change: impl FnOnce(MapRecipe) -> Result<MapRecipe>,
) -> YesterStatus {
    guard(|| {
        let recipe = &mut given(recipe, "the recipe")?.recipe;
        *recipe = change(recipe.clone())?;
        Ok(())
    })
}

/// The seed that a word stands for, or a number that is written out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn yester_parse_seed(
    word: *const c_char,
    seed: Option<&mut MaybeUninit<u64>>,
) -> YesterStatus {
    give(seed, || Ok(yester::parse_seed(unsafe { text(word, "the word") }?)?))
}

/// Makes a recipe with seed 0. The `preset` is "caves", "caverns", "tunnels", "islands", "maze", "forest"
/// or "hex-caves". By default the map has a solid border, and its floor is connected.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn yester_recipe_new(
    width: usize,
    height: usize,
    preset: *const c_char,
    recipe: Option<&mut MaybeUninit<Box<YesterRecipe>>>,
) -> YesterStatus {
    give(recipe, || {
        let recipe =
            MapRecipe::new(width, height).preset(unsafe { text(preset, "the preset") }?.parse()?);
        Ok(Box::new(YesterRecipe { recipe, passes: Vec::new() }))
    })
}

/// Frees a recipe.
#[unsafe(no_mangle)]
pub extern "C" fn yester_recipe_free(recipe: Option<Box<YesterRecipe>>) {
    drop(recipe);
}

/// Adds so many generations of a rule, in which live cells are walls. The first replaces the preset's.
#[unsafe(no_mangle)]
pub extern "C" fn yester_recipe_add_pass(
    recipe: Option<&mut YesterRecipe>,
    rule: Option<&YesterRule>,
    generations: u64,
) -> YesterStatus {
    guard(|| {
        let YesterRecipe { recipe, passes } = given(recipe, "the recipe")?;
        passes.push((given(rule, "the rule")?.rule.clone(), generations));
        *recipe = recipe.clone().passes(passes.clone());
        Ok(())
    })
}

/// Pins cells, from lines in which # is wall, . is floor and ? is free. `at` is its top-left cell. If that
/// is null, it is centred in a map and at 0,0 in an endless world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn yester_recipe_add_mask(
    recipe: Option<&mut YesterRecipe>,
    mask: *const c_char,
    at: Option<&YesterCell>,
) -> YesterStatus {
    change(recipe, |it| {
        let mask: Pattern = unsafe { text(mask, "the mask") }?.parse()?;
        Ok(match at {
            Some(at) => it.mask_at(&mask, at.x, at.y),
            None => it.mask(&mask),
        })
    })
}

/// Picks the map.
#[unsafe(no_mangle)]
pub extern "C" fn yester_recipe_seed(recipe: Option<&mut YesterRecipe>, seed: u64) -> YesterStatus {
    change(recipe, |it| Ok(it.seed(seed)))
}

/// The share of wall in the first noise.
#[unsafe(no_mangle)]
pub extern "C" fn yester_recipe_fill(
    recipe: Option<&mut YesterRecipe>,
    share: f64,
) -> YesterStatus {
    change(recipe, |it| Ok(it.fill(share)))
}

/// The generations of the first pass.
#[unsafe(no_mangle)]
pub extern "C" fn yester_recipe_generations(
    recipe: Option<&mut YesterRecipe>,
    generations: u64,
) -> YesterStatus {
    change(recipe, |it| Ok(it.generations(generations)))
}

/// What the rule meets beyond the map: "live" (wall, the default), "dead", "wrap" or "open".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn yester_recipe_edges(
    recipe: Option<&mut YesterRecipe>,
    edges: *const c_char,
) -> YesterStatus {
    change(recipe, |it| Ok(it.edges(unsafe { text(edges, "edges") }?.parse()?)))
}

/// Makes each cell of the automaton a square of this side.
#[unsafe(no_mangle)]
pub extern "C" fn yester_recipe_scale(
    recipe: Option<&mut YesterRecipe>,
    side: u32,
) -> YesterStatus {
    change(recipe, |it| Ok(it.scale(side)))
}

/// Keeps the floor's share of all cells in this range.
#[unsafe(no_mangle)]
pub extern "C" fn yester_recipe_floor(
    recipe: Option<&mut YesterRecipe>,
    least: f64,
    most: f64,
) -> YesterStatus {
    change(recipe, |it| Ok(it.floor(least..=most)))
}

/// Lets a square of this side reach all the floor.
#[unsafe(no_mangle)]
pub extern "C" fn yester_recipe_passage_width(
    recipe: Option<&mut YesterRecipe>,
    cells: u32,
) -> YesterStatus {
    change(recipe, |it| Ok(it.passage_width(cells)))
}

/// Makes so many cells on each side wall.
#[unsafe(no_mangle)]
pub extern "C" fn yester_recipe_border(
    recipe: Option<&mut YesterRecipe>,
    cells: u32,
) -> YesterStatus {
    change(recipe, |it| Ok(it.border(cells)))
}

/// Fills in smaller regions of floor. At 0 every speck is left.
#[unsafe(no_mangle)]
pub extern "C" fn yester_recipe_min_region(
    recipe: Option<&mut YesterRecipe>,
    cells: u32,
) -> YesterStatus {
    change(recipe, |it| Ok(it.min_region(cells)))
}

/// Whether tunnels join a finite map's floor, as by default they do.
#[unsafe(no_mangle)]
pub extern "C" fn yester_recipe_connected(
    recipe: Option<&mut YesterRecipe>,
    is_connected: bool,
) -> YesterStatus {
    change(recipe, |it| Ok(it.connected(is_connected)))
}

/// Whether tunnels join all the floor of the endless world. By default they do not.
#[unsafe(no_mangle)]
pub extern "C" fn yester_recipe_connect(
    recipe: Option<&mut YesterRecipe>,
    is_connected: bool,
) -> YesterStatus {
    change(recipe, |it| Ok(it.connect(is_connected)))
}

/// Asks for kinds of terrain, from the deepest floor to the deepest wall, with their shares of all cells:
/// "grass:40%,sand:10%,sea:50%". With a / for one comma, those before it share the floor, and the others
/// the wall.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn yester_recipe_terrain(
    recipe: Option<&mut YesterRecipe>,
    kinds: *const c_char,
) -> YesterStatus {
    change(recipe, |it| Ok(it.terrain(unsafe { text(kinds, "the terrain") }?.parse()?)))
}

/// Asks for each wall's tile.
#[unsafe(no_mangle)]
pub extern "C" fn yester_recipe_autotile(
    recipe: Option<&mut YesterRecipe>,
    is_wanted: bool,
) -> YesterStatus {
    change(recipe, |it| Ok(it.autotile(is_wanted)))
}

/// Asks for each cell's distances from the wall and from the entrance.
#[unsafe(no_mangle)]
pub extern "C" fn yester_recipe_distances(
    recipe: Option<&mut YesterRecipe>,
    is_wanted: bool,
) -> YesterStatus {
    change(recipe, |it| Ok(it.distances(is_wanted)))
}

/// Asks for outlines, whose corners are cut so many times, from 0 to 4.
#[unsafe(no_mangle)]
pub extern "C" fn yester_recipe_outlines(
    recipe: Option<&mut YesterRecipe>,
    smoothing: u32,
) -> YesterStatus {
    change(recipe, |it| Ok(it.outlines(smoothing)))
}

/// Asks for so many cells of floor, spread apart, with room for the passage width.
#[unsafe(no_mangle)]
pub extern "C" fn yester_recipe_spawns(
    recipe: Option<&mut YesterRecipe>,
    count: usize,
) -> YesterStatus {
    change(recipe, |it| Ok(it.spawns(count)))
}
