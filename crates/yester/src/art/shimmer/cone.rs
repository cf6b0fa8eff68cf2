//! What 256 moves at one place do to every later generation, with a move in each bit of a vector.
//!
//! Only the rectangle that the moves have disturbed is stepped, and the cells around it are read
//! from the history. If few moves reach the outermost row or column, it is dropped, and those moves
//! with it: a move with such wide effects is seldom good.
//!
//! Invariant: for each lane in `exact`, a generation is its layer within `disturbed`, and the
//! history everywhere else.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u64x4};

use super::history::{ALIVE, History};
use super::moves::{LaneSet, Moves};
use crate::board::Rect;
use crate::forward::kernel::circuits::Circuit;
use crate::forward::kernel::lanes::Fixed;
use crate::forward::kernel::program::{Program, Walk};

/// The longest side of a disturbance.
const MAX_SIDE: i64 = 44;

/// Where the moves may have an effect.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    /// A move that changes a cell of the start outside this is dropped.
    pub(super) start: Rect,
    /// The same for the later generations.
    pub(super) later: Rect,
    /// No cell outside this can change.
    pub(super) evolving: Rect,
}

/// One generation, in a block of the cone's cells.
#[derive(Clone, Copy)]
struct Layer {
    first: usize,
    block: Rect,
    /// The part of the block that was stepped.
    stepped: Rect,
    disturbed: Rect,
}

impl Layer {
    #[inline(always)]
    fn new(first: usize, stepped: Rect) -> Self {
        // Rows are stepped in pairs, so one more may be read.
        let block = Rect { height: stepped.height + 5, ..stepped.grown(2) };
        Self { first, block, stepped, disturbed: stepped }
    }

    #[inline(always)]
    fn index(&self, x: i64, y: i64) -> usize {
        self.first + ((y - self.block.y) * self.block.width + x - self.block.x) as usize
    }

    #[inline(always)]
    fn end(&self) -> usize {
        self.first + (self.block.width * self.block.height) as usize
    }
}

pub(super) struct Cone<S: Simd> {
    simd: S,
    program: Program,
    steps: usize,
    cells: Vec<u64x4<S>>,
    layers: Vec<Layer>,
    exact: u64x4<S>,
}

impl<S: Simd> Cone<S> {
    pub(super) fn new(simd: S, program: Program, steps: usize) -> Self {
        let none = u64x4::splat(simd, 0);
        Self { simd, program, steps, cells: Vec::new(), layers: Vec::new(), exact: none }
    }

    /// Makes the moves in a patch of the start, and follows them to the end.
    #[inline(always)]
    pub(super) fn follow(&mut self, history: &History, bounds: Bounds, patch: Rect, moves: &Moves) {
        self.layers.clear();
        self.exact = u64x4::splat(self.simd, u64::MAX);
        let mut layer = self.allot(0, patch);
        for ((x, y), &flips) in patch.cells().zip(&moves.of_cell) {
            self.cells[layer.index(x, y)] = everywhere(self.simd, history.onward(0, x, y)[0])
                ^ u64x4::load_array(self.simd, flips);
        }
        for generation in 0..self.steps {
            self.trim(
                &mut layer,
                history,
                generation,
                if generation == 0 { bounds.start } else { bounds.later },
            );
            self.layers.push(layer);
            if layer.disturbed.is_empty() {
                return;
            }
            self.surround(&layer, history, generation);
            let next =
                self.allot(layer.end(), layer.disturbed.grown(1).intersection(bounds.evolving));
            let (from, to) = self.cells.split_at_mut(next.first);
            let step = Step {
                from: &from[layer.index(next.stepped.x - 1, next.stepped.y - 1)..],
                from_stride: layer.block.width as usize,
                to: &mut to[next.index(next.stepped.x, next.stepped.y) - next.first..],
                to_stride: next.block.width as usize,
                columns: next.stepped.width as usize,
                pairs: (next.stepped.height as usize).div_ceil(2),
            };
            self.program.run(Fixed(self.simd), step);
            layer = next;
        }
        self.trim(&mut layer, history, self.steps, bounds.later);
        self.layers.push(layer);
        if !layer.disturbed.is_empty() {
            self.surround(&layer, history, self.steps);
        }
    }

    /// The lanes whose moves were not dropped. Lane 0 never is.
    #[inline(always)]
    pub(super) fn exact(&self) -> LaneSet {
        self.exact.to_array()
    }

    /// Where those moves change the last generation.
    #[inline(always)]
    pub(super) fn disturbed(&self) -> Rect {
        self.layers[self.layers.len() - 1].disturbed
    }

    /// The rows of one generation where the moves change it, each after its first cell's place.
    #[inline(always)]
    pub(super) fn disturbed_rows(
        &self,
        generation: usize,
    ) -> impl Iterator<Item = (i64, i64, &[u64x4<S>])> {
        self.layers.get(generation).into_iter().flat_map(move |layer| {
            let Rect { x, width, .. } = layer.disturbed;
            layer
                .disturbed
                .rows()
                .map(move |y| (x, y, &self.cells[layer.index(x, y)..][..width as usize]))
        })
    }

    /// Drops each move that changes the last generation.
    #[inline(always)]
    pub(super) fn keep_last(&mut self) {
        let mut changed = u64x4::splat(self.simd, 0);
        for &cell in self.disturbed_rows(self.steps).flat_map(|(_, _, row)| row) {
            // Lane 0 has no move.
            changed |= cell ^ u64x4::splat(self.simd, (cell.as_array()[0] & 1).wrapping_neg());
        }
        self.exact &= !changed;
    }

    /// A row of the last generation from `x` on. It is right to two cells around the disturbance.
    #[inline(always)]
    pub(super) fn last_row(&self, x: i64, y: i64) -> &[u64x4<S>] {
        &self.cells[self.layers[self.layers.len() - 1].index(x, y)..]
    }

    /// Applies the move of one exact lane to the history.
    #[inline(always)]
    pub(super) fn commit(&self, lane: usize, history: &mut History) {
        for (generation, layer) in self.layers.iter().enumerate() {
            let Rect { x, width, .. } = layer.disturbed;
            for y in layer.disturbed.rows() {
                let cells = &self.cells[layer.index(x, y)..][..width as usize];
                for (kept, cell) in history.onward_mut(generation, x, y).iter_mut().zip(cells) {
                    *kept = (cell.as_array()[lane / 64 % 4] >> (lane % 64) & 1) as u8 * ALIVE;
                }
            }
        }
    }

    #[inline(always)]
    fn allot(&mut self, first: usize, stepped: Rect) -> Layer {
        let layer = Layer::new(first, stepped);
        if self.cells.len() < layer.end() {
            self.cells.resize(layer.end(), u64x4::splat(self.simd, 0));
        }
        layer
    }

    /// Shrinks the disturbance from each side: to fit `allowed`, and further while few moves are lost.
    #[inline(always)]
    fn trim(&mut self, layer: &mut Layer, history: &History, generation: usize, allowed: Rect) {
        let mut rect = layer.stepped;
        let mut left = count(self.exact);
        for (is_row, is_first) in [(true, true), (true, false), (false, true), (false, false)] {
            while !rect.is_empty() {
                let x = if is_row || is_first { rect.x } else { rect.right() - 1 };
                let y = if !is_row || is_first { rect.y } else { rect.bottom() - 1 };
                let (length, depth, strides) = match is_row {
                    true => (rect.width, rect.height, (1, 1)),
                    false => {
                        (rect.height, rect.width, (layer.block.width as usize, history.stride()))
                    }
                };
                let (cells, kept) =
                    (&self.cells[layer.index(x, y)..], history.onward(generation, x, y));
                let mut reach = u64x4::splat(self.simd, 0);
                for at in 0..length as usize {
                    reach |= cells[at * strides.0] ^ everywhere(self.simd, kept[at * strides.1]);
                }
                let lost = count(reach & self.exact);
                let is_allowed = if is_row {
                    allowed.rows().contains(&y)
                } else {
                    allowed.columns().contains(&x)
                };
                // A line is 1 / depth of the work, so it goes if it has under half that share of moves.
                if is_allowed && depth <= MAX_SIDE && 2 * lost * depth > left {
                    break;
                }
                self.exact &= !reach;
                left -= lost;
                let (start, side) = if is_row {
                    (&mut rect.y, &mut rect.height)
                } else {
                    (&mut rect.x, &mut rect.width)
                };
                *start += i64::from(is_first);
                *side -= 1;
            }
        }
        layer.disturbed = if rect.is_empty() { Rect::default() } else { rect };
    }

    /// Fills in what was not stepped, to two cells around the disturbance.
    #[inline(always)]
    fn surround(&mut self, layer: &Layer, history: &History, generation: usize) {
        let (wanted, stepped) = (layer.disturbed.grown(2), layer.stepped);
        let (first, last) =
            ((stepped.x - wanted.x).max(0) as usize, (stepped.right() - wanted.x) as usize);
        for y in wanted.rows() {
            let width = wanted.width as usize;
            let cells = &mut self.cells[layer.index(wanted.x, y)..][..width];
            let kept = &history.onward(generation, wanted.x, y)[..width];
            let first = if stepped.rows().contains(&y) { first } else { width };
            for at in 0..first {
                cells[at] = everywhere(self.simd, kept[at]);
            }
            for at in last.max(first)..width {
                cells[at] = everywhere(self.simd, kept[at]);
            }
        }
    }
}

#[inline(always)]
fn everywhere<S: Simd>(simd: S, cell: u8) -> u64x4<S> {
    u8x32::splat(simd, cell).bitcast()
}

#[inline(always)]
fn count<S: Simd>(lanes: u64x4<S>) -> i64 {
    lanes.to_array().iter().map(|word| i64::from(word.count_ones())).sum()
}

/// One generation of a rectangle in which each cell is a vector.
struct Step<'a, S: Simd> {
    /// Starts one cell above and to the left.
    from: &'a [u64x4<S>],
    from_stride: usize,
    to: &'a mut [u64x4<S>],
    to_stride: usize,
    columns: usize,
    /// Of rows.
    pairs: usize,
}

impl<S: Simd> Walk<Fixed<S>> for Step<'_, S> {
    #[inline(always)]
    fn walk(self, lanes: Fixed<S>, circuit: impl Circuit<Fixed<S>>) {
        let Self { from, from_stride, to, to_stride, columns, pairs } = self;
        for x in 0..columns {
            let mut a = read(lanes, &circuit, &from[x..]);
            let mut b = read(lanes, &circuit, &from[from_stride + x..]);
            for y in (0..pairs).map(|pair| 2 * pair) {
                let c = read(lanes, &circuit, &from[(y + 2) * from_stride + x..]);
                let d = read(lanes, &circuit, &from[(y + 3) * from_stride + x..]);
                [to[y * to_stride + x], to[(y + 1) * to_stride + x]] =
                    circuit.next(lanes, [a, b, c, d]);
                (a, b) = (c, d);
            }
        }
    }
}

#[inline(always)]
fn read<S: Simd, C: Circuit<Fixed<S>>>(lanes: Fixed<S>, circuit: &C, cells: &[u64x4<S>]) -> C::Row {
    let cells = &cells[..3];
    circuit.row(lanes, cells[0], cells[1], cells[2])
}
