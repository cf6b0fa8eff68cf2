//! All the isotropic rules between two.
//!
//! An isotropic rule of radius 1 is a choice for each of 102 *transitions*: a dead or live cell with one
//! of the 51 arrangements of neighbours in Hensel's notation. A pattern meets only some of them, and
//! evolves alike under every rule that agrees on those.

use super::Rule;
use super::hensel::{TRANSITIONS, from_table, transition};
use super::table::{Table, bit};
use crate::{Error, Result};

/// The isotropic rules of radius 1 under which a pattern evolves in one way, from
/// [`Pattern::rule_range`](crate::Pattern::rule_range).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RuleRange {
    /// Each of them has all the births and survivals of this rule.
    pub least: Rule,
    /// None has any but those of this one.
    pub greatest: Rule,
    /// The generations for which that holds. There is no limit if the pattern has settled.
    pub generations: Option<u64>,
}

/// 3×3 cells.
#[derive(Clone, Copy)]
pub(crate) struct Block(usize);

impl Block {
    /// `is_alive(dx, dy)` gives the cell at that offset from its centre.
    pub(crate) fn new(is_alive: impl Fn(i64, i64) -> bool) -> Self {
        let cells = (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| (dx, dy)));
        Self(cells.filter(|&(dx, dy)| is_alive(dx, dy)).map(|(dx, dy)| bit(dx, dy)).sum())
    }

    /// A number below [`Transitions::COUNT`], which its turned and mirrored copies share.
    pub(crate) fn transition(self) -> usize {
        transition(self.0)
    }
}

/// Whether each transition leads to a live cell, by its number.
#[derive(Clone)]
pub(crate) struct Transitions(pub(crate) [bool; TRANSITIONS]);

impl Transitions {
    pub(crate) const COUNT: usize = TRANSITIONS;

    /// Fails unless Hensel's notation can express the rule.
    pub(crate) fn of(rule: &Rule) -> Result<Self> {
        let table = rule.to_table().filter(|&table| from_table(table).is_some());
        let table = table.ok_or_else(|| {
            Error::Invalid(format!(
                "a range holds rules of radius 1 that treat all turns and mirrors of a square alike, \
                 and {rule} is not one"
            ))
        })?;
        let mut all = [false; TRANSITIONS];
        (0..super::table::BLOCKS).for_each(|block| all[transition(block)] = table.get(block));
        Ok(Self(all))
    }

    pub(crate) fn to_rule(&self) -> Rule {
        Rule::from_table(Table::new(|block| self.0[transition(block)]))
    }
}
