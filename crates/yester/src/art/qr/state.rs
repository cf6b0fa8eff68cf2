//! A search for a QR code, as a value that its caller advances.

use std::cell::Cell;
use std::cmp::Reverse;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::scan::scans_as;
use super::selection::{Candidate, Merit, Selection, Stage};
use super::{ORDINARY_MODULE, QrOutcome, QrSearch, QrStart};
use crate::resume::{Budget, SavedCells, Sealed, Watcher, damaged, run_saved};
use crate::reverse::pattern_fingerprint;
use crate::{
    Cancel, Checkpoint, Control, Error, GaveUp, Outcome, Pattern, Progress, Result, Resumable,
    Search, SearchState,
};

/// A [`QrSearch`] in progress, from [`QrSearch::begin`]. See [`Resumable`].
pub struct QrState {
    search: QrSearch,
    selection: Selection,
    /// The search of the candidate whose turn it is.
    trial: Option<SearchState>,
    trials: u64,
    best: Option<QrStart>,
    /// The depth of the deepest start of any design, whether or not it scans.
    reached: Cell<u64>,
    budget: Budget,
    work: u64,
    is_exhausted: bool,
    cancel: Cancel,
    memory: u64,
}

/// The names of the fields are part of the format.
#[derive(Serialize, Deserialize)]
struct SavedQr {
    best: Option<SavedCode>,
    stage: Stage,
    round: u32,
    turn: usize,
    trials: u64,
    candidates: Vec<SavedCandidate>,
}

#[derive(Serialize, Deserialize)]
struct SavedCode {
    steps: u64,
    cells: SavedCells,
    module: u32,
}

#[derive(Serialize, Deserialize)]
struct SavedCandidate {
    /// The design's fingerprint.
    design: u64,
    merit: Option<(u64, u64)>,
    /// Its own search, as a whole checkpoint.
    search: Option<String>,
}

impl QrState {
    pub(super) fn new(search: &QrSearch, selection: Selection, control: &Control<'_>) -> Self {
        Self {
            search: search.clone(),
            selection,
            trial: None,
            trials: 0,
            best: None,
            reached: Cell::new(0),
            budget: search.budget(control.clock),
            work: 0,
            is_exhausted: false,
            cancel: control.cancel.clone(),
            memory: control.search_memory(),
        }
    }

    /// Spends `budget`, which may have begun before this was made.
    pub(super) fn run(
        &mut self,
        budget: Budget,
        control: &Control<'_>,
        watcher: Watcher<'_, QrOutcome>,
    ) -> Result<QrOutcome> {
        if let Some(trial) = self.trial.take() {
            self.selection.candidates[self.selection.turn].resumed = Some(trial.checkpoint()?);
        }
        (self.budget, self.cancel) = (budget, control.cancel.clone());
        run_saved(self, control, |this, autosave| {
            while !control.cancel.is_cancelled()
                && let Some(mut trial) = this.take_trial(control)?
            {
                let on_progress = |progress| match progress {
                    Progress::Reached { steps, .. } if steps >= this.reached.get() => {
                        this.reached.set(steps);
                        control.report(progress);
                    }
                    _ => {}
                };
                let before = trial.work();
                let outcome =
                    trial.run(&control.silent().on_progress(&on_progress), &mut |trial| {
                        watcher(&|| this.outcome(Some(trial)));
                        autosave.save_if_due(|| this.save(Some(trial)), control);
                    });
                this.put_back(trial, before)?;
                outcome?;
            }
            if this.search.steps.is_some() && this.best.is_none() {
                control.cancel.check()?;
            }
            this.best()
        })
    }

    /// The trial that is under way or comes next, unless the search is finished.
    fn take_trial(&mut self, control: &Control<'_>) -> Result<Option<SearchState>> {
        if self.is_finished() {
            return Ok(None);
        }
        if self.trial.is_some() {
            return Ok(self.trial.take());
        }
        let depth = self.best.as_ref().map_or(0, |best| best.steps);
        let Some(plan) = self.selection.next(&self.budget, depth) else {
            self.is_exhausted = true;
            return Ok(None);
        };
        self.trials += 1;
        let candidate = &mut self.selection.candidates[self.selection.turn];
        let seed = self.search.seed.wrapping_mul(1 << 20).wrapping_add(self.trials);
        let search = self
            .search
            .steps
            .into_iter()
            .fold(Search::new(&candidate.target).seed(seed), Search::steps);
        let work = plan.work.map(|work| work.saturating_mul(control.thread_count() as u64));
        let mut trial = SearchState::new(&search, self.budget.part(plan.seconds, work), control)?;
        candidate.resumed.take().iter().try_for_each(|saved| trial.merge(saved))?;
        Ok(Some(trial))
    }

    /// Takes back a trial that had done so much work before. One that was cut short by the end of the
    /// whole search stays under way, so that a checkpoint holds it.
    fn put_back(&mut self, trial: SearchState, work_before: u64) -> Result<()> {
        self.budget.charge(trial.work() - work_before);
        self.work += trial.work() - work_before;
        if !trial.is_finished() {
            self.trial = Some(trial);
            return Ok(());
        }
        let (merit, code) = self.judge(&trial)?;
        code.into_iter().for_each(|code| self.keep(code));
        let candidate = &mut self.selection.candidates[self.selection.turn];
        candidate.merit = merit.and(merit.max(candidate.merit));
        self.reached.set(self.reached.get().max(merit.map_or(0, |(depth, _)| depth)));
        match self.budget.is_spent() {
            true => self.trial = Some(trial),
            false => self.selection.turn += 1,
        }
        Ok(())
    }

    /// The merit of the design whose turn it is, and its start if that scans as it should.
    fn judge(&self, trial: &SearchState) -> Result<(Option<Merit>, Option<QrStart>)> {
        let module = self.selection.candidates[self.selection.turn].module;
        Ok(match trial.best() {
            Ok(Outcome::Found(found)) => {
                let merit = (found.steps, Reverse(found.start.population() as u64));
                let code = self.scanned(found.start, found.steps, module)?;
                (code.as_ref().map(|_| merit), code)
            }
            Ok(Outcome::GaveUp(why)) => (Some((why.reached, Reverse(u64::MAX))), None),
            Err(Error::Cancelled) => (Some((0, Reverse(u64::MAX))), None),
            other => other.map(|_| (None, None))?,
        })
    }

    /// The start as an answer, if its end scans and it does not.
    fn scanned(&self, start: Pattern, steps: u64, module: i64) -> Result<Option<QrStart>> {
        let mut end = start.clone();
        end.step(steps)?;
        let scans = |pattern| scans_as(pattern, module, &self.search.text);
        let is_good = scans(&end) && !scans(&start);
        Ok(is_good.then_some(QrStart { start, steps, end, module_size: module as u32 }))
    }

    fn keep(&mut self, code: QrStart) {
        if self.best.as_ref().is_none_or(|best| code.steps > best.steps) {
            self.best = Some(code);
        }
    }

    fn save(&self, trial: Option<&SearchState>) -> Result<Checkpoint> {
        let Selection { stage, round, turn, ref candidates, .. } = self.selection;
        let under_way = trial.map(SearchState::checkpoint).transpose()?;
        let candidate = |(index, candidate): (usize, &Candidate)| SavedCandidate {
            design: pattern_fingerprint(&candidate.target),
            merit: candidate.merit.map(|(depth, Reverse(cells))| (depth, cells)),
            search: (under_way.as_ref().filter(|_| index == turn).or(candidate.resumed.as_ref()))
                .map(Checkpoint::to_text),
        };
        let best = self.deepest(trial)?.map(|code| SavedCode {
            steps: code.steps,
            cells: SavedCells::of(&code.start),
            module: code.module_size,
        });
        let candidates = candidates.iter().enumerate().map(candidate).collect();
        let saved = SavedQr { best, stage, round, turn, trials: self.trials, candidates };
        Checkpoint::new(self.search.identity(), &saved)
    }

    /// The best answer, with that of a trial that is under way.
    fn deepest(&self, trial: Option<&SearchState>) -> Result<Option<QrStart>> {
        let under_way =
            trial.map(|trial| self.judge(trial)).transpose()?.and_then(|(_, code)| code);
        Ok(under_way.into_iter().chain(self.best.clone()).max_by_key(|code| code.steps))
    }

    fn outcome(&self, trial: Option<&SearchState>) -> Result<QrOutcome> {
        let reason = match () {
            _ if self.selection.is_empty() => {
                "no design of the code that was tried has a past that deep which does not scan too"
            }
            _ if self.cancel.is_cancelled() => "interrupted",
            _ if self.is_finished() => self.budget.shortage(),
            _ => "the search has not finished",
        };
        let reached = self.reached.get().min(self.search.steps.unwrap_or(1).saturating_sub(1));
        let gave_up = QrOutcome::GaveUp(GaveUp { reached, reason: reason.into() });
        Ok(self.deepest(trial)?.map_or(gave_up, QrOutcome::Found))
    }

    /// The saved candidates, unless a later release has other designs.
    fn restore(&self, saved: &[SavedCandidate]) -> Result<Option<Vec<Candidate>>> {
        let Selection { candidates, reserves, .. } = &self.selection;
        let mut restored = Vec::new();
        for SavedCandidate { design, merit, search } in saved {
            let mut known = candidates.iter().chain(reserves);
            let Some(known) = known.find(|it| pattern_fingerprint(&it.target) == *design) else {
                return Ok(None);
            };
            restored.push(Candidate {
                merit: merit.map(|(depth, cells)| (depth, Reverse(cells))),
                resumed: search
                    .as_ref()
                    .map(|text| Checkpoint::read(text.as_bytes()))
                    .transpose()?,
                ..known.clone()
            });
        }
        Ok(Some(restored))
    }
}

impl Sealed for QrState {}

impl Resumable for QrState {
    type Outcome = QrOutcome;

    fn advance(&mut self, work: u64) -> Result<()> {
        let end = self.work.saturating_add(work);
        let control = Control::new().threads(1).memory(self.memory).cancel_on(&self.cancel);
        while self.work < end
            && let Some(mut trial) = self.take_trial(&control)?
        {
            let before = trial.work();
            let advanced = trial.advance_by_tasks(end - self.work);
            self.put_back(trial, before)?;
            advanced?;
        }
        Ok(())
    }

    fn is_finished(&self) -> bool {
        let is_found = self.search.steps.is_some() && self.best.is_some();
        is_found || self.is_exhausted || self.budget.is_spent()
    }

    fn work(&self) -> u64 {
        self.work
    }

    fn best(&self) -> Result<QrOutcome> {
        self.outcome(self.trial.as_ref())
    }

    fn checkpoint(&self) -> Result<Checkpoint> {
        self.save(self.trial.as_ref())
    }

    fn merge(&mut self, other: &Checkpoint) -> Result<()> {
        let saved: SavedQr = other.state(&self.search.identity())?;
        let unsound = || damaged("its start does not evolve into the code");
        if let Some(SavedCode { steps, cells, module }) = saved.best {
            let is_asked = self
                .search
                .steps
                .map_or((1..=Search::MAX_STEPS).contains(&steps), |it| it == steps);
            if !is_asked || !(1..=ORDINARY_MODULE).contains(&module.into()) {
                return Err(unsound());
            }
            let mut start = Pattern::from_grid(cells.grid()?).with_rule(self.search.rule.clone());
            start.background = cells.background;
            let code = self.scanned(start, steps, module.into())?.ok_or_else(unsound)?;
            self.keep(code);
        }
        if self.trials == 0
            && let Some(candidates) = self.restore(&saved.candidates)?
        {
            let selection = &mut self.selection;
            (selection.stage, selection.round, selection.turn) =
                (saved.stage, saved.round, saved.turn);
            (selection.candidates, self.trials) = (candidates, saved.trials);
            if saved.stage != Stage::Preferred {
                selection.reserves.clear();
            }
        }
        Ok(())
    }

    fn run_with(&mut self, control: &Control<'_>) -> Result<QrOutcome> {
        self.run(self.search.budget(control.best_clock()), control, &|_| {})
    }
}

impl fmt::Debug for QrState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("QrState").field("work", &self.work).finish_non_exhaustive()
    }
}
