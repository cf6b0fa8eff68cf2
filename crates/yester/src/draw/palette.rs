//! Colours, and the themes that are made of them.

use std::fmt;
use std::str::FromStr;

use crate::{Error, Result};

/// Red, green and blue. It parses from `#rrggbb` or `#rgb`, with or without the `#`, and from
/// `black` and `white`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour(pub(crate) [u8; 3]);

impl Colour {
    const BLACK: Self = Self::from_hex(0x000000);
    const WHITE: Self = Self::from_hex(0xFFFFFF);

    /// The colour with these parts.
    pub const fn from_rgb(rgb: [u8; 3]) -> Self {
        Self(rgb)
    }

    /// Its red, green and blue.
    pub const fn to_rgb(self) -> [u8; 3] {
        self.0
    }

    pub(crate) const fn from_hex(hex: u32) -> Self {
        let [_, red, green, blue] = hex.to_be_bytes();
        Self([red, green, blue])
    }

    fn brightness(self) -> f32 {
        self.0
            .iter()
            .zip([0.299, 0.587, 0.114])
            .map(|(&part, weight)| f32::from(part) * weight)
            .sum()
    }

    /// Black or white, whichever it stands out from more.
    fn contrast(self) -> Self {
        if self.brightness() < 128.0 { Self::WHITE } else { Self::BLACK }
    }

    pub(crate) fn towards(self, other: Self, share: f32) -> Self {
        let mix = |from: f32, to: f32| (from + (to - from) * share).round() as u8;
        Self([0, 1, 2].map(|at| mix(self.0[at].into(), other.0[at].into())))
    }
}

/// As `#rrggbb`.
impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

impl FromStr for Colour {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = text.trim().to_ascii_lowercase();
        let hex = name.strip_prefix('#').unwrap_or(&name);
        let digits: Option<Vec<_>> =
            hex.chars().map(|c| c.to_digit(16).map(|digit| digit as u8)).collect();
        match (name.as_str(), digits.as_deref()) {
            ("black", _) => Ok(Self::BLACK),
            ("white", _) => Ok(Self::WHITE),
            (_, Some(&[red, green, blue])) => Ok(Self([red, green, blue].map(|digit| 17 * digit))),
            (_, Some(pairs @ &[_, _, _, _, _, _])) => {
                Ok(Self([0, 2, 4].map(|at| 16 * pairs[at] + pairs[at + 1])))
            }
            _ => Err(Error::Invalid(format!(
                "a colour is like #ffcc00 or #fc0, or is black or white, not {text:?}"
            ))),
        }
    }
}

/// The colours of a picture.
///
/// It parses from the name of a theme (`night`, `ember`, `phosphor`, `silver`, `paper`, `ink`, `mono`),
/// or from two or three [`Colour`]s with commas between: live cells, dead cells and, if given, the
/// target. In place of the second, or after a theme, `transparent` leaves out the background.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Palette {
    /// Live cells.
    pub live: Colour,
    /// Dead cells.
    pub dead: Colour,
    /// Live cells in the frame that an animation holds.
    pub target: Colour,
    /// Whether dead cells are left out. Their colour is then the one that the picture is meant to
    /// lie on.
    pub is_transparent: bool,
}

const NAMED: [(&str, Palette); 7] = [
    ("night", Palette::NIGHT),
    ("ember", Palette::from_hex(0xFF8A4C, 0x170A0E, 0xFFF1D6)),
    ("phosphor", Palette::from_hex(0x2FBF71, 0x04110A, 0xC8FFD9)),
    ("silver", Palette::from_hex(0xB9C6DC, 0x0C0E16, 0xFFF3DE)),
    ("paper", Palette::from_hex(0x33415C, 0xFAF6EE, 0xC2410C)),
    ("ink", Palette::INK),
    ("mono", Palette::MONO),
];

/// How far the freshest trail is from dead towards live. Under a half, it cannot be taken for live.
const TRAIL: f32 = 0.36;

impl Palette {
    pub(super) const NIGHT: Self = Self::from_hex(0x7DD3FC, 0x0B1020, 0xFFD166);
    pub(crate) const INK: Self = Self::from_hex(0x2F5BA8, 0xFFFFFF, 0x0A0F1E);
    pub(crate) const LIGHT: Self = Self::new(Colour::WHITE, Colour::BLACK);
    pub(super) const MONO: Self = Self::new(Colour::BLACK, Colour::WHITE);

    /// Two colours; the target looks like any other frame.
    pub const fn new(live: Colour, dead: Colour) -> Self {
        Self { live, dead, target: live, is_transparent: false }
    }

    /// Whether the target is darker than the ground, as ink is on paper.
    pub fn is_dark_on_light(&self) -> bool {
        self.target.brightness() < self.dead.brightness()
    }

    /// How far each shade is from dead towards live: dead, live, the target, and then those of a
    /// trail from the freshest.
    pub(super) fn shares(trails: u32) -> Vec<f32> {
        let faded = (1..=trails).rev().map(|left| TRAIL * (left as f32 / trails as f32).powf(1.5));
        [0.0, 1.0, 1.0].into_iter().chain(faded).collect()
    }

    /// The colours that are so far from dead towards live.
    pub(super) fn table(self, shares: &[f32]) -> Vec<Colour> {
        shares.iter().map(|&share| self.dead.towards(self.live, share)).collect()
    }

    const fn from_hex(live: u32, dead: u32, target: u32) -> Self {
        Self {
            live: Colour::from_hex(live),
            dead: Colour::from_hex(dead),
            target: Colour::from_hex(target),
            is_transparent: false,
        }
    }
}

impl FromStr for Palette {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parts: Vec<_> = text.split(',').collect();
        let theme = NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(parts[0]));
        let is_transparent =
            parts.get(1).is_some_and(|dead| dead.trim().eq_ignore_ascii_case("transparent"));
        let palette = match (theme, &parts[..]) {
            (Some(&(_, palette)), _) if parts.len() == 1 + usize::from(is_transparent) => palette,
            (_, &[live, dead, ref target @ ..]) if target.len() <= 1 => {
                let (live, target) = (live.parse()?, target.first().unwrap_or(&live).parse()?);
                let dead = match is_transparent {
                    true => Colour::contrast(target),
                    false => dead.parse()?,
                };
                Self { target, ..Self::new(live, dead) }
            }
            _ => {
                return Err(Error::Invalid(format!(
                    "colours are {}, or LIVE,DEAD[,TARGET] as in #fff,#000,#fc0, not {text:?}",
                    NAMED.map(|(name, _)| name).join(", ")
                )));
            }
        };
        if !is_transparent && [palette.live, palette.target].contains(&palette.dead) {
            return Err(Error::Invalid("live and dead cells need different colours".into()));
        }
        Ok(Self { is_transparent, ..palette })
    }
}
