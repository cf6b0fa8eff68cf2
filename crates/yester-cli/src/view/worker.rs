//! Slow work, on another thread so that keys are always heard, and one job at a time.

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use crossterm::event::Event;
use yester::{Cancel, Control, Error, Pattern, Result};

use crate::effort::Effort;
use crate::timeline::Past;

/// All that wakes the viewer.
pub(super) enum Message {
    Input(io::Result<Event>),
    /// News of the job in hand.
    Doing(String),
    Done(Box<Done>),
}

pub(super) enum Done {
    Stepped(i64, Box<Pattern>),
    Searched(Past),
    /// With what to tell the user.
    Saved(String),
    Failed(Error),
}

type Work = Box<dyn FnOnce(&Control<'_>, &Cancel) -> Result<Done> + Send>;

struct Job {
    doing: String,
    cancel: Cancel,
    started: Instant,
}

pub(super) struct Worker {
    effort: Effort,
    pub(super) sender: Sender<Message>,
    job: Option<Job>,
    waiting: VecDeque<(&'static str, Work)>,
}

impl Worker {
    pub(super) fn new(effort: Effort, sender: Sender<Message>) -> Self {
        Self { effort, sender, job: None, waiting: VecDeque::new() }
    }

    /// What is being done, and for how long it has been.
    pub(super) fn busy(&self) -> Option<(&str, Duration)> {
        self.job.as_ref().map(|job| (job.doing.as_str(), job.started.elapsed()))
    }

    /// Whether such a job is in hand or waiting.
    pub(super) fn has(&self, kind: &str) -> bool {
        self.job.iter().any(|job| job.doing.starts_with(kind))
            || self.waiting.iter().any(|&(doing, _)| doing == kind)
    }

    pub(super) fn begin(
        &mut self,
        doing: &'static str,
        work: impl FnOnce(&Control<'_>, &Cancel) -> Result<Done> + Send + 'static,
    ) {
        if self.job.is_some() {
            self.waiting.push_back((doing, Box::new(work)));
            return;
        }
        let (effort, sender, cancel) = (self.effort, self.sender.clone(), Cancel::new());
        self.job =
            Some(Job { doing: doing.into(), cancel: cancel.clone(), started: Instant::now() });
        std::thread::spawn(move || {
            let done = work(&effort.control().cancel_on(&cancel), &cancel);
            sender.send(Message::Done(Box::new(done.unwrap_or_else(Done::Failed)))).is_ok()
        });
    }

    pub(super) fn describe(&mut self, doing: String) {
        if let Some(job) = &mut self.job {
            job.doing = doing;
        }
    }

    /// Only the job in hand.
    pub(super) fn stop(&mut self) {
        self.job.iter().for_each(|job| job.cancel.cancel());
    }

    /// For when its [`Message::Done`] has come.
    pub(super) fn finish(&mut self) {
        self.job = None;
        if let Some((doing, work)) = self.waiting.pop_front() {
            self.begin(doing, work);
        }
    }
}
