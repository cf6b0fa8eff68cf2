//! The options that say where results go, and how they are drawn.

use std::path::{Path, PathBuf};

use yester::session::FileFormat;
use yester::{Animation, Control, Format, Pattern, Progress, Style};

use crate::io::failure::{Context, Result, warn, warn_unused};
use crate::io::files::{self, Staged, Written, stage};
use crate::io::formats::{Kind, Moving, Still, kind};
use crate::io::progress::ProgressLine;
use crate::io::stdout::print_pattern;
use crate::io::{interrupt, read, stream};
use crate::options::film::Film;
use crate::options::look::Look;

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct Output {
    /// Write a file; may repeat. The extension picks the format: .rle, .mc (macrocell), .cells, .lif
    /// (Life 1.06), .json (a list of rows), .csv, .tsv, .npy or .pbm, each also with .gz; .png or .svg
    /// for a still; .gif, .apng, .mp4, .webm or .mov (ProRes) for an animation; and a name like
    /// frame%03d.png for a file for each frame. - is standard output
    #[arg(short = 'o', long = "output", value_name = "FILE")]
    pub(crate) files: Vec<PathBuf>,

    /// Print one JSON object, and no pattern
    #[arg(long)]
    pub(crate) json: bool,

    #[command(flatten)]
    pub(crate) look: Look,

    #[command(flatten)]
    pub(crate) film: Film,
}

impl Output {
    /// Fails now on a file that could not be written later, so that no long work is wasted.
    pub(crate) fn check(&self) -> Result<()> {
        let check = |path: &Path| -> Result<()> {
            match kind(path)? {
                Kind::Moving(Moving::Frames(names)) => Ok(files::check(&names.path(0))?),
                _ => Ok(files::check(path)?),
            }
        };
        self.files.iter().try_for_each(|path| check(path).about(path.display()))
    }

    /// The same for a picture that could not be drawn. The `animation` is to show `target`, and its
    /// own start does not matter.
    pub(crate) fn check_pictures(
        &self,
        animation: Animation,
        usual: Style,
        target: &Pattern,
    ) -> Result<()> {
        let style = self.look.style(usual);
        let (film, still) = (self.film.apply(animation), Animation::new(&Pattern::default(), 0));
        let (film, still) = (film.style(style), still.style(style));
        for path in &self.files {
            let animation = match kind(path)? {
                Kind::Moving(_) => &film,
                Kind::Still(Still::Pattern(_)) => continue,
                Kind::Still(_) => &still,
            };
            FileFormat::of(path)?.check(animation, target).about(path.display())?;
        }
        Ok(())
    }

    /// Warns of each option that no output uses. `used` are those that have an effect elsewhere.
    pub(crate) fn warn_unused(&self, used: &[&str]) {
        if !self.draws() {
            self.look.warn_all_unused(used);
        } else if self.has(|kind| matches!(kind, Kind::Still(Still::Svg))) {
            self.look.warn_light_unused("to an SVG");
        }
        let has_clock = |kind| matches!(kind, Kind::Moving(it) if !matches!(it, Moving::Frames(_)));
        if !self.animates() {
            self.film.warn_all_unused();
        } else if !self.has(has_clock) && !self.film.is_timed() && !used.contains(&"--fps") {
            warn_unused(&[("--fps", self.film.fps.is_some())], "to frames that are separate files");
        }
    }

    pub(crate) fn draws(&self) -> bool {
        self.has(|kind| !matches!(kind, Kind::Still(Still::Pattern(_))))
    }

    pub(crate) fn animates(&self) -> bool {
        self.has(|kind| matches!(kind, Kind::Moving(_)))
    }

    pub(crate) fn has(&self, is_wanted: impl Fn(Kind) -> bool) -> bool {
        self.files.iter().any(|path| kind(path).is_ok_and(&is_wanted))
    }

    /// Draws the animation into each file that takes one. Nothing is in place until [`Self::finish`].
    pub(crate) fn animate(
        &self,
        animation: Animation,
        usual: Style,
        control: &Control<'_>,
    ) -> Result<Vec<Written>> {
        let animation = self.film.apply(animation).style(self.look.style(usual));
        let mut written = Vec::new();
        for path in &self.files {
            let Kind::Moving(kind) = kind(path)? else { continue };
            let progress_line = ProgressLine::counting("Drawing");
            let on_progress = |progress| {
                if let Progress::Drew { frames, total, .. } = progress {
                    progress_line.count(frames, total);
                }
            };
            let control = &control.clone().on_progress(&on_progress);
            match kind {
                Moving::Gif => written
                    .push(stage(path, |to| Ok(animation.write_gif_with(to.file(), control)?))?),
                Moving::Apng => written
                    .push(stage(path, |to| Ok(animation.write_apng_with(to.file(), control)?))?),
                Moving::Video(video) => {
                    let write = |name: &Path| {
                        interrupt::exit_after_cancel(|cancel| {
                            let control = control.clone().cancel_on(cancel);
                            Ok(animation.write_video_with(video, name, &control)?)
                        })
                    };
                    written.push(stage(path, |to| to.fill_by_name(write))?)
                }
                Moving::Frames(names) => {
                    written.extend(names.write(&animation, control).about(path.display())?)
                }
            }
        }
        Ok(written)
    }

    /// Writes the `boards` of a result to the other files and puts them all in place, or prints them
    /// if there are none and no JSON is wanted. `input` is the format that the input was in.
    pub(crate) fn finish(
        &self,
        mut written: Vec<Written>,
        boards: &[Pattern],
        style: Style,
        input: Format,
    ) -> Result<()> {
        for path in &self.files {
            match (kind(path)?, <&[Pattern; 3]>::try_from(boards)) {
                (Kind::Moving(_), _) => {}
                (Kind::Still(Still::Png), Ok(rgb)) => written.push(stage(path, |to| {
                    Ok(Animation::rgb(rgb, 0).style(style).draw(|it| it.write_png(to.file()))?)
                })?),
                (Kind::Still(kind), rgb) => {
                    let paths =
                        if rgb.is_ok() { rgb_paths(path).into() } else { vec![path.clone()] };
                    for (board, path) in boards.iter().zip(&paths) {
                        written.push(stage(path, |to| {
                            write_still(&kind, board, style, input, to, path)
                        })?);
                    }
                }
            }
        }
        files::commit(written)?;
        let is_printed = self.files.is_empty() && !self.json;
        boards.iter().filter(|_| is_printed).try_for_each(|board| print_pattern(board, input))
    }
}

fn write_still(
    kind: &Still,
    board: &Pattern,
    style: Style,
    input: Format,
    to: &Staged,
    path: &Path,
) -> Result<()> {
    match kind {
        Still::Pattern(file) => {
            warn(path.display(), &file.for_input(input).write(board, to.file())?)
        }
        Still::Png => board.write_png(&style, to.file())?,
        Still::Svg => board.write_svg(&style, to.file())?,
    }
    if to.file().metadata()?.len() > read::MAX_BYTES {
        let why = "this is over 1 GB, so yester will not read it";
        warn(path.display(), &[format!("{why}; .pbm and .mc are smaller")]);
    }
    Ok(())
}

/// The files for the three boards of a colour picture: `me.rle` gives `me-red.rle` and so on. A
/// stream gets them one after another.
pub(crate) fn rgb_paths(path: &Path) -> [PathBuf; 3] {
    let is_gzipped = files::extension(path).is_some_and(|it| it == "gz");
    let inner = if is_gzipped { path.with_extension("") } else { path.to_owned() };
    let extensions = [inner.extension(), path.extension().filter(|_| is_gzipped)];
    ["-red", "-green", "-blue"].map(|colour| {
        let mut name = inner.file_stem().unwrap_or_default().to_owned();
        name.push(colour);
        extensions.iter().flatten().for_each(|it| name.extend([".".as_ref(), *it]));
        if stream::is_stream(path) { path.to_owned() } else { path.with_file_name(name) }
    })
}
