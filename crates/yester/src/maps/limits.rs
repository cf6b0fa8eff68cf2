//! How large a map may be, and how often long work looks at the cancel token.

use crate::board::Rect;
use crate::control::require_room;
use crate::{Error, Result};

/// The longest side of a map, and the most cells. Every cell then has a 32-bit index.
const MAX_SIDE: u64 = 1 << 20;
const MAX_CELLS: u64 = 1 << 28;
/// The cells that are visited between two looks at the cancel token.
pub(super) const CANCEL_INTERVAL: usize = 1 << 16;
/// The most memory that a cell takes, in labels, queues and runs.
const BYTES_PER_CELL: u64 = 16;

/// Fails if `rect` is past the limits or the memory. The message calls it `what`.
pub(super) fn require_within_limits(rect: Rect, what: &str) -> Result<()> {
    let (width, height) = (rect.width as u64, rect.height as u64);
    if width.max(height) > MAX_SIDE || rect.area() > MAX_CELLS {
        return Err(Error::TooLarge(format!(
            "{what} is {width}x{height} cells; the limit is 2^20 a side and 2^28 in all"
        )));
    }
    require_room(BYTES_PER_CELL * rect.area(), &format!("{what}, {width}x{height} cells, does"))
}

/// Whether a name may not have this character. XML cannot hold it.
pub(super) fn is_unprintable(c: char) -> bool {
    c.is_control() || c == '\u{FFFE}' || c == '\u{FFFF}'
}
