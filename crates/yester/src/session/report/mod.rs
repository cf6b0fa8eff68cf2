//! The one report of how a search ended.

#[cfg(feature = "media")]
mod film;
mod find;
mod json;
mod outcomes;
#[cfg(feature = "media")]
mod pictures;

use std::fmt;

use super::History;
use crate::error::counted;
use crate::{FormulaSize, Impossible, Pattern, Result, Rule, Search};

/// The four ways in which a search ends. It prints as in JSON, such as `gave-up`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// There is a start, and it has been replayed.
    Found,
    /// There is a start that comes near, and it has been replayed.
    Approximate,
    /// It is proved that there is none, within limits that the message names.
    Impossible,
    /// Nothing is proved.
    GaveUp,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Found => "found",
            Self::Approximate => "approximate",
            Self::Impossible => "impossible",
            Self::GaveUp => "gave-up",
        })
    }
}

/// What a search was asked, as far as that changes its [`Report`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Question {
    /// The target's rule.
    pub rule: Rule,
    /// The depth, if one was given.
    pub steps: Option<u64>,
    /// Whether the smallest start was sought.
    pub smallest: bool,
    /// Whether an outside solver was used, whose word that there is no start is not checked.
    pub outside_solver: bool,
}

impl Question {
    /// A plain search under this rule, at a given depth or for the deepest start.
    pub fn new(rule: &Rule, steps: Option<u64>) -> Self {
        Self { rule: rule.clone(), steps, smallest: false, outside_solver: false }
    }
}

/// How a search ended: a status, a message and the facts. What does not apply is `None` or empty.
///
/// ```
/// use yester::session::{Question, Report, Status};
/// use yester::{Pattern, Search};
///
/// let lone: Pattern = "[[1]]".parse()?;
/// let outcome = Search::new(&lone).steps(1).run()?;
/// let report = Report::of_outcome(&Question::new(lone.rule(), Some(1)), &lone, outcome);
/// assert_eq!(report.status, Status::Impossible);
/// assert_eq!(report.to_json(0.0)["limits"], "board");
/// # Ok::<(), yester::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// Which of the four answers it is.
    pub status: Status,
    /// The answer in words.
    pub message: String,
    /// Only what was proved and under which limits, or why the search gave up.
    pub remark: Option<String>,
    /// The rule.
    pub rule: Rule,
    /// Generations from the start to the target. With no start, those that were asked for, or 1.
    pub steps: u64,
    /// The start.
    pub start: Option<Pattern>,
    /// With a start, its target. For a photograph or a QR code, that is what the start becomes.
    /// A [`PastSearch`](super::PastSearch) leaves it out.
    pub target: Option<Pattern>,
    /// The target's generation in its history: 0, unless a step back from an earlier one failed.
    pub generation: i64,
    /// The cells `(x, y)` that an approximate start gets wrong, row by row.
    pub wrong_at: Vec<(i64, i64)>,
    /// If the deepest start was sought, whether it is proved that none is further back.
    pub is_deepest: Option<bool>,
    /// If the smallest start was sought, whether it is proved that none has fewer cells.
    pub is_smallest: Option<bool>,
    /// If the largest pattern was sought, whether it is proved that none has more cells.
    pub is_largest: Option<bool>,
    /// The generations after the start, where a waived rule means that stepping does not give them.
    pub later: Vec<Pattern>,
    /// For a still life, an oscillator or a spaceship that was sought, its name on Catagolue.
    pub apgcode: Option<String>,
    /// The proof that there is no exact start.
    pub proof: Option<Impossible>,
    /// The part of the target that is impossible by itself, once it has been worked out from the
    /// [`proof`](Self::proof).
    pub blame: Option<Pattern>,
    /// The size of the formula, after [`measure_formula`](Self::measure_formula).
    pub formula_size: Option<FormulaSize>,
    /// For a count, the starts that were found. Unless it is complete, this is a lower bound.
    pub count: Option<u128>,
    /// For a photograph, the correlation of the last generation with it, up to 1.
    pub likeness: Option<f64>,
    /// The same for the start.
    pub start_likeness: Option<f64>,
    /// For a QR code, the side of a module in cells.
    pub module_size: Option<u32>,
    /// For a photograph in colour, the starts of red, green and blue. `start` is the first.
    pub rgb_starts: Option<[Pattern; 3]>,
    /// Whether the likeness is to text or a logo, and not to a photograph.
    pub is_silhouette: bool,
    /// For a start with noise around it, how evenly dense it is, up to 1.
    pub evenness: Option<f64>,
    /// The width and height in pixels that its board was made for.
    pub canvas: Option<(u32, u32)>,
    /// For gliders, the generation in which each picture is finished, and its blocks.
    pub slides: Vec<(u64, Pattern)>,
    /// For gliders, the generation in which the first two meet.
    pub first_collision: Option<u64>,
    /// For gliders, the cells from one dot to the next.
    pub pitch: Option<u32>,
}

impl Report {
    /// More blamed cells than this would explain nothing on a screen.
    const MAX_BLAMED: usize = 1 << 16;

    fn new(question: &Question, status: Status, message: String) -> Self {
        Self {
            status,
            message,
            remark: None,
            rule: question.rule.clone(),
            steps: question.steps.unwrap_or(1),
            start: None,
            target: None,
            generation: 0,
            wrong_at: Vec::new(),
            is_deepest: None,
            is_smallest: None,
            is_largest: None,
            later: Vec::new(),
            apgcode: None,
            proof: None,
            blame: None,
            formula_size: None,
            count: None,
            likeness: None,
            start_likeness: None,
            module_size: None,
            rgb_starts: None,
            is_silhouette: false,
            evenness: None,
            canvas: None,
            slides: Vec::new(),
            first_collision: None,
            pitch: None,
        }
    }

    /// `details` go at the end of the message.
    fn with_start(status: Status, start: Pattern, steps: u64, details: &str) -> Self {
        let (depth, population) = (counted(steps, "generation"), start.population());
        let message = format!("a start {depth} back, with population {population}{details}");
        let report = Self::new(&Question::new(start.rule(), Some(steps)), status, message);
        Self { start: Some(start), ..report }
    }

    /// Whether the answer is less than was asked for, so that even a script's user should read the
    /// message. A photograph is always approximate, so that alone is not.
    pub fn falls_short(&self) -> bool {
        match self.status {
            Status::Found => self.is_smallest.or(self.is_largest) == Some(false),
            Status::Approximate => self.likeness.is_none(),
            Status::Impossible | Status::GaveUp => true,
        }
    }

    /// Whether the start is itself the picture, and never changes.
    pub fn is_still_life(&self) -> bool {
        self.steps == 0 && self.likeness.is_some()
    }

    /// The start and its generations, if there is a start.
    pub fn history(&self) -> Option<History> {
        Some(History::new(self.start.clone()?, self.steps.try_into().ok()?))
    }

    /// Gives the start a comment for its file, which says what it comes before.
    #[must_use]
    pub fn with_start_comment(mut self) -> Self {
        let end = match self.status {
            _ if self.module_size.is_some() => "a QR code",
            _ if self.likeness.is_some() || self.pitch.is_some() => "a picture",
            Status::Approximate => "something near its target",
            _ => "its target",
        };
        let depth = counted(self.steps, "generation");
        let comment = match self.is_still_life() {
            true => "Found by yester: a picture as a still life.".into(),
            false => format!("Found by yester, {depth} before {end}."),
        };
        self.start = self.start.map(|start| start.with_comment(&comment));
        self.rgb_starts = self.rgb_starts.map(|all| all.map(|start| start.with_comment(&comment)));
        self
    }

    /// Fills in [`formula_size`](Self::formula_size): that of the formula that was refuted, or else
    /// of the one that `search` writes as DIMACS. This builds the formula, and so takes time. Fails
    /// if it would not fit in memory.
    pub fn measure_formula(&mut self, search: &Search) -> Result<()> {
        self.formula_size = Some(match &self.proof {
            Some(proof) => proof.formula_size()?,
            None => search.formula_size()?,
        });
        Ok(())
    }

    /// The cells of the [`blame`](Self::blame) as `(x, y, is_alive)`, to be marked on a screen. If
    /// there are more than 65,536 it gives none.
    pub fn blamed_cells(&self) -> Vec<(i64, i64, bool)> {
        let Some(part) = &self.blame else { return Vec::new() };
        let ((left, top), width) = (part.position(), part.width() as i64);
        let places = (top..top + part.height() as i64)
            .flat_map(|y| (left..left + width).map(move |x| (x, y)));
        let decided = places.filter_map(|(x, y)| Some((x, y, part.get(x, y)?)));
        let cells: Vec<_> = decided.take(Self::MAX_BLAMED + 1).collect();
        if cells.len() > Self::MAX_BLAMED { Vec::new() } else { cells }
    }
}
