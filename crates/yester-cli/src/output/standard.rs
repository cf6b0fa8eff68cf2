//! Standard output.

use std::io::{self, IsTerminal, Write};

use serde_json::Value;
use yester::{Error, Format, Pattern};

use crate::failure::{Context, Result, warn};
use crate::sketch;

/// The format for a result whose input was in this one.
pub(crate) fn printed_as(input: Format) -> Format {
    if input == Format::Rows { Format::Rows } else { Format::Rle }
}

pub(crate) fn print_pattern(pattern: &Pattern, input: Format) -> Result<()> {
    let written = match pattern.write(printed_as(input), io::stdout().lock()) {
        // A format refuses before it writes.
        Err(Error::TooLarge(why)) => {
            warn("standard output", &[format!("{why}; so this is a macrocell file")]);
            pattern.write(Format::Macrocell, io::stdout().lock())
        }
        written => written,
    };
    // Whoever gives bare rows has stated their rule and edges apart, and knows that they stay so.
    let is_expected = input == Format::Rows && !pattern.background();
    printed(
        written
            .map(|warnings| warn("standard output", if is_expected { &[] } else { &warnings[..] })),
    )?;
    if io::stdout().is_terminal() {
        print(&format!("\n{}", sketch::pattern(pattern)))
    } else {
        Ok(())
    }
}

pub(crate) fn print_json(object: &Value) -> Result<()> {
    print(&format!("{object}\n"))
}

pub(crate) fn print(text: &str) -> Result<()> {
    printed(io::stdout().write_all(text.as_bytes()).map_err(Error::from))
}

/// A reader that has gone away, as `head` does, has had all that it wants.
fn printed(result: yester::Result<()>) -> Result<()> {
    match result {
        Err(Error::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other.about("standard output"),
    }
}

/// An integer for JSON: a string, past the point where JavaScript would round it.
pub(crate) fn integer(value: impl TryInto<i64> + ToString + Copy) -> Value {
    let exact = value.try_into().ok().filter(|value| value.unsigned_abs() <= 1 << 53);
    exact.map_or_else(|| value.to_string().into(), Value::from)
}
