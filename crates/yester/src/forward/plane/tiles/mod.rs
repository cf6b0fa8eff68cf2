//! The plane as square tiles, of which only those near a change are stepped.
//!
//! Most of a mature pattern is empty, still or blinking. So only tiles with cells are stored, and a
//! tile is *asleep*, and skipped, unless something that it depends on has changed.
//!
//! A *pass* takes the tiles several generations on. That needs a margin of cells on every side,
//! which would come from all eight neighbours. Instead the grid of tiles is staggered, as in
//! Golly's QuickLife: a pass moves it one margin right and down, and the next moves it back. A tile
//! is then made from only four: itself and three *sources*, which lie after it in phase 0 and
//! before it in phase 1.
//!
//! Each tile keeps its cells for both phases. If none of the four differs from two passes ago, the
//! tile already holds the right cells. So still lifes cost nothing, and neither do oscillators
//! whose period divides two passes.
//!
//! `sweep` is one thread's part of a pass, and `kind` the interface that `radius_one` and
//! `large_radius` implement. This file keeps the set of tiles.

mod kind;
pub(super) mod large_radius;
pub(super) mod radius_one;
mod sweep;

use rustc_hash::FxHashMap;

use self::kind::{Kind, Shape, source};
use self::sweep::{BLANK, Sweep, Woken};
use super::interface::{Advance, PlaneEngine, Request, out_of_memory};
use crate::board::Rect;
use crate::forward::kernel::patch::Leap;
use crate::parallel::Pool;
use crate::pattern::tree::Block;
use crate::pattern::{Assembler, Cells};
use crate::{Control, Result};

/// The bytes for a tile's place, links and entry in the index.
const BOOKKEEPING_BYTES: usize = 96;
/// Below this many tiles, blank ones are not worth removing.
const FEW: usize = 256;
/// The nanoseconds to add a tile and later remove it.
const NEW_TILE_COST: f64 = 150.0;
/// The nanoseconds for a pass with no tile awake, beside one for each word of `awake`.
const PASS_COST: usize = 40;
/// A pass gets one thread for each so many nanoseconds, which pays for handing it a share.
const SHARE_COST: f64 = 6000.0;

pub(super) struct Tiles<K: Kind> {
    kind: K,
    /// The top-left cell of tile 0,0 in phase 0.
    origin: (i64, i64),
    /// The phase that holds the present.
    phase: usize,
    cells: [Vec<K::Tile>; 2],
    /// For each phase and tile, the three others that it is made from.
    links: [Vec<[u32; 3]>; 2],
    places: Vec<(i64, i64)>,
    index: FxHashMap<(i64, i64), u32>,
    /// A bit for each tile that the next pass must make.
    awake: Vec<u64>,
    /// One for each thread.
    woken: Vec<Woken>,
    /// What the last pass from each phase did. Only a pass that does the same may skip tiles.
    leaps: [Option<Leap>; 2],
    /// At this many tiles, the blank ones are removed.
    removal_at: usize,
}

impl<K: Kind> Tiles<K> {
    pub(super) fn new(kind: K, cells: &Cells, control: &Control<'_>) -> Result<Self> {
        let (side, mut blocks) = (kind.shape().side, cells.blocks().peekable());
        let origin = blocks.peek().map_or((0, 0), |&(x, y, _)| (x, y));
        let mut tiles = Self {
            kind,
            origin,
            phase: 0,
            cells: [vec![K::Tile::default()], vec![K::Tile::default()]],
            links: [vec![[BLANK; 3]], vec![[BLANK; 3]]],
            places: vec![(0, 0)],
            index: FxHashMap::default(),
            awake: vec![0],
            woken: Vec::new(),
            leaps: [None; 2],
            removal_at: FEW,
        };
        for (x, y, block) in blocks {
            let (x, y) = (x - origin.0, y - origin.1);
            let tile = tiles.tile_at((x.div_euclid(side), y.div_euclid(side)), control)?;
            let cells = &mut tiles.cells[0][tile as usize];
            tiles.kind.add_block(cells, x.rem_euclid(side), y.rem_euclid(side), block)?;
        }
        tiles.removal_at = FEW.max(2 * tiles.places.len());
        Ok(tiles)
    }

    /// The bytes that so many tiles count against the cap. Half is kept free, so that they can be
    /// converted to a pattern or to HashLife.
    pub(super) fn bytes(shape: Shape, tiles: u64) -> u64 {
        tiles.saturating_mul(2 * (2 * shape.bytes + BOOKKEEPING_BYTES) as u64)
    }

    /// The tile at a place, which is added if it is not there.
    fn tile_at(&mut self, place: (i64, i64), control: &Control<'_>) -> Result<u32> {
        if let Some(&tile) = self.index.get(&place) {
            return Ok(tile);
        }
        control.cancel.check()?;
        let tile = self.places.len() as u32;
        if tile == u32::MAX || !control.has_memory(Self::bytes(self.kind.shape(), tile.into())) {
            return Err(out_of_memory(control));
        }
        let [cells, links] = [0, 1]
            .map(|phase| self.cells[phase].try_reserve(1).and(self.links[phase].try_reserve(1)));
        let reserved =
            cells.and(links).and(self.places.try_reserve(1)).and(self.index.try_reserve(1));
        reserved.map_err(|_| out_of_memory(control))?;

        for phase in 0..2 {
            let links = std::array::from_fn(|link| {
                let other = self.index.get(&source(place, phase, link)).copied();
                other
                    .inspect(|&other| self.links[1 - phase][other as usize][link] = tile)
                    .unwrap_or(BLANK)
            });
            self.links[phase].push(links);
            self.cells[phase].push(K::Tile::default());
        }
        self.index.insert(place, tile);
        self.places.push(place);
        self.awake.resize(self.places.len().div_ceil(64), 0);
        Ok(tile)
    }

    fn wake(&mut self, place: (i64, i64), control: &Control<'_>) -> Result<()> {
        let tile = self.tile_at(place, control)? as usize;
        self.awake[tile / 64] |= 1 << (tile % 64);
        Ok(())
    }

    /// Wakes every tile, and every missing one that has a live source.
    fn wake_all(&mut self, control: &Control<'_>) -> Result<()> {
        for tile in 1..self.places.len() {
            self.awake[tile / 64] |= 1 << (tile % 64);
            let readers = self.links[1 - self.phase][tile];
            if readers.contains(&BLANK) && K::population(&self.cells[self.phase][tile]) > 0 {
                let place = self.places[tile];
                (0..3)
                    .try_for_each(|link| self.wake(source(place, 1 - self.phase, link), control))?;
            }
        }
        Ok(())
    }

    /// Removes the tiles that are asleep, and blank in both phases.
    fn remove_blank_tiles(&mut self) {
        let (mut numbers, mut kept) = (vec![BLANK; self.places.len()], 1);
        let awake = std::mem::replace(&mut self.awake, vec![0; numbers.len().div_ceil(64)]);
        for (tile, number) in numbers.iter_mut().enumerate().skip(1) {
            let is_awake = awake[tile / 64] >> (tile % 64) & 1;
            if is_awake == 1 || self.cells.iter().any(|cells| K::population(&cells[tile]) > 0) {
                self.cells.iter_mut().for_each(|cells| cells.swap(kept, tile));
                self.links.iter_mut().for_each(|links| links[kept] = links[tile]);
                self.places[kept] = self.places[tile];
                self.awake[kept / 64] |= is_awake << (kept % 64);
                (*number, kept) = (kept as u32, kept + 1);
            }
        }
        self.cells.iter_mut().for_each(|cells| cells.truncate(kept));
        for links in &mut self.links {
            links.truncate(kept);
            links.as_flattened_mut().iter_mut().for_each(|link| *link = numbers[*link as usize]);
        }
        self.places.truncate(kept);
        self.awake.truncate(kept.div_ceil(64));
        self.index.retain(|_, tile| {
            *tile = numbers[*tile as usize];
            *tile != BLANK
        });
        self.removal_at = FEW.max(2 * kept);
    }

    /// One pass, and its cost. After an error the present is as it was.
    fn pass(&mut self, leap: Leap, pool: &mut Pool, control: &Control<'_>) -> Result<f64> {
        let (phase, shape, known) = (self.phase, self.kind.shape(), self.places.len());
        if self.leaps[phase] != Some(leap) {
            self.wake_all(control)?;
        }
        debug_assert_eq!(self.index.len() + 1, self.places.len());
        debug_assert!(self.cells.iter().all(|cells| K::population(&cells[BLANK as usize]) == 0));
        let mut leaps = std::mem::take(&mut self.leaps);
        leaps[phase] = Some(leap);
        let count: u32 = self.awake.iter().map(|word| word.count_ones()).sum();
        let cost = f64::from(count) * shape.cost;
        let threads = match pool.threads_for(cost).min((cost / SHARE_COST) as usize) {
            ..2 => 1,
            worthwhile => worthwhile.min(control.thread_count()),
        };
        self.woken.resize_with(threads, Woken::default);

        let [even, odd] = &mut self.cells;
        let (from, to) = if phase == 0 { (even, odd) } else { (odd, even) };
        let (links, awake) = (&self.links[phase], (&self.awake[..], count));
        let sweeps = Sweep::shares((from, to), links, awake, (phase, leap), &mut self.woken);
        let (kind, cancel) = (&self.kind, &control.cancel);
        pool.run(sweeps, |sweep| kind.sweep(sweep, cancel))?;

        self.awake.fill(0);
        for share in 0..threads {
            self.awake.iter_mut().zip(&self.woken[share].tiles).for_each(|(all, own)| *all |= own);
            while let Some((tile, link)) = self.woken[share].missing.pop() {
                self.wake(source(self.places[tile as usize], phase, link), control)?;
            }
        }
        self.awake[0] &= !(1 << BLANK);
        (self.phase, self.leaps) = (1 - phase, leaps);
        let added = self.places.len() - known;
        if self.places.len() >= self.removal_at {
            self.remove_blank_tiles();
        }
        Ok(cost + added as f64 * NEW_TILE_COST + (PASS_COST + self.awake.len()) as f64)
    }

    /// The top-left cell of a tile, now.
    fn corner(&self, (column, row): (i64, i64)) -> (i64, i64) {
        let Shape { side, margin, .. } = self.kind.shape();
        let shift = self.phase as i64 * margin;
        (self.origin.0 + column * side + shift, self.origin.1 + row * side + shift)
    }

    fn blocks(&self) -> impl Iterator<Item = (i64, i64, Block)> {
        self.places.iter().zip(&self.cells[self.phase]).flat_map(|(&place, tile)| {
            let (left, top) = self.corner(place);
            K::blocks(tile, self.phase).map(move |(x, y, block)| (left + x, top + y, block))
        })
    }
}

impl<K: Kind> PlaneEngine for Tiles<K> {
    fn advance(
        &mut self,
        request: Request<'_>,
        pool: &mut Pool,
        control: &Control<'_>,
    ) -> Result<Advance> {
        let (most, mut done) = (self.kind.shape().generations, Advance::default());
        let mut background = request.background;
        while done.generations < request.generations && done.cost < request.budget {
            let left = request.generations - done.generations;
            let leap = request.leap(background, left.min(most.into()) as u32);
            let (there, back) = (Some(leap), Some(request.leap(leap.backgrounds[1], most)));
            let cycle = 2 * u64::from(most);
            let is_repeat = [self.leaps[self.phase], self.leaps[1 - self.phase]] == [there, back];
            if left >= cycle && is_repeat && self.awake.iter().all(|&word| word == 0) {
                done.generations += left - left % cycle;
                continue;
            }
            let passed =
                control.cancel.check().and_then(|()| self.pass(leap, pool, control)).or_else(
                    |error| {
                        // Removing blank tiles may free enough memory to try again.
                        let before = self.places.len();
                        self.awake.fill(0);
                        self.leaps = [None; 2];
                        self.remove_blank_tiles();
                        if self.places.len() < before {
                            self.pass(leap, pool, control)
                        } else {
                            Err(error)
                        }
                    },
                );
            match passed {
                Ok(cost) => done.cost += cost,
                // Report the generations that were done. The next call meets the error again.
                Err(_) if done.generations > 0 => break,
                Err(error) => return Err(error),
            }
            done.generations += u64::from(leap.generations);
            background = leap.backgrounds[1];
        }
        Ok(done)
    }

    fn size(&self) -> u64 {
        self.places.len() as u64
    }

    fn population(&self) -> u128 {
        self.cells[self.phase].iter().map(K::population).sum::<u64>().into()
    }

    fn get(&self, x: i64, y: i64) -> bool {
        let ((left, top), side) = (self.corner((0, 0)), self.kind.shape().side);
        let (x, y) = (x.saturating_sub(left), y.saturating_sub(top));
        let tile = self.index.get(&(x.div_euclid(side), y.div_euclid(side))).unwrap_or(&BLANK);
        let (x, y) = (x.rem_euclid(side), y.rem_euclid(side));
        K::blocks(&self.cells[self.phase][*tile as usize], self.phase).any(|(left, top, block)| {
            (left, top) == (x & !7, y & !7) && block >> (y % 8 * 8 + x % 8) & 1 == 1
        })
    }

    fn to_cells(&self) -> Result<Cells> {
        let (rect, count) = self.blocks().fold((Rect::default(), 0), |(rect, count), (x, y, _)| {
            (rect.union(Rect::new(x, y, 8, 8)), count + 1)
        });
        let mut assembler = Assembler::new(rect, count)?;
        self.blocks().for_each(|(x, y, block)| assembler.add_block(x, y, block));
        assembler.finish()
    }

    fn visit_blocks(&self, visit: &mut dyn FnMut((i64, i64, Block))) -> Result<()> {
        self.blocks().for_each(visit);
        Ok(())
    }
}
