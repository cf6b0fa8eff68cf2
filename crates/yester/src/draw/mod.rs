//! Patterns as stills and animations.
//!
//! A [`style`] says how cells look. A [`layout`] turns cells into pixels, or a [`density`] view
//! squares of them. A [`canvas`] fits either into a size, and a [`painter`] adds trails, cross-fades
//! and [`light`] to make a [`picture`]. A [`still`] is one picture, and a [`film`] many.

mod canvas;
mod chart;
mod density;
mod film;
mod layout;
mod light;
mod painter;
mod palette;
mod picture;
mod png_writer;
mod still;
mod stretch;
mod style;
#[cfg(test)]
mod tests;
mod tiling;

pub use film::{Animation, Camera, Ending, Frame, Frames, Video};
pub use palette::{Colour, Palette};
pub use style::{CellShape, Style};
pub(crate) use tiling::Tiling;
