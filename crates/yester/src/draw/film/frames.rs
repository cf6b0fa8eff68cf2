//! Drawing a film, one frame after another.

use std::fmt;
use std::sync::Arc;

use super::camera::Framing;
use super::replay::Replay;
use super::schedule::{self, Cue, Moment};
use super::timing::{Ending, Timing};
use super::{Animation, Frame};
use crate::draw::canvas::Point;
use crate::draw::painter::{Painter, Scene};
use crate::{Colour, Control, Pattern, Progress, Result};

/// The frames of an [`Animation`], which are drawn as they are asked for.
///
/// ```
/// use yester::{Animation, Control};
///
/// let control = Control::new();
/// let mut frames = Animation::new(&"3o!".parse()?, 1).frames(&control)?;
/// assert_eq!(frames.total(), 2);
/// while let Some(frame) = frames.next_frame(&control)? {
///     assert_eq!(frame.generation(), frame.number());
/// }
/// # Ok::<(), yester::Error>(())
/// ```
pub struct Frames {
    timing: Timing,
    trails: usize,
    cues: Vec<Cue>,
    stops: Arc<[u64]>,
    /// The middle of the view at each stop, if the camera moves.
    path: Vec<Point>,
    /// One for each board.
    replays: Vec<Replay>,
    painter: Painter,
    /// The cues that have been drawn, and the frames of the last that are still to be given.
    drawn: usize,
    repeats: u64,
    given: u64,
    total: u64,
}

impl Frames {
    pub(super) fn new(
        animation: &Animation,
        is_cycle: bool,
        control: &Control<'_>,
    ) -> Result<Self> {
        let &Animation { ref timing, style, camera, trails, .. } = animation;
        let (starts, cues) = (animation.starts()?, schedule::cues(timing, is_cycle)?);
        let stops: Arc<[u64]> = schedule::stops(&cues).into();
        let replays =
            || starts.iter().map(|it| Replay::new(it, &stops)).collect::<Result<Vec<_>>>();

        // Brightness is judged on the target, or else on the last generation.
        let key = stops.binary_search(&timing.turn()).unwrap_or(stops.len() - 1);
        let (mut framing, mut measured) = (Framing::new(camera, &starts[0], style)?, replays()?);
        let mut boards_at = |stop: usize| -> Result<Vec<Pattern>> {
            measured.iter_mut().map(|replay| replay.take(stop, control)).collect()
        };
        let mut keys = None;
        for (stop, &generation) in stops.iter().enumerate().filter(|_| !camera.is_fixed()) {
            let boards = boards_at(stop)?;
            framing.include(&boards, timing.target == Some(generation))?;
            keys = if stop == key { Some(boards) } else { keys };
        }
        let (canvas, path) = framing.finish()?;
        let size = [canvas.width, canvas.height];
        let must_blend = starts.len() > 1 || cues.iter().any(|cue| cue.moment.share > 0.0);
        let mut painter = Painter::new(canvas, &style, trails, must_blend);

        let is_held = timing.target.is_some() || !timing.slides.is_empty();
        let may_cycle = timing.ending == Ending::Dissolve && !is_held && key > 0 && !is_cycle;
        if may_cycle || painter.needs_exposure() {
            let keys = keys.map_or_else(|| boards_at(key), Ok)?;
            if may_cycle && are_same(&keys, starts)? {
                return Self::new(animation, true, control);
            }
            for (stop, boards) in [(0, starts), (key, &keys)] {
                path.get(stop).into_iter().for_each(|&middle| painter.canvas.aim(middle));
                let boards: Vec<_> = boards.iter().map(|board| vec![board]).collect();
                painter.expose(Scene { boards: &boards, is_held: false }, &control.cancel)?;
            }
        }
        drop(measured);
        let total = cues.iter().map(|cue| cue.frames).sum();
        animation.check_pixels(total, size)?;
        let (replays, trails) = (replays()?, trails as usize);
        Ok(Self {
            timing: timing.clone(),
            trails,
            cues,
            stops,
            path,
            replays,
            painter,
            drawn: 0,
            repeats: 0,
            given: 0,
            total,
        })
    }

    /// How many frames there are in all.
    pub fn total(&self) -> u64 {
        self.total
    }

    /// Draws the next frame, unless all have been given. Fails if stepping does, or on a cancel.
    pub fn next_frame(&mut self, control: &Control<'_>) -> Result<Option<Frame<'_>>> {
        self.next(1, control)
    }

    /// As [`next_frame`](Self::next_frame), but a pause is one long frame.
    pub(super) fn next_picture(&mut self, control: &Control<'_>) -> Result<Option<Frame<'_>>> {
        self.next(u64::MAX, control)
    }

    /// How many frames [`next_picture`](Self::next_picture) gives.
    pub(super) fn pictures(&self) -> usize {
        self.cues.len()
    }

    /// The width and height of each frame, and the colour of dead cells.
    pub(super) fn look(&self) -> ([usize; 2], Colour) {
        let Painter { canvas, picture, .. } = &self.painter;
        ([canvas.width, canvas.height], picture.colours[0])
    }

    /// The next frame, made as long as up to `most` that are alike.
    fn next(&mut self, most: u64, control: &Control<'_>) -> Result<Option<Frame<'_>>> {
        control.cancel.check()?;
        if self.repeats == 0 {
            let Some(&cue) = self.cues.get(self.drawn) else { return Ok(None) };
            self.paint(cue.moment, control)?;
            (self.drawn, self.repeats) = (self.drawn + 1, cue.frames);
        }
        let (cue, number, count) = (self.cues[self.drawn - 1], self.given, self.repeats.min(most));
        (self.repeats, self.given) = (self.repeats - count, self.given + count);
        control.report(Progress::Drew { frames: self.given, total: self.total });
        let (generation, duration) = (cue.moment.nearest(), cue.duration * count as u32);
        Ok(Some(Frame { number, generation, duration, picture: &self.painter.picture }))
    }

    fn paint(&mut self, moment: Moment, control: &Control<'_>) -> Result<()> {
        let stop_of = |generation| self.stops.partition_point(|&it| it < generation);
        let (from, to, timing) = (stop_of(moment.from), stop_of(moment.to), &self.timing);
        // What is held has no trail, and leaves only its own.
        let trail = |stop: usize| {
            let earliest = stop.saturating_sub(self.trails);
            (earliest..=stop).rfind(|&it| timing.holds(self.stops[it])).unwrap_or(earliest)..=stop
        };
        for replay in &mut self.replays {
            replay.load(*trail(from).start()..=to, control)?;
        }
        if let Some((Point(here), Point(there))) = self.path.get(from).zip(self.path.get(to)) {
            let moved = |axis: usize| ((there[axis] - here[axis]) as f32 * moment.share) as i128;
            self.painter.canvas.aim(Point([0, 1].map(|axis| here[axis] + moved(axis))));
        }
        let boards = [from, to].map(|stop| {
            let recent = |replay| trail(stop).rev().map(|it| Replay::get(replay, it)).collect();
            self.replays.iter().map(recent).collect::<Vec<_>>()
        });
        let scene = Scene { boards: &boards[0], is_held: timing.holds(moment.from) };
        let next = Scene { boards: &boards[1], is_held: timing.holds(moment.to) };
        let next = (to > from).then_some((next, moment.fade()));
        self.painter.paint(scene, next, softness(moment, self.timing.target), &control.cancel)
    }
}

/// The share of the softness. The start shows its cells as they are, and the target none of them.
fn softness(moment: Moment, target: Option<u64>) -> f32 {
    let Some(target) = target.filter(|&it| it > 0) else { return 1.0 };
    let of = |generation: u64| (1.0 - generation.abs_diff(target) as f32 / target as f32).max(0.0);
    of(moment.from) + (of(moment.to) - of(moment.from)) * moment.share
}

fn are_same(these: &[Pattern], those: &[Pattern]) -> Result<bool> {
    these.iter().zip(those).try_fold(true, |all, (this, that)| {
        Ok(all && this.background == that.background && this.cells.is_same_as(&that.cells)?)
    })
}

impl fmt::Debug for Frames {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Frames, {} of {} given", self.given, self.total)
    }
}
