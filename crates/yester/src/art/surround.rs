//! A start that is noise all over a board, and still ends in exactly its target.
//!
//! The target's own past is found first, by an ordinary [`Search`]. The rest of the board is then
//! filled with [noise] that dies out in time.

use std::time::Duration;

use super::board;
use super::shimmer::noise;
use crate::resume::Budget;
use crate::{Control, Edges, Error, Outcome, Pattern, Result, Search, Style};

/// The share of the budget that is kept for the noise.
const NOISE_SHARE: f64 = 0.15;
/// A target's past needs about this many cells around it.
const ROOM: u64 = 16;
/// With less room than this the search is on the board itself. With more it is on the open plane,
/// where it goes deeper since its windows follow the cells.
const LEAST_MARGIN: i64 = 6;
/// The canvas that a board is made for, if neither is given.
const USUAL_CANVAS: (u32, u32) = (1920, 1080);
/// The most cells in the board.
const MAX_CELLS: u64 = 1 << 22;
/// The greatest depth, and the one that stands in for a search that went past it.
const MAX_STEPS: u64 = 100;
const RECURRENT_STEPS: u64 = 32;

/// A search for a start that gives nothing away: noise of even density fills its whole board, and
/// all of that dies away to leave exactly the target.
///
/// ```
/// use yester::{Outcome, Pattern, Surround};
///
/// let surrounded = Surround::new(&Pattern::from_text("HI")?).size(48, 32).steps(3).run()?;
/// let Outcome::Found(found) = surrounded.outcome else { panic!("it has a past") };
/// assert!(found.start.population() > 300 && surrounded.evenness > Some(0.6));
/// # Ok::<(), yester::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Surround {
    target: Pattern,
    size: Option<(usize, usize)>,
    canvas: Option<(u32, u32)>,
    edges: Option<Edges>,
    steps: Option<u64>,
    time: Option<Duration>,
    work: Option<u64>,
    seed: u64,
}

/// How a [`Surround`] ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Surrounded {
    /// Any start in it has the noise, and has been replayed with it.
    pub outcome: Outcome,
    /// The target on its board.
    pub target: Pattern,
    /// With a start, the live cells in its emptiest square of 20 by 20, over those in its fullest.
    /// Under a rule in which noise does not die out, it is low.
    pub evenness: Option<f64>,
    /// The width and height in pixels that it was made for, if any.
    pub canvas: Option<(u32, u32)>,
}

impl Surround {
    /// A search for the deepest such start, under the target's rule, which must have radius 1.
    ///
    /// A target on a board keeps that. One on the open plane is put in the middle of a board with
    /// dead edges, in the shape of 16 to 9.
    pub fn new(target: &Pattern) -> Self {
        let (target, seed) = (target.clone(), 0);
        Self {
            target,
            size: None,
            canvas: None,
            edges: None,
            steps: None,
            time: None,
            work: None,
            seed,
        }
    }

    /// Puts the target in the middle of a board of this size.
    pub fn size(self, width: usize, height: usize) -> Self {
        Self { size: Some((width, height)), ..self }
    }

    /// Unless there is a [`size`](Self::size), puts it on a board that fills a picture of so many
    /// pixels.
    pub fn canvas(self, width: u32, height: u32) -> Self {
        Self { canvas: Some((width, height)), ..self }
    }

    /// Gives the board these edges, which cannot be open.
    pub fn edges(self, edges: Edges) -> Self {
        Self { edges: Some(edges), ..self }
    }

    /// As [`Search::steps`], up to 100.
    pub fn steps(self, steps: u64) -> Self {
        Self { steps: Some(steps), ..self }
    }

    /// As [`Search::time`]. The board is filled even if that takes a little longer.
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// As [`Search::work`].
    pub fn work(self, work: u64) -> Self {
        Self { work: Some(work), ..self }
    }

    /// Varies the search and the noise.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The target on its board. Fails if it does not fit, or the board is too large.
    pub fn target(&self) -> Result<Pattern> {
        let (bounds, is_open) = (self.target.bounds(), self.target.edges == Edges::Open);
        let side = |cells: i64| (cells as u64 + 2 * ROOM).min(MAX_CELLS) as usize;
        let canvas = Style::checked_canvas(self.canvas)?.or(is_open.then_some(USUAL_CANVAS));
        let fitted = canvas.map(|it| board::filling(it, (side(bounds.width), side(bounds.height))));
        let own = (self.target.width() as usize, self.target.height() as usize);
        let (width, height) = self.size.or(fitted).unwrap_or(own);
        if width.saturating_mul(height) as u64 > MAX_CELLS {
            return Err(Error::TooLarge(format!(
                "noise fills at most 2^22 cells, as 2048x2048 has, not {width}x{height}"
            )));
        }
        match self.edges.unwrap_or(if is_open { Edges::Dead } else { self.target.edges }) {
            Edges::Open => {
                Err(Error::Invalid("noise fills a board, so its edges cannot be open".into()))
            }
            edges => self.target.clone().centred(width as u64, height as u64, edges),
        }
    }

    /// Runs the search on every core. Fails as [`Search::run`] does.
    pub fn run(&self) -> Result<Surrounded> {
        self.run_with(&Control::new())
    }

    /// As [`run`](Self::run), under `control`. Its checkpoint holds the target's own past, and the
    /// noise is made anew each time.
    pub fn run_with(&self, control: &Control<'_>) -> Result<Surrounded> {
        let (target, radius) = (self.target()?, self.target.rule.radius());
        if radius != 1 {
            return Err(Error::Invalid(format!("noise needs a rule of radius 1, not {radius}")));
        }
        if let Some(steps) = self.steps.filter(|&steps| steps > MAX_STEPS) {
            return Err(Error::TooLarge(format!(
                "a start in noise goes back at most {MAX_STEPS} generations, not {steps}"
            )));
        }
        let is_endless = self.steps.is_none() && self.work.is_none();
        let time = self.time.or(is_endless.then_some(Search::DEFAULT_TIME));
        let work = self.work.map(|work| (work as f64 * NOISE_SHARE) as u64);
        let budget = Budget::new(time, work, control.best_clock());

        let mut search = plain_search(&target)?.seed(self.seed);
        search = self.steps.into_iter().fold(search, Search::steps);
        search = time.iter().fold(search, |it, time| it.time(time.mul_f64(1.0 - NOISE_SHARE)));
        search = self.work.zip(work).iter().fold(search, |it, (all, kept)| it.work(all - kept));
        let (mut outcome, mut evenness) = (search.run_with(control)?, None);
        if let Outcome::Found(found) = &mut outcome {
            // A target that is its own past goes back any distance, which no noise would last.
            if found.steps > MAX_STEPS {
                found.start.step(found.steps - RECURRENT_STEPS)?;
                (found.steps, found.deeper) = (RECURRENT_STEPS, None);
            }
            let cells = found.start.cells.reframed(target.frame)?.into();
            (found.start.cells, found.start.frame, found.start.edges) =
                (cells, target.frame, target.edges);
            noise::fill(&mut found.start, found.steps, self.seed, &budget, control)?;
            if !Search::new(&target).replay(&found.start, found.steps)?.is_empty() {
                return Err(Error::Internal("the noise around a start did not die out".into()));
            }
            evenness = Some(noise::evenness(&found.start));
        }
        Ok(Surrounded { outcome, target, evenness, canvas: self.canvas })
    }
}

/// A search for the past of a board's cells. Any start that it finds stays on the board.
fn plain_search(target: &Pattern) -> Result<Search> {
    let (bounds, board) = (target.bounds(), target.frame);
    let margins =
        [bounds.x, bounds.y, board.right() - bounds.right(), board.bottom() - bounds.bottom()];
    // With an empty line inside each edge, the edges make no difference.
    let margin = margins.into_iter().fold(i64::MAX, i64::min) - 1;
    if margin < LEAST_MARGIN || target.edges == Edges::Live || target.rule.next_background(false) {
        return Ok(Search::new(target));
    }
    let plane = target.clone().with_edges(Edges::Open)?;
    let plane = plane.cropped(bounds.x, bounds.y, bounds.width as u64, bounds.height as u64)?;
    Ok(Search::new(&plane).margin(margin as u64))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Rect;
    use crate::testing::{fingerprint, rule};

    fn found(surround: Surround) -> (Pattern, Surrounded) {
        let surrounded = surround.work(600_000).run_with(&Control::new().threads(1)).unwrap();
        let Outcome::Found(found) = surrounded.outcome.clone() else { panic!("{surrounded:?}") };
        (found.start, surrounded)
    }

    #[test]
    fn even_noise_leaves_exactly_the_target_on_any_board() {
        let word = Pattern::from_text("HI").unwrap();
        for (text, edges, size) in [
            ("B3/S23", Edges::Dead, (70, 40)),
            ("B3/S23", Edges::Wrap, (65, 30)),
            ("B36/S23", Edges::Dead, (45, 15)),
        ] {
            let surround = Surround::new(&word.clone().with_rule(rule(text))).edges(edges);
            let (start, surrounded) = found(surround.size(size.0, size.1).steps(5));
            let end =
                (0..5).fold(start.to_board().unwrap(), |it, _| it.reference_step(&rule(text)));
            assert!(end == surrounded.target.to_board().unwrap() && end.population() == 28);

            let patch = Rect::new(0, 0, 20, size.1.min(20) as i64);
            let patches = start.frame.cells().map(|(x, y)| patch.moved(x, y));
            let counts = patches.filter(|&it| start.frame.encloses(it)).map(|patch| {
                patch.cells().filter(|&(x, y)| start.get(x, y) == Some(true)).count() as f64
            });
            let (least, most) = counts.fold((400.0, 0.0), |(a, b), it| (it.min(a), it.max(b)));
            let evenness = least / most;
            assert!(evenness >= 0.6 && (evenness - surrounded.evenness.unwrap()).abs() < 1e-6);
        }
    }

    #[test]
    fn a_seed_repeats_and_varies_the_noise() {
        let surround = Surround::new(&Pattern::from_text("I").unwrap()).size(30, 24).steps(2);
        let start = |seed| fingerprint(&found(surround.clone().seed(seed)).0);
        assert!(start(0) == start(0) && start(0) != start(1));
    }

    #[test]
    fn a_still_life_gets_a_depth_that_noise_can_last() {
        let surround = Surround::new(&"2o$2o!".parse().unwrap()).size(24, 24);
        let Outcome::Found(found) = found(surround).1.outcome else { unreachable!() };
        assert!(found.steps == RECURRENT_STEPS && found.start.population() > 100);
    }

    #[test]
    fn the_board_suits_the_canvas_or_is_refused() {
        let surround = || Surround::new(&Pattern::from_text("WELCOME").unwrap());
        let board = surround().canvas(1920, 1080).target().unwrap();
        assert_eq!((board.width(), board.height()), (80, 45));
        for (surround, cause) in [
            (surround().size(30, 30), "does not fit"),
            (surround().size(4096, 4096), "2^22"),
            (surround().steps(101), "at most 100"),
            (surround().edges(Edges::Open), "cannot be open"),
            (Surround::new(&board.with_rule(rule("M,2/3/3"))), "radius 1"),
        ] {
            let message = surround.run().unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
        }
    }
}
