//! From the pixels of a drawing to cells.

use super::grey::{Image, WHITE};
use crate::board::{Grid, Rect};
use crate::{Board, Edges, Error, Pattern, Result};

/// With fewer changes of colour than this, their spacing could match by chance.
const MIN_EDGES: usize = 5;
/// A scale undoes an enlargement if it is within this share of its inverse, as 0.333 is for 3.
const SCALE_TOLERANCE: f64 = 0.01;
/// A part of a logo counts if it has one in so many of the contrast of the strongest, as yellow has
/// beside black.
const FAINTEST_PART: u16 = 6;

/// How an image is to be read.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::pattern) struct ImageOptions {
    pub(in crate::pattern) threshold: Option<f64>,
    pub(in crate::pattern) is_inverted: bool,
    pub(in crate::pattern) is_logo: bool,
    pub(in crate::pattern) scale: Option<f64>,
}

impl ImageOptions {
    /// The board, and the factor by which it seems to have been enlarged.
    pub(in crate::pattern) fn to_board(self, image: &Image) -> Result<(Pattern, Option<u64>)> {
        if self.is_logo && self.threshold.is_none() {
            let (ground, least) = ground_of(image);
            return self.adjust(cells_where(image, |grey| grey.abs_diff(ground) > least)?);
        }
        let threshold = match self.threshold {
            None => check_tones(image).map(|()| 0.5)?,
            Some(threshold) if (0.0..=1.0).contains(&threshold) => threshold,
            Some(threshold) => {
                return Err(Error::Invalid(format!("a threshold is from 0 to 1, not {threshold}")));
            }
        };
        let threshold = (threshold * f64::from(WHITE)).ceil() as u16;
        self.adjust(cells_where(image, |grey| grey < threshold)?)
    }

    /// The same for pixels that are already black or white.
    pub(in crate::pattern) fn adjust(self, mut cells: Grid) -> Result<(Pattern, Option<u64>)> {
        if self.is_inverted {
            cells.invert();
        }
        let squares = Enlargement::of(&cells);
        let (cells, enlargement) = match self.scale {
            Some(scale) => (scaled(&cells, scale, squares)?, None),
            None => (cells, squares.map(|squares| squares.side as u64)),
        };
        Ok((Board { grid: cells, edges: Edges::Dead }.into(), enlargement))
    }
}

fn cells_where(image: &Image, is_live: impl Fn(u16) -> bool) -> Result<Grid> {
    let mut cells = Grid::new(Rect::new(0, 0, image.width as i64, image.height as i64))?;
    for (y, row) in (0..).zip(image.rows()) {
        for (word, greys) in cells.row_mut(y).iter_mut().zip(row.chunks(64)) {
            *word = greys.iter().rev().fold(0, |word, &grey| word << 1 | u64::from(is_live(grey)));
        }
    }
    Ok(cells)
}

/// The median tone around a logo's edge, and how far a pixel of the logo must differ from that.
fn ground_of(image: &Image) -> (u16, u16) {
    let (last_row, sides) = (image.greys.len() - image.width, image.rows());
    let ends = image.greys[..image.width].iter().chain(&image.greys[last_row..]).copied();
    let mut edge: Vec<_> = sides.flat_map(|row| [row[0], row[row.len() - 1]]).chain(ends).collect();
    let middle = edge.len() / 2;
    let ground = *edge.select_nth_unstable(middle).1;
    let contrast = image.greys.iter().map(|grey| grey.abs_diff(ground)).max().unwrap_or(0);
    (ground, contrast / FAINTEST_PART)
}

/// Without a threshold, an image must leave no doubt which pixels are live.
fn check_tones(image: &Image) -> Result<()> {
    let first = image.greys[0];
    let Some(&second) = image.greys.iter().find(|&&grey| grey != first) else { return Ok(()) };
    let percent = |grey: u16| (100.0 * f64::from(grey) / f64::from(WHITE)).round();
    if let Some(at) = image.greys.iter().position(|&grey| grey != first && grey != second) {
        let (x, y) = (at % image.width, at / image.width);
        Err(Error::NeedsThreshold(format!(
            "the image has more than two tones; pixel {x},{y} has a third"
        )))
    } else if (first > WHITE / 2) == (second > WHITE / 2) {
        Err(Error::NeedsThreshold(format!(
            "the image's two tones, {}% and {}% bright, are on the same side of mid-grey",
            percent(first),
            percent(second)
        )))
    } else {
        Ok(())
    }
}

/// A grid of squares, each of one colour, as enlarged pixel art has.
#[derive(Clone, Copy)]
struct Enlargement {
    side: i64,
    /// A corner of one of them.
    corner: (i64, i64),
}

impl Enlargement {
    /// The largest such squares, if they are more than single pixels. Their side is the greatest
    /// common divisor of the distances between changes of colour.
    fn of(cells: &Grid) -> Option<Self> {
        let rect = cells.rect();
        let rows: Vec<_> = (1..rect.height).filter(|&y| cells.row(y) != cells.row(y - 1)).collect();
        let mut changes = vec![0; cells.row_words()];
        for y in rows.iter().copied().chain([0]) {
            for (word, x) in changes.iter_mut().zip((0..).step_by(64)) {
                *word |= cells.word_at(x, y) ^ cells.word_at(x - 1, y);
            }
        }
        let columns: Vec<_> =
            (1..rect.width).filter(|&x| changes[x as usize / 64] >> (x % 64) & 1 == 1).collect();
        let gaps = [&columns, &rows].into_iter().flat_map(|edges| edges.windows(2));
        let side = gaps.map(|pair| pair[1] - pair[0]).fold(0, greatest_common_divisor);
        let corner = (*columns.first().unwrap_or(&0), *rows.first().unwrap_or(&0));
        let is_flush = |side| {
            [corner.0, corner.1, rect.width, rect.height]
                .into_iter()
                .fold(side, greatest_common_divisor)
        };
        let side = match columns.len() + rows.len() {
            0 | 1 => 1,
            2..MIN_EDGES => Some(is_flush(side)).filter(|&side| side > 2).unwrap_or(1),
            _ => side,
        };
        (side > 1).then_some(Self { side, corner })
    }
}

fn greatest_common_divisor(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

/// A new cell is alive if at least half of the pixels whose middles it covers are.
fn scaled(cells: &Grid, scale: f64, squares: Option<Enlargement>) -> Result<Grid> {
    if !(scale > 0.0 && scale.is_finite()) {
        return Err(Error::Invalid(format!("a scale is above 0, not {scale}")));
    }
    let Rect { width, height, .. } = cells.rect();
    let [columns, rows] = [width, height].map(|side| (side as f64 * scale).round().max(1.0));
    if columns * rows > Image::MAX_PIXELS as f64 {
        return Err(Error::TooLarge("at this scale the image has more than 2^27 cells".into()));
    }
    // Enlarged pixel art may have been cropped, or given a margin, anywhere.
    let squares =
        squares.filter(|squares| (squares.side as f64 * scale - 1.0).abs() < SCALE_TOLERANCE);
    let spans = |pixels: i64, count: f64, corner: Option<i64>| -> Vec<_> {
        match squares.zip(corner) {
            Some((Enlargement { side, .. }, corner)) => {
                let firsts = (-(-corner).rem_euclid(side)..pixels).step_by(side as usize);
                firsts.map(|first| first.max(0)..first.max(0) + 1).collect()
            }
            None => (0..count as i64)
                .map(|index| {
                    let at = |part: f64| (index as f64 + part) * pixels as f64 / count;
                    let (covered, middle) =
                        (at(0.0).round() as i64..at(1.0).round() as i64, at(0.5) as i64);
                    if covered.is_empty() { middle..middle + 1 } else { covered }
                })
                .collect(),
        }
    };
    let columns = spans(width, columns, squares.map(|it| it.corner.0));
    let rows = spans(height, rows, squares.map(|it| it.corner.1));
    Grid::from_fn(Rect::new(0, 0, columns.len() as i64, rows.len() as i64), |x, y| {
        let (across, down) = (&columns[x as usize], &rows[y as usize]);
        let covered =
            Rect::new(across.start, down.start, across.end - across.start, down.end - down.start);
        2 * covered.cells().filter(|&(x, y)| cells.get(x, y)).count() as u64 >= covered.area()
    })
}
