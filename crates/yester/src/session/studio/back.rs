//! Searches backwards: from a timeline, and from a photograph.

use std::cell::RefCell;
use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::cache::Entry;
use super::command::{self, option};
use super::seed::Seed;
use super::{Result, Studio, invalid};
use crate::session::report::counted;
use crate::session::{PastSearch, Reach, Report, Status, Timer};
use crate::{Control, Image, PhotoSearch, Progress, Search};

/// The longest search, so that one in a forgotten tab does not run for days.
const MAX_SECONDS: f64 = 3600.0;

/// The fields of the route `back`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BackRequest {
    timeline: String,
    reach: Reach,
    time: Option<f64>,
    #[serde(default)]
    seed: Seed,
}

/// The fields of the route `photo`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PhotoRequest {
    /// The file's name, only for the command line that is shown.
    name: Option<String>,
    steps: Option<u64>,
    time: Option<f64>,
    #[serde(default)]
    invert: bool,
}

/// A search whose request has been accepted, and which is ready to [`run`](Self::run).
#[derive(Debug)]
#[must_use]
pub struct StudioSearch(Subject);

#[derive(Debug)]
enum Subject {
    Timeline(Arc<Entry>, PastSearch),
    Photo { request: PhotoRequest, file: Vec<u8>, time: Duration },
}

impl Studio {
    /// Prepares a search for a longer past.
    pub fn back(&self, request: BackRequest) -> Result<StudioSearch> {
        let (entry, time) = (self.timelines.get(&request.timeline)?, budget(request.time)?);
        let search = PastSearch::new(request.reach).time(time).seed(request.seed.value);
        Ok(StudioSearch(Subject::Timeline(entry, search)))
    }

    /// Prepares a search for the start of the photograph in `file`.
    pub fn photo(&self, request: PhotoRequest, file: Vec<u8>) -> Result<StudioSearch> {
        Ok(StudioSearch(Subject::Photo { time: budget(request.time)?, request, file }))
    }
}

impl StudioSearch {
    /// Runs the search, and gives its answer: `status`, `message`, and a timeline or the blame.
    ///
    /// `on_progress` takes the place of the control's callback. It is given the figures of the best
    /// start so far: `steps` and `population`, or `likeness`. `timer` is as for [`PastSearch::run`].
    pub fn run(
        self,
        studio: &Studio,
        control: &Control<'_>,
        timer: Option<&dyn Timer>,
        on_progress: &dyn Fn(&Value),
    ) -> Result<Value> {
        let figures = RefCell::new(json!({}));
        let update = |progress| {
            let mut figures = figures.borrow_mut();
            match progress {
                Progress::Reached { steps, population, .. } => {
                    (figures["steps"], figures["population"]) = (steps.into(), population.into());
                }
                Progress::Resembled { likeness, .. } => figures["likeness"] = likeness.into(),
                _ => {}
            }
            on_progress(&figures);
        };
        let control = &control.clone().on_progress(&update);
        let (report, fields) = match self.0 {
            Subject::Timeline(entry, search) => {
                let report = search.run(&entry.history, control, timer)?;
                let fields = blame_fields(&report);
                (report, fields)
            }
            Subject::Photo { request, file, time } => photo(&request, &file, time, control)?,
        };
        let mut answer = report.history().map_or(Ok(json!({})), |it| studio.timelines.add(it))?;
        let ending =
            [("status", report.status.to_string().into()), ("message", report.message.into())];
        fields.into_iter().chain(ending).for_each(|(name, value)| answer[name] = value);
        Ok(answer)
    }
}

type Fields = Vec<(&'static str, Value)>;

fn blame_fields(report: &Report) -> Fields {
    if report.status != Status::Impossible {
        return Vec::new();
    }
    let cells = report.blamed_cells().into_iter().map(|(x, y, is_alive)| [x, y, is_alive.into()]);
    vec![("generation", report.generation.into()), ("blame_at", cells.collect())]
}

fn photo(
    request: &PhotoRequest,
    file: &[u8],
    time: Duration,
    control: &Control<'_>,
) -> Result<(Report, Fields)> {
    let image = Image::read(file)?;
    let search = PhotoSearch::new(if request.invert { image.inverted() } else { image }).time(time);
    let search = search.for_portrait();
    let portrait = request.steps.into_iter().fold(search, PhotoSearch::steps).run_with(control)?;
    let (steps, likeness) = (portrait.steps, portrait.likeness);
    let options = [
        option("--photo", request.name.as_deref().unwrap_or("photo")),
        option("-n", steps),
        option("--time", time.as_secs_f64()),
        Vec::from_iter(request.invert.then(|| "--invert".to_owned())),
    ];
    let depth = counted(steps, "generation");
    let message = format!("Found a start {depth} back, with likeness {likeness:.3}.");
    let command = command::yester("back", options);
    let fields = vec![("command", command.into()), ("likeness", likeness.into())];
    Ok((Report { message, ..Report::of_portrait(portrait) }, fields))
}

fn budget(seconds: Option<f64>) -> Result<Duration> {
    match seconds {
        None => Ok(Search::DEFAULT_TIME),
        Some(seconds) if seconds > 0.0 && seconds <= MAX_SECONDS => {
            Ok(Duration::from_secs_f64(seconds))
        }
        Some(seconds) => {
            Err(invalid(format!("time is above 0 and at most 3600 seconds, not {seconds}")))
        }
    }
}
