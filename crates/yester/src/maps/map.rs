//! A finished map.

use std::fmt::{self, Write};

use super::layers::{Area, Layers, nearest};
use super::regions::{Adjacency, Regions};
use super::walk::Endpoints;
use super::{Layer, Preset, Region};
use crate::board::Grid;
use crate::{Board, Cancel, Cell, Edges, Pattern, Result, Rule, Warning};

/// Walls and floor, from a [`MapRecipe`](super::MapRecipe). Its top-left cell is 0,0, in a chunk too.
///
/// It has the layers that its recipe asked for. Each of those is a number for each cell, row by row.
///
/// It prints as rows of `#` for wall and `.` for floor.
#[derive(Clone, PartialEq)]
pub struct Map {
    pub(super) walls: Board,
    position: (i64, i64),
    pub(super) adjacency: Adjacency,
    regions: Regions,
    ends: Option<Endpoints>,
    roomy_ends: [Option<(i64, i64)>; 2],
    pub(super) layers: Layers,
    pub(super) origin: Origin,
}

/// How a map was grown.
#[derive(Clone, PartialEq)]
pub(super) struct Origin {
    pub(super) preset: Preset,
    pub(super) seed: u64,
    pub(super) fill: f64,
    pub(super) passes: Vec<(Rule, u64)>,
    pub(super) passage_width: u32,
    pub(super) warnings: Vec<Warning>,
}

impl Map {
    /// It has no layers yet.
    pub(super) fn new(area: &Area, roomy: &Grid, origin: Origin, cancel: &Cancel) -> Result<Self> {
        let Area { rect, position, adjacency, .. } = *area;
        let floor = area.floor.reframed(rect)?;
        let regions = Regions::new(&floor, adjacency, cancel)?;
        let ends =
            regions.list.first().map(|it| Endpoints::new(&floor, it.first, adjacency, cancel));
        let ends = ends.transpose()?;
        let is_wanted = |x, y| roomy.get(x, y) && regions.at(x, y) == Some(0);
        let roomy_ends = ends.map_or([None; 2], |ends| {
            [ends.entrance, ends.exit].map(|end| nearest(end, rect, &is_wanted))
        });
        let (walls, layers) =
            (Board { grid: floor.inverted(), edges: Edges::Live }, Layers::default());
        Ok(Self { walls, position, adjacency, regions, ends, roomy_ends, layers, origin })
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.walls.width()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.walls.height()
    }

    /// Where a chunk's top-left cell is in its world. For any other map it is 0, 0.
    pub fn position(&self) -> (i64, i64) {
        self.position
    }

    /// Whether the cell in column `x` and row `y` is wall. All are, off the map.
    pub fn is_wall(&self, x: i64, y: i64) -> bool {
        self.walls.get(x, y)
    }

    /// Whether its cells are hexagons. They have a point at the top, and odd rows lie half a cell to
    /// the right; in a chunk, those that are odd in the world.
    pub fn is_hexagonal(&self) -> bool {
        self.adjacency != Adjacency::Sides
    }

    /// The share of its cells that are floor.
    pub fn floor(&self) -> f64 {
        let area = self.walls.grid.rect().area();
        (area - self.walls.population()) as f64 / area as f64
    }

    /// The parts of the floor, largest first. Cells are connected across their four or six sides.
    pub fn regions(&self) -> &[Region] {
        &self.regions.list
    }

    /// The index in [`regions`](Self::regions) of a cell of floor.
    pub fn region_at(&self, x: i64, y: i64) -> Option<usize> {
        self.regions.at(x, y)
    }

    /// A cell of the largest region, as far as can be from the exit. Only a chunk may have no floor,
    /// and so no entrance.
    pub fn entrance(&self) -> Option<(i64, i64)> {
        self.ends.map(|ends| ends.entrance)
    }

    /// A cell at the far end of that region.
    pub fn exit(&self) -> Option<(i64, i64)> {
        self.ends.map(|ends| ends.exit)
    }

    /// The steps in the shortest walk from the entrance to the exit.
    pub fn distance(&self) -> u64 {
        self.ends.map_or(0, |ends| ends.distance)
    }

    /// The cell nearest the entrance that is the middle of a square of floor as wide as the passages.
    /// Of an even square's four middles it is the top-left one. Only a chunk may have none.
    pub fn roomy_entrance(&self) -> Option<(i64, i64)> {
        self.roomy_ends[0]
    }

    /// The same for the exit.
    pub fn roomy_exit(&self) -> Option<(i64, i64)> {
        self.roomy_ends[1]
    }

    /// Cells with as much room as the [roomy entrance](Self::roomy_entrance), spread over all the floor.
    pub fn spawns(&self) -> Option<&[(i64, i64)]> {
        self.layers.spawns.as_deref()
    }

    /// Each cell's kind of terrain, as an index in [`terrain_names`](Self::terrain_names).
    pub fn terrain(&self) -> Option<&[u8]> {
        self.layers.terrain.as_ref().map(|it| &it.cells[..])
    }

    /// The kinds of terrain, from the deepest floor to the deepest wall.
    pub fn terrain_names(&self) -> &[String] {
        self.layers.terrain.as_ref().map_or(&[], |it| &it.names)
    }

    /// Each wall's tile, and -1 for floor. A square has 47 tiles, and a hexagon 64.
    ///
    /// They are in the order of their masks, which have a bit for each neighbour that is wall,
    /// clockwise from the top. A corner counts only if both sides next to it are wall.
    pub fn autotile(&self) -> Option<&[i8]> {
        self.layers.autotile.as_deref()
    }

    /// The steps from each cell to the nearest wall. In a chunk, or a map that wraps, it counts no
    /// higher than 16.
    pub fn wall_distance(&self) -> Option<&[u16]> {
        self.layers.wall_distance.as_deref()
    }

    /// The steps in the shortest walk from the entrance to each cell, or -1 where there is none.
    pub fn entrance_distance(&self) -> Option<&[i32]> {
        self.layers.entrance_distance.as_deref()
    }

    /// Closed polygons between wall and floor, as their corners. The floor is on the right of each side,
    /// with y downwards. Cell 0,0 has its middle at 0.5,0.5.
    ///
    /// In a chunk, or a map that wraps, a polygon that meets the edge closes through the rock.
    pub fn outlines(&self) -> Option<&[Vec<(f32, f32)>]> {
        self.layers.outlines.as_deref()
    }

    /// Whether it has this layer.
    pub fn has(&self, layer: Layer) -> bool {
        self.number(layer, 0, 0).is_some()
    }

    /// A layer's number for a cell of the map.
    pub(super) fn number(&self, layer: Layer, x: i64, y: i64) -> Option<i32> {
        let at = y as usize * self.width() + x as usize;
        Some(match layer {
            Layer::Walls => self.is_wall(x, y).into(),
            Layer::Terrain => self.terrain()?[at].into(),
            Layer::Autotile => self.autotile()?[at].into(),
            Layer::WallDistance => self.wall_distance()?[at].into(),
            Layer::EntranceDistance => self.entrance_distance()?[at],
        })
    }

    /// What a user should hear about it: that its endless world is in pieces.
    pub fn warnings(&self) -> &[Warning] {
        &self.origin.warnings
    }

    /// The preset that it was grown from.
    pub fn preset(&self) -> Preset {
        self.origin.preset
    }

    /// Its seed.
    pub fn seed(&self) -> u64 {
        self.origin.seed
    }

    /// The share of wall in its first noise. A range of floor may have changed the one asked for.
    pub fn fill(&self) -> f64 {
        self.origin.fill
    }

    /// The rules that grew it, each with its generations. There is at least one.
    pub fn passes(&self) -> &[(Rule, u64)] {
        &self.origin.passes
    }

    /// The rows, top first, with 1 for wall and 0 for floor.
    pub fn to_rows<C: Cell>(&self) -> Vec<Vec<C>> {
        self.walls.to_rows()
    }

    /// The walls as the live cells of a Life board with dead edges, for writing in any format.
    pub fn to_pattern(&self) -> Pattern {
        Board { edges: Edges::Dead, ..self.walls.clone() }.into()
    }
}

impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rect = self.walls.grid.rect();
        rect.rows().try_for_each(|y| {
            let row = rect.columns().map(|x| if self.is_wall(x, y) { '#' } else { '.' });
            f.write_str(&row.collect::<String>()).and_then(|()| f.write_char('\n'))
        })
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Map of {} from seed {}: {:?}", self.preset(), self.seed(), self.walls)
    }
}
