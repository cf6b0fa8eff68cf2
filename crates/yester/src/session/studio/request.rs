//! The fields of a request. An error names the one at fault.

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::error::{Result, StudioError, invalid, too_large};
use crate::error::Bytes;

pub(super) fn check_length(body: &[u8], limit: usize) -> Result<()> {
    match body.len() <= limit {
        true => Ok(()),
        false => Err(too_large(format!("the limit for this request is {}", Bytes(limit as u64)))),
    }
}

pub(super) fn from_json<T: DeserializeOwned>(body: &[u8]) -> Result<T> {
    let value = serde_json::from_slice(body);
    from_value(value.map_err(|error| invalid(format!("the request is not JSON: {error}")))?)
}

pub(super) fn from_value<T: DeserializeOwned>(value: Value) -> Result<T> {
    serde_path_to_error::deserialize(value)
        .map_err(|error| StudioError::BadField(error.to_string()))
}

pub(super) fn from_query<T: DeserializeOwned>(query: &str) -> Result<T> {
    let fields = serde_urlencoded::Deserializer::new(form_urlencoded::parse(query.as_bytes()));
    serde_path_to_error::deserialize(fields).map_err(|error| invalid(error.to_string()))
}
