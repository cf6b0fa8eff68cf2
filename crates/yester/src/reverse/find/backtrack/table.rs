//! What a site implies, whichever of its cells are known.
//!
//! A site's cells have *roles*: the centre, its next state, and the neighbours. Under a totalistic rule
//! the neighbours share one role, and otherwise each has its own. A *descriptor* is one number that says
//! how many cells of each role are known to be dead, and how many alive. So a cell that becomes known
//! just adds its weight to the descriptors of its sites, and the table has an entry for each descriptor.

use std::ops::Range;

use crate::Rule;

/// No way to fill in the unknown cells obeys the rule. Below this, bit `2 * role + state` of an entry
/// says that every unknown cell of that role must have that state.
pub(super) const CONFLICT: u32 = 1 << 31;

pub(super) struct Role {
    /// Its cells' places in a site, which has the neighbours, the centre and the next state.
    pub(super) slots: Range<usize>,
    /// What a dead cell adds to a descriptor, and a live one.
    pub(super) weights: [u32; 2],
}

impl Role {
    /// Its dead cells and its live ones.
    fn known(&self, descriptor: u32) -> [u32; 2] {
        let size = self.slots.len() as u32;
        let digit = descriptor / self.weights[0] % radix(size);
        [digit % (size + 1), digit / (size + 1)]
    }

    fn unknown(&self, descriptor: u32) -> i64 {
        self.slots.len() as i64 - i64::from(self.known(descriptor).iter().sum::<u32>())
    }
}

/// The values that the part of a descriptor for so many cells can have.
fn radix(size: u32) -> u32 {
    size * (size + 1) + 1
}

pub(super) struct Table {
    pub(super) roles: Vec<Role>,
    pub(super) entries: Vec<u32>,
}

impl Table {
    /// The cells that each role has.
    fn sizes(rule: &Rule) -> impl Iterator<Item = u32> {
        let count = rule.neighbours();
        let (size, roles) = if rule.is_totalistic() { (count, 1) } else { (1, count as usize) };
        std::iter::repeat_n(size, roles).chain([1, 1])
    }

    /// Its entries, unless they are too many to count.
    pub(super) fn length(rule: &Rule) -> Option<usize> {
        let radix = |size| u16::try_from(size).ok().map(|_| radix(size));
        Self::sizes(rule)
            .try_fold(1_u32, |all, size| all.checked_mul(radix(size)?))
            .map(|it| it as usize)
    }

    pub(super) fn new(rule: &Rule) -> Self {
        let (mut roles, mut slot, mut length) = (Vec::new(), 0, 1);
        for size in Self::sizes(rule) {
            roles.push(Role {
                slots: slot..slot + size as usize,
                weights: [length, length * (size + 1)],
            });
            (slot, length) = (slot + size as usize, length * radix(size));
        }

        let weights: Vec<_> = rule.offsets().map(|(dx, dy)| rule.weight(dx, dy)).collect();
        let obeys = |descriptor| {
            let [neighbours @ .., centre, next] = &roles[..] else { unreachable!("it has those") };
            let alive = |role: &Role| role.known(descriptor)[1];
            let sum = neighbours.iter().map(|role| alive(role) * weights[role.slots.start]).sum();
            rule.next_by_sum(alive(centre) == 1, sum) == (alive(next) == 1)
        };
        // Knowing one more cell gives a greater descriptor, so those are worked out first.
        let mut entries = vec![0; length as usize];
        for descriptor in (0..length).rev() {
            if roles.iter().any(|role| role.unknown(descriptor) < 0) {
                continue;
            }
            let (mut entry, mut is_complete) = (0, true);
            for (index, role) in roles.iter().enumerate().filter(|it| it.1.unknown(descriptor) > 0)
            {
                is_complete = false;
                entry |=
                    match role.weights.map(|it| entries[(descriptor + it) as usize] == CONFLICT) {
                        [true, true] => CONFLICT,
                        [dead_fails, alive_fails] => {
                            (u32::from(alive_fails) | u32::from(dead_fails) << 1) << (2 * index)
                        }
                    };
            }
            let fails = entry >= CONFLICT || (is_complete && !obeys(descriptor));
            entries[descriptor as usize] = if fails { CONFLICT } else { entry };
        }
        Self { roles, entries }
    }
}
