//! A map for a game.

use std::path::PathBuf;
use std::sync::Arc;

use numpy::{PyArray1, PyReadwriteArray2};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use yester::session::MapFile;
use yester::{Layer, MapRecipe, Terrain};

use crate::errors::to_exception;
use crate::options::{Optional, Options};
use crate::pattern::Pattern;
use crate::pictures::style;
use crate::rule::Rule;
use crate::work::{interruptible, without_gil};

type Place = (i64, i64);
type Files = Vec<(PathBuf, Vec<u8>)>;

#[pyclass(frozen, module = "yester._core")]
pub(crate) struct Map(Arc<yester::Map>);

#[derive(IntoPyObject)]
pub(crate) struct Facts {
    width: usize,
    height: usize,
    position: Place,
    is_hexagonal: bool,
    floor: f64,
    entrance: Option<Place>,
    exit: Option<Place>,
    roomy_entrance: Option<Place>,
    roomy_exit: Option<Place>,
    distance: u64,
    spawns: Option<Vec<Place>>,
    terrain_names: Vec<String>,
    seed: u64,
    fill: f64,
}

#[pymethods]
impl Map {
    #[new]
    #[pyo3(signature = (**options))]
    fn new(py: Python<'_>, options: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        let options = Options(options);
        let (mask, mask_at) = (options.get("mask")?, options.get::<[i64; 2]>("mask_at")?);
        let passes = options.get::<Vec<(Rule, u64)>>("passes")?;
        let kinds = options.get::<Vec<(String, f64)>>("kinds")?.map(Terrain::new);
        let terrain = kinds.transpose().map_err(to_exception)?.or(options.named("terrain")?);
        let smoothing = options.get("smooth")?.or(options.is_set("outlines")?.then_some(0));
        let recipe = MapRecipe::new(options.need("width")?, options.need("height")?)
            .with(options.named("preset")?, MapRecipe::preset)
            .with(options.seed()?, MapRecipe::seed)
            .with(options.get("rule")?, |it, Rule(rule)| it.rule(rule))
            .with(passes, |it, passes| it.passes(passes.into_iter().map(|(rule, n)| (rule.0, n))))
            .with(options.get("generations")?, MapRecipe::generations)
            .with(options.get("fill")?, MapRecipe::fill)
            .with(options.named("edges")?, MapRecipe::edges)
            .with(options.get("scale")?, MapRecipe::scale)
            .with(options.get("floor")?, |it, [least, most]: [f64; 2]| it.floor(least..=most))
            .with(options.get("passage_width")?, MapRecipe::passage_width)
            .with(options.get("border")?, MapRecipe::border)
            .with(options.get("min_region")?, MapRecipe::min_region)
            .with(options.get("at")?, |it, [x, y]: [i64; 2]| it.at(x, y))
            .with(mask, |it, Pattern(mask)| match mask_at {
                Some([x, y]) => it.mask_at(&mask, x, y),
                None => it.mask(&mask),
            })
            .with(terrain, MapRecipe::terrain)
            .with(smoothing, MapRecipe::outlines)
            .with(options.get("spawns")?, MapRecipe::spawns)
            .autotile(options.is_set("autotile")?)
            .distances(options.is_set("distances")?)
            .connect(options.is_set("connect")?)
            .connected(options.is_set("connected")?);
        interruptible(py, options, move |control| Ok(Self(Arc::new(recipe.grow_with(control)?))))
    }

    fn facts(&self) -> Facts {
        let map = &self.0;
        Facts {
            width: map.width(),
            height: map.height(),
            position: map.position(),
            is_hexagonal: map.is_hexagonal(),
            floor: map.floor(),
            entrance: map.entrance(),
            exit: map.exit(),
            roomy_entrance: map.roomy_entrance(),
            roomy_exit: map.roomy_exit(),
            distance: map.distance(),
            spawns: map.spawns().map(<[_]>::to_vec),
            terrain_names: map.terrain_names().to_vec(),
            seed: map.seed(),
            fill: map.fill(),
        }
    }

    fn regions(&self) -> Vec<(u64, Place, Place, (usize, usize))> {
        self.0.regions().iter().map(|it| (it.cells, it.first, it.position, it.size)).collect()
    }

    fn copy_labels_to(
        &self,
        py: Python<'_>,
        mut labels: PyReadwriteArray2<'_, i32>,
    ) -> PyResult<()> {
        let rows = labels.as_slice_mut()?.chunks_mut(self.0.width());
        without_gil(py, || {
            for (row, y) in rows.zip(0..) {
                let label = |x| self.0.region_at(x, y).map_or(-1, |region| region as i32);
                row.iter_mut().zip(0..).for_each(|(cell, x)| *cell = label(x));
            }
            Ok(())
        })
    }

    fn to_pattern(&self) -> Pattern {
        self.0.to_pattern().into()
    }

    fn warnings(&self) -> Vec<String> {
        self.0.warnings().iter().map(ToString::to_string).collect()
    }

    /// A flat array, if it has the layer.
    fn layer<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Option<Bound<'py, PyAny>>> {
        let map = &self.0;
        Ok(match name.parse().map_err(to_exception)? {
            Layer::Terrain => map.terrain().map(|it| PyArray1::from_slice(py, it).into_any()),
            Layer::Autotile => map.autotile().map(|it| PyArray1::from_slice(py, it).into_any()),
            Layer::WallDistance => {
                map.wall_distance().map(|it| PyArray1::from_slice(py, it).into_any())
            }
            Layer::EntranceDistance => {
                map.entrance_distance().map(|it| PyArray1::from_slice(py, it).into_any())
            }
            _ => None,
        })
    }

    /// Each is flat: x, y, x, y and so on.
    fn outlines<'py>(&self, py: Python<'py>) -> Option<Vec<Bound<'py, PyArray1<f32>>>> {
        let flat =
            |it: &Vec<(f32, f32)>| PyArray1::from_iter(py, it.iter().flat_map(|&(x, y)| [x, y]));
        self.0.outlines().map(|all| all.iter().map(flat).collect())
    }

    fn text(&self) -> String {
        self.0.to_string()
    }

    #[staticmethod]
    fn writes(path: PathBuf) -> bool {
        MapFile::of(&path).is_ok()
    }

    /// What goes in the file and in any beside it, and the warnings.
    #[pyo3(signature = (path, **options))]
    fn files(
        &self,
        py: Python<'_>,
        path: PathBuf,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<(Files, Vec<String>)> {
        let (map, options) = (self.0.clone(), Options(options));
        let (style, layer) = (style(options)?, options.named("layer")?);
        interruptible(py, options, move |_| {
            let (file, mut files, mut warnings) = (MapFile::of(&path)?, Vec::new(), Vec::new());
            for (path, file) in file.with_images(&path, &map) {
                let mut bytes = Vec::new();
                warnings.extend(file.write(&map, layer, &style, &mut bytes)?);
                files.push((path, bytes));
            }
            Ok((files, warnings.iter().map(ToString::to_string).collect()))
        })
    }
}
