//! Enlarging a picture by any factor of 1 or more. Each pixel then takes from two of the source's
//! each way, so it is done a row at a time in 16-bit arithmetic.

/// How a pixel takes from the source.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Filter {
    /// By the area that it covers, which keeps edges sharp.
    Area,
    /// By its distance from their middles, which is smooth.
    Linear,
}

/// Where a source lies under a larger picture.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    /// Pixels to one of the source's.
    pub(super) scale: f64,
    /// The place in the source of the picture's top-left corner.
    pub(super) corner: [f64; 2],
    pub(super) filter: Filter,
}

impl Stretch {
    /// Calls `combine` with each of the `pixels`, and the source's value there. Each picture comes
    /// with its width. The source's last row or column stands for all beyond it.
    pub(super) fn apply(
        self,
        (source, source_width): (&[u8], usize),
        (pixels, width): (&mut [u8], usize),
        combine: impl Fn(&mut u8, u8),
    ) {
        let columns: Vec<_> = (0..width).map(|x| self.taps(0, x, source_width)).collect();
        let widened = |y: usize| -> Vec<u8> {
            let row = &source[y * source_width..][..source_width];
            columns.iter().map(|&(left, right, share)| mix(row[left], row[right], share)).collect()
        };
        let mut rows = [(usize::MAX, Vec::new()), (usize::MAX, Vec::new())];
        for (y, row) in pixels.chunks_exact_mut(width).enumerate() {
            let (above, below, share) = self.taps(1, y, source.len() / source_width);
            // Neighbouring rows differ in parity, so each has a place of its own.
            for y in [above, below] {
                if rows[y % 2].0 != y {
                    rows[y % 2] = (y, widened(y));
                }
            }
            let values = rows[above % 2].1.iter().zip(&rows[below % 2].1);
            for (pixel, (&above, &below)) in row.iter_mut().zip(values) {
                combine(pixel, mix(above, below, share));
            }
        }
    }

    /// Along one axis: a pixel's two sources, and the second's share out of 256.
    fn taps(self, axis: usize, pixel: usize, length: usize) -> (usize, usize, u16) {
        let reach = if self.filter == Filter::Area { 1.0 / self.scale } else { 1.0 };
        let from = self.corner[axis] + (pixel as f64 + 0.5) / self.scale - reach / 2.0;
        let share = ((from + reach - from.floor() - 1.0) / reach).max(0.0);
        let within = |at: f64| at.clamp(0.0, (length - 1) as f64) as usize;
        (within(from.floor()), within(from.floor() + 1.0), (256.0 * share).round() as u16)
    }
}

/// `share` is that of `to`, out of 256.
#[inline(always)]
pub(super) fn mix(from: u8, to: u8, share: u16) -> u8 {
    ((u16::from(from) * (256 - share) + u16::from(to) * share + 128) >> 8) as u8
}
