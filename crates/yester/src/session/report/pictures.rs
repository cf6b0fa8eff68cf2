//! Reports of searches for pictures: photographs, QR codes, starts that hide their target,
//! prints and still lifes.

use super::{Question, Report, Status};
use crate::{Pattern, Portrait, Print, QrOutcome, StillLife, Surrounded};

/// Generations. A start that is no deeper shows any target to a careful eye.
const ALWAYS_SHOWN: u64 = 3;
/// A past blurs a shape by about a cell a generation. Letters still show while they are this many
/// times as high as that.
const PLAIN_HEIGHT: u64 = 3;
const POOR_LIKENESS: f64 = 0.8;

impl Report {
    /// The report of a [`PhotoSearch`](crate::PhotoSearch), which is always approximate.
    pub fn of_portrait(portrait: Portrait) -> Self {
        let Portrait {
            start,
            steps,
            end,
            likeness,
            start_likeness,
            starts,
            is_silhouette,
            canvas,
            ..
        } = portrait;
        let details = format!(" and likeness {likeness:.3}");
        Self {
            target: Some(end),
            likeness: Some(likeness),
            start_likeness: Some(start_likeness),
            rgb_starts: starts.try_into().ok(),
            is_silhouette,
            canvas,
            ..Self::with_start(Status::Approximate, start, steps, &details)
        }
    }

    /// The report of a [`QrSearch`](crate::QrSearch).
    pub fn of_qr(question: &Question, outcome: QrOutcome) -> Self {
        match outcome {
            QrOutcome::Found(code) => Self {
                target: Some(code.end),
                module_size: Some(code.module_size),
                ..Self::with_start(Status::Found, code.start, code.steps, "")
            },
            QrOutcome::GaveUp(why) => Self::of_giving_up(question, &why),
        }
    }

    /// The report of a [`Surround`](crate::Surround).
    pub fn of_surround(question: &Question, surrounded: Surrounded) -> Self {
        let Surrounded { outcome, target, evenness, canvas, .. } = surrounded;
        Self { evenness, canvas, ..Self::of_outcome(question, &target, outcome) }
    }

    /// The report of a [`GliderPrinter`](crate::GliderPrinter). If its first picture is a QR code, its
    /// film must scan.
    pub fn of_print(print: Print, is_qr: bool) -> Self {
        let Print { start, steps, first_collision, slides, pitch, .. } = print;
        let details = format!(", which is {} gliders", start.population() / 5);
        Self {
            target: slides.last().map(|slide| slide.target.clone()),
            slides: slides.into_iter().map(|slide| (slide.generation, slide.target)).collect(),
            first_collision: Some(first_collision),
            pitch: Some(pitch),
            module_size: is_qr.then_some(pitch),
            ..Self::with_start(Status::Found, start, steps, &details)
        }
    }

    /// The report of a [`StillLife`], which is always approximate. It is its own start and target.
    pub fn of_still_life(still: StillLife) -> Self {
        let StillLife { pattern, likeness, canvas, .. } = still;
        let population = pattern.population();
        Self {
            message: format!(
                "a still life with population {population} and likeness {likeness:.3}"
            ),
            target: Some(pattern.clone()),
            likeness: Some(likeness),
            canvas,
            ..Self::with_start(Status::Approximate, pattern, 0, "")
        }
    }

    /// Whether its likeness is so low that the picture is hard to make out.
    pub fn has_poor_likeness(&self) -> bool {
        self.likeness.is_some_and(|it| it < POOR_LIKENESS)
    }

    /// Whether an exact start is so shallow that its target can be made out in it. A
    /// [silhouette](crate::PhotoSearch::silhouette) would hide it.
    pub fn shows_target(&self) -> bool {
        let is_exact = self.status == Status::Found && self.module_size.or(self.pitch).is_none();
        let is_bare =
            |target| self.evenness.is_none() && PLAIN_HEIGHT * self.steps <= line_height(target);
        is_exact && self.target.as_ref().is_some_and(|it| self.steps <= ALWAYS_SHOWN || is_bare(it))
    }
}

/// The most rows with cells that follow one another: in text, the height of a line.
fn line_height(target: &Pattern) -> u64 {
    let mut rows: Vec<_> = target.cells().map(|(_, y)| y).collect();
    rows.dedup();
    rows.chunk_by(|above, below| above + 1 == *below).map(<[_]>::len).max().unwrap_or(0) as u64
}
