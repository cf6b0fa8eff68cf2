//! One generation, as a PNG or an SVG.

use std::io::{BufWriter, Write};

use super::canvas::{Canvas, Extent};
use super::density::DensityView;
use super::layout::{DEAD, LIVE, Lattice, Layout, Limit, Tile};
use super::painter::{Painter, Scene};
use super::picture::Picture;
use super::png_writer::{Pixels, Png};
use super::{Colour, Palette, Style};
use crate::{Cancel, Edges, Pattern, Result};

pub(super) const LIMIT: Limit = Limit { side: 1 << 20, area: 1 << 30 };
/// An SVG has a lower limit, since each cell takes some twenty bytes.
const SVG_LIMIT: Limit = Limit { side: 1 << 20, area: 1 << 26 };
/// XML readers refuse an attribute of many megabytes.
const CELLS_IN_PATH: usize = 10_000;

impl Pattern {
    /// Draws the pattern as a PNG. Fails if the writer does, or past 2^30 pixels; with a glow,
    /// softness or transparency, past 2^26.
    ///
    /// With a cell size of 1 the picture is just the pattern's rectangle, and by default black on
    /// white, so that it can be read as data. With no cell size, a pattern of more than 4096 cells a
    /// side is scaled down, and a pixel shows how full its square is.
    pub fn write_png(&self, style: &Style, mut writer: impl Write) -> Result<()> {
        self.png_to(style, &mut writer)
    }

    fn png_to(&self, style: &Style, writer: &mut dyn Write) -> Result<()> {
        let is_dense = DensityView::new(self.frame, self.edges, style).is_some();
        if is_dense || style.canvas.is_some() || style.blends() || style.blocks.is_some() {
            return self.picture(style)?.write_png(writer);
        }
        // Row by row, a picture can be far larger than one that is held in memory.
        let Palette { live, dead, .. } = palette(style);
        let (layout, plain) =
            (Layout::new(self.extent(style).styled, self, style, &LIMIT)?, self.spelt_out());
        let mut png =
            Png::new(writer, [layout.width, layout.height], Pixels::Indexed(&[dead, live]), None)?;
        let shade = |_, x, y| if plain.get(x, y) == Some(true) { LIVE } else { DEAD };
        layout.draw(shade, |row| {
            png.add_row(row);
            Ok(())
        })?;
        png.end_picture()?;
        png.finish()
    }

    /// Draws the same picture as an SVG. Fails if the writer does, or past 2^26 pixels.
    pub fn write_svg(&self, style: &Style, mut writer: impl Write) -> Result<()> {
        self.svg_to(style, &mut writer)
    }

    fn svg_to(&self, style: &Style, writer: &mut dyn Write) -> Result<()> {
        let mut out = BufWriter::new(writer);
        let (extent, Palette { live, dead, is_transparent, .. }) =
            (self.extent(style), palette(style));
        style.check().and_then(|()| Canvas::require_room(extent, self, style))?;
        let ground = (!is_transparent).then_some(dead);
        if let Some(view) = DensityView::new(self.frame, self.edges, style) {
            begin_svg(&mut out, view.size(), style, ground)?;
            let colours = palette(style).table(&DensityView::shares());
            let shades = view.shades(self, view.exposure(self)?)?;
            return write_pixels(out, view.size()[0], &shades, &colours);
        }
        let layout = Layout::new(extent.styled, self, style, &SVG_LIMIT)?;
        let (&Layout { width, height, tile, .. }, plain) = (&layout, &*self.spelt_out());
        begin_svg(&mut out, [width, height], style, ground)?;
        // Smoothed, squares that touch would show their seams.
        let rendering = if tile.tip == 0 { "crispEdges" } else { "auto" };
        writeln!(out, r#"<g fill="{live}" shape-rendering="{rendering}">"#)?;

        let live_in_row = |(y, top): (i64, usize)| {
            let cells = layout.row(y).filter(move |&(_, x, _)| plain.get(x, y) == Some(true));
            cells.map(move |(_, _, left)| (left, top + tile.tip))
        };
        let mut corners =
            layout.rows().zip((0..).step_by(tile.pitch)).flat_map(live_in_row).peekable();
        let outline = outline(tile);
        while corners.peek().is_some() {
            write!(out, r#"<path d=""#)?;
            for (x, y) in corners.by_ref().take(CELLS_IN_PATH) {
                write!(out, "M{x} {y}{outline}")?;
            }
            writeln!(out, r#""/>"#)?;
        }
        writeln!(out, "</g>\n</svg>")?;
        Ok(out.flush()?)
    }

    fn picture(&self, style: &Style) -> Result<Picture> {
        let (extent, style) = (self.extent(style), style.palette(palette(style)));
        Canvas::require_room(extent, self, &style)?;
        let mut painter = Painter::new(Canvas::new(extent, self, &style)?, &style, 0, false);
        let (boards, cancel) = ([vec![self]], Cancel::new());
        let scene = Scene { boards: &boards, is_held: false };
        painter.expose(scene, &cancel)?;
        painter.paint(scene, None, 1.0, &cancel)?;
        Ok(painter.picture)
    }

    /// Its rectangle; or just its cells, where the corners of that would only make it lean.
    fn extent(&self, style: &Style) -> Extent {
        match self.edges != Edges::Open || self.frame != self.bounds() {
            true => Extent::of_rect(self.frame, Lattice::new(self, style)),
            false => Extent::of_cells(self, style),
        }
    }
}

fn palette(style: &Style) -> Palette {
    style.palette.unwrap_or(if style.cell_size == Some(1) { Palette::MONO } else { Palette::NIGHT })
}

/// For a drawing of this size, which is fitted into the style's canvas if it has one.
pub(super) fn begin_svg(
    out: &mut impl Write,
    size: [usize; 2],
    style: &Style,
    ground: Option<Colour>,
) -> Result<()> {
    let size = size.map(|side| side as f64);
    let [width, height] = style.canvas.map_or(size, |canvas| canvas.map(f64::from));
    let scale = style.cell_size.map_or((size[0] / width).max(size[1] / height), |_| 1.0);
    let (wide, high) = (width * scale, height * scale);
    let (x, y) = ((size[0] - wide) / 2.0, (size[1] - high) / 2.0);
    let space = format!(r#"width="{width}" height="{height}" viewBox="{x} {y} {wide} {high}""#);
    writeln!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" {space}>"#)?;
    if let Some(ground) = ground {
        let place = if (x, y) == (0.0, 0.0) { "".into() } else { format!(r#"x="{x}" y="{y}" "#) };
        writeln!(out, r#"<rect {place}width="{wide}" height="{high}" fill="{ground}"/>"#)?;
    }
    Ok(())
}

/// The rest of an SVG, with a stroke for each run of pixels.
fn write_pixels(
    mut out: impl Write,
    width: usize,
    pixels: &[u8],
    colours: &[Colour],
) -> Result<()> {
    let mut strokes = vec![Vec::new(); colours.len()];
    for (y, row) in pixels.chunks_exact(width).enumerate() {
        row.chunk_by(u8::eq).fold(0, |x, run| {
            strokes[usize::from(run[0])].push((x, y, run.len()));
            x + run.len()
        });
    }
    for (strokes, colour) in strokes.iter().zip(colours).skip(1) {
        for path in strokes.chunks(CELLS_IN_PATH) {
            write!(out, r#"<path stroke="{colour}" shape-rendering="crispEdges" d=""#)?;
            path.iter().try_for_each(|(x, y, length)| write!(out, "M{x} {y}.5h{length}"))?;
            writeln!(out, r#""/>"#)?;
        }
    }
    writeln!(out, "</svg>")?;
    Ok(out.flush()?)
}

/// The path round a cell, from the top of its left side.
fn outline(Tile { width, pitch, tip, gap }: Tile) -> String {
    let (width, side) = (width - gap, pitch - tip - gap);
    let half = width as f32 / 2.0;
    match tip {
        0 => format!("h{width}v{side}h-{width}z"),
        _ => format!("l{half}-{tip} {half} {tip}v{side}l-{half} {tip}-{half}-{tip}z"),
    }
}
