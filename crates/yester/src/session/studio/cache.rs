//! A cache of the timelines that pages have lately used.

use std::collections::VecDeque;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::{Arc, Mutex, PoisonError};

use serde_json::{Value, json};

use super::error::too_large;
use super::{Result, Studio, StudioError};
use crate::session::{History, Timeline};
use crate::{Control, Edges, Format, Pattern};

/// In timelines: enough for a few tabs, or a few undos, to stay quick.
const CAPACITY: usize = 8;
/// The timelines that are kept for one history: enough for two tabs that play it.
const MAX_IDLE: usize = 2;
/// The RLE of a soup on a larger board would near [`Studio::MAX_FILE_BYTES`].
const MAX_BOARD_CELLS: u64 = 1 << 24;
/// A start with more live cells is written as a macrocell file, which may be far shorter.
const MAX_RLE_CELLS: u128 = 1 << 20;
/// So is one on a live background that is more cells wide than this, since RLE lists live cells.
const MAX_RLE_BACKGROUND_WIDTH: u64 = 1 << 12;

#[derive(Debug)]
pub(super) struct Entry {
    id: String,
    pub(super) history: History,
    /// The start, as the page has it.
    pub(super) text: String,
    /// Those that no request is using, with the last to be used at the end.
    idle: Mutex<Vec<Timeline>>,
}

impl Entry {
    /// A request takes a timeline for itself, so that it never waits for another's long jump.
    pub(super) fn at(&self, generation: i64, control: &Control<'_>) -> Result<Pattern> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let taken = idle().pop();
        let mut timeline = taken.unwrap_or_else(|| Timeline::new(self.history.clone()));
        let pattern = timeline.at(generation, control).cloned();
        let mut idle = idle();
        if idle.len() < MAX_IDLE {
            idle.push(timeline);
        }
        Ok(pattern?)
    }
}

#[derive(Debug, Default)]
pub(super) struct TimelineCache {
    /// The last to be used comes first.
    entries: Mutex<VecDeque<Arc<Entry>>>,
}

impl TimelineCache {
    /// Caches the history. Gives all that a page needs to show it, and to bring it back later.
    pub(super) fn add(&self, history: History) -> Result<Value> {
        let object = describe(&history)?;
        let [id, text] = ["timeline", "start"].map(|it| object[it].as_str().unwrap_or_default());
        if self.get(id).is_err() {
            // What is shown is what the text says, so a reload or the command line gives the same.
            let history = History { start: text.parse()?, ..history };
            let entry = Entry { id: id.into(), history, text: text.into(), idle: Mutex::default() };
            let mut entries = self.entries.lock().unwrap_or_else(PoisonError::into_inner);
            entries.push_front(entry.into());
            entries.truncate(CAPACITY);
        }
        Ok(object)
    }

    pub(super) fn get(&self, id: &str) -> Result<Arc<Entry>> {
        let mut entries = self.entries.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = entries.iter().position(|it| it.id == id).and_then(|at| entries.remove(at));
        let entry = entry.ok_or(StudioError::Forgotten)?;
        entries.push_front(entry.clone());
        Ok(entry)
    }
}

/// A timeline's fields. Its id comes from its contents, so that all of a page's workers agree on it.
pub(super) fn describe(History { start, steps }: &History) -> Result<Value> {
    if start.edges() != Edges::Open {
        check_size((start.width() as usize, start.height() as usize))?;
    }
    let text = as_text(start)?;
    let id = BuildHasherDefault::<DefaultHasher>::default().hash_one((&text, steps));
    Ok(json!({
        "timeline": format!("{id:016x}"),
        "start": text,
        "steps": steps,
        "name": start.name(),
        "rule": start.rule().to_string(),
        "edges": start.edges().to_string(),
    }))
}

pub(super) fn check_size((width, height): (usize, usize)) -> Result<()> {
    if (width as u64).saturating_mul(height as u64) <= MAX_BOARD_CELLS {
        return Ok(());
    }
    Err(too_large(format!(
        "a board in the studio has at most 2^24 cells, such as 4096x4096, not {width}x{height}"
    )))
}

fn as_text(start: &Pattern) -> Result<String> {
    let is_huge = start.edges() == Edges::Open
        && (start.population() > MAX_RLE_CELLS
            || start.background() && start.width() > MAX_RLE_BACKGROUND_WIDTH);
    let mut bytes = Vec::new();
    start.write(if is_huge { Format::Macrocell } else { Format::Rle }, &mut bytes)?;
    if bytes.len() > Studio::MAX_FILE_BYTES {
        return Err(too_large("a pattern in the studio takes at most 32 MB as text"));
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
