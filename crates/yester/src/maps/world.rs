//! The endless world, of which any rectangle can be made alone.
//!
//! Each stage makes a cell from those within some reach of it. So a rectangle is made with a margin
//! as wide as all those reaches together, and what goes wrong at the margin's edge never arrives.

use super::automaton::{Automaton, Pins};
use super::constraints::{Constraints, FloorOptions};
use super::lattice::Lattice;
use super::limits::require_within_limits;
use super::masks::Masks;
use super::tunnels::Tunnels;
use crate::board::{Grid, Rect};
use crate::{Cancel, Control, Result};

/// Rounds of widening. A finite map goes on until nothing changes, which would have no reach.
const WIDENINGS: i64 = 3;

/// Its floor is joined if its options have tunnels.
#[derive(Clone, PartialEq)]
pub(super) struct World {
    pub(super) automaton: Automaton,
    pub(super) fill: u32,
    pub(super) options: FloorOptions,
}

impl World {
    pub(super) fn floor(&self, rect: Rect, masks: &Masks, control: &Control<'_>) -> Result<Grid> {
        if let Some(tunnels) = self.options.tunnels {
            return self.joined_floor(rect, tunnels, masks, control);
        }
        // A region that the margin cuts off may pass for a speck, but is then too far out to matter.
        let (specks, cancel) = (self.options.specks, &control.cancel);
        let outer = rect.grown((specks.floor + specks.wall) as i64);
        let (mut floor, pins) = self.raw(outer, masks, control)?;
        specks.fill_floor(&mut floor, &pins.floor, false, cancel)?;
        specks.clear_walls(&mut floor, &pins.walls, cancel)?;
        floor.reframed(rect)
    }

    /// The automaton's floor, and the pins there.
    fn raw(&self, rect: Rect, masks: &Masks, control: &Control<'_>) -> Result<(Grid, Pins)> {
        let sources = self.automaton.sources(rect);
        self.require_within_limits(rect)?;
        let pins = masks.world_pins(sources)?;
        let floor = self.automaton.walls(rect, self.fill, &pins, control)?.inverted();
        Ok((floor, pins.reframed(rect)?))
    }

    fn require_within_limits(&self, rect: Rect) -> Result<()> {
        require_within_limits(
            self.automaton.sources(rect),
            "with all that can affect it, the chunk",
        )
    }

    fn joined_floor(
        &self,
        rect: Rect,
        tunnels: Tunnels,
        masks: &Masks,
        control: &Control<'_>,
    ) -> Result<Grid> {
        let (FloorOptions { footprint, specks, .. }, cancel) = (self.options, &control.cancel);
        let width = footprint.width;
        let lattice = Lattice::new(self.automaton.scale, width, &masks.world_places()?);
        let dug = rect.grown(if width == 1 { specks.wall as i64 } else { (WIDENINGS + 1) * width });
        self.require_within_limits(dug)?;
        let blocks = lattice.blocks(dug);
        let outer = lattice.seen(&blocks).grown((specks.floor + specks.wall) as i64 + width);
        let (mut floor, pins) = self.raw(outer, masks, control)?;
        let (allowed, anchors) = (footprint.positions(&pins.walls.inverted())?, Grid::new(outer)?);
        let mut constraints = Constraints { pins, options: self.options, allowed, anchors };
        for &block in lattice.merged.iter().filter(|it| !it.intersection(outer).is_empty()) {
            self.constrain(&mut constraints, block, masks, cancel)?;
        }

        if width > 1 {
            specks.clear_walls(&mut floor, &constraints.pins.walls, cancel)?;
        }
        let mut positions = constraints.positions(&floor)?;
        specks.fill_floor(&mut positions, &constraints.anchors, false, cancel)?;
        let mut joined = Grid::new(dug)?;
        for block in blocks {
            let grids = (&positions, &constraints.allowed);
            paste(&mut joined, &lattice.join(block, grids, (tunnels, self.options), cancel)?);
        }
        floor = footprint.cover(&joined)?;
        if width == 1 {
            specks.clear_walls(&mut floor, &constraints.pins.walls.reframed(dug)?, cancel)?;
        } else {
            self.widen(&mut floor, &constraints.allowed.reframed(dug)?, cancel)?;
        }
        floor.reframed(rect)
    }

    /// Bars what the masks in a block seal off, and anchors their floor.
    fn constrain(
        &self,
        constraints: &mut Constraints,
        block: Rect,
        masks: &Masks,
        cancel: &Cancel,
    ) -> Result<()> {
        require_within_limits(block, "with the world around it, the mask")?;
        let own = Constraints::in_world(masks.world_pins(block)?, self.options, cancel)?;
        let mut sealed = self.options.footprint.positions(&own.pins.walls.inverted())?;
        sealed.remove(&own.allowed);
        constraints.allowed.remove(&sealed.reframed(constraints.allowed.rect())?);
        paste(&mut constraints.anchors, &own.anchors);
        Ok(())
    }

    /// A new position shares a row or a column with one that it overlaps, so it needs no tunnel.
    fn widen(&self, floor: &mut Grid, allowed: &Grid, cancel: &Cancel) -> Result<()> {
        let footprint = self.options.footprint;
        for _ in 0..WIDENINGS {
            cancel.check()?;
            let mut missing = footprint.missing_positions(floor)?;
            missing.keep(allowed);
            floor.add(&footprint.cover(&missing)?);
        }
        Ok(())
    }
}

/// Sets the cells of `part` that lie in the grid.
fn paste(grid: &mut Grid, part: &Grid) {
    let shared = grid.rect().intersection(part.rect());
    for y in shared.rows() {
        for x in shared.columns().step_by(64) {
            let inside = u64::MAX >> (64 - (shared.right() - x).min(64));
            grid.add_word(x, y, part.word_at(x, y) & inside);
        }
    }
}
