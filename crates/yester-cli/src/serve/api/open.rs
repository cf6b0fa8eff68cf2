//! A timeline from a file's bytes, or from what a page has kept.

use axum::Json;
use axum::body::Bytes;
use axum::extract::State;
use serde::Deserialize;
use serde_json::Value;
use yester::{Loaded, Reader};

use super::Shared;
use crate::serve::refusal::Result;
use crate::serve::work;
use crate::timeline::History;

pub(super) async fn file(State(studio): Shared, bytes: Bytes) -> Result<Json<Value>> {
    work::run(move |_| {
        let Loaded { pattern, warnings, .. } = Reader::new().decided().read(&bytes)?;
        let mut object = studio.shelf.add(pattern.into())?;
        object["warnings"] = warnings.iter().map(ToString::to_string).collect();
        Ok(Json(object))
    })
    .await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Kept {
    start: String,
    steps: u32,
}

pub(super) async fn restore(State(studio): Shared, Json(kept): Json<Kept>) -> Result<Json<Value>> {
    work::run(move |_| {
        let start = Reader::new().decided().read(kept.start.as_bytes())?.pattern;
        studio.shelf.add(History { start, steps: kept.steps.into() }).map(Json)
    })
    .await
}
