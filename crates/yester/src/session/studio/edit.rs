//! A new timeline whose generation 0 is a changed generation of another.

use serde::Deserialize;
use serde_json::Value;

use super::cache::check_size;
use super::{Result, Studio, with_warnings};
use crate::session::place;
use crate::{Control, Edges, Pattern, RuleSpec};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct EditRequest {
    timeline: String,
    generation: i64,
    #[serde(default)]
    live: Vec<(i64, i64)>,
    #[serde(default)]
    dead: Vec<(i64, i64)>,
    rule: Option<String>,
    edges: Option<String>,
    size: Option<(usize, usize)>,
}

impl Studio {
    /// Draws on a generation, or changes its rule, edges or size. The result is a new timeline.
    pub(super) fn edit(&self, edit: EditRequest, control: &Control<'_>) -> Result<Value> {
        let entry = self.timelines.get(&edit.timeline)?;
        let spec: Option<RuleSpec> = edit.rule.as_deref().map(str::parse).transpose()?;
        let stated = spec.clone().unwrap_or_default();
        let edges = edit.edges.as_deref().map(str::parse).transpose()?.or(stated.edges);
        let size = edit.size.or(stated.size);
        size.map_or(Ok(()), check_size)?;

        let mut pattern = entry.at(edit.generation, control)?;
        let (live, dead) = (stroke(&pattern, &edit.live)?, stroke(&pattern, &edit.dead)?);
        pattern = live.iter().try_fold(pattern, Pattern::union)?;
        pattern = dead.iter().try_fold(pattern, Pattern::difference)?;
        pattern = spec.into_iter().fold(pattern, |it, spec| it.with_rule(spec.rule));
        let object = self.timelines.add(place(pattern, edges, size)?.into())?;
        Ok(with_warnings(object, &stated.warnings))
    }
}

/// The cells that lie on the pattern's board or plane, if any do.
fn stroke(pattern: &Pattern, cells: &[(i64, i64)]) -> Result<Option<Pattern>> {
    let is_on = |&(x, y): &(i64, i64)| {
        pattern.edges() == Edges::Open
            || (0..pattern.width() as i64).contains(&x) && (0..pattern.height() as i64).contains(&y)
    };
    let stroke = Pattern::from_cells(cells.iter().copied().filter(is_on))?;
    Ok((stroke.population() > 0).then_some(stroke))
}
