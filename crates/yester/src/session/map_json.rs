//! A map, as every front end describes it.

use std::io::{BufWriter, Write};

use serde_json::{Value, json};

use super::json_integer;
use crate::json_stream::{list, open_object};
use crate::{Format, Layer, Map, Result};

/// JSON describes no more regions than this, since an unconnected map may have millions.
const MAX_LISTED_REGIONS: usize = 1000;

/// Writes what `yester map --json` says of a map: with `has_cells` its layers too, as rows, and the
/// `seconds` that it took, if they are given. Fails if the writer does.
pub fn write_map_json(
    map: &Map,
    has_cells: bool,
    seconds: Option<f64>,
    writer: &mut dyn Write,
) -> Result<()> {
    let (mut object, mut out) = (facts(map), BufWriter::new(writer));
    if let Some(seconds) = seconds {
        object["seconds"] = seconds.into();
    }
    if map.has(Layer::Terrain) {
        object["terrain_names"] = map.terrain_names().into();
    }
    open_object(&mut out, &object)?;
    if let Some(spawns) = map.spawns() {
        write!(out, r#","spawns":"#)?;
        list(&mut out, spawns, |out, (x, y)| write!(out, "[{x},{y}]"))?;
    }
    if let Some(outlines) = map.outlines() {
        write!(out, r#","outlines":"#)?;
        list(&mut out, outlines, |out, it| list(out, it, |out, (x, y)| write!(out, "[{x},{y}]")))?;
    }
    for &layer in Layer::ALL.iter().filter(|&&it| has_cells && map.has(it)) {
        let name = if layer == Layer::Walls { "cells".into() } else { layer.to_string() };
        write!(out, r#","{}":"#, name.replace('-', "_"))?;
        map.write_layer(layer, Format::Rows, &mut out)?;
    }
    writeln!(out, "}}")?;
    Ok(out.flush()?)
}

fn facts(map: &Map) -> Value {
    let passes = map.passes().iter();
    let passes =
        passes.map(|(rule, count)| json!({"rule": rule.to_string(), "generations": count}));
    let regions = map.regions().iter().take(MAX_LISTED_REGIONS).map(|region| {
        let (cells, first, position, size) =
            (region.cells, region.first, region.position, region.size);
        json!({"cells": cells, "first": first, "position": position, "size": size})
    });
    json!({
        "preset": map.preset().to_string(),
        "rule": map.passes()[0].0.to_string(),
        "passes": passes.collect::<Vec<_>>(),
        "fill": map.fill(),
        "seed": json_integer(map.seed()),
        "width": map.width(),
        "height": map.height(),
        "position": [json_integer(map.position().0), json_integer(map.position().1)],
        "hexagonal": map.is_hexagonal(),
        "floor": map.floor(),
        "regions": map.regions().len(),
        "largest_regions": regions.collect::<Vec<_>>(),
        "entrance": map.entrance(),
        "exit": map.exit(),
        "roomy_entrance": map.roomy_entrance(),
        "roomy_exit": map.roomy_exit(),
        "distance": map.distance(),
    })
}
