//! Rules as Boolean circuits, which work on every bit of a vector at once.

use super::lanes::{Bits, Lanes, Sum};

/// A radius-1 rule in two stages, so that the work on a row is shared by the rows that read it.
pub(crate) trait Circuit<L: Lanes>: Copy {
    type Row: Copy;

    fn row(&self, lanes: L, west: L::Vector, centre: L::Vector, east: L::Vector) -> Self::Row;

    /// The next states of the middle two of four rows.
    fn next(&self, lanes: L, rows: [Self::Row; 4]) -> [L::Vector; 2];

    /// What `row` would give if its three vectors had been through `movement`.
    fn moved(row: Self::Row, movement: impl Fn(L::Vector) -> L::Vector) -> Self::Row;
}

/// Life alone, in the fewest instructions that a search over circuits found.
///
/// The gates have no meaning one by one; the tests try all 512 neighbourhoods.
#[derive(Clone, Copy)]
pub(super) struct Life;

impl<L: Lanes> Circuit<L> for Life {
    type Row = (Sum<L::Vector>, L::Vector);

    #[inline(always)]
    fn row(&self, lanes: L, west: L::Vector, centre: L::Vector, east: L::Vector) -> Self::Row {
        (lanes.add3(west, centre, east), centre)
    }

    #[inline(always)]
    fn next(&self, lanes: L, rows: [Self::Row; 4]) -> [L::Vector; 2] {
        let [(top, _), (b, upper), (c, lower), (bottom, _)] = rows;
        if L::TERNARY {
            [ternary_life(lanes, top, b, c, upper), ternary_life(lanes, b, bottom, c, lower)]
        } else {
            [binary_life(top, b, c, upper), binary_life(bottom, b, c, lower)]
        }
    }

    #[inline(always)]
    fn moved((sum, centre): Self::Row, movement: impl Fn(L::Vector) -> L::Vector) -> Self::Row {
        (sum.moved(&movement), movement(centre))
    }
}

/// Seven instructions, from the three rows' sums.
#[inline(always)]
fn ternary_life<L: Lanes>(
    lanes: L,
    a: Sum<L::Vector>,
    b: Sum<L::Vector>,
    c: Sum<L::Vector>,
    centre: L::Vector,
) -> L::Vector {
    let low = lanes.add3(a.ones, b.ones, c.ones);
    let high = lanes.add3(a.twos, b.twos, c.twos);
    let first = lanes.ternary::<0x16>(low.ones, low.twos, high.twos);
    let second = lanes.ternary::<0xD6>(high.ones, high.twos, first);
    lanes.ternary::<0x54>(low.ones, centre, second)
}

/// Ten gates, and four more on `b` and `c` alone, which the two rows of a pair share.
#[inline(always)]
fn binary_life<V: Bits>(a: Sum<V>, b: Sum<V>, c: Sum<V>, centre: V) -> V {
    let twos_differ = b.twos ^ c.twos;
    let partial = a.ones ^ b.ones;
    let ones_differ = b.ones ^ c.ones | partial;
    let odd_or_alive = partial ^ c.ones | centre;
    let in_range = b.twos & c.twos ^ (ones_differ | twos_differ ^ b.ones);
    in_range & odd_or_alive & !(a.twos ^ ones_differ ^ twos_differ)
}
