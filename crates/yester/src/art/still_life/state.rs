//! A search for a still life, as a value that its caller advances.

use std::fmt;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

use super::StillLife;
use super::tile::{Effort, Tile};
use crate::art::PhotoSearch;
use crate::art::subject::Tones;
use crate::art::tiling::{self, improve_each};
use crate::board::{Grid, Rect};
use crate::resume::{Budget, Identity, SavedCells, Sealed, Watcher, damaged, run_saved};
use crate::{Cancel, Checkpoint, Control, Error, Pattern, Progress, Result, Resumable};

/// The density for the brightest tone. A still life can have 0.5, but only as a regular pattern.
const DENSEST: f32 = 0.42;
/// In cells. Strips in a smaller tile would be short, and a picture needs enough for many threads.
const TILE_SIDE: i64 = 128;
/// The beam's width in the first pass, its growth from one to the next, and its greatest.
const BEAM: (f32, f32, f32) = (6.0, 1.3, 600.0);
/// The noise in the first pass, the share of it that each next pass keeps, and the least that counts.
const NOISE: (f32, f32, f32) = (1.0, 0.6, 0.05);
/// A pass takes as long as if its beam were this much wider, and so many cells times that are a unit
/// of work.
const WORK: (u64, u64) = (12, 100);

/// A search for a [`StillLife`] in progress, from [`PhotoSearch::begin_still_life`]. See
/// [`Resumable`]. The board is a still life at every moment.
pub struct StillLifeState {
    search: PhotoSearch,
    identity: Identity,
    wanted: Tones,
    /// The same, blurred.
    blurred: Tones,
    /// As it was when the open pass began.
    board: Grid,
    passes: u64,
    /// The tiles of that pass, how many are done, and what they have flipped.
    tiles: Vec<Rect>,
    done: usize,
    flips: Vec<(i64, i64)>,
    workers: Vec<Tile>,
    /// Work is charged to it a pass at a time, so that the result does not depend on threads.
    budget: Budget,
    work: u64,
    cancel: Cancel,
}

/// The names of the fields are part of the format.
#[derive(Serialize, Deserialize)]
struct SavedStillLife {
    cells: SavedCells,
    passes: u64,
}

impl StillLifeState {
    pub(super) fn new(search: &PhotoSearch, tones: &Tones, control: &Control<'_>) -> Result<Self> {
        let (darkest, lightest) = tones.range();
        let values =
            tones.values.iter().map(|tone| DENSEST * (tone - darkest) / (lightest - darkest));
        let wanted = Tones { values: values.collect(), ..*tones };
        Ok(Self {
            search: search.clone(),
            identity: search.identity_as("for a still life", tones),
            blurred: wanted.blurred(),
            board: Grid::new(Rect::new(0, 0, tones.width as i64, tones.height as i64))?,
            wanted,
            passes: 0,
            tiles: Vec::new(),
            done: 0,
            flips: Vec::new(),
            workers: Vec::new(),
            budget: search.budget(control.clock),
            work: 0,
            cancel: control.cancel.clone(),
        })
    }

    /// Spends `budget`, which may have begun before this was made.
    pub(super) fn run(
        &mut self,
        budget: Budget,
        control: &Control<'_>,
        watcher: Watcher<'_, StillLife>,
    ) -> Result<StillLife> {
        self.budget = budget;
        run_saved(self, control, |this, autosave| {
            while !this.is_finished() && !control.cancel.is_cancelled() {
                this.improve(usize::MAX, control)?;
                if control.is_watched() && !this.is_finished() {
                    control
                        .report(Progress::Resembled { likeness: this.likeness(&this.current()) });
                }
                watcher(&|| this.best());
                autosave.save_if_due(|| this.checkpoint(), control);
            }
            this.best()
        })
    }

    fn effort(&self) -> Effort {
        let passes = self.passes.min(100) as i32;
        let noise = NOISE.0 * NOISE.1.powi(passes);
        let beam = (BEAM.0 * BEAM.1.powi(passes)).min(BEAM.2) as usize;
        Effort { beam, noise: if noise < NOISE.2 { 0.0 } else { noise } }
    }

    /// Improves so many tiles, or the rest of the pass.
    fn improve(&mut self, tiles: usize, control: &Control<'_>) -> Result<()> {
        let mut random = ChaCha8Rng::seed_from_u64(self.search.seed);
        random.set_stream(self.passes);
        let (seed, effort) = (random.next_u64(), self.effort());
        if self.done == 0 {
            self.tiles = tiling::tiles(self.board.rect(), TILE_SIDE, false, &mut random);
        }
        let end = self.tiles.len().min(self.done.saturating_add(tiles));
        self.workers.resize_with(control.thread_count().min(end - self.done), Tile::default);
        // The first pass is never cut short, or a part of the picture would be missing.
        let (budget, cancel, is_first) = (&self.budget, &control.cancel, self.passes == 0);
        let is_over = || cancel.is_cancelled() || (!is_first && budget.is_spent());
        let (picture, all) = ((&self.board, &self.wanted), &self.tiles);
        let improve = |worker: &mut Tile, tile, random: &mut ChaCha8Rng| {
            worker.improve(picture, tile, effort, random, &is_over)
        };
        self.flips.extend(improve_each(
            &mut self.workers,
            all,
            self.done..end,
            seed,
            &is_over,
            improve,
        )?);

        let work = |tiles: &[Rect]| -> u64 {
            tiles.iter().map(|it| 1 + it.area() * (effort.beam as u64 + WORK.0) / WORK.1).sum()
        };
        self.work += work(&all[self.done..end]);
        self.done = end;
        if end == all.len() {
            self.budget.charge(work(all));
            (self.board, self.done, self.passes) = (self.current(), 0, self.passes + 1);
            self.flips.clear();
        }
        Ok(())
    }

    fn current(&self) -> Grid {
        let mut board = self.board.clone();
        self.flips.iter().for_each(|&(x, y)| board.set(x, y, !self.board.get(x, y)));
        board
    }

    fn likeness(&self, board: &Grid) -> f64 {
        let (board, Tones { width, height, .. }) =
            (Pattern::from_grid(board.clone()), &self.wanted);
        Tones::of_cells(&[board], *width, *height).blurred().correlation(&self.blurred).into()
    }
}

/// By stepping it on the open plane.
fn is_stable(board: &Grid) -> Result<bool> {
    let pattern = Pattern::from_grid(board.clone());
    let mut next = pattern.clone();
    next.step_with(1, &Control::new().threads(1))?;
    next.cells.is_same_as(&pattern.cells)
}

impl Sealed for StillLifeState {}

impl Resumable for StillLifeState {
    type Outcome = StillLife;

    fn advance(&mut self, work: u64) -> Result<()> {
        let (end, control) = (self.work.saturating_add(work), Control::new().threads(1));
        while self.work < end && !self.is_finished() {
            self.cancel.check()?;
            self.improve(1, &control)?;
        }
        Ok(())
    }

    fn is_finished(&self) -> bool {
        (self.passes > 0 && self.budget.is_spent())
            || self.search.passes.is_some_and(|all| self.passes >= all)
    }

    fn work(&self) -> u64 {
        self.work
    }

    fn best(&self) -> Result<StillLife> {
        let board = self.current();
        if !is_stable(&board)? {
            return Err(Error::Internal("the picture is not a still life".into()));
        }
        let (likeness, canvas) = (self.likeness(&board), self.search.chosen_canvas());
        Ok(StillLife { pattern: Pattern::from_grid(board), likeness, canvas })
    }

    fn checkpoint(&self) -> Result<Checkpoint> {
        let cells = SavedCells::of(&Pattern::from_grid(self.current()));
        Checkpoint::new(self.identity.clone(), &SavedStillLife { cells, passes: self.passes })
    }

    fn merge(&mut self, other: &Checkpoint) -> Result<()> {
        let saved: SavedStillLife = other.state(&self.identity)?;
        let cells = saved.cells.grid()?;
        if !self.board.rect().encloses(cells.bounds()) || !is_stable(&cells)? {
            return Err(damaged("its cells are not a still life of this size"));
        }
        let cells = cells.reframed(self.board.rect())?;
        if self.likeness(&cells) > self.likeness(&self.current()) {
            (self.board, self.done, self.passes) = (cells, 0, saved.passes.min(u64::MAX / 2));
            self.flips.clear();
        }
        Ok(())
    }

    fn run_with(&mut self, control: &Control<'_>) -> Result<StillLife> {
        self.run(self.search.budget(control.best_clock()), control, &|_| {})
    }
}

impl fmt::Debug for StillLifeState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StillLifeState").field("passes", &self.passes).finish_non_exhaustive()
    }
}
