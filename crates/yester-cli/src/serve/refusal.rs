//! A request that is not met: a status, and the cause as plain text.

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use yester::{Error, ParseError};

pub(super) type Result<T> = std::result::Result<T, Refusal>;

pub(super) struct Refusal {
    status: StatusCode,
    pub(super) message: String,
}

impl Refusal {
    pub(super) fn new(status: StatusCode, message: impl Into<String>) -> Self {
        Self { status, message: message.into() }
    }

    pub(super) fn bad(message: impl Into<String>) -> Self {
        Self::new(StatusCode::BAD_REQUEST, message)
    }

    pub(super) fn too_large(message: impl Into<String>) -> Self {
        Self::new(StatusCode::PAYLOAD_TOO_LARGE, message)
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        let status = match &error {
            Error::Parse(at) => return Self::bad(format!("{at}\n{}", at.excerpt())),
            Error::NeedsThreshold(_) => StatusCode::UNSUPPORTED_MEDIA_TYPE,
            Error::TooLarge(_) | Error::OutOfMemory { .. } => StatusCode::PAYLOAD_TOO_LARGE,
            Error::Internal(_) => StatusCode::INTERNAL_SERVER_ERROR,
            _ => StatusCode::BAD_REQUEST,
        };
        Self::new(status, error.to_string())
    }
}

impl From<ParseError> for Refusal {
    fn from(error: ParseError) -> Self {
        Error::from(error).into()
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, self.message).into_response()
    }
}
