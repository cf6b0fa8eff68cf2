//! Run-length encoding.

mod body;
mod detect;
mod header;
mod write;

pub(super) use detect::{at_body, at_header};
pub(super) use write::write;

use self::header::Header;
use super::context::{Failure, ReadContext};
use super::golly;
use crate::Pattern;
use crate::board::Rect;
use crate::cursor::Cursor;
use crate::pattern::MAX_COORDINATE;

pub(super) fn read(
    mut input: Cursor<'_>,
    context: &mut ReadContext<'_>,
) -> Result<Pattern, Failure> {
    let Header { size, position, spec, mut metadata } = Header::read(&mut input, context)?;
    let (width, height) = size.unwrap_or_default();
    let (x, y) = match (metadata.extension.position.or(position), spec.size) {
        (Some(position), _) => position,
        (None, None) => (0, 0),
        (None, Some((columns, rows))) => {
            let (columns, rows) = (columns as i64, rows as i64);
            let fits = (1..=columns).contains(&width) && (1..=rows).contains(&height);
            if fits { (-(width / 2), -(height / 2)) } else { (-(columns / 2), -(rows / 2)) }
        }
    };
    body::refuse_bare_digits(input, size.map(|(_, height)| height))?;
    body::read(input, (x, y), spec.family.is_some(), &mut metadata, context)?;

    // The header's size may be wrong, so it can add a margin to the cells but never crop them.
    let mut pattern = context.pattern(Rect::default())?;
    let marks = spec.family.map(|family| std::mem::take(&mut context.marks).finish(family));
    golly::add_marks(&mut pattern, marks.transpose()?, context);
    let used = if pattern.frame.is_empty() { Rect::new(x, y, 0, 0) } else { pattern.frame };
    let side =
        |from: i64, stated: i64, end: i64| (from + stated).clamp(end, MAX_COORDINATE + 1) - from;
    pattern.frame = Rect::new(x, y, side(x, width, used.right()), side(y, height, used.bottom()));
    golly::finish(pattern, spec, metadata, context)
}
