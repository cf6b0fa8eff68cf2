//! A neighbourhood's count, at a cost that follows the corners of its boundary and not its area.
//!
//! When a neighbourhood slides one cell to the east, the cells on its east side enter it, and those
//! past its west side leave. So each count follows from the one before, as in the box filter of
//! image processing. Most of those cells lie in straight runs. A run that enters and a parallel one
//! that leaves are a [`RunPair`], and its *delta* is the live cells that enter less those that
//! leave. A square has one pair, and a diamond or a hexagon two.
//!
//! The same idea then applies again. One step further along its runs, a pair's delta differs by
//! just four cells, at their ends. So the deltas are running sums, and the count is a running sum
//! of those. Cells in no run, as on the curve of a circle, are *singles*, and are counted one by
//! one.

use crate::{Neighbourhood, Rule};

/// `(dx, dy)`.
pub(super) type Offset = (isize, isize);

pub(super) struct RunPair {
    /// From each cell of a run to the next: down by as much as the shape slides, or `(1, 1)` or `(1, -1)`.
    pub(super) step: Offset,
    /// The run that enters, and the one that leaves.
    runs: [Run; 2],
}

#[derive(Clone, Copy)]
struct Run {
    first: Offset,
    length: usize,
}

/// The cells that enter and leave a neighbourhood when it slides. The centre counts as part of it.
pub(super) struct Boundary {
    pub(super) pairs: Vec<RunPair>,
    /// Up to two cells that enter, and two that leave.
    pub(super) singles: Vec<[Option<Offset>; 4]>,
}

/// The slide after which all but the rim of the shape lies as it did.
pub(super) fn period(rule: &Rule) -> usize {
    use Neighbourhood::*;
    1 + usize::from(matches!(rule.neighbourhood(), Checkerboard | AlignedCheckerboard))
}

/// Roughly the pairs of runs of its boundary, and the singles.
pub(super) fn rough_size(rule: &Rule) -> (usize, usize) {
    use Neighbourhood::*;
    match rule.neighbourhood() {
        Moore => (1, 0),
        Circular | Euclidean => (1, 4 * rule.radius() as usize),
        _ => (2, 4),
    }
}

impl Boundary {
    /// For a slide of so many cells. Runs that are shorter than `shortest` are left as singles.
    pub(super) fn new(rule: &Rule, slide: usize, shortest: usize) -> Self {
        let (mut sides, slide) = (sides(rule, slide), slide as isize);
        let mut pairs = Vec::new();
        for step in [(0, slide), (1, 1), (1, -1)] {
            let [entering, leaving] =
                sides.each_mut().map(|cells| take_runs(cells, step, shortest));
            pairs.extend((0..entering.len().max(leaving.len())).map(|at| {
                let none = Run { first: (0, 0), length: 0 };
                RunPair {
                    step,
                    runs: [&entering, &leaving].map(|runs| *runs.get(at).unwrap_or(&none)),
                }
            }));
        }
        let count = sides[0].len().max(sides[1].len()).div_ceil(2);
        let singles = (0..count).map(|at| {
            let cell = |side: usize, which| sides[side].get(2 * at + which).copied();
            [cell(0, 0), cell(0, 1), cell(1, 0), cell(1, 1)]
        });
        Self { pairs, singles: singles.collect() }
    }

    /// The most by which any pair can change a count.
    pub(super) fn longest_run(&self) -> usize {
        self.pairs.iter().flat_map(|pair| pair.runs).map(|run| run.length).max().unwrap_or(0)
    }
}

/// The cells that enter in a slide, and those that leave, each row by row.
fn sides(rule: &Rule, slide: usize) -> [Vec<Offset>; 2] {
    let (shape, radius, r) = (rule.neighbourhood(), rule.radius(), rule.radius() as isize);
    let holds =
        |dx: isize, dy: isize| (dx, dy) == (0, 0) || shape.contains(radius, dx as i64, dy as i64);
    let (mut sides, steps) = ([Vec::new(), Vec::new()], Vec::from_iter(0..=r));
    for dy in -r..=r {
        // A row changes only near the ends of a solid stretch, an axis or a diagonal, so millions of cells need
        // not be asked about.
        let end = |sign: isize| sign * steps.partition_point(|&dx| holds(sign * dx, dy)) as isize;
        let mut places = [-r, r, 0, dy, -dy, end(-1), end(1)];
        places.sort_unstable();
        let (reach, mut next) = (if slide == period(rule) { 3 } else { r }, isize::MIN);
        for place in places {
            for dx in next.max(place - reach - 1)..=place + reach {
                if holds(dx, dy) != holds(dx + slide as isize, dy) {
                    sides[usize::from(!holds(dx, dy))].push((dx, dy));
                }
            }
            next = place + reach + 1;
        }
    }
    sides
}

/// Takes out of `cells`, which are row by row, those that lie in long enough runs of this step.
fn take_runs(cells: &mut Vec<Offset>, step: Offset, shortest: usize) -> Vec<Run> {
    let find = |(dx, dy): Offset| cells.binary_search_by_key(&(dy, dx), |it| (it.1, it.0)).ok();
    let (mut is_taken, mut runs) = (vec![false; cells.len()], Vec::new());
    for &first in cells.iter().filter(|it| find((it.0 - step.0, it.1 - step.1)).is_none()) {
        let line = (0..).map_while(|at| find((first.0 + at * step.0, first.1 + at * step.1)));
        let length = line.clone().count();
        if length >= shortest {
            line.for_each(|at| is_taken[at] = true);
            runs.push(Run { first, length });
        }
    }
    let mut is_taken = is_taken.into_iter();
    cells.retain(|_| is_taken.next() == Some(false));
    runs
}

impl RunPair {
    /// The two cells to add to the delta of the cell one step back, and the two to subtract.
    #[inline(always)]
    pub(super) fn ends(&self) -> [Offset; 4] {
        let [entering, leaving] = self.runs;
        let head = |run: Run| self.along(run, run.length as isize - 1);
        [head(entering), self.along(leaving, -1), self.along(entering, -1), head(leaving)]
    }

    /// The first cell and the length of the run that enters, and of the one that leaves; without any
    /// cells whose dx is under `least`.
    #[inline(always)]
    pub(super) fn runs_from(&self, least: isize) -> [(Offset, usize); 2] {
        let part = |run: Run| {
            let skipped = match (least - run.first.0).max(0) as usize {
                1.. if self.step.0 == 0 => run.length,
                short => short.min(run.length),
            };
            (self.along(run, skipped as isize), run.length - skipped)
        };
        [part(self.runs[0]), part(self.runs[1])]
    }

    #[inline(always)]
    fn along(&self, Run { first: (dx, dy), .. }: Run, steps: isize) -> Offset {
        (dx + steps * self.step.0, dy + steps * self.step.1)
    }
}
