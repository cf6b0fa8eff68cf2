//! The viewer, in a real terminal.

use std::process::Command;

use tempfile::TempDir;

use crate::{GLIDER, cells, yester};

/// A shell in a tmux of its own.
struct Terminal(TempDir);

impl Terminal {
    fn new() -> Self {
        let terminal = Self(tempfile::tempdir().unwrap());
        std::fs::write(terminal.0.path().join("glider.rle"), GLIDER).unwrap();
        std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_yester"), terminal.0.path().join("yester"))
            .unwrap();
        terminal.tmux(&["new-session", "-d", "-x", "80", "-y", "24", "PS1='ready> ' sh -i"]);
        terminal.sees_prompt(1);
        terminal.enter("stty -g > before");
        terminal.sees_prompt(2);
        terminal
    }

    fn tmux(&self, arguments: &[&str]) -> String {
        let mut tmux = Command::new("tmux");
        tmux.current_dir(self.0.path()).args(["-u", "-f", "/dev/null", "-S"]);
        let output = tmux.arg(self.0.path().join("socket")).args(arguments).output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    }

    fn press(&self, keys: &str) {
        self.tmux(&["send-keys"].into_iter().chain(keys.split(' ')).collect::<Vec<_>>());
    }

    fn enter(&self, line: &str) {
        self.tmux(&["send-keys", line, "Enter"]);
    }

    /// Waits for the text, and gives the screen.
    #[track_caller]
    fn sees(&self, text: &str) -> String {
        self.sees_that(text, |screen| screen.contains(text))
    }

    #[track_caller]
    fn sees_that(&self, what: &str, is_right: impl Fn(&str) -> bool) -> String {
        let mut screen = String::new();
        let is_seen = crate::eventually(|| {
            screen = self.tmux(&["capture-pane", "-p"]);
            is_right(&screen)
        });
        assert!(is_seen, "no {what:?} in:\n{screen}");
        screen
    }

    /// The screen, after all that has scrolled off it.
    fn history(&self) -> String {
        self.tmux(&["capture-pane", "-p", "-S", "-"])
    }

    /// Waits until the shell has prompted so many times. A program that is still ending would take keys.
    #[track_caller]
    fn sees_prompt(&self, count: usize) {
        let prompts = || self.history().matches("ready>").count();
        assert!(crate::eventually(|| prompts() >= count), "{} prompts of {count}", prompts());
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    #[track_caller]
    fn assert_restored(&self, status: &str) {
        self.sees_prompt(3);
        let history = self.history();
        assert!(history.starts_with("ready> stty -g > before\n"), "left behind:\n{history}");
        self.enter("echo status $?; stty -g | cmp - before && echo is' 'restored");
        assert!(self.sees("is restored").contains(&format!("status {status}")));
        let modes = self.tmux(&["display", "-p", "#{alternate_on}#{cursor_flag}#{wrap_flag}"]);
        assert_eq!(modes.trim(), "011");
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.tmux(&["kill-server"]);
    }
}

#[test]
fn it_needs_a_terminal() {
    yester("view -", GLIDER).assert_fails(2, "needs a terminal");
}

#[test]
#[ignore = "needs tmux"]
fn it_steps_both_ways_zooms_and_saves() {
    let terminal = Terminal::new();
    terminal.enter("./yester view - --paused < glider.rle");
    let screen = terminal.sees("generation 0 ");
    let picture: Vec<_> = screen.lines().map(str::trim).filter(|it| !it.is_empty()).collect();
    assert_eq!(picture[..2], ["▄", "▄▄█"]);
    terminal.press("+");
    terminal.sees("██████");
    terminal.press("b");
    terminal.sees("⣤⣤⣿");
    terminal.press(". . . , , , , ");
    terminal.sees("generation -1 ");
    terminal.press("s");
    terminal.enter("past.rle");
    terminal.sees("Wrote past.rle");
    assert_eq!(cells(&yester("run -", &terminal.read("past.rle")).out), cells(GLIDER));

    terminal.press("s");
    terminal.enter("glider.rle");
    terminal.sees("glider.rle exists");
    terminal.press("Escape");
    terminal.sees("q quit");
    terminal.press("Space");
    terminal.sees("generation 2");
    terminal.press("q");
    terminal.assert_restored("0");
    assert_eq!(terminal.read("glider.rle"), GLIDER);
}

#[test]
#[ignore = "needs tmux"]
fn it_goes_deep_until_stopped_and_says_where_there_is_no_past() {
    let terminal = Terminal::new();
    terminal.enter("./yester back --text HELLO -n 1 | ./yester view - --paused --time 3600");
    terminal.sees("generation 0 ");
    terminal.press("d");
    terminal.sees("generations back");
    // Neither a second search nor a save that has to wait may lose anything.
    terminal.press("s");
    terminal.enter("kept.rle.gz");
    terminal.press(", Escape");
    assert!(!terminal.sees("Wrote kept.rle.gz").contains("generation -1 "));
    terminal.sees("generation -");
    terminal.press("q");
    terminal.sees_prompt(3);
    terminal.enter("./yester view glider.rle --rule B/S0 --paused");
    terminal.sees("B/S0\n");
    terminal.sees("q quit");
    terminal.press(",");
    terminal.sees("Garden of Eden");
    assert!(terminal.tmux(&["capture-pane", "-p", "-e"]).contains("38;5;203"));
}

#[test]
#[ignore = "needs tmux"]
fn it_survives_any_size_and_always_restores_the_terminal() {
    for ending in ["q", "C-c", "C-z", "TERM", "HUP", "QUIT"] {
        let terminal = Terminal::new();
        terminal.enter("sh -c 'echo $$ > pid; exec ./yester view --random 300x200 --braille'");
        terminal.sees("playing");
        for (columns, rows) in [("1", "1"), ("200", "2"), ("3", "70"), ("100", "30")] {
            terminal.tmux(&["resize-window", "-x", columns, "-y", rows]);
            terminal.press("+ Left b");
        }
        terminal.press("Space");
        // The key may arrive before the last size does.
        terminal.sees_that("status on row 28", |screen| {
            screen.lines().nth(28).is_some_and(|row| row.contains("paused"))
        });
        match ending {
            "TERM" | "HUP" | "QUIT" => {
                let pid = terminal.read("pid");
                Command::new("kill").args(["-s", ending, pid.trim()]).status().unwrap();
            }
            key => terminal.press(key),
        }
        terminal.assert_restored(match ending {
            "q" => "0",
            "C-z" => "1",
            _ => "130",
        });
        if ending == "C-z" {
            terminal.enter("fg");
            terminal.sees("paused");
        }
    }
}
