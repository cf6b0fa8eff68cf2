//! Searches in progress. Each answers with lines of JSON, and stops when no one reads them.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use axum::body::Body;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};
use tokio::sync::{Semaphore, watch};
use yester::Cancel;
use yester::session::{Studio, StudioSearch};

use super::error::{HttpError, Result};
use super::work::{self, CancelOnDrop};
use crate::io::locks::lock;

/// The searches that run at once. Each uses every core, so more would only slow the others.
static PERMITS: Semaphore = Semaphore::const_new(2);
/// So many answers are kept, for a client whose connection broke in the middle of its search.
const REMEMBERED: usize = 8;
const SEARCHING: &str = "searching";

#[derive(Clone)]
struct Running {
    id: String,
    cancel: Cancel,
    latest: watch::Receiver<Value>,
}

#[derive(Default)]
pub(super) struct Searches(Mutex<VecDeque<Running>>);

impl Searches {
    /// Runs the search on another thread. The response streams its progress, and then its answer.
    pub(super) fn begin(&self, studio: Arc<Studio>, search: StudioSearch) -> Result<Response> {
        let why = "two searches are running already; stop one, or wait for it";
        let permit = PERMITS.try_acquire().or(Err(HttpError::busy(why)))?;
        let (id, cancel) = (format!("{:016x}", RandomState::new().hash_one(())), Cancel::new());
        let (sender, latest) = watch::channel(json!({"status": SEARCHING, "search": id}));
        let running = Running { id, cancel, latest };
        self.remember(running.clone());
        let response = stream(running.clone());

        tokio::task::spawn_blocking(move || {
            let (Running { id, cancel, .. }, began) = (running, Instant::now());
            let on_progress = |figures: &Value| {
                let figures = figures.as_object().into_iter().flatten();
                sender.send_modify(|line| figures.for_each(|(name, it)| line[name] = it.clone()));
            };
            let mut answer = search
                .run(&studio, &work::control(&cancel), &on_progress)
                .unwrap_or_else(|error| json!({"status": "error", "message": error.to_string()}));
            answer["search"] = id.into();
            answer["seconds"] = began.elapsed().as_secs_f64().into();
            // The permit goes first, so that a client that has the answer can begin another search.
            drop(permit);
            sender.send_replace(answer);
        });
        Ok(response)
    }

    fn remember(&self, running: Running) {
        let mut all = lock(&self.0);
        let is_over = |it: &Running| it.latest.has_changed().is_err();
        if let Some(oldest) = all.iter().position(is_over).filter(|_| all.len() >= REMEMBERED) {
            all.remove(oldest);
        }
        all.push_back(running);
    }

    /// Ends a search, if it has not ended, and gives its last line.
    pub(super) async fn stop(&self, id: &str) -> Result<Value> {
        let forgotten = || HttpError::new(StatusCode::GONE, "this search is forgotten");
        let running = lock(&self.0).iter().find(|it| it.id == id).cloned();
        let Running { cancel, mut latest, .. } = running.ok_or_else(forgotten)?;
        cancel.cancel();
        let answer = latest.wait_for(|line| line["status"] != SEARCHING).await;
        answer.map(|line| line.clone()).map_err(|_| forgotten())
    }
}

/// A slow reader skips lines, but never the last.
fn stream(Running { cancel, mut latest, .. }: Running) -> Response {
    latest.mark_changed();
    let lines = futures_util::stream::unfold((latest, CancelOnDrop(cancel)), async |mut state| {
        state.0.changed().await.ok()?;
        let line = format!("{}\n", *state.0.borrow_and_update());
        Some((Ok::<_, Infallible>(line), state))
    });
    ([(header::CONTENT_TYPE, "application/jsonl")], Body::from_stream(lines)).into_response()
}
