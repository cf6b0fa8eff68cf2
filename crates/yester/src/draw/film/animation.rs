//! An animation, as its caller describes it.

use std::time::Duration;

use super::timing::{self, Timing};
use super::{Camera, Ending, Frame, Frames};
use crate::draw::canvas::Canvas;
use crate::draw::{Palette, Style};
use crate::{Control, Error, Pattern, Result};

/// The most pixels in all frames together, as powers of two: without a speed or a duration, and
/// with one. They bound the time and the size of the file.
const MAX_TOTAL_PIXELS: [u32; 2] = [34, 37];

/// An evolution as a film. By default it loops, with one frame for each generation and a view that
/// holds them all. A very large view is scaled down, as for [`Pattern::write_png`].
///
/// ```
/// use std::time::Duration;
/// use yester::{Animation, Ending, Pattern, Style};
///
/// let glider: Pattern = "bo$2bo$3o!".parse()?;
/// let mut gif = Vec::new();
/// Animation::new(&glider, 8).hold(4, Duration::from_secs(1)).write_gif(&mut gif)?;
/// assert!(gif.starts_with(b"GIF89a"));
///
/// let film = Animation::new(&glider, 8).duration(Duration::from_secs(2)).ending(Ending::Rewind);
/// film.style(Style::new().canvas(160, 90).glow(2.0)).write_gif(&mut Vec::new())?;
/// # Ok::<(), yester::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Animation {
    /// One, or three for red, green and blue. `None` if there was no memory for the copies, which
    /// drawing then reports.
    starts: Option<Vec<Pattern>>,
    pub(super) timing: Timing,
    pub(super) style: Style,
    pub(super) camera: Camera,
    pub(super) trails: u32,
}

impl Animation {
    /// The most frames after the first, unless there is a speed or a duration.
    pub const MAX_FRAMES: u64 = timing::MAX_FRAMES;
    /// The fewest frames a second.
    pub const MIN_FPS: f64 = timing::MIN_FPS;
    /// The most in a GIF, since browsers slow down any faster one; and in any film without a speed
    /// or a duration.
    pub const MAX_FPS: f64 = timing::MAX_FPS;
    /// The most in any other.
    pub const MAX_FRAME_RATE: f64 = timing::MAX_FRAME_RATE;
    /// The longest film with a speed or a duration.
    pub const MAX_DURATION: Duration = timing::MAX_DURATION;
    /// The longest pause.
    pub const MAX_PAUSE: Duration = timing::MAX_DURATION;
    /// The longest trail, in generations.
    pub const MAX_TRAILS: u32 = 12;
    pub(crate) const USUAL_PAUSE: Duration = timing::USUAL_PAUSE;

    /// `start` and this many generations after it, at 10 frames a second.
    pub fn new(start: &Pattern, generations: u64) -> Self {
        Self::of(std::slice::from_ref(start), generations)
    }

    /// The same for three starts, each of which evolves by itself. The first gives the red of each
    /// pixel, the second the green and the third the blue. The colours are by default white on black.
    /// The three must have one rule, and be on the open plane or on boards of one size.
    pub fn rgb(starts: &[Pattern; 3], generations: u64) -> Self {
        Self::of(starts, generations)
    }

    pub(crate) fn of(starts: &[Pattern], generations: u64) -> Self {
        let starts = starts.iter().map(|start| start.try_clone().ok()).collect();
        let (timing, style, camera) = (Timing::new(generations), Style::new(), Camera::All);
        Self { starts, timing, style, camera, trails: 0 }.style(style)
    }

    /// Shows only every so many generations, and the last. A trail then counts frames.
    pub fn every(mut self, generations: u64) -> Self {
        self.timing.every = generations;
        self
    }

    /// Sets the size and colours of cells.
    pub fn style(self, style: Style) -> Self {
        let is_rgb = self.starts.as_ref().is_some_and(|starts| starts.len() > 1);
        let palette = style.palette.or(is_rgb.then_some(Palette::LIGHT));
        let style = Style { blocks: style.blocks.filter(|_| !is_rgb), ..style };
        Self { style: palette.into_iter().fold(style, Style::palette), ..self }
    }

    /// Sets the frames a second.
    ///
    /// By itself that is the speed too, and a GIF or APNG rounds each frame to a hundredth of a
    /// second. With a [`speed`](Self::speed) or a [`duration`](Self::duration) it is only the frame
    /// rate, which by default is 30, or 25 in a GIF or APNG.
    pub fn fps(mut self, fps: f64) -> Self {
        self.timing.fps = Some(fps);
        self
    }

    /// As [`fps`](Self::fps), but only until there is a speed or a duration.
    pub(crate) fn usual_fps(mut self, fps: f64) -> Self {
        self.timing.usual_fps = fps;
        self
    }

    /// Shows this many generations a second. Below the frame rate, each fades into the next. Above
    /// it, some are skipped.
    pub fn speed(mut self, generations: f64) -> Self {
        self.timing.speed = Some(generations);
        self.timing.duration = self.timing.duration.filter(|_| !self.timing.is_duration_usual);
        self
    }

    /// Makes the whole film this long, pauses included; in a video, to the nearest frame.
    ///
    /// The speed is chosen to suit. If that is given too, generations after the target are left out
    /// as needed, and spare time goes to the pause.
    pub fn duration(mut self, duration: Duration) -> Self {
        (self.timing.duration, self.timing.is_duration_usual) = (Some(duration), false);
        self
    }

    /// As [`duration`](Self::duration), but only until there is a speed.
    pub(crate) fn usual_duration(mut self, duration: Duration) -> Self {
        (self.timing.duration, self.timing.is_duration_usual) = (Some(duration), true);
        self
    }

    /// Makes one generation the target: it is in the middle of the view, has its own colour, and
    /// stays for `pause` longer than a frame. The first and last frames stay a quarter as long, up to
    /// a second.
    pub fn hold(mut self, generation: u64, pause: Duration) -> Self {
        (self.timing.target, self.timing.pause) = (Some(generation), Some(pause));
        self
    }

    /// As [`hold`](Self::hold), for the usual pause: 2 seconds, or 30% of a given duration.
    pub fn target(mut self, generation: u64) -> Self {
        (self.timing.target, self.timing.pause) = (Some(generation), None);
        self
    }

    /// Holds a generation before the target, or before the last, as the target is held. The usual
    /// pauses together take at most 45% of a given duration.
    pub fn slide(mut self, generation: u64) -> Self {
        if let Err(place) = self.timing.slides.binary_search(&generation) {
            self.timing.slides.insert(place, generation);
        }
        self
    }

    /// Holds the target and each slide for this much longer than a frame.
    pub fn pause(mut self, pause: Duration) -> Self {
        self.timing.pause = Some(pause);
        self
    }

    /// Says what happens after the target.
    pub fn ending(mut self, ending: Ending) -> Self {
        self.timing.ending = ending;
        self
    }

    /// Says what is in view.
    pub fn camera(self, camera: Camera) -> Self {
        Self { camera, ..self }
    }

    /// Lets a cell that dies fade out over this many generations. A trail is always nearer to the
    /// dead colour than to the live one, and the frame that is held has none.
    pub fn trails(self, generations: u32) -> Self {
        Self { trails: generations, ..self }
    }

    /// How long an ordinary frame is shown.
    pub fn frame_duration(&self) -> Duration {
        Duration::from_secs_f64(1.0 / self.timing.rate())
    }

    /// If it has a speed, the most generations before the target, or before the end, that fit in
    /// its duration or in the longest film.
    pub fn max_generations(&self) -> Option<u64> {
        self.timing.room()
    }

    /// Draws each frame in turn, and gives it to `visit`. Fails if that does, or if an option or the
    /// size is past its limit, which is found before the first frame.
    ///
    /// ```
    /// use yester::{Animation, Pattern};
    ///
    /// let mut files = Vec::new();
    /// Animation::new(&"bo$2bo$3o!".parse()?, 4).draw(|frame| {
    ///     let mut png = Vec::new();
    ///     frame.write_png(&mut png)?;
    ///     files.push(png);
    ///     Ok(())
    /// })?;
    /// assert_eq!(files.len(), 5);
    /// # Ok::<(), yester::Error>(())
    /// ```
    pub fn draw(&self, visit: impl FnMut(&Frame<'_>) -> Result<()>) -> Result<()> {
        self.draw_with(visit, &Control::new())
    }

    /// As [`draw`](Self::draw), under `control`.
    pub fn draw_with(
        &self,
        mut visit: impl FnMut(&Frame<'_>) -> Result<()>,
        control: &Control<'_>,
    ) -> Result<()> {
        let mut frames = self.frames(control)?;
        while let Some(frame) = frames.next_frame(control)? {
            visit(&frame)?;
        }
        Ok(())
    }

    /// The same frames, for a caller that asks for each. This steps through the whole film once, to
    /// choose the view.
    pub fn frames(&self, control: &Control<'_>) -> Result<Frames> {
        self.check()?;
        Frames::new(self, false, control)
    }

    pub(super) fn starts(&self) -> Result<&[Pattern]> {
        let no_room = || Error::TooLarge("a copy of these cells does not fit in memory".into());
        self.starts.as_deref().ok_or_else(no_room)
    }

    /// Fails on what is known without stepping, where the film is to show `target`.
    pub(crate) fn check_for(&self, target: &Pattern) -> Result<()> {
        self.check()?;
        Canvas::require_room(self.camera.subject(target, &self.style)?, target, &self.style)
    }

    fn check(&self) -> Result<()> {
        self.timing.check()?;
        self.style.check()?;
        if let Some(canvas) = self.style.canvas.filter(|_| self.timing.is_timed()) {
            let frames = self.timing.total(self.timing.parts(false)?);
            self.check_pixels(frames, canvas.map(|side| side as usize))?;
        }
        if self.trails > Self::MAX_TRAILS {
            let (most, trails) = (Self::MAX_TRAILS, self.trails);
            return Err(Error::Invalid(format!(
                "a trail is at most {most} generations, not {trails}"
            )));
        }
        let starts = self.starts()?;
        let space = |it: &Pattern| {
            (it.rule.clone(), it.edges, (it.edges != crate::Edges::Open).then_some(it.frame))
        };
        if starts.iter().any(|start| space(start) != space(&starts[0])) {
            return Err(Error::Invalid(
                "red, green and blue need the same rule, edges and size".into(),
            ));
        }
        starts.iter().try_for_each(Pattern::require_decided)
    }

    pub(super) fn check_pixels(&self, frames: u64, [width, height]: [usize; 2]) -> Result<()> {
        let power = MAX_TOTAL_PIXELS[usize::from(self.timing.is_timed())];
        if (width * height) as u64 * (frames - 1) <= 1 << power {
            return Ok(());
        }
        Err(Error::TooLarge(format!(
            "{frames} frames of {width}x{height} pixels are too many: the limit is 2^{power} pixels in all"
        )))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_start_that_could_not_be_copied_fails_the_drawing() {
        let animation = Animation { starts: None, ..Animation::new(&Pattern::default(), 1) };
        assert!(matches!(animation.draw(|_| panic!("no frame")), Err(Error::TooLarge(_))));
    }
}
