//! Cutting a line into cells.

use crate::cursor::Cursor;
use crate::pattern::formats::value::Value;

#[derive(Clone, Copy, PartialEq)]
pub(in super::super) enum Separator {
    Mark(u8),
    Spaces,
}

/// One cell, trimmed and unquoted.
#[derive(Clone, Copy)]
pub(super) struct Cell<'a> {
    pub(super) text: Cursor<'a>,
    pub(super) value: Value,
}

pub(super) fn is_blank(line: Cursor<'_>) -> bool {
    line.rest().bytes().all(|byte| byte == b' ')
}

impl Separator {
    /// The cells as they are written.
    pub(in super::super) fn raw_cells(
        self,
        line: Cursor<'_>,
    ) -> impl Iterator<Item = Cursor<'_>> + Clone {
        let mut rest = Some(if self == Self::Spaces { line.trim() } else { line });
        std::iter::from_fn(move || {
            let mut line = rest.take()?;
            let mut is_quoted = false;
            let end = line.rest().bytes().position(|byte| {
                is_quoted ^= byte == b'"';
                !is_quoted && if let Self::Mark(mark) = self { byte == mark } else { byte == b' ' }
            });
            let Some(end) = end else { return Some(line) };
            let cell = line.take(end);
            line.skip(1);
            if self == Self::Spaces {
                line.skip_spaces();
            }
            rest = Some(line);
            Some(cell)
        })
    }

    pub(super) fn cells(self, line: Cursor<'_>) -> impl Iterator<Item = Cell<'_>> + Clone {
        self.raw_cells(line).map(move |mut text| {
            if !matches!(text.rest().as_bytes(), [b'0' | b'1']) {
                text = text.trim();
                let mut inside = text;
                if let Some(inside) =
                    inside.eat("\"").then(|| inside.without_ending("\"")).flatten()
                {
                    text = inside.trim();
                }
            }
            let value = match Value::of(text.rest()) {
                // A decimal comma cannot be told from a quoted pair of cells.
                _ if self == Self::Mark(b',')
                    && text.rest().len() > 1
                    && text.rest().contains(',') =>
                {
                    Value::Text
                }
                value => value,
            };
            Cell { text, value }
        })
    }
}
