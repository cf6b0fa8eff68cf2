//! A picture in what a GIF can hold: 256 colours, and pixels that are opaque or left out.
//!
//! A picture of one board lies on one line of colours, so it loses next to nothing. What is partly
//! transparent, or has three boards, is dithered in a fixed pattern, which does not flicker.

use std::borrow::Cow;

use crate::draw::Colour;
use crate::draw::picture::Picture;

/// The levels that are kept of one board. Finer ones cannot be seen, and compress worse.
const LEVELS: u32 = 64;
/// The same for each of two planes.
const PAIR: u32 = 16;
/// The same for red, green and blue. Their product leaves an index for transparency.
const CUBE: [u32; 3] = [6, 7, 6];
/// Bayer's matrix: the order in which the pixels of a square are rounded up.
const DITHER: [[u32; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

/// Indices row by row, and their colours. In a transparent picture, index 0 is left out.
pub(super) fn of(picture: &Picture) -> (Cow<'_, [u8]>, Vec<Colour>) {
    let (Picture { planes, colours, is_transparent, .. }, width) = (picture, picture.width);
    let colour = |step: u32, steps: u32| colours[(255 * step / (steps - 1)) as usize];
    if !picture.is_blended() {
        (planes[0][..].into(), colours.clone())
    } else if let ([under, over], false) = (&planes[..], is_transparent) {
        let index =
            |(&under, &over): (&u8, &u8)| (step(under, PAIR, 8) * PAIR + step(over, PAIR, 8)) as u8;
        let colour = |index: u32| {
            Colour(
                picture
                    .mixed([index / PAIR, index % PAIR, 0].map(|it| (255 * it / (PAIR - 1)) as u8)),
            )
        };
        (under.iter().zip(over).map(index).collect(), (0..PAIR * PAIR).map(colour).collect())
    } else if planes.len() > 1 {
        let mut pixels = Vec::new();
        picture.rgba_into(&mut pixels);
        let index = |pixel: [u8; 4], rank| {
            let [red, green, blue] = [0, 1, 2].map(|at| step(pixel[at], CUBE[at], rank));
            step(pixel[3], 2, rank) * (1 + (red * CUBE[1] + green) * CUBE[2] + blue)
        };
        let cube = (0..CUBE.iter().product()).map(|index: u32| {
            let steps = [index / CUBE[2] / CUBE[1], index / CUBE[2] % CUBE[1], index % CUBE[2]];
            Colour([0, 1, 2].map(|at| (255 * steps[at] / (CUBE[at] - 1)) as u8))
        });
        (dithered(&pixels, width, index).into(), [colours[0]].into_iter().chain(cube).collect())
    } else if *is_transparent {
        let indices = dithered(&planes[0], width, |level, rank| step(level, 2, rank));
        (indices.into(), vec![colour(0, 2), colour(1, 2)])
    } else {
        let indices = planes[0].iter().map(|&level| (u32::from(level) * LEVELS / 256) as u8);
        (indices.collect(), (0..LEVELS).map(|step| colour(step, LEVELS)).collect())
    }
}

/// One of so many `steps` from 0 to 255, for a pixel with this `rank` in the dither.
fn step(value: u8, steps: u32, rank: u32) -> u32 {
    (u32::from(value) * (steps - 1) + 16 * rank + 7) / 255
}

fn dithered<P: Copy>(pixels: &[P], width: usize, index: impl Fn(P, u32) -> u32) -> Vec<u8> {
    let mut indices = Vec::with_capacity(pixels.len());
    for (row, ranks) in pixels.chunks_exact(width).zip(DITHER.iter().cycle()) {
        indices.extend(row.iter().enumerate().map(|(x, &pixel)| index(pixel, ranks[x % 4]) as u8));
    }
    indices
}
