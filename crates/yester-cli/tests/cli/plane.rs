use serde_json::json;

use crate::{GLIDER, cells, file_names, yester, yester_in};

const R_PENTOMINO: &str = "b2o$2o$bo!";
const FLOOD: &str = "x = 1, y = 1, rule = B12345678/S012345678\no!";

#[test]
fn each_engine_gives_the_same_file_within_a_tiny_cap() {
    let want = yester("run - -n 3001", R_PENTOMINO).out;
    for engine in ["auto", "tiles", "hashlife"] {
        assert_eq!(
            yester(&format!("run - -n 3001 --engine {engine} --memory 200K"), R_PENTOMINO).out,
            want
        );
    }
}

#[test]
fn a_huge_result_is_counted_saved_and_drawn() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line: &str, input: &str| yester_in(folder.path(), line, input);
    let population = json!((2_u128 << 40 | 1).pow(2).to_string());
    assert_eq!(
        run("run - -n 2^40 -o a.MC.gz -o a.png -o a.svg --json", FLOOD).json()["population"],
        population
    );
    let printed = run("run a.MC.gz -n 0", "");
    assert!(printed.out.starts_with("[M2]") && printed.err.contains("macrocell"));
    assert_eq!(run("info - -n 0 --json", &printed.out).json()["population"], population);
    run("run a.MC.gz -n 0 -o a.rle", "").assert_fails(2, "macrocell");
    assert_eq!(file_names(folder.path()), ["a.MC.gz", "a.png", "a.svg"]);
    let picture = image::open(folder.path().join("a.png")).unwrap().into_rgb8();
    assert_eq!(
        (picture.width(), picture[(0, 0)].0, picture[(500, 500)].0),
        (1057, [0x0B, 0x10, 0x20], [0x7D, 0xD3, 0xFC])
    );
}

#[test]
fn the_population_is_tabled_and_plotted() {
    let folder = tempfile::tempdir().unwrap();
    let table = |options: &str| {
        let ran =
            yester_in(folder.path(), &format!("run - --population p.csv {options}"), R_PENTOMINO);
        assert!(!cells(&ran.out).is_empty(), "{}", ran.err);
        std::fs::read_to_string(folder.path().join("p.csv")).unwrap()
    };
    assert_eq!(table("-n 3"), "generation,population\n0,5\n1,6\n2,7\n3,9\n");
    assert_eq!(table("-n 1103 --every 1e3"), "generation,population\n0,5\n1000,156\n1103,116\n");
    assert_eq!(table("-n 2^30 --population p.png --population p.svg").lines().count(), 4098);
    assert_eq!(image::open(folder.path().join("p.png")).unwrap().width(), 1200);
    assert!(std::fs::read_to_string(folder.path().join("p.svg")).unwrap().contains(">1e9</text>"));
}

#[test]
fn frames_of_a_long_run_are_numbered_in_order() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(yester_in(folder.path(), "run - -n 25e5 --every 1e6 -o f%d.png", GLIDER).status, 0);
    assert_eq!(file_names(folder.path()), ["f0.png", "f1.png", "f2.png", "f3.png"]);
    let glider = |name: &str| {
        let picture = image::open(folder.path().join(name)).unwrap().into_rgb8();
        picture.enumerate_pixels().find(|pixel| *pixel.2 != picture[(0, 0)]).unwrap().0
    };
    assert_eq!(
        ["f0.png", "f1.png", "f3.png"].map(glider),
        [16, 16 + 250_000 / 512, 16 + 625_000 / 512]
    );
}

#[test]
fn info_says_what_a_pattern_is() {
    let fields = |input: &str, names: &[&str]| {
        let info = yester("info - -n 5000 --json", input).json();
        json!(names.iter().map(|&name| &info[name]).collect::<Vec<_>>())
    };
    let ship = fields(GLIDER, &["kind", "period", "velocity", "displacement", "apgcode"]);
    assert_eq!(ship, json!(["spaceship", 4, "c/4 diagonal", [1, 1], "xq4_153"]));
    let ash =
        fields(R_PENTOMINO, &["kind", "settles_at", "final_kind", "final_population", "apgcode"]);
    assert_eq!(ash, json!(["settles", 1103, "scattered", 116, null]));
    assert_eq!(fields("o?o!", &["kind", "population"]), json!([null, 2]));
    assert!(yester("info - --time 0.05", FLOOD).out.contains("unknown"));
}

#[test]
fn what_cannot_be_done_is_said() {
    for (line, input, cause) in [
        (
            "run - -n 1e6 --rule B2/S --engine tiles --memory 1M",
            "2o$bo$obo!",
            "may use, which is 1 MB",
        ),
        ("run - --memory 64", GLIDER, "unit"),
        ("run - --engine quick", GLIDER, "auto, tiles or hashlife"),
        ("run - --engine hashlife --rule Bosco", GLIDER, "radius 5"),
        ("run --random 9x9 --engine tiles", "", "--edges open"),
        ("run - -n 2^63", GLIDER, "2^60"),
        ("run - --every 2", GLIDER, "--population"),
        ("run - --population p.gif", GLIDER, ".csv"),
        ("run - -o a.png.gz", GLIDER, ".mc"),
    ] {
        yester(line, input).assert_fails(2, cause);
    }
}
