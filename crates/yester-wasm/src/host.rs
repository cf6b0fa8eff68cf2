//! What JavaScript supplies: a clock, and options.

use std::time::Duration;

use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use yester::Control;

/// In bytes. A module has 4 GB at most, a phone far less, and there may be one for each core.
const MEMORY: u64 = 512 << 20;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

pub fn clock() -> Duration {
    Duration::from_secs_f64(now() / 1000.0)
}

pub fn control<'a>() -> Control<'a> {
    Control::new().memory(MEMORY).clock(clock)
}

pub fn options<T: DeserializeOwned>(json: &str) -> Result<T, JsError> {
    // Through a value, so that an error names the option, and no place in a text that the user never saw.
    Ok(serde_path_to_error::deserialize(serde_json::from_str::<serde_json::Value>(json)?)?)
}

/// A whole number, or any text.
pub fn seed(given: Option<&str>) -> yester::Result<u64> {
    given.map_or(Ok(0), yester::parse_seed)
}
