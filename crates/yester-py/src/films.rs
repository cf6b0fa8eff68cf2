//! Evolutions as films, as frames and as arrays.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use numpy::{PyArray1, PyArray3, PyArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use yester::session::{AnimationDefaults, FileFormat, Question, Report, Stack};
use yester::{Animation, Camera, Control, Error, Rule};

use crate::options::{Optional, Options};
use crate::pattern::Pattern;
use crate::pictures::style;
use crate::work::{interruptible, without_gil};

fn animation(start: Pattern, options: Options<'_, '_>) -> PyResult<Animation> {
    let generations = options.need("generations")?;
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
        .with(options.get("slides")?, |it, all: Vec<u64>| {
            all.into_iter().fold(it, Animation::slide)
        })
        .with(options.get("hold")?, Animation::target)
        .with(options.seconds("pause")?, Animation::pause))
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

/// The library's [`AnimationDefaults`], as the options of an `Animation`, with times in seconds.
#[derive(IntoPyObject)]
pub(crate) struct UsualFields {
    fps: f64,
    pause: f64,
    after: u64,
    colours: Option<&'static str>,
    shape: Option<&'static str>,
    border: Option<u32>,
    softness: f64,
    canvas: Option<(u32, u32)>,
    glow: f64,
    blocks: Option<u32>,
    duration: Option<f64>,
    /// The region in view, if not all.
    camera: Option<(i64, i64, u64, u64)>,
    trails: u32,
}

impl From<AnimationDefaults> for UsualFields {
    fn from(usual: AnimationDefaults) -> Self {
        Self {
            fps: usual.fps,
            pause: usual.pause.as_secs_f64(),
            after: usual.after,
            colours: usual.colours,
            shape: usual.shape,
            border: usual.border,
            softness: usual.softness,
            canvas: usual.canvas,
            glow: usual.glow,
            blocks: usual.blocks,
            duration: usual.duration.map(|it| it.as_secs_f64()),
            camera: match usual.camera {
                Camera::Region { x, y, width, height } => Some((x, y, width, height)),
                _ => None,
            },
            trails: usual.trails,
        }
    }
}

/// The usual options for a run forwards or, with `is_start`, for a start that a search has found.
#[pyfunction]
pub(crate) fn animation_defaults(is_start: bool) -> UsualFields {
    if is_start { AnimationDefaults::START } else { AnimationDefaults::RUN }.into()
}

/// The library's `Storyboard`.
#[derive(IntoPyObject)]
pub(crate) struct StoryboardFields {
    starts: Vec<Pattern>,
    steps: u64,
    has_target: bool,
    slides: Vec<u64>,
    usual: UsualFields,
}

/// The film of a `Result`. The options are its fields, and the user's `camera` and `cell_size`.
#[pyfunction]
#[pyo3(signature = (starts, **options))]
pub(crate) fn storyboard(
    py: Python<'_>,
    starts: Vec<Pattern>,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<Option<StoryboardFields>> {
    let (options, own) = (Options(options), |Pattern(shared)| Arc::unwrap_or_clone(shared));
    let starts: Vec<_> = starts.into_iter().map(own).collect();
    let slides: Vec<(u64, Pattern)> = options.need("slides")?;
    let mut report = Report::stopped(&Question::new(&Rule::LIFE, options.get("steps")?));
    (report.start, report.rgb_starts) = (starts.first().cloned(), starts.try_into().ok());
    report.slides = slides.into_iter().map(|(at, target)| (at, own(target))).collect();
    (report.first_collision, report.pitch) =
        (options.get("first_collision")?, options.get("pitch")?);
    (report.likeness, report.evenness) = (options.get("likeness")?, options.get("evenness")?);
    (report.module_size, report.canvas) = (options.get("module_size")?, options.get("canvas")?);
    report.is_silhouette = options.is_set("is_silhouette")?;
    let (camera, is_sized) = (options.named("camera")?, options.is_set("cell_size")?);
    interruptible(py, Options(None), move |control| {
        Ok(report.storyboard(camera, control)?.map(|it| StoryboardFields {
            starts: it.starts.into_iter().map(Pattern::from).collect(),
            steps: it.steps,
            has_target: it.has_target,
            slides: it.slides,
            usual: it.usual.when(is_sized, AnimationDefaults::for_sized_cells).into(),
        }))
    })
}
