//! From options to the pattern that a subcommand works on.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use yester::{Board, Edges, Error, Format, Loaded, Pattern, Reader, Rule, RuleSpec};

use crate::failure::{Context, Failure, Result, hint, warn};
use crate::values;

pub(crate) const MAX_BYTES: u64 = 1 << 30;
const IMAGES: &str = "Images";

#[derive(clap::Args)]
#[command(next_help_heading = "Rule and board")]
pub(crate) struct World {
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
pub(crate) struct Setting {
    pub(crate) spec: Option<RuleSpec>,
    pub(crate) edges: Option<Edges>,
    pub(crate) size: Option<(usize, usize)>,
    reader: Reader,
    is_inverted: bool,
}

impl World {
    pub(crate) fn setting(&self) -> Result<Setting> {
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
        Ok(Setting {
            spec,
            edges: self.edges.or(stated.edges),
            size: self.size.or(stated.size),
            reader: if self.invert { reader.invert() } else { reader },
            is_inverted: self.invert,
        })
    }
}

impl Setting {
    pub(crate) fn rule(&self) -> Rule {
        self.spec.clone().unwrap_or_default().rule
    }

    /// The same, for a pattern that must have no `?`.
    pub(crate) fn decided(self) -> Self {
        Self { reader: self.reader.decided(), ..self }
    }

    /// The pattern in a file, or on standard input for `-`, and the format that it was in.
    pub(crate) fn load(&self, path: &Path) -> Result<(Pattern, Format)> {
        let Loaded { pattern, format, enlargement, .. } = read(path, &self.reader)?;
        if let Some(side) = enlargement {
            hint(format_args!(
                "the image looks like pixel art enlarged {side} times; --scale 1/{side} makes each \
                 square one cell"
            ));
        }
        let is_mostly_alive = || {
            5 * pattern.population()
                > 3 * u128::from(pattern.width()) * u128::from(pattern.height())
        };
        if matches!(format, Format::Image | Format::Pbm) && is_mostly_alive() && !self.is_inverted {
            hint("most of the image is dark, and so alive; --invert makes the light pixels alive");
        }
        Ok((self.apply(pattern).about(name(path))?, format))
    }

    pub(crate) fn apply(&self, mut pattern: Pattern) -> Result<Pattern> {
        if let Some(spec) = &self.spec {
            pattern = pattern.with_rule(spec.rule.clone());
        }
        Ok(place(pattern, self.edges, self.size)?)
    }
}

/// Gives the pattern these edges, and centres it on a board of this size.
pub(crate) fn place(
    pattern: Pattern,
    edges: Option<Edges>,
    size: Option<(usize, usize)>,
) -> yester::Result<Pattern> {
    let own = Some(pattern.edges()).filter(|&edges| edges != Edges::Open);
    match (size, edges.or(own)) {
        (Some((width, height)), edges) => {
            pattern.centred(width as u64, height as u64, edges.unwrap_or(Edges::Dead))
        }
        (None, edges) => pattern.with_edges(edges.unwrap_or(Edges::Open)),
    }
}

/// A soup on a torus.
pub(crate) fn random(size: (usize, usize), density: f64, seed: u64) -> yester::Result<Pattern> {
    let mut board = Board::new(size.0, size.1, Edges::Wrap)?;
    board.fill_random(density, seed)?;
    Ok(board.into())
}

pub(crate) fn read(path: &Path, reader: &Reader) -> Result<Loaded> {
    let loaded = reader.read(&bytes(path)?).about(name(path))?;
    warn(name(path), &loaded.warnings);
    Ok(loaded)
}

/// A whole file, or standard input for `-`.
pub(crate) fn bytes(path: &Path) -> Result<Vec<u8>> {
    let bytes = if path == Path::new("-") { read_all(io::stdin(), 0) } else { read_file(path) };
    bytes.about(name(path))
}

pub(crate) fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

fn read_file(path: &Path) -> Result<Vec<u8>> {
    let file = File::open(path)?;
    read_all(&file, file.metadata()?.len())
}

fn read_all(source: impl Read, stated_length: u64) -> Result<Vec<u8>> {
    let too_large = || Failure::bad_input("too large: the limit for a file is 1 GB");
    let no_room = || Failure::bad_input("too large: the file does not fit in memory");
    if stated_length > MAX_BYTES {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(stated_length as usize + 1).map_err(|_| no_room())?;
    match source.take(MAX_BYTES + 1).read_to_end(&mut bytes) {
        Ok(length) if length as u64 > MAX_BYTES => Err(too_large()),
        Err(error) if error.kind() == io::ErrorKind::OutOfMemory => Err(no_room()),
        read => Ok(read.map(|_| bytes)?),
    }
}
