//! The timelines that pages have lately used.

use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, Mutex};

use axum::http::StatusCode;
use serde_json::{Value, json};
use yester::{Control, Edges, Format, Pattern};

use super::refusal::{Refusal, Result};
use crate::locks::lock;
use crate::timeline::{History, Timeline};

const CAPACITY: usize = 8;
const MAX_BOARD_CELLS: u64 = 1 << 24;
/// A start with more cells is written as a macrocell file, which may be far shorter.
const MAX_RLE_CELLS: u128 = 1 << 20;
/// The longest start, as text, and so the largest file.
pub(super) const MAX_BYTES: usize = 32 << 20;

pub(super) struct Entry {
    id: String,
    pub(super) history: History,
    /// The start, as the page has it.
    pub(super) text: String,
    timeline: Mutex<Timeline>,
}

impl Entry {
    pub(super) fn at(&self, generation: i64, control: &Control<'_>) -> Result<Pattern> {
        Ok(lock(&self.timeline).at(generation, control)?.clone())
    }
}

#[derive(Default)]
pub(super) struct Shelf {
    /// The last to be used comes first.
    entries: Mutex<VecDeque<Arc<Entry>>>,
    secret: RandomState,
}

impl Shelf {
    /// Gives all that a page needs to show the history, and to bring it back later.
    pub(super) fn add(&self, History { start, steps }: History) -> Result<Value> {
        if start.edges() != Edges::Open {
            check_size((start.width() as usize, start.height() as usize))?;
        }
        let text = as_text(&start)?;
        // What is shown is what the text says, so a reload or the command line gives the same.
        let history = History { start: text.parse()?, steps };
        let id = format!("{:016x}", self.secret.hash_one((&text, steps)));
        let object = json!({
            "timeline": id,
            "start": text,
            "steps": steps,
            "name": start.name(),
            "rule": start.rule().to_string(),
            "edges": start.edges().to_string(),
        });
        if self.get(&id).is_err() {
            let timeline = Mutex::new(Timeline::new(history.clone()));
            let mut entries = lock(&self.entries);
            entries.push_front(Arc::new(Entry { id, history, text, timeline }));
            entries.truncate(CAPACITY);
        }
        Ok(object)
    }

    pub(super) fn get(&self, id: &str) -> Result<Arc<Entry>> {
        let mut entries = lock(&self.entries);
        let entry = entries.iter().position(|it| it.id == id).and_then(|at| entries.remove(at));
        let why = "this timeline is forgotten; /api/restore brings it back";
        let entry = entry.ok_or(Refusal::new(StatusCode::GONE, why))?;
        entries.push_front(entry.clone());
        Ok(entry)
    }
}

pub(super) fn check_size((width, height): (usize, usize)) -> Result<()> {
    if (width as u64).saturating_mul(height as u64) <= MAX_BOARD_CELLS {
        return Ok(());
    }
    Err(Refusal::too_large(format!(
        "a board in the studio has at most 2^24 cells, such as 4096x4096, not {width}x{height}"
    )))
}

fn as_text(start: &Pattern) -> Result<String> {
    let is_huge = start.edges() == Edges::Open
        && (start.population() > MAX_RLE_CELLS || start.background() && start.width() > 1 << 12);
    let mut bytes = Vec::new();
    start.write(if is_huge { Format::Macrocell } else { Format::Rle }, &mut bytes)?;
    if bytes.len() > MAX_BYTES {
        return Err(Refusal::too_large("a pattern in the studio takes at most 32 MB as text"));
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
