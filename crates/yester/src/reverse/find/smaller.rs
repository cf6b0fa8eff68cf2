//! Smaller questions, whose answers are answers too.
//!
//! Each cell more across makes a tree several times larger, and a large box hides its oscillators among
//! countless still lifes. So, as a person would, the search also tries a small box and then ever larger
//! ones, with mirror symmetry and without. Many spaceships are a thin band that wanders across their box, so
//! it tries ever thicker bands too, as lifesrc's limit on a column's width does. That can find an answer, and never proves that there is none.

use super::Find;
use super::question::Extreme;
use super::state::{Goal, State};
use crate::{Result, Symmetry};

/// The side of the first box.
const LEAST_SIDE: u64 = 3;
const THIN: (bool, bool) = (false, false);

/// Boxes or bands that grow.
pub(super) struct Series {
    /// Whether the width grows, and the height. If not, it is the question's own. If neither does, the
    /// thickness grows.
    grows: (bool, bool),
    /// One that the question does not ask for.
    symmetry: Option<Symmetry>,
    side: u64,
    /// What has been spent on it.
    pub(super) work: u64,
}

impl Series {
    pub(super) fn all(state: &State) -> Vec<Self> {
        let find = &state.spacetime.find;
        let wants_more = find.min_population.is_some() || find.extreme == Some(Extreme::Largest);
        if state.goal != Goal::One || state.plans.is_empty() || find.has_given_cells() || wants_more
        {
            return Vec::new();
        }
        let is_plain = find.conditions.symmetry.is_none()
            && find.glide.is_none()
            && find.asymmetries.is_empty();
        let (narrow, short, both, thin) = ((true, false), (false, true), (true, true), THIN);
        let kinds = match find.shift {
            (0, 0) => vec![
                (both, None),
                (both, Some(Symmetry::LeftRight)),
                (both, Some(Symmetry::BothAxes)),
            ],
            (0, _) => vec![
                (narrow, None),
                (narrow, Some(Symmetry::LeftRight)),
                (short, None),
                (thin, None),
            ],
            (_, 0) => {
                vec![(short, None), (short, Some(Symmetry::UpDown)), (narrow, None), (thin, None)]
            }
            _ => vec![(both, None)],
        };
        let is_allowed = |symmetry: &Option<Symmetry>| {
            symmetry.is_none_or(|it| is_plain && it.is_kept_by(&find.rule))
        };
        let allowed = kinds.into_iter().filter(|(_, symmetry)| is_allowed(symmetry));
        allowed
            .map(|(grows, symmetry)| Self { grows, symmetry, side: LEAST_SIDE, work: 0 })
            .collect()
    }

    /// The next question, unless that is the whole one.
    pub(super) fn next(&mut self, whole: &State) -> Result<Option<State>> {
        let (find, (width, height)) = (&whole.spacetime.find, whole.spacetime.find.size);
        // The middle must stay where it is for the sake of a symmetry that was asked for.
        let is_centred = find.conditions.symmetry.is_some()
            || find.glide.is_some()
            || !find.asymmetries.is_empty();
        let side = |grows: bool, whole: u64| match grows && self.side < whole {
            true if is_centred => self.side + (whole - self.side) % 2,
            true => self.side,
            false => whole,
        };
        let size = (side(self.grows.0, width), side(self.grows.1, height));
        let longest =
            if self.grows.0 { width } else { 0 }.max(if self.grows.1 { height } else { 0 });
        let max_thickness = (self.grows == THIN).then_some(self.side);
        let is_whole = match max_thickness {
            Some(thickness) => thickness >= if find.shift.0 == 0 { height } else { width },
            None => self.side > longest || (size == find.size && self.symmetry.is_none()),
        };
        if is_whole {
            return Ok(None);
        }
        self.side += if is_centred && max_thickness.is_none() { 2 } else { 1 };
        let mut smaller = Find { size, max_thickness, ..find.clone() };
        smaller.conditions.symmetry = self.symmetry.or(find.conditions.symmetry);
        let most = whole.max_cost().map(|most| most as u64);
        smaller.conditions.max_population = most.or(find.conditions.max_population);
        State::new(&smaller, Goal::One, whole.memory).map(Some)
    }

    /// Offers the best answer to a smaller question, in the middle of the whole box.
    pub(super) fn hand_up(&self, smaller: &State, whole: &State) -> Result<()> {
        let Some(values) = smaller.findings().answers.first().cloned() else { return Ok(()) };
        let (inner, outer) = (smaller.spacetime.frame, whole.spacetime.frame);
        let mut cells = smaller.spacetime.cells(&values)?;
        for generation in &mut cells {
            generation.shift((outer.width - inner.width) / 2, (outer.height - inner.height) / 2);
        }
        if let Some(values) = whole.spacetime.values(&cells).filter(|it| whole.spacetime.admits(it))
        {
            whole.offer(&mut whole.findings(), values.into());
        }
        Ok(())
    }
}
