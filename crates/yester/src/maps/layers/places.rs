//! Cells at which something as wide as the passages can stand.
//!
//! Spawns are Poisson-disc samples, by dart throwing with a shrinking radius (McCool and Fiume, 1992).
//! Cells are tried in a random order, and one is taken if no spawn lies within the radius. When all
//! have been tried the radius shrinks. So the first few spawns are spread out by themselves too.

use super::area::Area;
use crate::board::{Grid, Rect};
use crate::maps::footprint::Footprint;
use crate::maps::noise::mix;
use crate::{Cancel, Error, Result};

/// The cells that are tried for each spawn, and the fewest that are tried in all.
const TRIES: usize = 8;
const LEAST_TRIES: usize = 1024;

type Cell = (i64, i64);

/// The middles of the squares of floor that the footprint fits. Of four middles, the top-left one.
pub(in crate::maps) fn roomy_cells(area: &Area, footprint: Footprint) -> Result<Grid> {
    let (mut positions, to_middle) = (footprint.positions(&area.floor)?, (footprint.width - 1) / 2);
    positions.shift(to_middle, to_middle);
    positions.reframed(area.rect)
}

/// The nearest cell of a rectangle that is wanted.
pub(in crate::maps) fn nearest(
    (x, y): Cell,
    rect: Rect,
    is_wanted: &dyn Fn(i64, i64) -> bool,
) -> Option<Cell> {
    let offset = |&(to_x, to_y): &Cell| ((to_x - x).abs(), (to_y - y).abs());
    let radii = (0..).map(|power| (1 << power) - 1);
    radii.take_while(|&radius| radius <= 2 * rect.width.max(rect.height)).find_map(|radius| {
        let near = Rect::new(x, y, 1, 1).grown(radius).intersection(rect).cells();
        let wanted = near.filter(|&(x, y)| is_wanted(x, y));
        wanted.min_by_key(|it| (offset(it).0.max(offset(it).1), offset(it).0 + offset(it).1))
    })
}

/// A chunk gives as many as it has room for. Any other map fails if it has room for fewer.
pub(super) fn spawns(
    area: &Area,
    roomy: &Grid,
    count: usize,
    cancel: &Cancel,
) -> Result<Vec<Cell>> {
    let (room, rect) = (roomy.population(), roomy.rect());
    if count as u64 > room && !area.is_chunk {
        return Err(Error::Invalid(format!("the floor has room for {room} spawns, not {count}")));
    }
    let (count, seed) =
        (count.min(room as usize), mix(area.position.0, area.position.1, area.seed));
    let tries = shuffled(roomy, (TRIES * count).max(LEAST_TRIES), seed);
    let (mut spawns, share) = (Vec::with_capacity(count), count.max(1) as i64);
    let spacing = (rect.area() as i64 / share).isqrt().max(rect.width.max(rect.height) / share);
    let mut radius = spacing + spacing / (share.isqrt() + 1);
    while spawns.len() < count {
        cancel.check()?;
        let mut near = Grid::new(rect)?;
        let half_widths: Vec<_> =
            (0..=radius).map(|dy| (radius * radius - dy * dy).isqrt()).collect();
        spawns.iter().for_each(|&spawn| add_disc(&mut near, spawn, &half_widths));
        for &(x, y) in &tries {
            if spawns.len() < count && !near.get(x, y) {
                add_disc(&mut near, (x, y), &half_widths);
                spawns.push((x, y));
            }
        }
        radius = radius * 5 / 6;
    }
    Ok(spawns)
}

/// Up to so many of the cells, from all parts of the grid, in a random order.
fn shuffled(cells: &Grid, most: usize, seed: u64) -> Vec<Cell> {
    let (rect, all) = (cells.rect(), cells.population());
    let count = all.min(most as u64);
    // One from each equal share of the cells in reading order.
    let mut picks = (0..count).map(|share| {
        let (from, to) = (share * all / count, (share + 1) * all / count);
        from + mix(share as i64, 0, seed) % (to - from)
    });
    let (mut picked, mut pick, mut passed) = (Vec::new(), picks.next(), 0);
    for y in rect.rows() {
        for (&word, x) in cells.row(y).iter().zip((rect.x..).step_by(64)) {
            let ones = u64::from(word.count_ones());
            while let Some(rank) = pick.filter(|&rank| rank < passed + ones) {
                let rest = (passed..rank).fold(word, |rest, _| rest & (rest - 1));
                picked.push((x + i64::from(rest.trailing_zeros()), y));
                pick = picks.next();
            }
            passed += ones;
        }
    }
    for last in 1..picked.len() {
        picked.swap(last, (mix(last as i64, 1, seed) % (last as u64 + 1)) as usize);
    }
    picked
}

/// `half_widths` are those of its rows, from the middle one out.
fn add_disc(grid: &mut Grid, (x, y): Cell, half_widths: &[i64]) {
    let rect = grid.rect();
    for row in Rect::new(x, y, 1, 1).grown(half_widths[0]).intersection(rect).rows() {
        let half = half_widths[row.abs_diff(y) as usize];
        grid.set_run((x - half).max(rect.x)..(x + half + 1).min(rect.right()), row);
    }
}
