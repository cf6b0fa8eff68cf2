use std::io::Cursor;
use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::select;

use crate::session::FileFormat;
use crate::testing::{any_rule, cases, pattern, soup};
use crate::{Animation, Camera, Control, Edges, Ending, Pattern, Style};

const GLIDER: &str = "bo$2bo$3o!";
const PENTOMINO: &str = "b2o$2o$bo!";
const ENDINGS: [Ending; 3] = [Ending::Dissolve, Ending::Stay, Ending::Rewind];

#[derive(Clone, PartialEq)]
struct Drawn {
    generation: u64,
    width: usize,
    pixels: Vec<[u8; 4]>,
}

impl Drawn {
    /// The left, top, right and bottom of the pixels that have any red.
    fn lit_bounds(&self) -> [usize; 4] {
        let lit = (0..).zip(&self.pixels).filter(|(_, pixel)| pixel[0] > 0);
        lit.map(|(at, _)| (at % self.width, at / self.width)).fold(
            [usize::MAX, usize::MAX, 0, 0],
            |[left, top, right, bottom], (x, y)| {
                [left.min(x), top.min(y), right.max(x + 1), bottom.max(y + 1)]
            },
        )
    }

    fn reds(&self) -> Vec<u8> {
        self.pixels.iter().map(|pixel| pixel[0]).collect()
    }
}

fn drawn(animation: &Animation) -> Vec<Drawn> {
    let mut all = Vec::new();
    let keep = |frame: &super::Frame<'_>| {
        let pixels = frame.to_rgba().as_chunks().0.to_vec();
        all.push(Drawn { generation: frame.generation(), width: frame.width(), pixels });
        Ok(())
    };
    animation.draw(keep).unwrap();
    all
}

fn generations(animation: &Animation) -> Vec<u64> {
    drawn(animation).iter().map(|frame| frame.generation).collect()
}

fn colours(text: &str) -> Style {
    Style::new().palette(text.parse().unwrap())
}

fn plain() -> Style {
    colours("white,black")
}

fn tiny(start: &str, generations: u64) -> Animation {
    Animation::new(&pattern(start), generations).style(plain().cell_size(1))
}

fn seconds(seconds: f64) -> Duration {
    Duration::from_secs_f64(seconds)
}

fn gif_of(animation: &Animation) -> (gif::Repeat, Vec<gif::Frame<'static>>) {
    let mut bytes = Vec::new();
    animation.write_gif(&mut bytes).unwrap();
    let decoder = gif::DecodeOptions::new().read_info(&bytes[..]).unwrap();
    (decoder.repeat(), decoder.into_iter().map(Result::unwrap).collect())
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn a_film_has_the_length_that_was_asked_for_at_any_depth(
        depth in prop_oneof![0..40_u64, Just(1000)],
        after in 0..20_u64,
        tenths in 5..40_u64,
        fps in select(&[10.0, 24.0, 30.0, 50.0][..]),
        ending in select(&ENDINGS[..]),
        has_target: bool,
    ) {
        let film = tiny("3o!", depth + after).duration(Duration::from_millis(100 * tenths));
        let film = if has_target { film.target(depth) } else { film }.fps(fps).ending(ending);
        let shown = generations(&film);
        prop_assert_eq!(shown.len() as f64, (tenths as f64 / 10.0 * fps).round());
        prop_assert_eq!(shown[0], 0);
        prop_assert!(!has_target || shown.contains(&depth));
        prop_assert!(ending == Ending::Rewind || shown.is_sorted());
        let delays: u64 = gif_of(&film).1.iter().map(|frame| u64::from(frame.delay)).sum();
        prop_assert_eq!(delays, 10 * tenths);
    }

    #[test]
    fn every_cell_on_a_canvas_is_the_reference_steppers(
        rule in any_rule(1..=1),
        width in select(&[1, 5, 63, 64, 65, 130][..]),
        height in 1..6_usize,
        cell in 1..8_usize,
        spare in 0..20_usize,
        seed: u64,
    ) {
        let mut board = soup(width, height, Edges::Live, 0.4, seed);
        let size = [cell * width, cell * height + 2 * spare].map(|side| side as u32);
        let style = plain().canvas(size[0], size[1]).shape(crate::CellShape::Solid);
        let start = Pattern::from(board.clone()).with_rule(rule.clone());
        for frame in drawn(&Animation::new(&start, 3).ending(Ending::Stay).style(style)) {
            let expected = (0..frame.pixels.len()).map(|at| {
                let (x, y) = (at % frame.width / cell, (at / frame.width).wrapping_sub(spare) / cell);
                255 * u8::from(y < height && board.get(x as i64, y as i64))
            });
            prop_assert_eq!(frame.pixels.len() as u32, size[0] * size[1]);
            prop_assert_eq!(frame.reds(), expected.collect::<Vec<_>>());
            board = board.reference_step(&rule);
        }
    }

    #[test]
    fn any_pattern_is_whole_on_any_canvas(
        gap in prop_oneof![0..300_i64, Just(1 << 20), Just((1 << 59) - 9)],
        corner in select(&[0, -7, -(1 << 59)][..]),
        is_upright: bool,
        width in 16..200_u32,
        height in 16..200_u32,
        camera in select(&[Camera::All, Camera::Target, Camera::Follow][..]),
    ) {
        let block = |at| [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| (corner + at + x, corner + y));
        let cells = block(0).into_iter().chain(block(gap + 4));
        let start = Pattern::from_cells(cells.map(|(x, y)| if is_upright { (y, x) } else { (x, y) }));
        let film = Animation::new(&start.unwrap(), 1).target(1).camera(camera);
        let frame = drawn(&film.style(plain().canvas(width, height))).remove(1);
        prop_assert_eq!((frame.width, frame.pixels.len()), (width as usize, (width * height) as usize));
        let [left, top, right, bottom] = frame.lit_bounds().map(|it| it as u32);
        prop_assert!(left.abs_diff(width - right) <= 5 && top.abs_diff(height - bottom) <= 5);
        prop_assert!(4 * (right - left) >= width || 4 * (bottom - top) >= height);
    }
}

#[test]
fn a_slow_film_fades_between_true_generations() {
    let whole = drawn(&tiny(PENTOMINO, 2));
    let slow = drawn(&tiny(PENTOMINO, 2).speed(1.0).fps(4.0));
    assert_eq!(slow.len(), 9);
    for (number, frame) in slow.iter().enumerate() {
        let [from, to] = [number / 4, number.div_ceil(4)].map(|it| whole[it].reds());
        let share = [0.0, 0.15625, 0.5, 0.84375][number % 4];
        for ((seen, from), to) in frame.reds().into_iter().zip(from).zip(to) {
            let expected = f64::from(from) * (1.0 - share) + f64::from(to) * share;
            assert!((f64::from(seen) - expected).abs() <= 1.0, "frame {number}");
        }
    }
}

#[test]
fn a_fast_film_skips_and_shows_only_true_generations() {
    let (whole, fast) = (drawn(&tiny("3o!", 1)), drawn(&tiny("3o!", 25).speed(25.0).fps(10.0)));
    let shown: Vec<_> = fast.iter().map(|frame| frame.generation).collect();
    assert_eq!(shown, [0, 3, 5, 8, 10, 13, 15, 18, 20, 23, 25]);
    assert!(fast.iter().all(|frame| frame.pixels == whole[frame.generation as usize % 2].pixels));
    let far = Animation::new(&pattern(GLIDER), 1 << 50).duration(seconds(0.1));
    assert_eq!(generations(&far.style(plain().canvas(20, 20))), [0, 1 << 49, 1 << 50]);
}

#[test]
fn the_pauses_are_those_of_the_manual() {
    let film = tiny(GLIDER, 10).target(6).duration(seconds(10.0)).fps(4.0);
    let runs = |film: Animation| {
        let frames = drawn(&film);
        let runs = frames.chunk_by(|a, b| a.pixels == b.pixels).filter(|run| run.len() > 1);
        runs.map(|run| (run[0].generation, run.len())).collect::<Vec<_>>()
    };
    // Each is a frame longer than its pause: 3 s on the target, and a quarter of that on an end.
    assert_eq!(runs(film.clone()), [(0, 4), (6, 13), (10, 4)]);
    assert_eq!(runs(film.clone().ending(Ending::Stay)), [(0, 4), (6, 13)]);
    // At a given speed, the spare time goes to the target.
    assert_eq!(runs(film.clone().speed(2.0).ending(Ending::Stay)), [(0, 4), (6, 25)]);
    assert_eq!(film.speed(2.0).max_generations(), Some(12));
}

#[test]
fn a_film_that_stays_ends_on_its_target_and_plays_once() {
    let film = tiny(GLIDER, 9).hold(4, seconds(1.0)).ending(Ending::Stay);
    assert_eq!(generations(&film), [0, 1, 2, 3, 4]);
    assert_eq!(gif_of(&film).0, gif::Repeat::default());
    let mut apng = Vec::new();
    film.write_apng(&mut apng).unwrap();
    let reader = png::Decoder::new(Cursor::new(apng)).read_info().unwrap();
    assert_eq!(reader.info().animation_control.unwrap().num_plays, 1);
}

#[test]
fn a_rewind_is_the_same_pictures_backwards() {
    let film = Animation::new(&pattern(PENTOMINO), 50).trails(3).ending(Ending::Rewind);
    assert_eq!(generations(&film.clone().target(3)), [0, 1, 2, 3, 2, 1]);
    let film = film.style(plain().canvas(64, 48).glow(1.0)).camera(Camera::Follow).target(37);
    for film in [film.clone(), film.clone().duration(seconds(9.0)), film.speed(100.0)] {
        let mut frames = drawn(&film);
        frames.dedup_by(|a, b| a.pixels == b.pixels);
        assert!(frames.len() > 20 && frames[1..].iter().eq(frames[1..].iter().rev()));
    }
}

#[test]
fn a_timed_loop_of_a_whole_period_has_no_stutter() {
    assert_eq!(generations(&tiny("3o!", 4).speed(10.0).fps(10.0)), [0, 1, 2, 3]);
}

#[test]
fn the_camera_follows_a_ship_or_stays_on_a_region() {
    let film = Animation::new(&pattern(GLIDER), 200).style(plain().canvas(90, 90));
    for frame in drawn(&film.clone().camera(Camera::Follow)) {
        let [left, top, right, bottom] = frame.lit_bounds();
        assert!(left > 10 && top > 10 && right < 80 && bottom < 80 && right - left > 20);
    }
    let region = film.style(plain().cell_size(2)).camera("-1, 2, 4x3".parse().unwrap());
    let frames = drawn(&region);
    assert_eq!((frames[0].width, frames[0].pixels.len()), (8, 48));
    assert_eq!(frames[0].lit_bounds(), [2, 0, 8, 2]);
    assert!(frames[200].reds() == [0; 48]);
}

#[test]
fn a_transparent_picture_has_the_colour_of_cells_and_none_of_a_ground() {
    let style = colours("#f80,transparent").cell_size(4);
    let film = Animation::new(&pattern(GLIDER), 1).style(style);
    let kinds = |frame: &Drawn| {
        let mut kinds = frame.pixels.clone();
        kinds.sort_unstable();
        kinds.dedup();
        kinds
    };
    assert_eq!(kinds(&drawn(&film)[0]), [[0; 4], [255, 136, 0, 255]]);
    let glowing = kinds(&drawn(&film.clone().style(style.glow(2.0)))[0]);
    assert!(glowing.len() > 20 && glowing.iter().all(|it| it[3] == 0 || it[..3] == [255, 136, 0]));
    for (frame, drawn) in gif_of(&film).1.iter().zip(drawn(&film)) {
        assert_eq!((frame.transparent, frame.dispose), (Some(0), gif::DisposalMethod::Background));
        assert!(frame.buffer.iter().map(|it| 255 * it).eq(drawn.pixels.iter().map(|it| it[3])));
    }
}

#[test]
fn a_glow_fades_with_distance_and_leaves_cells_as_they_are() {
    let lone = pattern("[[1]]").centred(21, 21, Edges::Dead).unwrap();
    let frame = drawn(&Animation::new(&lone, 0).style(plain().cell_size(5).glow(2.0))).remove(0);
    let outward = &frame.reds()[52 * 105 + 52..53 * 105];
    assert!(outward.is_sorted_by(|inner, outer| inner >= outer), "{outward:?}");
    assert!(
        outward[0] == 255 && (20..128).contains(&outward[3]) && outward[50] == 0,
        "{outward:?}"
    );
}

#[test]
fn softness_turns_density_into_tone_at_the_target_only() {
    // Blocks, half as dense on the right.
    let is_alive = |x: i64, y: i64| y % 3 < 2 && x % if x < 36 { 3 } else { 6 } < 2;
    let cells = crate::board::Rect::new(0, 0, 72, 35).cells().filter(|&(x, y)| is_alive(x, y));
    let board = Pattern::from_cells(cells).unwrap().with_edges(Edges::Dead).unwrap();
    let frames =
        drawn(&Animation::new(&board, 2).target(2).style(plain().cell_size(2).softness(3.0)));
    assert!(frames[0].reds().iter().all(|&it| it == 0 || it == 255));
    let row = &frames[2].reds()[35 * frames[2].width..];
    // A plain blur would give 113 on the left.
    assert!(row[36] > 190 && row[108].abs_diff(row[36] / 2) < 10, "{} {}", row[36], row[108]);
}

#[test]
fn each_colour_is_its_own_board_and_nothing_else() {
    let starts = [1, 2, 3].map(|seed| Pattern::from(soup(70, 9, Edges::Dead, 0.4, seed)));
    let colour = drawn(&Animation::rgb(&starts, 5).trails(2).style(Style::new().cell_size(1)));
    for (channel, start) in starts.iter().enumerate() {
        let alone = drawn(&Animation::new(start, 5).trails(2).style(plain().cell_size(1)));
        for (colour, alone) in colour.iter().zip(alone) {
            assert!(colour.pixels.iter().map(|pixel| pixel[channel]).eq(alone.reds()));
        }
    }
}

#[test]
fn options_that_cannot_be_met_are_refused_with_their_cause() {
    let (film, word) = (|| Animation::new(&Pattern::default(), 20).target(20), pattern("30o!"));
    let mixed = [word.clone(), word.clone(), pattern("[[1]]")];
    for (film, format, cause) in [
        (film().duration(seconds(5.0)).speed(2.0), FileFormat::Gif, "20 generations at 2 a second"),
        (film().hold(20, seconds(5.0)).duration(seconds(5.0)), FileFormat::Gif, "a pause of 5s"),
        (film().duration(seconds(0.01)), FileFormat::Gif, "first and last frames"),
        (film().duration(seconds(601.0)), FileFormat::Gif, "at most 600s"),
        (film().speed(0.01), FileFormat::Gif, "at most 600s"),
        (film().speed(f64::NAN), FileFormat::Gif, "above 0"),
        (film().speed(1.0).fps(60.0), FileFormat::Gif, "a GIF plays at most 50"),
        (film().speed(1.0).fps(121.0), FileFormat::Apng, "0.1 to 120"),
        (film().style(plain().canvas(0, 9)), FileFormat::Png, "1 to 8192"),
        (film().style(plain().glow(-1.0)), FileFormat::Png, "0 to 32"),
        (film().style(plain().canvas(99, 99).cell_size(4)), FileFormat::Png, "120x4 pixels"),
        (
            film().style(plain().canvas(8192, 8192)).duration(seconds(99.0)),
            FileFormat::Apng,
            "2^37",
        ),
        (film().style(plain().canvas(101, 100)), FileFormat::Mp4, "102x100"),
        (film().style(colours("ember,transparent")), FileFormat::Mp4, "cannot be transparent"),
        (Animation::rgb(&mixed, 1), FileFormat::Gif, "the same rule, edges and size"),
    ] {
        let message = format.check(&film, &word).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    for text in ["near", "1,2,0x5", "1,2", "0,0,2x2305843009213693952"] {
        assert!(text.parse::<Camera>().is_err(), "{text}");
    }
}

#[test]
fn a_cancel_ends_a_pause() {
    let (cancel, film) = (crate::Cancel::new(), tiny(GLIDER, 0).duration(seconds(1.0)));
    let control = Control::new().cancel_on(&cancel);
    let mut frames = film.frames(&control).unwrap();
    assert!(frames.next_frame(&control).unwrap().is_some());
    cancel.cancel();
    assert!(matches!(frames.next_frame(&control), Err(crate::Error::Cancelled)));
}

#[test]
fn slides_are_held_on_the_way_out_and_on_the_way_back() {
    let film = tiny(GLIDER, 8).target(8).slide(2).slide(4).pause(seconds(2.0)).fps(1.0).speed(2.0);
    assert_eq!(generations(&film), [0, 0, 2, 2, 2, 4, 4, 4, 6, 8, 8, 8]);
    let rewound = generations(&film.clone().ending(Ending::Rewind));
    assert_eq!(rewound[12..], [6, 4, 4, 4, 2, 2, 2]);
    assert!(film.slide(8).draw(|_| Ok(())).is_err_and(|it| it.to_string().contains("a slide")));
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn a_film_with_slides_shows_each_and_keeps_its_length(
        slides in prop::collection::vec(0..40_u64, 1..5),
        frames in 12..60_u32,
        ending in select(&ENDINGS[..]),
        has_target: bool,
    ) {
        let film = tiny("2o$2o!", 40).fps(1.0).duration(seconds(frames.into())).ending(ending);
        let film = if has_target { film.target(40) } else { film };
        let shown = generations(&slides.iter().copied().fold(film, Animation::slide));
        prop_assert_eq!(shown.len(), frames as usize);
        prop_assert!(slides.iter().chain(&[40]).all(|slide| shown.contains(slide)), "{:?}", shown);
    }
}

#[test]
fn only_a_block_that_stands_alone_has_the_targets_colour() {
    let reds = |side, style: Style| {
        let style = style.cell_size(1).border(2).blocks(side);
        let frame = drawn(&Animation::new(&pattern("2o6b2o5b2o$2o6b3o4b2o$17bo!"), 0).style(style));
        frame[0].pixels.iter().filter(|pixel| pixel[0] > 250).count()
    };
    for style in [
        colours("#00f,#000,#f00"),
        colours("#00f,transparent,#f00"),
        colours("#00f,#000,#f00").glow(0.1),
    ] {
        assert_eq!([reds(2, style), reds(3, style), reds(4, style)], [4, 9, 16]);
    }
}
