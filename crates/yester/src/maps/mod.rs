//! Maps for games: an automaton grows walls, and then the floor is made fit to play on.
//!
//! A majority vote smooths random noise into caves, as in Johnson, Yannakakis and Togelius,
//! "Cellular automata for real-time generation of infinite cave levels" (2010). That alone leaves
//! specks, sealed rooms and any amount of floor, so [`growing`] takes a [`recipe`] through these stages:
//!
//! 1. [`constraints`] finds where floor may and must be, from the border, the [`masks`] and the
//!    [`footprint`] that must fit through every passage.
//! 2. [`automaton`] steps [`noise`] into walls.
//! 3. [`specks`] removes the [`regions`] that are too small, and [`tunnels`] joins the rest.
//! 4. [`floor_range`] repeats 2 and 3 with other fills until the amount of floor is right.
//! 5. [`walk`] finds the entrance and the exit of the finished [`map`].
//! 6. [`layers`] adds what a game draws it with.
//!
//! In an endless [`world`], a [`lattice`] bounds the tunnels, and a [`sample`] stands for the whole.
//!
//! A seed gives the same map on every platform and in every release. So all of this is in integers or
//! in the basic operations of IEEE 754, nothing depends on the order of a hash table, and no constant or order of operations may change.
//! A new look needs a new preset or option.

mod automaton;
mod constraints;
mod floor_range;
mod footprint;
mod growing;
mod lattice;
mod layers;
mod limits;
mod map;
mod masks;
mod noise;
mod numbers;
#[cfg(feature = "media")]
mod picture;
mod preset;
mod recipe;
mod regions;
mod sample;
mod specks;
#[cfg(test)]
mod tests;
#[cfg(feature = "media")]
mod tiled;
mod tunnels;
mod walk;
mod world;

pub use layers::{Layer, Terrain};
pub use map::Map;
pub use preset::Preset;
pub use recipe::MapRecipe;
pub use regions::Region;
#[cfg(feature = "media")]
pub use tiled::Tiled;
