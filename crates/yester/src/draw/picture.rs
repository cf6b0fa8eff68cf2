//! A picture in memory, as a byte for each pixel of each board.

use std::io::Write;

use super::Colour;
use super::png_writer::{Pixels, Png};
use super::stretch::mix;
use crate::Result;

/// How many colours a blended picture has.
pub(super) const LEVELS: usize = 256;

#[derive(Debug, Default)]
pub(super) struct Picture {
    pub(super) width: usize,
    /// Indices into `colours`, row by row. With three planes, the first picks a pixel's red, the
    /// second its green and the third its blue.
    pub(super) planes: Vec<Vec<u8>>,
    /// A few *shades*; or, in a *blended* picture, all the *levels* from dead to live.
    pub(super) colours: Vec<Colour>,
    /// Then it is blended, and a level is an opacity.
    pub(super) is_transparent: bool,
    /// With two planes, the second is how much of this colour lies over the first.
    pub(super) top: Option<Colour>,
}

impl Picture {
    pub(super) fn height(&self) -> usize {
        self.planes[0].len() / self.width
    }

    pub(super) fn is_blended(&self) -> bool {
        self.colours.len() == LEVELS
    }

    /// Three bytes for each pixel, which replace those in `pixels`.
    pub(super) fn rgb_into(&self, pixels: &mut Vec<[u8; 3]>) {
        self.colours_into(pixels, |level| self.colour(level).0, |levels| self.mixed(levels));
    }

    /// Four bytes for each pixel. The colour is not multiplied by the opacity.
    pub(super) fn rgba_into(&self, pixels: &mut Vec<[u8; 4]>) {
        let with = |[red, green, blue]: [u8; 3], opacity| match opacity {
            _ if !self.is_transparent => [red, green, blue, u8::MAX],
            0 => [0; 4],
            _ => [red, green, blue, opacity],
        };
        // Where dead cells are left out, the level is in the opacity and not also in the colour.
        let full = |level: u8, most: u8| match self.is_transparent {
            true => (255 * u16::from(level) / u16::from(most.max(1))) as u8,
            false => level,
        };
        let of_three = |levels: [u8; 3]| match self.top {
            Some(_) => {
                let both = mix(levels[0], u8::MAX, share(levels[1])).max(levels[1]);
                with(self.mixed([full(levels[0], levels[0]), full(levels[1], both), 0]), both)
            }
            None => {
                let most = levels[0].max(levels[1]).max(levels[2]);
                with(self.mixed(levels.map(|level| full(level, most))), most)
            }
        };
        self.colours_into(pixels, |level| with(self.colour(full(level, level)).0, level), of_three);
    }

    fn colours_into<P: Copy>(
        &self,
        pixels: &mut Vec<P>,
        of_one: impl Fn(u8) -> P,
        of_three: impl Fn([u8; 3]) -> P,
    ) {
        pixels.clear();
        if let [reds, greens, ..] = &self.planes[..] {
            let levels = reds.iter().zip(greens).zip(&self.planes[self.planes.len() - 1]);
            pixels.extend(levels.map(|((&red, &green), &blue)| of_three([red, green, blue])));
        } else {
            let table: [P; LEVELS] = std::array::from_fn(|index| of_one(index as u8));
            pixels.extend(self.planes[0].iter().map(|&index| table[usize::from(index)]));
        }
    }

    fn colour(&self, index: u8) -> Colour {
        self.colours[usize::from(index).min(self.colours.len() - 1)]
    }

    /// From a level of each plane. With two, the last counts for nothing.
    pub(super) fn mixed(&self, [first, second, third]: [u8; 3]) -> [u8; 3] {
        let colour = |level: u8| self.colours[usize::from(level)].0;
        match self.top {
            Some(top) => [0, 1, 2].map(|at| mix(colour(first)[at], top.0[at], share(second))),
            None => [colour(first)[0], colour(second)[1], colour(third)[2]],
        }
    }

    /// Video editors do not all read indexed colour, and blended frames differ in their colours.
    pub(super) fn png_pixels(&self) -> Pixels<'_> {
        match (self.is_transparent, self.is_blended()) {
            (true, _) => Pixels::Rgba,
            (false, true) => Pixels::Rgb,
            (false, false) => Pixels::Indexed(&self.colours),
        }
    }

    pub(super) fn add_to(&self, png: &mut Png<&mut dyn Write>) -> Result<()> {
        let (mut rgb, mut rgba) = (Vec::new(), Vec::new());
        let bytes = match self.png_pixels() {
            Pixels::Indexed(_) => &self.planes[0],
            Pixels::Rgb => {
                self.rgb_into(&mut rgb);
                rgb.as_flattened()
            }
            Pixels::Rgba => {
                self.rgba_into(&mut rgba);
                rgba.as_flattened()
            }
        };
        bytes.chunks_exact(bytes.len() / self.height()).for_each(|row| png.add_row(row));
        png.end_picture()
    }

    pub(super) fn write_png(&self, writer: &mut dyn Write) -> Result<()> {
        let mut png = Png::new(writer, [self.width, self.height()], self.png_pixels(), None)?;
        self.add_to(&mut png)?;
        png.finish()
    }
}

/// A level, out of 256.
fn share(level: u8) -> u16 {
    u16::from(level) + u16::from(level >> 7)
}
