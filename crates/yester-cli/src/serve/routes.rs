//! The routes under `/api`, which `docs/studio-routes.md` describes.

use std::sync::Arc;

use axum::body::{Body, Bytes};
use axum::extract::{Path, RawQuery, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::watch;
use yester::Progress;
use yester::session::{Reply, Studio, StudioError};

use super::error::{HttpError, Result};
use super::searches::Searches;
use super::{downloads, work};

#[derive(Clone, Default)]
struct Server {
    studio: Arc<Studio>,
    searches: Arc<Searches>,
}

pub(super) fn api() -> Router {
    Router::new()
        .route("/stop", post(stop))
        .route("/{route}", post(answer))
        .with_state(Server::default())
}

async fn answer(
    State(Server { studio, searches }): State<Server>,
    Path(route): Path<String>,
    RawQuery(query): RawQuery,
    body: Body,
) -> Result<Response> {
    let (query, limit) = (query.unwrap_or_default(), Studio::max_bytes(&route));
    let body = axum::body::to_bytes(body, limit).await.map_err(|_| {
        let why = format!("the limit for this request is {} MB", limit >> 20);
        HttpError::new(StatusCode::PAYLOAD_TOO_LARGE, why)
    })?;
    if route == "download" && query == "progress" {
        return Ok(download_with_progress(studio, body));
    }
    let asked = studio.clone();
    match work::run(move |control| asked.answer(&route, &query, &body, control)).await? {
        Reply::Json(object) => Ok(Json(object).into_response()),
        Reply::Frame(bytes) => Ok(downloads::counted(bytes)?.into_response()),
        Reply::File(file, warnings) => downloads::respond(file, &warnings),
        Reply::Search(search) => searches.begin(studio, *search),
    }
}

fn download_with_progress(studio: Arc<Studio>, body: Bytes) -> Response {
    let (sender, progress) = watch::channel(Value::Null);
    let file = work::run(move |control| {
        let on_progress = |progress| {
            if let Progress::Drew { frames, total, .. } = progress {
                sender.send_replace(json!({"status": "drawing", "frames": frames, "total": total}));
            }
        };
        match studio.answer("download", "", &body, &control.clone().on_progress(&on_progress))? {
            Reply::File(file, warnings) => Ok((file, warnings)),
            _ => Err(StudioError::NoSuchRoute),
        }
    });
    downloads::respond_with_progress(progress, file)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StopRequest {
    search: String,
}

async fn stop(
    State(server): State<Server>,
    Json(request): Json<StopRequest>,
) -> Result<Json<Value>> {
    server.searches.stop(&request.search).await.map(Json)
}
