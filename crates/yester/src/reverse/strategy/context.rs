//! What the strategies of one worker have in common.

use std::sync::Arc;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;

use crate::reverse::proof::Prover;
use crate::reverse::state::State;
use crate::reverse::tuning::schedule::{MAX_PROVERS, TRIVIAL_SITES};
use crate::{Cancel, Result};

/// A worker has room for formulas so many times the size of the first.
const FORMULA_GROWTH: u64 = 16;

/// How many workers a run has, and how they divide the memory.
#[derive(Clone, Copy)]
pub(in crate::reverse) struct Roles {
    pub(in crate::reverse) workers: usize,
    /// The first so many workers may hold a formula.
    provers: usize,
    first_stream: u64,
    /// Whether turns must be short, because nothing could break into a long one.
    pub(super) has_short_turns: bool,
}

impl Roles {
    /// Fails if the search needs a formula that does not fit.
    pub(in crate::reverse) fn new(
        state: &State,
        threads: usize,
        has_short_turns: bool,
    ) -> Result<Self> {
        let State { search, problem, memory, domain, .. } = state;
        let mut workers = if search.solver.is_some() { 1 } else { threads.min(memory.threads()) };
        let has_windows = domain.as_ref().is_some_and(|domain| domain.fits_windows());
        if !has_windows {
            let steps = if domain.is_some() { 1 } else { search.depth() };
            let formula = Prover::new(problem, steps, search.chosen_encoding()).formula();
            let each = FORMULA_GROWTH * formula.bytes(memory.for_formula())? + 1;
            workers = workers.min((memory.for_shared_formulas() / each) as usize).max(1);
        }
        let provers = if has_windows { workers.min(MAX_PROVERS) } else { workers };
        Ok(Self { workers, provers, first_stream: 0, has_short_turns })
    }

    /// Gives the workers random streams that the search has not used.
    pub(in crate::reverse) fn with_streams(self, state: &State) -> Self {
        Self { first_stream: state.take_streams(self.workers), ..self }
    }

    /// The first prover has half the memory, so that it can hold a large formula.
    fn formula_bytes(self, state: &State, index: usize) -> u64 {
        let shared = state.memory.for_shared_formulas();
        match index {
            0 if self.provers == 1 && state.domain.is_none() => state.memory.for_formula(),
            0 => shared / self.provers.min(2) as u64,
            _ if index < self.provers => shared / 2 / (self.provers as u64 - 1),
            _ => 0,
        }
    }
}

pub(super) struct Context {
    pub(super) state: Arc<State>,
    pub(super) roles: Roles,
    pub(super) index: usize,
    pub(super) stop: Cancel,
    pub(super) random: ChaCha8Rng,
    /// For one formula.
    pub(super) max_bytes: u64,
    /// For the problem that was open when the situation was last taken.
    pub(super) prover: Option<Prover>,
    /// The depth from which this worker cannot hold a formula.
    pub(super) too_large_at: Option<u64>,
}

/// What the strategies' weights depend on.
pub(super) struct Situation {
    pub(super) worker: usize,
    /// Whether a depth was asked for.
    pub(super) has_fixed_depth: bool,
    /// Whether the nearest start would be the answer, as things stand.
    pub(super) wants_nearest: bool,
    pub(super) has_finite_starts: bool,
    /// Whether a proof is still sought.
    pub(super) is_open: bool,
    /// Whether it is open, and this worker can hold the formula.
    pub(super) can_prove: bool,
    /// Whether there is a start, a smaller one is sought, and this worker may hold a formula for that.
    pub(super) can_shrink: bool,
    /// Of the formula that the prover would work on.
    pub(super) steps: u64,
    pub(super) sites: u64,
    pub(super) radius: u64,
    /// There is none where the stepwise search cannot run, or is not needed.
    pub(super) stepwise: Option<StepwiseSituation>,
}

pub(super) struct StepwiseSituation {
    pub(super) has_stalled: bool,
    pub(super) failures: u32,
    /// Whether every parent of the target has had a mismatch.
    pub(super) has_mismatches: bool,
}

impl Context {
    pub(super) fn new(state: Arc<State>, roles: Roles, index: usize, stop: &Cancel) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(state.search.seed);
        random.set_stream(roles.first_stream.wrapping_add(index as u64));
        let (max_bytes, stop) = (roles.formula_bytes(&state, index), stop.clone());
        Self { state, roles, index, stop, random, max_bytes, prover: None, too_large_at: None }
    }

    pub(super) fn situation(&mut self) -> Situation {
        let formula = self.open_prover().formula();
        let (state, steps, sites) = (&self.state, formula.steps, formula.sites());
        let is_open = !state.keeps_to_level() && state.findings().proof.is_none();
        let can_prove = is_open && self.too_large_at.is_none_or(|depth| steps < depth);
        let attempts = state.attempts().filter(|_| !can_prove || sites > TRIVIAL_SITES);
        let stepwise = attempts.map(|attempts| StepwiseSituation {
            has_stalled: attempts.has_stalled(),
            failures: attempts.failures,
            has_mismatches: !attempts.mismatches().is_empty(),
        });
        Situation {
            worker: self.index,
            has_fixed_depth: state.search.steps.is_some(),
            wants_nearest: state.wants_nearest(),
            has_finite_starts: state.problem.is_cone() || state.problem.backgrounds(1).is_some(),
            is_open,
            can_prove,
            can_shrink: can_prove
                && state.search.smallest
                && !state.search.is_one_formula()
                && state.findings().depth() == state.search.depth(),
            steps,
            sites,
            radius: state.problem.radius() as u64,
            stepwise,
        }
    }

    /// The prover for the problem that is open now.
    fn open_prover(&mut self) -> &mut Prover {
        let (steps, conditions) = self.state.open_problem();
        self.prover.take_if(|prover| {
            let known = &prover.problem.conditions;
            (prover.steps, known.is_empty(), known.max_population)
                != (steps, conditions.is_empty(), conditions.max_population)
        });
        self.prover.get_or_insert_with(|| {
            let problem = Arc::new(self.state.problem.under(conditions));
            Prover::new(&problem, steps, self.state.search.chosen_encoding())
        })
    }
}
