//! How a caller steers long work: threads, memory, cancellation and progress.

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::{Engine, Error, Result, machine};

/// Memory that any machine has, so that small work need not ask.
const SURE_MEMORY: u64 = 1 << 23;
/// What a search takes whatever the cap.
#[cfg(any(feature = "search", feature = "media"))]
const LEAST_SEARCH_MEMORY: u64 = 32 << 20;

/// A token that stops long work from another thread. Its clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct Cancel {
    flag: Arc<AtomicBool>,
    /// A clock, and the reading from which the token counts as triggered.
    deadline: Option<(machine::Clock, Duration)>,
}

impl Cancel {
    /// A token that has not been triggered.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks all work that watches this token to stop.
    pub fn cancel(&self) {
        self.flag.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.flag.load(Ordering::Relaxed) || self.deadline.is_some_and(|(now, end)| now() >= end)
    }

    /// The same token, which is also triggered once `time` has passed. That takes no thread.
    #[cfg(feature = "search")]
    pub(crate) fn within(&self, time: Duration, clock: Option<machine::Clock>) -> Self {
        Self { deadline: clock.map(|now| (now, now() + time)), ..self.clone() }
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.is_cancelled() { Err(Error::Cancelled) } else { Ok(()) }
    }
}

/// How far long work has come.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Progress {
    /// Stepping forwards.
    #[non_exhaustive]
    Stepped {
        /// Generations done so far in this call.
        generations: u64,
    },
    /// A search backwards has a better start in hand.
    #[non_exhaustive]
    Reached {
        /// Generations from that start to the target.
        steps: u64,
        /// Its live cells.
        population: u64,
    },
    /// A search for the nearest start has a nearer one in hand.
    #[non_exhaustive]
    Neared {
        /// The cells that its replay gets wrong.
        wrong_cells: u64,
    },
    /// A search for a photograph has a new start in hand.
    #[non_exhaustive]
    Resembled {
        /// The likeness of its last generation, at most 1.
        likeness: f64,
    },
    /// A search for a pattern has come further.
    #[non_exhaustive]
    Searched {
        /// How many answers it has.
        answers: u128,
        /// The population of the best, unless all are sought.
        population: Option<u64>,
        /// A rough estimate of the share of all possibilities that it has tried.
        share: Option<f64>,
    },
    /// A census of soups has come further.
    #[non_exhaustive]
    Counted {
        /// The soups that are done.
        soups: u64,
    },
    /// Drawing an animation.
    #[non_exhaustive]
    Drew {
        /// Frames written so far.
        frames: u64,
        /// Frames in all.
        total: u64,
    },
    /// A search could not write its [checkpoint file](Control::checkpoint). It goes on, and tries
    /// again later.
    #[non_exhaustive]
    NotSaved {
        /// The file, and the cause.
        reason: String,
    },
}

/// The threads, cancel token and progress callback for one piece of long work.
///
/// The default uses every core and up to half the memory, is never cancelled and reports nothing.
#[derive(Clone, Default)]
#[must_use]
pub struct Control<'a> {
    pub(crate) cancel: Cancel,
    threads: Option<NonZeroUsize>,
    memory: Option<u64>,
    pub(crate) engine: Engine,
    progress: Option<&'a dyn Fn(Progress)>,
    #[cfg(any(feature = "search", feature = "media"))]
    pub(crate) clock: Option<machine::Clock>,
    #[cfg(any(feature = "search", feature = "media"))]
    pub(crate) checkpoint: Option<std::path::PathBuf>,
}

impl<'a> Control<'a> {
    /// The default control.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses at most this many threads; 0 means one for each core. Fewer are used where a limit on
    /// the address space leaves no room for them.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = NonZeroUsize::new(threads);
        self
    }

    /// Lets the engine of the open plane, or a search, use at most this many bytes, or most of the
    /// machine's if that is less. The pattern that goes in and the one that comes out are not counted.
    ///
    /// At the cap the engine collects garbage, and fails with [`Error::OutOfMemory`] only if that is
    /// not enough. A search uses fewer threads and smaller formulas; it needs 32 MB whatever the cap.
    pub fn memory(mut self, bytes: u64) -> Self {
        self.memory = Some(bytes);
        self
    }

    /// Steps the open plane with this engine.
    pub fn engine(mut self, engine: Engine) -> Self {
        self.engine = engine;
        self
    }

    /// Stops the work when `cancel` is triggered.
    pub fn cancel_on(mut self, cancel: &Cancel) -> Self {
        self.cancel = cancel.clone();
        self
    }

    /// Calls `callback`, on the calling thread, as the work advances.
    pub fn on_progress(mut self, callback: &'a dyn Fn(Progress)) -> Self {
        self.progress = Some(callback);
        self
    }

    /// Keeps a search in this file. If the file exists the search goes on from it, for its whole
    /// time again. It is saved about every ten seconds and however it ends, whole or not at all.
    ///
    /// A file that is damaged, or is for another question, fails the search and is left alone.
    #[cfg(any(feature = "search", feature = "media"))]
    pub fn checkpoint(mut self, path: impl Into<std::path::PathBuf>) -> Self {
        self.checkpoint = Some(path.into());
        self
    }

    /// Times a search by `now`, which gives the time since any fixed moment, and not by the system's
    /// clock. WebAssembly has none, so there a time limit is otherwise counted as work.
    #[cfg(any(feature = "search", feature = "media"))]
    pub fn clock(mut self, now: fn() -> Duration) -> Self {
        self.clock = Some(now);
        self
    }

    /// The clock that was handed in, or else the system's.
    #[cfg(any(feature = "search", feature = "media"))]
    pub(crate) fn best_clock(&self) -> Option<machine::Clock> {
        self.clock.or_else(machine::clock)
    }

    pub(crate) fn thread_count(&self) -> usize {
        machine::threads(self.threads)
    }

    pub(crate) fn memory_cap(&self) -> u64 {
        let safe = || machine::safe_memory(self.thread_count());
        match self.memory {
            Some(bytes) if bytes <= SURE_MEMORY => bytes,
            Some(bytes) => bytes.min(safe()),
            None => (machine::total_memory() / 2).min(safe()),
        }
    }

    /// A search has a bound of its own, so by default it is not held to half the machine.
    #[cfg(any(feature = "search", feature = "media"))]
    pub(crate) fn search_memory(&self) -> u64 {
        let safe = machine::safe_memory(self.thread_count());
        self.memory.map_or(safe, |bytes| bytes.min(safe)).max(LEAST_SEARCH_MEMORY)
    }

    pub(crate) fn has_memory(&self, bytes: u64) -> bool {
        bytes <= self.memory.unwrap_or(u64::MAX).min(SURE_MEMORY) || bytes <= self.memory_cap()
    }

    /// Whether anyone is told of progress, which may take time to work out.
    #[cfg(feature = "media")]
    pub(crate) fn is_watched(&self) -> bool {
        self.progress.is_some()
    }

    pub(crate) fn report(&self, progress: Progress) {
        if let Some(callback) = self.progress {
            callback(progress);
        }
    }

    /// The same control for a part of the work, whose progress would mislead.
    pub(crate) fn silent(&self) -> Self {
        Self { progress: None, ..self.clone() }
    }
}

/// Fails if the system would refuse so many more bytes, for which a plain copy would end the program.
pub(crate) fn require_room(bytes: u64, subject: &str) -> crate::Result<()> {
    let mut probe = Vec::<u8>::new();
    let wanted = if bytes < 1 << 20 { 0 } else { usize::try_from(bytes).unwrap_or(usize::MAX) };
    let reserved = probe.try_reserve_exact(wanted);
    std::hint::black_box(&probe);
    reserved.map_err(|_| crate::Error::TooLarge(format!("{subject} not fit in memory")))
}

impl fmt::Debug for Control<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Control")
            .field("cancel", &self.cancel)
            .field("threads", &self.threads)
            .field("memory", &self.memory)
            .field("engine", &self.engine)
            .finish_non_exhaustive()
    }
}
