//! Files that hold cells.

use std::io::Write;

use yester::{Format, Pattern, Warning};

use crate::io::stdout::printed_as;

#[derive(Clone, Copy)]
pub(crate) struct PatternFile {
    /// A stream with no extension has none.
    pub(super) format: Option<Format>,
    pub(super) is_gzipped: bool,
}

impl PatternFile {
    /// If this is a stream with no extension, gives it the format that would be printed for `input`.
    pub(crate) fn for_input(self, input: Format) -> Self {
        Self { format: self.format.or(Some(printed_as(input))), ..self }
    }

    pub(crate) fn write(&self, pattern: &Pattern, to: impl Write) -> yester::Result<Vec<Warning>> {
        let format = self.format.unwrap_or(Format::Rle);
        match self.is_gzipped {
            true => pattern.write_gzip(format, to),
            false => pattern.write(format, to),
        }
    }
}
