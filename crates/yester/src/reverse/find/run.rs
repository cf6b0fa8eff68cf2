//! What can be done with a question, and the search as a value that its caller advances.

use std::fmt;
use std::io::Write;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::Find;
use super::question::Extreme;
use super::spacetime::Spacetime;
use super::state::{End, Goal, State};
use super::worker::{FindWorker, Roles};
use crate::resume::{Budget, Sealed, run_saved};
use crate::reverse::driver::{self, Stop, Workers};
use crate::reverse::memory::Memory;
use crate::reverse::proof::Refuted;
use crate::{
    Cancel, Census, Checkpoint, Control, Error, FormulaSize, Found, GaveUp, Impossible, Limits,
    Outcome, Progress, Result, Resumable,
};

type Visitor<'a> = &'a mut dyn FnMut(Found) -> ControlFlow<()>;

impl Find {
    /// Runs the search on every core. Fails if the options do not fit each other, the search would not
    /// fit in memory, or an outside solver fails.
    pub fn run(&self) -> Result<Outcome> {
        self.run_with(&Control::new())
    }

    /// As [`run`](Self::run), under `control`. A cancel ends a search for the smallest or the largest as
    /// if its time were up. Any other fails with [`Error::Cancelled`].
    pub fn run_with(&self, control: &Control<'_>) -> Result<Outcome> {
        self.begin_with(control)?.run_with(control)
    }

    /// The search as a value, which does nothing until it is [advanced](Resumable::advance).
    pub fn begin(&self) -> Result<FindState> {
        self.begin_with(&Control::new())
    }

    /// As [`begin`](Self::begin), with the memory, the cancel token and the clock of `control`.
    pub fn begin_with(&self, control: &Control<'_>) -> Result<FindState> {
        FindState::new(self, Goal::One, control)
    }

    /// Counts the answers. Those in other places or phases, and turned copies, count apart.
    pub fn count(&self) -> Result<Census> {
        self.count_with(&Control::new())
    }

    /// As [`count`](Self::count), under `control`.
    pub fn count_with(&self, control: &Control<'_>) -> Result<Census> {
        FindState::new(self, Goal::Count, control)?.take_census(control, None)
    }

    /// As [`count`](Self::count), and calls `visit` with each answer until it breaks.
    pub fn list(&self, visit: impl FnMut(Found) -> ControlFlow<()>) -> Result<Census> {
        self.list_with(visit, &Control::new())
    }

    /// As [`list`](Self::list), under `control`. The answers in its checkpoint file are visited again.
    pub fn list_with(
        &self,
        mut visit: impl FnMut(Found) -> ControlFlow<()>,
        control: &Control<'_>,
    ) -> Result<Census> {
        FindState::new(self, Goal::List, control)?.take_census(control, Some(&mut visit))
    }

    /// Writes the question as one DIMACS formula. Its comments give each cell's literal.
    pub fn write_dimacs(&self, mut writer: impl Write) -> Result<()> {
        Spacetime::new(self, Memory::FULL.for_formula())?.write_dimacs(&mut writer)
    }

    /// The size of that formula. Fails if it would not fit in memory.
    pub fn formula_size(&self) -> Result<FormulaSize> {
        let limit = Memory::FULL.for_formula();
        Ok(Spacetime::new(self, limit)?.cnf(limit, &Cancel::new())?.size())
    }
}

/// A [`Find`] in progress, from [`Find::begin`]. See [`Resumable`].
///
/// A checkpoint holds the best answer, and how far backtracking has come. It does not hold what a solver
/// has learnt.
pub struct FindState {
    state: Arc<State>,
    budget: Arc<Budget>,
    /// Under earlier budgets.
    earlier_work: u64,
    /// The worker on the caller's thread, once that has had a turn.
    worker: Option<FindWorker>,
    cancel: Cancel,
}

impl FindState {
    fn new(find: &Find, goal: Goal, control: &Control<'_>) -> Result<Self> {
        let state = Arc::new(State::new(find, goal, Memory::of(control))?);
        let budget = Arc::new(Budget::new(find.time, find.work, control.clock));
        Ok(Self { state, budget, earlier_work: 0, worker: None, cancel: control.cancel.clone() })
    }

    /// Spends a whole new budget on the threads of `control`. `goes_on` is called often meanwhile.
    fn drive(
        &mut self,
        control: &Control<'_>,
        goes_on: &mut dyn FnMut(&Self) -> Result<bool>,
    ) -> Result<Stop> {
        let Find { time, work, ref solver, .. } = self.state.spacetime.find;
        let are_awaited = solver.is_some();
        (self.earlier_work, self.worker) = (self.work(), None);
        self.budget = Arc::new(Budget::new(time, work, control.best_clock()));
        run_saved(self, control, |this, autosave| {
            let (state, roles) =
                (this.state.clone(), Roles::new(&this.state, control.thread_count())?);
            let make =
                move |index, stop: &Cancel| FindWorker::new(state.clone(), roles, index, stop);
            let mut reported = None;
            driver::run(
                Workers { count: roles.workers, are_awaited, make },
                &this.budget,
                &control.cancel,
                || {
                    let (is_over, progress) = (this.state.is_over(), this.progress());
                    if reported.replace(progress.clone()).as_ref() != Some(&progress) {
                        control.report(progress);
                    }
                    autosave.save_if_due(|| this.checkpoint(), control);
                    Ok(!goes_on(this)? || is_over)
                },
            )
        })
    }

    fn progress(&self) -> Progress {
        let (State { spacetime, goal, .. }, findings) = (&*self.state, self.state.findings());
        let best = findings.answers.first().filter(|_| *goal == Goal::One);
        let leader = findings.trees.get(findings.leader());
        let share = leader.and_then(|tree| {
            Some(tree.work as f64 / (tree.work as f64 + tree.remaining()?).max(1.0))
        });
        Progress::Searched {
            answers: if *goal == Goal::One {
                best.is_some().into()
            } else {
                findings.least_count()
            },
            population: best.map(|values| spacetime.population(values)),
            share: share.map(|share| (1000.0 * share).round() / 1000.0),
        }
    }

    fn impossible(&self) -> Impossible {
        let (spacetime, (width, height)) = (&self.state.spacetime, self.state.spacetime.find.size);
        Impossible::of(spacetime.clone(), spacetime.find.steps(), Limits::Box { width, height })
    }

    fn gave_up(&self, end: Option<End>, is_cancelled: bool) -> GaveUp {
        let reason = match (end, &self.state.spacetime.find.solver) {
            (Some(End::GaveUp(why)), _) => why,
            _ if is_cancelled => "interrupted".into(),
            _ if !self.budget.is_spent() => "the search has not finished".into(),
            (_, Some(program)) => format!("{} before {program} answered", self.budget.shortage()),
            (_, None) => self.budget.shortage().into(),
        };
        GaveUp { reached: 0, reason }
    }

    fn outcome(&self, is_cancelled: bool) -> Result<Outcome> {
        let (spacetime, findings) = (&self.state.spacetime, self.state.findings());
        let (best, end) = (findings.answers.first().cloned(), findings.end.clone());
        drop(findings);
        let is_complete = matches!(end, Some(End::Complete(_)));
        let is_proved = |extreme| is_complete && spacetime.find.extreme == Some(extreme);
        Ok(match best {
            Some(values) => Outcome::Found(Found {
                is_smallest: is_proved(Extreme::Smallest),
                is_largest: is_proved(Extreme::Largest),
                ..spacetime.verified(&values)?
            }),
            None if is_complete => Outcome::Impossible(self.impossible()),
            None if is_cancelled && spacetime.find.extreme.is_none() => {
                return Err(Error::Cancelled);
            }
            None => Outcome::GaveUp(self.gave_up(end, is_cancelled)),
        })
    }

    /// With a visitor, the count is of the answers that it has been given.
    fn take_census(
        &mut self,
        control: &Control<'_>,
        mut visitor: Option<Visitor<'_>>,
    ) -> Result<Census> {
        let (mut visited, mut is_broken) = (0, false);
        let stop = self.drive(control, &mut |this| {
            let Some(visit) = &mut visitor else { return Ok(true) };
            // Answers may come faster than they are visited, and a checkpoint must have its turn.
            let known = this.state.findings().answers.len();
            while visited < known
                && !is_broken
                && this.budget.time_left() > 0.0
                && !control.cancel.is_cancelled()
            {
                let values = this.state.findings().answers[visited].clone();
                visited += 1;
                is_broken = visit(this.state.spacetime.verified(&values)?).is_break();
            }
            Ok(!is_broken)
        })?;
        let findings = self.state.findings();
        let count = if visitor.is_some() { visited as u128 } else { findings.least_count() };
        let so_far = Census { count, is_complete: false, impossible: None, gave_up: None };
        Ok(match findings.end.clone() {
            Some(End::Complete(all)) if visitor.is_none() || all == count => Census {
                count: all,
                is_complete: true,
                impossible: (all == 0).then(|| self.impossible()),
                ..so_far
            },
            _ if is_broken => so_far,
            _ if stop == Stop::Cancelled || control.cancel.is_cancelled() => {
                return Err(Error::Cancelled);
            }
            end => Census { gave_up: Some(self.gave_up(end, false)), ..so_far },
        })
    }
}

impl Sealed for FindState {}

impl Resumable for FindState {
    type Outcome = Outcome;

    fn advance(&mut self, work: u64) -> Result<()> {
        let worker = match &mut self.worker {
            Some(worker) => worker,
            none => none.insert(FindWorker::new(
                self.state.clone(),
                Roles::new(&self.state, 1)?,
                0,
                &self.cancel,
            )),
        };
        driver::advance(worker, work, &self.budget).map(drop)
    }

    fn is_finished(&self) -> bool {
        self.state.is_over() || self.budget.is_spent()
    }

    fn work(&self) -> u64 {
        self.earlier_work + self.budget.work()
    }

    fn best(&self) -> Result<Outcome> {
        self.outcome(false)
    }

    fn checkpoint(&self) -> Result<Checkpoint> {
        self.state.checkpoint()
    }

    fn merge(&mut self, other: &Checkpoint) -> Result<()> {
        self.state.merge(other)
    }

    fn run_with(&mut self, control: &Control<'_>) -> Result<Outcome> {
        let stop = self.drive(control, &mut |_| Ok(true))?;
        self.outcome(stop == Stop::Cancelled)
    }
}

impl fmt::Debug for FindState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FindState").field("work", &self.work()).finish_non_exhaustive()
    }
}
