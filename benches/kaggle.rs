//! Approximate starts for boards made as in Kaggle's 2020 "Conway's Reverse Game of Life":
//! `cargo bench --bench kaggle`.

mod common;

use std::time::Duration;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use yester::{Board, Edges, Outcome, Rule, Search};

use self::common::{Result, cores, cpu};

const BOARDS: usize = 100;
const SIDE: usize = 25;
const WARM_UP: u64 = 5;
const TIME: Duration = Duration::from_secs(2);

fn main() -> Result<()> {
    let mut random = ChaCha8Rng::seed_from_u64(2020);
    let (mut boards, mut exact, mut wrong, mut alive) = (0, 0, 0, 0);
    while boards < BOARDS {
        let density = 0.01 + 0.98 * f64::from(random.next_u32()) / f64::from(u32::MAX);
        let steps = 1 + random.next_u64() % 5;
        let mut target = Board::new(SIDE, SIDE, Edges::Wrap)?;
        target.fill_random(density, random.next_u64())?;
        target.step(&Rule::LIFE, WARM_UP + steps);
        if target.population() == 0 {
            continue;
        }
        (boards, alive) = (boards + 1, alive + target.population());
        match Search::new(&target.into()).steps(steps).approximate().time(TIME).run()? {
            Outcome::Found(_) => exact += 1,
            Outcome::Approximate(near) => wrong += near.wrong_at.len() as u64,
            other => return Err(format!("expected a start, not {other:?}").into()),
        }
    }
    let share = |cells: u64| cells as f64 / (BOARDS * SIDE * SIDE) as f64;
    println!("{}, {} threads, {TIME:?} a board", cpu(), cores());
    println!("{exact} of {BOARDS} boards are exact");
    println!(
        "mean share of wrong cells: {:.4}; an empty start gets {:.4}",
        share(wrong),
        share(alive)
    );
    Ok(())
}
