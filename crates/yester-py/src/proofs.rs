//! A search's formula, and the proof that one has no solution.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use yester::{Control, Error, Find, FormulaSize, Impossible, Search};

use crate::backward::search;
use crate::errors::to_exception;
use crate::finding::question;
use crate::options::Options;
use crate::pattern::Pattern;
use crate::work::{interruptible, try_interruptible};

/// A formula that is built each time that it is needed.
#[pyclass(frozen, module = "yester._core")]
pub(crate) struct Formula(Source);

#[derive(Clone)]
enum Source {
    Search(Box<Search>),
    Find(Box<Find>),
    Refuted(Impossible),
}

#[pymethods]
impl Formula {
    #[new]
    #[pyo3(signature = (target, **options))]
    fn new(target: Pattern, options: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        Ok(Self(Source::Search(Box::new(search(&target, Options(options))?))))
    }

    #[staticmethod]
    #[pyo3(signature = (**options))]
    fn of_find(py: Python<'_>, options: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        Ok(Self(Source::Find(Box::new(question(py, Options(options))?))))
    }

    /// Its variables and its clauses.
    fn size(&self, py: Python<'_>) -> PyResult<(u64, u64)> {
        let source = self.0.clone();
        let FormulaSize { variables, clauses, .. } =
            interruptible(py, Options(None), move |_| match source {
                Source::Search(search) => search.formula_size(),
                Source::Find(find) => find.formula_size(),
                Source::Refuted(proof) => proof.formula_size(),
            })?;
        Ok((variables, clauses))
    }

    fn dimacs(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        let (source, mut bytes) = (self.0.clone(), Vec::new());
        interruptible(py, Options(None), move |_| {
            match source {
                Source::Search(search) => search.write_dimacs(&mut bytes)?,
                Source::Find(find) => find.write_dimacs(&mut bytes)?,
                Source::Refuted(proof) => proof.write_dimacs(&mut bytes)?,
            }
            Ok(bytes)
        })
    }
}

/// Its methods that solve give `None` if the option `stop` ends them with nothing to give.
#[pyclass(frozen, module = "yester._core")]
pub(crate) struct Proof(pub(crate) Impossible);

#[pymethods]
impl Proof {
    fn formula(&self) -> Formula {
        Formula(Source::Refuted(self.0.clone()))
    }

    #[pyo3(signature = (**options))]
    fn blame(
        &self,
        py: Python<'_>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Option<Pattern>> {
        let proof = self.0.clone();
        unless_stopped(py, Options(options), move |control| Ok(proof.blame_with(control)?.into()))
    }

    #[pyo3(signature = (**options))]
    fn drat(
        &self,
        py: Python<'_>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Option<Vec<u8>>> {
        let (proof, mut bytes) = (self.0.clone(), Vec::new());
        unless_stopped(py, Options(options), move |control| {
            proof.write_proof_with(&mut bytes, control).map(|()| bytes)
        })
    }
}

fn unless_stopped<T: Send + 'static>(
    py: Python<'_>,
    options: Options<'_, '_>,
    work: impl FnOnce(&Control<'_>) -> yester::Result<T> + Send + 'static,
) -> PyResult<Option<T>> {
    match try_interruptible(py, options, work)? {
        Err(Error::Cancelled) => Ok(None),
        other => other.map(Some).map_err(to_exception),
    }
}
