//! Rules of radius 1 as truth tables.
//!
//! A block is the 3×3 cells as nine bits, row by row, with the north-west highest.

use super::{Counts, Neighbourhood, Rule};

pub(super) const BLOCKS: usize = 512;
pub(super) const CENTRE: usize = bit(0, 0);

/// The bit of a block for the cell at this offset from its centre.
pub(super) const fn bit(dx: i64, dy: i64) -> usize {
    1 << (4 - 3 * dy - dx)
}

/// The neighbours' bits in a block.
pub(super) fn mask(shape: Neighbourhood) -> usize {
    shape.offsets(1).map(|(dx, dy)| bit(dx, dy)).sum()
}

/// The next state of each block's centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Table([u64; BLOCKS / 64]);

impl Table {
    pub(super) fn new(mut next: impl FnMut(usize) -> bool) -> Self {
        let mut words = [0; BLOCKS / 64];
        (0..BLOCKS).for_each(|block| words[block / 64] |= u64::from(next(block)) << (block % 64));
        Self(words)
    }

    pub(super) fn get(&self, block: usize) -> bool {
        self.0[block / 64] >> (block % 64) & 1 == 1
    }
}

impl Rule {
    /// A rule of radius 1 from your own function. That is given the 3×3 block around a cell, as rows
    /// from the top, and says whether the cell is alive next. It is asked once about each block.
    ///
    /// ```
    /// use yester::Rule;
    ///
    /// // Everything falls by a row.
    /// let rain = Rule::from_fn(|block| block[0][1]);
    /// assert_eq!(rain.to_string(), "MAPAAD//w");
    ///
    /// let life = Rule::from_fn(|block| {
    ///     let live = block.as_flattened().iter().filter(|&&alive| alive).count();
    ///     live == 3 || (live == 4 && block[1][1])
    /// });
    /// assert_eq!(life, Rule::LIFE);
    /// ```
    pub fn from_fn(mut next: impl FnMut([[bool; 3]; 3]) -> bool) -> Self {
        Self::from_table(Table::new(|block| {
            next([-1, 0, 1].map(|dy| [-1, 0, 1].map(|dx| block & bit(dx, dy) != 0)))
        }))
    }

    /// The rule as counts if it can be, and on the least neighbourhood if not.
    pub(super) fn from_table(table: Table) -> Self {
        use Neighbourhood::*;
        let counting = |shape: Neighbourhood| {
            let (mask, max) = (mask(shape), shape.size(1));
            let counts = |centre| {
                let live = (0..BLOCKS).filter(|&it| it & !mask == centre && table.get(it));
                Counts::new(live.map(|it| (it & mask).count_ones()).map(|n| (n, n)), max)
            };
            Self::from_counts(shape, 1, counts(0), counts(CENTRE))
        };
        let shapes = [Moore, VonNeumann, GollyHexagonal, Hexagonal, Saltire, Tripod];
        let totalistic =
            shapes.into_iter().map(counting).find(|rule| rule.to_table() == Some(table));
        totalistic.unwrap_or_else(|| {
            let suffices = |&shape: &Neighbourhood| {
                let read = mask(shape) | CENTRE;
                (0..BLOCKS).all(|block| table.get(block) == table.get(block & read))
            };
            let shape = [VonNeumann, GollyHexagonal, Hexagonal].into_iter().find(suffices);
            Self { table: Some(table), ..counting(shape.unwrap_or(Moore)) }
        })
    }

    /// Unless the radius is over 1.
    pub(super) fn to_table(&self) -> Option<Table> {
        let counted = || {
            let mask = mask(self.neighbourhood);
            Table::new(|block| self.next_by_sum(block & CENTRE != 0, (block & mask).count_ones()))
        };
        (self.radius == 1).then(|| self.table.unwrap_or_else(counted))
    }
}
