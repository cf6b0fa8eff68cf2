//! Annealing one tile of the start, in a way that changes no generation outside it.

use fearless_simd::{Simd, dispatch};
use rand_chacha::ChaCha8Rng;

use super::aim::Aim;
use super::cone::{Bounds, Cone};
use super::focus::Focus;
use super::history::History;
use super::moves::{LANES, Moves, PATCH, has};
use super::residual::{FULL, REACH, Residual};
use super::tally::Tally;
use crate::board::Rect;
use crate::chance::Chance;
use crate::forward::kernel::program::Program;
use crate::{Edges, Pattern, Rule};

/// A pass visits one place for so many cells.
const CELLS_PER_VISIT: u64 = 8;
/// Generations. Pricing a visit's moves takes as long as stepping this many.
const VISIT_OVERHEAD: u64 = 4;
/// Visits between two readings of the heat, which also says when to stop.
const VISITS_PER_HEAT: usize = 32;
/// Cells. To look like noise the start must be evenly dense, so its live cells are counted in the
/// patch and this far around it.
const AROUND: i64 = 2;
/// The cost of that count's squared error, where the picture's mean square error costs 1.
const EVENNESS: f32 = 0.2;
/// The least mean square error that costs are scaled by. A shallow search makes the real one so
/// small that evenness would count for nothing.
const MIN_NOISE: f32 = 3e-4;
/// For noise, the cost of the same error, where a cell that survives gains 1.
const NOISE_EVENNESS: f32 = 1.5;
/// For a silhouette, where the mean square error costs 1: the cost of each live cell outside it,
/// which a blur would hide at its edge; and the gain from a cell that survives, which keeps it hidden.
const STRAY: f32 = 100.0;
const SURVIVOR: f32 = 0.15;
/// A place that is not busy gets one visit in so many.
const IDLE_VISITS: usize = 8;

/// Random values that are drawn once, since doing so at each visit would cost more than the visit.
pub(super) struct RandomTables {
    moves: Vec<Moves>,
    /// Gumbel noise. Take it, times the heat, from each cost and pick the least: that chooses a move
    /// with its Boltzmann probability (the Gumbel-max trick).
    noise: Vec<f32>,
}

impl RandomTables {
    pub(super) fn new(random: &mut ChaCha8Rng) -> Self {
        let gumbel = |_| -(1e-9 - random.fraction().ln()).ln() as f32;
        let noise = (0..16 * LANES).map(gumbel).collect();
        Self { noise, moves: (0..32).map(|_| Moves::random(random)).collect() }
    }
}

/// The board as it was when a pass began, and what the pass aims at.
pub(super) struct Pass<'a> {
    pub(super) generations: &'a [Pattern],
    pub(super) aim: Aim<'a>,
    pub(super) tables: &'a RandomTables,
    /// In units of the mean square error, or for noise in cells; or none once the search is over.
    pub(super) heat: &'a (dyn Fn() -> Option<f32> + Sync),
}

/// One thread's buffers.
pub(super) struct Annealer<S: Simd> {
    simd: S,
    pub(super) history: History,
    cone: Cone<S>,
    residual: Residual<S>,
    /// For a silhouette.
    focus: Option<Focus>,
}

/// An [`Annealer`], whatever its instruction set.
pub(super) trait TileAnnealer: Send {
    /// Gives the cells of the start to flip.
    fn flips(&mut self, pass: &Pass<'_>, tile: Rect, random: &mut ChaCha8Rng) -> Vec<(i64, i64)>;
}

impl<S: Simd> TileAnnealer for Annealer<S> {
    fn flips(&mut self, pass: &Pass<'_>, tile: Rect, random: &mut ChaCha8Rng) -> Vec<(i64, i64)> {
        self.anneal(pass, tile, random)
    }
}

/// For the widest instruction set of this CPU.
pub(super) fn annealer(rule: &Rule, steps: u64) -> Box<dyn TileAnnealer> {
    fn boxed<S: Simd>(simd: S, rule: &Rule, steps: u64) -> Box<dyn TileAnnealer> {
        Box::new(Annealer::new(simd, Program::new(rule), steps as usize))
    }
    dispatch!(crate::simd::level(), simd => boxed(simd, rule, steps))
}

/// The work of annealing so many cells once. A unit is one generation of one visit.
pub(super) fn work(cells: u64, steps: u64) -> u64 {
    cells.div_ceil(CELLS_PER_VISIT) * (steps + VISIT_OVERHEAD)
}

impl<S: Simd> Annealer<S> {
    pub(super) fn new(simd: S, program: Program, steps: usize) -> Self {
        let (cone, residual) = (Cone::new(simd, program, steps), Residual::new(simd));
        Self { simd, history: History::default(), cone, residual, focus: None }
    }

    /// Gives the cells of the start to flip.
    pub(super) fn anneal(
        &mut self,
        pass: &Pass<'_>,
        tile: Rect,
        random: &mut ChaCha8Rng,
    ) -> Vec<(i64, i64)> {
        let (start, last) = (&pass.generations[0], &pass.generations[pass.generations.len() - 1..]);
        let has_walls = matches!(start.edges, Edges::Dead | Edges::Live);
        let bounds = Bounds {
            start: if start.edges == Edges::Open { tile.intersection(start.frame) } else { tile },
            later: tile,
            evolving: if has_walls { start.frame } else { tile.grown(1) },
        };
        if let Aim::Tones(densities, board) = pass.aim {
            let around = tile.grown(REACH);
            self.history.load(last, around);
            let wanted = densities.last_densities(board, around, &last[0]);
            self.residual.load(tile, &self.history, &wanted, densities.is_mostly_alive());
            self.focus =
                densities.is_silhouette().then(|| Focus::new(around, &wanted, &self.history));
        }
        self.history.load(pass.generations, tile.grown(PATCH as i64));

        let mut visits = 0..bounds.start.area().div_ceil(CELLS_PER_VISIT);
        while !visits.is_empty()
            && let Some(heat) = (pass.heat)()
        {
            self.simd.vectorize(
                #[inline(always)]
                || {
                    for _ in visits.by_ref().take(VISITS_PER_HEAT) {
                        self.visit(pass, bounds, heat, random);
                    }
                },
            );
        }
        let is_flipped =
            |&(x, y): &(i64, i64)| start.get(x, y) != Some(self.history.onward(0, x, y)[0] != 0);
        bounds.start.cells().filter(is_flipped).collect()
    }

    /// Prices all the moves at a random place, and makes one.
    #[inline(always)]
    fn visit(&mut self, pass: &Pass<'_>, bounds: Bounds, heat: f32, random: &mut ChaCha8Rng) {
        let (Pass { aim, tables, generations, .. }, side) = (pass, PATCH as i64);
        let x = bounds.start.x - side / 2 + random.below(bounds.start.width as usize + 1) as i64;
        let y = bounds.start.y - side / 2 + random.below(bounds.start.height as usize + 1) as i64;
        let is_idle = self.focus.as_ref().is_some_and(|it| !it.is_busy(x + side / 2, y + side / 2));
        if is_idle && random.below(IDLE_VISITS) != 0 {
            return;
        }
        let (patch, moves) =
            (Rect::new(x, y, side, side), &tables.moves[random.below(tables.moves.len())]);
        self.cone.follow(&self.history, bounds, patch, moves);
        let (mut changes_last, mut errors) = (false, [0; LANES]);
        // The weights of the costs, and the unit that makes them comparable with the errors.
        let (evenness, heat, survivor, stray, unit) = match aim {
            Aim::Tones(densities, _) => {
                changes_last = !self.cone.disturbed().is_empty();
                if changes_last {
                    self.residual.price(&self.cone, &mut errors);
                }
                let noise = densities.fit.noise;
                let sharp = if densities.is_silhouette() { noise } else { 0.0 };
                (
                    EVENNESS * noise.max(MIN_NOISE),
                    heat * noise,
                    SURVIVOR * sharp,
                    STRAY * sharp,
                    FULL * FULL,
                )
            }
            Aim::Noise { lasts, .. } => {
                self.cone.keep_last();
                (NOISE_EVENNESS, heat, f32::from(*lasts), 0.0, 1.0)
            }
        };

        let (own, near) = (self.history.start_bits(patch), patch.grown(AROUND));
        let others = self.history.start_bits(near).count_ones() - own.count_ones();
        let excess = others as f32 - aim.start_population(near, &generations[0]);
        let noise = &tables.noise[random.below(tables.noise.len() - LANES)..][..LANES];
        let mut costs = [0.0; LANES];
        for lane in 0..LANES {
            let uneven = excess + (own as u32 ^ moves.of_lane[lane]).count_ones() as f32;
            costs[lane] = (errors[lane] - errors[0]) as f32
                + unit * (evenness * uneven * uneven - heat * noise[lane]);
        }

        let exact = self.cone.exact();
        if survivor > 0.0 {
            let (steps, focus) = (generations.len() - 1, self.focus.as_ref());
            let is_outside = |x, y| focus.is_some_and(|it| it.is_outside(x, y));
            let survivors = Tally::survivors(self.simd, &self.cone, steps);
            let strays = Tally::strays(self.simd, &self.cone, steps, is_outside);
            for lane in (0..LANES).filter(|&lane| has(&exact, lane)) {
                costs[lane] += unit * (stray * strays.of(lane) - survivor * survivors.of(lane));
            }
        }

        let (mut chosen, mut least) = (0, f32::INFINITY);
        for (lane, &cost) in costs.iter().enumerate() {
            if cost < least && has(&exact, lane) {
                (chosen, least) = (lane, cost);
            }
        }
        if chosen != 0 {
            self.cone.commit(chosen, &mut self.history);
            if changes_last {
                self.residual.commit(chosen);
            }
        }
    }
}
