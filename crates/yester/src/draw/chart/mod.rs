//! Population by generation, as a line chart.

mod axis;
mod layout;
mod raster;

use std::io::{BufWriter, Write};

use self::layout::{Chart, Role, SIZE};
use super::Style;
use crate::{Populations, Result};

impl Populations {
    /// Plots them as a PNG, in the style's colours. Fails if the writer does.
    pub fn write_png(&self, style: &Style, mut writer: impl Write) -> Result<()> {
        raster::write(&Chart::new(self.points(), style), &mut writer)
    }

    /// Plots the same as an SVG.
    pub fn write_svg(&self, style: &Style, mut writer: impl Write) -> Result<()> {
        self.svg_to(style, &mut writer)
    }

    fn svg_to(&self, style: &Style, writer: &mut dyn Write) -> Result<()> {
        let (Chart { colours, lines, labels }, (width, height)) =
            (Chart::new(self.points(), style), SIZE);
        let mut out = BufWriter::new(writer);
        super::still::begin_svg(
            &mut out,
            [width as usize, height as usize],
            &Style::new(),
            Some(colours[0]),
        )?;
        writeln!(out, r#"<g fill="none" stroke-linejoin="round" stroke-linecap="round">"#)?;
        for (role, width, points) in lines {
            write!(
                out,
                r#"<polyline stroke="{}" stroke-width="{width}" points=""#,
                colours[role as usize]
            )?;
            points.iter().try_for_each(|(x, y)| write!(out, "{x},{y} "))?;
            writeln!(out, r#""/>"#)?;
        }
        let colour = colours[Role::Text as usize];
        writeln!(out, r#"</g><g fill="{colour}" font-family="sans-serif" font-size="18">"#)?;
        for (text, (x, y), anchor) in labels {
            let anchor = ["start", "middle", "end"][anchor as usize];
            writeln!(out, r#"<text x="{x}" y="{y}" text-anchor="{anchor}">{text}</text>"#)?;
        }
        writeln!(out, "</g>\n</svg>")?;
        Ok(out.flush()?)
    }
}
