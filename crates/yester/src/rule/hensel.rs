//! Alan Hensel's notation for isotropic non-totalistic rules.
//!
//! Up to turns and mirrors, the eight neighbours can be alive in 51 arrangements. Each is named by
//! its count and a letter. `2ak` means just those two arrangements of two neighbours, and `3-j` all
//! of three but one.

use std::sync::LazyLock;

use super::table::{BLOCKS, CENTRE, Table, bit, mask};
use super::{Motion, Neighbourhood};

/// Every letter, in the order in which they are written.
pub(super) const LETTERS: &str = "aceijknqrtwyz";

/// For one to four neighbours, each letter with one of its blocks. Five to seven are their inverses.
#[rustfmt::skip]
const BLOCKS_BY_COUNT: [&[(char, usize)]; 4] = [
    &[('c', 256), ('e', 128)],
    &[('a', 384), ('c', 320), ('e', 160), ('i', 130), ('k', 264), ('n', 257)],
    &[('a', 416), ('c', 324), ('e', 168), ('i', 448), ('j', 392), ('k', 266), ('n', 388),
      ('q', 385), ('r', 386), ('y', 322)],
    &[('a', 480), ('c', 325), ('e', 170), ('i', 390), ('j', 394), ('k', 396), ('n', 452),
      ('q', 417), ('r', 424), ('t', 450), ('w', 393), ('y', 389), ('z', 387)],
];

/// For each count, a bit for each of its letters. Counts 0 and 8 have no letter, and use the lowest
/// bit.
pub(super) type Arrangements = [u16; 9];

fn examples(count: usize) -> &'static [(char, usize)] {
    BLOCKS_BY_COUNT.get(count.min(8 - count).wrapping_sub(1)).unwrap_or(&&[][..])
}

/// The letters of a count, in the order of their bits.
pub(super) fn letters(count: usize) -> impl Iterator<Item = char> {
    examples(count).iter().map(|&(letter, _)| letter)
}

/// The bits of all a count's arrangements.
pub(super) fn all(count: usize) -> u16 {
    (1 << examples(count).len().max(1)) - 1
}

/// A block's live neighbours, and the bit of their arrangement.
fn classify(block: usize) -> (usize, u16) {
    static INDEX: LazyLock<[u8; BLOCKS]> = LazyLock::new(|| {
        let (shape, mut indices) = (Neighbourhood::Moore, [0; BLOCKS]);
        let moved = |block: usize, motion: Motion| {
            let live = shape.offsets(1).filter(|&(dx, dy)| block & bit(dx, dy) != 0);
            live.map(|offset| motion.apply(offset)).map(|(dx, dy)| bit(dx, dy)).sum()
        };
        for count in 1..8 {
            for (index, &(_, example)) in (0..).zip(examples(count)) {
                let mut block = if count > 4 { example ^ mask(shape) } else { example };
                for motion in [Motion::DIAGONAL, Motion::LEFT_RIGHT].repeat(4) {
                    block = moved(block, motion);
                    indices[block] = index;
                }
            }
        }
        indices
    });
    let neighbours = block & !CENTRE;
    (neighbours.count_ones() as usize, 1 << INDEX[neighbours])
}

/// More than the number of any [`transition`].
pub(super) const TRANSITIONS: usize = 2 * 9 * 16;

/// A number for a block's centre and arrangement.
pub(super) fn transition(block: usize) -> usize {
    let (count, arrangement) = classify(block);
    (9 * usize::from(block & CENTRE != 0) + count) * 16 + arrangement.ilog2() as usize
}

/// From the arrangements for birth and for survival.
pub(super) fn to_table(sides: [Arrangements; 2]) -> Table {
    Table::new(|block| {
        let (count, arrangement) = classify(block);
        sides[usize::from(block & CENTRE != 0)][count] & arrangement != 0
    })
}

/// The arrangements for birth and for survival, unless the table tells some direction from another.
pub(super) fn from_table(table: Table) -> Option<[Arrangements; 2]> {
    let mut sides = [[0; 9]; 2];
    for block in (0..BLOCKS).filter(|&block| table.get(block)) {
        let (count, arrangement) = classify(block);
        sides[usize::from(block & CENTRE != 0)][count] |= arrangement;
    }
    (to_table(sides) == table).then_some(sides)
}

/// Each count with its letters, or with those that it lacks if that is shorter.
pub(super) fn spell(side: Arrangements) -> String {
    let spelt = |(count, set): (usize, u16)| {
        let those = |are_in: bool| -> String {
            let letters = letters(count).enumerate();
            letters.filter(|(at, _)| (set >> at & 1 == 1) == are_in).map(|it| it.1).collect()
        };
        match (those(true), those(false)) {
            (_, lacking) if lacking.is_empty() => count.to_string(),
            (own, lacking) if lacking.len() + 1 < own.len() => format!("{count}-{lacking}"),
            (own, _) => format!("{count}{own}"),
        }
    };
    side.into_iter().enumerate().filter(|&(_, set)| set != 0).map(spelt).collect()
}
