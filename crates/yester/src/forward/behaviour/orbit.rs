//! A pattern that comes back as it was, perhaps elsewhere.

use super::Evolution;
use crate::board::Rect;
use crate::pattern::Cells;
use crate::{Control, Edges, Pattern, Result};

pub(super) struct Orbit {
    pub(super) first: Pattern,
    pub(super) period: u64,
    pub(super) displacement: (i64, i64),
}

/// Steps until the present comes back. If it has not after `length` generations, gives the population
/// of each.
pub(super) fn watch(
    evolution: &mut Evolution,
    length: u64,
    control: &Control<'_>,
) -> Result<Result<Orbit, Vec<u128>>> {
    let first = evolution.to_pattern()?;
    let (bounds, mut populations) = (first.bounds(), vec![first.population()]);
    for period in 1..=length {
        evolution.step(1, control)?;
        let population = evolution.population();
        populations.push(population);
        if (population, evolution.background()) != (populations[0], first.background) {
            continue;
        }
        let mut now = evolution.to_pattern()?.cells;
        let Rect { x, y, .. } = if first.edges == Edges::Open { now.bounds() } else { bounds };
        now.shift(bounds.x - x, bounds.y - y);
        if now.is_same_as(&first.cells)? {
            return Ok(Ok(Orbit { first, period, displacement: (x - bounds.x, y - bounds.y) }));
        }
    }
    Ok(Err(populations))
}

impl Orbit {
    /// Its cells so many generations before the first.
    pub(super) fn before(&self, generations: u64, control: &Control<'_>) -> Result<Cells> {
        let (periods, mut then) = (generations.div_ceil(self.period), self.first.clone());
        then.step_with(periods * self.period - generations, control)?;
        let (dx, dy) = self.displacement;
        then.cells.shift(-dx * periods as i64, -dy * periods as i64);
        Ok(then.cells)
    }

    /// Calls `visit` with each generation of one period, and with the first again.
    pub(super) fn phases(
        &self,
        control: &Control<'_>,
        mut visit: impl FnMut(&Pattern),
    ) -> Result<()> {
        let mut evolution = Evolution::new(&self.first)?;
        visit(&self.first);
        (0..self.period).try_for_each(|_| {
            evolution.step(1, control)?;
            evolution.to_pattern().map(|phase| visit(&phase))
        })
    }
}
