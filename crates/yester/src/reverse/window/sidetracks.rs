//! The next best fillings, from the links that a beam search has left.
//!
//! Where two partial fillings met in one state, the loser could have gone on just as the winner did. So any
//! filling is the best path with some *sidetracks* through losers, and their costs add, as in D. Eppstein,
//! "Finding the k shortest paths" (1998). Those are listed that leave the best path just once.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::beam::Beam;

/// A filling that has not been followed back yet.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Sidetrack {
    cost: u32,
    block: usize,
    option: usize,
    /// After that block it is this listed filling, and has so many of its changes.
    from: Option<(usize, usize)>,
}

pub(super) fn next_best(beam: &Beam, count: usize, most: u32) -> Vec<(i64, Vec<usize>)> {
    let sidetrack = |cost: u32, block, index, from| {
        let (more, option) = beam.rival(block, index).filter(|rival| cost + rival.0 <= most)?;
        Some(Reverse(Sidetrack { cost: cost + more, block, option, from }))
    };
    let (mut waiting, mut best, mut index) = (BinaryHeap::new(), vec![0; beam.blocks()], 0);
    for block in (0..beam.blocks()).rev() {
        waiting.extend(sidetrack(0, block, index, None));
        best[block] = beam.option(block, index);
        index = best[block] / 2;
    }
    let mut fillings: Vec<(i64, Vec<usize>)> = Vec::new();
    while fillings.len() < count
        && let Some(Reverse(Sidetrack { cost, mut block, mut option, from })) = waiting.pop()
    {
        let mut changes =
            from.map_or(Vec::new(), |(from, shared)| fillings[from].1[..shared].to_vec());
        loop {
            if option % 2 != best[block] % 2 {
                changes.push(beam.cell(block));
            }
            if option / 2 == best[block] / 2 {
                break;
            }
            block -= 1;
            waiting.extend(sidetrack(
                cost,
                block,
                option / 2,
                Some((fillings.len(), changes.len())),
            ));
            option = beam.option(block, option / 2);
        }
        fillings.push((cost.into(), changes));
    }
    fillings
}
