//! A start with all its generations, kept up to date as cells are flipped. It serves any rule.
//!
//! Stepping the whole start after each move would repeat nearly all the work. Instead each cell
//! keeps the sum of its neighbours. A flip updates the sums around it, and only those cells are
//! looked at in the next generation, so a change is followed just as far as it makes a difference.
//! Every flip is recorded on a trail, so that a move can be undone.
//!
//! A *place* is the index of a cell of the region, row by row.
//!
//! Invariant: between moves, each generation is the successor of the one before, and `wrong` counts
//! the cells of the last that differ from the target.

use rand_chacha::ChaCha8Rng;

use crate::board::{Grid, Rect};
use crate::chance::Chance;
use crate::reverse::memory::Memory;
use crate::reverse::problem::Problem;
use crate::{Cancel, Control, Edges, Pattern, Result};

/// On the open plane, the cells by which a history may grow on each side, beyond one radius.
const SPARE_MARGIN: i64 = 3;
/// The model of work. A flip takes so many operations for each neighbour, and so many more in any
/// case. A unit of work, about a microsecond, is so many operations.
const OPERATIONS_PER_NEIGHBOUR: u64 = 2;
const OPERATIONS_PER_FLIP: u64 = 32;
const OPERATIONS_PER_WORK: u64 = 1500;
/// Passes over the start when thinning it. Cells that one pass moves may let the next remove
/// others.
const THINNING_PASSES: usize = 4;
/// The most neighbours that thinning tries to flip together with a cell, which bounds its time at a
/// large radius.
const MAX_THINNING_NEIGHBOURS: usize = 24;

/// One cell in one generation.
#[derive(Clone, Copy, Default)]
struct Cell {
    /// Twice the sum of its live neighbours, plus its own state.
    code: u32,
}

impl Cell {
    fn is_alive(self) -> bool {
        self.code % 2 == 1
    }
}

/// What holds for a cell in all generations.
#[derive(Clone, Copy, Default)]
struct Place {
    /// Its state in the target, if that matters.
    wanted: Option<bool>,
    /// Whether it must stay as it is in every generation: background, or kept.
    is_forbidden: bool,
    /// Whether its state in the start is given.
    is_pinned: bool,
    /// The trajectory's `stamp` when it was last put on the trail, so that it is not put there
    /// twice for one generation.
    stamp: u64,
}

pub(in crate::reverse) struct Trajectory<'a> {
    problem: &'a Problem,
    region: Rect,
    background: bool,
    /// By generation, then by place. One more place stands for everything outside the region.
    generations: Vec<Vec<Cell>>,
    places: Vec<Place>,
    /// For each place in turn, `weights.len()` places: its neighbours, and those whose neighbour it
    /// is.
    neighbours: Vec<u32>,
    /// What a live cell adds to the code of each of those.
    weights: Vec<u32>,
    /// The next state of a cell, by its code.
    next_states: Vec<bool>,
    /// The flips of the present move, each as a generation and a place.
    trail: Vec<(usize, usize)>,
    stamp: u64,
    /// The cells of the start that differ from the background.
    population: u64,
    /// The cells of the last generation that differ from the target.
    pub(in crate::reverse) wrong: u64,
    /// All flips so far, as a measure of work.
    flips: u64,
}

impl<'a> Trajectory<'a> {
    /// `None` if it would take too much memory, or if `start` leaves the search box or changes a kept
    /// cell.
    pub(in crate::reverse) fn new(
        problem: &'a Problem,
        start: &Pattern,
        steps: u64,
        memory: Memory,
        stop: &Cancel,
    ) -> Result<Option<Self>> {
        let (rule, r) = (&problem.target.rule, problem.radius());
        let (mut history, mut used) =
            (vec![start.clone()], problem.subject().union(start.bounds()));
        let is_too_large = |rect: Rect| {
            let entries = rect.area().saturating_mul(steps.max(rule.neighbours().into()));
            entries > memory.trajectory_entries()
        };
        for _ in 0..steps {
            let mut next = history[history.len() - 1].clone();
            next.step_with(1, &Control::new().cancel_on(stop))?;
            used = used.union(next.bounds());
            history.push(next);
            if is_too_large(used) || !problem.kept.admit(&history[history.len() - 2]) {
                return Ok(None);
            }
        }
        // Cells may change within `room`. `region` also has the cells that those can affect.
        let (room, region) = match problem.search_box {
            Some(board) if start.edges != Edges::Open => (board, board),
            Some(search_box) if !search_box.encloses(used) => return Ok(None),
            None if problem.is_cone() => {
                let cone = used.union(problem.target.frame.grown(steps as i64 * r));
                (cone, cone)
            }
            search_box => {
                let room =
                    search_box.into_iter().fold(used.grown(r + SPARE_MARGIN), Rect::intersection);
                (room, room.grown(r))
            }
        };
        if is_too_large(region) || region.is_empty() {
            return Ok(None);
        }

        let index = |x: i64, y: i64| match start.edges {
            Edges::Wrap => y.rem_euclid(region.height) * region.width + x.rem_euclid(region.width),
            _ if region.contains(x, y) => (y - region.y) * region.width + x - region.x,
            _ => region.area() as i64,
        };
        let weight = |dx, dy| match rule.neighbourhood().contains(rule.radius(), dx, dy) {
            true => 2 * rule.weight(dx, dy),
            false => 0,
        };
        let square = Rect::new(0, 0, 1, 1).grown(r).cells();
        let offsets: Vec<_> =
            square.filter(|&(dx, dy)| weight(dx, dy) + weight(-dx, -dy) > 0).collect();
        let around = |(x, y): (i64, i64)| offsets.iter().map(move |(dx, dy)| (x + dx, y + dy));
        let mut generations = Vec::new();
        for pattern in &history {
            stop.check()?;
            let state = |(x, y)| u32::from(pattern.get(x, y) == Some(true));
            let cell = |(x, y)| {
                let shares =
                    offsets.iter().map(|&(dx, dy)| weight(dx, dy) * state((x + dx, y + dy)));
                Cell { code: shares.sum::<u32>() + state((x, y)) }
            };
            generations.push(region.cells().map(cell).chain([Cell::default()]).collect::<Vec<_>>());
        }
        let place = |(x, y)| Place {
            wanted: problem.wanted(x, y),
            is_forbidden: !room.contains(x, y) || problem.kept.get(x, y).is_some(),
            is_pinned: problem.conditions.pins.get(x, y).is_some(),
            stamp: 0,
        };
        let outside = Place { is_forbidden: true, stamp: u64::MAX, ..Place::default() };
        let mut trajectory = Self {
            problem,
            region,
            background: start.background,
            generations,
            places: region.cells().map(place).chain([outside]).collect(),
            neighbours: region.cells().flat_map(around).map(|(x, y)| index(x, y) as u32).collect(),
            weights: offsets.iter().map(|&(dx, dy)| weight(-dx, -dy)).collect(),
            next_states: (0..2 * rule.full_sum() + 2)
                .map(|it| rule.next_by_sum(it % 2 == 1, it / 2))
                .collect(),
            trail: Vec::new(),
            stamp: 0,
            population: start.population() as u64,
            wrong: 0,
            flips: region.area() * (steps + 1),
        };
        trajectory.wrong = trajectory.wrong_places().len() as u64;
        Ok(Some(trajectory))
    }

    /// The work done so far, in nominal microseconds.
    pub(in crate::reverse) fn work(&self) -> u64 {
        self.flips * (OPERATIONS_PER_NEIGHBOUR * self.weights.len() as u64 + OPERATIONS_PER_FLIP)
            / OPERATIONS_PER_WORK
    }

    pub(in crate::reverse) fn area(&self) -> usize {
        self.places.len() - 1
    }

    pub(in crate::reverse) fn steps(&self) -> usize {
        self.generations.len() - 1
    }

    pub(in crate::reverse) fn start(&self) -> Result<Pattern> {
        let mut cells = self.generations[0].iter().map(|cell| cell.is_alive() != self.background);
        let cells = Grid::from_fn(self.region, |_, _| cells.next() == Some(true))?;
        self.problem.start(&cells, self.background)
    }

    pub(in crate::reverse) fn wrong_places(&self) -> Vec<usize> {
        let last = &self.generations[self.steps()];
        (0..self.area())
            .filter(|&at| self.places[at].wanted == Some(!last[at].is_alive()))
            .collect()
    }

    /// One of a place's neighbours, or the place itself if the one drawn is outside the region.
    pub(in crate::reverse) fn random_neighbour(
        &self,
        place: usize,
        random: &mut ChaCha8Rng,
    ) -> usize {
        let count = self.weights.len();
        let neighbour = self.neighbours[place * count + random.below(count)] as usize;
        if neighbour < self.area() { neighbour } else { place }
    }

    /// Flips these cells of the start, which must be distinct. Keeps the move if it breaks no
    /// condition and leaves at most `most_wrong` cells wrong, and says whether it did.
    pub(in crate::reverse) fn attempt(&mut self, places: &[usize], most_wrong: u64) -> bool {
        self.trail.clear();
        let is_allowed = places
            .iter()
            .all(|&at| !self.places[at].is_pinned && !self.places[at].is_forbidden)
            && self.propagate(places)
            && self.wrong <= most_wrong
            && self.problem.conditions.max_population.is_none_or(|most| self.population <= most);
        if !is_allowed {
            while let Some((generation, place)) = self.trail.pop() {
                self.flip(generation, place);
            }
        }
        is_allowed
    }

    /// Flips these cells of the start, and then all that change as a result. Stops and returns
    /// `false` if a forbidden cell would change. Either way the trail lists the flips that were
    /// made.
    fn propagate(&mut self, places: &[usize]) -> bool {
        self.trail.extend(places.iter().map(|&place| (0, place)));
        let (mut from, count) = (0, self.weights.len());
        for generation in 0..=self.steps() {
            let flips = from..self.trail.len();
            from = flips.end;
            flips.clone().for_each(|at| self.flip(generation, self.trail[at].1));
            let [now, next, ..] = &self.generations[generation..] else { break };
            self.stamp += 1;
            for at in flips {
                let centre = self.trail[at].1;
                let around =
                    self.neighbours[centre * count..][..count].iter().map(|&it| it as usize);
                for place in around.chain([centre]) {
                    let known = &mut self.places[place];
                    if known.stamp < self.stamp
                        && self.next_states[now[place].code as usize] != next[place].is_alive()
                    {
                        if known.is_forbidden {
                            self.trail.truncate(from);
                            return false;
                        }
                        known.stamp = self.stamp;
                        self.trail.push((generation + 1, place));
                    }
                }
            }
        }
        true
    }

    /// Flips one cell, and updates the sums around it and the totals. Doing so twice changes
    /// nothing.
    fn flip(&mut self, generation: usize, place: usize) {
        let (is_last, count) = (generation == self.steps(), self.weights.len());
        let cells = &mut self.generations[generation];
        cells[place].code ^= 1;
        let alive = cells[place].is_alive();
        let sign = |gains: bool| if gains { 1 } else { -1 };
        self.flips += 1;
        if is_last {
            let change = self.places[place].wanted.map_or(0, |wanted| sign(wanted != alive));
            self.wrong = self.wrong.wrapping_add_signed(change);
            return;
        }
        for (&neighbour, &weight) in
            self.neighbours[place * count..][..count].iter().zip(&self.weights)
        {
            let code = &mut cells[neighbour as usize].code;
            *code = code.wrapping_add_signed(weight as i32 * sign(alive) as i32);
        }
        if generation == 0 {
            self.population = self.population.wrapping_add_signed(sign(alive != self.background));
        }
    }

    /// Removes each cell of the start whose removal leaves no more cells wrong. One that must stay
    /// is flipped together with a neighbour if possible, which may let a later pass remove more.
    pub(in crate::reverse) fn thin(&mut self, stop: &Cancel) -> Result<()> {
        let count = self.weights.len();
        for _ in 0..THINNING_PASSES {
            for place in 0..self.area() {
                stop.check()?;
                let is_marked =
                    |this: &Self, at: usize| this.generations[0][at].is_alive() != this.background;
                if !is_marked(self, place) || self.attempt(&[place], self.wrong) {
                    continue;
                }
                for index in (0..count).step_by(count.div_ceil(MAX_THINNING_NEIGHBOURS)) {
                    let other = self.neighbours[place * count + index] as usize;
                    if other != place && self.attempt(&[place, other], self.wrong) {
                        break;
                    }
                }
            }
        }
        Ok(())
    }
}
