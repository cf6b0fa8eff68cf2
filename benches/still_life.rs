//! The likeness of a still life, by its size and the time: `cargo bench --bench still_life`.
//!
//! With arguments `-- FILE...` it measures those photographs, at 400x400 only.

mod common;

use std::time::{Duration, Instant};

use yester::{Image, PhotoSearch};

use self::common::{Result, arguments, cores, cpu, from_root};

const RUNS: [(usize, u64); 4] = [(400, 1), (400, 10), (1000, 5), (2000, 20)];

fn main() -> Result<()> {
    println!("{}, {}, {} threads\n", cpu(), yester::instruction_set(), cores());
    println!(
        "| photograph | board | seconds | likeness | of its negative |\n|---|---|---|---|---|"
    );
    if arguments().is_empty() {
        return RUNS.into_iter().try_for_each(|run| measure("docs/gallery/camera.jpg", run));
    }
    arguments().iter().try_for_each(|file| measure(file, RUNS[0]))
}

fn measure(file: &str, (side, seconds): (usize, u64)) -> Result<()> {
    let (image, started) = (Image::read(&std::fs::read(from_root(file))?)?, Instant::now());
    let likeness = |image| {
        let search = PhotoSearch::new(image).size(side, side).time(Duration::from_secs(seconds));
        search.still_life().map(|it| it.likeness)
    };
    let (plain, negative) = (likeness(image.clone())?, likeness(image.inverted())?);
    let seconds = started.elapsed().as_secs_f64() / 2.0;
    println!("| {file} | {side}x{side} | {seconds:.1} | {plain:.4} | {negative:.4} |");
    Ok(())
}
