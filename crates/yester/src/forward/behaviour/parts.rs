//! A settled pattern, as parts that repeat and never meet.

use super::orbit::{Orbit, watch};
use super::{Behaviour, Evolution, Settled};
use crate::board::Rect;

use crate::{Control, Edges, Pattern, Result};

/// The most parts, and the most blocks of cells in all of them.
const MAX_PARTS: usize = 256;
const MAX_BLOCKS: usize = 1 << 22;

pub(super) struct Parts {
    orbits: Vec<Orbit>,
    /// The generation that their first phases belong to.
    generation: u64,
}

impl Parts {
    pub(super) fn whole(orbit: Orbit, generation: u64) -> Self {
        Self { orbits: vec![orbit], generation }
    }

    /// Cuts a pattern wherever there is more than `gap` of empty plane. Succeeds if each part has a
    /// period up to `longest`, and no two can meet.
    pub(super) fn of(
        pattern: &Pattern,
        generation: u64,
        gap: u64,
        longest: u64,
        control: &Control<'_>,
    ) -> Result<Option<Self>> {
        let squares = pattern.cells.blocks().map(|(x, y, _)| Rect::new(x, y, 8, 8));
        let (mut squares, mut rects) = (squares.take(MAX_BLOCKS).collect::<Vec<_>>(), Vec::new());
        if squares.len() == MAX_BLOCKS || !cut(&mut squares, gap as i64, &mut rects) {
            return Ok(None);
        }
        let (mut orbits, mut envelopes) = (Vec::new(), Vec::<Envelope>::new());
        for Rect { x, y, width, height } in rects {
            let part = pattern.clone().cropped(x, y, width as u64, height as u64)?;
            let Ok(orbit) = watch(&mut Evolution::new(&part)?, longest, control)? else {
                return Ok(None);
            };
            let envelope = Envelope::of(&orbit, control)?;
            if !envelopes
                .iter()
                .all(|other| envelope.is_before(other) || other.is_before(&envelope))
            {
                return Ok(None);
            }
            orbits.push(orbit);
            envelopes.push(envelope);
        }
        Ok(Some(Self { orbits, generation }))
    }

    pub(super) fn longest_period(&self) -> u64 {
        self.orbits.iter().map(|orbit| orbit.period).max().unwrap_or(1)
    }

    /// Finds the first generation of `start` that is just these parts, each where its motion puts
    /// it. The search doubles its stride, and then bisects.
    pub(super) fn settled(&self, start: &Pattern, control: &Control<'_>) -> Result<Behaviour> {
        let (mut generation, mut pattern) = (0, start.clone());
        if !self.are_all_of(&pattern, 0, control)? {
            let (mut settled_by, mut stride) = (self.generation, 1);
            while generation + 1 < settled_by {
                let (more, mut later) =
                    (stride.min((settled_by - generation) / 2), pattern.clone());
                later.step_with(more, control)?;
                match self.are_all_of(&later, generation + more, control)? {
                    true => settled_by = generation + more,
                    false => (generation, pattern, stride) = (generation + more, later, 2 * more),
                }
            }
            pattern.step_with(1, control)?;
            generation += 1;
        }
        Settled::new(generation, pattern.population(), &self.orbits, control)
            .map(Behaviour::Settles)
    }

    /// Whether `pattern` is exactly these parts, as they would be in this generation.
    fn are_all_of(
        &self,
        pattern: &Pattern,
        generation: u64,
        control: &Control<'_>,
    ) -> Result<bool> {
        let (earlier, first) = (self.generation - generation, &self.orbits[0].first);
        // The background of a pattern that repeats has period 1 or 2.
        let is_other_phase = earlier % 2 == 1 && first.edges == Edges::Open;
        let background = if is_other_phase {
            first.rule.next_background(first.background)
        } else {
            first.background
        };
        let mut all = self.orbits[0].before(earlier, control)?;
        for orbit in &self.orbits[1..] {
            all = all.merged(&orbit.before(earlier, control)?, |a, b| a | b)?;
        }
        Ok(pattern.background == background && all.is_same_as(&pattern.cells)?)
    }
}

/// Adds the bounding box of each group of squares to `rects`, unless that makes too many.
fn cut(squares: &mut [Rect], gap: i64, rects: &mut Vec<Rect>) -> bool {
    for along in [|square: &Rect| square.x, |square: &Rect| square.y] {
        squares.sort_unstable_by_key(along);
        let are_near = |a: &Rect, b: &Rect| along(b) - along(a) <= gap + 8;
        if squares.chunk_by(are_near).nth(1).is_some() {
            return squares.chunk_by_mut(are_near).all(|group| cut(group, gap, rects));
        }
    }
    rects.push(squares.iter().copied().fold(Rect::default(), Rect::union));
    rects.len() <= MAX_PARTS
}

/// A box that moves steadily, and always holds every cell that a part can affect.
struct Envelope {
    reach: Rect,
    period: i128,
    displacement: (i64, i64),
}

impl Envelope {
    fn of(orbit: &Orbit, control: &Control<'_>) -> Result<Self> {
        let (&Orbit { period, displacement: (dx, dy), .. }, mut swept) = (orbit, Rect::default());
        orbit.phases(control, |phase| swept = swept.union(phase.bounds()))?;
        let margin = dx.abs().max(dy.abs()) + i64::from(orbit.first.rule.radius());
        Ok(Self { reach: swept.grown(margin), period: period.into(), displacement: (dx, dy) })
    }

    /// Whether this is to the left of the other, or above it, and stays so.
    fn is_before(&self, other: &Self) -> bool {
        let lags = |own: i64, others: i64| {
            i128::from(own) * other.period <= i128::from(others) * self.period
        };
        self.reach.right() <= other.reach.x && lags(self.displacement.0, other.displacement.0)
            || self.reach.bottom() <= other.reach.y
                && lags(self.displacement.1, other.displacement.1)
    }
}
