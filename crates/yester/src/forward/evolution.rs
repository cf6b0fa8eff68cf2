//! A pattern that is being stepped, on a board or on the open plane.

use super::Universe;
use crate::control::require_room;
use crate::pattern::Cells;
use crate::{Board, Control, Edges, Pattern, Result};

/// The most copies of a board that its users hold at once.
const COPIES: u64 = 4;

enum Space {
    Board(Board),
    Plane(Box<Universe>),
}

/// For work that looks at many generations: the engine lives on between its steps.
pub(crate) struct Evolution {
    space: Space,
    /// All of the pattern but its cells.
    template: Pattern,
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
        let space = match pattern.edges {
            Edges::Open => Space::Plane(Box::new(Universe::new(pattern)?)),
            _ => Space::Board(pattern.to_board()?),
        };
        Ok(Self { space, template: pattern.without_cells() })
    }

    pub(crate) fn step(&mut self, generations: u64, control: &Control<'_>) -> Result<()> {
        match &mut self.space {
            Space::Board(board) => board.step_with(&self.template.rule, generations, control),
            Space::Plane(universe) => universe.step_with(generations, control),
        }
    }

    pub(super) fn population(&self) -> u128 {
        match &self.space {
            Space::Board(board) => board.population().into(),
            Space::Plane(universe) => universe.population(),
        }
    }

    /// Whether the open plane is alive far away.
    pub(super) fn background(&self) -> bool {
        matches!(&self.space, Space::Plane(universe) if universe.background())
    }

    pub(crate) fn to_pattern(&self) -> Result<Pattern> {
        let now = match &self.space {
            Space::Board(board) => board.clone().into(),
            Space::Plane(universe) => universe.to_pattern()?,
        };
        let mut pattern = self.template.clone();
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
        self.marks = None;
        let grid = self.cells.grid_mut()?;
        if grid.rect() != self.frame {
            *grid = grid.reframed(self.frame)?;
        }
        // The cells are moved and not copied, since a copy of a large board might not fit beside
        // them.
        let mut board = Board { grid: std::mem::take(grid), edges: self.edges };
        let stepped = board.step_with(&self.rule, generations, control);
        *grid = board.grid;
        stepped
    }
}
