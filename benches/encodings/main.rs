//! Three encodings by three solvers, on easy and hard questions of both answers:
//! `cargo bench --bench encodings`. It draws `docs/encodings.svg`.
//!
//! A seed shuffles the formula's variables and clauses, which moves every solver's time alike.

#[path = "../common/mod.rs"]
mod common;
mod dimacs;
mod plot;
mod solvers;

use std::time::Duration;

use yester::{Board, Edges, Encoding, Outside, Pattern, Search};

use self::common::{Result, cores, cpu, median};
use self::dimacs::Dimacs;
use self::solvers::Solver;

const SEEDS: u64 = 5;
const LIMIT: Duration = Duration::from_secs(20);
const ENCODINGS: [Encoding; 3] = [Encoding::Naive, Encoding::Direct, Encoding::Tree];

struct Instance {
    name: &'static str,
    search: Search,
    has_start: bool,
}

/// Median seconds, by solver and then by encoding.
type Times = [[f64; 3]; 3];

fn instances() -> Result<Vec<Instance>> {
    let text = |text, margin| Pattern::from_text(text).map(|it| Search::new(&it).margin(margin));
    let mut board = Board::new(20, 20, Edges::Dead)?;
    board.fill_random(0.6, 0)?;
    let noise = Search::new(&Pattern::from(board).with_edges(Edges::Open)?).outside(Outside::Any);
    let all = [
        ("HELLO, 1 back", text("HELLO", 2)?.steps(1), true),
        ("HELLO, 2 back", text("HELLO", 2)?.steps(2), true),
        ("HELLO, 3 back", text("HELLO", 2)?.steps(3), true),
        ("HELLO, margin 0, 1 back", text("HELLO", 0)?.steps(1), false),
        ("20x20 noise, 1 back", noise.steps(1), false),
        ("M, margin 1, 4 back", text("M", 1)?.steps(4), false),
    ];
    Ok(all.map(|(name, search, has_start)| Instance { name, search, has_start }).into())
}

fn main() -> Result<()> {
    let solvers = Solver::all()?;
    let side_by_side = cores().min(SEEDS as usize);
    println!("{}, {side_by_side} runs at a time", cpu());
    println!("Median seconds of {SEEDS} seeds; a run is stopped at {LIMIT:?}.\n");
    println!("| question | answer | encoding | variables | clauses | Glucose | CaDiCaL | Kissat |");
    println!("|---|---|---|---|---|---|---|---|");
    let mut results = Vec::new();
    for Instance { name, search, has_start } in instances()? {
        let (mut times, answer) =
            (Times::default(), if has_start { "found" } else { "impossible" });
        for (column, encoding) in ENCODINGS.into_iter().enumerate() {
            let formula = Dimacs::of(&search.clone().encoding(encoding))?;
            print!(
                "| {name} | {answer} | {encoding} | {} | {} |",
                formula.variables,
                formula.clauses.len()
            );
            for (row, solver) in solvers.iter().enumerate() {
                times[row][column] = median(run_seeds(solver, &formula, has_start, side_by_side)?);
                match times[row][column] {
                    time if time >= LIMIT.as_secs_f64() => print!(" over {} |", LIMIT.as_secs()),
                    time => print!(" {time:.2} |"),
                }
            }
            println!();
        }
        results.push((format!("{name}: {answer}"), times));
    }
    for (column, encoding) in ENCODINGS.into_iter().enumerate() {
        let mean = |row: usize| {
            let logs = results.iter().map(|(_, times)| times[row][column].ln());
            (logs.sum::<f64>() / results.len() as f64).exp()
        };
        println!(
            "| geometric mean | | {encoding} | | | {:.2} | {:.2} | {:.2} |",
            mean(0),
            mean(1),
            mean(2)
        );
    }
    plot::draw(&results)
}

fn run_seeds(
    solver: &Solver,
    formula: &Dimacs,
    has_start: bool,
    threads: usize,
) -> Result<Vec<f64>> {
    let next = std::sync::atomic::AtomicU64::new(0);
    let work = || {
        let seeds =
            std::iter::repeat_with(|| next.fetch_add(1, std::sync::atomic::Ordering::Relaxed));
        let time = |seed| {
            solver.seconds(&formula.shuffled(seed), has_start, LIMIT).map_err(|it| it.to_string())
        };
        seeds.take_while(|&seed| seed < SEEDS).map(time).collect::<Vec<_>>()
    };
    let times: std::result::Result<_, String> = std::thread::scope(|scope| {
        let workers: Vec<_> = (0..threads).map(|_| scope.spawn(work)).collect();
        workers.into_iter().flat_map(|worker| worker.join().expect("a worker panicked")).collect()
    });
    Ok(times?)
}
