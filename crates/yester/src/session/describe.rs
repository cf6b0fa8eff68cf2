//! Numbers and rules, as every front end shows them.

use serde_json::{Value, json};

use crate::{Notation, Rule};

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
