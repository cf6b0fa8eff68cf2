//! The engines of the open plane, by name.

use std::fmt;
use std::str::FromStr;

use crate::{Error, Result, Rule};

/// How the open plane is stepped. The result is the same with each.
///
/// It parses from its name in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Whichever is faster on the pattern, which may change during a run.
    #[default]
    Auto,
    /// Sparse tiles, which skip what is still or oscillates quickly. The best for chaos.
    Tiles,
    /// HashLife, which skips whatever it has seen before. Only for rules of radius 1.
    HashLife,
}

impl Engine {
    /// What this choice means under a rule.
    pub(crate) fn for_rule(self, rule: &Rule) -> Result<Self> {
        match (self, rule.radius()) {
            (_, 1) => Ok(self),
            (Self::HashLife, radius) => Err(Error::Invalid(format!(
                "HashLife runs rules of radius 1, and this one has radius {radius}; tiles run any"
            ))),
            _ => Ok(Self::Tiles),
        }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Auto => "auto",
            Self::Tiles => "tiles",
            Self::HashLife => "hashlife",
        })
    }
}

impl FromStr for Engine {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let all = [Self::Auto, Self::Tiles, Self::HashLife];
        let named = all.into_iter().find(|engine| engine.to_string().eq_ignore_ascii_case(text));
        named.ok_or_else(|| {
            Error::Invalid(format!("an engine is auto, tiles or hashlife, not {text:?}"))
        })
    }
}
