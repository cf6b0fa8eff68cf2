//! What a start has to do, at whatever depth.
//!
//! A [`Problem`] is a search's question once it has been checked: the target, what may lie outside
//! it, where the history must stay, the cells that it must keep, and the [`Conditions`] on the start. Every method of search
//! reads the question from here, and every start is checked by [`Problem::replay`] before it is
//! returned.
//!
//! The *background* of a generation is the state of the open plane far from the pattern. It can be
//! alive under a rule with birth on 0. A cell is *marked* if it differs from the background.

mod conditions;
mod pins;

use std::fmt;
use std::str::FromStr;

pub(super) use self::conditions::{Conditions, with_all};
pub(super) use self::pins::Pins;
use crate::board::{Grid, MAX_SIDE, Rect};
use crate::{Cancel, Control, Edges, Error, Pattern, Result};

/// What the last generation holds outside the target's rectangle, on the open plane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outside {
    /// Nothing but the target's background.
    #[default]
    Dead,
    /// Anything.
    Any,
}

impl fmt::Display for Outside {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Dead { "dead" } else { "any" })
    }
}

impl FromStr for Outside {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let known = [Self::Dead, Self::Any]
            .into_iter()
            .find(|it| it.to_string().eq_ignore_ascii_case(text));
        known.ok_or_else(|| Error::Invalid(format!("the outside is dead or any, not {text:?}")))
    }
}

/// The starts that a proof covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limits {
    /// All, whatever their size.
    Unlimited,
    /// Those that keep every generation within this many cells of the target's rectangle.
    Margin(u64),
    /// All on this board.
    #[non_exhaustive]
    Board {
        /// Its columns.
        width: u64,
        /// Its rows.
        height: u64,
        /// Its edges.
        edges: Edges,
    },
    /// Those whose every generation lies in the box of a [`Find`](crate::Find).
    #[non_exhaustive]
    Box {
        /// Its columns.
        width: u64,
        /// Its rows.
        height: u64,
    },
}

#[derive(Clone, Debug)]
pub(super) struct Problem {
    pub(super) target: Pattern,
    pub(super) outside: Outside,
    /// Where every generation must stay: the board, or the target with its margin.
    pub(super) search_box: Option<Rect>,
    pub(super) limits: Limits,
    /// The cells that hold in every generation.
    pub(super) kept: Pins,
    pub(super) conditions: Conditions,
}

impl Problem {
    pub(super) fn new(
        target: &Pattern,
        margin: Option<u64>,
        outside: Outside,
        conditions: Conditions,
    ) -> Result<Self> {
        let (width, height, edges) = (target.width(), target.height(), target.edges);
        let (search_box, limits) = match margin {
            _ if edges != Edges::Open && (margin.is_some() || outside != Outside::Dead) => {
                return Err(Error::Invalid(format!(
                    "a margin and a free outside are for the open plane; this board has {edges} edges"
                )));
            }
            _ if edges != Edges::Open => {
                (Some(target.frame), Limits::Board { width, height, edges })
            }
            Some(margin) if margin > MAX_SIDE => {
                return Err(Error::TooLarge(format!("a margin is at most 2^31, not {margin}")));
            }
            Some(margin) => (Some(target.frame.grown(margin as i64)), Limits::Margin(margin)),
            None => (None, Limits::Unlimited),
        };
        conditions.check(target.frame, search_box)?;
        let mut target = target.clone();
        target.cells.grid_mut()?;
        Ok(Self { target, outside, search_box, limits, kept: Pins::default(), conditions })
    }

    /// The same with cells that hold in every generation. Fails if the target contradicts one.
    pub(super) fn keeping(mut self, kept: &Pins) -> Result<Self> {
        let frame = self.target.frame;
        kept.check(frame, self.search_box, "kept")?;
        if let Some(((x, y), alive)) =
            kept.each().find(|&((x, y), it)| self.wanted(x, y) == Some(!it))
        {
            let [kept, wanted] = if alive { ["alive", "dead"] } else { ["dead", "alive"] };
            return Err(Error::Invalid(format!(
                "cell {x},{y} is kept {kept}, but is {wanted} in the target"
            )));
        }
        if let Some(((x, y), _)) = kept.each().find(|&((x, y), it)| self.pinned(x, y) == Some(!it))
        {
            return Err(Error::Invalid(format!(
                "cell {x},{y} is pinned in one state, and kept in the other"
            )));
        }
        if self.outside == Outside::Any && !frame.encloses(frame.union(kept.area())) {
            // The light cone must take them in. The middle stays, for the sake of a symmetry.
            let wider = around(frame, kept.area());
            self.target.undecided = Grid::from_fn(wider, |x, y| self.wanted(x, y).is_none())?;
            self.target.frame = wider;
        }
        Ok(Self { kept: kept.clone(), ..self })
    }

    /// The same problem with other conditions on its start.
    pub(super) fn under(&self, conditions: Conditions) -> Self {
        Self { conditions, ..self.clone() }
    }

    /// The problem of finding the past of `start`, which answers this problem at depth `steps`.
    pub(super) fn behind(&self, mut start: Pattern, steps: u64) -> Result<Self> {
        if !self.is_cone() {
            return Ok(Self { target: start, outside: Outside::Dead, ..self.clone() });
        }
        start.frame = self.target.frame.grown(steps as i64 * self.radius());
        start.cells = start.cells.reframed(start.frame)?.into();
        Ok(Self { target: start, ..self.clone() })
    }

    /// The problem with no search box and no conditions. A board becomes a rectangle of the open
    /// plane with anything outside it.
    pub(super) fn unlimited(&self) -> Self {
        let mut target = self.target.clone();
        let was_open = std::mem::take(&mut target.edges) == Edges::Open;
        let outside = if was_open { self.outside } else { Outside::Any };
        let (kept, conditions) = Default::default();
        Self { target, outside, search_box: None, limits: Limits::Unlimited, kept, conditions }
    }

    /// Whether a start may be any size, and need only evolve into the target.
    pub(super) fn is_unlimited(&self) -> bool {
        self.search_box.is_none() && self.conditions.is_empty() && !self.kept.is_some()
    }

    /// The words that follow "no start" in a message.
    pub(super) fn wording(&self) -> String {
        let kept = self.kept.is_some().then(|| "the kept cells".to_owned());
        with_all(self.conditions.phrases().into_iter().chain([kept]))
    }

    /// The state that a cell must have in the start.
    pub(super) fn pinned(&self, x: i64, y: i64) -> Option<bool> {
        self.kept.get(x, y).or_else(|| self.conditions.pins.get(x, y))
    }

    /// Whether only the target's light cone matters: the cells that can affect its rectangle.
    pub(super) fn is_cone(&self) -> bool {
        self.outside == Outside::Any && self.search_box.is_none()
    }

    /// A pattern with the target's rule and edges.
    pub(super) fn start(&self, cells: &Grid, background: bool) -> Result<Pattern> {
        let Pattern { rule, edges, frame, .. } = &self.target;
        let cells =
            if *edges == Edges::Open { cells.cropped()? } else { cells.reframed(*frame)? };
        let mut start = Pattern::from_grid(cells).with_rule(rule.clone());
        (start.edges, start.background) = (*edges, background);
        Ok(start)
    }

    /// A first guess at a start. It has the pinned cells, and those of the
    /// [`subject`](Self::subject) that `is_marked` chooses. `None` if no background leads to the
    /// target's.
    pub(super) fn guess(
        &self,
        steps: u64,
        mut is_marked: impl FnMut(i64, i64) -> bool,
    ) -> Result<Option<Pattern>> {
        let backgrounds = if self.is_cone() { Some(vec![false]) } else { self.backgrounds(steps) };
        let Some(background) = backgrounds.and_then(|mut all| all.pop()) else { return Ok(None) };
        let subject = self.subject();
        let cells = Grid::from_fn(self.reach(subject), |x, y| match self.pinned(x, y) {
            Some(alive) => alive != background,
            None => subject.contains(x, y) && is_marked(x, y),
        })?;
        self.start(&cells, background).map(Some)
    }

    pub(super) fn radius(&self) -> i64 {
        self.target.rule.radius().into()
    }

    /// The rectangle of the target that must be checked cell by cell. Outside it, the last
    /// generation is plain background or free.
    pub(super) fn subject(&self) -> Rect {
        if self.outside == Outside::Any { self.target.frame } else { self.target.bounds() }
    }

    /// `rect`, grown to enclose the given cells and, if the start must be symmetric, its own images.
    pub(super) fn reach(&self, rect: Rect) -> Rect {
        let rect = rect.union(self.conditions.pins.area()).union(self.kept.area());
        if self.conditions.symmetry.is_none() || rect.is_empty() {
            return rect;
        }
        around(self.target.frame, rect)
    }

    /// The state that a cell must have in the last generation, if it matters.
    pub(super) fn wanted(&self, x: i64, y: i64) -> Option<bool> {
        let is_free = match self.target.edges {
            Edges::Open => {
                self.outside == Outside::Any
                    && self.search_box.is_none_or(|search_box| search_box.contains(x, y))
            }
            edges => edges != Edges::Wrap,
        };
        let is_free = is_free && !self.target.frame.contains(x, y);
        if is_free { None } else { self.target.get(x, y) }.or_else(|| self.kept.get(x, y))
    }

    /// The usual background of each generation before the target, latest first. Each is the same as
    /// the one after it if the rule allows. `None` if no background leads to the target's.
    pub(super) fn backgrounds(&self, steps: u64) -> Option<Vec<bool>> {
        let Pattern { rule, edges, .. } = &self.target;
        let mut state = self.target.background;
        let earlier = |_| {
            if *edges == Edges::Open {
                state = [state, !state]
                    .into_iter()
                    .find(|&earlier| rule.next_background(earlier) == state)?;
            }
            Some(state)
        };
        (0..steps).map(earlier).collect()
    }

    /// Every background that a start may have, the usual one first. A proof must cover them all.
    ///
    /// A live one is considered only if the target has one or the rule has birth on 0. Unless the
    /// outside is free, a background must also evolve into the target's. Both do if the rule has
    /// birth on 0 and survival on a full neighbourhood.
    pub(super) fn start_backgrounds(&self, steps: u64) -> Vec<bool> {
        let Pattern { rule, edges, background, .. } = &self.target;
        if *edges != Edges::Open {
            return vec![false];
        }
        let usual = self.backgrounds(steps).is_some_and(|all| all.last() == Some(&true));
        let is_allowed = |&start: &bool| {
            let end = (0..steps).fold(start, |state, _| rule.next_background(state));
            (!start || *background || rule.next_background(false))
                && (end == *background || self.outside == Outside::Any)
        };
        [usual, !usual].into_iter().filter(is_allowed).collect()
    }

    /// Whether a cell lies beyond the margin, where every generation must be plain background.
    pub(super) fn is_beyond_margin(&self, x: i64, y: i64) -> bool {
        self.target.edges == Edges::Open
            && self.search_box.is_some_and(|search_box| !search_box.contains(x, y))
    }

    /// Steps `start` with the forward engine, which shares no code with the search, and returns the
    /// cells that differ from the target, row by row. `None` if it leaves the search box, breaks a
    /// condition or ends on the wrong background.
    pub(super) fn replay(
        &self,
        start: &Pattern,
        steps: u64,
        stop: &Cancel,
    ) -> Result<Option<Vec<(i64, i64)>>> {
        let (mut now, control) = (start.clone(), Control::new().cancel_on(stop));
        let mut is_allowed = self.conditions.admit(start, self.target.frame);
        for generation in 0..=steps {
            now.step_with(generation.min(1), &control)?;
            is_allowed &=
                self.search_box.is_none_or(|search_box| search_box.encloses(now.bounds()));
            // In the last generation a kept cell is one of those that are wanted.
            is_allowed &= generation == steps || self.kept.admit(&now);
        }
        is_allowed &= self.outside == Outside::Any || now.background == self.target.background;
        let subject = self.subject();
        // A file may state a rectangle with too many cells to visit, so check its size first.
        Grid::words_for(subject)?;
        let is_wrong =
            |&(x, y): &(i64, i64)| self.wanted(x, y).is_some_and(|it| now.get(x, y) != Some(it));
        let strays = now.cells().filter(|&(x, y)| !subject.contains(x, y));
        let mut wrong: Vec<_> = subject.cells().chain(strays).filter(is_wrong).collect();
        wrong.sort_unstable_by_key(|&(x, y)| (y, x));
        Ok(is_allowed.then_some(wrong))
    }

    pub(super) fn is_answered_by(&self, start: &Pattern, steps: u64) -> Result<bool> {
        Ok(self.replay(start, steps, &Cancel::new())?.is_some_and(|wrong| wrong.is_empty()))
    }

    /// The check on every start before it is shown.
    pub(super) fn verify(&self, start: &Pattern, steps: u64) -> Result<()> {
        if self.is_answered_by(start, steps)? { Ok(()) } else { Err(bad_replay()) }
    }
}

/// `frame`, grown alike on all sides until it encloses `rect`.
fn around(frame: Rect, rect: Rect) -> Rect {
    let beyond = [
        frame.x - rect.x,
        frame.y - rect.y,
        rect.right() - frame.right(),
        rect.bottom() - frame.bottom(),
    ];
    frame.grown(beyond.into_iter().fold(0, i64::max))
}

pub(super) fn bad_replay() -> Error {
    Error::Internal("the start that was found does not replay into the target".into())
}
