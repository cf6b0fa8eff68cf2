use std::cell::RefCell;
use std::io::Write;

use base64::Engine;
use proptest::prelude::*;
use serde_json::{Value, json};

use super::cells;
use crate::session::{Reply, Studio, StudioError, StudioSearch, Teamwork};
use crate::testing::cases;
use crate::{Cancel, Control, Pattern};

/// HI, two generations back.
const LINK_OF_VERSION_1: &str = "1.eNpVjLEOgkAQRP9l6jUq2GBigTaeraWx0HMxxOUkx17UEP7dhY5uZt7M9NBahbHF0YEQ06T3-fKc5eb58eTOgnfLwWwVb43xy4oWayqouBI8i1ijR2Svc3Svddx-0ym6l2t-h2rzKcsdBkKn3BrLTHkOdhmSyPAHOtIp4w";

fn ask(studio: &Studio, route: &str, fields: Value) -> Result<Reply, StudioError> {
    studio.answer(route, "", fields.to_string().as_bytes(), &Control::new())
}

fn object(studio: &Studio, route: &str, fields: Value) -> Value {
    let Reply::Json(object) = ask(studio, route, fields).unwrap() else { panic!("{route}") };
    object
}

fn search(studio: &Studio, route: &str, fields: Value) -> Box<StudioSearch> {
    let Reply::Search(search) = ask(studio, route, fields).unwrap() else { panic!("{route}") };
    search
}

fn timeline(studio: &Studio, start: &str, steps: u32) -> Value {
    object(studio, "restore", json!({"start": start, "steps": steps}))["timeline"].take()
}

/// Generation 0 of a timeline.
fn present(made: &Value) -> Pattern {
    let mut pattern: Pattern = made["start"].as_str().unwrap().parse().unwrap();
    pattern.step(made["steps"].as_u64().unwrap()).unwrap();
    pattern
}

#[test]
fn the_timeline_that_was_used_longest_ago_is_forgotten() {
    let studio = Studio::new();
    let row = |cells: u32| timeline(&studio, &format!("{cells}o!"), 0);
    let frame = |id: &Value| ask(&studio, "frame", json!({"timeline": id, "generation": 0}));
    let ids: Vec<_> = (2..10).map(row).collect();
    frame(&ids[0]).unwrap();
    row(10);
    assert!(frame(&ids[0]).is_ok());
    assert!(matches!(frame(&ids[1]), Err(StudioError::Forgotten)));
    assert_eq!(timeline(&Studio::small(), "3o!", 0), ids[1]);
}

#[test]
fn an_edit_changes_only_cells_that_are_on_the_board() {
    let studio = Studio::new();
    let edit = json!({
        "timeline": timeline(&studio, "[[1,1,0],[1,1,0]]", 0), "generation": 5,
        "live": [[2, 0], [3, 0], [0, -1]], "dead": [[0, 0]], "rule": "HighLife",
    });
    let edited = object(&studio, "edit", edit);
    assert!(present(&edited).cells().eq([(1, 0), (2, 0), (0, 1), (1, 1)]));
    assert_eq!((&edited["rule"], &edited["edges"]), (&json!("B36/S23"), &json!("dead")));
}

#[test]
fn a_shell_reads_the_users_text_back_from_the_command() {
    let text = "-it's $HOME `a` \\ \"b\" !";
    let made = object(&Studio::new(), "text", json!({"text": text}));
    let words = shlex::split(made["command"].as_str().unwrap()).unwrap();
    assert_eq!(words, ["yester", "back", &format!("--text={text}")]);
}

#[test]
fn a_video_has_a_command_but_no_download() {
    let studio = Studio::new();
    let fields = json!({"timeline": timeline(&studio, "3o!", 2), "generation": 3, "format": "mp4"});
    let command = object(&studio, "command", fields.clone())["command"].take();
    assert!(command.as_str().unwrap().ends_with("| yester run - -n 5 --hold 2 -o yester.mp4"));
    let error = ask(&studio, "download", fields).unwrap_err();
    assert_eq!(error.to_string(), "only yester run writes video and frames");
}

#[test]
fn a_small_studio_gives_the_same_or_asks_for_the_full_one() {
    let (small, full) = (Studio::small(), Studio::new());
    for fields in [json!({"text": "Añb\nЖ"}), json!({"text": "A", "font": "tall"})] {
        assert_eq!(object(&small, "text", fields.clone()), object(&full, "text", fields));
    }
    for (route, fields) in [
        ("text", json!({"text": "你"})),
        ("text", json!({"text": "A", "font": "unifont"})),
        ("qr", json!({"text": "A"})),
    ] {
        assert!(matches!(ask(&small, route, fields), Err(StudioError::NeedsFull)));
    }
}

#[test]
fn a_bad_request_names_its_field() {
    let studio = Studio::new();
    let id = timeline(&studio, "3o!", 0);
    for (route, fields, status, cause) in [
        ("random", json!({"size": [9, 1.5], "density": 0.5}), 422, "size[1]"),
        ("back", json!({"timeline": id}), 422, "either `reach` or `as`"),
        ("download", json!({"timeline": id, "generation": 0, "format": "gif", "a": 1}), 422, "`a`"),
        (
            "download",
            json!({"timeline": id, "generation": 0, "format": "gif", "pause": -1}),
            400,
            "pause",
        ),
        ("qr", json!({"text": "A", "as": "a"}), 422, "as: "),
        ("a", json!({}), 404, "route"),
    ] {
        let error = ask(&studio, route, fields).unwrap_err();
        assert!(error.status() == status && error.to_string().contains(cause), "{error}");
    }
    let error = studio.answer("photo", "steps=1.5", b"", &Control::new()).unwrap_err();
    assert!(error.to_string().starts_with("steps: "), "{error}");
}

/// Runs a search until it has told of a best that `is_enough`, and gives each such line's best.
fn bests(studio: &Studio, search: &StudioSearch, is_enough: fn(&Value) -> bool) -> Vec<Value> {
    let (cancel, bests) = (Cancel::new(), RefCell::new(Vec::new()));
    let on_progress = |line: &Value| {
        bests.borrow_mut().extend(line.get("best").cloned());
        if line.get("best").is_some_and(is_enough) {
            cancel.cancel();
        }
    };
    search.run(studio, &Control::new().threads(1).cancel_on(&cancel), &on_progress).unwrap();
    bests.into_inner()
}

#[test]
fn a_search_tells_each_longer_past_in_full() {
    let studio = Studio::new();
    let word = object(&studio, "text", json!({"text": "HI"}));
    let fields = json!({"timeline": word["timeline"], "reach": "deepest", "time": 3600});
    let bests =
        bests(&studio, &search(&studio, "back", fields), |it| it["steps"].as_u64() > Some(2));
    assert!(
        !bests.is_empty() && bests.is_sorted_by(|a, b| a["steps"].as_u64() < b["steps"].as_u64())
    );
    assert!(bests.iter().all(|best| cells(&present(best)) == cells(&present(&word))));
}

#[test]
fn a_poor_likeness_is_not_called_a_success() {
    let studio = Studio::new();
    let fields = json!({"timeline": timeline(&studio, "o$2o!", 0), "as": "shimmer", "time": 1e-9});
    let answer = search(&studio, "back", fields).run(&studio, &Control::new(), &|_| {}).unwrap();
    assert!(answer["poor"] == true && answer["message"].to_string().contains("hard to make out"));
}

#[test]
fn workers_that_share_nothing_race_to_a_proof() {
    let studios = [Studio::small(), Studio::small()];
    let [dealer, racer] = studios.each_ref().map(|studio| {
        let id = timeline(studio, "[[1]]", 0);
        search(studio, "back", json!({"timeline": id, "reach": "deepest", "time": 3600}))
    });
    let (control, mut race) = (Control::new().threads(1), dealer.race(&Control::new()).unwrap());
    assert_eq!(dealer.teamwork(), Teamwork::Race);
    while !race.is_finished() {
        let share = race.deal(1).unwrap().remove(0);
        race.merge(&racer.run_share(&share, &control, &|_| {}).unwrap()).unwrap();
    }
    assert_eq!(dealer.conclude(&race, &control).unwrap()["blame_at"], json!([[0, 0, 1]]));
}

#[test]
fn a_link_brings_back_its_start_on_any_board() {
    let studio = Studio::new();
    for start in [
        "#CXRLE Pos=-70,9\nx = 66, y = 2, rule = B36/S23\no64bo$2o!",
        "x = 1, y = 1, rule = B3/S23:T65,3\no!",
        "x = 0, y = 0, rule = B2/S34H\n!",
    ] {
        let made = object(&studio, "restore", json!({"start": start, "steps": 3}));
        let fields =
            json!({"timeline": made["timeline"], "title": "<é>", "scene": {"kind": "noise"}});
        let followed = object(&Studio::small(), "follow", object(&studio, "share", fields));
        assert_eq!(
            ["start", "steps"].map(|it| &followed[it]),
            ["start", "steps"].map(|it| &made[it])
        );
        assert_eq!(
            (&followed["name"], &followed["scene"]["kind"]),
            (&json!("<é>"), &json!("noise"))
        );
    }
}

#[test]
fn a_link_of_version_1_still_opens() {
    let followed = object(&Studio::new(), "follow", json!({"link": LINK_OF_VERSION_1}));
    assert_eq!(followed["steps"], 2);
    assert_eq!(cells(&present(&followed)), cells(&Pattern::from_text("HI").unwrap()));
}

fn follow(content: &Value) -> Result<Reply, StudioError> {
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::best());
    packer.write_all(content.to_string().as_bytes()).unwrap();
    let packed = base64::prelude::BASE64_URL_SAFE_NO_PAD.encode(packer.finish().unwrap());
    ask(&Studio::new(), "follow", json!({"link": format!("1.{packed}")}))
}

#[test]
fn a_link_is_bounded_in_all_that_it_holds() {
    let sound = json!({
        "title": "", "rule": "Life", "edges": "dead", "frame": [0, 0, 2, 1], "steps": 0,
        "cells": {"rect": [0, 0, 1, 1], "bits": "AQ=="},
    });
    assert!(follow(&sound).is_ok());
    for (field, value) in [
        ("title", json!("A".repeat(201))),
        ("padding", json!(" ".repeat(1 << 20))),
        ("frame", json!([0, 0, 1 << 20, 1 << 20])),
        ("frame", json!([0, 0, 0, 1_u64 << 60])),
        ("frame", json!([1, 0, 2, 1])),
        ("steps", json!(1 << 30)),
        ("cells", json!({"rect": [5, 0, 1, 1], "bits": "AQ=="})),
        ("cells", json!({"rect": [0, 0, 2, 1], "bits": ""})),
        ("scene", json!({"kind": "exact", "module_size": 0})),
    ] {
        let mut content = sound.clone();
        content[field] = value;
        assert!(follow(&content).is_err_and(|it| it.to_string().contains("damaged")), "{field}");
    }
    assert_eq!(
        ask(&Studio::new(), "follow", json!({"link": "A".repeat(8001)})).unwrap_err().status(),
        413
    );
}

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn any_scene_is_drawn_or_refused(
        kind in prop::sample::select(&["exact", "noise", "rgb", "still-life"][..]),
        bounds in prop::array::uniform4(prop::sample::select(&[i32::MIN, -1, 0, 9, i32::MAX][..])),
        times in prop::collection::vec(prop::sample::select(&[0, 1, 2, u64::MAX][..]), 1..4),
        is_print: bool,
    ) {
        let print = json!({"pitch": 4, "first_collision": times[0], "slides": times[1..], "bounds": bounds});
        let scene = json!({"kind": kind, "module_size": 4, "print": is_print.then_some(print)});
        let studio = Studio::new();
        let order = json!({
            "timeline": timeline(&studio, "2o$2o!", 2), "generation": 0, "format": "gif",
            "scene": scene, "canvas": [32, 32], "fps": 1,
        });
        match ask(&studio, "download", order) {
            Ok(reply) => prop_assert!(matches!(reply, Reply::File(file, _) if file.starts_with(b"GIF"))),
            Err(error) => prop_assert!([400, 413].contains(&error.status()), "{error}"),
        }
    }
}
