//! Reading each format, at a large size and at ten times that: `cargo bench --bench reading`.

mod common;

use std::process::Command;
use std::time::Instant;

use yester::{Board, Edges, Format, Pattern, Reader};

use self::common::{Result, arguments, cpu};

const WIDTH: usize = 2000;
const HEIGHTS: [usize; 2] = [2000, 20_000];
const ROUNDS: usize = 3;
/// Makes this program read a file, and say how long that took.
const CHILD: &str = "--read";

fn main() -> Result<()> {
    if let [flag, path] = &arguments()[..]
        && flag == CHILD
    {
        return child(path);
    }
    println!("{}. Half-full soups, {WIDTH} cells wide and {HEIGHTS:?} high.\n", cpu());
    println!(
        "| Format | Larger file, MB | MB a second | Time, larger to smaller | Memory, likewise | Peak MB |"
    );
    println!("|---|---|---|---|---|---|");
    let (file, mut beside) = (tempfile::NamedTempFile::new()?, String::new());
    use Format::*;
    for format in
        [Rle, Plaintext, Macrocell, Life105, Life106, Apgcode, Rows, Csv, AsciiArt, Pbm, Npy, Image]
    {
        let mut runs = Vec::new();
        for height in HEIGHTS {
            let mut board = Board::new(WIDTH, height, Edges::Dead)?;
            board.fill_random(0.5, 1)?;
            std::fs::write(&file, written(&board, format)?)?;
            let best = (0..ROUNDS).map(|_| measure(file.path(), board.population()));
            let best =
                best.collect::<Result<Vec<_>>>()?.into_iter().min_by(|a, b| a.0.total_cmp(&b.0));
            runs.extend(best);
        }
        let ([(brief, small), (long, large)], megabytes) =
            ([runs[0], runs[1]], file.as_file().metadata()?.len() as f64 / 1e6);
        let (speed, time, memory) = (megabytes / long, long / brief, large / small);
        println!(
            "| {format:?} | {megabytes:.0} | {speed:.0} | {time:.1} | {memory:.1} | {large:.0} |"
        );
        if format == Rle {
            let theirs = golly(file.path())?;
            beside = format!(
                "bgolly reads that RLE at {:.0} MB a second; yester is {:.1} times as fast.",
                megabytes / theirs,
                theirs / long
            );
        }
    }
    println!("\n{beside}");
    Ok(())
}

fn child(path: &str) -> Result<()> {
    let started = Instant::now();
    let pattern = Reader::new().read(&std::fs::read(path)?)?.pattern;
    let seconds = started.elapsed().as_secs_f64();
    // Unlike the peak that a parent is told, this one starts afresh with the program.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next());
    println!("{} {seconds} {}", pattern.population(), peak.unwrap_or("NaN"));
    Ok(())
}

/// The seconds, and the peak of memory in MB.
fn measure(path: &std::path::Path, population: u64) -> Result<(f64, f64)> {
    let output = Command::new(std::env::current_exe()?).arg(CHILD).arg(path).output()?;
    match String::from_utf8(output.stdout)?.split_whitespace().collect::<Vec<_>>()[..] {
        [cells, seconds, peak] if cells == population.to_string() => {
            Ok((seconds.parse()?, peak.parse::<f64>()? / 1e3))
        }
        _ => Err(format!("misread: {}", String::from_utf8_lossy(&output.stderr)).into()),
    }
}

/// The best time of its faster algorithm.
fn golly(path: &std::path::Path) -> Result<f64> {
    let mut best = f64::MAX;
    for algorithm in ["QuickLife", "HashLife"].repeat(ROUNDS) {
        let started = Instant::now();
        let status = Command::new("bgolly")
            .args(["-a", algorithm, "-M", "4000", "-q", "-q", "-m", "0"])
            .arg(path)
            .output()?
            .status;
        if !status.success() {
            return Err(format!("bgolly failed: {status}").into());
        }
        best = best.min(started.elapsed().as_secs_f64());
    }
    Ok(best)
}

fn written(board: &Board, format: Format) -> Result<Vec<u8>> {
    let (mut bytes, rows) = (Vec::new(), board.to_rows::<u8>());
    let drawn = |first: &str, live: u8| {
        let lines = rows
            .iter()
            .flat_map(|row| row.iter().map(|&it| if it == 1 { live } else { b'.' }).chain([b'\n']));
        first.bytes().chain(lines).collect()
    };
    match format {
        Format::Life105 => bytes = drawn("#Life 1.05\n", b'*'),
        Format::AsciiArt => bytes = drawn("", b'#'),
        Format::Apgcode => {
            bytes.extend(b"xp1_");
            for strip in rows.chunks(5) {
                let column =
                    |x: usize| strip.iter().rfold(0, |bits, row| 2 * bits + u32::from(row[x]));
                bytes.extend(
                    (0..WIDTH)
                        .filter_map(|x| char::from_digit(column(x), 32))
                        .chain(['z'])
                        .map(|it| it as u8),
                );
            }
        }
        _ => drop(Pattern::from(board.clone()).with_edges(Edges::Open)?.write(format, &mut bytes)?),
    }
    Ok(bytes)
}
