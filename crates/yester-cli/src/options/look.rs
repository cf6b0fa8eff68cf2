//! The options that say how cells are drawn, in a still or in a film.

use yester::{CellShape, Palette, Style};

use crate::io::failure::warn_unused;
use crate::options::values;

#[derive(clap::Args)]
#[command(next_help_heading = "Pictures")]
pub(crate) struct Look {
    /// The picture's exact size in pixels, such as 1920x1080; cells are sized and centred to suit it
    #[arg(long, value_name = "WxH", value_parser = values::canvas)]
    pub(crate) canvas: Option<(u32, u32)>,

    /// Pixels to a cell; 1 makes a PNG black on white [default: to fit the canvas, or about 800
    /// pixels; a huge pattern is scaled down by density]
    #[arg(long, value_name = "PIXELS", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(Style::MAX_CELL_SIZE)))]
    pub(crate) cell_size: Option<u32>,

    /// night, ember, phosphor, silver, paper, ink, mono, or LIVE,DEAD[,TARGET] such as
    /// '#fff,#000,#fc0'; 'white,transparent' or 'ember,transparent' has no background [default: night;
    /// silver for a photograph; ink for a QR code]
    #[arg(long, alias = "colors", visible_alias = "theme", overrides_with = "colours")]
    pub(crate) colours: Option<Palette>,

    /// How a cell is drawn: square, solid (squares that touch) or hexagon [default: to suit the rule]
    #[arg(long)]
    shape: Option<CellShape>,

    /// A soft light that reaches so far around live cells [default: 2 if given alone]
    #[arg(long, value_name = "CELLS", num_args = 0..=1, value_parser = values::reach)]
    #[arg(allow_negative_numbers = true)]
    #[allow(clippy::option_option, reason = "clap's form for a value that may be left out")]
    glow: Option<Option<f64>>,

    /// Blur cells into tones by so much; a film softens towards its target [default: 1.7 for a
    /// photograph without --cell-size; else 0]
    #[arg(long, value_name = "CELLS", value_parser = values::reach, allow_negative_numbers = true)]
    softness: Option<f64>,
}

impl Look {
    /// `usual`, with whatever the options override.
    pub(crate) fn style(&self, usual: Style) -> Style {
        let mut style = self.cell_size.into_iter().fold(usual, Style::cell_size);
        style = self.canvas.iter().fold(style, |it, &(width, height)| it.canvas(width, height));
        style = self.shape.into_iter().fold(style, Style::shape);
        style =
            self.glow.iter().fold(style, |it, cells| it.glow(cells.unwrap_or(Style::USUAL_GLOW)));
        style = self.softness.into_iter().fold(style, Style::softness);
        self.colours.into_iter().fold(style, Style::palette)
    }

    /// The cells that fill the canvas, if it and their size are both given.
    pub(crate) fn board(&self) -> Option<(usize, usize)> {
        let ((width, height), pixels) = self.canvas.zip(self.cell_size)?;
        Some([width, height].map(|side| (side / pixels).max(1) as usize).into())
    }

    /// For output that has no picture. `used` are the options that have an effect elsewhere.
    pub(crate) fn warn_all_unused(&self, used: &[&str]) {
        let options = [
            ("--canvas", self.canvas.is_some()),
            ("--cell-size", self.cell_size.is_some()),
            ("--colours", self.colours.is_some()),
            ("--shape", self.shape.is_some()),
        ];
        let options = options.map(|(name, is_given)| (name, is_given && !used.contains(&name)));
        let when = "without a picture as output, such as -o life.png";
        warn_unused(&options, when);
        self.warn_light_unused(when);
    }

    pub(crate) fn warn_light_unused(&self, when: &str) {
        warn_unused(
            &[("--glow", self.glow.is_some()), ("--softness", self.softness.is_some())],
            when,
        );
    }
}
