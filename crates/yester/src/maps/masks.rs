//! Patterns that pin a map's cells.

use super::automaton::Pins;
use crate::board::Rect;
use crate::pattern::require_near;
use crate::{Error, Pattern, Result};

/// Each has its top-left corner, if that was given. A later one overrides an earlier.
#[derive(Clone, Debug, Default)]
pub(super) struct Masks(pub(super) Vec<(Pattern, Option<(i64, i64)>)>);

impl Masks {
    /// Where each lies in an endless world.
    pub(super) fn world_places(&self) -> Result<Vec<Rect>> {
        self.0.iter().map(|(mask, corner)| placed(mask.frame, corner.unwrap_or_default())).collect()
    }

    /// What they pin in a rectangle of an endless world.
    pub(super) fn world_pins(&self, rect: Rect) -> Result<Pins> {
        self.pins(&self.world_places()?, rect)
    }

    /// What they pin in a finite map. Fails if one does not fit.
    pub(super) fn map_pins(&self, rect: Rect) -> Result<Pins> {
        let place = |(Pattern { frame, .. }, corner): &(Pattern, Option<(i64, i64)>)| {
            let centred = ((rect.width - frame.width) / 2, (rect.height - frame.height) / 2);
            let (left, top) = corner.unwrap_or(centred);
            Some(placed(*frame, (left, top))?).filter(|&it| rect.encloses(it)).ok_or_else(|| {
                Error::Invalid(format!(
                    "a mask of {}x{} at {left},{top} does not fit in a map of {}x{}",
                    frame.width, frame.height, rect.width, rect.height
                ))
            })
        };
        self.pins(&self.0.iter().map(place).collect::<Result<Vec<_>>>()?, rect)
    }

    fn pins(&self, places: &[Rect], rect: Rect) -> Result<Pins> {
        let mut pins = Pins::default().reframed(rect)?;
        for ((mask, _), place) in self.0.iter().zip(places) {
            for (x, y) in place.intersection(rect).cells() {
                let (column, row) = (x - place.x + mask.frame.x, y - place.y + mask.frame.y);
                if let Some(is_wall) = mask.get(column, row) {
                    pins.walls.set(x, y, is_wall);
                    pins.floor.set(x, y, !is_wall);
                }
            }
        }
        Ok(pins)
    }
}

/// The rectangle with its corner elsewhere. Fails if that is too far out.
pub(super) fn placed(rect: Rect, (x, y): (i64, i64)) -> Result<Rect> {
    let near = |at: i64| at.clamp(-(1 << 61), 1 << 61);
    let rect = Rect { x: near(x), y: near(y), ..rect };
    require_near(rect).map(|()| rect)
}
