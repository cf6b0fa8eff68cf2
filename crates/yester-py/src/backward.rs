//! The searches backwards. Each answers with the fields of a `Result`.

use std::ops::ControlFlow;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use yester::session::{Question, Report};
use yester::{Control, Error, Search};

use crate::errors::to_exception;
use crate::options::{Optional, Options};
use crate::pattern::Pattern;
use crate::proofs::Proof;
use crate::work::{interruptible, try_interruptible, without_gil};

/// The library's [`Report`], as a dictionary.
#[derive(IntoPyObject)]
pub(crate) struct ResultFields {
    status: String,
    steps: u64,
    start: Option<Pattern>,
    target: Option<Pattern>,
    remark: Option<String>,
    wrong_at: Vec<(i64, i64)>,
    is_smallest: bool,
    is_deepest: bool,
    is_largest: bool,
    later: Vec<Pattern>,
    apgcode: Option<String>,
    likeness: Option<f64>,
    module_size: Option<u32>,
    rgb_starts: Option<(Pattern, Pattern, Pattern)>,
    is_silhouette: bool,
    evenness: Option<f64>,
    canvas: Option<(u32, u32)>,
    shows_target: bool,
    slides: Vec<(u64, Pattern)>,
    first_collision: Option<u64>,
    pitch: Option<u32>,
    /// This one does not pickle, so a `Result` keeps only what is worked out from it.
    proof: Option<Proof>,
}

impl From<Report> for ResultFields {
    fn from(report: Report) -> Self {
        Self {
            shows_target: report.shows_target(),
            status: report.status.to_string(),
            steps: report.steps,
            start: report.start.map(Pattern::from),
            target: report.target.map(Pattern::from),
            remark: report.remark,
            wrong_at: report.wrong_at,
            is_smallest: report.is_smallest.unwrap_or(false),
            is_deepest: report.is_deepest.unwrap_or(false),
            is_largest: report.is_largest.unwrap_or(false),
            later: report.later.into_iter().map(Pattern::from).collect(),
            apgcode: report.apgcode,
            likeness: report.likeness,
            module_size: report.module_size,
            rgb_starts: report.rgb_starts.map(|starts| starts.map(Pattern::from).into()),
            is_silhouette: report.is_silhouette,
            evenness: report.evenness,
            canvas: report.canvas,
            slides: report.slides.into_iter().map(|(at, target)| (at, target.into())).collect(),
            first_collision: report.first_collision,
            pitch: report.pitch,
            proof: report.proof.map(Proof),
        }
    }
}

/// Runs a search under this rule. One that is stopped before it has an answer has given up.
pub(crate) fn run(
    py: Python<'_>,
    rule: &yester::Rule,
    options: Options<'_, '_>,
    search: impl FnOnce(&Question, &Control<'_>) -> yester::Result<Report> + Send + 'static,
) -> PyResult<ResultFields> {
    let mut question = Question::new(rule, options.get("steps")?);
    question.smallest = options.is_set("smallest")?;
    let stopped = Report::stopped(&question);
    match try_interruptible(py, options, move |control| search(&question, control))? {
        Err(Error::Cancelled) => Ok(stopped.into()),
        other => other.map(ResultFields::from).map_err(to_exception),
    }
}

pub(crate) fn search(target: &Pattern, options: Options<'_, '_>) -> PyResult<Search> {
    Ok(Search::new(&target.0)
        .with(options.get("steps")?, Search::steps)
        .with(options.seconds("time")?, Search::time)
        .with(options.get("work")?, Search::work)
        .with(options.seed()?, Search::seed)
        .with(options.get("margin")?, Search::margin)
        .with(options.named("outside")?, Search::outside)
        .with(options.get("max_population")?, Search::max_population)
        .with(options.named("symmetry")?, Search::symmetry)
        .with(options.named("encoding")?, Search::encoding)
        .with(options.get("pin")?, |it, Pattern(pins)| it.pin(&pins))
        .with(options.get("keep")?, |it, Pattern(cells)| it.keep(&cells))
        .when(options.is_set("smallest")?, Search::smallest)
        .when(options.is_set("approximate")?, Search::approximate))
}

#[pyfunction]
#[pyo3(signature = (target, **options))]
pub(crate) fn back(
    py: Python<'_>,
    target: Pattern,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<ResultFields> {
    let search = search(&target, Options(options))?;
    run(py, target.clone().0.rule(), Options(options), move |question, control| {
        Ok(Report::of_outcome(question, &target.0, search.run_with(control)?))
    })
}

/// The cells that a start gets wrong.
#[pyfunction]
#[pyo3(signature = (target, start, **options))]
pub(crate) fn replay(
    py: Python<'_>,
    target: Pattern,
    start: Pattern,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<Vec<(i64, i64)>> {
    let (search, steps) = (search(&target, Options(options))?, Options(options).need("steps")?);
    without_gil(py, || search.replay(&start.0, steps))
}

/// The count, whether it is complete, and the starts, if some are to be kept.
#[pyfunction]
#[pyo3(signature = (target, **options))]
pub(crate) fn census(
    py: Python<'_>,
    target: Pattern,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<(u128, bool, Vec<Pattern>)> {
    let (search, limit) = (search(&target, Options(options))?, Options(options).get("limit")?);
    interruptible(py, Options(options), move |control| {
        let mut starts = Vec::new();
        let census = match limit {
            None | Some(0) => search.count_with(control)?,
            Some(limit) => {
                let keep = |start: yester::Pattern| {
                    starts.push(start.into());
                    if starts.len() < limit {
                        ControlFlow::Continue(())
                    } else {
                        ControlFlow::Break(())
                    }
                };
                search.list_with(keep, control)?
            }
        };
        Ok((census.count, census.is_complete, starts))
    })
}
