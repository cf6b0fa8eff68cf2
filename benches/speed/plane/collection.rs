//! Every Life pattern in Golly's collection, beside the better of Golly's two algorithms.

use std::path::{Path, PathBuf};

use yester::{Edges, Format, Rule};

use super::{geometric_mean, golly, load, patterns, saved, yester};
use crate::common::Result;
use crate::programs::{self, answer, time};
use crate::rounded;

/// In seconds: a run that is long enough to compare, and one that is stopped.
const ENOUGH: f64 = 0.1;
const LIMIT: f64 = 10.0;
const SHOWN: usize = 5;

fn files(path: PathBuf) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flatten().flat_map(|entry| files(entry.path())).collect(),
        Err(_) => vec![path],
    }
}

pub(crate) fn survey() -> Result<()> {
    let mut rows = Vec::new();
    for path in files(patterns()) {
        let is_life = |pattern: &yester::Pattern| {
            *pattern.rule() == Rule::LIFE && pattern.edges() == Edges::Open
        };
        let Some(pattern) = load(&path).ok().filter(is_life) else { continue };
        let file = saved(&pattern, Format::Macrocell)?;
        // What is too large for RLE is too large for QuickLife.
        let rle = saved(&pattern, Format::Rle).ok();
        let mut algorithms = vec![("HashLife", &*file)];
        algorithms.extend(rle.as_deref().map(|rle| ("QuickLife", rle)));
        if let Some((generations, theirs)) = first_long_run(&algorithms)? {
            let (_, ours) = answer(&programs::run(&mut yester(&file, generations, 1)?)?.said)?;
            rows.push((theirs / ours, generations, path));
        }
    }
    rows.sort_by(|a, b| a.0.total_cmp(&b.0));
    let ratios: Vec<_> = rows.iter().map(|row| row.0).collect();
    let (count, mean) = (rows.len(), rounded(geometric_mean(&ratios)));
    println!(
        "\nOn {count} patterns that keep bgolly busy, yester is {mean} times as fast. The least:\n"
    );
    println!("| Pattern | Generations | Ratio |\n|---|---|---|");
    for (ratio, generations, path) in rows.iter().take(SHOWN) {
        println!(
            "| {} | {generations} | {} |",
            path.file_name().unwrap_or_default().display(),
            rounded(*ratio)
        );
    }
    Ok(())
}

/// The fewest generations, of 300, 1000, 3000 and so on, on which both algorithms spend long enough,
/// and the seconds of the better.
fn first_long_run(algorithms: &[(&str, &Path)]) -> Result<Option<(u64, f64)>> {
    let loading =
        algorithms.iter().map(|&(algorithm, file)| time(&mut golly(file, algorithm, 0), LIMIT));
    let loading = loading.collect::<Result<Vec<_>>>()?;
    for generations in (2..12).flat_map(|power| [3, 10].map(|digit| digit * 10_u64.pow(power))) {
        let mut better = LIMIT;
        for (&(algorithm, file), loading) in algorithms.iter().zip(&loading) {
            if better >= ENOUGH {
                better =
                    time(&mut golly(file, algorithm, generations), better + loading)? - loading;
            }
        }
        if better >= ENOUGH {
            return Ok(Some((generations, better)));
        }
    }
    Ok(None)
}
