//! Where in a tile of a silhouette the visits are needed.
//!
//! Most of such a board only has to end empty, which takes a few passes. So once it does, it gets few
//! visits, and the rest go to the shape and to stray cells.

use super::history::History;
use crate::board::Rect;

/// In cells. A place is busy if its square of this side, or one next to that, has any work left.
const SQUARE: i64 = 8;

#[derive(Default)]
pub(super) struct Focus {
    rect: Rect,
    /// For each cell of the rectangle, whether it lies outside the shape.
    outside: Vec<bool>,
    /// For each square, with a border of one.
    busy: Vec<bool>,
}

impl Focus {
    /// `wanted` and `last` are the densities and the last generation over `rect`.
    pub(super) fn new(rect: Rect, wanted: &[f32], last: &History) -> Self {
        let outside = wanted.iter().map(|&density| density <= 0.0).collect();
        let mut focus = Self { rect, outside, busy: Vec::new() };
        focus.busy = vec![false; focus.square(rect.right() + SQUARE, rect.bottom() + SQUARE) + 1];
        for (x, y) in rect.cells() {
            if !focus.is_outside(x, y) || last.onward(0, x, y)[0] != 0 {
                let square = focus.square(x, y);
                focus.busy[square] = true;
            }
        }
        focus
    }

    fn square(&self, x: i64, y: i64) -> usize {
        let (column, row) =
            ((x - self.rect.x + SQUARE) / SQUARE, (y - self.rect.y + SQUARE) / SQUARE);
        (row * (self.rect.width / SQUARE + 3) + column) as usize
    }

    #[inline(always)]
    pub(super) fn is_outside(&self, x: i64, y: i64) -> bool {
        self.outside[((y - self.rect.y) * self.rect.width + x - self.rect.x) as usize]
    }

    pub(super) fn is_busy(&self, x: i64, y: i64) -> bool {
        let mut around = Rect::new(-1, -1, 3, 3).cells();
        around.any(|(dx, dy)| self.busy[self.square(x + dx * SQUARE, y + dy * SQUARE)])
    }
}
