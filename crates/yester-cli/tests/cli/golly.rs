//! Golly's collection, and the files that yester writes, against Golly itself.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;

use yester::{Board, Edges, Format, Pattern, Reader, Rule};

use crate::{finish, spawn, yester_in};

fn collection() -> PathBuf {
    std::env::var_os("GOLLY_PATTERNS").unwrap_or("/usr/share/golly/Patterns".into()).into()
}

fn files(path: PathBuf) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| files(entry.unwrap().path())).collect(),
        Err(_) => vec![path],
    }
}

fn load(path: &Path) -> yester::Result<Pattern> {
    Ok(Reader::new().read(&std::fs::read(path)?)?.pattern)
}

/// Golly counts on from the generation that a file states.
fn stated_generation(path: &Path) -> u64 {
    let mut bytes = std::fs::read(path).unwrap();
    if bytes.starts_with(b"\x1F\x8B") {
        flate2::read::GzDecoder::new(&std::mem::take(&mut bytes)[..])
            .read_to_end(&mut bytes)
            .unwrap();
    }
    let stated = |line: &str| match line.strip_prefix("#CXRLE") {
        Some(rest) => rest.split_once("Gen=")?.1.split(' ').next()?.parse().ok(),
        None => line.strip_prefix("#G ")?.trim().parse().ok(),
    };
    String::from_utf8_lossy(&bytes).lines().find_map(stated).unwrap_or(0)
}

/// What Golly makes of a file, and whether that says where it lies, which its RLE does not.
#[derive(Clone)]
struct Theirs {
    pattern: Pattern,
    is_placed: bool,
}

/// By the first algorithm that takes the file, which holds `pattern`.
fn by_golly(path: &Path, pattern: &Pattern, generations: u64, folder: &Path) -> Theirs {
    let suits_trees = pattern.rule().radius() == 1 && !pattern.rule().birth().contains(0);
    let algorithms = [
        ("HashLife", true),
        ("RuleLoader", true),
        ("QuickLife", false),
        ("Larger than Life", false),
    ];
    let last = (stated_generation(path) + generations).to_string();
    for (algorithm, is_placed) in algorithms.into_iter().filter(|it| suits_trees || !it.1) {
        let result = folder.join(if is_placed { "golly.mc" } else { "golly.rle" });
        let _ = std::fs::remove_file(&result);
        let mut golly = Command::new("bgolly");
        golly
            .args(["-a", algorithm, "-q", "-q", "-m", &last, "-s"])
            .arg(collection().join("../Rules/"));
        golly.arg("-o").args([&result, path]).output().unwrap();
        let Ok(text) = std::fs::read_to_string(&result) else { continue };
        // The application states the generation in RLE, and `bgolly` leaves it out.
        let text = if is_placed { text } else { format!("#CXRLE Gen={last}\n{text}") };
        let pattern = text.parse().unwrap_or_else(|error| panic!("{path:?}: {error}"));
        return Theirs { pattern, is_placed };
    }
    panic!("Golly does not run {path:?}");
}

#[track_caller]
fn assert_same(ours: Pattern, theirs: Theirs, case: &str) {
    let Theirs { pattern: theirs, is_placed } = theirs;
    assert_eq!((ours.rule(), ours.edges()), (theirs.rule(), theirs.edges()), "{case}");
    assert_eq!(ours.background(), theirs.background(), "{case}");
    let [ours, theirs] = [ours, theirs].map(|pattern| {
        let (x, y) = if is_placed { (0, 0) } else { pattern.cells().next().unwrap_or_default() };
        pattern.with_edges(Edges::Open).unwrap().shifted(-x, -y).unwrap()
    });
    assert_eq!(ours.symmetric_difference(&theirs).unwrap().population(), 0, "{case}");
}

#[test]
#[ignore = "needs Golly: bgolly, and its patterns in /usr/share/golly or GOLLY_PATTERNS"]
fn every_file_matches_bgolly_on_each_engine_or_is_refused_by_name() {
    let names = [
        "multi-state",
        "unknown rule name",
        "one-dimensional",
        "Klein",
        "cross-surface",
        "sphere",
        "tube",
        "shifted",
        "zip",
        "MCell's game",
        "Generations",
    ];
    let (folder, mut compared) = (tempfile::tempdir().unwrap(), 0);
    for path in files(collection()).into_iter().filter(|path| path.extension().unwrap() != "lua") {
        let pattern = match load(&path) {
            Ok(pattern) => pattern,
            Err(error) => {
                assert!(
                    names.iter().any(|name| error.to_string().contains(name)),
                    "{path:?}: {error}"
                );
                continue;
            }
        };
        let (engines, generations) = match (pattern.edges(), pattern.rule().radius()) {
            // On tiles these take gigabytes, and minutes unless the tests are run with `--release`.
            (Edges::Open, 1) if cfg!(debug_assertions) && pattern.population() > 50_000_000 => {
                (&["auto", "hashlife"][..], 171)
            }
            // An odd number, so that no engine does it in steps of one size.
            (Edges::Open, 1) => (&["auto", "tiles", "hashlife"][..], 171),
            (_, ..=10) => (&["auto"][..], 64),
            // Golly takes seconds over each generation of these.
            _ => (&["auto"][..], 4),
        };
        let theirs = by_golly(&path, &pattern, generations, folder.path());
        for engine in engines {
            let (path, generations) = (path.to_str().unwrap(), generations.to_string());
            let line = ["run", path, "-n", &generations, "--engine", engine, "-o", "ours.mc"];
            let ran = finish(spawn(folder.path(), &line, ""));
            assert_eq!(ran.status, 0, "{path} on {engine}: {}", ran.err);
            assert_same(
                load(&folder.path().join("ours.mc")).unwrap(),
                theirs.clone(),
                &format!("{path} on {engine}"),
            );
        }
        compared += 1;
    }
    assert!(compared > 190, "only {compared} patterns in {:?}", collection());
}

#[test]
#[ignore = "needs bgolly, from Golly"]
fn golly_opens_what_is_written_as_the_same_thing() {
    let lopsided = |(x, y): (usize, usize)| {
        Rule::from_fn(|block| block[y][x] ^ (block[1][1] & block[1][0] & !block[2][1]))
    };
    let rules = [
        "B36/S23",
        "B2/S013V",
        "B2/S34H",
        "H,1/3,4/2",
        "B2-a3j/S12e3-k4ir",
        "R1,C2,S1,B2,N3",
        "R1,C2,S1,B2,NX",
        "Bosco",
        "V,2/3-7/4-6",
        "R2,C2,S5-9,B6-8,NC",
        "M,2/5-14/",
        "B2a2/S",
        "B03/S23",
        "B01/S3V",
        "B0126/S0238",
    ];
    let rules = rules
        .map(|text| text.parse().unwrap())
        .into_iter()
        .chain([(1, 0), (0, 0), (0, 2)].map(lopsided));
    let folder = tempfile::tempdir().unwrap();
    for (rule, seed) in rules.zip(0..) {
        for edges in [Edges::Open, Edges::Wrap, Edges::Dead] {
            let mut board = Board::new(23 + seed % 2, 22 + seed % 3, Edges::Dead).unwrap();
            board.fill_random(0.4, seed as u64).unwrap();
            let mut start = Pattern::from(board).with_rule(rule.clone()).with_edges(edges).unwrap();
            start = start.with_name("a\n3o!").with_comment("o".repeat(30_000));
            let mut formats = vec![(Format::Rle, "a.rle"), (Format::Life106, "a.lif")];
            formats.extend((rule.radius() == 1).then_some((Format::Macrocell, "a.mc")));
            if edges == Edges::Open {
                start = start.shifted(-40, 7).unwrap();
            }
            // A board has no background to invert, so there only an even generation compares.
            let steps = if edges == Edges::Open { 3 } else { 4 };
            let mut end = start.clone();
            end.step(steps).unwrap();
            for (format, name) in formats {
                let path = folder.path().join(name);
                let warnings = start.write(format, std::fs::File::create(&path).unwrap()).unwrap();
                let is_born_on_0 = rule.radius() == 1 && rule.birth().contains(0);
                let expected = match (format, edges) {
                    _ if is_born_on_0 && rule.survival().contains(8) => "holes",
                    (Format::Macrocell, _) if is_born_on_0 => "does not open macrocell",
                    (_, Edges::Dead) if is_born_on_0 => "differ at the edge",
                    (Format::Macrocell, _) => "upside down",
                    _ => "no warning",
                };
                if let [warning, ..] = &warnings[..] {
                    assert!(warning.to_string().contains(expected), "{rule}: {warning}");
                    continue;
                }
                assert_same(
                    end.clone(),
                    by_golly(&path, &start, steps, folder.path()),
                    &format!("{name}, {rule}, {edges}"),
                );
            }
        }
    }
}

#[test]
#[ignore = "needs bgolly, from Golly"]
fn gliders_print_the_same_in_golly_at_any_pitch() {
    let folder = tempfile::tempdir().unwrap();
    for seed in 0..24 {
        let mut board = Board::new(1 + seed * 7 % 19, 20 - seed % 17, Edges::Dead).unwrap();
        board.fill_random([0.3, 0.7, 1.0][seed % 3], seed as u64).unwrap();
        let more = ["", " -n 1000000", " --then HI", ""][seed / 6];
        let pitch = [4, 4, 5, 5, 7, 11][seed % 6];
        let line =
            format!("back - --as gliders --pitch {pitch} --seed {seed} -o a.rle --json{more}");
        let answer =
            yester_in(folder.path(), &line, &Pattern::from(board).to_rle().unwrap()).json();
        let target: Pattern = answer["target"].as_str().unwrap().parse().unwrap();
        let (path, steps) = (folder.path().join("a.rle"), answer["steps"].as_u64().unwrap());
        assert_same(target.clone(), by_golly(&path, &target, steps, folder.path()), &line);
    }
}
