//! Assuming a literal, following all that it implies, and taking that back.
//!
//! Invariant: each descriptor is that of the literals on the trail.

use super::network::{Array, FULL, Literal, Network, Occurrence, array};
use super::table::CONFLICT;

/// The model of work: so many updates of a descriptor are a unit.
const UPDATES_PER_WORK: u64 = 370;

pub(super) struct Propagator<'a> {
    pub(super) network: &'a Network,
    descriptors: Array<u16>,
    /// By literal.
    holds: Vec<bool>,
    /// The literals that hold, in the order in which they came to.
    pub(super) trail: Vec<Literal>,
    /// Sites that may imply something. It has room for every update that can be made.
    queue: Vec<u16>,
    queued: usize,
    updates: u64,
}

impl<'a> Propagator<'a> {
    /// With all that follows from the problem alone, and from a limit on the cost. There is none if that
    /// is a conflict.
    pub(super) fn new(network: &'a Network, max_cost: Option<usize>) -> Option<Self> {
        let (mut descriptors, sites) = (array(&network.descriptors), network.descriptors.len());
        if let Some(most) = max_cost {
            descriptors[sites - 1] = network.full - most as u16;
        }
        let updates = network.occurrences.iter().map(|it| it.usual.len() + it.others.len()).sum();
        let queue: Vec<_> =
            (0..sites).map(|it| it as u16).chain(std::iter::repeat_n(0, updates)).collect();
        let holds = vec![false; 2 * network.variables + 2];
        let (trail, updates) = (Vec::with_capacity(network.variables + 1), queue.len() as u64);
        let mut propagator =
            Self { network, descriptors, holds, trail, queue, queued: sites, updates };
        propagator.assume(2 * network.variables as u32).then_some(propagator)
    }

    pub(super) fn work(&self) -> u64 {
        self.updates / UPDATES_PER_WORK
    }

    /// Counts work that is about as much as so many updates.
    pub(super) fn charge(&mut self, updates: usize) {
        self.updates += updates as u64;
    }

    #[inline(always)]
    pub(super) fn holds(&self, literal: Literal) -> bool {
        self.holds[literal as usize]
    }

    #[inline(always)]
    pub(super) fn is_known(&self, literal: Literal) -> bool {
        self.holds(literal) | self.holds(literal ^ 1)
    }

    /// Whether a literal, which must be unknown, would at once imply another or a conflict. Only its
    /// first few sites are looked at.
    #[inline(always)]
    pub(super) fn has_effect(&self, literal: Literal) -> bool {
        let after =
            |it: &Occurrence| self.descriptors[usize::from(it.site)].wrapping_add(it.weight);
        let all = self.network.occurrences[literal as usize].usual.iter().map(after);
        all.fold(0, |any, descriptor| any | self.network.entries[usize::from(descriptor)]) != 0
    }

    /// Says whether that went without a conflict. After one, the trail must be undone to before it.
    #[inline]
    pub(super) fn assume(&mut self, literal: Literal) -> bool {
        let next = self.trail.len();
        self.propagate(literal) && (self.network.excluded.is_empty() || self.exclude(next))
    }

    /// Makes false what the trail's literals exclude, from the `next` on.
    fn exclude(&mut self, mut next: usize) -> bool {
        while let Some(&literal) = self.trail.get(next) {
            let ranges =
                self.network.excluded.get(literal as usize / 2).filter(|_| literal % 2 == 1);
            if !ranges.into_iter().flatten().cloned().flatten().all(|it| self.propagate(2 * it)) {
                return false;
            }
            next += 1;
        }
        true
    }

    fn propagate(&mut self, literal: Literal) -> bool {
        if self.is_known(literal) {
            return self.holds(literal);
        }
        self.assign(literal);
        let (network, mut next) = (self.network, 0);
        while next < self.queued {
            let site = self.queue[next] as usize;
            next += 1;
            let mut entry = network.entries[self.descriptors[site] as usize];
            if entry >= FULL {
                if entry == CONFLICT {
                    self.queued = 0;
                    return false;
                }
                for &slot in &network.slots[site] {
                    if !self.is_known(slot) {
                        self.assign(slot ^ 1);
                    }
                }
                continue;
            }
            while entry != 0 {
                let bit = entry.trailing_zeros();
                entry &= entry - 1;
                let slots = &network.slots[site][network.roles[bit as usize / 2].slots.clone()];
                for slots in slots.chunks(32) {
                    // Finding the unknown ones first takes no branch, which would be hard to predict.
                    let is_unknown = |slot: &Literal| u32::from(!self.is_known(*slot));
                    let mut unknown =
                        slots.iter().rfold(0, |bits, slot| bits << 1 | is_unknown(slot));
                    while unknown != 0 {
                        let slot = slots[unknown.trailing_zeros() as usize];
                        unknown &= unknown - 1;
                        if !self.is_known(slot) {
                            self.assign(slot ^ 1 ^ bit & 1);
                        }
                    }
                }
            }
        }
        self.queued = 0;
        true
    }

    #[inline(always)]
    fn assign(&mut self, literal: Literal) {
        self.holds[literal as usize] = true;
        self.trail.push(literal);
        let (entries, occurrences) =
            (&*self.network.entries, &self.network.occurrences[literal as usize]);
        let (descriptors, queue, mut queued) =
            (&mut *self.descriptors, &mut self.queue[self.queued..], 0);
        let mut update = |it: &Occurrence, queue: &mut [u16], queued: &mut usize| {
            let descriptor = &mut descriptors[usize::from(it.site)];
            *descriptor = descriptor.wrapping_add(it.weight);
            // A branch here would be mispredicted too often.
            queue[*queued] = it.site;
            *queued += usize::from(entries[usize::from(*descriptor)] != 0);
        };
        let room = &mut queue[..occurrences.usual.len()];
        occurrences.usual.iter().for_each(|it| update(it, room, &mut queued));
        occurrences.others.iter().for_each(|it| update(it, queue, &mut queued));
        self.queued += queued;
        self.updates += (occurrences.usual.len() + occurrences.others.len()) as u64;
    }

    /// Shortens the trail to this length.
    pub(super) fn undo(&mut self, length: usize) {
        let (descriptors, holds) = (&mut *self.descriptors, &mut self.holds[..]);
        let mut take_back = |it: &Occurrence| {
            let descriptor = &mut descriptors[usize::from(it.site)];
            *descriptor = descriptor.wrapping_sub(it.weight);
        };
        for &literal in &self.trail[length..] {
            holds[literal as usize] = false;
            let occurrences = &self.network.occurrences[literal as usize];
            occurrences.usual.iter().for_each(&mut take_back);
            occurrences.others.iter().for_each(&mut take_back);
        }
        self.trail.truncate(length);
    }
}
