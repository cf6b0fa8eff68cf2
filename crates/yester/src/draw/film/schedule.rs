//! What each frame of a film shows.

use std::time::Duration;

use super::timing::{Ending, Parts, Timing};
use crate::Result;
use crate::forward::SampleTimes;

/// A moment of the evolution: `share` of the way from one generation to the next that is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Moment {
    pub(super) from: u64,
    pub(super) to: u64,
    pub(super) share: f32,
}

impl Moment {
    pub(super) fn at(generation: u64) -> Self {
        Self { from: generation, to: generation, share: 0.0 }
    }

    /// How much of the later generation is seen. It eases in and out, so that each is seen by itself
    /// for a while.
    pub(super) fn fade(self) -> f32 {
        self.share * self.share * (3.0 - 2.0 * self.share)
    }

    pub(super) fn nearest(self) -> u64 {
        if self.share > 0.5 { self.to } else { self.from }
    }
}

/// One picture, and for how long it is shown.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cue {
    pub(super) moment: Moment,
    /// In a timed film a pause is many frames of one picture. Otherwise this is 1.
    pub(super) frames: u64,
    /// Of each of them.
    pub(super) duration: Duration,
}

/// If the film `is_cycle`, its last generation is its first again. It is left out, since it would
/// stutter in the loop.
pub(super) fn cues(timing: &Timing, is_cycle: bool) -> Result<Vec<Cue>> {
    let mut cues = match timing.is_timed() {
        true => timed(timing, timing.parts(is_cycle)?),
        false => one_for_each(timing, is_cycle)?,
    };
    cues.retain(|cue| cue.frames > 0);
    cues.dedup_by(|next, cue| {
        let is_same = next.moment == cue.moment;
        cue.frames += if is_same { next.frames } else { 0 };
        is_same
    });
    Ok(cues)
}

/// The generations that the cues need, in order.
pub(super) fn stops(cues: &[Cue]) -> Vec<u64> {
    let mut stops: Vec<_> = cues.iter().flat_map(|cue| [cue.moment.from, cue.moment.to]).collect();
    stops.sort_unstable();
    stops.dedup();
    stops
}

fn one_for_each(timing: &Timing, is_cycle: bool) -> Result<Vec<Cue>> {
    let (last, (pause, end)) = (timing.last(), timing.pauses());
    let later = SampleTimes::new(last, timing.every)?.strides().map(|(_, to)| to);
    let mut shown: Vec<_> = [0].into_iter().chain(later).collect();
    if timing.ending == Ending::Rewind {
        shown.extend(shown.clone().into_iter().skip(1).rev().skip(1));
    }
    shown.truncate(shown.len() - usize::from(is_cycle));
    let cue = |generation| {
        let extra = match generation {
            _ if timing.holds(generation) => pause,
            _ if generation == 0 || generation == last => end,
            _ => Duration::ZERO,
        };
        let duration = Duration::from_secs_f64(1.0 / timing.rate()) + extra;
        Cue { moment: Moment::at(generation), frames: 1, duration }
    };
    Ok(shown.into_iter().map(cue).collect())
}

fn timed(timing: &Timing, parts: Parts) -> Vec<Cue> {
    let (turn, duration) = (timing.turn(), Duration::from_secs_f64(1.0 / timing.rate()));
    let last = turn + parts.generations_after;
    let pause = |generation, frames| Cue { moment: Moment::at(generation), frames, duration };
    let moving = |from: u64, to: u64, frames: u64| {
        move |frame| Cue {
            moment: between(from, to, timing.every, frame, frames),
            frames: 1,
            duration,
        }
    };
    let (mut cues, mut from, mut used) = (vec![pause(0, parts.first_pause)], 0, 0);
    for (number, &to) in timing.slides.iter().chain([&turn]).enumerate() {
        // The frames are shared by generations, but that each stretch has at least one.
        let due = (u128::from(parts.approach) * u128::from(to) / u128::from(turn.max(1))) as u64;
        let latest = parts.approach - (timing.slides.len() - number) as u64;
        let frames = if to == from { 0 } else { due.max(used + 1).min(latest) - used };
        cues.extend((0..frames).map(moving(from, to, frames)));
        cues.push(pause(to, if to == turn { parts.turn } else { parts.slide }));
        (from, used) = (to, used + frames);
    }
    if timing.ending == Ending::Rewind {
        // All but the start, with any pauses on it, and the turn.
        let first = if timing.slides.first() == Some(&0) { 3 } else { 2 };
        let back: Vec<_> =
            cues[first.min(cues.len() - 1)..cues.len() - 1].iter().rev().copied().collect();
        cues.extend(back);
    }
    cues.extend((1..=parts.after).map(moving(turn, last, parts.after)));
    cues.push(pause(last, parts.last_pause));
    cues
}

/// The moment of one of so many `frames` that lead from `first` to `last`. Where there are more
/// strides than frames, it is the nearest true generation.
fn between(first: u64, last: u64, every: u64, frame: u64, frames: u64) -> Moment {
    let strides = (last - first).div_ceil(every);
    let at = |stride: u128| first + (stride * u128::from(every)).min((last - first).into()) as u64;
    let (done, frames) = (u128::from(strides) * u128::from(frame), u128::from(frames));
    let (whole, rest) = (done / frames, done % frames);
    match rest == 0 || u128::from(strides) >= frames {
        true => Moment::at(at(whole + u128::from(2 * rest >= frames))),
        false => Moment { from: at(whole), to: at(whole + 1), share: rest as f32 / frames as f32 },
    }
}
