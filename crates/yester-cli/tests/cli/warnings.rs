//! What is said beside a result.

use crate::{GLIDER, yester, yester_in};

#[test]
fn an_option_that_does_nothing_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let said = |line: &str| {
        let ran = yester_in(folder.path(), line, GLIDER);
        assert_eq!(ran.status, 0, "{line}: {}", ran.err);
        ran.err
    };
    // With the last words it does something.
    for (line, option, remedy) in [
        ("run -", "--fps 5", " -o a.gif"),
        ("run - -o a.png", "--pause 1", " -o a.gif"),
        ("run - -o a.rle", "--cell-size 3", " -o a.svg"),
        ("run -", "--colours ink", " --population a.svg"),
        ("run - -o %d.png", "--fps 5", " -o a.apng"),
        ("back - -n 1", "--after 3", " -o a.gif"),
        ("back --text A -n 1", "--align right", " --text B"),
        ("map --size 20x20 -o a.txt", "--colours ink", " -o a.png"),
        ("run -", "--seed 3", ""),
        ("run - -n 0", "--engine tiles", ""),
        ("back - --count --margin 0 --outside any", "--seed 3", ""),
        ("map --size 20x20", "--connect", " --at 0,0"),
        ("map --size 20x20 --json", "--terrain a:1", " --cells"),
        ("map --size 20x20 -o a.csv", "--autotile", " --layer autotile"),
        ("map --size 20x20 -o a.tmx", "--distances", " --cells"),
        ("map --size 20x20 -o a.png", "--outlines", " -o a.tmj"),
        ("map --size 20x20", "--spawns 3", " -o a.png"),
        ("map --size 20x20 -o a.png", "--layer walls", " -o a.csv"),
    ] {
        let warning = format!("warning: {}: this does nothing", crate::words(option)[0]);
        assert!(said(&format!("{line} {option}")).contains(&warning), "{line} {option}");
        let useful =
            if remedy.is_empty() { line.into() } else { format!("{line} {option}{remedy}") };
        assert!(!said(&useful).contains("does nothing"), "{useful}");
    }
}

#[test]
fn a_rule_that_was_probably_meant_otherwise_is_pointed_out_wherever_it_is_given() {
    for line in [
        "run - --rule 4-/5-",
        "info - -n 0 --rule 4-/5-",
        "back - -n 1 --rule 4-/5-",
        "map --size 30x20 --fill 0.4 --rule 4-/5-",
        "map --size 30x20 --fill 0.4 --pass 1:4-/5-",
    ] {
        let said = yester(line, GLIDER).err;
        assert_eq!(said.matches("you probably mean M,1/4-/5-").count(), 1, "{line}: {said}");
    }
}

#[test]
fn the_advice_for_a_solid_logo_suits_the_colours() {
    let folder = tempfile::tempdir().unwrap();
    yester_in(folder.path(), "run - -n 0 -o logo.png --cell-size 1", &("12o$".repeat(12) + "!"));
    for (colours, advice) in
        [("night", "--photo FILE --invert shades"), ("ink", "--photo FILE shades")]
    {
        let line = format!("back logo.png -n 50 --work 1e4 -o a.gif --colours {colours}");
        let said = yester_in(folder.path(), &line, "").err;
        assert!(said.contains(advice), "{said}");
    }
}
