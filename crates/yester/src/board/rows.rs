//! Boards to and from a caller's own rows.

use super::cell::{Cell, is_cell};
use super::{Board, Edges, Grid};
use crate::{Error, Result};

impl Board {
    /// A board with these rows, top first. Fails if they differ in length or hold a value
    /// other than 0 or 1, and as [`Board::new`] does.
    pub fn from_rows<C: Cell>(rows: &[impl AsRef<[C]>], edges: Edges) -> Result<Self> {
        let width = rows.first().map_or(0, |row| row.as_ref().len());
        let mut board = Self::new(width, rows.len(), edges)?;
        let rows = || rows.iter().map(AsRef::as_ref);
        if let Some((y, row)) = rows().enumerate().find(|(_, row)| row.len() != width) {
            return Err(Error::Invalid(format!(
                "rows differ in length: rows[{y}] has {} cells and rows[0] has {width}",
                row.len()
            )));
        }
        if C::pack(rows().zip(board.grid.words_mut().chunks_mut(width.div_ceil(64)))) {
            return Ok(board);
        }
        let mut values = rows()
            .enumerate()
            .flat_map(|(y, row)| row.iter().enumerate().map(move |(x, value)| (x, y, value)));
        let (x, y, value) = values.find(|it| !is_cell(*it.2)).expect("packing has met one");
        Err(Error::Invalid(format!("rows[{y}][{x}] is {value}; a cell is 0 or 1")))
    }

    /// The rows, top first.
    pub fn to_rows<C: Cell>(&self) -> Vec<Vec<C>> {
        let mut rows = vec![vec![C::from(false); self.width()]; self.height()];
        self.unpack(&mut rows);
        rows
    }

    /// Overwrites your own rows with the board's. Fails, and changes nothing, unless they are of its
    /// size.
    pub fn copy_to_rows<C: Cell>(&self, rows: &mut [impl AsMut<[C]>]) -> Result<()> {
        let (width, height) = (self.width(), self.height());
        if rows.len() != height || rows.iter_mut().any(|row| row.as_mut().len() != width) {
            return Err(Error::Invalid(format!("the board needs {height} rows of {width} cells")));
        }
        self.unpack(rows);
        Ok(())
    }

    fn unpack<C: Cell>(&self, rows: &mut [impl AsMut<[C]>]) {
        self.grid.unpack(rows.iter_mut().map(AsMut::as_mut));
    }
}

impl Grid {
    /// Overwrites rows that are as long as its own.
    pub(crate) fn unpack<'a, C: Cell + 'a>(&'a self, rows: impl Iterator<Item = &'a mut [C]>) {
        C::unpack(self.words().chunks(self.row_words()).zip(rows));
    }
}
