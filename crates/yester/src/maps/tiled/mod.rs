//! A map for the Tiled editor, and for the game engines that read its files.
//!
//! A [`document`] says what the file holds, for [`xml`] and [`json`] to write. Each [`tile`] of the
//! tilesets' images is drawn.

mod document;
mod json;
mod tile;
mod xml;

use std::io::Write;

use self::document::Document;
use self::tile::Tile;
use super::Map;
use super::layers::tile_masks;
use super::limits::is_unprintable;
use super::picture::Theme;
use crate::{Error, Result, Style};

/// The width of a tile in pixels, unless the style sets one.
const USUAL_TILE: u32 = 16;

/// A [`Map`] in the formats of the Tiled editor.
///
/// The tile layer `terrain` has tile 1 for floor and 2 for wall. The object layer `places` has the
/// points `entrance` and `exit`. The tileset's image is a file of its own.
///
/// With kinds of terrain, `terrain` has a tile for each, and the hidden layer `walls` has the walls.
/// Spawns are in `places`. The map's autotile and outlines are layers of those names.
///
/// ```
/// use yester::{MapRecipe, Tiled};
///
/// let map = MapRecipe::new(40, 25).grow()?;
/// let (tiled, mut tmx, mut png) = (Tiled::new(&map, "tiles.png"), Vec::new(), Vec::new());
/// tiled.write_tmx(&mut tmx)?;
/// tiled.write_tileset(&mut png)?;
/// # Ok::<(), yester::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Tiled<'a> {
    map: &'a Map,
    image: &'a str,
    style: Style,
}

impl<'a> Tiled<'a> {
    /// `image` is the path at which the tileset will be, relative to the map's file.
    pub fn new(map: &'a Map, image: &'a str) -> Self {
        Self { map, image, style: Style::new() }
    }

    /// Sets the colours of tiles, and their width. That is 16 pixels by default, and for hexagons is
    /// rounded up to a multiple of 4.
    pub fn style(self, style: Style) -> Self {
        Self { style, ..self }
    }

    /// Writes the map as XML, for a `.tmx` file. Fails if the writer does, the tiles are too large,
    /// or the image's path has a control character.
    pub fn write_tmx(&self, mut writer: impl Write) -> Result<()> {
        Ok(xml::write(&self.document()?, &mut writer)?)
    }

    /// Writes the map as JSON, for a `.tmj` file. It fails as [`write_tmx`](Self::write_tmx) does.
    pub fn write_tmj(&self, mut writer: impl Write) -> Result<()> {
        Ok(json::write(&self.document()?, &mut writer)?)
    }

    /// Writes the tileset's image as a PNG: floor or the kinds of terrain, then wall. It fails as the
    /// map does.
    pub fn write_tileset(&self, mut writer: impl Write) -> Result<()> {
        self.tileset_to(&mut writer)
    }

    fn tileset_to(&self, writer: &mut dyn Write) -> Result<()> {
        let theme = Theme::new(self.map.preset(), &self.style);
        let mut tiles: Vec<_> = theme.kinds(self.map).into_iter().map(|it| (it, it)).collect();
        if tiles.is_empty() {
            tiles.push((theme.floor, theme.floor_rim));
        }
        tiles.push((theme.wall, theme.wall_rim));
        self.tile()?.write_plain(&tiles, writer)
    }

    /// Where the image of the autotile's tileset will be, if the map has that layer. Its path is the
    /// other image's, with `.autotile.png` in place of `.tileset.png` or `.png`.
    pub fn autotile_image(&self) -> Option<String> {
        let stem = [".tileset.png", ".png"].iter().find_map(|end| self.image.strip_suffix(end));
        self.map.autotile().map(|_| format!("{}.autotile.png", stem.unwrap_or(self.image)))
    }

    /// Writes that image, as a template to paint over. It has eight tiles to a row.
    pub fn write_autotile(&self, mut writer: impl Write) -> Result<()> {
        let theme = Theme::new(self.map.preset(), &self.style);
        self.tile()?.write_template(&tile_masks(self.map.adjacency), &theme, &mut writer)
    }

    fn document(&self) -> Result<Document<'a>> {
        Ok(Document::new(self.map, self.tile()?, self.image, self.autotile_image()))
    }

    fn tile(&self) -> Result<Tile> {
        if self.image.contains(is_unprintable) {
            return Err(Error::Invalid("a tileset's name cannot have a control character".into()));
        }
        let width = Style::checked_cell_size(self.style.cell_size.unwrap_or(USUAL_TILE))?;
        Ok(Tile::new(width, self.map.is_hexagonal()))
    }
}
