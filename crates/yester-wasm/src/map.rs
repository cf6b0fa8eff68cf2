//! Maps for games.

use serde::Deserialize;
use wasm_bindgen::prelude::*;
use yester::MapRecipe;
use yester::session::write_map_json;

use crate::host::{self, control};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Options {
    width: usize,
    height: usize,
    preset: Option<String>,
    seed: Option<String>,
    rule: Option<String>,
    passes: Option<Vec<(String, u64)>>,
    generations: Option<u64>,
    fill: Option<f64>,
    edges: Option<String>,
    scale: Option<u32>,
    floor: Option<[f64; 2]>,
    passage_width: Option<u32>,
    mask: Option<String>,
    mask_at: Option<(i64, i64)>,
    border: Option<u32>,
    min_region: Option<u32>,
    connected: Option<bool>,
    at: Option<(i64, i64)>,
    connect: Option<bool>,
    terrain: Option<String>,
    autotile: Option<bool>,
    distances: Option<bool>,
    outlines: Option<bool>,
    smooth: Option<u32>,
    spawns: Option<usize>,
}

impl Options {
    fn recipe(self) -> Result<MapRecipe, JsError> {
        fn parsed<T: std::str::FromStr>(text: Option<String>) -> Result<Option<T>, T::Err> {
            text.as_deref().map(str::parse).transpose()
        }
        let mut it =
            MapRecipe::new(self.width, self.height).seed(host::seed(self.seed.as_deref())?);
        if let Some(passes) = self.passes {
            if self.rule.is_some() {
                return Err(JsError::new("give a rule or passes, not both"));
            }
            let passes = passes.iter().map(|(rule, count)| Ok((rule.parse()?, *count)));
            it = it.passes(passes.collect::<yester::Result<Vec<_>>>()?);
        }
        it = match (parsed(self.mask)?, self.mask_at) {
            (Some(mask), Some((x, y))) => it.mask_at(&mask, x, y),
            (Some(mask), None) => it.mask(&mask),
            (None, Some(_)) => return Err(JsError::new("maskAt needs a mask")),
            (None, None) => it,
        };
        it = parsed(self.preset)?.into_iter().fold(it, MapRecipe::preset);
        it = parsed(self.rule)?.into_iter().fold(it, MapRecipe::rule);
        it = parsed(self.edges)?.into_iter().fold(it, MapRecipe::edges);
        it = parsed(self.terrain)?.into_iter().fold(it, MapRecipe::terrain);
        it = self.generations.into_iter().fold(it, MapRecipe::generations);
        it = self.fill.into_iter().fold(it, MapRecipe::fill);
        it = self.scale.into_iter().fold(it, MapRecipe::scale);
        it = self.floor.into_iter().fold(it, |it, [least, most]| it.floor(least..=most));
        it = self.passage_width.into_iter().fold(it, MapRecipe::passage_width);
        it = self.border.into_iter().fold(it, MapRecipe::border);
        it = self.min_region.into_iter().fold(it, MapRecipe::min_region);
        it = self.at.into_iter().fold(it, |it, (x, y)| it.at(x, y));
        it = self.spawns.into_iter().fold(it, MapRecipe::spawns);
        let smoothing = self.smooth.or((self.outlines == Some(true)).then_some(0));
        it = smoothing.into_iter().fold(it, MapRecipe::outlines);
        it = it.connected(self.connected != Some(false)).connect(self.connect == Some(true));
        Ok(it.autotile(self.autotile == Some(true)).distances(self.distances == Some(true)))
    }
}

#[wasm_bindgen]
pub struct Map(yester::Map);

#[wasm_bindgen]
impl Map {
    pub fn grow(options: &str) -> Result<Self, JsError> {
        Ok(Self(host::options::<Options>(options)?.recipe()?.grow_with(&control())?))
    }

    pub fn facts(&self) -> Result<String, JsError> {
        let mut json = Vec::new();
        write_map_json(&self.0, false, None, &mut json)?;
        Ok(String::from_utf8(json)?)
    }

    pub fn warnings(&self) -> Vec<String> {
        self.0.warnings().iter().map(ToString::to_string).collect()
    }

    pub fn walls(&self) -> Vec<u8> {
        self.0.to_rows().concat()
    }

    pub fn terrain(&self) -> Option<Vec<u8>> {
        self.0.terrain().map(<[_]>::to_vec)
    }

    pub fn autotile(&self) -> Option<Vec<i8>> {
        self.0.autotile().map(<[_]>::to_vec)
    }

    pub fn wall_distance(&self) -> Option<Vec<u16>> {
        self.0.wall_distance().map(<[_]>::to_vec)
    }

    pub fn entrance_distance(&self) -> Option<Vec<i32>> {
        self.0.entrance_distance().map(<[_]>::to_vec)
    }
}
