//! What every front end needs, so that each is only wiring.
//!
//! - A [`History`] is a start and its generations. A [`Timeline`] seeks in one, a [`Viewport`] shows
//!   part of a generation, a [`Stack`] holds many as an array, and a `PastSearch` makes one longer.
//! - A `Report` turns the outcome of any search into a status, a message and JSON, and a
//!   `Storyboard` says what its film shows.
//! - A `MapFile` writes what a file's name asks for of a map, and [`write_map_json`] describes one.
//! - A `Studio` answers the requests of the studio's page.
//!
//! Nothing in this module opens a file. Output goes to a writer, and threads and the clock are the
//! caller's choice through [`Control`](crate::Control).
//!
//! ```
//! use yester::session::{History, Timeline, Viewport};
//! use yester::{Classic, Control};
//!
//! let mut timeline = Timeline::new(History::from(Classic::named("glider")?.to_pattern()));
//! let later = timeline.at(40, &Control::new())?;
//! let shades = Viewport::new((10, 10), 3, 3, 1).shades(later)?;
//! assert_eq!(shades, [0, 255, 0, 0, 0, 255, 255, 255, 255]);
//! # Ok::<(), yester::Error>(())
//! ```

#[cfg(feature = "media")]
mod animation;
mod boards;
mod census_json;
mod describe;
#[cfg(feature = "media")]
mod export;
#[cfg(feature = "media")]
mod file_format;
#[cfg(feature = "media")]
mod film_options;
mod history;
#[cfg(feature = "media")]
mod map_file;
mod map_json;
#[cfg(feature = "search")]
mod past;
#[cfg(feature = "search")]
mod report;
#[cfg(feature = "media")]
mod scene;
mod stack;
#[cfg(feature = "media")]
mod storyboard;
#[cfg(all(feature = "search", feature = "media"))]
mod studio;
#[cfg(test)]
mod tests;
mod timeline;
mod viewport;

#[cfg(feature = "media")]
pub use animation::AnimationDefaults;
pub use boards::{place, soup};
pub use census_json::census_json;
pub use describe::{json_integer, neighbourhood_rows, rule_json};
#[cfg(feature = "media")]
pub use file_format::FileFormat;
#[cfg(feature = "media")]
pub use film_options::FilmOptions;
pub use history::History;
#[cfg(feature = "media")]
pub use map_file::MapFile;
pub use map_json::write_map_json;
#[cfg(feature = "search")]
pub use past::{PastSearch, Reach};
#[cfg(feature = "search")]
pub use report::{Question, Report, Status};
pub use stack::Stack;
#[cfg(feature = "media")]
pub use storyboard::Storyboard;
#[cfg(all(feature = "search", feature = "media"))]
pub use studio::{Reply, Studio, StudioError, StudioSearch, Teamwork};
pub use timeline::Timeline;
pub use viewport::Viewport;
