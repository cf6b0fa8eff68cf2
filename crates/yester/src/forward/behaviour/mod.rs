//! What a pattern is, or becomes.

mod orbit;
mod parts;
mod settled;
mod study;
#[cfg(test)]
mod tests;
mod trend;

pub use self::settled::{Fate, Settled};
use self::study::Study;
use super::Evolution;
use crate::{Control, Error, Pattern, Result};

/// The populations of a watch are kept, so this is also the longest period that is found.
const LONGEST_WATCH: u64 = 1 << 24;

/// What a pattern does in the long run.
///
/// ```
/// use yester::{Behaviour, Fate, Pattern};
///
/// let glider: Pattern = "bo$2bo$3o!".parse()?;
/// let Behaviour::Settles(glider) = glider.behaviour(100)? else { panic!() };
/// assert_eq!((glider.generation, glider.fate, glider.period), (0, Fate::Spaceship, 4));
/// assert_eq!(glider.apgcode.as_deref(), Some("xq4_153"));
///
/// let r_pentomino: Pattern = "b2o$2o$bo!".parse()?;
/// let Behaviour::Settles(ash) = r_pentomino.behaviour(2000)? else { panic!() };
/// assert_eq!((ash.generation, ash.fate, ash.population), (1103, Fate::Scattered, 116));
/// # Ok::<(), yester::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Behaviour {
    /// From some generation on, which may be 0, it only repeats.
    Settles(Settled),
    /// Its population rises steadily, as that of a gun or a puffer does. This is seen, not proved.
    #[non_exhaustive]
    Grows {
        /// The cells that it gains in each period.
        cells: u128,
        /// In generations.
        period: u64,
        /// The last generation at which that was checked.
        checked_to: u64,
    },
    /// Neither was seen.
    #[non_exhaustive]
    Unknown {
        /// By this generation it does not repeat as a whole...
        checked_to: u64,
        /// ...with a period up to this.
        longest_period: u64,
    },
}

impl Behaviour {
    /// In one word: its [`Fate`] if it is that as a whole from generation 0, and otherwise
    /// `settles`, `grows` or `unknown`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Settles(Settled { generation: 0, fate, .. }) if *fate != Fate::Scattered => {
                fate.name()
            }
            Self::Settles(_) => "settles",
            Self::Grows { .. } => "grows",
            Self::Unknown { .. } => "unknown",
        }
    }
}

impl Pattern {
    /// Finds out whether the pattern settles within about so many generations, with a period up to
    /// as many and up to 2^24. That may take stepping it much further. Fails if a cell is undecided.
    pub fn behaviour(&self, generations: u64) -> Result<Behaviour> {
        self.behaviour_with(generations, &Control::new())
    }

    /// As [`behaviour`](Self::behaviour), under `control`. If the work is cancelled, or the pattern
    /// outgrows a limit, the answer is [`Behaviour::Unknown`].
    pub fn behaviour_with(&self, generations: u64, control: &Control<'_>) -> Result<Behaviour> {
        let mut study = match Study::new(self, control) {
            Err(Error::TooLarge(_)) => {
                return Ok(Behaviour::Unknown { checked_to: 0, longest_period: 0 });
            }
            study => study?,
        };
        match study.run(generations.min(LONGEST_WATCH)) {
            Ok(Some(behaviour)) => Ok(behaviour),
            Ok(None) | Err(Error::Cancelled | Error::TooLarge(_) | Error::OutOfMemory { .. }) => {
                let (checked_to, longest_period) = study.ruled_out;
                Ok(Behaviour::Unknown { checked_to, longest_period })
            }
            Err(error) => Err(error),
        }
    }
}
