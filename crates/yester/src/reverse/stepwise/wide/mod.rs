//! Parents for rules of any radius, from the SAT solver and from annealing in turn: each succeeds
//! where the other does not. Neither has a notion of cost, so each parent is thinned out, and the
//! level picks the sparsest.
//!
//! Such parents seldom have parents. So a thorough level gets most of its own from a [`relaxation`], and picks the
//! most natural by the [`prior`].

mod prior;
mod relaxation;

use std::sync::Arc;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::Rng;

use self::prior::Prior;
use self::relaxation::Relaxation;
use super::{Change, Domain, Layer, Made, Meter, ParentFinder, Pausable, Task};
use crate::chance::Chance;
use crate::reverse::annealing::{Trajectory, anneal, first_guess};
use crate::reverse::cnf::{Encoding, Extent, Formula};
use crate::reverse::problem::Problem;
use crate::reverse::proof::{Solution, StartSolver};
use crate::reverse::solver::Purpose;
use crate::reverse::tuning::relaxation::{
    COST_PER_NAT, MAX_NEIGHBOURS, RELAXATIONS_IN_A_ROW, SWEEPS,
};
use crate::{Cancel, Edges, Error, Pattern, Result};

/// About what a live cell costs in a window, so that the other penalties keep their meaning.
const CELL_COST: i64 = 150;
/// Rounds of annealing in one try.
const ROUNDS: u64 = 1000;
/// Conflicts in one try of the solver, which also gets one for each cell.
const CONFLICTS: u64 = 1000;
/// The least first temperature, in wrong cells, and how much more it may be.
const HEAT: (f64, f64) = (0.25, 0.5);

pub(super) struct WideFinder {
    domain: Arc<Domain>,
    random: ChaCha8Rng,
    max_bytes: u64,
    stop: Cancel,
    meter: Meter,
    tries: u64,
    /// It is fitted when it is first needed.
    prior: Option<Prior>,
    /// Since one last gave a parent, or another method had a turn.
    failed_relaxations: u64,
}

impl ParentFinder for WideFinder {
    fn perform<'a>(
        &'a mut self,
        task: &'a Task,
        is_new: &'a dyn Fn(u64) -> bool,
    ) -> Pausable<'a, Result<Made>> {
        let child = if let Change::Extend = task.change { &task.layer } else { task.layer.child() };
        Box::pin(async move {
            let parent = match task.is_thorough && self.can_relax(child) {
                true => self.natural_parent(child, task.persistence).await?,
                false => self.parent(child, task.persistence as u64)?,
            };
            Ok(Made::Layer(parent.filter(|layer| is_new(layer.fingerprint()))))
        })
    }

    fn cost(&self, layer: &Layer) -> i64 {
        CELL_COST * layer.cells.population() as i64
    }
}

impl WideFinder {
    pub(super) fn new(
        domain: &Arc<Domain>,
        random: ChaCha8Rng,
        max_bytes: u64,
        stop: &Cancel,
        meter: &Meter,
    ) -> Self {
        Self {
            domain: domain.clone(),
            random,
            max_bytes,
            stop: stop.clone(),
            meter: meter.clone(),
            tries: 0,
            prior: None,
            failed_relaxations: 0,
        }
    }

    fn can_relax(&self, child: &Layer) -> bool {
        let (rule, depths) =
            (&self.domain.problem.target.rule, child.depth.max(1)..=child.depth + 1);
        rule.is_totalistic()
            && rule.neighbours() <= MAX_NEIGHBOURS
            && !depths.into_iter().any(|depth| self.domain.background(depth))
            && self.domain.problem.conditions.max_population.is_none()
    }

    async fn natural_parent(
        &mut self,
        child: &Arc<Layer>,
        persistence: usize,
    ) -> Result<Option<Layer>> {
        let prior =
            self.prior.take().map_or_else(|| Prior::new(&self.domain.problem.target.rule), Ok)?;
        let has_turn = self.failed_relaxations < RELAXATIONS_IN_A_ROW;
        let parent = match has_turn.then(|| Relaxation::new(&self.domain, &prior, child)).flatten()
        {
            Some(relaxation) => {
                let sweeps = SWEEPS * persistence.isqrt();
                let parent =
                    relaxation.run(sweeps, &mut self.random, &self.meter, &self.stop).await?;
                self.failed_relaxations =
                    if parent.is_some() { 0 } else { self.failed_relaxations + 1 };
                parent
            }
            None => {
                self.failed_relaxations = 0;
                self.parent(child, persistence as u64)?
            }
        };
        let priced = |layer: Layer| Layer {
            cost: (COST_PER_NAT * prior.energy(&layer.cells)) as i64,
            ..layer
        };
        let parent = parent.map(priced);
        self.prior = Some(prior);
        Ok(parent)
    }

    fn parent(&mut self, child: &Arc<Layer>, persistence: u64) -> Result<Option<Layer>> {
        let (domain, depth) = (self.domain.clone(), child.depth + 1);
        let mut problem = match child.depth {
            0 => (*domain.problem).clone(),
            _ => domain.problem.behind(domain.pattern(child)?, child.depth)?,
        };
        if depth != domain.goal {
            problem.conditions = Default::default();
        }
        let problem = Arc::new(problem);
        self.tries += 1;
        let start = match self.tries % 2 {
            1 => self.by_solver(&problem, child, persistence)?,
            _ => self.by_annealing(&problem, persistence)?,
        };
        let Some(mut start) = start else { return Ok(None) };
        if let Some(mut trajectory) =
            Trajectory::new(&problem, &start, 1, domain.memory, &self.stop)?
        {
            trajectory.thin(&self.stop)?;
            start = trajectory.start()?;
        }
        let cost = CELL_COST * start.population() as i64;
        Ok(Some(Layer { cost, cells: start.cells.into_grid()?, ..Layer::before(child) }))
    }

    fn by_solver(
        &mut self,
        problem: &Arc<Problem>,
        child: &Layer,
        persistence: u64,
    ) -> Result<Option<Pattern>> {
        let (domain, near) = (&self.domain, self.domain.extent(child));
        let extent = match problem.is_cone() {
            true => Extent::Cone(problem.subject()),
            false if domain.edges() != Edges::Open => Extent::Box(domain.frame()),
            false => Extent::Box(domain.clip(child.depth + 1, near)),
        };
        let mut formula = Formula::new(problem, 1, extent, Encoding::Tree);
        formula.backgrounds = vec![domain.background(child.depth + 1)];
        let purpose = Purpose::Sparse(self.random.next_u64());
        let mut solver = match StartSolver::new(&formula, None, purpose, self.max_bytes, &self.stop)
        {
            Err(Error::TooLarge(_)) => return Ok(None),
            solver => solver?,
        };
        let verdict = solver.solve((CONFLICTS + near.area()) * persistence)?;
        self.meter.add(solver.solver.take_work());
        Ok(if let Solution::Start(start) = verdict { Some(start) } else { None })
    }

    fn by_annealing(&mut self, problem: &Problem, persistence: u64) -> Result<Option<Pattern>> {
        let Some(guess) = first_guess(problem, 1, &mut self.random)? else { return Ok(None) };
        let Some(mut trajectory) =
            Trajectory::new(problem, &guess, 1, self.domain.memory, &self.stop)?
        else {
            return Ok(None);
        };
        let heat = HEAT.0 + HEAT.1 * self.random.fraction();
        let (start, wrong) =
            anneal(&mut trajectory, heat, ROUNDS * persistence, &mut self.random, &self.stop)?;
        self.meter.add(trajectory.work());
        Ok((wrong == 0).then_some(start))
    }
}
