//! Rows of pixels as a PNG, still or animated.

use std::io::{BufWriter, Write};
use std::time::Duration;

use super::Colour;
use crate::Result;
use crate::error::png_error;

/// What a pixel is.
#[derive(Clone, Copy)]
pub(super) enum Pixels<'a> {
    /// An index into at most 256 colours. It is stored in as few bits as they need.
    Indexed(&'a [Colour]),
    Rgb,
    Rgba,
}

/// The frames of an animated PNG.
#[derive(Clone, Copy)]
pub(super) struct Playback {
    pub(super) frames: u32,
    pub(super) loops: bool,
}

pub(super) struct Png<W: Write> {
    writer: png::Writer<BufWriter<W>>,
    bits: usize,
    packed: Vec<u8>,
}

impl<W: Write> Png<W> {
    pub(super) fn new(
        writer: W,
        [width, height]: [usize; 2],
        pixels: Pixels<'_>,
        playback: Option<Playback>,
    ) -> Result<Self> {
        let mut encoder = png::Encoder::new(BufWriter::new(writer), width as u32, height as u32);
        let (kind, depth) = match pixels {
            Pixels::Indexed(colours) => {
                encoder.set_palette(flat(colours));
                encoder.set_filter(png::Filter::NoFilter);
                let depth = match colours.len() {
                    ..=2 => png::BitDepth::One,
                    3..=4 => png::BitDepth::Two,
                    5..=16 => png::BitDepth::Four,
                    _ => png::BitDepth::Eight,
                };
                (png::ColorType::Indexed, depth)
            }
            Pixels::Rgb => (png::ColorType::Rgb, png::BitDepth::Eight),
            Pixels::Rgba => (png::ColorType::Rgba, png::BitDepth::Eight),
        };
        encoder.set_color(kind);
        encoder.set_depth(depth);
        if let Some(Playback { frames, loops }) = playback {
            encoder.set_animated(frames, (!loops).into()).map_err(png_error)?;
        }
        let writer = encoder.write_header().map_err(png_error)?;
        Ok(Self { writer, bits: depth as usize, packed: Vec::new() })
    }

    /// A whole file, from rows of indices into `colours`.
    pub(super) fn write_still(
        writer: W,
        width: usize,
        pixels: &[u8],
        colours: &[Colour],
    ) -> Result<()> {
        let size = [width, pixels.len() / width];
        let mut png = Self::new(writer, size, Pixels::Indexed(colours), None)?;
        pixels.chunks_exact(width).for_each(|row| png.add_row(row));
        png.end_picture()?;
        png.finish()
    }

    pub(super) fn add_row(&mut self, row: &[u8]) {
        let byte = |pixels: &[u8]| {
            pixels.iter().zip(1..).fold(0, |byte, (pixel, at)| byte | pixel << (8 - self.bits * at))
        };
        match self.bits {
            8 => self.packed.extend_from_slice(row),
            _ => self.packed.extend(row.chunks(8 / self.bits).map(byte)),
        }
    }

    /// For the next frame of an animation. It is kept to the millisecond if that fits in 16 bits.
    pub(super) fn set_delay(&mut self, delay: Duration) -> Result<()> {
        let (count, per_second) = match u16::try_from(delay.as_millis()) {
            Ok(milliseconds) if milliseconds % 10 != 0 => (milliseconds, 1000),
            _ => (((delay.as_millis() + 5) / 10) as u16, 100),
        };
        self.writer.set_frame_delay(count, per_second).map_err(png_error)
    }

    pub(super) fn end_picture(&mut self) -> Result<()> {
        self.writer.write_image_data(&self.packed).map_err(png_error)?;
        self.packed.clear();
        Ok(())
    }

    pub(super) fn finish(self) -> Result<()> {
        self.writer.finish().map_err(png_error)
    }
}

/// The table of colours, as PNG and GIF both keep it.
pub(super) fn flat(colours: &[Colour]) -> Vec<u8> {
    colours.iter().flat_map(|colour| colour.0).collect()
}
