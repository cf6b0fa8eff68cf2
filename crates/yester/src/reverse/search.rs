//! A search, as its caller describes it.

use std::ffi::OsString;
use std::time::Duration;

use super::problem::{Conditions, Pins};
use super::solver::Program;
use super::{Encoding, Outside};
use crate::machine::Clock;
use crate::resume::{Budget, Identity, fingerprint};
use crate::{Pattern, Symmetry};

/// A search for a start that evolves into a target, under the target's rule and edges.
///
/// ```
/// use yester::{Outcome, Pattern, Search};
///
/// let glider: Pattern = "bo$2bo$3o!".parse()?;
/// let Outcome::Found(found) = Search::new(&glider).steps(3).run()? else {
///     panic!("a glider has a past");
/// };
/// let mut replay = found.start;
/// replay.step(3)?;
/// assert!(replay.cells().eq(glider.cells()));
/// # Ok::<(), yester::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Search {
    pub(super) target: Pattern,
    pub(super) margin: Option<u64>,
    pub(super) outside: Outside,
    pub(super) conditions: Conditions,
    pub(super) kept: Pins,
    pub(super) time: Option<Duration>,
    pub(super) work: Option<u64>,
    pub(super) steps: Option<u64>,
    pub(super) seed: u64,
    pub(super) smallest: bool,
    pub(super) approximate: bool,
    pub(super) encoding: Option<Encoding>,
    pub(super) solver: Option<Program>,
}

impl Search {
    /// No search goes back more generations than this.
    pub const MAX_STEPS: u64 = 1000;

    /// How long a search for the deepest or nearest start runs, unless it is given a
    /// [`time`](Self::time) or [`work`](Self::work).
    pub const DEFAULT_TIME: Duration = Duration::from_secs(10);

    /// A search for the deepest start that can be found in time.
    pub fn new(target: &Pattern) -> Self {
        Self {
            target: target.clone(),
            steps: None,
            time: None,
            work: None,
            seed: 0,
            encoding: None,
            margin: None,
            outside: Outside::Dead,
            conditions: Conditions::default(),
            kept: Pins::default(),
            smallest: false,
            approximate: false,
            solver: None,
        }
    }

    /// Goes back exactly this many generations, with no time limit unless one is given or the
    /// search is [`approximate`](Self::approximate).
    pub fn steps(self, steps: u64) -> Self {
        Self { steps: Some(steps), ..self }
    }

    /// Ends after this long.
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Ends after this much work, over all threads. A unit is about a microsecond on one fast core.
    /// On one thread the result then repeats exactly, which it does not under a time limit.
    pub fn work(self, work: u64) -> Self {
        Self { work: Some(work), ..self }
    }

    /// Varies the search. On one thread, a search that ends by itself repeats exactly.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Solves all generations as one formula in this encoding, and tries nothing else.
    pub fn encoding(self, encoding: Encoding) -> Self {
        Self { encoding: Some(encoding), ..self }
    }

    /// On the open plane, keeps every generation within this many cells of the target's rectangle.
    pub fn margin(self, margin: u64) -> Self {
        Self { margin: Some(margin), ..self }
    }

    /// On the open plane, says what the last generation may hold outside the target's rectangle.
    pub fn outside(self, outside: Outside) -> Self {
        Self { outside, ..self }
    }

    /// Allows the start at most this many cells.
    pub fn max_population(mut self, most: u64) -> Self {
        self.conditions.max_population = Some(most);
        self
    }

    /// Gives the start a symmetry, about the middle of the target's rectangle.
    pub fn symmetry(mut self, symmetry: Symmetry) -> Self {
        self.conditions.symmetry = Some(symmetry);
        self
    }

    /// Pins cells of the start: each in the rectangle of `pins`, where that lies, that is not
    /// undecided.
    pub fn pin(mut self, pins: &Pattern) -> Self {
        self.conditions.pins = Pins(Some(pins.clone()));
        self
    }

    /// As [`pin`](Self::pin), for cells that hold in every generation. The target must agree with them.
    pub fn keep(self, cells: &Pattern) -> Self {
        Self { kept: Pins(Some(cells.clone())), ..self }
    }

    /// Seeks the start with the fewest cells, and a proof that it is so. It needs a board or a
    /// [`margin`](Self::margin), and goes back 1 generation unless it is given [`steps`](Self::steps).
    pub fn smallest(self) -> Self {
        Self { smallest: true, steps: self.steps.or(Some(1)), ..self }
    }

    /// If no start is found in time, gives the one whose replay has the fewest wrong cells: at the
    /// depth of [`steps`](Self::steps), or else 1.
    pub fn approximate(self) -> Self {
        Self { approximate: true, ..self }
    }

    /// Solves all generations as one formula, with an outside DIMACS solver: a program and its
    /// arguments, run without a shell. The path of a temporary file is added to them.
    ///
    /// Its models are checked, but its word that there is none is taken.
    pub fn solver(self, command: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        Self { solver: Some(Program::new(command.into_iter().map(Into::into).collect())), ..self }
    }

    /// The least depth that is an answer.
    pub(super) fn depth(&self) -> u64 {
        self.steps.unwrap_or(1)
    }

    /// The depth past which it never looks.
    pub(super) fn goal(&self) -> u64 {
        self.steps.unwrap_or(Self::MAX_STEPS)
    }

    /// Unless one is chosen, the prover picks for the built-in solver. Others do best with the tree.
    pub(super) fn chosen_encoding(&self) -> Option<Encoding> {
        self.encoding.or(self.solver.as_ref().map(|_| Encoding::Tree))
    }

    pub(super) fn is_one_formula(&self) -> bool {
        self.encoding.is_some() || self.solver.is_some()
    }

    /// Whether what it has in hand at any moment is an answer.
    pub(super) fn keeps_best(&self) -> bool {
        self.steps.is_none() || self.approximate || self.smallest
    }

    /// Its time and work, from now.
    pub(super) fn budget(&self, clock: Option<Clock>) -> Budget {
        let is_endless = (self.steps.is_none() || self.approximate) && self.work.is_none();
        Budget::new(self.time.or(is_endless.then_some(Self::DEFAULT_TIME)), self.work, clock)
    }

    /// All that decides which starts are answers.
    pub(super) fn identity(&self, kind: &str) -> Identity {
        let Conditions { max_population, symmetry, pins } = &self.conditions;
        Identity::new(kind)
            .with_fingerprint("target", Some(pattern_fingerprint(&self.target)))
            .with("rule", &self.target.rule)
            .with("kind of edges", self.target.edges)
            .with_some("depth", self.steps)
            .with_some("margin", self.margin)
            .with("outside", self.outside)
            .with_some("greatest population", *max_population)
            .with_some("symmetry", *symmetry)
            .with_fingerprint("pinned pattern", pins.0.as_ref().map(pattern_fingerprint))
            .with_fingerprint("kept pattern", self.kept.0.as_ref().map(pattern_fingerprint))
            .with_some("goal", self.smallest.then_some("the smallest start"))
            .with_some("fallback", self.approximate.then_some("the nearest start"))
    }
}

/// Of the rectangle, the background, the cells and the undecided cells.
pub(crate) fn pattern_fingerprint(pattern: &Pattern) -> u64 {
    let Pattern { frame, background, undecided, .. } = pattern;
    let head = [
        frame.x,
        frame.y,
        frame.width,
        frame.height,
        (*background).into(),
        pattern.population() as i64,
    ];
    let cells = pattern.cells().chain(undecided.ones()).flat_map(|(x, y)| [x, y]);
    fingerprint(head.into_iter().chain(cells).map(i64::cast_unsigned))
}
