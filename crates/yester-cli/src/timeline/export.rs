//! A history as a file, and the options of `yester run` that write the same file.

use std::io::Write;

use yester::{Animation, Control, Error, Format, Result, Style, Warning};

use super::History;
use crate::output::PAUSE;

/// A longer run shows only some of its generations.
const MAX_FRAMES: u64 = 1000;

#[derive(Clone, Copy)]
enum Kind {
    Pattern(Format),
    Png,
    Svg,
    Gif,
    Apng,
}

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
        extension: &str,
        look: Look,
    ) -> Result<Self> {
        let kind = match extension {
            "png" => Kind::Png,
            "svg" => Kind::Svg,
            "gif" => Kind::Gif,
            "apng" => Kind::Apng,
            _ => Kind::Pattern(Format::from_extension(extension).ok_or_else(|| {
                Error::Invalid(
                    "the extension picks the format: use .rle, .mc, .cells, .lif, .json, .csv, \
                     .tsv, .npy, .pbm, .png, .svg, .gif or .apng"
                        .into(),
                )
            })?),
        };
        Ok(Self { history, generation, age: history.age(generation)?, kind, look })
    }

    pub(crate) fn write(&self, to: impl Write, control: &Control<'_>) -> Result<Vec<Warning>> {
        let pattern = || self.history.at(self.generation, control);
        match self.kind {
            Kind::Pattern(format) => return pattern()?.write(format, to),
            Kind::Png => pattern()?.write_png(&self.style()?, to)?,
            Kind::Svg => pattern()?.write_svg(&self.style()?, to)?,
            Kind::Gif => self.animation()?.write_gif_with(to, control)?,
            Kind::Apng => self.animation()?.write_apng_with(to, control)?,
        }
        Ok(Vec::new())
    }

    /// What goes between `yester run START` and `-o FILE`.
    pub(crate) fn options(&self) -> Result<Vec<String>> {
        let mut options = vec!["-n".to_owned(), self.age.to_string()];
        let mut add = |name: &str, value: Option<String>| {
            options.extend(value.into_iter().flat_map(|value| [name.to_owned(), value]));
        };
        if matches!(self.kind, Kind::Gif | Kind::Apng) {
            add("--hold", self.held().map(|age| age.to_string()));
            add("--every", (self.every() > 1).then(|| self.every().to_string()));
            add("--fps", self.look.fps.map(|fps| fps.to_string()));
            add("--trails", self.look.trails.map(|trails| trails.to_string()));
        }
        if !matches!(self.kind, Kind::Pattern(_)) {
            add("--colours", self.style().map(|_| self.look.colours.clone())?);
        }
        Ok(options)
    }

    fn style(&self) -> Result<Style> {
        let palette = self.look.colours.as_deref().map(str::parse).transpose()?;
        Ok(palette.into_iter().fold(Style::new(), Style::palette))
    }

    /// Generation 0 is held if it has a past.
    fn held(&self) -> Option<u64> {
        Some(self.history.steps).filter(|&steps| steps > 0 && self.generation >= 0)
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
