//! Whether a guess at the population beats a search for the smallest start, in the same time.
//!
//! `cargo bench --bench smallest [-- SECONDS]`. Each guess is one cell fewer than that search reached.

mod common;

use std::time::Duration;

use common::{Result, arguments, cpu};
use yester::{Edges, Outcome, Pattern, Search};

fn main() -> Result<()> {
    let time = Duration::from_secs_f64(arguments().first().map_or(Ok(4.0), |it| it.parse())?);
    // A block that is pinned, and a domino two cells from it, with dead cells around them.
    let beside_block = |room: u64| -> Result<Search> {
        let (target, block) = ("2o2bo$2o2bo!".parse::<Pattern>()?, "2o$2o!".parse::<Pattern>()?);
        let target = target.centred(5 + 2 * room, 2 + 2 * room, Edges::Open)?;
        Ok(Search::new(&target).pin(&block.shifted(room as i64, room as i64)?).steps(3).margin(1))
    };
    let text = |text, steps| -> Result<Search> {
        Ok(Search::new(&Pattern::from_text(text)?).steps(steps).margin(2))
    };
    println!(
        "{}\n\n| Target | Smallest | Proved | One cell fewer, guessed |\n|---|---|---|---|",
        cpu()
    );
    for (name, search) in [
        ("a domino beside a block, in 9×6", beside_block(2)?),
        ("the same in 13×10", beside_block(4)?),
        ("the same in 19×16", beside_block(7)?),
        ("OK, 2 back", text("OK", 2)?),
        ("L, 4 back", text("L", 4)?),
        ("WORLD, 1 back", text("WORLD", 1)?),
    ] {
        let Outcome::Found(found) = search.clone().smallest().time(time).run()? else {
            return Err(format!("{name}: no start was found").into());
        };
        let population = found.start.population() as u64;
        let guess = match search.max_population(population - 1).time(time).run()? {
            Outcome::Found(_) => "found",
            Outcome::Impossible(_) => "impossible",
            _ => "gave up",
        };
        println!("| {name} | {population} | {} | {guess} |", found.is_smallest);
    }
    Ok(())
}
