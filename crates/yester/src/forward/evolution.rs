//! A pattern on its way through time, on a board or on the open plane.

use super::Universe;
use crate::control::require_room;
use crate::pattern::Cells;
use crate::{Board, Control, Edges, Pattern, Result};

/// The most copies of a board that its users hold at once.
const COPIES: u64 = 4;

enum World {
    Board(Board),
    Plane(Box<Universe>),
}

/// For work that looks at many generations: the engine lives on between its steps.
pub(crate) struct Evolution {
    world: World,
    /// All of the pattern but its cells.
    shell: Pattern,
}

impl Evolution {
    /// Fails if a cell is undecided.
    pub(crate) fn new(pattern: &Pattern) -> Result<Self> {
        let bytes = match (&pattern.cells, pattern.edges) {
            (Cells::Grid(grid), Edges::Open) => 8 * grid.words().len() as u64,
            (_, Edges::Open) => 0,
            _ => COPIES * (pattern.frame.area() / 8),
        };
        require_room(bytes, "copies of these cells do")?;
        let world = match pattern.edges {
            Edges::Open => World::Plane(Box::new(Universe::new(pattern)?)),
            _ => World::Board(pattern.to_board()?),
        };
        Ok(Self { world, shell: pattern.without_cells() })
    }

    pub(crate) fn step(&mut self, generations: u64, control: &Control<'_>) -> Result<()> {
        match &mut self.world {
            World::Board(board) => board.step_with(&self.shell.rule, generations, control),
            World::Plane(universe) => universe.step_with(generations, control),
        }
    }

    pub(super) fn population(&self) -> u128 {
        match &self.world {
            World::Board(board) => board.population().into(),
            World::Plane(universe) => universe.population(),
        }
    }

    /// Whether the open plane is alive far away.
    pub(super) fn background(&self) -> bool {
        matches!(&self.world, World::Plane(universe) if universe.background())
    }

    pub(crate) fn to_pattern(&self) -> Result<Pattern> {
        let now = match &self.world {
            World::Board(board) => board.clone().into(),
            World::Plane(universe) => universe.to_pattern()?,
        };
        let mut pattern = self.shell.clone();
        (pattern.frame, pattern.cells, pattern.background) = (now.frame, now.cells, now.background);
        Ok(pattern)
    }
}

impl Pattern {
    /// Steps the pattern under its own rule and edges. On the open plane its rectangle becomes the
    /// bounding box of its cells. Fails if a cell is undecided, or as [`Universe::step`] does.
    pub fn step(&mut self, generations: u64) -> Result<()> {
        self.step_with(generations, &Control::new())
    }

    /// As [`step`](Self::step), under `control`. When that cancels the work, the pattern is left at
    /// the generation that was last reported as progress.
    pub fn step_with(&mut self, generations: u64, control: &Control<'_>) -> Result<()> {
        self.require_decided()?;
        if generations == 0 {
            return Ok(());
        }
        if self.edges == Edges::Open {
            let mut evolution = Evolution::new(self)?;
            let stepped = evolution.step(generations, control);
            if matches!(stepped, Ok(()) | Err(crate::Error::Cancelled)) {
                *self = evolution.to_pattern()?;
            }
            return stepped;
        }
        let grid = self.cells.grid_mut()?;
        if grid.rect() != self.frame {
            *grid = grid.reframed(self.frame)?;
        }
        // The cells are lent, since a copy of a large board might not fit beside them.
        let mut board = Board { grid: std::mem::take(grid), edges: self.edges };
        let stepped = board.step_with(&self.rule, generations, control);
        *grid = board.grid;
        stepped
    }
}
