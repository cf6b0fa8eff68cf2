//! How many generations gliders take to print, and how long that takes to plan and replay:
//! `cargo bench --bench gliders`. With `-- PITCH` it uses that pitch.

mod common;

use std::time::Instant;

use yester::{Control, GliderPrinter, Image, Pattern, PhotoSearch};

use self::common::{Result, arguments, cpu, from_root, median};

const SEEDS: u64 = 5;
const LINES: &str = "THEQUICKBROWNFOXJUMP\nSOVERTHELAZYDOGPACKM\nYBOXWITHFIVEDOZENJUG";

fn main() -> Result<()> {
    let pitch = arguments().first().map_or(Ok(5), |it| it.parse())?;
    println!("{}, one thread, pitch {pitch}, median of {SEEDS} seeds\n", cpu());
    println!("| picture | dots | generations | for each dot | seconds |\n|---|---|---|---|---|");
    let (hello, world) = (Pattern::from_text("HELLO")?, Pattern::from_text("WORLD")?);
    let camera = Image::read(&std::fs::read(from_root("docs/gallery/camera.jpg"))?)?;
    let photo = |side| PhotoSearch::new(camera.clone()).size(side, side).dithered();
    let solid = Pattern::from_cells((0..10_000).map(|at| (at % 100, at / 100)))?;
    for (name, slides) in [
        ("HELLO", vec![hello.clone()]),
        ("From HELLO finished to WORLD finished", vec![hello, world]),
        ("Three lines of 20 letters", vec![Pattern::from_text(LINES)?]),
        ("A solid square", vec![solid]),
        ("A photograph, 128x128", vec![photo(128)?]),
        ("A photograph, 256x256", vec![photo(256)?]),
    ] {
        let printer = slides[1..].iter().fold(GliderPrinter::new(&slides[0]), GliderPrinter::then);
        let (mut spans, mut times) = (Vec::new(), Vec::new());
        for seed in 0..SEEDS {
            let started = Instant::now();
            let print =
                printer.clone().pitch(pitch).seed(seed).run_with(&Control::new().threads(1))?;
            times.push(started.elapsed().as_secs_f64());
            let from =
                if slides.len() > 1 { print.slides[0].generation } else { print.first_collision };
            spans.push((print.steps - from) as f64);
        }
        let (dots, span) = (slides[slides.len() - 1].population(), median(spans));
        println!("| {name} | {dots} | {span} | {:.1} | {:.2} |", span / dots as f64, median(times));
    }
    Ok(())
}
