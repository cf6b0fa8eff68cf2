//! What a pattern is, or becomes.
//!
//! The pattern is watched a generation at a time, then leaps ahead and is watched for twice as long.
//! It has settled if it repeats, or falls into parts that each repeat and can never meet again. The
//! generation at which it did is then found by bisection.

mod orbit;
mod parts;
mod settled;
#[cfg(test)]
mod tests;
mod trend;

pub use self::settled::{Fate, Settled};

use self::orbit::watch;
use self::parts::Parts;
use self::trend::Trend;
use super::Evolution;
use crate::board::Rect;
use crate::{Control, Edges, Error, Pattern, Progress, Result};

const FIRST_WATCH: u64 = 64;
/// The populations of a watch are kept, so this is also the longest period that is found.
const LONGEST_WATCH: u64 = 1 << 24;
/// A leap is so many times the watch before it.
const LEAP: u64 = 4;
/// A trend is followed for so many times the pattern's size, so that its spaceships have left.
const FIRST_REACH: u64 = 64;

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
        /// It does not repeat as a whole by this generation, with a period up to as many.
        generations: u64,
    },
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
        let mut seen = 0;
        let found = self.study(generations.min(LONGEST_WATCH), &control.silent(), &mut |watched| {
            seen = watched;
            control.report(Progress::Stepped { generations: seen });
        });
        match found {
            Ok(Some(behaviour)) => Ok(behaviour),
            Ok(None) | Err(Error::Cancelled | Error::TooLarge(_) | Error::OutOfMemory { .. }) => {
                Ok(Behaviour::Unknown { generations: seen })
            }
            Err(error) => Err(error),
        }
    }

    /// `ruled_out` hears of each generation, and period, up to which the whole does not repeat.
    fn study(
        &self,
        most: u64,
        control: &Control<'_>,
        ruled_out: &mut dyn FnMut(u64),
    ) -> Result<Option<Behaviour>> {
        let mut evolution = Evolution::new(self)?;
        let (mut now, mut length, mut reach) = (0, FIRST_WATCH.min(most), FIRST_REACH);
        while length > 0 {
            let populations = match watch(&mut evolution, length, control)? {
                Ok(orbit) => return Parts::whole(orbit, now).settled(self, control).map(Some),
                Err(populations) => populations,
            };
            ruled_out(length.min(now));
            let is_last = length == most && now >= most;
            now += length;
            if let Some(trend) = Trend::of(&populations).filter(|_| self.edges == Edges::Open) {
                let Rect { width, height, .. } = evolution.to_pattern()?.frame;
                let (Trend { period, gain }, side) = (trend, width.max(height) as u64);
                let (later, holds) =
                    trend.follow(&mut evolution, side.saturating_mul(reach), control)?;
                now += later;
                if holds && gain > 0 {
                    return Ok(Some(Behaviour::Grows { cells: gain, period, checked_to: now }));
                } else if holds {
                    if let Some(parts) =
                        Parts::of(&evolution.to_pattern()?, now, side, length, control)?
                    {
                        return parts.settled(self, control).map(Some);
                    }
                    reach = reach.saturating_mul(2);
                }
            }
            if is_last {
                break;
            }
            evolution.step(LEAP * length, control)?;
            (now, length) = (now + LEAP * length, most.min(2 * length));
        }
        Ok(None)
    }
}
