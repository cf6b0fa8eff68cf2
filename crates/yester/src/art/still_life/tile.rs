//! Improving one tile of the board, strip by strip, in a way that keeps it a still life.

use fearless_simd::dispatch;
use rand_chacha::ChaCha8Rng;

use super::beam::{BESIDE, Beam, ENDS, LINES, Line, in_a_row, line_ends};
use super::weights::{REACH, Row, WEIGHTS, WIDTH, add, dot};
use crate::art::subject::Tones;
use crate::board::{Grid, Rect};
use crate::chance::Chance;

/// Cells around the tile that are loaded with it: enough for a strip that overhangs, and its blur.
const MARGIN: usize = 3 * WIDTH;
/// The least and the most columns from one strip to the next.
const ADVANCE: (usize, usize) = (4, 6);

/// How hard a pass tries.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    /// The fillings that the beam keeps.
    pub(super) beam: usize,
    /// The most by which each cell's cost is shaken, which loosens the first, regular fillings.
    pub(super) noise: f32,
}

/// One thread's buffers. They hold a tile turned or mirrored at random, so that its strips run any way.
#[derive(Default)]
pub(super) struct Tile {
    /// Of the tile itself.
    width: usize,
    height: usize,
    /// These three are row by row, with the margin.
    cells: Vec<u8>,
    wanted: Vec<f32>,
    /// The error, blurred by the bell: half of what a little more of each cell would cost.
    slopes: Vec<f32>,
    lines: Vec<Line>,
    beam: Beam,
}

impl Tile {
    /// Gives the cells to flip. `is_over` is asked before each strip.
    pub(super) fn improve(
        &mut self,
        (board, wanted): (&Grid, &Tones),
        rect: Rect,
        effort: Effort,
        random: &mut ChaCha8Rng,
        is_over: &dyn Fn() -> bool,
    ) -> Vec<(i64, i64)> {
        let turn = random.below(8);
        let sides =
            if turn & 4 == 0 { [rect.width, rect.height] } else { [rect.height, rect.width] };
        let place = |(x, y): (i64, i64)| {
            let (x, y) = if turn & 4 == 0 { (x, y) } else { (y, x) };
            let x = if turn & 1 == 0 { rect.x + x } else { rect.right() - 1 - x };
            (x, if turn & 2 == 0 { rect.y + y } else { rect.bottom() - 1 - y })
        };
        let own = Rect::new(0, 0, sides[0], sides[1]);
        [self.width, self.height] = sides.map(|side| side as usize);
        self.cells.clear();
        self.wanted.clear();
        for (x, y) in own.grown(MARGIN as i64).cells().map(place) {
            let is_inside = board.rect().contains(x, y);
            self.cells.push(board.get(x, y).into());
            self.wanted.push(if is_inside { wanted.get(0, x as usize, y as usize) } else { 0.0 });
        }
        dispatch!(crate::simd::level(), _simd => self.sweep(effort, random, is_over));
        let is_flipped = |&(x, y): &(i64, i64)| {
            let (column, row) = place((x, y));
            (self.cells[self.index(x as usize, y as usize)] == 1) != board.get(column, row)
        };
        own.cells().filter(is_flipped).map(place).collect()
    }

    #[inline(always)]
    fn stride(&self) -> usize {
        self.width + 2 * MARGIN
    }

    #[inline(always)]
    fn index(&self, x: usize, y: usize) -> usize {
        (y + MARGIN) * self.stride() + x + MARGIN
    }

    #[inline(always)]
    fn sweep(&mut self, effort: Effort, random: &mut ChaCha8Rng, is_over: &dyn Fn() -> bool) {
        self.slopes.clear();
        self.slopes
            .extend(self.cells.iter().zip(&self.wanted).map(|(&cell, it)| f32::from(cell) - it));
        self.slopes = blurred(&blurred(&self.slopes, 1), self.stride());
        self.wanted = blurred(&self.wanted, 1);
        let (mut left, last) = (0, self.width.saturating_sub(WIDTH));
        while !is_over() {
            self.load_strip(left, effort.noise, random);
            let cells = self.beam.search(&self.lines, effort.beam);
            self.keep_gains(left, &cells);
            if left == last {
                break;
            }
            left = last.min(left + ADVANCE.0 + random.below(ADVANCE.1 - ADVANCE.0 + 1));
        }
    }

    #[inline(always)]
    fn load_strip(&mut self, left: usize, noise: f32, random: &mut ChaCha8Rng) {
        let (weights, stride) = (&*WEIGHTS, self.stride());
        let (first, free) =
            (self.index(left, 0) - ENDS * stride, u8::MAX >> WIDTH.saturating_sub(self.width));
        self.lines.clear();
        for (y, at) in (0..self.height + 2 * ENDS).map(|y| (y, first + y * stride)) {
            let cells = self.cells[at - BESIDE..at + WIDTH + BESIDE].iter().rev();
            let cells = cells.fold(0, |all, &cell| all << 1 | u16::from(cell));
            let free = if (ENDS..ENDS + self.height).contains(&y) { free } else { 0 };
            let (mut prices, wanted) = (*row_at(&self.slopes, at), *row_at(&self.wanted, at));
            if noise > 0.0 {
                let shakes = random.below(usize::MAX).to_le_bytes();
                add(
                    &mut prices,
                    noise / 256.0,
                    &std::array::from_fn(|x| f32::from(shakes[x % shakes.len()] as i8)),
                );
            }
            self.lines.push(Line { cells, free, prices, wanted });
        }
        for y in 0..self.lines.len() {
            let mut prices = self.lines[y].prices;
            for other in y.saturating_sub(REACH)..self.lines.len().min(y + REACH + 1) {
                let blurred = &weights.rows[usize::from(self.lines[other].own())][1];
                add(&mut prices, -weights.bell[y.abs_diff(other)], blurred);
            }
            self.lines[y].prices = prices;
        }
    }

    /// Changes that are two unchanged rows apart are stable each by itself. A beam may have lost the
    /// best filling on the way, so each is made only if it lowers the cost.
    #[inline(always)]
    fn keep_gains(&mut self, left: usize, cells: &[u8]) {
        let is_changed = |lines: &[Line], y: usize| lines[y].own() != cells[y];
        let mut y = ENDS;
        while y < ENDS + self.height {
            let first = y;
            while is_changed(&self.lines, y) || (y > first && is_changed(&self.lines, y + 1)) {
                y += 1;
            }
            if y > first && self.gain(left, first, &cells[first..y]) > 0.0 {
                (first..y).for_each(|y| self.change(left, y, cells[y]));
            }
            y += 1;
        }
    }

    /// By how much the cost would fall if the lines from `first` on had these cells.
    #[inline(always)]
    fn gain(&self, left: usize, first: usize, cells: &[u8]) -> f32 {
        let (weights, lines) = (&*WEIGHTS, &self.lines);
        let change = |at: usize, kind: usize| {
            let mut change = weights.rows[usize::from(cells[at])][kind];
            add(&mut change, -1.0, &weights.rows[usize::from(lines[first + at].own())][kind]);
            change
        };
        let mut rise = 0.0;
        for at in 0..cells.len() {
            let mut slopes = change(at, 1);
            add(&mut slopes, 2.0, row_at(&self.slopes, self.index(left, first + at - ENDS)));
            (1..=REACH.min(at))
                .for_each(|back| add(&mut slopes, 2.0 * weights.bell[back], &change(at - back, 1)));
            rise += dot(&change(at, 0), &slopes);
        }
        let new = |y: usize| {
            cells.get(y.wrapping_sub(first)).map_or(lines[y].cells, |&it| lines[y].with(it))
        };
        for y in first..first + cells.len() + ENDS {
            rise += line_cost([y, y - 1, y - 2, y - 3].map(new));
            rise -= line_cost([y, y - 1, y - 2, y - 3].map(|y| lines[y].cells));
        }
        -rise
    }

    #[inline(always)]
    fn change(&mut self, left: usize, y: usize, own: u8) {
        let (weights, at, stride) = (&*WEIGHTS, self.index(left, y - ENDS), self.stride());
        let mut change = weights.spread[usize::from(own)];
        add(&mut change, -1.0, &weights.spread[usize::from(self.lines[y].own())]);
        for row in 0..=2 * REACH {
            let slopes = &mut self.slopes[at + row * stride - REACH * (stride + 1)..];
            add(
                slopes.first_chunk_mut().expect("the margin holds it"),
                weights.bell[row.abs_diff(REACH)],
                &change,
            );
        }
        (0..WIDTH).for_each(|x| self.cells[at + x] = own >> x & 1);
        self.lines[y].cells = self.lines[y].with(own);
    }
}

/// Of the lines of four that end in the first of these rows. The others are those above it.
#[inline(always)]
fn line_cost([row, above @ ..]: [u16; 4]) -> f32 {
    let [falling, rising, upright] = line_ends(above).map(|ends| (ends & row).count_ones());
    LINES.0 * (falling + rising) as f32 + LINES.1 * (upright + in_a_row(row)) as f32
}

#[inline(always)]
fn row_at(values: &[f32], at: usize) -> &Row {
    values[at..].first_chunk().expect("the margin holds it")
}

/// By the bell, with neighbours `step` apart. Only the margin is wrong.
#[inline(always)]
fn blurred(values: &[f32], step: usize) -> Vec<f32> {
    let mut sums = vec![0.0; values.len()];
    let inner = &mut sums[REACH * step..values.len() - REACH * step];
    for tap in 0..=2 * REACH {
        let weight = WEIGHTS.bell[tap.abs_diff(REACH)];
        inner.iter_mut().zip(&values[tap * step..]).for_each(|(sum, value)| *sum += weight * value);
    }
    sums
}
