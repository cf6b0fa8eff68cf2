//! What the extension of an output file asks for.

use std::path::Path;

use crate::{Animation, Error, Format, Pattern, Result, Video};

/// A kind of file that a front end writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileFormat {
    /// A pattern file.
    Cells(Format),
    /// A pattern file, gzipped.
    GzippedCells(Format),
    /// A still picture in pixels.
    Png,
    /// A still picture in shapes.
    Svg,
    /// An animated GIF.
    Gif,
    /// An animated PNG.
    Apng,
    /// An MP4 video, which takes an outside encoder.
    Mp4,
    /// A WebM video, which takes an outside encoder.
    WebM,
    /// A QuickTime video, which takes an outside encoder.
    Mov,
}

impl FileFormat {
    /// The format that a file's name asks for. The file is not looked at. The error for an unknown
    /// extension lists those that are known.
    pub fn of(name: &Path) -> Result<Self> {
        let extension = |name: &Path| {
            name.extension().and_then(|it| it.to_str()).unwrap_or_default().to_ascii_lowercase()
        };
        let invalid = |why: &str| Error::Invalid(why.into());
        match extension(name).as_str() {
            "png" => Ok(Self::Png),
            "svg" => Ok(Self::Svg),
            "gif" => Ok(Self::Gif),
            "apng" => Ok(Self::Apng),
            "mp4" => Ok(Self::Mp4),
            "webm" => Ok(Self::WebM),
            "mov" => Ok(Self::Mov),
            "gz" => {
                let why = ".gz goes after the extension of a pattern file, such as .rle or .mc";
                let inner = Format::from_extension(&extension(&name.with_extension("")));
                inner.map(Self::GzippedCells).ok_or_else(|| invalid(why))
            }
            other => Format::from_extension(other).map(Self::Cells).ok_or_else(|| {
                invalid(
                    "the extension picks the format: use .rle, .mc, .cells, .lif, .json, .csv, \
                     .tsv, .npy, .pbm, .png, .svg, .gif, .apng, .mp4, .webm or .mov",
                )
            }),
        }
    }

    /// The kind of video that it is, if any.
    pub fn video(self) -> Option<Video> {
        match self {
            Self::Mp4 => Some(Video::Mp4),
            Self::WebM => Some(Video::WebM),
            Self::Mov => Some(Video::Mov),
            _ => None,
        }
    }

    /// Fails if a film with these options could not show `target` in this format: a size or a length
    /// is past its limit, two options cannot both be met, or there is no encoder. Nothing is stepped,
    /// so before a search the film can have any start.
    pub fn check(self, film: &Animation, target: &Pattern) -> Result<()> {
        film.check_for(target)?;
        match self.video() {
            Some(video) => film.check_video(video),
            None if self == Self::Gif => film.check_gif(),
            None => Ok(()),
        }
    }
}
