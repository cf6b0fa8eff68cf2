//! Following a pattern until it shows what it is.
//!
//! It is watched a generation at a time, then leaps ahead and is watched for twice as long. It has
//! settled if it repeats, or falls into parts that each repeat and can never meet again.

use super::orbit::watch;
use super::parts::Parts;
use super::trend::Trend;
use super::{Behaviour, Evolution};
use crate::{Control, Edges, Pattern, Progress, Result};

/// The first watch. One as short follows each leap, since most ash has a short period.
const GLANCE: u64 = 128;
/// Between two long watches there are so many leaps, each as long as the watch.
const LEAPS: usize = 8;
/// A trend is followed for so many times the pattern's size, so that its spaceships have left.
const FIRST_REACH: u64 = 64;

pub(super) struct Study<'a> {
    start: &'a Pattern,
    evolution: Evolution,
    now: u64,
    reach: u64,
    /// By this generation the whole has no period up to this.
    pub(super) ruled_out: (u64, u64),
    control: &'a Control<'a>,
    quiet: Control<'a>,
}

impl<'a> Study<'a> {
    pub(super) fn new(start: &'a Pattern, control: &'a Control<'a>) -> Result<Self> {
        let (evolution, quiet) = (Evolution::new(start)?, control.silent());
        Ok(Self { start, evolution, now: 0, reach: FIRST_REACH, ruled_out: (0, 0), control, quiet })
    }

    /// Goes on until both the generation and the period that are ruled out are `most`.
    pub(super) fn run(&mut self, most: u64) -> Result<Option<Behaviour>> {
        let mut length = GLANCE.min(most);
        while length > 0 {
            let began = self.now;
            if let found @ Some(_) = self.look(length, length)? {
                return Ok(found);
            }
            self.ruled_out = (began, length);
            if began.min(length) >= most {
                break;
            }
            for _ in 0..LEAPS {
                self.evolution.step(length, &self.quiet)?;
                self.now += length;
                let glance = GLANCE.min(length / LEAPS as u64);
                if let found @ Some(_) = self.look(glance, length)? {
                    return Ok(found);
                }
            }
            length = most.min(2 * length);
        }
        Ok(None)
    }

    /// Watches for `length` generations. Parts may have periods up to `longest`.
    fn look(&mut self, length: u64, longest: u64) -> Result<Option<Behaviour>> {
        let Self { start, evolution, now, quiet, .. } = self;
        let populations = match watch(evolution, length, quiet)? {
            Ok(orbit) => return Parts::whole(orbit, *now).settled(start, quiet).map(Some),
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
                parts.map(|parts| parts.settled(start, quiet)).transpose()
            }
        }
    }
}
