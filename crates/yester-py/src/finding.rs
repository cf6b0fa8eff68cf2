//! Searches for still lifes, oscillators and spaceships, and the census of soups.

use std::ops::ControlFlow;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use yester::session::{Question, Report};
use yester::{Error, Find, Found, Grids, Soups, Symmetry};

use crate::backward::ResultFields;
use crate::errors::to_exception;
use crate::options::{Optional, Options};
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::work::{interruptible, try_interruptible, without_gil};

pub(crate) fn question(py: Python<'_>, options: Options<'_, '_>) -> PyResult<Find> {
    let find = match (options.get::<(u64, u64)>("size")?, options.get::<Vec<u8>>("grids")?) {
        (Some((width, height)), None) => Find::in_box(width, height),
        (None, Some(file)) => Find::in_grids(&without_gil(py, || Grids::read(&file))?),
        _ => return Err(PyValueError::new_err("give either size or grids")),
    };
    if options.is_set("smallest")? && options.is_set("largest")? {
        return Err(PyValueError::new_err("give smallest or largest, not both"));
    }
    let asymmetries = options.get::<Vec<String>>("asymmetry")?.unwrap_or_default();
    let asymmetries: yester::Result<Vec<Symmetry>> =
        asymmetries.iter().map(|it| it.parse()).collect();
    let differences = options.get::<Vec<(u64, u64)>>("differ")?.unwrap_or_default();
    let find = asymmetries.map_err(to_exception)?.into_iter().fold(find, Find::asymmetry);
    let find = differences.into_iter().fold(find, |find, (one, other)| find.differ(one, other));
    Ok(find
        .with(options.get("rule")?, |it, Rule(rule)| it.rule(rule))
        .with(options.get("max_rule")?, |it, Rule(rule)| it.max_rule(rule))
        .with(options.get("period")?, Find::period)
        .with(options.get("shift")?, |it, (dx, dy)| it.shift(dx, dy))
        .with(options.named("symmetry")?, Find::symmetry)
        .with(options.named("glide")?, Find::glide)
        .with(options.get("max_population")?, Find::max_population)
        .with(options.get("min_population")?, Find::min_population)
        .with(options.get::<Vec<u64>>("population_in")?, Find::population_in)
        .with(options.get("max_change")?, Find::max_change)
        .with(options.get("max_growth")?, Find::max_growth)
        .with(options.get("max_decay")?, Find::max_decay)
        .with(options.get("pin")?, |it, Pattern(pins)| it.pin(&pins))
        .with(options.get("keep")?, |it, Pattern(cells)| it.keep(&cells))
        .with(options.seconds("time")?, Find::time)
        .with(options.get("work")?, Find::work)
        .with(options.seed()?, Find::seed)
        .with(options.named("encoding")?, Find::encoding)
        .when(options.is_set("smallest")?, Find::smallest)
        .when(options.is_set("largest")?, Find::largest))
}

#[pyfunction]
#[pyo3(signature = (**options))]
pub(crate) fn find(py: Python<'_>, options: Option<&Bound<'_, PyDict>>) -> PyResult<ResultFields> {
    let find = question(py, Options(options))?;
    let stopped = Report::stopped(&Question::of_find(&find));
    let search =
        move |control: &yester::Control<'_>| Ok(Report::of_find(&find, find.run_with(control)?));
    match try_interruptible(py, Options(options), search)? {
        Err(Error::Cancelled) => Ok(stopped.into()),
        other => other.map(ResultFields::from).map_err(to_exception),
    }
}

/// The count, whether it is complete, and the first `limit` answers.
#[pyfunction]
#[pyo3(signature = (**options))]
pub(crate) fn count_patterns(
    py: Python<'_>,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<(u128, bool, Vec<Pattern>)> {
    let (find, limit) = (question(py, Options(options))?, Options(options).need("limit")?);
    interruptible(py, Options(options), move |control| {
        let mut starts = Vec::new();
        let keep = |found: Found| {
            starts.push(found.start.into());
            if starts.len() < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let census =
            if limit == 0 { find.count_with(control)? } else { find.list_with(keep, control)? };
        Ok((census.count, census.is_complete, starts))
    })
}

fn soups(count: u64, options: Options<'_, '_>) -> PyResult<Soups> {
    Ok(Soups::new(count)
        .with(options.get("first")?, Soups::first)
        .with(options.get("size")?, |it, (width, height)| it.size(width, height))
        .with(options.get("density")?, Soups::density)
        .with(options.seed()?, Soups::seed)
        .with(options.get("rule")?, |it, Rule(rule)| it.rule(rule))
        .with(options.named("symmetry")?, Soups::symmetry)
        .with(options.get("generations")?, Soups::max_generations)
        .when(options.is_set("even_if_exploding")?, Soups::even_if_exploding))
}

#[pyfunction]
#[pyo3(signature = (number, **options))]
pub(crate) fn soup(
    py: Python<'_>,
    number: u64,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<Pattern> {
    let soups = soups(0, Options(options))?;
    without_gil(py, || Ok(soups.soup(number)?.into()))
}

/// The library's census, as a dictionary that pickles.
#[derive(IntoPyObject)]
pub(crate) struct CensusFields {
    soups: u64,
    /// Each as its apgcode, its count and its first soup's number.
    objects: Vec<(String, u64, u64)>,
    /// Each as its number, a generation and the population then.
    unsettled: Vec<(u64, u64, u64)>,
    is_exploding: bool,
}

#[pyfunction]
#[pyo3(signature = (**options))]
pub(crate) fn soup_census(
    py: Python<'_>,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<CensusFields> {
    let soups = soups(Options(options).need("soups")?, Options(options))?;
    let census = interruptible(py, Options(options), move |control| soups.census_with(control))?;
    Ok(CensusFields {
        soups: census.soups,
        objects: census.objects.into_iter().map(|it| (it.apgcode, it.count, it.soup)).collect(),
        unsettled: census
            .unsettled
            .iter()
            .map(|it| (it.soup, it.generation, it.population))
            .collect(),
        is_exploding: census.is_exploding,
    })
}
