//! Glow and softness: a blurred copy of a picture, laid over it.
//!
//! A blur has no fine detail, so it is worked out on a shrunken copy and stretched back.

use super::stretch::{Filter, Stretch, mix};
use crate::blur::blur;

/// The σ that a blur keeps in the shrunken copy. With less, the stretch would show its grid.
const SHRUNKEN_SIGMA: f32 = 1.5;
/// The most values in that copy, which bounds the time for a frame.
const MAX_VALUES: f32 = (1 << 18) as f32;
/// A glow is a tight blur and a wide one. These are their σ, as shares of its reach.
const GLOW_SIGMAS: [f32; 2] = [0.35, 1.1];
/// The brightest glow, where a live cell is 1. Cells must stand out from it even in a crowd.
const BRIGHTEST_GLOW: f32 = 0.55;
/// The sum of the two blurs at which the glow has half that brightness.
const HALF_GLOW: f32 = 0.45;
/// One in so many of a soft picture's lit pixels is as bright as can be.
const BRIGHT_SHARE: usize = 100;

/// A picture's levels from 0 to 1, in squares of `step` pixels a side.
struct Shrunken {
    values: Vec<f32>,
    width: usize,
    step: usize,
}

impl Shrunken {
    /// As coarse as a blur of `sigma` pixels allows.
    fn new(levels: &[u8], full_width: usize, sigma: f32) -> Self {
        let least = (levels.len() as f32 / MAX_VALUES).sqrt().ceil();
        // The sums of a column must fit in 16 bits.
        let step = (sigma / SHRUNKEN_SIGMA).max(least).clamp(1.0, 256.0) as usize;
        let (mut values, mut sums) = (Vec::new(), vec![0_u16; full_width]);
        for band in levels.chunks(step * full_width) {
            sums.fill(0);
            for row in band.chunks_exact(full_width) {
                sums.iter_mut().zip(row).for_each(|(sum, &level)| *sum += u16::from(level));
            }
            let full = 255 * band.len() / full_width;
            values.extend(sums.chunks(step).map(|sums| {
                sums.iter().map(|&sum| u32::from(sum)).sum::<u32>() as f32
                    / (full * sums.len()) as f32
            }));
        }
        Self { values, width: full_width.div_ceil(step), step }
    }

    /// `sigma` is in pixels.
    fn blurred(&self, sigma: f32) -> Vec<f32> {
        // Shrinking and stretching blur too, with a variance of a quarter of a square.
        let variance = (sigma / self.step as f32).powi(2) - 0.25;
        blur(&self.values, self.width, variance.max(0.05).sqrt())
    }

    /// Stretches values like its own over the picture.
    fn lay_over(
        &self,
        values: impl Iterator<Item = f32>,
        levels: (&mut [u8], usize),
        combine: impl Fn(&mut u8, u8),
    ) {
        let light: Vec<_> = values.map(|value| (255.0 * value + 0.5) as u8).collect();
        let stretch = Stretch { scale: self.step as f64, corner: [0.0; 2], filter: Filter::Linear };
        stretch.apply((&light, self.width), levels, combine);
    }
}

/// Adds a light that reaches about so many pixels from what is lit.
pub(super) fn glow(levels: &mut [u8], width: usize, reach: f32) {
    let small = Shrunken::new(levels, width, GLOW_SIGMAS[0] * reach);
    let [tight, wide] = GLOW_SIGMAS.map(|share| small.blurred(share * reach));
    let sums = tight.iter().zip(wide).map(|(tight, wide)| tight + wide);
    let light = sums.map(|sum| BRIGHTEST_GLOW * sum / (sum + HALF_GLOW));
    small.lay_over(light, (levels, width), |level, light| {
        *level = mix(*level, u8::MAX, light.into());
    });
}

/// Blends in this `share` of a blur of `sigma` pixels, in which `white` has the full level.
pub(super) fn soften(levels: &mut [u8], width: usize, sigma: f32, white: f32, share: f32) {
    let (small, share) = (Shrunken::new(levels, width, sigma), (256.0 * share) as u16);
    let soft = small.blurred(sigma).into_iter().map(|value| value / white);
    small.lay_over(soft, (levels, width), |level, soft| *level = mix(*level, soft, share));
}

/// The `white` that suits these pictures. A rule keeps only a part of any area alive, so a plain
/// blur would be dim.
pub(super) fn white_point(planes: &[Vec<u8>], width: usize, sigma: f32) -> f32 {
    let blurred = planes.iter().flat_map(|it| Shrunken::new(it, width, sigma).blurred(sigma));
    brightest(blurred.map(f64::from), BRIGHT_SHARE).map_or(1.0, |white| white as f32)
}

/// The value that one in `share` of those above 0 exceed.
pub(super) fn brightest(values: impl Iterator<Item = f64>, share: usize) -> Option<f64> {
    let mut lit: Vec<_> = values.filter(|&it| it > 0.0).collect();
    let rank = lit.len() / share;
    (!lit.is_empty()).then(|| *lit.select_nth_unstable_by(rank, |a, b| b.total_cmp(a)).1)
}
