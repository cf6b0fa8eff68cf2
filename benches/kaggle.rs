//! Approximate starts for boards made as in Kaggle's 2020 "Conway's Reverse Game of Life":
//! `cargo bench --bench kaggle [-- BOARDS]`.

mod common;

use std::time::Duration;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use yester::{Board, Edges, Outcome, Rule, Search};

use self::common::{Result, arguments, cores, cpu};

const BOARDS: usize = 2000;
const SIDE: usize = 25;
const WARM_UP: u64 = 5;
const TIME: Duration = Duration::from_secs(2);

fn main() -> Result<()> {
    let mut random = ChaCha8Rng::seed_from_u64(2020);
    let boards = arguments().first().map_or(Ok(BOARDS), |it| it.parse())?;
    let share = |cells: u64| cells as f64 / (SIDE * SIDE) as f64;
    let (mut scores, mut empty) = (Vec::new(), 0.0);
    while scores.len() < boards {
        let density = 0.01 + 0.98 * f64::from(random.next_u32()) / f64::from(u32::MAX);
        let steps = 1 + random.next_u64() % 5;
        let mut target = Board::new(SIDE, SIDE, Edges::Wrap)?;
        target.fill_random(density, random.next_u64())?;
        target.step(&Rule::LIFE, WARM_UP + steps);
        if target.population() == 0 {
            continue;
        }
        empty += share(target.population()) / boards as f64;
        match Search::new(&target.into()).steps(steps).approximate().time(TIME).run()? {
            Outcome::Found(_) => scores.push(0.0),
            Outcome::Approximate(near) => scores.push(share(near.wrong_at.len() as u64)),
            other => return Err(format!("expected a start, not {other:?}").into()),
        }
    }
    let (exact, count) = (scores.iter().filter(|&&score| score == 0.0).count(), boards as f64);
    let mean = scores.iter().sum::<f64>() / count;
    let variance = scores.iter().map(|score| (score - mean).powi(2)).sum::<f64>() / (count - 1.0);
    println!("{}, {} threads, {TIME:?} a board", cpu(), cores());
    println!("{exact} of {boards} boards are exact");
    println!(
        "mean share of wrong cells: {mean:.5}, with a standard error of {:.5}; an empty start gets {empty:.4}",
        (variance / count).sqrt()
    );
    Ok(())
}
