//! Running a workload on yester, or on another program.

use std::io::Write;

use std::process::{Command, Stdio};
use std::time::Instant;

use yester::{Board, Control, Edges, Pattern};

use super::workloads::Workload;
use crate::common::Result;
use crate::programs;

/// Gives the population at the end, and the seconds that the stepping alone took.
pub(crate) type Runner = Box<dyn Fn() -> Result<(u128, f64)> + Sync>;

pub(crate) fn yester(workload: Workload) -> Result<Runner> {
    let (start, rule) = (workload.start()?, workload.rule()?);
    if workload.edges == Edges::Open {
        return on_the_plane(Pattern::from(start[0].clone()).with_rule(rule), workload);
    }
    let calls = if workload.is_one_by_one { workload.generations } else { 1 };
    Ok(Box::new(move || {
        let (mut boards, control) = (start.clone(), Control::new().threads(workload.threads));
        let started = Instant::now();
        for _ in 0..calls {
            Board::step_all_with(&mut boards, &rule, workload.generations / calls, &control)?;
        }
        let seconds = started.elapsed().as_secs_f64();
        Ok((boards.iter().map(Board::population).sum::<u64>().into(), seconds))
    }))
}

fn on_the_plane(start: Pattern, workload: Workload) -> Result<Runner> {
    let start = start.with_edges(Edges::Open)?;
    Ok(Box::new(move || {
        let (mut pattern, started) = (start.clone(), Instant::now());
        pattern.step_with(workload.generations, &Control::new().threads(workload.threads))?;
        let seconds = started.elapsed().as_secs_f64();
        Ok((pattern.population(), seconds))
    }))
}

/// The seconds are those for one run, at the speed that all make together.
pub(crate) fn separate_runs(workload: Workload) -> Result<Runner> {
    let one = yester(Workload { threads: 1, ..workload })?;
    Ok(Box::new(move || {
        let run = || one().map_err(|error| error.to_string());
        let runs = std::thread::scope(|scope| {
            let threads: Vec<_> = (0..workload.threads).map(|_| scope.spawn(run)).collect();
            let ended = threads.into_iter().map(|it| it.join().map_err(|_| "a run panicked")?);
            ended.collect::<std::result::Result<Vec<_>, String>>()
        })?;
        Ok((runs[0].0, runs.iter().map(|run| run.1.recip()).sum::<f64>().recip()))
    }))
}

/// It takes all generations in one call, which is how it runs fastest.
pub(crate) fn gol_engines(workload: Workload) -> Result<Runner> {
    let (driver, soup) = (programs::driver("gol-engines")?, workload.soup());
    Ok(Box::new(move || {
        let mut child = Command::new(&driver)
            .arg(workload.generations.ilog2().to_string())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        child.stdin.take().ok_or("the peer has no input")?.write_all(&soup)?;
        programs::answer(&String::from_utf8(child.wait_with_output()?.stdout)?)
    }))
}

/// Its time to load the file is measured by a run of no generations, and taken off.
pub(crate) fn golly(workload: Workload) -> Result<Runner> {
    let pattern = Pattern::from(workload.start()?.remove(0)).with_rule(workload.rule()?);
    let file = tempfile::Builder::new().suffix(".rle").tempfile()?;
    std::fs::write(&file, pattern.to_rle()?)?;
    let algorithm = if pattern.rule().radius() == 1 { "QuickLife" } else { "Larger than Life" };
    let run = move |generations: u64| -> Result<(u128, f64)> {
        let mut command = Command::new("bgolly");
        command.args(["-a", algorithm, "-m", &generations.to_string()]);
        command.args(["-i", &generations.max(1).to_string()]).arg(file.path());
        let started = Instant::now();
        let output = command
            .output()
            .map_err(|error| format!("bgolly, from Golly, did not run: {error}"))?;
        let (seconds, said) = (started.elapsed().as_secs_f64(), String::from_utf8(output.stdout)?);
        let last = said.split_whitespace().last().ok_or("bgolly gave no answer")?;
        Ok((last.replace(',', "").parse()?, seconds))
    };
    Ok(Box::new(move || {
        let ((_, loading), (population, seconds)) = (run(0)?, run(workload.generations)?);
        Ok((population, seconds - loading))
    }))
}
