//! Rules of a larger radius.
//!
//! For each column in turn, `runs` or `moore` updates the counts, which are binary numbers with a
//! vector for each bit. `thresholds` or `diagram`, whichever is cheaper for the rule, turns them into
//! next states.

use std::ops::Range;

use seq_macro::seq;

use super::diagram::{Diagram, GROUP};
use super::layout::Layout;
use super::moore::Moore;
use super::runs::Runs;
use super::thresholds::Thresholds;
use super::{Job, fill_sides};
use crate::forward::kernel::lanes::Lanes;
use crate::forward::running_sums::{Boundary, period};
use crate::{Cancel, Neighbourhood, Result, Rule};

/// The most bits in a count. A rule with more neighbours goes to the counted engine.
const MAX_BITS: usize = 18;
/// The sizes that are compiled: the bits of a count, and of a pair's delta with its sign.
const WIDTHS: [(usize, usize); 6] = [(5, 4), (6, 4), (7, 5), (10, 6), (14, 8), (MAX_BITS, 10)];
/// A module that must be downloaded does without the narrowest and the widest, which saves 7 KB.
const COMPILED: Range<usize> = if cfg!(target_arch = "wasm32") { 1..5 } else { 0..6 };
/// A run costs four cells for each pair, so a shorter one than this is cheaper as singles.
const SHORTEST_RUN: usize = 3;
/// The most pairs of runs. Each keeps a sum for every diagonal, so more take too much memory.
const MAX_PAIRS: usize = 256;
/// Roughly the cycles for one node of a diagram. A threshold takes one for every two bits.
const NODE_CYCLES: usize = 4;
/// A column's counts no longer stay in the L1 cache past this.
const CROWDED_COUNT_BYTES: u64 = 32 << 10;

/// A rule, compiled.
pub(super) struct LargeRadius {
    shape: Shape,
    /// Which of the widths holds its numbers.
    width: usize,
    /// The bits of a count that includes the centre.
    bits: usize,
    decider: Decider,
}

enum Shape {
    Moore,
    Runs(Boundary),
}

/// What a shape keeps from column to column.
#[allow(clippy::large_enum_variant, reason = "a thread has one, on its stack")]
enum Counter<'a, L: Lanes, const DELTA: usize> {
    Moore(Moore<L, DELTA>),
    Runs(Runs<'a, L, DELTA>),
}

enum Decider {
    Thresholds(Thresholds),
    Diagram(Diagram),
}

impl LargeRadius {
    /// `None` if its counts have too many bits, or its boundary too many runs.
    pub(super) fn new(rule: &Rule) -> Option<Self> {
        let bits =
            Some((rule.neighbours() + 1).ilog2() as usize + 1).filter(|&it| it <= MAX_BITS)?;
        // A checkerboard has a pair for every diagonal, which would take long even to list.
        if period(rule) > 1 && rule.radius() as usize > MAX_PAIRS / 2 {
            return None;
        }
        let boundary =
            Some(Boundary::new(rule, 1, SHORTEST_RUN)).filter(|it| it.pairs.len() <= MAX_PAIRS)?;
        let holds = |&(count, delta): &(usize, usize)| {
            bits <= count && boundary.longest_run() < 1 << (delta - 1)
        };
        let width = COMPILED.clone().find(|&width| holds(&WIDTHS[width]))?;
        let (diagram, thresholds) = (Diagram::new(rule, bits), Thresholds::new(rule));
        let decider = match thresholds.count() * bits / 2 <= NODE_CYCLES * diagram.nodes() {
            true => Decider::Thresholds(thresholds),
            false => Decider::Diagram(diagram),
        };
        let shape = match rule.neighbourhood() {
            Neighbourhood::Moore => Shape::Moore,
            _ => Shape::Runs(boundary),
        };
        Some(Self { shape, width, bits, decider })
    }

    /// Roughly the cycles for one generation.
    pub(super) fn cycles(&self, layout: &Layout) -> u64 {
        // With many singles the products pass 32 bits.
        let [across, down, radius, vectors, bits] =
            [layout.across.long, layout.down.long, layout.radius, layout.vectors(), self.bits]
                .map(|it| it as u64);
        let decisions = match &self.decider {
            Decider::Thresholds(thresholds) => (thresholds.count() as u64 * bits / 2 + 6) * down,
            Decider::Diagram(diagram) => {
                (NODE_CYCLES * diagram.nodes()) as u64 * down.next_multiple_of(GROUP as u64)
            }
        };
        let Shape::Runs(boundary) = &self.shape else {
            let is_crowded = 8 * layout.words as u64 * bits * down > CROWDED_COUNT_BYTES;
            let sums = (3 + u64::from(is_crowded)) * bits * down + 6 * radius + 100;
            let start = 20 * down * radius + 6 * (down + 2 * radius) * bits;
            let ends = 8 * radius * (across + 2 * radius.min(across));
            return start + across * (sums + decisions) + ends;
        };
        let (pairs, singles) = (boundary.pairs.len() as u64, boundary.singles.len() as u64);
        let sums = bits * ((3 * pairs + 2 * singles) * down + pairs.max(2) * radius) + 100;
        (2 * radius + across) * sums + across * decisions + 8 * (vectors - across * down)
    }

    pub(super) fn run<L: Lanes>(
        &self,
        lanes: L,
        job: Job<'_, L>,
        cancel: Option<&Cancel>,
    ) -> Result<()> {
        seq!(WIDTH in 0..6 {
            match self.width {
                #(WIDTH if COMPILED.contains(&WIDTH) => self.run_with::<L, { WIDTHS[WIDTH].0 }, { WIDTHS[WIDTH].1 }>(lanes, job, cancel),)*
                _ => unreachable!("its width is compiled"),
            }
        })
    }

    fn run_with<L: Lanes, const COUNT: usize, const DELTA: usize>(
        &self,
        lanes: L,
        job: Job<'_, L>,
        cancel: Option<&Cancel>,
    ) -> Result<()> {
        let Job { layout, seams, mut relay, cells, spare, generations } = job;
        let (Layout { across, down, radius, stride, .. }, zero) = (layout, lanes.splat(0));
        let mut counts = vec![[zero; COUNT]; down.long.next_multiple_of(GROUP)];
        let (mut nodes, ring) = (Vec::new(), spare_columns(&layout));
        // The rows of the halo that it reads, and the first column that it slides on to.
        let (mut counter, rows, first): (Counter<L, DELTA>, _, _) = match &self.shape {
            Shape::Moore => (Counter::Moore(Moore::new(lanes, layout, seams)), layout.rows(), 0),
            Shape::Runs(boundary) => {
                (Counter::Runs(Runs::new(lanes, layout, boundary)), 0..stride, -2 * radius as isize)
            }
        };
        let put_back = |x: usize, spare: &[L::Vector], cells: &mut [L::Vector]| {
            let column = &mut cells[(layout.margin() + x) * stride..];
            column[radius..][..down.long].copy_from_slice(&spare[x % ring * stride..][..down.long]);
            seams.fill_column(column);
        };
        for _ in 0..generations {
            fill_sides(&layout, &seams, &mut relay, cells, rows.clone())?;
            match &mut counter {
                Counter::Moore(moore) => lanes.enter(
                    #[inline(always)]
                    || moore.start(cells, &mut counts),
                ),
                Counter::Runs(runs) => runs.start(&mut counts),
            }
            for x in first..across.long as isize {
                cancel.map_or(Ok(()), Cancel::check)?;
                match &mut counter {
                    Counter::Moore(moore) => lanes.enter(
                        #[inline(always)]
                        || moore.advance(cells, x as usize, &mut counts),
                    ),
                    Counter::Runs(runs) => runs.advance(cells, x, &mut counts),
                }
                let Ok(x) = usize::try_from(x) else { continue };
                let old = &cells[(layout.margin() + x) * stride + radius..];
                let new = &mut spare[x % ring * stride..];
                match &self.decider {
                    Decider::Thresholds(thresholds) => lanes.enter(
                        #[inline(always)]
                        || thresholds.decide(lanes, &counts, old, new),
                    ),
                    Decider::Diagram(diagram) => {
                        diagram.decide(lanes, counts.as_flattened(), COUNT, old, new, &mut nodes)
                    }
                }
                if let Some(x) = (x + 1).checked_sub(ring) {
                    put_back(x, spare, cells);
                }
            }
            (across.long + 1 - ring..across.long).for_each(|x| put_back(x, spare, cells));
        }
        Ok(())
    }
}

/// A new column waits in a ring of this many, until no run reads the old one.
pub(super) fn spare_columns(layout: &Layout) -> usize {
    (layout.radius + 3).min(layout.across.long)
}
