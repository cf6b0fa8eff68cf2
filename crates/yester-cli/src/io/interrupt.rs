//! Ctrl-C, a request to terminate, or a closed terminal. Each ends the program at once and leaves the
//! output files as they were, unless some work has registered a token to be cancelled instead.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard};

use yester::Cancel;

use crate::io::failure::Status;
use crate::io::locks::lock;

pub(crate) struct State {
    /// If set, the next Ctrl-C triggers this token and does not end the program.
    token: Option<Cancel>,
    /// Half-written files to remove.
    pub(crate) temporary: Vec<PathBuf>,
    /// Puts the terminal back as it was, or prints a start that has not been saved.
    pub(crate) before_exit: Option<Box<dyn FnOnce() + Send>>,
    /// The program is saving its result, and will then end. A closed terminal must not stop that,
    /// though it sends its signal more than once.
    is_finishing: bool,
}

static STATE: Mutex<State> = Mutex::new(State {
    token: None,
    temporary: Vec::new(),
    before_exit: None,
    is_finishing: false,
});

/// Locks the state. A signal is not handled until the guard is dropped.
pub(crate) fn state() -> MutexGuard<'static, State> {
    lock(&STATE)
}

/// Does work during which the first Ctrl-C only triggers `cancel`.
pub(crate) fn cancel_on_interrupt<T>(cancel: &Cancel, work: impl FnOnce() -> T) -> T {
    state().token = Some(cancel.clone()).filter(|cancel| !cancel.is_cancelled());
    let result = work();
    state().token = None;
    result
}

/// Does work that runs another program. Ctrl-C cancels it, so that the other ends before this does.
pub(crate) fn exit_after_cancel<T>(work: impl FnOnce(&Cancel) -> T) -> T {
    let cancel = Cancel::new();
    let result = cancel_on_interrupt(&cancel, || work(&cancel));
    if cancel.is_cancelled() { exit() } else { result }
}

/// Saves a result. If a signal ends the program first, `rescue` is called.
pub(crate) fn saving<T>(rescue: Option<Box<dyn FnOnce() + Send>>, save: impl FnOnce() -> T) -> T {
    let mut before = state();
    let was_finishing = std::mem::replace(&mut before.is_finishing, true);
    before.before_exit = rescue;
    drop(before);
    let result = save();
    let mut after = state();
    (after.is_finishing, after.before_exit) = (was_finishing, None);
    result
}

/// Installs the signal handlers. If that fails a signal still ends the program, so errors are ignored.
pub(crate) fn install() {
    #[cfg(not(unix))]
    let _ = ctrlc::set_handler(handle_signal);
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};

        // Once this is caught, a write past the limit on file sizes fails as on a full disk.
        let _ = signal_hook::flag::register(SIGXFSZ, Default::default());

        let hang_up = (!is_under_nohup()).then_some(SIGHUP);
        if let Ok(mut signals) = signal_hook::iterator::Signals::new(
            hang_up.into_iter().chain([SIGINT, SIGQUIT, SIGTERM]),
        ) {
            let is_handled = |&signal: &i32| signal != SIGHUP || !state().is_finishing;
            std::thread::spawn(move || {
                signals.forever().filter(is_handled).for_each(|_| handle_signal())
            });
        }
    }
}

/// Whether the program was started with SIGHUP ignored, in which case it must not handle it. Linux
/// lists ignored signals in `/proc`. Elsewhere this guesses from no output going to a terminal.
#[cfg(unix)]
fn is_under_nohup() -> bool {
    use std::io::{IsTerminal, stderr, stdout};

    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    match ignored.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()) {
        Some(mask) => mask >> (signal_hook::consts::SIGHUP - 1) & 1 == 1,
        None => !stdout().is_terminal() && !stderr().is_terminal(),
    }
}

fn handle_signal() {
    let mut state = state();
    let token = state.token.take();
    state.is_finishing = true;
    drop(state);
    token.map_or_else(|| exit(), |token| token.cancel());
}

/// Ends the program as interrupted.
pub(crate) fn exit() -> ! {
    let _no_more_files = clean_up();
    std::process::exit(Status::Interrupted as i32);
}

/// Before the program ends: runs `before_exit` and removes temporary files. While
/// the guard is held, no new file can be made.
pub(crate) fn clean_up() -> MutexGuard<'static, State> {
    let mut state = state();
    state.before_exit.take().into_iter().for_each(|last| last());
    for path in &state.temporary {
        let _ = std::fs::remove_file(path);
    }
    state
}
