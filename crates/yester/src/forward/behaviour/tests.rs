use proptest::prelude::*;

use super::*;
use crate::testing::{ACORN, GLIDER, GUN, any_board, any_rule, cases, cells, pattern, rule};
use crate::{Cancel, Edges, Mirror};

#[track_caller]
fn settled(pattern: &Pattern) -> Settled {
    match pattern.behaviour(100_000).unwrap() {
        Behaviour::Settles(settled) => settled,
        other => panic!("{other:?}"),
    }
}

#[test]
fn objects_get_their_catalogue_names_however_they_lie() {
    let pulsar = "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!";
    for (text, fate, period, code, velocity) in [
        ("2o$2o!", Fate::StillLife, 1, "xs4_33", None),
        ("b2o$o2bo$b2o!", Fate::StillLife, 1, "xs6_696", None),
        ("2o$obo$2bo$2b2o!", Fate::StillLife, 1, "xs7_178c", None),
        ("2o43b2o$2o43b2o!", Fate::StillLife, 1, "xs8_33yzy033", None),
        ("3o!", Fate::Oscillator, 2, "xp2_7", None),
        (pulsar, Fate::Oscillator, 3, "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", None),
        ("2bo4bo$2ob4ob2o$2bo4bo!", Fate::Oscillator, 15, "xp15_4r4z4r4", None),
        (GLIDER, Fate::Spaceship, 4, "xq4_153", Some("c/4 diagonal")),
        ("bo2bo$o$o3bo$4o!", Fate::Spaceship, 4, "xq4_6frc", Some("c/2 orthogonal")),
    ] {
        for turns in 0..4 {
            let mut lying =
                pattern(text).rotated(turns).unwrap().reflected(Mirror::UpDown).unwrap();
            lying.step(turns as u64).unwrap();
            let found = settled(&lying.shifted(-77, 1 << 40).unwrap());
            assert_eq!((found.generation, found.fate, found.period), (0, fate, period), "{text}");
            assert_eq!(
                (found.apgcode.as_deref(), found.velocity.as_deref()),
                (Some(code), velocity)
            );
        }
    }
    assert_eq!(
        settled(&pattern(GLIDER).reflected(Mirror::LeftRight).unwrap()).displacement,
        Some((-1, 1))
    );
}

#[test]
fn a_hexagonal_object_has_one_name_in_all_six_directions() {
    for (text, third) in [("B/S12H", "o$bo$2bo!"), ("H,1/1,2/", "2bo$bo$o!")] {
        for line in ["3o!", "o$o$o!", third] {
            assert_eq!(settled(&pattern(line).with_rule(rule(text))).apgcode.unwrap(), "xs3_7");
        }
    }
}

#[test]
fn methuselahs_settle_when_they_are_known_to() {
    for (text, generation, fate, population) in [
        ("b2o$2o$bo!", 1103, Fate::Scattered, 116),
        (ACORN, 5206, Fate::Scattered, 633),
        ("3o$obo$obo!", 173, Fate::Oscillator, 55),
        ("6bo$2o$bo3b3o!", 130, Fate::Empty, 0),
        ("2o$o!", 1, Fate::StillLife, 4),
        ("!", 0, Fate::Empty, 0),
    ] {
        let found = settled(&pattern(&format!("x = 0, y = 0\n{text}")));
        assert_eq!(
            (found.generation, found.fate, found.population),
            (generation, fate, population)
        );
    }
}

#[test]
fn a_collision_that_is_far_off_is_not_missed() {
    let with_block =
        |x, y| pattern(GLIDER).union(&pattern("2o$2o!").shifted(x, y).unwrap()).unwrap();
    let (near, far) = (settled(&with_block(10, 10)), settled(&with_block(1_000_010, 1_000_010)));
    assert_eq!((far.generation, far.fate), (near.generation + 4_000_000, near.fate));
    let missed = settled(&with_block(1_000_050, 1_000_000));
    assert_eq!((missed.generation, missed.fate, missed.period), (0, Fate::Scattered, 4));
}

#[test]
fn a_gun_grows_and_chaos_is_unknown() {
    assert!(matches!(
        pattern(GUN).behaviour(1000),
        Ok(Behaviour::Grows { cells: 5, period: 30, .. })
    ));
    let seeds = pattern("2o$bo$obo!").with_rule(rule("B2/S"));
    assert!(matches!(
        seeds.behaviour(50),
        Ok(Behaviour::Unknown { checked_to: 50.., longest_period: 50 })
    ));
    let cancel = Cancel::new();
    let on_progress = |_| cancel.cancel();
    for control in
        [Control::new().cancel_on(&cancel).on_progress(&on_progress), Control::new().memory(30_000)]
    {
        assert!(matches!(seeds.behaviour_with(u64::MAX, &control), Ok(Behaviour::Unknown { .. })));
    }
}

#[test]
fn a_board_gives_a_code_only_to_what_does_not_need_its_edges() {
    let on = |text, side, edges| settled(&pattern(text).centred(side, side, edges).unwrap());
    assert_eq!(on("3o!", 5, Edges::Dead).apgcode.as_deref(), Some("xp2_7"));
    let lapping = on(GLIDER, 7, Edges::Wrap);
    assert_eq!((lapping.fate, lapping.period, lapping.apgcode), (Fate::Oscillator, 28, None));
}

#[test]
fn the_background_is_part_of_what_repeats() {
    let found = settled(&Pattern::default().with_rule(rule("B0/S")));
    assert_eq!((found.generation, found.fate, found.period), (0, Fate::Empty, 2));
    let found = settled(&Pattern::default().with_rule(rule("B0/S8")));
    assert_eq!((found.generation, found.period), (1, 1));
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn the_first_repeat_is_the_one_that_a_list_of_all_generations_has(
        board in any_board(1..=7_usize, 1..=7_usize),
        rule in prop_oneof![Just(crate::Rule::LIFE), any_rule(1..=2)],
        is_open in any::<bool>(),
    ) {
        let edges = if is_open { Edges::Open } else { board.edges };
        let start = Pattern::from(board).with_rule(rule).with_edges(edges).unwrap();
        let (mut now, mut seen) = (start.clone(), Vec::new());
        for generation in 0..24 {
            let corner = if is_open { now.bounds() } else { now.frame };
            let shape: Vec<_> = cells(&now).iter().map(|(x, y)| (x - corner.x, y - corner.y)).collect();
            let state = (now.background, shape);
            if let Some(first) = seen.iter().position(|old| *old == state) {
                let found = settled(&start);
                prop_assert_eq!((found.generation, found.period), (first as u64, generation - first as u64));
                break;
            }
            seen.push(state);
            now.step(1).unwrap();
        }
    }
}

/// Whether a pattern evolves alike under a rule, for so many generations.
fn evolves_alike(start: &crate::Pattern, other: &crate::Rule, generations: u64) -> bool {
    let (mut own, mut other) = (start.clone(), start.clone().with_rule(other.clone()));
    (0..generations).all(|_| {
        own.step(1).and(other.step(1)).unwrap();
        own.background() == other.background() && own.cells().eq(other.cells())
    })
}

#[test]
fn a_rule_range_has_just_the_rules_that_do_the_same() {
    use crate::rule::{Block, Transitions};
    use crate::testing::{pattern, rule, soup};

    let board = |edges| crate::Pattern::from(soup(9, 7, edges, 0.15, 2));
    for (start, asked, generations) in [
        (pattern("bo$2bo$3o!"), None, 4),
        (pattern("bo$3o!"), None, 12),
        (pattern("bo$3o!"), Some(2), 2),
        (pattern("bo$2bo$3o9$20b2o$20b2o!"), None, 100),
        (pattern("3o!").with_rule(rule("B0124/S0123")), Some(3), 3),
        (board(crate::Edges::Wrap), Some(2), 2),
        (board(crate::Edges::Live), Some(1), 1),
    ] {
        let range = start.rule_range(asked).unwrap();
        assert_eq!(range.generations, asked);
        let [own, least, greatest] =
            [start.rule(), &range.least, &range.greatest].map(|it| Transitions::of(it).unwrap());
        let all = (0..512)
            .map(|bits| Block::new(|dx, dy| bits >> (3 * dy + dx + 4) & 1 == 1).transition());
        for transition in all.collect::<std::collections::BTreeSet<_>>() {
            let mut changed = own.clone();
            changed.0[transition] ^= true;
            let is_free = least.0[transition] != greatest.0[transition];
            assert_eq!(
                evolves_alike(&start, &changed.to_rule(), generations),
                is_free,
                "{start:?}"
            );
        }
        assert!([range.least, range.greatest].iter().all(|it| evolves_alike(
            &start,
            it,
            generations
        )));
    }
    let gun = crate::Classic::named("gun").unwrap().to_pattern();
    assert_eq!(gun.rule_range(None).unwrap().generations, Some(1024));
    assert!(gun.with_rule(rule("B2/S34H")).rule_range(None).is_err());
}
