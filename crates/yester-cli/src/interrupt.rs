//! Ctrl-C, or a request to terminate. It ends the program at once and leaves the output files as
//! they were, unless a search has asked to hear of it.

use std::path::PathBuf;
use std::process::Child;
use std::sync::{Mutex, MutexGuard};

use yester::Cancel;

use crate::failure::Status;
use crate::locks::lock;

pub(crate) struct State {
    /// Takes the next Ctrl-C in place of the program.
    listener: Option<Cancel>,
    /// Half-written files to remove.
    pub(crate) temporary: Vec<PathBuf>,
    /// A program that is writing one of them.
    pub(crate) writer: Option<Child>,
    /// Puts the terminal back as it was.
    pub(crate) before_exit: Option<fn()>,
}

static STATE: Mutex<State> =
    Mutex::new(State { listener: None, temporary: Vec::new(), writer: None, before_exit: None });

/// Ctrl-C waits for as long as this is held.
pub(crate) fn state() -> MutexGuard<'static, State> {
    lock(&STATE)
}

/// Does work during which the first Ctrl-C only triggers `cancel`.
pub(crate) fn heard_by<T>(cancel: &Cancel, work: impl FnOnce() -> T) -> T {
    state().listener = Some(cancel.clone()).filter(|cancel| !cancel.is_cancelled());
    let result = work();
    state().listener = None;
    result
}

/// Without a handler a signal still ends the program, so a refusal is no reason to stop.
pub(crate) fn install() {
    #[cfg(not(unix))]
    let _ = ctrlc::set_handler(obey);
    #[cfg(unix)]
    {
        use std::io::IsTerminal;

        use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};

        // Once this is caught, a write past the limit on file sizes fails as on a full disk.
        let _ = signal_hook::flag::register(SIGXFSZ, Default::default());

        // Under `nohup` a hang-up must stay ignored, and there standard error is no terminal.
        let hang_up = std::io::stderr().is_terminal().then_some(SIGHUP);
        if let Ok(mut signals) = signal_hook::iterator::Signals::new(
            hang_up.into_iter().chain([SIGINT, SIGQUIT, SIGTERM]),
        ) {
            std::thread::spawn(move || signals.forever().for_each(|_| obey()));
        }
    }
}

fn obey() {
    let listener = state().listener.take();
    listener.map_or_else(|| exit(), |listener| listener.cancel());
}

/// Ends the program as interrupted.
pub(crate) fn exit() -> ! {
    let _no_more_files = tidy();
    std::process::exit(Status::Interrupted as i32);
}

/// Leaves nothing half done, for a program that is about to end.
pub(crate) fn tidy() -> MutexGuard<'static, State> {
    let mut state = state();
    state.before_exit.inspect(|restore| restore());
    if let Some(mut writer) = state.writer.take() {
        let _ = writer.kill().and_then(|()| writer.wait());
    }
    for path in &state.temporary {
        let _ = std::fs::remove_file(path);
    }
    state
}
