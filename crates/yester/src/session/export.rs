//! A history as a file.

use std::io::Write;

use super::{AnimationDefaults, FileFormat, History};
use crate::{Animation, Control, Error, Result, Style, Warning};

/// A longer run shows only some of its generations, so that its file stays small enough to share.
const MAX_FRAMES: u64 = 1000;

impl History {
    /// Writes one generation, or for a GIF or APNG the animation from the start up to it. Gives what
    /// the format could not keep. Fails for a video.
    pub fn export(
        &self,
        generation: i64,
        format: FileFormat,
        mut writer: impl Write,
        control: &Control<'_>,
    ) -> Result<Vec<Warning>> {
        Export::new(self, generation, format)?.write(&mut writer, control)
    }
}

/// One generation, or an animation from the start up to it.
pub(super) struct Export<'a> {
    history: &'a History,
    generation: i64,
    pub(super) age: u64,
    pub(super) format: FileFormat,
    pub(super) colours: Option<&'a str>,
    pub(super) fps: Option<f64>,
    pub(super) trails: Option<u32>,
}

impl<'a> Export<'a> {
    pub(super) fn new(history: &'a History, generation: i64, format: FileFormat) -> Result<Self> {
        let age = history.age(generation)?;
        Ok(Self { history, generation, age, format, colours: None, fps: None, trails: None })
    }

    pub(super) fn write(&self, to: &mut dyn Write, control: &Control<'_>) -> Result<Vec<Warning>> {
        let pattern = || self.history.at(self.generation, control);
        match self.format {
            FileFormat::Cells(format) => return pattern()?.write(format, to),
            FileFormat::GzippedCells(format) => return pattern()?.write_gzip(format, to),
            FileFormat::Png => pattern()?.write_png(&self.style()?, to)?,
            FileFormat::Svg => pattern()?.write_svg(&self.style()?, to)?,
            FileFormat::Gif => self.animation()?.write_gif_with(to, control)?,
            FileFormat::Apng => self.animation()?.write_apng_with(to, control)?,
            FileFormat::Mp4 | FileFormat::WebM | FileFormat::Mov => {
                return Err(Error::Invalid("only yester run writes video and frames".into()));
            }
        }
        Ok(Vec::new())
    }

    pub(super) fn style(&self) -> Result<Style> {
        let palette = self.colours.map(str::parse).transpose()?;
        Ok(palette.into_iter().fold(Style::new(), Style::palette))
    }

    /// The age of the frame that is held. That is generation 0, if it has a past and every
    /// generation can have a frame.
    pub(super) fn held(&self) -> Option<u64> {
        let is_shown = self.generation >= 0 && self.age <= Animation::MAX_FRAMES;
        Some(self.history.steps).filter(|&steps| steps > 0 && is_shown)
    }

    /// Generations to a frame.
    pub(super) fn every(&self) -> u64 {
        if self.held().is_some() { 1 } else { self.age.div_ceil(MAX_FRAMES).max(1) }
    }

    fn animation(&self) -> Result<Animation> {
        let mut animation = Animation::new(&self.history.start, self.age).every(self.every());
        if let Some(age) = self.held() {
            animation = animation.hold(age, AnimationDefaults::RUN.pause);
        }
        animation = self.fps.into_iter().fold(animation, Animation::fps);
        animation = self.trails.into_iter().fold(animation, Animation::trails);
        Ok(animation.style(self.style()?))
    }
}
