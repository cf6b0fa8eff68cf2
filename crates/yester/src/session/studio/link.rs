//! A small start as a part of a URL.
//!
//! A link comes from a stranger. It holds a bit for each cell, and not RLE, in which a few characters
//! can stand for billions. So a limit on its length, packed and unpacked, bounds all that it can cost.

use std::io::{Read, Write};

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::error::too_large;
use super::request::from_json;
use super::{Result, Studio, invalid};
use crate::board::Rect;
use crate::resume::{SavedCells, saved_rect};
use crate::session::History;
use crate::session::scene::Scene;
use crate::{Edges, Error, Pattern};

/// A link begins with its format's version.
const PREFIX: &str = "1.";
/// In characters. Longer URLs are cut off by some servers and messengers.
const MAX_LENGTH: usize = 8000;
const MAX_UNPACKED_BYTES: u64 = 1 << 19;
/// Those of the start's rectangle, and of its board.
const MAX_CELLS: u64 = 1 << 21;
const MAX_STEPS: u64 = 100_000;
const MAX_TITLE: usize = 200;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ShareRequest {
    timeline: String,
    title: String,
    scene: Option<Scene>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct FollowRequest {
    link: String,
}

/// The names of the fields are part of the format.
#[derive(Serialize, Deserialize)]
struct Content {
    title: String,
    rule: String,
    edges: String,
    /// Left, top, width and height.
    frame: [i64; 4],
    cells: SavedCells,
    steps: u64,
    scene: Option<Scene>,
}

impl Studio {
    pub(super) fn share(&self, request: ShareRequest) -> Result<Value> {
        let History { start, steps } = &self.timelines.get(&request.timeline)?.history;
        let refusal = || too_large("this start is too large for a link; send its RLE");
        if start.frame.area() > MAX_CELLS || *steps > MAX_STEPS {
            return Err(refusal());
        }
        let Rect { x, y, width, height } = start.frame;
        let content = Content {
            title: request.title.chars().take(MAX_TITLE).collect(),
            rule: start.rule.to_string(),
            edges: start.edges.to_string(),
            frame: [x, y, width, height],
            cells: SavedCells::of(start),
            steps: *steps,
            scene: request.scene,
        };
        let text = serde_json::to_vec(&content).expect("it is text and numbers");
        let mut packer = ZlibEncoder::new(Vec::new(), Compression::best());
        let packed = packer.write_all(&text).and_then(|()| packer.finish()).map_err(Error::from)?;
        let link = format!("{PREFIX}{}", BASE64.encode(packed));
        let fits = link.len() <= MAX_LENGTH && text.len() as u64 <= MAX_UNPACKED_BYTES;
        fits.then(|| json!({ "link": link })).ok_or_else(refusal)
    }

    pub(super) fn follow(&self, FollowRequest { link }: FollowRequest) -> Result<Value> {
        if link.len() > MAX_LENGTH {
            return Err(too_large(format!("a link has at most {MAX_LENGTH} characters")));
        }
        let why = "this link is damaged, or is from a later yester";
        let packed = link.strip_prefix(PREFIX).ok_or_else(|| invalid(why))?;
        let why = "this link is damaged; perhaps its end was cut off";
        let (history, title, scene) = unpack(packed).ok_or_else(|| invalid(why))?;
        let mut object = self.timelines.add(history)?;
        (object["name"], object["scene"]) = (title.into(), json!(scene));
        Ok(object)
    }
}

fn unpack(packed: &str) -> Option<(History, String, Option<Scene>)> {
    let (packed, mut text) = (BASE64.decode(packed).ok()?, Vec::new());
    ZlibDecoder::new(&packed[..]).take(MAX_UNPACKED_BYTES + 1).read_to_end(&mut text).ok()?;
    let Content { title, rule, edges, frame, cells, steps, scene } = from_json(&text).ok()?;
    let (frame, edges) = (saved_rect(frame).ok()?, edges.parse().ok()?);
    let is_placed = edges == Edges::Open || (frame.x, frame.y, cells.background) == (0, 0, false);
    // An empty rectangle could still be endlessly long.
    let is_small = frame.grown(1).area() <= 4 * MAX_CELLS && frame.area() <= MAX_CELLS;
    let is_modest = steps <= MAX_STEPS && title.chars().count() <= MAX_TITLE;
    if !(is_placed && is_small && is_modest && scene.as_ref().is_none_or(Scene::is_sound)) {
        return None;
    }
    let mut start =
        Pattern::from_grid(cells.grid_within(frame).ok()?).with_rule(rule.parse().ok()?);
    start.background = cells.background;
    Some((History { start: start.with_edges(edges).ok()?, steps }, title, scene))
}
