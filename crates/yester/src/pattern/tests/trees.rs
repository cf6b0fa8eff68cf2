//! Patterns that are far apart or huge, against plain sets of cells.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::select;

use super::{read, written};
use crate::testing::{GLIDER, any_board, any_rule, cases, cells, rule};
use crate::{Edges, Error, Format, Mirror, Pattern, Reader};

type Set = BTreeSet<(i64, i64)>;

const MIRRORS: [Mirror; 4] =
    [Mirror::LeftRight, Mirror::UpDown, Mirror::Diagonal, Mirror::Antidiagonal];

fn set(pattern: &Pattern) -> Set {
    let listed = cells(pattern);
    assert!(
        listed.is_sorted_by_key(|&(x, y)| (y, x)) && listed.len() as u128 == pattern.population()
    );
    assert!(listed.iter().all(|&(x, y)| pattern.frame.contains(x, y)));
    listed.into_iter().collect()
}

/// Up to three clouds, which may overlap or be very far apart.
fn any_pattern() -> impl Strategy<Value = Pattern> {
    let place =
        || prop_oneof![3 => -20..20_i64, 1 => -3000..3000_i64, 1 => -(1_i64 << 58)..1 << 58];
    let cloud = (place(), place(), prop::collection::vec((0..21_i64, 0..21_i64), 0..60));
    prop::collection::vec(cloud, 1..=3).prop_map(|clouds| {
        let moved = |(left, top, cells): (i64, i64, Vec<(i64, i64)>)| {
            cells.into_iter().map(move |(x, y)| (left + x, top + y))
        };
        Pattern::from_cells(clouds.into_iter().flat_map(moved)).unwrap()
    })
}

/// A square of 2^level cells a side, with one cell in each block.
fn lattice(level: u32) -> String {
    let nodes = (4..=level).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
    format!("[M2]\n*$\n{}", nodes.collect::<String>())
}

#[test]
fn a_macrocell_file_is_never_spelt_out() {
    let huge = read(&lattice(60));
    assert_eq!((huge.population(), huge.position()), (1 << 114, (-(1 << 59), 1 - (1 << 59))));
    assert!(written(&huge, Format::Macrocell).0.ends_with("\n60 57 57 57 57\n"));
    for format in [Format::Rle, Format::Plaintext, Format::Rows] {
        let mut out = Vec::new();
        assert!(matches!(huge.write(format, &mut out), Err(Error::TooLarge(_))) && out.is_empty());
    }
    let turned = huge.clone().rotated(1).unwrap().shifted(3, 5).unwrap();
    assert_eq!(turned.clone().union(&huge).unwrap().population(), 1 << 115);
    assert_eq!(turned.cropped(-11, 7, 8 << 40, 16).unwrap().population(), 2 << 40);
    let overview = huge.overview(100, 100);
    assert_eq!((overview.width(), overview.density(20, 30)), (64, 1.0 / 64.0));
    assert!(lattice(62).parse::<Pattern>().unwrap_err().to_string().contains("2^60"));
}

#[test]
fn a_file_that_is_cut_short_is_noticed() {
    let mut gzip = Vec::new();
    read(GLIDER).write_gzip(Format::Macrocell, &mut gzip).unwrap();
    assert_eq!(cells(&Reader::new().read(&gzip).unwrap().pattern), cells(&read(GLIDER)));
    assert!((2..gzip.len()).all(|end| Reader::new().read(&gzip[..end]).is_err()));
    let end = gzip.len() - 6;
    gzip[end] ^= 1;
    assert!(Reader::new().read(&gzip).unwrap_err().to_string().contains("damaged"));
    assert!(
        Reader::new().read(b"[M2]\n*$\n.*$\n").unwrap().warnings[0]
            .to_string()
            .contains("cut short")
    );
}

#[test]
fn a_board_keeps_its_cells_on_it() {
    let on = |edges| read("2o$o!").centred(4, 3, edges).unwrap();
    assert_eq!(cells(&on(Edges::Wrap).shifted(2, -1).unwrap()), [(3, 0), (0, 2), (3, 2)]);
    assert!(on(Edges::Dead).shifted(2, 0).unwrap_err().to_string().contains("off the 4x3 board"));
    let turned = on(Edges::Dead).rotated(1).unwrap();
    assert_eq!(
        (turned.width(), turned.height(), cells(&turned)),
        (3, 4, vec![(1, 1), (2, 1), (2, 2)])
    );
    assert_eq!(cells(&on(Edges::Dead).cropped(2, 0, 2, 2).unwrap()), [(0, 0)]);
    assert!(
        on(Edges::Dead).cropped(2, 0, 3, 2).is_err() && read("o!").shifted(i64::MAX, 0).is_err()
    );
}

#[test]
fn a_lopsided_rule_is_moved_with_its_cells_or_refused() {
    for (text, mirrors, turns) in [
        ("R1,C2,S,B1,N3", [true; 4], [true; 4]),
        ("R2,C2,S,B1,NH", [true; 4], [true; 4]),
        ("R2,C2,S,B1,NA", [false, false, true, true], [true, false, true, false]),
        ("R5,C2,S,B1,N3", [false, false, true, false], [true, false, false, false]),
    ] {
        let start = read(GLIDER).centred(15, 15, Edges::Dead).unwrap().with_rule(rule(text));
        let is_moved = |change: &dyn Fn(Pattern) -> crate::Result<Pattern>| {
            let (mut later, mut image) = match change(start.clone()) {
                Ok(image) => (start.clone(), image),
                Err(error) => {
                    assert!(
                        matches!(error, Error::Invalid(why) if why.contains("evolve differently"))
                    );
                    return false;
                }
            };
            later.step(1).and(image.step(1)).unwrap();
            assert_eq!(cells(&image), cells(&change(later).unwrap()), "{text}");
            true
        };
        assert_eq!(MIRRORS.map(|mirror| is_moved(&|it| it.reflected(mirror))), mirrors, "{text}");
        assert_eq!([0, 1, 2, 3].map(|by| is_moved(&|it| it.rotated(by))), turns, "{text}");
    }
}

#[test]
fn backgrounds_are_combined_too() {
    let mut holes = read("o!").with_rule(rule("B0/S"));
    holes.step(1).unwrap();
    let line = read("5o!");
    let either = holes.clone().union(&line).unwrap();
    assert_eq!((either.background(), either.population()), (true, 7));
    assert_eq!(cells(&holes.intersection(&line).unwrap()), [(2, 0), (3, 0), (4, 0)]);
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn far_cells_read_back(pattern in any_pattern(), rule in any_rule(1..=2)) {
        let pattern = pattern.with_rule(rule).with_name("far").with_comment("apart");
        for format in [Format::Macrocell, Format::Rle] {
            let back = read(&written(&pattern, format).0);
            prop_assert_eq!((set(&back), back.name()), (set(&pattern), Some("far")));
            prop_assert_eq!(back.comments().collect::<Vec<_>>(), ["apart"]);
            prop_assert_eq!(back.rule.to_golly(), pattern.rule.to_golly());
        }
    }

    #[test]
    fn reshaping_moves_each_cell(pattern in any_pattern(), (dx, dy) in (-99..99_i64, -(1_i64 << 50)..1 << 50)) {
        let (frame, all) = (pattern.frame, set(&pattern));
        let image = |of: &dyn Fn(i64, i64) -> (i64, i64)| -> Set {
            all.iter().map(|(x, y)| of(x - frame.x, y - frame.y)).map(|(x, y)| (x + frame.x, y + frame.y)).collect()
        };
        let (right, bottom) = (frame.width - 1, frame.height - 1);
        let mirrored = |mirror| set(&pattern.clone().reflected(mirror).unwrap());
        let turned = |turns| set(&pattern.clone().rotated(turns).unwrap());
        prop_assert_eq!(set(&pattern.clone().shifted(dx, dy).unwrap()), image(&|x, y| (x + dx, y + dy)));
        prop_assert_eq!(mirrored(Mirror::LeftRight), image(&|x, y| (right - x, y)));
        prop_assert_eq!(mirrored(Mirror::UpDown), image(&|x, y| (x, bottom - y)));
        prop_assert_eq!(mirrored(Mirror::Diagonal), image(&|x, y| (y, x)));
        prop_assert_eq!(mirrored(Mirror::Antidiagonal), image(&|x, y| (bottom - y, right - x)));
        prop_assert_eq!(turned(1), image(&|x, y| (bottom - y, x)));
        prop_assert_eq!(turned(6), image(&|x, y| (right - x, bottom - y)));
        prop_assert_eq!(turned(-1), image(&|x, y| (y, right - x)));
        let inside = all.iter().copied().filter(|&(x, y)| (dx..dx + 5000).contains(&x) && (-9..11).contains(&y));
        prop_assert_eq!(set(&pattern.clone().cropped(dx, -9, 5000, 20).unwrap()), inside.collect::<Set>());
    }

    #[test]
    fn combining_is_as_for_sets(a in any_pattern(), b in any_pattern()) {
        let (own, other) = (set(&a), set(&b));
        prop_assert_eq!(set(&a.clone().union(&b).unwrap()), &own | &other);
        prop_assert_eq!(set(&a.clone().intersection(&b).unwrap()), &own & &other);
        prop_assert_eq!(set(&a.clone().difference(&b).unwrap()), &own - &other);
        prop_assert_eq!(set(&a.symmetric_difference(&b).unwrap()), &own ^ &other);
    }

    #[test]
    fn an_overview_loses_no_cell(pattern in any_pattern(), (width, height) in (1..50_usize, 1..50_usize)) {
        let overview = pattern.overview(width, height);
        prop_assert!(overview.width() <= width && overview.height() <= height);
        let total: f64 = (0..height).flat_map(|y| (0..width).map(move |x| (x, y))).map(|(x, y)| overview.density(x, y)).sum();
        prop_assert_eq!((total * (overview.scale() as f64).powi(2)).round(), pattern.population() as f64);
    }

    #[test]
    fn a_mirror_image_evolves_as_the_original_does(
        board in any_board(1..=20_usize, 1..=20_usize),
        rule in any_rule(1..=2),
        mirror in select(&MIRRORS[..]),
    ) {
        let mut original = Pattern::from(board).with_rule(rule);
        let Ok(mut image) = original.clone().reflected(mirror) else {
            prop_assert!(original.rule.radius() > 1 && original.rule.neighbourhood().lean() != 0);
            return Ok(());
        };
        original.step(2).and(image.step(2)).unwrap();
        prop_assert_eq!(cells(&image), cells(&original.reflected(mirror).unwrap()));
    }
}
