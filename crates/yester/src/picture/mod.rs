//! Text, photographs and QR codes as targets; stills and animations as output.

mod draw;
mod photo;
#[cfg(feature = "sat")]
mod qr;
mod text;

pub(crate) use draw::Tiling;
pub use draw::{Animation, CellShape, Colour, Frame, Palette, Style};
pub use photo::{PhotoSearch, Portrait};
#[cfg(feature = "sat")]
pub use qr::{QrOutcome, QrSearch, QrStart};
pub use text::{Align, Font, Text};
