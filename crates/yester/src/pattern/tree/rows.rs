//! Reading a tree row by row, in memory that depends only on its depth.

use std::ops::Range;

use super::{Node, Square, Tree};
use crate::board::Rect;

impl Tree {
    /// The first row from `y` down that has a live cell.
    pub(in crate::pattern) fn next_row(&self, y: i64) -> Option<i64> {
        let mut best = i64::MAX;
        self.lower_to_next_row(self.root(), y, &mut best);
        (best < i64::MAX).then_some(best)
    }

    fn lower_to_next_row(&self, square: Square, y: i64, best: &mut i64) {
        let bounds = self.bounds_of(square);
        if bounds.bottom() <= y || bounds.y.max(y) >= *best {
            return;
        }
        if bounds.y >= y {
            *best = bounds.y;
        } else if let Node::Block(block) = self.nodes[square.id as usize] {
            let below = block >> (8 * (y - square.corner.1 as i64));
            *best = (*best).min(y + i64::from(below.trailing_zeros() / 8));
        } else {
            self.quadrants(square).for_each(|part| self.lower_to_next_row(part, y, best));
        }
    }

    /// The columns of the live cells in row `y`, from the left.
    pub(in crate::pattern) fn row(&self, y: i64) -> impl Iterator<Item = i64> {
        self.blocks(Rect { y, height: 1, ..self.bounds() }).flat_map(move |(x, top, block)| {
            let byte = block.to_le_bytes()[(y - top) as usize];
            (0..8).filter(move |column| byte >> column & 1 == 1).map(move |column| x + column)
        })
    }

    /// The longest runs of live cells in row `y`, from the left.
    pub(in crate::pattern) fn runs(&self, y: i64) -> impl Iterator<Item = Range<i64>> {
        let mut columns = self.row(y).peekable();
        std::iter::from_fn(move || {
            let mut run = columns.next().map(|x| x..x + 1)?;
            while columns.next_if_eq(&run.end).is_some() {
                run.end += 1;
            }
            Some(run)
        })
    }
}
