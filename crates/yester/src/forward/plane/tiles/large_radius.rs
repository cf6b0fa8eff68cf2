//! Tiles for larger radii. With their margins they are boards, which are stepped in batches.

use super::kind::{Kind, Shape, source};
use super::sweep::{Ones, Sweep};
use crate::board::{Grid, Rect};
use crate::forward::running_sums;
use crate::pattern::tree::Block;
use crate::{Board, Cancel, Control, Edges, Result, Rule};

/// In cells: a margin that lasts several generations at a small radius, and a side that makes the
/// margin a small part of the area.
const USUAL_MARGIN: u32 = 16;
const USUAL_SIDE: i64 = 96;
/// The cells in one batch of boards. That is 1 MiB, which bounds the extra memory.
const BATCH_AREA: u64 = 1 << 23;
/// Roughly the speed of stepping boards at a larger radius, in cell updates.
const UPDATES_PER_NANOSECOND: f64 = 16.0;
/// That is for a square, which has one pair of runs. So many singles take as long as another.
const SINGLES_PER_PAIR: usize = 64;

pub(in crate::forward::plane) struct LargeRadius {
    rule: Rule,
    shape: Shape,
}

impl LargeRadius {
    pub(in crate::forward::plane) fn new(rule: &Rule) -> Self {
        let generations = (USUAL_MARGIN / rule.radius()).max(1);
        let margin = i64::from(generations * rule.radius());
        let side = USUAL_SIDE.max((4 * margin + 7) / 8 * 8);
        let bytes = size_of::<Grid>() + (side as usize).div_ceil(64) * 8 * side as usize;
        let (pairs, singles) = running_sums::rough_size(rule);
        let cost = (side + 2 * margin).pow(2) as f64
            * (pairs + singles / SINGLES_PER_PAIR) as f64
            * f64::from(generations + 1)
            / UPDATES_PER_NANOSECOND;
        Self { rule: rule.clone(), shape: Shape { side, margin, generations, bytes, cost } }
    }

    fn square(&self) -> Rect {
        Rect::new(0, 0, self.shape.side, self.shape.side)
    }

    /// A tile, with the margins that its sources fill.
    fn board(&self, sweep: &Sweep<'_, Grid>, tile: usize) -> Result<Board> {
        let Shape { side, margin, .. } = self.shape;
        let (mut grid, start) = (
            Grid::new(self.square().grown(margin).moved(margin, margin))?,
            2 * margin * sweep.phase as i64,
        );
        let sources = (0..3)
            .map(|link| (sweep.links[tile][link] as usize, source((0, 0), sweep.phase, link)));
        for (tile, (column, row)) in sources.chain([(tile, (0, 0))]) {
            let (cells, left, top) = (&sweep.from[tile], start + column * side, start + row * side);
            for y in cells.rect().moved(left, top).intersection(grid.rect()).rows() {
                for (word, x) in grid.row_mut(y).iter_mut().zip((-left..).step_by(64)) {
                    *word |= cells.word_at(x, y - top);
                }
            }
        }
        grid.clear_padding();
        if sweep.leap.backgrounds[0] {
            grid.invert();
        }
        Ok(Board { grid, edges: Edges::Wrap })
    }

    /// Keeps the middle of a board that has been stepped.
    fn keep(&self, sweep: &mut Sweep<'_, Grid>, offset: usize, mut grid: Grid) -> Result<()> {
        let (Shape { side, margin, .. }, tile) = (self.shape, sweep.first + offset);
        if sweep.leap.backgrounds[1] {
            grid.invert();
        }
        grid.shift(-margin, -margin);
        let (new, old) = (grid.reframed(self.square())?, &mut sweep.to[offset]);
        let mut changes = new.clone();
        changes.words_mut().iter_mut().zip(old.words()).for_each(|(new, old)| *new ^= old);
        let changed = changes.bounds();
        let reaches = |from: i64, to: i64| match sweep.phase {
            0 => to > side - 2 * margin,
            _ => from < 2 * margin && from < to,
        };
        let (beside, beyond) =
            (reaches(changed.x, changed.right()), reaches(changed.y, changed.bottom()));
        *old = if new.words().iter().any(|&word| word != 0) { new } else { Grid::default() };
        sweep.woken.note(
            tile,
            sweep.links[tile],
            !changed.is_empty(),
            [beside, beyond, beside && beyond],
        );
        Ok(())
    }
}

impl Kind for LargeRadius {
    /// Its corner is 0,0. A blank one has no size.
    type Tile = Grid;

    fn shape(&self) -> Shape {
        self.shape
    }

    fn add_block(&self, tile: &mut Grid, x: i64, y: i64, block: Block) -> Result<()> {
        if tile.rect().is_empty() {
            *tile = Grid::new(self.square())?;
        }
        tile.add_block(x, y, block);
        Ok(())
    }

    fn blocks(tile: &Grid, _: usize) -> impl Iterator<Item = (i64, i64, Block)> {
        tile.blocks()
    }

    fn population(tile: &Grid) -> u64 {
        tile.population()
    }

    fn sweep(&self, mut sweep: Sweep<'_, Grid>, cancel: &Cancel) -> Result<()> {
        let control = &Control::new().threads(1).cancel_on(cancel);
        let batch = (BATCH_AREA / self.square().grown(self.shape.margin).area()).max(1);
        let (mut awake, mut boards, mut offsets) =
            (Ones::new(sweep.awake).peekable(), Vec::new(), Vec::new());
        while awake.peek().is_some() {
            for offset in awake.by_ref().take(batch as usize) {
                boards.push(self.board(&sweep, sweep.first + offset)?);
                offsets.push(offset);
            }
            Board::step_all_with(&mut boards, &self.rule, sweep.leap.generations.into(), control)?;
            for (offset, board) in offsets.drain(..).zip(boards.drain(..)) {
                self.keep(&mut sweep, offset, board.grid)?;
            }
        }
        Ok(())
    }
}
