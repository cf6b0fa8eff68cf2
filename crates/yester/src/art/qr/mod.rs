//! Starts that evolve into a QR code.
//!
//! Very many pictures scan as one message. Some that look promising are [designed](design), and a
//! [`selection`] runs each backwards as an exact target.

mod design;
mod draft;
mod padding;
mod scan;
mod selection;
mod state;
mod symbol;
#[cfg(test)]
mod tests;

use std::time::Duration;

use self::design::{Design, fixed_share, hollow, ordinary};
use self::scan::QUIET_ZONE;
use self::selection::{Candidate, Selection};
pub use self::state::QrState;
use self::symbol::{Symbol, VERSIONS};
use crate::machine::Clock;
use crate::resume::{Budget, Identity, Watcher, fingerprint};
use crate::reverse::Rarity;
use crate::{CellShape, Control, Error, GaveUp, Palette, Pattern, Result, Rule, Search, Style};

/// For depths up to each of these, the greatest share of a code's modules that may be beyond choice.
/// A smaller share needs a larger code, with a larger gap in its middle.
const FIXED_SHARES: [(u64, f64); 3] = [(4, 0.85), (5, 0.55), (6, 0.45)];
/// A larger code than this gives goes no further back.
const LEAST_FIXED_SHARE: f64 = 0.36;
/// Cells to a module of an ordinary code. Modules of 2, 4 and 5 all go less far back.
const ORDINARY_MODULE: i64 = 3;

/// A search for a start that evolves into a QR code, on the open plane. Dark modules are live cells.
///
/// ```
/// use yester::{Animation, QrOutcome, QrSearch};
///
/// let QrOutcome::Found(code) = QrSearch::new("https://example.org").steps(2).run()? else {
///     panic!("with no time limit, it does not give up");
/// };
/// let mut gif = Vec::new();
/// Animation::new(&code.start, code.steps).style(code.style()).write_gif(&mut gif)?;
/// # Ok::<(), yester::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct QrSearch {
    text: String,
    rule: Rule,
    steps: Option<u64>,
    time: Option<Duration>,
    work: Option<u64>,
    seed: u64,
    is_ordinary: bool,
}

/// How a search for a QR code ended. It cannot try every picture that scans, so it proves nothing.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "there is one for each search")]
pub enum QrOutcome {
    /// There is a start, and what it becomes has been decoded.
    Found(QrStart),
    /// None was found.
    GaveUp(GaveUp),
}

/// A start that does not scan, and evolves into a QR code that does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct QrStart {
    /// The start. The code's top-left corner is 0,0.
    pub start: Pattern,
    /// Generations from the start to the code.
    pub steps: u64,
    /// The code.
    pub end: Pattern,
    /// The side of one of its modules, in cells.
    pub module_size: u32,
}

impl QrStart {
    /// A style in which the code scans: solid squares, dark on light, with a quiet zone around.
    pub fn style(&self) -> Style {
        let border = (QUIET_ZONE * i64::from(self.module_size)) as u32;
        Style::new().palette(Palette::INK).shape(CellShape::Solid).border(border)
    }
}

impl Pattern {
    /// The smallest ordinary QR code of this text, with a live cell for each dark module. Fails if the
    /// text is empty, or longer than [`QrSearch::MAX_BYTES`].
    pub fn from_qr(text: &str) -> Result<Self> {
        let search = QrSearch::new(text);
        search.check()?;
        Ok(Self::from_grid(search.smallest_within(1.0).draw_plain()))
    }
}

impl QrSearch {
    /// The longest text, in bytes of UTF-8.
    pub const MAX_BYTES: usize = 500;

    /// A search under Life for the deepest start that can be found in time.
    pub fn new(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            rule: Rule::LIFE,
            steps: None,
            time: None,
            work: None,
            seed: 0,
            is_ordinary: false,
        }
    }

    /// Uses this rule.
    pub fn rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// Goes back exactly this many generations, with no time limit unless one is given. The fewer
    /// they are, the smaller and fuller the code.
    pub fn steps(self, steps: u64) -> Self {
        Self { steps: Some(steps), ..self }
    }

    /// Keeps to a code that looks like any other, with the usual padding and no errors, and so does
    /// not go as far back. By default its middle is left empty, as room for its past.
    pub fn ordinary(self) -> Self {
        Self { is_ordinary: true, ..self }
    }

    /// Ends after this long. A search for the deepest start has [`Search::DEFAULT_TIME`] otherwise.
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Ends after this much work, as [`Search::work`] does.
    pub fn work(self, work: u64) -> Self {
        Self { work: Some(work), ..self }
    }

    /// Varies the search. On one thread, a search that ends by itself repeats exactly.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Runs the search on every core. Fails if the text is empty or too long.
    pub fn run(&self) -> Result<QrOutcome> {
        self.run_with(&Control::new())
    }

    /// As [`run`](Self::run), under `control`.
    ///
    /// A cancel ends a search for the deepest start as if its time were up. Any other fails with
    /// [`Error::Cancelled`].
    pub fn run_with(&self, control: &Control<'_>) -> Result<QrOutcome> {
        self.run_watched(control, &|_| {})
    }

    pub(crate) fn run_watched(
        &self,
        control: &Control<'_>,
        watcher: Watcher<'_, QrOutcome>,
    ) -> Result<QrOutcome> {
        // Designing a large code takes a part of the time.
        let budget = self.budget(control.best_clock());
        self.begin_with(control)?.run(budget, control, watcher)
    }

    /// The search as a value, which does nothing until it is [advanced](crate::Resumable::advance).
    pub fn begin(&self) -> Result<QrState> {
        self.begin_with(&Control::new())
    }

    /// As [`begin`](Self::begin), with the memory, the cancel token and the clock of `control`.
    pub fn begin_with(&self, control: &Control<'_>) -> Result<QrState> {
        self.check()?;
        let rarity = Rarity::new(&self.rule)?;
        let (mut preferred, mut others) = (Vec::new(), Vec::new());
        if !self.is_ordinary {
            let roomy = self.smallest_within(LEAST_FIXED_SHARE);
            let enough =
                FIXED_SHARES.iter().find(|it| self.steps.is_some_and(|steps| steps <= it.0));
            let fuller = enough.map(|&(_, share)| self.smallest_within(share));
            if let Some(fuller) = fuller.filter(|fuller| fuller.side() < roomy.side()) {
                preferred = self.candidates(&hollow(&fuller, &rarity), 1)?;
            }
            others = self.candidates(&hollow(&roomy, &rarity), 1)?;
        }
        // Under some rules lone cells have no past, and blocks of them do.
        if self.is_ordinary || self.rule != Rule::LIFE {
            others.extend(self.candidates(
                &ordinary(&self.smallest_within(1.0), &rarity)[..3],
                ORDINARY_MODULE,
            )?);
        }
        Ok(QrState::new(self, Selection::new(preferred, others, self.steps), control))
    }

    fn budget(&self, clock: Option<Clock>) -> Budget {
        let is_endless = self.steps.is_none() && self.work.is_none();
        Budget::new(self.time.or(is_endless.then_some(Search::DEFAULT_TIME)), self.work, clock)
    }

    fn identity(&self) -> Identity {
        Identity::new("for a QR code")
            .with_fingerprint("text", Some(fingerprint(self.text.bytes().map(u64::from))))
            .with("rule", &self.rule)
            .with_some("depth", self.steps)
            .with_some("kind of code", self.is_ordinary.then_some("ordinary"))
    }

    fn smallest_within(&self, share: f64) -> Symbol {
        let mut symbols = VERSIONS.filter_map(|version| Symbol::new(&self.text, version));
        symbols.find(|symbol| fixed_share(symbol) <= share).expect("the text is within the limit")
    }

    fn candidates(&self, designs: &[Design], module: i64) -> Result<Vec<Candidate>> {
        let candidate = |design: &Design| {
            Ok(Candidate::new(design.target(module)?.with_rule(self.rule.clone()), module))
        };
        designs.iter().map(candidate).collect()
    }

    fn check(&self) -> Result<()> {
        match self.text.len() {
            0 => Err(Error::Invalid("the text is empty".into())),
            1..=Self::MAX_BYTES => Ok(()),
            length => Err(Error::TooLarge(format!(
                "a QR code takes at most {} bytes, not {length}",
                Self::MAX_BYTES
            ))),
        }
    }
}
