//! A layer as a file of numbers.

use std::io::{BufWriter, Write};

use super::{Layer, Map};
use crate::pattern::npy_preamble;
use crate::{Error, Format, Result};

impl Map {
    /// Writes a layer as CSV, TSV, a list of rows in JSON, or a NumPy array of `int32`. Fails in
    /// any other format, if the recipe did not ask for the layer, or if the writer fails.
    pub fn write_layer(&self, layer: Layer, format: Format, mut writer: impl Write) -> Result<()> {
        self.layer_to(layer, format, &mut writer)
    }

    fn layer_to(&self, layer: Layer, format: Format, writer: &mut dyn Write) -> Result<()> {
        if !self.has(layer) {
            return Err(Error::Invalid(format!("this map was grown without the layer {layer}")));
        }
        let [start, between_cells, between_rows, end] = match format {
            Format::Csv => ["", ",", "\n", "\n"],
            Format::Tsv => ["", "\t", "\n", "\n"],
            Format::Rows => ["[[", ",", "],[", "]]"],
            Format::Npy => [""; 4],
            _ => {
                return Err(Error::Invalid(format!(
                    "the layer {layer} is written as .csv, .tsv, .json or .npy"
                )));
            }
        };
        let mut out = BufWriter::new(writer);
        if format == Format::Npy {
            out.write_all(&npy_preamble("<i4", self.walls.grid.rect()))?;
        }
        for (x, y) in self.walls.grid.rect().cells() {
            let number = self.number(layer, x, y).unwrap_or_default();
            let before = if x > 0 {
                between_cells
            } else if y > 0 {
                between_rows
            } else {
                start
            };
            match format {
                Format::Npy => out.write_all(&number.to_le_bytes())?,
                _ => write!(out, "{before}{number}")?,
            }
        }
        out.write_all(end.as_bytes())?;
        Ok(out.flush()?)
    }
}
