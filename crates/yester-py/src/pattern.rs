//! A pattern, which never changes.

use std::sync::Arc;

use numpy::{PyReadonlyArray2, PyReadwriteArray2, PyUntypedArrayMethods};
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use yester::{Board, Classic, Edges, Error, Format, Reader, Warning};

use crate::errors::to_exception;
use crate::options::{Optional, Options};
use crate::rule::Rule;
use crate::work::{interruptible, without_gil};

/// A file of more bytes is read on a thread of its own, so that Ctrl-C works.
const SMALL_BYTES: usize = 1 << 14;
/// The same for writing one, in cells.
const SMALL_AREA: u64 = 1 << 20;

#[pyclass(frozen, from_py_object, module = "yester._core")]
#[derive(Clone)]
pub(crate) struct Pattern(pub(crate) Arc<yester::Pattern>);

impl From<yester::Pattern> for Pattern {
    fn from(pattern: yester::Pattern) -> Self {
        Self(Arc::new(pattern))
    }
}

impl Pattern {
    pub(crate) fn copy(&self) -> yester::Pattern {
        (*self.0).clone()
    }

    /// Does work whose time grows with the pattern: on this thread if that is small, else on another.
    fn by_size<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Self) -> yester::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let own = self.clone();
        match self.0.width().saturating_mul(self.0.height()) <= SMALL_AREA {
            true => without_gil(py, || work(&own)),
            false => interruptible(py, Options(None), move |_| work(&own)),
        }
    }

    fn changed(
        &self,
        py: Python<'_>,
        change: impl FnOnce(yester::Pattern) -> yester::Result<yester::Pattern> + Send + 'static,
    ) -> PyResult<Self> {
        self.by_size(py, |own| change(own.copy()).map(Self::from))
    }
}

#[pymethods]
impl Pattern {
    #[staticmethod]
    fn from_array(py: Python<'_>, cells: PyReadonlyArray2<'_, u8>) -> PyResult<Self> {
        let rows: Vec<_> = cells.as_slice()?.chunks(cells.shape()[1].max(1)).collect();
        without_gil(py, || Ok(yester::Pattern::from(Board::from_rows(&rows, Edges::Dead)?).into()))
    }

    #[staticmethod]
    #[pyo3(signature = (**options))]
    fn from_cells(py: Python<'_>, options: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        let cells: Vec<[i64; 2]> = Options(options).need("cells")?;
        without_gil(py, || {
            yester::Pattern::from_cells(cells.into_iter().map(Into::into)).map(Self::from)
        })
    }

    #[staticmethod]
    #[pyo3(signature = (data, **options))]
    fn read(
        py: Python<'_>,
        data: &[u8],
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<(Self, Vec<String>)> {
        let (options, data) = (Options(options), data.to_vec());
        let reader = Reader::new()
            .with(options.get("rule")?, |it, Rule(rule)| it.rule(rule))
            .with(options.get("threshold")?, Reader::threshold)
            .with(options.get("scale")?, Reader::scale)
            .when(options.is_set("logo")?, Reader::logo)
            .when(options.is_set("invert")?, Reader::invert);
        // A small gzip file or image may hold a great deal.
        let is_small = data.len() <= SMALL_BYTES && data.is_ascii();
        let read = move || reader.read(&data).map(|it| (it.pattern.into(), texts(&it.warnings)));
        if is_small { without_gil(py, read) } else { interruptible(py, options, move |_| read()) }
    }

    /// The file of a classic pattern.
    #[staticmethod]
    fn classic_rle(name: &str) -> PyResult<&'static str> {
        Classic::named(name).map(|classic| classic.rle()).map_err(to_exception)
    }

    fn write(&self, py: Python<'_>, extension: &str) -> PyResult<(Vec<u8>, Vec<String>)> {
        let plain = extension.strip_suffix(".gz");
        let format = Format::from_extension(plain.unwrap_or(extension)).ok_or_else(|| {
            PyValueError::new_err(format!(
                "a pattern file is rle, mc, cells, lif, json, csv, tsv, npy or pbm, each also with \
                 .gz, not {extension:?}"
            ))
        })?;
        let is_gzipped = plain.is_some();
        self.by_size(py, move |Self(pattern)| {
            let mut bytes = Vec::new();
            let warnings = match is_gzipped {
                true => pattern.write_gzip(format, &mut bytes)?,
                false => pattern.write(format, &mut bytes)?,
            };
            Ok((bytes, texts(&warnings)))
        })
    }

    fn copy_to(&self, py: Python<'_>, mut cells: PyReadwriteArray2<'_, u8>) -> PyResult<()> {
        let width = cells.shape()[1].max(1);
        let mut rows: Vec<_> = cells.as_slice_mut()?.chunks_mut(width).collect();
        without_gil(py, || {
            let plain = self.copy().with_edges(Edges::Open)?;
            let board = plain.with_edges(Edges::Dead)?.to_board()?;
            board.copy_to_rows(&mut rows)
        })
    }

    fn cells(&self, py: Python<'_>) -> PyResult<Vec<(i64, i64)>> {
        let (mut cells, count) = (Vec::new(), self.0.population());
        if usize::try_from(count).map_or(true, |count| cells.try_reserve_exact(count).is_err()) {
            return Err(PyMemoryError::new_err(format!("{count} cells do not fit in a list")));
        }
        self.by_size(py, |own| {
            cells.extend(own.0.cells());
            Ok(cells)
        })
    }

    /// As x, y, width and height.
    fn frame(&self) -> (i64, i64, u64, u64) {
        (self.0.position().0, self.0.position().1, self.0.width(), self.0.height())
    }

    fn population(&self) -> u128 {
        self.0.population()
    }

    fn background(&self) -> bool {
        self.0.background()
    }

    fn is_decided(&self) -> bool {
        self.0.is_decided()
    }

    fn edges(&self) -> String {
        self.0.edges().to_string()
    }

    fn rule(&self) -> Rule {
        Rule(self.0.rule().clone())
    }

    fn name(&self) -> Option<&str> {
        self.0.name()
    }

    fn comments(&self) -> Vec<&str> {
        self.0.comments().collect()
    }

    fn get(&self, py: Python<'_>, x: i64, y: i64) -> PyResult<Option<bool>> {
        without_gil(py, || Ok(self.0.get(x, y)))
    }

    /// Whether the cells are the same, of two patterns that have one background.
    fn has_cells_of(&self, py: Python<'_>, other: Self) -> PyResult<bool> {
        self.by_size(py, move |own| {
            if own.is_decided() && other.is_decided() {
                return Ok(own.copy().symmetric_difference(&other.0)?.population() == 0);
            }
            let (left, top, width, height) = own.frame();
            let row = |y| (left..left + width as i64).all(|x| own.0.get(x, y) == other.0.get(x, y));
            Ok(own.frame() == other.frame() && (top..top + height as i64).all(row))
        })
    }

    /// Each option is a change, and they are made in this order.
    #[pyo3(signature = (**options))]
    fn with_changes(&self, py: Python<'_>, options: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        let options = Options(options);
        let (rule, name) = (options.get("rule")?, options.get::<String>("name")?);
        let (comment, edges) = (options.get::<String>("comment")?, options.named("edges")?);
        let (size, crop) = (options.get::<[u64; 2]>("size")?, options.get("rectangle")?);
        let (shift, turns) = (options.get("shift")?, options.get("quarter_turns")?);
        let mirror = options.named("mirror")?;
        self.changed(py, move |pattern| {
            let mut it = pattern
                .with(rule, |it, Rule(rule)| it.with_rule(rule))
                .with(name, yester::Pattern::with_name)
                .with(comment, yester::Pattern::with_comment);
            it = match (size, edges) {
                (Some([width, height]), _) => {
                    it.centred(width, height, edges.unwrap_or(Edges::Dead))?
                }
                (None, Some(edges)) => it.with_edges(edges)?,
                (None, None) => it,
            };
            it = crop.into_iter().try_fold(it, |it, (x, y, w, h)| it.cropped(x, y, w, h))?;
            it = shift.into_iter().try_fold(it, |it, (dx, dy)| it.shifted(dx, dy))?;
            it = turns.into_iter().try_fold(it, yester::Pattern::rotated)?;
            mirror.into_iter().try_fold(it, yester::Pattern::reflected)
        })
    }

    fn combined(&self, py: Python<'_>, operator: char, other: Self) -> PyResult<Self> {
        self.changed(py, move |own| match operator {
            '|' => own.union(&other.0),
            '&' => own.intersection(&other.0),
            '-' => own.difference(&other.0),
            '^' => own.symmetric_difference(&other.0),
            _ => Err(Error::Internal(format!("there is no operator {operator}"))),
        })
    }
}

fn texts(warnings: &[Warning]) -> Vec<String> {
    warnings.iter().map(Warning::to_string).collect()
}
