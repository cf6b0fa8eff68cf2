//! The densities that the start and the last generation should have.
//!
//! What can be reached depends on the rule and the depth, so none is fixed beforehand.

use serde::{Deserialize, Serialize};

use crate::art::subject::{Spread, Tones};
use crate::board::Rect;
use crate::{Board, Edges, Pattern, Result, Rule};

/// The densities that are tried for the start. Sparser or denser noise cannot hide a picture.
const SOUPS: [f32; 7] = [0.5, 0.55, 0.6, 0.45, 0.4, 0.35, 0.3];
/// Asking for a little more contrast than is best for the likeness costs little, and looks better.
const EXTRA_CONTRAST: f32 = 1.03;
/// The least gain. A board that has died out would otherwise be asked for nothing.
const MIN_GAIN: f32 = 0.05;
/// The bounds on a wanted density. They lie beyond 0 and 1, which draws effort to the darkest and
/// brightest parts.
const DENSITY_RANGE: (f32, f32) = (-0.4, 1.4);
/// The densities that are wanted outside a silhouette and inside it. Both are out of reach, so that
/// every stray cell and every hole counts.
const SILHOUETTE: (f32, f32) = (-0.1, 0.9);
/// The least mean square error for a silhouette, whose empty ground would make it tiny.
const SILHOUETTE_NOISE: f32 = 0.002;
/// Where the picture begins to show in the start, the start's density is tilted the other way: by
/// this much in a pass for a correlation of 1, and by at most `MAX_TILT` in all.
const TILT_RATE: f32 = 0.015;
const MAX_TILT: f32 = 0.1;

/// The density whose soups end up most uneven. Those are the easiest to steer towards a picture.
pub(super) fn soup_density(rule: &Rule, steps: u64) -> Result<f32> {
    const SIDE: usize = 192;
    let mut best = (0.0, SOUPS[0]);
    for density in SOUPS {
        let mut soup = Board::new(SIDE, SIDE, Edges::Wrap)?;
        soup.fill_random(density.into(), 0)?;
        soup.step(rule, steps);
        let Spread { mean, deviation } =
            Tones::of_cells(&[soup.into()], SIDE, SIDE).blurred().spread();
        // The deeper the search, the more it helps if a change has empty space in which to die out.
        let crowding = (mean * (1.0 - mean)).max(0.05);
        let unevenness = deviation / crowding.powf((steps as f32 / 50.0).min(0.5));
        // The earlier ones hide more, so a later one must be better by more than chance.
        if unevenness > 1.01 * best.0 {
            best = (unevenness, density);
        }
    }
    Ok(best.1)
}

pub(super) struct Densities {
    /// In standard deviations from the mean, as the blurred picture has them.
    tones: Tones,
    blurred: Tones,
    soup: f32,
    /// For a silhouette, the mean and the deviation that its tones had.
    silhouette: Option<Spread>,
    pub(super) fit: Fit,
}

/// The values that adapt as the search goes. The names of the fields are part of a checkpoint.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Fit {
    /// In the last generation, the density for a tone is `base + gain * tone`.
    base: f32,
    gain: f32,
    /// In the start it is the soup's, less `tilt` times the tone.
    tilt: f32,
    /// The mean square of the blurred error, which is the scale of all costs.
    pub(super) noise: f32,
}

impl Densities {
    /// All the boards of a picture share them, so that a tone means the same in each.
    pub(super) fn new(picture: &Tones, soup: f32, is_silhouette: bool) -> Self {
        let spread @ Spread { mean, deviation } = picture.blurred().spread();
        let values = picture.values.iter().map(|value| (value - mean) / deviation).collect();
        let (tones, silhouette) = (Tones { values, ..*picture }, is_silhouette.then_some(spread));
        Self { blurred: tones.blurred(), tones, soup, silhouette, fit: Fit::default() }
    }

    /// Follows what the search has reached: its start and its last generation, blurred.
    pub(super) fn adapt(&mut self, start: &Tones, last: &Tones) {
        let (reached, likeness) = (last.spread(), last.correlation(&self.blurred));
        // With this line, the squared error falls in the direction in which the correlation rises.
        self.fit.gain = (EXTRA_CONTRAST * reached.deviation / likeness.max(0.5)).max(MIN_GAIN);
        self.fit.base = reached.mean;
        self.fit.noise = reached.deviation.powi(2) * (1.0 - likeness.max(0.0).powi(2));
        if let Some(Spread { mean, deviation }) = self.silhouette {
            let (outside, inside) = SILHOUETTE;
            self.fit.gain = (inside - outside) * deviation;
            self.fit.base = outside + (inside - outside) * mean;
            self.fit.noise = self.fit.noise.max(SILHOUETTE_NOISE);
        }
        let shown = start.correlation(&self.blurred);
        self.fit.tilt = (self.fit.tilt + TILT_RATE * shown).clamp(-MAX_TILT, MAX_TILT);
    }

    pub(super) fn is_silhouette(&self) -> bool {
        self.silhouette.is_some()
    }

    /// Whether most cells of the last generation are alive.
    pub(super) fn is_mostly_alive(&self) -> bool {
        self.fit.base > 0.5 && !self.is_silhouette()
    }

    /// The last generation's density for each cell of `rect`, row by row.
    pub(super) fn last_densities(&self, board: usize, rect: Rect, last: &Pattern) -> Vec<f32> {
        let (width, height) = (self.tones.width as i64, self.tones.height as i64);
        let outside = f32::from(last.background || last.edges == Edges::Live);
        let place = |at: i64, side: i64| match last.edges {
            Edges::Wrap => Some(at.rem_euclid(side) as usize),
            _ => (0..side).contains(&at).then_some(at as usize),
        };
        let columns: Vec<_> = rect.columns().map(|x| place(x, width)).collect();
        let mut wanted = Vec::with_capacity(rect.area() as usize);
        for y in rect.rows().map(|y| place(y, height)) {
            wanted.extend(columns.iter().map(|x| {
                match x.zip(y) {
                    Some((x, y)) => (self.fit.base + self.fit.gain * self.tones.get(board, x, y))
                        .clamp(DENSITY_RANGE.0, DENSITY_RANGE.1),
                    None => outside,
                }
            }));
        }
        wanted
    }

    /// The start's density around a cell.
    pub(super) fn start_density(&self, board: usize, x: i64, y: i64) -> f32 {
        let (width, height) = (self.tones.width as i64, self.tones.height as i64);
        let tone =
            self.blurred.get(board, x.rem_euclid(width) as usize, y.rem_euclid(height) as usize);
        self.soup - self.fit.tilt * tone.clamp(-3.0, 3.0)
    }
}
