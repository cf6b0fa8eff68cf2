//! Estimating the work that a whole tree would take.
//!
//! Knuth ("Estimating the efficiency of backtrack programs", 1975) follows one random path, on which each
//! node stands for all those that were passed over. That is unbiased, but nearly every path here dies
//! early and misses the bulk of the tree. So both children are visited by default, and a node is dropped
//! at random only if it stands for a small share of those seen at its depth. A survivor stands for more.
//! This is the *weight window* of Monte Carlo particle transport.

use rand_chacha::ChaCha8Rng;

use super::lookahead::{Choice, Lookahead};
use super::plan::Plan;
use super::propagator::Propagator;
use crate::chance::Chance;

/// A node is sure to be visited if it stands for one in so many of those seen at its depth.
const WINDOW: f64 = 2.0;
/// A sample is cut short after this much work. Only a tree with no hope takes so much.
const MAX_WORK: u64 = 20_000;
/// It keeps the sums finite.
const MAX_WEIGHT: f64 = 1e100;

/// One estimate, and the work that it took.
pub(in crate::reverse::find) fn sample(
    plan: &Plan,
    max_cost: Option<usize>,
    random: &mut ChaCha8Rng,
) -> (f64, u64) {
    let Some(mut propagator) = Propagator::new(plan.network(), max_cost) else { return (0.0, 0) };
    let mut lookahead = Lookahead::new(plan);
    let (mut seen, mut total) = (vec![0.0; propagator.network.variables + 1], 0.0);
    let constant = 2 * propagator.network.variables as u32;
    let root = Node {
        literal: constant,
        length: propagator.trail.len(),
        front: 0,
        depth: 0,
        weight: 1.0,
        has_begun: false,
    };
    let mut stack = vec![root];
    while let Some(mut node) = stack.pop().filter(|_| propagator.work() < MAX_WORK) {
        let least = f64::min(seen[node.depth] / WINDOW, MAX_WEIGHT);
        if node.weight < least * random.fraction() {
            continue;
        }
        node.weight = node.weight.max(least);
        seen[node.depth] += node.weight;
        let before = propagator.work();
        propagator.undo(node.length);
        if propagator.assume(node.literal)
            && let Choice::Decide(literal) =
                lookahead.choose(&mut propagator, &mut node.front, node.has_begun)
        {
            // The dead cells before a pattern begins are no depth, or the first beginning would crowd
            // out the others.
            let first = literal ^ random.below(2) as u32;
            stack.extend([first ^ 1, first].map(|literal| {
                let (length, has_begun) =
                    (propagator.trail.len(), node.has_begun || literal % 2 == 1);
                let depth = node.depth + usize::from(has_begun);
                Node { literal, length, depth, has_begun, ..node }
            }));
            seen[0] = 0.0;
        }
        total += node.weight * (propagator.work() - before) as f64;
    }
    (total * (1 + stack.len()) as f64, propagator.work())
}

#[derive(Clone, Copy)]
struct Node {
    /// What is assumed, once the trail is back at this length.
    literal: u32,
    length: usize,
    front: u32,
    depth: usize,
    /// How many nodes it stands for.
    weight: f64,
    has_begun: bool,
}
