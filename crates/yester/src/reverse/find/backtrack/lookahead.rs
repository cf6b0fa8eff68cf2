//! Choosing the next decision by trying several.
//!
//! Each of the first few unknown variables is *probed*: assumed true, and then false. If one state leads
//! to a conflict, the other is certain, and so is whatever both imply. Of the rest, the best decision is
//! the one whose two states imply most, by the product of their counts, since that shrinks both subtrees.
//! This makes a tree tens to hundreds of times smaller, at about ten times the cost for each node.

use super::network::Literal;
use super::plan::Plan;
use super::propagator::Propagator;

/// The fewest and the most unknown variables that are looked at. Between those it is as many as a line has.
/// An implied variable counts for less the further it is from the front: about a third, so far on.
const CANDIDATES: (usize, usize) = (36, 80);
const NEAREST_WEIGHT: u32 = 1 << 12;

pub(super) enum Choice {
    /// Try this first, and then its negation.
    Decide(Literal),
    /// Every variable is known.
    Complete,
    Conflict,
}

pub(super) struct Lookahead {
    candidates: usize,
    /// By the distance from the first unknown variable.
    weights: Vec<u32>,
    /// For each literal, the number of the last probe that implied it.
    implied_by: Vec<u64>,
    probes: u64,
    certain: Vec<Literal>,
}

impl Lookahead {
    pub(super) fn new(plan: &Plan) -> Self {
        let (variables, candidates) =
            (plan.places.len(), plan.line().clamp(CANDIDATES.0, CANDIDATES.1));
        let further = |weight: &u32| Some(weight - weight / candidates as u32);
        let weights =
            std::iter::successors(Some(NEAREST_WEIGHT), further).take(variables).collect();
        Self {
            candidates,
            weights,
            implied_by: vec![0; 2 * variables],
            probes: 0,
            certain: Vec::new(),
        }
    }

    /// It leaves what is certain on the trail. `front` is at most the first unknown variable, and is moved
    /// up to it. Until some decision has made a cell alive there is little to imply, and the first unknown
    /// one is simply tried: so the patterns that begin nearest the side come first.
    pub(super) fn choose(
        &mut self,
        propagator: &mut Propagator<'_>,
        front: &mut u32,
        has_begun: bool,
    ) -> Choice {
        let end = propagator.network.variables as u32;
        loop {
            *front = (*front..end).find(|&it| !propagator.is_known(2 * it)).unwrap_or(end);
            if *front == end {
                return Choice::Complete;
            }
            match has_begun.then(|| self.probe_all(propagator, *front)) {
                None => return Choice::Decide(2 * *front + 1),
                Some(Choice::Decide(literal)) if propagator.is_known(literal) => {}
                Some(choice) => return choice,
            }
        }
    }

    /// The decision may have become known since it was probed.
    fn probe_all(&mut self, propagator: &mut Propagator<'_>, front: u32) -> Choice {
        let (first_probe, mut left) = (self.probes + 1, self.candidates);
        let (mut best, mut best_score) = (2 * front + 1, 0);
        for variable in front..propagator.network.variables as u32 {
            let (dead, alive) = (2 * variable, 2 * variable + 1);
            if propagator.is_known(dead) {
                continue;
            }
            if left == 0 {
                break;
            }
            left -= 1;
            // A literal that a probe has implied cannot fail, and implies less than that probe did.
            let is_implied =
                self.implied_by[dead as usize].max(self.implied_by[alive as usize]) >= first_probe;
            if is_implied || !(propagator.has_effect(dead) && propagator.has_effect(alive)) {
                continue;
            }
            match self.probe(propagator, alive, front) {
                Some(score) if score > best_score => (best, best_score) = (alive, score),
                _ => {}
            }
            if !self.certain.iter().all(|&literal| propagator.assume(literal)) {
                return Choice::Conflict;
            }
        }
        propagator.charge(4 * (self.candidates - left));
        Choice::Decide(best)
    }

    /// Sets what is certain, and gives the variable's score unless it is among that.
    fn probe(
        &mut self,
        propagator: &mut Propagator<'_>,
        alive: Literal,
        front: u32,
    ) -> Option<u64> {
        self.probes += 1;
        self.certain.clear();
        let (before, mut score) = (propagator.trail.len(), 1);
        for literal in [alive, alive ^ 1] {
            if !propagator.assume(literal) {
                propagator.undo(before);
                self.certain.clear();
                self.certain.push(literal ^ 1);
                return None;
            }
            let mut sum = 0;
            for &implied in &propagator.trail[before..] {
                sum += u64::from(self.weights[(implied / 2 - front) as usize]);
                if std::mem::replace(&mut self.implied_by[implied as usize], self.probes)
                    == self.probes
                {
                    self.certain.push(implied);
                }
            }
            propagator.undo(before);
            score *= sum;
        }
        Some(score)
    }
}
