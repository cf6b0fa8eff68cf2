//! From bytes, as editors save them, to plain text with `\n` line ends.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::control::require_room;
use crate::cursor::Cursor;
use crate::{Error, Result};

pub(super) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let (encoding, bytes) = match (Encoding::for_bom(bytes), bytes) {
        (Some((encoding, mark)), _) => (Some(encoding), &bytes[mark..]),
        (None, [1..=255, 0, ..]) => (Some(UTF_16LE), bytes),
        (None, [0, 1..=255, ..]) => (Some(UTF_16BE), bytes),
        (None, _) => (None, bytes),
    };
    let is_utf16 = [Some(UTF_16LE), Some(UTF_16BE)].contains(&encoding);
    if is_utf16 && bytes.len() % 2 == 1 {
        return Err(Error::Invalid(
            "this UTF-16 text is cut short: it ends in half a character".into(),
        ));
    }
    let mut text = match (encoding, str::from_utf8(bytes)) {
        (None, Ok(text)) => Cow::Borrowed(text),
        (encoding, _) => {
            require_room(3 * bytes.len() as u64, "the text does")?;
            encoding.unwrap_or(WINDOWS_1252).decode_without_bom_handling(bytes).0
        }
    };
    // The first is what comes of writing a Windows line end in text mode.
    let odd = [("\r\r\n", "\n"), ("\r\n", "\n"), ("\r", "\n"), ("\u{A0}", " ")];
    for (odd, plain) in odd {
        if text.contains(odd) {
            require_room(2 * text.len() as u64, "the text does")?;
            text = text.replace(odd, plain).into();
        }
    }
    Ok(text)
}

/// Whole lines, without the blank ones and the Markdown code fence around them. A line of tabs is
/// not blank, since it may be a spreadsheet's row.
pub(super) fn content(text: &str) -> Cursor<'_> {
    // DOS ends a file with Ctrl-Z.
    let mut input = Cursor::new(text).trim_end(|c| matches!(c, ' ' | '\n' | '\0' | '\x1A'));
    let mut fenced = input.trim();
    if fenced.eat("```") || fenced.eat("~~~") {
        fenced.take_until('\n');
        input = fenced.trim_end(|c| matches!(c, '`' | '~')).trim_end(|c| matches!(c, ' ' | '\n'));
    }
    input.take_while(|c| matches!(c, ' ' | '\n'));
    if input.is_done() { input } else { input.rewound() }
}
