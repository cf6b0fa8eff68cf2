//! Calling the library: without the GIL, with panics turned into exceptions, and so that Ctrl-C works.

use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use pyo3::prelude::*;
use yester::{Cancel, Control, Engine, Error, Progress};

use crate::errors::{catching_panics, to_exception};
use crate::options::{Optional, Options};

/// How often signals and `stop` are checked: too quick for a user to notice the wait.
const POLL: Duration = Duration::from_millis(50);
/// How long Ctrl-C waits for the work to end. After that it is left to end by itself.
const GRACE: Duration = Duration::from_millis(500);
/// The same where the work has a checkpoint to write as it ends.
const GRACE_TO_SAVE: Duration = Duration::from_secs(60);
/// The usual stack of a main thread, so that work that runs there also runs on the worker.
const STACK_BYTES: usize = 8 << 20;

/// What the options `threads`, `memory`, `engine` and `checkpoint` say.
#[derive(Clone)]
pub(crate) struct ControlOptions {
    threads: Option<usize>,
    memory: Option<u64>,
    engine: Option<Engine>,
    checkpoint: Option<PathBuf>,
}

impl ControlOptions {
    pub(crate) fn new(options: Options<'_, '_>) -> PyResult<Self> {
        Ok(Self {
            threads: options.get("threads")?,
            memory: options.get("memory")?,
            engine: options.named("engine")?,
            checkpoint: options.get("checkpoint")?,
        })
    }

    pub(crate) fn control<'a>(self) -> Control<'a> {
        Control::new()
            .with(self.threads, Control::threads)
            .with(self.memory, Control::memory)
            .with(self.engine, Control::engine)
            .with(self.checkpoint, Control::checkpoint)
    }
}

/// Does short work on this thread. Ctrl-C takes effect when it is over.
pub(crate) fn without_gil<T: Send>(
    py: Python<'_>,
    work: impl FnOnce() -> yester::Result<T> + Send,
) -> PyResult<T> {
    py.detach(|| catching_panics(work)).map_err(to_exception)
}

enum Message<T> {
    Progress(ProgressFields),
    Warning(String),
    Done(yester::Result<T>),
}

/// Does the work on a thread of its own, while this one looks for signals.
///
/// The option `stop` is an event that cancels it, and `progress` is called with the figures of a
/// search's best start.
pub(crate) fn interruptible<T: Send + 'static>(
    py: Python<'_>,
    options: Options<'_, '_>,
    work: impl FnOnce(&Control<'_>) -> yester::Result<T> + Send + 'static,
) -> PyResult<T> {
    try_interruptible(py, options, work)?.map_err(to_exception)
}

/// As [`interruptible`], but leaves the library's error to the caller.
pub(crate) fn try_interruptible<T: Send + 'static>(
    py: Python<'_>,
    options: Options<'_, '_>,
    work: impl FnOnce(&Control<'_>) -> yester::Result<T> + Send + 'static,
) -> PyResult<yester::Result<T>> {
    let (stop, progress) = (options.object("stop")?, options.object("progress")?);
    let (settings, cancel, (sender, receiver)) =
        (ControlOptions::new(options)?, Cancel::new(), mpsc::channel());
    let grace = if settings.checkpoint.is_some() { GRACE_TO_SAVE } else { GRACE };
    let (token, is_watched) = (cancel.clone(), progress.is_some());
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        let report = |progress| {
            let message = match progress {
                Progress::NotSaved { reason, .. } => {
                    Some(Message::Warning(format!("the checkpoint was not saved: {reason}")))
                }
                _ => progress_fields(&progress).filter(|_| is_watched).map(Message::Progress),
            };
            let _ = message.map(|message| sender.send(message));
        };
        let control = settings.control().cancel_on(&token).on_progress(&report);
        let _ = sender.send(Message::Done(catching_panics(|| work(&control))));
    })?;

    let receiver = Mutex::new(receiver);
    let receive = |wait| {
        py.detach(|| {
            receiver.lock().map_or(Err(RecvTimeoutError::Disconnected), |it| it.recv_timeout(wait))
        })
    };
    let wait_for_result = || loop {
        if let Some(stop) = &stop
            && stop.call_method0("is_set")?.is_truthy()?
        {
            cancel.cancel();
        }
        match (receive(POLL), &progress) {
            (Ok(Message::Done(result)), _) => return Ok(result),
            (Ok(Message::Progress(fields)), Some(progress)) => drop(progress.call1((fields,))?),
            (Ok(Message::Warning(text)), _) => {
                py.import("yester._errors")?.call_method1("warn", ([text],))?;
            }
            (Err(RecvTimeoutError::Disconnected), _) => {
                return Ok(Err(Error::Internal("the work ended without a result".into())));
            }
            _ => {}
        }
        py.check_signals()?;
    };
    wait_for_result().inspect_err(|_: &PyErr| {
        cancel.cancel();
        while let Ok(Message::Progress(_) | Message::Warning(_)) = receive(grace) {}
    })
}

/// The fields of Python's `Progress`.
#[derive(Default, IntoPyObject)]
struct ProgressFields {
    steps: Option<u64>,
    population: Option<u64>,
    wrong_cells: Option<u64>,
    likeness: Option<f64>,
}

fn progress_fields(progress: &Progress) -> Option<ProgressFields> {
    let none = ProgressFields::default();
    Some(match *progress {
        Progress::Reached { steps, population, .. } => {
            ProgressFields { steps: Some(steps), population: Some(population), ..none }
        }
        Progress::Neared { wrong_cells, .. } => {
            ProgressFields { wrong_cells: Some(wrong_cells), ..none }
        }
        Progress::Resembled { likeness, .. } => ProgressFields { likeness: Some(likeness), ..none },
        Progress::Searched { population: population @ Some(_), .. } => {
            ProgressFields { population, ..none }
        }
        _ => return None,
    })
}
