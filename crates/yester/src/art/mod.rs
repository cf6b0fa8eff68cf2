//! Pictures as targets: text, QR codes, photographs that emerge from noise, and noise that
//! dies away around a target.

mod board;
#[cfg(feature = "search")]
mod qr;
mod shimmer;
#[cfg(feature = "search")]
mod surround;
mod text;

#[cfg(feature = "search")]
pub use qr::{QrOutcome, QrSearch, QrStart, QrState};
pub use shimmer::{PhotoSearch, PhotoState, Portrait};
#[cfg(feature = "search")]
pub use surround::{Surround, Surrounded};
pub use text::{Align, Font, Text};
