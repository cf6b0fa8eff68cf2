//! Maps for games.

use serde::Deserialize;
use wasm_bindgen::prelude::*;
use yester::MapRecipe;
use yester::session::map_json;

use crate::host::{self, control};
use crate::pattern::Pattern;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Options {
    width: usize,
    height: usize,
    preset: Option<String>,
    seed: Option<String>,
    fill: Option<f64>,
    generations: Option<u64>,
    passage_width: Option<u32>,
    at: Option<(i64, i64)>,
}

#[wasm_bindgen]
pub struct Map(yester::Map);

#[wasm_bindgen]
impl Map {
    pub fn grow(options: &str) -> Result<Self, JsError> {
        let Options { width, height, preset, seed, fill, generations, passage_width, at } =
            host::options(options)?;
        let mut recipe = MapRecipe::new(width, height).seed(host::seed(seed.as_deref())?);
        let preset = preset.as_deref().map(str::parse).transpose()?;
        recipe = preset.into_iter().fold(recipe, MapRecipe::preset);
        recipe = fill.into_iter().fold(recipe, MapRecipe::fill);
        recipe = generations.into_iter().fold(recipe, MapRecipe::generations);
        recipe = passage_width.into_iter().fold(recipe, MapRecipe::passage_width);
        recipe = at.into_iter().fold(recipe, |it, (x, y)| it.at(x, y));
        Ok(Self(recipe.grow_with(&control())?))
    }

    pub fn facts(&self) -> String {
        map_json(&self.0).to_string()
    }

    pub fn walls(&self) -> Pattern {
        Pattern(self.0.to_pattern())
    }
}
