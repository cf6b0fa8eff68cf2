//! Searches for oscillators and spaceships, beside rlifesrc, each on one thread.
//!
//! `cargo bench --bench find [-- SECONDS [PART-OF-A-NAME...]]`. Each search may take so many seconds, by default
//! 30. One that is ended then counts as having taken that long, for either side.

mod common;
#[allow(dead_code, reason = "the benchmark of speed uses the rest")]
#[path = "common/programs.rs"]
mod programs;

use std::process::Command;
use std::time::{Duration, Instant};

use common::{Result, arguments, cpu};
use yester::{Control, Find, Outcome};

/// Only the searches on which the peer takes longer, in seconds, are compared.
const LEAST_COMPARED: f64 = 0.1;

/// A name, a box, a period, the cells by which it moves up, a symmetry and a limit on the population.
type Row = (&'static str, (u64, u64), u64, i64, &'static str, Option<u64>);

/// Known answers, and then boxes that had no part in the tuning.
const ROWS: [Row; 24] = [
    ("25P3H1V0.1", (16, 5), 3, 1, "C1", None),
    ("no c/3 ship", (15, 5), 3, 1, "C1", None),
    ("64P2H1V0", (31, 8), 2, 1, "D2|", None),
    ("turtle", (12, 13), 3, 1, "D2|", None),
    ("a c/4 ship", (26, 8), 4, 1, "C1", None),
    ("44P5H2V0", (15, 12), 5, 2, "D2|", None),
    ("30P5H2V0", (13, 12), 5, 2, "C1", None),
    ("37P4H1V0", (19, 12), 4, 1, "C1", None),
    ("spider", (31, 8), 5, 1, "D2|", None),
    ("jam", (7, 7), 3, 0, "C1", Some(13)),
    ("none below jam", (7, 7), 3, 0, "C1", Some(12)),
    ("caterer", (9, 6), 3, 0, "C1", Some(12)),
    ("mold", (6, 6), 4, 0, "C1", Some(12)),
    ("fumarole", (8, 7), 5, 0, "D2|", None),
    ("unix", (9, 9), 6, 0, "D2\\", Some(16)),
    ("no period 3", (5, 5), 3, 0, "C1", None),
    ("other: c/4, narrow", (8, 14), 4, 1, "C1", None),
    ("other: c/4, mirrored", (15, 16), 4, 1, "D2|", None),
    ("other: c/4, short", (24, 7), 4, 1, "C1", None),
    ("other: 2c/5, even", (14, 13), 5, 2, "D2|", None),
    ("other: c/5", (7, 9), 5, 1, "C1", None),
    ("other: c/3, tall", (9, 20), 3, 1, "C1", None),
    ("other: period 5", (6, 6), 5, 0, "C1", None),
    ("other: period 4", (9, 9), 4, 0, "C2", Some(14)),
];

/// The population, which is 0 if there is no answer, and the seconds; unless time ran out.
type Answer = Option<(u128, f64)>;

fn ours(&(_, (width, height), period, shift, symmetry, most): &Row, limit: f64) -> Result<Answer> {
    let find = Find::in_box(width, height)
        .period(period)
        .shift(0, -shift)
        .time(Duration::from_secs_f64(limit));
    let find = most
        .into_iter()
        .fold(symmetry.parse().into_iter().fold(find, Find::symmetry), Find::max_population);
    let started = Instant::now();
    let population = match find.run_with(&Control::new().threads(1))? {
        Outcome::Found(found) => Some(found.start.population()),
        Outcome::Impossible(_) => Some(0),
        _ => None,
    };
    Ok(population.map(|population| (population, started.elapsed().as_secs_f64())))
}

fn main() -> Result<()> {
    let (words, driver) = (arguments(), programs::driver("rlifesrc")?);
    let limit = words.first().map_or(Ok(30.0), |seconds| seconds.parse())?;
    let is_wanted = |row: &&Row| words.len() < 2 || words[1..].iter().any(|it| row.0.contains(it));
    let mut ratios = Vec::new();
    println!(
        "{}\n\n| Search | Box | yester: cells, seconds | rlifesrc | Ratio |\n|---|---|---|---|---|",
        cpu()
    );
    for row @ (name, (width, height), period, shift, symmetry, most) in
        ROWS.iter().filter(is_wanted)
    {
        let mut peer = Command::new(&driver);
        peer.args([width, height, period].map(u64::to_string)).arg(shift.to_string()).arg(symmetry);
        let said =
            programs::run(peer.arg(limit.to_string()).args(most.map(|it| it.to_string())))?.said;
        let answers = [ours(row, limit)?, programs::answer(&said).ok()];
        if let [Some((own, _)), Some((other, _))] = answers
            && (own == 0) != (other == 0)
        {
            return Err(format!("{name}: the two disagree").into());
        }
        let [own, other] = answers.map(|it| it.map_or(limit, |(_, seconds)| seconds));
        ratios.extend((other > LEAST_COMPARED).then_some(own / other));
        let [own_text, other_text] = answers.map(|it| match it {
            Some((0, seconds)) => format!("none, {seconds:.3}"),
            Some((cells, seconds)) => format!("{cells}, {seconds:.3}"),
            None => format!("over {limit}"),
        });
        println!("| {name} | {width}×{height} | {own_text} | {other_text} | {:.2} |", own / other);
    }
    let mean = (ratios.iter().map(|it| it.ln()).sum::<f64>() / ratios.len() as f64).exp();
    let worst = ratios.iter().copied().fold(0.0, f64::max);
    println!(
        "\nWhere rlifesrc takes over {LEAST_COMPARED} s: a geometric mean of {mean:.2}, and at worst {worst:.2}."
    );
    Ok(())
}
