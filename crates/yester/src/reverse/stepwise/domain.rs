//! What a problem means for each layer of a history: its edges, its room and what it must become.

use std::sync::{Arc, OnceLock};

use super::Layer;
use super::diff::bounds;
use crate::board::{Grid, Rect};
use crate::reverse::memory::Memory;
use crate::reverse::problem::Problem;
use crate::reverse::window::Costs;
use crate::{Edges, Outside, Pattern, Result};

/// A layer is copied for each change, which stops paying past this many cells.
const MAX_AREA: u64 = 1 << 24;

pub(in crate::reverse) struct Domain {
    pub(super) problem: Arc<Problem>,
    pub(super) goal: u64,
    pub(super) memory: Memory,
    /// Whether the start is to have few cells, and not to go further back.
    wants_few: bool,
    /// By depth.
    backgrounds: Vec<bool>,
    costs: OnceLock<[Arc<Costs>; 3]>,
}

impl Domain {
    /// There is none where going back by steps cannot lead to an answer.
    pub(in crate::reverse) fn new(
        problem: &Arc<Problem>,
        goal: u64,
        wants_few: bool,
        memory: Memory,
    ) -> Option<Self> {
        let mut backgrounds = match problem.is_cone() {
            true => vec![false; goal as usize],
            false => problem.backgrounds(goal)?,
        };
        backgrounds.insert(0, problem.target.background);
        let domain = Self {
            problem: problem.clone(),
            goal,
            memory,
            wants_few,
            backgrounds,
            costs: OnceLock::new(),
        };
        let area = domain.extent(&Layer::target()).area();
        (area <= MAX_AREA && problem.conditions.symmetry.is_none()).then_some(domain)
    }

    pub(super) fn frame(&self) -> Rect {
        self.problem.target.frame
    }

    pub(super) fn edges(&self) -> Edges {
        self.problem.target.edges
    }

    /// On a torus, no block may see both ends of a window.
    pub(in crate::reverse) fn fits_windows(&self) -> bool {
        let Rect { width, height, .. } = self.frame();
        self.problem.radius() == 1 && (self.edges() != Edges::Wrap || width.min(height) >= 6)
    }

    pub(super) fn background(&self, depth: u64) -> bool {
        self.backgrounds[depth as usize]
    }

    /// The costs of blocks, for a layer of even depth, for one of odd depth and for the start. They take milliseconds to make.
    pub(super) fn costs(&self) -> Result<[Arc<Costs>; 3]> {
        if let Some(known) = self.costs.get() {
            return Ok(known.clone());
        }
        let (rule, is_open) = (&self.problem.target.rule, self.edges() == Edges::Open);
        let [odd, even] = [1, self.goal.min(2)].map(|depth| self.background(depth));
        let first = Costs::new(rule, odd, is_open)?;
        let second = if even == odd { first.clone() } else { Costs::new(rule, even, is_open)? };
        let mut start = [&second, &first][self.goal as usize % 2].clone();
        if self.wants_few {
            start = start.for_few_cells(rule, self.background(self.goal));
        }
        Ok(self.costs.get_or_init(|| [second, first, start]).clone())
    }

    /// Which of those a layer has.
    pub(super) fn costs_at(&self, depth: u64) -> usize {
        if depth == self.goal { 2 } else { depth as usize % 2 }
    }

    /// Where a cell is kept: on a torus, within the board.
    #[inline]
    pub(super) fn wrapped(&self, x: i64, y: i64) -> (i64, i64) {
        let frame = self.frame();
        match self.edges() {
            Edges::Wrap if !frame.contains(x, y) => {
                (x.rem_euclid(frame.width), y.rem_euclid(frame.height))
            }
            _ => (x, y),
        }
    }

    /// The steps of a king from one cell to another.
    #[inline]
    pub(super) fn distance(&self, a: (i64, i64), b: (i64, i64)) -> i64 {
        let ((dx, dy), frame) = (self.wrapped(a.0 - b.0, a.1 - b.1), self.frame());
        match self.edges() {
            Edges::Wrap => dx.min(frame.width - dx).max(dy.min(frame.height - dy)),
            _ => dx.abs().max(dy.abs()),
        }
    }

    /// How many layers like this one a level may hold.
    pub(super) fn room_for(&self, layer: &Layer) -> usize {
        (self.memory.level_cells() / layer.cells.rect().area().max(1)) as usize
    }

    /// For any layer but the target.
    #[inline]
    pub(super) fn is_alive(&self, layer: &Layer, x: i64, y: i64) -> bool {
        let (x, y) = self.wrapped(x, y);
        layer.cells.get(x, y) != self.background(layer.depth)
            || (self.edges() == Edges::Live && !self.frame().contains(x, y))
    }

    /// What a parent of `child` must turn this cell into.
    #[inline]
    pub(super) fn wanted(&self, child: &Layer, x: i64, y: i64) -> Option<bool> {
        if child.depth == 0 {
            return self.problem.wanted(x, y);
        }
        let is_boxed = self.edges() == Edges::Open && !self.problem.is_cone();
        let matters = is_boxed || self.room(child.depth).is_none_or(|room| room.contains(x, y));
        matters.then(|| self.is_alive(child, x, y))
    }

    /// The state that a cell is pinned to, or kept in.
    #[inline]
    pub(super) fn pinned(&self, depth: u64, x: i64, y: i64) -> Option<bool> {
        let (x, y) = self.wrapped(x, y);
        if depth == self.goal { self.problem.pinned(x, y) } else { self.problem.kept.get(x, y) }
    }

    /// `rect`, less what lies where a layer may not change.
    pub(super) fn clip(&self, depth: u64, rect: Rect) -> Rect {
        self.room(depth).map_or(rect, |room| rect.intersection(room))
    }

    fn room(&self, depth: u64) -> Option<Rect> {
        match self.problem.is_cone() {
            true => Some(self.frame().grown(depth as i64 * self.problem.radius())),
            false => self.problem.search_box.filter(|_| self.edges() != Edges::Wrap),
        }
    }

    /// The part of the plane in which a parent of `child` is first sought.
    pub(super) fn extent(&self, child: &Layer) -> Rect {
        let cells = match self.edges() {
            Edges::Open if child.depth == 0 => self.problem.subject(),
            Edges::Open if self.problem.is_cone() => {
                self.frame().grown(child.depth as i64 * self.problem.radius())
            }
            Edges::Open => child.cells.bounds(),
            _ => return self.frame(),
        };
        let Problem { conditions, kept, .. } = &*self.problem;
        let pins = Some(conditions.pins.area()).filter(|_| child.depth + 1 == self.goal);
        // A kept cell matters here only if it differs from the background.
        let background = self.background(child.depth + 1);
        let marked = kept.each().filter(|&(_, alive)| alive != background);
        let cells = marked.fold(cells, |all, ((x, y), _)| all.union(Rect::new(x, y, 1, 1)));
        cells.union(pins.unwrap_or_default()).grown(self.problem.radius() + 2)
    }

    /// The cells whose next states depend on those in `rect`.
    pub(super) fn sites(&self, rect: Rect) -> Rect {
        if self.edges() == Edges::Open { rect.grown(self.problem.radius()) } else { self.frame() }
    }

    /// Gives a layer room for `rect`, and its pinned cells.
    pub(super) fn pin(&self, layer: &mut Layer, rect: Rect) -> Result<()> {
        self.widen(&mut layer.cells, rect)?;
        for (x, y) in layer.cells.rect().cells() {
            if let Some(alive) = self.pinned(layer.depth, x, y) {
                layer.cells.set(x, y, alive != self.background(layer.depth));
            }
        }
        Ok(())
    }

    /// A torus laid out flat and repeated for `overlap` cells beyond each edge, with `child` as
    /// the target.
    pub(super) fn unrolled(&self, child: &Layer, overlap: i64) -> Result<Self> {
        let rect = self.frame().grown(overlap);
        let mut target =
            Pattern::from_grid(Grid::from_fn(rect, |x, y| self.wanted(child, x, y) == Some(true))?);
        target.undecided = Grid::from_fn(rect, |x, y| self.wanted(child, x, y).is_none())?;
        let target = target.with_rule(self.problem.target.rule.clone());
        let problem = Problem::new(&target, None, Outside::Any, Default::default())?;
        Ok(Self {
            problem: Arc::new(problem),
            goal: 1,
            backgrounds: vec![false; 2],
            costs: OnceLock::new(),
            ..*self
        })
    }

    /// Any layer but the target, as a start.
    pub(in crate::reverse) fn pattern(&self, layer: &Layer) -> Result<Pattern> {
        self.problem.start(&layer.cells, self.background(layer.depth))
    }

    /// A start as a layer with no child or cost yet, if it has the background and keeps to the room of
    /// that depth.
    pub(super) fn layer(&self, start: &Pattern, depth: u64) -> Result<Option<Layer>> {
        let cells = match self.room(depth) {
            // What lies outside the light cone cannot matter.
            Some(cone) if self.problem.is_cone() => {
                Grid::from_fn(cone, |x, y| start.get(x, y) == Some(true))?
            }
            Some(room) if !room.encloses(start.bounds()) => return Ok(None),
            _ if start.background != self.background(depth) => return Ok(None),
            _ => start.cells.clone().into_grid()?,
        };
        Ok(Some(Layer { depth, cells, ..Layer::default() }))
    }

    pub(super) fn flip(&self, cells: &mut Grid, places: &[(i64, i64)]) -> Result<()> {
        self.widen(cells, bounds(places.iter().copied()))?;
        for (x, y) in places.iter().map(|&(x, y)| self.wrapped(x, y)) {
            cells.set(x, y, !cells.get(x, y));
        }
        Ok(())
    }

    /// Grows a grid to hold `rect` as well as the cells that it has.
    fn widen(&self, cells: &mut Grid, rect: Rect) -> Result<()> {
        let needed = if self.edges() == Edges::Open { rect } else { self.frame() };
        if !cells.rect().encloses(needed) {
            *cells = cells.reframed(cells.rect().union(needed))?;
        }
        Ok(())
    }
}
