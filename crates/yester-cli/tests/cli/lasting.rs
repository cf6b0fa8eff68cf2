//! Pictures that stay: `--as gliders` and `--as still-life`.

use std::path::Path;
use std::process::Command;

use image::{GrayImage, Luma, RgbImage};
use yester::Pattern;

use crate::{cells, file_names, words, yester, yester_in};

fn later(start: &serde_json::Value, generations: u64) -> Pattern {
    let mut pattern: Pattern = start.as_str().unwrap().parse().unwrap();
    pattern.step(generations).unwrap();
    pattern
}

fn frames(folder: &Path) -> Vec<RgbImage> {
    let names = file_names(folder).into_iter().filter(|name| name.ends_with(".png"));
    names.map(|name| image::open(folder.join(name)).unwrap().to_rgb8()).collect()
}

fn with_photo() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let shade = |x: u32, y: u32| Luma([(255 - 4 * x.abs_diff(30).max(y.abs_diff(20))) as u8]);
    GrayImage::from_fn(60, 40, shade).save(folder.path().join("me.bmp")).unwrap();
    folder
}

#[test]
fn gliders_print_each_slide_from_a_million_generations_back() {
    let answer =
        yester("back --text HI --then YOU --as gliders --pitch 4 -n 1e6 --json", "").json();
    assert_eq!((&answer["status"], &answer["steps"]), (&"found".into(), &1_000_000.into()));
    let slides = answer["slides"].as_array().unwrap();
    assert_eq!((slides.len(), &slides[1]["target"]), (2, &answer["target"]));
    assert!(later(&answer["start"], 1_000_000).cells().eq(later(&answer["target"], 9).cells()));
    let first = later(&answer["start"], slides[0]["generation"].as_u64().unwrap());
    let blocks = cells(slides[0]["target"].as_str().unwrap());
    assert!(blocks.len() == 4 * 28 && blocks.iter().all(|&(x, y)| first.get(x, y) == Some(true)));
}

#[test]
fn gliders_take_a_drawing_or_a_photograph_and_text_after_either() {
    let folder = with_photo();
    for (source, dots) in [("- --font tiny", 9..10), ("--photo me.bmp --size 12x10", 30..90)] {
        let line = format!("back {source} --then A --as gliders --json");
        let answer = yester_in(folder.path(), &line, "[[1,1,1],[1,1,1],[1,1,1]]").json();
        assert!(dots.contains(&(later(&answer["slides"][0]["target"], 0).population() / 4)));
    }
}

#[test]
fn a_film_of_gliders_is_the_same_from_any_depth_and_ends_in_the_targets_colour() {
    let film = |depth: &str| {
        let folder = tempfile::tempdir().unwrap();
        let look = "--fps 2 --cell-size 1 --glow 0 --colours #00f,#000,#f00";
        let line = format!("back --text I --as gliders {look} -o %02d.png{depth}");
        assert_eq!(yester_in(folder.path(), &line, "").err, "");
        frames(folder.path())
    };
    let usual = film("");
    assert!(usual.len() == 20 && usual == film(" -n 1000000"));
    let count = |frame: usize, colour| usual[frame].pixels().filter(|it| it.0 == colour).count();
    assert_eq!([count(19, [255, 0, 0]), count(19, [0, 0, 255])], [4 * 11, 0]);
    assert!(count(6, [255, 0, 0]) == 0 && count(6, [0, 0, 255]) >= 50);
}

#[test]
#[ignore = "needs zbarimg on the PATH"]
fn an_outside_reader_scans_a_code_of_blocks() {
    for (text, options) in
        [("https://example.org/hello", "--pitch 5"), ("♥", "--pitch 4"), ("1", "--pitch 17")]
    {
        let folder = tempfile::tempdir().unwrap();
        let line = format!("back --qr {text} --as gliders {options} --fps 1 -o %d.png");
        assert_eq!(yester_in(folder.path(), &line, "").err, "");
        let scan = |frame: &str| {
            let mut reader = Command::new("zbarimg");
            reader.args(words("-q --raw -Sdisable -Sqrcode.enable")).arg(folder.path().join(frame));
            String::from_utf8(reader.output().unwrap().stdout).unwrap()
        };
        assert_eq!([scan("0.png"), scan("9.png")], [String::new(), format!("{text}\n")]);
    }
}

#[test]
fn a_still_life_is_stable_and_goes_on_from_its_checkpoint() {
    let folder = with_photo();
    let made = |passes: u32| {
        let options = format!("--size 61x43 --passes {passes} --checkpoint c --json");
        yester_in(folder.path(), &format!("back --photo me.bmp --as still-life {options}"), "")
            .json()
    };
    let (first, answer) = (made(1), made(6));
    assert_eq!((&answer["status"], &answer["steps"]), (&"approximate".into(), &0.into()));
    assert!(answer["likeness"].as_f64() > first["likeness"].as_f64());
    assert!(later(&answer["start"], 1).cells().eq(later(&answer["start"], 0).cells()));
    assert_eq!(made(1)["likeness"], answer["likeness"]);
}

#[test]
fn a_still_life_falls_and_a_rewind_raises_it_again() {
    let folder = with_photo();
    let film = "--cell-size 1 --fps 2 --ending rewind -o %02d.png";
    let line = format!("back --photo me.bmp --as still-life --size 60x40 --passes 3 {film}");
    assert_eq!(yester_in(folder.path(), &line, "").err, "");
    let frames = frames(folder.path());
    // The cells of the picture that are alive in a frame.
    let lit = |frame: usize| {
        let pixels = frames[0].pixels().zip(frames[frame].pixels());
        pixels.filter(|(first, later)| first.0[0].min(later.0[0]) > 128).count()
    };
    assert!(frames.len() == 16 && frames[0].dimensions() == (60, 40) && frames[0] == frames[4]);
    assert!(3 * lit(10) < lit(0) && lit(15) > 2 * lit(10), "{:?}", [0, 10, 15].map(lit));
}

#[test]
fn options_that_do_not_suit_the_method_are_refused() {
    for (options, cause) in [
        ("--as gliders -n 9", "need at least"),
        ("--as gliders --rule HighLife", "only under Life"),
        ("--as still-life --rule HighLife", "only under Life"),
        ("--as gliders --pitch 3", "4 to 64"),
        ("--as gliders --edges wrap", "the open plane"),
        ("--as gliders --smallest", "--as gliders cannot be used with --smallest"),
        ("--as gliders --checkpoint c", "--as gliders cannot be used with --checkpoint"),
        ("--as gliders --then 你", "--then: "),
        ("--as still-life --surround", "--as still-life cannot be used with --surround"),
        ("--then YOU", "--then cannot be used without --as gliders"),
        ("--as shimmer --pitch 4", "--pitch cannot be used without --as gliders"),
    ] {
        yester(&format!("back --text HI {options}"), "").assert_fails(2, cause);
    }
}
