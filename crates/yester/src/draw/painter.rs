//! From generations to a picture: trails, cross-fades, glow and softness.
//!
//! A picture depends only on the generations that it is given, so a film can be drawn in any order.

use super::canvas::{Canvas, Source};
use super::density::DensityView;
use super::layout::{DEAD, LIVE, TARGET, TRAIL};
use super::picture::{LEVELS, Picture};
use super::stretch::mix;
use super::{Palette, Style, light};
use crate::{Cancel, Pattern, Result};

/// One moment of each board.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    /// For each board, the generation to show, and then those of its trail from the latest.
    pub(super) boards: &'a [Vec<&'a Pattern>],
    pub(super) is_held: bool,
}

pub(super) struct Painter {
    pub(super) canvas: Canvas,
    pub(super) picture: Picture,
    style: Style,
    palette: Palette,
    /// The level of each shade, if pictures are blended.
    levels: Option<[u8; LEVELS]>,
    /// For a density view. One for all frames keeps them from flickering.
    exposure: f64,
    /// The same for softness.
    white: f32,
}

impl Painter {
    /// It `must_blend` if it will be given cross-fades, or three boards.
    pub(super) fn new(canvas: Canvas, style: &Style, trails: u32, must_blend: bool) -> Self {
        let palette = style.palette.unwrap_or(Palette::NIGHT);
        let is_dense = matches!(canvas.source, Source::Density(_));
        let shares = if is_dense { DensityView::shares() } else { Palette::shares(trails) };
        let mut colours = palette.table(&shares);
        if !is_dense {
            colours[usize::from(TARGET)] = palette.target;
        }
        let level = |shade| shares.get(shade).map_or(0, |it: &f32| (255.0 * it).round() as u8);
        let blends = must_blend || style.blends() || !canvas.is_whole();
        let (width, is_transparent) = (canvas.width, palette.is_transparent);
        Self {
            canvas,
            picture: Picture { width, planes: Vec::new(), colours, is_transparent },
            style: *style,
            palette,
            levels: blends.then(|| std::array::from_fn(level)),
            exposure: 0.0,
            white: 1.0,
        }
    }

    /// Makes sure that a density view of this scene is not too bright.
    pub(super) fn expose(&mut self, scene: Scene<'_>) -> Result<()> {
        if let Source::Density(view) = &self.canvas.source {
            for board in scene.boards {
                self.exposure = self.exposure.max(view.exposure(board[0])?);
            }
        }
        Ok(())
    }

    /// Lets this scene decide how much a soft picture is brightened.
    pub(super) fn set_white_point(&mut self, scene: Scene<'_>, cancel: &Cancel) -> Result<()> {
        if let Some(sigma) = self.pixels(self.style.softness.cells()) {
            self.paint_cells(scene, None, cancel)?;
            self.white = light::white_point(&self.picture.planes, self.canvas.width, sigma);
        }
        Ok(())
    }

    /// Paints `scene`, with a share of the `next` blended in, and this share of the softness.
    pub(super) fn paint(
        &mut self,
        scene: Scene<'_>,
        next: Option<(Scene<'_>, f32)>,
        softness: f32,
        cancel: &Cancel,
    ) -> Result<()> {
        self.paint_cells(scene, next, cancel)?;
        let [sigma, reach] =
            [self.style.softness, self.style.glow].map(|it| self.pixels(it.cells()));
        for plane in &mut self.picture.planes {
            if let Some(sigma) = sigma.filter(|_| softness > 0.0) {
                light::soften(plane, self.canvas.width, sigma, self.white, softness);
            }
            if let Some(reach) = reach {
                light::glow(plane, self.canvas.width, reach);
            }
        }
        if self.levels.is_some() {
            let held = |scene: Scene<'_>| f32::from(u8::from(scene.is_held));
            let (next, share) = next.unwrap_or((scene, 0.0));
            let Palette { live, dead, target, .. } = self.palette;
            let lit = live.towards(target, held(scene) + (held(next) - held(scene)) * share);
            let colour = |level| dead.towards(lit, level as f32 / 255.0);
            self.picture.colours = (0..LEVELS).map(colour).collect();
        }
        Ok(())
    }

    /// No blur needs to be wider than the canvas.
    fn pixels(&self, cells: Option<f64>) -> Option<f32> {
        let widest = self.canvas.width.max(self.canvas.height) as f32;
        cells.map(|cells| (cells as f32 * self.canvas.cell_size()).min(widest))
    }

    fn paint_cells(
        &mut self,
        scene: Scene<'_>,
        next: Option<(Scene<'_>, f32)>,
        cancel: &Cancel,
    ) -> Result<()> {
        self.picture.planes.resize(scene.boards.len(), Vec::new());
        for board in 0..scene.boards.len() {
            let mut values = self.values(scene, board)?;
            if let Some((next, share)) = next {
                let (share, later) = ((256.0 * share).round() as u16, self.values(next, board)?);
                values.iter_mut().zip(later).for_each(|(it, later)| *it = mix(*it, later, share));
            }
            self.canvas.paint(&values, &mut self.picture.planes[board], cancel)?;
        }
        Ok(())
    }

    /// The shade or the level of each cell in view, or of each square of a density view.
    fn values(&self, scene: Scene<'_>, board: usize) -> Result<Vec<u8>> {
        let value = |shade: u8| self.levels.map_or(shade, |levels| levels[usize::from(shade)]);
        let (now, earlier) = (scene.boards[board][0], &scene.boards[board][1..]);
        match &self.canvas.source {
            Source::Density(view) => {
                let table: [u8; LEVELS] = std::array::from_fn(|shade| value(shade as u8));
                let shades = view.shades(now, self.exposure)?;
                Ok(shades.into_iter().map(|shade| table[usize::from(shade)]).collect())
            }
            Source::Cells(layout) => {
                let mut values = vec![DEAD; layout.slots()];
                for (age, pattern) in earlier.iter().enumerate().rev() {
                    layout.mark(pattern, value(TRAIL + age as u8), &mut values)?;
                }
                layout.mark(now, value(if scene.is_held { TARGET } else { LIVE }), &mut values)?;
                Ok(values)
            }
        }
    }
}
