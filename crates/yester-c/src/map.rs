//! Maps and chunks.

use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;

use yester::{Control, Map, MapRecipe};

use crate::board::area;
use crate::boundary::{Result, YesterStatus, c_text, fill, give, given, guard, invalid};
use crate::recipe::{YesterCell, YesterRecipe};

/// Walls and floor, with the layers that its recipe asked for. Its top-left cell is 0,0, in a chunk too.
pub struct YesterMap {
    map: Map,
    kinds: Vec<CString>,
    warning: CString,
}

/// What a map is. Where a chunk has no such cell, a place is -1,-1.
#[repr(C)]
pub struct YesterMapInfo {
    /// Its columns.
    pub width: usize,
    /// Its rows.
    pub height: usize,
    /// The share of its cells that are floor.
    pub floor: f64,
    /// The separate parts of the floor.
    pub regions: usize,
    /// A cell of the largest part.
    pub entrance: YesterCell,
    /// A cell at the far end of that part.
    pub exit: YesterCell,
    /// The nearest cell to the entrance that has room for the passage width.
    pub roomy_entrance: YesterCell,
    /// The same for the exit.
    pub roomy_exit: YesterCell,
    /// The steps from the entrance to the exit.
    pub distance: u64,
    /// Its kinds of terrain.
    pub kinds: usize,
    /// Its spawns. A chunk may have fewer than were asked for.
    pub spawns: usize,
    /// Its outlines.
    pub outlines: usize,
    /// The corners of them all.
    pub corners: usize,
    /// Empty, or something that you should know. It lasts as long as the map.
    pub warning: *const c_char,
    /// If so, odd rows lie half a cell to the right; in a chunk, those that are odd in the world.
    pub is_hexagonal: bool,
}

/// A corner of an outline. Cell 0,0 has its middle at 0.5,0.5.
#[repr(C)]
pub struct YesterPoint {
    /// In columns.
    pub x: f32,
    /// In rows, downwards.
    pub y: f32,
}

fn grow(recipe: &MapRecipe) -> Result<Box<YesterMap>> {
    let map = recipe.grow_with(&Control::new().threads(1))?;
    let warnings: Vec<_> = map.warnings().iter().map(ToString::to_string).collect();
    let kinds = map.terrain_names().iter().map(|name| c_text(name)).collect();
    Ok(Box::new(YesterMap { kinds, warning: c_text(&warnings.join("\n")), map }))
}

fn part<'a, T>(
    map: Option<&'a YesterMap>,
    name: &str,
    part: fn(&Map) -> Option<&[T]>,
) -> Result<&'a [T]> {
    let missing = || invalid(format!("this map's recipe did not ask for {name}"));
    part(&given(map, "the map")?.map).ok_or_else(missing)
}

unsafe fn copy<T: Copy>(layer: &[T], buffer: *mut T, room: usize) -> Result<()> {
    unsafe { fill((buffer, room), layer.len(), layer.iter().copied()) }
}

/// Grows a finite map.
#[unsafe(no_mangle)]
pub extern "C" fn yester_map_grow(
    recipe: Option<&YesterRecipe>,
    map: Option<&mut MaybeUninit<Box<YesterMap>>>,
) -> YesterStatus {
    give(map, || grow(&given(recipe, "the recipe")?.recipe))
}

/// Grows the chunk of an endless world whose top-left cell is `x`, `y`. It matches its neighbours.
#[unsafe(no_mangle)]
pub extern "C" fn yester_map_grow_chunk(
    recipe: Option<&YesterRecipe>,
    x: i64,
    y: i64,
    map: Option<&mut MaybeUninit<Box<YesterMap>>>,
) -> YesterStatus {
    give(map, || grow(&given(recipe, "the recipe")?.recipe.clone().at(x, y)))
}

/// Frees a map.
#[unsafe(no_mangle)]
pub extern "C" fn yester_map_free(map: Option<Box<YesterMap>>) {
    drop(map);
}

/// Describes a map.
#[unsafe(no_mangle)]
pub extern "C" fn yester_map_info(
    map: Option<&YesterMap>,
    info: Option<&mut MaybeUninit<YesterMapInfo>>,
) -> YesterStatus {
    give(info, || {
        let YesterMap { map, kinds, warning } = given(map, "the map")?;
        let cell = |place: Option<(i64, i64)>| {
            place.map_or(YesterCell { x: -1, y: -1 }, |(x, y)| YesterCell { x, y })
        };
        let outlines = map.outlines().unwrap_or_default();
        Ok(YesterMapInfo {
            width: map.width(),
            height: map.height(),
            floor: map.floor(),
            regions: map.regions().len(),
            entrance: cell(map.entrance()),
            exit: cell(map.exit()),
            roomy_entrance: cell(map.roomy_entrance()),
            roomy_exit: cell(map.roomy_exit()),
            distance: map.distance(),
            kinds: kinds.len(),
            spawns: map.spawns().map_or(0, <[_]>::len),
            outlines: outlines.len(),
            corners: outlines.iter().map(Vec::len).sum(),
            warning: warning.as_ptr(),
            is_hexagonal: map.is_hexagonal(),
        })
    })
}

/// Copies its cells: 1 for wall and 0 for floor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn yester_map_walls(
    map: Option<&YesterMap>,
    cells: *mut u8,
    room: usize,
) -> YesterStatus {
    guard(|| {
        let map = &given(map, "the map")?.map;
        unsafe { fill((cells, room), area(map.width(), map.height()), map.to_rows().concat()) }
    })
}

/// The name of a kind of terrain. It lasts as long as the map.
#[unsafe(no_mangle)]
pub extern "C" fn yester_map_terrain_name(
    map: Option<&YesterMap>,
    kind: usize,
    name: Option<&mut MaybeUninit<*const c_char>>,
) -> YesterStatus {
    give(name, || {
        let kinds = &given(map, "the map")?.kinds;
        let missing =
            || invalid(format!("the map has {} kinds of terrain, and no kind {kind}", kinds.len()));
        Ok(kinds.get(kind).ok_or_else(missing)?.as_ptr())
    })
}

/// Copies each cell's kind of terrain, numbered from 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn yester_map_terrain(
    map: Option<&YesterMap>,
    cells: *mut u8,
    room: usize,
) -> YesterStatus {
    guard(|| unsafe { copy(part(map, "terrain", Map::terrain)?, cells, room) })
}

/// Copies each wall's tile, of 47 for squares and 64 for hexagons. Floor has -1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn yester_map_autotile(
    map: Option<&YesterMap>,
    cells: *mut i8,
    room: usize,
) -> YesterStatus {
    guard(|| unsafe { copy(part(map, "autotile", Map::autotile)?, cells, room) })
}

/// Copies each cell's steps from the nearest wall. In a chunk, or a map that wraps, they are at most 16.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn yester_map_wall_distance(
    map: Option<&YesterMap>,
    cells: *mut u16,
    room: usize,
) -> YesterStatus {
    guard(|| unsafe { copy(part(map, "distances", Map::wall_distance)?, cells, room) })
}

/// Copies each cell's steps from the entrance, or -1 where there is no way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn yester_map_entrance_distance(
    map: Option<&YesterMap>,
    cells: *mut i32,
    room: usize,
) -> YesterStatus {
    guard(|| unsafe { copy(part(map, "distances", Map::entrance_distance)?, cells, room) })
}

/// Copies its spawns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn yester_map_spawns(
    map: Option<&YesterMap>,
    cells: *mut YesterCell,
    room: usize,
) -> YesterStatus {
    guard(|| {
        let spawns = part(map, "spawns", Map::spawns)?;
        unsafe {
            fill((cells, room), spawns.len(), spawns.iter().map(|&(x, y)| YesterCell { x, y }))
        }
    })
}

/// Copies the number of corners in each outline.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn yester_map_outline_sizes(
    map: Option<&YesterMap>,
    sizes: *mut usize,
    room: usize,
) -> YesterStatus {
    guard(|| {
        let outlines = part(map, "outlines", Map::outlines)?;
        unsafe { fill((sizes, room), outlines.len(), outlines.iter().map(Vec::len)) }
    })
}

/// Copies the corners of one outline after another. Each is closed, and has the floor on its right.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn yester_map_outline_corners(
    map: Option<&YesterMap>,
    corners: *mut YesterPoint,
    room: usize,
) -> YesterStatus {
    guard(|| {
        let all = part(map, "outlines", Map::outlines)?.iter().flatten();
        unsafe {
            fill((corners, room), all.clone().count(), all.map(|&(x, y)| YesterPoint { x, y }))
        }
    })
}
