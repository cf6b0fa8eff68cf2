//! The `yester` command. The library does the work; this crate reads options, files and signals.
//!
//! `commands`, `view` and `serve` use `options`, and all of those use `io`.

mod commands;
mod io;
mod options;
mod serve;
mod view;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::commands::{back, census, completions, find, info, man, map, run};
use crate::io::{failure, interrupt};

const EXAMPLES: &str = "\
Examples:
  yester back --text HELLO -o hello.gif
  yester back --photo me.jpg -o me.gif
  yester run glider -n 100 -o glider.gif
  yester run metapixel.mc.gz -n 2^40 -o later.png
  yester find --size 16x5 --period 3 --shift 0,-1
  yester census --soups 10000
  yester map --size 80x50 -o cave.png
  yester info --rule H,3/0,2,4-6/10-
  yester view gun
  yester serve

Exit status:
  0 done, 1 a file could not be read or written, 2 bad options or input,
  3 impossible, 4 gave up, 70 a fault in yester, 130 interrupted";

/// Run Life and other cellular automata forwards and backwards.
#[derive(Parser)]
#[command(name = "yester", version, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Step a pattern forwards
    Run(Box<run::Args>),
    /// Find a start that evolves into a pattern, a text, a QR code or a photograph
    Back(Box<back::Args>),
    /// Search for a still life, an oscillator or a spaceship
    Find(Box<find::Args>),
    /// Count what random soups leave behind
    Census(census::Args),
    /// Grow a map for a game: a cave, islands or a maze
    Map(Box<map::Args>),
    /// Describe a pattern or a rule
    Info(info::Args),
    /// Watch a pattern in the terminal, forwards and backwards
    View(view::Args),
    /// Open the studio in a browser
    Serve(serve::Args),
    /// Print completions for a shell
    Completions(completions::Args),
    /// Print the man page
    Man(man::Args),
}

fn main() -> ExitCode {
    let command = Cli::parse().command;
    #[cfg(unix)]
    drop_solver_traces();
    interrupt::install();
    let status = match command {
        Command::Run(args) => run::main(&args),
        Command::Back(args) => back::main(&args),
        Command::Find(args) => find::main(&args),
        Command::Census(args) => census::main(&args),
        Command::Map(args) => map::main(&args),
        Command::Info(args) => info::main(&args),
        Command::View(args) => view::main(&args),
        Command::Serve(args) => serve::main(&args),
        Command::Completions(args) => completions::main(&args, Cli::command()),
        Command::Man(_) => man::main(Cli::command()),
    };
    ExitCode::from(status.unwrap_or_else(failure::Failure::report) as u8)
}

/// The library refuses to solve while CaDiCaL is told to write a trace. The safe way to unset a
/// variable is to start again without it.
#[cfg(unix)]
fn drop_solver_traces() {
    use std::os::unix::process::CommandExt;

    let is_trace = |name: &str| name.starts_with("CADICAL") && name.ends_with("TRACE");
    let trace = std::env::vars_os().find(|(name, _)| name.to_str().is_some_and(is_trace));
    if let Some(((name, _), program)) = trace.zip(std::env::current_exe().ok()) {
        let mut again = std::process::Command::new(program);
        let _failed = again.args(std::env::args_os().skip(1)).env_remove(name).exec();
    }
}
