//! A map: as a timeline of its walls, and as a file for Tiled.

use serde::Deserialize;
use serde_json::{Value, json};

use super::cache::check_size;
use super::command::{self, option};
use super::request::from_json;
use super::seed::Seed;
use super::{Result, Studio};
use crate::{Control, Edges, Map, MapRecipe, Preset, Rule, Tiled};

/// The name by which a Tiled map knows its tiles, as `yester map -o map.tmx` has it.
const TILESET: &str = "map.tileset.png";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct MapRequest {
    size: (usize, usize),
    preset: Option<String>,
    #[serde(default)]
    seed: Seed,
    fill: Option<f64>,
    generations: Option<u64>,
    passage_width: Option<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TiledRequest {
    map: MapRequest,
    format: TiledFormat,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum TiledFormat {
    Tmx,
    Tmj,
    Png,
}

impl MapRequest {
    fn grow(&self, control: &Control<'_>) -> Result<Map> {
        check_size(self.size)?;
        let preset = self.preset.as_deref().map_or(Ok(Preset::default()), str::parse)?;
        let mut recipe =
            MapRecipe::new(self.size.0, self.size.1).preset(preset).seed(self.seed.value);
        recipe = self.fill.into_iter().fold(recipe, MapRecipe::fill);
        recipe = self.generations.into_iter().fold(recipe, MapRecipe::generations);
        recipe = self.passage_width.into_iter().fold(recipe, MapRecipe::passage_width);
        Ok(recipe.grow_with(control)?)
    }
}

impl Studio {
    /// A timeline whose generation 0 is the walls of a map, with the map's figures.
    pub(super) fn map(&self, request: &MapRequest, control: &Control<'_>) -> Result<Value> {
        let map = request.grow(control)?;
        let options = [
            Some(option("--size", format!("{}x{}", request.size.0, request.size.1))),
            Some(option("--preset", map.preset())),
            Some(option("--seed", &request.seed.text)),
            request.fill.map(|fill| option("--fill", fill)),
            request.generations.map(|generations| option("-n", generations)),
            request.passage_width.map(|width| option("--passage-width", width)),
        ];
        let command = command::yester("map", options.into_iter().flatten());

        // A hexagonal map has staggered rows, on which its rule would not mean the same.
        let rule = map.passes().last().filter(|_| !map.is_hexagonal());
        let walls = map.to_pattern().with_edges(Edges::Live)?;
        let walls = walls.with_rule(rule.map_or(Rule::LIFE, |(rule, _)| rule.clone()));
        let mut object = self.add_made(walls, command, &[])?;
        object["fill"] = map.fill().into();
        object["generations"] = map.passes()[0].1.into();
        object["floor"] = map.floor().into();
        object["regions"] = map.regions().len().into();
        object["distance"] = map.distance().into();
        (object["entrance"], object["exit"]) = (json!(map.entrance()), json!(map.exit()));
        object["hexagonal"] = map.is_hexagonal().into();
        Ok(object)
    }
}

pub(super) type WriteTiled = fn(&[u8], &Control<'_>) -> Result<Vec<u8>>;

pub(super) fn tiled(body: &[u8], control: &Control<'_>) -> Result<Vec<u8>> {
    let request: TiledRequest = from_json(body)?;
    let (map, mut file) = (request.map.grow(control)?, Vec::new());
    let tiled = Tiled::new(&map, TILESET);
    match request.format {
        TiledFormat::Tmx => tiled.write_tmx(&mut file)?,
        TiledFormat::Tmj => tiled.write_tmj(&mut file)?,
        TiledFormat::Png => tiled.write_tileset(&mut file)?,
    }
    Ok(file)
}
