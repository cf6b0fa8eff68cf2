//! A film, a frame at a time.

use wasm_bindgen::prelude::*;
use yester::Frames;
use yester::session::{AnimationDefaults, FilmOptions, Storyboard};

use crate::host::{self, control};
use crate::pattern::Pattern;

/// The generations that are shown of a start which has no target.
const RUN: u64 = 100;

#[wasm_bindgen]
pub struct Film {
    frames: Frames,
    /// This and the next are those of the last frame.
    pub width: usize,
    pub seconds: f64,
}

#[wasm_bindgen]
impl Film {
    /// Its target is `steps` on, if that is not 0.
    pub fn of(
        start: &Pattern,
        steps: u32,
        after: Option<u32>,
        options: &str,
    ) -> Result<Self, JsError> {
        let usual = if steps > 0 { AnimationDefaults::START } else { AnimationDefaults::RUN };
        let mut storyboard = Storyboard::new(start.0.clone(), steps.into(), usual);
        storyboard.has_target = steps > 0;
        storyboard.usual.after = after.map_or(if steps > 0 { usual.after } else { RUN }, u64::from);
        let film = host::options::<FilmOptions>(options)?.animation(&storyboard)?;
        Ok(Self { frames: film.frames(&control())?, width: 0, seconds: 0.0 })
    }

    /// The next frame as RGBA, until the end.
    pub fn draw(&mut self) -> Result<Option<Vec<u8>>, JsError> {
        let Some(frame) = self.frames.next_frame(&control())? else { return Ok(None) };
        (self.width, self.seconds) = (frame.width(), frame.duration().as_secs_f64());
        Ok(Some(frame.to_rgba()))
    }
}
