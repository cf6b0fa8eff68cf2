//! Searching a tree depth first, for so much work at a time.
//!
//! All that is left of the search is its path. So any worker can go on with it, a checkpoint can hold it,
//! and a part can be split off for another thread.

use super::lookahead::{Choice, Lookahead};
use super::network::Literal;
use super::plan::Plan;
use super::propagator::Propagator;
use crate::Result;

#[derive(Clone, Copy)]
pub(in crate::reverse::find) struct Branch {
    pub(in crate::reverse::find) literal: Literal,
    /// Whether its negation is still to be tried.
    pub(in crate::reverse::find) is_open: bool,
}

/// It stands for the subtree at its end, and for the other side of each open branch on the way. An empty
/// one is the whole tree.
#[derive(Clone, Default)]
pub(in crate::reverse::find) struct Path(pub(in crate::reverse::find) Vec<Branch>);

/// Is given an answer's values, and says whether to go on.
pub(in crate::reverse::find) type Visitor<'a> = &'a mut dyn FnMut(&[bool]) -> bool;

impl Path {
    /// Takes the largest subtree that it has not begun.
    pub(in crate::reverse::find) fn split(&mut self) -> Option<Self> {
        let at = self.0.iter().position(|branch| branch.is_open)?;
        self.0[at].is_open = false;
        let mut other = self.0[..=at].to_vec();
        other[at].literal ^= 1;
        Some(Self(other))
    }

    /// Searches for about so much work. Gives what is then left, and the work that was done.
    pub(in crate::reverse::find) fn explore(
        self,
        plan: &Plan,
        max_cost: Option<usize>,
        work: u64,
        visit: Visitor<'_>,
    ) -> Result<(Option<Self>, u64)> {
        let Some(mut propagator) = Propagator::new(plan.network(), max_cost) else {
            return Ok((None, 0));
        };
        let mut lookahead = Lookahead::new(plan);
        // With each branch, the trail's length and the front before it.
        let (mut stack, mut front, mut is_consistent) = (Vec::new(), 0, true);
        for branch in self.0 {
            if is_consistent {
                stack.push((branch, propagator.trail.len(), front));
                is_consistent = propagator.assume(branch.literal);
            }
        }
        // On a large problem, coming back to this place must stay a small part of the work.
        let mut end = propagator.work() + work.max(8 * propagator.work());
        let mut values = Vec::new();
        while propagator.work() < end {
            if is_consistent {
                let has_begun = stack.iter().any(|(branch, ..)| branch.literal % 2 == 1);
                match lookahead.choose(&mut propagator, &mut front, has_begun) {
                    Choice::Decide(literal) => {
                        stack.push((
                            Branch { literal, is_open: true },
                            propagator.trail.len(),
                            front,
                        ));
                        is_consistent = propagator.assume(literal);
                        continue;
                    }
                    Choice::Complete
                        if plan.read_answer(&mut propagator, &mut values)? && !visit(&values) =>
                    {
                        end = 0
                    }
                    Choice::Complete | Choice::Conflict => {}
                }
            }
            while stack.pop_if(|(branch, ..)| !branch.is_open).is_some() {}
            let Some((branch, length, earlier_front)) = stack.last_mut() else {
                return Ok((None, propagator.work()));
            };
            propagator.undo(*length);
            (*branch, front) =
                (Branch { literal: branch.literal ^ 1, is_open: false }, *earlier_front);
            is_consistent = propagator.assume(branch.literal);
        }
        Ok((Some(Self(stack.into_iter().map(|it| it.0).collect())), propagator.work()))
    }
}
