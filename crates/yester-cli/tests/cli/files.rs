use std::fs;

use yester::Format::*;

use crate::{GLIDER, cells, file_names, yester_in};

#[test]
fn the_extension_picks_the_format() {
    let folder = tempfile::tempdir().unwrap();
    let line = "run - -n 0 -o a.rle -o a.cells -o a.json -o a.lif -o a.csv -o a.tsv -o a.npy -o a.pbm.gz -o a.png -o a.gif";
    assert_eq!(yester_in(folder.path(), line, GLIDER).out, "");
    let read = |name| fs::read(folder.path().join(name)).unwrap();
    for (name, format) in [
        ("a.rle", Rle),
        ("a.cells", Plaintext),
        ("a.json", Rows),
        ("a.lif", Life106),
        ("a.csv", Csv),
        ("a.tsv", Tsv),
        ("a.npy", Npy),
        ("a.pbm.gz", Pbm),
    ] {
        let loaded = yester::Reader::new().read(&read(name)).unwrap();
        assert_eq!((loaded.pattern.cells().collect(), loaded.format), (cells(GLIDER), format));
    }
    assert!(read("a.png").starts_with(b"\x89PNG") && read("a.gif").starts_with(b"GIF89a"));
}

#[test]
fn a_failure_leaves_every_file_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old.rle"), "kept").unwrap();
    yester_in(folder.path(), "run - -n 0 -o old.rle -o big.png --cell-size 256", "o9999bo!")
        .assert_fails(2, "limit");
    assert_eq!(fs::read_to_string(folder.path().join("old.rle")).unwrap(), "kept");
    assert_eq!(file_names(folder.path()), ["old.rle"]);
}

#[test]
fn the_output_may_be_the_input() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.rle"), GLIDER).unwrap();
    assert_eq!(yester_in(folder.path(), "run a.rle -n 4 -o a.rle", "").status, 0);
    let moved: Vec<_> = cells(GLIDER).iter().map(|(x, y)| (x + 1, y + 1)).collect();
    assert_eq!(cells(&fs::read_to_string(folder.path().join("a.rle")).unwrap()), moved);
}

#[cfg(unix)]
#[test]
fn a_disk_that_fills_in_mid_write_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["a.rle", "a.npy", "a.mc.gz", "a.png", "a.gif"] {
        fs::write(folder.path().join(name), "kept").unwrap();
        let line = format!("run --random 400x400 -o {name}");
        crate::limited(folder.path(), "-f 4", &line, "").assert_fails(1, name);
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), "kept");
        assert_eq!(file_names(folder.path()), [name]);
        fs::remove_file(folder.path().join(name)).unwrap();
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut child = crate::spawn(".".as_ref(), &crate::words("run --random 2000x2000"), "");
    drop(child.stdout.take());
    let ran = crate::finish(child);
    assert_eq!((ran.status, ran.err), (0, String::new()));
}

#[cfg(unix)]
mod ctrl_c {
    use std::path::Path;
    use std::process::Command;
    use std::time::Duration;

    use crate::{Ran, file_names, finish, spawn, words, yester_in};

    /// More than a pipe holds, so that the program is running by the time it has all been sent.
    fn padded(pattern: &str) -> String {
        format!("{pattern}{}", "\n".repeat(1 << 18))
    }

    fn interrupt(folder: &Path, line: &str, input: &str) -> Ran {
        let child = spawn(folder, &words(line), &padded(input));
        std::thread::sleep(Duration::from_secs(2));
        let kill = format!("kill -INT {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        finish(child)
    }

    #[test]
    fn a_search_for_the_deepest_start_keeps_what_it_has() {
        let (folder, target) = (tempfile::tempdir().unwrap(), "o3bo$o3bo$5o$o3bo$o3bob5o!");
        let ran = interrupt(folder.path(), "back - --time 600 -o start.rle --json", target);
        assert_eq!(ran.status, 130);
        let line = format!("run start.rle -n {}", ran.json()["steps"]);
        assert_eq!(crate::cells(&yester_in(folder.path(), &line, "").out), crate::cells(target));
    }

    #[test]
    fn other_work_writes_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let ran = interrupt(
            folder.path(),
            "run - -n 2^60 --rule B2/S:T999,999 -o end.rle",
            "2o2bo$obo$b3o!",
        );
        assert_eq!(ran.status, 130);
        assert!(file_names(folder.path()).is_empty());
    }
}
