//! How the start of a report is shown.

use super::Report;
use crate::board::Rect;
use crate::session::scene::{Kind, PrintScene, Scene};
use crate::session::{AnimationDefaults, Storyboard};
use crate::{Camera, Control, Result};

impl Report {
    /// How a picture of the start alone is usually drawn, and its film unless that has a
    /// [`storyboard`](Self::storyboard) of its own.
    pub fn animation_defaults(&self) -> AnimationDefaults {
        self.scene().defaults()
    }

    /// The film of the start, if there is one. That of a still life is its
    /// [collapse](crate::Pattern::collapse), which takes time to find. That of gliders begins as they
    /// come into view, unless the user's `camera` would show their whole flight.
    pub fn storyboard(
        &self,
        camera: Option<Camera>,
        control: &Control<'_>,
    ) -> Result<Option<Storyboard>> {
        let Some(start) = &self.start else { return Ok(None) };
        let mut film = self.scene().storyboard(start.try_clone()?, self.steps, camera, control)?;
        film.starts = self.rgb_starts.clone().map_or(film.starts, Vec::from);
        Ok(Some(film))
    }

    pub(in crate::session) fn scene(&self) -> Scene {
        let kind = match self.rgb_starts {
            Some(_) => Kind::Rgb,
            None if self.is_still_life() => Kind::StillLife,
            None if self.is_silhouette || self.evenness.is_some() => Kind::Noise,
            None if self.likeness.is_some() => Kind::Photo,
            None => Kind::Exact,
        };
        let print = self.first_collision.zip(self.pitch).map(|(first_collision, pitch)| {
            let pictures = self.slides.iter().map(|(_, target)| target.bounds());
            let Rect { x, y, width, height } = pictures.fold(Rect::default(), Rect::union);
            let slides = self.slides.iter().map(|slide| slide.0).filter(|&it| it < self.steps);
            // The printer's limits keep these under 2^31.
            let bounds = [x, y, width, height].map(|it| it as i32);
            PrintScene { pitch, first_collision, slides: slides.collect(), bounds }
        });
        Scene { kind, module_size: self.module_size, canvas: self.canvas, print }
    }
}
