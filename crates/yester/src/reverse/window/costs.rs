//! What each 3×3 block costs.
//!
//! A parent picked at random is dense noise, and has no parent itself. One that looks as if the
//! rule had made it nearly always has. So the search needs a statistical model of what the rule
//! makes. A *soup*, which is a random board, is stepped for a few generations, and its blocks are
//! counted. A pattern's cost is its negative log-likelihood under those counts, plus a little for
//! each live cell.
//!
//! Blocks overlap, so simply adding their logarithms would count each cell nine times. The cluster
//! variation method corrects for that (R. Kikuchi, "A theory of cooperative phenomena", Physical
//! Review 81, 1951): see [`log_rarity`].
//!
//! Each constant here changes the start that a seed gives. `benches/depth.rs` measures their
//! effect.

use std::array::from_fn;
use std::sync::{Arc, OnceLock};

use super::block::{BLOCKS, CENTRE, Orientation, bit, next_states};
use super::weights::{Weights, middle};
use crate::{Board, Control, Edges, Result, Rule};

/// The cost of a block that does not become the wanted cell: about as much as 16 live cells under
/// Life. It is finite so that every window has a filling.
pub(in crate::reverse) const MISMATCH: i32 = 2500;
/// The cost that halves a state's weight in belief propagation. It acts as a temperature: the lower
/// it is, the more the cheapest fillings dominate the sums.
pub(super) const COST_PER_HALVING: f32 = 85.0;
/// The cost of being e times less likely. This sets the unit of all costs, which is small enough
/// that rounding them to integers loses little.
const COST_PER_NAT: f64 = 85.0;
/// The least extra cost of a live cell, so that of two equally natural parents the smaller wins.
const LIVE_CELL_COST: f64 = 10.0;
/// The cost of a cell that differs from the background, where the statistics do not apply. It is
/// also the least that a typical cell may cost on the open plane, where a parent would otherwise
/// spread without limit.
const PLAIN_CELL_COST: f64 = 100.0;
/// Where the start is to have few cells: the cost of each, and what the usual costs are divided by. A dearer
/// cell sharpens the beliefs, until a mismatch becomes the cheaper choice.
const COUNTED_CELL_COST: i32 = 450;
const TIE_BREAK: i32 = 8;
/// The least weight of a block, where the cheapest has 1. It keeps products clear of denormal
/// numbers, which are slow.
const MIN_WEIGHT: f32 = 1e-9;
/// The side of the soup, in cells. With all its counted generations it gives nearly a million
/// blocks.
const SOUP_SIDE: i64 = 384;
/// The share of its cells that start alive. Denser soups gave searches that went less deep.
const SOUP_DENSITY: f64 = 0.27;
/// The generations that are stepped before counting begins, since the first still look like noise.
const SKIPPED_GENERATIONS: u64 = 2;
/// The generations whose blocks are counted. Older soups gave searches that went less deep.
const COUNTED_GENERATIONS: u64 = 6;
/// Added to each block's count, so that one which was never seen still has a finite cost.
const PSEUDOCOUNT: f64 = 0.5;

/// The costs for a window in one orientation. Each array has three parts: for a block whose centre
/// must be dead next, must be alive, or may be either.
pub(in crate::reverse) struct Table {
    /// By the left column, and then in quarters.
    pub(super) costs: [[Weights<i32>; 8]; 3],
    /// The same as weights.
    pub(super) rightwards: [[Weights; 8]; 3],
    /// The same with the left and right columns exchanged.
    pub(super) leftwards: [[Weights; 8]; 3],
}

/// The costs of all blocks, for one rule and background.
pub(in crate::reverse) struct Costs {
    /// Each block's cost without any mismatch. A block of plain background costs nothing.
    pub(super) prior: [i32; BLOCKS],
    /// The next state of each block's centre.
    next: [bool; BLOCKS],
    /// One for each orientation.
    tables: Vec<Table>,
}

impl Costs {
    /// The costs for parents on this `background`. If the plane `is_open`, only their cost keeps
    /// parents from spreading.
    pub(in crate::reverse) fn new(
        rule: &Rule,
        background: bool,
        is_open: bool,
    ) -> Result<Arc<Self>> {
        static LIFE: OnceLock<Arc<Costs>> = OnceLock::new();
        let is_life = *rule == Rule::LIFE && !background;
        if let Some(known) = LIFE.get().filter(|_| is_life) {
            return Ok(known.clone());
        }
        let population = |block: usize| f64::from((block & CENTRE != 0) != background);
        let prior = if is_open && (background || rule.next_background(false)) {
            from_fn(|block| PLAIN_CELL_COST * population(block))
        } else {
            let counts = block_counts(rule)?;
            let log_rarity = log_rarity(&counts);
            let mean =
                |of: &dyn Fn(usize) -> f64| (0..BLOCKS).map(|b| counts[b] * of(b)).sum::<f64>();
            // The rarity for each live cell: in an average soup, or in a solid area if that is
            // less.
            let typical =
                (mean(&|block| log_rarity[block]) / mean(&population)).min(log_rarity[BLOCKS - 1]);
            let cell = if is_open && !is_life {
                LIVE_CELL_COST.max(PLAIN_CELL_COST - typical)
            } else {
                LIVE_CELL_COST
            };
            from_fn(|block| log_rarity[block] + cell * population(block))
        };
        let costs = Arc::new(Self::from_prior(prior.map(|it: f64| it.round() as i32), rule));
        Ok(if is_life { LIFE.get_or_init(|| costs).clone() } else { costs })
    }

    /// Costs that mostly count the cells that differ from the background. These break the ties.
    pub(in crate::reverse) fn for_few_cells(&self, rule: &Rule, background: bool) -> Arc<Self> {
        let counted =
            |block: usize| COUNTED_CELL_COST * i32::from((block & CENTRE != 0) != background);
        Arc::new(Self::from_prior(
            from_fn(|block| counted(block) + self.prior[block] / TIE_BREAK),
            rule,
        ))
    }

    pub(super) fn from_prior(prior: [i32; BLOCKS], rule: &Rule) -> Self {
        let next = next_states(rule);
        let least = prior.into_iter().min().unwrap_or(0);
        let weight = |cost: i32| ((least - cost) as f32 / COST_PER_HALVING).exp2().max(MIN_WEIGHT);
        let table = |orientation: Orientation| {
            let turned: [_; BLOCKS] = from_fn(|block| orientation.turn(block));
            let costs = [Some(false), Some(true), None].map(|wanted| {
                turned
                    .map(|block| prior[block] + MISMATCH * i32::from(wanted == Some(!next[block])))
            });
            Table {
                costs: costs
                    .map(|part| in_quarters(|left, right| left << 6 | right, |it| part[it])),
                rightwards: costs.map(|part| {
                    in_quarters(|left, right| left << 6 | right, |it| weight(part[it]))
                }),
                leftwards: costs.map(|part| {
                    in_quarters(|right, left| left << 6 | right, |it| weight(part[it]))
                }),
            }
        };
        Self { prior, next, tables: Orientation::all().map(table).collect() }
    }

    pub(in crate::reverse) fn table(&self, orientation: Orientation) -> &Table {
        &self.tables[orientation.0]
    }

    /// The cost and the next state of a block, given each cell by its offset from the centre.
    pub(in crate::reverse) fn of(&self, is_alive: impl Fn(i64, i64) -> bool) -> (i32, bool) {
        let column =
            |dx| (-1..=1).map(|dy| usize::from(is_alive(dx, dy)) * bit(dx, dy)).sum::<usize>();
        let block = column(-1) + column(0) + column(1);
        (self.prior[block], self.next[block])
    }

    /// For each block along row `y`: the column of its centre, its cost and its next state.
    pub(in crate::reverse) fn along(
        &self,
        columns: std::ops::Range<i64>,
        y: i64,
        is_alive: impl Fn(i64, i64) -> bool,
    ) -> impl Iterator<Item = (i64, i32, bool)> {
        blocks(columns, y, is_alive).map(|(x, block)| (x, self.prior[block], self.next[block]))
    }
}

/// A number for each block. `sides` makes a block of the column that comes first, and of that in the lanes.
fn in_quarters<T>(
    sides: fn(usize, usize) -> usize,
    number: impl Fn(usize) -> T,
) -> [Weights<T>; 8] {
    let block = |first, quarter, lane| sides(first, lane % 8) | middle(quarter, lane) << 3;
    from_fn(|first| Weights(from_fn(|quarter| from_fn(|lane| number(block(first, quarter, lane))))))
}

/// For each block along row `y`: the column of its centre, and its bits.
fn blocks(
    columns: std::ops::Range<i64>,
    y: i64,
    is_alive: impl Fn(i64, i64) -> bool,
) -> impl Iterator<Item = (i64, usize)> {
    let column =
        move |x| (0..3).map(|row| usize::from(is_alive(x, y - 1 + row)) << row).sum::<usize>();
    let mut block = column(columns.start - 1) << 3 | column(columns.start);
    columns.map(move |x| {
        block = (block << 3 | column(x + 1)) % BLOCKS;
        (x, block)
    })
}

/// How often each block occurs in a young soup. Blocks that are images of each other under a
/// symmetry of the rule share their counts.
fn block_counts(rule: &Rule) -> Result<[f64; BLOCKS]> {
    let mut soup = Board::new(SOUP_SIDE as usize, SOUP_SIDE as usize, Edges::Wrap)?;
    soup.fill_random(SOUP_DENSITY, 0)?;
    let one_thread = Control::new().threads(1);
    soup.step_with(rule, SKIPPED_GENERATIONS, &one_thread)?;
    let mut seen = [0_u32; BLOCKS];
    for _ in 0..COUNTED_GENERATIONS {
        soup.step_with(rule, 1, &one_thread)?;
        for y in 1..SOUP_SIDE - 1 {
            blocks(1..SOUP_SIDE - 1, y, |x, y| soup.grid.get(x, y))
                .for_each(|(_, block)| seen[block] += 1);
        }
    }
    let next = next_states(rule);
    let preserves_rule =
        |way: &Orientation| (0..BLOCKS).all(|block| next[way.turn(block)] == next[block]);
    let symmetries: Vec<_> = Orientation::all().filter(preserves_rule).collect();
    Ok(from_fn(|block| {
        PSEUDOCOUNT + symmetries.iter().map(|way| f64::from(seen[way.turn(block)])).sum::<f64>()
    }))
}

/// Each block's share of a pattern's negative log-likelihood, as a cost.
///
/// Kikuchi's approximation of a pattern's probability is the product of those of its 3×3 blocks,
/// divided by those of the 2×3 and 3×2 overlaps, times those of the 2×2 overlaps. Each overlap's
/// term is shared equally among the two or four blocks that contain it.
fn log_rarity(counts: &[f64; BLOCKS]) -> [f64; BLOCKS] {
    // The cells of each region, with an octal digit for each column; and the factor of its
    // logarithm.
    let parts = [
        (0o777, -1.0),
        (0o077, 0.5),
        (0o770, 0.5),
        (0o333, 0.5),
        (0o666, 0.5),
        (0o033, -0.25),
        (0o066, -0.25),
        (0o330, -0.25),
        (0o660, -0.25),
    ];
    let mut nats = [0.0; BLOCKS];
    for (mask, share) in parts {
        let mut totals = [0.0_f64; BLOCKS];
        (0..BLOCKS).for_each(|block| totals[block & mask] += counts[block]);
        (0..BLOCKS).for_each(|block| nats[block] += share * totals[block & mask].ln());
    }
    nats.map(|it| COST_PER_NAT * (it - nats[0]))
}
