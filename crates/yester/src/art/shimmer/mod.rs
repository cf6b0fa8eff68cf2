//! Starts that look like noise, and evolve into the tones of a photograph.
//!
//! A halftone is almost surely a Garden of Eden, so no cell of the last generation is fixed. The
//! start is changed by simulated annealing, and the cost is the blurred difference between that
//! generation and the tones, as in direct binary search halftoning (Analoui and Allebach, 1992).
//!
//! The annealing runs in [`pass`]es over the board. A pass makes many *visits*. Each picks a small
//! patch of the start, and tries 256 [`moves`] there at once, one in each bit of a vector. The
//! [`cone`] steps them to the last generation, the [`residual`] prices them, and one is chosen at
//! random, the cheaper the likelier. `benches/photo.rs` measures the constants in these files.
//!
//! The subject may also be a silhouette, or have three boards for its colours. With another
//! [`aim`], the same annealing fills an exact start with `noise`.

mod aim;
mod cone;
mod densities;
mod focus;
mod history;
mod moves;
#[cfg(feature = "search")]
pub(super) mod noise;
mod pass;
mod residual;
mod state;
mod tally;
#[cfg(test)]
mod tests;
mod tile;

use std::sync::Arc;
use std::time::Duration;

pub use self::state::PhotoState;
use super::subject::{Silhouette, Subject, Tones};
use crate::error::Bytes;
use crate::machine::Clock;
use crate::resume::{Budget, Identity, Watcher};
use crate::{Board, Control, Edges, Error, Image, Pattern, Result, Rule};

/// An image whose tones deviate less than this shows nothing but rounding.
const PLAIN: f32 = 1e-5;
/// The tone curve of a portrait: in a shimmer, and where cells stay sharp. Both were chosen by eye.
const PORTRAIT_CURVES: (f64, f64) = (1.0, 1.5);

/// A search for a start that looks like noise, and evolves into a photograph. Live cells gather
/// where that is bright.
///
/// ```
/// use yester::{Image, PhotoSearch};
///
/// let ramp = Image::from_grey(4, 1, &[0, 85, 170, 255])?;
/// let portrait = PhotoSearch::new(ramp).size(64, 16).steps(2).passes(50).run()?;
/// assert!(portrait.likeness > 0.9);
/// # Ok::<(), yester::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct PhotoSearch {
    subject: Subject,
    size: Option<(usize, usize)>,
    canvas: Option<(u32, u32)>,
    is_portrait: bool,
    tone_curve: Option<f64>,
    pub(super) rule: Rule,
    edges: Edges,
    steps: u64,
    time: Option<Duration>,
    work: Option<u64>,
    pub(super) passes: Option<u64>,
    pub(super) seed: u64,
}

/// A start that evolves into the tones of a photograph.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Portrait {
    /// The start, or of a colour photograph the red one. The picture's top-left corner is 0,0.
    pub start: Pattern,
    /// Generations from the start to the picture.
    pub steps: u64,
    /// What the start has become by then.
    pub end: Pattern,
    /// Pearson's correlation between that and the photograph, once both have had a Gaussian blur
    /// with a σ of 2 cells. It is at most 1.
    pub likeness: f64,
    /// The same for the start. Near 0, it gives nothing away.
    pub start_likeness: f64,
    /// The start of each board: one, or those for red, green and blue.
    pub starts: Vec<Pattern>,
    /// What each has become.
    pub ends: Vec<Pattern>,
    /// Whether the picture is a [silhouette](PhotoSearch::silhouette).
    pub is_silhouette: bool,
    /// The width and height in pixels that it was made for, if any.
    pub canvas: Option<(u32, u32)>,
}

impl PhotoSearch {
    /// The depth, unless one is given.
    pub(crate) const DEFAULT_STEPS: u64 = 8;
    /// The same for a silhouette, which has no fine tones to lose.
    const SILHOUETTE_STEPS: u64 = 16;
    /// The strongest [`tone_curve`](Self::tone_curve).
    pub const MAX_TONE_CURVE: f64 = 4.0;
    /// The greatest depth.
    pub const MAX_STEPS: u64 = 100;
    /// The most cells in the picture.
    pub(crate) const MAX_CELLS: u64 = 1 << 22;
    /// How long a search runs, unless it is given a [`time`](Self::time), [`work`](Self::work) or
    /// [`passes`](Self::passes).
    pub const DEFAULT_TIME: Duration = Duration::from_secs(10);

    /// A search under Life, on a board of about 100,000 cells that has the image's shape and dead edges.
    pub fn new(image: Image) -> Self {
        Self::of(Subject::Photo([image].into()))
    }

    /// The same for the red, green and blue of a photograph, as from [`Image::read_rgb`]. Each gets a
    /// board that evolves by itself, and a density means the same brightness in all three.
    pub fn rgb(images: [Image; 3]) -> Self {
        Self::of(Subject::Photo(images.into()))
    }

    /// A search for the outline of text or a logo: noise all over the board leaves live cells inside
    /// the pattern's, and none outside. It goes back 16 generations, under the pattern's rule.
    ///
    /// The pattern is scaled to fit the board, and thin strokes are thickened. So it looks best if it
    /// is large: text at [`Font::SMOOTH_SIZE`](crate::Font::SMOOTH_SIZE), for instance.
    pub fn silhouette(pattern: &Pattern) -> Self {
        Self::of_silhouette(pattern, false)
    }

    /// As [`silhouette`](Self::silhouette), but each cell of the pattern is one of the board's.
    pub fn unscaled_silhouette(pattern: &Pattern) -> Self {
        Self::of_silhouette(pattern, true)
    }

    fn of_silhouette(pattern: &Pattern, is_unscaled: bool) -> Self {
        let silhouette = Arc::new(Silhouette { pattern: pattern.clone(), is_unscaled });
        let search = Self::of(Subject::Silhouette(silhouette));
        search.rule(pattern.rule.clone()).steps(Self::SILHOUETTE_STEPS)
    }

    fn of(subject: Subject) -> Self {
        Self {
            subject,
            size: None,
            canvas: None,
            is_portrait: false,
            tone_curve: None,
            rule: Rule::LIFE,
            edges: Edges::Dead,
            steps: Self::DEFAULT_STEPS,
            time: None,
            work: None,
            passes: None,
            seed: 0,
        }
    }

    /// Chooses what suits faces, and most scenes: a [`tone_curve`](Self::tone_curve) of 1, or 1.5 in a
    /// still life or a dither; and, unless there is a size or a canvas, twice the cells, on a canvas
    /// of two pixels to each.
    pub fn for_portrait(self) -> Self {
        Self { is_portrait: true, ..self }
    }

    /// Sets the board's size. The image is scaled to fill it, and what hangs over is cut off.
    pub fn size(self, width: usize, height: usize) -> Self {
        Self { size: Some((width, height)), ..self }
    }

    /// Unless there is a [`size`](Self::size), makes the board fill a picture of so many pixels.
    pub fn canvas(self, width: u32, height: u32) -> Self {
        Self { canvas: Some((width, height)), ..self }
    }

    /// Gives features such as eyes more contrast than the image has, by this much: 0, which is the
    /// default, for none. The likeness is still judged against the image, and falls a little.
    pub fn tone_curve(self, strength: f64) -> Self {
        Self { tone_curve: Some(strength), ..self }
    }

    /// Uses this rule, which must have radius 1.
    pub fn rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// Uses these edges. On the open plane, a few cells may stray beyond the picture.
    pub fn edges(self, edges: Edges) -> Self {
        Self { edges, ..self }
    }

    /// Goes back this many generations.
    pub fn steps(self, steps: u64) -> Self {
        Self { steps, ..self }
    }

    /// Ends after this long.
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Ends after this much work, over all threads. A unit is about a microsecond on one fast core.
    /// Without a [`time`](Self::time), the result then repeats exactly, on any number of threads.
    pub fn work(self, work: u64) -> Self {
        Self { work: Some(work), ..self }
    }

    /// Ends after this many passes over the board, those before a checkpoint included.
    /// Without a [`time`](Self::time), the result then repeats exactly, on any number of threads.
    pub fn passes(self, passes: u64) -> Self {
        Self { passes: Some(passes), ..self }
    }

    /// Varies the search.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The board's width and height. Fails if an option is past its limit.
    pub fn board_size(&self) -> Result<(usize, usize)> {
        let (width, height) =
            self.size.map_or_else(|| self.subject.usual_size(self.chosen_canvas()), Ok)?;
        self.check(width, height).map(|()| (width, height))
    }

    /// Runs the search on every core. Fails if an option is past its limit, or the image is plain.
    pub fn run(&self) -> Result<Portrait> {
        self.run_with(&Control::new())
    }

    /// As [`run`](Self::run), under `control`. A cancel ends it as if its time were up.
    pub fn run_with(&self, control: &Control<'_>) -> Result<Portrait> {
        self.run_watched(control, &|_| {})
    }

    pub(crate) fn run_watched(
        &self,
        control: &Control<'_>,
        watcher: Watcher<'_, Portrait>,
    ) -> Result<Portrait> {
        // Scaling a large image takes a part of the time.
        let budget = self.budget(control.best_clock());
        self.begin_with(control)?.run(budget, control, watcher)
    }

    /// The search as a value, which does nothing until it is [advanced](crate::Resumable::advance).
    pub fn begin(&self) -> Result<PhotoState> {
        self.begin_with(&Control::new())
    }

    /// As [`begin`](Self::begin), with the memory, the cancel token and the clock of `control`.
    pub fn begin_with(&self, control: &Control<'_>) -> Result<PhotoState> {
        PhotoState::new(self, &self.tones(control)?, control)
    }

    /// The picture as live and dead cells on the open plane, for a [`GliderPrinter`](crate::GliderPrinter).
    /// Only the size and the tone curve apply. By default it has about 10,000 places.
    pub fn dithered(&self) -> Result<Pattern> {
        let (width, height) = self.size.map_or_else(|| self.subject.dot_size(self.canvas), Ok)?;
        let tones = self.clone().size(width, height).grey_tones(&Control::new())?;
        Ok(Pattern::from_grid(tones.dithered()?).with_rule(self.rule.clone()))
    }

    /// The tones of its one board, after the tone curve.
    pub(super) fn grey_tones(&self, control: &Control<'_>) -> Result<Tones> {
        if self.subject.boards() > 1 {
            return Err(Error::Invalid(
                "only a photograph that emerges from noise can be in colour".into(),
            ));
        }
        let tones = self.tones(control)?;
        let strength = self.curve(PORTRAIT_CURVES.1);
        Ok(if strength > 0.0 { tones.curved(strength as f32) } else { tones })
    }

    /// The tone curve, where that of a portrait is `usual`.
    fn curve(&self, usual: f64) -> f64 {
        self.tone_curve.unwrap_or(if self.is_portrait { usual } else { 0.0 })
    }

    /// The tones of its boards, as the subject has them.
    fn tones(&self, control: &Control<'_>) -> Result<Tones> {
        let (width, height) = self.board_size()?;
        // Several copies of the tones, as floats, and a bit for each generation.
        let bytes = (self.subject.boards() * width * height) as u64 * (32 + self.steps.div_ceil(8));
        if bytes > control.search_memory() {
            return Err(Error::TooLarge(format!(
                "a photograph of {width}x{height} cells would need about {} of memory, and the \
                 limit is {}; try a smaller size",
                Bytes(bytes),
                Bytes(control.search_memory())
            )));
        }
        let picture = self.subject.tones(width, height)?;
        if picture.blurred().spread().deviation < PLAIN {
            return Err(Error::Invalid(format!(
                "at {width}x{height} cells the image is one plain tone, so there is nothing to show"
            )));
        }
        Ok(picture)
    }

    pub(super) fn chosen_canvas(&self) -> Option<(u32, u32)> {
        let is_free = self.is_portrait && self.size.is_none();
        self.canvas.or(self.subject.portrait_canvas().filter(|_| is_free))
    }

    pub(super) fn budget(&self, clock: Option<Clock>) -> Budget {
        let is_endless = self.passes.is_none() && self.work.is_none();
        Budget::new(self.time.or(is_endless.then_some(Self::DEFAULT_TIME)), self.work, clock)
    }

    fn identity(&self, tones: &Tones) -> Identity {
        self.identity_as("for a photograph", tones)
            .with("kind of edges", self.edges)
            .with("depth", self.steps)
    }

    pub(super) fn identity_as(&self, kind: &str, tones: &Tones) -> Identity {
        Identity::new(kind)
            .with_fingerprint("image", Some(self.subject.fingerprint()))
            .with("size", format!("{}x{}", tones.width, tones.height))
            .with("rule", &self.rule)
    }

    fn check(&self, width: usize, height: usize) -> Result<()> {
        let (steps, radius, most) = (self.steps, self.rule.radius(), Self::MAX_STEPS);
        if Board::checked_rect(width, height, Edges::Dead)?.area() > Self::MAX_CELLS {
            Err(Error::TooLarge(format!(
                "a photograph has at most 2^22 cells, as 2048x2048 does, not {width}x{height}"
            )))
        } else if radius != 1 {
            Err(Error::Invalid(format!("a photograph needs a rule of radius 1, not {radius}")))
        } else if steps == 0 {
            Err(Error::Invalid("a search goes back at least 1 generation, not 0".into()))
        } else if steps > most {
            Err(Error::TooLarge(format!(
                "a photograph goes back at most {most} generations, not {steps}"
            )))
        } else if !(0.0..=Self::MAX_TONE_CURVE).contains(&self.curve(0.0)) {
            let (most, strength) = (Self::MAX_TONE_CURVE, self.curve(0.0));
            Err(Error::Invalid(format!("a tone curve is 0 to {most}, not {strength}")))
        } else {
            Ok(())
        }
    }
}
