//! Numbers and rules, as every front end shows them.

use serde_json::{Value, json};

use crate::{Map, Notation, Rule};

/// The widest neighbourhood that fits 80 columns at two characters a cell.
const LARGEST_DRAWN_RADIUS: u32 = 19;

/// An integer for JSON. Past 2^53, where JavaScript would round it, it is a string.
pub fn json_integer(value: impl TryInto<i64> + ToString + Copy) -> Value {
    let exact = value.try_into().ok().filter(|value| value.unsigned_abs() <= 1 << 53);
    exact.map_or_else(|| value.to_string().into(), Value::from)
}

/// A rule's parts, and its text in each notation that can express it.
pub fn rule_json(rule: &Rule) -> Value {
    let notations = Notation::ALL
        .iter()
        .filter_map(|&notation| Some((notation.to_string(), rule.to_notation(notation)?)));
    json!({
        "rule": rule.to_string(),
        "neighbourhood": rule.neighbourhood().to_string(),
        "radius": rule.radius(),
        "neighbours": rule.neighbours(),
        "birth": rule.birth().iter().collect::<Value>(),
        "survival": rule.survival().iter().collect::<Value>(),
        "totalistic": rule.is_totalistic(),
        "notations": notations.collect::<Value>(),
    })
}

/// A picture of a rule's neighbourhood: `o` is the cell, `#` a neighbour and `.` neither. A radius
/// past 19 is drawn at 19.
pub fn neighbourhood_rows(rule: &Rule) -> Vec<String> {
    let radius = rule.radius().min(LARGEST_DRAWN_RADIUS);
    let mark = |(dx, dy)| match (dx, dy) {
        (0, 0) => 'o',
        _ if rule.neighbourhood().contains(radius, dx, dy) => '#',
        _ => '.',
    };
    let offsets = -i64::from(radius)..=i64::from(radius);
    offsets.clone().map(|dy| offsets.clone().map(|dx| mark((dx, dy))).collect()).collect()
}

/// JSON describes no more regions than this, since an unconnected map may have millions.
const MAX_LISTED_REGIONS: usize = 1000;

/// What `yester map --json` says of a map.
pub fn map_json(map: &Map) -> Value {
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
        "distance": map.distance(),
    })
}
