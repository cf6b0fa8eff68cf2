//! Kinds of terrain, as a user names them.

use std::str::FromStr;

use crate::error::quoted;
use crate::{Error, Result};

/// A cell's kind is a byte, and a picture keeps a few of its 256 colours for places.
const MAX_KINDS: usize = 250;
/// How far the shares may be from the whole, so that three thirds can be typed as 0.33.
const SLACK: f64 = 0.02;

/// Named kinds of terrain, from the deepest floor to the deepest wall, with their shares of all cells.
///
/// It parses from `NAME:SHARE,...`, where a share is such as `0.25` or `25%`. A kind may then be partly
/// floor and partly wall. With a `/` in place of one comma, the kinds before it share the floor and
/// those after it the wall: `grass:70%,sand:30%/shallows:25%,deep:75%`.
///
/// ```
/// let terrain: yester::Terrain = "grass:25%, sand:10%, shallows:15%, deep:50%".parse()?;
/// let map = yester::MapRecipe::new(80, 50).terrain(terrain).grow()?;
/// let sand = map.terrain().unwrap().iter().filter(|&&kind| kind == 1).count();
/// assert!(sand.abs_diff(400) < 10);
/// # Ok::<(), yester::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Terrain {
    /// The shares add up to 1, on each side of the shore if there is one.
    pub(super) kinds: Vec<(String, f64)>,
    /// The number of kinds that share the floor.
    pub(super) shore: Option<usize>,
}

impl Terrain {
    /// Fails unless there are 1 to 250 kinds with different names, whose shares add up to 1 or to 100.
    pub fn new(kinds: impl IntoIterator<Item = (impl Into<String>, f64)>) -> Result<Self> {
        let kinds = kinds.into_iter().take(MAX_KINDS + 1);
        Self::checked(kinds.map(|(name, share)| (name.into(), share)).collect(), None)
    }

    fn checked(mut kinds: Vec<(String, f64)>, shore: Option<usize>) -> Result<Self> {
        if !(1..=MAX_KINDS).contains(&kinds.len()) {
            return Err(Error::Invalid(format!("terrain has from 1 to {MAX_KINDS} kinds")));
        }
        for (at, (name, share)) in kinds.iter().enumerate() {
            let fault = if name.trim().is_empty() {
                "has no name"
            } else if name.contains(crate::maps::limits::is_unprintable) {
                "has a control character in its name"
            } else if kinds[..at].iter().any(|(other, _)| other == name) {
                "is named twice"
            } else if !(0.0..).contains(share) {
                "needs a share of 0 or more"
            } else {
                continue;
            };
            let (number, name) = (at + 1, quoted(name));
            return Err(Error::Invalid(format!("kind {number} of the terrain, {name}, {fault}")));
        }
        match shore.map(|at| kinds.split_at_mut(at)) {
            Some((floor, wall)) => {
                scale(floor, "the floor").and_then(|()| scale(wall, "the wall"))?
            }
            None => scale(&mut kinds, "all cells")?,
        }
        Ok(Self { kinds, shore })
    }
}

/// Makes the shares add up to 1, if they nearly add up to that or to 100.
fn scale(kinds: &mut [(String, f64)], whole: &str) -> Result<()> {
    let sum: f64 = kinds.iter().map(|it| it.1).sum();
    if ![1.0, 100.0].iter().any(|whole| (sum / whole - 1.0).abs() <= SLACK) {
        let sum = (sum * 1e4).round() / 1e4;
        return Err(Error::Invalid(format!(
            "the terrain's shares of {whole} must add up to 1 or 100%, not {sum}"
        )));
    }
    kinds.iter_mut().for_each(|(_, share)| *share /= sum);
    Ok(())
}

impl FromStr for Terrain {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let Some((floor, wall)) = text.split_once('/') else {
            return Self::checked(list(text)?, None);
        };
        let floor = list(floor)?;
        let shore = floor.len();
        Self::checked([floor, list(wall)?].concat(), Some(shore))
    }
}

fn list(text: &str) -> Result<Vec<(String, f64)>> {
    let kind = |text: &str| {
        let (name, share) = text.rsplit_once([':', '='])?;
        let (share, whole) = share.trim().strip_suffix('%').map_or((share, 1.0), |it| (it, 100.0));
        Some((name.trim().to_owned(), share.trim().parse::<f64>().ok()? / whole))
    };
    let refusal = |text: &str| {
        Error::Invalid(format!(
            "a kind of terrain is a name and a share, such as sand:0.1 or sand:10%, not {}",
            quoted(text.trim())
        ))
    };
    let kinds = text.trim().trim_matches(',').split(',').take(MAX_KINDS + 1);
    kinds.map(|text| kind(text).ok_or_else(|| refusal(text))).collect()
}
