//! One glider in every text format, as other programs save it.

use crate::testing::cells;
use crate::{Format, Reader};

const GLIDERS: [(Format, &str); 27] = [
    (Format::Rle, "#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n"),
    (Format::Rle, "bo$2bo$3o! and a remark"),
    (Format::Rle, "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!"),
    (Format::Plaintext, "!Name: Glider, a ship\n.O\n..O\nOOO\n"),
    (Format::Plaintext, ".O\n..O\nOOO\n! a remark"),
    (Format::Rows, "[[0, 1, 0],\n [0, 0, 1],\n [1, 1, 1]]\n"),
    (Format::Rows, "board = np.array([[0 1 0]\n [0 0 1]\n [1 1 1]], shape=(3, 3), dtype=uint8);"),
    (Format::Rows, "# a glider\n((False, True, False), (0., 0e0, 1.), ('1', \"1\", true),)"),
    (Format::Rows, "const a: number[][] = [[0,1,0], // top\n[0,0,np.int64(1)],[1,1,np.True_]];"),
    (Format::Rows, "['.#.', '..#', '###']"),
    (Format::Rows, "int[][] a = new int[][] {\n {0, 1, 0}, /* top */\n {0, 0, 1},\n {1, 1, 1}\n};"),
    (Format::Rows, "let a = vec![vec![0, 1, 0], vec![0, 0, 1], vec![1, 1, 1]];"),
    (Format::Rows, "{\"size\": [3, 3], \"level\":\n {\"cells\": [[0,1,0], [0,0,1], [1,1,1]]}}"),
    (Format::MCell, "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#D a glider\n#L .A$..A$\n#L 3A"),
    (Format::Dblife, "! a glider\n.O\n2.O\n3O"),
    (Format::Life105, "#Life 1.05\n#N\n#P 1 0\n*\n.*\n#P 0 2\n***"),
    (Format::Life105, "#P 0 0\n.*\n..*\n***"),
    (Format::Life106, "#Life 1.06\n2 2\n1 0\n2 1\n0 2\n1 2\n1 0"),
    (Format::Macrocell, "[M2] (golly 4.2)\n#R B3/S23\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2"),
    (Format::Apgcode, "xq4_456"),
    (Format::AsciiArt, "# a glider\n.#.\n..#\n###"),
    (Format::AsciiArt, "· x ·\n· · x\nx x x"),
    (Format::AsciiArt, "010\n001\n111"),
    (Format::Csv, "0,1,0\n0,0,1\n1,1,1\n"),
    (Format::Csv, "0.0 1.0 0.0\n0.0 0.0 1.0\n1.0 1.0 1.0\n"),
    (Format::Tsv, "FALSE\tTRUE\tFALSE\n0\t0\t1,0\nx\tX\t1\n"),
    (Format::Pbm, "P1\n# a glider\n3 3\n0 1 0\n001111"),
];

fn each_line(text: &str, change: impl Fn(&str) -> String) -> Vec<u8> {
    text.lines().map(|line| change(line) + "\r\n").collect::<String>().into()
}

fn ways_to_save(format: Format, text: &str) -> Vec<Vec<u8>> {
    let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
    let marked = format!("\u{FEFF}{text}");
    let mut ways: Vec<Vec<u8>> = vec![
        text.into(),
        text.replace('\n', "\r").into(),
        text.replace('\n', "\r\r\n").into(),
        text.replace(' ', "\u{A0}").into(),
        text.replace('\n', "\u{200B}\n").into(),
        text.replace('\n', "<br>\n").replace(' ', "&nbsp;").into(),
        format!("\u{FEFF}\n\n{text}\n\n\x1A").into(),
        format!("```rle\n{text}\n```\n").into(),
        format!("Look:\n[code]{text}[/code]\nIt moves.").into(),
        each_line(text, |line| format!("    {line}  ")),
        each_line(text, |line| format!("> > {line}")),
        quoted_printable::encode(each_line(text, |line| format!("{line} "))),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
    ];
    if !matches!(format, Format::Csv | Format::Tsv | Format::AsciiArt) {
        ways.push(each_line(text, |line| format!("\"{}\"", line.replace('"', "\"\""))));
    }
    if format == Format::Rows && !text.starts_with('{') {
        ways.push(text.replace('\'', "’").replace('"', "”").into());
    }
    ways
}

#[test]
fn a_glider_is_the_same_however_it_was_saved() {
    let mut wrong = Vec::new();
    for (format, text) in GLIDERS {
        assert_eq!(Reader::new().read(text.as_bytes()).unwrap().warnings, [], "{text}");
        for bytes in ways_to_save(format, text) {
            let read = Reader::new().read(&bytes).map_err(|error| error.to_string());
            let read = read
                .map(|it| (it.format, cells(&it.pattern), it.pattern.width(), it.pattern.height()));
            if read != Ok((format, vec![(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)], 3, 3)) {
                wrong.push(format!("{:?}: {read:?}", String::from_utf8_lossy(&bytes)));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn bytes_that_are_not_utf8_cost_a_warning_and_never_a_cell() {
    for bytes in [
        &b"#N Caf\xE9\n#R\xE9sum\xE9\nbo$2bo$3o! \xFF"[..],
        b"!Name: Gr\xF6\xDFe\n.O\n..O\nOOO",
        b"# \xC3\xEB\xE0\xE9\xE4\xE5\xF0\n.#.\n..#\n###",
        b"Plan\xE9 \x96 one;;\n0;1;0\n0;0;1\n1;1;1",
        b"{\"name\": \"\xE9\", \"rows\": [[0,1,0],[0,0,1],[1,1,1]]}",
    ] {
        let loaded = Reader::new().read(bytes).unwrap();
        assert_eq!(cells(&loaded.pattern), [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
        assert!(format!("{:?}", loaded.warnings).contains("line 1 has bytes that are not UTF-8"));
    }
    for bytes in [
        &b"\xB7#\xB7\n\xB7\xB7#\n###"[..],
        b"#\xB7#\n...\n###",
        b"x = 3, y = 3\nbo$\xA02bo$3o!",
        b"0,1,0\n0,\xD7,1",
        b"#Life 1.05\n#P\xA0-1\xA00\n**",
        b"#Life 1.06\n#R\xA0B36/S23\n0 0",
        b"b\0o\0$\x003\0o\0!\0",
    ] {
        let error = Reader::new().read(bytes).unwrap_err().to_string();
        assert!(error.contains("save the file as UTF-8"), "{bytes:?}: {error}");
    }
}

#[test]
fn a_post_or_a_spreadsheet_may_surround_rle() {
    for text in [
        "Code: Select all\n\nx = 3, y = 3,\nrule = B36/S23\nbo$2bo$3o!\nNice, no?",
        "#N Glider,,\nx = 3, y = 3, rule = B36/S23\nbo$2bo$,,\n3o!,,",
    ] {
        let pattern = crate::testing::pattern(text);
        assert_eq!((pattern.population(), pattern.rule().to_string()), (5, "B36/S23".into()));
    }
}

#[test]
fn spaces_are_dead_where_nothing_else_is() {
    for text in [" █\n  █\n███", " 1\n  1\n111", "\t x\n\t  x\n\txxx"] {
        assert_eq!(cells(&crate::testing::pattern(text)), [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
    }
}

#[test]
fn marked_cells_are_live_if_odd_with_a_warning() {
    for text in [
        "x = 5, y = 1, rule = LifeHistory\nABCFpA!",
        "[M2]\n#R LifeSuper\n1 0 0 1 2\n1 0 0 3 6\n1 0 0 25 0\n2 1 2 0 0\n2 3 0 0 0\n3 0 4 0 0\n3 5 0 0 0\n4 0 0 6 7",
    ] {
        let loaded = Reader::new().read(text.as_bytes()).unwrap();
        let columns: Vec<_> =
            loaded.pattern.cells().map(|(x, _)| x - loaded.pattern.position().0).collect();
        assert_eq!(columns, [0, 2, 4]);
        let warnings = format!("{:?}", loaded.warnings);
        assert!(warnings.contains("markings") && warnings.contains("wall"), "{warnings}");
    }
}

const MARKED: &str = "#CXRLE Pos=-3,2\nx = 70, y = 4, rule = LifeHistory\n2BA2B$.DBC65.F2$.E2AD!\n";

fn written(pattern: &crate::Pattern, format: crate::Format) -> (String, usize) {
    let mut bytes = Vec::new();
    let warnings = pattern.write(format, &mut bytes).unwrap();
    (String::from_utf8(bytes).unwrap(), warnings.len())
}

#[test]
fn markings_survive_conversions_and_moves() {
    use crate::Format;
    use crate::testing::pattern;

    let with_super = "#CXRLE Pos=0,0\nx = 4, y = 1, rule = B36/S23Super\n2pAXA!\n";
    let on_torus = "x = 3, y = 2, rule = LifeHistory:T3,2\nABC$D!\n";
    for text in [MARKED, with_super, on_torus] {
        assert_eq!(written(&pattern(text), Format::Rle), (text.to_owned(), 0));
        assert_eq!(pattern(&written(&pattern(text), Format::Macrocell).0).to_rle().unwrap(), text);
    }
    let marked = pattern(MARKED);
    let turned = marked.clone().rotated(1).unwrap().shifted(5, 5).unwrap();
    assert_eq!(turned.shifted(-5, -5).unwrap().rotated(3).unwrap().to_rle().unwrap(), MARKED);
    assert!(
        marked.clone().cropped(-2, 3, 2, 3).unwrap().to_rle().unwrap().ends_with("\nDB2$EA!\n")
    );
    assert_eq!(written(&marked, Format::Plaintext).1, 1);

    let mut stepped = [marked.clone(), pattern(on_torus)];
    stepped.iter_mut().for_each(|it| it.step(1).unwrap());
    let replaced = Reader::new().rule(crate::Rule::LIFE).read(MARKED.as_bytes()).unwrap().pattern;
    for plain in stepped.into_iter().chain([
        replaced,
        marked.clone().union(&marked).unwrap(),
        marked.without_marks(),
    ]) {
        assert!(plain.to_rle().unwrap().contains("rule = B3/S23"));
    }
}
