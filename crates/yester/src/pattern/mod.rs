//! What a file holds, with one reader and one writer for each format.
//!
//! Each module depends only on those before it:
//!
//! 1. `coordinates` limits the plane, and `signature` tells a binary file by its first bytes.
//! 2. `tree` is a quadtree, and `cells` a set of cells that is either that or a grid.
//! 3. `assembler` and `cell_buffer` collect cells that arrive in any order, and `marks` are those
//!    that Golly annotates.
//! 4. `definition` is [`Pattern`], `spec` a rule with a board's size, and `symmetry` one of a
//!    rectangle's.
//! 5. `transform`, `solid` and `overview` are operations on a pattern.
//! 6. `image` and `formats` read and write files.
//! 7. `classics` are the patterns that are built in.

mod assembler;
mod cell_buffer;
mod cells;
mod classics;
mod coordinates;
mod definition;
mod formats;
#[cfg(feature = "media")]
mod image;
mod marks;
mod overview;
mod signature;
mod solid;
mod spec;
mod symmetry;
#[cfg(test)]
mod tests;
mod transform;
pub(crate) mod tree;

pub(crate) use assembler::Assembler;
pub(crate) use cells::Cells;
pub use classics::Classic;
pub(crate) use coordinates::{MAX_COORDINATE, require_near};
pub use definition::Pattern;
#[cfg(feature = "media")]
pub(crate) use formats::gzipped;
#[cfg(feature = "search")]
pub(crate) use formats::parse_text;
pub use formats::{Format, Loaded, Reader};
pub(crate) use formats::{apgcode, npy_preamble};
#[cfg(feature = "media")]
pub use image::Image;
pub use overview::Overview;
pub use spec::RuleSpec;
pub use symmetry::Symmetry;
pub use transform::Mirror;
