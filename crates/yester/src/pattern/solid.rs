//! Solid areas, which seldom have a long past.

use super::Pattern;
use crate::Result;
use crate::board::Grid;

impl Pattern {
    /// Whether the pattern's cells fill a square of this side anywhere.
    pub fn has_solid_square(&self, side: u32) -> Result<bool> {
        let mut corners = self.cells.clone().into_grid()?;
        for _ in 1..side {
            corners = kept_where_set(&corners, &[(1, 0), (0, 1), (1, 1)])?;
            if corners.population() == 0 {
                break;
            }
        }
        Ok(corners.population() > 0)
    }

    /// The pattern with its shapes hollowed out: a cell is kept only if one of the four beside it is
    /// not part of a shape.
    ///
    /// ```
    /// let square: yester::Pattern = "4o$4o$4o$4o!".parse()?;
    /// assert_eq!(square.outlined()?.population(), 12);
    /// # Ok::<(), yester::Error>(())
    /// ```
    pub fn outlined(mut self) -> Result<Self> {
        let cells = self.cells.grid_mut()?;
        let mut inner = kept_where_set(cells, &[(-1, 0), (1, 0), (0, -1), (0, 1)])?;
        for (word, inner) in cells.words_mut().iter_mut().zip(inner.words_mut()) {
            *word &= !*inner;
        }
        Ok(self)
    }
}

/// The bits of `cells` that have a set bit at each of these offsets.
fn kept_where_set(cells: &Grid, offsets: &[(i64, i64)]) -> Result<Grid> {
    let (rect, mut kept) = (cells.rect(), cells.reframed(cells.rect())?);
    for y in rect.rows() {
        for (word, x) in kept.row_mut(y).iter_mut().zip((rect.x..).step_by(64)) {
            offsets.iter().for_each(|(dx, dy)| *word &= cells.word_at(x + dx, y + dy));
        }
    }
    Ok(kept)
}
