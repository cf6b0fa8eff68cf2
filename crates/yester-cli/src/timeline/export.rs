//! A history as a file, and the options of `yester run` that write the same file.

use std::io::Write;
use std::path::Path;

use yester::{Animation, Control, Error, Result, Style, Warning};

use super::History;
use crate::output::{self, Kind, Moving, PAUSE, Still};

/// A longer run shows only some of its generations.
const MAX_FRAMES: u64 = 1000;

/// How a picture is drawn, where that is not as usual.
#[derive(Default)]
pub(crate) struct Look {
    pub(crate) colours: Option<String>,
    pub(crate) fps: Option<f64>,
    pub(crate) trails: Option<u32>,
}

/// One generation, or an animation from the start up to it.
pub(crate) struct Export<'a> {
    history: &'a History,
    generation: i64,
    age: u64,
    kind: Kind,
    look: Look,
}

impl<'a> Export<'a> {
    pub(crate) fn new(
        history: &'a History,
        generation: i64,
        path: &Path,
        look: Look,
    ) -> Result<Self> {
        let kind = output::kind(path).map_err(|failure| Error::Invalid(failure.message))?;
        Ok(Self { history, generation, age: history.age(generation)?, kind, look })
    }

    pub(crate) fn write(&self, to: impl Write, control: &Control<'_>) -> Result<Vec<Warning>> {
        let pattern = || self.history.at(self.generation, control);
        match &self.kind {
            Kind::Still(Still::Pattern(file)) => return file.write(&pattern()?, to),
            Kind::Still(Still::Png) => pattern()?.write_png(&self.style()?, to)?,
            Kind::Still(Still::Svg) => pattern()?.write_svg(&self.style()?, to)?,
            Kind::Moving(Moving::Gif) => self.animation()?.write_gif_with(to, control)?,
            Kind::Moving(Moving::Apng) => self.animation()?.write_apng_with(to, control)?,
            Kind::Moving(_) => {
                return Err(Error::Invalid("only yester run writes video and frames".into()));
            }
        }
        Ok(Vec::new())
    }

    /// What goes between `yester run START` and `-o FILE`.
    pub(crate) fn options(&self) -> Result<Vec<String>> {
        let mut options = vec!["-n".to_owned(), self.age.to_string()];
        let mut add = |name: &str, value: Option<String>| {
            options.extend(value.into_iter().flat_map(|value| [name.to_owned(), value]));
        };
        if matches!(self.kind, Kind::Moving(_)) {
            add("--hold", self.held().map(|age| age.to_string()));
            add("--every", (self.every() > 1).then(|| self.every().to_string()));
            add("--fps", self.look.fps.map(|fps| fps.to_string()));
            add("--trails", self.look.trails.map(|trails| trails.to_string()));
        }
        if !matches!(self.kind, Kind::Still(Still::Pattern(_))) {
            add("--colours", self.style().map(|_| self.look.colours.clone())?);
        }
        Ok(options)
    }

    fn style(&self) -> Result<Style> {
        let palette = self.look.colours.as_deref().map(str::parse).transpose()?;
        Ok(palette.into_iter().fold(Style::new(), Style::palette))
    }

    /// Generation 0 is held if it has a past, and every generation can have its frame.
    fn held(&self) -> Option<u64> {
        let is_shown = self.generation >= 0 && self.age <= Animation::MAX_FRAMES;
        Some(self.history.steps).filter(|&steps| steps > 0 && is_shown)
    }

    fn every(&self) -> u64 {
        if self.held().is_some() { 1 } else { self.age.div_ceil(MAX_FRAMES).max(1) }
    }

    fn animation(&self) -> Result<Animation> {
        let mut animation = Animation::new(&self.history.start, self.age).every(self.every());
        animation = self.held().into_iter().fold(animation, |it, age| it.hold(age, PAUSE));
        animation = self.look.fps.into_iter().fold(animation, Animation::fps);
        animation = self.look.trails.into_iter().fold(animation, Animation::trails);
        Ok(animation.style(self.style()?))
    }
}
