//! The requests of the studio's page, with no transport. `docs/studio-routes.md` lists their fields.
//!
//! The page owns the user's work, as text. The studio only caches what makes it quick, so either can
//! be restarted without the other.

mod cache;
mod command;
mod download;
mod edit;
mod error;
mod frame;
mod link;
mod map;
mod open;
mod picture;
mod request;
mod rule;
mod search;
mod seed;
mod text;

use serde_json::Value;

use self::cache::TimelineCache;
pub use self::error::StudioError;
use self::error::{Result, invalid};
use self::request::{from_json, from_query};
pub use self::search::{StudioSearch, Teamwork};
use crate::{Control, Pattern, Rule, Warning};

/// Everything that the studio's page asks for, whether through a server or a Web Worker.
///
/// Timelines go by an id, and the last eight are remembered. Any number of threads may share one studio.
///
/// ```
/// use yester::Control;
/// use yester::session::{Reply, Studio};
///
/// let (studio, control) = (Studio::new(), Control::new());
/// let Reply::Json(word) = studio.answer("text", "", br#"{"text": "HI"}"#, &control)? else { panic!() };
/// let request = format!(r#"{{"timeline": {}, "reach": "step"}}"#, word["timeline"]);
/// let Reply::Search(search) = studio.answer("back", "", request.as_bytes(), &control)? else { panic!() };
/// let answer = search.run(&studio, &control, &|_| {})?;
/// assert_eq!(answer["message"], "Found a start 1 generation back.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Studio {
    timelines: TimelineCache,
    /// These are called through pointers, so that a small studio is linked without what they need.
    typeset: text::Typeset,
    qr: Option<picture::Qr>,
    tiled: Option<map::WriteTiled>,
}

/// What a route gives. A back end must carry every kind, so there will be no more.
#[derive(Debug)]
pub enum Reply {
    /// Most give this.
    Json(Value),
    /// A line of JSON, and then shades.
    Frame(Vec<u8>),
    /// A file to keep, and what its format could not hold.
    File(Vec<u8>, Vec<Warning>),
    /// A search that has been accepted, and has not begun.
    Search(Box<StudioSearch>),
}

impl Studio {
    /// The longest start as text, in bytes, and so the largest file that is worth opening.
    const MAX_FILE_BYTES: usize = 32 << 20;

    /// The memory that a timeline's engine should be given, in bytes, since several may be in use.
    pub const MEMORY: u64 = 1 << 30;

    /// A studio that has no timelines yet.
    pub fn new() -> Self {
        Self {
            timelines: TimelineCache::default(),
            typeset: text::in_any_font,
            qr: Some(picture::QR),
            tiled: Some(map::tiled),
        }
    }

    /// The same, for a program that must be downloaded. It is linked without Unifont, font files, QR
    /// codes and Tiled maps, and is half the size. A request that may need them fails with
    /// [`StudioError::NeedsFull`].
    pub fn small() -> Self {
        Self {
            timelines: TimelineCache::default(),
            typeset: text::in_a_small_font,
            qr: None,
            tiled: None,
        }
    }

    /// The longest body that a route takes, in bytes.
    pub fn max_bytes(route: &str) -> usize {
        match route {
            "open" | "photo" | "font" => Self::MAX_FILE_BYTES,
            // JSON spells the end of a line in two bytes.
            "restore" => 2 * Self::MAX_FILE_BYTES,
            // The longest is a stroke of the pen.
            _ => 1 << 20,
        }
    }

    /// Meets a request. Its `body` is JSON; or a file, whose fields are then in `query` as in a URL.
    /// The progress of a film goes to the callback of `control`.
    pub fn answer(
        &self,
        route: &str,
        query: &str,
        body: &[u8],
        control: &Control<'_>,
    ) -> Result<Reply> {
        request::check_length(body, Self::max_bytes(route))?;
        let search = |it: StudioSearch| Reply::Search(it.into());
        Ok(match route {
            "open" => Reply::Json(self.open(body)?),
            "classics" => Reply::Json(open::classics()),
            "restore" => Reply::Json(self.restore(from_json(body)?)?),
            "text" => Reply::Json(self.text(from_json(body)?, None)?),
            "font" => Reply::Json(self.text(from_query(query)?, Some(body))?),
            "random" => Reply::Json(self.random(from_json(body)?)?),
            "map" => Reply::Json(self.map(&from_json(body)?, control)?),
            "tiled" => {
                let write = self.tiled.ok_or(StudioError::NeedsFull)?;
                Reply::File(write(body, control)?, Vec::new())
            }
            "edit" => Reply::Json(self.edit(from_json(body)?, control)?),
            "rule" => Reply::Json(rule::describe(from_json(body)?)?),
            "frame" => Reply::Frame(self.frame(from_json(body)?, control)?),
            "back" => search(self.back(from_json(body)?)?),
            "photo" => search(StudioSearch::of_photo(from_query(query)?, body)?),
            "qr" => search(self.qr(from_json(body)?)?),
            "download" => self.download(from_json(body)?, control)?,
            "command" => Reply::Json(self.command(from_json(body)?)?),
            "share" => Reply::Json(self.share(from_json(body)?)?),
            "follow" => Reply::Json(self.follow(from_json(body)?)?),
            _ => return Err(StudioError::NoSuchRoute),
        })
    }

    /// A timeline that a recipe has made, with the command line that has the same recipe.
    fn add_made(&self, pattern: Pattern, command: String, warnings: &[Warning]) -> Result<Value> {
        let mut object = self.timelines.add(pattern.into())?;
        object["command"] = command.into();
        Ok(with_warnings(object, warnings))
    }
}

impl Default for Studio {
    fn default() -> Self {
        Self::new()
    }
}

fn with_warnings(mut object: Value, warnings: &[Warning]) -> Value {
    object["warnings"] = warnings.iter().map(ToString::to_string).collect();
    object
}

fn rule_or_life(text: Option<&str>) -> Result<(Rule, Vec<Warning>)> {
    Ok(text.map_or(Ok((Rule::LIFE, Vec::new())), Rule::parse_with_warnings)?)
}
