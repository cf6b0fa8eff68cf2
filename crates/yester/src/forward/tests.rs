use std::cell::Cell;
use std::num::NonZeroUsize;

use proptest::prelude::*;
use proptest::sample::select;

use super::plan::{Method, Plan};
use super::sliced::Slicing;
use super::*;
use crate::testing::{BOUNDED, any_board, any_rule, cases, rule, soup};
use crate::{Cancel, Error, Neighbourhood, Pattern};

fn reference(board: &Board, rule: &Rule, generations: u64) -> Board {
    (0..generations).fold(board.clone(), |board, _| board.reference_step(rule))
}

/// In WebAssembly it has one thread, however many are asked for.
fn plan_of(backend: Backend, method: Method, threads: usize) -> Plan {
    Plan { backend, method, threads: crate::machine::threads(NonZeroUsize::new(threads)) }
}

/// Holds a method against the reference stepper, on every instruction set.
#[track_caller]
fn check(boards: &[Board], rule: &Rule, generations: u64, method: Method, threads: usize) {
    let want: Vec<_> = boards.iter().map(|board| reference(board, rule, generations)).collect();
    for backend in Backend::available() {
        let (plan, mut boards) = (plan_of(backend, method, threads), boards.to_vec());
        plan.run(&mut boards, rule, Sliced::new(rule).as_ref(), generations, None).unwrap();
        assert!(boards == want, "{rule}, {generations} generations, {plan:?}");
    }
}

const SPREAD: Slicing = Slicing { field: 1, is_spread: true, depth: 1 };

#[test]
fn every_table_gets_every_neighbourhood_right() {
    let mut blocks = Board::new(3 * 512, 4, Edges::Dead).unwrap();
    let mut rules = vec![Rule::LIFE];
    for shape in Neighbourhood::ALL {
        for count in 0..=shape.size(1) {
            rules.push(Rule::new(shape, 1, [count], []).unwrap());
            rules.push(Rule::new(shape, 1, [], [count]).unwrap());
        }
    }
    let counts = |table: u32| (0..8).filter(move |count| table >> count & 1 == 1);
    rules.extend(
        (0..256).map(|it| Rule::new(Neighbourhood::Moore, 1, counts(it), counts(!it)).unwrap()),
    );
    rules.extend(["B2-a3j/S12e3-k4ir", "Banks-III"].map(rule));
    rules.extend((0..9).map(|at| Rule::from_fn(|block| block[at / 3][at % 3])));
    // Each block is tried as the first and as the second row of a pair.
    for top in 0..2 {
        for (block, bit) in (0..512).flat_map(|block| (0..9).map(move |bit| (block, bit))) {
            blocks.set(3 * block + bit % 3, top + bit / 3, block >> bit & 1 == 1);
        }
        let method = [Method::Packed { rows: 4 }, Method::Whole(SPREAD)][top as usize];
        rules.iter().for_each(|rule| check(std::slice::from_ref(&blocks), rule, 1, method, 1));
    }
}

#[test]
fn counts_and_gains_have_room_for_a_full_neighbourhood_beside_an_empty_one() {
    for shape in Neighbourhood::ALL {
        let bits = |radius| (shape.size(radius) + 1).ilog2();
        // The polygons come first. The others have no more to show past a smaller radius.
        let largest = if (shape as usize) < 4 { 400 } else { 64 };
        for radius in (2..largest).filter(|&radius| bits(radius) < bits(radius + 1).min(18)) {
            let most = shape.size(radius);
            let rule = Rule::new(
                shape,
                radius,
                (0..most).step_by(3 + most as usize / 40),
                most / 2..=most,
            )
            .unwrap();
            for (edges, density) in [(Edges::Live, 0.0), (Edges::Wrap, 1.0), (Edges::Dead, 1.0)] {
                let board = [soup(3, 2, edges, density, 0)];
                // WebAssembly has no circuit for the widest counts.
                if !cfg!(target_arch = "wasm32") || radius < 64 {
                    check(&board, &rule, 1, Method::Whole(SPREAD), 1);
                }
                check(&board, &rule, 1, Method::Counted { rows: 2 }, 1);
            }
        }
    }
}

#[test]
fn every_shape_is_counted_across_words_strips_and_bands() {
    for (shape, seed) in Neighbourhood::ALL.into_iter().zip(0..) {
        for (radius, edges) in [12, 31, 33].into_iter().zip(BOUNDED) {
            // Each count has the other state than the next, so any error shows.
            let (most, board) = (shape.size(radius), [soup(131, 5, edges, 0.5, seed)]);
            let rule = Rule::new(shape, radius, (1..most).step_by(2), (0..most).step_by(2));
            check(&board, &rule.unwrap(), 1, Method::Counted { rows: 3 }, 1);
        }
    }
}

#[test]
fn the_largest_radius_runs() {
    for text in [
        "M,1000/2000000-/-2000000",
        "R1000,C2,S0-1500,B1501-3000,N3",
        "R70,C2,S0-4970,B4971-9940,NB",
        "R1000,C2,S0-1572000,B1572001-3000000,NC",
    ] {
        let (rule, start) = (rule(text), soup(3, 2, Edges::Wrap, 0.5, 3));
        let mut board = start.clone();
        board.step(&rule, 1);
        assert_eq!(board, start.reference_step(&rule));
    }
}

#[test]
fn threads_are_for_large_boards_and_give_the_same_cells() {
    let plan = |board: &Board, rule: &Rule, generations| {
        Task { board, count: 1, rule, sliced: Sliced::new(rule).as_ref(), generations }.plan(4).0
    };
    assert_eq!(plan(&soup(200, 200, Edges::Wrap, 0.4, 1), &Rule::LIFE, 1000).threads, 1);
    for (rule, generations) in [(Rule::LIFE, 150), (rule("Bosco"), 12)] {
        let start = soup(4100, 2100, Edges::Wrap, 0.4, 1);
        assert!(plan(&start, &rule, generations).threads > 1);
        let [alone, shared] = [1, 4].map(|threads| {
            let mut board = start.clone();
            board.step_with(&rule, generations, &Control::new().threads(threads)).unwrap();
            board
        });
        assert!(alone == shared, "{rule}");
    }
}

#[test]
fn a_board_in_a_cycle_takes_no_time() {
    for (text, side, period) in
        [("bo$2bo$3o!", 7, 28), ("bo$2bo$3o!", 70, 280), ("3o!", 300, 2), ("o!", 99, 1)]
    {
        let start = text.parse::<Pattern>().unwrap().centred(side, side, Edges::Wrap).unwrap();
        let start = start.to_board().unwrap();
        for generations in [1_000_000_007, u64::MAX] {
            let mut board = start.clone();
            board.step(&Rule::LIFE, generations);
            assert_eq!(
                board,
                reference(&start, &Rule::LIFE, period + generations % period),
                "{text}"
            );
        }
    }
}

#[test]
fn a_change_between_the_words_that_are_kept_is_no_cycle() {
    let (mut finder, mut boards) =
        (CycleFinder::default(), [Board::new(64, 99, Edges::Dead).unwrap()]);
    assert_eq!(finder.period(&boards, 10), None);
    boards[0].set(5, 1, true);
    assert_eq!(finder.period(&boards, 12), None);
    boards[0].set(5, 1, false);
    assert_eq!(finder.period(&boards, 14), Some(4));
}

#[test]
fn the_furthest_cells_have_a_next_state() {
    let copy_north_west = Rule::from_fn(|block| block[0][0]);
    for edges in BOUNDED {
        // On this torus the furthest columns are 1, and so are the rows.
        let board = Board::from_rows(&[[1, 0, 0], [0; 3], [0; 3]], edges).unwrap();
        for far in [i64::MIN, i64::MAX] {
            assert_eq!(copy_north_west.next_cell(&board, far, far), edges != Edges::Dead);
        }
    }
}

#[test]
fn a_seed_always_gives_the_same_board() {
    let rle = Pattern::from(soup(12, 2, Edges::Wrap, 0.3, 7)).to_rle().unwrap();
    assert_eq!(rle, "x = 12, y = 2, rule = B3/S23:T12,2\n3bo3bo$bo2bo!\n");
}

#[test]
fn bad_rows_are_refused_and_left_alone() {
    let error = |mut rows: Vec<Vec<i32>>, edges| {
        let before = rows.clone();
        let error = step_rows(&mut rows, &Rule::LIFE, edges, 1).unwrap_err();
        assert_eq!(rows, before);
        error.to_string()
    };
    assert!(error(vec![vec![1, 0], vec![1]], Edges::Dead).contains("rows[1] has 1"));
    assert!(error(vec![vec![1, 0], vec![0, 2]], Edges::Dead).contains("rows[1][1] is 2"));
    assert!(error(vec![], Edges::Dead).contains("1x1"));
    assert!(error(vec![vec![1]], Edges::Open).contains("open"));
}

#[test]
fn a_cancel_leaves_the_generation_that_was_last_reported() {
    for rule in [Rule::LIFE, rule("M,2/6-9/7,8")] {
        let start = soup(20, 12, Edges::Wrap, 0.4, 2);
        let (cancel, reported) = (Cancel::new(), Cell::new(0));
        let on_progress = |progress| {
            let Progress::Stepped { generations } = progress else { panic!("{progress:?}") };
            reported.set(generations);
            cancel.cancel();
        };
        let mut board = start.clone();
        let control = Control::new().cancel_on(&cancel).on_progress(&on_progress);
        assert!(matches!(board.step_with(&rule, u64::MAX, &control), Err(Error::Cancelled)));
        assert_eq!(board, reference(&start, &rule, reported.get()));
    }
}

#[test]
fn a_cancel_breaks_into_a_generation_at_a_larger_radius() {
    let (rule, cancel) = (rule("R9,C2,S60-140,B70-90,NC"), Cancel::new());
    cancel.cancel();
    for method in [Method::Whole(SPREAD), Method::Counted { rows: 7 }] {
        let plan = plan_of(Backend::available().next().unwrap(), method, 2);
        let boards = &mut [soup(70, 30, Edges::Wrap, 0.3, 1)];
        let stepped = plan.run(boards, &rule, Sliced::new(&rule).as_ref(), 1, Some(&cancel));
        assert!(matches!(stepped, Err(Error::Cancelled)), "{method:?}");
    }
}

/// Wherever the cancel lands, the boards are whole.
#[test]
#[cfg_attr(target_family = "wasm", ignore = "it needs a thread")]
fn a_cancel_from_another_thread_leaves_no_generation_half_done() {
    let (rule, start) = (rule("R4,C2,S15-35,B20-26,NC"), soup(300, 200, Edges::Wrap, 0.4, 3));
    for _ in 0..8 {
        let (cancel, reported, mut board) = (Cancel::new(), Cell::new(0), start.clone());
        let on_progress = |progress| {
            let Progress::Stepped { generations } = progress else { panic!("{progress:?}") };
            if reported.replace(generations) == 0 {
                let cancel = cancel.clone();
                std::thread::spawn(move || cancel.cancel());
            }
        };
        let control = Control::new().cancel_on(&cancel).on_progress(&on_progress);
        let _ = board.step_with(&rule, u64::MAX, &control);
        let mut expected = start.clone();
        expected.step(&rule, reported.get());
        assert!(board == expected);
    }
}

/// Sides on either side of a word and of each vector.
const SIDES: &[usize] =
    &[1, 2, 3, 7, 8, 9, 63, 64, 65, 127, 128, 129, 255, 256, 257, 511, 512, 513, 1025];

/// One side is such, and the other is short, to keep the reference stepper quick.
fn awkward_board() -> impl Strategy<Value = Board> {
    prop_oneof![
        any_board(select(SIDES), 1..=9_usize),
        any_board(1..=9_usize, select(SIDES)),
        any_board(1..=70_usize, 1..=70_usize),
    ]
}

fn any_slicing() -> impl Strategy<Value = Slicing> {
    (select(&Slicing::FIELDS[..]), any::<bool>(), 1..=6_usize)
        .prop_map(|(field, is_spread, depth)| Slicing { field, is_spread, depth })
}

fn sliced_method() -> impl Strategy<Value = Method> {
    let rows = prop_oneof![1..=9_usize, 30..=600_usize];
    prop_oneof![
        any_slicing().prop_map(Method::Whole),
        any_slicing().prop_map(Method::Strips),
        (rows, any_slicing(), 1..=4_u64).prop_map(|(rows, slicing, generations)| Method::Sliced {
            rows,
            slicing,
            generations
        }),
    ]
}

proptest! {
    #![proptest_config(cases(400))]

    #[test]
    fn radius_1_matches_the_reference(
        rule in prop_oneof![Just(Rule::LIFE), any_rule(1..=1)],
        board in awkward_board(),
        method in prop_oneof![3 => sliced_method(), 1 => (1..=9_usize).prop_map(|rows| Method::Packed { rows })],
        (generations, threads) in (0..=9_u64, 1..=3_usize),
    ) {
        check(&[board], &rule, generations, method, threads);
    }

    #[test]
    fn any_radius_matches_the_reference(
        rule in prop_oneof![4 => any_rule(2..=4), 1 => any_rule(5..=9)],
        board in awkward_board(),
        method in prop_oneof![3 => sliced_method(), 1 => (1..=40_usize).prop_map(|rows| Method::Counted { rows })],
        (generations, threads) in (1..=2_u64, 1..=3_usize),
    ) {
        check(&[board], &rule, generations, method, threads);
    }
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn strips_of_uneven_tiles_meet_at_every_kind_of_edge(
        rule in prop_oneof![Just(Rule::LIFE), any_rule(1..=3)],
        board in any_board(400..=1100_usize, 1..=5_usize),
        (field, is_spread, depth) in (select(&[64, 32, 21][..]), any::<bool>(), 1..=4_usize),
        (generations, threads) in (1..=9_u64, 2..=5_usize),
    ) {
        check(&[board], &rule, generations, Method::Strips(Slicing { field, is_spread, depth }), threads);
    }

    #[test]
    fn boards_in_a_batch_keep_apart(
        rule in any_rule(1..=2),
        (count, width, height, edges) in (select(SIDES), 1..=6_usize, 1..=6_usize, select(&BOUNDED[..])),
        (slicing, threads) in (any_slicing(), 1..=3_usize),
    ) {
        let boards: Vec<_> = (0..count as u64).map(|seed| soup(width, height, edges, 0.4, seed)).collect();
        check(&boards, &rule, 3, Method::Whole(slicing), threads);
    }

    #[test]
    fn whatever_plan_is_chosen_matches_the_reference(
        rule in any_rule(1..=3),
        kinds in prop::collection::vec((awkward_board(), 1..=3_usize), 0..=3),
        generations in 0..=12_u64,
    ) {
        let copies = |(board, count): (Board, usize)| vec![board; count];
        let want = kinds.iter().map(|(board, count)| (reference(board, &rule, generations), *count));
        let want: Vec<_> = want.flat_map(copies).collect();
        let mut boards: Vec<_> = kinds.into_iter().flat_map(copies).collect();
        Board::step_all(&mut boards, &rule, generations);
        prop_assert_eq!(boards, want);
    }
}

#[test]
fn a_layout_that_is_far_too_large_says_so() {
    let slicing = Slicing { field: 1, is_spread: false, depth: 1 };
    assert!(super::sliced::Layout::new(slicing, (1 << 17, 1 << 16), 1, 1).bytes() > 1 << 36);
}

#[test]
fn a_halo_that_cannot_be_allocated_is_an_error() {
    let mut board = Board::new(128, 1, Edges::Wrap).unwrap();
    let passed = super::bands::pass(&mut board, 1, usize::MAX / 4, &mut [()], |(), _| Ok(()));
    assert!(matches!(passed, Err(Error::TooLarge(_))));
}
