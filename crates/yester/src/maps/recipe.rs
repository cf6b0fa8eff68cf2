//! A map, as its caller describes it.

use std::ops::RangeInclusive;

use super::layers::LayerOptions;
use super::masks::Masks;
use super::{Preset, Terrain};
use crate::{Edges, Pattern, Rule};

/// The generations for a rule of the user's own, which has no preset to give them.
const USUAL_STEPS: u64 = 5;

/// How to grow a [`Map`](super::Map). By default that is a cave with a solid border, whose floor is connected.
///
/// The same recipe gives the same map on every platform and in every release.
///
/// ```
/// use yester::MapRecipe;
///
/// let map = MapRecipe::new(80, 50).seed(7).floor(0.4..=0.5).passage_width(2).grow()?;
/// assert_eq!(map.regions().len(), 1);
/// assert!((0.4..=0.5).contains(&map.floor()));
/// let (x, y) = map.entrance().unwrap();
/// assert!(!map.is_wall(x, y));
/// # Ok::<(), yester::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct MapRecipe {
    pub(super) size: (usize, usize),
    pub(super) preset: Preset,
    pub(super) seed: u64,
    pub(super) fill: Option<f64>,
    pub(super) passes: Option<Vec<(Rule, u64)>>,
    pub(super) steps: Option<u64>,
    pub(super) scale: Option<u32>,
    pub(super) edges: Option<Edges>,
    pub(super) border: Option<u32>,
    pub(super) is_connected: bool,
    pub(super) min_region: Option<u32>,
    pub(super) passage_width: u32,
    pub(super) floor: Option<RangeInclusive<f64>>,
    pub(super) masks: Masks,
    pub(super) chunk: Option<(i64, i64)>,
    pub(super) is_world_connected: bool,
    pub(super) layers: LayerOptions,
}

impl MapRecipe {
    /// The most generations, in all passes together.
    pub(crate) const MAX_GENERATIONS: u64 = 10_000;
    /// The greatest passage width, and the greatest scale.
    pub(crate) const MAX_SQUARE: u32 = 64;

    /// A cave of this many columns and rows, from seed 0.
    pub fn new(width: usize, height: usize) -> Self {
        Self {
            size: (width, height),
            preset: Preset::default(),
            seed: 0,
            fill: None,
            passes: None,
            steps: None,
            scale: None,
            edges: None,
            border: None,
            is_connected: true,
            min_region: None,
            passage_width: 1,
            floor: None,
            masks: Masks::default(),
            chunk: None,
            is_world_connected: false,
            layers: LayerOptions::default(),
        }
    }

    /// Takes from this preset whatever is not set otherwise.
    pub fn preset(self, preset: Preset) -> Self {
        Self { preset, ..self }
    }

    /// Picks the map. [`parse_seed`](crate::parse_seed) takes a word or a negative number.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Makes this share of the first noise wall. Without it, a fill is sought that gives about as
    /// much floor as the preset usually has.
    pub fn fill(self, share: f64) -> Self {
        Self { fill: Some(share), ..self }
    }

    /// Steps this one rule, 5 times unless it is given [`generations`](Self::generations). Live
    /// cells are walls. A hexagonal rule gives a [hexagonal](super::Map::is_hexagonal) map.
    pub fn rule(self, rule: Rule) -> Self {
        self.passes([(rule, USUAL_STEPS)])
    }

    /// Steps each of these rules in turn, for its number of generations.
    pub fn passes(self, passes: impl IntoIterator<Item = (Rule, u64)>) -> Self {
        Self { passes: Some(passes.into_iter().collect()), ..self }
    }

    /// Gives the first pass this many generations.
    pub fn generations(self, generations: u64) -> Self {
        Self { steps: Some(generations), ..self }
    }

    /// Makes each cell of the automaton a square of this side. For a maze the default is the
    /// [`passage_width`](Self::passage_width), and otherwise 1.
    pub fn scale(self, side: u32) -> Self {
        Self { scale: Some(side), ..self }
    }

    /// Says what the automaton meets beyond the map: walls (`Live`, the default), floor (`Dead`), the
    /// far side (`Wrap`) or more of the world (`Open`).
    pub fn edges(self, edges: Edges) -> Self {
        Self { edges: Some(edges), ..self }
    }

    /// Makes this many cells on each side wall. The default is 1, or 0 with wrapped or open edges.
    pub fn border(self, cells: u32) -> Self {
        Self { border: Some(cells), ..self }
    }

    /// Says whether tunnels join a finite map's floor into one region, as by default they do.
    /// An endless world has none unless it is to [`connect`](Self::connect).
    pub fn connected(self, is_connected: bool) -> Self {
        Self { is_connected, ..self }
    }

    /// Fills in regions of floor that have fewer cells than this. At 0 no speck of floor or wall is
    /// removed.
    pub fn min_region(self, cells: u32) -> Self {
        Self { min_region: Some(cells), ..self }
    }

    /// Lets a square of this side cover any cell of floor, and slide from there to any other in its
    /// region. Narrower gaps are widened too, unless pins or a tight range of floor prevent it.
    pub fn passage_width(self, cells: u32) -> Self {
        Self { passage_width: cells, ..self }
    }

    /// Keeps the floor's share of all cells, with the border, in this range.
    pub fn floor(self, shares: RangeInclusive<f64>) -> Self {
        Self { floor: Some(shares), ..self }
    }

    /// Pins cells in the middle of the map, or from 0,0 in an endless world. The mask's live cells
    /// are wall, its dead ones floor, and its undecided ones free. A later mask overrides an earlier.
    pub fn mask(mut self, mask: &Pattern) -> Self {
        self.masks.0.push((mask.clone(), None));
        self
    }

    /// As [`mask`](Self::mask), with the top-left corner of the mask's rectangle at `x`, `y`.
    pub fn mask_at(mut self, mask: &Pattern, x: i64, y: i64) -> Self {
        self.masks.0.push((mask.clone(), Some((x, y))));
        self
    }

    /// Makes the map a rectangle of an endless world, with its top-left corner at `x`, `y`.
    ///
    /// A cell is the same in every chunk that holds it. Specks are removed, and masks lie in the
    /// world. There can be no border or range of floor. Unless the world is to
    /// [`connect`](Self::connect), nothing is joined and there can be no passage width.
    ///
    /// ```
    /// use yester::MapRecipe;
    ///
    /// let whole = MapRecipe::new(64, 32).at(-32, 0).grow()?;
    /// let east = MapRecipe::new(32, 32).at(0, 0).grow()?;
    /// assert!((0..32).all(|y| east.is_wall(0, y) == whole.is_wall(32, y)));
    /// # Ok::<(), yester::Error>(())
    /// ```
    pub fn at(self, x: i64, y: i64) -> Self {
        Self { chunk: Some((x, y)), ..self }
    }

    /// Says whether tunnels join all the floor of an [endless world](Self::at). By default they do not.
    /// The way between two cells of a chunk may lead through its neighbours.
    pub fn connect(self, is_world_connected: bool) -> Self {
        Self { is_world_connected, ..self }
    }

    /// Gives each cell a kind of [terrain](super::Map::terrain), by how deep it lies in the floor or the
    /// wall. For a chunk, the shares are those of the whole world.
    pub fn terrain(mut self, terrain: Terrain) -> Self {
        self.layers.terrain = Some(terrain);
        self
    }

    /// Says whether each wall gets its [tile](super::Map::autotile).
    pub fn autotile(mut self, is_wanted: bool) -> Self {
        self.layers.autotile = is_wanted;
        self
    }

    /// Says whether each cell gets its distances from [the wall](super::Map::wall_distance) and from
    /// [the entrance](super::Map::entrance_distance).
    pub fn distances(mut self, is_wanted: bool) -> Self {
        self.layers.distances = is_wanted;
        self
    }

    /// Traces [outlines](super::Map::outlines), and cuts their corners so many times, from 0 to 4.
    pub fn outlines(mut self, smoothing: u32) -> Self {
        self.layers.outlines = Some(smoothing);
        self
    }

    /// Places so many [spawns](super::Map::spawns). A chunk with too little room has fewer, and any other
    /// such map fails.
    pub fn spawns(mut self, count: usize) -> Self {
        self.layers.spawns = Some(count);
        self
    }
}
