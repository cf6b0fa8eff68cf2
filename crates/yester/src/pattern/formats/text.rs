//! From bytes, as editors save them, to plain text with `\n` line ends.

use std::borrow::Cow;

use encoding_rs::UTF_8;

use crate::control::require_room;
use crate::cursor::Cursor;
use crate::{Error, Result, Warning};

/// The text, and whether some bytes were not text. Each of those becomes U+FFFD, which no format
/// takes for a cell. It is UTF-8, unless a byte-order mark says UTF-16.
pub(super) fn decode(bytes: &[u8]) -> Result<(Cow<'_, str>, bool)> {
    if str::from_utf8(bytes).is_err() {
        require_room(3 * bytes.len() as u64, "the text does")?;
    }
    let (mut text, _, has_bad_bytes) = UTF_8.decode(bytes);
    // The first is what comes of writing a Windows line end in text mode.
    let odd = [("\r\r\n", "\n"), ("\r\n", "\n"), ("\r", "\n"), ("\u{A0}", " ")];
    for (odd, plain) in odd {
        if text.contains(odd) {
            require_room(2 * text.len() as u64, "the text does")?;
            text = text.replace(odd, plain).into();
        }
    }
    Ok((text, has_bad_bytes))
}

/// Reads a text that is no pattern, with the same care for how it was saved.
#[cfg(feature = "search")]
pub(crate) fn parse_text<T>(
    bytes: &[u8],
    parse: impl FnOnce(Cursor<'_>) -> Result<T, crate::error::Fault>,
) -> Result<T> {
    let (text, _) = decode(bytes)?;
    parse(content(&text)).map_err(|fault| with_advice(fault.locate(&text).into(), &text))
}

/// For a text with bad bytes that was read all the same.
pub(super) fn bad_bytes_warning(text: &str) -> Warning {
    let line = text.lines().take_while(|it| !it.contains(char::REPLACEMENT_CHARACTER)).count() + 1;
    Warning(format!("line {line} has bytes that are not UTF-8, so some of its letters are lost"))
}

/// Says how to save the file, if the line at fault has bad bytes, or the zeros of unmarked UTF-16.
pub(super) fn with_advice(mut error: Error, text: &str) -> Error {
    if let Error::Parse(at) = &mut error
        && let Some(line) = text.lines().nth(at.line() - 1)
        && line.contains([char::REPLACEMENT_CHARACTER, '\0'])
    {
        at.advise("this line has bytes that are not UTF-8 text, so save the file as UTF-8");
    }
    error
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
