//! The threads of a search, which the calling thread only watches.

use std::time::Duration;

use crate::{Cancel, Error, Result};

/// How often the watcher looks at the clock and the cancel token.
pub(super) const POLL: Duration = Duration::from_millis(20);

/// Threads that are stopped however the search is left, even by a panic in a callback.
pub(super) struct Crew {
    stop: Cancel,
    is_awaited: bool,
    threads: Vec<std::thread::JoinHandle<()>>,
}

impl Crew {
    pub(super) fn new(stop: &Cancel, is_awaited: bool) -> Self {
        Self { stop: stop.clone(), is_awaited, threads: Vec::new() }
    }

    pub(super) fn spawn(&mut self, work: impl FnOnce() + Send + 'static) -> Result<()> {
        self.threads.push(std::thread::Builder::new().spawn(work)?);
        Ok(())
    }
}

impl Drop for Crew {
    fn drop(&mut self) {
        self.stop.cancel();
        for thread in self.threads.drain(..).filter(|_| self.is_awaited) {
            // A panic has been reported already.
            let _ = thread.join();
        }
    }
}

pub(super) fn panicked() -> Error {
    Error::Internal("a search thread panicked".into())
}
