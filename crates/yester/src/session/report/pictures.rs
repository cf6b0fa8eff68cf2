//! Reports of searches for pictures: photographs, QR codes, and starts that hide their target.

use super::{Question, Report, Status};
use crate::session::AnimationDefaults;
use crate::{Pattern, Portrait, QrOutcome, Surrounded};

/// Generations. A start that is no deeper shows any target to a careful eye.
const ALWAYS_SHOWN: u64 = 3;
/// A past blurs a shape by about a cell a generation. Letters still show while they are this many
/// times as high as that.
const PLAIN_HEIGHT: u64 = 3;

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

    /// Whether an exact start is so shallow that its target can be made out in it. A
    /// [silhouette](crate::PhotoSearch::silhouette) would hide it.
    pub fn shows_target(&self) -> bool {
        let is_exact = self.status == Status::Found && self.module_size.is_none();
        let is_bare =
            |target| self.evenness.is_none() && PLAIN_HEIGHT * self.steps <= line_height(target);
        is_exact && self.target.as_ref().is_some_and(|it| self.steps <= ALWAYS_SHOWN || is_bare(it))
    }

    /// How the start is usually shown.
    pub fn animation_defaults(&self) -> AnimationDefaults {
        let usual = match self.rgb_starts {
            Some(_) => AnimationDefaults::RGB,
            None if self.is_silhouette || self.evenness.is_some() => AnimationDefaults::NOISE,
            None => AnimationDefaults::for_start(self.module_size, self.likeness.is_some()),
        };
        AnimationDefaults { canvas: self.canvas, ..usual }
    }
}

/// The most rows with cells that follow one another: in text, the height of a line.
fn line_height(target: &Pattern) -> u64 {
    let mut rows: Vec<_> = target.cells().map(|(_, y)| y).collect();
    rows.dedup();
    rows.chunk_by(|above, below| above + 1 == *below).map(<[_]>::len).max().unwrap_or(0) as u64
}
