//! The open plane: two engines behind one interface.

mod hashlife;
mod referee;
#[cfg(test)]
mod tests;
mod tiles;

use std::fmt;

use fearless_simd::Level;

use self::hashlife::HashLife;
use self::referee::Referee;
use self::tiles::Tiles;
use self::tiles::far::Far;
use self::tiles::near::{self, Near};
use super::kernel::program::Program;
use super::kernel::window::{Leap, WindowProgram};
use crate::pattern::{Cells, require_near};
use crate::{Control, Engine, Error, Pattern, Progress, Result, Rule};

/// What an engine is asked for.
#[derive(Clone, Copy)]
struct Order<'a> {
    rule: &'a Rule,
    /// At least one. If more, the background is the same two generations on.
    generations: u64,
    background: bool,
    /// The cost after which to stop early.
    budget: f64,
}

impl Order<'_> {
    fn leap(&self, background: bool, generations: u32) -> Leap {
        Leap {
            generations,
            backgrounds: [background, later(self.rule, background, generations.into())],
        }
    }
}

/// From its second state on, a plain background has period 1 or 2.
fn later(rule: &Rule, background: bool, generations: u64) -> bool {
    let steps = if generations == 0 { 0 } else { 2 - generations % 2 };
    (0..steps).fold(background, |now, _| rule.next_background(now))
}

/// What an engine did, and its cost: counted work, in rough nanoseconds.
#[derive(Clone, Copy, Default)]
struct Advance {
    generations: u64,
    /// Those of a step that is not finished.
    pending: u64,
    cost: f64,
}

/// An engine with the cells that differ from the background. After an error they are unchanged.
trait Plane: Send + Sync {
    /// Goes some of the way, or only works towards that.
    fn advance(&mut self, order: Order<'_>, control: &Control<'_>) -> Result<Advance>;
    /// About how many tiles the cells fill.
    fn size(&self) -> u64;
    fn population(&self) -> u128;
    fn get(&self, x: i64, y: i64) -> bool;
    fn to_cells(&self) -> Result<Cells>;
}

fn out_of_memory(control: &Control<'_>) -> Error {
    Error::OutOfMemory { cap: control.memory_cap() }
}

enum State {
    Resting(Cells),
    Running(Engine, Box<dyn Plane>),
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
    referee: Referee,
    level: Level,
}

impl Universe {
    /// The pattern's cells and rule, whatever its edges. Fails if a cell is undecided.
    pub fn new(pattern: &Pattern) -> Result<Self> {
        pattern.require_decided()?;
        Ok(Self::of(pattern.cells.clone(), pattern.background, pattern.rule.clone()))
    }

    fn of(cells: Cells, background: bool, rule: Rule) -> Self {
        let level = crate::simd::level();
        let (state, referee) = (State::Resting(cells), Referee::default());
        Self { state, background, rule, generation: 0, referee, level }
    }

    /// The rule that it is stepped by.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// Goes on under another rule, and forgets what was learnt under this one. Fails if the cells
    /// do not fit in memory.
    pub fn set_rule(&mut self, rule: Rule) -> Result<()> {
        if rule != self.rule {
            (self.state, self.referee) = (State::Resting(self.to_cells()?), Referee::default());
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
            State::Resting(cells) => cells.population(),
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
                State::Resting(cells) => cells.get(x, y),
                State::Running(_, plane) => plane.get(x, y),
            }
    }

    /// The engine that holds the cells now. Before the first step it is [`Engine::Auto`].
    fn engine(&self) -> Engine {
        match self.state {
            State::Resting(_) => Engine::Auto,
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

    fn to_cells(&self) -> Result<Cells> {
        match &self.state {
            State::Resting(cells) => Ok(cells.clone()),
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
        let mut done = 0;
        while done < generations {
            control.cancel.check()?;
            let advanced =
                self.advance(forced, generations - done, control).map_err(|error| match error {
                    Error::TooLarge(why) => {
                        Error::TooLarge(format!("after generation {done}, {why}"))
                    }
                    other => other,
                })?;
            done += advanced;
            self.generation += u128::from(advanced);
            control.report(Progress::Stepped { generations: done });
        }
        Ok(())
    }

    /// One stint of one engine. Gives the generations that it did, which may be none.
    fn advance(&mut self, forced: Engine, generations: u64, control: &Control<'_>) -> Result<u64> {
        let is_free = forced == Engine::Auto;
        let engine = if is_free { self.choose(generations, control) } else { forced };
        let advanced = self.advance_on(engine, generations, control);
        if !(is_free && matches!(advanced, Err(Error::OutOfMemory { .. }))) {
            return advanced;
        }
        // What one engine has no room for, the other may.
        self.referee.postpone_trial();
        let other = if engine == Engine::Tiles { Engine::HashLife } else { Engine::Tiles };
        loop {
            control.cancel.check()?;
            if let advanced @ 1.. = self.advance_on(other, generations, control)? {
                return Ok(advanced);
            }
        }
    }

    fn choose(&mut self, generations: u64, control: &Control<'_>) -> Engine {
        let fitting = |tiles: u64| {
            control
                .has_memory(Tiles::<Near>::bytes(near::SHAPE, 3 * tiles.min(1 << 40)))
                .then_some(tiles)
        };
        let is_hashed = match &self.state {
            State::Resting(cells) => referee::starts_hashed(cells, generations),
            State::Running(Engine::Tiles, tiles) => {
                self.referee.leaves_tiles(tiles.size(), generations)
            }
            State::Running(_, life) => {
                !self.referee.leaves_hashlife(|| fitting(life.size()), generations)
            }
        };
        if is_hashed { Engine::HashLife } else { Engine::Tiles }
    }

    fn advance_on(
        &mut self,
        engine: Engine,
        generations: u64,
        control: &Control<'_>,
    ) -> Result<u64> {
        if self.engine() != engine {
            self.switch_to(engine, control)?;
        }
        let State::Running(_, plane) = &mut self.state else {
            unreachable!("an engine has just started")
        };
        let (rule, background) = (&self.rule, self.background);
        let generations = if later(rule, background, 2) == background { generations } else { 1 };
        let done = plane.advance(
            Order { rule, generations, background, budget: self.referee.stint() },
            control,
        )?;
        self.referee.record(engine == Engine::HashLife, done);
        self.background = later(rule, background, done.generations);
        Ok(done.generations)
    }

    fn switch_to(&mut self, engine: Engine, control: &Control<'_>) -> Result<()> {
        // The old engine's memory is given back before the new one takes any.
        if let State::Running(_, plane) = &self.state {
            self.state = State::Resting(plane.to_cells()?);
        }
        let State::Resting(cells) = &self.state else {
            unreachable!("the engine has just stopped")
        };
        let program = || WindowProgram { program: Program::new(&self.rule), level: self.level };
        let plane: Box<dyn Plane> = match (engine, self.rule.radius()) {
            (Engine::HashLife, _) => {
                let life = HashLife::new(program(), cells, control)?;
                let first_step = self.referee.begin_trial(life.size());
                Box::new(life.starting_with(first_step))
            }
            (_, 1) => Box::new(Tiles::new(Near(program()), cells, control)?),
            _ => Box::new(Tiles::new(Far::new(&self.rule), cells, control)?),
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
