//! What a pattern is, or becomes.
//!
//! `orbit` finds a pattern that repeats, and `trend` a population that does. `settled` and
//! `verdict` are the answers, `parts` splits a pattern whose pieces move apart, and `classifier`
//! drives them all. `rule_range` finds the other rules under which it does the same.

mod classifier;
mod orbit;
mod parts;
mod rule_range;
mod settled;
#[cfg(test)]
mod tests;
mod trend;
mod verdict;

use self::classifier::Classifier;
pub use self::settled::{Fate, Settled};
pub use self::verdict::Behaviour;
use super::Evolution;
use crate::{Control, Error, Pattern, Result};

/// The most generations in one watch, and so the longest period that is found. Each keeps its
/// population in memory.
const LONGEST_WATCH: u64 = 1 << 24;

impl Pattern {
    /// Finds out whether the pattern settles within about so many generations, with a period up to
    /// as many and up to 2^24. That may take stepping it much further. Fails if a cell is undecided.
    pub fn behaviour(&self, generations: u64) -> Result<Behaviour> {
        self.behaviour_with(generations, &Control::new())
    }

    /// As [`behaviour`](Self::behaviour), under `control`. If the work is cancelled, or the pattern
    /// outgrows a limit, the answer is [`Behaviour::Unknown`].
    pub fn behaviour_with(&self, generations: u64, control: &Control<'_>) -> Result<Behaviour> {
        let mut classifier = match Classifier::new(self, control) {
            Err(Error::TooLarge(_)) => {
                return Ok(Behaviour::Unknown { checked_to: 0, longest_period: 0 });
            }
            classifier => classifier?,
        };
        match classifier.run(generations.min(LONGEST_WATCH)) {
            Ok(Some(behaviour)) => Ok(behaviour),
            Ok(None) | Err(Error::Cancelled | Error::TooLarge(_) | Error::OutOfMemory { .. }) => {
                let (checked_to, longest_period) = classifier.ruled_out;
                Ok(Behaviour::Unknown { checked_to, longest_period })
            }
            Err(error) => Err(error),
        }
    }
}
