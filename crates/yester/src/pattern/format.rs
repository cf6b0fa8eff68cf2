//! The formats, telling them apart, and writing them.

use std::io::{BufWriter, Write};

use super::{Pattern, life105, macrocell, plaintext, rle, rows};
use crate::cursor::Cursor;
use crate::{Error, Result, Warning};

/// A format of pattern file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding, as Golly and LifeWiki use it: `bo$2bo$3o!`.
    Rle,
    /// A `.cells` file: rows of `.` and `O`.
    Plaintext,
    /// A JSON or Python list of rows: `[[0,1],[1,0]]`.
    Rows,
    /// Golly's quadtree, a `.mc` file. It holds patterns that are too large for any other format.
    Macrocell,
    /// Life 1.05: blocks of `.` and `*`. It is read, and not written.
    Life105,
    /// A PNG, JPEG, GIF, BMP or WebP image, with the `media` feature. It is written as a PNG with a
    /// black pixel for each live cell.
    Image,
}

impl Pattern {
    /// Writes the pattern, and returns a warning for each thing that other programs will not
    /// read back. Fails if the writer does, or if the pattern is too large for the format.
    /// None is too large for [`Format::Macrocell`].
    pub fn write(&self, format: Format, writer: impl Write) -> Result<Vec<Warning>> {
        let mut out = BufWriter::new(writer);
        let warnings = match format {
            Format::Rle => rle::write(self, &mut out)?,
            Format::Plaintext => plaintext::write(self, &mut out)?,
            Format::Rows => rows::write(self, &mut out)?,
            Format::Macrocell => macrocell::write(self, &mut out)?,
            Format::Life105 => {
                return Err(Error::Invalid("Life 1.05 is read, but not written".into()));
            }
            #[cfg(feature = "media")]
            Format::Image => super::image::write(self, &mut out)?,
            #[cfg(not(feature = "media"))]
            Format::Image => return Err(without_images()),
        };
        out.flush()?;
        Ok(warnings)
    }

    /// The pattern as RLE text. Fails if it is too large for that.
    pub fn to_rle(&self) -> Result<String> {
        let mut bytes = Vec::new();
        rle::write(self, &mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }
}

#[cfg(not(feature = "media"))]
pub(super) fn without_images() -> Error {
    Error::Invalid("images need the media feature, which this build lacks".into())
}

/// The formats of image.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ImageKind {
    Png,
    Jpeg,
    Gif,
    Bmp,
    WebP,
}

impl ImageKind {
    pub(super) fn of(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [0x89, b'P', b'N', b'G', ..] => Some(Self::Png),
            [0xFF, 0xD8, 0xFF, ..] => Some(Self::Jpeg),
            [b'G', b'I', b'F', b'8', ..] => Some(Self::Gif),
            // Text may start with the letters, but has no zeros where the header's length is.
            [b'B', b'M', ..] if bytes.get(15..18) == Some(&[0; 3]) => Some(Self::Bmp),
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some(Self::WebP),
            _ => None,
        }
    }
}

const SIGNATURES: [(&[u8], &str); 13] = [
    (b"\x1F\x8B", "a gzip file"),
    (b"II*\0", "a TIFF image"),
    (b"MM\0*", "a TIFF image"),
    (b"<svg", "an SVG drawing"),
    (b"<?xml", "an SVG drawing or other XML"),
    (b"\x93NUMPY", "a NumPy array file"),
    (b"PK\x03\x04", "a zip archive or a spreadsheet"),
    (b"%PDF", "a PDF document"),
    (b"#Life 1.06", "a Life 1.06 file"),
    (b"#MCell", "an MCell file"),
    (b"@RULE", "a rule table"),
    (b"<", "a web page"),
    (b"{", "a JSON object or a rich-text document"),
];

const KNOWN: &str = "yester reads RLE, macrocell, plaintext (.cells), Life 1.05, lists of rows such as [[0,1],[1,0]] and images";
pub(super) const IMAGES: &str = "PNG, JPEG, GIF, BMP and WebP";

/// What the bytes are, if that is known and yester does not read it.
pub(super) fn name_foreign(bytes: &[u8]) -> Option<&'static str> {
    if bytes.get(4..8) == Some(b"ftyp") {
        return Some("a HEIC or AVIF image, or a video");
    }
    SIGNATURES.iter().find(|(signature, _)| bytes.starts_with(signature)).map(|&(_, what)| what)
}

pub(super) fn refuse_foreign(bytes: &[u8]) -> Result<()> {
    let refuse = |what| Err(Error::Invalid(format!("this is {what}; {KNOWN} ({IMAGES})")));
    name_foreign(bytes).map_or(Ok(()), refuse)
}

pub(super) fn recognise(content: Cursor<'_>) -> Result<Format> {
    if content.is_done() {
        return Err(Error::Invalid(format!("the file is empty; {KNOWN}")));
    }
    refuse_foreign(content.rest().as_bytes())?;
    let mut data = content;
    while data.eat("#") {
        data.take_until('\n');
        data.skip_spaces();
    }
    let text = data.rest();
    let is_drawn = |c: char| c.is_whitespace() || plaintext::state(c).is_some();
    if macrocell::at_start(content) {
        Ok(Format::Macrocell)
    } else if life105::at_start(content) {
        Ok(Format::Life105)
    } else if rle::at_header(data) {
        Ok(Format::Rle)
    } else if content.rest().starts_with('!') {
        Ok(Format::Plaintext)
    } else if rows::at_start(data) {
        Ok(Format::Rows)
    } else if rle::at_body(data) {
        Ok(Format::Rle)
    } else if text.contains(['.', 'O', '*']) && content.rest().chars().all(is_drawn) {
        Ok(Format::Plaintext)
    } else {
        Err(Error::Invalid(format!("format not recognised; {KNOWN}")))
    }
}
