//! Stepping arrays, patterns and the open plane.

use std::sync::{Arc, Mutex};

use numpy::{PyArray3, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use yester::{Behaviour, Board, Control, Edges, Error};

use crate::options::Options;
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::work::{ControlOptions, interruptible, without_gil};

/// In cells times neighbours times generations. Less work than this is done on the calling thread,
/// since starting another would take about as long.
const SMALL_WORK: f64 = 2e9;

#[pyfunction]
pub(crate) fn instruction_set() -> &'static str {
    yester::instruction_set()
}

/// The two arrays have one shape, and may be the same. Nothing is written unless all goes well.
#[pyfunction]
#[pyo3(signature = (cells, result, **options))]
pub(crate) fn step_boards(
    py: Python<'_>,
    cells: &Bound<'_, PyArray3<u8>>,
    result: &Bound<'_, PyArray3<u8>>,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<()> {
    let options = Options(options);
    let (Rule(rule), generations) = (options.need("rule")?, options.need::<u64>("generations")?);
    let edges = options.named("edges")?.unwrap_or(Edges::Dead);
    let [count, height, width] = [0, 1, 2].map(|axis| cells.shape()[axis]);
    let mut boards = {
        let cells = cells.try_readonly()?;
        let cells = cells.as_slice()?;
        without_gil(py, || {
            if cells.is_empty() {
                return Board::new(width, height, edges).map(|_| Vec::new());
            }
            let board =
                |cells: &[u8]| Board::from_rows(&cells.chunks(width).collect::<Vec<_>>(), edges);
            cells.chunks(width * height).map(board).collect::<yester::Result<Vec<_>>>()
        })?
    };
    let work = (count * height * width.max(64)) as f64 * f64::from(rule.neighbours().max(8));
    let step = move |control: &Control<'_>| {
        Board::step_all_with(&mut boards, &rule, generations, control).map(|()| boards)
    };
    let settings = ControlOptions::new(options)?;
    let boards = match work * generations as f64 <= SMALL_WORK {
        true => without_gil(py, || step(&settings.control()))?,
        false => interruptible(py, options, step)?,
    };
    let mut result = result.try_readwrite()?;
    let mut pairs = boards.iter().zip(result.as_slice_mut()?.chunks_mut(width * height));
    without_gil(py, || {
        pairs.try_for_each(|(board, to)| {
            board.copy_to_rows(&mut to.chunks_mut(width).collect::<Vec<_>>())
        })
    })
}

#[pyfunction]
#[pyo3(signature = (pattern, **options))]
pub(crate) fn step(
    py: Python<'_>,
    pattern: Pattern,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<Pattern> {
    let generations = Options(options).need("generations")?;
    interruptible(py, Options(options), move |control| {
        let mut pattern = pattern.copy();
        pattern.step_with(generations, control).map(|()| pattern.into())
    })
}

#[pyfunction]
#[pyo3(signature = (pattern, **options))]
pub(crate) fn populations(
    py: Python<'_>,
    pattern: Pattern,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<Vec<(u64, u128)>> {
    let options = Options(options);
    let (generations, every) = (options.need("generations")?, options.need("every")?);
    interruptible(py, options, move |control| {
        Ok(pattern.copy().step_counting_with(generations, every, control)?.points().to_vec())
    })
}

/// The least rule, the greatest, and the generations for which that holds.
#[pyfunction]
#[pyo3(signature = (pattern, **options))]
pub(crate) fn rule_range(
    py: Python<'_>,
    pattern: Pattern,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<(String, String, Option<u64>)> {
    let generations = Options(options).get("generations")?;
    let range = interruptible(py, Options(options), move |control| {
        pattern.0.rule_range_with(generations, control)
    })?;
    Ok((range.least.to_string(), range.greatest.to_string(), range.generations))
}

#[pyfunction]
#[pyo3(signature = (pattern, **options))]
pub(crate) fn behaviour<'py>(
    py: Python<'py>,
    pattern: Pattern,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<Bound<'py, PyDict>> {
    let generations = Options(options).get("generations")?.unwrap_or(u64::MAX);
    let study = move |control: &Control<'_>| pattern.0.behaviour_with(generations, control);
    let fields = PyDict::new(py);
    let behaviour = interruptible(py, Options(options), study)?;
    fields.set_item("kind", behaviour.kind())?;
    match behaviour {
        Behaviour::Settles(settled) => {
            fields.set_item("final_kind", settled.fate.to_string())?;
            fields.set_item("settles_at", settled.generation)?;
            fields.set_item("final_population", settled.population)?;
            fields.set_item("period", settled.period)?;
            fields.set_item("displacement", settled.displacement)?;
            fields.set_item("velocity", settled.velocity)?;
            fields.set_item("apgcode", settled.apgcode)?;
        }
        Behaviour::Grows { cells, period, checked_to, .. } => {
            fields.set_item("growth", cells)?;
            fields.set_item("period", period)?;
            fields.set_item("checked_to", checked_to)?;
        }
        Behaviour::Unknown { checked_to, longest_period, .. } => {
            fields.set_item("checked_to", checked_to)?;
            fields.set_item("longest_period", longest_period)?;
        }
        _ => {}
    }
    Ok(fields)
}

struct Plane {
    cells: yester::Universe,
    /// The generation at which it was unpickled.
    origin: u128,
}

impl Plane {
    fn generation(&self) -> u128 {
        self.origin.saturating_add(self.cells.generation())
    }
}

#[pyclass(frozen, module = "yester._core")]
pub(crate) struct Universe(Arc<Mutex<Plane>>);

impl Universe {
    /// Another thread may be stepping it, so even a read may have to wait.
    fn visit<T: Send + 'static>(
        &self,
        py: Python<'_>,
        options: Options<'_, '_>,
        work: impl FnOnce(&mut Plane, &Control<'_>) -> yester::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let plane = self.0.clone();
        let damaged = || Error::Internal("an earlier step failed part of the way".into());
        interruptible(py, options, move |control| {
            work(&mut *plane.lock().map_err(|_| damaged())?, control)
        })
    }
}

#[pymethods]
impl Universe {
    #[new]
    fn new(py: Python<'_>, pattern: Pattern, generation: u128) -> PyResult<Self> {
        let cells = without_gil(py, || yester::Universe::new(&pattern.0))?;
        Ok(Self(Arc::new(Mutex::new(Plane { cells, origin: generation }))))
    }

    #[pyo3(signature = (**options))]
    fn step(&self, py: Python<'_>, options: Option<&Bound<'_, PyDict>>) -> PyResult<()> {
        let generations: u64 = Options(options).need("generations")?;
        self.visit(py, Options(options), move |plane, control| {
            plane.cells.step_with(generations, control)
        })
    }

    /// The generation and the population.
    fn counts(&self, py: Python<'_>) -> PyResult<(u128, u128)> {
        self.visit(py, Options(None), |plane, _| Ok((plane.generation(), plane.cells.population())))
    }

    /// The cells and the generation.
    fn state(&self, py: Python<'_>) -> PyResult<(Pattern, u128)> {
        self.visit(py, Options(None), |plane, _| {
            Ok((plane.cells.to_pattern()?.into(), plane.generation()))
        })
    }
}
