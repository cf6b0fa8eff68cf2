//! A spacetime's sites and bounds, laid out for the propagator.
//!
//! Variables are numbered in the order in which they are decided. A [`Literal`] is twice that number, plus
//! 1 if the variable is to be true. One more variable is always false, and serves for constants.
//!
//! A bound on some literals is a site too. Its descriptor counts those that hold, and runs through a
//! part of the table that says when the limit is reached.
//!
//! Sites and descriptors are 16-bit numbers. So an array with a place for each needs no check on an index.

use std::ops::Range;

use super::table::{CONFLICT, Role, Table};
use crate::reverse::cnf::Lit;
use crate::reverse::find::spacetime::{Bound, Spacetime};

pub(super) type Literal = u32;
/// It has a place for every site, or for every descriptor.
pub(super) type Array<T> = Box<[T; ARRAY_LENGTH]>;

const ARRAY_LENGTH: usize = 1 << 16;
/// The entry for a bound whose other literals must now be false.
pub(super) const FULL: u32 = 1 << 30;
/// The sites that a cell is part of at radius 1. A loop of a fixed length is never mispredicted.
const USUAL_OCCURRENCES: usize = 10;

/// A site in which a literal occurs, and what it adds to the descriptor once it holds. Site 0 implies
/// nothing, and fills the gaps.
#[derive(Clone, Copy, Default)]
pub(super) struct Occurrence {
    pub(super) site: u16,
    pub(super) weight: u16,
}

#[derive(Clone, Default)]
pub(super) struct Occurrences {
    pub(super) usual: [Occurrence; USUAL_OCCURRENCES],
    pub(super) others: Vec<Occurrence>,
}

pub(super) struct Network {
    pub(super) variables: usize,
    pub(super) roles: Vec<Role>,
    pub(super) entries: Array<u32>,
    /// For each site, the literals that hold if its cells are alive. For a bound, those that it counts.
    pub(super) slots: Vec<Box<[Literal]>>,
    /// By literal.
    pub(super) occurrences: Vec<Occurrences>,
    /// Before anything is known. The last site is the bound on the cost, and has no limit yet.
    pub(super) descriptors: Vec<u16>,
    /// The descriptor whose entry is [`FULL`].
    pub(super) full: u16,
    /// For each variable, those that must be false if it is true. It is empty unless the thickness is
    /// limited.
    pub(super) excluded: Vec<[Range<u32>; 2]>,
}

/// Some values, and then zeros.
pub(super) fn array<T: Copy + Default>(values: &[T]) -> Array<T> {
    let mut all = vec![T::default(); ARRAY_LENGTH];
    all[..values.len()].copy_from_slice(values);
    all.into_boxed_slice().try_into().unwrap_or_else(|_| unreachable!("it has that length"))
}

impl Network {
    /// Whether its sites and its table fit, with `extra` more bounds that are no longer than that.
    pub(super) fn fits(spacetime: &Spacetime, extra: usize) -> bool {
        let sites = 2 + spacetime.most_sites() as usize + spacetime.bounds.len() + extra;
        let longest =
            spacetime.bounds.iter().filter(|it| is_worth_following(it)).map(|it| it.terms.len());
        let longest = longest.fold(spacetime.costs().len().max(extra), usize::max);
        Table::length(&spacetime.find.rule)
            .is_some_and(|table| sites.max(table + 2 * longest + 3) <= ARRAY_LENGTH)
    }

    /// `ranks` gives each of the spacetime's variables its number here. Some of its bounds are left for the
    /// caller to check.
    pub(super) fn new(spacetime: &Spacetime, ranks: &[u32], extra: &[Bound]) -> Self {
        let (Table { roles, mut entries }, variables) =
            (Table::new(&spacetime.find.rule), spacetime.variables);
        let literal = |lit: Lit| match lit.index() {
            Some(index) => 2 * ranks[index] + u32::from(lit.number() > 0),
            None => 2 * variables as u32 + u32::from(lit == Lit::FALSE),
        };
        let mut lists = vec![Vec::<Occurrence>::new(); 2 * variables + 2];
        let mut occur = |literal: Literal, site: usize, weight: u32| {
            let (list, site, weight) = (&mut lists[literal as usize], site as u16, weight as u16);
            match list.last_mut().filter(|last| last.site == site) {
                Some(last) => last.weight += weight,
                None => list.push(Occurrence { site, weight }),
            }
        };

        let mut slots = vec![Box::default()];
        for place in spacetime.sites() {
            let cells =
                spacetime.find.rule.offsets().chain([(0, 0)]).map(|by| spacetime.alive(place, by));
            let cells: Box<[_]> = cells.chain([spacetime.next(place)]).map(literal).collect();
            for role in &roles {
                for &cell in &cells[role.slots.clone()] {
                    occur(cell ^ 1, slots.len(), role.weights[0]);
                    occur(cell, slots.len(), role.weights[1]);
                }
            }
            slots.push(cells);
        }

        let followed = spacetime.bounds.iter().filter(|it| is_worth_following(it)).chain(extra);
        let plain = followed.filter_map(|it| Some((it.literals()?, it.most)));
        let bounds: Vec<_> = plain.chain([(spacetime.costs(), i64::MAX)]).collect();
        let longest = bounds.iter().map(|(lits, _)| lits.len() + 1).max().unwrap_or(0);
        let (mut descriptors, full) = (vec![0; slots.len()], entries.len() + longest);
        descriptors[0] = entries.len() as u16;
        entries.extend(
            std::iter::repeat_n(0, longest)
                .chain([FULL])
                .chain(std::iter::repeat_n(CONFLICT, longest)),
        );
        for (lits, most) in bounds {
            descriptors.push((full as i64 - most.clamp(-1, longest as i64)) as u16);
            lits.iter().for_each(|&lit| occur(literal(lit), slots.len(), 1));
            slots.push(lits.into_iter().map(literal).collect());
        }

        let split = |mut list: Vec<Occurrence>| {
            list.resize(list.len().max(USUAL_OCCURRENCES), Occurrence::default());
            Occurrences {
                usual: std::array::from_fn(|at| list[at]),
                others: list.split_off(USUAL_OCCURRENCES),
            }
        };
        let (entries, occurrences) = (array(&entries), lists.into_iter().map(split).collect());
        let (full, excluded) = (full as u16, Vec::new());
        Self { variables, roles, entries, slots, occurrences, descriptors, full, excluded }
    }
}

/// One that fails only if all its terms hold would cost more than it prunes.
fn is_worth_following(bound: &Bound) -> bool {
    (bound.most + 1 < bound.terms.len() as i64 || bound.most < 1) && bound.literals().is_some()
}
