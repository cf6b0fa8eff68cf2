//! Growing finished maps, on one thread: `cargo bench --bench maps`.

mod common;

use std::time::Instant;

use yester::{Control, MapRecipe, Preset};

use self::common::{Result, cpu, median};

const SIDE: usize = 1024;
const SEEDS: u64 = 9;

fn main() -> Result<()> {
    println!("{}. The median of {SEEDS} seeds.\n", cpu());
    println!("| Map | Milliseconds | Nanoseconds a cell |\n|---|---|---|");
    for side in [256, 512, SIDE, 2048, 4096, 8192] {
        report(&format!("caves, {side}²"), MapRecipe::new(side, side))?;
    }
    let usual = MapRecipe::new(SIDE, SIDE);
    for &preset in &Preset::ALL[1..] {
        report(&format!("{preset}, {SIDE}²"), usual.clone().preset(preset))?;
    }
    report(&format!("caves, {SIDE}², passages 3 wide"), usual.clone().passage_width(3))?;
    report(&format!("caves, {SIDE}², 30–32% floor"), usual.floor(0.30..=0.32))?;
    report("caves, a chunk of 64²", MapRecipe::new(64, 64).at(-64, 128))
}

fn report(name: &str, recipe: MapRecipe) -> Result<()> {
    let (mut times, mut cells) = (Vec::new(), 0);
    for seed in 0..SEEDS {
        let (recipe, started) = (recipe.clone().seed(seed), Instant::now());
        let map = recipe.grow_with(&Control::new().threads(1))?;
        times.push(started.elapsed().as_secs_f64());
        if map.position() == (0, 0) && map.regions().len() != 1 {
            return Err(format!("{name} is not connected, from seed {seed}").into());
        }
        cells = map.width() * map.height();
    }
    let seconds = median(times);
    println!("| {name} | {:.2} | {:.0} |", seconds * 1e3, seconds * 1e9 / cells as f64);
    Ok(())
}
