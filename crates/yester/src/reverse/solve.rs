//! What can be done with a search: each checks it, and hands it to the part that does the work.

use std::io::Write;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use super::cnf::{self, Extent, Formula, FormulaSize};
use super::problem::{Conditions, Problem};
use super::proof::Prover;
use super::{Census, CountState, Lead, Outcome, Race, Search, SearchState, race};
use crate::resume::Watcher;
use crate::{Cancel, Checkpoint, Control, Edges, Error, Pattern, Result, Resumable};

impl Search {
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
        self.begin_with(control)?.run_with(control)
    }

    /// The search as a value, which does nothing until it is [advanced](Resumable::advance).
    pub fn begin(&self) -> Result<SearchState> {
        self.begin_with(&Control::new())
    }

    /// As [`begin`](Self::begin), with the memory, the cancel token and the clock of `control`.
    pub fn begin_with(&self, control: &Control<'_>) -> Result<SearchState> {
        SearchState::new(self, self.budget(control.clock), control)
    }

    /// The search as a race among machines. Fails unless it is for the deepest exact start.
    pub fn race(&self) -> Result<Race> {
        self.race_with(&Control::new())
    }

    /// As [`race`](Self::race), with the memory, the clock and the checkpoint file of `control`.
    pub fn race_with(&self, control: &Control<'_>) -> Result<Race> {
        Race::new(self, control)
    }

    /// Does one racer's share of a round, from [`Race::deal`], and gives the result to merge.
    pub fn run_share(&self, share: &Checkpoint, control: &Control<'_>) -> Result<Checkpoint> {
        self.run_share_watched(share, control, &|_| {})
    }

    pub(crate) fn run_share_watched(
        &self,
        share: &Checkpoint,
        control: &Control<'_>,
        watcher: Watcher<'_, Outcome>,
    ) -> Result<Checkpoint> {
        race::run_share(self, share, control, watcher)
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
        self.begin_count_with(control)?.run_with(control)
    }

    /// The count as a value, which does nothing until it is [advanced](Resumable::advance).
    pub fn begin_count(&self) -> Result<CountState> {
        self.begin_count_with(&Control::new())
    }

    /// As [`begin_count`](Self::begin_count), with the memory, the cancel token and the clock of
    /// `control`.
    pub fn begin_count_with(&self, control: &Control<'_>) -> Result<CountState> {
        Ok(CountState::new(self.for_census()?, self.boxed("counting")?, false, control))
    }

    /// As [`count`](Self::count), and calls `visit` with each start until it breaks.
    pub fn list(&self, visit: impl FnMut(Pattern) -> ControlFlow<()>) -> Result<Census> {
        self.list_with(visit, &Control::new())
    }

    /// As [`list`](Self::list), under `control`. The starts in its checkpoint file are visited again.
    pub fn list_with(
        &self,
        mut visit: impl FnMut(Pattern) -> ControlFlow<()>,
        control: &Control<'_>,
    ) -> Result<Census> {
        CountState::new(self.for_census()?, self.boxed("listing")?, true, control)
            .run(control, Some(&mut visit))
    }

    /// The best starts one generation before `starts`, which evolve into the target in `steps`
    /// generations. A [`Race`] does this and more; it stays for programs that already call it.
    #[doc(hidden)]
    pub fn deepen_with(
        &self,
        starts: &[Pattern],
        steps: u64,
        control: &Control<'_>,
    ) -> Result<Vec<Lead>> {
        let plain = Self { conditions: Conditions::default(), ..self.clone() };
        plain.clone().steps(steps.saturating_add(1)).problem()?;
        let slot = self.time.unwrap_or(Self::DEFAULT_TIME).max(Duration::from_millis(1));
        for start in starts.iter().filter(|_| steps > 0) {
            if start.rule != self.target.rule || !plain.replay(start, steps)?.is_empty() {
                return Err(Error::Invalid(format!(
                    "a start does not evolve into the target in {steps} generations"
                )));
            }
        }
        let deepest = Self {
            steps: None,
            smallest: false,
            approximate: false,
            encoding: None,
            solver: None,
            ..plain
        };
        race::deepen(&deepest, starts, steps + 1, slot, &control.silent().threads(1))
    }

    /// Checks a start from elsewhere, such as a file or another machine, by stepping it forwards under
    /// the target's rule. Gives the cells `(x, y)` that are then wrong, row by row.
    ///
    /// Fails if the start is not on the target's board or plane, or breaks the margin or a condition.
    pub fn replay(&self, start: &Pattern, steps: u64) -> Result<Vec<(i64, i64)>> {
        let (problem, target) = (self.clone().steps(steps).problem()?, &self.target);
        let is_placed = start.edges == target.edges
            && (start.edges == Edges::Open || start.frame == target.frame);
        let start = start.clone().with_rule(target.rule.clone());
        let wrong = if is_placed { problem.replay(&start, steps, &Cancel::new())? } else { None };
        wrong.ok_or_else(|| Error::Invalid("the start is outside the limits of the search".into()))
    }

    /// Writes the problem as one DIMACS formula, 1 generation deep unless it is given
    /// [`steps`](Self::steps). Its comments say which variables are the start.
    ///
    /// On the open plane with a dead outside no one formula decides, so without a
    /// [`margin`](Self::margin) this takes one of the light cone and 3 cells more.
    pub fn write_dimacs(&self, mut writer: impl Write) -> Result<()> {
        cnf::write_dimacs(&self.formula()?, &mut writer)
    }

    /// The size of the formula that [`write_dimacs`](Self::write_dimacs) writes. Fails if it would
    /// not fit in memory.
    pub fn formula_size(&self) -> Result<FormulaSize> {
        self.formula()?.size()
    }

    fn formula(&self) -> Result<Formula> {
        let problem = self.problem()?;
        let prover = Prover::new(&problem, self.depth(), self.chosen_encoding());
        let margin = self.depth() as i64 * problem.radius() + 3;
        Ok(match problem.search_box.is_some() || problem.is_cone() {
            true => prover.formula(),
            false => {
                prover.formula_of(Extent::Box(problem.reach(problem.target.frame).grown(margin)))
            }
        })
    }

    /// The problem for a search for one start.
    pub(super) fn checked_problem(&self) -> Result<Arc<Problem>> {
        if self.approximate
            && (self.smallest || self.conditions.symmetry.is_some() || self.solver.is_some())
        {
            return Err(Error::Invalid(
                "an approximate start cannot be the smallest, have a symmetry or come from an \
                 outside solver"
                    .into(),
            ));
        }
        if self.smallest { self.boxed("a proved smallest start") } else { self.problem() }
    }

    fn problem(&self) -> Result<Arc<Problem>> {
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
        let problem =
            Problem::new(&self.target, self.margin, self.outside, self.conditions.clone());
        problem?.keeping(&self.kept).map(Arc::new)
    }

    fn boxed(&self, purpose: &str) -> Result<Arc<Problem>> {
        Some(self.problem()?).filter(|problem| problem.search_box.is_some()).ok_or_else(|| {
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
}
