//! A Gaussian blur.

/// The bell is cut off at this many times its σ.
const REACH: f32 = 4.0;

/// Blurs rows of `width` values. Beyond its edges the picture is taken to be mirrored.
pub(crate) fn blur(source: &[f32], width: usize, sigma: f32) -> Vec<f32> {
    let (height, radius) = (source.len() / width, (REACH * sigma).ceil() as usize);
    let bell = |at: usize| (-((at as f32 - radius as f32) / sigma).powi(2) / 2.0).exp();
    let bell: Vec<_> = (0..=2 * radius).map(bell).collect();
    let total: f32 = bell.iter().sum();
    let mirrored = |padded: usize, length: usize| {
        let at = (padded as i64 - radius as i64).rem_euclid(2 * length as i64) as usize;
        at.min(2 * length - 1 - at)
    };
    let add = |sums: &mut [f32], values: &[f32], weight: f32| {
        sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += weight / total * value);
    };
    let (mut blurred, mut line) = (vec![0.0; source.len()], vec![0.0; width + 2 * radius]);
    for (y, row) in blurred.chunks_exact_mut(width).enumerate() {
        line.fill(0.0);
        for (tap, &weight) in bell.iter().enumerate() {
            add(&mut line[radius..], &source[mirrored(y + tap, height) * width..][..width], weight);
        }
        for at in (0..radius).chain(radius + width..line.len()) {
            line[at] = line[radius + mirrored(at, width)];
        }
        bell.iter().enumerate().for_each(|(tap, &weight)| add(row, &line[tap..], weight));
    }
    blurred
}
