//! A rule with Golly's board suffix, as in `B3/S23:T30,20`.

use std::ops::Range;
use std::str::FromStr;

use crate::board::MAX_SIDE;
use crate::cursor::Cursor;
use crate::error::Fault;
use crate::{Edges, ParseError, Rule, Warning, rule};

/// A rule as a user types it, perhaps with a board: `:T30,20` wraps, and `:P30,20` has dead edges.
///
/// ```
/// use yester::{Edges, Rule, RuleSpec};
///
/// let spec: RuleSpec = "B3/S23:T30,20".parse()?;
/// assert_eq!(spec.rule, Rule::LIFE);
/// assert_eq!((spec.edges, spec.size), (Some(Edges::Wrap), Some((30, 20))));
/// # Ok::<(), yester::ParseError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RuleSpec {
    /// The rule itself.
    pub rule: Rule,
    /// The edges that the suffix states.
    pub edges: Option<Edges>,
    /// The width and height that the suffix states.
    pub size: Option<(usize, usize)>,
    /// What was odd about the text.
    pub warnings: Vec<Warning>,
    /// `History` or `Super`, if it ends in that, so that a file under it has further states.
    pub(super) family: Option<&'static str>,
    /// Whether the text states another rule, which the user has replaced.
    pub(super) is_replaced: bool,
    /// Where the text has the suffix.
    pub(super) suffix: Range<usize>,
}

impl FromStr for RuleSpec {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::parse(Cursor::new(text), None).map_err(|fault| fault.locate(text))
    }
}

impl RuleSpec {
    /// With a `replacement`, only the suffix is read.
    pub(super) fn parse(mut input: Cursor<'_>, replacement: Option<&Rule>) -> Result<Self, Fault> {
        let has_suffix = input.rest().contains(':');
        let (text, mut spec) = (input.take_until(':'), Self::default());
        (spec.family, spec.suffix) = (rule::unmarked(text).map(|it| it.1), input.span());
        spec.rule = match replacement {
            Some(rule) => {
                spec.is_replaced = rule::parse(text, &mut Vec::new()).ok().as_ref() != Some(rule);
                rule.clone()
            }
            None => rule::parse(text, &mut spec.warnings)?,
        };
        if has_suffix {
            spec.read_suffix(input.trim())?;
        }
        Ok(spec)
    }

    fn read_suffix(&mut self, mut input: Cursor<'_>) -> Result<(), Fault> {
        const WANTED: &str = "a torus such as :T30,20, or a board with dead edges such as :P30,20";
        let whole = input.span();
        let refuse =
            |what| Fault::new(whole.clone(), format!("{what} is not supported; use {WANTED}"));
        let edges = match input.peek().map(|c| c.to_ascii_uppercase()) {
            Some('T') => Edges::Wrap,
            Some('P') => Edges::Dead,
            Some('K') => return Err(refuse("a Klein bottle")),
            Some('C') => return Err(refuse("a cross-surface")),
            Some('S') => return Err(refuse("a sphere")),
            _ => return Err(input.expected(WANTED)),
        };
        input.bump();
        if input.rest().contains(['+', '-']) {
            return Err(refuse("a shifted torus"));
        }
        let width = input.number("a width", MAX_SIDE)? as usize;
        let height = match input.eat_spaced(",") {
            true => input.number("a height", MAX_SIDE)? as usize,
            false => width,
        };
        input.require_end("the end of the board's size, as in :T30,20")?;
        (self.edges, self.size) = match (width, height) {
            (0, 0) => (Some(Edges::Open), None),
            (0, _) | (_, 0) => return Err(refuse("a tube or strip with one endless side")),
            size => (Some(edges), Some(size)),
        };
        Ok(())
    }
}
