//! Finding one cell that brings a still life down.
//!
//! Most single cells do little, or burn only their own corner. So several are tried, in the densest
//! places, and each is stepped for real.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;

use crate::board::Rect;
use crate::chance::Chance;
use crate::{Control, Edges, Pattern, Result};

/// In cells: the squares in which the picture counts as standing or fallen.
const SQUARE: i64 = 16;
/// A square has fallen once fewer than this share of its cells are where they were.
const STANDING: f64 = 0.5;
/// A cell that brings down this share of the picture is good enough.
const ENOUGH: f64 = 0.97;
/// The most cells that are tried; and fewer in a large picture, so that their area times their number
/// is at most this.
const TRIES: (u64, u64) = (48, 1 << 24);
/// Each cell is the one in the densest place, of so many at random.
const DRAWS: usize = 12;
/// Generations between two looks, and how many looks with no gain end a try.
const LOOK: (u64, u32) = (20, 12);
/// Cells around the picture in which a try is stepped too.
const BORDER: i64 = 64;

/// A still life with one cell added, and what that does to it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Collapse {
    /// The still life and the cell.
    pub start: Pattern,
    /// The cell, as `(x, y)`.
    pub trigger: (i64, i64),
    /// After so many, little more of the picture falls.
    pub generations: u64,
    /// The share of its cells whose part of the picture has fallen by then. Parts that lie far from
    /// the rest may never fall.
    pub share: f64,
}

pub(super) fn collapse(still: &Pattern, control: &Control<'_>) -> Result<Collapse> {
    let (frame, mut random) = (still.frame, ChaCha8Rng::seed_from_u64(0));
    let live = |rect: Rect| rect.cells().filter(|&(x, y)| still.cells.get(x, y)).count();
    let cells: Vec<_> = still.cells().collect();
    let mut best: Option<Collapse> = None;
    for _ in 0..(TRIES.1 / frame.area().max(1)).clamp(6, TRIES.0) {
        let mut draw = |_| {
            let (x, y) =
                cells.get(random.below(cells.len())).copied().unwrap_or((frame.x, frame.y));
            (x + random.below(3) as i64 - 1, y + random.below(3) as i64 - 1)
        };
        let dead =
            (0..4 * DRAWS).map(&mut draw).filter(|&(x, y)| !still.cells.get(x, y)).take(DRAWS);
        let densest = dead.max_by_key(|&(x, y)| live(Rect::new(x, y, 1, 1).grown(SQUARE)));
        let tried = attempt(still, densest.unwrap_or((frame.x - 1, frame.y)), control)?;
        let best = best.insert(best.clone().filter(|it| it.share >= tried.share).unwrap_or(tried));
        if best.share >= ENOUGH {
            break;
        }
    }
    Ok(best.expect("at least one is tried"))
}

fn attempt(still: &Pattern, trigger: (i64, i64), control: &Control<'_>) -> Result<Collapse> {
    let start = still.clone().union(&Pattern::from_cells([trigger])?)?;
    let (around, quiet) = (still.frame.grown(BORDER), control.silent());
    let on_board = |pattern: &Pattern| {
        let part = pattern.clone().cropped(
            around.x,
            around.y,
            around.width as u64,
            around.height as u64,
        )?;
        part.with_edges(Edges::Dead)?.to_board()
    };
    let (before, mut now) = (on_board(still)?, on_board(&start)?);
    let (mut found, mut idle) = (Collapse { start, trigger, generations: LOOK.0, share: 0.0 }, 0);
    let counts = square_counts(&before.grid, &before.grid);
    let total = before.population().max(1) as f64;
    for generations in (LOOK.0..).step_by(LOOK.0 as usize) {
        now.step_with(&still.rule, LOOK.0, &quiet)?;
        let squares = counts.iter().zip(square_counts(&before.grid, &now.grid));
        let fallen = squares.filter(|&(&all, kept)| f64::from(kept) < STANDING * f64::from(all));
        let share = fallen.map(|(&all, _)| f64::from(all)).sum::<f64>() / total;
        idle += 1;
        if share > found.share + 0.002 {
            (found.generations, found.share, idle) = (generations, share, 0);
        }
        if idle >= LOOK.1 || share >= ENOUGH {
            break;
        }
    }
    Ok(found)
}

/// For each square, the cells that are alive in both.
fn square_counts(before: &crate::board::Grid, now: &crate::board::Grid) -> Vec<u32> {
    let (rect, per_word) = (before.rect(), 64 / SQUARE as usize);
    let across = before.row_words() * per_word;
    let mut counts = vec![0; across * (rect.height / SQUARE + 1) as usize];
    for y in rect.rows() {
        let squares = counts[(y / SQUARE) as usize * across..].chunks_exact_mut(per_word);
        for (squares, (old, new)) in squares.zip(before.row(y).iter().zip(now.row(y))) {
            (0..).zip(squares).for_each(|(at, count)| {
                *count += (((old & new) >> (SQUARE * at)) as u16).count_ones()
            });
        }
    }
    counts
}
