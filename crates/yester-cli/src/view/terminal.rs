//! The terminal in raw mode, on its alternate screen. It is restored however the program ends.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;

use crossterm::style::{Print, ResetColor};
use crossterm::terminal::{
    self, BeginSynchronizedUpdate, Clear, ClearType, DisableLineWrap, EnableLineWrap,
    EndSynchronizedUpdate, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{cursor, event, execute, queue};

use super::worker::Message;
use crate::io::interrupt;

static IS_RAW: AtomicBool = AtomicBool::new(false);

pub(super) struct Terminal {
    /// The lines that it shows.
    shown: Vec<String>,
}

impl Terminal {
    /// Keys and changes of size then go to `events`.
    pub(super) fn enter(events: Sender<Message>) -> io::Result<Self> {
        interrupt::state().before_exit = Some(Box::new(restore));
        let usual = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            usual(panic);
            std::process::exit(crate::io::failure::Status::Fault as i32);
        }));
        let terminal = Self { shown: Vec::new() };
        enter_raw_mode()?;
        std::thread::spawn(move || while events.send(Message::Input(event::read())).is_ok() {});
        Ok(terminal)
    }

    /// Columns and rows. A terminal that does not know its size says 0.
    pub(super) fn size(&self) -> io::Result<(usize, usize)> {
        Ok(match terminal::size()? {
            (0, _) | (_, 0) => (80, 24),
            (columns, rows) => (columns.into(), rows.into()),
        })
    }

    /// Writes only the lines that have changed.
    pub(super) fn show(&mut self, lines: Vec<String>) -> io::Result<()> {
        let mut bytes = Vec::new();
        for (row, line) in lines.iter().enumerate() {
            if self.shown.get(row) != Some(line) {
                let start = cursor::MoveTo(0, row as u16);
                queue!(bytes, start, Clear(ClearType::UntilNewLine), Print(line))?;
            }
        }
        self.shown = lines;
        let mut out = io::stdout().lock();
        if bytes.is_empty() || !IS_RAW.load(Ordering::Relaxed) {
            return Ok(());
        }
        queue!(out, BeginSynchronizedUpdate)?;
        out.write_all(&bytes)?;
        execute!(out, EndSynchronizedUpdate)
    }

    /// Makes the next [`show`](Self::show) write every line, since something else has drawn on the screen.
    pub(super) fn invalidate(&mut self) {
        self.shown.clear();
    }

    /// Ctrl-Z, which a raw terminal sends as a key. Returns once the shell resumes the program.
    pub(super) fn suspend(&mut self) -> io::Result<()> {
        restore();
        #[cfg(unix)]
        signal_hook::low_level::raise(signal_hook::consts::SIGTSTP)?;
        self.invalidate();
        enter_raw_mode()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

fn enter_raw_mode() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    IS_RAW.store(true, Ordering::Relaxed);
    execute!(io::stdout(), EnterAlternateScreen, DisableLineWrap, cursor::Hide)
}

fn restore() {
    // With the lock, no frame can be drawn after this.
    let mut out = io::stdout().lock();
    if IS_RAW.swap(false, Ordering::Relaxed) {
        // After a change of size, tmux would rewrap the last frame into the shell's history.
        let _ = execute!(out, ResetColor, Clear(ClearType::All));
        let _ = execute!(out, cursor::Show, EnableLineWrap, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}
