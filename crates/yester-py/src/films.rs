//! Evolutions as films, as frames and as arrays.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use numpy::{PyArray1, PyArray3, PyArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use yester::session::{AnimationDefaults, FileFormat, Stack};
use yester::{Animation, Control, Error};

use crate::options::{Optional, Options};
use crate::pattern::Pattern;
use crate::pictures::style;
use crate::work::{interruptible, without_gil};

fn animation(start: Pattern, options: Options<'_, '_>) -> PyResult<Animation> {
    let (generations, pause) = (options.need("generations")?, options.seconds("pause")?);
    let animation = match options.get::<[Pattern; 2]>("green_and_blue")? {
        Some([green, blue]) => {
            Animation::rgb(&[start, green, blue].map(|it| (*it.0).clone()), generations)
        }
        None => Animation::new(&start.0, generations),
    };
    Ok(animation
        .style(style(options)?)
        .with(options.get("every")?, Animation::every)
        .with(options.get("fps")?, Animation::fps)
        .with(options.get("speed")?, Animation::speed)
        .with(options.seconds("duration")?, Animation::duration)
        .with(options.named("ending")?, Animation::ending)
        .with(options.named("camera")?, Animation::camera)
        .with(options.get("trails")?, Animation::trails)
        .with(options.get("hold")?, |it, generation| match pause {
            Some(pause) => it.hold(generation, pause),
            None => it.target(generation),
        }))
}

#[pyfunction]
#[pyo3(signature = (start, is_apng, **options))]
pub(crate) fn animate(
    py: Python<'_>,
    start: Pattern,
    is_apng: bool,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<Vec<u8>> {
    let (animation, mut bytes) = (animation(start, Options(options))?, Vec::new());
    interruptible(py, Options(options), move |control| {
        match is_apng {
            true => animation.write_apng_with(&mut bytes, control)?,
            false => animation.write_gif_with(&mut bytes, control)?,
        }
        Ok(bytes)
    })
}

/// Writes to `path` the kind of video that a file with this extension holds.
#[pyfunction]
#[pyo3(signature = (start, extension, path, **options))]
pub(crate) fn write_video(
    py: Python<'_>,
    start: Pattern,
    extension: &str,
    path: PathBuf,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<()> {
    let format = FileFormat::of(&Path::new("video").with_extension(extension)).ok();
    let video = format.and_then(FileFormat::video).ok_or_else(|| {
        PyValueError::new_err(format!(
            "an animation is gif, apng, mp4, webm or mov, not '{extension}'"
        ))
    })?;
    let animation = animation(start, Options(options))?;
    interruptible(py, Options(options), move |it| animation.write_video_with(video, &path, it))
}

/// An iterator over the frames of an animation.
#[pyclass(frozen)]
pub(crate) struct Frames(Mutex<yester::Frames>);

#[pymethods]
impl Frames {
    #[new]
    #[pyo3(signature = (start, **options))]
    fn new(py: Python<'_>, start: Pattern, options: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        let animation = animation(start, Options(options))?;
        interruptible(py, Options(options), move |it| Ok(Self(animation.frames(it)?.into())))
    }

    fn __iter__(this: Bound<'_, Self>) -> Bound<'_, Self> {
        this
    }

    fn __next__<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyArray3<u8>>>> {
        let next = without_gil(py, || {
            let broken = |_| Error::Internal("an earlier frame could not be drawn".into());
            let mut frames = self.0.lock().map_err(broken)?;
            Ok(frames.next_frame(&Control::new())?.map(|frame| match frame.is_transparent() {
                true => (frame.to_rgba(), [frame.height(), frame.width(), 4]),
                false => (frame.to_rgb(), [frame.height(), frame.width(), 3]),
            }))
        })?;
        next.map(|(pixels, shape)| PyArray1::from_vec(py, pixels).reshape(shape)).transpose()
    }
}

#[pyfunction]
#[pyo3(signature = (start, **options))]
pub(crate) fn history<'py>(
    py: Python<'py>,
    start: Pattern,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<Bound<'py, PyArray3<u8>>> {
    let options = Options(options);
    let (generations, every) = (options.need("generations")?, options.need("every")?);
    let window = options.get("window")?;
    let stack = interruptible(py, options, move |control| {
        Stack::new(&start.0, generations, every, window, control)
    })?;
    PyArray1::from_vec(py, stack.cells).reshape(stack.shape)
}

/// The fields of the library's [`AnimationDefaults`], with the pause in seconds.
#[derive(IntoPyObject)]
pub(crate) struct AnimationFields {
    fps: f64,
    pause: f64,
    after: u64,
    colours: Option<&'static str>,
    shape: Option<&'static str>,
    border: Option<u32>,
    softness: f64,
    canvas: Option<(u32, u32)>,
}

/// The usual options for a run forwards or, with `is_start`, for a start that a search has found.
#[pyfunction]
#[pyo3(signature = (**options))]
pub(crate) fn animation_defaults(options: Option<&Bound<'_, PyDict>>) -> PyResult<AnimationFields> {
    let options = Options(options);
    let mut usual = match options.is_set("is_start")? {
        false => AnimationDefaults::RUN,
        true if options.is_set("is_rgb")? => AnimationDefaults::RGB,
        true if options.is_set("is_noise")? => AnimationDefaults::NOISE,
        true => {
            AnimationDefaults::for_start(options.get("module_size")?, options.is_set("is_photo")?)
        }
    };
    usual.canvas = options.get("canvas")?;
    let AnimationDefaults { fps, pause, after, colours, shape, border, softness, canvas, .. } =
        usual.when(options.is_set("cell_size")?, AnimationDefaults::for_sized_cells);
    let pause = pause.as_secs_f64();
    Ok(AnimationFields { fps, pause, after, colours, shape, border, softness, canvas })
}
