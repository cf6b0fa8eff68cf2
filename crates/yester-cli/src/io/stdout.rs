//! Standard output.

use std::io::{self, IsTerminal, Write};

use serde_json::Value;
use yester::{Error, Format, Pattern};

use crate::io::failure::{Context, Result, warn};
use crate::io::sketch;

/// The format for a result whose input was in this one.
pub(crate) fn printed_as(input: Format) -> Format {
    if input == Format::Rows { Format::Rows } else { Format::Rle }
}

pub(crate) fn print_pattern(pattern: &Pattern, input: Format) -> Result<()> {
    let written = match pattern.write(printed_as(input), io::stdout().lock()) {
        // A format that cannot hold the pattern fails before it has written anything.
        Err(Error::TooLarge(why)) => {
            warn("standard output", &[format!("{why}; so this is a macrocell file")]);
            pattern.write(Format::Macrocell, io::stdout().lock())
        }
        written => written,
    };
    // Rows cannot hold a rule or edges. A user who gave rows knows that, and needs no warning.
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
    print_with(|out| Ok(out.write_all(text.as_bytes())?))
}

pub(crate) fn print_with(write: impl FnOnce(&mut dyn Write) -> yester::Result<()>) -> Result<()> {
    printed(write(&mut io::stdout().lock()))
}

/// A closed pipe is not an error: the reader, such as `head`, wants no more.
fn printed(result: yester::Result<()>) -> Result<()> {
    match result {
        Err(Error::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other.about("standard output"),
    }
}
