//! The studio's routes, for a Web Worker.

use serde_json::{Value, json};
use wasm_bindgen::prelude::*;
use yester::session::{self, Reply, StudioError, StudioSearch, Teamwork};
use yester::{Checkpoint, Error, Progress, Race};

use crate::host::control;

type Result<T> = std::result::Result<T, Refusal>;

/// What the routes throw.
#[wasm_bindgen(getter_with_clone)]
pub struct Refusal {
    pub status: u16,
    pub message: String,
}

impl<E: Into<StudioError>> From<E> for Refusal {
    fn from(error: E) -> Self {
        let error = error.into();
        Self { status: error.status(), message: error.to_string() }
    }
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "{ line(json: string): void }")]
    pub type Listener;
    #[wasm_bindgen(method)]
    fn line(this: &Listener, json: &str);
}

#[wasm_bindgen]
pub struct Studio {
    studio: session::Studio,
    /// The last that a route has accepted.
    search: Option<Box<StudioSearch>>,
    race: Option<Race>,
}

impl From<session::Studio> for Studio {
    fn from(studio: session::Studio) -> Self {
        Self { studio, search: None, race: None }
    }
}

#[wasm_bindgen]
impl Studio {
    /// A search is only accepted. Its answer is then its `teamwork`, and the methods below run it.
    pub fn answer(
        &mut self,
        route: &str,
        query: &str,
        body: &[u8],
        to: &Listener,
    ) -> Result<Vec<u8>> {
        let on_progress = |progress| {
            if let Progress::Drew { frames, total, .. } = progress {
                to.line(&json!({"frames": frames, "total": total}).to_string());
            }
        };
        Ok(match self.studio.answer(route, query, body, &control().on_progress(&on_progress))? {
            Reply::Json(object) => bytes(&object),
            Reply::Frame(frame) => frame,
            Reply::File(file, warnings) => {
                let warnings: Value = warnings.iter().map(ToString::to_string).collect();
                to.line(&json!({ "warnings": warnings }).to_string());
                file
            }
            Reply::Search(search) => {
                let teamwork = match search.teamwork() {
                    Teamwork::First => "first",
                    Teamwork::Deepest => "deepest",
                    Teamwork::Race => "race",
                    _ => "alone",
                };
                (self.search, self.race) = (Some(search), None);
                bytes(&teamwork.into())
            }
        })
    }

    pub fn run(&self, to: &Listener) -> Result<Vec<u8>> {
        Ok(bytes(&self.search()?.run(&self.studio, &control(), &|it| to.line(&it.to_string()))?))
    }

    /// Merges the results of the last round, and gives the shares of the next: none, at the end.
    pub fn deal(&mut self, results: Vec<String>, racers: usize) -> Result<Vec<String>> {
        let race = self.take_race()?;
        let race = self.race.insert(race);
        results.iter().try_for_each(|it| race.merge(&Checkpoint::read(it.as_bytes())?))?;
        let shares = if race.is_finished() { Vec::new() } else { race.deal(racers)? };
        Ok(shares.iter().map(text).collect())
    }

    pub fn share(&self, share: &str, to: &Listener) -> Result<String> {
        let share = Checkpoint::read(share.as_bytes())?;
        Ok(text(&self.search()?.run_share(&share, &control(), &|it| to.line(&it.to_string()))?))
    }

    pub fn conclude(&mut self) -> Result<Vec<u8>> {
        let race = self.take_race()?;
        Ok(bytes(&self.search()?.conclude(&race, &control())?))
    }

    fn take_race(&mut self) -> Result<Race> {
        self.race.take().map_or_else(|| Ok(self.search()?.race(&control())?), Ok)
    }

    fn search(&self) -> Result<&StudioSearch> {
        Ok(self.search.as_deref().ok_or_else(|| Error::Internal("no search has begun".into()))?)
    }
}

fn bytes(object: &Value) -> Vec<u8> {
    object.to_string().into()
}

fn text(checkpoint: &Checkpoint) -> String {
    String::from_utf8_lossy(&checkpoint.to_bytes()).into()
}
