//! How deep a search goes in a given time: `cargo bench --bench depth`.
//!
//! It plots HELLO's depth against the budget, beside one formula over all generations, in
//! `docs/depth.svg`, and then measures other targets. With arguments `-- SECONDS FILE...` it measures
//! those targets only, and with `-- dense` only those that are dense or have a larger radius.

mod common;

use std::cell::RefCell;
use std::time::{Duration, Instant};

use plotters::prelude::*;
use yester::{Control, Encoding, Font, Outcome, Pattern, Progress, Search, Text};

use self::common::{Result, arguments, cores, cpu, from_root, median};

const SEEDS: [u64; 5] = [0, 1, 2, 3, 4];
const BUDGETS: [f64; 6] = [0.1, 0.3, 1.0, 3.0, 10.0, 60.0];
const WORDS: [&str; 3] = ["WOW", "LIFE", "YESTER"];
const MESSAGE: &str =
    "HAPPY BIRTHDAY TO YOU\nMAY ALL YOUR WISHES COME\nTRUE THIS YEAR AND THE NEXT";

/// Where Debian has it. The variable of the same name gives another path.
const BOLD_FONT: &str = "/usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf";

type Curve = Vec<(f64, f64)>;

fn main() -> Result<()> {
    println!("{}, {} threads, median of seeds {SEEDS:?}\n", cpu(), cores());
    println!("| target | seconds | generations back | each seed |\n|---|---|---|---|");
    if arguments() == ["dense"] {
        return dense();
    }
    if let Some((seconds, files)) = arguments().split_first() {
        for file in files {
            measure(file, &std::fs::read_to_string(from_root(file))?.parse()?, seconds.parse()?)?;
        }
        return Ok(());
    }
    let hello = Pattern::from_text("HELLO")?;
    let point = |seconds| Ok((seconds, measure("HELLO", &hello, seconds)?));
    let ours = BUDGETS.into_iter().map(point).collect::<Result<Curve>>()?;
    plot(&ours, &baseline(&hello)?)?;
    for word in WORDS {
        measure(word, &Pattern::from_text(word)?, 20.0)?;
    }
    dense()?;
    scaling()
}

fn dense() -> Result<()> {
    measure("60 letters on three lines", &Pattern::from_text(MESSAGE)?, 30.0)?;
    let path = std::env::var("BOLD_FONT").unwrap_or(BOLD_FONT.into());
    let bytes = std::fs::read(&path).map_err(|error| format!("{path}: {error}"))?;
    measure("Maria, bold", &Text::new("Maria").font(Font::read(&bytes, 24)?).to_pattern()?, 10.0)?;
    let word = Pattern::from_text("HI")?.with_rule("M,2/5-8/6-7".parse()?);
    measure("HI at radius 2", &word, 10.0).map(drop)
}

fn measure(name: &str, target: &Pattern, seconds: f64) -> Result<f64> {
    let depth = |seed| {
        let search = Search::new(target).seed(seed).time(Duration::from_secs_f64(seconds));
        Ok(if let Outcome::Found(found) = search.run()? { found.steps as f64 } else { 0.0 })
    };
    let depths = SEEDS.into_iter().map(depth).collect::<Result<Vec<_>>>()?;
    let middle = median(depths.clone());
    println!("| {name} | {seconds} | {middle} | {depths:.0?} |");
    Ok(middle)
}

/// One formula takes no notice of its budget, so one long run for each seed gives every point.
fn baseline(target: &Pattern) -> Result<Curve> {
    let (mut runs, longest) = (Vec::new(), Duration::from_secs_f64(BUDGETS[BUDGETS.len() - 1]));
    for seed in SEEDS {
        let (started, reached) = (Instant::now(), RefCell::new(Curve::new()));
        let note = |progress| {
            if let Progress::Reached { steps, .. } = progress {
                reached.borrow_mut().push((started.elapsed().as_secs_f64(), steps as f64));
            }
        };
        let search = Search::new(target).seed(seed).encoding(Encoding::Direct).time(longest);
        search.run_with(&Control::new().on_progress(&note))?;
        runs.push(reached.into_inner());
    }
    let point = |seconds: f64| {
        let depth = |run: &Curve| run.iter().rfind(|it| it.0 <= seconds).map_or(0.0, |it| it.1);
        let depths: Vec<_> = runs.iter().map(depth).collect();
        let middle = median(depths.clone());
        println!("| HELLO, one formula | {seconds} | {middle} | {depths:.0?} |");
        (seconds, middle)
    };
    Ok(BUDGETS.map(point).to_vec())
}

fn scaling() -> Result<()> {
    println!("\n| characters on one line | seconds to go 4 back |\n|---|---|");
    let line = MESSAGE.replace('\n', " ") + " ";
    for length in [25, 50, 100, 200, 400, 800] {
        let target = Pattern::from_text(&line.chars().cycle().take(length).collect::<String>())?;
        let seconds = |seed| {
            let started = Instant::now();
            match Search::new(&target).seed(seed).steps(4).run()? {
                Outcome::Found(_) => Ok(started.elapsed().as_secs_f64()),
                other => Err(format!("expected a start, not {other:?}").into()),
            }
        };
        println!(
            "| {length} | {:.2} |",
            median(SEEDS.into_iter().map(seconds).collect::<Result<_>>()?)
        );
    }
    Ok(())
}

fn plot(ours: &Curve, baseline: &Curve) -> Result<()> {
    let path = from_root("docs/depth.svg");
    let area = SVGBackend::new(&path, (720, 400)).into_drawing_area();
    area.fill(&WHITE)?;
    let top = ours.iter().fold(0.0, |top, point| point.1.max(top)) + 2.0;
    let mut chart = ChartBuilder::on(&area)
        .caption("HELLO, run backwards", ("sans-serif", 22))
        .margin(16)
        .x_label_area_size(44)
        .y_label_area_size(52)
        .build_cartesian_2d((0.08..80.0).log_scale().with_key_points(BUDGETS.to_vec()), 0.0..top)?;
    let plain = |value: &f64| value.to_string();
    (chart.configure_mesh().max_light_lines(0).label_style(("sans-serif", 15)))
        .x_label_formatter(&plain)
        .y_label_formatter(&plain)
        .x_desc("seconds")
        .y_desc("generations back")
        .draw()?;
    for (curve, name, colour) in [
        (ours, "yester's default", RGBColor(0, 114, 178)),
        (baseline, "one formula over all generations", RGBColor(213, 94, 0)),
    ] {
        let line = colour.stroke_width(2);
        chart
            .draw_series(LineSeries::new(curve.iter().copied(), line.filled()).point_size(4))?
            .label(name)
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], line));
    }
    let mut legend = chart.configure_series_labels();
    legend.position(SeriesLabelPosition::UpperLeft).label_font(("sans-serif", 16));
    legend.background_style(WHITE).draw()?;
    Ok(area.present()?)
}
