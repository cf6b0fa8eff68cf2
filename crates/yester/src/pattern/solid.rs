//! Solid areas, which seldom have a long past.

use super::Pattern;
use crate::Result;

impl Pattern {
    /// Whether the pattern's cells fill a square of this side anywhere.
    pub fn has_solid_square(&self, side: u32) -> Result<bool> {
        let mut corners = self.cells.clone().into_grid()?;
        for _ in 1..side {
            corners = corners.eroded(&[(1, 0), (0, 1), (1, 1)])?;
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
        self.cells.grid_mut()?.hollow()?;
        self.marks = None;
        Ok(self)
    }
}
