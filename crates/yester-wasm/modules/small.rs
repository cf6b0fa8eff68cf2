//! The module that is always loaded. It lacks Unifont, font files and QR codes, and is half the size.

use wasm_bindgen::prelude::*;

/// A studio that has no timelines yet.
#[wasm_bindgen]
pub fn studio() -> yester_wasm::Studio {
    yester::session::Studio::small().into()
}
