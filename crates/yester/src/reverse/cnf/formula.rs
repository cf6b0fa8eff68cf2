//! A problem, to some depth, as one formula.
//!
//! The generations are encoded from the target backwards. A formula is finite and the plane is not,
//! so its [`Extent`] either confines the history or checks only a part of the target.

use std::sync::Arc;

use super::clauses::{Cnf, FormulaSize, Lit};
use super::encoding::{Encoding, Site, encoder};
use super::generation::{Background, Generation};
use super::population;
use crate::board::Rect;
use crate::error::Bytes;
use crate::reverse::memory::Memory;
use crate::reverse::problem::Problem;
use crate::{Cancel, Edges, Error, Outside, Result};

/// The part of the plane that a formula covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::reverse) enum Extent {
    /// Every generation stays in this rectangle. Any solution is a start, but if there is none, a
    /// larger start may still exist.
    Box(Rect),
    /// Only this rectangle of the last generation, and its *light cone*: the earlier cells that can
    /// affect it. If there is no solution then no start of any size exists, but a solution may
    /// leave debris outside the rectangle.
    Cone(Rect),
}

/// A formula that has not been built yet.
#[derive(Clone)]
pub(in crate::reverse) struct Formula {
    pub(in crate::reverse) problem: Arc<Problem>,
    pub(in crate::reverse) steps: u64,
    pub(in crate::reverse) extent: Extent,
    pub(in crate::reverse) encoding: Encoding,
    /// The backgrounds that its start may have, the usual one first.
    pub(in crate::reverse) backgrounds: Vec<bool>,
}

impl Formula {
    pub(in crate::reverse) fn new(
        problem: &Arc<Problem>,
        steps: u64,
        extent: Extent,
        encoding: Encoding,
    ) -> Self {
        let mut backgrounds = problem.start_backgrounds(steps);
        if problem.is_cone() {
            // Nothing outside the cone matters, so the background only says which cells are counted.
            let is_counted = problem.conditions.max_population.is_some();
            backgrounds.retain(|&alive| !alive || is_counted);
            backgrounds.sort_unstable();
        }
        Self { problem: problem.clone(), steps, extent, encoding, backgrounds }
    }

    /// The background of each generation before the target, latest first. If the start may have
    /// either, a variable chooses.
    fn background_history(&self, cnf: &mut Cnf) -> Vec<Background> {
        let (problem, rule) = (&self.problem, &self.problem.target.rule);
        let is_flipped = if self.backgrounds.len() > 1 { cnf.variable() } else { Lit::FALSE };
        let start = Background { usual: self.backgrounds.first() == Some(&true), is_flipped };
        // Without a background that matters, a variable is true where its cell is alive.
        let matters = !self.backgrounds.is_empty()
            && !problem.is_cone()
            && problem.target.edges == Edges::Open;
        let next = |it: &Background| Some(if matters { it.next(rule) } else { Background::DEAD });
        let mut history: Vec<_> =
            std::iter::successors(Some(start), next).take(self.steps as usize).collect();
        history.reverse();
        history
    }

    /// The unknown cells of the generation this far before the target.
    fn unknown(&self, back: u64) -> Rect {
        match self.extent {
            Extent::Box(rect) => rect,
            Extent::Cone(rect) if back < self.steps => {
                rect.grown(back as i64 * self.problem.radius())
            }
            Extent::Cone(rect) => {
                self.problem.reach(rect.grown(back as i64 * self.problem.radius()))
            }
        }
    }

    /// The cells of the generation this far before the target whose states are checked.
    pub(in crate::reverse) fn checked(&self, back: u64) -> Rect {
        match self.extent {
            Extent::Box(rect) if self.problem.target.edges == Edges::Open => {
                rect.grown(self.problem.radius())
            }
            _ => self.unknown(back),
        }
    }

    /// The number of sites, which measures its size.
    pub(in crate::reverse) fn sites(&self) -> u64 {
        (0..self.steps).map(|back| self.checked(back).area()).fold(0, u64::saturating_add)
    }

    /// Roughly the memory that a solver would need, or the error that it is more than `limit`.
    pub(in crate::reverse) fn bytes(&self, limit: u64) -> Result<u64> {
        let each = encoder(self.encoding, &self.problem.target.rule).bytes_per_site();
        match self.sites().saturating_mul(each) {
            bytes if bytes > limit => {
                Err(self.too_large(&format!("about {}", Bytes(bytes)), limit))
            }
            bytes => Ok(bytes),
        }
    }

    /// Builds it, and counts its variables and clauses.
    pub(in crate::reverse) fn size(&self) -> Result<FormulaSize> {
        Ok(self.build(Memory::FULL.for_formula(), &Cancel::new())?.0.size())
    }

    /// The clauses, and the start's variables.
    pub(in crate::reverse) fn build(&self, limit: u64, stop: &Cancel) -> Result<(Cnf, Generation)> {
        self.build_for(limit, stop, |_, _, state| Lit::constant(state))
    }

    /// As [`build`](Self::build), with `target` to give the literal for each cell that is wanted in
    /// some state.
    pub(in crate::reverse) fn build_for(
        &self,
        limit: u64,
        stop: &Cancel,
        mut target: impl FnMut(&mut Cnf, (i64, i64), bool) -> Lit,
    ) -> Result<(Cnf, Generation)> {
        self.bytes(limit)?;
        let (problem, rule) = (&self.problem, &self.problem.target.rule);
        let (mut cnf, mut encoder) = (Cnf::default(), encoder(self.encoding, rule));
        if self.backgrounds.is_empty() && matches!(self.extent, Extent::Box(_)) {
            // No background leads to the target's, so no start stays within a box. The empty clause
            // is false.
            cnf.add([]);
        }
        let mut later: Option<Generation> = None;
        for (back, background) in (0..).zip(self.background_history(&mut cnf)) {
            cnf.begin_stage();
            let rect = self.unknown(back + 1);
            let marks = rect.cells().map(|_| cnf.variable()).collect();
            let earlier = Generation { rect, marks, edges: problem.target.edges, background };
            for (x, y) in self.checked(back).cells() {
                let next = match &later {
                    Some(later) => Some(later.alive(x, y)),
                    None if problem.outside == Outside::Any && problem.is_beyond_margin(x, y) => {
                        Some(background.next(rule).alive())
                    }
                    None => problem.wanted(x, y).map(|state| target(&mut cnf, (x, y), state)),
                };
                if let Some(next) = next {
                    encoder.encode(&mut cnf, &Site { at: &|x, y| earlier.alive(x, y), x, y, next });
                }
                stop.check()?;
                if cnf.solver_bytes() > limit {
                    return Err(self.too_large(&format!("over {}", Bytes(limit)), limit));
                }
            }
            // If the rule keeps the start's symmetry, the later generations have it too. Stating
            // that saves the solver from deriving it.
            let is_symmetric = |it: &crate::Symmetry| back + 1 == self.steps || it.is_kept_by(rule);
            for symmetry in problem.conditions.symmetry.into_iter().filter(is_symmetric) {
                for (x, y) in rect.cells() {
                    for (image_x, image_y) in symmetry.images(problem.target.frame, x, y) {
                        let (cell, image) = (earlier.mark(x, y), earlier.mark(image_x, image_y));
                        cnf.add([!cell, image]);
                        // The loop never visits an image outside `rect`, so add the converse here.
                        if image == background.is_flipped {
                            cnf.add([cell, !image]);
                        }
                    }
                }
            }
            // A light cone says nothing of the cells outside it.
            let is_boxed = matches!(self.extent, Extent::Box(_));
            for ((x, y), alive) in problem.kept.each() {
                if is_boxed || rect.contains(x, y) {
                    cnf.add([earlier.mark(x, y).is(alive != background.usual)]);
                }
            }
            later = Some(earlier);
        }
        let start = later.expect("a formula has a step");
        for ((x, y), alive) in problem.conditions.pins.each() {
            cnf.add([start.mark(x, y).is(alive != start.background.usual)]);
        }
        if let Some(most) = problem.conditions.max_population {
            let counted = start.population(&mut cnf);
            population::limit(&mut cnf, &counted, most);
        }
        Ok((cnf, start))
    }

    fn too_large(&self, size: &str, limit: u64) -> Error {
        Error::TooLarge(format!(
            "the formula, of {} cells in all generations, would need {size} of memory, and the \
             limit is {}; try a smaller target, radius or depth",
            self.sites(),
            Bytes(limit)
        ))
    }
}
