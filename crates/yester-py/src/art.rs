//! The searches for pictures. Each answers with the fields of a `Result`.

use numpy::{PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use yester::session::Report;
use yester::{GliderPrinter, Image, PhotoSearch, QrSearch, Surround};

use crate::backward::{ResultFields, run};
use crate::options::{Optional, Options};
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::work::{interruptible, without_gil};

fn rule_or_life(options: Options<'_, '_>) -> PyResult<yester::Rule> {
    Ok(options.get("rule")?.map_or(yester::Rule::LIFE, |Rule(rule)| rule))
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

fn photo(py: Python<'_>, image: Photograph<'_>, options: Options<'_, '_>) -> PyResult<PhotoSearch> {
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
    Ok(search.for_portrait().with(options.get("tone_curve")?, PhotoSearch::tone_curve))
}

fn sized(search: PhotoSearch, options: Options<'_, '_>) -> PyResult<PhotoSearch> {
    Ok(search
        .with(options.get("size")?, |it, [width, height]: [usize; 2]| it.size(width, height))
        .with(options.get("canvas")?, |it, [width, height]: [u32; 2]| it.canvas(width, height)))
}

#[pyfunction]
#[pyo3(signature = (image, **options))]
pub(crate) fn dithered(
    py: Python<'_>,
    image: Photograph<'_>,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<Pattern> {
    let search = sized(photo(py, image, Options(options))?, Options(options))?;
    interruptible(py, Options(None), move |_| search.dithered().map(Pattern::from))
}

#[pyfunction]
#[pyo3(signature = (image, **options))]
pub(crate) fn back_photo(
    py: Python<'_>,
    image: Photograph<'_>,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<ResultFields> {
    let options = Options(options);
    by_tones(py, photo(py, image, options)?, rule_or_life(options)?, options)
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
    by_tones(py, search, target.0.rule().clone(), Options(options))
}

/// A shimmer or, with `is_still`, a still life.
fn by_tones(
    py: Python<'_>,
    search: PhotoSearch,
    rule: yester::Rule,
    options: Options<'_, '_>,
) -> PyResult<ResultFields> {
    let search = sized(search, options)?
        .rule(rule.clone())
        .with(options.named("edges")?, PhotoSearch::edges)
        .with(options.get("steps")?, PhotoSearch::steps)
        .with(options.seconds("time")?, PhotoSearch::time)
        .with(options.get("work")?, PhotoSearch::work)
        .with(options.get("passes")?, PhotoSearch::passes)
        .with(options.seed()?, PhotoSearch::seed);
    let is_still = options.is_set("is_still")?;
    run(py, &rule, options, move |_, control| match is_still {
        true => search.still_life_with(control).map(Report::of_still_life),
        false => search.run_with(control).map(Report::of_portrait),
    })
}

#[pyfunction]
#[pyo3(signature = (picture, then, **options))]
pub(crate) fn back_gliders(
    py: Python<'_>,
    picture: Pattern,
    then: Vec<Pattern>,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<ResultFields> {
    let (options, printer) = (Options(options), GliderPrinter::new(&picture.0));
    let printer = then
        .iter()
        .fold(printer, |it, slide| it.then(&slide.0))
        .with(options.get("pitch")?, GliderPrinter::pitch)
        .with(options.get("steps")?, GliderPrinter::steps)
        .with(options.seed()?, GliderPrinter::seed);
    let is_qr = options.is_set("is_qr")?;
    run(py, picture.0.rule(), options, move |_, control| {
        Ok(Report::of_print(printer.run_with(control)?, is_qr))
    })
}
