//! A census of soups as JSON.

use serde_json::{Value, json};

use super::json_integer;
use crate::{AshObject, Result, SoupCensus, Soups, Unsettled};

/// The object that `yester census --json` prints, for a census of these soups that took so many seconds.
pub fn census_json(soups: &Soups, census: &SoupCensus, seconds: f64) -> Result<Value> {
    let object = |AshObject { apgcode, count, soup }: &AshObject| {
        let rle = soups.soup(*soup)?.to_rle()?;
        Ok(
            json!({ "apgcode": apgcode, "count": count, "soup": rle, "number": json_integer(*soup) }),
        )
    };
    let unsettled = |&Unsettled { soup, generation, population }: &Unsettled| {
        let (rle, number) = (soups.soup(soup)?.to_rle()?, json_integer(soup));
        Ok(
            json!({ "soup": rle, "number": number, "generation": generation, "population": population }),
        )
    };
    Ok(json!({
        "rule": soups.rule.to_string(),
        "seed": json_integer(soups.seed),
        "soups": census.soups,
        "seconds": seconds,
        "objects": census.objects.iter().map(object).collect::<Result<Value>>()?,
        "unsettled": census.unsettled.iter().map(unsettled).collect::<Result<Value>>()?,
        "max_generations": soups.max_generations,
        "max_population": soups.max_population(),
        "exploding": census.is_exploding,
    }))
}
