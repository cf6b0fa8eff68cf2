//! The one definition of a step. Every kernel and every encoding is tested against it.

use crate::{Board, Edges, Rule};

impl Rule {
    /// The next state of the cell in column `x` and row `y` of `board`.
    ///
    /// ```
    /// use yester::{Board, Edges, Rule};
    ///
    /// let board = Board::from_rows(&[[1, 1], [1, 0]], Edges::Dead)?;
    /// assert!(Rule::LIFE.next_cell(&board, 1, 1));
    /// # Ok::<(), yester::Error>(())
    /// ```
    pub fn next_cell(&self, board: &Board, x: i64, y: i64) -> bool {
        // So that no neighbour's place overflows, however far off the board the cell is.
        let (x, y) = match board.edges {
            Edges::Wrap => (x % board.width() as i64, y % board.height() as i64),
            _ => (x, y),
        };
        self.next_state(|dx, dy| board.get(x.saturating_add(dx), y.saturating_add(dy)))
    }
}

impl Board {
    /// The next generation, worked out one cell at a time.
    ///
    /// It gives the same cells as [`step`](Self::step), thousands of times more slowly and with
    /// nothing clever in it, which makes it a check on other code.
    pub fn reference_step(&self, rule: &Rule) -> Self {
        let mut next = self.clone();
        for (x, y) in self.grid.rect().cells() {
            next.set(x, y, rule.next_cell(self, x, y));
        }
        next
    }
}
