//! A file to keep, and the command line that writes the same one.

use std::io::{self, Write};
use std::path::Path;

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::command::{self, option};
use super::request::from_value;
use super::{Reply, Result, Studio, invalid};
use crate::Control;
use crate::session::export::Export;
use crate::session::scene::{Kind, Scene};
use crate::session::{FileFormat, FilmOptions, History};

/// A download is held in memory, here and in the page.
const MAX_BYTES: usize = 256 << 20;
/// In bytes. A longer start is not spelt out in the command line, which names a file instead.
const MAX_QUOTED: usize = 2000;

/// The fields of the routes `download` and `command`.
#[derive(Deserialize)]
pub(super) struct DownloadRequest {
    timeline: String,
    generation: i64,
    /// An extension.
    format: String,
    scene: Option<Scene>,
    #[serde(flatten)]
    options: Map<String, Value>,
}

impl DownloadRequest {
    fn export<'a>(&self, history: &'a History) -> Result<Export<'a>> {
        if !self.format.chars().all(|c| c.is_ascii_alphanumeric() || c == '.') {
            return Err(invalid("format is an extension, such as gif or rle"));
        }
        if self.scene.as_ref().is_some_and(|scene| !scene.is_sound()) {
            return Err(invalid("the scene is not one that a search gives"));
        }
        let format = FileFormat::of(Path::new(&self.file_name()))?;
        let mut export = Export::new(history, self.generation, format)?;
        let options: FilmOptions = from_value(self.options.clone().into())?;
        (export.options, export.scene) = match self.scene.clone() {
            // Options say all that there is to these, so `yester run` can draw them too.
            Some(scene) if is_plain(&scene) => {
                let mut usual = scene.defaults();
                if self.generation < 0 || format == FileFormat::Svg {
                    usual.softness = 0.0;
                }
                (options.or(&usual), None)
            }
            scene => (options, scene.filter(|_| !is_cells(format))),
        };
        Ok(export)
    }

    fn file_name(&self) -> String {
        format!("yester.{}", self.format)
    }
}

fn is_plain(scene: &Scene) -> bool {
    scene.kind != Kind::StillLife && scene.module_size.is_none() && scene.print.is_none()
}

fn is_cells(format: FileFormat) -> bool {
    matches!(format, FileFormat::Cells(_) | FileFormat::GzippedCells(_))
}

fn is_film(format: FileFormat) -> bool {
    !is_cells(format) && !matches!(format, FileFormat::Png | FileFormat::Svg)
}

impl Studio {
    pub(super) fn download(
        &self,
        request: DownloadRequest,
        control: &Control<'_>,
    ) -> Result<Reply> {
        let (entry, mut file) = (self.timelines.get(&request.timeline)?, CappedBuffer(Vec::new()));
        let warnings = request.export(&entry.history)?.write(&mut file, control)?;
        Ok(Reply::File(file.0, warnings))
    }

    /// The `command` that writes the same file, and its `input`: the file that must hold the start,
    /// if the command does not. A scene that only `yester back` can draw has none, and its film has
    /// the `options` to add to that.
    pub(super) fn command(&self, request: DownloadRequest) -> Result<Value> {
        let entry = self.timelines.get(&request.timeline)?;
        let (export, text) = (request.export(&entry.history)?, &entry.text);
        let last = [drawing_options(&export)?, option("-o", request.file_name())].concat();
        if export.scene.is_some() {
            let after = (request.generation > 0).then(|| option("--after", request.generation));
            let options = command::line([after.unwrap_or_default(), last].concat());
            let options = is_film(export.format).then_some(options);
            return Ok(json!({"command": null, "input": null, "options": options}));
        }
        let name = if text.starts_with("[M2]") { "start.mc" } else { "start.rle" };
        let input = (text.len() > MAX_QUOTED).then_some(name);
        let source = vec![input.unwrap_or("-").to_owned()];
        let run = command::yester("run", [source, run_options(&export), last]);
        let command = match input {
            Some(_) => run,
            None => format!("printf '%s\\n' {} | {run}", command::line(text.lines())),
        };
        Ok(json!({"command": command, "input": input}))
    }
}

/// Those that say which generations `yester run` shows.
fn run_options(export: &Export<'_>) -> Vec<String> {
    let mut options = option("-n", export.age);
    if is_film(export.format) {
        options.extend(export.held().into_iter().flat_map(|age| option("--hold", age)));
        options.extend(
            (export.every() > 1).then(|| option("--every", export.every())).into_iter().flatten(),
        );
    }
    options
}

/// Those of the user's options that the format has a use for.
fn drawing_options(export: &Export<'_>) -> Result<Vec<String>> {
    if is_cells(export.format) {
        return Ok(Vec::new());
    }
    // A style that the download would refuse is refused here too.
    export.style().map(drop)?;
    let [film, picture] = export.options.as_arguments();
    let all = film.into_iter().filter(|_| is_film(export.format)).chain(picture);
    Ok(all.flat_map(|(name, value)| option(name, value)).collect())
}

struct CappedBuffer(Vec<u8>);

impl Write for CappedBuffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > MAX_BYTES {
            return Err(io::Error::other("a download has at most 256 MB; use the command line"));
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
