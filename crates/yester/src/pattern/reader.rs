//! Reading a pattern in whichever format it has.

use std::str::FromStr;

use super::format::ImageKind;
#[cfg(feature = "media")]
use super::image::{Image, Tracing};
use super::{Format, Pattern, format, gzip, life105, macrocell, plaintext, rle, rows, text};
use crate::error::Fault;
use crate::{Error, Result, Rule, Warning};

/// Reads pattern files, and tells their format by their content.
///
/// ```
/// use yester::{Format, Reader};
///
/// let loaded = Reader::new().read(b"x = 3, y = 1\n3o")?;
/// assert_eq!(loaded.format, Format::Rle);
/// assert_eq!(loaded.pattern.population(), 3);
/// assert!(loaded.warnings[0].to_string().contains("cut short"));
/// # Ok::<(), yester::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reader {
    rule: Option<Rule>,
    #[cfg(feature = "media")]
    tracing: Tracing,
}

/// A pattern, and what was learnt in reading it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The pattern.
    pub pattern: Pattern,
    /// The format that it was in.
    pub format: Format,
    /// What was odd about the file.
    pub warnings: Vec<Warning>,
    /// If an image was given no scale and seems to be enlarged pixel art, the side of its squares.
    pub enlargement: Option<u64>,
}

impl Reader {
    /// A reader that takes the rule from the file.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses this rule in place of the file's, which then need not be one that yester runs.
    pub fn rule(mut self, rule: Rule) -> Self {
        self.rule = Some(rule);
        self
    }

    /// Reads a whole file, which may be gzipped.
    ///
    /// An image is a board with dead edges and a cell for each pixel, alive where that is darker
    /// than mid-grey. One with more than two tones is refused, unless there is a threshold.
    pub fn read(&self, bytes: &[u8]) -> Result<Loaded> {
        let bytes = &*gzip::inflate(bytes)?;
        let mut loaded = match ImageKind::of(bytes) {
            Some(_) => self.read_image(bytes)?,
            None => self.read_text(bytes)?,
        };
        if let Some(rule) = &self.rule {
            loaded.pattern.rule = rule.clone();
        }
        Ok(loaded)
    }

    fn read_text(&self, bytes: &[u8]) -> Result<Loaded> {
        format::refuse_foreign(bytes)?;
        let text = text::decode(bytes)?;
        let content = text::content(&text);
        let format = format::recognise(content)?;
        #[cfg(feature = "media")]
        if self.tracing != Tracing::default() {
            return Err(Error::Invalid(
                "this is no image, so it has no threshold, inversion or scale".into(),
            ));
        }
        let mut warnings = Vec::new();
        let read = match format {
            Format::Rle => rle::read(content, self.rule.as_ref(), &mut warnings),
            Format::Plaintext => plaintext::read(content),
            Format::Macrocell => macrocell::read(content, self.rule.as_ref(), &mut warnings),
            Format::Life105 => life105::read(content, self.rule.as_ref(), &mut warnings),
            Format::Rows => rows::read(content),
            Format::Image => unreachable!("an image is not text"),
        };
        let pattern = read.map_err(|failure| match failure {
            Failure::At(fault) => fault.locate(&text).into(),
            Failure::Whole(error) => error,
        })?;
        Ok(Loaded { pattern, format, warnings, enlargement: None })
    }

    #[cfg(not(feature = "media"))]
    fn read_image(&self, _: &[u8]) -> Result<Loaded> {
        Err(format::without_images())
    }
}

#[cfg(feature = "media")]
impl Reader {
    /// In an image, makes a pixel alive if it is darker than this: 0 is black, and 1 is white.
    pub fn threshold(mut self, level: f64) -> Self {
        self.tracing.threshold = Some(level);
        self
    }

    /// In an image, makes the light pixels alive, and not the dark.
    pub fn invert(mut self) -> Self {
        self.tracing.is_inverted = true;
        self
    }

    /// Gives an image this many cells to a pixel, each way: 2 enlarges it, and 0.125 undoes an
    /// enlargement by 8.
    pub fn scale(mut self, scale: f64) -> Self {
        self.tracing.scale = Some(scale);
        self
    }

    fn read_image(&self, bytes: &[u8]) -> Result<Loaded> {
        let (pattern, enlargement) = self.tracing.trace(&Image::read(bytes)?)?;
        Ok(Loaded { pattern, format: Format::Image, warnings: Vec::new(), enlargement })
    }
}

/// Reads any [`Format`]. To hear warnings, use a [`Reader`].
impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(Reader::new().read(text.as_bytes())?.pattern)
    }
}

/// Why the reader of one format failed: at one place in the text, or with the file as a whole.
pub(super) enum Failure {
    At(Fault),
    Whole(Error),
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::At(fault)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Whole(error)
    }
}
