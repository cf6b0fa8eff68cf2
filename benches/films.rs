//! Drawing beside ffmpeg's encoding, and the depth of starts in noise: `cargo bench --bench films`.
//!
//! With `-- drawing` or `-- surround` it measures only that. The first needs ffmpeg.

mod common;

use std::hint::black_box;
use std::time::{Duration, Instant};

use yester::session::{AnimationDefaults, Storyboard};
use yester::{
    Animation, Ending, Image, Outcome, Pattern, PhotoSearch, Search, Style, Surround, Video,
};

use self::common::{Result, arguments, cores, cpu, from_root, median};

const CANVAS: (u32, u32) = (1920, 1080);
const LENGTH: Duration = Duration::from_secs(10);
const WORDS: [&str; 3] = ["WELCOME", "GOODBYE", "Perfect"];
const SEEDS: u64 = 3;

fn main() -> Result<()> {
    println!("{}, {}, {} threads", cpu(), yester::instruction_set(), cores());
    let is_wanted = |part: &str| arguments().is_empty() || arguments().iter().any(|it| it == part);
    if is_wanted("drawing") {
        measure_drawing()?;
    }
    if is_wanted("surround") {
        measure_surround()?;
    }
    Ok(())
}

fn measure_drawing() -> Result<()> {
    let text = Pattern::from_text("Happy 40th, Maria!")?;
    let Outcome::Found(card) = Search::new(&text).steps(8).run()? else { Err("no start")? };
    let card = Storyboard::new(card.start, card.steps, AnimationDefaults::START).animation();
    let cat = Image::read_rgb(&std::fs::read(from_root("docs/gallery/cat.jpg"))?)?;
    let cat = PhotoSearch::rgb(cat).canvas(CANVAS.0, CANVAS.1).passes(4).run()?;
    let starts = cat.starts.try_into().map_err(|_| "not three boards")?;
    let soup = yester::session::soup((1920, 1080), 0.3, 0)?;
    let (plain, colour) = (Style::new(), AnimationDefaults::RGB);

    println!(
        "\n| 1080p, {LENGTH:?} | drawing, s | drawing and H.264, s | ratio |\n|---|---|---|---|"
    );
    for (name, film, style) in [
        ("A title card", card.clone(), plain),
        ("With a glow and trails", card.trails(4), plain.glow(Style::USUAL_GLOW)),
        (
            "A colour photograph",
            Animation::rgb(&starts, cat.steps).target(cat.steps),
            colour.style(),
        ),
        ("A soup at a pixel a cell, with a glow", Animation::new(&soup, 60), plain.glow(2.0)),
    ] {
        let film =
            film.duration(LENGTH).ending(Ending::Stay).style(style.canvas(CANVAS.0, CANVAS.1));
        let drawing = seconds(|| {
            film.draw(|frame| {
                black_box(frame.to_rgb());
                Ok(())
            })
        })?;
        let file = from_root("target/film.mp4");
        let both = seconds(|| film.write_video(Video::Mp4, &file))?;
        println!("| {name} | {drawing:.1} | {both:.1} | {:.2} |", drawing / both);
    }
    Ok(())
}

fn seconds(work: impl FnOnce() -> yester::Result<()>) -> Result<f64> {
    let started = Instant::now();
    work()?;
    Ok(started.elapsed().as_secs_f64())
}

fn measure_surround() -> Result<()> {
    println!("\n| 120x68, 10 s | depth alone | in noise | least evenness |\n|---|---|---|---|");
    let depth =
        |outcome| if let Outcome::Found(found) = outcome { found.steps as f64 } else { 0.0 };
    for word in WORDS {
        let (text, mut evenness) = (Pattern::from_text(word)?, 1.0_f64);
        let (mut alone, mut in_noise) = (Vec::new(), Vec::new());
        for seed in 0..SEEDS {
            alone.push(depth(Search::new(&text).seed(seed).run()?));
            let surrounded = Surround::new(&text).size(120, 68).seed(seed).run()?;
            evenness = evenness.min(surrounded.evenness.unwrap_or(0.0));
            in_noise.push(depth(surrounded.outcome));
        }
        println!("| {word} | {} | {} | {evenness:.2} |", median(alone), median(in_noise));
    }
    Ok(())
}
