//! From generations to a picture: trails, cross-fades, glow and softness.
//!
//! A picture depends only on the generations that it is given, so a film can be drawn in any order.

use super::canvas::{Canvas, Source};
use super::density::DensityView;
use super::layout::{DEAD, LIVE, TARGET, TRAIL};
use super::picture::{LEVELS, Picture};
use super::stretch::mix;
use super::{Palette, Style, light};
use crate::board::{Grid, Rect};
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
        let top = (blends && !is_dense && style.blocks.is_some()).then_some(palette.target);
        Self {
            canvas,
            picture: Picture { width, planes: Vec::new(), colours, is_transparent, top },
            style: *style,
            palette,
            levels: blends.then(|| std::array::from_fn(level)),
            exposure: 0.0,
            white: 1.0,
        }
    }

    /// Whether its brightness depends on a scene that it is [shown](Self::expose).
    pub(super) fn needs_exposure(&self) -> bool {
        matches!(self.canvas.source, Source::Density(_)) || self.style.softness.cells().is_some()
    }

    /// Makes sure that a density view of this scene is not too bright, and lets the scene decide how
    /// much a soft picture is brightened.
    pub(super) fn expose(&mut self, scene: Scene<'_>, cancel: &Cancel) -> Result<()> {
        if let Source::Density(view) = &self.canvas.source {
            for board in scene.boards {
                self.exposure = self.exposure.max(view.exposure(board[0])?);
            }
        }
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
            let held = held(scene) + (held(next) - held(scene)) * share;
            // Blocks have the target's colour at all times, and then nothing else has.
            let lit = if self.picture.top.is_some() { live } else { live.towards(target, held) };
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
        let planes = if self.picture.top.is_some() { 2 } else { scene.boards.len() };
        self.picture.planes.resize(planes, Vec::new());
        for plane in 0..planes {
            let mut values = self.values(scene, plane)?;
            if let Some((next, share)) = next {
                let (share, later) = ((256.0 * share).round() as u16, self.values(next, plane)?);
                values.iter_mut().zip(later).for_each(|(it, later)| *it = mix(*it, later, share));
            }
            self.canvas.paint(&values, &mut self.picture.planes[plane], cancel)?;
        }
        Ok(())
    }

    /// The shade or the level of each cell in view, or of each square of a density view.
    fn values(&self, scene: Scene<'_>, plane: usize) -> Result<Vec<u8>> {
        let board = if self.picture.top.is_some() { 0 } else { plane };
        let value = |shade: u8| self.levels.map_or(shade, |levels| levels[usize::from(shade)]);
        let (now, earlier) = (scene.boards[board][0], &scene.boards[board][1..]);
        match &self.canvas.source {
            Source::Density(view) => {
                let table: [u8; LEVELS] = std::array::from_fn(|shade| value(shade as u8));
                let shades = view.shades(now, self.exposure)?;
                Ok(shades.into_iter().map(|shade| table[usize::from(shade)]).collect())
            }
            Source::Cells(layout) => {
                let (mut values, blocks) = (vec![DEAD; layout.slots()], self.style.blocks);
                let is_top = self.picture.top.is_some() && plane == 1;
                if !is_top {
                    for (age, pattern) in earlier.iter().enumerate().rev() {
                        layout.mark(pattern, value(TRAIL + age as u8), &mut values)?;
                    }
                    let shade = if scene.is_held && blocks.is_none() { TARGET } else { LIVE };
                    layout.mark(now, value(shade), &mut values)?;
                }
                if let Some(side) = blocks {
                    let shade = if is_top || self.picture.top.is_none() { TARGET } else { DEAD };
                    layout.mark(
                        &lone_blocks(now, layout.cells(), side)?,
                        value(shade),
                        &mut values,
                    )?;
                }
                Ok(values)
            }
        }
    }
}

/// A square of this side about each block in `rect` that has no other live cell next to it.
fn lone_blocks(pattern: &Pattern, rect: Rect, side: u32) -> Result<Pattern> {
    let (side, near) =
        (i64::from(side), rect.grown(i64::from(side) + 2).intersection(pattern.bounds()));
    let (cells, mut squares) = (pattern.cells.reframed(near)?, Grid::new(near.grown(side))?);
    let rows = |(x, y): (i64, i64)| [-1, 0, 1, 2].map(|dy| cells.word_at(x - 1, y + dy) & 15);
    for (x, y) in cells.ones().filter(|&it| !pattern.background && rows(it) == [0, 6, 6, 0]) {
        let square = Rect::new(x + 1 - side / 2, y + 1 - side / 2, side, side);
        square.rows().for_each(|y| squares.set_run(square.columns(), y));
    }
    Ok(Pattern::from_grid(squares))
}
