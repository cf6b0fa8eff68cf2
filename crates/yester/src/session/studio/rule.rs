//! A rule, from its text or from its parts, described for the editor.

use serde::Deserialize;
use serde_json::Value;

use super::{Result, invalid, with_warnings};
use crate::session::{neighbourhood_rows, rule_json};
use crate::{Neighbourhood, Rule};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RuleRequest {
    rule: Option<String>,
    neighbourhood: Option<String>,
    radius: Option<u32>,
    birth: Option<Vec<u32>>,
    survival: Option<Vec<u32>>,
}

/// Describes a rule, as [`rule_json`] does, with a `picture` of its neighbourhood.
pub(super) fn describe(request: RuleRequest) -> Result<Value> {
    let (rule, warnings) = match request {
        RuleRequest {
            rule: Some(text),
            neighbourhood: None,
            radius: None,
            birth: None,
            survival: None,
        } => Rule::parse_with_warnings(&text)?,
        RuleRequest {
            rule: None,
            neighbourhood: Some(shape),
            radius: Some(radius),
            birth: Some(birth),
            survival: Some(survival),
        } => (counting_rule(shape.parse()?, radius, birth, survival)?, Vec::new()),
        _ => {
            let why = "give either rule, or neighbourhood, radius, birth and survival";
            return Err(invalid(why));
        }
    };
    let mut object = rule_json(&rule);
    object["picture"] = neighbourhood_rows(&rule).into();
    object["lean"] = rule.neighbourhood().lean().into();
    Ok(with_warnings(object, &warnings))
}

/// Leaves out counts above the size of the neighbourhood, which the user may just have shrunk.
fn counting_rule(
    shape: Neighbourhood,
    radius: u32,
    birth: Vec<u32>,
    survival: Vec<u32>,
) -> Result<Rule> {
    let most = Rule::new(shape, radius, [1], [])?.neighbours();
    let reachable = |counts: Vec<u32>| counts.into_iter().filter(move |&count| count <= most);
    Ok(Rule::new(shape, radius, reachable(birth), reachable(survival))?)
}
