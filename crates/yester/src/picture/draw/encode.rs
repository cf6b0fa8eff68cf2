//! The GIF, PNG and APNG formats.

use std::io::{self, BufWriter, Write};

use super::{Animation, Colour, Frame};
use crate::error::png_error;
use crate::{Control, Error, Result};

impl Animation {
    /// Writes a GIF. Fails if the writer does, or if an option or the size is past its limit.
    pub fn write_gif(&self, writer: impl Write) -> Result<()> {
        self.write_gif_with(writer, &Control::new())
    }

    /// As [`write_gif`](Self::write_gif), under `control`.
    pub fn write_gif_with(&self, writer: impl Write, control: &Control<'_>) -> Result<()> {
        let begin = |frame: &Frame<'_>| {
            let (width, height) = (frame.width as u16, frame.height() as u16);
            let mut gif =
                gif::Encoder::new(BufWriter::new(writer), width, height, &flat(frame.colours))
                    .map_err(gif_error)?;
            gif.set_repeat(gif::Repeat::Infinite).map_err(gif_error)?;
            Ok(gif)
        };
        let add = |gif: &mut gif::Encoder<_>, frame: &Frame<'_>| {
            let (width, height, buffer) =
                (frame.width as u16, frame.height() as u16, frame.pixels.into());
            let frame = gif::Frame {
                width,
                height,
                delay: hundredths(frame),
                buffer,
                ..Default::default()
            };
            gif.write_frame(&frame).map_err(gif_error)
        };
        Ok(self.encode(begin, add, control)?.into_inner().map_err(gif_error)?.flush()?)
    }

    /// Writes an animated PNG, which is smaller than a GIF. It fails as that does.
    pub fn write_apng(&self, writer: impl Write) -> Result<()> {
        self.write_apng_with(writer, &Control::new())
    }

    /// As [`write_apng`](Self::write_apng), under `control`.
    pub fn write_apng_with(&self, writer: impl Write, control: &Control<'_>) -> Result<()> {
        let begin = |frame: &Frame<'_>| {
            Png::new(writer, frame.width, frame.height(), frame.colours, Some(frame.total as u32))
        };
        let add = |png: &mut Png<_>, frame: &Frame<'_>| {
            frame.pixels.chunks_exact(frame.width).for_each(|row| png.add_row(row));
            png.end_picture(Some(hundredths(frame)))
        };
        self.encode(begin, add, control)?.finish()
    }

    /// An encoder can begin only once the first frame has shown the size.
    fn encode<E>(
        &self,
        begin: impl FnOnce(&Frame<'_>) -> Result<E>,
        add: impl Fn(&mut E, &Frame<'_>) -> Result<()>,
        control: &Control<'_>,
    ) -> Result<E> {
        let (mut begin, mut encoder) = (Some(begin), None);
        let visit = |frame: &Frame<'_>| {
            if let Some(begin) = begin.take() {
                encoder = Some(begin(frame)?);
            }
            encoder.iter_mut().try_for_each(|encoder| add(encoder, frame))
        };
        self.draw_with(visit, control)?;
        Ok(encoder.expect("there is always a frame"))
    }
}

fn hundredths(frame: &Frame<'_>) -> u16 {
    (frame.duration.as_secs_f64() * 100.0).round() as u16
}

fn flat(colours: &[Colour]) -> Vec<u8> {
    colours.iter().flat_map(|colour| colour.0).collect()
}

fn gif_error(error: gif::EncodingError) -> Error {
    match error {
        gif::EncodingError::Io(error) => error.into(),
        other => io::Error::other(other).into(),
    }
}

/// A PNG of at most 16 colours, with as few bits to a pixel as they need.
pub(super) struct Png<W: Write> {
    writer: png::Writer<BufWriter<W>>,
    bits: usize,
    packed: Vec<u8>,
}

impl<W: Write> Png<W> {
    /// With `frames` it is animated, and loops.
    pub(super) fn new(
        writer: W,
        width: usize,
        height: usize,
        colours: &[Colour],
        frames: Option<u32>,
    ) -> Result<Self> {
        let depth = match colours.len() {
            ..=2 => png::BitDepth::One,
            3..=4 => png::BitDepth::Two,
            _ => png::BitDepth::Four,
        };
        let mut encoder = png::Encoder::new(BufWriter::new(writer), width as u32, height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_depth(depth);
        encoder.set_palette(flat(colours));
        encoder.set_filter(png::Filter::NoFilter);
        if let Some(frames) = frames {
            encoder.set_animated(frames, 0).map_err(png_error)?;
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
        let mut png = Self::new(writer, width, pixels.len() / width, colours, None)?;
        pixels.chunks_exact(width).for_each(|row| png.add_row(row));
        png.end_picture(None)?;
        png.finish()
    }

    pub(super) fn add_row(&mut self, pixels: &[u8]) {
        let byte = |pixels: &[u8]| {
            pixels.iter().zip(1..).fold(0, |byte, (pixel, at)| byte | pixel << (8 - self.bits * at))
        };
        self.packed.extend(pixels.chunks(8 / self.bits).map(byte));
    }

    /// A frame of an animation has a delay, in hundredths of a second.
    pub(super) fn end_picture(&mut self, delay: Option<u16>) -> Result<()> {
        if let Some(delay) = delay {
            self.writer.set_frame_delay(delay, 100).map_err(png_error)?;
        }
        self.writer.write_image_data(&self.packed).map_err(png_error)?;
        self.packed.clear();
        Ok(())
    }

    pub(super) fn finish(self) -> Result<()> {
        self.writer.finish().map_err(png_error)
    }
}
