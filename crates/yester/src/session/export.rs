//! A history as a file.

use std::io::Write;

use super::scene::{Kind, Scene};
use super::{AnimationDefaults, FileFormat, FilmOptions, History, Storyboard};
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
    pub(super) options: FilmOptions,
    /// With none, it is drawn as `yester run` would draw it.
    pub(super) scene: Option<Scene>,
}

impl<'a> Export<'a> {
    pub(super) fn new(history: &'a History, generation: i64, format: FileFormat) -> Result<Self> {
        let (age, options) = (history.age(generation)?, FilmOptions::default());
        Ok(Self { history, generation, age, format, options, scene: None })
    }

    pub(super) fn write(&self, to: &mut dyn Write, control: &Control<'_>) -> Result<Vec<Warning>> {
        let pattern = || self.history.at(self.generation, control);
        match self.format {
            FileFormat::Cells(format) => return pattern()?.write(format, to),
            FileFormat::GzippedCells(format) => return pattern()?.write_gzip(format, to),
            FileFormat::Png => pattern()?.write_png(&self.style()?, to)?,
            FileFormat::Svg => pattern()?.write_svg(&self.style()?, to)?,
            FileFormat::Gif => self.animation(control)?.write_gif_with(to, control)?,
            FileFormat::Apng => self.animation(control)?.write_apng_with(to, control)?,
            FileFormat::Mp4 | FileFormat::WebM | FileFormat::Mov => {
                return Err(Error::Invalid("only yester run writes video and frames".into()));
            }
        }
        Ok(Vec::new())
    }

    /// That of a still picture.
    pub(super) fn style(&self) -> Result<Style> {
        let Some(scene) = &self.scene else { return self.options.style(Style::new()) };
        let is_light_on_dark = self.options.palette()?.is_some_and(|it| !it.is_dark_on_light());
        if scene.module_size.is_some() && is_light_on_dark {
            return Err(Error::Invalid("a QR code scans only dark on light".into()));
        }
        // Only as its film draws it does a code of blocks scan.
        let blocks = scene.film_defaults().blocks.filter(|_| scene.module_size.is_some());
        self.options.style(AnimationDefaults { blocks, softness: 0.0, ..scene.defaults() }.style())
    }

    /// The age of the frame that is held. That is generation 0, if it has a past and no generation
    /// need be left out for want of frames.
    pub(super) fn held(&self) -> Option<u64> {
        let fits = self.age <= Animation::MAX_FRAMES || self.options.is_timed();
        Some(self.history.steps).filter(|&steps| steps > 0 && self.generation >= 0 && fits)
    }

    /// Generations to a frame.
    pub(super) fn every(&self) -> u64 {
        let shows_all = self.held().is_some() || self.options.is_timed();
        if shows_all { 1 } else { self.age.div_ceil(MAX_FRAMES).max(1) }
    }

    fn animation(&self, control: &Control<'_>) -> Result<Animation> {
        self.style().map(drop)?;
        let (start, held) = (self.history.start.try_clone()?, self.held());
        let Some(scene) = &self.scene else {
            let steps = held.unwrap_or(self.age);
            let usual = AnimationDefaults { after: self.age - steps, ..AnimationDefaults::RUN };
            let run =
                Storyboard { has_target: held.is_some(), ..Storyboard::new(start, steps, usual) };
            return Ok(self.options.animation(&run)?.every(self.every()));
        };
        let mut film =
            scene.storyboard(start, self.history.steps, self.options.camera()?, control)?;
        if scene.kind != Kind::StillLife {
            film.usual.after = self.generation.max(0) as u64;
        }
        self.options.animation(&film)
    }
}
