//! Making a history longer, by searching backwards from it.

use std::time::Duration;

use serde::Deserialize;

use super::{History, Question, Report};
use crate::error::counted;
use crate::resume::Watcher;
use crate::{Control, Error, Impossible, Outcome, Pattern, Result, Search};

/// The share of its time in which a step back tries to keep the generations that the user has seen.
/// The rest is for finding a whole new past, which is the longer job.
const SAME_PATH_SHARE: f64 = 0.15;
/// How long blame is narrowed for. The answer is known by then, and the user is waiting for it.
const BLAME_TIME: Duration = Duration::from_secs(3);

/// How much further back a [`PastSearch`] goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Reach {
    /// One generation more.
    Step,
    /// As many as time allows.
    Deepest,
}

/// A search for a longer [`History`] with the same generation 0: the back button.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct PastSearch {
    pub(super) reach: Reach,
    time: Duration,
    seed: u64,
}

impl PastSearch {
    /// A search that has [`Search::DEFAULT_TIME`].
    pub fn new(reach: Reach) -> Self {
        Self { reach, time: Search::DEFAULT_TIME, seed: 0 }
    }

    /// Ends after this long.
    pub fn time(self, time: Duration) -> Self {
        Self { time, ..self }
    }

    /// Varies the search.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Runs the search. The report's message is a whole sentence about the history. If it is found,
    /// the report has the longer [`history`](Report::history); if it is impossible, the
    /// [`blame`](Report::blame) and its [`generation`](Report::generation).
    ///
    /// A cancel ends a search for the deepest start with the best so far, and any other as given
    /// up. Blame is narrowed for three seconds, or with no clock to its end.
    pub fn run(&self, history: &History, control: &Control<'_>) -> Result<Report> {
        PastRun { options: *self, history, control, watcher: &|_| {} }.run()
    }
}

/// A [`PastSearch`] with all that it needs.
pub(super) struct PastRun<'a> {
    pub(super) options: PastSearch,
    pub(super) history: &'a History,
    pub(super) control: &'a Control<'a>,
    /// Only a search for the deepest start has a best so far.
    pub(super) watcher: Watcher<'a, Report>,
}

impl PastRun<'_> {
    pub(super) fn run(&self) -> Result<Report> {
        let report = match self.options.reach {
            Reach::Step => self.step(),
            Reach::Deepest => self.deepest(),
        };
        match report {
            Err(Error::Cancelled) => Ok(self.gave_up("Stopped before a past was found.".into())),
            report => report,
        }
    }

    /// A parent of the start keeps the history as it is. But the start was one choice of many, so
    /// if it has no parent the whole past is sought again.
    fn step(&self) -> Result<Report> {
        let (&History { ref start, steps }, time) = (self.history, self.options.time);
        let first_time = if steps == 0 { time } else { time.mul_f64(SAME_PATH_SHARE) };
        let began = self.control.best_clock().map(|now| (now, now()));
        let mut outcome = self.search(Search::new(start).steps(1), first_time)?;
        if let Outcome::Found(found) = &mut outcome {
            found.steps += steps;
            return Ok(self.found(outcome, "."));
        }
        if (1..Search::MAX_STEPS).contains(&steps) {
            let search = Search::new(&self.present()?).steps(steps + 1);
            let spent = began.map_or(first_time, |(now, at)| now().saturating_sub(at));
            match self.search(search, time.saturating_sub(spent))? {
                found @ Outcome::Found(_) => return Ok(self.found(found, ", by another path.")),
                Outcome::Impossible(proof) => return self.impossible(proof, 0, ""),
                other if !matches!(outcome, Outcome::Impossible(_)) => outcome = other,
                _ => {}
            }
        }
        let caveat = if steps == 0 { "" } else { " Another path to generation 0 may go further." };
        self.not_found(outcome, self.history.earliest(), caveat)
    }

    fn deepest(&self) -> Result<Report> {
        let mut state = self.deepest_search()?.begin_with(self.control)?;
        self.conclude(state.run_watched(self.control, &|best| self.watch(best))?)
    }

    pub(super) fn deepest_search(&self) -> Result<Search> {
        Ok(Search::new(&self.present()?).time(self.options.time).seed(self.options.seed))
    }

    /// Offers the watcher the best so far of the [`deepest_search`](Self::deepest_search).
    pub(super) fn watch(&self, best: &dyn Fn() -> Result<Outcome>) {
        (self.watcher)(&|| match best()? {
            Outcome::Found(found) if found.steps > self.history.steps => {
                Ok(self.found(Outcome::Found(found), "."))
            }
            _ => Ok(Report::stopped(&self.question())),
        });
    }

    /// The report of the [`deepest_search`](Self::deepest_search).
    pub(super) fn conclude(&self, outcome: Outcome) -> Result<Report> {
        let Outcome::Found(found) = &outcome else { return self.not_found(outcome, 0, "") };
        match found.deeper.clone() {
            proof if found.steps > self.history.steps => {
                let ending = proof.map_or(".".into(), |proof| format!(", and {proof}."));
                Ok(self.found(outcome, &ending))
            }
            Some(proof) => self.impossible(proof, 0, ""),
            None => Ok(self.gave_up(format!(
                "Found nothing deeper than {}, so that past is kept.",
                counted(self.history.steps, "generation")
            ))),
        }
    }

    fn present(&self) -> Result<Pattern> {
        self.history.at(0, self.control)
    }

    fn search(&self, search: Search, time: Duration) -> Result<Outcome> {
        search.time(time).seed(self.options.seed).run_with(self.control)
    }

    fn question(&self) -> Question {
        let steps = (self.options.reach == Reach::Step).then_some(self.history.steps + 1);
        Question::new(self.history.start.rule(), steps)
    }

    /// The target is left out, since the history has it.
    fn report(&self, outcome: Outcome) -> Report {
        Report::without_target(&self.question(), outcome)
    }

    fn found(&self, outcome: Outcome, ending: &str) -> Report {
        let report = self.report(outcome);
        let depth = counted(report.steps, "generation");
        Report { message: format!("Found a start {depth} back{ending}"), ..report }
    }

    fn gave_up(&self, message: String) -> Report {
        Report { message, remark: None, ..Report::stopped(&self.question()) }
    }

    fn not_found(&self, outcome: Outcome, generation: i64, caveat: &str) -> Result<Report> {
        match outcome {
            Outcome::Impossible(proof) => self.impossible(proof, generation, caveat),
            Outcome::GaveUp(ref why) => {
                let message = format!("Gave up: {why}. A past may exist.");
                Ok(Report { message, ..self.report(outcome) })
            }
            other => Err(Error::Internal(format!("no one asked for {other:?}"))),
        }
    }

    fn impossible(&self, proof: Impossible, generation: i64, caveat: &str) -> Result<Report> {
        let blame = Some(self.blame(&proof)?);
        let message = match proof.is_garden_of_eden() {
            true => format!("Generation {generation} is a Garden of Eden: it has no past.{caveat}"),
            false => format!("For generation {generation}, {proof}. That is proved.{caveat}"),
        };
        Ok(Report { message, generation, blame, ..Report::of_proof(&self.question(), proof) })
    }

    fn blame(&self, proof: &Impossible) -> Result<Pattern> {
        let cancel = self.control.cancel.within(BLAME_TIME, self.control.best_clock());
        proof.blame_with(&self.control.clone().cancel_on(&cancel))
    }
}
