//! The small files in `tests/cases`, each with one quirk, against their tables.

use std::path::Path;

use crate::{Ran, cells, finish, spawn};

fn table(text: &str) -> impl Iterator<Item = Vec<&str>> {
    text.lines().skip(1).map(|line| line.split('\t').collect())
}

fn yester(arguments: &[&str]) -> Ran {
    finish(spawn(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases"), arguments, ""))
}

/// The live cells as `x,y` pairs, moved so that their box starts at 0,0.
fn normalised(text: &str) -> String {
    let cells = cells(text);
    let Some(&(_, top)) = cells.first() else { return "EMPTY".into() };
    let left = cells.iter().map(|cell| cell.0).min().unwrap();
    cells.iter().map(|(x, y)| format!("{},{}", x - left, y - top)).collect::<Vec<_>>().join(" ")
}

#[test]
fn files_load_or_are_refused_with_their_cause() {
    let causes = [
        "Generations",
        "Klein",
        "don't-care",
        "too large",
        "differ",
        "empty",
        "not defined",
        "not a cell state",
        "which mark is live",
    ];
    for row in table(include_str!("../cases/index.tsv")) {
        let [file, rule, expected, quirk] = row[..] else { panic!("{row:?}") };
        let ran = yester(&["run", file, "-n", "0"]);
        if expected.starts_with("ERROR") {
            ran.assert_fails(2, causes.iter().find(|&cause| expected.contains(cause)).unwrap());
            continue;
        }
        assert_eq!(normalised(&ran.out), expected, "{file}");
        assert!(!quirk.contains("(warns)") || ran.err.contains("warning"), "{file}");
        let stated = if rule == "-" { "B3/S23" } else { rule };
        assert_eq!(yester(&["info", file, "--json"]).json()["rule"], stated, "{file}");
    }
}

#[test]
fn files_step_to_their_expected_cells() {
    for row in table(include_str!("../cases/steps.tsv")) {
        let [file, rule, board, steps, expected, _] = row[..] else { panic!("{row:?}") };
        let edges = board.split(' ').next().unwrap();
        let out = yester(&["run", file, "--rule", rule, "--edges", edges, "-n", steps]).out;
        let actual = match edges {
            "open" => normalised(&out),
            _ => out.replace("],[", "/").replace(['[', ']', ',', '\n'], ""),
        };
        assert_eq!(actual, expected, "{row:?}");
    }
}
