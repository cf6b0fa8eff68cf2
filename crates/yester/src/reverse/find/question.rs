//! A search for a pattern, as its caller describes it.

use std::ffi::OsString;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::Grids;
use crate::board::Rect;
use crate::resume::Identity;
use crate::reverse::problem::{Conditions, Pins, with_all};
use crate::reverse::search::pattern_fingerprint;
use crate::reverse::solver::Program;
use crate::{Encoding, Pattern, Rule, Symmetry};

/// A search for a still life, an oscillator or a spaceship in a box, or for generations that fit some
/// [`Grids`]. It has no time limit unless it is given one.
///
/// The box lies on the open plane with its corner at 0,0, and holds every generation of a period. An
/// answer is never empty, and has exactly the period that was asked for.
///
/// ```
/// use yester::{Find, Outcome};
///
/// let Outcome::Found(found) = Find::in_box(4, 4).period(4).shift(1, 1).run()? else {
///     panic!("a glider fits");
/// };
/// assert_eq!(found.start.population(), 5);
/// assert_eq!(Find::in_box(4, 4).count()?.count, 82);
/// # Ok::<(), yester::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Find {
    pub(super) size: (u64, u64),
    pub(super) grids: Option<Arc<Grids>>,
    pub(super) rule: Rule,
    pub(super) max_rule: Option<Rule>,
    pub(super) period: Option<u64>,
    pub(super) shift: (i64, i64),
    pub(super) glide: Option<Symmetry>,
    pub(super) conditions: Conditions,
    pub(super) kept: Pins,
    pub(super) min_population: Option<u64>,
    /// The generations whose cells a population counts.
    pub(super) counted: Vec<u64>,
    pub(super) asymmetries: Vec<Symmetry>,
    pub(super) differences: Vec<(u64, u64)>,
    /// By [`Change`].
    pub(super) max_changes: [Option<u64>; 3],
    /// Only a smaller question has this: the most cells that a spaceship is long, in each line along its
    /// flight.
    pub(super) max_thickness: Option<u64>,
    pub(super) extreme: Option<Extreme>,
    pub(super) time: Option<Duration>,
    pub(super) work: Option<u64>,
    pub(super) seed: u64,
    pub(super) encoding: Option<Encoding>,
    pub(super) solver: Option<Program>,
}

/// The population that is sought.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Extreme {
    Smallest,
    Largest,
}

/// How a cell may differ from the first generation.
#[derive(Clone, Copy)]
pub(super) enum Change {
    Either,
    Growth,
    Decay,
}

impl Change {
    pub(super) const ALL: [Self; 3] = [Self::Either, Self::Growth, Self::Decay];
}

impl Find {
    /// No search has more generations after the first than this.
    pub const MAX_GENERATIONS: u64 = 1000;

    /// A search in a box of this size: for a still life under Life, unless it is told otherwise.
    pub fn in_box(width: u64, height: u64) -> Self {
        Self {
            size: (width, height),
            grids: None,
            rule: Rule::LIFE,
            max_rule: None,
            period: Some(1),
            shift: (0, 0),
            glide: None,
            conditions: Conditions::default(),
            kept: Pins::default(),
            min_population: None,
            counted: vec![0],
            asymmetries: Vec::new(),
            differences: Vec::new(),
            max_changes: [None; 3],
            max_thickness: None,
            extreme: None,
            time: None,
            work: None,
            seed: 0,
            encoding: None,
            solver: None,
        }
    }

    /// A search for generations that fit these grids, and leave the plane around them as it would be.
    /// They need not repeat, unless it is given a [`period`](Self::period).
    pub fn in_grids(grids: &Grids) -> Self {
        let Rect { width, height, .. } = grids.frame;
        let grids = Some(Arc::new(grids.clone()));
        Self { grids, period: None, ..Self::in_box(width as u64, height as u64) }
    }

    /// Searches under this rule.
    pub fn rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// Lets the search choose the rule too: any in Hensel's notation that has all the births and
    /// survivals of [`rule`](Self::rule), and none but those of this one. An answer has the least that
    /// will do. Neither may have birth on 0.
    pub fn max_rule(self, rule: Rule) -> Self {
        Self { max_rule: Some(rule), ..self }
    }

    /// The pattern is as it was after this many generations, and no fewer. Grids that are too few for
    /// that are followed by unknown ones.
    pub fn period(self, period: u64) -> Self {
        Self { period: Some(period), ..self }
    }

    /// In a period it moves right by `dx` and down by `dy`.
    pub fn shift(self, dx: i64, dy: i64) -> Self {
        Self { shift: (dx, dy), ..self }
    }

    /// Gives every generation a symmetry, about the middle of the box.
    pub fn symmetry(mut self, symmetry: Symmetry) -> Self {
        self.conditions.symmetry = Some(symmetry);
        self
    }

    /// After half a period the pattern is its own image in this one mirror or turn of the box, moved by
    /// half the shift. For a quarter turn, which is clockwise, that is after a quarter of a period.
    pub fn glide(self, motion: Symmetry) -> Self {
        Self { glide: Some(motion), ..self }
    }

    /// Forbids the first generation a symmetry about the middle of the box. It may be called again.
    pub fn asymmetry(mut self, symmetry: Symmetry) -> Self {
        self.asymmetries.push(symmetry);
        self
    }

    /// Makes two generations differ. The first is number 0. It may be called again.
    pub fn differ(mut self, one: u64, other: u64) -> Self {
        self.differences.push((one, other));
        self
    }

    /// Pins cells of the first generation: each in the rectangle of `pins`, where that lies, that is
    /// not undecided.
    pub fn pin(mut self, pins: &Pattern) -> Self {
        self.conditions.pins = Pins(Some(pins.clone()));
        self
    }

    /// As [`pin`](Self::pin), for cells that hold in every generation.
    pub fn keep(self, cells: &Pattern) -> Self {
        Self { kept: Pins(Some(cells.clone())), ..self }
    }

    /// Allows the first generation at most this many cells.
    pub fn max_population(mut self, most: u64) -> Self {
        self.conditions.max_population = Some(most);
        self
    }

    /// Gives the first generation at least this many cells.
    pub fn min_population(self, least: u64) -> Self {
        Self { min_population: Some(least), ..self }
    }

    /// Makes a population the sum over these generations, and not that of the first.
    pub fn population_in(self, generations: impl IntoIterator<Item = u64>) -> Self {
        Self { counted: generations.into_iter().collect(), ..self }
    }

    /// In each generation, at most this many cells differ from the first.
    pub fn max_change(self, most: u64) -> Self {
        self.limiting(Change::Either, most)
    }

    /// In each generation, at most this many cells are alive that were dead in the first.
    pub fn max_growth(self, most: u64) -> Self {
        self.limiting(Change::Growth, most)
    }

    /// In each generation, at most this many cells are dead that were alive in the first.
    pub fn max_decay(self, most: u64) -> Self {
        self.limiting(Change::Decay, most)
    }

    fn limiting(mut self, change: Change, most: u64) -> Self {
        self.max_changes[change as usize] = Some(most);
        self
    }

    /// Seeks the answer with the least population, and a proof that it is so.
    pub fn smallest(self) -> Self {
        Self { extreme: Some(Extreme::Smallest), ..self }
    }

    /// Seeks the answer with the greatest population, and a proof that it is so.
    pub fn largest(self) -> Self {
        Self { extreme: Some(Extreme::Largest), ..self }
    }

    /// Ends after this long.
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Ends after this much work, as [`Search::work`](crate::Search::work) does.
    pub fn work(self, work: u64) -> Self {
        Self { work: Some(work), ..self }
    }

    /// Varies the search. On one thread, a search that ends by itself repeats exactly.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Solves one formula in this encoding, and tries nothing else.
    pub fn encoding(self, encoding: Encoding) -> Self {
        Self { encoding: Some(encoding), ..self }
    }

    /// Solves one formula with an outside solver, as [`Search::solver`](crate::Search::solver) does.
    pub fn solver(self, command: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        Self { solver: Some(Program::new(command.into_iter().map(Into::into).collect())), ..self }
    }

    /// The generations after the first.
    pub(crate) fn steps(&self) -> u64 {
        let given = self.grids.as_ref().map_or(1, |grids| grids.generations());
        (given - 1).max(self.period.unwrap_or(0))
    }

    pub(crate) fn repeats(&self) -> bool {
        self.period.is_some()
    }

    /// What an answer is, without an article.
    pub(crate) fn kind(&self) -> String {
        match (self.period, self.shift) {
            (None, _) => "pattern".into(),
            (Some(1), (0, 0)) => "still life".into(),
            (Some(period), (0, 0)) => format!("oscillator of period {period}"),
            (Some(period), (dx, dy)) => format!("spaceship of period {period} and shift {dx},{dy}"),
        }
    }

    /// The rule, whether the smallest or the largest is sought, and whether the solver is an outside one.
    pub(crate) fn aims(&self) -> (&Rule, bool, bool, bool) {
        let [smallest, largest] =
            [Extreme::Smallest, Extreme::Largest].map(|it| self.extreme == Some(it));
        (&self.rule, smallest, largest, self.solver.is_some())
    }

    pub(super) fn has_given_cells(&self) -> bool {
        self.grids.is_some() || self.conditions.pins.is_some() || self.kept.is_some()
    }

    /// Whether some condition tells one generation of a period from another.
    pub(super) fn has_phase(&self) -> bool {
        self.conditions.max_population.or(self.min_population).is_some()
            || self.extreme.is_some()
            || self.max_changes != [None; 3]
            || !self.differences.is_empty()
    }

    /// Each condition in words, to follow "with".
    fn phrases(&self) -> Vec<Option<String>> {
        let list =
            |numbers: &[u64]| numbers.iter().map(u64::to_string).collect::<Vec<_>>().join(",");
        let mut phrases = self.conditions.phrases().to_vec();
        phrases.extend([
            self.min_population.map(|least| format!("a population of at least {least}")),
            (self.counted != [0]).then(|| format!("generations {} counted", list(&self.counted))),
            self.glide.map(|motion| format!("a {motion} glide")),
            self.kept.is_some().then(|| "the kept cells".to_owned()),
            self.max_rule.as_ref().map(|most| format!("a rule from {} to {most}", self.rule)),
        ]);
        phrases.extend(self.asymmetries.iter().map(|it| Some(format!("no {it} symmetry"))));
        let differing = |(one, other): &_| Some(format!("generation {one} unlike {other}"));
        phrases.extend(self.differences.iter().map(differing));
        let changes = ["change", "growth", "decay"].into_iter().zip(self.max_changes);
        phrases.extend(changes.map(|(name, most)| Some(format!("a {name} of at most {}", most?))));
        phrases
    }

    /// All that decides which patterns are answers.
    pub(super) fn identity(&self, kind: &str) -> Identity {
        let (pins, (dx, dy)) = (&self.conditions.pins, self.shift);
        let text = |value: &dyn fmt::Debug| format!("{value:?}");
        let names =
            |all: &[Symmetry]| all.iter().map(Symmetry::to_string).collect::<Vec<_>>().join(",");
        let [change, growth, decay] = self.max_changes;
        let (_, smallest, largest, _) = self.aims();
        Identity::new(kind)
            .with("box", format!("{}x{}", self.size.0, self.size.1))
            .with_fingerprint("file of grids", self.grids.as_ref().map(|it| it.fingerprint()))
            .with("rule", &self.rule)
            .with_some("greatest rule", self.max_rule.as_ref())
            .with_some("period", self.period)
            .with("shift", format!("{dx},{dy}"))
            .with_some("symmetry", self.conditions.symmetry)
            .with_some("glide", self.glide)
            .with("forbidden symmetry", names(&self.asymmetries))
            .with(
                "list of unlike generations",
                text(&self.differences.iter().map(|it| [it.0, it.1]).collect::<Vec<_>>()),
            )
            .with_fingerprint("pinned pattern", pins.0.as_ref().map(pattern_fingerprint))
            .with_fingerprint("kept pattern", self.kept.0.as_ref().map(pattern_fingerprint))
            .with_some("greatest population", self.conditions.max_population)
            .with_some("least population", self.min_population)
            .with("list of counted generations", text(&self.counted))
            .with_some("greatest change", change)
            .with_some("greatest growth", growth)
            .with_some("greatest decay", decay)
            .with_some(
                "goal",
                smallest.then_some("the smallest").or(largest.then_some("the largest")),
            )
    }

    /// What is sought and where, to follow "no".
    pub(super) fn wording(&self) -> String {
        let (kind, conditions, (width, height)) =
            (self.kind(), with_all(self.phrases()), self.size);
        match self.grids {
            Some(_) => format!("{kind}{conditions} fits these {width}x{height} grids"),
            None => format!("{kind}{conditions} fits in a {width}x{height} box"),
        }
    }
}
