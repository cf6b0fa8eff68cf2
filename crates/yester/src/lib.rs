//! A cellular-automaton engine that runs time both ways.
//!
//! Forwards, it steps Conway's Life and any other two-state rule. A [`Rule`] steps
//! a [`Board`], which is finite, or a [`Universe`], which is not. A [`Pattern`] is what a file
//! holds: cells, with their rule and edges.
//!
//! ```
//! use yester::{Edges, Rule};
//!
//! let mut rows = [[0, 1, 0], [0, 0, 1], [1, 1, 1], [0, 0, 0]];
//! yester::step_rows(&mut rows, &Rule::LIFE, Edges::Dead, 1)?;
//! assert_eq!(rows, [[0, 0, 0], [1, 0, 1], [0, 1, 1], [0, 1, 0]]);
//! # Ok::<(), yester::Error>(())
//! ```
//!
//! Backwards, a `Search` finds a start that evolves into a pattern, or proves that none does.
//! A `Find` seeks still lifes, oscillators and spaceships, and [`Soups`] counts those that arise by
//! chance. A [`MapRecipe`] grows caves, islands and mazes for games. The [`session`] module has what front
//! ends share.
//!
//! # Features
//!
//! All are on by default. Without `sat` the crate is pure Rust.
//!
//! - `search`: the search backwards, with a SAT solver in Rust.
//! - `sat`: the same with CaDiCaL, which is faster on hard proofs and needs a C++ compiler. With MSVC
//!   and in WebAssembly, where CaDiCaL does not build, it is just `search`.
//! - `media`: images, text and photographs as targets; stills and animations. With `search`, QR codes.

#[cfg(feature = "media")]
mod art;
#[cfg(feature = "media")]
mod blur;
mod board;
#[cfg(any(feature = "search", feature = "media"))]
mod chance;
mod control;
mod cursor;
#[cfg(feature = "media")]
mod draw;
mod engine;
mod error;
mod forward;
mod json_stream;
mod machine;
mod maps;
mod named;
mod parallel;
mod pattern;
#[cfg(any(feature = "search", feature = "media"))]
mod resume;
#[cfg(feature = "search")]
mod reverse;
mod rule;
mod seed;
pub mod session;
mod simd;
#[cfg(test)]
mod testing;

#[cfg(feature = "media")]
pub use art::{
    Align, Collapse, Font, GliderPrinter, PhotoSearch, PhotoState, Portrait, Print, Slide,
    StillLife, StillLifeState, Text,
};
#[cfg(all(feature = "search", feature = "media"))]
pub use art::{QrOutcome, QrSearch, QrStart, QrState, Surround, Surrounded};
pub use board::{Board, Cell, Edges};
pub use control::{Cancel, Control, Progress};
#[cfg(feature = "media")]
pub use draw::{
    Animation, Camera, CellShape, Colour, Ending, Frame, Frames, Palette, Style, Video,
};
pub use engine::Engine;
pub use error::{Error, ParseError, Result, Warning};
pub use forward::{
    AshObject, Behaviour, Fate, Populations, Settled, SoupCensus, Soups, Universe, Unsettled,
    instruction_set, step_rows,
};
#[cfg(feature = "media")]
pub use maps::Tiled;
pub use maps::{Layer, Map, MapRecipe, Preset, Region, Terrain};
#[cfg(feature = "media")]
pub use pattern::Image;
pub use pattern::{Classic, Format, Loaded, Mirror, Overview, Pattern, Reader, RuleSpec, Symmetry};
#[cfg(any(feature = "search", feature = "media"))]
pub use resume::{Checkpoint, Resumable};
#[cfg(feature = "search")]
pub use reverse::{
    Approximate, BUILT_IN_SOLVER, Census, CountState, Encoding, Find, FindState, FormulaSize,
    Found, GaveUp, Grids, Impossible, Lead, Limits, Outcome, Outside, Race, Search, SearchState,
};
pub use rule::{Counts, Neighbourhood, Notation, Rule, RuleRange};
pub use seed::parse_seed;

/// Keeps the manual's example true.
#[cfg(all(doctest, feature = "search", feature = "media"))]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Manual;
