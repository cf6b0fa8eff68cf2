//! Running other programs.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use wait4::Wait4;

use crate::common::{Result, from_root};

/// The driver for a peer in Rust, built for this very CPU, with no wider vectors than yester uses.
pub(crate) fn driver(peer: &str) -> Result<PathBuf> {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join(peer);
    let cpu = match yester::instruction_set() {
        "AVX2" => "-C target-cpu=native -C target-feature=-avx512f",
        _ => "-C target-cpu=native",
    };
    let status = Command::new(env!("CARGO"))
        .current_dir(from_root("benches/peers").join(peer))
        .args(["build", "--quiet", "--release", "--locked", "--example", "driver", "--target-dir"])
        .arg(&target)
        .env("RUSTFLAGS", cpu)
        .status()?;
    match status.success() {
        true => Ok(target.join("release/examples/driver")),
        false => Err(format!("the driver for {peer} did not build").into()),
    }
}

/// What a driver prints last: a population, and the seconds that stepping took.
pub(crate) fn answer(said: &str) -> Result<(u128, f64)> {
    let last = said.lines().last().and_then(|line| line.split_once(' '));
    let (population, seconds) = last.ok_or("the program gave no answer")?;
    Ok((population.parse()?, seconds.parse()?))
}

pub(crate) struct Finished {
    pub(crate) said: String,
    pub(crate) seconds: f64,
    pub(crate) megabytes: f64,
}

pub(crate) fn run(command: &mut Command) -> Result<Finished> {
    let (started, mut said) = (Instant::now(), String::new());
    let spawned = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
    let mut child = spawned.map_err(|error| format!("{command:?} did not run: {error}"))?;
    child.stdout.take().ok_or("it has no output")?.read_to_string(&mut said)?;
    let used = child.wait4()?;
    let (seconds, megabytes) =
        (started.elapsed().as_secs_f64(), used.rusage.maxrss as f64 / f64::from(1 << 20));
    if used.status.success() {
        Ok(Finished { said, seconds, megabytes })
    } else {
        Err(format!("{command:?} failed").into())
    }
}

/// The seconds that a program takes, or about `limit` if it has to be stopped.
pub(crate) fn time(command: &mut Command, limit: f64) -> Result<f64> {
    let started = Instant::now();
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    while started.elapsed().as_secs_f64() < limit {
        match child.try_wait()? {
            Some(status) if status.success() => return Ok(started.elapsed().as_secs_f64()),
            Some(_) => return Err(format!("{command:?} failed").into()),
            None => std::thread::sleep(Duration::from_micros(500)),
        }
    }
    child.kill().and_then(|()| child.wait())?;
    Ok(limit)
}
