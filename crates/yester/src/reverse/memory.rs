//! How a search divides its memory.
//!
//! Each part has a limit that suits a search with all that one ever takes. Under a lower cap they
//! all shrink in proportion.

use crate::Control;

/// The bytes that one search may take.
#[derive(Clone, Copy)]
pub(super) struct Memory(u64);

impl Memory {
    pub(super) const FULL: Self = Self(2 << 30);

    pub(super) fn of(control: &Control<'_>) -> Self {
        Self(control.search_memory().min(Self::FULL.0))
    }

    /// For a formula that has the search to itself, in bytes.
    pub(super) fn for_formula(self) -> u64 {
        self.part(3 << 29)
    }

    /// For all the formulas beside a stepwise search, in bytes.
    pub(super) fn for_shared_formulas(self) -> u64 {
        self.part(1 << 30)
    }

    /// Each thread has some megabytes of buffers.
    pub(super) fn threads(self) -> usize {
        self.part(128) as usize
    }

    /// For a start that is annealed: cells times generations, and cells times neighbours.
    pub(super) fn trajectory_entries(self) -> u64 {
        self.part(1 << 24)
    }

    /// The cells in all the histories of one depth.
    pub(super) fn level_cells(self) -> u64 {
        self.part(1 << 28)
    }

    /// The diffs that a level keeps when it drops its worst.
    pub(super) fn diffs(self) -> usize {
        self.part(1 << 11).max(2) as usize
    }

    /// The layers of one depth that are remembered as tried.
    pub(super) fn seen_layers(self) -> usize {
        self.part(1 << 20) as usize
    }

    /// The partial parents that a count tells apart.
    pub(super) fn transfer_states(self) -> usize {
        self.part(1 << 22) as usize
    }

    fn part(self, of_full: u64) -> u64 {
        of_full * self.0 / Self::FULL.0
    }
}
