//! How far back a QR code goes: `cargo bench --bench qr`.

mod common;

use std::time::Duration;

use yester::{QrOutcome, QrSearch};

use self::common::{Result, cores, cpu, median};

const SEEDS: [u64; 3] = [0, 1, 2];
const URL: &str = "https://example.org/hello";

fn main() -> Result<()> {
    println!("{}, {} threads, median of seeds {SEEDS:?}\n", cpu(), cores());
    println!("| text | seconds | generations back | each seed |\n|---|---|---|---|");
    for seconds in [10, 30] {
        measure(URL, QrSearch::new(URL), seconds)?;
    }
    measure("the first, ordinary", QrSearch::new(URL).ordinary(), 10)?;
    for length in [50, 100, 200] {
        let path = "/and/a/path/that/goes/on".chars().cycle();
        let url: String = URL.chars().chain(path).take(length).collect();
        measure(&format!("{length} characters"), QrSearch::new(url), 10)?;
    }
    Ok(())
}

fn measure(name: &str, search: QrSearch, seconds: u64) -> Result<()> {
    let depth = |seed| {
        let outcome = search.clone().seed(seed).time(Duration::from_secs(seconds)).run()?;
        Ok(if let QrOutcome::Found(code) = outcome { code.steps as f64 } else { 0.0 })
    };
    let depths = SEEDS.into_iter().map(depth).collect::<Result<Vec<_>>>()?;
    println!("| {name} | {seconds} | {} | {depths:.0?} |", median(depths.clone()));
    Ok(())
}
