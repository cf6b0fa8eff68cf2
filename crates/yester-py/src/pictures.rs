//! Text as a pattern, and patterns as stills.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use yester::{Font, Style, Text};

use crate::options::{Optional, Options};
use crate::pattern::Pattern;
use crate::work::{interruptible, without_gil};

pub(crate) fn style(options: Options<'_, '_>) -> PyResult<Style> {
    Ok(Style::new()
        .with(options.get("cell_size")?, Style::cell_size)
        .with(options.named("colours")?, Style::palette)
        .with(options.named("shape")?, Style::shape)
        .with(options.get("border")?, Style::border)
        .with(options.get("canvas")?, |it, [width, height]: [u32; 2]| it.canvas(width, height))
        .with(options.get("blocks")?, Style::blocks)
        .with(options.get("glow")?, Style::glow)
        .with(options.get("softness")?, Style::softness))
}

/// The font is `font`, a name, or `font_file`, the bytes of a file.
#[pyfunction]
#[pyo3(signature = (**options))]
pub(crate) fn text_pattern(
    py: Python<'_>,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<Pattern> {
    let options = Options(options);
    let text = Text::new(options.need::<String>("text")?)
        .with(options.named("font")?, Text::font)
        .with(options.named("align")?, Text::align)
        .with(options.get("scale")?, Text::scale)
        .with(options.get("spacing")?, Text::spacing);
    let (file, size) = (options.get::<Vec<u8>>("font_file")?, options.get("font_size")?);
    interruptible(py, options, move |_| {
        let font =
            file.map(|file| Font::read(&file, size.unwrap_or(Font::DEFAULT_SIZE))).transpose()?;
        text.with(font, Text::font).to_pattern().map(Pattern::from)
    })
}

#[pyfunction]
pub(crate) fn qr_pattern(py: Python<'_>, text: &str) -> PyResult<Pattern> {
    without_gil(py, || yester::Pattern::from_qr(text).map(Pattern::from))
}

#[pyfunction]
#[pyo3(signature = (pattern, is_svg, **options))]
pub(crate) fn draw(
    py: Python<'_>,
    pattern: Pattern,
    is_svg: bool,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<Vec<u8>> {
    let (style, mut bytes) = (style(Options(options))?, Vec::new());
    interruptible(py, Options(options), move |_| {
        match is_svg {
            true => pattern.0.write_svg(&style, &mut bytes)?,
            false => pattern.0.write_png(&style, &mut bytes)?,
        }
        Ok(bytes)
    })
}
