//! The marks that Golly keeps beside the cells, as further states, under a rule such as `LifeHistory`.
//!
//! An odd state is a live cell and an even one a dead cell. A pattern keeps its marks while it is only moved,
//! turned, cut or converted. They would change as it is stepped, so then they are dropped.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Cells;
use super::cell_buffer::CellBuffer;
use crate::Result;
use crate::board::Rect;

#[derive(Clone)]
pub(crate) struct Marks {
    /// What follows the rule's name: `History` or `Super`.
    pub(super) family: &'static str,
    /// The cells in each state from 2 up that occurs. No cell is in two, and those in an odd one are
    /// among the pattern's.
    pub(super) states: Vec<(u8, Cells)>,
}

impl Marks {
    pub(super) fn bounds(&self) -> Rect {
        self.states.iter().fold(Rect::default(), |all, (_, cells)| all.union(cells.bounds()))
    }

    /// The cells in each state from 1 up, within a rectangle. `live` are the pattern's.
    pub(super) fn all_states(&self, live: &Cells, within: Rect) -> Result<Vec<(u8, Cells)>> {
        let (mut all, mut plain) = (Vec::new(), live.clone());
        for (state, cells) in &self.states {
            plain = plain.merged(cells, |live, marked| live & !marked)?;
            all.push((*state, cells.within(within)?));
        }
        all.push((1, plain));
        Ok(all)
    }
}

/// Collects marks as they are read.
#[derive(Default)]
pub(super) struct MarkBuffer(BTreeMap<u8, CellBuffer>);

impl MarkBuffer {
    pub(super) fn add_run(&mut self, state: u8, columns: Range<i64>, y: i64) {
        self.0.entry(state).or_default().add_run(columns.start, y, columns.end - columns.start);
    }

    pub(super) fn finish(self, family: &'static str) -> Result<Marks> {
        let states = self.0.into_iter().map(|(state, cells)| Ok((state, cells.finish()?)));
        Ok(Marks { family, states: states.collect::<Result<_>>()? })
    }
}
