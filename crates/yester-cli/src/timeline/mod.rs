//! Time in both directions, for the viewer and the studio.
//!
//! Generation 0 is the pattern that the user gave. Every generation, before it or after, is made by
//! stepping one start forwards, so all that is shown is true by construction.

mod export;
mod past;
#[cfg(test)]
mod tests;
mod window;

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use yester::{Control, Edges, Error, Pattern, Result, Universe};

pub(crate) use self::export::{Export, Look};
pub(crate) use self::past::{Blame, Inquiry, Past, Reach};
pub(crate) use self::window::Window;

/// The last generation, which JavaScript can still count to.
pub(crate) const LATEST: i64 = 1 << 53;
/// A checkpoint is kept when it saves this much stepping.
const WORTH_KEEPING: Duration = Duration::from_millis(10);
/// Whoever goes back a generation will want the one before, so a rewind stops this far short first.
const RUN_UP: u64 = 64;
const MAX_CHECKPOINTS: u64 = 24;
/// Cells in all the checkpoints of a board.
const MAX_KEPT_CELLS: u64 = 1 << 31;

/// A start, and the generations from it to generation 0.
#[derive(Clone)]
pub(crate) struct History {
    pub(crate) start: Pattern,
    pub(crate) steps: u64,
}

impl History {
    pub(crate) fn earliest(&self) -> i64 {
        -(self.steps as i64)
    }

    /// Generations from the start to this one.
    fn age(&self, generation: i64) -> Result<u64> {
        let earliest = self.earliest();
        if (earliest..=LATEST).contains(&generation) {
            return Ok(generation.abs_diff(earliest));
        }
        Err(Error::Invalid(format!("generation {generation} is not from {earliest} to 2^53")))
    }

    /// One generation, worked out afresh.
    fn at(&self, generation: i64, control: &Control<'_>) -> Result<Pattern> {
        let mut pattern = self.start.clone();
        pattern.step_with(self.age(generation)?, control)?;
        Ok(pattern)
    }
}

impl From<Pattern> for History {
    fn from(start: Pattern) -> Self {
        Self { start, steps: 0 }
    }
}

/// A history that remembers enough to be played and scrubbed.
pub(crate) struct Timeline {
    history: History,
    /// By age.
    checkpoints: BTreeMap<u64, Pattern>,
    head: Head,
}

/// The generation that was last asked for.
struct Head {
    age: u64,
    pattern: Pattern,
    /// On the open plane, the same cells with what the engine has learnt.
    universe: Option<Universe>,
    /// Spent on stepping since the last checkpoint.
    effort: Duration,
}

impl Head {
    fn new(age: u64, pattern: &Pattern) -> Self {
        Self { age, pattern: pattern.clone(), universe: None, effort: Duration::ZERO }
    }

    /// After an error the head is at no known generation.
    fn advance(&mut self, age: u64, control: &Control<'_>) -> Result<()> {
        let (generations, started) = (age - self.age, Instant::now());
        if self.pattern.edges() == Edges::Open {
            let kept = self.universe.take();
            let mut universe = kept.map_or_else(|| Universe::new(&self.pattern), Ok)?;
            universe.step_with(generations, control)?;
            (self.pattern, self.universe) = (universe.to_pattern()?, Some(universe));
        } else {
            self.pattern.step_with(generations, control)?;
        }
        self.age = age;
        self.effort += started.elapsed();
        Ok(())
    }
}

impl Timeline {
    pub(crate) fn new(history: History) -> Self {
        Self { head: Head::new(0, &history.start), checkpoints: BTreeMap::new(), history }
    }

    pub(crate) fn at(&mut self, generation: i64, control: &Control<'_>) -> Result<&Pattern> {
        let age = self.history.age(generation)?;
        let is_rewound = age < self.head.age;
        let nearest = self.checkpoint_for(age);
        if is_rewound || nearest.0 > self.head.age {
            self.head = Head::new(nearest.0, nearest.1);
        }
        if is_rewound && age - self.head.age > 2 * RUN_UP {
            self.advance(age - RUN_UP, control)?;
        }
        if age > self.head.age {
            self.advance(age, control)?;
        }
        Ok(&self.head.pattern)
    }

    fn checkpoint_for(&self, age: u64) -> (u64, &Pattern) {
        let kept = self.checkpoints.range(..=age).next_back();
        kept.map_or((0, &self.history.start), |(&age, pattern)| (age, pattern))
    }

    fn advance(&mut self, age: u64, control: &Control<'_>) -> Result<()> {
        if let Err(error) = self.head.advance(age, control) {
            self.head = Head::new(0, &self.history.start);
            return Err(error);
        }
        if self.head.effort >= WORTH_KEEPING {
            self.keep_head();
        }
        Ok(())
    }

    /// Checkpoints are left to lie further apart, the further they are from the head.
    fn keep_head(&mut self) {
        let Head { age, ref pattern, .. } = self.head;
        self.checkpoints.insert(age, pattern.clone());
        let cells =
            if pattern.edges() == Edges::Open { 1 } else { pattern.width() * pattern.height() };
        if self.checkpoints.len() as u64 > (MAX_KEPT_CELLS / cells).min(MAX_CHECKPOINTS) {
            let worth = |kept: u64| {
                (kept - self.checkpoint_for(kept - 1).0) as f64 / kept.abs_diff(age) as f64
            };
            let ages = self.checkpoints.keys().copied();
            if let Some(least) = ages.min_by(|&a, &b| worth(a).total_cmp(&worth(b))) {
                self.checkpoints.remove(&least);
            }
        }
        self.head.effort = Duration::ZERO;
    }
}
