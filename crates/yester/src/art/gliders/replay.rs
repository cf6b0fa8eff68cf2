//! Stepping a swarm forwards, to check that it prints its pictures.
//!
//! To step every glider all the way would take time as the square of their number. But gliders of
//! different headings can meet only in a *zone* around the picture, where their lanes cross. Outside
//! it each heading has a corridor to itself, and moves as one rigid body. Four generations of the whole
//! start show that it does. So each glider joins the replay only as it nears the zone.

use super::show::{HOLD, Show, entry};
use super::track::REACH;
use crate::board::Rect;
use crate::{Control, Engine, Error, Pattern, Result};

/// Generations between two additions of gliders.
const STRIDE: i64 = 256;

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
    let quiet = control.silent().engine(Engine::Tiles).threads(1);
    let (mut flown, flight) = (start.clone(), (show.first_collision() - begin).min(4));
    flown.step_with(flight as u64, &quiet)?;
    require(flown.cells.is_same_as(&show.swarm(begin + flight)?.cells)?)?;

    let zone = zone(show);
    let mut waiting: Vec<_> = show.gliders().map(|glider| (entry(&glider, zone), glider)).collect();
    waiting.sort_by_key(|(entry, _)| -entry);
    let mut time = waiting.last().map_or(begin, |(entry, _)| begin.max(*entry));
    let mut now = Pattern::default();
    for (number, (&finished, target)) in show.finished.iter().zip(targets).enumerate() {
        let is_last = number + 1 == targets.len();
        for goal in [finished, finished + if is_last { 1 } else { HOLD }] {
            while time < goal {
                let until = goal.min(time + STRIDE);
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

/// A rectangle around every place at which two lanes cross.
fn zone(show: &Show) -> Rect {
    // Every glider ends on the stage, so its lane runs through that.
    let Rect { width, height, .. } = show.stage;
    let (across, down) = (height / 2 + 4 * REACH, width / 2 + 4 * REACH);
    Rect::new(show.stage.x - across, show.stage.y - down, width + 2 * across, height + 2 * down)
}
