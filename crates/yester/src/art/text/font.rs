//! A choice of font.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::bitmap::{self, Bitmap};
use super::line::Typesetter;
use super::outline::Outlines;
use crate::{Error, Result};

/// A built-in font, which parses from its name; or a TrueType or OpenType one.
///
/// The built-in fonts are `classic`, which is the default, `tiny`, `tall`, `bold` and `unifont`.
#[derive(Clone)]
pub struct Font(Source);

#[derive(Clone)]
enum Source {
    BuiltIn(Bitmap),
    File { bytes: Arc<[u8]>, size: u32, open: Opener },
}

/// Through a pointer, so that a program which reads no font file is linked without the shaper.
type Opener = fn(&Arc<[u8]>, u32) -> Result<Box<dyn Typesetter + '_>>;

impl Font {
    /// A size at which most fonts can be read, and their strokes are still thin.
    pub const DEFAULT_SIZE: u32 = 18;
    /// A size at which outlines are smooth, for text that will be scaled.
    pub const SMOOTH_SIZE: u32 = 192;
    /// The sizes that a font file can be drawn at.
    pub(crate) const SIZES: std::ops::RangeInclusive<u32> = 4..=512;

    /// Reads a TTF or OTF file, or the first font of a collection, to be drawn at `size` cells to
    /// the em. Fails if it is no such file, or has no outlines.
    pub fn read(bytes: &[u8], size: u32) -> Result<Self> {
        if !Self::SIZES.contains(&size) {
            let (least, most) = Self::SIZES.into_inner();
            return Err(Error::Invalid(format!("a font's size is {least} to {most}, not {size}")));
        }
        let open: Opener = |bytes, size| Ok(Box::new(Outlines::new(bytes, size)?));
        let font = Self(Source::File { bytes: bytes.into(), size, open });
        font.typesetter().map(drop)?;
        Ok(font)
    }

    /// A built-in font that is of no use for Unifont's glyphs, and so does not link them.
    #[cfg(feature = "search")]
    pub(crate) fn small(name: &str) -> Result<Self> {
        built_in(name).map(|font| Self(Source::BuiltIn(font)))
    }

    pub(super) fn typesetter(&self) -> Result<Box<dyn Typesetter + '_>> {
        Ok(match &self.0 {
            Source::BuiltIn(bitmap) => Box::new(*bitmap),
            Source::File { bytes, size, open } => open(bytes, *size)?,
        })
    }
}

impl Default for Font {
    fn default() -> Self {
        Self(Source::BuiltIn(bitmap::ALL[0].with_unifont()))
    }
}

impl FromStr for Font {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        built_in(text).map(|font| Self(Source::BuiltIn(font.with_unifont())))
    }
}

fn built_in(name: &str) -> Result<Bitmap> {
    bitmap::ALL.into_iter().find(|font| font.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
        let names = bitmap::ALL.map(|font| font.name).join(", ");
        Error::Invalid(format!("the built-in fonts are {names}, not {name:?}"))
    })
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Source::BuiltIn(bitmap) => write!(f, "Font {}", bitmap.name),
            Source::File { bytes, size, .. } => {
                write!(f, "Font of {} bytes at {size}", bytes.len())
            }
        }
    }
}
