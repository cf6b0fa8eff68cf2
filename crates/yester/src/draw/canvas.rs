//! The pixels of a picture, and which cells they show.
//!
//! Cells are drawn a whole number of pixels wide where that fills the canvas well, which keeps them
//! sharp. Otherwise they are drawn a pixel each, or as a density view, and stretched.

use super::Style;
use super::density::{DensityView, LARGEST_PLAIN};
use super::layout::{GAP_FROM, Lattice, Layout, Limit, bordered};
use super::stretch::{Filter, Stretch};
use crate::board::Rect;
use crate::{Cancel, Edges, Error, Pattern, Result};

/// The most pixels in a picture that is held in memory. A GIF's sides have 16 bits.
pub(super) const LIMIT: Limit = Limit { side: u16::MAX as u64, area: 1 << 26 };
/// The share of a canvas's sides that a pattern of the open plane may take. Titles keep to that.
const SAFE_SHARE: f64 = 0.92;
/// Cells of whole pixels are used if they are at least this share of the size that would just fit.
const WHOLE_ENOUGH: f64 = 6.0 / 7.0;
/// In cells. No view reaches further from 0,0, which is twice as far as the plane does.
const FURTHEST: i128 = 1 << 61;

/// A place on a lattice, in [`Point::PARTS`] of a half cell across and of a row down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Point(pub(super) [i128; 2]);

impl Point {
    pub(super) const PARTS: i128 = 256;

    pub(super) fn middle_of(view: Rect) -> Self {
        let middle = |from: i64, side: i64| (2 * i128::from(from) + i128::from(side)) * Self::PARTS;
        Self([middle(view.x, view.width) / 2, middle(view.y, view.height) / 2])
    }
}

/// What must be in view: where cells are squares, as in a density view, and where they are as the
/// style has them. Both are in half cells across.
#[derive(Clone, Copy, Default)]
pub(super) struct Extent {
    pub(super) square: Rect,
    pub(super) styled: Rect,
}

impl Extent {
    pub(super) fn of_rect(cells: Rect, lattice: Lattice) -> Self {
        let is_huge = cells.width.max(cells.height) as u64 > 1 << 40;
        let styled = if is_huge { Lattice::SQUARE } else { lattice }.around(cells);
        Self { square: Lattice::SQUARE.around(cells), styled }
    }

    /// Of the cells that differ from the background.
    pub(super) fn of_cells(pattern: &Pattern, style: &Style) -> Self {
        let (lattice, bounds) = (Lattice::new(pattern, style), pattern.bounds());
        let loose = Self::of_rect(bounds, lattice);
        match style.cell_size.is_some() || bounds.width.max(bounds.height) <= LARGEST_PLAIN {
            true => Self { styled: lattice.extent(pattern), ..loose },
            false => loose,
        }
    }

    /// Applies `combine` to each kind of view.
    pub(super) fn with(self, other: Self, combine: impl Fn(Rect, Rect) -> Rect) -> Self {
        let (square, styled) = (self.square, self.styled);
        Self { square: combine(square, other.square), styled: combine(styled, other.styled) }
    }

    fn cells(self) -> Rect {
        Rect { x: self.square.x.div_euclid(2), width: self.square.width / 2, ..self.square }
    }
}

pub(super) enum Source {
    Cells(Layout),
    Density(DensityView),
}

pub(super) struct Canvas {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) source: Source,
    /// Where the source's pixels lie under these.
    stretch: Stretch,
}

impl Canvas {
    /// A canvas with `extent` in its middle, for the generations of `pattern`.
    pub(super) fn new(extent: Extent, pattern: &Pattern, style: &Style) -> Result<Self> {
        style.check()?;
        let Some(size) = style.canvas else {
            let source = match DensityView::new(extent.cells(), pattern.edges, style) {
                Some(view) => Source::Density(view),
                None => Source::Cells(Layout::new(extent.styled, pattern, style, &LIMIT)?),
            };
            let size = match &source {
                Source::Cells(layout) => [layout.width, layout.height],
                Source::Density(view) => view.size(),
            };
            return Ok(Self::of(size, source, 1.0));
        };
        let size = size.map(|side| side as usize);
        let (source, scale) = fit(extent, pattern, style, size);
        let mut canvas = Self::of(size, source, scale);
        canvas.aim(Point::middle_of(canvas.view_of(extent)));
        Ok(canvas)
    }

    fn of([width, height]: [usize; 2], source: Source, scale: f64) -> Self {
        let stretch = Stretch { scale, corner: [0.0; 2], filter: Filter::Area };
        Self { width, height, source, stretch }
    }

    /// Fails if the style fixes both the canvas and the size of cells, and `subject` does not fit.
    pub(super) fn require_room(subject: Extent, pattern: &Pattern, style: &Style) -> Result<()> {
        let Some(([width, height], cell_size)) = style.canvas.zip(style.cell_size) else {
            return Ok(());
        };
        let tile = Lattice::new(pattern, style).tile(cell_size, style);
        let [wide, high] = tile.size_of(subject.styled);
        if wide <= width.into() && high <= height.into() {
            return Ok(());
        }
        Err(Error::Invalid(format!(
            "at {cell_size} pixels a cell the subject is {wide}x{high} pixels, which does not fit a \
             canvas of {width}x{height}; without a cell size, one is chosen to suit"
        )))
    }

    /// The kind of view that it draws.
    pub(super) fn view_of(&self, extent: Extent) -> Rect {
        if matches!(self.source, Source::Cells(_)) { extent.styled } else { extent.square }
    }

    /// Whether each pixel is one of the source's.
    pub(super) fn is_whole(&self) -> bool {
        self.stretch.scale == 1.0
    }

    /// The pixels across a cell, or across a square of a density view.
    pub(super) fn cell_size(&self) -> f32 {
        let own = if let Source::Cells(layout) = &self.source { layout.tile.width } else { 1 };
        own as f32 * self.stretch.scale as f32
    }

    /// Puts this place in the middle.
    pub(super) fn aim(&mut self, Point(middle): Point) {
        let (size, Stretch { scale, .. }) = ([self.width, self.height], self.stretch);
        // The source is whole squares: along each axis, their cells and their pixels.
        let (cells, pixels, tip) = match &self.source {
            Source::Cells(Layout { tile, .. }) => (1, [tile.width, tile.pitch], tile.tip),
            Source::Density(view) => (1 << view.level, [1, 1], 0),
        };
        let [(x, width, left), (y, height, top)] = [0, 1].map(|axis| {
            let parts = [2, 1][axis] * Point::PARTS * cells;
            let half = size[axis] as f64 / scale / 2.0;
            let (square, reach) =
                (middle[axis].div_euclid(parts), (half / pixels[axis] as f64) as i128 + 3);
            let [from, to] = [square - reach, square + reach]
                .map(|square| (square * cells).clamp(-FURTHEST, FURTHEST));
            let squares = (middle[axis] - from / cells * parts) as f64 / parts as f64;
            (from as i64, (to - from) as i64, squares * pixels[axis] as f64 - half)
        });
        let corner = [left, top + tip as f64 / 2.0];
        self.stretch.corner = if self.is_whole() { corner.map(f64::round) } else { corner };
        match &mut self.source {
            Source::Cells(layout) => layout.show(Rect::new(2 * x, y, 2 * width, height)),
            Source::Density(view) => view.view = Rect::new(x, y, width, height),
        }
    }

    /// Draws a value for each of the source's cells or squares.
    pub(super) fn paint(&self, values: &[u8], pixels: &mut Vec<u8>, cancel: &Cancel) -> Result<()> {
        let source_width = match &self.source {
            Source::Cells(layout) if self.is_whole() => {
                let [left, top] = self.stretch.corner.map(|it| it as usize);
                let (shown, mut y) = (top..top + self.height, 0);
                pixels.clear();
                return layout.draw_slots(values, |row| {
                    if shown.contains(&y) {
                        pixels.extend_from_slice(&row[left..][..self.width]);
                    }
                    y += 1;
                    cancel.check()
                });
            }
            Source::Cells(layout) => layout.width,
            Source::Density(view) => view.size()[0],
        };
        pixels.resize(self.width * self.height, 0);
        self.stretch.apply((values, source_width), (pixels, self.width), |pixel, it| *pixel = it);
        Ok(())
    }
}

/// The largest picture of `extent` within `size`: its source, and the factor to stretch that by.
fn fit(extent: Extent, pattern: &Pattern, style: &Style, size: [usize; 2]) -> (Source, f64) {
    let (lattice, is_open) = (Lattice::new(pattern, style), pattern.edges == Edges::Open);
    let cells = |pixels| Source::Cells(Layout::of(pattern, lattice, lattice.tile(pixels, style)));
    if let Some(pixels) = style.cell_size {
        return (cells(pixels), 1.0);
    }
    let has_margin = is_open && style.border != Some(0);
    let room = size.map(|side| side as f64 * if has_margin { SAFE_SHARE } else { 1.0 });
    let [styled, square] = [extent.styled, extent.square].map(|it| bordered(it, pattern, style));
    let scale_of =
        |view: Rect| (2.0 * room[0] / view.width as f64).min(room[1] / view.height as f64);
    let fits = |&pixels: &u32| {
        let [wide, high] = lattice.tile(pixels, style).size_of(styled);
        wide as f64 <= room[0] && high as f64 <= room[1]
    };
    // At an even size, rows that lean do so by whole pixels.
    let is_even = |&pixels: &u32| lattice == Lattice::SQUARE || pixels % 2 == 0 || pixels == 1;
    let exact = scale_of(styled);
    let is_wasteful =
        |pixels| (pixels as usize) < GAP_FROM && f64::from(pixels) < WHOLE_ENOUGH * exact;
    match (1..=Style::MAX_CELL_SIZE).rev().filter(is_even).find(fits) {
        Some(pixels) if lattice == Lattice::SQUARE && is_wasteful(pixels) => (cells(1), exact),
        Some(pixels) => (cells(pixels), 1.0),
        None => {
            let exact = scale_of(square);
            let level = (-exact.log2()).ceil().clamp(0.0, 60.0);
            let view = DensityView { view: Rect::default(), level: level as u32 };
            (Source::Density(view), (exact * level.exp2()).max(1.0))
        }
    }
}
