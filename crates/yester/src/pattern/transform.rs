//! Moving, turning, cutting and joining patterns. A quadtree is never spelt out for it.

use std::fmt;

use super::coordinates::{MAX_COORDINATE, require_near, too_far_out};
use super::tree::{Block, Reflection};
use super::{Cells, Pattern};
use crate::board::{Grid, Rect};
use crate::rule::Motion;
use crate::{Board, Edges, Error, Result};

/// A way to reflect a pattern. It prints and parses in lower case, with a hyphen between words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mirror {
    /// Left and right change places.
    LeftRight,
    /// Top and bottom change places.
    UpDown,
    /// Rows become columns: the mirror runs from the top left to the bottom right.
    Diagonal,
    /// The mirror runs along the other diagonal.
    Antidiagonal,
}

impl fmt::Display for Mirror {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::LeftRight => "left-right",
            Self::UpDown => "up-down",
            Self::Diagonal => "diagonal",
            Self::Antidiagonal => "antidiagonal",
        })
    }
}

impl std::str::FromStr for Mirror {
    type Err = crate::Error;

    fn from_str(text: &str) -> crate::Result<Self> {
        crate::named::find(
            &[Self::LeftRight, Self::UpDown, Self::Diagonal, Self::Antidiagonal],
            "mirrors",
            text,
        )
    }
}

impl Pattern {
    /// The pattern moved right by `dx` and down by `dy`. On a board the cells move and the board
    /// stays. Fails if a cell would leave a board that does not wrap, or go further out than 2^60.
    ///
    /// ```
    /// use yester::{Mirror, Pattern};
    ///
    /// let glider: Pattern = "bo$2bo$3o!".parse()?;
    /// let other = glider.clone().reflected(Mirror::LeftRight)?.shifted(1 << 40, 0)?;
    /// let pair = glider.union(&other)?;
    /// assert_eq!((pair.population(), pair.width()), (10, (1 << 40) + 3));
    /// # Ok::<(), yester::Error>(())
    /// ```
    pub fn shifted(mut self, dx: i64, dy: i64) -> Result<Self> {
        let board = self.frame;
        if self.edges == Edges::Wrap {
            let (dx, dy) = (dx.rem_euclid(board.width), dy.rem_euclid(board.height));
            return self.map_cells(|cells| wrapped(cells, board, dx, dy));
        }
        // The rectangle may have empty margins beyond the limit, but not far beyond.
        let is_near = |from: i64, by: i64| {
            from.saturating_add(by).unsigned_abs() <= 2 * MAX_COORDINATE as u64
        };
        if !(is_near(board.x, dx) && is_near(board.y, dy)) {
            return Err(too_far_out());
        }
        require_near(self.bounds().moved(dx, dy))?;
        match self.edges {
            Edges::Open => self.shift(dx, dy),
            edges => self.put_on_board(board, edges, dx, dy)?,
        }
        Ok(self)
    }

    /// The pattern turned clockwise by quarters, or the other way if they are negative. Its
    /// rectangle keeps its top-left corner. The rest is as for [`reflected`](Self::reflected).
    pub fn rotated(self, quarter_turns: i32) -> Result<Self> {
        self.after_reflections(match quarter_turns.rem_euclid(4) {
            0 => &[],
            1 => &[Reflection::Swap, Reflection::Columns],
            2 => &[Reflection::Columns, Reflection::Rows],
            _ => &[Reflection::Swap, Reflection::Rows],
        })
    }

    /// The pattern's mirror image. Its rectangle keeps its top-left corner. The rule is mirrored too,
    /// so that the image evolves as the original does.
    ///
    /// Fails if a cell would be further out than 2^60, or if no rule is that image. Past radius 1, an
    /// asterisk has only the diagonal mirrors and the half turn, and a tripod only [`Mirror::Diagonal`].
    pub fn reflected(self, mirror: Mirror) -> Result<Self> {
        self.after_reflections(match mirror {
            Mirror::LeftRight => &[Reflection::Columns],
            Mirror::UpDown => &[Reflection::Rows],
            Mirror::Diagonal => &[Reflection::Swap],
            Mirror::Antidiagonal => &[Reflection::Swap, Reflection::Columns, Reflection::Rows],
        })
    }

    /// The part in a rectangle whose top-left cell is `x`, `y`. On the open plane it stays where it
    /// is. Part of a board is a smaller board, and fails unless it lies on the larger.
    pub fn cropped(self, x: i64, y: i64, width: u64, height: u64) -> Result<Self> {
        let span = |from: i64, length: u64| {
            let near =
                |at: i128| at.clamp((-MAX_COORDINATE).into(), (MAX_COORDINATE + 1).into()) as i64;
            (near(from.into()), near(i128::from(from) + i128::from(length)) - near(from.into()))
        };
        let ((x, width), (y, height)) = (span(x, width), span(y, height));
        let rect = Rect::new(x, y, width, height);
        if self.edges != Edges::Open {
            Board::checked_rect_u64(width as u64, height as u64, self.edges)?;
            if !self.frame.encloses(rect) {
                return Err(Error::Invalid(format!(
                    "{width}x{height} cells from {x},{y} are not all on the {}x{} board",
                    self.frame.width, self.frame.height
                )));
            }
        }
        let mut part = self.map_cells(|cells| cells.within(rect))?;
        part.frame = rect;
        if part.edges != Edges::Open {
            part.shift(-x, -y);
        }
        Ok(part)
    }

    /// The cells that are alive in either pattern, where each lies, with this one's rule, edges and
    /// name. Fails if a cell is undecided, or if this is a board and a live cell would be off it.
    pub fn union(self, other: &Self) -> Result<Self> {
        self.combined(other, |a, b| a | b)
    }

    /// The cells that are alive in both patterns. The rest is as for [`union`](Self::union).
    pub fn intersection(self, other: &Self) -> Result<Self> {
        self.combined(other, |a, b| a & b)
    }

    /// The cells that are alive here and not in `other`. The rest is as for [`union`](Self::union).
    pub fn difference(self, other: &Self) -> Result<Self> {
        self.combined(other, |a, b| a & !b)
    }

    /// The cells that are alive in just one of the two. The rest is as for [`union`](Self::union).
    pub fn symmetric_difference(self, other: &Self) -> Result<Self> {
        self.combined(other, |a, b| a ^ b)
    }

    /// Moves the cells, which must land on the board.
    pub(super) fn put_on_board(
        &mut self,
        board: Rect,
        edges: Edges,
        dx: i64,
        dy: i64,
    ) -> Result<()> {
        let used = self.bounds().moved(dx, dy);
        if !board.encloses(used) {
            return Err(Error::Invalid(format!(
                "cells lie off the {}x{} board: they fill {}x{} from {},{}",
                board.width, board.height, used.width, used.height, used.x, used.y
            )));
        }
        self.shift(dx, dy);
        (self.frame, self.edges) = (board, edges);
        Ok(())
    }

    fn combined(mut self, other: &Self, state: fn(Block, Block) -> Block) -> Result<Self> {
        self.require_decided()?;
        other.require_decided()?;
        let [own, others] = [&self, other].map(|it| Block::from(it.background).wrapping_neg());
        let background = state(own, others);
        self.cells =
            self.cells.merged(&other.cells, |a, b| state(a ^ own, b ^ others) ^ background)?;
        (self.background, self.marks) = (background != 0, None);
        match self.edges {
            Edges::Open => self.frame = self.frame.union(other.frame),
            _ if self.background => {
                return Err(Error::Invalid("a live background does not fit on a board".into()));
            }
            edges => self.put_on_board(self.frame, edges, 0, 0)?,
        }
        Ok(self)
    }

    fn after_reflections(mut self, reflections: &[Reflection]) -> Result<Self> {
        let motion = reflections.iter().fold(Motion::STILL, |so_far, reflection| {
            so_far.then(match reflection {
                Reflection::Columns => Motion::LEFT_RIGHT,
                Reflection::Rows => Motion::UP_DOWN,
                Reflection::Swap => Motion::DIAGONAL,
            })
        });
        self.rule = self.rule.moved(motion).ok_or_else(|| {
            Error::Invalid(format!(
                "no rule has the {} neighbourhood turned or mirrored this way, so the image would \
                 evolve differently; to move only the cells, give them another rule first",
                self.rule.neighbourhood()
            ))
        })?;
        reflections.iter().try_fold(self, |mut pattern, &reflection| {
            let (Rect { x, y, .. }, image) = (pattern.frame, reflection.of_rect(pattern.frame));
            pattern.frame = Rect { x, y, ..image };
            pattern.map_cells(|cells| match cells.to_tree()? {
                Some(tree) => {
                    Cells::of_tree(tree.reflected(reflection, (x - image.x, y - image.y))?)
                }
                None => Ok(Cells::default()),
            })
        })
    }

    /// Makes the same change to the cells, the undecided ones and the marks.
    fn map_cells(mut self, change: impl Fn(&Cells) -> Result<Cells>) -> Result<Self> {
        self.cells = change(&self.cells)?;
        self.undecided = change(&std::mem::take(&mut self.undecided).into())?.into_grid()?;
        self.marked_cells().try_for_each(|cells| change(cells).map(|changed| *cells = changed))?;
        Ok(self)
    }
}

/// The cells moved on a torus, by less than its size.
fn wrapped(cells: &Cells, board: Rect, dx: i64, dy: i64) -> Result<Cells> {
    if cells.bounds().is_empty() {
        return Ok(Cells::default());
    }
    let (old, mut new) = (cells.reframed(board)?, Grid::new(board)?);
    for y in board.rows() {
        let from = (y - dy).rem_euclid(board.height);
        for (word, x) in new.row_mut(y).iter_mut().zip((-dx..).step_by(64)) {
            *word = old.word_at(x, from) | old.word_at(x + board.width, from);
        }
    }
    new.clear_padding();
    Ok(new.into())
}
