//! A map's layers, in each kind of output.

use std::fs;

use serde_json::{Value, json};
use tempfile::tempdir;
use tiled::{Loader, ObjectShape};
use yester::{Map, MapRecipe, Preset};

use crate::{file_names, yester, yester_in};

const KINDS: &str = "<grass&>:25%,sand:10%,shallows:15%,deep:50%";

fn layered(preset: Preset) -> (String, Map) {
    let layers = format!("--terrain {KINDS} --autotile --distances --smooth --spawns 5");
    let line = format!(
        "map --size 41x23 --preset {preset} --at -9,3 --connect --passage-width 2 {layers}"
    );
    let recipe = MapRecipe::new(41, 23).preset(preset).at(-9, 3).connect(true).passage_width(2);
    let recipe = recipe.terrain(KINDS.parse().unwrap()).autotile(true).distances(true);
    (line, recipe.outlines(2).spawns(5).grow().unwrap())
}

fn rows<T: Into<Value> + Clone>(layer: Option<&[T]>) -> Value {
    layer.unwrap().chunks(41).map(Value::from).collect()
}

#[test]
fn json_has_what_was_asked_for() {
    let (line, map) = layered(Preset::Islands);
    let said = yester(&format!("{line} --cells"), "").json();
    assert_eq!(said["cells"], json!(map.to_rows::<u8>()));
    assert_eq!(said["terrain"], rows(map.terrain()));
    assert_eq!(said["autotile"], rows(map.autotile()));
    assert_eq!(said["wall_distance"], rows(map.wall_distance()));
    assert_eq!(said["entrance_distance"], rows(map.entrance_distance()));
    assert_eq!(said["terrain_names"], json!(map.terrain_names()));
    assert_eq!(said["spawns"], json!(map.spawns()));
    assert_eq!(said["roomy_exit"], json!(map.roomy_exit()));
    let outlines: Vec<Vec<(f32, f32)>> = serde_json::from_value(said["outlines"].clone()).unwrap();
    assert_eq!(outlines, map.outlines().unwrap());

    let said = yester("map --size 3x3 --outlines --json", "").json();
    assert_eq!(said["outlines"], json!([[[1, 1], [2, 1], [2, 2], [1, 2]]]));
    assert!(["cells", "terrain_names", "spawns"].iter().all(|name| said.get(name).is_none()));
}

#[test]
fn files_hold_the_terrain_or_the_layer_that_is_named() {
    let (folder, (line, map)) = (tempdir().unwrap(), layered(Preset::Caves));
    let read = |name: &str| fs::read(folder.path().join(name)).unwrap();
    let files = "-o m.txt -o m.tsv -o m.json -o m.npy -o m.rle -o m.png --cell-size 1";
    let ran = yester_in(folder.path(), &format!("{line} {files}"), "");
    assert!(ran.err.contains("m.rle: this format has two states"), "{}", ran.err);
    let kinds = map.terrain().unwrap();
    for name in ["m.txt", "m.tsv", "m.json"] {
        let digits = read(name).into_iter().filter(u8::is_ascii_digit).map(|it| it - b'0');
        assert_eq!(digits.collect::<Vec<_>>(), kinds, "{name}");
    }
    assert_eq!(
        read("m.npy")[128..],
        kinds.iter().flat_map(|&it| [it, 0, 0, 0]).collect::<Vec<_>>()
    );
    let picture = image::load_from_memory(&read("m.png")).unwrap().into_rgb8();
    let pairs = std::collections::BTreeSet::from_iter(picture.pixels().map(|it| it.0).zip(kinds));
    assert!(pairs.len() == 4 && pairs.iter().map(|it| it.0).is_sorted_by(|a, b| a < b));

    yester_in(folder.path(), "map --size 41x23 --layer autotile -o m.json", "");
    let tiles = MapRecipe::new(41, 23).autotile(true).grow().unwrap();
    assert_eq!(serde_json::from_slice::<Value>(&read("m.json")).unwrap(), rows(tiles.autotile()));
}

#[test]
fn many_kinds_are_drawn_and_only_text_refuses_them() {
    let folder = tempdir().unwrap();
    let kinds: String = (0..250).map(|at| format!("k{at}:0.4%,")).collect();
    let line = format!("map --size 90x60 --spawns 2 --terrain {kinds} -o m.png -o m.tmx");
    yester_in(folder.path(), &format!("{line} -o m.txt"), "").assert_fails(2, "at most 62 kinds");
    assert!(file_names(folder.path()).is_empty());
    assert_eq!(yester_in(folder.path(), &line, "").status, 0);
    let picture = image::open(folder.path().join("m.png")).unwrap().into_rgb8();
    assert!(std::collections::BTreeSet::from_iter(picture.pixels().map(|it| it.0)).len() > 50);
}

#[test]
fn a_tiled_reader_finds_every_layer_and_a_terrain_set_that_fits() {
    for preset in [Preset::Caves, Preset::HexCaves] {
        let (folder, (line, map)) = (tempdir().unwrap(), layered(preset));
        assert_eq!(yester_in(folder.path(), &format!("{line} -o m.tmx -o m.tmj"), "").status, 0);
        let loaded = Loader::new().load_tmx_map(folder.path().join("m.tmx")).unwrap();
        let json: Value =
            serde_json::from_slice(&fs::read(folder.path().join("m.tmj")).unwrap()).unwrap();
        let layers: Vec<_> = loaded.layers().collect();
        let names = ["terrain", "walls", "autotile", "places", "outlines"];
        assert!(layers.iter().map(|it| &it.name).eq(names));
        assert!((0..5).all(|at| json["layers"][at]["name"] == names[at]));

        let template = &loaded.tilesets()[1];
        let picture = image::open(&template.image.as_ref().unwrap().source).unwrap().into_rgb8();
        let (width, height) = (template.tile_width, template.tile_height);
        assert_eq!(picture.dimensions(), (8 * width, template.tilecount / 8 * height));
        let tile = |layer: usize, x, y| layers[layer].as_tile_layer().unwrap().get_tile(x, y);
        for (x, y) in (1..22).flat_map(|y| (1..40).map(move |x| (x, y))) {
            let (at, is_wall) =
                ((y * 41 + x) as usize, |dx: i32| map.is_wall((x + dx).into(), y.into()));
            let kind = tile(0, x, y).unwrap().get_tile().unwrap().user_type.clone();
            assert_eq!(kind, map.terrain_names()[usize::from(map.terrain().unwrap()[at])]);
            assert_eq!(tile(1, x, y).is_some(), is_wall(0));
            let id = tile(2, x, y).map(|it| it.id());
            assert_eq!(id.map_or(-1, |it| it as i8), map.autotile().unwrap()[at]);
            assert_eq!(json["layers"][2]["data"][at], id.map_or(0, |it| it + 6));
            let Some(id) = id else { continue };
            // The terrain set and the picture both show which of its left and right neighbours are wall.
            let wang = template.wang_sets[0].wang_tiles[&id].wang_id.0;
            assert_eq!(
                json["tilesets"][1]["wangsets"][0]["wangtiles"][id as usize]["wangid"],
                json!(wang)
            );
            let right = if map.is_hexagonal() { 1 } else { 2 };
            for (dx, place, column) in [(1, right, width - 1), (-1, right + 4, 0)] {
                let pixel =
                    picture.get_pixel(id % 8 * width + column, id / 8 * height + height / 2);
                assert_eq!((wang[place] == 1, pixel.0[1] < 128), (is_wall(dx), is_wall(dx)));
            }
        }

        let places = layers[3].as_object_layer().unwrap();
        assert_eq!(places.objects().filter(|it| it.name == "spawn").count(), 5);
        assert!(places.objects().any(|it| it.name == "roomy_entrance"));
        let outlines = layers[4].as_object_layer().unwrap();
        assert_eq!(outlines.objects().len(), map.outlines().unwrap().len());
        for (at, (object, outline)) in outlines.objects().zip(map.outlines().unwrap()).enumerate() {
            let ObjectShape::Polygon { points } = &object.shape else { panic!() };
            assert!(points.iter().zip(outline).all(|(a, b)| (a.0 - 16.0 * b.0).abs() < 0.01));
            assert_eq!(
                json["layers"][4]["objects"][at]["polygon"].as_array().unwrap().len(),
                outline.len()
            );
        }
    }
}

#[test]
fn a_world_in_pieces_is_warned_of() {
    let said = |options: &str| yester(&format!("map --size 9x9 --at 0,0 {options}"), "").err;
    assert!(said("--preset maze").contains("'connect' joins them"));
    assert_eq!(
        said("--preset maze --connect")
            + &said("--preset maze --no-connect")
            + &said("--preset caves"),
        ""
    );
}
