//! The names of the layers.

use std::fmt;
use std::str::FromStr;

use crate::{Error, Result, named};

/// A number for each cell of a [`Map`](crate::Map). It parses from its name, such as `wall-distance`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layer {
    /// 1 for wall and 0 for floor. Every map has it.
    Walls,
    /// [`Map::terrain`](crate::Map::terrain).
    Terrain,
    /// [`Map::autotile`](crate::Map::autotile).
    Autotile,
    /// [`Map::wall_distance`](crate::Map::wall_distance).
    WallDistance,
    /// [`Map::entrance_distance`](crate::Map::entrance_distance).
    EntranceDistance,
}

impl Layer {
    /// Every layer.
    pub const ALL: &[Self] =
        &[Self::Walls, Self::Terrain, Self::Autotile, Self::WallDistance, Self::EntranceDistance];
}

impl fmt::Display for Layer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Walls => "walls",
            Self::Terrain => "terrain",
            Self::Autotile => "autotile",
            Self::WallDistance => "wall-distance",
            Self::EntranceDistance => "entrance-distance",
        })
    }
}

impl FromStr for Layer {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        named::find(Self::ALL, "layers", &text.replace('_', "-"))
    }
}
