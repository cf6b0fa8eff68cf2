//! `Pattern` itself.
//!
//! Invariant: `frame` encloses the cells and the undecided ones. Unless the edges are open, it is a
//! valid board with its corner at 0,0, and the background is dead.

use super::cell_buffer::CellBuffer;
use super::cells::Cells;
use super::coordinates::MAX_COORDINATE;
use super::marks::Marks;
use crate::board::{Grid, Rect};
use crate::{Board, Edges, Error, Result, Rule};

/// Cells in a rectangle, with their rule, edges, name and comments.
///
/// With dead, live or wrapped edges the rectangle is the board, and its corner is 0,0. On the open
/// plane it holds every cell that differs from the background. As the target of a search, a
/// pattern may also have undecided cells, written `?`.
///
/// One that was read under a rule such as `LifeHistory` keeps Golly's marks, and is written with them as
/// RLE or macrocell, until it is stepped or joined with another.
///
/// Cells that are far apart, or repeat, are held as a quadtree, so a pattern can have trillions.
///
/// ```
/// use yester::Pattern;
///
/// let mut glider: Pattern = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!".parse()?;
/// glider.step(4)?;
/// assert_eq!(glider.position(), (1, 1));
/// assert_eq!(glider.population(), 5);
/// # Ok::<(), yester::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Pattern {
    /// Encloses the cells and the undecided ones.
    pub(crate) frame: Rect,
    /// The cells that differ from the background.
    pub(crate) cells: Cells,
    pub(crate) undecided: Grid,
    /// Only on a dead background. Some may lie off a board.
    pub(crate) marks: Option<Box<Marks>>,
    /// Live only on the open plane.
    pub(crate) background: bool,
    pub(crate) edges: Edges,
    pub(crate) rule: Rule,
    pub(super) name: Option<String>,
    pub(super) comments: Vec<String>,
}

impl Pattern {
    /// A Life pattern on the open plane, with live cells at these places `(x, y)`.
    /// Fails if one is further out than 2^60.
    pub fn from_cells(cells: impl IntoIterator<Item = (i64, i64)>) -> Result<Self> {
        let mut buffer = CellBuffer::default();
        for (x, y) in cells {
            if x.unsigned_abs().max(y.unsigned_abs()) > MAX_COORDINATE as u64 {
                return Err(Error::TooLarge(format!("cell {x},{y} is further out than 2^60")));
            }
            buffer.add(x, y, true);
        }
        buffer.finish().map(Self::around)
    }

    pub(crate) fn from_grid(cells: Grid) -> Self {
        Self { frame: cells.rect(), cells: cells.into(), ..Self::default() }
    }

    /// A Life pattern on the open plane, whose rectangle is the cells' bounding box.
    pub(crate) fn around(cells: Cells) -> Self {
        Self { frame: cells.bounds(), cells, ..Self::default() }
    }

    /// The number of columns in the rectangle.
    pub fn width(&self) -> u64 {
        self.frame.width as u64
    }

    /// The number of rows in the rectangle.
    pub fn height(&self) -> u64 {
        self.frame.height as u64
    }

    /// The rectangle's top-left cell, as `(x, y)`.
    pub fn position(&self) -> (i64, i64) {
        (self.frame.x, self.frame.y)
    }

    /// The number of cells that differ from the background: as a rule, the live ones.
    pub fn population(&self) -> u128 {
        self.cells.population()
    }

    /// The cells that differ from the background, as `(x, y)`, row by row from the top.
    pub fn cells(&self) -> impl Iterator<Item = (i64, i64)> {
        self.cells.ones()
    }

    /// Whether the open plane around the rectangle is alive, as birth on 0 can make it.
    pub fn background(&self) -> bool {
        self.background
    }

    /// Whether a cell is alive, or `None` if it is undecided.
    /// Outside the rectangle, the background or the edges decide.
    pub fn get(&self, x: i64, y: i64) -> Option<bool> {
        let (x, y) = match self.edges {
            Edges::Wrap => (x.rem_euclid(self.frame.width), y.rem_euclid(self.frame.height)),
            Edges::Live if !self.frame.contains(x, y) => return Some(true),
            _ => (x, y),
        };
        (!self.undecided.get(x, y)).then(|| self.cells.get(x, y) != self.background)
    }

    /// Whether every cell is alive or dead, and none is `?`.
    pub fn is_decided(&self) -> bool {
        self.undecided.ones().next().is_none()
    }

    /// What lies beyond the rectangle.
    pub fn edges(&self) -> Edges {
        self.edges
    }

    /// The rule; Life unless another was given.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The name, if there is one.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The comments, one for each line.
    pub fn comments(&self) -> impl Iterator<Item = &str> {
        self.comments.iter().map(String::as_str)
    }

    /// The same cells under another rule.
    #[must_use]
    pub fn with_rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// The same pattern with this name.
    #[must_use]
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// The same pattern with one more comment.
    #[must_use]
    pub fn with_comment(mut self, comment: impl Into<String>) -> Self {
        self.comments.push(comment.into());
        self
    }

    /// The same cells without Golly's marks, so that they are written under their plain rule.
    #[must_use]
    pub fn without_marks(self) -> Self {
        Self { marks: None, ..self }
    }

    /// The same rectangle with other edges. Fails if it cannot be a board.
    pub fn with_edges(self, edges: Edges) -> Result<Self> {
        if edges == Edges::Open {
            return Ok(Self { edges, ..self });
        }
        let Rect { width, height, .. } = self.frame;
        self.centred(width as u64, height as u64, edges)
    }

    /// The pattern in the middle of a rectangle of this size whose corner is 0,0.
    /// Fails if the cells do not fit.
    pub fn centred(mut self, width: u64, height: u64, edges: Edges) -> Result<Self> {
        let board = Board::checked_rect_u64(width, height, Edges::Dead)?;
        let fits = |rect: Rect| rect.width <= board.width && rect.height <= board.height;
        let kept = if fits(self.frame) { self.frame } else { self.bounds() };
        if !fits(kept) {
            return Err(Error::Invalid(format!(
                "the pattern is {}x{}, which does not fit in {width}x{height}",
                kept.width, kept.height
            )));
        }
        self.shift(
            board.width / 2 - kept.width / 2 - kept.x,
            board.height / 2 - kept.height / 2 - kept.y,
        );
        (self.frame, self.edges) = (board, edges);
        if self.background && edges != Edges::Open {
            self.flip_background()?;
        }
        Ok(self)
    }

    /// The board that this pattern fills. Fails on the open plane, or if a cell is undecided.
    pub fn to_board(&self) -> Result<Board> {
        self.require_decided()?;
        debug_assert!(self.edges == Edges::Open || self.position() == (0, 0));
        let rect = Board::checked_rect_u64(self.width(), self.height(), self.edges)?;
        Ok(Board { grid: self.cells.reframed(rect)?, edges: self.edges })
    }

    /// The same pattern, as a grid if one holds it, for work that looks at every cell.
    #[cfg(feature = "media")]
    pub(crate) fn spelt_out(&self) -> std::borrow::Cow<'_, Self> {
        let Cells::Tree(tree) = &self.cells else { return std::borrow::Cow::Borrowed(self) };
        let cells =
            self.cells.reframed(tree.bounds()).map_or_else(|_| self.cells.clone(), Cells::from);
        std::borrow::Cow::Owned(Self { cells, ..self.clone() })
    }

    /// A copy, or the error that there is no room for one.
    #[cfg(feature = "media")]
    pub(crate) fn try_clone(&self) -> Result<Self> {
        let words = self.undecided.words().len()
            + match &self.cells {
                Cells::Grid(grid) => grid.words().len(),
                Cells::Tree(_) => 0,
            };
        crate::control::require_room(8 * words as u64, "a copy of these cells does")?;
        Ok(self.clone())
    }

    /// A copy of all but the cells.
    pub(crate) fn without_cells(&self) -> Self {
        let (rule, name, comments) = (self.rule.clone(), self.name.clone(), self.comments.clone());
        Self {
            cells: Cells::default(),
            undecided: Grid::default(),
            marks: None,
            rule,
            name,
            comments,
            ..*self
        }
    }

    /// The smallest rectangle that holds every cell that is not plain background.
    pub(crate) fn bounds(&self) -> Rect {
        self.cells.bounds().union(self.undecided.bounds())
    }

    pub(crate) fn require_decided(&self) -> Result<()> {
        match self.undecided.ones().next() {
            None => Ok(()),
            Some((x, y)) => Err(Error::Invalid(format!(
                "cell {x},{y} is '?': don't-care cells belong only in the target of a search \
                 backwards; make it alive or dead"
            ))),
        }
    }

    pub(super) fn marked_cells(&mut self) -> impl Iterator<Item = &mut Cells> {
        self.marks.iter_mut().flat_map(|marks| &mut marks.states).map(|(_, cells)| cells)
    }

    pub(super) fn shift(&mut self, dx: i64, dy: i64) {
        self.frame = self.frame.moved(dx, dy);
        self.cells.shift(dx, dy);
        self.undecided.shift(dx, dy);
        self.marked_cells().for_each(|cells| cells.shift(dx, dy));
    }

    /// Changes the background, and keeps the state of every cell in the rectangle.
    pub(super) fn flip_background(&mut self) -> Result<()> {
        let mut cells = self.cells.reframed(self.frame)?;
        cells.invert();
        self.undecided.ones().for_each(|(x, y)| cells.set(x, y, false));
        self.cells = cells.into();
        (self.background, self.marks) = (!self.background, None);
        Ok(())
    }

    /// Row `y` of the rectangle, as states and their lengths.
    pub(super) fn runs(&self, y: i64) -> impl Iterator<Item = (Option<bool>, i64)> {
        let (mut x, end) = (self.frame.x, self.frame.right());
        let (mut set, mut undecided_end) = (self.cells.runs(y).peekable(), x);
        std::iter::from_fn(move || {
            let start = Some(x).filter(|&x| x < end)?;
            if undecided_end == start {
                undecided_end = self.undecided.run_end(start, y, end);
            }
            set.next_if(|run| run.end <= start);
            let run = set.peek().cloned().unwrap_or(end..end);
            let is_set = run.start <= start;
            x = undecided_end.min(if is_set { run.end } else { run.start });
            Some(((!self.undecided.get(start, y)).then_some(is_set != self.background), x - start))
        })
    }
}

/// A Life pattern that fills the board.
impl From<Board> for Pattern {
    fn from(board: Board) -> Self {
        Self { edges: board.edges, ..Self::from_grid(board.grid) }
    }
}
