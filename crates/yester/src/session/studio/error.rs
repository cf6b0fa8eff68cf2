//! Why a request was not met.

use crate::{Error, ParseError};

pub(super) type Result<T> = std::result::Result<T, StudioError>;

/// Why the [`Studio`](super::Studio) did not meet a request.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StudioError {
    /// The route is not known.
    #[error("there is no such route")]
    NoSuchRoute,
    /// The request is JSON, but a field is missing, unknown or of the wrong type.
    #[error("{0}")]
    BadField(String),
    /// The timeline is not in the cache. The route `restore` brings it back.
    #[error("this timeline is forgotten; /api/restore brings it back")]
    Forgotten,
    /// A [small](super::Studio::small) studio cannot meet it.
    #[error("this needs the full studio")]
    NeedsFull,
    /// Any other cause. A fault in a text prints with its excerpt.
    #[error("{}", with_excerpt(.0))]
    Failed(#[from] Error),
}

impl StudioError {
    /// Its status in HTTP, by which the page tells one kind from another.
    pub fn status(&self) -> u16 {
        match self {
            Self::NoSuchRoute => 404,
            Self::Forgotten => 410,
            Self::BadField(_) => 422,
            Self::NeedsFull => 424,
            Self::Failed(Error::TooLarge(_) | Error::OutOfMemory { .. }) => 413,
            Self::Failed(Error::NeedsThreshold(_)) => 415,
            Self::Failed(Error::Internal(_)) => 500,
            Self::Failed(_) => 400,
        }
    }
}

impl From<ParseError> for StudioError {
    fn from(error: ParseError) -> Self {
        Error::from(error).into()
    }
}

fn with_excerpt(error: &Error) -> String {
    match error {
        Error::Parse(at) => format!("{at}\n{}", at.excerpt()),
        other => other.to_string(),
    }
}

pub(super) fn invalid(message: impl Into<String>) -> StudioError {
    Error::Invalid(message.into()).into()
}

pub(super) fn too_large(message: impl Into<String>) -> StudioError {
    Error::TooLarge(message.into()).into()
}
