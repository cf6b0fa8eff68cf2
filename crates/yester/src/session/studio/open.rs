//! A timeline from a file's bytes, from what a page has kept, or from chance.

use serde::Deserialize;
use serde_json::{Value, json};

use super::cache::check_size;
use super::command::{self, option};
use super::seed::Seed;
use super::{Result, Studio, rule_or_life, with_warnings};
use crate::session::{History, soup};
use crate::{Classic, Edges, Loaded, Reader};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RestoreRequest {
    start: String,
    steps: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SoupRequest {
    size: (usize, usize),
    density: f64,
    #[serde(default)]
    seed: Seed,
    rule: Option<String>,
    edges: Option<String>,
}

impl Studio {
    pub(super) fn open(&self, file: &[u8]) -> Result<Value> {
        let Loaded { pattern, warnings, .. } = Reader::new().decided().read(file)?;
        // The page neither shows marks nor keeps them through an edit.
        let pattern = pattern.without_marks();
        Ok(with_warnings(self.timelines.add(pattern.into())?, &warnings))
    }

    pub(super) fn restore(&self, request: RestoreRequest) -> Result<Value> {
        let start = Reader::new().decided().read(request.start.as_bytes())?.pattern;
        self.timelines.add(History::new(start, request.steps))
    }

    pub(super) fn random(&self, request: SoupRequest) -> Result<Value> {
        check_size(request.size)?;
        let (rule, warnings) = rule_or_life(request.rule.as_deref())?;
        let edges: Option<Edges> = request.edges.as_deref().map(str::parse).transpose()?;
        let options = [
            option("--random", format!("{}x{}", request.size.0, request.size.1)),
            option("--density", request.density),
            option("--seed", &request.seed.text),
            command::rule(&rule),
            edges.map_or(Vec::new(), |edges| option("--edges", edges)),
            option("-n", 0),
        ];
        let soup = soup(request.size, request.density, request.seed.value)?.with_rule(rule);
        let soup = edges.into_iter().try_fold(soup, crate::Pattern::with_edges)?;
        self.add_made(soup, command::yester("run", options), &warnings)
    }
}

/// The classic patterns, as files to open.
pub(super) fn classics() -> Value {
    let entry = |it: &Classic| json!({"name": it.name(), "title": it.title(), "rle": it.rle()});
    Classic::ALL.iter().map(entry).collect()
}
