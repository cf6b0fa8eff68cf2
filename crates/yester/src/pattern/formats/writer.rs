//! Writing a pattern in a given format.

use std::fmt;
use std::io::{BufWriter, Write};

use flate2::Compression;
use flate2::write::GzEncoder;

use super::{Format, life, macrocell, npy, pbm, plaintext, rle, rows, sheet};
use crate::{Error, Pattern, Result, Warning};

/// `Debug` prints a pattern of up to this many cells as RLE, and only the size of a larger one.
const MAX_DEBUG_CELLS: u128 = 1 << 16;

impl Pattern {
    /// Writes the pattern, and returns a warning for each thing that other programs will not
    /// read back. Fails if the writer does, or if the format cannot hold the cells.
    /// None are too many for [`Format::Macrocell`].
    pub fn write(&self, format: Format, mut writer: impl Write) -> Result<Vec<Warning>> {
        self.cells_to(format, &mut writer)
    }

    /// Not generic, so that the formats are compiled once and not again for each caller's writer.
    fn cells_to(&self, format: Format, writer: &mut dyn Write) -> Result<Vec<Warning>> {
        let mut out = BufWriter::new(writer);
        let mut warnings = match format {
            Format::Rle => rle::write(self, &mut out)?,
            Format::Plaintext => plaintext::write(self, &mut out)?,
            Format::Rows => rows::write(self, &mut out)?,
            Format::Macrocell => macrocell::write(self, &mut out)?,
            Format::Life106 => life::write(self, &mut out)?,
            Format::Csv => sheet::write(self, b',', &mut out)?,
            Format::Tsv => sheet::write(self, b'\t', &mut out)?,
            Format::Pbm => pbm::write(self, &mut out)?,
            Format::Npy => npy::write(self, &mut out)?,
            Format::Life105
            | Format::Apgcode
            | Format::AsciiArt
            | Format::MCell
            | Format::Dblife => {
                return Err(Error::Invalid(format!("{format:?} is read, but not written")));
            }
            #[cfg(feature = "media")]
            Format::Image => {
                crate::pattern::image::write(self, &mut out)?;
                self.lost_in("an image")
            }
            #[cfg(not(feature = "media"))]
            Format::Image => return Err(super::format::without_images()),
        };
        out.flush()?;
        let marks = self.marks.as_ref().filter(|it| !it.states.is_empty());
        if let Some(marks) = marks.filter(|_| !matches!(format, Format::Rle | Format::Macrocell)) {
            let family = marks.family;
            warnings.push(Warning(format!(
                "only RLE and macrocell hold the markings of a {family} rule"
            )));
        }
        Ok(warnings)
    }

    /// As [`write`](Self::write), but gzipped.
    pub fn write_gzip(&self, format: Format, mut writer: impl Write) -> Result<Vec<Warning>> {
        gzipped(&mut writer, &|out| self.cells_to(format, out))
    }

    /// The pattern as RLE text. Fails if it is too large for that.
    pub fn to_rle(&self) -> Result<String> {
        let mut bytes = Vec::new();
        self.cells_to(Format::Rle, &mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }
}

/// What writes a file, and gives its warnings.
type WriteFile<'a> = &'a dyn Fn(&mut dyn Write) -> Result<Vec<Warning>>;

pub(crate) fn gzipped(writer: &mut dyn Write, write: WriteFile<'_>) -> Result<Vec<Warning>> {
    let mut encoder = GzEncoder::new(writer, Compression::default());
    let warnings = write(&mut encoder)?;
    encoder.finish()?.flush()?;
    Ok(warnings)
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.population() <= MAX_DEBUG_CELLS).then(|| self.to_rle()) {
            Some(Ok(text)) => f.write_str(&text),
            _ => write!(f, "{} cells in {:?}", self.population(), self.frame),
        }
    }
}
