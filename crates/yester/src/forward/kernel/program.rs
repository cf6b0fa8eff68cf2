//! Choosing a rule's circuit at run time.

use super::circuits::{Circuit, Life};
use super::lanes::Lanes;
use super::lookup::{Lookup, Tables};
use super::table::Table;
use crate::{Neighbourhood, Rule};

/// A radius-1 rule, made ready for the kernel.
#[derive(Clone, Copy)]
pub(crate) enum Program {
    Life,
    Lookup(Neighbourhood, Tables),
    Table(Table),
}

/// A loop over cells, which is compiled once for each circuit.
pub(crate) trait Walk<L: Lanes> {
    /// Whether it is hot enough to be worth the code for every table.
    const JUMPS: bool = false;

    /// It must be inlined, to get the CPU features of `lanes`.
    fn walk(self, lanes: L, circuit: impl Circuit<L>);
}

impl Program {
    pub(crate) fn new(rule: &Rule) -> Self {
        use Neighbourhood::*;
        match rule.neighbourhood() {
            _ if *rule == Rule::LIFE => Self::Life,
            shape @ (Moore | VonNeumann | Hexagonal | GollyHexagonal) if rule.is_totalistic() => {
                Self::Lookup(shape, Tables::new(rule))
            }
            _ => Self::Table(Table::new(rule)),
        }
    }

    /// Roughly the CPU cycles for a vector of cells.
    pub(in crate::forward) fn cycles(&self) -> usize {
        match self {
            Self::Table(_) => 50,
            _ => 5,
        }
    }

    pub(crate) fn run<L: Lanes>(&self, lanes: L, walk: impl Walk<L>) {
        use Neighbourhood::*;
        match *self {
            Self::Life => lanes.enter(
                #[inline(always)]
                || walk.walk(lanes, Life),
            ),
            Self::Lookup(Moore, tables) => look_up::<L, { Moore as _ }, _>(lanes, tables, walk),
            Self::Lookup(VonNeumann, tables) => {
                look_up::<L, { VonNeumann as _ }, _>(lanes, tables, walk)
            }
            Self::Lookup(Hexagonal, tables) => {
                look_up::<L, { Hexagonal as _ }, _>(lanes, tables, walk)
            }
            Self::Lookup(_, tables) => {
                look_up::<L, { GollyHexagonal as _ }, _>(lanes, tables, walk)
            }
            Self::Table(ref table) => lanes.enter(
                #[inline(always)]
                || walk.walk(lanes, table),
            ),
        }
    }
}

fn look_up<L: Lanes, const SHAPE: usize, W: Walk<L>>(lanes: L, tables: Tables, walk: W) {
    lanes.enter(
        #[inline(always)]
        || match const { L::JUMPS && W::JUMPS } {
            true => walk.walk(lanes, Lookup::<_, SHAPE, true>::new(lanes, tables)),
            false => walk.walk(lanes, Lookup::<_, SHAPE, false>::new(lanes, tables)),
        },
    );
}
