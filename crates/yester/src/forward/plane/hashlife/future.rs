//! What a node remembers of its future, in one word.

use super::store::Id;

/// What a future was worked out for: how many generations, and on which background. Never 0.
#[derive(Clone, Copy)]
pub(super) struct Stamp(u8);

impl Stamp {
    #[inline(always)]
    pub(super) fn new(exponent: u32, background: bool) -> Self {
        Self((exponent as u8 + 1) << 1 | u8::from(background))
    }
}

/// From the lowest bits: the square, a byte of [`Stamp`], and a byte that counts its uses.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Future(pub(super) u64);

impl Future {
    /// No future yet, but it is in some thread's batch.
    pub(super) const CLAIMED: Self = Self(1 << 63);

    #[inline(always)]
    pub(super) fn new(id: Id, stamp: Stamp) -> Self {
        Self(u64::from(id) | u64::from(stamp.0) << 32)
    }

    #[inline(always)]
    pub(super) fn id(self) -> Id {
        self.0 as Id
    }

    #[inline(always)]
    pub(super) fn has(self, stamp: Stamp) -> bool {
        (self.0 >> 32) as u8 == stamp.0
    }

    /// How much it is worth keeping: 0 if there is none, and more for each doubling of its uses.
    pub(super) fn worth(self) -> u8 {
        if (self.0 >> 32) as u8 == 0 { 0 } else { 1 + (self.uses() + 1).ilog2() as u8 }
    }

    #[inline(always)]
    fn uses(self) -> u32 {
        u32::from((self.0 >> 40) as u8)
    }

    /// With one more use, if that can be counted.
    #[inline(always)]
    pub(super) fn used(self) -> Self {
        Self(self.0 + (u64::from(self.uses() < u8::MAX.into()) << 40))
    }

    /// After a collection, which gives its square a new number and halves its uses.
    pub(super) fn aged(self, id: Id) -> Self {
        Self(Self::new(id, Stamp((self.0 >> 32) as u8)).0 | u64::from(self.uses() / 2) << 40)
    }
}
