//! From a recipe to its map.

use super::automaton::{Automaton, Pins, repeated};
use super::constraints::{Constraints, FloorOptions};
use super::floor_range::{FloorRange, percent};
use super::footprint::Footprint;
use super::layers::{Area, Beyond, roomy_cells};
use super::limits::require_within_limits;
use super::map::Origin;
use super::masks::placed;
use super::noise::FULL;
use super::specks::Specks;
use super::world::World;
use super::{Map, MapRecipe, Preset, sample};
use crate::board::{Grid, Rect};
use crate::{Board, Control, Edges, Error, Result, Warning};

/// The fill for a rule of the user's own, which has no preset to give it.
const USUAL_FILL: f64 = 0.5;

impl MapRecipe {
    /// Grows the map. Fails if an option is past its limit, or the options cannot all be met.
    pub fn grow(&self) -> Result<Map> {
        self.grow_with(&Control::new())
    }

    /// As [`grow`](Self::grow), under `control`.
    pub fn grow_with(&self, control: &Control<'_>) -> Result<Map> {
        let (width, height) = self.size;
        if width == 0 || height == 0 {
            return Err(Error::Invalid(format!("a map is at least 1x1, not {width}x{height}")));
        }
        require_within_limits(Rect::new(0, 0, width as i64, height as i64), "the map")?;
        let rect = Board::checked_rect(width, height, Edges::Dead)?;
        let (automaton, control) = (self.automaton(rect)?, &control.silent());
        self.layers.check(rect.area())?;
        let margin = |bands| {
            self.layers.margin(automaton.scale, bands).max(i64::from(self.passage_width) - 1)
        };
        let mut bands = None;
        let (area, fill) = if let Some(corner) = self.chunk {
            let (rect, world) = (placed(rect, corner)?, self.world(&automaton)?);
            if let Some(terrain) = &self.layers.terrain {
                bands = Some(sample::profile(&world, control)?.bands(terrain));
            }
            let floor = world.floor(rect.grown(margin(bands.as_ref())), &self.masks, control)?;
            (Area::new(floor, rect, Beyond::More, &automaton), world.fill)
        } else {
            let (floor, fill) = self.grow_whole(&automaton, rect, control)?;
            let (floor, beyond) = match automaton.edges {
                Edges::Wrap => (repeated(&floor, rect.grown(margin(None)))?, Beyond::More),
                _ => (floor.reframed(rect.grown(1))?, Beyond::Wall),
            };
            (Area::new(floor, rect, beyond, &automaton), fill)
        };

        let origin = Origin {
            preset: self.preset,
            seed: self.seed,
            fill: f64::from(fill) / f64::from(FULL),
            passes: automaton.passes,
            passage_width: self.passage_width,
            warnings: self.warnings(),
        };
        let (roomy, cancel) = (roomy_cells(&area, self.options().footprint)?, &control.cancel);
        let mut map = Map::new(&area, &roomy, origin, cancel)?;
        map.layers = self.layers.make(&area, (map.entrance(), &roomy), bands, cancel)?;
        Ok(map)
    }

    /// One who has said that the floor need not be connected is not warned.
    fn warnings(&self) -> Vec<Warning> {
        let is_usual = self.passes.is_none() && self.fill.is_none() && self.is_connected;
        let is_loose = self.chunk.is_some() && !self.is_world_connected;
        let warning = || {
            Warning(format!(
                "the floor of the endless {} is in small pieces, with no way between them; the option \
                 'connect' joins them",
                self.preset
            ))
        };
        Vec::from_iter((is_usual && is_loose && !self.preset.defaults().percolates).then(warning))
    }

    fn grow_whole(
        &self,
        automaton: &Automaton,
        rect: Rect,
        control: &Control<'_>,
    ) -> Result<(Grid, u32)> {
        let (cancel, fill) = (&control.cancel, self.first_fill()?);
        let constraints = Constraints::new(
            self.pins_with_border(rect, automaton.edges)?,
            self.options(),
            cancel,
        )?;
        let grow = |fill| {
            constraints.clean_up(
                automaton.walls(rect, fill, &constraints.pins, control)?.inverted(),
                cancel,
            )
        };
        let allowed = constraints.options.footprint.cover(&constraints.allowed)?.population();

        if let Some(shares) = &self.floor {
            let (least, most) = (*shares.start(), *shares.end());
            if !(0.0 <= least && least <= most && most <= 1.0) {
                return Err(Error::Invalid(format!(
                    "a range of floor goes upwards from 0 to 1, not from {least} to {most}"
                )));
            }
            let (range, pinned) =
                (FloorRange::new(shares, rect.area())?, constraints.pins.floor.population());
            if range.least > allowed || range.most < pinned {
                return Err(Error::Invalid(format!(
                    "with this border and mask the floor is from {} to {} of the map, so it cannot \
                     be in the range",
                    percent(pinned, &constraints.allowed),
                    percent(allowed, &constraints.allowed)
                )));
            }
            let (floor, fill) = range.search(fill, grow)?;
            return Ok((range.force(&constraints, floor, cancel)?, fill));
        }
        if self.fill.is_some() {
            let floor = Some(grow(fill)?).filter(|floor| floor.population() > 0);
            let none = || Error::Invalid("the walls have left no floor; try a lower fill".into());
            return Ok((floor.ok_or_else(none)?, fill));
        }
        let (least, most) = self.preset.defaults().floor;
        let range = FloorRange {
            least: (least * allowed).div_ceil(100),
            most: (most * allowed).div_ceil(100),
        };
        let (floor, fill) = range.search(fill, grow)?;
        // On a very small map the walls close in whatever the fill.
        let is_cramped = 2 * floor.population() < range.least;
        let roomier = FloorRange { most: allowed, ..range };
        Ok((if is_cramped { roomier.force(&constraints, floor, cancel)? } else { floor }, fill))
    }

    fn world(&self, automaton: &Automaton) -> Result<World> {
        let refused = [
            (self.border.is_some_and(|cells| cells > 0), "a border"),
            (self.floor.is_some(), "a range of floor"),
            (automaton.edges != Edges::Open, "edges"),
            (
                self.passage_width > 1 && !self.is_world_connected,
                "a passage width without the option 'connect'",
            ),
        ];
        if let Some((_, what)) = refused.iter().find(|(is_asked, _)| *is_asked) {
            return Err(Error::Invalid(format!(
                "a chunk of an endless world cannot have {what}, or it would not match its neighbours"
            )));
        }
        if self.is_world_connected && !self.is_connected {
            return Err(Error::Invalid(
                "a world cannot both connect and be left unconnected".into(),
            ));
        }
        Ok(World {
            automaton: automaton.clone(),
            fill: self.first_fill()?,
            options: self.options(),
        })
    }

    fn automaton(&self, rect: Rect) -> Result<Automaton> {
        let own =
            self.preset.defaults().passes.iter().map(|&(rule, steps)| Ok((rule.parse()?, steps)));
        let mut passes = self.passes.clone().map_or_else(|| own.collect::<Result<_>>(), Ok)?;
        let Some((_, first)) = passes.first_mut() else {
            return Err(Error::Invalid("a map needs at least one pass".into()));
        };
        *first = self.steps.unwrap_or(*first);
        if passes.iter().map(|pass| u128::from(pass.1.max(1))).sum::<u128>()
            > Self::MAX_GENERATIONS.into()
        {
            let limit = Self::MAX_GENERATIONS;
            return Err(Error::TooLarge(format!("a map is grown for at most {limit} generations")));
        }
        let usual = if self.preset == Preset::Maze { self.passage_width } else { 1 };
        let scale = self.scale.unwrap_or(usual);
        for (what, value) in [("a passage width", self.passage_width), ("a scale", scale)] {
            if !(1..=Self::MAX_SQUARE).contains(&value) {
                let limit = Self::MAX_SQUARE;
                return Err(Error::Invalid(format!("{what} is from 1 to {limit}, not {value}")));
            }
        }
        let is_chunk = self.chunk.is_some();
        let edges = self.edges.unwrap_or(if is_chunk { Edges::Open } else { Edges::Live });
        let automaton = Automaton { passes, seed: self.seed, edges, scale: scale.into(), is_chunk };
        let is_hexagonal = automaton.is_hexagonal();
        if automaton
            .passes
            .iter()
            .any(|(rule, _)| (rule.neighbourhood().lean() != 0) != is_hexagonal)
        {
            return Err(Error::Invalid("a map's passes are all hexagonal, or none is".into()));
        }
        let (across, down) = (automaton.scale, automaton.scale << u8::from(is_hexagonal));
        if edges == Edges::Wrap && (rect.width % across != 0 || rect.height % down != 0) {
            return Err(Error::Invalid(format!(
                "for this map to wrap, its size must be a multiple of {across}x{down}"
            )));
        }
        Ok(automaton)
    }

    fn first_fill(&self) -> Result<u32> {
        let usual = if self.passes.is_some() { USUAL_FILL } else { self.preset.defaults().fill };
        match self.fill.unwrap_or(usual) {
            fill @ 0.0..=1.0 => Ok((fill * f64::from(FULL)).round() as u32),
            fill => Err(Error::Invalid(format!("a fill is from 0 to 1, not {fill}"))),
        }
    }

    fn options(&self) -> FloorOptions {
        let defaults = self.preset.defaults();
        let floor = self.min_region.map_or(defaults.specks.floor, u64::from);
        let is_joined =
            if self.chunk.is_some() { self.is_world_connected } else { self.is_connected };
        FloorOptions {
            footprint: Footprint { width: self.passage_width.into() },
            specks: Specks { floor, wall: defaults.specks.wall.min(floor) },
            tunnels: is_joined.then_some(defaults.tunnels),
            seed: self.seed,
        }
    }

    fn pins_with_border(&self, rect: Rect, edges: Edges) -> Result<Pins> {
        let usual = u32::from(matches!(edges, Edges::Live | Edges::Dead));
        let inside = rect.intersection(rect.grown(-i64::from(self.border.unwrap_or(usual))));
        let (border, mut pins) = (Grid::around(inside, rect)?, self.masks.map_pins(rect)?);
        if let Some((x, y)) = pins.floor.ones().find(|&(x, y)| border.get(x, y)) {
            return Err(Error::Invalid(format!(
                "cell {x},{y} is pinned as floor, but is in the solid border; for a door there, make \
                 the border 0 and draw it in the mask"
            )));
        }
        pins.walls.add(&border);
        Ok(pins)
    }
}
