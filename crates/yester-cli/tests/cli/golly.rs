//! Every Life pattern in Golly's collection, on each engine, against Golly itself.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;

use yester::{Edges, Pattern, Reader, Rule};

use crate::{finish, spawn};

/// Odd, so that no engine does it in steps of one size.
const GENERATIONS: u64 = 171;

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
    if path.extension().is_some_and(|extension| extension == "gz") {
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

#[test]
#[ignore = "needs Golly: bgolly, and its patterns in /usr/share/golly or GOLLY_PATTERNS"]
fn every_life_pattern_matches_bgolly_on_each_engine() {
    let root = PathBuf::from(
        std::env::var_os("GOLLY_PATTERNS").unwrap_or("/usr/share/golly/Patterns".into()),
    );
    let (folder, mut compared) = (tempfile::tempdir().unwrap(), 0);
    for path in files(root.clone()) {
        let is_life =
            |pattern: &Pattern| *pattern.rule() == Rule::LIFE && pattern.edges() == Edges::Open;
        match load(&path) {
            Ok(pattern) if is_life(&pattern) && path.extension().unwrap() != "png" => compared += 1,
            // Among the Life patterns, only scripts, other rules and other boards may be left out.
            Err(error)
                if path.starts_with(root.join("Life"))
                    || path.starts_with(root.join("HashLife")) =>
            {
                let is_script = ["lua", "py"].iter().any(|kind| path.extension().unwrap() == *kind);
                let is_other =
                    ["History", "Klein", "cross-surface", "sphere", "tube", "shifted", "zip"];
                assert!(
                    is_script || is_other.iter().any(|it| error.to_string().contains(it)),
                    "{path:?}: {error}"
                );
                continue;
            }
            _ => continue,
        }
        let (theirs, last) =
            (folder.path().join("golly.mc"), stated_generation(&path) + GENERATIONS);
        let mut golly = Command::new("bgolly");
        golly
            .args(["-a", "HashLife", "-q", "-q", "-m", &last.to_string(), "-o"])
            .args([&theirs, &path]);
        assert!(golly.output().unwrap().status.success(), "{path:?}");
        let want = load(&theirs).unwrap();
        for engine in ["auto", "tiles", "hashlife"] {
            let (path, generations) = (path.to_str().unwrap(), GENERATIONS.to_string());
            let line = ["run", path, "-n", &generations, "--engine", engine, "-o", "ours.mc"];
            let ran = finish(spawn(folder.path(), &line, ""));
            assert_eq!(ran.status, 0, "{path} on {engine}: {}", ran.err);
            let wrong =
                load(&folder.path().join("ours.mc")).unwrap().symmetric_difference(&want).unwrap();
            assert_eq!(wrong.population(), 0, "{path} on {engine}");
        }
    }
    assert!(compared > 150, "only {compared} patterns in {root:?}");
}
