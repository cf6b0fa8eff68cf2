//! Searches in progress. Each answers with lines of JSON, and stops when no one reads them.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::hash::{BuildHasher, RandomState};
use std::sync::Mutex;
use std::time::Instant;

use axum::body::Body;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};
use tokio::sync::{Semaphore, watch};
use yester::{Cancel, Control, Progress};

use super::refusal::{Refusal, Result};
use super::work::{self, Wanted};
use crate::locks::lock;

static TURNS: Semaphore = Semaphore::const_new(2);
/// An answer is kept for a while, for a page that was reloaded in the middle of its search.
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
    /// `search` gives the last line, which has a `status`.
    pub(super) fn begin(
        &self,
        search: impl FnOnce(Control<'_>, &Cancel) -> Result<Value> + Send + 'static,
    ) -> Result<Response> {
        let why = "two searches are running already; stop one, or wait for it";
        let turn = TURNS.try_acquire().or(Err(Refusal::new(StatusCode::TOO_MANY_REQUESTS, why)))?;
        let (id, cancel) = (format!("{:016x}", RandomState::new().hash_one(())), Cancel::new());
        let (sender, latest) = watch::channel(json!({"status": SEARCHING, "search": id}));
        let running = Running { id, cancel, latest };
        self.remember(running.clone());
        let response = stream(running.clone());

        tokio::task::spawn_blocking(move || {
            let (Running { id, cancel, .. }, started) = (running, Instant::now());
            let on_progress = |progress| sender.send_modify(|line| note(progress, line));
            let mut answer = search(work::control(&cancel).on_progress(&on_progress), &cancel)
                .unwrap_or_else(|refusal| json!({"status": "error", "message": refusal.message}));
            answer["search"] = id.into();
            answer["seconds"] = started.elapsed().as_secs_f64().into();
            // Whoever hears the answer may begin another search at once.
            drop(turn);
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
        let forgotten = || Refusal::new(StatusCode::GONE, "this search is forgotten");
        let running = lock(&self.0).iter().find(|it| it.id == id).cloned();
        let Running { cancel, mut latest, .. } = running.ok_or_else(forgotten)?;
        cancel.cancel();
        let answer = latest.wait_for(|line| line["status"] != SEARCHING).await;
        answer.map(|line| line.clone()).map_err(|_| forgotten())
    }
}

fn note(progress: Progress, line: &mut Value) {
    match progress {
        Progress::Reached { steps, population, .. } => {
            line["steps"] = steps.into();
            line["population"] = population.into();
        }
        Progress::Resembled { likeness, .. } => line["likeness"] = likeness.into(),
        _ => {}
    }
}

/// A slow reader skips lines, but never the last.
fn stream(Running { cancel, mut latest, .. }: Running) -> Response {
    latest.mark_changed();
    let lines = futures_util::stream::unfold((latest, Wanted(cancel)), async |mut state| {
        state.0.changed().await.ok()?;
        let line = format!("{}\n", *state.0.borrow_and_update());
        Some((Ok::<_, Infallible>(line), state))
    });
    ([(header::CONTENT_TYPE, "application/jsonl")], Body::from_stream(lines)).into_response()
}
