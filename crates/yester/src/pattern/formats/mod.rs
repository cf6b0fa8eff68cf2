//! The formats of file: one reader for each, and a writer for those that users exchange.
//!
//! Each module depends only on those before it:
//!
//! 1. `format` lists the formats. `gzip` and `text` turn bytes into text, and `value` reads one
//!    cell.
//! 2. `context` collects the cells and warnings of the file that is being read.
//! 3. `stated_rule`, `extension`, `metadata`, `golly` and `cells_only` serve several formats.
//! 4. Each format has a module. `ascii_art` comes first, since others use its marks, and `rows`
//!    comes before `json`.
//! 5. `recognise` tells the format of a text, `size_lines` skips a size above a grid, and `repair`
//!    mends a text that has failed.
//! 6. `reader` and `writer` are the ways in.

pub(crate) mod apgcode;
mod ascii_art;
mod cells_only;
mod context;
mod dblife;
mod extension;
mod format;
mod golly;
mod gzip;
mod json;
mod life;
mod macrocell;
mod mcell;
mod metadata;
mod npy;
mod pbm;
mod plaintext;
mod reader;
mod recognise;
mod repair;
mod rle;
mod rows;
mod sheet;
mod size_lines;
mod stated_rule;
mod text;
mod value;
mod writer;

pub use self::format::Format;
pub(crate) use self::npy::preamble as npy_preamble;
pub use self::reader::{Loaded, Reader};
#[cfg(feature = "media")]
pub(crate) use self::writer::gzipped;
#[cfg(feature = "search")]
pub(crate) use text::parse_text;
