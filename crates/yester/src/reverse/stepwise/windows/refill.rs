//! Filling windows of a layer anew, and keeping its cost and its mismatches up to date.

use std::sync::Arc;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::board::{Grid, Rect};
use crate::chance::Chance;
use crate::reverse::stepwise::{Domain, Layer, Meter};
use crate::reverse::window::{
    BORDER, BeamSettings, Cell, Costs, Filler, MAX_WIDTH, MISMATCH, Orientation, Window,
};
use crate::{Cancel, Edges, Result, simd};

/// The free cells across the largest window, and along it.
const BREADTH: i64 = (MAX_WIDTH - 2 * BORDER) as i64;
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
        self.stop.check()?;
        let domain = self.domain.clone();
        let free = self.within_torus(domain.clip(layer.depth, rect), BORDER as i64);
        let whole = free.grown(BORDER as i64);
        if free.is_empty()
            || (!matches!(intent, Intent::Vary { .. }) && self.is_blank(layer, whole))
        {
            return Ok(Rect::default());
        }
        let transposed = match free.width == free.height {
            true => self.random.below(2) == 0,
            false => free.width > free.height,
        };
        let orientation = Orientation::new(transposed, self.random.below(4));
        let (width, height) =
            if transposed { (whole.height, whole.width) } else { (whole.width, whole.height) };
        let places = || {
            let cells = Rect::new(0, 0, width, height).cells();
            cells
                .map(|(x, y)| orientation.place(x, y, width, height))
                .map(|(x, y)| (whole.x + x, whole.y + y))
        };
        let cells = places().map(|place| self.cell(layer, place, free, intent)).collect();
        let window = Window { width: width as usize, height: height as usize, cells };
        let table = self.costs[domain.costs_at(layer.depth)].table(orientation);
        // A sweep takes about as long as 40 places in the beam, and 100 of those a unit of work.
        let work = |places: usize| whole.area() * places as u64 / 100;
        let swept = work(40 * settings.sweeps);
        self.filler.propagate(simd::level(), &window, table, settings);
        self.meter.pause_after(swept).await;
        let filling = self.filler.search(simd::level(), &window, table, settings);
        self.meter.pause_after(work(40 * settings.sweeps + settings.beam) - swept).await;

        let flips: Vec<_> = (places().zip(filling))
            .filter(|&((x, y), alive)| alive != domain.is_alive(layer, x, y))
            .map(|(place, _)| place)
            .collect();
        let changed =
            flips.iter().fold(Rect::default(), |all, &(x, y)| all.union(Rect::new(x, y, 1, 1)));
        domain.widen(&mut layer.cells, changed)?;
        let toggle = |layer: &mut Layer| {
            for (x, y) in flips.iter().map(|&(x, y)| domain.wrapped(x, y)) {
                layer.cells.set(x, y, !layer.cells.get(x, y));
            }
        };
        let price = |layer: &Layer| {
            let (cost, mismatches) = self.evaluate(layer, changed.grown(1));
            cost + i64::from(MISMATCH) * mismatches.len() as i64
        };
        let before = matches!(intent, Intent::Improve).then(|| price(layer));
        toggle(layer);
        if before.is_some_and(|before| price(layer) > before) {
            toggle(layer);
            return Ok(Rect::default());
        }
        Ok(changed)
    }

    fn cell(&mut self, layer: &Layer, (x, y): (i64, i64), free: Rect, intent: Intent) -> Cell {
        let (alive, wanted) =
            (self.domain.is_alive(layer, x, y), self.domain.wanted(layer.child(), x, y));
        let is_later = matches!(intent, Intent::First(column, row) if x >= column || y >= row);
        let wanted = wanted.filter(|_| !is_later);
        if !free.contains(x, y) || self.domain.pinned(layer.depth, x, y).is_some() {
            return Cell { fixed: Some(alive), wanted, bias: 0 };
        }
        let Intent::Vary { flip } = intent else { return Cell { fixed: None, wanted, bias: 0 } };
        let bias = self.random.below(2 * NOISE as usize + 1) as i32 - NOISE;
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
