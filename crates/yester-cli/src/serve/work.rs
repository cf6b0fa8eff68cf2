//! Computing for a request: off the server's thread, a few at a time, and only while it is wanted.

use axum::http::StatusCode;
use tokio::sync::Semaphore;
use yester::{Cancel, Control};

use super::refusal::{Refusal, Result};

/// Further requests wait their turn.
static TURNS: Semaphore = Semaphore::const_new(4);
/// For the open plane's engine, in bytes.
const MEMORY: u64 = 1 << 30;

/// Cancels when it is dropped, as all that belongs to a request is when its page goes away.
pub(super) struct Wanted(pub(super) Cancel);

impl Drop for Wanted {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

pub(super) fn control<'a>(cancel: &Cancel) -> Control<'a> {
    Control::new().memory(MEMORY).cancel_on(cancel)
}

pub(super) async fn run<T: Send + 'static>(
    work: impl FnOnce(&Control<'_>) -> Result<T> + Send + 'static,
) -> Result<T> {
    let (turn, cancel) = (TURNS.acquire().await, Cancel::new());
    let _wanted = Wanted(cancel.clone());
    let done = tokio::task::spawn_blocking(move || {
        let _turn = turn;
        work(&control(&cancel))
    });
    done.await
        .map_err(|fault| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, fault.to_string()))?
}
