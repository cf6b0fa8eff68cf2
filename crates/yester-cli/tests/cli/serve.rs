//! The studio's server, over bare HTTP. Its page has tests of its own, in a browser.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::Child;

use serde_json::{Value, json};

use crate::{GLIDER, cells, spawn, yester};

struct Server {
    child: Child,
    host: String,
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

impl Server {
    fn new() -> Self {
        let (mut child, mut url) =
            (spawn(Path::new("."), &["serve", "--port", "0"], ""), String::new());
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut url).unwrap();
        let host = url.trim().strip_prefix("http://").unwrap().trim_end_matches('/').to_owned();
        Self { child, host }
    }

    /// HTTP/1.0, so that the answer comes as it is and ends with the connection.
    fn send(&self, line: &str, headers: &str, body: &[u8]) -> BufReader<TcpStream> {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let length = body.len();
        write!(stream, "{line} HTTP/1.0\r\n{headers}Content-Length: {length}\r\n\r\n").unwrap();
        // The server may refuse it before it has read it all.
        let _ = stream.write_all(body);
        BufReader::new(stream)
    }

    fn begin(&self, route: &str, body: &[u8]) -> BufReader<TcpStream> {
        let headers = format!("Host: {}\r\nContent-Type: application/json\r\n", self.host);
        self.send(&format!("POST /api/{route}"), &headers, body)
    }

    fn post(&self, route: &str, body: Value) -> (u16, String) {
        answer(self.begin(route, body.to_string().as_bytes()))
    }

    /// The last line of a successful answer.
    fn json(&self, route: &str, body: Value) -> Value {
        let (status, text) = self.post(route, body);
        assert_eq!(status, 200, "{text}");
        serde_json::from_str(text.lines().last().unwrap()).unwrap()
    }

    fn timeline(&self, start: &str) -> Value {
        self.json("restore", json!({"start": start, "steps": 0}))["timeline"].take()
    }
}

fn answer(mut stream: impl Read) -> (u16, String) {
    let mut bytes = Vec::new();
    // A refusal may end in a reset.
    let _ = stream.read_to_end(&mut bytes);
    let text = String::from_utf8_lossy(&bytes);
    (text[9..12].parse().unwrap(), text.split_once("\r\n\r\n").unwrap().1.to_owned())
}

fn fields(object: &Value) -> String {
    object.as_object().unwrap().keys().cloned().collect::<Vec<_>>().join(" ")
}

#[test]
fn only_its_own_page_on_loopback_is_answered() {
    let server = Server::new();
    let port = server.host.strip_prefix("127.0.0.1:").unwrap();
    for (headers, status) in [
        ("Host: 127.0.0.1:PORT", 200),
        ("Host: localhost:PORT\r\nOrigin: http://localhost:PORT", 200),
        ("Accept: */*", 403),
        ("Host: example.test:PORT", 403),
        ("Host: localhost.example.test:PORT", 403),
        ("Host: localhost:PORT@example.test", 403),
        ("Host: localhost:PORT\r\nHost: example.test", 403),
        ("Host: localhost:PORT\r\nOrigin: http://example.test", 403),
        ("Host: localhost:PORT\r\nOrigin: http://localhost:1", 403),
        ("Host: localhost:PORT\r\nOrigin: null", 403),
    ] {
        let headers = headers.replace("PORT", port) + "\r\n";
        for line in ["GET /", "POST /api/open"] {
            assert_eq!(answer(server.send(line, &headers, b"3o!")).0, status, "{line} {headers}");
        }
    }
    yester(&format!("serve --port {port}"), "").assert_fails(1, port);
}

#[test]
fn every_file_of_the_page_is_built_in_and_no_other_is_read() {
    let server = Server::new();
    let get = |path: &str| answer(server.send(&format!("GET {path}"), "Host: localhost\r\n", b""));
    let mut paths = vec![Path::new("studio").to_owned()];
    while let Some(path) = paths.pop() {
        match path.read_dir() {
            Ok(files) => paths.extend(files.map(|file| file.unwrap().path())),
            Err(_) => {
                let address = path.to_str().unwrap()["studio".len()..].replace('\\', "/");
                assert_eq!(get(&address), (200, std::fs::read_to_string(path).unwrap()));
            }
        }
    }
    for path in ["/Cargo.toml", "/../Cargo.toml", "/%2e%2e/Cargo.toml", "/studio/main.js"] {
        assert_eq!(get(path).0, 404);
    }
    let (status, why) = server.post("text", json!({"text": "A", "font": "./Cargo.toml"}));
    assert!(status == 400 && why.contains("unifont"), "{why}");
}

#[test]
fn bad_requests_are_refused_with_their_cause() {
    let server = Server::new();
    let timeline = server.timeline(GLIDER);
    let window = json!({"position": [0, 0], "width": 8000, "height": 8000, "scale": 1});
    for (route, mut body, status, cause) in [
        ("back", json!({"reach": "step", "solver": "true"}), 422, "unknown field `solver`"),
        ("back", json!({"reach": "step", "time": 1e300}), 400, "3600"),
        ("frame", json!({"generation": -1}), 400, "from 0"),
        ("frame", json!({"generation": 0, "window": window}), 400, "2^24"),
        ("edit", json!({"generation": 0, "size": [5000, 5000]}), 413, "2^24"),
        ("edit", json!({"generation": 0, "live": [[i64::MIN, 0]]}), 413, "2^60"),
        ("edit", json!({"generation": 0, "rule": " ".repeat(1 << 20)}), 413, "limit"),
        ("download", json!({"generation": 0, "format": "../a.rle"}), 400, "extension"),
        ("command", json!({"generation": 0, "format": "gif", "colours": "$(a)"}), 400, "$(a)"),
    ] {
        body["timeline"] = timeline.clone();
        let refusal = server.post(route, body);
        assert!(refusal.0 == status && refusal.1.contains(cause), "{route}: {refusal:?}");
    }
    assert_eq!(server.post("frame", json!({"timeline": "0", "generation": 0})).0, 410);
    assert_eq!(server.post("map", json!({"size": [1 << 20, 200]})).0, 413);
    assert_eq!(answer(server.begin("open", b"x = 1, y = 1, rule = B3/S23:T9000,9000\no!")).0, 413);
    assert_eq!(answer(server.begin("open", &vec![b' '; (32 << 20) + 1])).0, 413);
}

#[test]
fn a_search_ends_when_it_is_stopped_or_no_one_listens() {
    let server = Server::new();
    let word = server.json("text", json!({"text": "HELLO"}));
    let question = json!({"timeline": word["timeline"], "reach": "deepest", "time": 3600});
    let begin = || {
        let mut lines = server.begin("back", question.to_string().as_bytes()).lines();
        let line = lines.find(|line| line.as_ref().unwrap().contains("steps")).unwrap().unwrap();
        (serde_json::from_str::<Value>(&line).unwrap()["search"].take(), lines)
    };
    let ((stopped, lines), abandoned) = (begin(), begin());
    let quick = || server.post("back", json!({"timeline": word["timeline"], "reach": "step"})).0;
    assert_eq!(quick(), 429);
    drop(abandoned);
    assert!(crate::eventually(|| quick() == 200));

    let best = server.json("stop", json!({"search": stopped}));
    assert_eq!(lines.last().unwrap().unwrap(), best.to_string());
    let end = yester(&format!("run - -n {}", best["steps"]), best["start"].as_str().unwrap());
    assert_eq!(cells(&end.out), cells(word["start"].as_str().unwrap()));
}

/// Fields may be added, and none may go.
#[test]
fn the_answers_have_the_promised_fields() {
    let (server, made) = (Server::new(), "timeline start steps name rule edges");
    let (glider, lone) = (server.timeline(GLIDER), server.timeline("[[1]]"));
    for (route, body, expected) in [
        ("text", json!({"text": "A"}), "MADE command warnings"),
        ("random", json!({"size": [9, 9], "density": 0.5}), "MADE command warnings"),
        (
            "map",
            json!({"size": [30, 20]}),
            "MADE command warnings fill generations floor regions distance entrance exit hexagonal",
        ),
        ("edit", json!({"timeline": glider, "generation": 1}), "MADE warnings"),
        (
            "back",
            json!({"timeline": glider, "reach": "step"}),
            "MADE status message search seconds",
        ),
        (
            "back",
            json!({"timeline": lone, "reach": "step"}),
            "generation blame_at status message search seconds",
        ),
        (
            "frame",
            json!({"timeline": glider, "generation": 1}),
            "population position width height background lean",
        ),
        (
            "qr",
            json!({"text": "A", "as": "gliders"}),
            "MADE command scene status message search seconds",
        ),
        (
            "back",
            json!({"timeline": glider, "as": "still-life", "time": 0.001}),
            "MADE options scene likeness poor status message search seconds",
        ),
        ("share", json!({"timeline": glider, "title": ""}), "link"),
        ("command", json!({"timeline": glider, "generation": 1, "format": "gif"}), "command input"),
        (
            "rule",
            json!({"rule": "Life"}),
            "rule neighbourhood radius neighbours birth survival totalistic notations picture lean warnings",
        ),
    ] {
        assert_eq!(fields(&server.json(route, body)), expected.replace("MADE", made));
    }
    assert_eq!(fields(&server.json("classics", json!({}))[0]), "name title rle");
}

#[test]
fn a_seed_may_be_a_word_and_an_odd_rule_is_pointed_out() {
    let server = Server::new();
    for seed in [json!(-7), json!("-7"), json!("two words")] {
        let map = server.json("map", json!({"size": [30, 20], "seed": seed}));
        let typed = seed.as_str().map_or(seed.to_string(), str::to_owned);
        let arguments = ["map", "--size", "30x20", "--seed", &typed];
        let printed = crate::finish(spawn(Path::new("."), &arguments, "")).out;
        assert_eq!(cells(map["start"].as_str().unwrap()), cells(&printed));
    }
    for (route, mut body) in [
        ("rule", json!({})),
        ("text", json!({"text": "A"})),
        ("random", json!({"size": [9, 9], "density": 0.5})),
        ("edit", json!({"timeline": server.timeline(GLIDER), "generation": 0})),
    ] {
        body["rule"] = "4-/5-".into();
        assert!(server.json(route, body)["warnings"].to_string().contains("M,1/4-/5-"), "{route}");
    }
}

#[test]
fn a_long_animation_skips_generations_even_if_it_has_a_past() {
    let server = Server::new();
    let blinker = server.json("restore", json!({"start": "3o!", "steps": 2}));
    let order = json!({"timeline": blinker["timeline"], "generation": 20_000, "format": "gif"});
    assert!(server.post("download", order.clone()).1.starts_with("GIF89a"));
    assert!(server.json("command", order)["command"].as_str().unwrap().contains("--every 21"));
}

#[test]
fn a_pattern_too_large_for_rle_keeps_its_place() {
    let server = Server::new();
    let flood = server.timeline("#CXRLE Pos=7,-3\nx = 1, y = 1, rule = B12345678/S012345678\no!");
    let later = server.json("edit", json!({"timeline": flood, "generation": 1 << 30}));
    assert!(later["start"].as_str().unwrap().starts_with("[M2]"));
    let frame = server.json("frame", json!({"timeline": later["timeline"], "generation": 0}));
    assert_eq!(frame["position"], json!([7 - (1 << 30), -3 - (1 << 30)]));
}

#[test]
fn long_jumps_leave_room_for_other_requests() {
    let server = Server::new();
    let soup = server.json("random", json!({"size": [256, 256], "density": 0.3, "rule": "Seeds"}));
    let frame = |generation: u64| json!({"timeline": soup["timeline"], "generation": generation});
    let (sender, statuses) = std::sync::mpsc::channel();
    for _ in 0..5 {
        let (mut jump, sender) =
            (server.begin("frame", frame(1 << 50).to_string().as_bytes()), sender.clone());
        std::thread::spawn(move || {
            let mut line = String::new();
            jump.read_line(&mut line).ok().and_then(|_| sender.send(line).ok())
        });
    }
    assert!(statuses.recv().unwrap().contains("429"));
    assert!(crate::eventually(|| server.post("frame", frame(1)).0 == 200));
    assert!(statuses.try_recv().is_err());
}

#[test]
fn unread_downloads_do_not_pile_up() {
    let server = Server::new();
    let board = server.timeline("x = 1, y = 1, rule = B3/S23:T4096,4096\no!");
    let window = json!({"position": [0, 0], "width": 4096, "height": 4096, "scale": 1});
    let frame = json!({"timeline": board, "generation": 0, "window": window}).to_string();
    let begin = || {
        let (mut unread, mut line) = (server.begin("frame", frame.as_bytes()), String::new());
        unread.read_line(&mut line).unwrap();
        line.contains("200").then_some(unread)
    };
    // Each is 16 MB.
    let unread: Vec<_> = std::iter::from_fn(begin).take(20).collect();
    assert_eq!(unread.len(), 16);
    drop(unread);
    assert!(crate::eventually(|| begin().is_some()));
}

#[test]
fn a_download_can_tell_its_progress_before_its_file() {
    let server = Server::new();
    let mut order = json!({"timeline": server.timeline(GLIDER), "generation": 9, "format": "gif"});
    let (file, text) = (
        server.post("download", order.clone()).1,
        server.post("download?progress", order.clone()).1,
    );
    let lines = text.strip_suffix(&file).unwrap();
    assert!(lines.ends_with("{\"status\":\"done\",\"warnings\":[]}\n"), "{lines}");
    assert!(lines.lines().rev().skip(1).all(|line| line.contains("\"total\":10")), "{lines}");
    order["timeline"] = "0".into();
    assert_eq!(server.json("download?progress", order)["code"], 410);
}
