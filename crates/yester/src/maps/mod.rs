//! Maps for games: an automaton grows walls, and then the floor is made fit to play on.
//!
//! A [`recipe`] is checked into a [`plot`], which knows where floor may and must be. [`growth`] steps
//! [`noise`] there. The plot drops specks, which it finds as [`regions`], and digs [`tunnels`];
//! [`share`] does all that again until there is enough floor. A [`walk`] finds the two ends.
//!
//! A seed gives the same map on every platform and in every release. So all of this is in integers,
//! nothing depends on the order of a hash table, and no constant or order of work may change. A new
//! look needs a new preset or option.

mod brush;
mod growth;
mod map;
mod noise;
#[cfg(feature = "media")]
mod picture;
mod plot;
mod preset;
mod recipe;
mod regions;
mod share;
mod specks;
#[cfg(test)]
mod tests;
#[cfg(feature = "media")]
mod tiled;
mod tunnels;
mod walk;

pub use map::Map;
pub use preset::Preset;
pub use recipe::MapRecipe;
pub use regions::Region;
#[cfg(feature = "media")]
pub use tiled::Tiled;

use crate::board::Rect;
use crate::control::require_room;
use crate::{Error, Result};

/// The cells between two looks at the cancel token.
const STRETCH: usize = 1 << 16;
/// At worst, in labels, queues and runs.
const BYTES_PER_CELL: u64 = 16;

/// Fails unless there can be work on so many cells. Each of them then has a 32-bit index.
fn require_workable(rect: Rect, what: &str) -> Result<()> {
    let (width, height) = (rect.width as u64, rect.height as u64);
    if width.max(height) > MapRecipe::MAX_SIDE || rect.area() > MapRecipe::MAX_CELLS {
        return Err(Error::TooLarge(format!(
            "{what} is {width}x{height} cells; the limit is 2^20 a side and 2^28 in all"
        )));
    }
    require_room(BYTES_PER_CELL * rect.area(), &format!("{what}, {width}x{height} cells, does"))
}
