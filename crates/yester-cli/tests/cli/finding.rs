//! `find`, `census`, `--keep` and `--rule-range`.

use std::fs;

use yester::Pattern;

use crate::{GLIDER, yester, yester_in};

const BLINKER: &str = "0 a 0\nb 1 b\n0 a 0\n\n0 -a 0\n-b 1 -b\n0 -a 0";

#[test]
fn a_ship_is_found_with_its_files_and_a_narrower_box_is_impossible() {
    let folder = tempfile::tempdir().unwrap();
    let line = "find --size 16x5 --period 3 --shift 0,-1 --json -o ship.rle -o ship.gif";
    let answer = yester_in(folder.path(), line, "").json();
    assert_eq!((&answer["status"], &answer["population"]), (&"found".into(), &25.into()));
    let info = yester_in(folder.path(), "info ship.rle --json", "").json();
    assert_eq!((&info["displacement"], &info["apgcode"]), (&[0, -1].into(), &answer["apgcode"]));
    assert!(fs::read(folder.path().join("ship.gif")).unwrap().starts_with(b"GIF"));

    let ran = yester("find --size 15x5 --period 3 --shift 0,-1 --json", "");
    assert_eq!((ran.status, &ran.json()["limits"]), (3, &"box".into()));
    yester("find --size 5x5 --period 3", "").assert_fails(3, "fits in a 5x5 box");
    yester("find --size 31x8 --period 5 --shift 0,-1 --work 1000", "")
        .assert_fails(4, "work ran out");
}

#[test]
fn answers_are_counted_listed_and_limited() {
    assert_eq!(yester("find --size 4x4 --count", "").out, "82\n");
    assert_eq!(yester("find - --all", BLINKER).out.matches('!').count(), 2);
    let some = yester("find --size 5x5 --all --limit 3 --json", "").json();
    assert_eq!((some["starts"].as_array().unwrap().len(), &some["count"]), (3, &3.into()));
    let none = yester("find --size 3x3 --period 3 --count --json", "");
    assert_eq!((none.status, &none.json()["count"]), (3, &0.into()));
    let largest = yester("find --size 5x5 --largest --json", "").json();
    assert_eq!((&largest["population"], &largest["largest"]), (&16.into(), &true.into()));
}

#[test]
fn waived_cells_bring_every_generation() {
    assert_eq!(
        yester("find - --json", "1\n\n1'").json()["generations"].as_array().unwrap().len(),
        2
    );
    assert!(yester("find -", "1\n\n1'").out.contains("#C Generation 1"));
}

#[test]
fn a_search_that_makes_no_sense_names_its_cause() {
    yester("find -", "0 0\n0 0 a").assert_fails(2, "line 2, column 5");
    yester("find -", GLIDER).assert_fails(2, "not a pattern file");
    yester("find --size 4000x4000 --period 9", "").assert_fails(2, "of memory");
    yester("find --size 4x4 --shift up", "").assert_fails(2, "such as 0,-1");
    yester("find --period 2", "").assert_fails(2, "--size");
}

#[test]
fn a_search_goes_on_from_its_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let find = |more| {
        yester_in(folder.path(), &format!("find --size 6x6 --count --checkpoint c{more}"), "")
    };
    find(" --work 1000 --threads 1").assert_fails(4, "the number of patterns is at least");
    find(" --period 2").assert_fails(2, "the period is");
    assert_eq!(find("").out, "3927\n");
}

#[test]
fn kept_cells_hold_all_the_way_back() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("block.rle"), "2o$2o!").unwrap();
    let back = |options, target| {
        yester_in(folder.path(), &format!("back - --keep block.rle {options}"), target)
    };
    let mut now: Pattern = back("-n 6", "2o3bo$2o3bo!").out.parse().unwrap();
    for _ in 0..6 {
        assert!([(0, 0), (0, 1), (1, 0), (1, 1)].iter().all(|&(x, y)| now.get(x, y) == Some(true)));
        now.step(1).unwrap();
    }
    back("-n 1", GLIDER).assert_fails(2, "cell 0,0 is kept alive, but is dead in the target");
    back("--as gliders", GLIDER).assert_fails(2, "cannot be used with --keep");
}

#[test]
fn a_forum_pattern_comes_back_whole() {
    let marked = "#CXRLE Pos=0,0\nx = 5, y = 3, rule = LifeHistory\n2BA2B$.DBC$.E2AD!\n";
    assert_eq!(yester("run - -n 0", marked).out, marked);
    assert!(yester("run - -n 0 --rule Life", marked).out.contains("rule = B3/S23"));
}

#[test]
fn a_census_gives_a_soup_for_each_object() {
    let census = yester("census --soups 60 --seed ash --json", "").json();
    assert_eq!(
        census["objects"],
        yester("census --soups 60 --seed ash --threads 1 --json", "").json()["objects"]
    );
    let rarest = census["objects"].as_array().unwrap().last().unwrap();
    let (number, apgcode) = (&rarest["number"], rarest["apgcode"].as_str().unwrap());
    assert_eq!(rarest["soup"], yester(&format!("census --soup {number} --seed ash"), "").out);
    assert!(
        yester(&format!("census --soups 1 --first {number} --seed ash"), "").out.contains(apgcode)
    );

    let seeds = yester("census --soups 1e9 --rule Seeds --json", "");
    seeds.assert_fails(4, "the rule explodes");
    assert_eq!(seeds.json()["unsettled"].as_array().unwrap().len(), 8);
}

#[test]
fn a_rule_range_is_for_ever_or_for_some_generations() {
    let range = |options| {
        yester(&format!("info - --rule-range --json{options}"), "3o!").json()["rule_range"].clone()
    };
    assert_eq!(
        (&range("")["least"], range("")["generations"].is_null()),
        (&"B3i/S2i".into(), true)
    );
    assert_eq!(range(" -n 1")["generations"], 1);
    yester("info glider --rule-range --rule B2/S34H", "")
        .assert_fails(2, "--rule-range: a range holds");
}
