//! Which dots of a picture a recipe can reach.
//!
//! A recipe's *shadow* is the places on the grid of dots at which a standing block would disturb its
//! gliders or their reaction, or be disturbed. No cell has neighbours in two blocks, so each block can
//! be judged by itself.
//!
//! A dot and a recipe are *free* if no dot that remains is in that shadow.
//! Each pair that is not free watches one dot that blocks it, and is looked at again only when that
//! dot goes, as a SAT solver watches literals.

use super::recipe::{Recipe, STANDING};
use super::track::{ALWAYS, Track};
use crate::board::Rect;

/// In cells. Beyond this only a recipe's gliders cast a shadow, each along its lane.
const NEAR: i64 = 32;
const NONE: u32 = u32::MAX;

struct Shadow {
    /// Offsets in dots, the nearest first.
    near: Vec<[i64; 2]>,
    /// A first offset and a step: the diagonals that lead back from it for ever.
    rays: Vec<([i64; 2], [i64; 2])>,
}

impl Shadow {
    fn new(recipe: &Recipe, pitch: i64) -> Self {
        let is_hit = |tracks: &[Track], offset: [i64; 2]| {
            let place = offset.map(|dots| dots * pitch);
            let block = Track {
                phases: &STANDING,
                heading: [0; 2],
                place,
                epoch: 0,
                times: ALWAYS..-ALWAYS,
            };
            tracks.iter().any(|track| track.clashes(&block))
        };
        let (reach, moving) = (NEAR / pitch + 1, &recipe.tracks[..=recipe.gliders().len()]);
        let mut rays = Vec::new();
        for glider in recipe.gliders() {
            let step = glider.heading.map(|it| -it);
            for lane in -reach..=reach {
                let mut first = [lane + 2 * reach * step[0], 2 * reach * step[1]];
                if is_hit(std::slice::from_ref(glider), first) {
                    let before = |[x, y]: [i64; 2]| [x - step[0], y - step[1]];
                    while before(first)[1] != 0 && is_hit(moving, before(first)) {
                        first = before(first);
                    }
                    rays.push((first, step));
                }
            }
        }
        let is_on_ray = |[x, y]: [i64; 2]| {
            let along =
                |([left, top], [dx, dy]): &([i64; 2], [i64; 2])| ((x - left) * dx, (y - top) * dy);
            rays.iter().map(along).any(|(across, down)| across == down && across >= 0)
        };
        let around = Rect::new(0, 0, 1, 1).grown(reach).cells().map(|(x, y)| [x, y]);
        let mut near: Vec<_> =
            around.filter(|&it| it != [0; 2] && !is_on_ray(it) && is_hit(moving, it)).collect();
        near.sort_by_cached_key(|[x, y]| x * x + y * y);
        Self { near, rays }
    }
}

/// A dot and a recipe, by their numbers.
#[derive(Clone, Copy)]
pub(super) struct Pair {
    pub(super) dot: u32,
    pub(super) recipe: u32,
}

/// The dots of a picture, as they are taken away.
pub(super) struct Dots<'a> {
    pub(super) places: &'a [[i64; 2]],
    shadows: Vec<Shadow>,
    bounds: Rect,
    /// For each place in the bounds, the dot that remains there.
    grid: Vec<u32>,
    /// For each diagonal, of either slope: the rows from its first dot that remains to its last.
    rows: [Vec<[i64; 2]>; 2],
    /// For each dot, the first pair that watches it; and for each pair, the next that watches the same.
    first_watcher: Vec<u32>,
    next_watcher: Vec<u32>,
    /// The pairs that have become free, for the caller to take.
    pub(super) freed: Vec<Pair>,
}

impl<'a> Dots<'a> {
    pub(super) fn new(places: &'a [[i64; 2]], recipes: &[Recipe], pitch: i64) -> Self {
        let bounds =
            places.iter().fold(Rect::default(), |all, &[x, y]| all.union(Rect::new(x, y, 1, 1)));
        let diagonals = (bounds.width + bounds.height) as usize;
        let mut dots = Self {
            places,
            shadows: recipes.iter().map(|recipe| Shadow::new(recipe, pitch)).collect(),
            bounds,
            grid: vec![NONE; bounds.area() as usize],
            rows: [(); 2].map(|()| vec![[i64::MAX, i64::MIN]; diagonals]),
            first_watcher: vec![NONE; places.len()],
            next_watcher: vec![NONE; places.len() * recipes.len()],
            freed: Vec::new(),
        };
        for (dot, &place) in (0..).zip(places) {
            let index = dots.index(place).expect("the bounds hold it");
            dots.grid[index] = dot;
            for slope in [1, -1] {
                let (family, diagonal) = dots.diagonal(place, slope);
                let [first, last] = &mut dots.rows[family][diagonal];
                (*first, *last) = (place[1].min(*first), place[1].max(*last));
            }
        }
        (0..dots.next_watcher.len() as u32).for_each(|pair| dots.watch(pair));
        dots
    }

    pub(super) fn remains(&self, dot: u32) -> bool {
        self.get(self.places[dot as usize]).is_some()
    }

    pub(super) fn remove(&mut self, dot: u32) {
        let [x, y] = self.places[dot as usize];
        let index = self.index([x, y]).expect("the bounds hold it");
        self.grid[index] = NONE;
        for slope in [1, -1] {
            let (family, diagonal) = self.diagonal([x, y], slope);
            let [first, last] = self.rows[family][diagonal];
            let has_dot = |&row: &i64| self.get([x + slope * (row - y), row]).is_some();
            let ends = [(first..=last).find(has_dot), (first..=last).rfind(has_dot)];
            self.rows[family][diagonal] =
                [ends[0].unwrap_or(i64::MAX), ends[1].unwrap_or(i64::MIN)];
        }
        let mut pair = std::mem::replace(&mut self.first_watcher[dot as usize], NONE);
        while pair != NONE {
            let next = self.next_watcher[pair as usize];
            self.watch(pair);
            pair = next;
        }
    }

    fn watch(&mut self, pair: u32) {
        let recipes = self.shadows.len() as u32;
        let (dot, recipe) = (pair / recipes, pair % recipes);
        if !self.remains(dot) {
            return;
        }
        match self.blocker(self.places[dot as usize], &self.shadows[recipe as usize]) {
            Some(blocker) => {
                let first = &mut self.first_watcher[blocker as usize];
                self.next_watcher[pair as usize] = std::mem::replace(first, pair);
            }
            None => self.freed.push(Pair { dot, recipe }),
        }
    }

    /// A dot in the shadow. A near one is chosen, since that is likely to be the last to go.
    fn blocker(&self, [x, y]: [i64; 2], shadow: &Shadow) -> Option<u32> {
        let along_ray = |&([left, top], [dx, dy]): &([i64; 2], [i64; 2])| {
            let start = [x + left, y + top];
            let (family, diagonal) = self.diagonal(start, dx * dy);
            let &[first, last] =
                self.rows[family].get(diagonal).filter(|[first, last]| first <= last)?;
            let steps = if dy > 0 { last - start[1] } else { start[1] - first };
            (0..=steps).find_map(|step| self.get([start[0] + step * dx, start[1] + step * dy]))
        };
        let near = shadow.near.iter().find_map(|[dx, dy]| self.get([x + dx, y + dy]));
        near.or_else(|| shadow.rays.iter().find_map(along_ray))
    }

    fn get(&self, place: [i64; 2]) -> Option<u32> {
        Some(self.grid[self.index(place)?]).filter(|&dot| dot != NONE)
    }

    fn index(&self, [x, y]: [i64; 2]) -> Option<usize> {
        let Rect { x: left, y: top, width, .. } = self.bounds;
        self.bounds.contains(x, y).then(|| ((y - top) * width + x - left) as usize)
    }

    /// Its place in [`rows`](Self::rows), which is past the end if it misses the bounds.
    fn diagonal(&self, [x, y]: [i64; 2], slope: i64) -> (usize, usize) {
        let (x, y) = (x - self.bounds.x, y - self.bounds.y);
        if slope > 0 { (0, (x - y + self.bounds.height) as usize) } else { (1, (x + y) as usize) }
    }
}
