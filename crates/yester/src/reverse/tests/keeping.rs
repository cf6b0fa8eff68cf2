//! Cells that hold in every generation, against brute force and at depth.

use std::collections::HashSet;

use proptest::prelude::*;

use super::brute_force::{all_boards, evolved};
use super::conditions::check;
use super::{
    STRATEGIES, assert_becomes, found, impossible, pattern, solve, stepped, with_strategy,
};
use crate::testing::{any_board, any_rule, cases};
use crate::{Outcome, Outside, Pattern, Resumable, Search};

#[track_caller]
fn assert_keeps(start: &Pattern, steps: u64, kept: &Pattern) {
    for now in (0..steps).map(|generation| stepped(start, generation)) {
        let holds = |(x, y)| kept.get(x, y).is_none() || kept.get(x, y) == now.get(x, y);
        assert!(kept.frame.cells().all(holds), "{now:?}");
    }
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn a_kept_cell_leaves_just_the_right_starts(
        rule in prop_oneof![4 => any_rule(1..=1), 1 => any_rule(2..=2)],
        start in any_board(Just(3), Just(3)),
        steps in 1..=3_u64,
        (x, y) in (0..3_i64, 0..3_i64),
    ) {
        let target = evolved(start.clone(), &rule, steps);
        let state = target.get(x, y);
        let is_start = |it: &crate::Board| {
            (0..steps).all(|generation| evolved(it.clone(), &rule, generation).get(x, y) == state)
                && evolved(it.clone(), &rule, steps) == target
        };
        let starts: HashSet<_> = all_boards(3, 3, start.edges()).filter(is_start).collect();
        let kept = pattern(&format!("#CXRLE Pos={x},{y}\nx = 1, y = 1\n{}!", if state { 'o' } else { 'b' }));
        check(Search::new(&Pattern::from(target).with_rule(rule)).steps(steps).keep(&kept), starts);
    }
}

#[test]
fn a_block_beside_a_spark_is_never_touched() {
    let target = pattern("2o3bo$2o3bo!");
    let kept = pattern("#CXRLE Pos=-1,-1\nx = 4, y = 4\n$b2o$b2o!");
    let search = Search::new(&target).keep(&kept);
    let shallow = STRATEGIES.map(|strategy| with_strategy(search.clone().steps(2), strategy));
    for search in shallow.into_iter().chain([search.clone().steps(9), search.clone().work(200_000)])
    {
        let found = found(&search);
        assert_becomes(&found, &target);
        assert_keeps(&found.start, found.steps, &kept);
    }
    let free = found(&Search::new(&target).steps(9)).start;
    assert!(search.replay(&free, 9).is_err(), "the check can fail");
    let other = Search::new(&target).begin().unwrap().checkpoint().unwrap();
    assert!(search.begin().unwrap().merge(&other).is_err());
}

#[test]
fn kept_cells_hold_outside_a_free_target_and_in_a_near_miss() {
    let kept = pattern("#CXRLE Pos=6,0\nx = 2, y = 2\n2o$2o!");
    let free = Search::new(&pattern("o$3o$obo!")).outside(Outside::Any).steps(3).keep(&kept);
    for search in [free.clone(), free.clone().margin(5), free.encoding(crate::Encoding::Direct)] {
        assert_keeps(&found(&search).start, 4, &kept);
    }
    let (target, dead) = (
        crate::Classic::named("eden").unwrap().to_pattern(),
        pattern("#CXRLE Pos=-1,0\nx = 1, y = 5\n!"),
    );
    match solve(&Search::new(&target).steps(4).margin(2).keep(&dead).approximate().work(100_000)) {
        Outcome::Approximate(near) => assert_keeps(&near.start, 4, &dead),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_proof_names_the_kept_cells_and_is_no_garden_of_eden() {
    let walled = pattern("#CXRLE Pos=-1,-1\nx = 3, y = 3\n$b?!");
    let proof = impossible(&Search::new(&pattern("o!")).steps(1).keep(&walled));
    assert_eq!(
        proof.to_string(),
        "no start of any size with the kept cells exists 1 generation back"
    );
    assert!(!proof.is_garden_of_eden());
}

/// Asking a solver for one cell fewer each time gets no further than 14 cells in this much work.
#[test]
#[cfg_attr(target_family = "wasm", ignore = "it is slow there")]
fn the_smallest_start_comes_quickly_in_a_loose_box() {
    let target = pattern("x = 12, y = 10\n4$3b2o2bo$3b2o2bo!");
    let block = pattern("#CXRLE Pos=3,4\nx = 2, y = 2\n2o$2o!");
    let smallest =
        found(&Search::new(&target).pin(&block).steps(3).margin(1).smallest().work(2_000_000));
    assert!(smallest.start.population() <= 12, "{:?}", smallest.start);
}
