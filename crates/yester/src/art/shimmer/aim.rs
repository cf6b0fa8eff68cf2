//! What a pass of the annealing aims at.

use super::densities::Densities;
use crate::board::Rect;
use crate::{Edges, Pattern};

#[derive(Clone, Copy)]
pub(super) enum Aim<'a> {
    /// The last generation of this one of a picture's boards has its tones.
    Tones(&'a Densities, usize),
    /// The last generation stays exactly as it is, and the start becomes noise of this density.
    /// With `lasts`, that lives as long as it can.
    #[cfg_attr(not(feature = "search"), allow(dead_code))]
    Noise { density: f32, lasts: bool },
}

impl Aim<'_> {
    /// How many live cells the start should have in a small rectangle.
    pub(super) fn start_population(self, rect: Rect, start: &Pattern) -> f32 {
        let inside = if start.edges == Edges::Wrap { rect } else { rect.intersection(start.frame) };
        let outside = if start.edges == Edges::Live { rect.area() - inside.area() } else { 0 };
        let density = match self {
            Self::Tones(densities, board) => {
                let (x, y) = (inside.x + inside.width / 2, inside.y + inside.height / 2);
                densities.start_density(board, x, y)
            }
            Self::Noise { density, .. } => density,
        };
        density * inside.area() as f32 + outside as f32
    }
}
