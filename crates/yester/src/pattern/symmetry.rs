//! Symmetries about the middle of a rectangle.

use std::fmt;
use std::str::FromStr;

use crate::board::Rect;
use crate::rule::Motion;
use crate::{Error, Result};

/// A symmetry about the middle of a rectangle: a target's, a box or a soup.
///
/// It parses from its name, such as `left-right`, or from its code in apgsearch, such as `D2|`.
/// Those with a diagonal or a quarter turn need a square rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// `left-right`, `D2|`: the left half mirrors the right.
    LeftRight,
    /// `up-down`, `D2-`: the top half mirrors the bottom.
    UpDown,
    /// `diagonal`, `D2\`: a mirror runs from the top left to the bottom right.
    Diagonal,
    /// `antidiagonal`, `D2/`: a mirror runs along the other diagonal.
    Antidiagonal,
    /// `half-turn`, `C2`.
    HalfTurn,
    /// `quarter-turn`, `C4`.
    QuarterTurn,
    /// `both-axes`, `D4+`: left and right, and up and down.
    BothAxes,
    /// `both-diagonals`, `D4x`.
    BothDiagonals,
    /// `full`, `D8`: every turn and mirror of a square.
    Full,
}

const LEFT_RIGHT: Motion = Motion::LEFT_RIGHT;
const UP_DOWN: Motion = Motion::UP_DOWN;
const DIAGONAL: Motion = Motion::DIAGONAL;
const HALF_TURN: Motion = LEFT_RIGHT.then(UP_DOWN);
const ANTIDIAGONAL: Motion = DIAGONAL.then(HALF_TURN);

/// Each symmetry in the order of the variants, with its name, its code and the generators of its
/// group.
const TABLE: [(Symmetry, &str, &str, &[Motion]); 9] = [
    (Symmetry::LeftRight, "left-right", "D2|", &[LEFT_RIGHT]),
    (Symmetry::UpDown, "up-down", "D2-", &[UP_DOWN]),
    (Symmetry::Diagonal, "diagonal", "D2\\", &[DIAGONAL]),
    (Symmetry::Antidiagonal, "antidiagonal", "D2/", &[ANTIDIAGONAL]),
    (Symmetry::HalfTurn, "half-turn", "C2", &[HALF_TURN]),
    (Symmetry::QuarterTurn, "quarter-turn", "C4", &[Motion::QUARTER_TURN]),
    (Symmetry::BothAxes, "both-axes", "D4+", &[LEFT_RIGHT, UP_DOWN]),
    (Symmetry::BothDiagonals, "both-diagonals", "D4x", &[DIAGONAL, ANTIDIAGONAL]),
    (Symmetry::Full, "full", "D8", &[LEFT_RIGHT, DIAGONAL]),
];

impl Symmetry {
    /// The generators of its group.
    pub(crate) fn motions(self) -> impl Iterator<Item = Motion> {
        TABLE[self as usize].3.iter().copied()
    }

    /// `what` names the rectangle.
    pub(crate) fn check(self, frame: Rect, what: &str) -> Result<()> {
        if frame.width != frame.height && self.motions().any(|motion| motion.apply((1, 0)).0 == 0) {
            return Err(Error::Invalid(format!(
                "{self} symmetry needs a square {what}, and this one is {}x{}",
                frame.width, frame.height
            )));
        }
        Ok(())
    }

    /// A cell's images under the generators. A pattern has the symmetry if every cell equals these.
    pub(crate) fn images(self, frame: Rect, x: i64, y: i64) -> impl Iterator<Item = (i64, i64)> {
        // Coordinates are doubled, so that the middle is a whole number.
        let middle = (frame.x + frame.right() - 1, frame.y + frame.bottom() - 1);
        let offsets = self.motions().map(move |it| it.apply((2 * x - middle.0, 2 * y - middle.1)));
        offsets.map(move |(dx, dy)| ((middle.0 + dx) / 2, (middle.1 + dy) / 2))
    }

    /// Whether a pattern with this symmetry still has it after a step of `rule`.
    #[cfg(feature = "search")]
    pub(crate) fn is_kept_by(self, rule: &crate::Rule) -> bool {
        self.motions().all(|motion| rule.is_kept_by(motion))
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(TABLE[*self as usize].1)
    }
}

impl FromStr for Symmetry {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let is_named = |name: &str| name.eq_ignore_ascii_case(text);
        let known = TABLE.iter().find(|(_, name, code, _)| is_named(name) || is_named(code));
        known.map(|row| row.0).ok_or_else(|| {
            let names = TABLE.map(|row| row.1).join(", ");
            Error::Invalid(format!("a symmetry is one of {names}; not {text:?}"))
        })
    }
}
