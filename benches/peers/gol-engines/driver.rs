//! Steps Life with `gol_engines`, and prints the population and the seconds it took.
//!
//! The first argument is log2 of the generations. With no other, standard input holds a square torus,
//! packed row by row. Otherwise they are an engine for the open plane, its megabytes, and a file.

use std::error::Error;
use std::io::Read;
use std::time::Instant;

use gol_engines::{
    GoLEngine, HashLifeEngineSmall, HashLifeEngineSync, Pattern, PatternFormat, SIMDEngine,
    Topology,
};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let log2_generations = arguments.first().ok_or("give log2 of the generations")?.parse()?;
    let [_, engine, megabytes, file] = &arguments[..] else {
        let mut cells = Vec::new();
        std::io::stdin().read_to_end(&mut cells)?;
        let torus = Pattern::from_format(PatternFormat::PackedCells, &cells)?;
        return time(SIMDEngine::new(4096), &torus, Topology::Torus, log2_generations);
    };
    let (megabytes, pattern, open) =
        (megabytes.parse()?, Pattern::from_file(file)?, Topology::Unbounded);
    match engine.as_str() {
        "small" => time(HashLifeEngineSmall::new(megabytes), &pattern, open, log2_generations),
        "sync" => time(HashLifeEngineSync::new(megabytes), &pattern, open, log2_generations),
        _ => Err("the engines are small and sync".into()),
    }
}

fn time(
    mut engine: impl GoLEngine,
    pattern: &Pattern,
    topology: Topology,
    log2_generations: u32,
) -> Result<()> {
    engine.load_pattern(pattern, topology)?;
    let start = Instant::now();
    engine.update(log2_generations)?;
    let seconds = start.elapsed().as_secs_f64();
    println!("{} {seconds}", engine.current_state().population());
    Ok(())
}
