//! Conditions on the start, counts and smallest starts, against brute force.

use std::collections::HashSet;
use std::ops::ControlFlow;

use proptest::prelude::*;
use proptest::sample::select;

use super::brute_force::{all_boards, evolved};
use super::{assert_becomes, found, impossible, pattern, solve};
use crate::testing::{any_board, any_rule, cases, rule};
use crate::{Board, Edges, Limits, Outcome, Outside, Pattern, Search, Symmetry};

type Image = fn(i64, i64) -> (i64, i64);

/// On a 3×3 board, written out apart from the table that the search uses.
const SYMMETRIES: [(&str, &[Image]); 9] = [
    ("left-right", &[|x, y| (2 - x, y)]),
    ("up-down", &[|x, y| (x, 2 - y)]),
    ("diagonal", &[|x, y| (y, x)]),
    ("D2/", &[|x, y| (2 - y, 2 - x)]),
    ("C2", &[|x, y| (2 - x, 2 - y)]),
    ("quarter-turn", &[|x, y| (2 - y, x)]),
    ("both-axes", &[|x, y| (2 - x, y), |x, y| (x, 2 - y)]),
    ("both-diagonals", &[|x, y| (y, x), |x, y| (2 - y, 2 - x)]),
    ("full", &[|x, y| (2 - y, x), |x, y| (y, x)]),
];

pub(super) fn listed(search: &Search) -> Vec<Pattern> {
    let mut starts = Vec::new();
    let keep = |start| {
        starts.push(start);
        ControlFlow::Continue(())
    };
    let census = search.list(keep).unwrap();
    assert!(census.is_complete && census.count == starts.len() as u128);
    assert_eq!(census.impossible.is_some(), starts.is_empty());
    starts
}

/// Every kind of answer agrees with the true set of starts.
pub(super) fn check(search: Search, starts: HashSet<Board>) {
    assert_eq!(search.count().unwrap().count, starts.len() as u128);
    let boards: Vec<_> = listed(&search).iter().map(|it| it.to_board().unwrap()).collect();
    assert_eq!((boards.len(), &boards.into_iter().collect()), (starts.len(), &starts));
    let Some(least) = starts.iter().map(Board::population).min() else {
        impossible(&search);
        return;
    };
    assert!(starts.contains(&found(&search).start.to_board().unwrap()));
    let smallest = found(&search.smallest());
    assert_eq!((smallest.start.population(), smallest.is_smallest), (least.into(), true));
}

proptest! {
    #![proptest_config(cases(120))]

    #[test]
    fn populations_and_pins_leave_just_the_right_starts(
        rule in prop_oneof![4 => any_rule(1..=1), 1 => any_rule(2..=2)],
        planted in any_board(2..5_usize, 2..4_usize),
        steps in 1..=2_u64,
        most in prop::option::of(0..9_u64),
        pins in prop::option::of(select(&["o?$?b!", "b$o!", "?o!"][..])),
    ) {
        let target = evolved(planted.clone(), &rule, steps);
        let pins = pins.map(|body| pattern(&format!("x = 1, y = 1\n{body}")));
        let obeys = |start: &Board, pins: &Pattern| {
            pins.frame.cells().all(|(x, y)| pins.get(x, y) != Some(!start.get(x, y)))
        };
        let starts = all_boards(planted.width(), planted.height(), planted.edges())
            .filter(|start| most.is_none_or(|most| start.population() <= most))
            .filter(|start| pins.iter().all(|pins| obeys(start, pins)))
            .filter(|start| evolved(start.clone(), &rule, steps) == target);
        let search = Search::new(&Pattern::from(target.clone()).with_rule(rule.clone())).steps(steps);
        let search = pins.iter().fold(most.into_iter().fold(search, Search::max_population), Search::pin);
        check(search, starts.collect());
    }

    #[test]
    fn symmetries_leave_just_the_right_starts(
        rule in any_rule(1..=1),
        edges in select(&crate::testing::BOUNDED[..]),
        (name, images) in select(&SYMMETRIES[..]),
        choice: prop::sample::Index,
        steps in 1..=2_u64,
    ) {
        let is_symmetric = |board: &Board| {
            let is_kept = |(x, y)| images.iter().map(|it| it(x, y)).all(|it| board.get(it.0, it.1) == board.get(x, y));
            board.grid.rect().cells().all(is_kept)
        };
        let mut starts: Vec<_> = all_boards(3, 3, edges).filter(is_symmetric).collect();
        let target = evolved(choice.get(&starts).clone(), &rule, steps);
        starts.retain(|start| evolved(start.clone(), &rule, steps) == target);
        let search = Search::new(&Pattern::from(target).with_rule(rule)).steps(steps);
        check(search.symmetry(name.parse().unwrap()), starts.into_iter().collect());
    }
}

#[test]
fn counting_without_listing_agrees_with_listing_within_a_margin() {
    for (text, outside) in [
        ("B3/S23", Outside::Dead),
        ("B2/S34H", Outside::Dead),
        ("B3/S23", Outside::Any),
        ("B03/S23", Outside::Dead),
    ] {
        let mut target = pattern("#CXRLE Pos=5,-3\nx = 2, y = 1\n2o!").with_rule(rule(text));
        target.background = text.starts_with("B0");
        let search = Search::new(&target).margin(1).outside(outside);
        let count = search.count().unwrap().count;
        assert_eq!(count, listed(&search).len() as u128, "{text}");
        assert!(count > 0 || text != "B3/S23");
    }
}

#[test]
fn a_count_can_be_far_too_large_to_list() {
    let anything = pattern(&format!("x = 20, y = 4\n{}!", "20?$".repeat(4)));
    let census = Search::new(&anything.with_edges(Edges::Dead).unwrap()).count().unwrap();
    assert_eq!((census.count, census.is_complete), (1 << 80, true));
}

#[test]
fn a_list_that_is_cut_short_says_so() {
    let search = Search::new(&pattern("3o!")).margin(3);
    let ended = search.list(|_| ControlFlow::Break(())).unwrap();
    assert!(!ended.is_complete && ended.gave_up.is_none());
    let late = search.work(10_000).list(|_| ControlFlow::Continue(())).unwrap();
    assert!(!late.is_complete && late.gave_up.unwrap().to_string().contains("work ran out"));
}

#[test]
fn conditions_hold_on_the_open_plane() {
    let target = pattern("#CXRLE Pos=-9,4\nx = 4, y = 3\no2bo$4o$o2bo!");
    let search = Search::new(&target).steps(2);
    let far = pattern("#CXRLE Pos=5,5\nx = 2, y = 1\nob!");
    for outside in [Outside::Dead, Outside::Any] {
        let pinned = found(&search.clone().outside(outside).pin(&far));
        assert_eq!([pinned.start.get(5, 5), pinned.start.get(6, 5)], [Some(true), Some(false)]);
    }
    let mirrored = found(&search.clone().symmetry(Symmetry::LeftRight));
    assert_becomes(&mirrored, &target);
    assert!(mirrored.start.cells().all(|(x, y)| mirrored.start.get(-15 - x, y) == Some(true)));

    let proof = impossible(&search.max_population(2));
    assert_eq!(proof.limits, Limits::Unlimited);
    assert!(proof.to_string().contains("at most 2") && !proof.is_garden_of_eden());
    impossible(&Search::new(&pattern("2o$o!")).symmetry(Symmetry::UpDown));
}

#[test]
fn a_large_limit_on_population_is_exact() {
    // Every live cell stays and none is born, so the only start is the target itself.
    let target =
        Pattern::from(crate::testing::soup(40, 40, Edges::Dead, 0.5, 1)).with_rule(rule("V,1/-/"));
    let search = Search::new(&target).steps(1).encoding(crate::Encoding::Direct);
    found(&search.clone().max_population(target.population() as u64));
    impossible(&search.max_population(target.population() as u64 - 1));
}

#[test]
fn a_condition_that_fails_at_one_depth_does_not_end_the_search() {
    // A T of four cells grows, and no three cells make what it becomes.
    let mut target = pattern("3o$bo!").centred(7, 7, Edges::Dead).unwrap();
    target.step(2).unwrap();
    let search = Search::new(&target).max_population(4);
    impossible(&search.clone().steps(1));
    let cancel = crate::Cancel::new();
    let stop = |_| cancel.cancel();
    let control = crate::Control::new().cancel_on(&cancel).on_progress(&stop);
    let outcome = search.work(super::ENOUGH_WORK).run_with(&control).unwrap();
    assert!(matches!(outcome, Outcome::Found(it) if it.steps >= 2 && it.start.population() <= 4));
}

#[test]
fn questions_that_make_no_sense_are_refused() {
    let line = Search::new(&pattern("3o!"));
    for (result, cause) in [
        (line.count().map(drop), "margin"),
        (line.clone().smallest().run().map(drop), "margin"),
        (line.clone().symmetry(Symmetry::Diagonal).run().map(drop), "3x1"),
        (line.clone().margin(0).pin(&pattern("$o!")).run().map(drop), "cell 0,1"),
        (line.clone().margin(1).smallest().approximate().run().map(drop), "approximate"),
    ] {
        assert!(result.unwrap_err().to_string().contains(cause), "{cause}");
    }
    assert!(matches!(solve(&line.steps(1)), Outcome::Found(_)));
}
