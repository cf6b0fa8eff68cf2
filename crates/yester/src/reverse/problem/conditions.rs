//! Conditions on the start itself: a limit on its population, a symmetry, and pinned cells.

use super::Pins;
use crate::board::Rect;
use crate::{Pattern, Result, Rule, Symmetry};

#[derive(Clone, Debug, Default)]
pub(in crate::reverse) struct Conditions {
    pub(in crate::reverse) max_population: Option<u64>,
    pub(in crate::reverse) symmetry: Option<Symmetry>,
    pub(in crate::reverse) pins: Pins,
}

impl Conditions {
    /// Fails if they do not suit a target with this `frame`, or pin a live cell outside the box.
    pub(in crate::reverse) fn check(&self, frame: Rect, search_box: Option<Rect>) -> Result<()> {
        self.symmetry.map_or(Ok(()), |symmetry| symmetry.check(frame, "target"))?;
        self.pins.check(frame, search_box, "pinned")
    }

    pub(in crate::reverse) fn is_empty(&self) -> bool {
        self.max_population.is_none() && self.symmetry.is_none() && !self.pins.is_some()
    }

    /// Whether every later generation of a start meets them too.
    pub(in crate::reverse) fn are_inherited(&self, rule: &Rule) -> bool {
        self.max_population.is_none()
            && !self.pins.is_some()
            && self.symmetry.is_none_or(|symmetry| symmetry.is_kept_by(rule))
    }

    /// Whether `start` meets them. `frame` is the target's rectangle, whose middle is that of the
    /// symmetry.
    pub(in crate::reverse) fn admit(&self, start: &Pattern, frame: Rect) -> bool {
        let is_mirrored = |symmetry: Symmetry| {
            let mut images = start.cells().flat_map(|(x, y)| symmetry.images(frame, x, y));
            images.all(|(x, y)| start.cells.get(x, y))
        };
        self.max_population.is_none_or(|most| start.population() <= most.into())
            && self.symmetry.is_none_or(is_mirrored)
            && self.pins.admit(start)
    }

    /// Each in words, to follow "with".
    pub(in crate::reverse) fn phrases(&self) -> [Option<String>; 3] {
        [
            self.max_population.map(|most| format!("a population of at most {most}")),
            self.symmetry.map(|symmetry| format!("{symmetry} symmetry")),
            self.pins.is_some().then(|| "the pinned cells".to_owned()),
        ]
    }
}

/// The words that follow "no start" in a message, such as " with left-right symmetry".
pub(in crate::reverse) fn with_all(phrases: impl IntoIterator<Item = Option<String>>) -> String {
    let phrases: Vec<_> = phrases.into_iter().flatten().collect();
    if phrases.is_empty() { String::new() } else { format!(" with {}", phrases.join(" and ")) }
}
