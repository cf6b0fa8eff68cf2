//! A user's options for a film or a picture, as they come in JSON.

use std::str::FromStr;
use std::time::Duration;

use serde::Deserialize;

use super::Storyboard;
use crate::{Animation, Camera, Error, Palette, Result, Style};

/// Options that override a [`Storyboard`]'s. Each has the name and the values that it has on the
/// command line, but `canvas` is a list of two numbers.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FilmOptions {
    colours: Option<String>,
    shape: Option<String>,
    canvas: Option<(u32, u32)>,
    glow: Option<f64>,
    softness: Option<f64>,
    fps: Option<f64>,
    trails: Option<u32>,
    duration: Option<f64>,
    speed: Option<f64>,
    pause: Option<f64>,
    ending: Option<String>,
    camera: Option<String>,
}

impl FilmOptions {
    /// The storyboard's film, with these options. Fails on a name that is not known.
    pub fn animation(&self, storyboard: &Storyboard) -> Result<Animation> {
        let mut film = storyboard.animation().style(self.style(storyboard.usual.style())?);
        film = self.fps.into_iter().fold(film, Animation::fps);
        film = self.trails.into_iter().fold(film, Animation::trails);
        film = seconds("duration", self.duration)?.into_iter().fold(film, Animation::duration);
        film = self.speed.into_iter().fold(film, Animation::speed);
        film = seconds("pause", self.pause)?.into_iter().fold(film, Animation::pause);
        film = parsed(&self.ending)?.into_iter().fold(film, Animation::ending);
        Ok(self.camera()?.into_iter().fold(film, Animation::camera))
    }

    pub(super) fn style(&self, usual: Style) -> Result<Style> {
        let mut style = self.palette()?.into_iter().fold(usual, Style::palette);
        style = parsed(&self.shape)?.into_iter().fold(style, Style::shape);
        style = self.canvas.iter().fold(style, |it, &(width, height)| it.canvas(width, height));
        style = self.glow.into_iter().fold(style, Style::glow);
        Ok(self.softness.into_iter().fold(style, Style::softness))
    }

    pub(super) fn palette(&self) -> Result<Option<Palette>> {
        parsed(&self.colours)
    }

    pub(super) fn camera(&self) -> Result<Option<Camera>> {
        parsed(&self.camera)
    }

    /// Whether frames come at a steady rate, and not one for each generation.
    pub(super) fn is_timed(&self) -> bool {
        self.duration.is_some() || self.speed.is_some()
    }

    /// These, and where they say nothing what `usual` says of colours, shape, size, softness and rate.
    #[cfg(feature = "search")]
    pub(super) fn or(self, usual: &super::AnimationDefaults) -> Self {
        Self {
            fps: self.fps.or((!self.is_timed()).then_some(usual.fps)),
            colours: self.colours.or(usual.colours.map(str::to_owned)),
            shape: self.shape.or(usual.shape.map(str::to_owned)),
            canvas: self.canvas.or(usual.canvas),
            softness: self.softness.or((usual.softness > 0.0).then_some(usual.softness)),
            ..self
        }
    }

    /// The same for the command line: the names and values of those that are about a film, and then of
    /// those that are about any picture.
    #[cfg(feature = "search")]
    pub(super) fn as_arguments(&self) -> [Vec<(&'static str, String)>; 2] {
        let number = |value: Option<f64>| value.map(|it| it.to_string());
        let film = vec![
            ("--fps", number(self.fps)),
            ("--trails", number(self.trails.map(f64::from))),
            ("--duration", number(self.duration)),
            ("--speed", number(self.speed)),
            ("--pause", number(self.pause)),
            ("--ending", self.ending.clone()),
            ("--camera", self.camera.clone()),
        ];
        let picture = vec![
            ("--colours", self.colours.clone()),
            ("--shape", self.shape.clone()),
            ("--canvas", self.canvas.map(|(width, height)| format!("{width}x{height}"))),
            ("--glow", number(self.glow)),
            ("--softness", number(self.softness)),
        ];
        [film, picture].map(|all| all.into_iter().filter_map(|it| Some((it.0, it.1?))).collect())
    }
}

fn parsed<T: FromStr<Err = Error>>(text: &Option<String>) -> Result<Option<T>> {
    text.as_deref().map(str::parse).transpose()
}

fn seconds(name: &str, value: Option<f64>) -> Result<Option<Duration>> {
    let refusal = |value| Error::Invalid(format!("a {name} cannot be {value:?} seconds"));
    value.map(|it| Duration::try_from_secs_f64(it).map_err(|_| refusal(it))).transpose()
}
