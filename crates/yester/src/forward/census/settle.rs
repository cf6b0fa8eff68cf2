//! Stepping a soup until it has settled.
//!
//! Separating the ash proves that, but costs as much as hundreds of generations. So it is tried only when the
//! population has begun to repeat, and now and then in a long run, for periods that are too long to notice.

use std::sync::Arc;

use super::ash::{Ash, separate};
use super::cluster::Clusters;
use crate::forward::Universe;
use crate::{Control, Pattern, Result};

/// Generations between two counts of the population. The common periods divide it.
const STRIDE: u64 = 48;
/// The most counts after which a population is noticed to repeat.
const MAX_LAG: usize = 32;
/// The first generation at which the ash is separated in any case. It doubles each time. A try on an active soup
/// costs as much as a thousand soups, so this is later than nearly all of Life's have settled.
const FIRST_TRY: u64 = 16_384;
/// An object with a longer period is taken for one that has not settled.
const MAX_PERIOD: u64 = 4096;

pub(super) enum End {
    /// The apgcode of each object.
    Settled(Vec<Arc<str>>),
    Unsettled {
        generation: u64,
        population: u64,
    },
}

/// Gives up after `max_generations`, or soon after the population passes `max_population`.
pub(super) fn settle(
    soup: &Pattern,
    (max_generations, max_population): (u64, u64),
    clusters: &mut Clusters,
    control: &Control<'_>,
) -> Result<End> {
    let (mut universe, mut generation) = (Universe::new(soup)?, 0);
    // For each lag, how many counts in a row have equalled the one so many before.
    let (mut populations, mut runs) = (Vec::new(), [0_i64; MAX_LAG]);
    let (mut next_try, mut longest) = (FIRST_TRY, STRIDE);
    loop {
        // An even number, so that a background that blinks is dead.
        let leap = STRIDE.min((max_generations - generation).next_multiple_of(2));
        universe.step_with(leap, control)?;
        generation += leap;
        let population = universe.population() as u64;
        if population > max_population {
            return Ok(End::Unsettled { generation, population });
        }
        for (run, &earlier) in runs.iter_mut().zip(populations.iter().rev()) {
            *run = if earlier == population { *run + 1 } else { 0 };
        }
        populations.push(population);
        let lag = (1..=MAX_LAG).find(|&lag| runs[lag - 1] >= lag.max(2) as i64);
        let is_due = generation >= next_try.min(max_generations);
        if lag.is_none() && !is_due && population > 0 {
            continue;
        }
        if is_due {
            (next_try, longest) = (2 * next_try, longest.max(generation / 8));
        }
        longest = longest.max(STRIDE * lag.unwrap_or(1) as u64).min(MAX_PERIOD);
        let mut cells: Vec<_> = universe.cell_list()?.into_iter().map(|(x, y)| (y, x)).collect();
        cells.sort_unstable();
        match separate(&cells, clusters, longest as usize)? {
            Ash::Settled(apgcodes) => return Ok(End::Settled(apgcodes)),
            _ if generation >= max_generations => {
                return Ok(End::Unsettled { generation, population });
            }
            Ash::Active => longest += longest / 2,
            Ash::Converging => {}
        }
        // What has failed for long is tried ever more seldom.
        runs = [-(generation as i64 / STRIDE as i64 / 16); MAX_LAG];
    }
}
