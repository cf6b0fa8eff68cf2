//! The answer that there is no start, and the evidence for it: blame, the formula and a proof.

use std::fmt;
use std::io::Write;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use super::blame::blame;
use super::drat::write_proof;
use crate::reverse::cnf::{Cnf, Formula, FormulaSize, write_dimacs};
use crate::reverse::memory::Memory;
use crate::reverse::problem::Limits;
use crate::{Cancel, Control, Error, Pattern, Result};

/// What was proved. It prints as a sentence that names the limits.
#[derive(Clone)]
#[non_exhaustive]
pub struct Impossible {
    /// There is no start this many generations back. It may be fewer than were asked for. For a
    /// [`Find`](crate::Find) it is the generations that were asked for, after the first.
    pub steps: u64,
    /// The starts that the proof covers, of those that meet the search's conditions.
    pub limits: Limits,
    claim: Claim,
}

#[derive(Clone)]
enum Claim {
    NoStart(Formula),
    NoPattern(Arc<dyn Refuted>),
}

/// A question that has no target, and no answer. It prints as a sentence that says so.
pub(in crate::reverse) trait Refuted:
    fmt::Display + Send + Sync + RefUnwindSafe + UnwindSafe
{
    fn cnf(&self, max_bytes: u64, stop: &Cancel) -> Result<Cnf>;
    fn write_dimacs(&self, writer: &mut dyn Write) -> Result<()>;
}

impl Impossible {
    /// `formula` has no solution.
    pub(in crate::reverse) fn new(formula: Formula) -> Self {
        Self {
            steps: formula.steps,
            limits: formula.problem.limits,
            claim: Claim::NoStart(formula),
        }
    }

    pub(in crate::reverse) fn of(question: Arc<dyn Refuted>, steps: u64, limits: Limits) -> Self {
        Self { steps, limits, claim: Claim::NoPattern(question) }
    }

    /// There is one if the question had a target.
    pub(in crate::reverse) fn formula(&self) -> Option<&Formula> {
        match &self.claim {
            Claim::NoStart(formula) => Some(formula),
            Claim::NoPattern(_) => None,
        }
    }

    fn cnf(&self, max_bytes: u64, stop: &Cancel) -> Result<Cnf> {
        match &self.claim {
            Claim::NoStart(formula) => Ok(formula.build(max_bytes, stop)?.0),
            Claim::NoPattern(question) => question.cnf(max_bytes, stop),
        }
    }

    /// Whether the target has no parent at all: of any size, on any board.
    pub fn is_garden_of_eden(&self) -> bool {
        self.steps == 1 && self.formula().is_some_and(|it| it.problem.is_unlimited())
    }

    /// A small part of the target that is impossible by itself: the rest is made undecided.
    ///
    /// This solves the problem many times over. Every cell that is left is needed, unless that was
    /// too hard to tell. Fails for a [`Find`](crate::Find), which has no target.
    pub fn blame(&self) -> Result<Pattern> {
        self.blame_with(&Control::new())
    }

    /// As [`blame`](Self::blame). A cancel ends it with the smallest part so far.
    pub fn blame_with(&self, control: &Control<'_>) -> Result<Pattern> {
        let no_target =
            || Error::Invalid("only a target can be blamed, and this search has none".into());
        blame(
            self.formula().ok_or_else(no_target)?,
            Memory::of(control).for_formula(),
            &control.cancel,
        )
    }

    /// Writes the formula that has no solution, as DIMACS.
    pub fn write_dimacs(&self, mut writer: impl Write) -> Result<()> {
        match &self.claim {
            Claim::NoStart(formula) => write_dimacs(formula, &mut writer),
            Claim::NoPattern(question) => question.write_dimacs(&mut writer),
        }
    }

    /// The size of that formula.
    pub fn formula_size(&self) -> Result<FormulaSize> {
        Ok(self.cnf(Memory::FULL.for_formula(), &Cancel::new())?.size())
    }

    /// Solves that formula again, and writes a DRAT proof for an outside checker.
    pub fn write_proof(&self, writer: impl Write) -> Result<()> {
        self.write_proof_with(writer, &Control::new())
    }

    /// As [`write_proof`](Self::write_proof), under `control`.
    pub fn write_proof_with(&self, mut writer: impl Write, control: &Control<'_>) -> Result<()> {
        let cnf = self.cnf(Memory::of(control).for_formula(), &control.cancel)?;
        write_proof(&cnf, &mut writer, &control.cancel)
    }
}

impl fmt::Display for Impossible {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = |count: u64| if count == 1 { "" } else { "s" };
        let conditions = match &self.claim {
            Claim::NoStart(formula) => formula.problem.wording(),
            Claim::NoPattern(question) => return question.fmt(f),
        };
        let back =
            format!("{conditions} exists {} generation{} back", self.steps, plural(self.steps));
        match self.limits {
            _ if self.is_garden_of_eden() => {
                write!(f, "the target is a Garden of Eden: it has no parent of any size")
            }
            Limits::Unlimited => write!(f, "no start of any size{back}"),
            Limits::Margin(margin) => write!(
                f,
                "no start{back} that stays within a margin of {margin} cell{} around the target's \
                 rectangle",
                plural(margin)
            ),
            Limits::Board { width, height, edges } => {
                write!(f, "no start{back} on this {width}x{height} board with {edges} edges")
            }
            Limits::Box { width, height } => write!(f, "no start{back} in a {width}x{height} box"),
        }
    }
}

impl fmt::Debug for Impossible {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Impossible({self})")
    }
}
