//! Pictures as targets.
//!
//! [`text`] and `qr` make patterns. A [`subject`] is a picture's tones, which [`shimmer`] has emerge
//! from noise and [`still_life`] holds for ever. `surround` hides an exact start in noise, and
//! [`gliders`] print any bitmap.

mod board;
mod gliders;
#[cfg(feature = "search")]
mod qr;
mod shimmer;
mod still_life;
mod subject;
#[cfg(feature = "search")]
mod surround;
mod text;
mod tiling;

pub use gliders::{GliderPrinter, Print, Slide};
#[cfg(feature = "search")]
pub use qr::{QrOutcome, QrSearch, QrStart, QrState};
pub use shimmer::{PhotoSearch, PhotoState, Portrait};
pub use still_life::{Collapse, StillLife, StillLifeState};
#[cfg(feature = "search")]
pub use surround::{Surround, Surrounded};
pub use text::{Align, Font, Text};
