//! The connected regions of a grid.
//!
//! This is two-pass connected-component labelling, on runs and not on cells. The first pass gives
//! each run a label, and unites it with those of the runs that it touches in the row above. The
//! second numbers the sets that result.

use std::ops::Range;

use crate::board::{Grid, Rect};
use crate::{Cancel, Result};

/// A connected part of a map's floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Region {
    /// Its number of cells.
    pub cells: u64,
    /// The first of them in reading order, as `(x, y)`.
    pub first: (i64, i64),
    /// The top-left cell of the smallest rectangle that holds it.
    pub position: (i64, i64),
    /// That rectangle's width and height.
    pub size: (usize, usize),
}

/// Which cells are next to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Adjacency {
    Sides,
    SidesAndCorners,
    /// Rows with this parity lie half a cell to the right.
    Hexagons(i64),
}

impl Adjacency {
    /// The columns, relative to a cell in row `y`, that it touches in the rows above and below.
    pub(super) fn reach(self, y: i64) -> (i64, i64) {
        match self {
            Self::Sides => (0, 0),
            Self::SidesAndCorners => (-1, 1),
            Self::Hexagons(parity) if y & 1 == parity => (0, 1),
            Self::Hexagons(_) => (-1, 0),
        }
    }

    /// The cells across the sides of one in row `y`, clockwise from the top.
    pub(super) fn sides(self, y: i64) -> &'static [(i64, i64)] {
        match self {
            Self::Hexagons(parity) if y & 1 == parity => {
                &[(1, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (0, -1)]
            }
            Self::Hexagons(_) => &[(0, -1), (1, 0), (0, 1), (-1, 1), (-1, 0), (-1, -1)],
            _ => &[(0, -1), (1, 0), (0, 1), (-1, 0)],
        }
    }
}

/// Disjoint sets of numbers, with path halving. The root of a set is its least member.
pub(super) struct UnionFind(Vec<u32>);

impl UnionFind {
    pub(super) fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    pub(super) fn root(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            self.0[member as usize] = self.0[self.0[member as usize] as usize];
            member = self.0[member as usize];
        }
        member
    }

    /// Joins two sets, and says whether they were apart.
    pub(super) fn unite(&mut self, a: u32, b: u32) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b) as usize] = a.min(b);
        a != b
    }
}

/// Its columns are counted from the grid's left.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Run {
    start: u32,
    end: u32,
    region: u32,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Regions {
    /// The largest first; of equals, the first in reading order.
    pub(super) list: Vec<Region>,
    rect: Rect,
    runs: Vec<Run>,
    /// Where each row's runs begin, and where the last ends.
    rows: Vec<usize>,
}

impl Regions {
    pub(super) fn new(cells: &Grid, adjacency: Adjacency, cancel: &Cancel) -> Result<Self> {
        let rect = cells.rect();
        let (mut runs, mut rows, mut sets) = (Vec::<Run>::new(), vec![0], UnionFind::new(0));
        let mut above = 0..0;
        for y in rect.rows() {
            cancel.check()?;
            let (first, (left, right)) = (runs.len(), adjacency.reach(y));
            for columns in cells.runs(y) {
                let (start, end) = (columns.start - rect.x, columns.end - rect.x);
                let region = runs.len() as u32;
                sets.0.push(region);
                while !above.is_empty() && i64::from(runs[above.start].end) <= start + left {
                    above.start += 1;
                }
                for run in runs[above.clone()].iter().take_while(|it| end + right > it.start.into())
                {
                    sets.unite(run.region, region);
                }
                runs.push(Run { start: start as u32, end: end as u32, region });
            }
            above = first..runs.len();
            rows.push(runs.len());
        }
        let mut regions = Self { list: Vec::new(), rect, runs, rows };
        regions.number(sets);
        Ok(regions)
    }

    /// Replaces each run's provisional label, which is its own index, with the index of its region.
    fn number(&mut self, mut sets: UnionFind) {
        let mut found: Vec<(u64, (i64, i64), Rect)> = Vec::new();
        for (y, row) in self.rect.rows().zip(self.rows.windows(2)) {
            for index in row[0]..row[1] {
                let Run { start, end, .. } = self.runs[index];
                let run = Rect::new(self.rect.x + i64::from(start), y, (end - start).into(), 1);
                let root = sets.root(index as u32) as usize;
                self.runs[index].region =
                    if root == index { found.len() as u32 } else { self.runs[root].region };
                found.extend((root == index).then_some((0, (run.x, y), run)));
                let (cells, _, bounds) = &mut found[self.runs[index].region as usize];
                (*cells, *bounds) = (*cells + run.area(), bounds.union(run));
            }
        }
        let mut order: Vec<_> = (0..found.len()).collect();
        order.sort_by_cached_key(|&index| -(found[index].0 as i64));
        let mut ranks = vec![0; order.len()];
        for (index, rank) in order.into_iter().zip(0..) {
            ranks[index] = rank;
            let (cells, first, Rect { x, y, width, height }) = found[index];
            let size = (width as usize, height as usize);
            self.list.push(Region { cells, first, position: (x, y), size });
        }
        self.runs.iter_mut().for_each(|run| run.region = ranks[run.region as usize]);
    }

    /// The parts of some regions that lie in a smaller rectangle. The list still describes the whole
    /// of each, and keeps its order.
    pub(super) fn within(&self, rect: Rect, is_wanted: &[bool]) -> Self {
        let (mut runs, mut rows, mut ranks) = (Vec::new(), vec![0], vec![0; self.list.len()]);
        let left = (rect.x - self.rect.x) as u32;
        let clip = |column: u32| column.saturating_sub(left).min(rect.width as u32);
        for y in rect.rows() {
            let row = self.row(y).iter().map(|it| Run {
                start: clip(it.start),
                end: clip(it.end),
                ..*it
            });
            runs.extend(row.filter(|it| it.start < it.end && is_wanted[it.region as usize]));
            rows.push(runs.len());
        }
        runs.iter().for_each(|run| ranks[run.region as usize] = 1);
        let mut list = Vec::new();
        for (rank, region) in ranks.iter_mut().zip(&self.list).filter(|(rank, _)| **rank == 1) {
            *rank = list.len() as u32;
            list.push(*region);
        }
        runs.iter_mut().for_each(|run| run.region = ranks[run.region as usize]);
        Self { list, rect, runs, rows }
    }

    fn row(&self, y: i64) -> &[Run] {
        let row = (y - self.rect.y) as usize;
        &self.runs[self.rows[row]..self.rows[row + 1]]
    }

    /// The index of a cell's region.
    pub(super) fn at(&self, x: i64, y: i64) -> Option<usize> {
        let column = self.rect.contains(x, y).then(|| (x - self.rect.x) as u32)?;
        let row = self.row(y);
        let run = row.get(row.partition_point(|run| run.end <= column))?;
        (run.start <= column).then_some(run.region as usize)
    }

    /// Each run's columns, its row and its region.
    pub(super) fn runs(&self) -> impl Iterator<Item = (Range<i64>, i64, usize)> {
        let column = |offset| self.rect.x + i64::from(offset);
        self.rect.rows().flat_map(move |y| {
            self.row(y)
                .iter()
                .map(move |it| (column(it.start)..column(it.end), y, it.region as usize))
        })
    }

    /// The cells of some regions.
    pub(super) fn select(&self, is_wanted: impl Fn(usize) -> bool) -> Result<Grid> {
        let mut cells = Grid::new(self.rect)?;
        for (columns, y, _) in self.runs().filter(|&(.., region)| is_wanted(region)) {
            cells.set_run(columns, y);
        }
        Ok(cells)
    }
}
