//! A census of Life's 16×16 soups, beside a plain loop over python-lifelib.
//!
//! `cargo bench --bench census [-- SOUPS]`. The peer runs a hundredth as many, and needs `python3` to have the
//! package `python-lifelib`.

mod common;
#[allow(dead_code, reason = "the benchmark of speed uses the rest")]
#[path = "common/programs.rs"]
mod programs;

use std::process::Command;
use std::time::Instant;

use common::{Result, arguments, cores, cpu, from_root};
use yester::{Control, Soups};

fn main() -> Result<()> {
    let soups: u64 = arguments().first().map_or(Ok(100_000), |count| count.parse())?;
    println!(
        "{}\n\n| Program | Soups a second | Objects a soup | Not settled |\n|---|---|---|---|",
        cpu()
    );
    for threads in [1, cores()] {
        let started = Instant::now();
        let census =
            Soups::new(soups).seed(threads as u64).census_with(&Control::new().threads(threads))?;
        let rate = soups as f64 / started.elapsed().as_secs_f64();
        let each = census.objects.iter().map(|it| it.count).sum::<u64>() as f64 / soups as f64;
        println!(
            "| yester, {threads} threads | {rate:.0} | {each:.2} | {} |",
            census.unsettled.len()
        );
    }
    let (mut peer, soups) = (Command::new("python3"), soups.div_ceil(100));
    peer.arg(from_root("benches/peers/lifelib/census.py")).arg(soups.to_string());
    let (objects, seconds) = programs::answer(&programs::run(&mut peer)?.said)?;
    println!(
        "| lifelib | {:.0} | {:.2} | |",
        soups as f64 / seconds,
        objects as f64 / soups as f64
    );
    Ok(())
}
