//! Stepping a swarm forwards, to check that it prints its pictures.
//!
//! To step every glider all the way would take time as the square of their number. But a glider of
//! another heading, a reaction or a block stays level with its own dot, or beyond that. So until a
//! glider draws level with the first dot, it is near only those of its own heading, and they move as
//! one rigid body. Four generations of the whole start show that they do. Each glider therefore joins
//! the replay only as it nears that *front*.

use super::recipe::HEADINGS;
use super::show::{HOLD, Show};
use super::track::{REACH, Track};
use crate::{Control, Engine, Error, Pattern, Result};

/// The fewest generations between two additions of gliders. Each addition copies the picture, so a
/// larger one has them less often.
const STRIDE: i64 = 256;
/// In cells across and down together: how far before its dot any part of an event can be felt.
const MARGIN: i64 = 48;

/// Fails unless `start`, which is the swarm at time `begin`, makes each of the `targets` in turn.
pub(super) fn check(
    show: &Show,
    start: &Pattern,
    begin: i64,
    targets: &[Pattern],
    control: &Control<'_>,
) -> Result<()> {
    let require = |is_so: bool| match is_so {
        true => Ok(()),
        false => Err(Error::Internal("the gliders do not replay into their picture".into())),
    };
    let quiet = control.silent().engine(Engine::Tiles);
    let (mut flown, flight) = (start.clone(), (show.first_collision() - begin).min(4));
    flown.step_with(flight as u64, &quiet)?;
    require(flown.cells.is_same_as(&show.swarm(begin + flight)?.cells)?)?;

    let (mut waiting, stride) =
        (entries(show), STRIDE.max((show.stage.width + show.stage.height) / 4));
    waiting.sort_by_cached_key(|(entry, _)| -entry);
    let mut time = waiting.last().map_or(begin, |(entry, _)| begin.max(*entry));
    let mut now = Pattern::default();
    for (number, (&finished, target)) in show.finished.iter().zip(targets).enumerate() {
        let is_last = number + 1 == targets.len();
        for goal in [finished, finished + if is_last { 1 } else { HOLD }] {
            while time < goal {
                let until = goal.min(time + stride);
                let joining =
                    waiting.split_off(waiting.partition_point(|(entry, _)| *entry > until));
                let cells = joining.iter().flat_map(|(_, glider)| glider.cells(time));
                now = now.union(&Pattern::from_cells(cells)?)?;
                now.step_with(until.abs_diff(time), &quiet)?;
                time = until;
            }
            let seen = if is_last {
                now.cells.clone()
            } else {
                now.cells.within(target.frame.grown(REACH))?
            };
            require(seen.is_same_as(&target.cells)?)?;
        }
    }
    require(waiting.is_empty())
}

/// Each glider, with a time before which it is short of its front.
fn entries(show: &Show) -> Vec<(i64, Track)> {
    let mut events = show.events.clone();
    events.sort_by_cached_key(|event| event.time);
    // Until a glider has landed, those of any event this much later are outside every lane.
    let horizon = 2 * (show.stage.width + show.stage.height + 2 * MARGIN);
    let along = |[dx, dy]: [i64; 2], [x, y]: [i64; 2]| dx * x + dy * y;
    let (mut fronts, mut later) = ([i64::MAX; 4], events.iter().peekable());
    let mut entries = Vec::new();
    for event in &events {
        while let Some(other) = later.next_if(|it| it.time <= event.time + horizon) {
            fronts = std::array::from_fn(|at| fronts[at].min(along(HEADINGS[at], other.place)));
        }
        for (heading, front) in HEADINGS.into_iter().zip(fronts) {
            // It gains a cell along its heading in two generations.
            let entry = |it: &Track| {
                2 * (front - MARGIN) - along(heading, [0, 1].map(|axis| it.offset(axis))) / 2
            };
            let gliders = event.gliders().filter(|it| it.heading == heading);
            entries.extend(gliders.map(|glider| (entry(&glider), glider)));
        }
    }
    entries
}
