//! The binary, as a user or a script runs it.

mod back;
mod cases;
mod checkpoints;
mod classics;
mod files;
mod films;
mod finding;
mod golly;
mod help;
mod images;
mod lasting;
mod layers;
#[cfg(target_os = "linux")]
mod limits;
mod manual;
mod maps;
mod pictures;
mod plane;
mod questions;
mod run;
mod serve;
#[cfg(unix)]
mod signals;
#[cfg(unix)]
mod solvers;
#[cfg(unix)]
mod streams;
#[cfg(unix)]
mod view;
mod warnings;

use std::io::{Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::Value;
use yester::Pattern;

const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!";

struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Ran {
    fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{}{}", self.out, self.err))
    }

    #[track_caller]
    fn assert_fails(&self, status: i32, cause: &str) {
        assert_eq!(self.status, status, "{}", self.err);
        assert!(self.err.contains(cause), "{}", self.err);
    }
}

fn spawn(folder: &Path, arguments: &[&str], input: &str) -> Child {
    start(Command::new(env!("CARGO_BIN_EXE_yester")).args(arguments), folder, input)
}

/// Runs the program under a limit, given as options to `ulimit`.
#[cfg(unix)]
fn limited(folder: &Path, limit: &str, line: &str, input: &str) -> Ran {
    in_shell(folder, &format!("ulimit {limit} && exec \"$0\" \"$@\""), line, input)
}

/// Runs a script in which `$0` is the program, and `$@` the words of `line`.
#[cfg(unix)]
fn in_shell(folder: &Path, script: &str, line: &str, input: &str) -> Ran {
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_yester")]).args(words(line));
    finish(start(&mut shell, folder, input))
}

fn start(command: &mut Command, folder: &Path, input: &str) -> Child {
    let mut child = start_reading(command, folder, input);
    drop(child.stdin.take());
    child
}

/// As [`start`], but the program's standard input stays open.
fn start_reading(command: &mut Command, folder: &Path, input: &str) -> Child {
    let mut child = command
        .current_dir(folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // The program may refuse its options before it reads.
    let _ = child.stdin.as_mut().unwrap().write_all(input.as_bytes());
    child
}

/// Whether something comes true. It gives up after ten minutes, so a fault is a failure and not a hang.
#[must_use]
fn eventually(mut is_true: impl FnMut() -> bool) -> bool {
    (0..120_000).any(|_| {
        is_true() || {
            std::thread::sleep(Duration::from_millis(5));
            false
        }
    })
}

fn finish(mut child: Child) -> Ran {
    fn read(pipe: Option<impl Read + Send + 'static>) -> std::thread::JoinHandle<String> {
        std::thread::spawn(|| pipe.map_or(String::new(), |it| std::io::read_to_string(it).unwrap()))
    }
    drop(child.stdin.take());
    let (out, err) = (read(child.stdout.take()), read(child.stderr.take()));
    if !eventually(|| child.try_wait().unwrap().is_some()) {
        child.kill().unwrap();
    }
    let status = child.wait().unwrap().code().expect("the program ends by itself");
    Ran { status, out: out.join().unwrap(), err: err.join().unwrap() }
}

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

fn yester_in(folder: &Path, line: &str, input: &str) -> Ran {
    finish(spawn(folder, &words(line), input))
}

fn yester(line: &str, input: &str) -> Ran {
    yester_in(Path::new("."), line, input)
}

fn cells(text: &str) -> Vec<(i64, i64)> {
    text.parse::<Pattern>().unwrap().cells().collect()
}

fn file_names(folder: &Path) -> Vec<String> {
    let name = |entry: std::io::Result<std::fs::DirEntry>| entry.unwrap().file_name().into_string();
    let mut names: Vec<_> = folder.read_dir().unwrap().map(name).map(Result::unwrap).collect();
    names.sort();
    names
}
