//! Run-length encoding.

mod body;
mod header;
mod write;

pub(super) use body::at_body;
pub(super) use header::at_header;
pub(super) use write::write;

use self::header::Header;
use super::golly;
use super::reading::{Failure, Reading};
use crate::Pattern;
use crate::board::Rect;
use crate::cursor::Cursor;

pub(super) fn read(mut input: Cursor<'_>, reading: &mut Reading<'_>) -> Result<Pattern, Failure> {
    let Header { size, position, spec, mut notes } = Header::read(&mut input, reading)?;
    body::read(input, spec.has_markings, &mut notes, reading)?;

    // The header may lie, so it only ever adds a margin to the cells.
    let (mut pattern, (width, height)) =
        (reading.pattern(Rect::default())?, size.unwrap_or_default());
    let used = pattern.frame;
    pattern.frame = Rect::new(0, 0, width.max(used.right()), height.max(used.bottom()));
    let (x, y) = match (notes.extension.position.or(position), spec.size) {
        (Some(position), _) => position,
        (None, None) => (0, 0),
        (None, Some((columns, rows))) => {
            let (columns, rows) = (columns as i64, rows as i64);
            let fits = (1..=columns).contains(&width) && (1..=rows).contains(&height);
            if fits { (-(width / 2), -(height / 2)) } else { (-(columns / 2), -(rows / 2)) }
        }
    };
    golly::finish(pattern.shifted(x, y)?, spec, notes, reading)
}
