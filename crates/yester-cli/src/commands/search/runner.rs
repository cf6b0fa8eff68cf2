//! What every kind of search needs: a clock, a progress line, Ctrl-C and its checkpoint file.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use yester::{Cancel, Control, Progress};

use crate::io::failure::{Status, printable, warn};
use crate::io::progress::ProgressLine;
use crate::io::words::counted;
use crate::io::{interrupt, timer};

pub(crate) struct Runner {
    pub(crate) started: Instant,
    /// Triggered by the first Ctrl-C.
    pub(crate) interrupted: Cancel,
    control: Control<'static>,
    checkpoint: Option<PathBuf>,
    /// The value of `--time`.
    time: Option<Duration>,
}

impl Runner {
    pub(crate) fn new(
        control: Control<'static>,
        checkpoint: Option<PathBuf>,
        time: Option<Duration>,
    ) -> Self {
        Self { started: Instant::now(), interrupted: Cancel::new(), control, checkpoint, time }
    }

    /// Runs a search behind a progress line. The first Ctrl-C cancels it.
    pub(crate) fn run<T>(
        &self,
        progress_line: &ProgressLine,
        search: impl FnOnce(&Control<'_>) -> T,
    ) -> T {
        let on_progress = |progress| match progress {
            Progress::NotSaved { reason, .. } => progress_line.above(|| {
                warn("--checkpoint", &[format!("not saved: {}", printable(reason))]);
            }),
            progress => in_words(&progress).into_iter().for_each(|it| progress_line.describe(it)),
        };
        let control = self.control.clone().cancel_on(&self.interrupted).on_progress(&on_progress);
        let control = self.checkpoint.iter().fold(control, Control::checkpoint);
        interrupt::cancel_on_interrupt(&self.interrupted, || search(&control))
    }

    /// Does work that is cancelled by Ctrl-C, or when `--time` is up.
    pub(crate) fn in_time<T>(
        &self,
        doing: &'static str,
        work: impl FnOnce(&Control<'_>) -> T,
    ) -> T {
        let _progress_line = ProgressLine::waiting(doing, None);
        let time = self.time.map(|time| time.saturating_sub(self.started.elapsed()));
        timer::with_deadline(time, &self.interrupted, |cancel| {
            let control = self.control.clone().cancel_on(cancel);
            interrupt::cancel_on_interrupt(&self.interrupted, || work(&control))
        })
    }

    pub(crate) fn exit_status(&self, status: Status) -> Status {
        if self.interrupted.is_cancelled() { Status::Interrupted } else { status }
    }
}

fn in_words(progress: &Progress) -> Option<String> {
    Some(match *progress {
        Progress::Reached { steps, population, .. } => {
            format!("{} back, {}", counted(steps, "generation"), counted(population, "cell"))
        }
        Progress::Neared { wrong_cells, .. } => counted(wrong_cells, "wrong cell"),
        Progress::Resembled { likeness, .. } => format!("likeness {likeness:.3}"),
        Progress::Searched { answers, population, share, .. } => {
            let found = match population {
                Some(population) => Some(counted(population, "cell")),
                None => (answers > 0).then(|| counted(answers, "pattern")),
            };
            let tried = share.map(|share| format!("roughly {:.1}% tried", 100.0 * share));
            found.into_iter().chain(tried).collect::<Vec<_>>().join(", ")
        }
        _ => return None,
    })
}
