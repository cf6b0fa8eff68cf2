//! Boards under many rules. When all are measured, it draws `docs/speed.svg`.

mod ceiling;
mod chart;

mod runners;
mod workloads;

use std::time::{Duration, Instant};

use self::runners::Runner;
pub(crate) use self::workloads::soup;
use self::workloads::{Comparison, Peer, Workload};
use crate::common::Result;
use crate::rounded;

/// Rounds go on until there have been this many, and for this long.
const ROUNDS: usize = 6;
const TIME: Duration = Duration::from_secs(8);
/// In a round, each side repeats its run for this long.
const TURN: Duration = Duration::from_millis(700);

struct Measured {
    name: &'static str,
    peer: &'static str,
    /// yester's and the peer's, in billions of cell updates a second.
    speeds: [f64; 2],
    ratio: f64,
    /// What yester's would be with one instruction for a vector of cells.
    bit_rate: f64,
}

pub(crate) fn compare(is_wanted: impl Fn(&str) -> bool) -> Result<()> {
    let (all, set) = (workloads::comparisons(), yester::instruction_set());
    let wanted: Vec<_> = all.iter().filter(|comparison| is_wanted(comparison.name)).collect();
    if wanted.is_empty() {
        return Ok(());
    }
    println!("\nBoards, in billions of cell updates a second.\n");
    println!("| Workload | yester | Beside | Its speed | Ratio | Instructions | Of the ceiling |");
    println!("|---|---|---|---|---|---|---|");
    let mut against_others = Vec::new();
    for &comparison in &wanted {
        let row = measure(comparison)?;
        let Measured { name, peer, speeds: [ours, theirs], ratio, bit_rate } = row;
        let ceiling = comparison.instructions.map_or("|".into(), |counts| {
            let count = counts[usize::from(set != "AVX-512")];
            format!("{count} | {:.0}%", 100.0 * ours * f64::from(count) / bit_rate)
        });
        let [ours, theirs, ratio] = [ours, theirs, ratio].map(rounded);
        println!("| {name} | {ours} | {peer} | {theirs} | {ratio} | {ceiling} |");
        if matches!(comparison.peer, Peer::GolEngines | Peer::Golly) {
            against_others.push(row);
        }
    }
    if wanted.len() == all.len() { chart::draw(&against_others) } else { Ok(()) }
}

fn measure(&Comparison { name, workload, peer, .. }: &Comparison) -> Result<Measured> {
    let (peer, their_workload, theirs) = match peer {
        Peer::GolEngines => ("gol_engines", workload, runners::gol_engines(workload)?),
        Peer::Golly => ("bgolly", workload, runners::golly(workload)?),
        Peer::Own(peer, other) => (peer, other, runners::yester(other)?),
        Peer::SeparateRuns => ("separate runs", workload, runners::separate_runs(workload)?),
    };
    let (ours, started) = (runners::yester(workload)?, Instant::now());
    let (mut speeds, mut bit_rate) = ([0.0_f64; 2], 0.0_f64);
    // Other work on the machine only ever slows a run, so each side's best counts.
    for _ in (0..).take_while(|&round| round < ROUNDS || started.elapsed() < TIME) {
        let sides = [("yester", &ours, workload), (peer, &theirs, their_workload)];
        for ((engine, runner, workload), best) in sides.into_iter().zip(&mut speeds) {
            let turn = Instant::now();
            while turn.elapsed() < TURN {
                *best = best.max(speed(engine, runner, workload)?);
            }
        }
        bit_rate = bit_rate.max(ceiling::bit_rate() / 1e9);
    }
    Ok(Measured { name, peer, speeds, ratio: speeds[0] / speeds[1], bit_rate })
}

/// A wrong answer has no speed, and neither has an empty board, which an engine may skip.
fn speed(engine: &str, runner: &Runner, workload: Workload) -> Result<f64> {
    match (runner()?, workload.population) {
        ((population, _), Some(known)) if population != known.into() => {
            Err(format!("{engine} left {population} cells under {}, not {known}", workload.rule)
                .into())
        }
        ((0, _), _) => Err(format!("the board died under {}", workload.rule).into()),
        ((_, seconds), _) => Ok(workload.updates() / seconds / 1e9),
    }
}
