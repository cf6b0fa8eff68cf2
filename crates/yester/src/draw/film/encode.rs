//! An animation as a GIF or an APNG.

use std::io::{self, BufWriter, Write};
use std::time::Duration;

use super::{Animation, Ending, Frame, indices};
use crate::draw::png_writer::{Playback, Png, flat};
use crate::{Control, Error, Result};

/// Frames a second in a timed film, unless they are given. Each is a whole number of hundredths.
const USUAL_RATE: f64 = 25.0;

impl Animation {
    /// Writes a GIF. Fails if the writer does, or if an option or the size is past its limit.
    pub fn write_gif(&self, writer: impl Write) -> Result<()> {
        self.write_gif_with(writer, &Control::new())
    }

    /// As [`write_gif`](Self::write_gif), under `control`.
    pub fn write_gif_with(&self, mut writer: impl Write, control: &Control<'_>) -> Result<()> {
        self.gif_to(&mut writer, control)
    }

    pub(crate) fn check_gif(&self) -> Result<()> {
        match self.timing.fps.filter(|&fps| fps > Self::MAX_FPS && self.timing.is_timed()) {
            None => Ok(()),
            Some(fps) => Err(Error::Invalid(format!(
                "a GIF plays at most {} frames a second, not {fps}; an APNG or a video can",
                Self::MAX_FPS
            ))),
        }
    }

    fn gif_to(&self, writer: &mut dyn Write, control: &Control<'_>) -> Result<()> {
        self.check_gif()?;
        let begin = |frame: &Frame<'_>, playback: Playback| {
            let (width, height) = (frame.width() as u16, frame.height() as u16);
            let colours = flat(&indices::of(frame.picture).1);
            let mut gif = gif::Encoder::new(BufWriter::new(writer), width, height, &colours)
                .map_err(gif_error)?;
            if playback.loops {
                gif.set_repeat(gif::Repeat::Infinite).map_err(gif_error)?;
            }
            Ok((gif, colours))
        };
        let add =
            |(gif, usual): &mut (gif::Encoder<_>, Vec<u8>), frame: &Frame<'_>, delay: Duration| {
                let (buffer, colours) = indices::of(frame.picture);
                let mut image = gif::Frame {
                    width: frame.width() as u16,
                    height: frame.height() as u16,
                    delay: (delay.as_millis() / 10) as u16,
                    palette: Some(flat(&colours)).filter(|own| own != usual),
                    buffer,
                    ..Default::default()
                };
                if frame.is_transparent() {
                    // Otherwise the frame before would show through.
                    (image.transparent, image.dispose) = (Some(0), gif::DisposalMethod::Background);
                }
                gif.write_frame(&image).map_err(gif_error)
            };
        let (gif, _) = self.encode(begin, add, 10, control)?;
        Ok(gif.into_inner().map_err(gif_error)?.flush()?)
    }

    /// Writes an animated PNG, which keeps every colour and opacity. It fails as a GIF does.
    pub fn write_apng(&self, writer: impl Write) -> Result<()> {
        self.write_apng_with(writer, &Control::new())
    }

    /// As [`write_apng`](Self::write_apng), under `control`.
    pub fn write_apng_with(&self, mut writer: impl Write, control: &Control<'_>) -> Result<()> {
        self.apng_to(&mut writer, control)
    }

    fn apng_to(&self, writer: &mut dyn Write, control: &Control<'_>) -> Result<()> {
        let begin = |frame: &Frame<'_>, playback| {
            let size = [frame.width(), frame.height()];
            Png::new(writer, size, frame.picture.png_pixels(), Some(playback))
        };
        let add = |png: &mut Png<_>, frame: &Frame<'_>, delay| {
            png.set_delay(delay)?;
            frame.picture.add_to(png)
        };
        self.encode(begin, add, if self.timing.is_timed() { 1 } else { 10 }, control)?.finish()
    }

    /// An encoder can begin only once the first frame has shown the size. `add` is given each
    /// frame's delay, which is a multiple of so many `milliseconds`.
    fn encode<E>(
        &self,
        begin: impl FnOnce(&Frame<'_>, Playback) -> Result<E>,
        add: impl Fn(&mut E, &Frame<'_>, Duration) -> Result<()>,
        milliseconds: u64,
        control: &Control<'_>,
    ) -> Result<E> {
        let mut frames = self.with_free_delays().frames(control)?;
        let loops = self.timing.ending != Ending::Stay;
        let playback = Playback { frames: frames.pictures() as u32, loops };
        let (mut begin, mut encoder, mut owed) = (Some(begin), None, 0.0);
        while let Some(frame) = frames.next_picture(control)? {
            if let Some(begin) = begin.take() {
                encoder = Some(begin(&frame, playback)?);
            }
            let exact = owed + frame.duration.as_secs_f64() * (1000 / milliseconds) as f64;
            // In a timed film, errors of rounding must not add up.
            owed = if self.timing.is_timed() { exact - exact.round() } else { 0.0 };
            let delay = Duration::from_millis(exact.round() as u64 * milliseconds);
            encoder.iter_mut().try_for_each(|encoder| add(encoder, &frame, delay))?;
        }
        Ok(encoder.expect("there is always a frame"))
    }

    /// These formats have no fixed rate, so it can bend until the duration is whole frames.
    fn with_free_delays(&self) -> Self {
        let mut film = self.clone();
        if film.timing.is_timed() && film.timing.check().is_ok() {
            let rate = film.timing.fps.unwrap_or(USUAL_RATE);
            let seconds = film.timing.duration.map(|it| it.as_secs_f64());
            let bent = seconds.map(|seconds| (seconds * rate + 1e-6).floor() / seconds);
            film.timing.fps = Some(bent.filter(|&it| it >= Self::MIN_FPS).unwrap_or(rate));
        }
        film
    }
}

fn gif_error(error: gif::EncodingError) -> Error {
    match error {
        gif::EncodingError::Io(error) => error.into(),
        other => io::Error::other(other).into(),
    }
}
