//! The viewer's place in time.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use yester::{Error, Pattern, Progress};

use super::saving;
use super::worker::{Done, Message, Worker};
use crate::locks::lock;
use crate::timeline::{Blame, History, Inquiry, LATEST, Past, Reach, Timeline};
use crate::words::counted;

/// Past this speed, a frame is more than one generation on.
const MAX_FPS: f64 = 40.0;
const SEARCHING: &str = "Searching";
const SPEEDS: (f64, f64) = (0.1, 1e12);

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
        self.wanted = generation.clamp(self.history.earliest(), LATEST);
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
        self.worker.begin(SEARCHING, move |control, stop| {
            let on_progress = |progress| {
                if let (Progress::Reached { steps, .. }, Reach::Deepest) = (progress, reach) {
                    let _ = sender.send(Message::Doing(format!(
                        "Searching, {} back",
                        counted(steps, "generation")
                    )));
                }
            };
            let control = control.clone().on_progress(&on_progress);
            Inquiry { history: &history, time, seed, control, stop }.run(reach).map(Done::Searched)
        });
    }

    pub(super) fn save(&mut self, path: PathBuf) {
        let (history, generation) = (self.history.clone(), self.generation);
        self.worker.begin("Saving", move |control, _| {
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
            self.wanted = (self.generation + stride as i64).min(LATEST);
            self.is_playing = self.wanted < LATEST;
        }
        if self.wanted != self.generation {
            let (timeline, wanted) = (self.timeline.clone(), self.wanted);
            self.worker.begin("Stepping", move |control, _| {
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
            Done::Searched(Past::Found(history, message)) => {
                self.timeline = Arc::new(Mutex::new(Timeline::new(History::clone(&history))));
                (self.generation, self.pattern) = (history.earliest(), history.start.clone());
                (self.history, self.blame) = (*history, None);
                self.go_to(self.generation);
                Some(message)
            }
            Done::Searched(Past::Impossible(blame, message)) => {
                self.go_to(blame.generation);
                self.blame = Some(blame);
                Some(message)
            }
            Done::Searched(Past::GaveUp(message)) | Done::Saved(message) => Some(message),
            Done::Failed(error) => {
                self.go_to(self.generation);
                Some(error).filter(|it| !matches!(it, Error::Cancelled)).map(|it| it.to_string())
            }
        };
    }
}
