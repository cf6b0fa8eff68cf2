//! The kinds of output file, and the writers for those that need files of their own.

mod frames;
mod pattern_file;

use std::path::Path;

use yester::Video;
use yester::session::FileFormat;

use self::frames::Numbered;
pub(crate) use self::pattern_file::PatternFile;
use super::failure::Result;
use super::stream;

pub(crate) enum Kind {
    Still(Still),
    Moving(Moving),
}

pub(crate) enum Still {
    Pattern(PatternFile),
    Png,
    Svg,
}

pub(crate) enum Moving {
    Gif,
    Apng,
    Frames(Numbered),
    Video(Video),
}

/// What an output's name asks for.
pub(crate) fn kind(path: &Path) -> Result<Kind> {
    let pattern =
        |format, is_gzipped| Kind::Still(Still::Pattern(PatternFile { format, is_gzipped }));
    if path.extension().is_none() && stream::is_stream(path) {
        return Ok(pattern(None, false));
    }
    Ok(match FileFormat::of(path)? {
        FileFormat::Cells(format) => pattern(Some(format), false),
        FileFormat::GzippedCells(format) => pattern(Some(format), true),
        FileFormat::Png => match Numbered::new(path) {
            Some(names) => Kind::Moving(Moving::Frames(names)),
            None => Kind::Still(Still::Png),
        },
        FileFormat::Svg => Kind::Still(Still::Svg),
        FileFormat::Gif => Kind::Moving(Moving::Gif),
        FileFormat::Apng => Kind::Moving(Moving::Apng),
        other => match other.video() {
            Some(video) => Kind::Moving(Moving::Video(video)),
            None => Err(yester::Error::Internal(format!("nothing writes {other:?}")))?,
        },
    })
}
