//! Cells, and stepping them.

use wasm_bindgen::prelude::*;
use yester::session::{place, soup};
use yester::{Board, Classic, Edges, Reader, RuleSpec};

use crate::host::{control, seed};

type Result<T> = std::result::Result<T, JsError>;

/// The most cells that are listed or laid out for JavaScript at once.
const MAX_CELLS: u128 = 1 << 26;

#[wasm_bindgen]
#[derive(Clone)]
pub struct Pattern(pub(crate) yester::Pattern);

#[wasm_bindgen]
impl Pattern {
    pub fn read(file: &[u8]) -> Result<Self> {
        Ok(Self(Reader::new().read(file)?.pattern))
    }

    pub fn classic(name: &str) -> Result<Self> {
        Ok(Self(Classic::named(name)?.to_pattern()))
    }

    pub fn random(
        width: usize,
        height: usize,
        density: f64,
        given: Option<String>,
    ) -> Result<Self> {
        Ok(Self(soup((width, height), density, seed(given.as_deref())?)?))
    }

    /// From a byte for each cell, row by row.
    pub fn board(cells: &[u8], width: usize) -> Result<Self> {
        let rows: Vec<_> = cells.chunks(width.max(1)).collect();
        Ok(Self(Board::from_rows(&rows, Edges::Dead)?.into()))
    }

    /// A rule may name a board, as Golly's do.
    pub fn with(&self, rule: Option<String>, edges: Option<String>) -> Result<Self> {
        let spec: Option<RuleSpec> = rule.as_deref().map(str::parse).transpose()?;
        let stated = spec.clone().unwrap_or_default();
        let edges = edges.as_deref().map(str::parse).transpose()?.or(stated.edges);
        let pattern = spec.into_iter().fold(self.0.clone(), |it, spec| it.with_rule(spec.rule));
        Ok(Self(place(pattern, edges, stated.size)?))
    }

    pub fn step(&mut self, generations: u64) -> Result<()> {
        Ok(self.0.step_with(generations, &control())?)
    }

    pub fn population(&self) -> f64 {
        self.0.population() as f64
    }

    /// Left, top, width and height.
    pub fn rectangle(&self) -> Vec<f64> {
        let (x, y) = self.0.position();
        vec![x as f64, y as f64, self.0.width() as f64, self.0.height() as f64]
    }

    pub fn rule(&self) -> String {
        self.0.rule().to_string()
    }

    pub fn edges(&self) -> String {
        self.0.edges().to_string()
    }

    pub fn rle(&self) -> Result<String> {
        Ok(self.0.to_rle()?)
    }

    pub fn get(&self, x: i64, y: i64) -> bool {
        self.0.get(x, y) == Some(true)
    }

    /// A byte for each cell of its rectangle, row by row.
    pub fn bytes(&self) -> Result<Vec<u8>> {
        let (width, height) = (self.0.width(), self.0.height());
        if u128::from(width) * u128::from(height) > MAX_CELLS {
            return Err(JsError::new(&format!(
                "rows hold at most 2^26 cells, not {width}x{height}"
            )));
        }
        let ((left, top), background) = (self.0.position(), u8::from(self.0.background()));
        let mut bytes = vec![background; (width * height) as usize];
        for (x, y) in self.0.cells() {
            bytes[((y - top) * width as i64 + x - left) as usize] ^= 1;
        }
        Ok(bytes)
    }
}
