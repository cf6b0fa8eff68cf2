//! Stepping a pattern until its behaviour is known.
//!
//! A *watch* steps one generation at a time, and compares each with the first. That is slow, so
//! watches alternate with leaps, which the engines do quickly, and both double in length as in
//! Brent's cycle detection.
//!
//! A pattern that has sent out spaceships never repeats as a whole, but its population does. So a
//! periodic population is followed until the spaceships are far away, and the pattern is then split
//! into parts. It has settled if each part repeats and no two can meet again.

use super::orbit::watch;
use super::parts::Parts;
use super::trend::Trend;
use super::{Behaviour, Evolution};
use crate::{Control, Edges, Pattern, Progress, Result};

/// The generations in the first watch, and in the one after each leap. Most of what a soup leaves
/// has a shorter period.
const SHORT_WATCH: u64 = 128;
/// Between two long watches there are so many leaps, each as long as the watch.
const LEAPS: usize = 8;
/// A trend is followed for this many generations for each cell of the pattern's side, so that its
/// spaceships have left. It doubles with each try.
const FIRST_REACH: u64 = 64;

pub(super) struct Classifier<'a> {
    start: &'a Pattern,
    evolution: Evolution,
    now: u64,
    reach: u64,
    /// A generation, and a period: by the first, the whole does not repeat with any period up to
    /// the second.
    pub(super) ruled_out: (u64, u64),
    /// Once it has settled: a generation by which every cell's neighbourhood has been all that it ever is.
    pub(super) all_seen_by: Option<u64>,
    control: &'a Control<'a>,
    quiet: Control<'a>,
}

impl<'a> Classifier<'a> {
    pub(super) fn new(start: &'a Pattern, control: &'a Control<'a>) -> Result<Self> {
        let (evolution, quiet) = (Evolution::new(start)?, control.silent());
        Ok(Self {
            start,
            evolution,
            now: 0,
            reach: FIRST_REACH,
            ruled_out: (0, 0),
            all_seen_by: None,
            control,
            quiet,
        })
    }

    /// Goes on until both the generation and the period that are ruled out are `most`.
    pub(super) fn run(&mut self, most: u64) -> Result<Option<Behaviour>> {
        let mut length = SHORT_WATCH.min(most);
        while length > 0 {
            let began = self.now;
            if let found @ Some(_) = self.examine(length, length)? {
                return Ok(found);
            }
            self.ruled_out = (began, length);
            if began.min(length) >= most {
                break;
            }
            for _ in 0..LEAPS {
                self.evolution.step(length, &self.quiet)?;
                self.now += length;
                let short_watch = SHORT_WATCH.min(length / LEAPS as u64);
                if let found @ Some(_) = self.examine(short_watch, length)? {
                    return Ok(found);
                }
            }
            length = most.min(2 * length);
        }
        Ok(None)
    }

    /// Watches for `length` generations. Parts may have periods up to `longest`.
    fn examine(&mut self, length: u64, longest: u64) -> Result<Option<Behaviour>> {
        let Self { start, evolution, now, quiet, .. } = self;
        let populations = match watch(evolution, length, quiet)? {
            Ok(orbit) => {
                self.all_seen_by = Some(*now + orbit.period);
                return Parts::whole(orbit, *now).settled(start, quiet).map(Some);
            }
            Err(populations) => populations,
        };
        *now += length;
        self.control.report(Progress::Stepped { generations: *now });
        let Some(trend) = Trend::of(&populations).filter(|_| start.edges == Edges::Open) else {
            return Ok(None);
        };
        let frame = evolution.to_pattern()?.frame;
        let side = frame.width.max(frame.height) as u64;
        let (later, holds) = trend.follow(evolution, side.saturating_mul(self.reach), quiet)?;
        *now += later;
        match trend {
            _ if !holds => Ok(None),
            Trend { period, gain: cells @ 1.. } => {
                Ok(Some(Behaviour::Grows { cells, period, checked_to: *now }))
            }
            _ => {
                self.reach = self.reach.saturating_mul(2);
                let parts = Parts::of(&evolution.to_pattern()?, *now, side, longest, quiet)?;
                self.all_seen_by = parts.as_ref().map(|parts| *now + parts.longest_period());
                parts.map(|parts| parts.settled(start, quiet)).transpose()
            }
        }
    }
}
