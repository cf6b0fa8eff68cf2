//! How the start of a report is shown.

use std::time::Duration;

use super::Report;
use crate::board::Rect;
use crate::session::{AnimationDefaults, Storyboard};
use crate::{Camera, Control, GliderPrinter, Pattern, Result};

/// In cells: the room around a print, in which its gliders are seen to arrive.
const AIRSPACE: i64 = 45;
/// The time for each slide of a print, where that is longer than the usual film.
const SLIDE_TIME: Duration = Duration::from_secs(5);

impl Report {
    /// How a picture of the start alone is usually drawn, and its film unless that has a
    /// [`storyboard`](Self::storyboard) of its own.
    pub fn animation_defaults(&self) -> AnimationDefaults {
        let usual = match self.rgb_starts {
            Some(_) => AnimationDefaults::RGB,
            None if self.is_still_life() => AnimationDefaults::STILL_LIFE,
            None if self.is_silhouette || self.evenness.is_some() => AnimationDefaults::NOISE,
            None => AnimationDefaults::for_start(self.module_size, self.likeness.is_some()),
        };
        AnimationDefaults { canvas: self.canvas, ..usual }
    }

    /// The film of the start, if there is one. That of a still life is its
    /// [collapse](Pattern::collapse), which takes time to find. That of gliders begins as they come
    /// into view, unless the user's `camera` would show their whole flight.
    pub fn storyboard(
        &self,
        camera: Option<Camera>,
        control: &Control<'_>,
    ) -> Result<Option<Storyboard>> {
        let Some(start) = &self.start else { return Ok(None) };
        let mut plain = Storyboard::new(start.try_clone()?, self.steps, self.animation_defaults());
        plain.starts = self.rgb_starts.clone().map_or(plain.starts, Vec::from);
        Ok(Some(match self.first_collision.zip(self.pitch) {
            Some((first, pitch)) => {
                let whole = self.of_gliders(plain, pitch);
                let seen = self.steps.saturating_sub(first).saturating_add(GliderPrinter::FLIGHT);
                match camera {
                    Some(Camera::All | Camera::Follow) => whole,
                    _ => whole.ending_with(seen, control)?,
                }
            }
            None if self.is_still_life() => of_collapse(start, plain, control)?,
            None => plain,
        }))
    }

    fn of_gliders(&self, plain: Storyboard, pitch: u32) -> Storyboard {
        let pictures = self.slides.iter().map(|(_, target)| target.bounds());
        let quiet_zone = plain.usual.border.map_or(0, |cells| i64::from(cells + pitch));
        let view = pictures.fold(Rect::default(), Rect::union).grown(AIRSPACE.max(quiet_zone));
        let mut usual = AnimationDefaults { camera: region(view), ..AnimationDefaults::GLIDERS };
        let time = (SLIDE_TIME * self.slides.len() as u32).min(crate::Animation::MAX_DURATION);
        usual.duration = usual.duration.max(Some(time));
        if self.module_size.is_some() {
            // A code scans only if each block fills its module.
            let AnimationDefaults { colours, shape, .. } = plain.usual;
            usual = AnimationDefaults { colours, shape, glow: 0.0, blocks: Some(pitch), ..usual };
        }
        let slides =
            self.slides.iter().map(|slide| slide.0).filter(|&it| it < self.steps).collect();
        Storyboard { slides, usual, ..plain }
    }
}

fn of_collapse(still: &Pattern, plain: Storyboard, control: &Control<'_>) -> Result<Storyboard> {
    let collapse = still.collapse(control)?;
    Ok(Storyboard {
        starts: vec![collapse.start],
        // The last of it is then still burning.
        steps: collapse.generations + collapse.generations / 4,
        has_target: false,
        slides: vec![0],
        usual: AnimationDefaults { camera: region(still.frame), ..plain.usual },
    })
}

fn region(Rect { x, y, width, height }: Rect) -> Camera {
    Camera::Region { x, y, width: width as u64, height: height as u64 }
}
