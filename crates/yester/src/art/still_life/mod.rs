//! A picture as one still life, whose density follows its tones.
//!
//! The empty board is a still life. Strips of it, eight cells wide, are then solved anew by a [`beam`]
//! search in which [`stability`] is a hard condition, so it stays one. The cost is the blurred
//! difference from the tones, with its [`weights`]. Each pass over the board has a wider beam than the
//! last. `benches/still_life.rs` measures the constants in these files.

mod beam;
mod collapse;
mod stability;
mod state;
#[cfg(test)]
mod tests;
mod tile;
mod weights;

pub use self::collapse::Collapse;
pub use self::state::StillLifeState;
use super::PhotoSearch;
use crate::resume::Watcher;
use crate::{Control, Error, Pattern, Result, Rule};

/// A pattern that never changes, and looks like a picture.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StillLife {
    /// It has been checked to be stable on the open plane. Its rectangle is the picture's, from 0,0.
    pub pattern: Pattern,
    /// As for a [`Portrait`](crate::Portrait), but against the tones aimed at: after any tone curve.
    pub likeness: f64,
    /// The width and height in pixels that it was made for, if any.
    pub canvas: Option<(u32, u32)>,
}

impl PhotoSearch {
    /// Makes the picture one still life, where [`run`](Self::run) has it emerge from noise. The rule
    /// must be Life. The depth and the edges do not apply, and it cannot be in colour.
    ///
    /// ```
    /// use yester::{Image, PhotoSearch};
    ///
    /// let ramp = Image::from_grey(4, 1, &[0, 85, 170, 255])?;
    /// let still = PhotoSearch::new(ramp).size(61, 30).passes(8).still_life()?;
    /// let mut later = still.pattern.clone();
    /// later.step(1000)?;
    /// assert!(still.likeness > 0.9 && later.cells().eq(still.pattern.cells()));
    /// # Ok::<(), yester::Error>(())
    /// ```
    pub fn still_life(&self) -> Result<StillLife> {
        self.still_life_with(&Control::new())
    }

    /// As [`still_life`](Self::still_life), under `control`. A cancel ends it as if its time were up.
    pub fn still_life_with(&self, control: &Control<'_>) -> Result<StillLife> {
        self.still_life_watched(control, &|_| {})
    }

    pub(crate) fn still_life_watched(
        &self,
        control: &Control<'_>,
        watcher: Watcher<'_, StillLife>,
    ) -> Result<StillLife> {
        let budget = self.budget(control.best_clock());
        self.begin_still_life_with(control)?.run(budget, control, watcher)
    }

    /// The same search as a value, which does nothing until it is
    /// [advanced](crate::Resumable::advance).
    pub fn begin_still_life(&self) -> Result<StillLifeState> {
        self.begin_still_life_with(&Control::new())
    }

    /// As [`begin_still_life`](Self::begin_still_life), with the memory, the cancel token and the clock
    /// of `control`.
    pub fn begin_still_life_with(&self, control: &Control<'_>) -> Result<StillLifeState> {
        if self.rule != Rule::LIFE {
            let why =
                format!("a still life is made only under Life (B3/S23), not under {}", self.rule);
            return Err(Error::Invalid(why));
        }
        StillLifeState::new(self, &self.grey_tones(control)?, control)
    }
}

impl Pattern {
    /// For a still life, finds one more cell that brings as much of it down as any that it tries. Fails
    /// on a pattern of over 2^24 cells in its rectangle, or that is not on the open plane.
    pub fn collapse(&self, control: &Control<'_>) -> Result<Collapse> {
        if self.edges != crate::Edges::Open || self.frame.area() > 1 << 24 {
            let why = "a collapse is of a pattern on the open plane, with at most 2^24 cells";
            return Err(Error::Invalid(why.into()));
        }
        collapse::collapse(self, control)
    }
}
