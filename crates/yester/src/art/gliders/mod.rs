//! Printing a picture with gliders.
//!
//! Each dot of the picture becomes a block, on a grid of some pitch. A [`recipe`] makes one from
//! gliders that come from infinitely far away. So the start at any depth is a matter of arithmetic,
//! and the picture stays for ever. The work is in the [`schedule`]: no glider may touch a block in its
//! way, which its [`shadow`] shows, nor the rest of the [`traffic`].

mod recipe;
mod replay;
mod schedule;
mod shadow;
mod show;
mod sweeps;
#[cfg(test)]
mod tests;
mod track;
mod traffic;

use std::ops::RangeInclusive;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;

use self::recipe::BLOCK;
use self::show::Show;
use crate::{Control, Error, Pattern, Result, Rule};

/// The most dots in all slides together, and the most places in the rectangle of one.
const MAX_DOTS: u128 = 1 << 18;
const MAX_AREA: u64 = 1 << 24;
/// In dots. A picture lies within this distance of 0,0.
const FURTHEST: u64 = 1 << 24;

/// A start that is nothing but gliders, which crash into a picture of blocks that stays for ever.
///
/// ```
/// use yester::{GliderPrinter, Pattern};
///
/// let print = GliderPrinter::new(&Pattern::from_text("HI")?).steps(1_000_000).run()?;
/// let mut end = print.start;
/// end.step(1_000_000)?;
/// assert!(end.cells().eq(print.slides[0].target.cells()));
/// # Ok::<(), yester::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct GliderPrinter {
    pictures: Vec<Pattern>,
    pitch: u32,
    steps: Option<u64>,
    seed: u64,
}

/// What a [`GliderPrinter`] has made. It has been replayed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Print {
    /// The gliders, on the open plane.
    pub start: Pattern,
    /// Generations from the start until the last slide is finished.
    pub steps: u64,
    /// The generation in which two gliders first come near enough to affect each other.
    pub first_collision: u64,
    /// Each picture, in order.
    pub slides: Vec<Slide>,
    /// Cells from one dot to the next.
    pub pitch: u32,
}

/// One picture of a [`Print`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Slide {
    /// When it is finished. Unless it is the last, later slides' gliders are then still on their way,
    /// and keep clear of it for 100 generations.
    pub generation: u64,
    /// Its blocks.
    pub target: Pattern,
}

impl GliderPrinter {
    /// The pitches that can be printed. At 3, blocks would disturb each other.
    pub const PITCHES: RangeInclusive<u32> = 4..=64;
    /// The greatest depth.
    pub const MAX_STEPS: u64 = 1 << 31;
    pub(crate) const MAX_SLIDES: usize = 100;
    /// Generations of flight before the first collision, unless the depth is given.
    pub(crate) const FLIGHT: u64 = 200;

    /// Prints a block for each live cell of `picture`, whose rule must be Life. The cell at `x`, `y`
    /// becomes the block whose top-left cell is at those times the pitch.
    pub fn new(picture: &Pattern) -> Self {
        Self { pictures: vec![picture.clone()], pitch: 5, steps: None, seed: 0 }
    }

    /// Adds a slide: more gliders wipe the picture before, and print this one about the same middle.
    pub fn then(mut self, picture: &Pattern) -> Self {
        self.pictures.push(picture.clone());
        self
    }

    /// Sets the cells from one dot to the next, which by default are 5.
    pub fn pitch(self, cells: u32) -> Self {
        Self { pitch: cells, ..self }
    }

    /// Goes back exactly this many generations from the last slide. By default the start is 200
    /// before the first collision.
    pub fn steps(self, steps: u64) -> Self {
        Self { steps: Some(steps), ..self }
    }

    /// Varies the order in which dots are printed.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Plans the gliders, and replays them. Fails if an option is past its limit, or the depth is
    /// too small; the error then names the least that would do.
    pub fn run(&self) -> Result<Print> {
        self.run_with(&Control::new())
    }

    /// As [`run`](Self::run), under `control`.
    pub fn run_with(&self, control: &Control<'_>) -> Result<Print> {
        let (dots, pitch) = (self.dots()?, i64::from(self.pitch));
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        let show = Show::new(&dots, pitch, &mut random, &control.cancel)?;
        let (first, last) = (show.first_collision(), show.finished[dots.len() - 1]);
        let span = last.abs_diff(first);
        let steps = self.steps.unwrap_or(span + Self::FLIGHT);
        if steps <= span {
            return Err(Error::Invalid(format!(
                "these gliders need at least {} generations, not {steps}",
                span + 1
            )));
        }
        let blocks = |dots: &Vec<[i64; 2]>| {
            let block = |&[x, y]: &[i64; 2]| BLOCK.map(|(dx, dy)| (pitch * x + dx, pitch * y + dy));
            Pattern::from_cells(dots.iter().flat_map(block))
        };
        let targets = dots.iter().map(blocks).collect::<Result<Vec<_>>>()?;
        let begin = last - steps as i64;
        let start = show.swarm(begin)?;
        replay::check(&show, &start, begin, &targets, control)?;
        let slide =
            |(time, target): (&i64, Pattern)| Slide { generation: time.abs_diff(begin), target };
        let slides = show.finished.iter().zip(targets).map(slide).collect();
        Ok(Print { start, steps, first_collision: steps - span, slides, pitch: self.pitch })
    }

    /// The dots of each slide, in place. Fails if anything is past its limit.
    fn dots(&self) -> Result<Vec<Vec<[i64; 2]>>> {
        let (least, most) = Self::PITCHES.into_inner();
        let count: u128 = self.pictures.iter().map(Pattern::population).sum();
        if !Self::PITCHES.contains(&self.pitch) {
            return Err(Error::Invalid(format!(
                "a pitch is {least} to {most} cells, not {}",
                self.pitch
            )));
        } else if let Some(steps) = self.steps.filter(|&steps| steps > Self::MAX_STEPS) {
            return Err(Error::TooLarge(format!(
                "gliders go back at most 2^31 generations, not {steps}"
            )));
        } else if count > MAX_DOTS {
            return Err(Error::TooLarge(format!("gliders print at most 2^18 dots, not {count}")));
        } else if self.pictures.len() > Self::MAX_SLIDES {
            return Err(Error::TooLarge(format!(
                "gliders print at most {} slides",
                Self::MAX_SLIDES
            )));
        }
        let first = self.pictures[0].bounds();
        let place = |picture: &Pattern| {
            check(picture)?;
            let own = picture.bounds();
            let dx = first.x - own.x + (first.width - own.width) / 2;
            let dy = first.y - own.y + (first.height - own.height) / 2;
            Ok(picture.cells().map(|(x, y)| [x + dx, y + dy]).collect())
        };
        self.pictures.iter().map(place).collect()
    }
}

fn check(picture: &Pattern) -> Result<()> {
    let bounds = picture.bounds();
    picture.require_decided()?;
    if picture.rule != Rule::LIFE {
        let why = format!("gliders print only under Life (B3/S23), not under {}", picture.rule);
        Err(Error::Invalid(why))
    } else if picture.background {
        Err(Error::Invalid("gliders cannot print a picture whose background is alive".into()))
    } else if picture.population() == 0 {
        Err(Error::Invalid("the picture has no live cell, so there is nothing to print".into()))
    } else if bounds.area() > MAX_AREA
        || bounds.x.unsigned_abs().max(bounds.y.unsigned_abs()) > FURTHEST
    {
        Err(Error::TooLarge(format!(
            "a picture for gliders covers at most 2^24 places, and lies within as many of 0,0; this \
             is {}x{} at {},{}",
            bounds.width, bounds.height, bounds.x, bounds.y
        )))
    } else {
        Ok(())
    }
}
