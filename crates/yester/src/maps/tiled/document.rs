//! What a Tiled map holds, in either of its formats.

use serde_json::Value;

use super::tile::{TEMPLATE_COLUMNS, Tile};
use crate::maps::layers::tile_masks;
use crate::maps::regions::Adjacency;
use crate::maps::{Layer, Map};

/// The attributes of an element in XML, which are the fields of an object in JSON.
pub(super) type Fields = Vec<(&'static str, Value)>;

pub(super) struct Document<'a> {
    pub(super) map: &'a Map,
    tile: Tile,
    pub(super) tilesets: Vec<Tileset>,
    pub(super) tile_layers: Vec<TileLayer>,
    /// Each is at the middle of its cell.
    places: Vec<(&'static str, (i64, i64))>,
}

pub(super) struct Tileset {
    pub(super) fields: Fields,
    pub(super) image: String,
    pub(super) image_size: (i64, i64),
    /// The tiles that have a type.
    pub(super) tiles: Vec<Fields>,
    /// If it has a terrain set: each tile's sides and corners, clockwise from the top, with 1 for wall.
    pub(super) wang_ids: Vec<[u8; 8]>,
}

pub(super) struct TileLayer {
    pub(super) fields: Fields,
    pub(super) is_visible: bool,
    layer: Layer,
    /// What is added to the layer's numbers. Those under `least` have no tile.
    offset: i32,
    least: i32,
}

/// A point, or else a polygon whose corners are in pixels from its place.
pub(super) struct Object {
    pub(super) fields: Fields,
    pub(super) corners: Option<Vec<(f64, f64)>>,
}

impl<'a> Document<'a> {
    /// Tiled counts tiles from 0 in a tileset, and from 1 through all tilesets in a layer.
    pub(super) fn new(map: &'a Map, tile: Tile, image: &str, autotile: Option<String>) -> Self {
        let mut document =
            Self { map, tile, tilesets: vec![], tile_layers: vec![], places: vec![] };
        let (kinds, has_kinds) = (map.terrain_names(), map.has(Layer::Terrain));
        let floor = Some("floor").filter(|_| !has_kinds);
        let types = kinds.iter().map(String::as_str).chain(floor).chain(["wall"]).enumerate();
        let tiles: Vec<_> =
            types.map(|(id, kind)| vec![("id", id.into()), ("type", kind.into())]).collect();
        let count = tiles.len();
        let plain = document.tileset("terrain", image.into(), 1, (count, 1));
        document.tilesets.push(Tileset { tiles, ..plain });
        if has_kinds {
            document.add_layer("terrain", Layer::Terrain, (1, 0), true);
            document.add_layer("walls", Layer::Walls, (count as i32 - 1, 1), false);
        } else {
            document.add_layer("terrain", Layer::Walls, (1, 0), true);
        }
        if let Some(image) = autotile {
            let masks = tile_masks(map.adjacency);
            let size = (TEMPLATE_COLUMNS, masks.len().div_ceil(TEMPLATE_COLUMNS));
            let wang_ids =
                masks.into_iter().map(|mask| wang_id(mask, map.is_hexagonal())).collect();
            let template = document.tileset("autotile", image, count + 1, size);
            document.tilesets.push(Tileset { wang_ids, ..template });
            // It would hide the kinds that are wall.
            document.add_layer("autotile", Layer::Autotile, (count as i32 + 1, 0), !has_kinds);
        }

        let mut ends = vec![("entrance", map.entrance()), ("exit", map.exit())];
        if map.origin.passage_width > 1 {
            ends.extend([
                ("roomy_entrance", map.roomy_entrance()),
                ("roomy_exit", map.roomy_exit()),
            ]);
        }
        document.places.extend(ends.into_iter().filter_map(|(name, cell)| Some((name, cell?))));
        document.places.extend(map.spawns().into_iter().flatten().map(|&cell| ("spawn", cell)));
        document
    }

    fn tileset(&self, name: &str, image: String, first: usize, size: (usize, usize)) -> Tileset {
        let (columns, rows) = (size.0 as i64, size.1 as i64);
        let layout =
            [("tilecount", columns * rows), ("columns", columns), ("margin", 0), ("spacing", 0)];
        let fields = vec![("firstgid", first.into()), ("name", name.into())];
        Tileset {
            fields: [fields, self.tile_size(), numbers(&layout)].concat(),
            image,
            image_size: (columns * self.tile.width, rows * self.tile.height),
            tiles: Vec::new(),
            wang_ids: Vec::new(),
        }
    }

    fn add_layer(
        &mut self,
        name: &str,
        layer: Layer,
        (offset, least): (i32, i32),
        is_visible: bool,
    ) {
        let fields = [named(self.tile_layers.len() + 1, name), self.size()].concat();
        self.tile_layers.push(TileLayer { fields, is_visible, layer, offset, least });
    }

    pub(super) fn header(&self) -> Fields {
        let mut fields = vec![("version", Value::from("1.10"))];
        fields.push(("renderorder", Value::from("right-down")));
        if let Adjacency::Hexagons(parity) = self.map.adjacency {
            fields.push(("orientation", Value::from("hexagonal")));
            fields.push(("hexsidelength", Value::from(self.tile.height - 2 * self.tile.tip)));
            fields.push(("staggeraxis", Value::from("y")));
            fields.push(("staggerindex", Value::from(["even", "odd"][parity as usize])));
        } else {
            fields.push(("orientation", Value::from("orthogonal")));
        }
        fields.extend([self.size(), self.tile_size()].concat());
        let layers = self.tile_layers.len() + self.object_layers().count();
        let objects = self.places.len() + self.map.outlines().map_or(0, <[_]>::len);
        fields
            .extend([("nextlayerid", (layers + 1).into()), ("nextobjectid", (objects + 1).into())]);
        fields
    }

    fn size(&self) -> Fields {
        numbers(&[("width", self.map.width() as i64), ("height", self.map.height() as i64)])
    }

    fn tile_size(&self) -> Fields {
        numbers(&[("tilewidth", self.tile.width), ("tileheight", self.tile.height)])
    }

    /// A cell's tile in a layer, or 0 if it has none.
    pub(super) fn tile_at(&self, layer: &TileLayer, x: i64, y: i64) -> i32 {
        let number = self.map.number(layer.layer, x, y).filter(|&it| it >= layer.least);
        number.map_or(0, |it| it + layer.offset)
    }

    /// Each has its fields, and the numbers of its objects.
    pub(super) fn object_layers(&self) -> impl Iterator<Item = (Fields, std::ops::Range<usize>)> {
        let (id, places) = (self.tile_layers.len() + 1, self.places.len());
        let outlines =
            self.map.outlines().map(|it| (named(id + 1, "outlines"), places..places + it.len()));
        [(named(id, "places"), 0..places)].into_iter().chain(outlines)
    }

    pub(super) fn object(&self, number: usize) -> Object {
        let Tile { width, height, tip } = self.tile;
        if let Some(&(name, (x, y))) = self.places.get(number) {
            let halves = 2 * x + 1 + i64::from(self.map.adjacency == Adjacency::Hexagons(y & 1));
            let place = [("x", halves * width / 2), ("y", y * (height - tip) + height / 2)];
            return Object {
                fields: [named(number + 1, name), numbers(&place)].concat(),
                corners: None,
            };
        }
        let polygon = &self.map.outlines().unwrap_or_default()[number - self.places.len()];
        let rounded = |pixels: f64| (pixels * 100.0).round() / 100.0;
        let pixel = |&(x, y): &(f32, f32)| {
            let down = (f64::from(y) - 0.5) * (height - tip) as f64 + height as f64 / 2.0;
            (rounded(f64::from(x) * width as f64), rounded(down))
        };
        let fields = [named(number + 1, "outline"), numbers(&[("x", 0), ("y", 0)])].concat();
        Object { fields, corners: Some(polygon.iter().map(pixel).collect()) }
    }
}

/// The fields of the terrain set, and of its one terrain.
pub(super) fn wang_set() -> [Fields; 2] {
    let (name, tile) = (("name", Value::from("wall")), ("tile", Value::from(-1)));
    let colour =
        vec![name.clone(), ("color", "#54464a".into()), tile.clone(), ("probability", 1.into())];
    [vec![name, ("type", "mixed".into()), tile], colour]
}

/// Tiled takes hexagons for squares on their points: four sides are its sides, and two its corners.
fn wang_id(mask: u8, is_hexagonal: bool) -> [u8; 8] {
    let spread = if is_hexagonal { mask & 0b111 | mask >> 3 << 4 } else { mask };
    std::array::from_fn(|bit| spread >> bit & 1)
}

fn named(id: usize, name: &str) -> Fields {
    vec![("id", id.into()), ("name", name.into())]
}

pub(super) fn numbers(pairs: &[(&'static str, i64)]) -> Fields {
    pairs.iter().map(|&(name, number)| (name, number.into())).collect()
}
