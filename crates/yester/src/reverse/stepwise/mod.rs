//! Going back one generation at a time, far deeper than one formula can. It proves nothing.
//!
//! Most parents of a pattern are dense noise, and have no parent themselves. Those that look like
//! the rule's own work nearly always do. So this is a beam search over *histories*, which lead from
//! an earliest [`layer`] to the target, ranked by a *cost*: how unnatural that layer looks.
//!
//! Each depth is a [`level`]. The best histories of the level before are given parents, and those
//! are improved by local changes. An *attempt* goes from level to level until no history has a
//! parent. The next of the [`attempts`] then has more effort, as the [`pacing`] allows. Any number of
//! workers take tasks from one attempt.
//!
//! A *thorough* level, which has enough effort, holds each of its histories as a [`diff`] from the best.
//!
//! Rules of radius 1 get their parents from [`windows`], and all others from [`wide`].

mod attempts;
mod diff;
mod domain;
mod layer;
mod level;
mod meter;
mod pacing;
mod saved;
#[cfg(test)]
mod tests;
mod wide;
mod windows;

use std::sync::Arc;

use rand_chacha::ChaCha8Rng;

pub(super) use self::attempts::{Attempts, Next};
pub(super) use self::domain::Domain;
pub(super) use self::layer::Layer;
use self::level::Change;
pub(super) use self::level::{Made, Task};
pub(super) use self::meter::{Meter, Pausable};
pub(super) use self::saved::{SavedAttempts, SavedStart};
use self::wide::WideFinder;
use self::windows::WindowFinder;
use crate::{Cancel, Result};

/// One worker's means of making layers.
pub(super) trait ParentFinder {
    /// `is_new` says whether a change with this fingerprint has not been tried before.
    fn perform<'a>(
        &'a mut self,
        task: &'a Task,
        is_new: &'a dyn Fn(u64) -> bool,
    ) -> Pausable<'a, Result<Made>>;

    /// The cost of a layer that came from elsewhere.
    fn cost(&self, layer: &Layer) -> i64;
}

pub(super) fn finder(
    domain: &Arc<Domain>,
    random: ChaCha8Rng,
    max_bytes: u64,
    stop: &Cancel,
    meter: &Meter,
) -> Result<Box<dyn ParentFinder>> {
    Ok(match domain.fits_windows() {
        true => Box::new(WindowFinder::new(domain, random, stop, meter)?),
        false => Box::new(WideFinder::new(domain, random, max_bytes, stop, meter)),
    })
}
