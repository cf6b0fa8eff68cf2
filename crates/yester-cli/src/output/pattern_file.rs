//! Files that hold cells.

use std::io::Write;
use std::path::Path;

use yester::{Format, Pattern, Warning};

use crate::failure::{Failure, Result};
use crate::files;

pub(crate) struct PatternFile {
    format: Format,
    is_gzipped: bool,
}

impl PatternFile {
    /// What the extension asks for, if that is a pattern file.
    pub(crate) fn new(path: &Path) -> Result<Option<Self>> {
        let format = |path: &Path| Format::from_extension(&files::extension(path)?);
        if files::extension(path).as_deref() != Some("gz") {
            return Ok(format(path).map(|format| Self { format, is_gzipped: false }));
        }
        match format(&path.with_extension("")) {
            Some(format) => Ok(Some(Self { format, is_gzipped: true })),
            None => Err(Failure::bad_input(
                ".gz goes after the extension of a pattern file, such as .rle or .mc",
            )),
        }
    }

    pub(crate) fn write(&self, pattern: &Pattern, to: impl Write) -> yester::Result<Vec<Warning>> {
        match self.is_gzipped {
            true => pattern.write_gzip(self.format, to),
            false => pattern.write(self.format, to),
        }
    }
}
