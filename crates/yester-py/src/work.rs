//! Calling the library: without the GIL, with no panic let out, and so that Ctrl-C is obeyed.

use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use pyo3::prelude::*;
use yester::{Cancel, Control, Engine, Error, Progress};

use crate::errors::{contained, raised};
use crate::options::{Optional, Options};

/// Between two looks for a signal.
const LOOK: Duration = Duration::from_millis(50);
/// How long Ctrl-C waits for the work to end. After that it is left to end by itself.
const GRACE: Duration = Duration::from_millis(500);
/// That of a main thread.
const STACK: usize = 8 << 20;

/// What the options `threads`, `memory` and `engine` say.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    threads: Option<usize>,
    memory: Option<u64>,
    engine: Option<Engine>,
}

impl Effort {
    pub(crate) fn new(options: Options<'_, '_>) -> PyResult<Self> {
        let (threads, memory) = (options.get("threads")?, options.get("memory")?);
        Ok(Self { threads, memory, engine: options.named("engine")? })
    }

    pub(crate) fn control<'a>(self) -> Control<'a> {
        let control = Control::new().with(self.threads, Control::threads);
        control.with(self.memory, Control::memory).with(self.engine, Control::engine)
    }
}

/// Work that is over before anyone would interrupt it.
pub(crate) fn brief<T: Send>(
    py: Python<'_>,
    work: impl FnOnce() -> yester::Result<T> + Send,
) -> PyResult<T> {
    py.detach(|| contained(work)).map_err(raised)
}

enum News<T> {
    Progress(Figures),
    Done(yester::Result<T>),
}

/// Does the work on a thread of its own, while this one looks for signals.
///
/// The option `stop` is an event that cancels it, and `progress` is called with the figures of a
/// search's best start.
pub(crate) fn long<T: Send + 'static>(
    py: Python<'_>,
    options: Options<'_, '_>,
    work: impl FnOnce(&Control<'_>) -> yester::Result<T> + Send + 'static,
) -> PyResult<T> {
    attended(py, options, work)?.map_err(raised)
}

/// As [`long`], but leaves the library's error to the caller.
pub(crate) fn attended<T: Send + 'static>(
    py: Python<'_>,
    options: Options<'_, '_>,
    work: impl FnOnce(&Control<'_>) -> yester::Result<T> + Send + 'static,
) -> PyResult<yester::Result<T>> {
    let (stop, progress) = (options.object("stop")?, options.object("progress")?);
    let (effort, cancel, (sender, receiver)) =
        (Effort::new(options)?, Cancel::new(), mpsc::channel());
    let (token, is_watched) = (cancel.clone(), progress.is_some());
    std::thread::Builder::new().stack_size(STACK).spawn(move || {
        let report = |progress| {
            if let Some(figures) = figures(&progress).filter(|_| is_watched) {
                let _ = sender.send(News::Progress(figures));
            }
        };
        let control = effort.control().cancel_on(&token).on_progress(&report);
        let _ = sender.send(News::Done(contained(|| work(&control))));
    })?;

    let receiver = Mutex::new(receiver);
    let hear = |wait| {
        py.detach(|| {
            receiver.lock().map_or(Err(RecvTimeoutError::Disconnected), |it| it.recv_timeout(wait))
        })
    };
    let attend = || loop {
        if let Some(stop) = &stop
            && stop.call_method0("is_set")?.is_truthy()?
        {
            cancel.cancel();
        }
        match (hear(LOOK), &progress) {
            (Ok(News::Done(result)), _) => return Ok(result),
            (Ok(News::Progress(figures)), Some(progress)) => drop(progress.call1((figures,))?),
            (Err(RecvTimeoutError::Disconnected), _) => {
                return Ok(Err(Error::Internal("the work ended without a result".into())));
            }
            _ => {}
        }
        py.check_signals()?;
    };
    attend().inspect_err(|_: &PyErr| {
        cancel.cancel();
        while let Ok(News::Progress(_)) = hear(GRACE) {}
    })
}

/// The fields of Python's `Progress`.
#[derive(Default, IntoPyObject)]
struct Figures {
    steps: Option<u64>,
    population: Option<u64>,
    wrong_cells: Option<u64>,
    likeness: Option<f64>,
}

fn figures(progress: &Progress) -> Option<Figures> {
    let none = Figures::default();
    Some(match *progress {
        Progress::Reached { steps, population, .. } => {
            Figures { steps: Some(steps), population: Some(population), ..none }
        }
        Progress::Neared { wrong_cells, .. } => Figures { wrong_cells: Some(wrong_cells), ..none },
        Progress::Resembled { likeness, .. } => Figures { likeness: Some(likeness), ..none },
        _ => return None,
    })
}
