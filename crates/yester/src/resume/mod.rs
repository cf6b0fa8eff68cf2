//! What every search has in common as a value: a budget, a saved form, and a file to keep that in.

mod autosave;
mod budget;
mod cells;
mod checkpoint;

pub use checkpoint::Checkpoint;

pub(crate) use self::autosave::Autosave;
pub(crate) use self::budget::Budget;
#[cfg(feature = "search")]
pub(crate) use self::cells::saved_rect;
pub(crate) use self::cells::{SavedCells, fingerprint};
pub(crate) use self::checkpoint::{Identity, damaged};
use crate::{Control, Result};

/// A search in progress. Its caller advances it, and between two calls may look at it, save it, or
/// merge another's progress into it.
///
/// Effort is counted as *work*. A unit is about a microsecond on one fast core, but it is counted
/// and not timed, so the same work gives the same result on any machine.
///
/// A search in progress stays on the thread that began it. Its [`Checkpoint`] goes anywhere.
///
/// ```
/// # #[cfg(feature = "search")] {
/// use yester::{Outcome, Pattern, Resumable, Search};
///
/// let search = Search::new(&"o3bo$5o$o3bo!".parse::<Pattern>()?).steps(6);
/// let mut first = search.begin()?;
/// first.advance(10_000)?;
/// let saved = first.checkpoint()?.to_bytes();
///
/// let mut later = search.begin()?;
/// later.merge(&yester::Checkpoint::read(&saved)?)?;
/// while !later.is_finished() {
///     later.advance(10_000)?;
/// }
/// assert!(matches!(later.best()?, Outcome::Found(_)));
/// # }
/// # Ok::<(), yester::Error>(())
/// ```
#[allow(private_bounds, reason = "only this crate implements it, so that it can grow")]
pub trait Resumable: Sealed {
    /// What the search answers with.
    type Outcome;

    /// Does at least so much work on this thread, unless the search finishes first. Going back
    /// under a rule of radius 1, it can pause every few milliseconds. A solver's turns are longer.
    ///
    /// It reads no clock unless it began under a [`Control::clock`]. Without one, a time limit is
    /// counted as work, a unit for each microsecond.
    fn advance(&mut self, work: u64) -> Result<()>;

    /// Whether it has its answer, or has used up its time or work.
    fn is_finished(&self) -> bool;

    /// The work done since it began.
    fn work(&self) -> u64;

    /// The answer, if it ended now. Any start in that has been replayed.
    fn best(&self) -> Result<Self::Outcome>;

    /// Its progress, to be merged into a search for the same question: later, or elsewhere.
    fn checkpoint(&self) -> Result<Checkpoint>;

    /// Takes in whatever is better than its own. A search that has not been advanced yet goes on
    /// from where the other stood.
    ///
    /// Fails if the checkpoint is for another question, or holds a start that does not replay. The
    /// seed and the limits on time and work are no part of the question.
    fn merge(&mut self, other: &Checkpoint) -> Result<()>;

    /// Goes on for the search's whole time or work once more, with the threads, the clock and the
    /// checkpoint file of `control`.
    fn run_with(&mut self, control: &Control<'_>) -> Result<Self::Outcome>;
}

pub(crate) trait Sealed {}

/// Is called often as a search runs, and may ask for its best so far, which takes time.
pub(crate) type Watcher<'a, Outcome> = &'a dyn Fn(&dyn Fn() -> Result<Outcome>);

/// Runs a search that goes on from the checkpoint file of `control`, if that has one, and is saved
/// there however it ends.
pub(crate) fn run_saved<S: Resumable, T>(
    state: &mut S,
    control: &Control<'_>,
    run: impl FnOnce(&mut S, &mut Autosave) -> Result<T>,
) -> Result<T> {
    let mut autosave = Autosave::open(control, |saved| state.merge(saved))?;
    // A file that cannot be written should fail now, and not in an hour.
    autosave.save(|| state.checkpoint())?;
    let outcome = run(state, &mut autosave);
    autosave.save_or_warn(|| state.checkpoint(), control);
    outcome
}
