//! Files on their way to a client, which may never read them.

use std::convert::Infallible;

use axum::body::{Body, Bytes};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use serde_json::{Value, json};
use tokio::sync::{Semaphore, SemaphorePermit, watch};
use yester::Warning;

use super::error::{HttpError, Result};

/// A permit for each whole megabyte that has not been sent. The largest file takes them all.
static UNSENT: Semaphore = Semaphore::const_new(256);

struct Counted {
    bytes: Vec<u8>,
    _permit: SemaphorePermit<'static>,
}

impl AsRef<[u8]> for Counted {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

/// The bytes, which count as unsent until the server lets go of them.
pub(super) fn counted(mut bytes: Vec<u8>) -> Result<Bytes> {
    let why = "earlier downloads have not been read; read or close them first";
    let permit = UNSENT.try_acquire_many((bytes.len() >> 20) as u32);
    bytes.shrink_to_fit();
    Ok(Bytes::from_owner(Counted { bytes, _permit: permit.or(Err(HttpError::busy(why)))? }))
}

fn listed(warnings: &[Warning]) -> Value {
    warnings.iter().map(ToString::to_string).collect()
}

pub(super) fn respond(file: Vec<u8>, warnings: &[Warning]) -> Result<Response> {
    Ok(([("yester-warnings", listed(warnings).to_string())], counted(file)?).into_response())
}

/// Lines of `progress` until the `file` is drawn; then a last line, and the file.
pub(super) fn respond_with_progress(
    progress: watch::Receiver<Value>,
    file: impl Future<Output = Result<(Vec<u8>, Vec<Warning>)>> + Send + 'static,
) -> Response {
    let line = |object: &Value| Bytes::from(format!("{object}\n"));
    // One stream runs both, so that the work ends with the connection.
    let parts = stream::unfold(Some((progress, Box::pin(file))), move |state| async move {
        let (mut progress, mut file) = state?;
        let file = tokio::select! {
            file = &mut file => file,
            Ok(()) = progress.changed() => {
                let parts = vec![line(&progress.borrow_and_update())];
                return Some((parts, Some((progress, file))));
            }
        };
        let parts = match file.and_then(|(file, warnings)| Ok((counted(file)?, warnings))) {
            Ok((file, warnings)) => {
                vec![line(&json!({"status": "done", "warnings": listed(&warnings)})), file]
            }
            Err(HttpError { status, message }) => {
                vec![line(&json!({"status": "error", "code": status.as_u16(), "message": message}))]
            }
        };
        Some((parts, None))
    });
    let body = Body::from_stream(parts.flat_map(stream::iter).map(Ok::<_, Infallible>));
    ([(header::CONTENT_TYPE, "application/octet-stream")], body).into_response()
}
