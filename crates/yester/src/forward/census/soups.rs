//! Which soups a census is of.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::board::{Grid, Rect};
use crate::{Board, Edges, Error, Pattern, Result, Rule, Symmetry};

const MAX_SIDE: usize = 4096;

/// Random soups on the open plane, for a [`census`](Self::census) of what they leave. Each has a number, and
/// is the same for that number and a seed on every platform and in every release.
///
/// ```
/// let census = yester::Soups::new(200).seed(7).census()?;
/// let commonest: Vec<_> = census.objects.iter().map(|it| it.apgcode.as_str()).collect();
/// assert!(commonest[..2].contains(&"xs4_33") && commonest[..2].contains(&"xp2_7"));
/// # Ok::<(), yester::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Soups {
    pub(super) count: u64,
    pub(super) first: u64,
    pub(super) size: (usize, usize),
    pub(super) density: f64,
    pub(crate) seed: u64,
    pub(crate) rule: Rule,
    pub(super) symmetry: Option<Symmetry>,
    pub(crate) max_generations: u64,
    pub(super) stops_early: bool,
}

impl Soups {
    /// How long a soup is given to settle, unless it is told. The longest that is known to take under Life, of
    /// 16×16 cells, is about half that.
    pub const DEFAULT_GENERATIONS: u64 = 100_000;

    /// So many soups as Catagolue makes them: 16×16 cells, of which half are alive, under Life.
    pub fn new(count: u64) -> Self {
        Self {
            count,
            first: 0,
            size: (16, 16),
            density: 0.5,
            seed: 0,
            rule: Rule::LIFE,
            symmetry: None,
            max_generations: Self::DEFAULT_GENERATIONS,
            stops_early: true,
        }
    }

    /// Numbers them from this, and not from 0. So a census can be taken in parts, and the counts added.
    pub fn first(self, first: u64) -> Self {
        Self { first, ..self }
    }

    /// Gives them this size, which is at most 4096 cells each way.
    pub fn size(self, width: usize, height: usize) -> Self {
        Self { size: (width, height), ..self }
    }

    /// Makes each cell alive with this chance, from 0 to 1.
    pub fn density(self, density: f64) -> Self {
        Self { density, ..self }
    }

    /// Gives other soups.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Steps them under this rule.
    pub fn rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// Gives each a symmetry, about its middle.
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry: Some(symmetry), ..self }
    }

    /// Gives each so many generations to settle.
    pub fn max_generations(self, max_generations: u64) -> Self {
        Self { max_generations, ..self }
    }

    /// Runs them all, even if the first few show that the rule [explodes](super::SoupCensus::is_exploding).
    pub fn even_if_exploding(self) -> Self {
        Self { stops_early: false, ..self }
    }

    /// A soup whose population passes this is given up: 20,000, or 16 times its area if that is more.
    pub fn max_population(&self) -> u64 {
        (self.size.0 as u64).saturating_mul(self.size.1 as u64).saturating_mul(16).max(20_000)
    }

    /// The soup with this number. Fails if the size, the density or the symmetry is unfit.
    pub fn soup(&self, number: u64) -> Result<Pattern> {
        let (width, height) = self.size;
        if width.max(height) > MAX_SIDE {
            return Err(Error::TooLarge(format!(
                "a soup is at most {MAX_SIDE} cells each way, not {width}x{height}"
            )));
        }
        let (mut random, mut board) =
            (ChaCha8Rng::seed_from_u64(self.seed), Board::new(width, height, Edges::Dead)?);
        random.set_stream(number);
        board.fill_random(self.density, random.next_u64())?;
        let (mut cells, frame) = (board.grid, Rect::new(0, 0, width as i64, height as i64));
        if let Some(symmetry) = self.symmetry {
            symmetry.check(frame, "soup")?;
            // Each cell that has not been reached hands its state on to all its images.
            let (mut reached, mut waiting) = (Grid::new(frame)?, Vec::new());
            for (x, y) in frame.cells() {
                let alive = cells.get(x, y);
                waiting.push((x, y));
                while let Some((x, y)) = waiting.pop() {
                    if !reached.get(x, y) {
                        reached.set(x, y, true);
                        cells.set(x, y, alive);
                        waiting.extend(symmetry.images(frame, x, y));
                    }
                }
            }
        }
        Ok(Pattern::from_grid(cells).with_rule(self.rule.clone()))
    }
}
