//! The viewer's place in time.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use yester::session::{History, PastSearch, Reach, Report, Status, Timeline};
use yester::{Error, Pattern, Progress};

use super::saving;
use super::worker::{Done, Message, Worker};
use crate::io::locks::lock;
use crate::io::words::counted;

/// The most frames a second that are drawn. At a higher speed, generations are skipped.
const MAX_FPS: f64 = 40.0;
const SEARCHING: &str = "Searching";
/// The slowest and the fastest, in generations a second. HashLife can keep up with the latter.
const SPEEDS: (f64, f64) = (0.1, 1e12);

/// The cells that make the past of a generation impossible, each with whether it is alive.
struct Blame {
    generation: i64,
    cells: Vec<(i64, i64, bool)>,
}

pub(super) struct Player {
    pub(super) history: History,
    /// The generation that is shown, and its cells.
    pub(super) generation: i64,
    pub(super) pattern: Pattern,
    pub(super) is_playing: bool,
    /// In generations a second.
    pub(super) speed: f64,
    pub(super) notice: Option<String>,
    blame: Option<Blame>,
    timeline: Arc<Mutex<Timeline>>,
    /// The generation to show next.
    wanted: i64,
    last_frame: Instant,
    pub(super) worker: Worker,
    search_time: Duration,
    searches: u64,
}

impl Player {
    pub(super) fn new(pattern: Pattern, worker: Worker, search_time: Duration) -> Self {
        let history = History::from(pattern.clone());
        Self {
            timeline: Arc::new(Mutex::new(Timeline::new(history.clone()))),
            history,
            generation: 0,
            pattern,
            is_playing: false,
            speed: 1.0,
            notice: None,
            blame: None,
            wanted: 0,
            last_frame: Instant::now(),
            worker,
            search_time,
            searches: 0,
        }
    }

    pub(super) fn blamed(&self) -> &[(i64, i64, bool)] {
        let shown = self.blame.as_ref().filter(|blame| blame.generation == self.generation);
        shown.map_or(&[], |blame| &blame.cells)
    }

    pub(super) fn change_speed(&mut self, factor: f64) {
        self.speed = (self.speed * factor).clamp(SPEEDS.0, SPEEDS.1);
    }

    pub(super) fn go_to(&mut self, generation: i64) {
        self.is_playing = false;
        self.wanted = generation.clamp(self.history.earliest(), History::LATEST);
    }

    pub(super) fn step_forwards(&mut self) {
        self.go_to(self.wanted + 1);
    }

    pub(super) fn step_back(&mut self) {
        match self.wanted > self.history.earliest() {
            true => self.go_to(self.wanted - 1),
            false => self.search(Reach::Step),
        }
    }

    pub(super) fn search(&mut self, reach: Reach) {
        // A second search would begin from a history that the first is about to replace.
        if self.worker.has(SEARCHING) {
            return;
        }
        let (history, time, seed) = (self.history.clone(), self.search_time, self.searches);
        let sender = self.worker.sender.clone();
        (self.is_playing, self.searches) = (false, self.searches + 1);
        self.worker.begin(SEARCHING, move |control| {
            let on_progress = |progress| {
                if let (Progress::Reached { steps, .. }, Reach::Deepest) = (progress, reach) {
                    let _ = sender.send(Message::Progress(format!(
                        "Searching, {} back",
                        counted(steps, "generation")
                    )));
                }
            };
            let control = control.clone().on_progress(&on_progress);
            let search = PastSearch::new(reach).time(time).seed(seed);
            let report = search.run(&history, &control)?;
            Ok(Done::Searched(Box::new(report)))
        });
    }

    pub(super) fn save(&mut self, path: PathBuf) {
        let (history, generation) = (self.history.clone(), self.generation);
        self.worker.begin("Saving", move |control| {
            Ok(Done::Saved(saving::save(&history, generation, &path, control)))
        });
    }

    pub(super) fn stop(&mut self) {
        self.go_to(self.generation);
        self.worker.stop();
    }

    /// Begins the next frame if it is due, and says how long there is to wait otherwise.
    pub(super) fn tick(&mut self) -> Option<Duration> {
        if self.worker.busy().is_some() {
            return None;
        }
        if self.is_playing && self.wanted == self.generation {
            let stride = (self.speed / MAX_FPS).ceil();
            let due = self.last_frame + Duration::from_secs_f64(stride / self.speed);
            if let Some(wait) = due.checked_duration_since(Instant::now()) {
                return Some(wait);
            }
            self.last_frame = Instant::now();
            self.wanted = (self.generation + stride as i64).min(History::LATEST);
            self.is_playing = self.wanted < History::LATEST;
        }
        if self.wanted != self.generation {
            let (timeline, wanted) = (self.timeline.clone(), self.wanted);
            self.worker.begin("Stepping", move |control| {
                Ok(Done::Stepped(wanted, Box::new(lock(&timeline).at(wanted, control)?.clone())))
            });
        }
        None
    }

    pub(super) fn finish(&mut self, done: Done) {
        self.worker.finish();
        self.notice = match done {
            Done::Stepped(generation, pattern) => {
                (self.generation, self.pattern) = (generation, *pattern);
                return;
            }
            Done::Searched(report) => {
                self.show_report(&report);
                Some(report.message)
            }
            Done::Saved(message) => Some(message),
            Done::Failed(error) => {
                self.go_to(self.generation);
                Some(error).filter(|it| !matches!(it, Error::Cancelled)).map(|it| it.to_string())
            }
        };
    }

    fn show_report(&mut self, report: &Report) {
        if let Some(history) = report.history() {
            self.timeline = Arc::new(Mutex::new(Timeline::new(history.clone())));
            (self.generation, self.pattern) = (history.earliest(), history.start().clone());
            (self.history, self.blame) = (history, None);
            self.go_to(self.generation);
        } else if report.status == Status::Impossible {
            self.go_to(report.generation);
            self.blame =
                Some(Blame { generation: report.generation, cells: report.blamed_cells() });
        }
    }
}
