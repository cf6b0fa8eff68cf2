//! Recipes that look good.

use std::fmt;
use std::str::FromStr;

use super::specks::Specks;
use super::tunnels::Tunnels;
use crate::{Error, Result};

/// A kind of map. It parses from its name in lower case, with hyphens between words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Preset {
    /// Chambers and passages.
    #[default]
    Caves,
    /// Wide, smooth halls.
    Caverns,
    /// Narrow passages that wind and branch.
    Tunnels,
    /// Land, which is floor, in a sea of wall, with sandbars between.
    Islands,
    /// Straight corridors, as wide as the least passage width.
    Maze,
    /// Clearings among thickets and single trees.
    Forest,
    /// Caves on hexagons.
    HexCaves,
}

/// What a preset sets.
pub(super) struct Defaults {
    name: &'static str,
    pub(super) fill: f64,
    pub(super) passes: &'static [(&'static str, u64)],
    /// The percentages of the allowed area that the floor should take. Few maps miss them unless
    /// small.
    pub(super) floor: (u64, u64),
    pub(super) specks: Specks,
    pub(super) tunnels: Tunnels,
    /// Whether most of its endless world's floor is one region, without tunnels.
    pub(super) percolates: bool,
}

/// A cell becomes what most of its 3×3 block is.
const SMOOTHING: &str = "B5678/S45678";

const CAVES: Defaults = Defaults {
    name: "caves",
    fill: 0.49,
    passes: &[(SMOOTHING, 5)],
    floor: (38, 62),
    specks: Specks { floor: 12, wall: 4 },
    tunnels: Tunnels::Winding,
    percolates: true,
};

impl Preset {
    /// Every preset.
    pub const ALL: &[Self] = &[
        Self::Caves,
        Self::Caverns,
        Self::Tunnels,
        Self::Islands,
        Self::Maze,
        Self::Forest,
        Self::HexCaves,
    ];

    pub(super) fn defaults(self) -> Defaults {
        match self {
            Self::Caves => CAVES,
            Self::Caverns => Defaults { name: "caverns", passes: &[("M,2/12-/13-", 4)], ..CAVES },
            Self::Tunnels => Defaults {
                name: "tunnels",
                fill: 0.585,
                passes: &[(SMOOTHING, 3)],
                floor: (20, 36),
                specks: Specks { floor: 6, wall: 4 },
                percolates: false,
                ..CAVES
            },
            Self::Islands => Defaults {
                name: "islands",
                fill: 0.52,
                passes: &[("B3678/S34678", 80), (SMOOTHING, 1)],
                floor: (25, 45),
                percolates: false,
                ..CAVES
            },
            Self::Maze => Defaults {
                name: "maze",
                fill: 0.3,
                passes: &[("B3/S1234", 60)],
                floor: (30, 70),
                specks: Specks { floor: 2, wall: 0 },
                tunnels: Tunnels::Short,
                percolates: false,
            },
            Self::Forest => Defaults {
                name: "forest",
                fill: 0.44,
                passes: &[("B5678/S0145678", 3)],
                floor: (50, 70),
                specks: Specks { floor: 6, wall: 0 },
                ..CAVES
            },
            Self::HexCaves => {
                Defaults { name: "hex-caves", passes: &[("B456/S3456H", 4)], ..CAVES }
            }
        }
    }
}

impl fmt::Display for Preset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.defaults().name)
    }
}

/// The singular and the plural are both taken.
impl FromStr for Preset {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let key = |name: &str| {
            name.to_ascii_lowercase().replace(['-', '_', ' '], "").trim_end_matches('s').to_owned()
        };
        Self::ALL.iter().copied().find(|it| key(it.defaults().name) == key(text)).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|it| it.defaults().name).collect();
            Error::Invalid(format!("the presets are {}; there is no {text:?}", names.join(", ")))
        })
    }
}
