use proptest::prelude::*;

mod trees;

use super::*;
use crate::testing::{any_board, any_rule, cases, cells, pattern as read, rule};

fn written(pattern: &Pattern, format: Format) -> (String, Vec<String>) {
    let mut bytes = Vec::new();
    let warnings = pattern.write(format, &mut bytes).unwrap();
    (String::from_utf8(bytes).unwrap(), warnings.iter().map(ToString::to_string).collect())
}

#[test]
fn a_glider_is_the_same_however_it_was_saved() {
    let rle = "#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n";
    let plaintext = "!Name: Glider\n.O\n..O\nOOO\n";
    let rows = "[[0, 1, 0],\n [0, 0, 1],\n [1, 1, 1]]\n";
    let others = [
        ".*.\n..*\n***",
        "bo$2bo$3o! and a remark",
        "board = np.array([[0 1 0]\n [0 0 1]\n [1 1 1]], dtype=uint8);",
        "# a glider\n((False, True, False), (0., 0.0, 1.), ('1', \"1\", true),)",
        "['.#.', '..#', '###']",
        "#Life 1.05\n#N\n#P 1 0\n*\n.*\n#P 0 2\n***",
        "#P 0 0\n.*\n..*\n***",
        "[M2] (golly 4.2)\n#R B3/S23\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2",
    ];
    for text in [rle, plaintext, rows].iter().chain(&others) {
        let utf16 = |unit: fn(u16) -> [u8; 2]| {
            format!("\u{FEFF}{text}").encode_utf16().flat_map(unit).collect()
        };
        let saved: [Vec<u8>; 9] = [
            text.to_string().into(),
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            text.replace(' ', "\u{A0}").into(),
            format!("\u{FEFF}\n\n{text}\n\n").into(),
            format!("```rle\n{text}\n```\n").into(),
            format!("    {}", text.replace('\n', "  \n    ")).into(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
        ];
        for bytes in saved {
            let loaded =
                Reader::new().read(&bytes).unwrap_or_else(|error| panic!("{bytes:?}: {error}"));
            assert_eq!(cells(&loaded.pattern), [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)], "{text}");
            assert_eq!((loaded.pattern.width(), loaded.pattern.height()), (3, 3));
            assert_eq!(loaded.warnings, []);
        }
    }
}

#[test]
fn errors_name_the_cause_and_the_place() {
    for (text, place, says) in [
        ("x = 3, y = 3\nbo$2bz!", Some((2, 6)), "'z'"),
        ("x = 3, y = 3, rule = B3/S29\no!", Some((1, 27)), "0 to 8"),
        ("x = 3, y = 3, rule = B3/S23 3o!", Some((1, 22)), "new line"),
        ("x = 3, y = 3 3o!", Some((1, 14)), "line of its own"),
        ("x = -3, y = 3\no!", Some((1, 5)), "a width"),
        ("x = 1, y = 1\n0o!", Some((2, 1)), "at least 1"),
        ("x = 1, y = 1\no2!", Some((2, 2)), "a count with no"),
        ("x = 1, y = 1\nAB!", Some((2, 2)), "multi-state"),
        ("x = 1, y = 1\nBA!", Some((2, 2)), "multi-state"),
        ("x = 1, y = 1\no\nx = 1, y = 1\no!", Some((3, 1)), "second header"),
        ("x = 1, y = 1, rule = B3/S23:T0,8\no!", Some((1, 29)), "tube"),
        ("x = 1, y = 1, rule = B3/S23:T8+1,8\no!", Some((1, 29)), "shifted"),
        ("x = 9, y = 1, rule = B3/S23:P4,4\n9o!", None, "off the 4x4 board"),
        ("#C yester edges=round\nx = 1, y = 1\no!", Some((1, 17)), "open, dead, live or wrap"),
        ("!\n.O\n.X", Some((3, 2)), "'X'"),
        ("[[0,1],\n [2,0]]", Some((2, 3)), "value 2"),
        ("[[0,1],[10]]", Some((1, 9)), "value 10"),
        ("[[0,1],[1]]", Some((1, 8)), "row 2 has 1"),
        ("[[0,,1]]", Some((1, 5)), "a cell"),
        ("[[0,1],[1,0]", Some((1, 1)), "never closed"),
        ("[[0,1]] [[1,0]]", Some((1, 9)), "end of the file"),
        ("[[0, ..., 1]]", Some((1, 6)), "cells are missing"),
        ("[0,1]", Some((1, 2)), "list of rows"),
        ("[[[0]]]", Some((1, 3)), "two levels"),
        ("[[]]", Some((1, 1)), "empty"),
        (" \n", None, "empty"),
        ("#Life 1.06\n0 0", None, "Life 1.06"),
        ("#Life 1.05\n#P 0 0\n.*\n*o", Some((4, 2)), "'*' for a live one"),
        ("#Life 1.05\n#P 0\n*", Some((2, 5)), "expected"),
        ("[M2]\n*$\n4 1 0 0 2", Some((3, 9)), "not defined"),
        ("[M2]\n*$\n5 1 0 0 0", Some((3, 3)), "has level 3"),
        ("[M2]\n*$\n4 1 0 0", Some((3, 8)), "a child"),
        ("[M2]\n.........*$", Some((2, 9)), "8 columns"),
        ("[M2]\n$$$$$$$$*$", Some((2, 9)), "8 rows"),
        ("[M2]\n1 0 2 0 0", Some((2, 5)), "multi-state"),
        ("hello", None, "not recognised"),
    ] {
        let error = text.parse::<Pattern>().unwrap_err();
        assert!(error.to_string().contains(says), "{text}: {error}");
        let found =
            if let Error::Parse(at) = &error { Some((at.line(), at.column())) } else { None };
        assert_eq!(found, place, "{text}: {error}");
    }
}

#[test]
fn a_pattern_lands_on_a_board_where_golly_puts_it() {
    assert_eq!(cells(&read("x = 3, y = 1, rule = B3/S23:T8,6\no!")), [(3, 3)]);
    assert_eq!(cells(&read("#CXRLE Pos=-4,-2\nx = 1, y = 1, rule = B3/S23:T8,6\no!")), [(0, 1)]);
    assert_eq!(cells(&read("x = 0, y = 0, rule = B3/S23:P8,6\no!")), [(0, 0)]);
    assert_eq!(
        cells(&read("#P -7 9\nx = 3, y = 1\no!").centred(8, 6, Edges::Dead).unwrap()),
        [(3, 3)]
    );
    assert!(read("3o!").centred(2, 9, Edges::Dead).unwrap_err().to_string().contains("3x1"));
}

#[test]
fn a_header_is_never_allocated() {
    let pattern = read("x = 999999999999, y = 999999999999\n5$o!");
    assert_eq!(
        pattern.to_rle().unwrap(),
        "#CXRLE Pos=0,0\nx = 999999999999, y = 999999999999, rule = B3/S23\n5$o!\n"
    );
    assert!(matches!(pattern.write(Format::Rows, Vec::new()), Err(Error::TooLarge(_))));
}

#[test]
fn a_given_rule_replaces_one_that_yester_does_not_run() {
    let reader = Reader::new().rule(rule("B2/S"));
    let pattern = reader.read(b"x = 1, y = 1, rule = B2-a/S12:T5\no!").unwrap().pattern;
    assert_eq!((pattern.rule(), pattern.edges(), pattern.width()), (&rule("B2/S"), Edges::Wrap, 5));
}

#[test]
fn what_golly_cannot_express_goes_in_a_comment_with_a_warning() {
    let pattern = read("o!").with_rule(rule("H,2/3/4")).with_edges(Edges::Live).unwrap();
    let (text, warnings) = written(&pattern, Format::Rle);
    assert_eq!(text, "#C yester rule=H,2/3/4 edges=live\nx = 1, y = 1, rule = H,2/3/4:P1,1\no!\n");
    assert_eq!(warnings.len(), 2);

    let mut hole = read("o!").with_rule(rule("B0/S"));
    hole.step(1).unwrap();
    let (text, warnings) = written(&hole, Format::Rle);
    assert_eq!(text, "#CXRLE Pos=-1,-1\n#C yester background=1\nx = 3, y = 3, rule = B0/S\n!\n");
    assert!(warnings[0].contains("live background"));
    assert_eq!(read(&text).population(), 9);
}

#[test]
fn names_and_comments_stay_text() {
    let pattern = read("#C first\n#O second\no!").with_name("a\nx = 9, y = 9\r9o!\u{1B}");
    for format in [Format::Rle, Format::Plaintext] {
        let back = read(&written(&pattern, format).0);
        assert_eq!((back.name(), back.population()), (Some("a x = 9, y = 9 9o!"), 1));
        assert_eq!(back.comments().collect::<Vec<_>>(), ["first", "second"]);
    }
}

#[test]
fn undecided_cells_survive_every_format() {
    let pattern = read("2o2?$?obo!");
    for format in [Format::Rle, Format::Plaintext, Format::Rows] {
        assert!(read(&written(&pattern, format).0).to_rle().unwrap().ends_with("\n2o2?$?obo!\n"));
    }
    assert!(pattern.clone().step(0).unwrap_err().to_string().contains("cell 2,0"));
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn what_is_written_reads_back(
        board in any_board(1..=140_usize, 1..=6_usize),
        rule in any_rule(1..=2),
        open in any::<bool>(),
    ) {
        let mut pattern = Pattern::from(board).with_rule(rule);
        if open {
            pattern.edges = Edges::Open;
            pattern.step(1).unwrap();
        }
        let states = |of: &Pattern| of.frame.cells().map(|(x, y)| of.get(x, y)).collect::<Vec<_>>();
        let back = read(&written(&pattern, Format::Macrocell).0);
        prop_assert_eq!((cells(&back), back.edges, back.background), (cells(&pattern), pattern.edges, pattern.background));
        for format in [Format::Rle, Format::Plaintext] {
            let (text, _) = written(&pattern, format);
            let back = read(&text);
            prop_assert_eq!((back.frame, back.edges, back.background), (pattern.frame, pattern.edges, pattern.background));
            prop_assert_eq!(states(&back), states(&pattern));
            prop_assert_eq!(back.rule.to_golly(), pattern.rule.to_golly());
        }
        prop_assert!(pattern.to_rle().unwrap().lines().all(|line| line.len() <= 70 || line.contains('=')));
        if !pattern.frame.is_empty() {
            prop_assert_eq!(states(&read(&written(&pattern, Format::Rows).0)), states(&pattern));
        }
    }

    #[test]
    fn any_text_is_read_or_refused(
        start in "(x = 2, y = 2\n|x=1,y=1,rule=b3/s23:T|#C yester |#CXRLE Pos=|!|\\[\\[|#Life 1.05\n#P |\\[M2\\]\n\\*\\$\n4 |)",
        rest in "[-0-3bo$!?.O*,#'é\n \\[\\]]{0,14}",
    ) {
        if let Ok(pattern) = format!("{start}{rest}").parse::<Pattern>() {
            prop_assert_eq!(read(&pattern.to_rle().unwrap()).to_rle().unwrap(), pattern.to_rle().unwrap());
        }
    }
}
