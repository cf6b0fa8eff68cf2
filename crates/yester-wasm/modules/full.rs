//! The module that is loaded when the small one cannot meet a request.

use wasm_bindgen::prelude::*;

/// A studio that has no timelines yet.
#[wasm_bindgen]
pub fn studio() -> yester_wasm::Studio {
    yester::session::Studio::new().into()
}
