//! The options that say how an input is read, and on which board it is placed.

use std::path::Path;

use yester::session::place;
use yester::{Edges, Error, Format, Loaded, Pattern, Reader, Rule, RuleSpec};

use crate::io::failure::{Context, Failure, Result, hint, warn};
use crate::io::read;
use crate::options::values;

/// An image in which a greater percentage of cells is alive is probably light on dark.
const MOSTLY_ALIVE_PERCENT: u128 = 60;
const IMAGES: &str = "Images";

#[derive(clap::Args)]
#[command(next_help_heading = "Rule and board")]
pub(crate) struct InputOptions {
    /// Such as B36/S23, B2-a/S12, M,2/12-/13- (neighbourhood,radius/survival/birth),
    /// R2,C2,S6-9,B7-8,NC, MAP... or HighLife
    /// [default: the file's, or Life]
    #[arg(long, allow_hyphen_values = true)]
    rule: Option<String>,

    /// What lies beyond the last cell: open, dead, live or wrap [default: the file's; wrap for
    /// a random board; dead for a list of rows, a spreadsheet, an array, an image or with --size; otherwise open]
    #[arg(long)]
    edges: Option<Edges>,

    /// The board's size; the pattern is centred on it
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    size: Option<(usize, usize)>,

    /// Pixels darker than this are alive: 50%, 0.5 or 128 [default: 50%, for two tones only]
    #[arg(long, help_heading = IMAGES, value_name = "LEVEL")]
    #[arg(value_parser = values::threshold, allow_negative_numbers = true)]
    threshold: Option<f64>,

    /// Swap dark and light
    #[arg(long, help_heading = IMAGES)]
    pub(crate) invert: bool,

    /// Cells to a pixel, or to a dot of a font: 2 enlarges, and 1/8 undoes an enlargement by 8
    #[arg(long, help_heading = IMAGES, value_name = "FACTOR")]
    #[arg(value_parser = values::scale, allow_negative_numbers = true)]
    pub(crate) scale: Option<f64>,
}

/// The rule, edges and size that the user asked for, checked against each other.
pub(crate) struct InputSettings {
    pub(crate) spec: Option<RuleSpec>,
    pub(crate) edges: Option<Edges>,
    pub(crate) size: Option<(usize, usize)>,
    reader: Reader,
    is_inverted: bool,
    is_logo: bool,
}

impl InputOptions {
    pub(crate) fn settings(&self) -> Result<InputSettings> {
        let spec = self.rule.as_deref().map(str::parse::<RuleSpec>).transpose();
        let spec = spec.map_err(Error::from).about("--rule")?;
        let stated = spec.clone().unwrap_or_default();
        warn("--rule", &stated.warnings);
        if self.size.zip(stated.size).is_some_and(|(a, b)| a != b) {
            return Err(Failure::bad_input("--size and the suffix of --rule give different sizes"));
        }
        let mut reader = spec.iter().fold(Reader::new(), |it, spec| it.rule(spec.rule.clone()));
        reader = self.threshold.into_iter().fold(reader, Reader::threshold);
        reader = self.scale.into_iter().fold(reader, Reader::scale);
        Ok(InputSettings {
            spec,
            edges: self.edges.or(stated.edges),
            size: self.size.or(stated.size),
            reader: if self.invert { reader.invert() } else { reader },
            is_inverted: self.invert,
            is_logo: false,
        })
    }
}

impl InputSettings {
    pub(crate) fn rule(&self) -> Rule {
        self.spec.clone().unwrap_or_default().rule
    }

    /// The same, for a caller that makes the board itself.
    pub(crate) fn without_board(&self) -> Self {
        let (spec, reader) = (self.spec.clone(), self.reader.clone());
        Self { spec, edges: None, size: None, reader, ..*self }
    }

    /// The same, for an image in any colours, which need not have a cell for each dot.
    pub(crate) fn for_logo(self) -> Self {
        Self { reader: self.reader.logo(), is_logo: true, ..self }
    }

    /// The same, for a pattern that must have no `?`.
    pub(crate) fn decided(self) -> Self {
        Self { reader: self.reader.decided(), ..self }
    }

    /// The pattern in a file, or on standard input for `-`, and the format that it was in.
    pub(crate) fn load(&self, path: &Path) -> Result<(Pattern, Format)> {
        let Loaded { pattern, format, enlargement, .. } = read::pattern(path, &self.reader)?;
        if let Some(side) = enlargement.filter(|_| !self.is_logo) {
            hint(format_args!(
                "the image looks like pixel art enlarged {side} times; --scale 1/{side} makes each \
                 square one cell"
            ));
        }
        let is_mostly_alive = || {
            100 * pattern.population()
                > MOSTLY_ALIVE_PERCENT * u128::from(pattern.width()) * u128::from(pattern.height())
        };
        let is_by_darkness = format == Format::Pbm || (format == Format::Image && !self.is_logo);
        if is_by_darkness && is_mostly_alive() && !self.is_inverted {
            hint("most of the image is dark, and so alive; --invert makes the light pixels alive");
        }
        Ok((self.apply(pattern).about(read::name(path))?, format))
    }

    pub(crate) fn apply(&self, mut pattern: Pattern) -> Result<Pattern> {
        if let Some(spec) = &self.spec {
            pattern = pattern.with_rule(spec.rule.clone());
        }
        Ok(place(pattern, self.edges, self.size)?)
    }
}
