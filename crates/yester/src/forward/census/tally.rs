//! Running many soups on threads, and counting what they leave.
//!
//! Soups are run in rounds, and their results are counted in the order of their numbers. So neither the
//! threads nor a cancel can change what a census of so many soups says.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use rustc_hash::FxHashMap;

use super::Soups;
use super::cluster::Clusters;
use super::settle::{End, settle};
use crate::parallel::in_parallel;
use crate::{Control, Engine, Error, Progress, Result};

/// A rule explodes if so many soups do not settle, of so many that come first.
const EXPLODING: (usize, u64) = (8, 16);
/// The soups for each thread in the longest round. The wait for the last is then a small share.
const MAX_ROUND: u64 = 2048;

/// What some [`Soups`] leave behind.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SoupCensus {
    /// How many were run. That is fewer than were asked for if it was cancelled, or the rule explodes.
    pub soups: u64,
    /// Commonest first, and then by apgcode.
    pub objects: Vec<AshObject>,
    /// The soups that did not settle, in order. Nothing in them is counted.
    pub unsettled: Vec<Unsettled>,
    /// Whether it ended early, because 8 of the soups numbered 0 to 15 did not settle.
    pub is_exploding: bool,
}

/// A still life, an oscillator or a spaceship that soups have left.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AshObject {
    /// Its name on Catagolue, such as `xs4_33`.
    pub apgcode: String,
    /// How many there were.
    pub count: u64,
    /// The number of the first [soup](Soups::soup) that left one.
    pub soup: u64,
}

/// A soup that was given up, for its generations or its population.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unsettled {
    /// Its [number](Soups::soup).
    pub soup: u64,
    /// When it was given up.
    pub generation: u64,
    /// Its population then.
    pub population: u64,
}

/// One thread's part.
struct Share {
    clusters: Clusters,
    /// Of the present round, each with its soup's number.
    ends: Vec<(u64, End)>,
}

impl Soups {
    /// Runs each soup until it has settled, and counts the objects in its ash, with the spaceships that have
    /// left. A pseudo object, such as two blocks side by side, counts as its parts.
    ///
    /// Fails if an option is unfit, or the rule fills the plane for good.
    pub fn census(&self) -> Result<SoupCensus> {
        self.census_with(&Control::new())
    }

    /// As [`census`](Self::census), under `control`. A cancel ends it with the soups that are done.
    pub fn census_with(&self, control: &Control<'_>) -> Result<SoupCensus> {
        let end = self.checked_end()?;
        let share = || Share { clusters: Clusters::new(&self.rule), ends: Vec::new() };
        let threads = (control.thread_count() as u64).min(self.count).max(1);
        let mut shares: Vec<_> = std::iter::repeat_with(share).take(threads as usize).collect();
        let mut census = SoupCensus {
            soups: 0,
            objects: Vec::new(),
            unsettled: Vec::new(),
            is_exploding: false,
        };
        let mut places = FxHashMap::default();
        while census.soups < self.count && !census.is_exploding && !control.cancel.is_cancelled() {
            let first = self.first + census.soups;
            let length = (census.soups / 2).clamp(threads, MAX_ROUND * threads);
            self.run(first..end.min(first.saturating_add(length)), &mut shares, control)?;
            let mut ends: Vec<_> = shares.iter_mut().flat_map(|it| it.ends.drain(..)).collect();
            ends.sort_unstable_by_key(|it| it.0);
            for (soup, end) in ends {
                if soup == self.first + census.soups && !census.is_exploding {
                    census.add(soup, end, &mut places);
                    let are_many = census.unsettled.len() == EXPLODING.0 && soup < EXPLODING.1;
                    census.is_exploding = self.stops_early && are_many;
                }
            }
            control.report(Progress::Counted { soups: census.soups });
        }
        census
            .objects
            .sort_by(|a, b| b.count.cmp(&a.count).then_with(|| a.apgcode.cmp(&b.apgcode)));
        Ok(census)
    }

    /// The number after the last soup's.
    fn checked_end(&self) -> Result<u64> {
        let rule = self.soup(self.first)?.rule;
        if rule.next_background(false) && rule.next_background(true) {
            return Err(Error::Invalid(format!(
                "under {rule} the whole plane comes alive and stays so, and only objects on a dead \
                 background have apgcodes"
            )));
        }
        if self.max_generations > 1 << 32 {
            return Err(Error::TooLarge("a soup has at most 2^32 generations to settle".into()));
        }
        let too_large = || Error::TooLarge("the soups' numbers would pass 2^64".into());
        self.first.checked_add(self.count).ok_or_else(too_large)
    }

    fn run(
        &self,
        numbers: std::ops::Range<u64>,
        shares: &mut [Share],
        control: &Control<'_>,
    ) -> Result<()> {
        let (taken, cancel) = (AtomicU64::new(0), &control.cancel);
        let limits = (self.max_generations, self.max_population());
        in_parallel(shares.iter_mut(), |Share { clusters, ends }| {
            // Ash is too short-lived for HashLife to pay.
            let control = Control::new().threads(1).engine(Engine::Tiles).cancel_on(cancel);
            while let Some(number) =
                numbers.clone().nth(taken.fetch_add(1, Ordering::Relaxed) as usize)
            {
                match settle(&self.soup(number)?, limits, clusters, &control) {
                    Err(Error::Cancelled) => break,
                    end => ends.push((number, end?)),
                }
            }
            Ok(())
        })
    }
}

impl SoupCensus {
    /// `places` has each apgcode's place among the objects.
    fn add(&mut self, soup: u64, end: End, places: &mut FxHashMap<Arc<str>, usize>) {
        self.soups += 1;
        match end {
            End::Unsettled { generation, population } => {
                self.unsettled.push(Unsettled { soup, generation, population })
            }
            End::Settled(apgcodes) => {
                for apgcode in apgcodes {
                    let place = *places.entry(apgcode).or_insert_with_key(|apgcode| {
                        self.objects.push(AshObject {
                            apgcode: apgcode.to_string(),
                            count: 0,
                            soup,
                        });
                        self.objects.len() - 1
                    });
                    self.objects[place].count += 1;
                }
            }
        }
    }
}
