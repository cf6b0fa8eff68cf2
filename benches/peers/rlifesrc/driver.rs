//! `driver WIDTH HEIGHT PERIOD SHIFT SYMMETRY SECONDS [MAX_POPULATION]`: searches with rlifesrc's defaults.
//! Prints the population, or 0 if there is no answer, and the seconds. Prints nothing if time runs out.

use std::error::Error;
use std::time::Instant;

use rlifesrc_lib::{Config, Status};

/// Between two looks at the clock.
const STEPS: u64 = 100_000;

fn main() -> Result<(), Box<dyn Error>> {
    let words: Vec<_> = std::env::args().skip(1).collect();
    let [width, height, period, shift, symmetry, seconds, most @ ..] = &words[..] else {
        return Err("too few arguments".into());
    };
    let config = Config::new(width.parse()?, height.parse()?, period.parse()?)
        .set_translate(0, shift.parse()?)
        .set_symmetry(symmetry.parse()?)
        .set_max_cell_count(most.first().map(|it| it.parse()).transpose()?);
    let (started, mut world) = (Instant::now(), config.world()?);
    while started.elapsed().as_secs_f64() < seconds.parse()? {
        let population = match world.search(Some(STEPS)) {
            Status::Found => world.cell_count(),
            Status::None => 0,
            _ => continue,
        };
        println!("{population} {}", started.elapsed().as_secs_f64());
        break;
    }
    Ok(())
}
