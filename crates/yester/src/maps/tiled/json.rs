//! A Tiled map as JSON.
//!
//! Tiles and corners are written one at a time, since as `Value`s each would take 32 bytes or more.

use std::io::{self, BufWriter, Write};

use serde_json::{Value, json};

use super::document::{Document, Fields, Object, Tileset, wang_set};
use crate::json_stream::{list, object_with};

pub(super) fn write(document: &Document<'_>, writer: &mut dyn Write) -> io::Result<()> {
    let tilesets: Value = document.tilesets.iter().map(tileset).collect();
    let map = json!({"type": "map", "infinite": false, "tilesets": tilesets});
    let mut out = BufWriter::new(writer);
    object_with(&mut out, &joined(document.header(), map), "layers", &mut |out| {
        out.write_all(b"[")?;
        for it in &document.tile_layers {
            let fields = layer("tilelayer", it.fields.clone(), it.is_visible);
            object_with(out, &fields, "data", &mut |out| {
                let cells = document.map.walls.grid.rect().cells();
                list(out, cells, |out, (x, y)| write!(out, "{}", document.tile_at(it, x, y)))
            })?;
            out.write_all(b",")?;
        }
        for (at, (fields, objects)) in document.object_layers().enumerate() {
            out.write_all(if at > 0 { b"," } else { b"" })?;
            object_with(out, &layer("objectgroup", fields, true), "objects", &mut |out| {
                list(out, objects.clone(), |out, number| object(out, document.object(number)))
            })?;
        }
        out.write_all(b"]")
    })?;
    writeln!(out)?;
    out.flush()
}

fn tileset(set: &Tileset) -> Value {
    let tiles: Value = set.tiles.iter().map(|it| joined(it.clone(), json!({}))).collect();
    let (width, height) = set.image_size;
    let mut own =
        json!({"image": set.image, "imagewidth": width, "imageheight": height, "tiles": tiles});
    if !set.wang_ids.is_empty() {
        let tiles = set.wang_ids.iter().enumerate();
        let tiles: Value =
            tiles.map(|(tile, id)| json!({"tileid": tile, "wangid": id[..]})).collect();
        let [fields, colour] = wang_set();
        let parts = json!({"colors": [joined(colour, json!({}))], "wangtiles": tiles});
        own["wangsets"] = vec![joined(fields, parts)].into();
    }
    joined(set.fields.clone(), own)
}

fn layer(kind: &str, fields: Fields, is_visible: bool) -> Value {
    joined(fields, json!({"type": kind, "x": 0, "y": 0, "opacity": 1, "visible": is_visible}))
}

fn object(out: &mut dyn Write, Object { fields, corners }: Object) -> io::Result<()> {
    let fields = joined(fields, json!({"width": 0, "height": 0, "rotation": 0, "visible": true}));
    match corners {
        None => object_with(out, &fields, "point", &mut |out| out.write_all(b"true")),
        Some(corners) => object_with(out, &fields, "polygon", &mut |out| {
            list(out, &corners, |out, (x, y)| write!(out, r#"{{"x":{x},"y":{y}}}"#))
        }),
    }
}

/// An object with the fields that both formats have, and those that only JSON has.
fn joined(shared: Fields, mut own: Value) -> Value {
    shared.into_iter().for_each(|(name, value)| own[name] = value);
    own
}
