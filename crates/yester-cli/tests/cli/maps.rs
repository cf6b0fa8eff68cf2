use serde_json::{Value, json};
use tempfile::tempdir;
use tiled::{LayerType, Loader, Orientation, StaggerIndex};
use yester::{Edges, MapRecipe, Preset, Reader};

use crate::{file_names, yester, yester_in};

#[test]
fn every_format_holds_the_same_walls() {
    let folder = tempdir().unwrap();
    let files = "-o m.txt -o m.csv -o m.json -o m.rle -o m.npy -o m.png --cell-size 1";
    let said =
        yester_in(folder.path(), &format!("map --size 41x23 --seed 5 {files} --json"), "").json();
    let map = MapRecipe::new(41, 23).seed(5).grow().unwrap();
    for name in file_names(folder.path()) {
        let read = Reader::new().read(&std::fs::read(folder.path().join(&name)).unwrap());
        let board = read.unwrap().pattern.with_edges(Edges::Dead).unwrap().to_board().unwrap();
        assert_eq!(board.to_rows::<u8>(), map.to_rows::<u8>(), "{name}");
    }
    assert_eq!(file_names(folder.path()).len(), 6);
    assert_eq!(std::fs::read_to_string(folder.path().join("m.txt")).unwrap(), map.to_string());
    let fields = ["rule", "seed", "width", "height", "regions", "floor", "entrance", "exit"];
    assert_eq!(
        Value::from_iter(fields.map(|name| said[name].clone())),
        json!(["B5678/S45678", 5, 41, 23, 1, map.floor(), map.entrance(), map.exit()])
    );
}

#[test]
fn the_options_reach_the_recipe() {
    let folder = tempdir().unwrap();
    let room = "#..#\n?..?\n";
    std::fs::write(folder.path().join("room.txt"), room).unwrap();
    let (usual, room) = (|| MapRecipe::new(48, 30), room.parse().unwrap());
    let rule = |text: &str| text.parse::<yester::Rule>().unwrap();
    let lines = [
        ("--seed -2", usual().seed(u64::MAX - 1)),
        ("--seed foobar", usual().seed(0x8594_4171_F739_67E8)),
        ("--preset islands --seed 3", usual().preset(Preset::Islands).seed(3)),
        (
            "--rule B678/S345678 -n 2 --fill 40%",
            usual().rule(rule("B678/S345678")).generations(2).fill(0.4),
        ),
        (
            "--pass 2:B3/S23 --pass 1:B5678/S45678",
            usual().passes([(rule("B3/S23"), 2), (rule("B5678/S45678"), 1)]),
        ),
        (
            "--floor 25-30% --passage-width 2 --border 3",
            usual().floor(0.25..=0.3).passage_width(2).border(3),
        ),
        ("--edges wrap --scale 2", usual().edges(Edges::Wrap).scale(2)),
        (
            "--no-connect --min-region 0 --fill 0.55",
            usual().connected(false).min_region(0).fill(0.55),
        ),
        ("--mask room.txt", usual().mask(&room)),
        ("--at -20,-5 --mask room.txt --mask-at -2,3", usual().at(-20, -5).mask_at(&room, -2, 3)),
    ];
    for (options, recipe) in lines {
        let ran = yester_in(folder.path(), &format!("map --size 48x30 {options} -o m.txt"), "");
        assert_eq!(ran.status, 0, "{options}: {}", ran.err);
        let text = std::fs::read_to_string(folder.path().join("m.txt")).unwrap();
        assert_eq!(text, recipe.grow().unwrap().to_string(), "{options}");
    }
}

#[test]
fn a_tiled_reader_loads_the_map_and_its_tileset() {
    for (preset, at) in [(Preset::Caves, 0), (Preset::HexCaves, 0), (Preset::HexCaves, -3)] {
        let (folder, name) = (tempdir().unwrap(), "<a&\"b'>é");
        let line =
            format!("map --size 31x20 --preset {preset} --at 0,{at} -o {name}.tmx -o {name}.tmj");
        assert_eq!(yester_in(folder.path(), &line, "").status, 0);
        let map = MapRecipe::new(31, 20).preset(preset).at(0, at).grow().unwrap();
        let loaded = Loader::new().load_tmx_map(folder.path().join(format!("{name}.tmx"))).unwrap();
        assert_eq!((loaded.width, loaded.height), (31, 20));
        assert_eq!(loaded.orientation == Orientation::Hexagonal, map.is_hexagonal());
        assert!(!map.is_hexagonal() || (loaded.stagger_index == StaggerIndex::Odd) == (at == 0));

        let image = loaded.tilesets()[0].image.as_ref().unwrap();
        let size = image::image_dimensions(&image.source).unwrap();
        assert_eq!(size, (2 * loaded.tile_width, loaded.tile_height));
        assert_eq!(size, (image.width as u32, image.height as u32));

        let layers: Vec<_> = loaded.layers().map(|layer| layer.layer_type()).collect();
        let [LayerType::Tiles(terrain), LayerType::Objects(places)] = &layers[..] else { panic!() };
        for (x, y) in (0..20).flat_map(|y| (0..31).map(move |x| (x, y))) {
            let kind = terrain.get_tile(x, y).unwrap().get_tile().unwrap().user_type.clone();
            assert_eq!(kind, if map.is_wall(x.into(), y.into()) { "wall" } else { "floor" });
        }
        let pitch = loaded
            .hex_side_length
            .map_or(16, |side| (loaded.tile_height as i64 + i64::from(side)) / 2);
        let places = places
            .objects()
            .map(|it| (it.name.clone(), (it.x as i64 - 1) / 16, it.y as i64 / pitch));
        let ends = [("entrance", map.entrance().unwrap()), ("exit", map.exit().unwrap())];
        assert!(places.eq(ends.map(|(name, (x, y))| (name.to_owned(), x, y))));

        let text = std::fs::read(folder.path().join(format!("{name}.tmj"))).unwrap();
        let json: Value = serde_json::from_slice(&text).unwrap();
        let tiles = map.to_rows::<u8>().concat().into_iter().map(|wall| wall + 1);
        assert_eq!(json["layers"][0]["data"], Value::from_iter(tiles));
        assert_eq!(json["tilesets"][0]["image"], format!("{name}.tileset.png"));
    }
}

#[test]
fn the_picture_shows_walls_floor_and_both_ends() {
    let folder = tempdir().unwrap();
    assert_eq!(yester_in(folder.path(), "map --size 40x25 --cell-size 4 -o m.png", "").status, 0);
    let map = MapRecipe::new(40, 25).grow().unwrap();
    let picture = image::open(folder.path().join("m.png")).unwrap().into_rgb8();
    assert_eq!(picture.dimensions(), (160, 100));
    for (x, y) in (0..25).flat_map(|y| (0..40).map(move |x| (x, y))) {
        let [red, green, blue] = picture.get_pixel(4 * x as u32 + 2, 4 * y as u32 + 2).0;
        match Some((x, y)) {
            place if place == map.entrance() => assert!(green / 2 > red.max(blue)),
            place if place == map.exit() => assert!(red / 2 > green.max(blue)),
            _ => assert_eq!(green < 128, map.is_wall(x, y)),
        }
    }
}

#[test]
fn a_refusal_names_its_cause_and_writes_nothing() {
    let folder = tempdir().unwrap();
    let refused = [
        ("--preset dungeon", "the presets are caves, caverns"),
        ("--floor 50-40%", "expected the least and the most"),
        ("--floor 96-99%", "cannot be in the range"),
        ("--fill 45", "expected a share from 0 to 1"),
        ("--pass B3/S23", "expected generations and a rule"),
        ("--pass 2:B9/S23", "B9/S23"),
        ("--at 5", "expected a column and a row"),
        ("--at 0,0 --passage-width 2", "would not match its neighbours"),
        ("--terrain sand", "a name and a share"),
        ("--layer terrain -o m.csv", "--terrain"),
        ("--spawns 9999", "spawns, not 9999"),
        ("-o m.gif", "the extension picks the format"),
    ];
    for (options, cause) in refused {
        yester_in(folder.path(), &format!("map --size 40x25 -o m.tmx {options}"), "")
            .assert_fails(2, cause);
    }
    assert!(file_names(folder.path()).is_empty());
    yester("map --size 40x25 --mask -", "#.#\n#x#\n").assert_fails(2, "line 2");
    yester("map --size 100000x100000", "").assert_fails(2, "2^28 in all");
}
