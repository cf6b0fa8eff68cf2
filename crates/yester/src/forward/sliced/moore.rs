//! The counts of a Moore neighbourhood, which needs less of the halo than other shapes do.
//!
//! At a large radius the halo is several times the size of the tiles, and most of it is corners. They would
//! not fit in the L2 cache, and so are never stored. A column beside the tiles gets its ends as it is read.

use super::layout::Layout;
use super::seams::Seams;
use super::sums::{add, add_down, inverted, with_line};
use crate::forward::kernel::lanes::Lanes;

pub(super) struct Moore<L: Lanes, const DELTA: usize> {
    lanes: L,
    layout: Layout,
    seams: Seams<L>,
    /// A sum for each row that the first column of counts reads.
    rows: Vec<[L::Vector; DELTA]>,
    /// Room for the column that enters, and the one that leaves.
    columns: [Vec<L::Vector>; 2],
}

impl<L: Lanes, const DELTA: usize> Moore<L, DELTA> {
    pub(super) fn new(lanes: L, layout: Layout, seams: Seams<L>) -> Self {
        let (zero, height) = (lanes.splat(0), layout.down.long + 2 * layout.radius);
        let (rows, columns) = (vec![[zero; DELTA]; height], [(); 2].map(|()| vec![zero; height]));
        Self { lanes, layout, seams, rows, columns }
    }

    /// Sets the counts of the column before the first, less their own leftmost cells. That is far quicker than
    /// sliding them in from the left of the halo.
    #[inline(always)]
    pub(super) fn start<const COUNT: usize>(
        &mut self,
        cells: &[L::Vector],
        counts: &mut [[L::Vector; COUNT]],
    ) {
        let Self { lanes, layout, ref seams, ref mut rows, columns: [ref mut plane, _] } = *self;
        let (Layout { radius, stride, .. }, zero) = (layout, lanes.splat(0));
        for row in layout.rows() {
            rows[row] = with_line(lanes, [zero; DELTA], &cells[stride + row..], stride, 2 * radius);
        }
        // The other rows are those of other tiles, so each bit of their sums is filled in as cells are.
        for bit in 0..DELTA {
            // Beyond a live edge a bit is filled with 1, which is right only if a full row's sum has it.
            let flip = if (2 * radius) >> bit & 1 == 0 { seams.live() } else { zero };
            for row in layout.rows() {
                plane[row] = rows[row][bit] ^ flip;
            }
            seams.fill_ends(plane, radius);
            for (sum, &cell) in rows.iter_mut().zip(&*plane) {
                sum[bit] = cell ^ flip;
            }
        }
        let mut count = [zero; COUNT];
        for row in 0..rows.len() {
            add(lanes, &mut count, rows[row]);
            if let Some(top) = row.checked_sub(2 * radius) {
                (counts[top], count) = (count, inverted(count));
                add(lanes, &mut count, rows[top]);
                count = inverted(count);
            }
        }
    }

    /// Slides the counts on to column `x`.
    #[inline(always)]
    pub(super) fn advance<const COUNT: usize>(
        &mut self,
        cells: &[L::Vector],
        x: usize,
        counts: &mut [[L::Vector; COUNT]],
    ) {
        let Self { lanes, ref layout, ref seams, columns: [ref mut right, ref mut left], .. } =
            *self;
        let side = 2 * layout.radius + 1;
        let entering = whole_column(layout, seams, cells, x + side, right);
        let leaving = whole_column(layout, seams, cells, x, left);
        let mut delta = [lanes.splat(0); DELTA];
        // Adding to an inverted number subtracts from it.
        for column in [entering, leaving] {
            delta = inverted(with_line(lanes, delta, column, 1, side));
        }
        add(lanes, &mut counts[0], delta);
        let ends = [&entering[side..], leaving, entering, &leaving[side..]];
        add_down(lanes, &mut counts[1..layout.down.long], delta, ends);
    }
}

/// A column of the buffer with its ends, in `room` unless it has them. The last column of the tiles is halo in a
/// narrow one, and the first of the buffer is empty.
#[inline(always)]
fn whole_column<'a, L: Lanes>(
    layout: &Layout,
    seams: &Seams<L>,
    cells: &'a [L::Vector],
    index: usize,
    room: &'a mut [L::Vector],
) -> &'a [L::Vector] {
    let column = &cells[index * layout.stride..][..layout.stride];
    if index == 0 || (layout.margin()..layout.margin() + layout.across.shortest()).contains(&index)
    {
        return column;
    }
    room[layout.rows()].copy_from_slice(&column[layout.rows()]);
    seams.fill_ends(room, layout.radius);
    room
}
