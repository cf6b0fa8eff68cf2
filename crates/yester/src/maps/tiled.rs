//! A map for the Tiled editor, and for the game engines that read its files.

use std::io::{self, BufWriter, Write};

use super::Map;
use super::picture::Theme;
use super::regions::Contact;
use crate::error::png_error;
use crate::{Error, Result, Style};

const USUAL_TILE: u32 = 16;

/// A [`Map`] in the formats of the Tiled editor.
///
/// The tile layer `terrain` has tile 1 for floor and 2 for wall. The object layer `places` has the
/// points `entrance` and `exit`. The tileset's image is a file of its own.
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

/// The value of an attribute in XML, or of a field in JSON.
enum Value<'a> {
    Number(i64),
    Text(&'a str),
}

type Fields<'a> = Vec<(&'static str, Value<'a>)>;

/// One tile, in pixels.
#[derive(Clone, Copy)]
struct Tile {
    width: i64,
    height: i64,
    /// The height of a hexagon's top and bottom points.
    tip: i64,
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
    pub fn write_tmx(&self, writer: impl Write) -> Result<()> {
        let (tile, mut out) = (self.tile()?, BufWriter::new(writer));
        let (image, width, height) = (xml_text(self.image), 2 * tile.width, tile.height);
        writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        writeln!(out, r#"<map{} infinite="0">"#, xml(self.header(tile)))?;
        writeln!(out, " <tileset{}>", xml(tile.set()))?;
        writeln!(out, r#"  <image source="{image}" width="{width}" height="{height}"/>"#)?;
        writeln!(out, "  <tile id=\"0\" type=\"floor\"/>\n  <tile id=\"1\" type=\"wall\"/>")?;
        writeln!(out, " </tileset>\n <layer{}>\n  <data encoding=\"csv\">", xml(self.layer()))?;
        self.write_tiles(&mut out)?;
        writeln!(out, "</data>\n </layer>\n <objectgroup id=\"2\" name=\"places\">")?;
        for place in self.places(tile) {
            writeln!(out, "  <object{}><point/></object>", xml(place))?;
        }
        writeln!(out, " </objectgroup>\n</map>")?;
        Ok(out.flush()?)
    }

    /// Writes the map as JSON, for a `.tmj` file. It fails as [`write_tmx`](Self::write_tmx) does.
    pub fn write_tmj(&self, writer: impl Write) -> Result<()> {
        const SHOWN: &str = r#""x":0,"y":0,"opacity":1,"visible":true"#;
        const POINT: &str = r#""point":true,"width":0,"height":0,"rotation":0,"visible":true"#;
        let (tile, mut out) = (self.tile()?, BufWriter::new(writer));
        let mut set = tile.set();
        set.push(("image", Value::Text(self.image)));
        set.extend(numbers([("imagewidth", 2 * tile.width), ("imageheight", tile.height)]));
        let tiles = r#""tiles":[{"id":0,"type":"floor"},{"id":1,"type":"wall"}]"#;
        writeln!(out, r#"{{"type":"map",{},"infinite":false,"#, json(self.header(tile)))?;
        writeln!(out, r#""tilesets":[{{{},{tiles}}}],"#, json(set))?;
        writeln!(out, r#""layers":[{{"type":"tilelayer",{},{SHOWN},"data":["#, json(self.layer()))?;
        self.write_tiles(&mut out)?;
        let points = self.places(tile).map(|place| format!("{{{},{POINT}}}", json(place)));
        let points = points.collect::<Vec<_>>().join(",\n");
        writeln!(out, r#"]}},{{"type":"objectgroup","id":2,"name":"places",{SHOWN},"objects":["#)?;
        writeln!(out, "{points}]}}]}}")?;
        Ok(out.flush()?)
    }

    /// Writes the tileset's image as a PNG: floor, then wall. It fails as the map does.
    pub fn write_tileset(&self, writer: impl Write) -> Result<()> {
        let (Tile { width, height, tip }, mut pixels) = (self.tile()?, Vec::new());
        let theme = Theme::new(self.map.preset(), &self.style);
        let is_inside = |x: i64, y: i64| {
            let (across, down) = ((2 * x + 1 - width).abs(), 2 * y.min(height - 1 - y) + 1);
            across < width && down > 0 && 2 * tip * across <= down * width
        };
        let tiles = [(theme.floor, theme.floor_rim), (theme.wall, theme.wall_rim)];
        for (y, (face, rim)) in (0..height).flat_map(|y| tiles.map(|colours| (y, colours))) {
            for x in 0..width {
                let is_rim = width >= 8 && !(is_inside(x + 1, y) && is_inside(x, y + 1));
                pixels.extend(if is_rim { rim.0 } else { face.0 });
                pixels.push(if is_inside(x, y) { u8::MAX } else { 0 });
            }
        }
        let mut encoder = png::Encoder::new(writer, 2 * width as u32, height as u32);
        encoder.set_color(png::ColorType::Rgba);
        let written = encoder.write_header().and_then(|mut png| {
            png.write_image_data(&pixels)?;
            png.finish()
        });
        written.map_err(png_error)
    }

    fn tile(&self) -> Result<Tile> {
        if self.image.contains(|c: char| c.is_control() || c == '\u{FFFE}' || c == '\u{FFFF}') {
            return Err(Error::Invalid("a tileset's name cannot have a control character".into()));
        }
        let width = Style::checked_cell_size(self.style.cell_size.unwrap_or(USUAL_TILE))?;
        if !self.map.is_hexagonal() {
            return Ok(Tile { width: width.into(), height: width.into(), tip: 0 });
        }
        // Tiled places hexagons at whole pixels only if the width and the side are even.
        let width = i64::from(width.next_multiple_of(4));
        let tip = (width * 5 + 8) / 16;
        Ok(Tile { width, height: width / 2 + 2 * tip, tip })
    }

    fn header(&self, tile: Tile) -> Fields<'a> {
        let mut fields = vec![("version", Value::Text("1.10"))];
        fields.push(("renderorder", Value::Text("right-down")));
        if let Contact::Hexagons(parity) = self.map.contact {
            fields.push(("orientation", Value::Text("hexagonal")));
            fields.push(("hexsidelength", Value::Number(tile.height - 2 * tile.tip)));
            fields.push(("staggeraxis", Value::Text("y")));
            fields.push(("staggerindex", Value::Text(["even", "odd"][parity as usize])));
        } else {
            fields.push(("orientation", Value::Text("orthogonal")));
        }
        fields.extend(self.size().chain(tile.size()));
        fields.extend(numbers([("nextlayerid", 3), ("nextobjectid", 3)]));
        fields
    }

    fn size(&self) -> impl Iterator<Item = (&'static str, Value<'a>)> {
        numbers([("width", self.map.width() as i64), ("height", self.map.height() as i64)])
    }

    fn layer(&self) -> Fields<'a> {
        named(1, "terrain").into_iter().chain(self.size()).collect()
    }

    /// Each is at the middle of its cell.
    fn places(&self, tile: Tile) -> impl Iterator<Item = Fields<'a>> {
        let (map, contact) = (self.map, self.map.contact);
        let places = [(1, "entrance", map.entrance()), (2, "exit", map.exit())];
        places.into_iter().filter_map(move |(id, name, cell)| {
            let (x, y) = cell?;
            let halves = 2 * x + 1 + i64::from(contact == Contact::Hexagons(y & 1));
            let (x, y) = (halves * tile.width / 2, y * (tile.height - tile.tip) + tile.height / 2);
            Some(named(id, name).into_iter().chain(numbers([("x", x), ("y", y)])).collect())
        })
    }

    fn write_tiles(&self, out: &mut impl Write) -> io::Result<()> {
        let rect = self.map.walls.grid.rect();
        rect.rows().try_for_each(|y| {
            let tiles = rect.columns().map(|x| [b'1' + u8::from(self.map.is_wall(x, y)), b',']);
            let row = tiles.collect::<Vec<_>>().into_flattened();
            out.write_all(&row[..row.len() - usize::from(y + 1 == rect.height)])?;
            out.write_all(b"\n")
        })
    }
}

impl Tile {
    fn size<'a>(self) -> impl Iterator<Item = (&'static str, Value<'a>)> {
        numbers([("tilewidth", self.width), ("tileheight", self.height)])
    }

    fn set<'a>(self) -> Fields<'a> {
        let layout = [("tilecount", 2), ("columns", 2), ("margin", 0), ("spacing", 0)];
        let first = [("firstgid", Value::Number(1)), ("name", Value::Text("terrain"))];
        first.into_iter().chain(self.size()).chain(numbers(layout)).collect()
    }
}

fn named(id: i64, name: &str) -> Fields<'_> {
    vec![("id", Value::Number(id)), ("name", Value::Text(name))]
}

fn numbers<'a>(
    pairs: impl IntoIterator<Item = (&'static str, i64)>,
) -> impl Iterator<Item = (&'static str, Value<'a>)> {
    pairs.into_iter().map(|(name, number)| (name, Value::Number(number)))
}

fn xml_text(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}

fn xml(fields: Fields<'_>) -> String {
    let attribute = |(name, value)| match value {
        Value::Number(number) => format!(r#" {name}="{number}""#),
        Value::Text(text) => format!(r#" {name}="{}""#, xml_text(text)),
    };
    fields.into_iter().map(attribute).collect()
}

fn json(fields: Fields<'_>) -> String {
    let field = |(name, value)| match value {
        Value::Number(number) => format!(r#""{name}":{number}"#),
        Value::Text(text) => {
            format!(r#""{name}":"{}""#, text.replace('\\', r"\\").replace('"', r#"\""#))
        }
    };
    fields.into_iter().map(field).collect::<Vec<_>>().join(",")
}
