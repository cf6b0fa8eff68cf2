//! The schedules of all the slides, joined into one.

use rand_chacha::ChaCha8Rng;

use super::schedule::{Job, schedule};
use super::track::{REACH, Track};
use super::traffic::{Event, Traffic};
use crate::board::Rect;
use crate::{Cancel, Pattern, Result};

/// Generations for which a finished slide stands with nothing else near it.
pub(super) const HOLD: i64 = 100;

pub(super) struct Show {
    pub(super) events: Vec<Event>,
    /// The time at which each slide is finished.
    pub(super) finished: Vec<i64>,
    /// The cells in which anything happens but flight, and those within their reach.
    pub(super) stage: Rect,
}

impl Show {
    /// Each slide is printed, and all but the last erased.
    pub(super) fn new(
        slides: &[Vec<[i64; 2]>],
        pitch: i64,
        random: &mut ChaCha8Rng,
        cancel: &Cancel,
    ) -> Result<Self> {
        let mut show = Self { events: Vec::new(), finished: Vec::new(), stage: Rect::default() };
        let (mut traffic, mut free_from) = (Traffic::default(), None);
        let jobs = slides.iter().flat_map(|dots| [(dots, Job::Print), (dots, Job::Erase)]);
        for (dots, job) in jobs.take(2 * slides.len() - 1) {
            let mut events = schedule(dots, job, pitch, random, cancel)?;
            let reactions = events
                .iter()
                .map(|it| it.recipe.reaction().phases.bounds.moved(it.place[0], it.place[1]));
            let stage = reactions.fold(Rect::default(), Rect::union).grown(REACH);
            if let Some(free_from) = free_from {
                // None of it may touch the stage before the last job is done with that.
                let entries = events.iter().flat_map(|event| {
                    event.gliders().map(|it| entry(&it, show.stage).min(event.time))
                });
                let mut delay = free_from - entries.min().unwrap_or(0);
                let mut further = 1;
                while events
                    .iter()
                    .any(|it| traffic.is_crossed_by(&Event { time: it.time + delay, ..*it }))
                {
                    cancel.check()?;
                    (delay, further) = (delay + further, further + 1);
                }
                events.iter_mut().for_each(|event| event.time += delay);
            }
            let end = events.iter().map(Event::end).max().unwrap_or(0);
            if job == Job::Print {
                show.finished.push(end);
            }
            free_from = Some(end + if job == Job::Print { HOLD } else { 0 });
            show.stage = show.stage.union(stage);
            events.iter().filter(|_| slides.len() > 1).for_each(|&event| traffic.add(event, 0));
            show.events.extend(events);
        }
        Ok(show)
    }

    /// When two objects first meet.
    pub(super) fn first_collision(&self) -> i64 {
        self.events.iter().map(|event| event.time).min().unwrap_or(0)
    }

    fn gliders(&self) -> impl Iterator<Item = Track> {
        self.events.iter().flat_map(|event| event.gliders())
    }

    /// All the gliders, at a time before the first collision.
    pub(super) fn swarm(&self, time: i64) -> Result<Pattern> {
        Pattern::from_cells(self.gliders().flat_map(|glider| glider.cells(time)))
    }
}

/// A time before which the glider is outside this rectangle, and not far outside.
fn entry(glider: &Track, rect: Rect) -> i64 {
    let own = glider.phases.bounds;
    let along = |(axis, own, span): (usize, std::ops::Range<i64>, std::ops::Range<i64>)| {
        let gap = match glider.heading[axis] {
            1 => span.start - (glider.place[axis] + own.end - 1),
            _ => glider.place[axis] + own.start - (span.end - 1),
        };
        glider.epoch + 4 * gap
    };
    along((0, own.columns(), rect.columns())).max(along((1, own.rows(), rect.rows())))
}
