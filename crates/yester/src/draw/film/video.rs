//! An animation as a video, by piping its frames to ffmpeg.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::thread;
use std::time::Duration;

use super::encoder::{Encoder, Video};
use super::{Animation, Frames};
use crate::{Cancel, Control, Error, Result};

/// Some players refuse a video that is slower than this, in frames a second. Unless its frame rate
/// was asked for, a slower one repeats its frames.
const MIN_RATE: f64 = 5.0;
/// So much of ffmpeg's log goes into an error message; the cause comes first.
const MAX_LOG_BYTES: u64 = 1000;
/// How often to check whether ffmpeg has ended, or should.
const POLL: Duration = Duration::from_millis(10);

impl Animation {
    /// Has ffmpeg write a video to `path`, whatever its extension. Fails as
    /// [`write_gif`](Self::write_gif) does, or if ffmpeg does; a part of the file may then be left.
    pub fn write_video(&self, video: Video, path: &Path) -> Result<()> {
        self.write_video_with(video, path, &Control::new())
    }

    /// As [`write_video`](Self::write_video), under `control`. A cancel ends ffmpeg at once.
    pub fn write_video_with(&self, video: Video, path: &Path, control: &Control<'_>) -> Result<()> {
        let (encoder, mut frames) = (video.encoder(&self.style)?, self.frames(control)?);
        // A pipe that nobody reads could fill up, and stop ffmpeg.
        let mut log = tempfile::tempfile()?;
        let mut ffmpeg = self.ffmpeg(video, encoder, &frames, path, &log)?;
        let (pipe, failed) = (ffmpeg.stdin.take().expect("it was given a pipe"), Cancel::new());
        let stops = [&control.cancel, &failed];
        let (sent, status) = thread::scope(|scope| {
            let watcher =
                thread::Builder::new().spawn_scoped(scope, || watch(&mut ffmpeg, stops))?;
            let sent = self.send(&mut frames, pipe, control);
            if !matches!(sent, Ok(()) | Err(Error::Io(_))) {
                failed.cancel();
            }
            let status = watcher.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            status.map(|status| (sent, status))
        })?;
        control.cancel.check()?;
        if status.success() || failed.is_cancelled() {
            return sent;
        }
        let mut said = Vec::new();
        log.rewind().and_then(|()| log.take(MAX_LOG_BYTES).read_to_end(&mut said))?;
        let said = String::from_utf8_lossy(&said).trim().replace(char::is_control, " ");
        Err(io::Error::other(format!("ffmpeg failed: {said}")).into())
    }

    pub(crate) fn check_video(&self, video: Video) -> Result<()> {
        video.encoder(&self.style).map(drop)
    }

    /// The video's frames a second.
    fn video_rate(&self) -> f64 {
        let rate = self.timing.rate();
        if self.timing.is_timed() { rate } else { rate * (MIN_RATE / rate - 1e-6).ceil().max(1.0) }
    }

    fn ffmpeg(
        &self,
        video: Video,
        encoder: &Encoder,
        frames: &Frames,
        path: &Path,
        log: &File,
    ) -> io::Result<Child> {
        let ([width, height], background) = frames.look();
        let format = if self.style.is_transparent() { "rgba" } else { "rgb24" };
        let mut command = Command::new("ffmpeg");
        command.args("-loglevel error -y -f rawvideo -pixel_format".split(' ')).arg(format);
        command.args(["-video_size", &format!("{width}x{height}")]);
        command.args(["-framerate", &format!("{:.9}", self.video_rate()), "-i", "pipe:0"]);
        command.args(video.options(encoder, &self.style, background));
        // The prefix keeps a name from being read as an option or a protocol.
        let mut destination = OsString::from("file:");
        destination.push(path);
        command.arg(destination);
        // In a group of its own ffmpeg does not get Ctrl-C. The caller does, and then cancels.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(log.try_clone()?).spawn()
    }

    fn send(&self, frames: &mut Frames, mut pipe: ChildStdin, control: &Control<'_>) -> Result<()> {
        let (mut rgb, mut rgba) = (Vec::new(), Vec::new());
        while let Some(frame) = frames.next_picture(control)? {
            let bytes = if frame.is_transparent() {
                frame.picture.rgba_into(&mut rgba);
                rgba.as_flattened()
            } else {
                frame.picture.rgb_into(&mut rgb);
                rgb.as_flattened()
            };
            let repeats = (frame.duration.as_secs_f64() * self.video_rate()).round() as u64;
            (0..repeats).try_for_each(|_| pipe.write_all(bytes))?;
        }
        Ok(())
    }
}

/// Waits for ffmpeg, and kills it once either token is cancelled. That also frees a writer that
/// is waiting on its pipe.
fn watch(ffmpeg: &mut Child, stops: [&Cancel; 2]) -> io::Result<ExitStatus> {
    loop {
        if let Some(status) = ffmpeg.try_wait()? {
            return Ok(status);
        }
        if stops.iter().any(|stop| stop.is_cancelled()) {
            return ffmpeg.kill().and_then(|()| ffmpeg.wait());
        }
        thread::sleep(POLL);
    }
}
