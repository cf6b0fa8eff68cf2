//! One generation, as much of it as the page can show.

use axum::Json;
use axum::extract::State;
use serde::Deserialize;
use serde_json::json;

use super::Shared;
use crate::output::integer;
use crate::serve::refusal::Result;
use crate::serve::work;
use crate::timeline::Window;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Wanted {
    timeline: String,
    generation: i64,
    window: Option<Window>,
}

/// A line of JSON, and then a byte for each dot.
pub(super) async fn frame(State(studio): Shared, Json(wanted): Json<Wanted>) -> Result<Vec<u8>> {
    let entry = studio.shelf.get(&wanted.timeline)?;
    work::run(move |control| {
        let pattern = entry.at(wanted.generation, control)?;
        let facts = json!({
            "population": integer(pattern.population()),
            "position": [integer(pattern.position().0), integer(pattern.position().1)],
            "width": integer(pattern.width()),
            "height": integer(pattern.height()),
            "background": u8::from(pattern.background()),
        });
        let shades = wanted.window.map(|window| window.shades(&pattern)).transpose()?;
        Ok([format!("{facts}\n").into_bytes(), shades.unwrap_or_default()].concat())
    })
    .await
}
