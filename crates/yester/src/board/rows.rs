//! Boards to and from a caller's own rows.

use super::cell::Cell;
use super::{Board, Edges};
use crate::{Error, Result};

impl Board {
    /// A board with these rows, top first. Fails if they differ in length or hold a value
    /// other than 0 or 1, and as [`Board::new`] does.
    pub fn from_rows<C: Cell>(rows: &[impl AsRef<[C]>], edges: Edges) -> Result<Self> {
        let width = rows.first().map_or(0, |row| row.as_ref().len());
        let mut board = Self::new(width, rows.len(), edges)?;
        for (y, row) in rows.iter().map(AsRef::as_ref).enumerate() {
            if row.len() != width {
                return Err(Error::Invalid(format!(
                    "rows differ in length: rows[{y}] has {} cells and rows[0] has {width}",
                    row.len()
                )));
            }
            if let Err(x) = C::pack(row, board.grid.row_mut(y as i64)) {
                return Err(Error::Invalid(format!(
                    "rows[{y}][{x}] is {}; a cell is 0 or 1",
                    row[x]
                )));
            }
        }
        Ok(board)
    }

    /// The rows, top first.
    pub fn to_rows<C: Cell>(&self) -> Vec<Vec<C>> {
        let mut rows = vec![vec![C::from(false); self.width()]; self.height()];
        (0..).zip(&mut rows).for_each(|(y, row)| C::unpack(self.grid.row(y), row));
        rows
    }

    /// Overwrites your own rows with the board's. Fails, and changes nothing, unless they are of its
    /// size.
    pub fn copy_to_rows<C: Cell>(&self, rows: &mut [impl AsMut<[C]>]) -> Result<()> {
        let (width, height) = (self.width(), self.height());
        if rows.len() != height || rows.iter_mut().any(|row| row.as_mut().len() != width) {
            return Err(Error::Invalid(format!("the board needs {height} rows of {width} cells")));
        }
        (0..).zip(rows).for_each(|(y, row)| C::unpack(self.grid.row(y), row.as_mut()));
        Ok(())
    }
}
