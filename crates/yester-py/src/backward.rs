//! The searches backwards. Each answers with the fields of a `Result`.

use std::ops::ControlFlow;

use numpy::{PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use yester::session::{Question, Report};
use yester::{Control, Error, Image, PhotoSearch, QrSearch, Search, Surround};

use crate::errors::to_exception;
use crate::options::{Optional, Options};
use crate::pattern::Pattern;
use crate::proofs::Proof;
use crate::rule::Rule;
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
    likeness: Option<f64>,
    module_size: Option<u32>,
    rgb_starts: Option<(Pattern, Pattern, Pattern)>,
    is_silhouette: bool,
    evenness: Option<f64>,
    canvas: Option<(u32, u32)>,
    shows_target: bool,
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
            likeness: report.likeness,
            module_size: report.module_size,
            rgb_starts: report.rgb_starts.map(|starts| starts.map(Pattern::from).into()),
            is_silhouette: report.is_silhouette,
            evenness: report.evenness,
            canvas: report.canvas,
            proof: report.proof.map(Proof),
        }
    }
}

/// Runs a search under this rule. One that is stopped before it has an answer has given up.
fn run(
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

fn rule_or_life(options: Options<'_, '_>) -> PyResult<yester::Rule> {
    Ok(options.get("rule")?.map_or(yester::Rule::LIFE, |Rule(rule)| rule))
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
    let (search, limit) = (search(&target, Options(options))?, Options(options).get("keep")?);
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

#[pyfunction]
#[pyo3(signature = (**options))]
pub(crate) fn back_qr(
    py: Python<'_>,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<ResultFields> {
    let options = Options(options);
    let rule = rule_or_life(options)?;
    let search = QrSearch::new(options.need::<String>("text")?)
        .rule(rule.clone())
        .with(options.get("steps")?, QrSearch::steps)
        .with(options.seconds("time")?, QrSearch::time)
        .with(options.get("work")?, QrSearch::work)
        .with(options.seed()?, QrSearch::seed)
        .when(options.is_set("ordinary")?, QrSearch::ordinary);
    run(py, &rule, options, move |question, control| {
        Ok(Report::of_qr(question, search.run_with(control)?))
    })
}

#[pyfunction]
#[pyo3(signature = (target, **options))]
pub(crate) fn back_surround(
    py: Python<'_>,
    target: Pattern,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<ResultFields> {
    let options = Options(options);
    let search = Surround::new(&target.0)
        .with(options.get("size")?, |it, [width, height]: [usize; 2]| it.size(width, height))
        .with(options.get("canvas")?, |it, [width, height]: [u32; 2]| it.canvas(width, height))
        .with(options.named("edges")?, Surround::edges)
        .with(options.get("steps")?, Surround::steps)
        .with(options.seconds("time")?, Surround::time)
        .with(options.get("work")?, Surround::work)
        .with(options.seed()?, Surround::seed);
    run(py, target.0.rule(), options, move |question, control| {
        Ok(Report::of_surround(question, search.run_with(control)?))
    })
}

#[derive(FromPyObject)]
pub(crate) enum Photograph<'py> {
    Grey(PyReadonlyArray2<'py, u8>),
    Rgb(PyReadonlyArray2<'py, u8>, PyReadonlyArray2<'py, u8>, PyReadonlyArray2<'py, u8>),
    File(Vec<u8>),
}

#[pyfunction]
#[pyo3(signature = (image, **options))]
pub(crate) fn back_photo(
    py: Python<'_>,
    image: Photograph<'_>,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<ResultFields> {
    let options = Options(options);
    let (is_rgb, is_inverted) = (options.is_set("rgb")?, options.is_set("invert")?);
    let lit = move |image: Image| image.when(is_inverted, Image::inverted);
    let plane = |array: PyReadonlyArray2<'_, u8>| {
        let (shape, pixels) = (array.shape(), array.as_slice()?);
        without_gil(py, || Image::from_grey(shape[1], shape[0], pixels).map(lit))
    };
    let search = match image {
        Photograph::File(bytes) => interruptible(py, Options(None), move |_| match is_rgb {
            true => Ok(PhotoSearch::rgb(Image::read_rgb(&bytes)?.map(lit))),
            false => Ok(PhotoSearch::new(lit(Image::read(&bytes)?))),
        })?,
        Photograph::Grey(grey) => PhotoSearch::new(plane(grey)?),
        Photograph::Rgb(red, green, blue) => {
            PhotoSearch::rgb([plane(red)?, plane(green)?, plane(blue)?])
        }
    };
    let search = search.for_portrait().with(options.get("tone_curve")?, PhotoSearch::tone_curve);
    shimmer(py, search, rule_or_life(options)?, options)
}

#[pyfunction]
#[pyo3(signature = (target, **options))]
pub(crate) fn back_shimmer(
    py: Python<'_>,
    target: Pattern,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<ResultFields> {
    let search = match Options(options).is_set("fit")? {
        true => PhotoSearch::silhouette(&target.0),
        false => PhotoSearch::unscaled_silhouette(&target.0),
    };
    shimmer(py, search, target.0.rule().clone(), Options(options))
}

fn shimmer(
    py: Python<'_>,
    search: PhotoSearch,
    rule: yester::Rule,
    options: Options<'_, '_>,
) -> PyResult<ResultFields> {
    let search = search
        .with(options.get("size")?, |it, [width, height]: [usize; 2]| it.size(width, height))
        .with(options.get("canvas")?, |it, [width, height]: [u32; 2]| it.canvas(width, height))
        .rule(rule.clone())
        .with(options.named("edges")?, PhotoSearch::edges)
        .with(options.get("steps")?, PhotoSearch::steps)
        .with(options.seconds("time")?, PhotoSearch::time)
        .with(options.get("work")?, PhotoSearch::work)
        .with(options.get("passes")?, PhotoSearch::passes)
        .with(options.seed()?, PhotoSearch::seed);
    run(py, &rule, options, move |_, control| search.run_with(control).map(Report::of_portrait))
}
