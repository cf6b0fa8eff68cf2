//! How an animation looks unless the user says otherwise.

use std::time::Duration;

use crate::{Animation, Camera, Style};

/// Modules of empty ground around a QR code, as its standard asks.
const QUIET_ZONE: u32 = 4;

/// The usual options of an animation. Colours and shapes are the names that a user would type.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AnimationDefaults {
    /// Frames a second, unless the film has a speed or a duration.
    pub fps: f64,
    /// How much longer than any other frame a target is held.
    pub pause: Duration,
    /// Generations that are shown after the target.
    pub after: u64,
    /// The name of a [`Palette`](crate::Palette).
    pub colours: Option<&'static str>,
    /// The name of a [`CellShape`](crate::CellShape).
    pub shape: Option<&'static str>,
    /// Empty cells around the picture.
    pub border: Option<u32>,
    /// The [softness](Style::softness).
    pub softness: f64,
    /// The picture's width and height.
    pub canvas: Option<(u32, u32)>,
    /// The [glow](Style::glow).
    pub glow: f64,
    /// The side of the square that is drawn for each [block](Style::blocks).
    pub blocks: Option<u32>,
    /// The film's length, unless it has a speed.
    pub duration: Option<Duration>,
    /// What is in view.
    pub camera: Camera,
    /// The [trails](Animation::trails).
    pub trails: u32,
}

impl AnimationDefaults {
    /// For a pattern that is run forwards.
    pub const RUN: Self = Self {
        fps: 10.0,
        pause: Animation::USUAL_PAUSE,
        after: 0,
        colours: None,
        shape: None,
        border: None,
        softness: 0.0,
        canvas: None,
        glow: 0.0,
        blocks: None,
        duration: None,
        camera: Camera::All,
        trails: 0,
    };

    /// For a start that a search has found. It has few generations, so they pass more slowly.
    pub const START: Self = Self { fps: 5.0, after: 16, ..Self::RUN };

    /// For a start that is noise all over its board. It would lean if its cells were hexagons.
    pub const NOISE: Self = Self { shape: Some("square"), ..Self::START };

    /// For a photograph. Its features show only once the cells blur into tones.
    pub const PHOTO: Self = Self { colours: Some("silver"), softness: 1.7, ..Self::NOISE };

    /// For one in colour.
    pub const RGB: Self = Self { colours: Some("white,black"), softness: 2.0, ..Self::PHOTO };

    /// For a print, which has too many generations to give each a frame.
    pub const GLIDERS: Self = Self {
        glow: Style::USUAL_GLOW,
        blocks: Some(2),
        duration: Some(Duration::from_secs(10)),
        trails: 3,
        ..Self::RUN
    };

    /// For a still life, and its collapse. It has one colour, which does not change as it falls.
    pub const STILL_LIFE: Self = Self {
        after: 0,
        colours: Some("#fff3de,#0c0e16"),
        border: Some(0),
        softness: 1.0,
        duration: Some(Duration::from_secs(8)),
        ..Self::PHOTO
    };

    /// As [`START`](Self::START), in a style that suits the target. A QR code, which has a
    /// `module_size`, must scan.
    pub fn for_start(module_size: Option<u32>, is_photo: bool) -> Self {
        match module_size {
            Some(cells) => {
                let border = Some(QUIET_ZONE.saturating_mul(cells));
                Self { colours: Some("ink"), shape: Some("solid"), border, ..Self::START }
            }
            None if is_photo => Self::PHOTO,
            None => Self::START,
        }
    }

    /// The same for a user who gives cells a size, and so wants to see each as it is.
    #[must_use]
    pub fn for_sized_cells(self) -> Self {
        Self { softness: 0.0, canvas: None, ..self }
    }

    /// Those of them that are about a single picture. A name that is not known is left out.
    pub fn style(&self) -> Style {
        let mut style = Style::new().softness(self.softness).glow(self.glow);
        style = self.border.into_iter().fold(style, Style::border);
        style = self.blocks.into_iter().fold(style, Style::blocks);
        style = self.canvas.iter().fold(style, |it, &(width, height)| it.canvas(width, height));
        style = self.colours.iter().flat_map(|name| name.parse()).fold(style, Style::palette);
        self.shape.iter().flat_map(|name| name.parse()).fold(style, Style::shape)
    }
}
