//! Finished films: their size, length and transparency, and starts that hide their target.

use std::path::Path;
use std::process::Command;

use image::{Rgb, RgbImage, Rgba, RgbaImage};
use serde_json::Value;
use yester::Pattern;

use crate::{GLIDER, file_names, words, yester_in};

fn output_of(folder: &Path, program: &str, line: &str) -> Vec<u8> {
    Command::new(program).args(words(line)).current_dir(folder).output().unwrap().stdout
}

fn pattern(field: &Value) -> Pattern {
    field.as_str().unwrap().parse().unwrap()
}

/// Whether the first of these evolves into the second.
fn evolves(start: &Value, steps: &Value, target: &Value) -> bool {
    let mut start = pattern(start);
    start.step(steps.as_u64().unwrap()).unwrap();
    start.cells().eq(pattern(target).cells())
}

#[test]
#[ignore = "needs ffmpeg on the PATH"]
fn a_film_has_its_size_length_codec_and_alpha() {
    for (name, options, expected, is_transparent) in [
        ("a.mp4", "--canvas 320x180", "h264,320,180,30/1,60", false),
        ("a.mp4", "--canvas 64x64 --fps 29.97 --ending rewind", "h264,64,64,30000/1001,60", false),
        ("a.mov", "--canvas 90x160 --fps 60 --ending stay", "prores,90,160,60/1,120", false),
        ("a.mov", "--canvas 161x91 --glow", "prores,161,91,30/1,60", true),
        ("a.webm", "--canvas 161x91 --speed 9", "vp9,161,91,30/1,60", true),
        ("a.apng", "--canvas 161x91 --fps 24", "apng,161,91", true),
        ("a.gif", "--canvas 161x91", "gif,161,91", true),
    ] {
        let (folder, ground) = (tempfile::tempdir().unwrap(), ["black", "transparent"]);
        let (folder, colours) =
            (folder.path(), format!("white,{}", ground[usize::from(is_transparent)]));
        let line =
            format!("back --text HI -n 3 --duration 2 --colours {colours} {options} -o {name}");
        assert_eq!(yester_in(folder, &line, "").err, "");

        let probe = |fields: &str| {
            let line = format!("-count_frames -show_entries {fields} -of csv=p=0 {name}");
            String::from_utf8(output_of(folder, "ffprobe", &line)).unwrap()
        };
        let stream = probe("stream=codec_name,width,height,r_frame_rate,nb_read_frames");
        assert!(stream.starts_with(expected), "{name}: {stream}");
        let packets = probe("packet=duration_time");
        let durations = packets.split([',', '\n']).filter_map(|it| it.parse::<f64>().ok());
        assert!((durations.sum::<f64>() - 2.0).abs() < 0.025, "{name}: {packets}");

        // ffmpeg's own decoder for VP9 leaves the alpha out.
        let decoder = if name == "a.webm" { "-c:v libvpx-vp9 " } else { "" };
        let line = format!("{decoder}-i {name} -frames:v 1 -pix_fmt rgba -f rawvideo -");
        let pixels = output_of(folder, "ffmpeg", &line);
        assert_eq!(pixels[3] < 5, is_transparent, "{name}");
        assert!(pixels.chunks(4).any(|pixel| pixel.iter().all(|&part| part > 240)), "{name}");
    }
}

#[test]
fn what_cannot_be_drawn_is_refused_before_a_search_that_would_never_end() {
    for (options, cause) in [
        ("--colours white,transparent -o a.mp4", "a.mp4: an MP4 cannot be transparent"),
        ("--canvas 1921x1080 -o a.mp4", "even sides"),
        ("--canvas 9000x100 -o a.gif", "1 to 8192"),
        ("--canvas 100x100 --cell-size 10 -o a.png", "290x70 pixels"),
        ("--duration 601 -o a.gif", "at most 600"),
        ("--duration 3 --pause 4 -o a.gif", "too short for a pause of 4s"),
        ("--duration 10 --speed 5 -o a.gif", "500 generations at 5 a second"),
        ("--duration 10 --fps 60 -o a.gif", "a GIF plays at most 50"),
        ("--fps 60 -o a.gif", "with a speed or a duration"),
        ("--surround --margin 3", "--surround cannot be used with --margin"),
        ("--as shimmer --surround", "--as shimmer cannot be used with --surround"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        yester_in(folder.path(), &format!("back --text HELLO -n 500 {options}"), "")
            .assert_fails(2, cause);
        assert!(file_names(folder.path()).is_empty());
    }
}

#[test]
fn a_speed_and_a_duration_are_both_kept_at_any_depth() {
    let folder = tempfile::tempdir().unwrap();
    let film = "--speed 10 --duration 2 --fps 10 --canvas 20x20 -o %02d.png";
    assert_eq!(
        yester_in(folder.path(), &format!("run - --json {film}"), GLIDER).json()["generations"],
        19
    );
    assert_eq!(file_names(folder.path()).len(), 20);

    let folder = tempfile::tempdir().unwrap();
    let ran = yester_in(folder.path(), &format!("back - {film}"), GLIDER);
    assert!(ran.err.contains("only the last 11 of the 1000 generations"), "{}", ran.err);
    assert_eq!(file_names(folder.path()).len(), 20);
}

#[test]
fn a_still_has_its_canvas_and_its_transparency() {
    let folder = tempfile::tempdir().unwrap();
    let line = "run - --canvas 301x200 --colours #f00,transparent -o a.png -o a.svg";
    assert_eq!(yester_in(folder.path(), line, GLIDER).err, "");
    let picture = image::open(folder.path().join("a.png")).unwrap().into_rgba8();
    assert_eq!((picture.dimensions(), picture[(0, 0)][3]), ((301, 200), 0));
    assert_eq!(picture[(150, 100)].0, [255, 0, 0, 255]);
    let svg = std::fs::read_to_string(folder.path().join("a.svg")).unwrap();
    assert!(svg.contains(r#"width="301" height="200""#) && !svg.contains("<rect"), "{svg}");
}

#[test]
fn a_size_in_pixels_and_a_shallow_start_get_a_hint() {
    let folder = tempfile::tempdir().unwrap();
    let hints = |line: &str| yester_in(folder.path(), &format!("back --text HI {line}"), "").err;
    assert!(hints("-n 1 --size 640x360 -o a.png").contains("give --canvas 640x360"));
    assert!(hints("--scale 3 --work 100000 --threads 1").contains("--as shimmer would hide it"));
    assert_eq!(hints("--work 1000000 --threads 1 -o a.gif"), "");
}

#[test]
fn a_surround_is_an_exact_start_on_its_board() {
    let folder = tempfile::tempdir().unwrap();
    let line = "back --text HI -n 4 --surround --size 60x34 --work 500000 --json";
    let answer = yester_in(folder.path(), line, "").json();
    assert!(answer["status"] == "found" && answer["evenness"].as_f64() > Some(0.6));
    assert!(evolves(&answer["start"], &answer["steps"], &answer["target"]));
    assert_eq!(
        (pattern(&answer["start"]).width(), pattern(&answer["target"]).population()),
        (60, 28)
    );
}

#[test]
fn a_logo_shimmers_whatever_its_colours() {
    let folder = tempfile::tempdir().unwrap();
    let target = |ink: [u8; 4], ground: [u8; 4]| {
        let is_ink = |x: u32, y: u32| (10..50).contains(&x) && (10..30).contains(&y);
        let logo = RgbaImage::from_fn(90, 70, |x, y| Rgba(if is_ink(x, y) { ink } else { ground }));
        logo.save(folder.path().join("logo.png")).unwrap();
        let line = "back logo.png --as shimmer --size 48x32 -n 4 --passes 12 --json";
        let answer = yester_in(folder.path(), line, "").json();
        assert!(answer["status"] == "approximate" && answer["likeness"].as_f64() > Some(0.9));
        assert!(evolves(&answer["start"], &answer["steps"], &answer["target"]));
        answer["target"].clone()
    };
    let plain = target([0, 0, 0, 255], [255; 4]);
    assert_eq!(target([255, 220, 0, 255], [0; 4]), plain);
    assert_eq!(target([255; 4], [0; 4]), plain);
    assert_eq!(target([255; 4], [10, 20, 90, 255]), plain);
}

#[test]
fn a_colour_photograph_is_three_true_boards() {
    let folder = tempfile::tempdir().unwrap();
    let flag =
        RgbImage::from_fn(48, 24, |x, _| Rgb([0, 1, 2].map(|at| 255 * u8::from(x / 16 == at))));
    flag.save(folder.path().join("flag.png")).unwrap();
    let line = "back --photo flag.png --rgb --size 48x24 -n 2 --passes 12 --after 0 --cell-size 1 \
                --json -o s.rle.gz -o %d.png";
    let answer = yester_in(folder.path(), line, "").json();
    assert_eq!(file_names(folder.path())[4..], ["s-blue.rle.gz", "s-green.rle.gz", "s-red.rle.gz"]);
    let held = image::open(folder.path().join("2.png")).unwrap().into_rgb8();
    for channel in 0..3 {
        let mut board = pattern(&answer["starts"][channel]);
        board.step(2).unwrap();
        let lit = held.enumerate_pixels().filter(|(_, _, pixel)| pixel[channel] > 0);
        assert!(lit.map(|(x, y, _)| (x.into(), y.into())).eq(board.cells()));
        let own = board.cells().filter(|&(x, _)| x / 16 == channel as i64).count();
        assert!(10 * own as u128 > 9 * board.population());
    }
}
