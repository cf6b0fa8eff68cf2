//! Literals and lists of clauses, independent of any solver.

use std::io::{self, BufWriter, Write};
use std::ops::Not;

/// A variable or its negation, numbered as in DIMACS, or one of two constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::reverse) struct Lit(i32);

impl Lit {
    pub(in crate::reverse) const TRUE: Self = Self(i32::MAX);
    pub(in crate::reverse) const FALSE: Self = Self(-i32::MAX);

    pub(in crate::reverse) fn constant(value: bool) -> Self {
        Self::TRUE.is(value)
    }

    /// The variable with this number, from 1.
    pub(in crate::reverse) fn variable(number: usize) -> Self {
        Self(number as i32)
    }

    /// Its variable's index, from 0, unless it is a constant.
    pub(in crate::reverse) fn index(self) -> Option<usize> {
        (self.0.abs() != i32::MAX).then(|| self.0.unsigned_abs() as usize - 1)
    }

    /// Whether it holds, given each variable's value by its index.
    pub(in crate::reverse) fn holds(self, values: &[bool]) -> bool {
        self.index().is_none_or(|index| values[index]) == (self.0 > 0)
    }

    /// The literal that holds when this one has `value`.
    pub(in crate::reverse) fn is(self, value: bool) -> Self {
        if value { self } else { !self }
    }

    pub(in crate::reverse) fn number(self) -> i32 {
        self.0
    }
}

impl Not for Lit {
    type Output = Self;

    fn not(self) -> Self {
        Self(-self.0)
    }
}

/// Roughly the bytes that a solver needs to hold a formula, with its watch lists and its tables for
/// each variable.
pub(in crate::reverse) const fn solver_bytes(variables: u64, clauses: u64, literals: u64) -> u64 {
    const PER_VARIABLE: u64 = 300;
    const PER_CLAUSE: u64 = 100;
    const PER_LITERAL: u64 = 8;
    PER_VARIABLE * variables + PER_CLAUSE * clauses + PER_LITERAL * literals
}

/// How large a formula is, as its DIMACS header says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FormulaSize {
    /// Its variables: cells, and those that the encoding adds.
    pub variables: u64,
    /// Its clauses.
    pub clauses: u64,
}

/// A list of clauses. It never holds a constant, since [`add`](Self::add) simplifies those away.
#[derive(Default)]
pub(in crate::reverse) struct Cnf {
    /// The literals as in DIMACS, with a 0 after each clause.
    numbers: Vec<i32>,
    /// Where each *stage* begins in `numbers`. A stage is the clauses of one generation. A solver
    /// may take them one at a time, since if the first few have no solution then neither has the
    /// whole.
    stages: Vec<usize>,
    pub(in crate::reverse) variables: i32,
    pub(in crate::reverse) clause_count: u64,
}

impl Cnf {
    /// A new variable.
    pub(in crate::reverse) fn variable(&mut self) -> Lit {
        self.variables += 1;
        Lit(self.variables)
    }

    /// Adds a clause without its false constants. One that has a true constant is left out.
    pub(in crate::reverse) fn add(&mut self, clause: impl IntoIterator<Item = Lit>) {
        let start = self.numbers.len();
        for lit in clause {
            match lit {
                Lit::TRUE => return self.numbers.truncate(start),
                Lit::FALSE => {}
                Lit(number) => self.numbers.push(number),
            }
        }
        self.numbers.push(0);
        self.clause_count += 1;
    }

    /// Adds whole clauses, as numbers.
    pub(in crate::reverse) fn extend(&mut self, numbers: &[i32]) {
        debug_assert!(numbers.last().is_none_or(|&last| last == 0));
        self.numbers.extend(numbers);
        self.clause_count += numbers.iter().filter(|&&number| number == 0).count() as u64;
    }

    pub(in crate::reverse) fn numbers(&self) -> &[i32] {
        &self.numbers
    }

    pub(in crate::reverse) fn begin_stage(&mut self) {
        self.stages.push(self.numbers.len());
    }

    /// Removes every stage but the first, and returns them in reverse order, ready to be popped.
    pub(in crate::reverse) fn defer_stages(&mut self) -> Vec<Vec<i32>> {
        self.stages
            .drain(self.stages.len().min(1)..)
            .rev()
            .map(|start| self.numbers.split_off(start))
            .collect()
    }

    fn clauses(&self) -> impl Iterator<Item = &[i32]> {
        self.numbers.split_inclusive(|&number| number == 0)
    }

    /// Whether every clause has a literal, given by its number, that holds.
    pub(in crate::reverse) fn is_satisfied(&self, holds: impl Fn(i32) -> bool) -> bool {
        self.clauses().all(|clause| clause.iter().any(|&number| number != 0 && holds(number)))
    }

    pub(in crate::reverse) fn write_dimacs(&self, writer: &mut dyn Write) -> io::Result<()> {
        let mut out = BufWriter::new(writer);
        writeln!(out, "p cnf {} {}", self.variables, self.clause_count)?;
        for number in &self.numbers {
            write!(out, "{number}{}", if *number == 0 { '\n' } else { ' ' })?;
        }
        out.flush()
    }

    pub(in crate::reverse) fn size(&self) -> FormulaSize {
        FormulaSize { variables: self.variables as u64, clauses: self.clause_count }
    }

    pub(in crate::reverse) fn solver_bytes(&self) -> u64 {
        solver_bytes(self.variables as u64, self.clause_count, self.numbers.len() as u64)
    }
}
