//! The counted engine: one generation of any rule that counts, with an integer for each cell's count.
//!
//! It serves where the sliced engine would be mostly halo, from a radius of a few dozen. Along a row, each count
//! differs from the last by the deltas and singles of the [`running_sums`](super::running_sums). Those are
//! [`tally`]ed as bits, a vector of cells at a time. So a row costs a few additions of vectors and one
//! prefix sum, whatever the radius, unless the shape is curved. A [`strip`] holds the old cells.

mod strip;
mod tally;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

pub(super) use self::strip::Strip;
use self::tally::{Planes, Tap};
use super::bands::Band;
use super::buffer::{Aligned, refill};
use super::kernel::backend::Backend;
use super::running_sums::{self, Boundary, Offset};
use crate::board::last_word_mask;
use crate::{Cancel, Counts, Result, Rule};

/// The most columns in a strip, so that their counts stay in the cache; unless the radius is so large that a
/// strip would be mostly halo.
const STRIP: usize = if cfg!(test) { 128 } else { 8192 };
const STRIP_RADII: usize = if cfg!(test) { 1 } else { 16 };
/// With more ranges of birth or of survival than this, a table is quicker than comparing with each.
const MAX_RANGES: usize = if cfg!(test) { 3 } else { 24 };

/// The estimated cycles: for a row; for a vector of integers, in each running sum and in making and testing its
/// counts; and for a vector of bits, for each single.
const ROW_CYCLES: f64 = 150.0;
const SUM_CYCLES: f64 = 6.0;
const COUNT_CYCLES: f64 = 7.0;
const SINGLE_CYCLES: f64 = 11.0;

/// A part of the difference between two counts in a row.
struct Sum {
    /// From the cell whose sum this one's is made from: in the same column or a diagonal. Singles have none.
    step: Option<Offset>,
    taps: Vec<Tap>,
}

enum Decider {
    /// Each is the first count and the number of counts, with the centre, for a dead cell and for a live one.
    Ranges(Vec<[(u32, u32); 2]>),
    /// The next state, at index `2 * count + centre`.
    Table(Vec<u8>),
}

pub(super) struct Counted {
    radius: usize,
    /// The columns from a count to the next that is made from it.
    slide: usize,
    sums: Vec<Sum>,
    decider: Decider,
    /// Whether a count needs more than 16 bits.
    is_wide: bool,
}

impl Counted {
    pub(super) fn new(rule: &Rule) -> Result<Self> {
        let slide = running_sums::period(rule);
        // A run needs rows and columns of halo that singles do not, which on a curve outweighs what it saves.
        let shortest = 3.max(rule.radius() as usize / 3);
        let Boundary { pairs, singles } = Boundary::new(rule, slide, shortest);
        let mut sums: Vec<Sum> = Vec::new();
        let mut add = |step, offsets: [Option<Offset>; 4]| {
            let at = sums.iter().position(|sum| sum.step == step).unwrap_or(sums.len());
            sums.extend((at == sums.len()).then(|| Sum { step, taps: Vec::new() }));
            let taps = offsets.into_iter().zip([false, false, true, true]);
            sums[at].taps.extend(taps.filter_map(|(it, leaves)| Some(Tap { offset: it?, leaves })));
        };
        for pair in pairs {
            match (pair.step, pair.ends()) {
                // Rows are taken downwards, and so these runs backwards.
                ((1, -1), [a, b, c, d]) => {
                    add(Some((-1, 1)), [c, d, a, b].map(|(dx, dy)| Some((dx + 1, dy - 1))))
                }
                (step, ends) => add(Some(step), ends.map(Some)),
            }
        }
        singles.into_iter().for_each(|four| add(None, four));
        let (radius, is_wide) = (rule.radius() as usize, rule.neighbours() + 2 > u16::MAX.into());
        Ok(Self { radius, slide, sums, decider: Decider::new(rule)?, is_wide })
    }

    /// Roughly the words that it needs for each row of a band, with the margins.
    pub(super) fn row_words(width: usize, radius: usize) -> usize {
        (width + 4 * radius) / 64 + 4
    }

    /// Roughly the cycles for a generation of a band of this size.
    pub(super) fn cycles(rule: &Rule, (width, height): (usize, usize)) -> f64 {
        let ((pairs, singles), halo) =
            (running_sums::rough_size(rule), 2.0 * f64::from(rule.radius()));
        let [pairs, singles, width, height] = [pairs, singles, width, height].map(|it| it as f64);
        let vectors = ((width + halo) / 64.0 + 1.0) / Backend::widest().words() as f64;
        let integers = vectors * if rule.neighbours() > u16::MAX.into() { 32.0 } else { 16.0 };
        (height + halo) * (ROW_CYCLES + pairs * integers * SUM_CYCLES)
            + height * (integers * COUNT_CYCLES + vectors * singles * SINGLE_CYCLES)
    }

    /// `strips` is working memory.
    pub(super) fn step(
        &self,
        level: Level,
        strips: &mut Vec<Strip>,
        mut band: Band<'_>,
        cancel: Option<&Cancel>,
    ) -> Result<()> {
        let width = STRIP.max(STRIP_RADII * self.radius).next_multiple_of(64);
        strips.resize_with(band.width.div_ceil(width), Strip::default);
        for (strip, left) in strips.iter_mut().zip((0..).step_by(width)) {
            strip.load(&band, left..band.width.min(left + width), self.radius)?;
        }
        let band = &mut band;
        strips.iter().try_for_each(|strip| match self.is_wide {
            false => dispatch!(level, simd => self.step_narrow(simd, strip, band, cancel)),
            true => dispatch!(level, simd => self.step_wide(simd, strip, band, cancel)),
        })
    }

    #[inline(always)]
    fn step_narrow<S: Simd>(
        &self,
        simd: S,
        strip: &Strip,
        band: &mut Band<'_>,
        cancel: Option<&Cancel>,
    ) -> Result<()> {
        self.step_strip::<S, S::u16s>(simd, strip, band, cancel)
    }

    #[inline(always)]
    fn step_wide<S: Simd>(
        &self,
        simd: S,
        strip: &Strip,
        band: &mut Band<'_>,
        cancel: Option<&Cancel>,
    ) -> Result<()> {
        self.step_strip::<S, S::u32s>(simd, strip, band, cancel)
    }

    /// All arithmetic wraps, and only whole counts are compared.
    #[inline(always)]
    fn step_strip<S: Simd, V: SimdInt<S, Element: Count>>(
        &self,
        simd: S,
        strip: &Strip,
        band: &mut Band<'_>,
        cancel: Option<&Cancel>,
    ) -> Result<()> {
        // The sums start so far left and above that a neighbourhood there is empty. Those that come from
        // the right must reach as far beyond that side.
        let (warm_up, columns) = (2 * self.radius + self.slide, 64 * (strip.lead + strip.words));
        let (rows, beyond) = (warm_up + band.rows, warm_up.next_multiple_of(64));
        let mut numbers: Vec<_> =
            self.sums.iter().map(|_| Aligned::new(2 * columns + beyond + rows)).collect();
        let (mut total, mut counts) = (Aligned::new(columns), Aligned::new(columns));
        let mut planes = Planes::new((columns + beyond) / 64);
        for done in 0..rows {
            cancel.map_or(Ok(()), Cancel::check)?;
            let y = done as isize - warm_up as isize;
            let turn = done & (self.slide - 1);
            let place = |sum: &Sum| match sum.step {
                Some((0, _)) => turn * columns..(turn + 1) * columns,
                Some((1, _)) => rows - done..rows - done + columns,
                Some(_) => done..done + columns + beyond,
                None => 0..columns,
            };
            for (sum, numbers) in self.sums.iter().zip(&mut numbers) {
                let numbers = &mut numbers[place(sum)];
                match sum.step {
                    None if y < 0 => continue,
                    None => numbers.fill(V::Element::default()),
                    Some(_) => {}
                }
                planes.tally(simd, strip, &sum.taps, y, numbers.len() / 64);
                planes.add_to::<S, V>(simd, numbers);
            }
            let Ok(y) = usize::try_from(y) else { continue };
            let mut parts =
                self.sums.iter().zip(&numbers).map(|(sum, it)| &it[place(sum)][..columns]);
            let mut differences = parts.next().expect("a shape has a boundary");
            if self.sums.len() > 1 {
                total.copy_from_slice(differences);
                for part in parts {
                    for (total, part) in
                        total.chunks_exact_mut(V::LEN).zip(part.chunks_exact(V::LEN))
                    {
                        (V::from_slice(simd, total) + V::from_slice(simd, part)).store_slice(total);
                    }
                }
                differences = &total;
            }
            match self.slide {
                1 => prefix_sums::<S, V, 1>(simd, differences, &mut counts),
                _ => prefix_sums::<S, V, 2>(simd, differences, &mut counts),
            }
            let new = &mut band.row_mut(y)[strip.columns.start / 64..][..strip.words];
            self.decider.decide::<S, V>(simd, &counts[64 * strip.lead..], strip.row(y), new);
            new[strip.words - 1] &= last_word_mask(strip.columns.len());
        }
        Ok(())
    }
}

impl Decider {
    fn new(rule: &Rule) -> Result<Self> {
        let ranges = |counts: &Counts, centre: u32| -> Vec<_> {
            counts.ranges().map(|it| (it.start() + centre, it.end() + 1 - it.start())).collect()
        };
        let both = [ranges(rule.birth(), 0), ranges(rule.survival(), 1)];
        let count = both[0].len().max(both[1].len());
        if count <= MAX_RANGES {
            let pair =
                |at: usize| both.each_ref().map(|it| it.get(at).copied().unwrap_or_default());
            return Ok(Self::Ranges((0..count).map(pair).collect()));
        }
        let mut table = Vec::new();
        refill(&mut table, 2 * (rule.neighbours() as usize + 2), 0)?;
        rule.birth().iter().for_each(|count| table[2 * count as usize] = 1);
        rule.survival().iter().for_each(|count| table[2 * count as usize + 3] = 1);
        Ok(Self::Table(table))
    }

    /// The next states of a row, from its counts and its old states.
    #[inline(always)]
    fn decide<S: Simd, V: SimdInt<S, Element: Count>>(
        &self,
        simd: S,
        counts: &[V::Element],
        old: &[u64],
        new: &mut [u64],
    ) {
        let counts = counts.as_chunks::<64>().0;
        new.fill(0);
        match self {
            Self::Ranges(ranges) => {
                for &[(born, births), (kept, survivals)] in ranges {
                    let [born, births, kept, survivals] =
                        [born, births, kept, survivals].map(V::Element::wrapping);
                    for ((counts, old), new) in counts.iter().zip(old).zip(&mut *new) {
                        let (mut dead, mut alive) = (0, 0);
                        for at in (0..64 / V::LEN).map(|at| at * V::LEN) {
                            let counts = V::from_slice(simd, &counts[at..at + V::LEN]);
                            dead |= (counts - born).simd_lt(births).to_bitmask() << at;
                            alive |= (counts - kept).simd_lt(survivals).to_bitmask() << at;
                        }
                        *new |= dead & !old | alive & old;
                    }
                }
            }
            Self::Table(table) => {
                for ((counts, old), new) in counts.iter().zip(old).zip(new) {
                    for (at, &count) in counts.iter().enumerate() {
                        let next = table[2 * count.into() as usize + (old >> at & 1) as usize];
                        *new |= u64::from(next) << at;
                    }
                }
            }
        }
    }
}

/// An integer that holds a count.
trait Count: Copy + Default + Into<u32> {
    fn wrapping(number: u32) -> Self;
}

impl Count for u16 {
    fn wrapping(number: u32) -> Self {
        number as Self
    }
}

impl Count for u32 {
    fn wrapping(number: u32) -> Self {
        number
    }
}

/// Makes each count its difference, plus the count `SLIDE` columns before. Within a vector that takes a step for
/// each doubling of the distance, as in Hillis and Steele, "Data parallel algorithms" (1986).
#[inline(always)]
fn prefix_sums<S: Simd, V: SimdInt<S, Element: Count>, const SLIDE: usize>(
    simd: S,
    differences: &[V::Element],
    counts: &mut [V::Element],
) {
    let zero = V::Element::default();
    let mut before = V::splat(simd, zero);
    for (differences, counts) in
        differences.chunks_exact(V::LEN).zip(counts.chunks_exact_mut(V::LEN))
    {
        let mut sums = V::from_slice(simd, differences);
        seq_macro::seq!(LOG in 0..5 {
            if (SLIDE..V::LEN).contains(&(1 << LOG)) {
                sums += sums.shift_elements_right::<{ 1 << LOG }>(zero);
            }
        });
        (sums + before).store_slice(counts);
        before += V::from_fn(
            simd,
            #[inline(always)]
            |lane| sums[V::LEN - SLIDE + lane % SLIDE],
        );
    }
}
