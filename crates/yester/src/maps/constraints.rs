//! Where a map's floor may and must be, and how raw floor is made to keep to that.
//!
//! Floor is *valid* if the footprint covers all of it from allowed positions, it includes the
//! pinned floor, and it is connected if that was asked for.

use super::automaton::Pins;
use super::footprint::Footprint;
use super::regions::{Adjacency, Regions};
use super::specks::Specks;
use super::tunnels::Tunnels;
use crate::board::{Grid, Rect};
use crate::{Cancel, Error, Result};

/// The most rounds of widening. Widening one gap may make another, though seldom more than a few
/// times.
const WIDENINGS: usize = 32;

/// What is asked of the floor.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct FloorOptions {
    pub(super) footprint: Footprint,
    pub(super) specks: Specks,
    /// `None` if the floor may stay in pieces.
    pub(super) tunnels: Option<Tunnels>,
    pub(super) seed: u64,
}

pub(super) struct Constraints {
    /// With the border, in the map's rectangle.
    pub(super) pins: Pins,
    pub(super) options: FloorOptions,
    /// The positions that the footprint may take. If the floor is to be connected, they are one
    /// region.
    pub(super) allowed: Grid,
    /// Allowed positions that between them cover the pinned floor.
    pub(super) anchors: Grid,
}

impl Constraints {
    /// Fails if no floor could meet the demands.
    pub(super) fn new(pins: Pins, options: FloorOptions, cancel: &Cancel) -> Result<Self> {
        let FloorOptions { footprint, tunnels, .. } = options;
        let mut allowed = footprint.positions(&pins.walls.inverted())?;
        if allowed.population() == 0 {
            return Err(Error::Invalid(format!(
                "inside the border and the pinned walls there is no room for floor{}",
                of_width(footprint)
            )));
        }
        if let Some((x, y)) = uncovered(&pins.floor, &allowed, footprint)?.ones().next() {
            return Err(Error::Invalid(format!(
                "cell {x},{y} is pinned as floor, but the walls there leave no room for floor{}",
                of_width(footprint)
            )));
        }
        if tunnels.is_some() {
            let (parts, first) =
                (Regions::new(&allowed, Adjacency::Sides, cancel)?, pins.floor.ones().next());
            let part_of =
                |(x, y)| footprint.over(x, y).cells().filter_map(|(x, y)| parts.at(x, y)).min();
            let chosen = first.and_then(part_of).unwrap_or(0);
            allowed = parts.select(|part| part == chosen)?;
            let cut_off = uncovered(&pins.floor, &allowed, footprint)?.ones().next();
            if let Some(((x, y), (other_x, other_y))) = first.zip(cut_off) {
                return Err(Error::Invalid(format!(
                    "cells {x},{y} and {other_x},{other_y} are pinned as floor, but the pinned \
                     walls leave no way{} between them",
                    of_width(footprint)
                )));
            }
        }
        let anchors = anchors(&pins.floor, &allowed, footprint)?;
        debug_assert_eq!(pins.walls.rect(), pins.floor.rect());
        debug_assert!(anchors.ones().all(|(x, y)| allowed.get(x, y)));
        Ok(Self { pins, options, allowed, anchors })
    }

    /// The same for a part of an endless world, whose top-left cell is open to the rest of it.
    pub(super) fn in_world(pins: Pins, options: FloorOptions, cancel: &Cancel) -> Result<Self> {
        let (footprint, Rect { x, y, .. }) = (options.footprint, pins.walls.rect());
        let free = footprint.positions(&pins.walls.inverted())?;
        let parts = Regions::new(&free, Adjacency::Sides, cancel)?;
        let outside = parts.at(x, y);
        let allowed = parts.select(|part| Some(part) == outside)?;
        if let Some((x, y)) = uncovered(&pins.floor, &allowed, footprint)?.ones().next() {
            return Err(Error::Invalid(format!(
                "cell {x},{y} is pinned as floor, but the pinned walls leave no way{} to it from the \
                 rest of the world",
                of_width(footprint)
            )));
        }
        let anchors = anchors(&pins.floor, &allowed, footprint)?;
        Ok(Self { pins, options, allowed, anchors })
    }

    /// Makes raw floor valid: removes specks, digs tunnels and widens gaps. The result may be
    /// empty.
    pub(super) fn clean_up(&self, mut floor: Grid, cancel: &Cancel) -> Result<Grid> {
        let FloorOptions { footprint, specks, tunnels, .. } = self.options;
        if footprint.width > 1 {
            specks.clear_walls(&mut floor, &self.pins.walls, cancel)?;
        }
        let mut positions = self.positions(&floor)?;
        specks.fill_floor(&mut positions, &self.anchors, true, cancel)?;
        floor = self.joined(positions, tunnels, cancel)?;
        if footprint.width == 1 {
            specks.clear_walls(&mut floor, &self.pins.walls, cancel)?;
        }
        self.widened(floor, cancel)
    }

    /// Widens the gaps in valid floor that are narrower than the footprint, as far as the pins
    /// allow.
    pub(super) fn widened(&self, mut floor: Grid, cancel: &Cancel) -> Result<Grid> {
        let FloorOptions { footprint, tunnels, .. } = self.options;
        for _ in (0..WIDENINGS).take_while(|_| footprint.width > 1) {
            let mut positions = footprint.missing_positions(&floor)?;
            positions.keep(&self.allowed);
            positions.add(&self.positions(&floor)?);
            let wider = self.joined(positions, tunnels.map(|_| Tunnels::Short), cancel)?;
            if std::mem::replace(&mut floor, wider) == floor {
                break;
            }
        }
        Ok(floor)
    }

    pub(super) fn positions(&self, floor: &Grid) -> Result<Grid> {
        let mut positions = self.options.footprint.positions(floor)?;
        positions.keep(&self.allowed);
        positions.add(&self.anchors);
        Ok(positions)
    }

    fn joined(
        &self,
        mut positions: Grid,
        tunnels: Option<Tunnels>,
        cancel: &Cancel,
    ) -> Result<Grid> {
        cancel.check()?;
        if let Some(tunnels) = tunnels {
            tunnels.join(&mut positions, &self.allowed, self.options.seed, cancel)?;
        }
        self.options.footprint.cover(&positions)
    }
}

fn of_width(footprint: Footprint) -> String {
    if footprint.width == 1 { String::new() } else { format!(" {} cells wide", footprint.width) }
}

fn uncovered(cells: &Grid, positions: &Grid, footprint: Footprint) -> Result<Grid> {
    let mut cells = cells.clone();
    cells.remove(&footprint.cover(positions)?);
    Ok(cells)
}

fn anchors(pinned: &Grid, allowed: &Grid, footprint: Footprint) -> Result<Grid> {
    let mut anchors = footprint.positions(pinned)?;
    anchors.keep(allowed);
    let mut covered = footprint.cover(&anchors)?;
    for (x, y) in uncovered(pinned, &anchors, footprint)?.ones() {
        let positions = footprint.over(x, y).cells().take_while(|_| !covered.get(x, y));
        if let Some((x, y)) = positions.filter(|&(x, y)| allowed.get(x, y)).last() {
            anchors.set(x, y, true);
            footprint.at(x, y).rows().for_each(|y| covered.set_run(x..x + footprint.width, y));
        }
    }
    Ok(anchors)
}
