//! Time limits for work that takes only a cancel token.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use yester::Cancel;

/// How often the deadline is checked, and so how late it may be.
const POLL: Duration = Duration::from_millis(10);

/// Gives `work` a token that is triggered when `time` is up, or when `outer` is.
pub(crate) fn with_deadline<T>(
    time: Option<Duration>,
    outer: &Cancel,
    work: impl FnOnce(&Cancel) -> T,
) -> T {
    let (cancel, started) = (&Cancel::new(), Instant::now());
    let (working, done) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while done.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                if outer.is_cancelled() || time.is_some_and(|time| started.elapsed() >= time) {
                    cancel.cancel();
                }
            }
        });
        let _working = working;
        work(cancel)
    })
}
