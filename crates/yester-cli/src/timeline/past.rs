//! Making a history longer.

use std::time::{Duration, Instant};

use serde::Deserialize;
use yester::{Cancel, Control, Error, Impossible, Outcome, Pattern, Result, Search};

use super::History;
use crate::deadline;
use crate::words::counted;

/// The share of the time in which a step back tries to keep the generations that the user has seen.
const PATIENCE: f64 = 0.15;
const BLAME_TIME: Duration = Duration::from_secs(3);
/// More marks than this would explain nothing.
const MAX_BLAMED: usize = 1 << 16;

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Reach {
    /// One generation more.
    Step,
    /// As many as time allows.
    Deepest,
}

/// Each answer has a sentence for the user.
pub(crate) enum Past {
    /// A longer history, with the same generation 0.
    Found(Box<History>, String),
    Impossible(Blame, String),
    GaveUp(String),
}

/// The cells of one generation that are enough to make its past impossible.
pub(crate) struct Blame {
    pub(crate) generation: i64,
    /// Each with whether it is alive.
    pub(crate) cells: Vec<(i64, i64, bool)>,
}

pub(crate) struct Inquiry<'a> {
    pub(crate) history: &'a History,
    pub(crate) time: Duration,
    pub(crate) seed: u64,
    pub(crate) control: Control<'a>,
    /// Ends a search for the deepest start with the best so far, and any other as given up.
    pub(crate) stop: &'a Cancel,
}

impl Inquiry<'_> {
    pub(crate) fn run(&self, reach: Reach) -> Result<Past> {
        let past = match reach {
            Reach::Step => self.step(),
            Reach::Deepest => self.deepest(),
        };
        match past {
            Err(Error::Cancelled) => Ok(Past::GaveUp("Stopped before a past was found.".into())),
            past => past,
        }
    }

    /// A parent of the start keeps the history as it is. But the start was one choice of many, so
    /// where it leads nowhere the whole past is sought again.
    fn step(&self) -> Result<Past> {
        let (History { start, steps }, started) = (self.history, Instant::now());
        let time = if *steps == 0 { self.time } else { self.time.mul_f64(PATIENCE) };
        let mut outcome = self.search(Search::new(start).steps(1), time)?;
        if let Outcome::Found(found) = outcome {
            return Ok(found_at(found.start, steps + 1, "."));
        }
        if (1..Search::MAX_STEPS).contains(steps) {
            let search = Search::new(&self.present()?).steps(steps + 1);
            match self.search(search, self.time.saturating_sub(started.elapsed()))? {
                Outcome::Found(found) => {
                    return Ok(found_at(found.start, found.steps, ", by another path."));
                }
                Outcome::Impossible(proof) => return self.impossible(&proof, 0, ""),
                other if !matches!(outcome, Outcome::Impossible(_)) => outcome = other,
                _ => {}
            }
        }
        let caveat = if *steps == 0 { "" } else { " Another path to generation 0 may go further." };
        self.failure(outcome, self.history.earliest(), caveat)
    }

    fn deepest(&self) -> Result<Past> {
        match self.search(Search::new(&self.present()?), self.time)? {
            Outcome::Found(found) => match found.deeper {
                _ if found.steps > self.history.steps => {
                    let proved = found.deeper.map(|proof| format!(", and {proof}."));
                    Ok(found_at(found.start, found.steps, proved.as_deref().unwrap_or(".")))
                }
                Some(proof) => self.impossible(&proof, 0, ""),
                None => Ok(Past::GaveUp(format!(
                    "Found nothing deeper than {}, so that past is kept.",
                    counted(self.history.steps, "generation")
                ))),
            },
            other => self.failure(other, 0, ""),
        }
    }

    fn present(&self) -> Result<Pattern> {
        self.history.at(0, &self.control.clone().cancel_on(self.stop))
    }

    fn search(&self, search: Search, time: Duration) -> Result<Outcome> {
        search.time(time).seed(self.seed).run_with(&self.control.clone().cancel_on(self.stop))
    }

    fn failure(&self, outcome: Outcome, generation: i64, caveat: &str) -> Result<Past> {
        match outcome {
            Outcome::Impossible(proof) => self.impossible(&proof, generation, caveat),
            Outcome::GaveUp(why) => Ok(Past::GaveUp(format!("Gave up: {why}. A past may exist."))),
            other => Err(Error::Internal(format!("no one asked for {other:?}"))),
        }
    }

    fn impossible(&self, proof: &Impossible, generation: i64, caveat: &str) -> Result<Past> {
        let part = deadline::within(Some(BLAME_TIME), self.stop, |cancel| {
            proof.blame_with(&self.control.clone().cancel_on(cancel))
        })?;
        let ((left, top), width) = (part.position(), part.width() as i64);
        let places = (top..top + part.height() as i64)
            .flat_map(|y| (left..left + width).map(move |x| (x, y)));
        let decided = places.filter_map(|(x, y)| Some((x, y, part.get(x, y)?)));
        let mut cells: Vec<_> = decided.take(MAX_BLAMED + 1).collect();
        if cells.len() > MAX_BLAMED {
            cells.clear();
        }
        let message = match proof.is_garden_of_eden() {
            true => format!("Generation {generation} is a Garden of Eden: it has no past.{caveat}"),
            false => format!("For generation {generation}, {proof}. That is proved.{caveat}"),
        };
        Ok(Past::Impossible(Blame { generation, cells }, message))
    }
}

fn found_at(start: Pattern, steps: u64, ending: &str) -> Past {
    let message = format!("Found a start {} back{ending}", counted(steps, "generation"));
    Past::Found(Box::new(History { start, steps }), message)
}
