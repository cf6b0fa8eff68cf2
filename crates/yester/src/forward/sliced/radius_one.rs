//! Rules of radius 1.
//!
//! Stepping the whole buffer a generation at a time would wait on memory. So the tiles are crossed
//! in *waves* of a few columns, each taken through several generations while it is in the L1 cache.
//! This is the time skewing of stencil codes. Each generation lags one column behind the one
//! before, so what it reads is ready, and what it overwrites is no longer needed. Each uses up a
//! column of the halo.

use super::layout::Layout;
use super::{Job, fill_sides};
use crate::forward::kernel::circuits::Circuit;
use crate::forward::kernel::lanes::Lanes;
use crate::forward::kernel::program::Walk;

/// The bytes of a wave in one generation. Two generations must fit in an L1 cache of 32 KiB.
const WAVE_BYTES: usize = if cfg!(test) { 600 } else { 13 << 10 };

impl<L: Lanes> Walk<L> for Job<'_, L> {
    // Without optimisation, as in a dependant's debug build, the tables need megabytes of stack.
    const JUMPS: bool = cfg!(any(test, not(debug_assertions)));

    #[inline(always)]
    fn walk(self, lanes: L, circuit: impl Circuit<L>) {
        let Self { layout, seams, mut relay, cells, spare, mut generations } = self;
        let (stride, wave) = (layout.stride, wave(&layout));
        let ring = spare_columns(&layout) - 1;
        while generations > 0 {
            let depth = generations.min(layout.halo as u64) as usize;
            let (left, right) =
                (layout.margin() - depth, layout.margin() + layout.across.long + depth);
            if fill_sides(&layout, &seams, &mut relay, cells, 0..stride).is_err() {
                return;
            }
            for first in (left + 2..=right).step_by(wave) {
                let due = |generation: usize| {
                    let used = generation.min(depth);
                    first.saturating_sub(generation).max(left + used)
                        ..(first + wave).saturating_sub(generation).min(right - used)
                };
                for generation in 1..=depth {
                    let ((old, old_ring), (new, new_ring)) = match generation % 2 {
                        1 => ((&*cells, usize::MAX), (&mut *spare, ring)),
                        _ => ((&*spare, ring), (&mut *cells, usize::MAX)),
                    };
                    let old = |index: usize| &old[(index & old_ring) * stride..][..stride];
                    for index in due(generation) {
                        let column = &mut new[(index & new_ring) * stride..][..stride];
                        step_column(
                            lanes,
                            &circuit,
                            [old(index - 1), old(index), old(index + 1)],
                            column,
                        );
                        seams.fill_ends(column, 1);
                        seams.restore_wall(index, column);
                    }
                }
                if depth % 2 == 1 {
                    for index in due(depth + 1) {
                        cells[index * stride..][..stride]
                            .copy_from_slice(&spare[(index & ring) * stride..][..stride]);
                    }
                }
            }
            generations -= depth as u64;
        }
    }
}

fn wave(layout: &Layout) -> usize {
    (WAVE_BYTES / (8 * layout.words * layout.stride)).clamp(2, layout.across.long + 2 * layout.halo)
}

/// Odd generations are read only by the next one, so they share a ring of columns that stays in the
/// cache.
pub(super) fn spare_columns(layout: &Layout) -> usize {
    (wave(layout) + layout.halo + 2).next_power_of_two()
}

/// Steps the middle of three columns, but for its first and last cells.
#[inline(always)]
fn step_column<L: Lanes, C: Circuit<L>>(
    lanes: L,
    circuit: &C,
    [west, centre, east]: [&[L::Vector]; 3],
    to: &mut [L::Vector],
) {
    let (west, centre, east) =
        (west.as_chunks::<2>().0, centre.as_chunks::<2>().0, east.as_chunks::<2>().0);
    let mut a = circuit.row(lanes, west[0][0], centre[0][0], east[0][0]);
    let mut b = circuit.row(lanes, west[0][1], centre[0][1], east[0][1]);
    let rows = west[1..].iter().zip(&centre[1..]).zip(&east[1..]);
    for (((west, centre), east), to) in rows.zip(to[1..].as_chunks_mut::<2>().0) {
        let c = circuit.row(lanes, west[0], centre[0], east[0]);
        let d = circuit.row(lanes, west[1], centre[1], east[1]);
        *to = circuit.next(lanes, [a, b, c, d]);
        (a, b) = (c, d);
    }
}
