//! A rule, described.

use serde_json::{Value, json};
use yester::{Notation, Rule};

pub(crate) fn notations(rule: &Rule) -> impl Iterator<Item = (Notation, String)> {
    Notation::ALL.iter().filter_map(|&notation| Some((notation, rule.to_notation(notation)?)))
}

pub(crate) fn as_json(rule: &Rule) -> Value {
    json!({
        "rule": rule.to_string(),
        "neighbourhood": rule.neighbourhood().to_string(),
        "radius": rule.radius(),
        "neighbours": rule.neighbours(),
        "birth": rule.birth().iter().collect::<Value>(),
        "survival": rule.survival().iter().collect::<Value>(),
        "totalistic": rule.is_totalistic(),
        "notations": notations(rule).map(|(name, text)| (name.to_string(), text)).collect::<Value>(),
    })
}
