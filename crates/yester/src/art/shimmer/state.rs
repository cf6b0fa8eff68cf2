//! A search for a photograph, as a value that its caller advances.

use std::fmt;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;
use serde::{Deserialize, Serialize};

use super::aim::Aim;
use super::densities::{Densities, Fit, soup_density};
use super::pass::{OpenPass, evolve, flip};
use super::tile::{self, Pass, RandomTables, TileAnnealer};
use super::{PhotoSearch, Portrait};
use crate::art::subject::Subject;
use crate::art::subject::Tones;
use crate::resume::{Budget, Identity, SavedCells, Sealed, Watcher, damaged, run_saved};
use crate::{Board, Cancel, Checkpoint, Control, Edges, Pattern, Progress, Result, Resumable};

/// The temperature at first and at last, in units of the mean square error.
const HOT: f32 = 4.0;
const COLD: f32 = 0.1;
/// After so many passes little changes in one, and the densities are adapted only in one of four.
const SETTLED: u64 = 32;

/// A [`PhotoSearch`] in progress, from [`PhotoSearch::begin`]. See [`Resumable`].
///
/// The temperature falls over all its time, that before a checkpoint included. So a search that had
/// finished warms up again when it goes on, and keeps its old start unless it finds a better.
pub struct PhotoState {
    search: PhotoSearch,
    identity: Identity,
    /// The picture, blurred.
    blurred: Tones,
    densities: Densities,
    tables: RandomTables,
    random: ChaCha8Rng,
    /// One for each board, as it was when the open pass began.
    starts: Vec<Pattern>,
    /// The best starts from elsewhere or before, with their likeness.
    kept: Option<(Vec<Pattern>, f64)>,
    /// The passes that every board has had, and the board whose turn it is.
    passes: u64,
    board: usize,
    open: Option<OpenPass>,
    annealers: Vec<Box<dyn TileAnnealer>>,
    /// Work is charged to it a pass at a time, so that the temperature does not depend on threads.
    budget: Budget,
    /// Spent under earlier budgets.
    earlier_seconds: f64,
    work: u64,
    cancel: Cancel,
}

/// The names of the fields are part of the format.
#[derive(Serialize, Deserialize)]
struct SavedPhoto {
    start: SavedCells,
    kept: Option<SavedCells>,
    passes: u64,
    seconds: f64,
    fit: Fit,
    /// The random words that have been drawn.
    random: u64,
    /// In a colour photograph, `start` and `kept` are red's. These are the same for green and blue.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    other_starts: Vec<SavedCells>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    other_kept: Vec<SavedCells>,
}

impl PhotoState {
    pub(super) fn new(
        search: &PhotoSearch,
        picture: &Tones,
        control: &Control<'_>,
    ) -> Result<Self> {
        let (&PhotoSearch { ref rule, edges, steps, seed, .. }, &Tones { width, height, .. }) =
            (search, picture);
        let density = soup_density(rule, steps)?;
        let soup = |board: usize| {
            let mut soup = Board::new(width, height, Edges::Dead)?;
            soup.fill_random(density.into(), seed ^ (board as u64).reverse_bits())?;
            Pattern::from(soup).with_rule(rule.clone()).with_edges(edges)
        };
        let is_silhouette = matches!(search.subject, Subject::Silhouette(_));
        let densities = match search.curve(super::PORTRAIT_CURVES.0) {
            0.0 => Densities::new(picture, density, is_silhouette),
            strength => Densities::new(&picture.curved(strength as f32), density, is_silhouette),
        };
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        Ok(Self {
            search: search.clone(),
            identity: search.identity(picture),
            blurred: picture.blurred(),
            densities,
            tables: RandomTables::new(&mut random),
            random,
            starts: (0..search.subject.boards()).map(soup).collect::<Result<_>>()?,
            kept: None,
            passes: 0,
            board: 0,
            open: None,
            annealers: Vec::new(),
            budget: search.budget(control.clock),
            earlier_seconds: 0.0,
            work: 0,
            cancel: control.cancel.clone(),
        })
    }

    /// Spends `budget`, which may have begun before this was made.
    pub(super) fn run(
        &mut self,
        budget: Budget,
        control: &Control<'_>,
        watcher: Watcher<'_, Portrait>,
    ) -> Result<Portrait> {
        if self.work > 0 {
            self.keep(self.current()?)?;
        }
        self.earlier_seconds = self.seconds();
        self.budget = budget;
        run_saved(self, control, |this, autosave| {
            while !this.is_finished() && !control.cancel.is_cancelled() {
                this.anneal(usize::MAX, control)?;
                watcher(&|| this.best());
                autosave.save_if_due(|| this.checkpoint(), control);
            }
            this.best()
        })
    }

    #[cfg(test)]
    pub(super) fn is_between_passes(&self) -> bool {
        self.open.is_none() && self.board == 0
    }

    /// For how long it has annealed in all.
    fn seconds(&self) -> f64 {
        self.earlier_seconds + if self.work > 0 { self.budget.elapsed() } else { 0.0 }
    }

    /// Anneals so many tiles, or the rest of the pass.
    fn anneal(&mut self, tiles: usize, control: &Control<'_>) -> Result<()> {
        let mut open = match self.open.take() {
            Some(open) => open,
            None => self.begin_pass(control)?,
        };
        let PhotoSearch { rule, steps, passes, .. } = &self.search;
        let end = open.tiles.len().min(open.done.saturating_add(tiles));
        let threads = control.thread_count().min(end - open.done).max(1);
        self.annealers
            .resize_with(threads.max(self.annealers.len()), || tile::annealer(rule, *steps));

        let (budget, earlier, cancel) = (&self.budget, self.earlier_seconds, &control.cancel);
        let of_passes = passes.map_or(0.0, |all| self.passes as f64 / all as f64);
        let heat = || {
            let spent = of_passes.max((earlier + budget.elapsed()) / (earlier + budget.total()));
            let is_over = budget.is_spent() || cancel.is_cancelled();
            (!is_over).then_some(HOT + (COLD - HOT) * spent.min(1.0) as f32)
        };
        let pass = Pass {
            generations: &open.generations,
            aim: Aim::Tones(&self.densities, self.board),
            tables: &self.tables,
            heat: &heat,
        };
        let flips = open.anneal(&mut self.annealers[..threads], &pass, end)?;
        self.work += open.work(open.done..end);
        open.flips.extend(flips);
        open.done = end;
        if end < open.tiles.len() {
            self.open = Some(open);
        } else {
            self.budget.charge(open.work(0..end));
            flip(&mut self.starts[self.board], &open.flips)?;
            self.board = (self.board + 1) % self.starts.len();
            self.passes += u64::from(self.board == 0);
        }
        Ok(())
    }

    fn begin_pass(&mut self, control: &Control<'_>) -> Result<OpenPass> {
        if self.board == 0 && (self.passes < SETTLED || self.passes.is_multiple_of(4)) {
            let (first, last) = (self.blur(&self.starts), self.blur(&self.ends(&self.starts)?));
            self.densities.adapt(&first, &last);
            control
                .report(Progress::Resembled { likeness: last.correlation(&self.blurred).into() });
        }
        let generations = evolve(&self.starts[self.board], self.search.steps, control)?;
        Ok(OpenPass::new(generations, &mut self.random))
    }

    fn blur(&self, boards: &[Pattern]) -> Tones {
        Tones::of_cells(boards, self.blurred.width, self.blurred.height).blurred()
    }

    fn ends(&self, starts: &[Pattern]) -> Result<Vec<Pattern>> {
        let (mut ends, alone) = (starts.to_vec(), Control::new().threads(1));
        ends.iter_mut().try_for_each(|end| end.step_with(self.search.steps, &alone))?;
        Ok(ends)
    }

    /// The starts, with what the open pass has done to them.
    fn current(&self) -> Result<Vec<Pattern>> {
        let mut starts = self.starts.clone();
        self.open.iter().try_for_each(|open| flip(&mut starts[self.board], &open.flips))?;
        Ok(starts)
    }

    fn portrait(&self, starts: Vec<Pattern>) -> Result<Portrait> {
        let (ends, likeness) = (self.ends(&starts)?, |it| self.blur(it).correlation(&self.blurred));
        Ok(Portrait {
            start: starts[0].clone(),
            steps: self.search.steps,
            end: ends[0].clone(),
            likeness: likeness(&ends).into(),
            start_likeness: likeness(&starts).into(),
            is_silhouette: matches!(self.search.subject, Subject::Silhouette(_)),
            canvas: self.search.chosen_canvas(),
            starts,
            ends,
        })
    }

    fn keep(&mut self, starts: Vec<Pattern>) -> Result<()> {
        let Portrait { starts, likeness, .. } = self.portrait(starts)?;
        if self.kept.as_ref().is_none_or(|kept| likeness > kept.1) {
            self.kept = Some((starts, likeness));
        }
        Ok(())
    }

    fn restore(&self, first: &SavedCells, others: &[SavedCells]) -> Result<Vec<Pattern>> {
        if 1 + others.len() != self.starts.len() {
            return Err(damaged("it has the wrong number of boards"));
        }
        let restore = |cells: &SavedCells| {
            let (grid, mut start) = (cells.grid()?, self.starts[0].clone());
            if !start.frame.encloses(grid.bounds()) {
                return Err(damaged("its start is larger than the picture"));
            }
            start.cells = grid.reframed(start.frame)?.into();
            Ok(start)
        };
        [first].into_iter().chain(others).map(restore).collect()
    }
}

impl Sealed for PhotoState {}

impl Resumable for PhotoState {
    type Outcome = Portrait;

    fn advance(&mut self, work: u64) -> Result<()> {
        let (end, control) = (self.work.saturating_add(work), Control::new().threads(1));
        while self.work < end && !self.is_finished() {
            self.cancel.check()?;
            self.anneal(1, &control)?;
        }
        Ok(())
    }

    fn is_finished(&self) -> bool {
        self.budget.is_spent() || self.search.passes.is_some_and(|all| self.passes >= all)
    }

    fn work(&self) -> u64 {
        self.work
    }

    fn best(&self) -> Result<Portrait> {
        let current = self.portrait(self.current()?)?;
        match self.kept.clone().filter(|kept| kept.1 > current.likeness) {
            Some((starts, _)) => self.portrait(starts),
            None => Ok(current),
        }
    }

    fn checkpoint(&self) -> Result<Checkpoint> {
        let (starts, kept) = (self.current()?, self.kept.as_ref().map_or(&[][..], |kept| &kept.0));
        let saved = SavedPhoto {
            start: SavedCells::of(&starts[0]),
            kept: kept.first().map(SavedCells::of),
            other_starts: starts.iter().skip(1).map(SavedCells::of).collect(),
            other_kept: kept.iter().skip(1).map(SavedCells::of).collect(),
            passes: self.passes,
            seconds: self.seconds(),
            fit: self.densities.fit,
            random: self.random.get_word_pos() as u64,
        };
        Checkpoint::new(self.identity.clone(), &saved)
    }

    fn merge(&mut self, other: &Checkpoint) -> Result<()> {
        let saved: SavedPhoto = other.state(&self.identity)?;
        let starts = self.restore(&saved.start, &saved.other_starts)?;
        let kept = saved.kept.map(|it| self.restore(&it, &saved.other_kept)).transpose()?;
        kept.into_iter().chain([starts.clone()]).try_for_each(|starts| self.keep(starts))?;
        if self.work == 0 && saved.passes >= self.passes {
            (self.starts, self.passes, self.densities.fit) = (starts, saved.passes, saved.fit);
            self.earlier_seconds = saved.seconds.max(0.0);
            self.random.set_word_pos(saved.random.into());
        }
        Ok(())
    }

    fn run_with(&mut self, control: &Control<'_>) -> Result<Portrait> {
        self.run(self.search.budget(control.best_clock()), control, &|_| {})
    }
}

impl fmt::Debug for PhotoState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PhotoState").field("passes", &self.passes).finish_non_exhaustive()
    }
}
