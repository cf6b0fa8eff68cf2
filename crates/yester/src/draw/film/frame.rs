//! One picture of an animation.

use std::io::Write;
use std::time::Duration;

use crate::Result;
use crate::draw::Colour;
use crate::draw::picture::Picture;

/// One picture of an [`Animation`](super::Animation). All its frames have the same size.
#[derive(Clone, Copy, Debug)]
pub struct Frame<'a> {
    pub(super) number: u64,
    pub(super) generation: u64,
    pub(super) duration: Duration,
    pub(in crate::draw) picture: &'a Picture,
}

impl Frame<'_> {
    /// Its place in the animation, counted from 0.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The generation, counted from the start's 0. In a cross-fade, the one that shows more.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// How long it is shown.
    pub fn duration(&self) -> Duration {
        self.duration
    }

    /// In pixels.
    pub fn width(&self) -> usize {
        self.picture.width
    }

    /// In pixels.
    pub fn height(&self) -> usize {
        self.picture.height()
    }

    /// The colour of dead cells.
    pub fn background(&self) -> Colour {
        self.picture.colours[0]
    }

    /// Whether dead cells are left out, which only [`to_rgba`](Self::to_rgba) can show.
    pub fn is_transparent(&self) -> bool {
        self.picture.is_transparent
    }

    /// Red, green and blue for each pixel, row by row from the top.
    pub fn to_rgb(&self) -> Vec<u8> {
        let mut pixels = Vec::new();
        self.picture.rgb_into(&mut pixels);
        pixels.into_flattened()
    }

    /// The same, each followed by its opacity. The colours are not multiplied by that.
    pub fn to_rgba(&self) -> Vec<u8> {
        let mut pixels = Vec::new();
        self.picture.rgba_into(&mut pixels);
        pixels.into_flattened()
    }

    /// Writes it as a PNG. Fails if the writer does.
    pub fn write_png(&self, mut writer: impl Write) -> Result<()> {
        self.picture.write_png(&mut writer)
    }
}
