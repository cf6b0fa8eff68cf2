//! How deep the floor and the walls of an endless world are, from a sample.
//!
//! Kinds of terrain must change at the same depths in every chunk. A world is alike everywhere and
//! under every seed, so one square of one seed stands for it. That takes as long as dozens of chunks,
//! so the last few are remembered.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use super::layers::{Area, Beyond, Depths, Profile};
use super::masks::Masks;
use super::world::World;
use crate::board::Rect;
use crate::{Control, Result};

/// The sample's side at scale 1, and the most that it is scaled by.
const SIDE: i64 = 512;
const MAX_SCALE: i64 = 4;
const REMEMBERED: usize = 16;

static PROFILES: Mutex<VecDeque<(World, Arc<Profile>)>> = Mutex::new(VecDeque::new());

pub(super) fn profile(world: &World, control: &Control<'_>) -> Result<Arc<Profile>> {
    let mut world = world.clone();
    (world.automaton.seed, world.options.seed) = (0, 0);
    let profiles = || PROFILES.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, profile)) = profiles().iter().find(|(known, _)| *known == world) {
        return Ok(profile.clone());
    }
    let side = SIDE * world.automaton.scale.min(MAX_SCALE);
    let (rect, reach) = (Rect::new(0, 0, side, side), Depths::reach(world.automaton.scale));
    let floor = world.floor(rect.grown(reach), &Masks::default(), control)?;
    let area = Area::new(floor, rect, Beyond::More, &world.automaton);
    let profile = Arc::new(Depths::new(&area, &control.cancel)?.profile());

    let mut profiles = profiles();
    profiles.truncate(REMEMBERED - 1);
    profiles.push_front((world, profile.clone()));
    Ok(profile)
}
