//! Telling the notations apart, and choosing one to print.

use std::fmt;
use std::str::FromStr;

use super::{Rule, birth_survival, foreign, hrot, larger_than_life, map, names, ranges};
use crate::cursor::Cursor;
use crate::error::Fault;
use crate::{ParseError, Warning};

/// A way to write a rule. It prints and parses in lower case, with hyphens between words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// `B3/S23`, with `V` or `H` for the other radius-1 neighbourhoods.
    BirthSurvival,
    /// `B2-a/S12`: letters narrow a count to some arrangements, in every turn and mirror image.
    Hensel,
    /// `M,1/2,3/3`: neighbourhood and radius, survival, birth.
    Ranges,
    /// `R1,C2,S2-3,B3,NM`.
    Hrot,
    /// `R1,C0,M0,S2..3,B3..3,NM`.
    LargerThanLife,
    /// `MAP` and the whole truth table in base64.
    Map,
}

impl Notation {
    /// Every notation. A rule prints in the first that can express it.
    pub const ALL: &[Self] = &[
        Self::BirthSurvival,
        Self::Hensel,
        Self::Ranges,
        Self::Hrot,
        Self::LargerThanLife,
        Self::Map,
    ];
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::BirthSurvival => "birth-survival",
            Self::Hensel => "hensel",
            Self::Ranges => "ranges",
            Self::Hrot => "hrot",
            Self::LargerThanLife => "larger-than-life",
            Self::Map => "map",
        })
    }
}

impl std::str::FromStr for Notation {
    type Err = crate::Error;

    fn from_str(text: &str) -> crate::Result<Self> {
        crate::named::find(Self::ALL, "notations", text)
    }
}

impl Rule {
    /// The rule in `notation`, if that can express it.
    ///
    /// ```
    /// use yester::{Notation, Rule};
    ///
    /// assert_eq!(Rule::LIFE.to_notation(Notation::Ranges).unwrap(), "M,1/2,3/3");
    /// ```
    pub fn to_notation(&self, notation: Notation) -> Option<String> {
        match notation {
            Notation::Hensel => birth_survival::print_hensel(self),
            Notation::Map => map::print(self),
            _ if !self.is_totalistic() => None,
            Notation::BirthSurvival => birth_survival::print(self),
            Notation::Ranges => ranges::print(self),
            Notation::Hrot => hrot::print(self),
            Notation::LargerThanLife => larger_than_life::print(self),
        }
    }

    /// Reads a rule as [`str::parse`] does, and says where it may not be the one that was meant.
    ///
    /// ```
    /// let (rule, warnings) = yester::Rule::parse_with_warnings("4-/5-")?;
    /// assert_eq!(rule.to_string(), "B5/S4");
    /// assert!(warnings[0].to_string().contains("M,1/4-/5-"));
    /// # Ok::<(), yester::ParseError>(())
    /// ```
    pub fn parse_with_warnings(text: &str) -> Result<(Self, Vec<Warning>), ParseError> {
        let mut warnings = Vec::new();
        let parsed = match text.find(':') {
            Some(colon) => Err(Fault::new(
                colon..text.len(),
                "a board suffix is not part of a rule; give the size and the edges to the board",
            )),
            None => parse(Cursor::new(text), &mut warnings),
        };
        parsed.map(|rule| (rule, warnings)).map_err(|fault| fault.locate(text))
    }

    /// The rule as Golly reads it, in the notation that the most versions know.
    pub(crate) fn to_golly(&self) -> Option<String> {
        use Notation::*;
        const MAX_RADIUS: u32 = 500;
        // Golly 5 refuses `M1,S0..0`, which is how Larger than Life says that no cell survives.
        let known = [BirthSurvival, Hensel, Map, LargerThanLife, Hrot]
            .into_iter()
            .filter(|&it| it != LargerThanLife || !self.survival.is_empty());
        known.filter(|_| self.radius <= MAX_RADIUS).find_map(|it| self.to_notation(it))
    }
}

/// Prints the first of [`Notation::ALL`] that can express the rule.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = Notation::ALL.iter().find_map(|&notation| self.to_notation(notation));
        f.pad(&text.expect("the notations cover every rule"))
    }
}

/// Reads any [`Notation`], or a name such as `HighLife`.
///
/// To hear warnings, use [`Rule::parse_with_warnings`]. [`RuleSpec`](crate::RuleSpec) also allows a
/// board suffix such as `:T30,20`.
impl FromStr for Rule {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::parse_with_warnings(text).map(|(rule, _)| rule)
    }
}

/// The rule before `History` or `Super`, under which Golly keeps markings in further states; and that word.
pub(crate) fn unmarked(input: Cursor<'_>) -> Option<(Cursor<'_>, &'static str)> {
    let input = input.trim();
    let split =
        ["History", "Super"].into_iter().find_map(|it| Some((input.without_ending(it)?, it)));
    split.filter(|(base, _)| !base.is_done() && !map::is_whole(input))
}

pub(crate) fn parse(input: Cursor<'_>, warnings: &mut Vec<Warning>) -> Result<Rule, Fault> {
    let Some((base, _)) = unmarked(input) else { return parse_plain(input.trim(), warnings) };
    let rule = parse_plain(base.trim(), warnings)?;
    warnings.push(Warning(format!(
        "this runs as {rule}: odd states are live, even ones are dead, and the markings are dropped \
         once it is stepped"
    )));
    Ok(rule)
}

fn parse_plain(input: Cursor<'_>, warnings: &mut Vec<Warning>) -> Result<Rule, Fault> {
    let text = input.rest();
    if let Some(definition) = names::definition(text, warnings) {
        return parse_plain(Cursor::new(definition), warnings);
    }
    let mut after_first = input;
    let first = after_first.bump().map(|c| c.to_ascii_uppercase());
    after_first.skip_spaces();
    let is_word = text.chars().take(3).filter(|c| c.is_alphabetic()).count() == 3;

    match first {
        None => Err(input.expected("a rule such as B3/S23 or M,1/2,3/3")),
        _ if { input }.eat("MAP") => map::parse(input),
        _ if is_word && !text.contains(['/', ',']) => Err(foreign::unknown(input)),
        Some('R') if after_first.at_digit() && text.contains("..") => {
            larger_than_life::parse(input)
        }
        Some('R') if after_first.at_digit() => hrot::parse(input),
        Some('0'..='9') if text.matches(',').count() == 4 && !text.contains('/') => {
            larger_than_life::parse_short(input)
        }
        Some('B' | 'S' | '/' | '0'..='9') => birth_survival::parse(input, warnings),
        Some('G') if after_first.at_digit() => birth_survival::parse(input, warnings),
        Some(_) if text.contains([',', '/']) || text.starts_with(['M', 'V', 'H']) => {
            ranges::parse(input, warnings)
        }
        Some(_) => Err(foreign::unknown(input)),
    }
}
