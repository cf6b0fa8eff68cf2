//! A map as a picture.

use std::io::Write;

use super::regions::Adjacency;
use super::{Layer, Map, Preset};
use crate::board::Grid;
use crate::draw::Tiling;
use crate::{Colour, Result, Style};

const ENTRANCE: Colour = Colour::from_hex(0x16A34A);
const EXIT: Colour = Colour::from_hex(0xE11D48);
const SPAWN: Colour = Colour::from_hex(0x9333EA);

/// Words in the names of kinds of terrain, and their colours. The first that a name has counts.
const NATURAL: [(&[&str], u32); 12] = [
    (&["snow", "ice", "peak"], 0xF3F6F8),
    (&["lava"], 0xE2571E),
    (&["forest", "wood", "tree", "jungle"], 0x2C6234),
    (&["swamp", "marsh"], 0x5B7358),
    (&["hill"], 0x6F8F4E),
    (&["mountain", "rock", "stone", "cliff"], 0x7C7672),
    (&["sand", "beach", "desert", "shore"], 0xEBDCA8),
    (&["dirt", "mud", "earth"], 0x8A6A48),
    (&["grass", "land", "plain", "meadow"], 0x86B862),
    (&["shallow", "reef"], 0x3F8FBF),
    (&["deep", "ocean"], 0x1B4F80),
    (&["water", "sea", "lake"], 0x2D6FA0),
];

/// The colours of a kind of map. A rim is where wall and floor meet.
pub(super) struct Theme {
    pub(super) wall: Colour,
    pub(super) wall_rim: Colour,
    pub(super) floor_rim: Colour,
    pub(super) floor: Colour,
    is_chosen: bool,
}

impl Theme {
    pub(super) fn new(preset: Preset, style: &Style) -> Self {
        let [wall, wall_rim, floor_rim, floor] = match (style.palette, preset) {
            (Some(palette), _) => {
                [0.0, 0.2, 0.9, 1.0].map(|share| palette.live.towards(palette.dead, share))
            }
            (_, Preset::Islands) => [0x1B4F80, 0x3F8FBF, 0xEBDCA8, 0x86B862].map(Colour::from_hex),
            (_, Preset::Forest) => [0x17391F, 0x2C6234, 0xBBD48C, 0xCFE0A2].map(Colour::from_hex),
            (_, Preset::Maze) => [0x283048, 0x283048, 0xEEE9DC, 0xEEE9DC].map(Colour::from_hex),
            _ => [0x221D24, 0x54464A, 0xD3C2A0, 0xE6D9BB].map(Colour::from_hex),
        };
        Self { wall, wall_rim, floor_rim, floor, is_chosen: style.palette.is_some() }
    }

    /// A colour for each of a map's kinds of terrain. If every name tells its own, they are those.
    /// Otherwise they go from floor to its rim, and from wall's rim to wall.
    pub(super) fn kinds(&self, map: &Map) -> Vec<Colour> {
        let Self { wall, wall_rim, floor_rim, floor, is_chosen } = *self;
        let (count, mut natural) = (map.terrain_names().len(), Vec::new());
        for name in map.terrain_names().iter().map(|name| name.to_ascii_lowercase()) {
            let found = NATURAL.iter().find(|(words, _)| words.iter().any(|it| name.contains(it)));
            natural
                .extend(found.map(|it| Colour::from_hex(it.1)).filter(|it| !natural.contains(it)));
        }
        if natural.len() == count && !is_chosen {
            return natural;
        }
        let on_floor = map.layers.terrain.as_ref().map_or(0, |it| it.on_floor);
        let ramp = |deep: Colour, rim: Colour, other: Colour, count: usize| {
            // A rim that hardly shows would leave the kinds alike.
            let gap: u32 = deep.0.iter().zip(rim.0).map(|(a, b)| u32::from(a.abs_diff(b))).sum();
            let rim = if gap < 100 { deep.towards(other, 0.3) } else { rim };
            (0..count).map(move |at| deep.towards(rim, at as f32 / (count.max(2) - 1) as f32))
        };
        let walls = ramp(wall, wall_rim, floor, count - on_floor).rev();
        ramp(floor, floor_rim, wall, on_floor).chain(walls).collect()
    }
}

impl Map {
    /// Draws the map as a PNG, with its entrance in green, its exit in red and its spawns in purple. If
    /// it has terrain, that is drawn. A palette's live colour is for walls. Fails if the writer does, or
    /// past 2^30 pixels.
    ///
    /// With a cell size of 1 it is data: a pixel for each cell, by default with black walls. With
    /// terrain, a pixel's index in the table of colours is its kind.
    pub fn write_png(&self, style: &Style, mut writer: impl Write) -> Result<()> {
        self.png_to(style, &mut writer)
    }

    fn png_to(&self, style: &Style, writer: &mut dyn Write) -> Result<()> {
        let (walls, theme) = (&self.walls.grid, Theme::new(self.preset(), style));
        let (rect, kinds) = (walls.rect(), theme.kinds(self));
        let shifted = match self.adjacency {
            Adjacency::Hexagons(parity) => Some(parity),
            _ => None,
        };
        let tiling = Tiling { width: rect.width, height: rect.height, shifted, colours: &kinds };
        match (style.cell_size, self.terrain()) {
            (Some(1), Some(cells)) => return tiling.write_pixels(cells, writer),
            (Some(1), None) => return self.to_pattern().write_png(style, writer),
            _ => {}
        }
        let (rims, mut spawns) = (rims(walls)?, Grid::new(rect)?);
        self.spawns().into_iter().flatten().for_each(|&(x, y)| spawns.set(x, y, true));

        // The first colour is the ground, so it is the deepest wall's.
        let mut colours = match self.terrain() {
            Some(_) => kinds.iter().copied().rev().collect(),
            None => vec![theme.wall, theme.wall_rim, theme.floor_rim, theme.floor],
        };
        let marks = colours.len() as u8;
        colours.extend([ENTRANCE, EXIT].into_iter().chain(self.spawns().map(|_| SPAWN)));
        let shade = |x, y| match (self.number(Layer::Terrain, x, y), u8::from(rims.get(x, y))) {
            _ if Some((x, y)) == self.entrance() => marks,
            _ if Some((x, y)) == self.exit() => marks + 1,
            _ if spawns.get(x, y) => marks + 2,
            (Some(kind), _) => marks - 1 - kind as u8,
            (None, rim) if walls.get(x, y) => rim,
            (None, rim) => 3 - rim,
        };
        Tiling { colours: &colours, ..tiling }.write_png(style, shade, writer)
    }
}

/// The floor that has wall across a side, and the wall that has floor across a side or a corner.
fn rims(walls: &Grid) -> Result<Grid> {
    let mut rims = walls.inverted();
    rims.hollow()?;
    let mut deep = walls.clone();
    for (dx, dy) in [-1, 0, 1].into_iter().flat_map(|dy| [(-1, dy), (0, dy), (1, dy)]) {
        deep.remove(&walls.inverted().slid(dx, dy)?);
    }
    rims.add(walls);
    rims.remove(&deep);
    Ok(rims)
}
