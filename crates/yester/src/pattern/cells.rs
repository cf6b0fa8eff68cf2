//! A finite set of cells: a grid where they are close together, and a tree where they are not.

use std::ops::Range;

use super::tree::{Block, Scattered, Tree};
use crate::Result;
use crate::board::{Grid, Rect};

/// What a node of a tree takes, with its summary, in 64-bit words.
const WORDS_PER_NODE: u64 = 8;
/// A grid of up to this many words (128 KiB) is kept even if a tree would be smaller, since it is
/// faster to read.
const SMALL_GRID_WORDS: u64 = 1 << 14;

#[derive(Clone)]
pub(crate) enum Cells {
    Grid(Grid),
    Tree(Tree),
}

type Boxed<'a, T> = Box<dyn Iterator<Item = T> + Send + Sync + 'a>;

impl Default for Cells {
    fn default() -> Self {
        Self::Grid(Grid::default())
    }
}

impl From<Grid> for Cells {
    fn from(grid: Grid) -> Self {
        Self::Grid(grid)
    }
}

impl Cells {
    /// A tree's cells, in whichever form is smaller.
    pub(crate) fn of_tree(tree: Option<Tree>) -> Result<Self> {
        let Some(tree) = tree else { return Ok(Self::default()) };
        let (bounds, nodes) = (tree.bounds(), tree.nodes().len() as u64);
        let cells = Self::Tree(tree);
        Ok(if is_better_as_grid(bounds, nodes) { cells.reframed(bounds)?.into() } else { cells })
    }

    /// The cells as a tree, unless there is none.
    pub(crate) fn to_tree(&self) -> Result<Option<Tree>> {
        match self {
            Self::Tree(tree) => Ok(Some(tree.clone())),
            Self::Grid(grid) => {
                let mut cells = Scattered::new(grid.rect(), grid.blocks().count() as u64)?;
                grid.blocks().for_each(|(x, y, block)| cells.add_block(x, y, block));
                cells.into_tree()
            }
        }
    }

    /// The cells as a grid, which a tree becomes first. Fails past the limit of a grid.
    pub(crate) fn grid_mut(&mut self) -> Result<&mut Grid> {
        if let Self::Tree(tree) = self {
            let bounds = tree.bounds();
            *self = self.reframed(bounds)?.into();
        }
        let Self::Grid(grid) = self else { unreachable!("it has just become a grid") };
        Ok(grid)
    }

    pub(crate) fn into_grid(mut self) -> Result<Grid> {
        self.grid_mut().map(std::mem::take)
    }

    /// The cells that lie in `rect`.
    pub(crate) fn reframed(&self, rect: Rect) -> Result<Grid> {
        match self {
            Self::Grid(grid) => grid.reframed(rect),
            Self::Tree(tree) => {
                let mut grid = Grid::new(rect)?;
                tree.paint(&mut grid);
                Ok(grid)
            }
        }
    }

    /// The same, kept as they are now and in no more room than they need.
    pub(crate) fn within(&self, rect: Rect) -> Result<Self> {
        match self {
            Self::Grid(grid) => Ok(grid.reframed(rect.intersection(grid.rect()))?.into()),
            Self::Tree(tree) => Self::of_tree(tree.cropped(rect)?),
        }
    }

    pub(crate) fn population(&self) -> u128 {
        match self {
            Self::Grid(grid) => grid.population().into(),
            Self::Tree(tree) => tree.population(),
        }
    }

    pub(crate) fn bounds(&self) -> Rect {
        match self {
            Self::Grid(grid) => grid.bounds(),
            Self::Tree(tree) => tree.bounds(),
        }
    }

    #[inline]
    pub(crate) fn get(&self, x: i64, y: i64) -> bool {
        match self {
            Self::Grid(grid) => grid.get(x, y),
            Self::Tree(tree) => tree.get(x, y),
        }
    }

    /// The 64 cells from `x` rightwards.
    #[cfg(feature = "media")]
    pub(crate) fn word_at(&self, x: i64, y: i64) -> u64 {
        match self {
            Self::Grid(grid) => grid.word_at(x, y),
            Self::Tree(tree) => (0..64).map(|at| u64::from(tree.get(x + at, y)) << at).sum(),
        }
    }

    pub(crate) fn shift(&mut self, dx: i64, dy: i64) {
        match self {
            Self::Grid(grid) => grid.shift(dx, dy),
            Self::Tree(tree) => tree.shift(dx, dy),
        }
    }

    /// Every cell, row by row from the top.
    pub(super) fn ones(&self) -> Boxed<'_, (i64, i64)> {
        match self {
            Self::Grid(grid) => Box::new(grid.ones()),
            Self::Tree(tree) => {
                Box::new(self.rows(tree.bounds()).flat_map(|y| tree.row(y).map(move |x| (x, y))))
            }
        }
    }

    /// The rows of `rect`, perhaps without some that are empty.
    pub(super) fn rows(&self, rect: Rect) -> impl Iterator<Item = i64> {
        let next = move |y| match self {
            Self::Grid(_) => Some(y),
            Self::Tree(tree) => tree.next_row(y),
        };
        std::iter::successors(next(rect.y), move |y| next(y + 1))
            .take_while(move |&y| y < rect.bottom())
    }

    /// The longest runs of cells in row `y`, from the left.
    pub(super) fn runs(&self, y: i64) -> Boxed<'_, Range<i64>> {
        match self {
            Self::Grid(grid) => Box::new(grid.runs(y)),
            Self::Tree(tree) => Box::new(tree.runs(y)),
        }
    }

    /// The blocks that are not empty, each after its column and row. All lie on one lattice.
    pub(crate) fn blocks(&self) -> Boxed<'_, (i64, i64, Block)> {
        match self {
            Self::Grid(grid) => Box::new(grid.blocks()),
            Self::Tree(tree) => Box::new(tree.blocks(tree.bounds())),
        }
    }

    /// The cells in which `merge` of this set's blocks and the other's has a bit set.
    /// That of two empty blocks must be empty.
    pub(crate) fn merged(
        &self,
        other: &Self,
        merge: impl Fn(Block, Block) -> Block,
    ) -> Result<Self> {
        match (self.to_tree()?, other.to_tree()?) {
            (Some(own), Some(other)) => Self::of_tree(own.merged(&other, &merge)?),
            (_, None) if merge(1, 0) == 1 => Ok(self.clone()),
            (None, _) if merge(0, 1) == 1 => Ok(other.clone()),
            _ => Ok(Self::default()),
        }
    }

    pub(crate) fn is_same_as(&self, other: &Self) -> Result<bool> {
        let bounds = self.bounds();
        Ok(bounds == other.bounds()
            && self.population() == other.population()
            && match (self, other) {
                (Self::Grid(own), Self::Grid(other)) => own.ones().eq(other.ones()),
                _ => self.merged(other, |a, b| a ^ b)?.population() == 0,
            })
    }
}

/// Whether a grid takes little memory, or no more than so many nodes of a tree would.
pub(super) fn is_better_as_grid(rect: Rect, nodes: u64) -> bool {
    Grid::words_for(rect).is_ok_and(|words| {
        words as u64 <= nodes.saturating_mul(WORDS_PER_NODE).max(SMALL_GRID_WORDS)
    })
}
