//! Growing finished maps, on one thread: `cargo bench --bench maps`.

mod common;

use std::time::Instant;

use yester::{Control, Map, MapRecipe, Preset};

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
    report("caves, a chunk of 64²", MapRecipe::new(64, 64).at(-64, 128))?;
    layers()?;
    chunks()
}

fn report(name: &str, recipe: MapRecipe) -> Result<()> {
    let (mut times, mut cells) = (Vec::new(), 0);
    for seed in 0..SEEDS {
        let (map, seconds) = timed(&recipe.clone().seed(seed))?;
        times.push(seconds);
        if map.position() == (0, 0) && map.regions().len() != 1 {
            return Err(format!("{name} is not connected, from seed {seed}").into());
        }
        cells = map.width() * map.height();
    }
    let seconds = median(times);
    println!("| {name} | {:.2} | {:.0} |", seconds * 1e3, seconds * 1e9 / cells as f64);
    Ok(())
}

fn timed(recipe: &MapRecipe) -> Result<(Map, f64)> {
    let started = Instant::now();
    let map = recipe.grow_with(&Control::new().threads(1))?;
    Ok((map, started.elapsed().as_secs_f64()))
}

fn with_layers(recipe: MapRecipe, spawns: usize) -> Result<MapRecipe> {
    let terrain = "grass:25%,sand:10%,shallows:15%,deep:50%".parse()?;
    Ok(recipe.terrain(terrain).autotile(true).distances(true).outlines(0).spawns(spawns))
}

/// Each map is grown with and without its layers, in turn.
fn layers() -> Result<()> {
    println!("\n| {SIDE}² | Milliseconds | With all layers | Ratio | Ratio with smoothing |");
    println!("|---|---|---|---|---|");
    for &preset in Preset::ALL {
        let mut times = [const { Vec::new() }; 3];
        for seed in 0..SEEDS {
            let plain = MapRecipe::new(SIDE, SIDE).preset(preset).seed(seed);
            let layered = with_layers(plain.clone(), 1000)?;
            for (recipe, times) in
                [plain, layered.clone(), layered.outlines(2)].iter().zip(&mut times)
            {
                times.push(timed(recipe)?.1 * 1e3);
            }
        }
        let [plain, layered, smoothed] = times.map(median);
        let ratios = (layered / plain, smoothed / plain);
        println!("| {preset} | {plain:.1} | {layered:.1} | {:.2} | {:.2} |", ratios.0, ratios.1);
    }
    Ok(())
}

/// A row of 200 chunks, which meets the lattice of tunnels at every offset that such chunks can.
fn chunks() -> Result<()> {
    println!("\nConnected chunks of 64², with all layers, in milliseconds.\n");
    println!(
        "| Preset | Passages | Median | 99th of 100 | A world's first |\n|---|---|---|---|---|"
    );
    for (&preset, width) in Preset::ALL.iter().flat_map(|it| [(it, 1), (it, 3)]) {
        let world = MapRecipe::new(64, 64).preset(preset).passage_width(width).connect(true);
        let world = with_layers(world, 8)?;
        let time = |at: i64| Ok(timed(&world.clone().at(64 * at, 64 * (at / 3)))?.1 * 1e3);
        let (first, mut times) = (time(0)?, (1..=200).map(time).collect::<Result<Vec<_>>>()?);
        times.sort_by(f64::total_cmp);
        println!("| {preset} | {width} | {:.2} | {:.2} | {first:.0} |", times[100], times[197]);
    }
    Ok(())
}
