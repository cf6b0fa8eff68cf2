//! A file to keep, and the command line that writes the same one.

use std::io::{self, Write};
use std::path::Path;

use axum::Json;
use axum::extract::State;
use axum::response::IntoResponse;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Shared, command};
use crate::serve::refusal::{Refusal, Result};
use crate::serve::shelf::Entry;
use crate::serve::work;
use crate::timeline::{Export, Look};

const MAX_BYTES: usize = 256 << 20;
/// A start with a longer text is not spelt out in the command line.
const MAX_QUOTED: usize = 2000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Order {
    timeline: String,
    generation: i64,
    /// An extension.
    format: String,
    colours: Option<String>,
    fps: Option<f64>,
    trails: Option<u32>,
}

impl Order {
    fn export<'a>(&self, entry: &'a Entry) -> Result<Export<'a>> {
        let look = Look { colours: self.colours.clone(), fps: self.fps, trails: self.trails };
        if !self.format.chars().all(|c| c.is_ascii_alphanumeric() || c == '.') {
            return Err(Refusal::bad("format is an extension, such as gif or rle"));
        }
        Ok(Export::new(&entry.history, self.generation, Path::new(&self.name()), look)?)
    }

    fn name(&self) -> String {
        format!("yester.{}", self.format)
    }
}

pub(super) async fn file(
    State(studio): Shared,
    Json(it): Json<Order>,
) -> Result<impl IntoResponse> {
    let entry = studio.shelf.get(&it.timeline)?;
    work::run(move |control| {
        let mut file = Capped(Vec::new());
        let warnings = it.export(&entry)?.write(&mut file, control)?;
        let warnings: Value = warnings.iter().map(ToString::to_string).collect();
        Ok(([("yester-warnings", warnings.to_string())], file.0))
    })
    .await
}

pub(super) async fn command(State(studio): Shared, Json(it): Json<Order>) -> Result<Json<Value>> {
    let entry = studio.shelf.get(&it.timeline)?;
    let (options, text) = (it.export(&entry)?.options()?, &entry.text);
    let name = if text.starts_with("[M2]") { "start.mc" } else { "start.rle" };
    let input = (text.len() > MAX_QUOTED).then_some(name);
    let output = command::option("-o", it.name());
    let run = command::yester("run", [vec![input.unwrap_or("-").to_owned()], options, output]);
    let command = match input {
        Some(_) => run,
        None => format!("printf '%s\\n' {} | {run}", command::line(text.lines())),
    };
    Ok(Json(json!({"command": command, "input": input})))
}

struct Capped(Vec<u8>);

impl Write for Capped {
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
