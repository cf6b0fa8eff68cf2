//! Which of ffmpeg's encoders makes a video that its users' programs play, in its true colours.

use std::process::{Command, Stdio};

use crate::draw::{Colour, Style};
use crate::{Error, Result};

/// A kind of video. Each is encoded by the program `ffmpeg`, which must be on the `PATH`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Video {
    /// H.264, which plays everywhere. It has no transparency, and only even sides.
    Mp4,
    /// VP9, or else VP8, for browsers.
    WebM,
    /// ProRes in a QuickTime file, for video editors: 422 HQ, or 4444 if it is transparent.
    Mov,
}

pub(super) struct Encoder {
    name: &'static str,
    /// ffmpeg's options that set its quality: for an opaque picture, and for a transparent one.
    options: [&'static str; 2],
    /// How colours become brightness and hue. A player that is not told has to guess.
    matrix: &'static str,
}

const fn encoder(name: &'static str, options: &'static str) -> Encoder {
    Encoder { name, options: [options; 2], matrix: "bt709" }
}

/// Best first. Those for graphics cards are left out, since ffmpeg lists them on any machine.
const H264: [Encoder; 4] = [
    encoder("libx264", "-crf 18"),
    encoder("libopenh264", "-b:v 20M -qmax 20"),
    encoder("h264_videotoolbox", "-b:v 20M -allow_sw 1"),
    encoder("h264_mf", "-b:v 20M"),
];
const WEBM: [Encoder; 2] = [
    encoder("libvpx-vp9", "-crf 24 -b:v 0 -cpu-used 4 -row-mt 1"),
    // VP8 knows no other matrix, and has transparency only without its hidden reference frames.
    Encoder {
        matrix: "bt470bg",
        ..encoder("libvpx", "-crf 8 -b:v 20M -cpu-used 4 -auto-alt-ref 0")
    },
];
/// A fixed quantiser spares it a search for each slice's, which takes most of its time.
const PRORES: [Encoder; 1] = [Encoder {
    options: ["-profile:v 3 -qscale:v 4 -vendor apl0", "-profile:v 4 -qscale:v 4 -vendor apl0"],
    ..encoder("prores_ks", "")
}];

impl Video {
    /// Fails unless this kind of video can hold the style, and ffmpeg can be run and encode it.
    pub(super) fn encoder(self, style: &Style) -> Result<&'static Encoder> {
        if self == Self::Mp4 {
            check_h264(style)?;
        }
        let listed = Command::new("ffmpeg").arg("-encoders").stdin(Stdio::null()).output();
        let listed = listed.map_err(|error| {
            Error::Invalid(format!(
                "a video needs the program ffmpeg, which could not be run: {error}; install it, or \
                 write a .gif or .apng"
            ))
        })?;
        let listed = String::from_utf8_lossy(&listed.stdout);
        let is_listed = |it: &&Encoder| {
            listed.lines().any(|line| line.split_whitespace().nth(1) == Some(it.name))
        };
        let (encoders, codec, other) = match self {
            Self::Mp4 => (&H264[..], "H.264", ".webm"),
            Self::WebM => (&WEBM[..], "VP9 or VP8", ".mp4"),
            Self::Mov => (&PRORES[..], "ProRes", ".webm"),
        };
        encoders.iter().find(is_listed).ok_or_else(|| {
            Error::Invalid(format!(
                "this ffmpeg has no {codec} encoder, such as {}; install one that has, or write a \
                 {other}, .gif or .apng",
                encoders[0].name
            ))
        })
    }

    /// ffmpeg's options for the output. Unless it has a canvas, its sides are padded with
    /// `background` until they are even.
    pub(super) fn options(
        self,
        encoder: &Encoder,
        style: &Style,
        background: Colour,
    ) -> Vec<String> {
        let (Encoder { name, options, matrix }, is_transparent) = (encoder, style.is_transparent());
        // Phones and browsers play only 4:2:0.
        let (container, formats) = match self {
            Self::Mp4 => ("-movflags +faststart -f mp4", ["yuv420p"; 2]),
            Self::WebM => ("-f webm", ["yuv420p", "yuva420p"]),
            Self::Mov => ("-f mov", ["yuv422p10le", "yuva444p10le"]),
        };
        let [options, format] = [options, &formats].map(|it| it[usize::from(is_transparent)]);
        let opacity = u8::from(!is_transparent);
        let padding = match style.canvas {
            None => format!("pad=ceil(iw/2)*2:ceil(ih/2)*2:color={background}@{opacity},"),
            Some(_) => String::new(),
        };
        // Old versions of ffmpeg take the tags from the options, and new ones from the frames.
        let filters = format!(
            "{padding}scale=out_color_matrix={matrix}:out_range=tv:flags=bicubic+accurate_rnd,\
             format={format},setparams=colorspace={matrix}:color_primaries=bt709:color_trc=bt709:range=tv"
        );
        let tags =
            format!("-colorspace {matrix} -color_primaries bt709 -color_trc bt709 -color_range tv");
        let line = format!("-vf {filters} -c:v {name} {options} {tags} {container}");
        line.split(' ').map(str::to_owned).collect()
    }
}

fn check_h264(style: &Style) -> Result<()> {
    if style.is_transparent() {
        let why = "an MP4 cannot be transparent; write a .mov, .webm, .apng, .gif or numbered PNGs";
        return Err(Error::Invalid(why.into()));
    }
    match style.canvas.filter(|sides| sides.iter().any(|side| side % 2 == 1)) {
        None => Ok(()),
        Some([width, height]) => Err(Error::Invalid(format!(
            "an MP4 has even sides, so its canvas cannot be {width}x{height}; make it {}x{}, or \
             write a .webm or .mov",
            width.next_multiple_of(2),
            height.next_multiple_of(2)
        ))),
    }
}
