//! What a board is to look like: the [`tones`] of a photograph, or of a [`silhouette`].

mod silhouette;
mod tones;

use std::sync::Arc;

pub(super) use self::silhouette::Silhouette;
pub(super) use self::tones::{Spread, Tones};
use crate::art::board;
use crate::resume::fingerprint;
use crate::{Image, Result, Style};

/// The cells in a photograph's board whose size is not given.
const USUAL_AREA: f64 = 320.0 * 320.0;
/// The same in a portrait, where a face may be a small part of the scene; and its pixels to a cell.
const PORTRAIT_AREA: f64 = 2.0 * USUAL_AREA;
const PORTRAIT_CELL_SIZE: usize = 2;
/// The places in a dithered one.
const USUAL_DOTS: f64 = 100.0 * 100.0;
/// A board for a canvas has at least this share of those cells, and has more until they are whole
/// pixels.
const LEAST_SHARE: f64 = 0.75;

#[derive(Clone, Debug)]
pub(in crate::art) enum Subject {
    /// One image, or the red, green and blue of one. Each has a board of its own.
    Photo(Arc<[Image]>),
    Silhouette(Arc<Silhouette>),
}

impl Subject {
    pub(in crate::art) fn boards(&self) -> usize {
        if let Self::Photo(images) = self { images.len() } else { 1 }
    }

    /// The canvas that suits a portrait of it, if it is a photograph.
    pub(in crate::art) fn portrait_canvas(&self) -> Option<(u32, u32)> {
        let Self::Photo(images) = self else { return None };
        let (width, height) = shaped(PORTRAIT_AREA, aspect_of(&images[0]));
        let pixels = |cells: usize| ((PORTRAIT_CELL_SIZE * cells) as u32).min(Style::MAX_CANVAS);
        Some((pixels(width), pixels(height)))
    }

    /// The size of the board that suits it, and fills the canvas if there is one.
    pub(in crate::art) fn usual_size(&self, canvas: Option<(u32, u32)>) -> Result<(usize, usize)> {
        let aspect = Style::checked_canvas(canvas)?.map(|(x, y)| f64::from(x) / f64::from(y));
        let least = match (self, canvas.zip(aspect)) {
            (Self::Silhouette(silhouette), _) => silhouette.usual_size(aspect)?,
            (Self::Photo(images), None) => shaped(USUAL_AREA, aspect_of(&images[0])),
            (Self::Photo(_), Some(((width, height), aspect))) => {
                let pixels = f64::from(width) * f64::from(height);
                shaped(pixels.min(LEAST_SHARE * PORTRAIT_AREA), aspect)
            }
        };
        Ok(canvas.map_or(least, |canvas| board::filling(canvas, least)))
    }

    /// The same in dots, where each will take gliders to print.
    pub(in crate::art) fn dot_size(&self, canvas: Option<(u32, u32)>) -> Result<(usize, usize)> {
        let (width, height) = self.usual_size(canvas)?;
        Ok(shaped(USUAL_DOTS, width as f64 / height as f64))
    }

    pub(in crate::art) fn tones(&self, width: usize, height: usize) -> Result<Tones> {
        match self {
            Self::Silhouette(silhouette) => silhouette.tones(width, height),
            Self::Photo(images) => {
                let values = images.iter().flat_map(|image| image.sample(width, height)).collect();
                Ok(Tones { width, height, values })
            }
        }
    }

    pub(in crate::art) fn fingerprint(&self) -> u64 {
        match self {
            Self::Silhouette(silhouette) => {
                let cells = silhouette.pattern.cells().flat_map(|(x, y)| [x as u64, y as u64]);
                fingerprint([silhouette.is_unscaled.into()].into_iter().chain(cells))
            }
            Self::Photo(images) => {
                // Four pixels to a word, since an image may have a hundred million.
                let word =
                    |greys: &[u16]| greys.iter().fold(0, |word, &it| word << 16 | u64::from(it));
                let rows = images.iter().flat_map(Image::rows);
                let pixels = rows.flat_map(|row| row.chunks(4).map(word));
                fingerprint([images[0].width() as u64].into_iter().chain(pixels))
            }
        }
    }
}

fn aspect_of(image: &Image) -> f64 {
    image.width() as f64 / image.height() as f64
}

/// The sides of a board with about this area, and this width over its height.
fn shaped(area: f64, aspect: f64) -> (usize, usize) {
    let side = |cells: f64| cells.round().clamp(8.0, USUAL_AREA / 8.0) as usize;
    (side((area * aspect).sqrt()), side((area / aspect).sqrt()))
}
