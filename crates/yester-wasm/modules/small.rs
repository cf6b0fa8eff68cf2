//! The module that is always loaded. It is half the size, and lacks what `Studio::small` does.

use wasm_bindgen::prelude::*;

/// A studio that has no timelines yet.
#[wasm_bindgen]
pub fn studio() -> yester_wasm::Studio {
    yester::session::Studio::small().into()
}
