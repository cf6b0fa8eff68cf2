//! A search, as its caller describes it.

use std::ffi::OsString;
use std::io::Write;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::conditions::Conditions;
use super::question::Question;
use super::sat::{self, Extent, Program, Prover};
use super::stepwise::{Terrain, leg};
use super::{Census, Encoding, Lead, Outcome, Outside, Symmetry, census, race};
use crate::{Control, Edges, Error, Pattern, Result};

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
    target: Pattern,
    margin: Option<u64>,
    outside: Outside,
    conditions: Conditions,
    time: Option<Duration>,
    /// For each thread.
    pub(super) work_limit: u64,
    pub(super) steps: Option<u64>,
    pub(super) seed: u64,
    pub(super) smallest: bool,
    pub(super) approximate: bool,
    encoding: Option<Encoding>,
    pub(super) solver: Option<Program>,
}

impl Search {
    /// No search goes back more generations than this.
    pub const MAX_STEPS: u64 = 1000;

    /// How long a search for the deepest or nearest start runs, unless it is given a [`time`](Self::time).
    pub const DEFAULT_TIME: Duration = Duration::from_secs(10);

    /// A search for the deepest start that can be found in time.
    pub fn new(target: &Pattern) -> Self {
        Self {
            target: target.clone(),
            steps: None,
            time: None,
            work_limit: u64::MAX,
            seed: 0,
            encoding: None,
            margin: None,
            outside: Outside::Dead,
            conditions: Conditions::default(),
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

    /// Gives up once a thread has done this much work, which unlike a time limit repeats exactly.
    #[cfg(feature = "media")]
    pub(crate) fn work_limit(self, work_limit: u64) -> Self {
        Self { work_limit, ..self }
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
        self.conditions.pins = Some(pins.clone());
        self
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

    /// Runs the search on every core. Fails if the options do not fit the target, the formula
    /// would not fit in memory, or an outside solver fails.
    pub fn run(&self) -> Result<Outcome> {
        self.run_with(&Control::new())
    }

    /// As [`run`](Self::run), under `control`.
    ///
    /// A cancel ends a search for the deepest, smallest or nearest start as if its time were up.
    /// Any other fails with [`Error::Cancelled`].
    pub fn run_with(&self, control: &Control<'_>) -> Result<Outcome> {
        if self.approximate
            && (self.smallest || self.conditions.symmetry.is_some() || self.solver.is_some())
        {
            return Err(Error::Invalid(
                "an approximate start cannot be the smallest, have a symmetry or come from an \
                 outside solver"
                    .into(),
            ));
        }
        let question =
            if self.smallest { self.fenced("a proved smallest start")? } else { self.question()? };
        race::run(self, question, control)
    }

    /// Counts the starts. It needs a board or a [`margin`](Self::margin), goes back 1 generation
    /// unless it is given [`steps`](Self::steps), and has no time limit unless it is given one.
    ///
    /// ```
    /// use yester::{Pattern, Search};
    ///
    /// let block: Pattern = "[[1,1],[1,1]]".parse()?;
    /// assert_eq!(Search::new(&block).count()?.count, 5);
    /// # Ok::<(), yester::Error>(())
    /// ```
    pub fn count(&self) -> Result<Census> {
        self.count_with(&Control::new())
    }

    /// As [`count`](Self::count), under `control`.
    pub fn count_with(&self, control: &Control<'_>) -> Result<Census> {
        census::take(&self.for_census()?, self.fenced("counting")?, control, None)
    }

    /// As [`count`](Self::count), and calls `visit` with each start until it breaks.
    pub fn list(&self, visit: impl FnMut(Pattern) -> ControlFlow<()>) -> Result<Census> {
        self.list_with(visit, &Control::new())
    }

    /// As [`list`](Self::list), under `control`.
    pub fn list_with(
        &self,
        mut visit: impl FnMut(Pattern) -> ControlFlow<()>,
        control: &Control<'_>,
    ) -> Result<Census> {
        census::take(&self.for_census()?, self.fenced("listing")?, control, Some(&mut visit))
    }

    /// One round of a race among machines. `starts` evolve into the target in `steps` generations,
    /// and the best comes first; for 0 steps they are just the target. This spends its
    /// [`time`](Self::time) on one thread, and gives the best starts that it finds one generation
    /// further back. The caller pools those of all machines, and deals out the cheapest.
    ///
    /// While it has none it may take up to five times as long, unless it is cancelled. To give none
    /// proves nothing. Conditions on the start are ignored. Fails if a start is not what it is said to be.
    pub fn deepen_with(
        &self,
        starts: &[Pattern],
        steps: u64,
        control: &Control<'_>,
    ) -> Result<Vec<Lead>> {
        let plain = Self { conditions: Conditions::default(), ..self.clone() };
        let question = plain.clone().steps(steps.saturating_add(1)).question()?;
        let Some(terrain) = Terrain::new(&question, steps + 1).filter(|_| !starts.is_empty())
        else {
            return Ok(Vec::new());
        };
        for start in starts.iter().filter(|_| steps > 0) {
            if start.rule != self.target.rule || !plain.replay(start, steps)?.is_empty() {
                return Err(Error::Invalid(format!(
                    "a start does not evolve into the target in {steps} generations"
                )));
            }
        }
        let time = self.time.unwrap_or(Self::DEFAULT_TIME).max(Duration::from_millis(1));
        let leads = leg(&terrain, starts, time, self.seed, &control.cancel)?;
        leads.iter().try_for_each(|lead| question.verify(&lead.start, steps + 1))?;
        Ok(leads)
    }

    /// Checks a start from elsewhere, such as a file or another machine, by stepping it forwards under
    /// the target's rule. Gives the cells `(x, y)` that are then wrong, row by row.
    ///
    /// Fails if the start is not on the target's board or plane, or breaks the margin or a condition.
    pub fn replay(&self, start: &Pattern, steps: u64) -> Result<Vec<(i64, i64)>> {
        let (question, target) = (self.clone().steps(steps).question()?, &self.target);
        let is_placed = start.edges == target.edges
            && (start.edges == Edges::Open || start.frame == target.frame);
        let start = start.clone().with_rule(target.rule.clone());
        let wrong = if is_placed { question.replay(&start, steps)? } else { None };
        wrong.ok_or_else(|| Error::Invalid("the start is outside the limits of the search".into()))
    }

    /// Writes the question as one DIMACS formula, 1 generation deep unless it is given
    /// [`steps`](Self::steps). Its comments say which variables are the start.
    ///
    /// On the open plane with a dead outside no one formula decides, so without a
    /// [`margin`](Self::margin) this takes one of the light cone and 3 cells more.
    pub fn write_dimacs(&self, writer: impl Write) -> Result<()> {
        let question = self.question()?;
        let prover = Prover::new(&question, self.depth(), self.chosen_encoding());
        let margin = self.depth() as i64 * question.radius() + 3;
        let formula = match question.fence.is_some() || question.is_cone() {
            true => prover.formula(),
            false => prover
                .formula_of(Extent::Fence(question.reach(question.target.frame).grown(margin))),
        };
        sat::write_dimacs(&formula, writer)
    }

    fn question(&self) -> Result<Arc<Question>> {
        let (steps, limit) = (self.depth(), Self::MAX_STEPS);
        if steps == 0 {
            return Err(Error::Invalid("a search goes back at least 1 generation, not 0".into()));
        }
        if steps > limit {
            return Err(Error::TooLarge(format!(
                "a search goes back at most {limit} generations, not {steps}"
            )));
        }
        self.encoding.map_or(Ok(()), |encoding| encoding.check(&self.target.rule))?;
        Question::new(&self.target, self.margin, self.outside, self.conditions.clone())
            .map(Arc::new)
    }

    fn fenced(&self, purpose: &str) -> Result<Arc<Question>> {
        Some(self.question()?).filter(|question| question.fence.is_some()).ok_or_else(|| {
            Error::Invalid(format!(
                "on the open plane a start can be any size, so {purpose} needs a margin or a board"
            ))
        })
    }

    fn for_census(&self) -> Result<Self> {
        if self.smallest || self.approximate {
            return Err(Error::Invalid(
                "all starts are counted or listed, not the smallest or approximate ones".into(),
            ));
        }
        Ok(self.clone().steps(self.depth()))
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

    pub(super) fn deadline(&self) -> Option<Instant> {
        let is_endless = self.steps.is_none() || self.approximate;
        Instant::now().checked_add(self.time.or(is_endless.then_some(Self::DEFAULT_TIME))?)
    }
}
