//! When each dot is made or erased.
//!
//! Printing is planned backwards in time, by peeling dots off the finished picture. In each
//! generation some free pairs are tried, and any that meets nothing already planned is taken. Waiting
//! clears every clash, and the recipes leave a free pair in any picture, so it always ends. Erasing is
//! the same with time forwards.
//!
//! The [order](super::sweeps) in which pairs are tried decides how long the whole takes.

use rand_chacha::ChaCha8Rng;

use super::recipe::Recipe;
use super::shadow::Dots;
use super::sweeps::Sweeps;
use super::traffic::{Event, Traffic};
use crate::{Cancel, Error, Result};

/// In cells: how far from its block an event reaches, but for its gliders' flight.
const EVENT_REACH: i64 = 32;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Job {
    Print,
    Erase,
}

/// An event for each of these dots. Printing ends at time 0, and erasing begins then.
pub(super) fn schedule(
    places: &[[i64; 2]],
    job: Job,
    pitch: i64,
    random: &mut ChaCha8Rng,
    cancel: &Cancel,
) -> Result<Vec<Event>> {
    let recipes = if job == Job::Print { Recipe::making(pitch) } else { Recipe::erasing() };
    let side = |axis: usize| places.iter().map(move |place| place[axis]);
    let side = |axis| side(axis).max().unwrap_or(0) - side(axis).min().unwrap_or(0);
    // A glider has crossed the whole picture by then.
    let memory = 4 * (pitch * side(0).min(side(1)) + 4 * EVENT_REACH);
    let mut sweeps = Sweeps::new(Dots::new(places, recipes, pitch), recipes);
    let (mut traffic, mut events, mut tick) = (Traffic::default(), Vec::new(), 0);
    while events.len() < places.len() {
        cancel.check()?;
        let candidates = sweeps.candidates(random);
        if candidates.is_empty() {
            return Err(Error::Internal("no recipe can reach the dots that remain".into()));
        }
        for pair in candidates {
            let recipe = &recipes[pair.recipe as usize];
            let time = if job == Job::Print { -tick - recipe.length() } else { tick };
            let event =
                Event { recipe, place: places[pair.dot as usize].map(|it| it * pitch), time };
            if sweeps.dots.remains(pair.dot) && traffic.admits(&event) {
                traffic.add(event, memory);
                sweeps.take(pair);
                events.push(event);
            }
        }
        tick += 1;
    }
    Ok(events)
}
