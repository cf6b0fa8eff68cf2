//! Which rows can follow two others in a strip, so that no cell changes.
//!
//! A row is a byte, and is looked at in halves. The left half decides the cells up to its third, with
//! the two fixed columns beside it; the right half likewise; and the middle four bits decide the two
//! cells that remain. A set of halves is a 16-bit number.

use std::sync::LazyLock;

/// For each half as the row before, the halves that can follow it.
pub(super) type Sets = [u16; 16];

pub(super) struct Stability {
    /// For the left and the right: by the fixed cells beside three rows, two bits for each; then by
    /// the first half, and the second.
    sides: [Vec<[Sets; 16]>; 2],
    /// By the middle bits of the first row, and of the second; then by the third's two on the left:
    /// the right halves that go with them.
    pub(super) middle: [[[u16; 4]; 16]; 16],
}

pub(super) static STABILITY: LazyLock<Stability> = LazyLock::new(|| {
    let set = |has: &dyn Fn(usize) -> bool| (0..16).map(|it| u16::from(has(it)) << it).sum::<u16>();
    let side = |is_right: bool, fixed: usize, above: usize, row: usize| {
        let wide = |half: usize, at: usize| match (is_right, fixed >> (2 * at) & 3) {
            (false, beside) => beside | half << 2,
            (true, beside) => half | beside << 4,
        };
        set(&|below| is_stable([wide(above, 0), wide(row, 1), wide(below, 2)], 6))
    };
    let sides = [false, true].map(|is_right| {
        let sets = |fixed| {
            std::array::from_fn(|above| {
                std::array::from_fn(|row| side(is_right, fixed, above, row))
            })
        };
        (0..64).map(sets).collect()
    });
    let middle = |above: usize, row: usize, left: usize| {
        set(&|right| {
            let below = left | (right & 3) << 2;
            is_stable([above, row, below], 4)
                && (0..16).any(|next| is_stable([row, below, next], 4))
        })
    };
    let middle = std::array::from_fn(|above| {
        std::array::from_fn(|row| std::array::from_fn(|left| middle(above, row, left)))
    });
    Stability { sides, middle }
});

/// Whether Life leaves the middle row as it is, but for its first and last cells.
fn is_stable(rows: [usize; 3], width: usize) -> bool {
    (0..width - 2).all(|x| {
        let count: u32 = rows.iter().map(|row| (row >> x & 7).count_ones()).sum();
        if rows[1] >> (x + 1) & 1 == 1 { count == 3 || count == 4 } else { count != 3 }
    })
}

impl Stability {
    /// By the half above and the half in the row: the halves below. `fixed` has the cells beside
    /// those three.
    #[inline(always)]
    pub(super) fn side(&self, side: usize, fixed: [u8; 3]) -> &[Sets; 16] {
        &self.sides[side][usize::from(fixed[0] | fixed[1] << 2 | fixed[2] << 4)]
    }
}

/// Looks one row further up. `onward` has the halves that can follow each and still reach the end of
/// the strip, and `next` is that row's [side](Stability::side). So a search meets no dead end there.
#[inline(always)]
pub(super) fn earlier(next: &[Sets; 16], onward: &Sets) -> Sets {
    std::array::from_fn(|above| {
        let possible: Sets =
            std::array::from_fn(
                |row| if next[above][row] & onward[row] != 0 { 1 << row } else { 0 },
            );
        possible.into_iter().fold(0, |all, bit| all | bit)
    })
}
