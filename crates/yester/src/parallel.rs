//! Sharing work among threads that end with it.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
#[cfg(feature = "search")]
use std::sync::{Mutex, MutexGuard, PoisonError};

use std::thread::JoinHandle;

use crate::Result;
use crate::machine::HAS_THREADS;

/// How often a thread looks for a message before it sleeps, which is for about a millisecond.
const LOOKS: u32 = 2000;
/// The nanoseconds of work that pay for starting a thread.
const THREAD_COST: f64 = 150_000.0;

/// Takes a lock even if its last holder panicked, since that panic is reported by itself.
#[cfg(feature = "search")]
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Does the first job on this thread, and each other on a new one.
pub(crate) fn in_parallel<J: Send>(
    mut jobs: impl ExactSizeIterator<Item = J>,
    work: impl Fn(J) -> Result<()> + Sync,
) -> Result<()> {
    let Some(own) = jobs.next() else { return Ok(()) };
    if jobs.len() == 0 {
        return work(own);
    }
    let work = &work;
    let boxed = |job| Box::new(move || work(job)) as Job<'_>;
    on_threads(boxed(own), jobs.map(boxed).collect())
}

type Job<'a> = Box<dyn FnOnce() -> Result<()> + Send + 'a>;

/// Not generic, since starting a thread is much code to compile for each kind of job.
fn on_threads(own: Job<'_>, others: Vec<Job<'_>>) -> Result<()> {
    std::thread::scope(|scope| {
        let spawn = |job| std::thread::Builder::new().spawn_scoped(scope, job);
        let others = others.into_iter().map(spawn).collect::<std::io::Result<Vec<_>>>()?;
        own()?;
        others
            .into_iter()
            .try_for_each(|other| other.join().unwrap_or_else(|panic| resume_unwind(panic)))
    })
}

/// The next message, unless its sender has gone. It is for one that will come soon, since waking a thread takes as
/// long as starting one.
pub(crate) fn receive<T>(from: &Receiver<T>) -> Option<T> {
    for _ in 0..LOOKS {
        match from.try_recv() {
            Err(TryRecvError::Empty) => std::thread::yield_now(),
            received => return received.ok(),
        }
    }
    from.recv().ok()
}

/// Threads that stay from one round of jobs to the next, for rounds that are too short to start any.
#[derive(Default)]
pub(crate) struct Pool {
    workers: Vec<Worker>,
    /// The nanoseconds of work that it has been told of.
    work: f64,
}

struct Worker {
    jobs: Sender<Job<'static>>,
    results: Receiver<std::thread::Result<Result<()>>>,
    thread: JoinHandle<()>,
}

impl Pool {
    /// The most threads that are worth having, with a round of so many nanoseconds and all before it.
    pub(crate) fn threads_for(&mut self, work: f64) -> usize {
        self.work += work;
        (self.work / THREAD_COST) as usize
    }

    /// As [`in_parallel`].
    pub(crate) fn run<J: Send>(
        &mut self,
        mut jobs: impl ExactSizeIterator<Item = J>,
        work: impl Fn(J) -> Result<()> + Sync,
    ) -> Result<()> {
        if jobs.len() < 2 || !HAS_THREADS {
            return jobs.try_for_each(work);
        }
        let work = &work;
        self.run_boxed(jobs.map(|job| Box::new(move || work(job)) as Job<'_>).collect())
    }

    #[allow(unsafe_code)]
    fn run_boxed(&mut self, jobs: Vec<Job<'_>>) -> Result<()> {
        while self.workers.len() + 1 < jobs.len() {
            let ((jobs, waiting), (done, results)) = (channel::<Job<'static>>(), channel());
            let thread = std::thread::Builder::new().spawn(move || {
                while let Some(job) = receive(&waiting) {
                    let _ = done.send(catch_unwind(AssertUnwindSafe(job)));
                }
            })?;
            self.workers.push(Worker { jobs, results, thread });
        }
        let (mut results, mut jobs) = (Vec::with_capacity(jobs.len()), jobs.into_iter());
        let (Some(own), workers) = (jobs.next(), &self.workers[..jobs.len()]) else {
            return Ok(());
        };
        for (worker, job) in workers.iter().zip(jobs) {
            // SAFETY: only the lifetime changes, and the job does not outlive this call. A worker answers once it
            // has consumed its job, or else has ended. Each answer is awaited below, and nothing before that can
            // return or unwind.
            let job = unsafe { std::mem::transmute::<Job<'_>, Job<'static>>(job) };
            let _ = worker.jobs.send(job);
        }
        results.push(catch_unwind(AssertUnwindSafe(own)));
        results.extend(
            workers.iter().map(|it| {
                receive(&it.results).unwrap_or_else(|| Err(Box::new("a worker has ended")))
            }),
        );
        results
            .into_iter()
            .map(|it| it.unwrap_or_else(|panic| resume_unwind(panic)))
            .fold(Ok(()), Result::and)
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        let threads: Vec<_> = self.workers.drain(..).map(|worker| worker.thread).collect();
        threads.into_iter().for_each(|thread| drop(thread.join()));
    }
}

#[cfg(all(test, not(target_family = "wasm")))]
mod tests {
    use super::*;
    use crate::Error;

    #[test]
    fn a_pool_ends_every_job_before_it_reports_a_failure_and_can_then_go_on() {
        let (mut pool, mut done) = (Pool::default(), [0; 4]);
        for (failing, panics) in [(0, true), (3, true), (0, false), (2, false), (9, false)] {
            let work = |(index, done): (usize, &mut u32)| {
                *done += 1;
                assert!(index != failing || !panics);
                if index == failing { Err(Error::Cancelled) } else { Ok(()) }
            };
            let result =
                catch_unwind(AssertUnwindSafe(|| pool.run(done.iter_mut().enumerate(), work)));
            assert_eq!(result.map(|it| it.is_ok()).ok(), (!panics).then_some(failing == 9));
        }
        assert_eq!((done, pool.workers.len()), ([5; 4], 3));
    }
}
