//! Going back one generation at a time, far deeper than one formula can. It proves nothing.
//!
//! Each generation is a [`level`]: a contest among histories, judged by how natural their earliest
//! [`layer`] looks. The winners are given parents, and those are improved by local changes. A
//! [`climb`] goes from level to level until it sticks, and then starts again with more effort, as
//! its [`pace`] allows. Any number of threads take tasks from one climb, and a [`leg`] is one
//! level for a machine that climbs with others.
//!
//! Rules of radius 1 get their parents from [`windows`], and all others from [`wide`].

mod climb;
mod layer;
mod leg;
mod level;
mod pace;
mod terrain;
mod wide;
mod windows;

use std::sync::Arc;

use rand_chacha::ChaCha8Rng;

pub(super) use self::climb::{Climb, Step};
pub(super) use self::layer::Layer;
pub(super) use self::leg::leg;
use self::level::{Change, Task};
pub(super) use self::pace::Pace;
pub(super) use self::terrain::Terrain;
use self::wide::WideBreeder;
use self::windows::WindowBreeder;
use crate::{Cancel, Result};

/// One thread's means of making layers.
pub(super) trait Breeder {
    /// `is_new` says whether a changed layer has not been tried before.
    fn breed(&mut self, task: &Task, is_new: &dyn Fn(&Layer) -> bool) -> Result<Option<Layer>>;

    /// The work done since this was last called, in nominal microseconds.
    fn take_work(&mut self) -> u64;
}

pub(super) fn breeder<'a>(
    terrain: &'a Terrain,
    random: ChaCha8Rng,
    max_bytes: u64,
    stop: &'a Cancel,
) -> Result<Box<dyn Breeder + 'a>> {
    Ok(match terrain.fits_windows() {
        true => Box::new(WindowBreeder::new(terrain, random, stop)?),
        false => Box::new(WideBreeder::new(terrain, random, max_bytes, stop)),
    })
}

/// A history, from the target back to `earliest`.
fn history(earliest: &Arc<Layer>) -> Vec<Arc<Layer>> {
    let mut layers: Vec<_> =
        std::iter::successors(Some(earliest.clone()), |layer| layer.child.clone()).collect();
    layers.reverse();
    layers
}
