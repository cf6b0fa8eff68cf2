//! The rules under which a pattern evolves in the same way: those that agree on every block that it meets.

use rustc_hash::FxHashMap;

use super::Evolution;
use super::classifier::Classifier;
use crate::board::{Grid, Rect};
use crate::rule::{Block, Transitions};
use crate::{Cancel, Control, Edges, Error, Pattern, Result, RuleRange};

/// The generations that are looked at in a pattern that is not seen to settle.
const USUAL_GENERATIONS: u64 = 1024;
/// For how many generations it is watched for that.
const LONGEST_WATCH: u64 = 1 << 16;

impl Pattern {
    /// The least and the greatest rule, of those in Hensel's notation, under which the pattern evolves just as
    /// it does under its own for so many generations. With none given that is for ever if it settles, and
    /// otherwise for 1024.
    ///
    /// Fails if a cell is undecided, or its own rule is not one of those.
    ///
    /// ```
    /// let glider: yester::Pattern = "bo$2bo$3o!".parse()?;
    /// let range = glider.rule_range(None)?;
    /// assert_eq!(range.least.to_string(), "B3aijn/S2ae3jnr");
    /// assert_eq!(range.generations, None);
    /// # Ok::<(), yester::Error>(())
    /// ```
    pub fn rule_range(&self, generations: Option<u64>) -> Result<RuleRange> {
        self.rule_range_with(generations, &Control::new())
    }

    /// As [`rule_range`](Self::rule_range), under `control`. A cancel ends it with the generations that have
    /// been looked at.
    pub fn rule_range_with(
        &self,
        generations: Option<u64>,
        control: &Control<'_>,
    ) -> Result<RuleRange> {
        let own = Transitions::of(&self.rule)?;
        let mut seen =
            Seen { evolution: Evolution::new(self)?, generations: 0, blocks: [false; 512] };
        seen.look(generations.unwrap_or(USUAL_GENERATIONS), control)?;
        let mut is_for_ever = seen.is_all();
        if generations.is_none() && !is_for_ever {
            let mut classifier = Classifier::new(self, control)?;
            match classifier.run(LONGEST_WATCH) {
                Ok(_) | Err(Error::Cancelled | Error::TooLarge(_) | Error::OutOfMemory { .. }) => {}
                Err(error) => return Err(error),
            }
            if let Some(all_seen_by) = classifier.all_seen_by {
                seen.look(all_seen_by, control)?;
                is_for_ever = seen.generations >= all_seen_by || seen.is_all();
            }
        }
        let met = seen.transitions();
        let rule = |unmet: bool| {
            Transitions(std::array::from_fn(|it| if met.0[it] { own.0[it] } else { unmet }))
                .to_rule()
        };
        let generations = (!is_for_ever).then_some(seen.generations);
        Ok(RuleRange { least: rule(false), greatest: rule(true), generations })
    }
}

struct Seen {
    evolution: Evolution,
    /// Those that have been looked at.
    generations: u64,
    /// Whether each block has been met. Its bits are its cells, row by row.
    blocks: [bool; 512],
}

impl Seen {
    fn transition(bits: usize) -> usize {
        Block::new(|dx, dy| bits >> (3 * dy + dx + 4) & 1 == 1).transition()
    }

    fn transitions(&self) -> Transitions {
        let mut met = Transitions([false; Transitions::COUNT]);
        (0..512)
            .filter(|&bits| self.blocks[bits])
            .for_each(|bits| met.0[Self::transition(bits)] = true);
        met
    }

    /// Whether it has met every transition, so that only its own rule is left.
    fn is_all(&self) -> bool {
        let met = self.transitions();
        (0..512).all(|bits| met.0[Self::transition(bits)])
    }

    /// Goes on until so many generations have been looked at.
    fn look(&mut self, generations: u64, control: &Control<'_>) -> Result<()> {
        let unstopped = control.silent().cancel_on(&Cancel::new());
        while self.generations < generations
            && !(self.generations.is_power_of_two() && self.is_all())
        {
            self.add(&self.evolution.to_pattern()?)?;
            self.evolution.step(1, &unstopped)?;
            self.generations += 1;
            if control.cancel.is_cancelled() {
                break;
            }
        }
        Ok(())
    }

    fn add(&mut self, pattern: &Pattern) -> Result<()> {
        let background = if pattern.background { 511 } else { 0 };
        let (squares, centres): (FxHashMap<_, _>, _) = if pattern.edges == Edges::Open {
            self.blocks[background] = true;
            (pattern.cells.blocks().map(|(x, y, square)| ((x, y), square)).collect(), None)
        } else {
            let edged =
                Grid::from_fn(pattern.frame.grown(1), |x, y| pattern.get(x, y) == Some(true))?;
            let empty = edged.rect().cells().filter(|(x, y)| (x + 1) % 8 == 0 && (y + 1) % 8 == 0);
            let squares = edged.blocks().map(|(x, y, square)| ((x, y), square));
            (empty.map(|corner| (corner, 0)).chain(squares).collect(), Some(pattern.frame))
        };
        // A block is met from the square of 8×8 that has its top-left cell.
        let mut corners: Vec<_> = squares
            .keys()
            .flat_map(|&(x, y)| [(x, y), (x - 8, y), (x, y - 8), (x - 8, y - 8)])
            .collect();
        corners.sort_unstable();
        corners.dedup();
        for (left, top) in corners {
            let square =
                |dx, dy| squares.get(&(left + dx, top + dy)).map_or([0; 8], |it| it.to_le_bytes());
            let halves = [0, 8].map(|dy| (square(0, dy), square(8, dy)));
            let row = |y: usize| {
                usize::from(halves[y / 8].0[y % 8]) | usize::from(halves[y / 8].1[y % 8]) << 8
            };
            let rows: [usize; 10] = std::array::from_fn(row);
            for (x, y) in Rect::new(0, 0, 8, 8).cells() {
                if centres.is_none_or(|board| board.contains(left + x + 1, top + y + 1)) {
                    let bits: usize =
                        (0..3).map(|it| (rows[y as usize + it] >> x & 7) << (3 * it)).sum();
                    self.blocks[bits ^ background] = true;
                }
            }
        }
        Ok(())
    }
}
