//! One pass of the annealing over the whole board.
//!
//! A pass steps the whole start, cuts the board into tiles, and has the threads take them in turn.

use std::ops::Range;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::Rng;

use super::tile::{self, Pass, TileAnnealer};
use crate::art::tiling::{improve_each, tiles};
use crate::board::Rect;
use crate::{Control, Edges, Pattern, Result};

/// In cells. Most moves stay inside such a tile, and a picture has enough for many threads.
pub(super) const TILE_SIDE: i64 = 64;

/// A pass that has begun.
pub(super) struct OpenPass {
    pub(super) generations: Vec<Pattern>,
    pub(super) tiles: Vec<Rect>,
    seed: u64,
    /// How many of the tiles have been annealed.
    pub(super) done: usize,
    /// The cells of the start that those have flipped.
    pub(super) flips: Vec<(i64, i64)>,
}

/// The start and every generation after it. A cancel does not stop this.
pub(super) fn evolve(start: &Pattern, steps: u64, control: &Control<'_>) -> Result<Vec<Pattern>> {
    let (mut generations, control) =
        (vec![start.clone()], Control::new().threads(control.thread_count()));
    for last in 0..steps as usize {
        generations.push(generations[last].clone());
        generations[last + 1].step_with(1, &control)?;
    }
    Ok(generations)
}

/// Flips cells of a start. On a torus a tile may reach past the edge.
pub(super) fn flip(start: &mut Pattern, flips: &[(i64, i64)]) -> Result<()> {
    let (frame, cells) = (start.frame, start.cells.grid_mut()?);
    for (x, y) in flips.iter().map(|(x, y)| (x % frame.width, y % frame.height)) {
        cells.set(x, y, !cells.get(x, y));
    }
    Ok(())
}

impl OpenPass {
    pub(super) fn new(generations: Vec<Pattern>, random: &mut ChaCha8Rng) -> Self {
        let (Pattern { frame, edges, .. }, steps) = (&generations[0], generations.len() as i64 - 1);
        let board = frame.grown(if *edges == Edges::Open { steps } else { 0 });
        let tiles = tiles(board, TILE_SIDE, *edges == Edges::Wrap, random);
        Self { generations, tiles, seed: random.next_u64(), done: 0, flips: Vec::new() }
    }

    /// The work of annealing these tiles.
    pub(super) fn work(&self, tiles: Range<usize>) -> u64 {
        let steps = self.generations.len() as u64 - 1;
        self.tiles[tiles].iter().map(|it| 1 + tile::work(it.area(), steps)).sum()
    }

    /// Anneals the tiles before `end`, on a thread for each annealer, and gives the cells to flip.
    pub(super) fn anneal(
        &self,
        annealers: &mut [Box<dyn TileAnnealer>],
        pass: &Pass<'_>,
        end: usize,
    ) -> Result<Vec<(i64, i64)>> {
        let is_over = || (pass.heat)().is_none();
        improve_each(
            annealers,
            &self.tiles,
            self.done..end,
            self.seed,
            &is_over,
            |it, tile, random| it.flips(pass, tile, random),
        )
    }
}
