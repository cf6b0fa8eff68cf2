//! Counting a task's work, and pausing it on the way.
//!
//! A task may take longer than a frame of a game. So the functions that do one are `async`, which makes
//! them coroutines that need no thread. Nothing is ever waited for: polling one does its next piece.

use std::cell::Cell;
use std::future::poll_fn;
use std::pin::Pin;
use std::rc::Rc;
use std::task::Poll;

/// Work that can be paused.
pub(in crate::reverse) type Pausable<'a, T> = Pin<Box<dyn Future<Output = T> + 'a>>;

/// The work done since it was last taken. Its clones share one count.
#[derive(Clone, Default)]
pub(in crate::reverse) struct Meter(Rc<Cell<u64>>);

impl Meter {
    pub(super) fn add(&self, work: u64) {
        self.0.set(self.0.get() + work);
    }

    /// Adds work that has been done, and ends a piece of the task.
    pub(super) async fn pause_after(&self, work: u64) {
        self.add(work);
        let mut next = Poll::Pending;
        poll_fn(|_| std::mem::replace(&mut next, Poll::Ready(()))).await;
    }

    pub(in crate::reverse) fn take(&self) -> u64 {
        self.0.take()
    }
}
