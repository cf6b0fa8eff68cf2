//! Regions too small to matter.

use super::regions::{Adjacency, Regions};
use crate::board::Grid;
use crate::{Cancel, Result};

/// The fewest cells that a region needs to be kept.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Specks {
    pub(super) floor: u64,
    pub(super) wall: u64,
}

impl Specks {
    /// Fills in small regions, unless they have a pinned cell. With `spares_one` the largest stays.
    pub(super) fn fill_floor(
        self,
        floor: &mut Grid,
        pinned: &Grid,
        spares_one: bool,
        cancel: &Cancel,
    ) -> Result<()> {
        if self.floor > 1 {
            let regions = Regions::new(floor, Adjacency::Sides, cancel)?;
            floor.remove(&small(&regions, self.floor, pinned, spares_one)?);
        }
        Ok(())
    }

    /// Turns small walls into floor, unless they have a pinned cell.
    pub(super) fn clear_walls(
        self,
        floor: &mut Grid,
        pinned: &Grid,
        cancel: &Cancel,
    ) -> Result<()> {
        if self.wall > 1 {
            let regions = Regions::new(&floor.inverted(), Adjacency::SidesAndCorners, cancel)?;
            floor.add(&small(&regions, self.wall, pinned, false)?);
        }
        Ok(())
    }
}

fn small(regions: &Regions, least: u64, pinned: &Grid, spares_one: bool) -> Result<Grid> {
    let mut is_small: Vec<_> = regions.list.iter().map(|region| region.cells < least).collect();
    let runs = pinned.rect().rows().flat_map(|y| pinned.runs(y).map(move |run| (run.start, y)));
    let spared = runs.filter_map(|(x, y)| regions.at(x, y));
    for region in spared.chain((spares_one && !is_small.is_empty()).then_some(0)) {
        is_small[region] = false;
    }
    regions.select(|region| is_small[region])
}
