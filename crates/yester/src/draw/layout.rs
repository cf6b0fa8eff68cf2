//! Cells as rows of pixels, each an index into a table of colours.

use std::ops::Range;

use super::{CellShape, Style};
use crate::board::Rect;
use crate::pattern::Cells;
use crate::{Edges, Error, Pattern, Result};

pub(super) const DEAD: u8 = 0;
pub(super) const LIVE: u8 = 1;
pub(super) const TARGET: u8 = 2;
/// The freshest shade of a trail. Older ones follow.
pub(super) const TRAIL: u8 = 3;

/// In pixels: the picture that an automatic cell size aims to fit, and the largest cell that it
/// picks.
const FIT: (i64, i64) = (840, 640);
const LARGEST_FITTED: i64 = 40;
/// From this size on, a line of pixels parts each cell from the next.
pub(super) const GAP_FROM: usize = 6;
/// Cells of empty plane around a pattern.
const BORDER: u32 = 2;
/// A pattern with a larger area, in cells, fits in no picture, so its exact extent is not worth
/// finding.
const LARGEST_AREA: u64 = 1 << 32;

/// The most pixels that a format takes, on a side and in all.
pub(super) struct Limit {
    pub(super) side: u64,
    pub(super) area: u64,
}

/// Where cells lie in a view, which is measured in rows down and in half cells across.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Lattice {
    /// The half cells by which a row lies to the right of the one above. For squares it is 0.
    lean: i64,
}

impl Lattice {
    pub(super) const SQUARE: Self = Self { lean: 0 };

    pub(super) fn new(pattern: &Pattern, style: &Style) -> Self {
        let of_rule = pattern.rule.neighbourhood().lean();
        let lean = match style.shape {
            None if style.cell_size != Some(1) => of_rule,
            Some(CellShape::Hexagon) => {
                if of_rule == 0 {
                    -1
                } else {
                    of_rule
                }
            }
            _ => 0,
        };
        Self { lean }
    }

    /// A cell that is so many pixels wide.
    pub(super) fn tile(self, pixels: u32, style: &Style) -> Tile {
        Tile::new(pixels as usize, self.lean != 0, style.shape)
    }

    /// The view that just holds a rectangle of cells.
    pub(super) fn around(self, cells: Rect) -> Rect {
        let row = |y| Rect::new(2 * cells.x + self.lean * y, y, 2 * cells.width, 1);
        if cells.is_empty() { Rect::default() } else { row(cells.y).union(row(cells.bottom() - 1)) }
    }

    /// The view that just holds the cells of a pattern.
    pub(super) fn extent(self, pattern: &Pattern) -> Rect {
        let bounds = pattern.bounds();
        if self.lean == 0 || bounds.area() > LARGEST_AREA {
            return self.around(bounds);
        }
        let views = pattern.cells().map(|(x, y)| self.around(Rect::new(x, y, 1, 1)));
        views.fold(Rect::default(), Rect::union)
    }
}

pub(super) struct Layout {
    view: Rect,
    lattice: Lattice,
    /// The cells that there are, unless the plane is open.
    board: Option<Rect>,
    pub(super) tile: Tile,
    pub(super) width: usize,
    pub(super) height: usize,
}

/// One cell, in pixels.
#[derive(Clone, Copy)]
pub(super) struct Tile {
    pub(super) width: usize,
    /// From one row to the next.
    pub(super) pitch: usize,
    /// The height of a hexagon's top and bottom points, by which rows interlock.
    pub(super) tip: usize,
    /// Left empty at the right and below.
    pub(super) gap: usize,
}

impl Tile {
    fn new(width: usize, is_hexagon: bool, shape: Option<CellShape>) -> Self {
        let gap = usize::from(width >= GAP_FROM && shape != Some(CellShape::Solid));
        let part = |share: f64| (width as f64 * share * 3_f64.sqrt()).round() as usize;
        match is_hexagon && width >= 4 {
            true => Self { width, pitch: part(1.0 / 2.0), tip: part(1.0 / 6.0), gap },
            false => Self { width, pitch: width, tip: 0, gap },
        }
    }

    /// The width and height of a view, in pixels.
    pub(super) fn size_of(self, view: Rect) -> [u128; 2] {
        let width = (view.width as u128 * self.width as u128).div_ceil(2);
        [width, view.height as u128 * self.pitch as u128 + self.tip as u128]
    }

    /// The pixels that are filled in one of its lines.
    fn span(self, line: usize) -> Range<usize> {
        let (width, height) = (self.width - self.gap, self.pitch + self.tip - self.gap);
        let Some(from_bottom) = height.checked_sub(line + 1) else { return 0..0 };
        let inset = match self.tip.checked_sub(line.min(from_bottom) + 1) {
            Some(rows) => ((2 * rows + 1) * width + 2 * self.tip - 1) / (4 * self.tip),
            None => 0,
        };
        inset..width - inset
    }
}

/// `view` with so many more cells on each side.
pub(super) fn grown(view: Rect, cells: i64) -> Rect {
    Rect { x: view.x - 2 * cells, width: view.width + 4 * cells, ..view.grown(cells) }
}

/// `view` with the border that a picture of `pattern` has.
pub(super) fn bordered(view: Rect, pattern: &Pattern, style: &Style) -> Rect {
    let usual = if pattern.edges == Edges::Open && style.cell_size != Some(1) { BORDER } else { 0 };
    grown(view, if view.is_empty() { BORDER } else { style.border.unwrap_or(usual) }.into())
}

impl Layout {
    /// A layout that shows `view`, with a border, for the generations of `pattern`.
    pub(super) fn new(view: Rect, pattern: &Pattern, style: &Style, limit: &Limit) -> Result<Self> {
        let (lattice, view) = (Lattice::new(pattern, style), bordered(view, pattern, style));
        let fitted = (2 * FIT.0 / view.width).min(FIT.1 / view.height).clamp(1, LARGEST_FITTED);
        // At an even size, rows that lean do so by whole pixels.
        let fitted = if lattice.lean == 0 { fitted } else { (fitted & !1).max(1) };
        let cell_size = Style::checked_cell_size(style.cell_size.unwrap_or(fitted as u32))?;
        let mut layout = Self::of(pattern, lattice, lattice.tile(cell_size, style));
        let [width, height] = layout.tile.size_of(view);
        if width.max(height) > limit.side.into() || width * height > limit.area.into() {
            return Err(Error::TooLarge(format!(
                "the picture would be {width}x{height} pixels at {cell_size} a cell; \
                 the limit is {} a side and 2^{} in all",
                limit.side,
                limit.area.ilog2()
            )));
        }
        layout.show(view);
        Ok(layout)
    }

    /// A layout with nothing in view yet.
    pub(super) fn of(pattern: &Pattern, lattice: Lattice, tile: Tile) -> Self {
        let board = (pattern.edges != Edges::Open).then_some(pattern.frame);
        Self { view: Rect::default(), lattice, board, tile, width: 0, height: 0 }
    }

    pub(super) fn show(&mut self, view: Rect) {
        [self.width, self.height] = self.tile.size_of(view).map(|side| side as usize);
        self.view = view;
    }

    /// Each cell in view has a number below this.
    pub(super) fn slots(&self) -> usize {
        (self.view.width / 2 * self.view.height) as usize
    }

    /// The columns in view in row `y`, and the slot of the first.
    fn columns(&self, y: i64) -> (Range<i64>, usize) {
        let left = self.view.x - self.lattice.lean * y;
        let first = (left + 1).div_euclid(2);
        let mut row = Rect::new(first, y, (left + self.view.width).div_euclid(2) - first, 1);
        row = self.board.map_or(row, |board| row.intersection(board));
        let slot = self.view.width / 2 * (y - self.view.y) + row.x - first;
        if row.is_empty() { (0..0, 0) } else { (row.columns(), slot as usize) }
    }

    /// The cells in view in row `y`: the slot, the column and the first pixel of each.
    pub(super) fn row(&self, y: i64) -> impl Iterator<Item = (usize, i64, usize)> {
        let ((columns, slot), left) = (self.columns(y), self.view.x - self.lattice.lean * y);
        let first_pixel = move |x: i64| (2 * x - left) as usize * self.tile.width / 2;
        columns.zip(slot..).map(move |(x, slot)| (slot, x, first_pixel(x)))
    }

    pub(super) fn rows(&self) -> Range<i64> {
        self.view.rows()
    }

    /// A rectangle around the cells in view.
    pub(super) fn cells(&self) -> Rect {
        let rows = self.rows().map(|y| (self.columns(y).0, y));
        rows.map(|(it, y)| Rect::new(it.start, y, it.end - it.start, 1))
            .fold(Rect::default(), Rect::union)
    }

    /// Gives this shade to the slot of each live cell in view.
    pub(super) fn mark(&self, pattern: &Pattern, shade: u8, slots: &mut [u8]) -> Result<()> {
        let spelt_out;
        let grid = match &pattern.cells {
            Cells::Grid(grid) => grid,
            tree => {
                spelt_out = tree.reframed(self.cells().intersection(tree.bounds()))?;
                &spelt_out
            }
        };
        let background = u64::from(pattern.background).wrapping_neg();
        for y in self.rows() {
            let (columns, first) = self.columns(y);
            let row = &mut slots[first..][..(columns.end - columns.start) as usize];
            for (slots, x) in row.chunks_mut(64).zip(columns.step_by(64)) {
                let mut word = (grid.word_at(x, y) ^ background) & u64::MAX >> (64 - slots.len());
                while word != 0 {
                    slots[word.trailing_zeros() as usize] = shade;
                    word &= word - 1;
                }
            }
        }
        Ok(())
    }

    /// As [`draw`](Self::draw), with the shade of each slot given.
    pub(super) fn draw_slots(
        &self,
        shades: &[u8],
        put: impl FnMut(&[u8]) -> Result<()>,
    ) -> Result<()> {
        match self.tile.width == 1 && self.lattice == Lattice::SQUARE {
            true => shades.chunks_exact(self.width).try_for_each(put),
            false => self.draw(|slot, _, _| shades[slot], put),
        }
    }

    /// Calls `put` with each row of pixels, from the top. `shade` takes a slot, a column and a row.
    pub(super) fn draw(
        &self,
        shade: impl Fn(usize, i64, i64) -> u8,
        mut put: impl FnMut(&[u8]) -> Result<()>,
    ) -> Result<()> {
        let Tile { pitch, tip, .. } = self.tile;
        let (mut pixels, mut above, mut drawn) = (vec![DEAD; self.width], Vec::new(), None);
        for y in self.view.y..=self.view.bottom() {
            let is_past = y == self.view.bottom();
            let cells =
                self.row(y).filter(|_| !is_past).map(|(slot, x, left)| (left, shade(slot, x, y)));
            let current: Vec<_> = cells.filter(|&(_, shade)| shade != DEAD).collect();
            for line in 0..if is_past { tip } else { pitch } {
                let spans = [self.tile.span(line + pitch), self.tile.span(line)];
                if drawn != Some((y, spans.clone())) {
                    pixels.fill(DEAD);
                    for (cells, span) in [&above, &current].into_iter().zip(&spans) {
                        for &(left, shade) in cells {
                            pixels[left..][span.clone()].fill(shade);
                        }
                    }
                    drawn = Some((y, spans));
                }
                put(&pixels)?;
            }
            above = current;
        }
        Ok(())
    }
}
