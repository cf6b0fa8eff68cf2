//! One generation, as much of it as the page can show.

use serde::Deserialize;
use serde_json::json;

use super::{Result, Studio};
use crate::Control;
use crate::session::{Viewport, json_integer};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct FrameRequest {
    timeline: String,
    generation: i64,
    window: Option<ViewportFields>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ViewportFields {
    position: (i64, i64),
    width: usize,
    height: usize,
    scale: u64,
}

impl Studio {
    /// A line of JSON about a generation, and then the [shades](Viewport::shades) of a viewport.
    pub(super) fn frame(&self, request: FrameRequest, control: &Control<'_>) -> Result<Vec<u8>> {
        let pattern = self.timelines.get(&request.timeline)?.at(request.generation, control)?;
        let facts = json!({
            "population": json_integer(pattern.population()),
            "position": [json_integer(pattern.position().0), json_integer(pattern.position().1)],
            "width": json_integer(pattern.width()),
            "height": json_integer(pattern.height()),
            "background": u8::from(pattern.background()),
            "lean": pattern.rule().neighbourhood().lean(),
        });
        let mut frame = format!("{facts}\n").into_bytes();
        if let Some(ViewportFields { position, width, height, scale }) = request.window {
            frame.extend(Viewport::new(position, width, height, scale).shades(&pattern)?);
        }
        Ok(frame)
    }
}
