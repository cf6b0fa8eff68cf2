//! Checking a question, and giving the cells their literals.

use super::{Bound, Spacetime};
use crate::board::{Grid, Rect};
use crate::error::Bytes;
use crate::reverse::cnf::{Background, Encoding, Generation, Lit, Ranged, encoder};
use crate::reverse::find::Find;
use crate::reverse::find::equalities::{Equalities, replaced};
use crate::rule::Transitions;
use crate::{Edges, Error, Result, Symmetry};

/// For a side of the box, and for a shift.
const MAX_LENGTH: u64 = 1 << 20;

impl Spacetime {
    /// Fails if the question makes no sense, or its formula would need more than `max_bytes`.
    pub(in crate::reverse::find) fn new(find: &Find, max_bytes: u64) -> Result<Self> {
        let frame = checked_frame(find)?;
        let (glide, rule_range) = (Glide::of(find, frame)?, rule_range(find)?);
        let mut spacetime = Self {
            find: find.clone(),
            frame,
            generations: Vec::new(),
            waived: Vec::new(),
            variables: find.grids.as_ref().map_or(0, |grids| grids.variables),
            bounds: Vec::new(),
            rule_range,
        };
        spacetime.bytes(max_bytes)?;
        spacetime.add_generations()?;
        let equalities = spacetime.equalities(glide);
        let new;
        (new, spacetime.variables) = equalities.renumbered();
        for mark in spacetime.generations.iter_mut().flat_map(|it| &mut it.marks) {
            *mark = replaced(*mark, &new);
        }
        spacetime.bounds.extend(equalities.is_contradictory.then(|| Bound::at_most([], -1)));
        spacetime.add_bounds();
        Ok(spacetime)
    }

    /// At least as many as it has.
    pub(in crate::reverse::find) fn most_sites(&self) -> u64 {
        let (Find { rule, shift: (dx, dy), .. }, frame) = (&self.find, self.frame);
        let reach = frame.grown(rule.radius().into()).union(frame.moved(*dx, *dy));
        reach.area().saturating_mul(self.find.steps().max(1))
    }

    /// The one that was asked for, or else the best.
    pub(in crate::reverse::find) fn encoding(&self) -> Encoding {
        match (self.find.encoding, &self.find.solver) {
            _ if self.rule_range.is_some() => Encoding::Naive,
            (Some(encoding), _) => encoding,
            (None, Some(_)) => Encoding::Tree,
            (None, None) => Encoding::usual(&self.find.rule, self.most_sites()),
        }
    }

    /// Roughly the memory that a solver would need, or the error that it is more than `limit`.
    pub(in crate::reverse::find) fn bytes(&self, limit: u64) -> Result<u64> {
        let each = match self.rule_range {
            Some(_) => Ranged::BYTES_PER_SITE,
            None => encoder(self.encoding(), &self.find.rule).bytes_per_site(),
        };
        match self.most_sites().saturating_mul(each) {
            bytes if bytes > limit => Err(Error::TooLarge(format!(
                "the search, of {} cells in all generations, would need about {} of memory, and the \
                 limit is {}; try a smaller box, radius or period",
                self.most_sites(),
                Bytes(bytes),
                Bytes(limit)
            ))),
            bytes => Ok(bytes),
        }
    }

    /// Each cell that a file does not give is a variable of its own.
    fn add_generations(&mut self) -> Result<()> {
        let (Find { rule, grids, period, shift: (dx, dy), .. }, frame) = (&self.find, self.frame);
        let given = grids.as_ref().map_or(&[][..], |grids| &grids.cells);
        let mut given = given.chunks(frame.area() as usize);
        // A plane that comes alive and stays so can repeat only once it has.
        let is_alive = grids.is_none() && rule.next_background(false) && rule.next_background(true);
        let mut background = Background { usual: is_alive, ..Background::DEAD };
        for number in 0..=self.find.steps() {
            let cells = given.next();
            let is_repeat = cells.is_none() && Some(number) == *period;
            let rect = if is_repeat { frame.moved(*dx, *dy) } else { frame };
            let mark = |at: usize| match cells.and_then(|cells| cells[at].alive) {
                Some(alive) => alive.is(!background.usual),
                None => {
                    self.variables += 1;
                    Lit::variable(self.variables)
                }
            };
            let marks = (0..rect.area() as usize).map(mark).collect();
            self.generations.push(Generation { rect, marks, background, edges: Edges::Open });
            let is_waived = |x, y| {
                number > 0 && cells.is_some_and(|it| it[(y * frame.width + x) as usize].is_waived)
            };
            self.waived.push(Grid::from_fn(frame, is_waived)?);
            background = background.next(rule);
        }
        Ok(())
    }

    fn equalities(&self, glide: Option<Glide>) -> Equalities {
        let Self { find, frame, generations, .. } = self;
        let mut equalities = Equalities::new(self.variables);
        let mut repeat = |after: u64, image: &dyn Fn(i64, i64) -> (i64, i64)| {
            for (earlier, later) in generations.iter().zip(&generations[after as usize..]) {
                for (one, other) in pairs(earlier, later, image) {
                    equalities.merge(one, other);
                }
            }
        };
        if let Some(period) = find.period {
            repeat(period, &|x, y| (x + find.shift.0, y + find.shift.1));
        }
        if let Some(glide) = glide {
            repeat(glide.generations, &|x, y| glide.image(x, y));
        }
        for (number, generation) in generations.iter().enumerate() {
            let pins = find.conditions.pins.each().filter(|_| number == 0);
            for ((x, y), alive) in find.kept.each().chain(pins) {
                equalities.merge(generation.alive(x, y), Lit::constant(alive));
            }
            for (symmetry, (x, y)) in
                generation.rect.cells().filter_map(|it| find.conditions.symmetry.zip(Some(it)))
            {
                for (image_x, image_y) in symmetry.images(*frame, x, y) {
                    equalities.merge(generation.mark(x, y), generation.mark(image_x, image_y));
                }
            }
        }
        equalities
    }
}

/// The literals that are equal if `later` is the image of `earlier`, far from the box too.
pub(super) fn pairs(
    earlier: &Generation,
    later: &Generation,
    image: impl Fn(i64, i64) -> (i64, i64),
) -> Vec<(Lit, Lit)> {
    let (mut pairs, mut images) = (Vec::new(), Rect::default());
    for (x, y) in earlier.rect.cells() {
        let (image_x, image_y) = image(x, y);
        images = images.union(Rect::new(image_x, image_y, 1, 1));
        pairs.push((earlier.alive(x, y), later.alive(image_x, image_y)));
    }
    let others = later.rect.cells().filter(|&(x, y)| !images.contains(x, y));
    pairs.extend(others.map(|(x, y)| (earlier.background.alive(), later.alive(x, y))));
    pairs.push((earlier.background.alive(), later.background.alive()));
    pairs
}

/// A mirror or a turn of the box, and then a move, which some generations bring about.
#[derive(Clone, Copy)]
struct Glide {
    motion: Symmetry,
    frame: Rect,
    by: (i64, i64),
    generations: u64,
}

impl Glide {
    fn of(find: &Find, frame: Rect) -> Result<Option<Self>> {
        let Some(motion) = find.glide else { return Ok(None) };
        let (period, (dx, dy)) = (find.period.unwrap_or(1), find.shift);
        let times = if motion == Symmetry::QuarterTurn { 4 } else { 2 };
        if motion.motions().count() > 1 {
            return Err(Error::Invalid(format!(
                "a glide is one mirror or turn, and {motion} is several"
            )));
        }
        if period % times != 0 {
            return Err(Error::Invalid(format!(
                "a {motion} glide needs a period that is a multiple of {times}"
            )));
        }
        // An odd shift along a diagonal is halved unevenly, so the mirror passes between cells.
        let halves = [(1, 0), (1, 1), (0, 1), (0, 0)];
        let halves = halves.map(|(x, y)| ((dx + x).div_euclid(2), (dy + y).div_euclid(2)));
        let mut glides =
            halves.into_iter().map(|by| Self { motion, frame, by, generations: period / times });
        let adds_up = |it: &Self| (0..times).fold((0, 0), |(x, y), _| it.image(x, y)) == (dx, dy);
        let unfit = || Error::Invalid(format!("no {motion} glide adds up to a shift of {dx},{dy}"));
        glides.find(adds_up).map(Some).ok_or_else(unfit)
    }

    fn image(self, x: i64, y: i64) -> (i64, i64) {
        let (x, y) = self.motion.images(self.frame, x, y).next().expect("it has one motion");
        (x + self.by.0, y + self.by.1)
    }
}

fn checked_frame(find: &Find) -> Result<Rect> {
    let ((width, height), (dx, dy), steps) = (find.size, find.shift, find.steps());
    let invalid = |why: String| Err(Error::Invalid(why));
    if width.min(height) == 0 {
        return invalid(format!("a box of {width}x{height} has no cells"));
    }
    if width.max(height).max(dx.unsigned_abs()).max(dy.unsigned_abs()) > MAX_LENGTH {
        return Err(Error::TooLarge("a side of the box, or a shift, is at most 2^20".into()));
    }
    if steps > Find::MAX_GENERATIONS {
        let limit = Find::MAX_GENERATIONS;
        return Err(Error::TooLarge(format!(
            "a search has at most {limit} generations after the first, not {steps}"
        )));
    }
    match find.period {
        Some(0) => return invalid("a period is at least 1, not 0".into()),
        None if (dx, dy) != (0, 0) => return invalid("a shift needs a period".into()),
        None if steps == 0 => {
            return invalid(
                "there is only one grid, so the rule would play no part; add the next generation \
                 after a blank line, or give a period"
                    .into(),
            );
        }
        _ => {}
    }
    let differing = find.differences.iter().flat_map(|&(one, other)| [one, other]);
    if let Some(number) = differing.chain(find.counted.iter().copied()).find(|&it| it > steps) {
        return invalid(format!("the generations go from 0 to {steps}, so there is no {number}"));
    }
    let (frame, symmetry) =
        (Rect::new(0, 0, width as i64, height as i64), find.conditions.symmetry);
    if let Some(symmetry) =
        symmetry.filter(|it| it.motions().any(|it| it.apply((dx, dy)) != (dx, dy)))
    {
        return invalid(format!("a pattern with {symmetry} symmetry cannot move by {dx},{dy}"));
    }
    symmetry
        .iter()
        .chain(&find.glide)
        .chain(&find.asymmetries)
        .try_for_each(|it| it.check(frame, "box"))?;
    for (pins, given) in [(&find.conditions.pins, "pinned"), (&find.kept, "kept")] {
        pins.check(frame, None, given)?;
        if let Some(((x, y), _)) =
            pins.each().find(|&((x, y), alive)| alive && !frame.contains(x, y))
        {
            return invalid(format!("cell {x},{y} is {given} alive, but lies outside the box"));
        }
    }
    find.encoding.map_or(Ok(()), |encoding| encoding.check(&find.rule))?;
    Ok(frame)
}

fn rule_range(find: &Find) -> Result<Option<[Transitions; 2]>> {
    let (least, Some(greatest)) = (&find.rule, &find.max_rule) else { return Ok(None) };
    let range = [Transitions::of(least)?, Transitions::of(greatest)?];
    let why = if range[0].0.iter().zip(&range[1].0).any(|(least, greatest)| least > greatest) {
        format!("{least} has a birth or a survival that the greatest rule, {greatest}, lacks")
    } else if greatest.next_background(false) {
        format!("a range of rules cannot have birth on 0, as {greatest} does")
    } else if find.encoding.is_some_and(|it| it != Encoding::Naive) {
        "a range of rules has only the naive encoding".into()
    } else {
        return Ok(Some(range));
    };
    Err(Error::Invalid(why))
}
