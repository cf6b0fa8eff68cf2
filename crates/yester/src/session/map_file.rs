//! What the name of a file asks for of a map.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::FileFormat;
use crate::pattern::gzipped;
use crate::{Error, Format, Layer, Map, Result, Style, Tiled, Warning};

/// The characters for kinds of terrain, in a text file.
const DIGITS: &[u8] = b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// A file that holds a [`Map`], or an image that such a file needs beside it.
#[derive(Clone, Debug)]
pub struct MapFile {
    kind: Kind,
    /// The name of a Tiled map's tileset.
    tileset: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Picture,
    Text,
    Cells { format: Format, is_gzipped: bool },
    Tmx,
    Tmj,
    Tileset,
    Autotile,
}

impl MapFile {
    /// The file is not looked at. Fails if the extension is none that a map can have.
    pub fn of(name: &Path) -> Result<Self> {
        let extension = name.extension().and_then(|it| it.to_str()).map(str::to_ascii_lowercase);
        let kind = match (extension.as_deref(), FileFormat::of(name)) {
            (Some("png"), _) => Kind::Picture,
            (Some("txt"), _) => Kind::Text,
            (Some("tmx"), _) => Kind::Tmx,
            (Some("tmj"), _) => Kind::Tmj,
            (_, Ok(FileFormat::Cells(format))) => Kind::Cells { format, is_gzipped: false },
            (_, Ok(FileFormat::GzippedCells(format))) => Kind::Cells { format, is_gzipped: true },
            (Some("gz"), Err(error)) => return Err(error),
            _ => {
                return Err(Error::Invalid(
                    "the extension picks the format: use .png, .txt, .csv, .json, .tmx, .tmj, .tsv, \
                     .npy, .pbm or .rle"
                        .into(),
                ));
            }
        };
        let stem = name.file_stem().and_then(|stem| stem.to_str());
        if stem.is_none() && matches!(kind, Kind::Tmx | Kind::Tmj) {
            return Err(Error::Invalid("the name of a Tiled map must be Unicode".into()));
        }
        Ok(Self { kind, tileset: format!("{}.tileset.png", stem.unwrap_or_default()) })
    }

    /// Whether it is a picture of the map.
    pub fn is_picture(&self) -> bool {
        self.kind == Kind::Picture
    }

    /// Whether it can hold any [`Layer`].
    pub fn holds_numbers(&self) -> bool {
        let formats = [Format::Csv, Format::Tsv, Format::Rows, Format::Npy];
        matches!(self.kind, Kind::Cells { format, .. } if formats.contains(&format))
    }

    /// If it is a Tiled map, the name of the image that it always needs.
    pub fn tileset(&self) -> Option<String> {
        matches!(self.kind, Kind::Tmx | Kind::Tmj).then(|| self.tileset.clone())
    }

    /// This file, at `path`, and then the images that must lie beside it when it holds this map.
    pub fn with_images(&self, path: &Path, map: &Map) -> Vec<(PathBuf, Self)> {
        let autotile = self.tileset().and(Tiled::new(map, &self.tileset).autotile_image());
        let images = [(self.tileset(), Kind::Tileset), (autotile, Kind::Autotile)].into_iter();
        let image = |(name, kind): (Option<String>, _)| {
            Some((path.with_file_name(name?), Self { kind, ..self.clone() }))
        };
        [(path.into(), self.clone())].into_iter().chain(images.filter_map(image)).collect()
    }

    /// Writes it, and gives a warning for each thing that it loses. If it [holds
    /// numbers](Self::holds_numbers) they are those of `layer`: by default terrain, or else the walls.
    pub fn write(
        &self,
        map: &Map,
        layer: Option<Layer>,
        style: &Style,
        writer: &mut dyn Write,
    ) -> Result<Vec<Warning>> {
        let tiled = Tiled::new(map, &self.tileset).style(*style);
        match self.kind {
            Kind::Picture => map.write_png(style, writer)?,
            Kind::Text => writer.write_all(&text(map)?)?,
            Kind::Tmx => tiled.write_tmx(writer)?,
            Kind::Tmj => tiled.write_tmj(writer)?,
            Kind::Tileset => tiled.write_tileset(writer)?,
            Kind::Autotile => tiled.write_autotile(writer)?,
            Kind::Cells { format, is_gzipped: false } => {
                return self.cells(map, layer, format, writer);
            }
            Kind::Cells { format, is_gzipped: true } => {
                return gzipped(writer, &|out| self.cells(map, layer, format, out));
            }
        }
        Ok(Vec::new())
    }

    fn cells(
        &self,
        map: &Map,
        layer: Option<Layer>,
        format: Format,
        writer: &mut dyn Write,
    ) -> Result<Vec<Warning>> {
        let usual = if map.has(Layer::Terrain) { Layer::Terrain } else { Layer::Walls };
        let layer = layer.unwrap_or(usual);
        if layer != Layer::Walls && self.holds_numbers() {
            map.write_layer(layer, format, &mut *writer)?;
            writer.write_all(if format == Format::Rows { b"\n" } else { b"" })?;
            return Ok(Vec::new());
        }
        let mut warnings = map.to_pattern().write(format, writer)?;
        if layer == Layer::Terrain {
            warnings.push(Warning(
                "this format has two states, so it holds walls and no terrain".into(),
            ));
        }
        Ok(warnings)
    }
}

fn text(map: &Map) -> Result<Vec<u8>> {
    let Some(kinds) = map.terrain() else { return Ok(map.to_string().into_bytes()) };
    if map.terrain_names().len() > DIGITS.len() {
        let most = DIGITS.len();
        return Err(Error::Invalid(format!(
            "text holds at most {most} kinds of terrain; use .csv"
        )));
    }
    let rows = kinds.chunks(map.width());
    Ok(rows.flat_map(|row| row.iter().map(|&it| DIGITS[usize::from(it)]).chain(*b"\n")).collect())
}
