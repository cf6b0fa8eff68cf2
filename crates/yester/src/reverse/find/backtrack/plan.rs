//! From which side the cells are decided, and which copies of an answer are left out.
//!
//! Cells are ordered as seen from a spaceship: a cell's place is less the distance that the ship has come
//! by its generation. The lines of all generations then form one sequence, as in David Eppstein's gfind
//! ("Searching for spaceships", 2002).
//!
//! Where one answer will do, and the question cannot tell an answer from its copies, a plan asks for:
//!
//! - the copy that touches the side;
//! - the mirror image that comes nearer the corner where the order begins;
//! - the generation that touches the side first. For a ship that flies to or from that side, another
//!   generation may not fit the same box. So the box is made longer, and an answer is checked afterwards.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::network::Network;
use super::propagator::Propagator;
use crate::board::{Grid, Rect};
use crate::reverse::cnf::Lit;
use crate::reverse::find::Find;
use crate::reverse::find::spacetime::{Bound, Place, Spacetime};
use crate::rule::Motion;
use crate::{Result, Symmetry};

type Vector = (i64, i64);

/// Each side and corner, with the direction that leads away from it. The names are part of a checkpoint.
const SIDES: [(&str, Vector); 8] = [
    ("top", (0, 1)),
    ("left", (1, 0)),
    ("bottom", (0, -1)),
    ("right", (-1, 0)),
    ("top left", (1, 1)),
    ("top right", (-1, 1)),
    ("bottom left", (1, -1)),
    ("bottom right", (-1, -1)),
];
/// The most cells in a first line for which mirror images are left out, since that takes their square.
const MAX_MIRRORED_CELLS: usize = 512;

pub(in crate::reverse::find) struct Plan {
    pub(in crate::reverse::find) name: &'static str,
    asked: Arc<Spacetime>,
    /// The same, or with a longer box.
    searched: Arc<Spacetime>,
    onwards: Vector,
    wants_all: bool,
    /// For each variable in order, the first cell that has it.
    pub(in crate::reverse::find) places: Vec<Place>,
    /// For each variable of the spacetime, its place in that order.
    ranks: Vec<u32>,
    /// It is made when it is first needed.
    network: OnceLock<Network>,
}

fn dot(one: Vector, other: Vector) -> i64 {
    one.0 * other.0 + one.1 * other.1
}

/// The mirror that reverses a direction along an axis.
fn mirror_of(direction: Vector) -> Motion {
    if direction.0 == 0 { Motion::UP_DOWN } else { Motion::LEFT_RIGHT }
}

impl Find {
    /// The mirrors and turns that some condition names.
    fn motions(&self) -> impl Iterator<Item = Motion> {
        let all = self.conditions.symmetry.iter().chain(&self.glide).chain(&self.asymmetries);
        all.flat_map(|symmetry| symmetry.motions())
    }

    /// Whether an answer's image, about the middle of the box, is one too.
    fn is_kept_by(&self, motion: Motion) -> bool {
        let swaps_axes = motion.apply((1, 0)).0 == 0;
        !self.has_given_cells()
            && motion.apply(self.shift) == self.shift
            && (!swaps_axes || (self.size.0 == self.size.1 && self.glide.is_none()))
            && self.motions().all(|other| motion.then(other) == other.then(motion))
            && self.rule.is_kept_by(motion)
    }

    /// Whether an answer stays one when it is moved along an axis, within the box.
    fn slides(&self, along: Vector) -> bool {
        !self.has_given_cells() && self.motions().all(|motion| motion.apply(along) == along)
    }

    /// Whether some answer, if there is any, touches the side that a direction leads away from.
    fn may_touch(&self, onwards: Vector) -> bool {
        // A pattern that a diagonal mirrors slides along that, towards two sides at once.
        let is_diagonal =
            matches!(self.conditions.symmetry, Some(Symmetry::Diagonal | Symmetry::Antidiagonal));
        self.slides(onwards)
            || (is_diagonal && self.motions().count() == 1 && !self.has_given_cells())
    }

    /// Whether any generation of an answer could be the first, given room along an axis.
    fn rotates(&self, along: Vector) -> bool {
        let is_along = dot(self.shift, (along.1, along.0)) == 0;
        let fits = if self.shift == (0, 0) {
            self.may_touch(along)
        } else {
            is_along && self.slides(along)
        };
        fits && !self.has_phase()
            && self.asymmetries.is_empty()
            && self.glide.is_none()
            && !self.rule.next_background(false)
    }
}

impl Plan {
    /// One for each side that differs from the others, the likeliest first. There are none if backtracking
    /// cannot serve.
    pub(in crate::reverse::find) fn all(
        asked: &Arc<Spacetime>,
        wants_all: bool,
    ) -> Result<Vec<Self>> {
        let (find, mut sides) = (&asked.find, Vec::<(&str, Vector)>::new());
        if asked.rule_range.is_some() || !Network::fits(asked, 0) {
            return Ok(Vec::new());
        }
        let motions = [Motion::LEFT_RIGHT, Motion::UP_DOWN, Motion::DIAGONAL];
        let motions =
            motions.into_iter().chain([Motion::DIAGONAL.then(motions[0]).then(motions[1])]);
        let keeping: Vec<_> = motions.filter(|&motion| find.is_kept_by(motion)).collect();
        let is_oblique = find.shift.0 * find.shift.1 != 0
            || matches!(
                find.conditions.symmetry,
                Some(Symmetry::Diagonal | Symmetry::Antidiagonal)
            );
        let mut covered = Vec::new();
        for side @ (_, onwards) in SIDES.into_iter().take(if is_oblique { 8 } else { 4 }) {
            if !covered.contains(&onwards) {
                sides.push(side);
            }
            covered.extend(keeping.iter().map(|motion| motion.apply(onwards)));
        }
        sides.retain(|&(_, onwards)| find.max_thickness.is_none() || dot(find.shift, onwards) == 0);
        // A narrow line has few states, and a ship is more constrained at its front than at its back.
        let Rect { width, height, .. } = asked.frame;
        sides.sort_by_key(|&(_, (x, y))| {
            (x.abs() * height + y.abs() * width, dot(find.shift, (x, y)))
        });
        let plans =
            sides.into_iter().map(|(name, onwards)| Self::new(name, asked, onwards, wants_all));
        let mut plans = plans.collect::<Result<Vec<_>>>()?;
        plans.retain(|plan| Network::fits(&plan.searched, plan.extra_bounds()));
        Ok(plans)
    }

    fn new(
        name: &'static str,
        asked: &Arc<Spacetime>,
        onwards: Vector,
        wants_all: bool,
    ) -> Result<Self> {
        let (find, (dx, dy)) = (&asked.find, asked.find.shift);
        let is_longer =
            !wants_all && onwards.0 * onwards.1 == 0 && (dx, dy) != (0, 0) && find.rotates(onwards);
        let size = (find.size.0 + 3 * dx.unsigned_abs(), find.size.1 + 3 * dy.unsigned_abs());
        let searched = match is_longer {
            true => Arc::new(Spacetime::new(&Find { size, ..find.clone() }, u64::MAX)?),
            false => asked.clone(),
        };
        let (places, ranks) = (Vec::new(), vec![u32::MAX; searched.variables]);
        let mut plan = Self {
            name,
            asked: asked.clone(),
            searched,
            onwards,
            wants_all,
            places,
            ranks,
            network: OnceLock::new(),
        };
        let mut cells: Vec<_> = plan.cells().collect();
        cells.sort_by_key(|&(place, _)| plan.position(place));
        for (place, mark) in cells {
            if let Some(index) = mark.index().filter(|&index| plan.ranks[index] == u32::MAX) {
                plan.ranks[index] = plan.places.len() as u32;
                plan.places.push(place);
            }
        }
        Ok(plan)
    }

    /// Each cell of each generation, with its mark.
    fn cells(&self) -> impl Iterator<Item = (Place, Lit)> {
        self.searched.generations.iter().enumerate().flat_map(|(generation, it)| {
            it.rect.cells().map(move |(x, y)| (Place { generation, x, y }, it.mark(x, y)))
        })
    }

    /// The direction in which a line is gone through: from a ship's front.
    fn across(&self) -> Vector {
        let across = (
            self.onwards.1.abs(),
            if self.onwards.1 == 0 { 1 } else { -self.onwards.0 * self.onwards.1 },
        );
        if dot(across, self.searched.find.shift) > 0 { (-across.0, -across.1) } else { across }
    }

    /// As seen from the ship, in cells times the period: onwards, and across.
    fn position(&self, Place { generation, x, y }: Place) -> Vector {
        let (find, generation) = (&self.searched.find, generation as i64);
        let period = find.period.unwrap_or(1) as i64;
        let seen = (x * period - generation * find.shift.0, y * period - generation * find.shift.1);
        (dot(seen, self.onwards), dot(seen, self.across()))
    }

    /// About how many variables a line has, in all generations.
    pub(super) fn line(&self) -> usize {
        let (Rect { width, height, .. }, (x, y)) = (self.searched.frame, self.onwards);
        self.places.len()
            / if x == 0 {
                height
            } else if y == 0 {
                width
            } else {
                width.max(height)
            } as usize
    }

    /// The number of a cell's variable in this order, if it has one.
    pub(in crate::reverse::find) fn rank(&self, Place { generation, x, y }: Place) -> Option<u32> {
        Some(self.ranks[self.searched.generations.get(generation)?.mark(x, y).index()?])
    }

    pub(super) fn network(&self) -> &Network {
        self.network.get_or_init(|| {
            let bounds = if self.wants_all { Vec::new() } else { self.bounds_on_copies() };
            let network = Network::new(&self.searched, &self.ranks, &bounds);
            Network { excluded: self.too_far_apart(), ..network }
        })
    }

    /// For each variable, those before and after it in its line that a limit on the thickness rules out.
    fn too_far_apart(&self) -> Vec<[Range<u32>; 2]> {
        let find = &self.searched.find;
        let Some(thickness) = find.max_thickness else { return Vec::new() };
        let reach = (thickness * find.period.unwrap_or(1)) as i64;
        let rank =
            |position| self.places.partition_point(|&it| self.position(it) < position) as u32;
        let ranges = |(line, at): Vector| {
            [
                rank((line, i64::MIN))..rank((line, at - reach + 1)),
                rank((line, at + reach))..rank((line, i64::MAX)),
            ]
        };
        self.places.iter().map(|&place| ranges(self.position(place))).collect()
    }

    /// More than the number of its bounds on copies, and than the length of any.
    fn extra_bounds(&self) -> usize {
        let Spacetime { frame, generations, find, .. } = &*self.searched;
        let beyond = 4 * (find.shift.0.abs() + find.shift.1.abs()) * i64::from(self.is_longer());
        4 + (frame.width.max(frame.height) * (1 + beyond)) as usize * generations.len()
    }

    fn is_longer(&self) -> bool {
        !Arc::ptr_eq(&self.asked, &self.searched)
    }

    fn bounds_on_copies(&self) -> Vec<Bound> {
        let (Spacetime { find, frame, .. }, mut bounds) = (&*self.searched, Vec::new());
        let period = find.period.unwrap_or(1) as i64;
        let axes =
            [(self.onwards.0, 0), (0, self.onwards.1)].into_iter().filter(|&it| it != (0, 0));
        for (index, onwards) in axes.filter(|&it| find.may_touch(it)).enumerate() {
            let depths = || frame.cells().map(|cell| dot(cell, onwards));
            let speed = if self.is_longer() { dot(find.shift, onwards).abs() } else { 0 };
            let (first, last) = (depths().min().unwrap_or(0) + speed, depths().max().unwrap_or(0));
            let is_first_generation =
                index == 0 && (self.is_longer() || (find.shift == (0, 0) && find.rotates(onwards)));
            let generations = if is_first_generation { 1 } else { period as usize };
            let is_in_line = |it: &(Place, Lit)| {
                it.0.generation < generations && dot((it.0.x, it.0.y), onwards) == first
            };
            let line: Vec<_> = self.cells().filter(is_in_line).collect();
            bounds.push(Bound::at_least(line.iter().map(|it| it.1), 1));
            if self.is_longer() {
                // No ship that fits the box that was asked for has more lines than these.
                let lines = first * period..=(last - 2 * speed) * period + (period - 1) * speed;
                let beyond = self.cells().filter(|it| !lines.contains(&self.position(it.0).0));
                bounds.push(Bound::at_most(beyond.map(|it| it.1), 0));
            }
            let across = self.across();
            if onwards == self.onwards
                && find.is_kept_by(mirror_of(across))
                && line.len() <= MAX_MIRRORED_CELLS
            {
                let places = || frame.cells().map(|cell| dot(cell, across));
                let ends = places().min().unwrap_or(0) + places().max().unwrap_or(0);
                let at = |place: Place| dot((place.x, place.y), across);
                for &(far, mark) in line.iter().filter(|it| 2 * at(it.0) > ends) {
                    let nearer = line.iter().filter(|it| at(it.0) <= ends - at(far)).map(|it| it.1);
                    bounds.push(Bound::at_least(nearer.chain([!mark]), 1));
                }
            }
        }
        bounds
    }

    /// Once every variable is known: sets the values for the question as it was asked, and says whether
    /// they are an answer.
    pub(super) fn read_answer(
        &self,
        propagator: &mut Propagator<'_>,
        values: &mut Vec<bool>,
    ) -> Result<bool> {
        values.clear();
        values.extend(self.ranks.iter().map(|&rank| propagator.holds(2 * rank + 1)));
        propagator.charge(2 * values.len());
        if !self.searched.admits(values) {
            return Ok(false);
        }
        if !self.is_longer() {
            return Ok(true);
        }
        let (mut cells, (dx, dy)) = (self.searched.cells(values)?, self.asked.find.shift);
        let period = cells.len() - 1;
        propagator.charge(20 * period * values.len());
        for _ in 0..period {
            let used = cells[..period].iter().map(Grid::bounds).fold(Rect::default(), Rect::union);
            let by = (used.x * self.onwards.0.abs(), used.y * self.onwards.1.abs());
            cells.iter_mut().for_each(|it| it.shift(-by.0, -by.1));
            if let Some(fitting) = self.asked.values(&cells) {
                *values = fitting;
                return Ok(true);
            }
            cells.remove(0);
            cells.push(cells[0].clone());
            cells[period].shift(dx, dy);
        }
        Ok(false)
    }
}
