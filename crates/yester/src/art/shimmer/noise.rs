//! Filling a start with noise that leaves no trace in its last generation.
//!
//! This is the annealing of photographs with another aim. It makes only moves whose effects die out,
//! so the start is a true one after each. Of those it favours the moves that bring a patch to the
//! wanted density, and those whose cells live longest, so that the noise thins out slowly.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;

use super::aim::Aim;
use super::pass::{OpenPass, evolve, flip};
use super::tile::{self, Pass, RandomTables};
use crate::resume::Budget;
use crate::{Control, Pattern, Result};

/// In cells. The start must be evenly dense in squares of this side.
const PATCH: usize = 20;
/// The noise has this share of the density of the start's densest patch, which is about its mean.
const OF_DENSEST: f32 = 0.88;
/// The sparsest noise, and the densest. Sparser noise hides nothing, and denser does not die out.
const DENSITIES: (f32, f32) = (0.27, 0.42);
/// Noise that dies at once is far quicker to make, so the board is first filled with that, whatever
/// the budget: for at most so many passes, or until it has this evenness.
const FILLING: (u64, f64) = (16, 0.65);
/// After so many passes little changes.
const MAX_PASSES: u64 = 400;
/// The temperature, in live cells of the counted generations.
const HEAT: f32 = 2.0;

/// Fills the rectangle of `start`, whose corner is 0,0. It ends when the budget does or on a
/// cancel, but not before the board is full.
pub(in crate::art) fn fill(
    start: &mut Pattern,
    steps: u64,
    seed: u64,
    budget: &Budget,
    control: &Control<'_>,
) -> Result<()> {
    let density = (OF_DENSEST * patch_densities(start).1).clamp(DENSITIES.0, DENSITIES.1);
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let (tables, mut annealers) = (RandomTables::new(&mut random), Vec::new());
    let (mut is_full, mut reached) = (false, evenness(start));
    for passes in 0..MAX_PASSES {
        is_full = is_full || passes >= FILLING.0 || reached >= FILLING.1;
        if is_full && (budget.is_spent() || control.cancel.is_cancelled()) {
            break;
        }
        let open = OpenPass::new(evolve(start, steps, control)?, &mut random);
        let threads = control.thread_count().min(open.tiles.len());
        annealers.resize_with(threads, || tile::annealer(&start.rule, steps));
        let (generations, aim) = (&open.generations, Aim::Noise { density, lasts: is_full });
        let pass = Pass { generations, aim, tables: &tables, heat: &|| Some(HEAT) };
        let mut next = start.clone();
        flip(&mut next, &open.anneal(&mut annealers, &pass, open.tiles.len())?)?;
        let evenness = evenness(&next);
        if !is_full || evenness >= reached.min(FILLING.1) {
            (*start, reached) = (next, evenness);
        }
        budget.charge(open.work(0..open.tiles.len()));
    }
    Ok(())
}

/// The live cells in the emptiest [`PATCH`] of a board, over those in the fullest.
pub(in crate::art) fn evenness(board: &Pattern) -> f64 {
    let (least, most) = patch_densities(board);
    if most > 0.0 { f64::from(least / most) } else { 0.0 }
}

/// The least and the greatest density in any patch.
fn patch_densities(pattern: &Pattern) -> (f32, f32) {
    let (width, height) = (pattern.width() as usize, pattern.height() as usize);
    let (across, down) = (PATCH.min(width), PATCH.min(height));
    let alive = |x: usize, y: usize| u32::from(pattern.get(x as i64, y as i64) == Some(true));
    let (mut columns, mut least, mut most) = (vec![0; width], u32::MAX, 0);
    for y in 0..height {
        for (x, count) in columns.iter_mut().enumerate() {
            *count = *count + alive(x, y) - y.checked_sub(down).map_or(0, |y| alive(x, y));
        }
        for patch in columns.windows(across).filter(|_| y + 1 >= down) {
            let count = patch.iter().sum();
            (least, most) = (least.min(count), most.max(count));
        }
    }
    [least, most].map(|count| count as f32 / (across * down) as f32).into()
}
