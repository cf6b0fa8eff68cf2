//! Likeness by depth, and time by area and threads: `cargo bench --bench photo`.
//!
//! With arguments `-- FILE...` it measures the likeness of those photographs only.

mod common;

use std::time::{Duration, Instant};

use yester::{Control, Image, PhotoSearch};

use self::common::{Result, arguments, cores, cpu, from_root, median};

const PHOTOGRAPH: &str = "docs/gallery/camera.jpg";
const SIDE: usize = 256;
const TIME: Duration = Duration::from_secs(20);
const PASSES: u64 = 16;

fn main() -> Result<()> {
    println!("{}, {}, {} threads", cpu(), yester::instruction_set(), cores());
    println!(
        "\n| {SIDE}x{SIDE}, {TIME:?} | generations | likeness | of the start |\n|---|---|---|---|"
    );
    if arguments().is_empty() {
        measure_likeness(PHOTOGRAPH, &[4, 8, 16, 32])?;
        return measure_time();
    }
    arguments().iter().try_for_each(|file| measure_likeness(file, &[4, 8, 16]))
}

fn search(file: &str) -> Result<PhotoSearch> {
    Ok(PhotoSearch::new(Image::read(&std::fs::read(from_root(file))?)?))
}

fn measure_likeness(file: &str, depths: &[u64]) -> Result<()> {
    for &steps in depths {
        let it = search(file)?.size(SIDE, SIDE).steps(steps).time(TIME).run()?;
        println!("| {file} | {steps} | {:.3} | {:.2} |", it.likeness, it.start_likeness);
    }
    Ok(())
}

fn measure_time() -> Result<()> {
    println!("\n| {PASSES} passes | seconds | µs a cell | speed-up over one thread | likeness |");
    println!("|---|---|---|---|---|");
    for side in [256, 512, 1024] {
        let search = search(PHOTOGRAPH)?.size(side, side).passes(PASSES);
        let (mut times, mut likeness) = ([Vec::new(), Vec::new()], 0.0);
        for (threads, kind) in [(1, 0), (cores(), 1)].repeat(3) {
            let started = Instant::now();
            likeness = search.run_with(&Control::new().threads(threads))?.likeness;
            times[kind].push(started.elapsed().as_secs_f64());
        }
        let [alone, seconds] = times.map(median);
        let each = 1e6 * seconds / (side * side) as f64;
        println!("| {side}² | {seconds:.2} | {each:.1} | {:.2} | {likeness:.3} |", alone / seconds);
    }
    Ok(())
}
