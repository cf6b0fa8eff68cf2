//! Life on the open plane. Each side is a program of its own, so that its memory can be measured.

mod collection;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use yester::{Control, Edges, Format, Pattern, Reader};

pub(crate) use self::collection::survey;
use crate::common::{Result, from_root};
use crate::programs::{self, answer};
use crate::{boards, rounded};

/// Makes this program step a file: its path, the generations and the threads follow.
pub(crate) const CHILD: &str = "--step";
const ROUNDS: usize = 5;
const SOUP: &str = "1024² soup";

/// A file in the collection's `HashLife` folder, log2 of the generations, and the population then.
const WORKLOADS: [(&str, u32, u128); 5] = [
    (SOUP, 14, 35_335),
    ("metapixel-galaxy.mc.gz", 20, 6_835_194),
    ("linear-propagator-p237228340.mc.gz", 23, 290_209),
    ("demonoid-c512-hashlife-friendly.mc.gz", 20, 106_639),
    ("unlimited-novelty.mc", 17, 533_272),
];

pub(crate) fn child(arguments: &[String]) -> Result<()> {
    let [path, generations, threads] = arguments else {
        return Err("expected three arguments".into());
    };
    let (mut pattern, started) = (load(Path::new(path))?, Instant::now());
    pattern.step_with(generations.parse()?, &Control::new().threads(threads.parse()?))?;
    let seconds = started.elapsed().as_secs_f64();
    println!("{} {seconds}", pattern.population());
    Ok(())
}

fn patterns() -> PathBuf {
    std::env::var_os("GOLLY_PATTERNS").unwrap_or("/usr/share/golly/Patterns".into()).into()
}

fn load(path: &Path) -> Result<Pattern> {
    let bytes = std::fs::read(path).map_err(|error| format!("{}: {error}", path.display()))?;
    Ok(Reader::new().read(&bytes)?.pattern)
}

/// A file that starts at generation 0. QuickLife reads only RLE, and `gol_engines` only macrocell.
fn saved(pattern: &Pattern, format: Format) -> Result<tempfile::TempPath> {
    let suffix = if format == Format::Rle { ".rle" } else { ".mc" };
    let path = tempfile::Builder::new().suffix(suffix).tempfile()?.into_temp_path();
    pattern.write(format, File::create(&path)?)?;
    Ok(path)
}

fn yester(file: &Path, generations: u64, threads: usize) -> Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.arg(CHILD).arg(file).args([generations.to_string(), threads.to_string()]);
    Ok(command)
}

fn golly(file: &Path, algorithm: &str, generations: u64) -> Command {
    let mut command = Command::new("bgolly");
    command
        .args(["-a", algorithm, "-M", "4000", "-q", "-q", "-m", &generations.to_string()])
        .arg(file);
    command
}

pub(crate) fn compare(is_wanted: impl Fn(&str) -> bool) -> Result<()> {
    let wanted: Vec<_> = WORKLOADS.into_iter().filter(|workload| is_wanted(workload.0)).collect();
    if wanted.is_empty() {
        return Ok(());
    }
    let (driver, mut ratios) = (programs::driver("gol-engines")?, Vec::new());
    println!("\nThe open plane, in seconds.\n");
    println!(
        "| Pattern | Generations | yester | bgolly | Ratio | lifelib | gol_engines | Two threads | MB, yester | MB, bgolly |"
    );
    println!("|---|---|---|---|---|---|---|---|---|---|");
    for (name, log2, population) in wanted {
        let (pattern, algorithm, format) = match name {
            SOUP => (
                Pattern::from(boards::soup(1024)?).with_edges(Edges::Open)?,
                "QuickLife",
                Format::Rle,
            ),
            _ => (load(&patterns().join("HashLife").join(name))?, "HashLife", Format::Macrocell),
        };
        let (file, for_golly) = (saved(&pattern, Format::Macrocell)?, saved(&pattern, format)?);
        let mut lifelib = Command::new("python3");
        lifelib
            .arg(from_root("benches/peers/lifelib/driver.py"))
            .arg(&file)
            .arg((1_u64 << log2).to_string());
        let gol_engines = |engine: [&str; 2]| {
            let mut command = Command::new(&driver);
            command.arg(log2.to_string()).args(engine).arg(&file);
            command
        };
        let mut drivers = [
            yester(&file, 1 << log2, 1)?,
            yester(&file, 1 << log2, 2)?,
            lifelib,
            gol_engines(["small", "4000"]),
            gol_engines(["sync", "1024"]),
        ];
        // Other work on the machine only ever slows a run, so each side's best counts.
        let (mut best, [mut stepping, mut loading], mut megabytes) =
            ([f64::MAX; 5], [f64::MAX; 2], [0.0; 2]);
        for _ in 0..ROUNDS {
            for (side, command) in drivers.iter_mut().enumerate() {
                let finished = programs::run(command)?;
                match answer(&finished.said)? {
                    (left, seconds) if left == population => best[side] = best[side].min(seconds),
                    (left, _) => {
                        return Err(
                            format!("{command:?} left {left} cells, not {population}").into()
                        );
                    }
                }
                megabytes[0] = if side == 0 { finished.megabytes } else { megabytes[0] };
            }
            let finished = programs::run(&mut golly(&for_golly, algorithm, 1 << log2))?;
            (stepping, megabytes[1]) = (stepping.min(finished.seconds), finished.megabytes);
            loading = loading.min(programs::run(&mut golly(&for_golly, algorithm, 0))?.seconds);
        }
        let ([ours, two, lifelib, small, sync], theirs) = (best, stepping - loading);
        let figures = [
            ours,
            theirs,
            theirs / ours,
            lifelib,
            small.min(sync),
            two,
            megabytes[0],
            megabytes[1],
        ];
        let short = name.split('.').next().unwrap_or(name);
        println!("| {short} | 2^{log2} | {} |", figures.map(rounded).join(" | "));
        ratios.extend((name != SOUP).then_some(theirs / ours));
    }
    if ratios.len() > 1 {
        println!(
            "\nBeside bgolly's HashLife, the geometric mean is {}.",
            rounded(geometric_mean(&ratios))
        );
    }
    Ok(())
}

fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}
