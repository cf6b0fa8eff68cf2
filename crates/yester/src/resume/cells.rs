//! Cells as a checkpoint holds them. This is part of the format, so nothing here may change.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::{Deserialize, Serialize};

use super::damaged;
use crate::board::{Grid, Rect};
use crate::{Pattern, Result};

/// No search places a cell further out than this.
const MAX_COORDINATE: u64 = 1 << 61;

/// The cells that differ from the background, in the least rectangle that holds them.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct SavedCells {
    /// Left, top, width and height.
    rect: [i64; 4],
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) background: bool,
    /// A bit for each cell, row by row and lowest first, in Base64.
    bits: String,
}

impl SavedCells {
    pub(crate) fn of(pattern: &Pattern) -> Self {
        Self::new(pattern.bounds(), pattern.cells(), pattern.background)
    }

    pub(crate) fn new(
        rect: Rect,
        cells: impl Iterator<Item = (i64, i64)>,
        background: bool,
    ) -> Self {
        let rect = if rect.is_empty() { Rect::default() } else { rect };
        let mut bytes = vec![0_u8; rect.area().div_ceil(8) as usize];
        for (x, y) in cells {
            let index = (y - rect.y) * rect.width + x - rect.x;
            bytes[(index / 8) as usize] |= 1 << (index % 8);
        }
        let Rect { x, y, width, height } = rect;
        Self { rect: [x, y, width, height], background, bits: BASE64_STANDARD.encode(bytes) }
    }

    /// Its cells, on a grid of this rectangle. Fails if they lie outside that.
    #[cfg(all(feature = "search", feature = "media"))]
    pub(crate) fn grid_within(&self, frame: Rect) -> Result<Grid> {
        let rect = saved_rect(self.rect)?;
        match rect.is_empty() {
            true => Grid::new(frame),
            false if frame.encloses(rect) => self.grid()?.reframed(frame),
            false => Err(damaged("some cells lie outside their board")),
        }
    }

    pub(crate) fn grid(&self) -> Result<Grid> {
        let (rect, bytes) = (saved_rect(self.rect)?, BASE64_STANDARD.decode(&self.bits));
        let bytes = bytes.ok().filter(|bytes| bytes.len() as u64 == rect.area().div_ceil(8));
        let bytes = bytes.ok_or_else(|| damaged("some cells do not fill their rectangle"))?;
        Grid::from_fn(rect, |x, y| {
            let index = (y - rect.y) * rect.width + x - rect.x;
            bytes[(index / 8) as usize] >> (index % 8) & 1 == 1
        })
    }
}

/// A rectangle from its left, top, width and height.
pub(crate) fn saved_rect(numbers: [i64; 4]) -> Result<Rect> {
    let [x, y, width, height] = numbers;
    let is_sound = numbers.iter().all(|it| it.unsigned_abs() < MAX_COORDINATE)
        && width.min(height) >= 0
        && width.checked_mul(height).is_some();
    is_sound.then(|| Rect::new(x, y, width, height)).ok_or_else(|| damaged("a size is impossible"))
}

/// A hash that is the same on every platform. Each word goes through the finaliser of SplitMix64.
pub(crate) fn fingerprint(words: impl IntoIterator<Item = u64>) -> u64 {
    words.into_iter().fold(0, |hash, word| {
        let hash = (hash ^ word).wrapping_add(0x9E37_79B9_7F4A_7C15);
        let hash = (hash ^ hash >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let hash = (hash ^ hash >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        hash ^ hash >> 31
    })
}
