//! `Universe`, which moves its cells to whichever engine the selector chooses.

use std::fmt;

use fearless_simd::Level;

use super::hashlife::HashLife;
use super::interface::{PlaneEngine, Request, background_after};
use super::selector::{self, EngineSelector};
use super::tiles::Tiles;
use super::tiles::large_radius::LargeRadius;
use super::tiles::radius_one::{self, RadiusOne};
use crate::forward::kernel::patch::PatchProgram;
use crate::forward::kernel::program::Program;
use crate::parallel::Pool;
use crate::pattern::{Cells, require_near};
use crate::{Control, Engine, Error, Pattern, Progress, Result, Rule};

/// Tiles take over only if there is memory for this many times as many as the cells fill, since
/// the first pass adds their neighbours.
const TILE_HEADROOM: u64 = 3;

enum State {
    Idle(Cells),
    Running(Engine, Box<dyn PlaneEngine>),
}

/// Cells on the unbounded plane, stepped by whichever [`Engine`] suits them.
///
/// All but finitely many cells have one state, the background. It is dead unless a rule with birth
/// on 0 has brought it to life. A universe keeps what its engine has learnt, so many short steps
/// cost less than they do on a [`Pattern`].
///
/// ```
/// use yester::Universe;
///
/// let mut r_pentomino = Universe::new(&"b2o$2o$bo!".parse()?)?;
/// r_pentomino.step(1 << 40)?;
/// assert_eq!(r_pentomino.population(), 116);
/// # Ok::<(), yester::Error>(())
/// ```
pub struct Universe {
    state: State,
    background: bool,
    rule: Rule,
    generation: u128,
    selector: EngineSelector,
    /// The instruction set.
    pub(super) simd: Level,
}

impl Universe {
    /// The pattern's cells and rule, whatever its edges. Fails if a cell is undecided.
    pub fn new(pattern: &Pattern) -> Result<Self> {
        pattern.require_decided()?;
        Ok(Self::of(pattern.cells.clone(), pattern.background, pattern.rule.clone()))
    }

    fn of(cells: Cells, background: bool, rule: Rule) -> Self {
        let simd = crate::simd::level();
        let (state, selector) = (State::Idle(cells), EngineSelector::default());
        Self { state, background, rule, generation: 0, selector, simd }
    }

    /// The rule that it is stepped by.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// Goes on under another rule, and forgets what was learnt under this one. Fails if the cells
    /// do not fit in memory.
    pub fn set_rule(&mut self, rule: Rule) -> Result<()> {
        if rule != self.rule {
            (self.state, self.selector) =
                (State::Idle(self.to_cells()?), EngineSelector::default());
            self.rule = rule;
        }
        Ok(())
    }

    /// The generations that it has been stepped.
    pub fn generation(&self) -> u128 {
        self.generation
    }

    /// The number of cells that differ from the background.
    pub fn population(&self) -> u128 {
        match &self.state {
            State::Idle(cells) => cells.population(),
            State::Running(_, plane) => plane.population(),
        }
    }

    /// Whether the background is alive.
    pub fn background(&self) -> bool {
        self.background
    }

    /// Whether a cell is alive.
    pub fn get(&self, x: i64, y: i64) -> bool {
        self.background
            != match &self.state {
                State::Idle(cells) => cells.get(x, y),
                State::Running(_, plane) => plane.get(x, y),
            }
    }

    /// The engine that holds the cells now. Before the first step it is [`Engine::Auto`].
    pub(super) fn engine(&self) -> Engine {
        match self.state {
            State::Idle(_) => Engine::Auto,
            State::Running(engine, _) => engine,
        }
    }

    /// The cells in their bounding box.
    /// Fails if they do not fit in memory, or one is further out than 2^60.
    pub fn to_pattern(&self) -> Result<Pattern> {
        let mut pattern = Pattern::around(self.to_cells()?).with_rule(self.rule.clone());
        pattern.background = self.background;
        require_near(pattern.frame).map(|()| pattern)
    }

    /// The cells that differ from the background, in no order. For a few that are far apart, that is quicker
    /// than a pattern.
    pub(in crate::forward) fn cell_list(&self) -> Result<Vec<(i64, i64)>> {
        let mut cells = Vec::new();
        let mut add = |(x, y, mut block): (i64, i64, u64)| {
            while block != 0 {
                let bit = i64::from(block.trailing_zeros());
                cells.push((x + bit % 8, y + bit / 8));
                block &= block - 1;
            }
        };
        match &self.state {
            State::Idle(idle) => idle.blocks().for_each(add),
            State::Running(_, plane) => plane.visit_blocks(&mut add)?,
        }
        Ok(cells)
    }

    fn to_cells(&self) -> Result<Cells> {
        match &self.state {
            State::Idle(cells) => Ok(cells.clone()),
            State::Running(_, plane) => plane.to_cells(),
        }
    }

    /// Steps the plane. Fails if the cells outgrow the memory, or go further out than 2^60.
    pub fn step(&mut self, generations: u64) -> Result<()> {
        self.step_with(generations, &Control::new())
    }

    /// As [`step`](Self::step), under `control`, which may also set the engine and the memory.
    /// After an error the plane is at its [`generation`](Self::generation), and can go on.
    pub fn step_with(&mut self, generations: u64, control: &Control<'_>) -> Result<()> {
        let forced = control.engine.for_rule(&self.rule)?;
        let (mut done, mut pool) = (0, Pool::default());
        while done < generations {
            control.cancel.check()?;
            let advanced =
                self.advance(forced, generations - done, &mut pool, control).map_err(|error| {
                    match error {
                        Error::TooLarge(why) => {
                            Error::TooLarge(format!("after generation {done}, {why}"))
                        }
                        other => other,
                    }
                })?;
            done += advanced;
            self.generation += u128::from(advanced);
            control.report(Progress::Stepped { generations: done });
        }
        Ok(())
    }

    /// Runs one engine for one budget. Gives the generations that it did, which may be none.
    fn advance(
        &mut self,
        forced: Engine,
        generations: u64,
        pool: &mut Pool,
        control: &Control<'_>,
    ) -> Result<u64> {
        let is_free = forced == Engine::Auto;
        let engine = if is_free { self.choose(generations, control) } else { forced };
        let advanced = self.advance_on(engine, generations, pool, control);
        if !(is_free && matches!(advanced, Err(Error::OutOfMemory { .. }))) {
            return advanced;
        }
        // The engines need very different amounts of memory, so the other may still fit.
        self.selector.postpone_trial();
        let other = if engine == Engine::Tiles { Engine::HashLife } else { Engine::Tiles };
        loop {
            control.cancel.check()?;
            if let advanced @ 1.. = self.advance_on(other, generations, pool, control)? {
                return Ok(advanced);
            }
        }
    }

    fn choose(&mut self, generations: u64, control: &Control<'_>) -> Engine {
        let fitting = |tiles: u64| {
            control
                .has_memory(Tiles::<RadiusOne>::bytes(
                    radius_one::SHAPE,
                    tiles.saturating_mul(TILE_HEADROOM),
                ))
                .then_some(tiles)
        };
        let is_hashlife = match &self.state {
            State::Idle(cells) => selector::starts_on_hashlife(cells, generations),
            State::Running(Engine::Tiles, tiles) => {
                self.selector.leaves_tiles(tiles.size(), generations)
            }
            State::Running(_, life) => {
                !self.selector.leaves_hashlife(|| fitting(life.size()), generations)
            }
        };
        if is_hashlife { Engine::HashLife } else { Engine::Tiles }
    }

    fn advance_on(
        &mut self,
        engine: Engine,
        generations: u64,
        pool: &mut Pool,
        control: &Control<'_>,
    ) -> Result<u64> {
        if self.engine() != engine {
            self.switch_to(engine, control)?;
        }
        let State::Running(_, plane) = &mut self.state else {
            unreachable!("an engine has just started")
        };
        let (rule, background) = (&self.rule, self.background);
        let generations =
            if background_after(rule, background, 2) == background { generations } else { 1 };
        let done = plane.advance(
            Request { rule, generations, background, budget: self.selector.budget() },
            pool,
            control,
        )?;
        self.selector.record(engine == Engine::HashLife, done);
        self.background = background_after(rule, background, done.generations);
        Ok(done.generations)
    }

    fn switch_to(&mut self, engine: Engine, control: &Control<'_>) -> Result<()> {
        // The old engine's memory is given back before the new one takes any.
        if let State::Running(_, plane) = &self.state {
            self.state = State::Idle(plane.to_cells()?);
        }
        let State::Idle(cells) = &self.state else { unreachable!("the engine has just stopped") };
        let program = || PatchProgram { program: Program::new(&self.rule), level: self.simd };
        let plane: Box<dyn PlaneEngine> = match (engine, self.rule.radius()) {
            (Engine::HashLife, _) => {
                let life = HashLife::new(program(), cells, control)?;
                let first_step = self.selector.begin_trial(life.size());
                Box::new(life.starting_with(first_step))
            }
            (_, 1) => Box::new(Tiles::new(RadiusOne(program()), cells, control)?),
            _ => Box::new(Tiles::new(LargeRadius::new(&self.rule), cells, control)?),
        };
        self.state = State::Running(engine, plane);
        Ok(())
    }
}

/// An empty plane.
impl Default for Universe {
    fn default() -> Self {
        Self::of(Cells::default(), false, Rule::LIFE)
    }
}

impl fmt::Debug for Universe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Universe")
            .field("population", &self.population())
            .field("background", &self.background)
            .field("engine", &self.engine())
            .finish_non_exhaustive()
    }
}
