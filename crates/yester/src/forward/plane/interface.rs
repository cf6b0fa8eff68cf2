//! What a [`Universe`](super::Universe) asks of an engine.

use crate::forward::kernel::patch::Leap;
use crate::parallel::Pool;
use crate::pattern::Cells;
use crate::pattern::tree::Block;
use crate::{Control, Error, Result, Rule};

/// A request to step.
#[derive(Clone, Copy)]
pub(super) struct Request<'a> {
    pub(super) rule: &'a Rule,
    /// At least 1. It is more only if the background is the same two generations later.
    pub(super) generations: u64,
    pub(super) background: bool,
    /// The cost after which to stop early.
    pub(super) budget: f64,
}

impl Request<'_> {
    pub(super) fn leap(&self, background: bool, generations: u32) -> Leap {
        Leap {
            generations,
            backgrounds: [background, background_after(self.rule, background, generations.into())],
        }
    }
}

/// The background so many generations later. After its first step it has period 1 or 2.
pub(super) fn background_after(rule: &Rule, background: bool, generations: u64) -> bool {
    let steps = if generations == 0 { 0 } else { 2 - generations % 2 };
    (0..steps).fold(background, |now, _| rule.next_background(now))
}

/// What an engine did. Its cost is counted from the operations, in rough nanoseconds, and never
/// read from a clock.
#[derive(Clone, Copy, Default)]
pub(super) struct Advance {
    pub(super) generations: u64,
    /// The generations of a step that was begun and not finished.
    pub(super) pending: u64,
    pub(super) cost: f64,
}

/// An engine with the cells that differ from the background. After an error they are unchanged.
pub(super) trait PlaneEngine: Send + Sync {
    /// Steps some of the generations. HashLife may use up its budget within one step, and so do
    /// none.
    fn advance(
        &mut self,
        request: Request<'_>,
        pool: &mut Pool,
        control: &Control<'_>,
    ) -> Result<Advance>;
    /// About how many tiles the cells fill.
    fn size(&self) -> u64;
    fn population(&self) -> u128;
    fn get(&self, x: i64, y: i64) -> bool;
    fn to_cells(&self) -> Result<Cells>;

    /// Calls `visit` with each block that is not empty, after its column and row.
    fn visit_blocks(&self, visit: &mut dyn FnMut((i64, i64, Block))) -> Result<()> {
        self.to_cells().map(|cells| cells.blocks().for_each(visit))
    }
}

pub(super) fn out_of_memory(control: &Control<'_>) -> Error {
    Error::OutOfMemory { cap: control.memory_cap() }
}
