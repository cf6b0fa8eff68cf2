//! Reading a pattern in whichever format it has.

use std::str::FromStr;

use super::context::{Failure, ReadContext};
use super::repair::REPAIRS;
use super::size_lines::SizeLines;
use super::{
    Format, apgcode, ascii_art, dblife, gzip, json, life, macrocell, mcell, npy, pbm, plaintext,
    recognise, rle, rows, sheet, stated_rule, text,
};
use crate::cursor::Cursor;
#[cfg(feature = "media")]
use crate::pattern::image::{Image, ImageOptions};
use crate::pattern::signature::{ImageKind, refuse_foreign};
use crate::{Error, Pattern, Result, Rule, Warning};

/// The longest text, in bytes, that is repaired. Each repair copies it, and no one mails or pastes
/// more.
const MAX_REPAIRED: usize = 1 << 23;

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
#[must_use]
pub struct Reader {
    rule: Option<Rule>,
    refuses_undecided: bool,
    #[cfg(feature = "media")]
    image_options: ImageOptions,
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

    /// Makes a `?` an error at its place in the file, for a pattern that is to be stepped.
    pub fn decided(mut self) -> Self {
        self.refuses_undecided = true;
        self
    }

    /// Reads a whole file, which may be gzipped.
    ///
    /// An image is a board with dead edges and a cell for each pixel, alive where that is darker
    /// than mid-grey. One with more than two tones is refused, unless there is a threshold.
    pub fn read(&self, bytes: &[u8]) -> Result<Loaded> {
        let bytes = &*gzip::inflate(bytes)?;
        let mut loaded = if ImageKind::of(bytes).is_some() {
            self.read_image(bytes)?
        } else {
            self.adjusted(self.read_cells(bytes)?)?
        };
        if let Some(rule) = &self.rule {
            loaded.pattern.rule = rule.clone();
        }
        Ok(loaded)
    }

    fn read_cells(&self, bytes: &[u8]) -> Result<Loaded> {
        if npy::at_start(bytes) {
            self.run(Format::Npy, |context| npy::read(bytes, context))
        } else if pbm::is_binary(bytes) {
            self.run(Format::Pbm, |context| pbm::read_binary(bytes, context))
        } else {
            refuse_foreign(bytes)?;
            let (text, has_bad_bytes) = text::decode(bytes)?;
            let loaded = self.read_text(&text).or_else(|error| self.read_repaired(&text, error));
            let mut loaded = loaded.map_err(|error| text::with_advice(error, &text))?;
            loaded.warnings.extend(has_bad_bytes.then(|| text::bad_bytes_warning(&text)));
            Ok(loaded)
        }
    }

    fn run<E>(
        &self,
        format: Format,
        read: impl FnOnce(&mut ReadContext<'_>) -> Result<Pattern, E>,
    ) -> Result<Loaded, E> {
        let mut context = ReadContext::new(self.rule.as_ref(), self.refuses_undecided);
        let pattern = read(&mut context)?;
        Ok(Loaded { pattern, format, warnings: context.warnings, enlargement: None })
    }

    fn read_text(&self, text: &str) -> Result<Loaded> {
        let lines = text::content(text);
        let read = || match recognise::text_format(lines) {
            Ok(format) if !recognise::is_grid(format) => self.read_as(format, lines, lines),
            format => {
                self.read_sized(lines)?.map_or_else(|| self.read_as(format?, lines, lines), Ok)
            }
        };
        read().map_err(|failure| failure.locate(text))
    }

    /// Reads `lines`, which are the `whole` text or the end of it.
    fn read_as(
        &self,
        format: Format,
        lines: Cursor<'_>,
        whole: Cursor<'_>,
    ) -> Result<Loaded, Failure> {
        let input = lines.trim();
        self.run(format, |context| {
            let pattern = match format {
                Format::Rle => rle::read(input, context),
                Format::Plaintext => plaintext::read(input, context),
                Format::Macrocell => macrocell::read(input, context),
                Format::Life105 | Format::Life106 => life::read(input, format, context),
                Format::MCell => mcell::read(input, context),
                Format::Dblife => dblife::read(input, context),
                Format::Apgcode => apgcode::read(input, context),
                Format::Rows if json::at_object(input) => json::read(input, context),
                Format::Rows => rows::read(input, context),
                Format::Csv | Format::Tsv => sheet::read(lines, context),
                Format::AsciiArt => ascii_art::read(lines, context),
                Format::Pbm => pbm::read_text(input, context),
                Format::Npy | Format::Image => unreachable!("these are not text"),
            }?;
            stated_rule::apply(pattern, whole, format, context)
        })
    }

    /// Reads a grid whose first lines give its size, if that is what they do.
    fn read_sized(&self, lines: Cursor<'_>) -> Result<Option<Loaded>, Failure> {
        let mut mismatch = None;
        for size in SizeLines::candidates(lines) {
            let format =
                recognise::text_format(size.grid).ok().filter(|&it| recognise::is_grid(it));
            match format.map(|format| self.read_as(format, size.grid, lines)) {
                Some(Ok(mut loaded)) if size.fits(&loaded.pattern) => {
                    loaded.warnings.insert(0, size.warning());
                    return Ok(Some(loaded));
                }
                Some(Ok(loaded)) => mismatch = mismatch.or(size.mismatch(&loaded.pattern)),
                Some(Err(failure)) if size.is_certain => return Err(failure),
                _ => {}
            }
        }
        mismatch.map_or(Ok(None), |fault| Err(fault.into()))
    }

    /// For a text that has failed with `error`.
    fn read_repaired(&self, text: &str, mut error: Error) -> Result<Loaded> {
        if text.len() > MAX_REPAIRED || matches!(error, Error::TooLarge(_)) {
            return Err(error);
        }
        let format_of = |text: &str| recognise::text_format(text::content(text)).ok();
        let mut text = text.to_owned();
        for (repair, is_safe) in REPAIRS {
            let Some(repaired) = repair(&text).filter(|it| *it != text) else { continue };
            let (before, after) = (format_of(&text), format_of(&repaired));
            text = repaired;
            if after.is_some_and(is_safe) {
                match self.read_text(&text) {
                    Ok(loaded) => return Ok(loaded),
                    // The repair has uncovered another format, whose error is the more useful.
                    Err(inner) if before != after => error = inner,
                    Err(_) => {}
                }
            }
        }
        Err(error)
    }

    #[cfg(not(feature = "media"))]
    fn read_image(&self, _: &[u8]) -> Result<Loaded> {
        Err(super::format::without_images())
    }

    #[cfg(not(feature = "media"))]
    fn adjusted(&self, loaded: Loaded) -> Result<Loaded> {
        Ok(loaded)
    }
}

#[cfg(feature = "media")]
impl Reader {
    /// In an image, makes a pixel alive if it is darker than this: 0 is black, and 1 is white.
    pub fn threshold(mut self, level: f64) -> Self {
        self.image_options.threshold = Some(level);
        self
    }

    /// Unless there is a threshold, takes an image for a logo in any colours: a pixel is alive if
    /// its tone differs from the one around the image's edge.
    pub fn logo(mut self) -> Self {
        self.image_options.is_logo = true;
        self
    }

    /// In an image, makes the light pixels alive, and not the dark.
    pub fn invert(mut self) -> Self {
        self.image_options.is_inverted = true;
        self
    }

    /// Gives an image this many cells to a pixel, each way: 2 enlarges it, and 0.125 undoes an
    /// enlargement by 8.
    pub fn scale(mut self, scale: f64) -> Self {
        self.image_options.scale = Some(scale);
        self
    }

    fn read_image(&self, bytes: &[u8]) -> Result<Loaded> {
        let (pattern, enlargement) = self.image_options.to_board(&Image::read(bytes)?)?;
        Ok(Loaded { pattern, format: Format::Image, warnings: Vec::new(), enlargement })
    }

    /// A bitmap is inverted and scaled as any image is.
    fn adjusted(&self, loaded: Loaded) -> Result<Loaded> {
        match loaded.format {
            _ if ImageOptions { is_logo: false, ..self.image_options }
                == ImageOptions::default() =>
            {
                Ok(loaded)
            }
            Format::Pbm => {
                let Loaded { pattern: old, .. } = &loaded;
                // A comment may have placed it, and pixels count from 0,0.
                let ((x, y), mut pixels) = (old.position(), old.cells.reframed(old.frame)?);
                pixels.shift(-x, -y);
                let (new, enlargement) = self.image_options.adjust(pixels)?;
                let pattern = Pattern { frame: new.frame, cells: new.cells, ..old.without_cells() };
                Ok(Loaded { pattern: pattern.shifted(x, y)?, enlargement, ..loaded })
            }
            _ => Err(Error::Invalid(
                "this is no image, so it has no threshold, inversion or scale".into(),
            )),
        }
    }
}

/// Reads any [`Format`]. To hear warnings, use a [`Reader`].
impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(Reader::new().read(text.as_bytes())?.pattern)
    }
}
