//! The collisions that have been planned, indexed so that a new one is checked against only a few.
//!
//! Two gliders that cross at right angles keep pace along one axis. So they can meet only if they
//! are level on it, which is to share a *slot*. Any other meeting is near the picture, between two
//! events that lie on nearly the same diagonal, or *lane*, at nearly the same time.

use rustc_hash::FxHashMap;

use super::recipe::Recipe;
use super::track::Track;

/// In quarters of a cell. Gliders whose slots differ by more cannot meet.
const SLOT: i64 = 28;
/// In cells. Events whose lanes differ by more cannot meet, except by their gliders crossing.
const LANE: i64 = 40;

/// A recipe at work on one block.
#[derive(Clone, Copy)]
pub(super) struct Event {
    pub(super) recipe: &'static Recipe,
    /// The block's top-left cell.
    pub(super) place: [i64; 2],
    /// When its objects first meet.
    pub(super) time: i64,
}

impl Event {
    pub(super) fn end(&self) -> i64 {
        self.time + self.recipe.length()
    }

    pub(super) fn gliders(self) -> impl Iterator<Item = Track> {
        self.recipe.gliders().iter().map(move |it| it.moved(self.place, self.time))
    }

    pub(super) fn clashes(&self, other: &Self) -> bool {
        let shift = [0, 1].map(|axis| other.place[axis] - self.place[axis]);
        other.recipe.tracks.iter().any(|track| {
            let track = track.moved(shift, other.time - self.time);
            self.recipe.tracks.iter().any(|own| own.clashes(&track))
        })
    }

    fn lanes(&self) -> [(bool, i64); 2] {
        let [x, y] = self.place;
        [(false, x - y), (true, x + y)]
    }
}

#[derive(Default)]
pub(super) struct Traffic {
    /// By heading, axis and slot.
    slots: FxHashMap<(i8, i64), Vec<Track>>,
    /// By slope and lane.
    lanes: FxHashMap<(bool, i64), Vec<Event>>,
}

impl Traffic {
    /// Events that are more than `memory` generations from this one are forgotten in its lanes.
    pub(super) fn add(&mut self, event: Event, memory: i64) {
        for glider in event.gliders() {
            for axis in [0, 1] {
                let key = (kind(glider.heading, axis), glider.offset(axis).div_euclid(SLOT));
                self.slots.entry(key).or_default().push(glider.clone());
            }
        }
        for (slope, lane) in event.lanes() {
            let events = self.lanes.entry((slope, lane.div_euclid(LANE))).or_default();
            events.retain(|old| (old.time - event.time).abs() <= memory);
            events.push(event);
        }
    }

    /// Whether one of its gliders would run into a planned one at right angles.
    pub(super) fn is_crossed_by(&self, event: &Event) -> bool {
        event.gliders().any(|glider| {
            [0, 1].into_iter().any(|axis| {
                let mut heading = glider.heading;
                heading[1 - axis] *= -1;
                let (kind, slot) = (kind(heading, axis), glider.offset(axis).div_euclid(SLOT));
                let near = [slot, slot - 1, slot + 1]
                    .into_iter()
                    .filter_map(|it| self.slots.get(&(kind, it)));
                near.flatten().any(|other| other.clashes(&glider))
            })
        })
    }

    /// Whether it meets none of the planned events.
    pub(super) fn admits(&self, event: &Event) -> bool {
        let is_clear = |(slope, lane): (bool, i64)| {
            let buckets =
                (-1..=1).filter_map(|by| self.lanes.get(&(slope, lane.div_euclid(LANE) + by)));
            let is_near = |old: &&Event| (old.lanes()[usize::from(slope)].1 - lane).abs() <= LANE;
            !buckets.flatten().filter(is_near).any(|old| old.clashes(event))
        };
        !self.is_crossed_by(event) && event.lanes().into_iter().all(is_clear)
    }
}

fn kind([dx, dy]: [i64; 2], axis: usize) -> i8 {
    (dx + 3 * dy + 9 * axis as i64) as i8
}
