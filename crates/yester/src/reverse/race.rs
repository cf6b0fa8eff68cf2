//! One search on machines that share no memory.
//!
//! It runs in rounds. The first are whole searches, each with its own random stream, since only those
//! can prove anything. They also find the cost at which histories stall. After that a round is one
//! level of the stepwise search: its histories are dealt out, each racer takes its share one
//! generation further back, and the results are pooled. The pacing is that of threads.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::driver::Stop;
use super::memory::Memory;
use super::state::{SavedSearch, State};
use super::stepwise::{Layer, SavedAttempts};
use super::tuning::race::{FIRST_ROUND, GROWTH, LEAST_DEPTH_FOR_LEVELS, PATIENCE};
use super::{Lead, Outcome, Search, SearchState};
use crate::resume::{Autosave, Budget, SavedCells, Watcher, damaged};
use crate::{Checkpoint, Control, Error, Pattern, Result, Resumable};

/// Random streams for each racer: one for each thread that it could have.
const STREAMS: usize = 128;

/// A search for the deepest start whose work is done elsewhere, from [`Search::race`].
///
/// ```
/// use yester::{Control, Outcome, Pattern, Search};
///
/// let search = Search::new(&"o3bo$5o$o3bo!".parse::<Pattern>()?).work(100_000);
/// let mut race = search.race()?;
/// while !race.is_finished() {
///     for share in race.deal(2)? {
///         // Each share could go to another machine, as bytes.
///         race.merge(&search.run_share(&share, &Control::new().threads(1))?)?;
///     }
/// }
/// assert!(matches!(race.best()?, Outcome::Found(_)));
/// # Ok::<(), yester::Error>(())
/// ```
pub struct Race {
    state: State,
    budget: Arc<Budget>,
    last_round: Option<Round>,
    /// The most work that one racer has done in this round.
    round_work: u64,
    autosave: Autosave,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Round {
    Whole {
        seconds: f64,
    },
    /// A racer ends after `slot` seconds if it has a parent by then, and at `seconds` in any case.
    Level {
        slot: f64,
        seconds: f64,
        is_repeat: bool,
    },
}

/// What a share or its result holds beside a search's state.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Terms {
    round: Option<Round>,
    /// Whether its seconds are counted as work.
    is_counted: bool,
    /// In a result, the work that it took.
    work: u64,
}

#[derive(Serialize)]
struct Share {
    #[serde(flatten)]
    search: SavedSearch,
    #[serde(flatten)]
    terms: Terms,
}

impl Race {
    pub(super) fn new(search: &Search, control: &Control<'_>) -> Result<Self> {
        if search.steps.is_some() || search.approximate {
            return Err(Error::Invalid(
                "a race is for the deepest exact start, and takes no depth".into(),
            ));
        }
        let budget = Arc::new(search.budget(control.best_clock()));
        let state = State::new(search, search.checked_problem()?, Memory::of(control));
        let merge = |saved: &Checkpoint| state.merge(&saved.state(&state.identity())?);
        let mut autosave = Autosave::open(control, merge)?;
        autosave.save(|| state.checkpoint())?;
        Ok(Self { state, budget, last_round: None, round_work: 0, autosave })
    }

    /// Begins the next round, and gives a share for each racer to [run](Search::run_share). All their
    /// results should be [merged](Self::merge) before the next round; one that is lost costs only depth.
    pub fn deal(&mut self, racers: usize) -> Result<Vec<Checkpoint>> {
        self.budget.charge(std::mem::take(&mut self.round_work) + 1);
        self.autosave.save_if_due(|| self.state.checkpoint(), &Control::new());
        let (round, first_stream) = (self.next_round(), self.state.take_streams(racers * STREAMS));
        self.last_round = Some(round);
        let share = |racer: usize| {
            let mut search = match round {
                Round::Whole { .. } => self.state.save(),
                Round::Level { .. } => {
                    let stepwise = self.state.attempts().map(|it| it.share(racer, racers).save());
                    SavedSearch { stepwise, ..SavedSearch::default() }
                }
            };
            search.streams = first_stream + (racer * STREAMS) as u64;
            let terms = Terms { round: Some(round), is_counted: self.budget.is_counted(), work: 0 };
            Checkpoint::new(self.state.identity(), &Share { search, terms })
        };
        (0..racers).map(share).collect()
    }

    fn next_round(&self) -> Round {
        let left = self.budget.left();
        let is_deep = self.state.findings().reached >= LEAST_DEPTH_FOR_LEVELS;
        let attempts = self.state.attempts().filter(|it| is_deep && it.can_be_paced());
        let Some(mut attempts) = attempts else {
            let seconds = match self.last_round {
                Some(Round::Whole { seconds }) => GROWTH * seconds,
                _ => FIRST_ROUND * self.budget.total(),
            };
            return Round::Whole { seconds: seconds.min(left) };
        };
        match self.last_round {
            // Nobody found a parent in time, so this time each goes on until its repairs fail.
            Some(Round::Level { slot, is_repeat: false, .. }) if !attempts.has_members() => {
                return Round::Level { slot, seconds: left, is_repeat: true };
            }
            Some(Round::Level { .. }) => drop(attempts.close_level()),
            last => attempts.begin_paced(self.budget.clone(), last.is_none()),
        }
        let slot = attempts.slot();
        Round::Level { slot, seconds: left.min(PATIENCE * slot), is_repeat: false }
    }

    /// Takes in a racer's result. Fails as [`Resumable::merge`] does.
    pub fn merge(&mut self, result: &Checkpoint) -> Result<()> {
        let identity = self.state.identity();
        self.state.merge(&result.state(&identity)?)?;
        self.round_work = self.round_work.max(result.state::<Terms>(&identity)?.work);
        Ok(())
    }

    /// Whether it has its answer, or has used up its time or work.
    pub fn is_finished(&self) -> bool {
        self.state.is_over() || self.budget.is_spent()
    }

    /// The depth of the deepest start so far.
    pub fn reached(&self) -> u64 {
        self.state.findings().depth()
    }

    /// The answer, if it ended now. Any start in that has been replayed.
    pub fn best(&self) -> Result<Outcome> {
        let stop = if self.is_finished() { Stop::BudgetSpent } else { Stop::Paused };
        self.state.outcome(stop, &self.budget)
    }

    /// Writes the [checkpoint file](Control::checkpoint) now, if it has one. Dealing does so about
    /// every ten seconds, but does not say if that fails.
    pub fn save(&mut self) -> Result<()> {
        self.autosave.save(|| self.state.checkpoint())
    }
}

pub(super) fn run_share(
    search: &Search,
    share: &Checkpoint,
    control: &Control<'_>,
    watcher: Watcher<'_, Outcome>,
) -> Result<Checkpoint> {
    let Terms { round, is_counted, .. } = share.state(&search.identity(State::KIND))?;
    let round =
        round.ok_or_else(|| Error::Invalid("this checkpoint is no share of a race".into()))?;
    let (Round::Whole { seconds } | Round::Level { seconds, .. }) = round;
    let time = Duration::try_from_secs_f64(seconds).map_err(damaged)?;
    let budget = Budget::new(Some(time), None, control.best_clock().filter(|_| !is_counted));
    let mut racer = SearchState::new(search, budget, control)?;
    racer.merge(share)?;
    if let (Round::Level { slot, .. }, Some(mut attempts)) = (round, racer.state.attempts()) {
        attempts.keep_to_level(slot, racer.budget.clone());
    }
    racer.run(control, &mut |racer| watcher(&|| racer.best()))?;
    let mut result = racer.state.save();
    if let (Round::Level { .. }, Some(attempts)) = (round, racer.state.attempts()) {
        result.stepwise = Some(attempts.result().save());
    }
    let terms = Terms { work: racer.work(), ..Terms::default() };
    Checkpoint::new(racer.state.identity(), &Share { search: result, terms })
}

/// One level from the given starts, which are a generation short of `depth`.
pub(super) fn deepen(
    search: &Search,
    starts: &[Pattern],
    depth: u64,
    slot: Duration,
    control: &Control<'_>,
) -> Result<Vec<Lead>> {
    let mut racer =
        SearchState::new(search, Budget::new(None, None, control.best_clock()), control)?;
    let (state, children) = (racer.state.clone(), starts.iter().map(SavedCells::of).collect());
    let Some(domain) = state.domain.as_ref().filter(|_| !starts.is_empty()) else {
        return Ok(Vec::new());
    };
    let attempts = || state.attempts().expect("a domain has its attempts");
    attempts().merge(&SavedAttempts::of_children(depth, children))?;
    attempts().keep_to_level(slot.as_secs_f64(), racer.budget.clone());
    match racer.run(control, &mut |_| {}) {
        Ok(_) | Err(Error::Cancelled) => {}
        Err(error) => return Err(error),
    }
    let lead = |layer: &Arc<Layer>| {
        let start = domain.pattern(layer)?;
        state.problem.verify(&start, layer.depth).map(|()| Lead { start, cost: layer.cost })
    };
    let members = attempts().result().members;
    members.iter().map(lead).collect()
}

impl fmt::Debug for Race {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Race").field("reached", &self.reached()).finish_non_exhaustive()
    }
}
