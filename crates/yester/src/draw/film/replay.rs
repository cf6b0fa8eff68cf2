//! The generations at a film's stops, forwards or backwards, in little memory.
//!
//! Going forwards is just stepping. To go backwards it steps from an earlier generation, and leaves a
//! copy at each halfway point. For n stops that keeps log n copies, and steps each log n times.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::forward::Evolution;
use crate::{Control, Pattern, Result};

pub(super) struct Replay {
    /// Their generations. The first is 0.
    stops: Arc<[u64]>,
    evolution: Evolution,
    /// The stop that the evolution is at.
    furthest: usize,
    /// With their stops, in order. The first is the start.
    copies: Vec<(usize, Pattern)>,
    loaded: BTreeMap<usize, Pattern>,
}

impl Replay {
    pub(super) fn new(start: &Pattern, stops: &Arc<[u64]>) -> Result<Self> {
        Ok(Self {
            stops: stops.clone(),
            evolution: Evolution::new(start)?,
            furthest: 0,
            copies: vec![(0, start.try_clone()?)],
            loaded: BTreeMap::new(),
        })
    }

    /// Makes these stops the ones that it [has](Self::get).
    pub(super) fn load(
        &mut self,
        stops: RangeInclusive<usize>,
        control: &Control<'_>,
    ) -> Result<()> {
        self.loaded.retain(|stop, _| stops.contains(stop));
        let (furthest, quiet) = (self.furthest, control.silent());
        for stop in stops.clone().rev().filter(|&stop| stop <= furthest) {
            if !self.loaded.contains_key(&stop) {
                let pattern = self.earlier(stop, &quiet)?;
                self.loaded.insert(stop, pattern);
            }
        }
        for stop in stops.filter(|&stop| stop > furthest) {
            self.evolution.step(self.stops[stop] - self.stops[self.furthest], &quiet)?;
            self.furthest = stop;
            self.loaded.insert(stop, self.evolution.to_pattern()?);
        }
        Ok(())
    }

    pub(super) fn get(&self, stop: usize) -> &Pattern {
        &self.loaded[&stop]
    }

    /// Gives one stop, and keeps none.
    pub(super) fn take(&mut self, stop: usize, control: &Control<'_>) -> Result<Pattern> {
        self.load(stop..=stop, control)?;
        Ok(self.loaded.remove(&stop).expect("it has just been loaded"))
    }

    fn earlier(&mut self, stop: usize, control: &Control<'_>) -> Result<Pattern> {
        self.copies.retain(|&(at, _)| at <= stop);
        loop {
            let (at, nearest) = self.copies.last().expect("the start is always kept");
            let (halfway, mut pattern) = (at + (stop - at).div_ceil(2), nearest.try_clone()?);
            if *at == stop {
                return Ok(pattern);
            }
            pattern.step_with(self.stops[halfway] - self.stops[*at], control)?;
            self.copies.push((halfway, pattern));
        }
    }
}
