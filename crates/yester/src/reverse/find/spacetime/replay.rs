//! From values to generations and back, and the check on every answer before it is shown.

use super::{Place, Spacetime};
use crate::board::Grid;
use crate::reverse::Found;
use crate::reverse::cnf::Generation;
use crate::rule::Block;
use crate::{Control, Error, Pattern, Result, Rule};

impl Spacetime {
    /// For each generation, the cells that differ from the background.
    pub(in crate::reverse::find) fn cells(&self, values: &[bool]) -> Result<Vec<Grid>> {
        let cells = |it: &Generation| Grid::from_fn(it.rect, |x, y| it.mark(x, y).holds(values));
        self.generations.iter().map(cells).collect()
    }

    /// The values that give those cells, if there are any.
    pub(in crate::reverse::find) fn values(&self, cells: &[Grid]) -> Option<Vec<bool>> {
        let marks = || {
            self.generations.iter().zip(cells).flat_map(|(generation, cells)| {
                generation.rect.cells().map(|(x, y)| (generation.mark(x, y), cells.get(x, y)))
            })
        };
        let mut values = vec![false; self.variables];
        for (mark, is_marked) in marks() {
            if let Some(index) = mark.index() {
                values[index] = is_marked == (mark.number() > 0);
            }
        }
        let fits = |(it, cells): (&Generation, &Grid)| it.rect.encloses(cells.bounds());
        let are_right = cells.len() == self.generations.len()
            && self.generations.iter().zip(cells).all(fits)
            && marks().all(|(mark, is_marked)| mark.holds(&values) == is_marked);
        are_right.then_some(values)
    }

    /// The rule; or the least in the range that has the births and survivals of these values.
    fn rule(&self, values: &[bool]) -> Rule {
        let Some([least, greatest]) = &self.rule_range else { return self.find.rule.clone() };
        let mut chosen = least.clone();
        let block = |place: Place| Block::new(|dx, dy| self.alive(place, (dx, dy)).holds(values));
        for place in self.sites().filter(|&place| self.next(place).holds(values)) {
            let transition = block(place).transition();
            chosen.0[transition] = greatest.0[transition];
        }
        chosen.to_rule()
    }

    /// Steps each generation with the forward engine, which shares no code with the search. There is no
    /// answer if one does not become the next, or a condition is broken.
    pub(in crate::reverse::find) fn replay(&self, values: &[bool]) -> Result<Option<Found>> {
        let rule = self.rule(values);
        let pattern = |(cells, generation): (Grid, &Generation)| {
            let mut pattern = Pattern::from_grid(cells).with_rule(rule.clone());
            pattern.background = generation.background.usual;
            pattern
        };
        let mut all: Vec<_> =
            self.cells(values)?.into_iter().zip(&self.generations).map(pattern).collect();
        let mut is_stepped = true;
        for (pair, waived) in all.windows(2).zip(&self.waived[1..]) {
            let (mut stepped, next) = (pair[0].clone(), &pair[1]);
            stepped.step_with(1, &Control::new().threads(1))?;
            let either = stepped.cells().chain(next.cells());
            for (x, y) in either.filter(|&(x, y)| stepped.get(x, y) != next.get(x, y)) {
                if !waived.get(x, y) {
                    return Ok(None);
                }
                is_stepped = false;
            }
        }
        let later = all.split_off(1);
        let found = Found::new(all.remove(0), self.find.steps());
        Ok(self
            .admits(values)
            .then(|| Found { later: if is_stepped { Vec::new() } else { later }, ..found }))
    }

    pub(in crate::reverse::find) fn verified(&self, values: &[bool]) -> Result<Found> {
        let fault = || Error::Internal("the pattern that was found does not replay".into());
        self.replay(values)?.ok_or_else(fault)
    }
}
