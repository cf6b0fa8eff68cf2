//! A search as a value: advanced in slices, saved, resumed and merged.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use super::{ENOUGH_WORK, assert_becomes, pattern, solve, stepped};
use crate::testing::{HI, cells, fingerprint, finished, resumed, rule, soup};
use crate::{
    Control, Edges, Encoding, Found, Outcome, Outside, Pattern, Resumable, Search, SearchState,
};

#[track_caller]
fn start(outcome: Outcome) -> Found {
    match outcome {
        Outcome::Found(found) => found,
        other => panic!("expected a start, not {other:?}"),
    }
}

fn after(search: &Search, work: u64) -> SearchState {
    let mut state = search.begin().unwrap();
    state.advance(work).unwrap();
    state
}

fn depth(state: &SearchState) -> u64 {
    start(state.best().unwrap()).steps
}

#[test]
fn slices_of_any_size_give_the_start_of_one_thread() {
    let word = Search::new(&pattern(HI)).seed(3);
    let one_formula = word.clone().steps(2).encoding(Encoding::Tree);
    for search in [word.clone().steps(7), word.work(150_000), one_formula] {
        let whole = fingerprint(&start(solve(&search)).start);
        for slice in [1, 20_000, u64::MAX] {
            assert_eq!(fingerprint(&start(finished(search.begin().unwrap(), slice)).start), whole);
        }
    }
}

#[test]
fn it_pauses_soon_after_the_work_that_was_asked_for() {
    let mut state = Search::new(&pattern(HI)).begin().unwrap();
    assert!(
        matches!(state.best().unwrap(), Outcome::GaveUp(why) if why.reason.contains("not finished"))
    );
    for _ in 0..20 {
        let before = state.work();
        state.advance(2000).unwrap();
        assert!((2000..50_000).contains(&(state.work() - before)));
    }
    assert!(!state.is_finished() && depth(&state) > 1);
}

#[test]
fn it_pauses_within_a_task_on_a_large_board() {
    let mut board = crate::Board::new(200, 100, crate::Edges::Dead).unwrap();
    (20..180).step_by(14).for_each(|x| (0..6).for_each(|dy| board.set(x, x / 2 + dy, true)));
    let mut state = Search::new(&board.into()).steps(2).begin().unwrap();
    while !state.is_finished() {
        let before = state.work();
        state.advance(1).unwrap();
        assert!(state.work() - before < 16_000, "{}", state.work() - before);
    }
    assert!(depth(&state) == 2 && state.work() > 50_000, "{}", state.work());
}

#[test]
fn without_a_clock_time_is_counted_as_work() {
    let search = Search::new(&pattern(HI));
    let timed = search.clone().time(std::time::Duration::from_millis(60));
    let [timed, counted] =
        [timed, search.work(60_000)].map(|it| finished(it.begin().unwrap(), 1000));
    assert_eq!(fingerprint(&start(timed).start), fingerprint(&start(counted).start));
}

#[test]
fn every_kind_of_problem_goes_on_from_a_checkpoint() {
    let board = |edges| stepped(&soup(20, 17, edges, 0.3, 2).into(), 12);
    let grown = |text, steps| {
        let seed = Pattern::from(soup(8, 8, Edges::Dead, 0.45, 6)).with_rule(rule(text));
        stepped(&seed.with_edges(Edges::Open).unwrap(), steps)
    };
    let word = Search::new(&pattern(HI).shifted(-70, 9).unwrap());
    for (search, steps) in [
        (word.clone(), 9),
        (word.clone().margin(4), 6),
        (word.outside(Outside::Any), 7),
        (Search::new(&board(Edges::Wrap)), 3),
        (Search::new(&board(Edges::Live)), 3),
        (Search::new(&grown("B03/S23", 4)), 2),
        (Search::new(&grown("B0123478/S01234678", 5)), 3),
        (Search::new(&grown("M,2/7-/9-", 4)), 2),
    ] {
        // It is never left alone for long enough to get there in one go.
        let (search, mut slice) = (search.steps(steps).work(ENOUGH_WORK), 1000);
        let mut state = after(&search, slice);
        while !state.is_finished() {
            let reached = state.state.findings().reached;
            state = resumed(&state, search.begin().unwrap());
            assert_eq!(state.state.findings().depth(), reached, "{search:?}");
            slice += slice / 2;
            state.advance(slice).unwrap();
        }
        let found = start(state.best().unwrap());
        assert!(slice > 1000 && search.replay(&found.start, steps).unwrap().is_empty());
    }
}

#[test]
fn a_checkpoint_holds_the_level_that_was_being_worked_on() {
    let search = Search::new(&pattern(HI)).work(1_000_000);
    let level = |state: &SearchState| {
        let members = state.state.attempts().unwrap().result().members;
        members.iter().map(|it| (it.depth, it.cost, it.cells.population())).collect::<Vec<_>>()
    };
    let mut old = after(&search, 250_000);
    while level(&old).is_empty() && !old.is_finished() {
        old.advance(1).unwrap();
    }
    let mut new = resumed(&old, search.clone().work(750_000).begin().unwrap());
    // The costs are not saved, so this also shows that they are worked out as the search does.
    assert_eq!(level(&old)[0], level(&new)[0]);
    new.advance(u64::MAX).unwrap();
    assert!(depth(&new) >= 12, "{}", depth(&new));
    assert_becomes(&start(new.best().unwrap()), &pattern(HI));
}

#[test]
fn merging_keeps_the_better_start_whichever_way_it_goes() {
    let search = Search::new(&pattern(HI));
    let [mut shallow, mut deep] = [after(&search, 3000), after(&search.seed(9), 100_000)];
    let (saved, best) = (shallow.checkpoint().unwrap(), depth(&deep));
    assert!(depth(&shallow) < best);
    shallow.merge(&deep.checkpoint().unwrap()).unwrap();
    deep.merge(&saved).unwrap();
    assert_eq!([depth(&shallow), depth(&deep)], [best; 2]);
    shallow.advance(10_000).unwrap();
    assert!(depth(&shallow) >= best);
}

#[test]
fn a_search_can_be_handed_to_threads_and_back() {
    let mut state = after(&Search::new(&pattern(HI)).work(40_000), u64::MAX);
    let (before, work) = (depth(&state), state.work());
    let after = start(state.run_with(&Control::new().threads(2)).unwrap());
    assert!(after.steps >= before && state.work() > work + 40_000);
    assert_becomes(&after, &pattern(HI));
}

#[test]
fn what_was_proved_is_not_proved_again() {
    let noise = Pattern::from(soup(14, 12, Edges::Dead, 0.5, 1)).with_rule(rule("B5678/S45678"));
    let line = pattern("x = 3, y = 1\nbob!").with_edges(Edges::Dead).unwrap();
    for search in [
        Search::new(&noise).steps(2),
        Search::new(&pattern("o!")).margin(0).steps(1),
        Search::new(&pattern("3o!")).margin(1).steps(1).max_population(2),
        Search::new(&pattern("2o!")).margin(2).smallest(),
        Search::new(&line),
    ] {
        let old = after(&search, u64::MAX);
        let new = resumed(&old, search.begin().unwrap());
        assert!(new.is_finished() && new.work() == 0);
        let [old, new] = [old, new].map(|state| match state.best().unwrap() {
            Outcome::Impossible(proof) => {
                let mut formula = Vec::new();
                proof.write_dimacs(&mut formula).unwrap();
                format!("{proof} {formula:?}")
            }
            Outcome::Found(it) => {
                format!("{:?} {} {:?}", cells(&it.start), it.is_smallest, it.deeper)
            }
            other => panic!("{other:?}"),
        });
        assert_eq!(old, new);
    }
}

#[test]
fn the_nearest_start_is_kept() {
    let search = Search::new(&soup(16, 16, Edges::Wrap, 0.6, 1).into()).steps(3).approximate();
    let old = after(&search, 50_000);
    let [old, new] =
        [resumed(&old, search.begin().unwrap()), old].map(|it| match it.best().unwrap() {
            Outcome::Approximate(near) => near.wrong_at,
            other => panic!("{other:?}"),
        });
    assert_eq!(old, new);
}

#[test]
fn a_count_by_either_method_goes_on_from_a_checkpoint() {
    let board = pattern("x = 5, y = 4\n$b3o!").with_edges(Edges::Dead).unwrap();
    let count = Search::new(&board).count().unwrap().count;
    for search in [Search::new(&board), Search::new(&board).encoding(Encoding::Tree)] {
        let (mut state, mut resumptions) = (search.begin_count().unwrap(), 0);
        while !state.is_finished() {
            let so_far = state.best().unwrap();
            assert!(!so_far.is_complete && so_far.count <= count);
            state = resumed(&state, search.begin_count().unwrap());
            assert_eq!(state.best().unwrap().count, so_far.count);
            state.advance(1 + 40 * so_far.count as u64).unwrap();
            resumptions += 1;
        }
        let census = resumed(&state, search.begin_count().unwrap()).best().unwrap();
        assert_eq!((census.count, census.is_complete), (count, true));
        assert!(resumptions > 3);
    }
}

#[test]
fn merged_lists_count_each_start_once() {
    let search = Search::new(&pattern("3o!")).margin(1);
    let mut all = BTreeSet::new();
    let visit = |start: Pattern| {
        all.insert(cells(&start));
        ControlFlow::Continue(())
    };
    search.list(visit).unwrap();
    let [mut first, mut second] = [Encoding::Tree, Encoding::Direct]
        .map(|encoding| search.clone().encoding(encoding).begin_count().unwrap());
    for state in [&mut first, &mut second] {
        while state.best().unwrap().count < 2 {
            state.advance(1).unwrap();
        }
    }
    first.merge(&second.checkpoint().unwrap()).unwrap();
    assert_eq!(finished(first, 1000).count, all.len() as u128);
}
