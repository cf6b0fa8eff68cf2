//! Searches backwards: what they are asked, and what they say as they go.
//!
//! A search tells its best so far in full. So the page can keep that, and loses nothing however the
//! search ends: by a stop, a reload, or the end of the server or the worker that runs it.

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::cache::{Entry, describe};
use super::picture::{Method, PictureSearch, Subject};
use super::seed::Seed;
use super::{Result, Studio, StudioError, invalid};
use crate::resume::Watcher;
use crate::session::past::PastRun;
use crate::session::{PastSearch, Reach, Report, Status};
use crate::{Checkpoint, Control, Progress, Race, Reader, Search};

/// The longest search, so that one in a forgotten tab does not run for days.
const MAX_SECONDS: f64 = 3600.0;
/// From one best so far of a likeness to the next. Each is a whole board, as text.
const LIKENESS_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BackRequest {
    timeline: String,
    reach: Option<Reach>,
    #[serde(rename = "as")]
    method: Option<Method>,
    /// Pattern files.
    #[serde(default)]
    slides: Vec<String>,
    time: Option<f64>,
    #[serde(default)]
    seed: Seed,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PhotoRequest {
    name: Option<String>,
    #[serde(rename = "as")]
    method: Option<Method>,
    steps: Option<u64>,
    time: Option<f64>,
    #[serde(default)]
    invert: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct QrRequest {
    text: String,
    #[serde(rename = "as")]
    method: Option<Method>,
    time: Option<f64>,
    #[serde(default)]
    seed: Seed,
}

/// A search whose request has been accepted, and which is ready to [`run`](Self::run).
#[derive(Debug)]
#[must_use]
pub struct StudioSearch(Kind);

#[derive(Debug)]
enum Kind {
    Past(Arc<Entry>, PastSearch),
    Picture(PictureSearch),
}

/// How workers that share no memory can help one another with a [`StudioSearch`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Teamwork {
    /// They cannot.
    Alone,
    /// Each runs it with another seed. The first start or proof is the answer.
    First,
    /// Each runs it with another seed. The deepest start is the answer.
    Deepest,
    /// One deals out the [`race`](StudioSearch::race), and the others run its shares.
    Race,
}

impl Studio {
    pub(super) fn back(&self, request: BackRequest) -> Result<StudioSearch> {
        let BackRequest { timeline, reach, method, slides, time, seed } = request;
        let (entry, time, seed) = (self.timelines.get(&timeline)?, budget(time)?, seed.value);
        if !slides.is_empty() && method != Some(Method::Gliders) {
            return Err(invalid("only gliders print further slides"));
        }
        Ok(StudioSearch(match (reach, method.filter(|&it| it != Method::Exact)) {
            (Some(reach), None) => Kind::Past(entry, PastSearch::new(reach).time(time).seed(seed)),
            (None, Some(method)) => {
                let read = |text: &String| Reader::new().read(text.as_bytes()).map(|it| it.pattern);
                let slides = slides.iter().map(read).collect::<crate::Result<_>>()?;
                let subject = Subject::Cells(entry.history.start.clone().into());
                if entry.history.steps > 0 {
                    return Err(invalid("a picture is made from a timeline that has no past"));
                }
                Kind::Picture(PictureSearch { subject, method, steps: None, slides, time, seed })
            }
            _ => return Err(StudioError::BadField("give either `reach` or `as`".into())),
        }))
    }

    pub(super) fn qr(
        &self,
        QrRequest { text, method, time, seed }: QrRequest,
    ) -> Result<StudioSearch> {
        let subject = Subject::Qr(text, self.qr.ok_or(StudioError::NeedsFull)?);
        let (method, slides) = (method.unwrap_or(Method::Exact), Vec::new());
        let (time, seed) = (budget(time)?, seed.value);
        Ok(StudioSearch(Kind::Picture(PictureSearch {
            subject,
            method,
            steps: None,
            slides,
            time,
            seed,
        })))
    }
}

impl StudioSearch {
    pub(super) fn of_photo(request: PhotoRequest, file: &[u8]) -> Result<Self> {
        let PhotoRequest { name, method, steps, time, invert } = request;
        let (name, method) = (name.unwrap_or("photo".into()), method.unwrap_or(Method::Shimmer));
        let subject = Subject::Photo { file: file.into(), name, is_dark_alive: invert };
        let (slides, time) = (Vec::new(), budget(time)?);
        Ok(Self(Kind::Picture(PictureSearch { subject, method, steps, slides, time, seed: 0 })))
    }

    /// Runs the search, and gives its answer: `status`, `message`, and a timeline or the blame.
    ///
    /// `on_progress` takes the place of the control's callback. It is given the figures of the best
    /// start so far: `steps` and `population`, or `likeness`. Now and then they come with `best`, which
    /// would be the answer if the search ended there.
    pub fn run(
        &self,
        studio: &Studio,
        control: &Control<'_>,
        on_progress: &dyn Fn(&Value),
    ) -> Result<Value> {
        let report = self.watched(control, on_progress, &|control, watcher| match &self.0 {
            Kind::Past(..) => Ok(self.past(control, watcher)?.run()?),
            Kind::Picture(search) => search.run(control, watcher),
        })?;
        self.answer(&report, Some(studio))
    }

    /// How more workers would help.
    pub fn teamwork(&self) -> Teamwork {
        match &self.0 {
            Kind::Past(_, search) if search.reach == Reach::Step => Teamwork::First,
            Kind::Past(..) => Teamwork::Race,
            Kind::Picture(search) if search.method == Method::Exact => Teamwork::Deepest,
            Kind::Picture(_) => Teamwork::Alone,
        }
    }

    /// The search as a race, if that is its [`teamwork`](Self::teamwork).
    pub fn race(&self, control: &Control<'_>) -> Result<Race> {
        Ok(self.past(control, &|_| {})?.deepest_search()?.race_with(control)?)
    }

    /// Does one share of the [`race`](Self::race). `on_progress` is as for [`run`](Self::run).
    pub fn run_share(
        &self,
        share: &Checkpoint,
        control: &Control<'_>,
        on_progress: &dyn Fn(&Value),
    ) -> Result<Checkpoint> {
        self.watched(control, on_progress, &|control, watcher| {
            let past = self.past(control, watcher)?;
            Ok(past.deepest_search()?.run_share_watched(share, control, &|it| past.watch(it))?)
        })
    }

    /// The answer of a finished [`race`](Self::race), as [`run`](Self::run) gives it.
    pub fn conclude(&self, race: &Race, control: &Control<'_>) -> Result<Value> {
        self.answer(&self.past(control, &|_| {})?.conclude(race.best()?)?, None)
    }

    fn past<'a>(
        &'a self,
        control: &'a Control<'a>,
        watcher: Watcher<'a, Report>,
    ) -> Result<PastRun<'a>> {
        let Kind::Past(entry, options) = &self.0 else { return Err(invalid("this is no race")) };
        Ok(PastRun { options: *options, history: &entry.history, control, watcher })
    }

    /// Gives `run` a control and a watcher, both of which report to `on_progress`.
    fn watched<T>(
        &self,
        control: &Control<'_>,
        on_progress: &dyn Fn(&Value),
        run: &dyn Fn(&Control<'_>, Watcher<'_, Report>) -> Result<T>,
    ) -> Result<T> {
        let (figures, clock) = (RefCell::new(json!({})), control.best_clock());
        let now = || clock.map_or(Duration::ZERO, |now| now());
        let (is_due, deepest, next_likeness) = (Cell::new(false), Cell::new(0), Cell::new(now()));
        let update = |progress| {
            let mut figures = figures.borrow_mut();
            match progress {
                Progress::Reached { steps, population, .. } => {
                    (figures["steps"], figures["population"]) = (steps.into(), population.into());
                    is_due.set(is_due.get() | (deepest.replace(steps.max(deepest.get())) < steps));
                }
                Progress::Resembled { likeness, .. } => {
                    figures["likeness"] = likeness.into();
                    is_due.set(now() >= next_likeness.get());
                }
                _ => {}
            }
            on_progress(&figures);
        };
        let watcher = |best: &dyn Fn() -> crate::Result<Report>| {
            let report = is_due.take().then(best).and_then(|it| it.ok());
            // An error will come again at the end.
            let best = report.filter(|it| it.start.is_some()).map(|it| self.answer(&it, None));
            if let Some(Ok(best)) = best {
                let mut line = figures.borrow().clone();
                line["best"] = best;
                next_likeness.set(now() + LIKENESS_INTERVAL);
                on_progress(&line);
            }
        };
        run(&control.clone().on_progress(&update), &watcher)
    }

    /// Its timeline is cached in `studio`, if one is given.
    fn answer(&self, report: &Report, studio: Option<&Studio>) -> Result<Value> {
        let mut answer = match (report.history(), studio) {
            (Some(history), Some(studio)) => studio.timelines.add(history)?,
            (Some(history), None) => describe(&history)?,
            (None, _) => json!({}),
        };
        if report.status == Status::Impossible {
            let cells = report.blamed_cells().into_iter().map(|(x, y, alive)| [x, y, alive.into()]);
            (answer["generation"], answer["blame_at"]) =
                (report.generation.into(), cells.collect());
        }
        if let (Kind::Picture(search), Some(_)) = (&self.0, &report.start) {
            let (field, recipe) = search.recipe(report);
            (answer[field], answer["scene"]) = (recipe.into(), json!(report.scene()));
        }
        if let Some(likeness) = report.likeness {
            (answer["likeness"], answer["poor"]) =
                (likeness.into(), report.has_poor_likeness().into());
        }
        answer["status"] = report.status.to_string().into();
        answer["message"] = report.message.clone().into();
        Ok(answer)
    }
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
