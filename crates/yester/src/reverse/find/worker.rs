//! One thread's turns at backtracking, at estimating the trees, at the SAT solver and at smaller
//! questions.

use std::sync::Arc;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::backtrack::sample;
use super::formula::add_bound;
use super::smaller::Series;
use super::spacetime::Bound;
use super::state::{End, Goal, State, Task, Values};
use crate::reverse::cnf::Lit;
use crate::reverse::driver::Worker;
use crate::reverse::proof::{CnfSolver, Refuted};
use crate::reverse::solver::{Purpose, SHORT_TURN, Verdict};
use crate::reverse::strategy::Schedule;
use crate::reverse::tuning::find::{
    ESTIMATE_WEIGHTS, FIRST_ESTIMATES, LOOSE_SOLVER_WEIGHTS, MAX_ESTIMATES, SHIP_SOLVER_WEIGHTS,
    SMALLER_WEIGHTS, SOLVER_DELAY, TURN,
};
use crate::reverse::tuning::schedule::{MAX_PROVERS, TURN_CONFLICTS};
use crate::{Cancel, Result};

/// A solver has room to grow to so many times its formula.
const FORMULA_GROWTH: u64 = 8;
/// The member of a portfolio that the first worker has, which suits every formula fairly well.
const ALL_ROUNDER: usize = 2;
/// The work of keeping an answer, or of telling the solver of it.
const ANSWER_WORK: u64 = 2;

/// How many workers a run has, and how they divide the memory.
#[derive(Clone, Copy)]
pub(super) struct Roles {
    pub(super) workers: usize,
    /// The first so many have a solver.
    solvers: usize,
    first_stream: u64,
}

impl Roles {
    pub(super) fn new(state: &State, threads: usize) -> Result<Self> {
        let limit = state.memory.for_formula();
        let room = (limit / (FORMULA_GROWTH * state.spacetime.bytes(limit)?).max(1)) as usize;
        // Solvers that list answers would each find the same ones.
        let is_alone = state.goal != Goal::One || state.spacetime.find.solver.is_some();
        let solvers = if is_alone { 1 } else { threads.min(room).clamp(1, MAX_PROVERS) };
        let workers = if state.plans.is_empty() {
            solvers
        } else {
            threads.min(state.memory.threads()).max(solvers)
        };
        let mut findings = state.findings();
        findings.release_paths();
        let first_stream = findings.streams;
        findings.streams = first_stream.wrapping_add(workers as u64);
        Ok(Self { workers, solvers, first_stream })
    }
}

pub(super) struct FindWorker {
    state: Arc<State>,
    roles: Roles,
    index: usize,
    stop: Cancel,
    random: ChaCha8Rng,
    schedule: Schedule,
    solving: Option<Solving>,
    /// Its share of the series of smaller questions, each with a worker on its present one.
    smaller: Vec<(Series, Option<FindWorker>)>,
    /// All that it has done.
    work: u64,
}

struct Solving {
    solver: CnfSolver,
    max_cost: Option<usize>,
    /// How many of the answers it has been told to rule out.
    forbidden: usize,
}

impl FindWorker {
    pub(super) fn new(state: Arc<State>, roles: Roles, index: usize, stop: &Cancel) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(state.spacetime.find.seed);
        random.set_stream(roles.first_stream.wrapping_add(index as u64));
        let smaller = Series::all(&state).into_iter().skip(index).step_by(roles.workers);
        let (smaller, schedule) =
            (smaller.map(|series| (series, None)).collect(), Schedule::new(4));
        Self {
            state,
            roles,
            index,
            stop: stop.clone(),
            random,
            schedule,
            solving: None,
            smaller,
            work: 0,
        }
    }

    /// For backtracking, estimating, solving and smaller questions.
    fn weights(&self) -> [f64; 4] {
        let (spacetime, findings) = (&self.state.spacetime, self.state.findings());
        let Some(leader) = findings.trees.get(findings.leader()) else {
            return [0.0, 0.0, 1.0, 0.0];
        };
        let estimated: u64 = findings.trees.iter().map(|tree| tree.estimates.work).sum();
        let estimating = match estimated / findings.trees.len() as u64 {
            MAX_ESTIMATES.. => 0.0,
            ..FIRST_ESTIMATES if findings.trees.len() > 1 => ESTIMATE_WEIGHTS.0,
            _ => ESTIMATE_WEIGHTS.1,
        };
        let by_remaining =
            if spacetime.find.shift == (0, 0) { LOOSE_SOLVER_WEIGHTS } else { SHIP_SOLVER_WEIGHTS };
        let remaining = leader.remaining().unwrap_or(0.0);
        let weight = |weights: &[(f64, f64)]| {
            weights.iter().rfind(|it| remaining >= it.0).map_or(0.0, |it| it.1)
        };
        let (solving, smaller) = (weight(&by_remaining), weight(&SMALLER_WEIGHTS));
        // Loading a formula is one long turn, which must not come before its share is earned.
        let is_due = self.work as f64 * solving > SOLVER_DELAY * spacetime.most_sites() as f64;
        let solves = self.index < self.roles.solvers && (is_due || self.solving.is_some());
        [
            1.0,
            estimating,
            if solves { solving } else { 0.0 },
            if self.smaller.is_empty() { 0.0 } else { smaller },
        ]
    }

    fn backtrack(&mut self) -> Result<u64> {
        let (state, max_cost) = (&self.state, self.state.max_cost());
        let task = state.findings().take();
        // Until the others have split their paths, an estimate is of more use than a wait.
        let Some(Task { plan, path, ticket }) = task else { return Ok(self.estimate()) };
        let (mut answers, mut count) = (Vec::<Values>::new(), 0);
        let (left, work) = path.explore(&state.plans[plan], max_cost, TURN, &mut |values| {
            count += 1;
            answers.extend((state.goal != Goal::Count).then(|| values.into()));
            state.goal != Goal::One
        })?;
        let kept = ANSWER_WORK * answers.len() as u64;
        state.finish((plan, ticket), left, (answers, count), work, self.roles.workers);
        Ok(work + kept)
    }

    /// Samples the tree that has had least of that.
    fn estimate(&mut self) -> u64 {
        let state = &self.state;
        let trees = 0..state.plans.len();
        let plan = trees.min_by_key(|&it| state.findings().trees[it].estimates.work).unwrap_or(0);
        let (estimate, work) = sample(&state.plans[plan], state.max_cost(), &mut self.random);
        let estimates = &mut state.findings().trees[plan].estimates;
        (estimates.sum, estimates.count) = (estimates.sum + estimate, estimates.count + 1);
        estimates.work += work + 1;
        work
    }

    /// Gives a turn to the series that has had least.
    fn try_smaller(&mut self) -> Result<u64> {
        let at = (0..self.smaller.len()).min_by_key(|&it| self.smaller[it].0.work).unwrap_or(0);
        let (series, worker) = &mut self.smaller[at];
        let inner = match &mut *worker {
            Some(inner) => inner,
            none => {
                let Some(state) = series.next(&self.state)? else {
                    self.smaller.remove(at);
                    return Ok(0);
                };
                let roles = Roles { workers: 1, solvers: 0, first_stream: self.random.next_u64() };
                none.insert(Self {
                    smaller: Vec::new(),
                    ..Self::new(Arc::new(state), roles, 0, &self.stop)
                })
            }
        };
        let work = inner.turn()?;
        series.hand_up(&inner.state, &self.state)?;
        *worker = worker.take().filter(|_| work.is_some());
        series.work += work.unwrap_or(0);
        Ok(work.unwrap_or(0))
    }

    fn new_solver(&mut self, max_cost: Option<usize>) -> Result<Solving> {
        let State { spacetime, goal, memory, .. } = &*self.state;
        let mut cnf = spacetime.cnf(memory.for_formula(), &self.stop)?;
        if let Some(most) = max_cost {
            add_bound(&mut cnf, &Bound::at_most(spacetime.costs(), most as i64));
        }
        let (seed, member) = (self.random.next_u64(), ALL_ROUNDER + self.index);
        let purpose = match goal {
            Goal::One if self.index == 1 => Purpose::Decide(seed),
            Goal::One => Purpose::Portfolio { seed, member, shares_clauses: false },
            Goal::Count | Goal::List => Purpose::List,
        };
        let (program, max_bytes) =
            (spacetime.find.solver.as_ref(), memory.for_formula() / self.roles.solvers as u64);
        let solver = CnfSolver::new(cnf, program, purpose, max_bytes, &self.stop)?;
        Ok(Solving { solver, max_cost, forbidden: 0 })
    }

    /// `None` if the solver can do no more.
    fn solve(&mut self) -> Result<Option<u64>> {
        let (state, max_cost) = (self.state.clone(), self.state.max_cost());
        let is_usable = |it: &Solving| {
            it.max_cost == max_cost && (state.goal != Goal::One || !it.solver.is_full())
        };
        let mut solving = match self.solving.take().filter(is_usable) {
            Some(solving) => solving,
            None => self.new_solver(max_cost)?,
        };
        let Solving { solver, forbidden, .. } = &mut solving;
        let mut work = ANSWER_WORK;
        while state.goal != Goal::One && !solver.is_full() {
            let Some(values) = state.findings().answers.get(*forbidden).cloned() else { break };
            let other =
                values.iter().enumerate().map(|(at, &value)| Lit::variable(at + 1).is(!value));
            solver.forbid(&other.collect::<Vec<_>>());
            (*forbidden, work) = (*forbidden + 1, work + ANSWER_WORK * values.len() as u64 / 8);
        }
        let conflicts = if state.plans.is_empty() { SHORT_TURN } else { TURN_CONFLICTS };
        let verdict = match state.goal != Goal::One && solver.is_full() {
            true if !state.plans.is_empty() => {
                self.roles.solvers = 0;
                return Ok(None);
            }
            true => Verdict::GaveUp("memory ran out".into()),
            false => solver.solve(conflicts)?,
        };
        match verdict {
            Verdict::Satisfiable => {
                let values =
                    (1..=state.spacetime.variables).map(|it| solver.value(it as i32)).collect();
                work += state.spacetime.variables as u64;
                state.offer(&mut state.findings(), values);
            }
            Verdict::Unsatisfiable => state.findings().end(End::Complete(*forbidden as u128)),
            Verdict::GaveUp(why) => state.findings().end(End::GaveUp(why)),
            Verdict::Unknown => {}
        }
        work += solver.take_work();
        self.solving = Some(solving);
        Ok(Some(work))
    }
}

impl Worker for FindWorker {
    fn turn(&mut self) -> Result<Option<u64>> {
        if self.state.is_over() {
            return Ok(None);
        }
        self.stop.check()?;
        let weights = self.weights();
        let Some((method, weight)) = self.schedule.next(weights.into_iter()) else {
            return Ok(None);
        };
        let work = match method {
            0 => Some(self.backtrack()?),
            1 => Some(self.estimate()),
            2 => self.solve()?,
            _ => Some(self.try_smaller()?),
        };
        self.schedule.charge(method, weight, work);
        self.work += work.unwrap_or(0);
        Ok(Some(work.unwrap_or(0)))
    }
}
