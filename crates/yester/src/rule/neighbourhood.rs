//! The shapes of neighbourhood.

use std::fmt;

/// Which cells within the radius `r` are neighbours. The centre never is.
///
/// x grows to the right and y downward. A shape prints and parses in lower case, with hyphens between words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Neighbourhood {
    /// The whole square.
    Moore,
    /// The diamond `|dx| + |dy| <= r`.
    VonNeumann,
    /// The hexagon `|dx + dy| <= r`, without the north-west and south-east corners: `H,r/…/…`.
    Hexagonal,
    /// Its mirror image `|dx - dy| <= r`, which Golly uses: `B…/S…H` and `NH`.
    GollyHexagonal,
    /// `dx² + dy² <= r² + r`: `NC`.
    Circular,
    /// `dx² + dy² <= r²`: `N2`.
    Euclidean,
    /// The cell's row and column: `N+`.
    Cross,
    /// Its two diagonals: `NX`.
    Saltire,
    /// The cross and the saltire: `N*`.
    Star,
    /// The two rows and two columns next to the cell: `N#`.
    Hash,
    /// `dx + dy` is odd: `NB`.
    Checkerboard,
    /// `dx + dy` is even: `ND`.
    AlignedCheckerboard,
    /// The three lines to the corners of Golly's hexagon: `NA`.
    Asterisk,
    /// Three arms, to the north, the west and the south-east: `N3`.
    Tripod,
}

impl Neighbourhood {
    pub(crate) const ALL: [Self; 14] = [
        Self::Moore,
        Self::VonNeumann,
        Self::Hexagonal,
        Self::GollyHexagonal,
        Self::Circular,
        Self::Euclidean,
        Self::Cross,
        Self::Saltire,
        Self::Star,
        Self::Hash,
        Self::Checkerboard,
        Self::AlignedCheckerboard,
        Self::Asterisk,
        Self::Tripod,
    ];

    /// From this radius on, no two shapes have the same cells.
    pub(super) const DISTINCT_RADIUS: u32 = 3;

    /// Whether the cell `dx` to the right and `dy` below is a neighbour at this radius.
    #[inline]
    pub fn contains(self, radius: u32, dx: i64, dy: i64) -> bool {
        if !(1..=radius.into()).contains(&dx.unsigned_abs().max(dy.unsigned_abs())) {
            return false;
        }
        let (r, across, down) = (i64::from(radius), dx.abs(), dy.abs());
        let square = |n: i64| i128::from(n).pow(2);
        match self {
            Self::Moore => true,
            Self::VonNeumann => across + down <= r,
            Self::Hexagonal => (dx + dy).abs() <= r,
            Self::GollyHexagonal => (dx - dy).abs() <= r,
            Self::Circular => square(dx) + square(dy) <= square(r) + i128::from(r),
            Self::Euclidean => square(dx) + square(dy) <= square(r),
            Self::Cross => dx == 0 || dy == 0,
            Self::Saltire => across == down,
            Self::Star => dx == 0 || dy == 0 || across == down,
            Self::Hash => across == 1 || down == 1,
            Self::Checkerboard => (dx + dy) % 2 != 0,
            Self::AlignedCheckerboard => (dx + dy) % 2 == 0,
            Self::Asterisk => dx == 0 || dy == 0 || dx == dy,
            Self::Tripod => dx.max(dy) == 0 || (dx == dy && dx > 0),
        }
    }

    pub(crate) fn offsets(self, radius: u32) -> impl Iterator<Item = (i64, i64)> + Clone {
        let r = i64::from(radius);
        (-r..=r)
            .flat_map(move |dy| (-r..=r).map(move |dx| (dx, dy)))
            .filter(move |&(dx, dy)| self.contains(radius, dx, dy))
    }

    pub(crate) fn size(self, r: u32) -> u32 {
        let disc = |bound: u32| 4 * (1..=r).map(|dy| (bound - dy * dy).isqrt() + 1).sum::<u32>();
        match self {
            Self::Moore => 4 * r * (r + 1),
            Self::VonNeumann | Self::Checkerboard | Self::AlignedCheckerboard => 2 * r * (r + 1),
            Self::Hexagonal | Self::GollyHexagonal => 3 * r * (r + 1),
            Self::Circular => disc(r * r + r),
            Self::Euclidean => disc(r * r),
            Self::Cross | Self::Saltire => 4 * r,
            Self::Star | Self::Hash => 8 * r,
            Self::Asterisk => 6 * r,
            Self::Tripod => 3 * r,
        }
    }

    /// The first shape that has the same cells at this radius.
    pub(super) fn simplest(self, radius: u32) -> Self {
        let is_same = |other: &Self| {
            radius < Self::DISTINCT_RADIUS && other.offsets(radius).eq(self.offsets(radius))
        };
        Self::ALL.into_iter().find(is_same).unwrap_or(self)
    }

    /// Where the cells stand for hexagons: the half cells by which a row lies to the right of the
    /// one above. For squares it is 0.
    pub(crate) fn lean(self) -> i64 {
        match self {
            Self::Hexagonal => 1,
            Self::GollyHexagonal | Self::Asterisk | Self::Tripod => -1,
            _ => 0,
        }
    }
}

impl fmt::Display for Neighbourhood {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Moore => "moore",
            Self::VonNeumann => "von-neumann",
            Self::Hexagonal => "hexagonal",
            Self::GollyHexagonal => "golly-hexagonal",
            Self::Circular => "circular",
            Self::Euclidean => "euclidean",
            Self::Cross => "cross",
            Self::Saltire => "saltire",
            Self::Star => "star",
            Self::Hash => "hash",
            Self::Checkerboard => "checkerboard",
            Self::AlignedCheckerboard => "aligned-checkerboard",
            Self::Asterisk => "asterisk",
            Self::Tripod => "tripod",
        })
    }
}

impl std::str::FromStr for Neighbourhood {
    type Err = crate::Error;

    fn from_str(text: &str) -> crate::Result<Self> {
        crate::named::find(&Self::ALL, "neighbourhoods", text)
    }
}
