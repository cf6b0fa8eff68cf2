//! An evolution as a sequence of frames.
//!
//! Its [`timing`] gives a [`schedule`]: what each frame shows, and for how long. The generations
//! that this needs are its *stops*. A [`replay`] steps through them twice, first for the [`camera`]
//! to choose the view and then to draw the [`frames`], so only a few are in memory at once.

mod animation;
mod camera;
mod encode;
mod encoder;
mod frame;
mod frames;
mod indices;
mod replay;
mod schedule;
#[cfg(test)]
mod tests;
mod timing;
mod video;

pub use animation::Animation;
pub use camera::Camera;
pub use encoder::Video;
pub use frame::Frame;
pub use frames::Frames;
pub use timing::Ending;
