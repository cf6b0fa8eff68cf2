//! Cutting the board into tiles that can be improved at the same time.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;

use crate::Result;
use crate::board::Rect;
use crate::chance::Chance;
use crate::parallel::in_parallel;

/// With two cells between tiles, no cell has a neighbour in both, so their changes never meet.
const GUTTER: i64 = 2;

/// Tiles that have this `side` with their gutter, at a random offset, the largest first. On a torus
/// they may run over the right and bottom of `board`.
pub(super) fn tiles(board: Rect, side: i64, wraps: bool, random: &mut ChaCha8Rng) -> Vec<Rect> {
    let columns = cuts(board.columns(), side, wraps, random);
    let rows = cuts(board.rows(), side, wraps, random);
    let tile = |x: &Range<i64>, y: &Range<i64>| {
        Rect::new(x.start, y.start, x.end - x.start, y.end - y.start)
    };
    let mut tiles: Vec<_> =
        rows.iter().flat_map(|y| columns.iter().map(move |x| tile(x, y))).collect();
    tiles.sort_by_cached_key(|tile| -tile.width * tile.height);
    tiles
}

fn cuts(all: Range<i64>, side: i64, wraps: bool, random: &mut ChaCha8Rng) -> Vec<Range<i64>> {
    let offset = random.below(side as usize) as i64;
    let (first, end) = match wraps {
        true => (all.start + offset, all.end + offset - GUTTER),
        false => (all.start - offset, all.end),
    };
    let cut = |start: i64| start.max(all.start)..end.min(start + side - GUTTER);
    (first..end).step_by(side as usize).map(cut).filter(|cut| !cut.is_empty()).collect()
}

/// Improves some of the `tiles`, on a thread for each worker, and gives the cells to flip. Each tile
/// draws from a random stream of its own, so the threads do not affect the result.
pub(super) fn improve_each<W: Send>(
    workers: &mut [W],
    tiles: &[Rect],
    some: Range<usize>,
    seed: u64,
    is_over: &(dyn Fn() -> bool + Sync),
    improve: impl Fn(&mut W, Rect, &mut ChaCha8Rng) -> Vec<(i64, i64)> + Sync,
) -> Result<Vec<(i64, i64)>> {
    let (next, mut flips) = (AtomicUsize::new(some.start), vec![Vec::new(); workers.len()]);
    in_parallel(workers.iter_mut().zip(&mut flips), |(worker, flips)| {
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(&tile) = tiles[..some.end].get(index).filter(|_| !is_over()) else {
                return Ok(());
            };
            let mut random = ChaCha8Rng::seed_from_u64(seed);
            random.set_stream(index as u64);
            flips.extend(improve(worker, tile, &mut random));
        }
    })?;
    Ok(flips.concat())
}
