//! A few cells as a list, which is quicker to step and to compare than a pattern is.
//!
//! A list holds the cells that differ from the background, each as its row and then its column, in order.

use crate::Rule;
use crate::board::Rect;

pub(super) type Cell = (i64, i64);

pub(super) fn bounds(cells: &[Cell]) -> Rect {
    let (Some(first), Some(last)) = (cells.first(), cells.last()) else { return Rect::default() };
    let (left, right) =
        cells.iter().fold((first.1, first.1), |(a, b), it| (a.min(it.1), b.max(it.1)));
    Rect::new(left, first.0, right - left + 1, last.0 - first.0 + 1)
}

pub(super) fn moved(cells: &[Cell], (dx, dy): (i64, i64)) -> impl Iterator<Item = Cell> {
    cells.iter().map(move |(y, x)| (y + dy, x + dx))
}

/// The next generation, on a plane whose background is dead in even ones.
pub(super) fn step(rule: &Rule, cells: &[Cell], generation: usize) -> Vec<Cell> {
    let background = generation % 2 == 1 && rule.next_background(false);
    let rect = bounds(cells).grown(rule.radius().into());
    let place = |y: i64, x: i64| ((y - rect.y) * rect.width + x - rect.x) as usize;
    // Twice the sum over a cell's listed neighbours, and 1 if it is listed itself.
    let mut codes = vec![0; rect.area() as usize];
    cells.iter().for_each(|&(y, x)| codes[place(y, x)] = 1);
    for (dx, dy) in rule.offsets() {
        let weight = 2 * rule.weight(dx, dy);
        cells.iter().for_each(|&(y, x)| codes[place(y - dy, x - dx)] += weight);
    }
    let (full, next_background) = (rule.full_sum(), rule.next_background(background));
    let differs = |code: u32| {
        let sum = if background { full - code / 2 } else { code / 2 };
        rule.next_by_sum((code % 2 == 1) != background, sum) != next_background
    };
    let mut next = Vec::with_capacity(2 * cells.len());
    for (row, y) in codes.chunks(rect.width as usize).zip(rect.y..) {
        for (&code, x) in row.iter().zip(rect.x..) {
            if code != 0 && differs(code) {
                next.push((y, x));
            }
        }
    }
    next
}

/// Calls `visit` with the index of each cell that is within `reach` of one, both ways.
pub(super) fn near(cells: &[Cell], (y, x): Cell, reach: i64, mut visit: impl FnMut(usize)) {
    let mut at = 0;
    for y in y - reach..=y + reach {
        at += cells[at..].partition_point(|&cell| cell < (y, x - reach));
        while cells.get(at).is_some_and(|&cell| cell <= (y, x + reach)) {
            visit(at);
            at += 1;
        }
    }
}

/// Numbers that are joined into sets: a union-find structure.
pub(super) struct Sets(Vec<usize>);

impl Sets {
    pub(super) fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    fn root(&mut self, mut number: usize) -> usize {
        while self.0[number] != number {
            self.0[number] = self.0[self.0[number]];
            number = self.0[number];
        }
        number
    }

    pub(super) fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.root(one), self.root(other));
        self.0[one.max(other)] = one.min(other);
    }

    /// Each number's set, and how many sets there are. They are in the order of their least numbers.
    pub(super) fn into_labels(mut self) -> (Vec<usize>, usize) {
        let mut count = 0;
        for number in 0..self.0.len() {
            let is_root = self.0[number] == number;
            self.0[number] = if is_root { count } else { self.0[self.0[number]] };
            count += usize::from(is_root);
        }
        (self.0, count)
    }
}
