//! Computing for a request: off the server's thread, a few at a time, and cancelled if its
//! connection closes.
//!
//! What a request will cost is not known until it runs. So each begins in a quick place, and must
//! soon move to a slow one or be refused. Long work then never keeps a cheap request waiting for long.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::http::StatusCode;
use tokio::sync::Semaphore;
use yester::session::{Studio, StudioError};
use yester::{Cancel, Control};

use super::error::{HttpError, Result};
use crate::io::locks::lock;

/// The places, which together bound the memory in use.
static QUICK: Semaphore = Semaphore::const_new(4);
static SLOW: Semaphore = Semaphore::const_new(4);
const QUICK_TIME: Duration = Duration::from_millis(500);

/// Cancels when it is dropped. The server drops a request's future when its connection closes.
pub(super) struct CancelOnDrop(pub(super) Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

pub(super) fn control<'a>(cancel: &Cancel) -> Control<'a> {
    Control::new().memory(Studio::MEMORY).cancel_on(cancel)
}

pub(super) async fn run<T: Send + 'static>(
    work: impl FnOnce(&Control<'_>) -> std::result::Result<T, StudioError> + Send + 'static,
) -> Result<T> {
    let (place, cancel) = (Arc::new(Mutex::new(QUICK.acquire().await.ok())), Cancel::new());
    let (_cancel_on_drop, held) = (CancelOnDrop(cancel.clone()), place.clone());
    let mut task = tokio::task::spawn_blocking(move || {
        // Work that was cancelled keeps its place until it has noticed.
        let _place = held;
        Ok(work(&control(&cancel))?)
    });
    let done = match tokio::time::timeout(QUICK_TIME, &mut task).await {
        Ok(done) => done,
        Err(_) => {
            let why = "four long requests are running already; stop one, or wait for it";
            *lock(&place) = Some(SLOW.try_acquire().or(Err(HttpError::busy(why)))?);
            task.await
        }
    };
    done.map_err(|fault| HttpError::new(StatusCode::INTERNAL_SERVER_ERROR, fault.to_string()))?
}
