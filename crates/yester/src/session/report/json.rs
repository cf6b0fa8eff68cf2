//! A report as JSON.

use serde_json::{Value, json};

use super::{Report, Status};
use crate::Limits;
use crate::session::json_integer;

impl Report {
    /// The object that `yester back --json` or `yester find --json` prints, for a search that took so many seconds.
    pub fn to_json(&self, seconds: f64) -> Value {
        let mut object = json!({
            "status": self.status.to_string(),
            "steps": self.steps,
            "seconds": seconds,
            "rule": self.rule.to_string(),
            "message": self.message,
        });
        let mut add = |name: &str, value: Option<Value>| {
            if let Some(value) = value {
                object[name] = value;
            }
        };
        if let Some(proof) = self.proof.as_ref().filter(|_| self.status == Status::Impossible) {
            let limits = match proof.limits {
                Limits::Unlimited => "none",
                Limits::Margin(_) => "margin",
                Limits::Board { .. } => "board",
                Limits::Box { .. } => "box",
            };
            add("limits", Some(limits.into()));
            add("garden_of_eden", Some(proof.is_garden_of_eden().into()));
        }
        add("deepest", self.is_deepest.map(Value::from));
        add("smallest", self.is_smallest.map(Value::from));
        add("largest", self.is_largest.map(Value::from));
        add("apgcode", self.apgcode.clone().map(Value::from));
        if let Some(start) = &self.start {
            let cell = |&(x, y): &(i64, i64)| json!([json_integer(x), json_integer(y)]);
            let is_near_miss = self.status == Status::Approximate && self.likeness.is_none();
            add("wrong_at", is_near_miss.then(|| self.wrong_at.iter().map(cell).collect()));
            add("wrong_cells", Some(self.wrong_at.len().into()));
            add("population", Some(json_integer(start.population())));
            // A search is limited to far fewer cells than RLE is, so these do not fail.
            add("start", Some(start.to_rle().ok().into()));
            add("target", self.target.as_ref().map(|target| target.to_rle().ok().into()));
        }
        add("likeness", self.likeness.map(Value::from));
        add("start_likeness", self.start_likeness.map(Value::from));
        let rle = |start: &crate::Pattern| Value::from(start.to_rle().ok());
        add("starts", self.rgb_starts.as_ref().map(|starts| starts.iter().map(rle).collect()));
        let generations = self.start.iter().chain(&self.later).map(rle);
        add("generations", (!self.later.is_empty()).then(|| generations.collect()));
        let slide = |(at, target): &(u64, _)| json!({ "generation": at, "target": rle(target) });
        add("slides", self.pitch.map(|_| self.slides.iter().map(slide).collect()));
        add("first_collision", self.first_collision.map(Value::from));
        add("pitch", self.pitch.map(Value::from));
        add("evenness", self.evenness.map(Value::from));
        add("module_size", self.module_size.map(Value::from));
        // A count that gave up at 0 knows nothing.
        let known = |count| count > 0 || self.status != Status::GaveUp;
        add("count", self.count.map(|count| known(count).then(|| json_integer(count)).into()));
        add("blame", self.blame.as_ref().map(|part| part.to_rle().ok().into()));
        add("variables", self.formula_size.map(|size| size.variables.into()));
        add("clauses", self.formula_size.map(|size| size.clauses.into()));
        object
    }
}
