//! The options that say how an animation moves.

use std::time::Duration;

use yester::{Animation, Camera, Ending};

use crate::io::failure::warn_unused;
use crate::options::values;

pub(crate) const NO_ANIMATION: &str = "without an animation as output, such as -o life.gif";

#[derive(clap::Args)]
#[command(next_help_heading = "Films")]
pub(crate) struct Film {
    /// The whole film's length, holds included
    #[arg(long, value_name = "SECONDS", value_parser = values::duration, allow_negative_numbers = true)]
    pub(crate) duration: Option<Duration>,

    /// Generations a second; a slow film cross-fades, and a fast one skips [default: to fill
    /// --duration; else one a frame]
    #[arg(long, value_name = "G", value_parser = values::speed, allow_negative_numbers = true)]
    pub(crate) speed: Option<f64>,

    /// Frames a second [default: 10 forwards, 5 backwards; with --duration or --speed, 30, or 25 in a
    /// GIF or APNG]
    #[arg(long, value_parser = values::frame_rate, allow_negative_numbers = true)]
    pub(crate) fps: Option<f64>,

    /// How much longer the film holds the target, or the last generation of a run [default: for a
    /// target 2, or 30% of --duration; else 0]
    #[arg(long, value_name = "SECONDS", value_parser = values::pause, allow_negative_numbers = true)]
    pub(crate) pause: Option<Duration>,

    /// After the target: dissolve (go on, and loop), stay (end on it) or rewind (play backwards to
    /// the start) [default: dissolve]
    #[arg(long)]
    pub(crate) ending: Option<Ending>,

    /// What is in view: all (the whole history), target, follow (move with the cells), or a region of
    /// cells as X,Y,WxH [default: all]
    #[arg(long, allow_hyphen_values = true)]
    pub(crate) camera: Option<Camera>,

    /// Cells that die fade out over this many generations [default: 4 if given alone]
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "4")]
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(Animation::MAX_TRAILS)))]
    trails: Option<u32>,
}

impl Film {
    /// `animation`, with whatever the options override. The pause is left to the caller, who knows
    /// the target.
    pub(crate) fn apply(&self, mut animation: Animation) -> Animation {
        animation = self.duration.into_iter().fold(animation, Animation::duration);
        animation = self.speed.into_iter().fold(animation, Animation::speed);
        animation = self.fps.into_iter().fold(animation, Animation::fps);
        animation = self.ending.into_iter().fold(animation, Animation::ending);
        animation = self.camera.into_iter().fold(animation, Animation::camera);
        self.trails.into_iter().fold(animation, Animation::trails)
    }

    /// Whether frames come at a steady rate, and not one for each generation.
    pub(crate) fn is_timed(&self) -> bool {
        self.duration.is_some() || self.speed.is_some()
    }

    /// For output that has no animation.
    pub(crate) fn warn_all_unused(&self) {
        let options = [
            ("--trails", self.trails.is_some()),
            ("--fps", self.fps.is_some()),
            ("--pause", self.pause.is_some()),
            ("--duration", self.duration.is_some()),
            ("--speed", self.speed.is_some()),
            ("--ending", self.ending.is_some()),
            ("--camera", self.camera.is_some()),
        ];
        warn_unused(&options, NO_ANIMATION);
    }
}
