//! Rules as plain data, with one parser and one printer for each notation.

mod birth_survival;
mod counts;
mod hrot;
mod larger_than_life;
mod map;
mod names;
mod neighbourhood;
mod notation;
mod ranges;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

pub use counts::Counts;
pub use neighbourhood::Neighbourhood;
pub use notation::Notation;
pub(crate) use notation::parse;

use crate::{Error, Result};

/// A two-state rule that counts live neighbours.
///
/// Rules that do the same thing are equal, whatever notation they came in.
///
/// ```
/// use yester::{Neighbourhood, Rule};
///
/// let rule: Rule = "H,3/0,2,4-6/10-".parse()?;
/// assert_eq!(rule.neighbourhood(), Neighbourhood::Hexagonal);
/// assert_eq!(rule.radius(), 3);
/// assert_eq!(rule.survival().iter().collect::<Vec<_>>(), [0, 2, 4, 5, 6]);
/// assert!(rule.birth().contains(36));
/// assert_eq!(rule.to_string(), "H,3/0,2,4-6/10-");
///
/// assert_eq!("M,1/2,3/3".parse::<Rule>()?, Rule::LIFE);
/// # Ok::<(), yester::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    neighbourhood: Neighbourhood,
    radius: u32,
    birth: Counts,
    survival: Counts,
}

impl Rule {
    /// Conway's Life, `B3/S23`.
    pub const LIFE: Self = Self {
        neighbourhood: Neighbourhood::Moore,
        radius: 1,
        birth: Counts(Cow::Borrowed(&[(3, 3)])),
        survival: Counts(Cow::Borrowed(&[(2, 3)])),
    };

    /// The largest radius.
    pub const MAX_RADIUS: u32 = 1000;

    /// Builds a rule from its parts. Fails if the radius or a count is out of range.
    ///
    /// ```
    /// use yester::{Neighbourhood, Rule};
    ///
    /// assert_eq!(Rule::new(Neighbourhood::Moore, 1, [3], 2..=3)?, Rule::LIFE);
    /// # Ok::<(), yester::Error>(())
    /// ```
    pub fn new(
        neighbourhood: Neighbourhood,
        radius: u32,
        birth: impl IntoIterator<Item = u32>,
        survival: impl IntoIterator<Item = u32>,
    ) -> Result<Self> {
        if !(1..=Self::MAX_RADIUS).contains(&radius) {
            let limit = Self::MAX_RADIUS;
            return Err(Error::Invalid(format!("a radius is from 1 to {limit}, not {radius}")));
        }
        let max = neighbourhood.size(radius);
        let range = |count: u32| match count <= max {
            true => Ok((count, count)),
            false => Err(Error::Invalid(above_max(count, max))),
        };
        let birth = birth.into_iter().map(range).collect::<Result<_>>()?;
        let survival = survival.into_iter().map(range).collect::<Result<_>>()?;
        Ok(Self::from_ranges(neighbourhood, radius, birth, survival))
    }

    fn from_ranges(
        neighbourhood: Neighbourhood,
        radius: u32,
        birth: Vec<(u32, u32)>,
        survival: Vec<(u32, u32)>,
    ) -> Self {
        let max = neighbourhood.size(radius);
        let (birth, survival) = (Counts::new(birth, max), Counts::new(survival, max));
        Self { neighbourhood, radius, birth, survival }
    }

    /// The shape of the neighbourhood.
    pub fn neighbourhood(&self) -> Neighbourhood {
        self.neighbourhood
    }

    /// How far the neighbourhood reaches.
    pub fn radius(&self) -> u32 {
        self.radius
    }

    /// The counts of live neighbours on which a dead cell comes alive.
    pub fn birth(&self) -> &Counts {
        &self.birth
    }

    /// The counts of live neighbours on which a live cell stays alive.
    pub fn survival(&self) -> &Counts {
        &self.survival
    }

    /// How many neighbours a cell has.
    pub fn neighbours(&self) -> u32 {
        self.neighbourhood.size(self.radius)
    }

    /// Each neighbour's place `(dx, dy)` relative to the cell, row by row from the top.
    pub fn offsets(&self) -> impl Iterator<Item = (i64, i64)> + use<> {
        let (shape, r) = (self.neighbourhood, i64::from(self.radius));
        (-r..=r)
            .flat_map(move |dy| shape.row(r, dy).map(move |dx| (dx, dy)))
            .filter(|&offset| offset != (0, 0))
    }

    /// The next state of a cell that has `live_neighbours`.
    pub fn next_state(&self, alive: bool, live_neighbours: u32) -> bool {
        if alive { &self.survival } else { &self.birth }.contains(live_neighbours)
    }

    /// The rule under which a pattern's left-right mirror image evolves as the pattern does.
    pub(crate) fn mirrored(self) -> Self {
        let neighbourhood = match self.neighbourhood {
            Neighbourhood::Hexagonal => Neighbourhood::GollyHexagonal,
            Neighbourhood::GollyHexagonal => Neighbourhood::Hexagonal,
            symmetric => symmetric,
        };
        Self { neighbourhood, ..self }
    }

    /// What a plane that is all `alive`, or all dead, becomes.
    pub(crate) fn next_background(&self, alive: bool) -> bool {
        self.next_state(alive, if alive { self.neighbours() } else { 0 })
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

fn above_max(count: u32, max: u32) -> String {
    format!(
        "a count of {count} cannot occur: a cell has {max} neighbours, so counts are 0 to {max}"
    )
}
