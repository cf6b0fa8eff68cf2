//! Where a map's floor may and must be, and how raw floor is made to keep to that.

use super::brush::Brush;
use super::growth::Pins;
use super::regions::{Contact, Regions};
use super::specks::Specks;
use super::tunnels::Tunnels;
use crate::board::Grid;
use crate::{Cancel, Error, Result};

/// Widening one gap may make another, though seldom more than a few times.
const WIDENINGS: usize = 32;

/// What is asked of the floor.
#[derive(Clone, Copy)]
pub(super) struct Finish {
    pub(super) brush: Brush,
    pub(super) specks: Specks,
    /// Without them, the floor may stay in pieces.
    pub(super) tunnels: Option<Tunnels>,
    pub(super) seed: u64,
}

pub(super) struct Plot {
    /// With the border, in the map's rectangle.
    pub(super) pins: Pins,
    pub(super) finish: Finish,
    /// The stands that may be used. If the floor is to be connected, they are.
    pub(super) room: Grid,
    /// Stands of `room` that between them cover the pinned floor.
    pub(super) anchors: Grid,
}

impl Plot {
    /// Fails if no floor could meet the demands.
    pub(super) fn new(pins: Pins, finish: Finish, cancel: &Cancel) -> Result<Self> {
        let Finish { brush, tunnels, .. } = finish;
        let mut room = brush.stands(&pins.walls.inverted())?;
        if room.population() == 0 {
            return Err(Error::Invalid(format!(
                "inside the border and the pinned walls there is no room for floor{}",
                of_width(brush)
            )));
        }
        if let Some((x, y)) = uncovered(&pins.floor, &room, brush)?.ones().next() {
            return Err(Error::Invalid(format!(
                "cell {x},{y} is pinned as floor, but the walls there leave no room for floor{}",
                of_width(brush)
            )));
        }
        if tunnels.is_some() {
            let (parts, first) =
                (Regions::new(&room, Contact::Sides, cancel)?, pins.floor.ones().next());
            let part_of =
                |(x, y)| brush.over(x, y).cells().filter_map(|(x, y)| parts.at(x, y)).min();
            let chosen = first.and_then(part_of).unwrap_or(0);
            room = parts.select(|part| part == chosen)?;
            let cut_off = uncovered(&pins.floor, &room, brush)?.ones().next();
            if let Some(((x, y), (other_x, other_y))) = first.zip(cut_off) {
                return Err(Error::Invalid(format!(
                    "cells {x},{y} and {other_x},{other_y} are pinned as floor, but the pinned \
                     walls leave no way{} between them",
                    of_width(brush)
                )));
            }
        }
        let anchors = anchors(&pins.floor, &room, brush)?;
        Ok(Self { pins, finish, room, anchors })
    }

    /// Fit floor from raw. There may be none.
    pub(super) fn tidy(&self, mut floor: Grid, cancel: &Cancel) -> Result<Grid> {
        let Finish { brush, specks, tunnels, .. } = self.finish;
        if brush.width > 1 {
            specks.clear_walls(&mut floor, &self.pins.walls, cancel)?;
        }
        let mut stands = self.stands(&floor)?;
        specks.fill_floor(&mut stands, &self.anchors, true, cancel)?;
        floor = self.joined(stands, tunnels, cancel)?;
        if brush.width == 1 {
            specks.clear_walls(&mut floor, &self.pins.walls, cancel)?;
        }
        self.widened(floor, cancel)
    }

    /// Fit floor without the gaps that are narrower than the brush, as far as the pins allow.
    pub(super) fn widened(&self, mut floor: Grid, cancel: &Cancel) -> Result<Grid> {
        let Finish { brush, tunnels, .. } = self.finish;
        for _ in (0..WIDENINGS).take_while(|_| brush.width > 1) {
            let mut stands = brush.missing_stands(&floor)?;
            stands.keep(&self.room);
            stands.add(&self.stands(&floor)?);
            let wider = self.joined(stands, tunnels.map(|_| Tunnels::Short), cancel)?;
            if std::mem::replace(&mut floor, wider) == floor {
                break;
            }
        }
        Ok(floor)
    }

    pub(super) fn stands(&self, floor: &Grid) -> Result<Grid> {
        let mut stands = self.finish.brush.stands(floor)?;
        stands.keep(&self.room);
        stands.add(&self.anchors);
        Ok(stands)
    }

    fn joined(&self, mut stands: Grid, tunnels: Option<Tunnels>, cancel: &Cancel) -> Result<Grid> {
        cancel.check()?;
        if let Some(tunnels) = tunnels {
            tunnels.join(&mut stands, &self.room, self.finish.seed, cancel)?;
        }
        self.finish.brush.cover(&stands)
    }
}

fn of_width(brush: Brush) -> String {
    if brush.width == 1 { String::new() } else { format!(" {} cells wide", brush.width) }
}

fn uncovered(cells: &Grid, stands: &Grid, brush: Brush) -> Result<Grid> {
    let mut cells = cells.clone();
    cells.remove(&brush.cover(stands)?);
    Ok(cells)
}

fn anchors(pinned: &Grid, room: &Grid, brush: Brush) -> Result<Grid> {
    let mut anchors = brush.stands(pinned)?;
    anchors.keep(room);
    let mut covered = brush.cover(&anchors)?;
    for (x, y) in uncovered(pinned, &anchors, brush)?.ones() {
        let stands = brush.over(x, y).cells().take_while(|_| !covered.get(x, y));
        if let Some((x, y)) = stands.filter(|&(x, y)| room.get(x, y)).last() {
            anchors.set(x, y, true);
            brush.at(x, y).rows().for_each(|y| covered.set_run(x..x + brush.width, y));
        }
    }
    Ok(anchors)
}
