//! Growing walls from noise.
//!
//! The automaton is stepped with a margin around the map. With live or dead edges, the margin is
//! pinned to that state. In an endless or wrapped world it is as wide as anything can travel in all
//! the passes, so what lies past it cannot affect the map.

use super::limits::require_within_limits;
use super::noise;
use crate::board::{Grid, Rect};
use crate::{Board, Control, Edges, Result, Rule};

/// Cells that the automaton may not change. No cell is in both grids, which have one rectangle.
#[derive(Clone, Default)]
pub(super) struct Pins {
    pub(super) walls: Grid,
    pub(super) floor: Grid,
}

impl Pins {
    fn changed(&self, change: impl Fn(&Grid) -> Result<Grid>) -> Result<Self> {
        Ok(Self { walls: change(&self.walls)?, floor: change(&self.floor)? })
    }

    pub(super) fn reframed(&self, rect: Rect) -> Result<Self> {
        self.changed(|grid| grid.reframed(rect))
    }

    fn apply(&self, walls: &mut Grid) {
        walls.add(&self.walls);
        walls.remove(&self.floor);
    }
}

#[derive(Clone, PartialEq)]
pub(super) struct Automaton {
    /// All are hexagonal, or none is.
    pub(super) passes: Vec<(Rule, u64)>,
    pub(super) seed: u64,
    pub(super) edges: Edges,
    /// Cells of the map to a cell of the automaton, each way.
    pub(super) scale: i64,
    /// Whether the map is a part of an endless world.
    pub(super) is_chunk: bool,
}

impl Automaton {
    pub(super) fn is_hexagonal(&self) -> bool {
        self.passes[0].0.neighbourhood().lean() != 0
    }

    /// The rectangle of the map that can affect `rect`.
    pub(super) fn sources(&self, rect: Rect) -> Rect {
        rect.grown((self.margin() + 1) * self.scale)
    }

    pub(super) fn walls(
        &self,
        rect: Rect,
        fill: u32,
        pins: &Pins,
        control: &Control<'_>,
    ) -> Result<Grid> {
        let scale = self.scale;
        if scale == 1 {
            return self.evolve(rect, fill, pins, control);
        }
        let mut coarse = pins.changed(|fine| {
            let mut cells = Grid::new(shrunk(fine.rect(), scale))?;
            fine.ones()
                .for_each(|(x, y)| cells.set(x.div_euclid(scale), y.div_euclid(scale), true));
            Ok(cells)
        })?;
        coarse.floor.remove(&coarse.walls);
        let small = self.evolve(shrunk(rect, scale), fill, &coarse, control)?;
        let mut walls = Grid::new(rect)?;
        for y in rect.rows() {
            for run in small.runs(y.div_euclid(scale)) {
                walls.set_run(rect.x.max(run.start * scale)..rect.right().min(run.end * scale), y);
            }
        }
        pins.reframed(rect)?.apply(&mut walls);
        Ok(walls)
    }

    fn margin(&self) -> i64 {
        let passes = self.passes.iter().map(|(rule, steps)| (i64::from(rule.radius()), *steps));
        match self.edges {
            Edges::Dead | Edges::Live => passes.map(|(radius, _)| radius).max().unwrap_or(0),
            _ => passes.map(|(radius, steps)| radius * steps as i64).sum(),
        }
    }

    fn evolve(&self, rect: Rect, fill: u32, pins: &Pins, control: &Control<'_>) -> Result<Grid> {
        let outer = rect.grown(self.margin());
        if self.edges == Edges::Wrap || self.edges == Edges::Open {
            require_within_limits(outer, "with all that the passes can reach, the map")?;
        }
        let noise = |rect| noise::scatter(rect, fill, self.seed, self.is_chunk);
        let (mut walls, mut pins) = match self.edges {
            Edges::Wrap => {
                (repeated(&noise(rect)?, outer)?, pins.changed(|grid| repeated(grid, outer))?)
            }
            _ => (noise(outer)?, pins.reframed(outer)?),
        };
        match self.edges {
            Edges::Live => pins.walls.add(&Grid::around(rect, outer)?),
            Edges::Dead => pins.floor.add(&Grid::around(rect, outer)?),
            _ => {}
        }
        pins.apply(&mut walls);

        let is_pinned = pins.walls.population() + pins.floor.population() > 0;
        for (rule, steps) in &self.passes {
            let lean = rule.neighbourhood().lean();
            let pins = pins.changed(|grid| sheared(grid, lean, 1))?;
            let mut board = Board { grid: sheared(&walls, lean, 1)?, edges: Edges::Wrap };
            board.grid.shift(-outer.x, -outer.y);
            let (turns, generations) = if is_pinned { (*steps, 1) } else { (1, *steps) };
            for _ in 0..turns {
                board.step_with(rule, generations, control)?;
                pins.apply(&mut board.grid);
            }
            board.grid.shift(outer.x, outer.y);
            walls = sheared(&board.grid, lean, -1)?;
        }
        walls.reframed(rect)
    }
}

/// The squares of this side that a rectangle touches.
fn shrunk(rect: Rect, side: i64) -> Rect {
    let corner = |x: i64, y: i64| Rect::new(x.div_euclid(side), y.div_euclid(side), 1, 1);
    corner(rect.x, rect.y).union(corner(rect.right() - 1, rect.bottom() - 1))
}

/// A tile whose corner is 0,0, laid over a rectangle.
pub(super) fn repeated(tile: &Grid, over: Rect) -> Result<Grid> {
    let Rect { width, height, .. } = tile.rect();
    Grid::from_fn(over, |x, y| tile.get(x.rem_euclid(width), y.rem_euclid(height)))
}

/// Converts hexagons from a map's offset coordinates, where odd rows lie half a cell to the right,
/// to a rule's axial ones, where every row lies half a cell further along. With `way` -1 it
/// converts back. Rows are rotated, so that a tall map needs no wider board.
fn sheared(cells: &Grid, lean: i64, way: i64) -> Result<Grid> {
    let rect = cells.rect();
    if lean == 0 {
        return Ok(cells.clone());
    }
    let mut result = Grid::new(rect)?;
    for y in rect.rows() {
        let by = (way * ((y & 1) - lean * y) / 2).rem_euclid(rect.width);
        for (word, x) in result.row_mut(y).iter_mut().zip((rect.x - by..).step_by(64)) {
            *word = cells.word_at(x, y) | cells.word_at(x + rect.width, y);
        }
    }
    result.clear_padding();
    Ok(result)
}
