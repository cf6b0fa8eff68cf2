//! The built-in fonts: some of X11's fixed fonts, and GNU Unifont.

use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::{self, MonoFont};
use embedded_graphics::prelude::{OriginDimensions, Point};
use unicode_normalization::char::{is_combining_mark, is_public_assigned};
use unicode_script::{Script, UnicodeScript};

use super::line::{Glyphs, Line, Run, Typesetter};
use crate::Result;
use crate::board::{Grid, Rect};

#[derive(Clone, Copy)]
pub(super) struct Bitmap {
    pub(super) name: &'static str,
    /// An X11 font comes as one page for each character set. Unifont has none.
    pages: &'static [MonoFont<'static>],
    /// Unifont's glyphs. A program in which nothing sets this is linked without them.
    unifont: Option<fn(char) -> Option<Grid>>,
}

macro_rules! x11 {
    ($name:literal, $font:ident) => {
        x11!($name, $font: iso_8859_1 iso_8859_2 iso_8859_3 iso_8859_4 iso_8859_5 iso_8859_7
            iso_8859_9 iso_8859_10 iso_8859_13 iso_8859_14 iso_8859_15 iso_8859_16)
    };
    ($name:literal, $font:ident: $($page:ident)*) => {
        Bitmap { name: $name, pages: &[$(mono_font::$page::$font),*], unifont: None }
    };
}

const UNIFONT: Bitmap = Bitmap { name: "unifont", pages: &[], unifont: None };
const UNIFONT_HEIGHT: i64 = 16;

/// The default is first.
pub(super) const ALL: [Bitmap; 5] = [
    x11!("classic", FONT_6X10),
    x11!("tiny", FONT_4X6),
    x11!("tall", FONT_6X13),
    x11!("bold", FONT_7X13_BOLD),
    UNIFONT,
];

impl Bitmap {
    /// Lets it draw Unifont's glyphs, or say that Unifont has one that it lacks.
    pub(super) fn with_unifont(self) -> Self {
        Self { unifont: Some(unifont_glyph), ..self }
    }

    /// A rectangle as wide as the character's advance.
    fn glyph(self, character: char) -> Option<Grid> {
        if character.is_control() || !is_public_assigned(character) || changes_shape(character) {
            return None;
        }
        if self.pages.is_empty() {
            return self.unifont?(character);
        }
        // Phones and word processors put these in without being asked.
        let character = match character {
            '‘' | '’' => '\'',
            '“' | '”' => '"',
            '–' | '—' | '‐' | '‑' => '-',
            other => other,
        };
        // A page gives the question mark for whatever it lacks.
        self.pages.iter().find_map(|page| {
            let glyph = cut_out(page, character)?;
            (character == '?' || !glyph.ones().eq(cut_out(page, '?')?.ones())).then_some(glyph)
        })
    }
}

fn unifont_glyph(character: char) -> Option<Grid> {
    let glyph = unifont::get_glyph(character)?;
    let rect = Rect::new(0, 0, glyph.get_width() as i64, UNIFONT_HEIGHT);
    Grid::from_fn(rect, |x, y| glyph.get_pixel(x as usize, y as usize)).ok()
}

fn cut_out(page: &MonoFont<'_>, character: char) -> Option<Grid> {
    let (width, height) = (page.character_size.width.into(), page.character_size.height.into());
    let index = page.glyph_mapping.index(character) as i64;
    let per_row = i64::from(page.image.size().width) / width;
    let (left, top) = (index % per_row * width, index / per_row * height);
    let dot = |x, y| page.image.pixel(Point::new((left + x) as i32, (top + y) as i32));
    Grid::from_fn(Rect::new(0, 0, width, height), |x, y| dot(x, y).is_some_and(|it| it.is_on()))
        .ok()
}

impl Typesetter for Bitmap {
    fn line_height(&self) -> i64 {
        self.pages.first().map_or(UNIFONT_HEIGHT + 1, |page| page.character_size.height.into())
    }

    fn set(&self, line: &Line<'_>, run: Run, placed: &mut Glyphs) -> Result<()> {
        let mut letters: Vec<Vec<Grid>> = Vec::new();
        for typed in line.text[run.bytes].chars().filter(|&it| !is_invisible(it)) {
            let mirrored = unicode_bidi_mirroring::get_mirrored(typed).filter(|_| run.is_reversed);
            let character = if typed.is_whitespace() { ' ' } else { mirrored.unwrap_or(typed) };
            let Some(glyph) = self.glyph(character) else {
                let advice = match (Self { unifont: self.unifont, ..UNIFONT }).glyph(character) {
                    Some(_) => "; the built-in font unifont has it",
                    None => "; it needs a font file that has it",
                };
                return Err(line.refuse(&format!("the font {} has no", self.name), typed, advice));
            };
            match letters.last_mut() {
                Some(letter) if is_combining_mark(character) => letter.push(glyph),
                _ => letters.push(vec![glyph]),
            }
        }
        if run.is_reversed {
            letters.reverse();
        }
        for letter in letters {
            let width = letter[0].rect().width;
            placed.leave_space();
            letter.into_iter().try_for_each(|glyph| placed.add(glyph, 0))?;
            placed.advance += width;
        }
        Ok(())
    }
}

/// Joiners, marks of direction and the like, which come along when text is pasted.
fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{206F}' | '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}'
    )
}

/// Whether its script joins or reorders its letters, so that one picture for each would be wrong.
fn changes_shape(character: char) -> bool {
    use Script::*;
    matches!(
        character.script(),
        Arabic
            | Syriac
            | Nko
            | Mandaic
            | Mongolian
            | Phags_Pa
            | Devanagari
            | Bengali
            | Gurmukhi
            | Gujarati
            | Oriya
            | Tamil
            | Telugu
            | Kannada
            | Malayalam
            | Sinhala
            | Tibetan
            | Myanmar
            | Khmer
            | Balinese
            | Javanese
            | Sundanese
            | Buginese
            | Cham
            | Tai_Tham
            | Lepcha
            | Saurashtra
    )
}
