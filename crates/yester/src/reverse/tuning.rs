//! The numbers that steer the search. None of them can make an answer wrong, but each changes the
//! start that a seed gives, which `tests/pinned.rs` holds fixed.
//!
//! Each group names the benchmark that measures it. *Work* is about a microsecond to the unit, and a
//! *site* is one cell of one generation of a formula.

/// How a worker divides its work among the strategies: `benches/published.rs` and
/// `benches/kaggle.rs`. A weight is relative to the stepwise search's, which is 1.
pub(super) mod schedule {
    /// Sites. The solver decides such a formula at once, so nothing else is tried.
    pub(crate) const TRIVIAL_SITES: u64 = 40;
    /// Sites. Past this, refuting a part of the target is quicker than solving all of it.
    pub(crate) const WIDE_SITES: u64 = 1600;
    /// Sites. Up to this, the solver makes headway on a shallow formula.
    pub(crate) const TRACTABLE_SITES: u64 = 6000;
    /// Generations. Up to this, the solver refutes a formula about as fast as a shallower one.
    pub(crate) const SHALLOW_STEPS: u64 = 4;
    /// The prover's weight for a shallow problem that a stepwise attempt has failed at. Such a
    /// problem has few starts or none, which suits the solver.
    pub(crate) const URGENT_PROOF_WEIGHT: f64 = 12.0;
    /// The prover's weight where it will hardly succeed, but nothing else could end the search.
    pub(crate) const UNLIKELY_PROOF_WEIGHT: f64 = 0.125;
    /// Stepwise attempts in a row that gain nothing, before a proof that is unlikely is tried.
    pub(crate) const FAILURES_BEFORE_PROOF: u32 = 3;
    /// The least weight of probing, while the target has no parent.
    pub(crate) const PROBE_WEIGHT: f64 = 0.5;
    /// The weight of annealing, which mostly polishes what the stepwise search hands it.
    pub(crate) const ANNEAL_WEIGHT: f64 = 0.25;
    /// The weight of shrinking the best start, over the prover's: `benches/smallest.rs`.
    pub(crate) const SHRINK_WEIGHT: f64 = 2.0;
    /// Questions without a gain after which that has halved, so that the proof gets the time.
    pub(crate) const SHRINK_PATIENCE: f64 = 60.0;
    /// Workers. Each that anneals holds every generation of a start in full.
    pub(crate) const MAX_ANNEALERS: usize = 4;
    /// Workers. Beside a stepwise search, more provers would leave each too little memory.
    pub(crate) const MAX_PROVERS: usize = 5;
    /// Conflicts in a turn of the prover, when it shares its worker.
    pub(crate) const TURN_CONFLICTS: u64 = 1000;
}

/// How much effort a stepwise attempt gets: `benches/depth.rs`.
pub(super) mod pacing {
    /// The second attempt's work for a level, in multiples of that level's first task.
    pub(crate) const FIRST_EFFORT: f64 = 6.0;
    /// The effort of an attempt, over that of the one before.
    pub(crate) const GROWTH: f64 = 2.5;
    /// The share of the budget for quick attempts, which find the cost at which histories stall.
    pub(crate) const WARM_UP: f64 = 0.01;
    /// The depth expected of the long attempt, over that of the quick ones.
    pub(crate) const EXPECTED_GAIN: f64 = 1.6;
    /// Levels that time is kept for beyond those expected, since the last ones need repairs.
    pub(crate) const SPARE_LEVELS: f64 = 2.5;
    /// Levels. An attempt that ends early begins again at least this far before its end.
    pub(crate) const LEAST_RETREAT: usize = 3;
    /// The effort from which one thread's search for a given depth is thorough. The attempts before it settle
    /// most such searches, and give the start that a seed has always given.
    pub(crate) const THOROUGH_EFFORT: f64 = 90.0;
    /// The share of the time for scouts, and a scout's time for a level over the attempt's.
    pub(crate) const SCOUT_SHARE: f64 = 0.06;
    pub(crate) const SCOUT_SLOT: f64 = 0.02;
    /// Seconds. A level with less could not finish one task.
    pub(crate) const LEAST_SLOT: f64 = 0.001;
    /// Work charged for any task, so that even one with nothing to do brings a level's end nearer.
    pub(crate) const TASK_OVERHEAD: u64 = 100;
}

/// How a level spends its budget: `benches/depth.rs`.
pub(super) mod level {
    /// The share of the budget up to which children are given parents.
    pub(crate) const EXTEND_UNTIL: f64 = 0.35;
    /// The share up to which the second-earliest layer is changed, and not the earliest.
    pub(crate) const LOOK_AHEAD_UNTIL: f64 = 0.75;
    /// Cells. Layers that differ in no more have much the same parents, so only one is extended.
    pub(crate) const ALIKE_CELLS: u64 = 6;
    /// Tasks for each place in the ranking that gets a fair share of them.
    pub(crate) const TASKS_PER_RANK: f64 = 40.0;
    /// Cells. A larger layer has parts that improve apart, and those gains must meet in one
    /// history, so its tasks go to fewer histories.
    pub(crate) const SMALL_POPULATION: f64 = 250.0;
    /// Repairs in a row that may fail, whatever the budget.
    pub(crate) const LEAST_FAILED_REPAIRS: u64 = 24;
    /// Histories that a level ranks. The next level never extends so many.
    pub(crate) const MAX_MEMBERS: usize = 4096;
    /// What a mismatch adds to a layer's cost: more than in a window, since a history that keeps one
    /// is no answer.
    pub(crate) const MISMATCH_PENALTY: i64 = 4000;
}

/// How a level that has diffs spends its budget: `benches/depth.rs`. Costs are those of a window, where a
/// live cell has about 160.
pub(super) mod diffs {
    /// The share of its budget that the level of the target's parent uses.
    pub(crate) const FIRST_LEVEL_SHARE: f64 = 0.3;
    /// The cells of a member that one task covers.
    pub(crate) const CELLS_PER_TASK: f64 = 60.0;
    /// What a member's priority gains each time that tasks have covered it.
    pub(crate) const COST_PER_EFFORT: f64 = 150.0;
    /// The share of a member's effort with which its variations begin, since they have most of its cells.
    pub(crate) const INHERITED_EFFORT: f64 = 0.5;
    /// How far past the frontier a variation may cost, and a child, and still be given a parent.
    pub(crate) const VARIATION_LEAD: i64 = 450;
    pub(crate) const CHILD_LEAD: i64 = 300;
    /// Cells. Children that differ in no more have much the same parents, so only one is followed.
    pub(crate) const ALIKE_FLIPS: usize = 3;
    /// A diff that adds more to the score would never have a turn.
    pub(crate) const MAX_DIFF_SCORE: i64 = 6000;
    /// The shares of the tasks that vary the earliest layer, and that or the next. The rest vary the third.
    pub(crate) const BACK_SHARES: [f64; 2] = [0.1, 1.0];
    /// The same for tasks that mend a mismatch.
    pub(crate) const MENDING_BACK_SHARES: [f64; 2] = [0.3, 0.8];
    /// The share of the tasks that mend one, if there is any, while there is budget left.
    pub(crate) const MENDING_SHARE: f64 = 0.3;
    /// The share of those that follow a child, if one differs there.
    pub(crate) const MENDING_CHILD_SHARE: f64 = 0.3;
    /// The most that a variation may cost there: less than a mismatch.
    pub(crate) const MAX_COST_OF_MENDING: i64 = 2400;
    /// The share of the budget for which repairs may fail before the level is given up.
    pub(crate) const PATIENCE: f64 = 1.5;
    /// The side of a window in which the earliest layer is varied, and a later one.
    pub(crate) const POLISHED_SIDE: i64 = 20;
    pub(crate) const VARIED_SIDE: i64 = 18;
    /// The fillings that are listed for such a window, and the most that are then tried in either kind.
    pub(crate) const LISTED_FILLINGS: usize = 100;
    pub(crate) const MAX_POLISHES: usize = 2;
    pub(crate) const MAX_VARIATIONS: usize = 8;
    /// The share of the windows in which one cell must change, which brings out dearer variations.
    pub(crate) const FORCED_SHARE: f64 = 0.3;
    /// A variation of at most so many cells, that costs at least so much, is taken for a spark.
    pub(crate) const SPARK: (usize, i64) = (5, 150);
    /// Cells around a variation that must be the same for it to count as tried.
    pub(crate) const SURROUNDINGS: i64 = 3;
    /// How far around a change its parent is made anew, and the least to which that is cut to save a window.
    /// The best parent often differs far from the change.
    pub(crate) const REACH: i64 = 12;
    pub(crate) const LEAST_REACH: i64 = 6;
}

/// Annealing for a parent under a larger radius: `benches/depth.rs`. Energies are in units of the penalty for a
/// count that is wrong by one.
pub(super) mod relaxation {
    /// Past so many neighbours a sweep is too slow.
    pub(crate) const MAX_NEIGHBOURS: u32 = 120;
    /// Sweeps in which it cools, and how many times as many it may take to find any parent.
    pub(crate) const SWEEPS: usize = 800;
    pub(crate) const OVERTIME: usize = 4;
    /// The first temperature, and the last.
    pub(crate) const HEAT: (f32, f32) = (0.6, 0.3);
    /// What each further cell by which a count is wrong adds.
    pub(crate) const PENALTY_SLOPE: f32 = 0.6;
    /// The energy of a nat of the prior: in the parent, and in the child.
    pub(crate) const PRIOR_WEIGHTS: [f32; 2] = [0.4, 0.12];
    /// Every so many sweeps a wrong site gains this weight, and each loses this share of what it has gained.
    pub(crate) const SWEEPS_PER_REWEIGHING: usize = 4;
    pub(crate) const WEIGHT_GAIN: f32 = 0.1;
    pub(crate) const WEIGHT_DECAY: f32 = 0.002;
    /// Failures after which the solver or plain annealing has a try.
    pub(crate) const RELAXATIONS_IN_A_ROW: u64 = 8;
    /// A layer's cost for a nat, which makes that of a live cell about what it is elsewhere.
    pub(crate) const COST_PER_NAT: f32 = 55.0;
    /// Neighbours that are read in a unit of work.
    pub(crate) const READS_PER_WORK: u64 = 800;
}

/// Races among machines: `benches/race.py`.
pub(super) mod race {
    /// Generations. A target that goes less deep is left to whole searches, which can prove things.
    pub(crate) const LEAST_DEPTH_FOR_LEVELS: u64 = 3;
    /// The share of the budget for the first round, in which a greedy attempt should end.
    pub(crate) const FIRST_ROUND: f64 = 0.04;
    /// The time of a round of whole searches, over that of the one before.
    pub(crate) const GROWTH: f64 = 3.0;
    /// Slots. A racer that has no parent yet is waited for this long, while others may have one.
    pub(crate) const PATIENCE: f64 = 1.2;
}

/// How a worker of a `Find` divides its work: `benches/find.rs`. A weight is relative to that of
/// backtracking, which is 1.
pub(super) mod find {
    /// Work in a turn of backtracking. Coming back to its path takes a hundredth of that.
    pub(crate) const TURN: u64 = 3000;
    /// Work on each tree's estimates, after which they seldom put two in the wrong order.
    pub(crate) const FIRST_ESTIMATES: u64 = 6000;
    /// The same, after which more would change nothing.
    pub(crate) const MAX_ESTIMATES: u64 = 1_000_000;
    /// The weight of estimating, before the first of those and after it.
    pub(crate) const ESTIMATE_WEIGHTS: (f64, f64) = (3.0, 0.06);
    /// The solver's weight, each from so much work that backtracking has left. It hardly ever wins on a
    /// spaceship.
    pub(crate) const SHIP_SOLVER_WEIGHTS: [(f64, f64); 3] = [(0.0, 0.02), (1e10, 0.1), (1e12, 0.5)];
    /// The same for anything else. In a loose box it finds at once what backtracking never would.
    pub(crate) const LOOSE_SOLVER_WEIGHTS: [(f64, f64); 3] = [(0.0, 0.1), (1e7, 0.6), (1e9, 2.0)];
    /// The same for smaller questions.
    pub(crate) const SMALLER_WEIGHTS: [(f64, f64); 3] = [(2e6, 0.15), (2e8, 1.5), (1e11, 4.0)];
    /// Work for each site that the solver must have earned before its formula is loaded.
    pub(crate) const SOLVER_DELAY: f64 = 40.0;
}
