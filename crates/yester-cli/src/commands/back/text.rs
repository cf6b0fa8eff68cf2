//! The options that say how `--text` and `--then` are set.

use std::path::{Path, PathBuf};

use yester::{Align, Font, Pattern, Text};

use crate::io::failure::{Context, Failure, Result, hint, warn_unused};
use crate::io::read;

#[derive(clap::Args)]
#[command(next_help_heading = "Text")]
pub(super) struct TextOptions {
    /// classic, tiny, tall, bold, unifont (for most scripts and symbols), or a TTF or OTF file
    /// [default: classic]
    #[arg(long, value_name = "NAME|FILE")]
    font: Option<PathBuf>,

    /// The size of a font file, in cells to the em [default: 18; with --as shimmer, to suit the board]
    #[arg(long, value_name = "CELLS", requires = "font", allow_negative_numbers = true)]
    pub(super) font_size: Option<u32>,

    /// How lines line up: left, centre or right [default: centre]
    #[arg(long)]
    align: Option<Align>,

    /// Extra room between letters and lines, which lets them go further back [default: 0]
    #[arg(long, value_name = "DOTS", allow_negative_numbers = true)]
    spacing: Option<u32>,
}

impl TextOptions {
    /// Each option, and whether it is given.
    pub(super) fn given(&self) -> [(&'static str, bool); 3] {
        [
            ("--font", self.font.is_some()),
            ("--align", self.align.is_some()),
            ("--spacing", self.spacing.is_some()),
        ]
    }

    /// The text of `option`. A font file is drawn at `usual_size`, unless another was given.
    pub(super) fn to_pattern(
        &self,
        option: &str,
        lines: &[String],
        scale: Option<f64>,
        usual_size: u32,
    ) -> Result<Pattern> {
        let scale = scale.unwrap_or(1.0);
        if scale.fract() != 0.0 {
            return Err(Failure::bad_input(format!(
                "--scale: text is enlarged a whole number of times, not {scale}"
            )));
        }
        if lines.iter().any(|line| line.contains("\\n")) {
            hint("\\n is drawn as it is typed; for a new line, give --text again");
        }
        let font =
            self.font.as_deref().map_or(Ok(Font::default()), |font| self.load(font, usual_size))?;
        let text = Text::new(lines.join("\n")).font(font).scale(scale as u32);
        let text = text.align(self.align.unwrap_or_default()).spacing(self.spacing.unwrap_or(0));
        text.to_pattern().about(option)
    }

    /// `texts` are those of every slide.
    pub(super) fn warn_unused(&self, mut texts: impl Iterator<Item = String>) {
        let is_one_line = texts.all(|text| !text.contains('\n'));
        warn_unused(&[("--align", self.align.is_some() && is_one_line)], "to a single line");
    }

    fn load(&self, path: &Path, usual_size: u32) -> Result<Font> {
        let is_a_name = path.extension().is_none() && path.components().count() <= 1;
        match (path.to_string_lossy().parse::<Font>(), self.font_size) {
            (Ok(font), None) => Ok(font),
            (Ok(_), Some(_)) => Err(Failure::bad_input(
                "--font-size is for a font file; --scale enlarges a built-in font",
            )),
            (Err(unknown), _) if is_a_name && !path.exists() => Err(Failure::bad_input(format!(
                "--font: {unknown}; for another, give the path of its file"
            ))),
            (Err(_), size) => {
                Font::read(&read::bytes(path)?, size.unwrap_or(usual_size)).about(read::name(path))
            }
        }
    }
}
