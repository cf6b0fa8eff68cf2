//! What a film needs to know of the search that its start came from.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{AnimationDefaults, Storyboard};
use crate::board::Rect;
use crate::{Animation, Camera, Control, GliderPrinter, Pattern, Result};

/// In cells: the room around a print, in which its gliders are seen to arrive.
const AIRSPACE: i64 = 45;
/// The time for each slide of a print, where that is longer than the usual film.
const SLIDE_TIME: Duration = Duration::from_secs(5);

/// The studio's page keeps it beside the start, so the names of the fields are part of a format.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Scene {
    pub(super) kind: Kind,
    /// Of a QR code.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) module_size: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) canvas: Option<(u32, u32)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) print: Option<PrintScene>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Kind {
    /// Cells on an empty ground.
    Exact,
    /// Noise all over the board, which becomes a shape.
    Noise,
    Photo,
    Rgb,
    StillLife,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PrintScene {
    pub(super) pitch: u32,
    pub(super) first_collision: u64,
    /// When each picture but the last is finished.
    pub(super) slides: Vec<u64>,
    /// The left, top, width and height of the pictures together.
    pub(super) bounds: [i32; 4],
}

impl Scene {
    /// Whether a search could have given it.
    #[cfg(feature = "search")]
    pub(super) fn is_sound(&self) -> bool {
        let is_sound = |print: &PrintScene| {
            GliderPrinter::PITCHES.contains(&print.pitch)
                && print.slides.len() < GliderPrinter::MAX_SLIDES
        };
        self.print.as_ref().is_none_or(is_sound)
            && self.module_size.is_none_or(|it| (1..=*GliderPrinter::PITCHES.end()).contains(&it))
            && self
                .canvas
                .is_none_or(|(width, height)| width.max(height) <= crate::Style::MAX_CANVAS)
    }

    /// How a picture of the start alone is usually drawn.
    pub(super) fn defaults(&self) -> AnimationDefaults {
        let usual = match self.kind {
            Kind::Exact => AnimationDefaults::for_start(self.module_size, false),
            Kind::Noise => AnimationDefaults::NOISE,
            Kind::Photo => AnimationDefaults::PHOTO,
            Kind::Rgb => AnimationDefaults::RGB,
            Kind::StillLife => AnimationDefaults::STILL_LIFE,
        };
        AnimationDefaults { canvas: self.canvas, ..usual }
    }

    /// The same for its film.
    pub(super) fn film_defaults(&self) -> AnimationDefaults {
        let (plain, Some(print)) = (self.defaults(), &self.print) else { return self.defaults() };
        let quiet_zone = plain.border.map_or(0, |cells| i64::from(cells) + i64::from(print.pitch));
        let [x, y, width, height] = print.bounds.map(i64::from);
        let view = Rect::new(x, y, width.max(1), height.max(1)).grown(AIRSPACE.max(quiet_zone));
        let mut usual = AnimationDefaults { camera: region(view), ..AnimationDefaults::GLIDERS };
        let time = (SLIDE_TIME * (print.slides.len() as u32 + 1)).min(Animation::MAX_DURATION);
        usual.duration = usual.duration.max(Some(time));
        if self.module_size.is_none() {
            return usual;
        }
        // A code scans only if each block fills its module.
        let AnimationDefaults { colours, shape, .. } = plain;
        AnimationDefaults { colours, shape, glow: 0.0, blocks: Some(print.pitch), ..usual }
    }

    /// See `Report::storyboard`.
    pub(super) fn storyboard(
        &self,
        start: Pattern,
        steps: u64,
        camera: Option<Camera>,
        control: &Control<'_>,
    ) -> Result<Storyboard> {
        let plain = Storyboard::new(start, steps, self.film_defaults());
        let Some(print) = &self.print else {
            return if self.kind == Kind::StillLife { collapse(plain, control) } else { Ok(plain) };
        };
        let slides = print.slides.iter().copied().filter(|&it| it < steps).collect();
        let whole = Storyboard { slides, ..plain };
        let seen = steps.saturating_sub(print.first_collision) + GliderPrinter::FLIGHT;
        match camera {
            Some(Camera::All | Camera::Follow) => Ok(whole),
            _ => whole.ending_with(seen, control),
        }
    }
}

fn collapse(plain: Storyboard, control: &Control<'_>) -> Result<Storyboard> {
    let (frame, collapse) = (plain.starts[0].frame, plain.starts[0].collapse(control)?);
    Ok(Storyboard {
        starts: vec![collapse.start],
        // The last of it is then still burning.
        steps: collapse.generations + collapse.generations / 4,
        has_target: false,
        slides: vec![0],
        usual: AnimationDefaults { camera: region(frame), ..plain.usual },
    })
}

fn region(Rect { x, y, width, height }: Rect) -> Camera {
    Camera::Region { x, y, width: width as u64, height: height as u64 }
}
