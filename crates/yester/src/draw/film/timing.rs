//! The options that say when each generation is shown, and how they share out a film's frames.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use crate::forward::SampleTimes;
use crate::{Error, Result, named};

pub(super) const MAX_FRAMES: u64 = 10_000;
pub(super) const MIN_FPS: f64 = 0.1;
pub(super) const MAX_FPS: f64 = 50.0;
pub(super) const MAX_FRAME_RATE: f64 = 120.0;
pub(super) const MAX_DURATION: Duration = Duration::from_secs(600);
pub(super) const USUAL_PAUSE: Duration = Duration::from_secs(2);
const USUAL_FRAME_RATE: f64 = 30.0;
/// The usual pause in a film of a given duration, as a share of that; and the most for all its
/// pauses together.
const PAUSE_SHARES: (f64, f64) = (0.3, 0.45);
/// The first and last frames pause for this fraction of the target's pause, up to a limit. It makes
/// the jump back to the start look deliberate, and the target still stands out.
const END_PAUSE_DIVISOR: u32 = 4;
const MAX_END_PAUSE: Duration = Duration::from_secs(1);

/// What an animation does after its target or, if it has none, after its last generation. It parses
/// from its name in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// It goes on to the last generation, and then begins again.
    #[default]
    Dissolve,
    /// It ends there, and does not loop.
    Stay,
    /// It plays backwards to the start, and so loops without a jump.
    Rewind,
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Dissolve => "dissolve",
            Self::Stay => "stay",
            Self::Rewind => "rewind",
        })
    }
}

impl FromStr for Ending {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        named::find(&[Self::Dissolve, Self::Stay, Self::Rewind], "endings", text)
    }
}

/// A film is *timed* if it has a speed or a duration. Its frames then come at a steady rate, whatever
/// the generations do. Otherwise each generation has one frame.
#[derive(Clone, Debug)]
pub(super) struct Timing {
    pub(super) generations: u64,
    pub(super) every: u64,
    pub(super) target: Option<u64>,
    /// Earlier generations that are held too, in order.
    pub(super) slides: Vec<u64>,
    pub(super) pause: Option<Duration>,
    pub(super) ending: Ending,
    pub(super) fps: Option<f64>,
    /// For a film that is not timed.
    pub(super) usual_fps: f64,
    pub(super) speed: Option<f64>,
    pub(super) duration: Option<Duration>,
    /// Whether that duration was not asked for, so that a speed replaces it.
    pub(super) is_duration_usual: bool,
}

/// The frames in each part of a timed film, in order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Parts {
    pub(super) first_pause: u64,
    /// From the start to just before the turn. A rewind has all but the first of them again.
    pub(super) approach: u64,
    /// Each slide's pause.
    pub(super) slide: u64,
    pub(super) turn: u64,
    pub(super) after: u64,
    pub(super) last_pause: u64,
    /// The generations that `after` shows.
    pub(super) generations_after: u64,
}

impl Timing {
    pub(super) fn new(generations: u64) -> Self {
        Self {
            generations,
            every: 1,
            target: None,
            slides: Vec::new(),
            pause: None,
            ending: Ending::Dissolve,
            fps: None,
            usual_fps: 10.0,
            speed: None,
            duration: None,
            is_duration_usual: false,
        }
    }

    pub(super) fn is_timed(&self) -> bool {
        self.speed.is_some() || self.duration.is_some()
    }

    /// The generation at which the ending begins.
    pub(super) fn turn(&self) -> u64 {
        self.target.unwrap_or(self.generations)
    }

    /// The latest generation that is shown.
    pub(super) fn last(&self) -> u64 {
        if self.ending == Ending::Dissolve { self.generations } else { self.turn() }
    }

    /// Frames a second.
    pub(super) fn rate(&self) -> f64 {
        let within = |fps: f64, most| if fps.is_nan() { MIN_FPS } else { fps.clamp(MIN_FPS, most) };
        if !self.is_timed() {
            return within(self.fps.unwrap_or(self.usual_fps), MAX_FPS);
        }
        let rate = within(self.fps.unwrap_or(USUAL_FRAME_RATE), MAX_FRAME_RATE);
        // 29.97 and its like are short for the rates of NTSC, which editors match exactly.
        let ntsc = rate.round() * 1000.0 / 1001.0;
        if rate > 20.0 && (rate - ntsc).abs() < 0.005 { ntsc } else { rate }
    }

    pub(super) fn holds(&self, generation: u64) -> bool {
        self.target == Some(generation) || self.slides.contains(&generation)
    }

    /// The pauses on slides, which a rewind passes again.
    fn slide_pauses(&self) -> u64 {
        let again = self.slides.iter().filter(|&&it| it > 0 && self.ending == Ending::Rewind);
        (self.slides.len() + again.count()) as u64
    }

    /// The pause on the target or on a slide, and that on each end.
    pub(super) fn pauses(&self) -> (Duration, Duration) {
        let count = self.slide_pauses() + u64::from(self.target.is_some());
        let share = PAUSE_SHARES.0.min(PAUSE_SHARES.1 / count as f64);
        let pause =
            self.pause.unwrap_or(self.duration.map_or(USUAL_PAUSE, |all| all.mul_f64(share)));
        let end = self.target.map(|_| (pause / END_PAUSE_DIVISOR).min(MAX_END_PAUSE));
        (pause, end.unwrap_or_default())
    }

    /// The frames of the pauses on the start, on each slide and on the turn.
    fn paused_frames(&self) -> [u64; 3] {
        let (pause, end) = self.pauses();
        [end, pause, self.target.map(|_| pause).unwrap_or_default()].map(|it| self.frames_in(it))
    }

    fn frames_in(&self, time: Duration) -> u64 {
        (time.as_secs_f64() * self.rate()).round() as u64
    }

    /// The frames that an approach of so many takes in all.
    fn with_rewind(&self, approach: u64) -> u64 {
        match self.ending {
            Ending::Rewind => approach.saturating_add(approach.saturating_sub(1)),
            _ => approach,
        }
    }

    /// The longest approach that so many frames hold.
    fn approach_within(&self, frames: u64) -> u64 {
        if self.ending == Ending::Rewind { frames.div_ceil(2) } else { frames }
    }

    /// The most generations before the turn that fit, at the speed and with the pauses.
    pub(super) fn room(&self) -> Option<u64> {
        let ([end, slide, turn], speed) = (self.paused_frames(), self.speed?);
        let mut taken = 1 + end + slide * self.slide_pauses() + turn;
        if self.duration.is_none() {
            let after = self.last().saturating_sub(self.turn()) as f64 / speed * self.rate();
            taken = (taken + end).saturating_add(after.ceil() as u64);
        }
        let free = self.frames_in(self.duration.unwrap_or(MAX_DURATION)).saturating_sub(taken);
        Some((self.approach_within(free) as f64 / self.rate() * speed + 1e-9) as u64)
    }

    /// For a timed film. If it `is_cycle`, its last generation is its first again, and is left out.
    pub(super) fn parts(&self, is_cycle: bool) -> Result<Parts> {
        let (turn, after) = (self.turn(), self.last() - self.turn());
        let [end, slide, pause] = self.paused_frames();
        // Each slide needs a frame of its own.
        let least = self.slides.iter().filter(|&&it| it > 0).count() as u64 + u64::from(turn > 0);
        let at_speed = |generations: u64| {
            let frames = generations as f64 / self.speed.unwrap_or(f64::INFINITY) * self.rate();
            (frames.round() as u64).max((generations > 0).into())
        };
        let mut parts = Parts {
            first_pause: end,
            approach: at_speed(turn).max(least),
            slide,
            turn: pause + u64::from(!is_cycle),
            after: at_speed(after),
            last_pause: if after > 0 { end } else { 0 },
            generations_after: after,
        };
        let Some(duration) = self.duration else {
            return match self.total(parts) <= self.frames_in(MAX_DURATION) {
                true => Ok(parts),
                false => Err(Error::TooLarge(format!(
                    "{} generations at {} a second are too long: a film lasts at most {MAX_DURATION:?}",
                    self.last(),
                    self.speed.unwrap_or_default()
                ))),
            };
        };
        let all = self.frames_in(duration);
        let needed = |parts| self.total(Parts { after: 0, last_pause: 0, ..parts });
        if self.pause.is_none() && needed(parts) > all {
            // The usual pauses give way to what was asked for.
            (parts.first_pause, parts.slide, parts.turn) = (0, 0, 1);
        }
        let Some(spare) = all.checked_sub(needed(parts)) else {
            return Err(self.too_short(duration, needed(parts)));
        };
        parts.last_pause = parts.last_pause.min(spare.saturating_sub(1));
        let spare = spare - parts.last_pause;
        if self.speed.is_none() {
            let ways = if self.ending == Ending::Rewind { 2.0 } else { 1.0 };
            let share = after as f64 / (after as f64 + ways * turn as f64).max(1.0);
            parts.after = ((spare as f64 * share).ceil() as u64).min(spare);
            parts.approach += if turn > 0 { (spare - parts.after) / ways as u64 } else { 0 };
        } else if parts.after > spare {
            parts.generations_after = (after as f64 * spare as f64 / parts.after as f64) as u64;
            parts.after = at_speed(parts.generations_after).min(spare);
        }
        if parts.after == 0 {
            (parts.last_pause, parts.generations_after) = (0, 0);
        }
        parts.turn += all - self.total(parts);
        Ok(parts)
    }

    pub(super) fn total(&self, parts: Parts) -> u64 {
        let Parts { first_pause, approach, slide, turn, after, last_pause, .. } = parts;
        let pauses = first_pause + slide * self.slide_pauses() + turn + last_pause;
        self.with_rewind(approach).saturating_add(after).saturating_add(pauses)
    }

    fn too_short(&self, duration: Duration, frames: u64) -> Error {
        let rewind = if self.ending == Ending::Rewind { " and back" } else { "" };
        let speed =
            self.speed.map(|it| format!("{} generations{rewind} at {it} a second", self.turn()));
        let pause = self
            .pause
            .filter(|_| self.target.is_some() || !self.slides.is_empty())
            .map(|it| format!("a pause of {it:?}"));
        let causes: Vec<_> = speed.into_iter().chain(pause).collect();
        let cause = if causes.is_empty() {
            "its first and last frames".into()
        } else {
            causes.join(" and ")
        };
        let seconds = (frames as f64 / self.rate() * 100.0).ceil() / 100.0;
        Error::Invalid(format!(
            "a film of {duration:?} is too short for {cause}: it needs {seconds}s"
        ))
    }

    /// Fails if an option is past its limit, or they cannot all be met.
    pub(super) fn check(&self) -> Result<()> {
        let (frames, held) = (SampleTimes::new(self.last(), self.every)?.count(), self.turn());
        let (what, fastest, more) = match self.is_timed() {
            true => ("frame rate", MAX_FRAME_RATE, ""),
            false => ("speed", MAX_FPS, "; a film with a speed or a duration can have more"),
        };
        let invalid = |why| Err(Error::Invalid(why));
        if frames > MAX_FRAMES && !self.is_timed() {
            Err(Error::TooLarge(format!(
                "an animation has at most {MAX_FRAMES} frames after the first, not {frames}"
            )))
        } else if let Some(fps) = self.fps.filter(|fps| !(MIN_FPS..=fastest).contains(fps)) {
            invalid(format!("a {what} is {MIN_FPS} to {fastest} frames a second, not {fps}{more}"))
        } else if let Some(speed) = self.speed.filter(|&it| !(it > 0.0 && it.is_finite())) {
            invalid(format!("a speed is above 0 generations a second, not {speed}"))
        } else if let Some(time) = self.duration.filter(|&it| it > MAX_DURATION) {
            invalid(format!("a film lasts at most {MAX_DURATION:?}, not {time:?}"))
        } else if let Some(pause) = self.pause.filter(|&it| it > MAX_DURATION) {
            invalid(format!("a pause is at most {MAX_DURATION:?}, not {pause:?}"))
        } else if held > self.generations {
            invalid(format!("generation {held} cannot be held: the last is {}", self.generations))
        } else if held % self.every != 0 && held != self.generations {
            invalid(format!("generation {held} cannot be held: it has no frame"))
        } else if let Some(slide) =
            self.slides.iter().find(|&&it| it >= held || it % self.every != 0)
        {
            invalid(format!("generation {slide} cannot be a slide: it has no frame before {held}"))
        } else if self.is_timed() {
            self.parts(false).map(drop)
        } else {
            Ok(())
        }
    }
}
