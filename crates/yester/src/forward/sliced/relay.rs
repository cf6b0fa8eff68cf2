//! Threads that step one sliced board side by side.
//!
//! Every tile is cut into strips of columns, and each thread has the same strip of all the tiles. Before each wave
//! it hands its outermost columns to the threads on either side, as their halo. So nothing is transposed or stepped
//! twice, as it would be if the threads had overlapping bands.

use std::ops::Range;
use std::sync::mpsc::{Receiver, Sender, channel};

use super::layout::Layout;
use super::seams::Seams;
use crate::forward::kernel::lanes::Lanes;
use crate::parallel::receive;
use crate::{Edges, Error, Result};

/// One side of a strip.
struct Link<V> {
    to: Sender<Vec<V>>,
    from: Receiver<Vec<V>>,
    /// The columns that were last received. The next are sent in the same memory.
    columns: Vec<V>,
}

/// One thread's links with those to its left and right. The last is linked with the first.
pub(super) struct Relay<L: Lanes> {
    links: [Link<L::Vector>; 2],
    /// Whether the next strip to the left, and to the right, is in another tile.
    is_outermost: [bool; 2],
    /// A narrow tile that is made of the first strip's left columns and the last one's right columns. Filling its
    /// sides gives those of the real tiles.
    joint: (Seams<L>, Vec<L::Vector>),
}

impl<L: Lanes> Relay<L> {
    /// One for each strip of `whole`.
    pub(super) fn ring(lanes: L, whole: Layout, edges: Edges, count: usize) -> Vec<Self> {
        let (mut lefts, mut rights) = (Vec::new(), Vec::new());
        for _ in 0..count {
            let ((eastwards, from_west), (westwards, from_east)) = (channel(), channel());
            lefts.push(Link { to: westwards, from: from_west, columns: Vec::new() });
            rights.push(Link { to: eastwards, from: from_east, columns: Vec::new() });
        }
        lefts.rotate_right(1);
        let joint = whole.strip(whole.least_strip(), true);
        let relay = |(index, links): (usize, (_, _))| Self {
            links: links.into(),
            is_outermost: [index == 0, index + 1 == count],
            joint: (Seams::new(lanes, joint, edges), vec![lanes.splat(0); joint.vectors()]),
        };
        lefts.into_iter().zip(rights).enumerate().map(relay).collect()
    }

    /// Fills the columns of halo. It fails as cancelled if another thread has stopped.
    pub(super) fn fill_sides(
        &mut self,
        layout: &Layout,
        cells: &mut [L::Vector],
        rows: Range<usize>,
    ) -> Result<()> {
        let (stride, halo) = (layout.stride, layout.halo * layout.stride);
        // A short tile's last column is halo, so one more is handed on.
        let (first, handed) = (layout.margin() * stride, halo + stride);
        let end = first + layout.across.long * stride;
        for (link, start) in self.links.iter_mut().zip([first, end - handed]) {
            let mut columns = std::mem::take(&mut link.columns);
            columns.clear();
            columns.extend_from_slice(&cells[start..][..handed]);
            link.to.send(columns).or(Err(Error::Cancelled))?;
        }
        for link in &mut self.links {
            link.columns = receive(&link.from).ok_or(Error::Cancelled)?;
        }
        let ([left, right], (seams, joint)) = (&self.links, &mut self.joint);
        if self.is_outermost[0] {
            joint[first + handed..][..handed].copy_from_slice(&left.columns);
            seams.fill_sides(joint, rows.clone());
            cells[stride..first].copy_from_slice(&joint[stride..first]);
        } else {
            cells[stride..first].copy_from_slice(&left.columns[stride..]);
        }
        if self.is_outermost[1] {
            joint[first..][..handed].copy_from_slice(&right.columns);
            joint[first + handed..][..handed].copy_from_slice(&cells[end - handed..end]);
            seams.fill_sides(joint, rows.clone());
            cells[end - stride..][..handed]
                .copy_from_slice(&joint[first + handed + halo..][..handed]);
        } else {
            cells[end..][..halo].copy_from_slice(&right.columns[..halo]);
        }
        Ok(())
    }
}
