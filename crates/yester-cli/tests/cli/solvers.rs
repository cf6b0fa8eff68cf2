//! Outside programs: scripts that misbehave, and real solvers and a real proof checker.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::{GLIDER, Ran, cells, eventually, finish, spawn, yester, yester_in};

const HI: &str = "o3bob3o$o3bo2bo$5o2bo$o3bo2bo$o3bob3o!";

fn back_with(folder: &Path, solver: &str, options: &str, target: &str) -> Ran {
    let arguments = [&["back", "-", "--solver", solver][..], &crate::words(options)].concat();
    finish(spawn(folder, &arguments, target))
}

#[test]
fn a_solver_that_misbehaves_is_named_with_what_it_did() {
    for (solver, cause) in [
        ("no-such-solver", "\"no-such-solver\" could not be run"),
        ("sh -c 'echo out of luck >&2; kill -SEGV $$'", "out of luck"),
        ("sh -c 'echo s UNSATISFIABLE; exit 1'", "failed"),
        ("sh -c 'echo c thinking'", "gave no answer"),
        (r"C:\solvers\new.exe -q", r#""C:\solvers\new.exe" could not be run"#),
        ("sh -c 'echo s SATISFIABLE'", "no model"),
        ("sh -c 'echo s SATISFIABLE; echo v -1 0'", "wrong model"),
        ("sh -c 'echo s SATISFIABLE; echo v 99999999 0'", "no variable 99999999"),
        ("'unclosed", "quote"),
    ] {
        back_with(Path::new("."), solver, "-n 1", GLIDER).assert_fails(2, cause);
    }
}

#[test]
fn a_solver_that_stops_at_its_own_limit_has_given_up() {
    for script in ["echo s UNKNOWN", "echo c UNKNOWN", "echo INDETERMINATE; exit 1", "exit 124"] {
        for options in ["-n 1 --json", "--count --margin 1 --json"] {
            let ran = back_with(Path::new("."), &format!("sh -c '{script}'"), options, GLIDER);
            assert_eq!((ran.status, ran.json()["status"].as_str()), (4, Some("gave-up")));
            assert!(ran.out.contains("stopped at its own limit"), "{}", ran.out);
        }
    }
}

#[test]
fn the_variables_of_the_built_in_solver_change_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let back = |variables: &str| {
        let line = "back - -n 2 --threads 1 --encoding direct";
        let ran = crate::in_shell(folder.path(), &format!("{variables} \"$0\" \"$@\""), line, HI);
        (ran.status, ran.out, ran.err)
    };
    let usual = back("");
    for variables in [
        "CADICAL_PHASE=1 CADICAL_FORCEPHASE=1 CADICAL_REVERSE=1",
        "CADICAL_SHUFFLE=1 CADICAL_SEED=7 CADICAL_RESTARTINT=1 CADICAL_LUCKY=0",
        "CADICAL_VERBOSE=3 CADICAL_REPORT=1 CADICAL_CHECK=1",
        "CADICAL_API_TRACE=a CADICAL_LIDRUP_TRACE=b",
    ] {
        assert_eq!(back(variables), usual, "{variables}");
    }
    assert!(usual.0 == 0 && crate::file_names(folder.path()).is_empty());
}

#[test]
fn the_command_is_not_given_to_a_shell() {
    let folder = tempfile::tempdir().unwrap();
    back_with(folder.path(), "true ; touch made > also", "-n 1", GLIDER)
        .assert_fails(2, "no answer");
    assert!(crate::file_names(folder.path()).is_empty());
}

/// It hangs, and so does a child of its own, which it has by the time that `ready` exists.
const HANGS: &str = "sh -c 'sleep 600 & echo $$ $! > pids; mv pids ready; wait'";

fn assert_all_gone(folder: &Path) {
    let pids = fs::read_to_string(folder.join("ready")).unwrap();
    let is_running = |pid| {
        let state = Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
        !state.trim_ascii().is_empty() && !state.trim_ascii().starts_with(b"Z")
    };
    assert!(eventually(|| !pids.split_whitespace().any(is_running)));
}

#[test]
fn a_solver_that_hangs_is_killed_with_its_children() {
    let folder = tempfile::tempdir().unwrap();
    // On a slow machine the time may be up before the solver has its child, so it is doubled.
    assert!((0..10).any(|power| {
        let options = format!("-n 1 --time {}", f64::from(1 << power) / 4.0);
        let ran = back_with(folder.path(), HANGS, &options, GLIDER);
        assert_eq!(ran.status, 4, "{}", ran.err);
        folder.path().join("ready").exists() && ran.err.contains("before the solver")
    }));
    assert_all_gone(folder.path());

    for signal in ["INT", "TERM", "HUP"] {
        let folder = tempfile::tempdir().unwrap();
        let child = spawn(folder.path(), &["back", "-", "-n", "1", "--solver", HANGS], GLIDER);
        assert!(eventually(|| folder.path().join("ready").exists()));
        crate::signals::send(signal, &child);
        assert_eq!(finish(child).status, 130);
        assert_all_gone(folder.path());
    }
}

#[test]
#[ignore = "needs glucose and kissat on the PATH"]
fn real_solvers_give_both_answers() {
    // Behind `env`, Glucose cannot be known by its name.
    for solver in ["glucose", "glucose -model", "env glucose", "kissat", "kissat --sat"] {
        let back = |options, target| back_with(Path::new("."), solver, options, target);
        for options in ["-n 2", "-n 2 --encoding naive", "-n 2 --encoding tree"] {
            let start = back(options, HI);
            assert_eq!(cells(&yester("run - -n 2", &start.out).out), cells(HI), "{}", start.err);
        }
        back("-n 2 --margin 0", HI).assert_fails(3, "outside solver");
        assert_eq!(back("--count", "[[1,1],[1,1]]").out, "5\n");
        let find = |options| {
            finish(spawn(
                Path::new("."),
                &[&["find", "--solver", solver][..], &crate::words(options)].concat(),
                "",
            ))
        };
        assert_eq!(find("--size 3x3 --period 2 --count").out, "2\n");
        find("--size 4x4 --period 3").assert_fails(3, "outside solver");
    }
    back_with(Path::new("."), "kissat --conflicts=10", "-n 5", HI).assert_fails(4, "own limit");
}

#[test]
#[ignore = "needs rate on the PATH"]
fn an_outside_checker_accepts_the_proof_and_only_for_its_formula() {
    let folder = tempfile::tempdir().unwrap();
    let verifies = |formula| {
        let checker = Command::new("rate").args([formula, "p.drat"]).current_dir(&folder).output();
        String::from_utf8(checker.unwrap().stdout).unwrap().contains("s VERIFIED")
    };
    let back = |options: &str| yester_in(folder.path(), &format!("back - {options}"), HI).status;
    assert_eq!(back("-n 1 --margin 2 --dimacs possible.cnf --no-search"), 0);
    for question in [
        "-n 1 --edges dead",
        "-n 3 --margin 0",
        "-n 2 --margin 0 --encoding tree",
        "-n 1 --max-population 12",
        "-n 1 --symmetry left-right --encoding naive",
        "-n 1 --rule B/S01 --outside any",
    ] {
        assert_eq!(back(&format!("{question} --dimacs f.cnf --proof p.drat")), 3, "{question}");
        assert!(verifies("f.cnf") && !verifies("possible.cnf"), "{question}");
    }
    for question in ["--size 4x4 --period 3", "--size 5x5 --min-population 17 --encoding tree"] {
        let line = format!("find {question} --dimacs f.cnf --proof p.drat");
        assert_eq!(yester_in(folder.path(), &line, "").status, 3, "{question}");
        assert!(verifies("f.cnf") && !verifies("possible.cnf"), "{question}");
    }
}
