//! The naive and direct encodings, which have no helper variables.
//!
//! Each clause says that if certain neighbours are alive and certain others dead, the cell has a
//! certain next state. The naive encoding names every neighbour in every clause. The direct one
//! leaves out those that do not matter, so a solver can use a clause before all are known. The list
//! of clauses is worked out once for the rule, as templates, and copied for every site.

use super::cases::{Case, cases};
use super::{Encoder, Site};
use crate::Rule;
use crate::reverse::cnf::clauses::{Cnf, Lit, solver_bytes};

/// The most neighbours for these encodings. Each further one doubles the clauses.
pub(super) const MAX_NEIGHBOURS: u32 = 12;

/// If the neighbours in the set `live` are alive, those in `dead` are dead, and the centre is as
/// given, the cell becomes `next`.
struct Template {
    live: u32,
    dead: u32,
    centre: Option<bool>,
    next: bool,
}

pub(super) struct Templates {
    offsets: Vec<(i64, i64)>,
    templates: Vec<Template>,
}

impl Templates {
    /// One clause for each state of the neighbours, or two where the centre matters.
    pub(super) fn naive(rule: &Rule) -> Self {
        let all: u32 = (1 << rule.neighbours()) - 1;
        let (mut templates, next_states) = (Vec::new(), next_states(rule));
        for live in 0..=all {
            let mut add =
                |centre, next| templates.push(Template { live, dead: all ^ live, centre, next });
            match next_states[live as usize] {
                [born, survives] if born == survives => add(None, born),
                [born, survives] => {
                    add(Some(false), born);
                    add(Some(true), survives);
                }
            }
        }
        Self { offsets: rule.offsets().collect(), templates }
    }

    /// A count is from `low` to `high` if some `low` neighbours are alive and all but `high` are
    /// dead. Such a clause is kept if it decides a state that none before it does. For Life this
    /// gives Knuth's 190 clauses (The Art of Computer Programming, 7.2.2.2).
    pub(super) fn direct(rule: &Rule) -> Self {
        let all: u32 = (1 << rule.neighbours()) - 1;
        let mut decided = vec![[false; 2]; all as usize + 1];
        let mut templates = Vec::new();
        for Case { centre, low, high, next } in cases(rule) {
            for live in subsets(all).filter(|set| set.count_ones() == low) {
                for free in subsets(all ^ live).filter(|set| set.count_ones() == high - low) {
                    let mut is_needed = false;
                    for state in subsets(free).map(|set| (live | set) as usize) {
                        for alive in [centre.unwrap_or(false), centre.unwrap_or(true)] {
                            is_needed |=
                                !std::mem::replace(&mut decided[state][usize::from(alive)], true);
                        }
                    }
                    if is_needed {
                        templates.push(Template { live, dead: all ^ live ^ free, centre, next });
                    }
                }
            }
        }
        Self { offsets: rule.offsets().collect(), templates }
    }

    /// The direct encoding of a rule that is not totalistic. It is a greedy cover of the truth
    /// table: every clause that the rule implies is tried, shortest first, and kept if it decides a
    /// new state.
    pub(super) fn implicants(rule: &Rule) -> Self {
        let all: u32 = (1 << rule.neighbours()) - 1;
        let (next_states, mut templates) = (next_states(rule), Vec::new());
        let mut decided = vec![[false; 2]; all as usize + 1];
        let centres = [None, Some(false), Some(true)];
        let mut kinds: Vec<_> =
            subsets(all).flat_map(|free| centres.map(|it| (free, it))).collect();
        kinds.sort_by_cached_key(|&(free, centre)| {
            i64::from((all ^ free).count_ones()) + i64::from(centre.is_some())
        });
        for (free, centre) in kinds {
            for live in subsets(all ^ free) {
                let own = [centre.unwrap_or(false), centre.unwrap_or(true)].map(usize::from);
                let states =
                    || subsets(free).flat_map(|set| own.map(|own| ((live | set) as usize, own)));
                let next = next_states[live as usize][own[0]];
                if states().all(|(state, own)| next_states[state][own] == next)
                    && states().any(|(state, own)| !decided[state][own])
                {
                    states().for_each(|(state, own)| decided[state][own] = true);
                    templates.push(Template { live, dead: all ^ live ^ free, centre, next });
                }
            }
        }
        Self { offsets: rule.offsets().collect(), templates }
    }
}

/// For each set of live neighbours: what a dead cell becomes, and a live one.
fn next_states(rule: &Rule) -> Vec<[bool; 2]> {
    let weights: Vec<_> = rule.offsets().map(|(dx, dy)| rule.weight(dx, dy)).collect();
    let sum = |live: usize| {
        (0..weights.len()).filter(|at| live >> at & 1 == 1).map(|at| weights[at]).sum()
    };
    (0..1 << weights.len())
        .map(|live| [false, true].map(|alive| rule.next_by_sum(alive, sum(live))))
        .collect()
}

/// Every subset of a set of bits, from the whole set down to the empty one.
fn subsets(set: u32) -> impl Iterator<Item = u32> {
    std::iter::successors(Some(set), move |subset| Some(subset.checked_sub(1)? & set))
}

impl Encoder for Templates {
    fn encode(&mut self, cnf: &mut Cnf, site: &Site<'_>) {
        let neighbours: Vec<_> = self.offsets.iter().map(|&(dx, dy)| site.cell(dx, dy)).collect();
        let own = site.cell(0, 0);
        for &Template { live, dead, centre, next } in &self.templates {
            let named =
                neighbours.iter().enumerate().filter(|(index, _)| (live | dead) >> index & 1 == 1);
            let otherwise = named.map(|(index, lit)| lit.is(dead >> index & 1 == 1));
            let other_centre = centre.map_or(Lit::FALSE, |alive| own.is(!alive));
            cnf.add([site.next.is(next), other_centre].into_iter().chain(otherwise));
        }
    }

    fn bytes_per_site(&self) -> u64 {
        let clauses = self.templates.len() as u64;
        solver_bytes(1, clauses, clauses * (self.offsets.len() as u64 + 2))
    }
}
