//! Text as a pattern.

mod align;
mod bitmap;
mod font;
mod line;
mod outline;
#[cfg(test)]
mod tests;

pub use align::Align;
pub use font::Font;

use self::line::{Glyphs, Line, MAX_CELLS, Typesetter, too_large};
use crate::board::{Grid, Rect};
use crate::{Error, Pattern, Result};

const MAX_CHARACTERS: usize = 10_000;

/// Text, and how to set it in cells.
///
/// ```
/// use yester::{Align, Text};
///
/// let card = Text::new("Привет\nκόσμε").align(Align::Left).scale(2).to_pattern()?;
/// assert_eq!(card.width(), 70);
/// # Ok::<(), yester::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Text {
    text: String,
    font: Font,
    align: Align,
    scale: u32,
    spacing: u32,
}

impl Text {
    /// The greatest scale and spacing.
    pub(crate) const MAX_SCALE: u32 = 64;

    /// Centred lines in the default font, whose capitals are 5×7 cells.
    pub fn new(text: impl Into<String>) -> Self {
        Self::in_font(text.into(), Font::default())
    }

    pub(crate) fn in_font(text: String, font: Font) -> Self {
        Self { text, font, align: Align::Centre, scale: 1, spacing: 0 }
    }

    /// Uses this font.
    pub fn font(self, font: Font) -> Self {
        Self { font, ..self }
    }

    /// Lines up the lines this way.
    pub fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// Makes each dot of the font a square of this many cells a side.
    pub fn scale(self, scale: u32) -> Self {
        Self { scale, ..self }
    }

    /// Adds this many dots between letters and between lines. With room beside it, a letter goes
    /// further back.
    pub fn spacing(self, dots: u32) -> Self {
        Self { spacing: dots, ..self }
    }

    /// A Life pattern on the open plane, cropped to its cells, with its corner at 0,0.
    ///
    /// Fails if the text is blank, has a character that the font lacks, is longer than 10,000
    /// characters or covers more than 2^26 cells.
    pub fn to_pattern(&self) -> Result<Pattern> {
        self.check()?;
        let typesetter = self.font.typesetter()?;
        let (scale, spacing) = (i64::from(self.scale), i64::from(self.spacing));
        let (mut lines, mut bounds) = (Vec::new(), Rect::default());
        let text = self.text.replace("\r\n", "\n");
        for (row, line) in (0..).zip(text.split(['\n', '\r', '\u{2028}', '\u{2029}'])) {
            let mut placed = self.set(&*typesetter, &Line::new(line, row + 1, self.align))?;
            let left = match self.align {
                Align::Left => 0,
                Align::Centre => (-placed.advance).div_euclid(2),
                Align::Right => -placed.advance,
            };
            placed.shift(left, row as i64 * (typesetter.line_height() + spacing));
            bounds = bounds.union(placed.bounds());
            if bounds.area().saturating_mul((scale * scale) as u64) > MAX_CELLS {
                return Err(too_large());
            }
            lines.push(placed);
        }
        if bounds.is_empty() {
            return Err(Error::Invalid(
                "the text is blank; give at least one visible character".into(),
            ));
        }

        let mut cells = Grid::new(Rect::new(0, 0, bounds.width * scale, bounds.height * scale))?;
        for (x, y) in lines.iter().flat_map(Glyphs::dots) {
            let square = Rect::new((x - bounds.x) * scale, (y - bounds.y) * scale, scale, scale);
            square.rows().for_each(|y| cells.set_run(square.columns(), y));
        }
        let name = self.text.split_whitespace().collect::<Vec<_>>().join(" ");
        Ok(Pattern::from_grid(cells).with_name(name))
    }

    fn set(&self, typesetter: &dyn Typesetter, line: &Line<'_>) -> Result<Glyphs> {
        let mut placed = Glyphs::new(self.spacing.into());
        for run in line.runs() {
            typesetter.set(line, run, &mut placed)?;
        }
        Ok(placed)
    }

    fn check(&self) -> Result<()> {
        let (Self { scale, spacing, .. }, most) = (self, Self::MAX_SCALE);
        if self.text.chars().count() > MAX_CHARACTERS {
            Err(Error::TooLarge(format!("text is at most {MAX_CHARACTERS} characters")))
        } else if !(1..=most).contains(scale) {
            Err(Error::Invalid(format!("the scale of text is from 1 to {most}, not {scale}")))
        } else if *spacing > most {
            Err(Error::Invalid(format!("spacing is at most {most}, not {spacing}")))
        } else {
            Ok(())
        }
    }
}

impl Pattern {
    /// [`Text`] with no options.
    ///
    /// ```
    /// let hello = yester::Pattern::from_text("HELLO")?;
    /// assert_eq!((hello.width(), hello.height()), (29, 7));
    /// # Ok::<(), yester::Error>(())
    /// ```
    pub fn from_text(text: &str) -> Result<Self> {
        Text::new(text).to_pattern()
    }
}
