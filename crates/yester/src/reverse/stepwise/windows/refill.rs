//! Filling windows of a layer anew, and keeping its cost and its mismatches up to date.

use std::sync::Arc;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::board::{Grid, Rect};
use crate::chance::Chance;
use crate::reverse::stepwise::diff::{INTERACTION, Place, bounds, clusters, either};
use crate::reverse::stepwise::{Domain, Layer, Meter};
use crate::reverse::tuning::diffs::{LISTED_FILLINGS, SPARK};
use crate::reverse::window::{
    BORDER, BeamSettings, Cell, Costs, Filler, MAX_WIDTH, MISMATCH, Orientation, Window,
};
use crate::{Cancel, Edges, Result, simd};

/// The free cells across the largest window, and along it.
pub(super) const BREADTH: i64 = (MAX_WIDTH - 2 * BORDER) as i64;
const LENGTH: i64 = 96;
/// Cells that neighbouring windows share, so that each can undo what the other did at its border.
const OVERLAP: i64 = 9;
/// How far beyond each edge a torus is repeated.
const UNROLLED: i64 = 6;
/// The most by which a cell's cost is shaken to vary a window: about a third of a live cell's.
const NOISE: i32 = 60;

/// What a window's new filling is for.
#[derive(Clone, Copy)]
pub(super) enum Intent {
    /// To be better; otherwise the old one stays.
    Improve,
    /// To be the first. Cells from this column on, and from this row on, are for later windows to
    /// get right.
    First(i64, i64),
    /// To be different, though it may cost more: each cell's cost is shaken by up to [`NOISE`], and
    /// the cell `flip` must change.
    Vary { flip: Option<(i64, i64)> },
    /// To be the best in which `flip` changes, and to have the next best beside it.
    List { flip: Option<(i64, i64)> },
}

pub(super) struct Refiller {
    pub(super) random: ChaCha8Rng,
    meter: Meter,
    domain: Arc<Domain>,
    costs: [Arc<Costs>; 3],
    filler: Filler,
    stop: Cancel,
}

impl Refiller {
    pub(super) fn new(
        domain: &Arc<Domain>,
        random: ChaCha8Rng,
        stop: &Cancel,
        meter: &Meter,
    ) -> Result<Self> {
        let (domain, costs, stop) = (domain.clone(), domain.costs()?, stop.clone());
        Ok(Self { random, meter: meter.clone(), domain, costs, filler: Filler::default(), stop })
    }

    /// The cells of a parent on a torus, but for mismatches at the seam. A window cannot go all the way
    /// round, and one that stops short is misled by its border.
    pub(super) async fn unrolled_parent(
        &mut self,
        child: &Layer,
        settings: BeamSettings,
    ) -> Result<Grid> {
        let domain = Arc::new(self.domain.unrolled(child, UNROLLED)?);
        let mut flat = Refiller {
            random: ChaCha8Rng::seed_from_u64(self.random.next_u64()),
            meter: self.meter.clone(),
            domain: domain.clone(),
            costs: [(); 3].map(|()| self.costs[self.domain.costs_at(child.depth + 1)].clone()),
            filler: std::mem::take(&mut self.filler),
            stop: self.stop.clone(),
        };
        let mut parent = Layer::before(&Arc::new(Layer::target()));
        flat.fill_blank(&mut parent, domain.frame().grown(1), settings).await?;
        self.filler = flat.filler;
        let [dx, dy] = [(); 2].map(|()| self.random.below(5) as i64 - 2);
        let period = self.domain.frame().moved(dx, dy);
        let within = |at: i64, start: i64, side: i64| start + (at - start).rem_euclid(side);
        Grid::from_fn(self.domain.frame(), |x, y| {
            parent.cells.get(within(x, period.x, period.width), within(y, period.y, period.height))
        })
    }

    /// The cost and the mismatches of the blocks in `rect`.
    pub(super) fn evaluate(&self, layer: &Layer, rect: Rect) -> (i64, Vec<(i64, i64)>) {
        let (domain, rect) = (&self.domain, self.within_torus(rect, 0));
        let (costs, child) = (&self.costs[domain.costs_at(layer.depth)], layer.child());
        let (mut total, mut mismatches) = (0, Vec::new());
        for y in rect.rows() {
            for (x, cost, next) in
                costs.along(rect.columns(), y, |x, y| domain.is_alive(layer, x, y))
            {
                total += i64::from(cost);
                if domain.wanted(child, x, y) == Some(!next) {
                    mismatches.push(domain.wrapped(x, y));
                }
            }
        }
        (total, mismatches)
    }

    /// The cost of the block around a cell, and whether it is a mismatch.
    pub(super) fn evaluate_block(&self, layer: &Layer, (x, y): Place) -> (i64, bool) {
        let (domain, costs) = (&self.domain, &self.costs[self.domain.costs_at(layer.depth)]);
        let (cost, next) = costs.of(|dx, dy| domain.is_alive(layer, x + dx, y + dy));
        (cost.into(), domain.wanted(layer.child(), x, y) == Some(!next))
    }

    /// Brings the cost and mismatches of `new` up to date. It and its child differ from `old` and its
    /// child only in `changed`.
    pub(super) fn update_cost(&self, new: &mut Layer, old: &Layer, changed: Rect) {
        if !changed.is_empty() {
            let (old_cost, old_mismatches) = self.evaluate(old, changed.grown(1));
            let (new_cost, new_mismatches) = self.evaluate(new, changed.grown(1));
            new.cost += new_cost - old_cost;
            new.mismatches.retain(|mismatch| !old_mismatches.contains(mismatch));
            new.mismatches.extend(new_mismatches);
        }
    }

    /// Fills an empty layer. If it is too broad for one window, two more passes repair the joins.
    pub(super) async fn fill_blank(
        &mut self,
        layer: &mut Layer,
        rect: Rect,
        settings: BeamSettings,
    ) -> Result<()> {
        let rect = self.domain.clip(layer.depth, rect);
        let is_broad = rect.width.min(rect.height) > BREADTH;
        let lies_flat =
            if is_broad { self.random.below(2) == 0 } else { rect.height <= rect.width };
        let edge = |end: i64, whole: i64| if end < whole { end - 1 } else { i64::MAX };
        for tile in tiles(rect, lies_flat, 20 + self.random.below(3) as i64) {
            let intent =
                Intent::First(edge(tile.right(), rect.right()), edge(tile.bottom(), rect.bottom()));
            self.refill(layer, tile, settings, intent).await?;
        }
        for lies_flat in [!lies_flat, lies_flat].into_iter().filter(|_| is_broad) {
            for tile in tiles(rect, lies_flat, 16 + self.random.below(3) as i64) {
                self.refill(layer, tile, settings, Intent::Improve).await?;
            }
        }
        Ok(())
    }

    /// Improves a rectangle of any size, and returns what it changed.
    pub(super) async fn cover(
        &mut self,
        layer: &mut Layer,
        rect: Rect,
        settings: BeamSettings,
    ) -> Result<Rect> {
        let rect = self.within_torus(self.domain.clip(layer.depth, rect), BORDER as i64);
        let mut changed = Rect::default();
        for tile in tiles(rect, rect.height <= rect.width, 22) {
            changed = changed.union(self.refill(layer, tile, settings, Intent::Improve).await?);
        }
        Ok(changed)
    }

    /// Refills one window, and returns what it changed.
    pub(super) async fn refill(
        &mut self,
        layer: &mut Layer,
        rect: Rect,
        settings: BeamSettings,
        intent: Intent,
    ) -> Result<Rect> {
        let (_, flips) = self.fill(layer, rect, settings, intent).await?;
        if matches!(intent, Intent::Improve) && self.price_of(layer, &flips)? > 0 {
            return Ok(Rect::default());
        }
        self.domain.flip(&mut layer.cells, &flips)?;
        Ok(bounds(flips))
    }

    /// Ways to change a window that add at most `allowance` to the cost, cheapest first. Each is the cells to flip.
    pub(super) async fn variations(
        &mut self,
        layer: &Layer,
        rect: Rect,
        settings: BeamSettings,
        flip: Option<Place>,
        allowance: i64,
    ) -> Result<Vec<Vec<Place>>> {
        let (places, flips) = self.fill(layer, rect, settings, Intent::List { flip }).await?;
        if places.is_empty() {
            return Ok(Vec::new());
        }
        // The best filling may differ from the layer in several places. A variation takes only those that
        // its own changes touch.
        let (mut copy, mut parts) = (layer.clone(), Vec::new());
        for part in clusters(&self.domain, &flips) {
            parts.push((self.price_of(&mut copy, &part)?, part));
        }
        let mut variations = parts.clone();
        let most = allowance - parts.iter().map(|part| part.0.min(0)).sum::<i64>();
        for (cost, cells) in self.filler.next_best(LISTED_FILLINGS, most) {
            let own: Vec<_> = cells.into_iter().map(|cell| places[cell]).collect();
            let is_near =
                |&a: &Place| own.iter().any(|&b| self.domain.distance(a, b) <= INTERACTION);
            let touched = parts.iter().filter(|part| part.1.iter().any(is_near));
            variations.push(
                touched.fold((cost, own.clone()), |all, part| {
                    (all.0 + part.0, either(&all.1, &part.1))
                }),
            );
        }
        // Most of the cheapest fillings only add a spark, which hardly ever helps.
        variations.retain(|(cost, flips)| {
            *cost <= allowance && flips.len() > if *cost < SPARK.1 { 0 } else { SPARK.0 }
        });
        variations.sort_by_cached_key(|variation| variation.0);
        Ok(variations.into_iter().map(|(_, flips)| either(&flips, &[])).collect())
    }

    /// What these flips would add to a layer's cost, with its mismatches.
    fn price_of(&self, layer: &mut Layer, flips: &[Place]) -> Result<i64> {
        let (rect, mut prices) = (bounds(flips.iter().copied()).grown(1), [0; 2]);
        for price in prices.iter_mut().filter(|_| !flips.is_empty()) {
            let (cost, mismatches) = self.evaluate(layer, rect);
            *price = cost + i64::from(MISMATCH) * mismatches.len() as i64;
            self.domain.flip(&mut layer.cells, flips)?;
        }
        Ok(prices[1] - prices[0])
    }

    /// Searches one window. Gives the place of each of its cells, and those that the filling flips.
    async fn fill(
        &mut self,
        layer: &Layer,
        rect: Rect,
        settings: BeamSettings,
        intent: Intent,
    ) -> Result<(Vec<Place>, Vec<Place>)> {
        self.stop.check()?;
        let domain = self.domain.clone();
        let free = self.within_torus(domain.clip(layer.depth, rect), BORDER as i64);
        let whole = free.grown(BORDER as i64);
        if free.is_empty()
            || (!matches!(intent, Intent::Vary { .. }) && self.is_blank(layer, whole))
        {
            return Ok(Default::default());
        }
        let transposed = match free.width == free.height {
            true => self.random.below(2) == 0,
            false => free.width > free.height,
        };
        let orientation = Orientation::new(transposed, self.random.below(4));
        let (width, height) =
            if transposed { (whole.height, whole.width) } else { (whole.width, whole.height) };
        let mut places = Vec::with_capacity(whole.area() as usize);
        Rect::new(0, 0, width, height).cells().for_each(|(x, y)| {
            let (x, y) = orientation.place(x, y, width, height);
            places.push((whole.x + x, whole.y + y));
        });
        let cells = places.iter().map(|&place| self.cell(layer, place, free, intent)).collect();
        let window = Window { width: width as usize, height: height as usize, cells };
        let table = self.costs[domain.costs_at(layer.depth)].table(orientation);
        // A sweep takes about as long as 40 places in the beam, and 100 of those a unit of work.
        let work = |places: usize| whole.area() * places as u64 / 100;
        let swept = work(40 * settings.sweeps);
        self.filler.propagate(simd::level(), &window, table, settings);
        self.meter.pause_after(swept).await;
        let lists = matches!(intent, Intent::List { .. });
        let filling = self.filler.search(simd::level(), &window, table, settings, lists);
        self.meter.pause_after(work(40 * settings.sweeps + settings.beam) - swept).await;

        let flips = (places.iter().zip(filling))
            .filter(|&(&(x, y), alive)| alive != domain.is_alive(layer, x, y))
            .map(|(&place, _)| place)
            .collect();
        Ok((places, flips))
    }

    fn cell(&mut self, layer: &Layer, (x, y): (i64, i64), free: Rect, intent: Intent) -> Cell {
        let (alive, wanted) =
            (self.domain.is_alive(layer, x, y), self.domain.wanted(layer.child(), x, y));
        let is_later = matches!(intent, Intent::First(column, row) if x >= column || y >= row);
        let wanted = wanted.filter(|_| !is_later);
        if !free.contains(x, y) || self.domain.pinned(layer.depth, x, y).is_some() {
            return Cell { fixed: Some(alive), wanted, bias: 0 };
        }
        let (flip, bias) = match intent {
            Intent::Vary { flip } => {
                (flip, self.random.below(2 * NOISE as usize + 1) as i32 - NOISE)
            }
            Intent::List { flip } => (flip, 0),
            Intent::Improve | Intent::First(..) => (None, 0),
        };
        Cell { fixed: (flip == Some((x, y))).then_some(!alive), wanted, bias }
    }

    /// Whether there is only background here, and nothing else is wanted.
    fn is_blank(&self, layer: &Layer, rect: Rect) -> bool {
        let (domain, background) = (&self.domain, self.domain.background(layer.depth));
        let next = domain.problem.target.rule.next_background(background);
        rect.cells().all(|(x, y)| {
            domain.is_alive(layer, x, y) == background
                && domain.wanted(layer.child(), x, y) != Some(!next)
        })
    }

    /// On a torus, `rect` cut down about its middle until it is `gap` cells short of going round.
    fn within_torus(&self, rect: Rect, gap: i64) -> Rect {
        if self.domain.edges() != Edges::Wrap {
            return rect;
        }
        let frame = self.domain.frame();
        let (width, height) =
            (rect.width.min(frame.width - gap), rect.height.min(frame.height - gap));
        Rect::new(
            rect.x + (rect.width - width) / 2,
            rect.y + (rect.height - height) / 2,
            width,
            height,
        )
    }
}

/// Windows that overlap and cover `rect`, row by row. They are `breadth` across, unless one can
/// span it.
fn tiles(rect: Rect, lies_flat: bool, breadth: i64) -> impl Iterator<Item = Rect> {
    let across = if lies_flat { rect.height } else { rect.width };
    let breadth = if across <= BREADTH { BREADTH } else { breadth };
    let (width, height) = if lies_flat { (LENGTH, breadth) } else { (breadth, LENGTH) };
    let spans = |start: i64, side: i64, size: i64| {
        let spare = (side - size).max(0);
        let gaps = (spare as u64).div_ceil((size - OVERLAP) as u64) as i64;
        (0..=gaps).map(move |index| (start + spare * index / gaps.max(1), size.min(side)))
    };
    spans(rect.y, rect.height, height).flat_map(move |(y, height)| {
        spans(rect.x, rect.width, width).map(move |(x, width)| Rect::new(x, y, width, height))
    })
}
