//! Cells that repeat by themselves, and the objects that they are.
//!
//! An *island* is cells that touch, with all that they give birth to. A cluster of several islands is one
//! object if they need each other, as the halves of a table on table do. It is a *pseudo* object, such as two
//! blocks side by side, if the islands fall into parts that would each do the same alone. Then the parts are
//! counted.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::cells::{Cell, Sets, bounds, moved, near, step};
use crate::board::Rect;
use crate::{Behaviour, Control, Pattern, Result, Rule};

/// Cells that have grown to so many times their number, and some more, will not come back.
const MAX_GROWTH: (usize, usize) = (8, 200);
/// Nor will those whose width and height together have grown to so many times, and so many radii more.
const MAX_SPREAD: (i64, i64) = (2, 64);
/// A generation costs the area of its box, and the debris of a replicator is nearly all gaps. So cells are
/// followed for so many places in all generations together, and so many more for each cell in each.
const MAX_PLACES: (u64, u64) = (1 << 24, 64);
/// Among more islands, only single ones are tried as parts, and not every set of them.
const MAX_ISLANDS: usize = 12;
/// The cells of the clusters that are remembered. Nearly all that recur are among the first few thousand.
const MAX_REMEMBERED_CELLS: usize = 1 << 20;

/// Its places are measured from the corner of its first generation's bounding box.
pub(super) struct Cluster {
    pub(super) period: i64,
    pub(super) shift: (i64, i64),
    /// The cells of all generations of a period, and their bounding box.
    pub(super) envelope: Vec<Cell>,
    pub(super) bounds: Rect,
    pub(super) apgcodes: Vec<Arc<str>>,
}

/// Cells that were given up.
pub(super) struct Unrepeated {
    pub(super) swept: Rect,
    /// The area of their boxes in all generations, which is what following them cost.
    pub(super) places: u64,
}

/// The clusters that have been met under one rule.
pub(super) struct Clusters {
    pub(super) rule: Rule,
    known: FxHashMap<Vec<Cell>, Arc<Cluster>>,
    remembered_cells: usize,
}

impl Clusters {
    pub(super) fn new(rule: &Rule) -> Self {
        Self { rule: rule.clone(), known: FxHashMap::default(), remembered_cells: 0 }
    }

    /// The cluster of some cells whose bounding box is at 0,0, if they repeat within `longest`
    /// generations. What it remembers makes no difference.
    pub(super) fn get(
        &mut self,
        cells: &[Cell],
        longest: usize,
    ) -> Result<Result<Arc<Cluster>, Unrepeated>> {
        if let Some(known) = self.known.get(cells).filter(|it| it.period <= longest as i64) {
            return Ok(Ok(known.clone()));
        }
        let orbit = match Orbit::of(&self.rule, cells, longest) {
            Ok(orbit) => orbit,
            Err(unrepeated) => return Ok(Err(unrepeated)),
        };
        let (parts, mut apgcodes) = (orbit.parts(), Vec::new());
        for part in parts.iter().filter(|_| parts.len() > 1) {
            let Rect { x, y, .. } = bounds(part);
            let part: Vec<_> = moved(part, (-x, -y)).collect();
            apgcodes.extend(self.get(&part, longest)?.map(|it| it.apgcodes.clone()).ok());
        }
        let is_split = parts.len() > 1 && apgcodes.len() == parts.len();
        let apgcodes = if is_split { apgcodes.concat() } else { vec![orbit.apgcode()?.into()] };
        let mut envelope = orbit.phases[..orbit.period()].concat();
        envelope.sort_unstable();
        envelope.dedup();
        self.remembered_cells += cells.len() + envelope.len();
        if self.remembered_cells > MAX_REMEMBERED_CELLS {
            (self.known, self.remembered_cells) = Default::default();
        }
        let (period, shift) = (orbit.period() as i64, orbit.shift);
        let cluster =
            Arc::new(Cluster { period, shift, bounds: bounds(&envelope), envelope, apgcodes });
        self.known.insert(cells.to_vec(), cluster.clone());
        Ok(Ok(cluster))
    }
}

struct Orbit {
    rule: Rule,
    /// The last is the first again, moved.
    phases: Vec<Vec<Cell>>,
    shift: (i64, i64),
}

impl Orbit {
    fn of(rule: &Rule, cells: &[Cell], longest: usize) -> Result<Self, Unrepeated> {
        let (mut phases, mut swept) = (vec![cells.to_vec()], bounds(cells));
        let spread = |rect: Rect| rect.width + rect.height;
        let max_spread = MAX_SPREAD.0 * spread(swept) + MAX_SPREAD.1 * i64::from(rule.radius());
        let (mut places, mut max_places) = (0, MAX_PLACES.0);
        for generation in 0..longest {
            let (now, rect) = (&phases[generation], bounds(&phases[generation]));
            places += rect.area();
            max_places += MAX_PLACES.1 * now.len() as u64;
            if now.is_empty()
                || now.len() > MAX_GROWTH.0 * cells.len() + MAX_GROWTH.1
                || spread(rect) > max_spread
                || places > max_places
            {
                break;
            }
            let next = step(rule, now, generation);
            let rect @ Rect { x, y, .. } = bounds(&next);
            let has_dead_background = generation % 2 == 1 || !rule.next_background(false);
            let repeats = has_dead_background && moved(cells, (x, y)).eq(next.iter().copied());
            // Cells that have become a still life or a blinker will never be what they were.
            let is_stuck = generation > 1 && next == phases[generation - 1];
            phases.push(next);
            swept = swept.union(rect);
            if repeats {
                return Ok(Self { rule: rule.clone(), phases, shift: (x, y) });
            } else if is_stuck {
                break;
            }
        }
        Err(Unrepeated { swept, places })
    }

    fn period(&self) -> usize {
        self.phases.len() - 1
    }

    /// For each phase, each cell's island; and how many islands there are.
    fn islands(&self) -> (Vec<Vec<usize>>, usize) {
        let (rule, phases) = (&self.rule, &self.phases);
        let mut starts = vec![0];
        phases.iter().for_each(|phase| starts.push(starts[starts.len() - 1] + phase.len()));
        let mut sets = Sets::new(starts[phases.len()]);
        for (generation, phase) in phases.iter().enumerate() {
            for (at, &cell) in phase.iter().enumerate() {
                for earlier in generation.saturating_sub(1)..=generation {
                    near(&phases[earlier], cell, rule.radius().into(), |other| {
                        let (dx, dy) =
                            (phases[earlier][other].1 - cell.1, phases[earlier][other].0 - cell.0);
                        if (dx, dy) == (0, 0)
                            || rule.neighbourhood().contains(rule.radius(), dx, dy)
                        {
                            sets.join(starts[generation] + at, starts[earlier] + other);
                        }
                    });
                }
            }
        }
        (0..phases[0].len()).for_each(|at| sets.join(at, starts[self.period()] + at));
        let (labels, count) = sets.into_labels();
        (starts.windows(2).map(|range| labels[range[0]..range[1]].to_vec()).collect(), count)
    }

    /// The first generation's cells, in as many parts as would each do the same alone.
    fn parts(&self) -> Vec<Vec<Cell>> {
        let (labels, count) = self.islands();
        let cells_of = |generation: usize, islands: &[usize]| -> Vec<Cell> {
            let all = self.phases[generation].iter().zip(&labels[generation]);
            all.filter(|it| islands.contains(it.1)).map(|it| *it.0).collect()
        };
        let stands_alone = |islands: &[usize]| {
            (0..self.period())
                .all(|it| step(&self.rule, &cells_of(it, islands), it) == cells_of(it + 1, islands))
        };
        let (mut rest, mut parts): (Vec<_>, _) = ((0..count).collect(), Vec::new());
        for island in 0..count {
            let others: Vec<_> = rest.iter().copied().filter(|&it| it != island).collect();
            if !others.is_empty() && stands_alone(&[island]) && stands_alone(&others) {
                rest = others;
                parts.push(vec![island]);
            }
        }
        match rest.len() {
            2..=MAX_ISLANDS => parts.extend(finest_partition(&rest, stands_alone)),
            _ => parts.push(rest),
        }
        parts.iter().map(|islands| cells_of(0, islands)).collect()
    }

    /// Catagolue calls an object that is too large for a code `ov`.
    fn apgcode(&self) -> Result<String> {
        let pattern = Pattern::from_cells(self.phases[0].iter().map(|&(y, x)| (x, y)))?;
        let (pattern, period) = (pattern.with_rule(self.rule.clone()), self.period());
        if let Behaviour::Settles(settled) =
            pattern.behaviour_with(period as u64, &Control::new().threads(1))?
            && let Some(code) = settled.apgcode
        {
            return Ok(code);
        }
        Ok(match (period, self.shift) {
            (1, (0, 0)) => format!("ov_s{}", self.phases[0].len()),
            (_, (0, 0)) => format!("ov_p{period}"),
            _ => format!("ov_q{period}"),
        })
    }
}

/// Divides islands into the most sets that each stand alone, as the whole does. It is dynamic programming over
/// the subsets, since some pseudo still lifes fall into three or four parts, and into no two.
fn finest_partition(islands: &[usize], stands_alone: impl Fn(&[usize]) -> bool) -> Vec<Vec<usize>> {
    let members = |set: usize| -> Vec<_> {
        islands.iter().enumerate().filter(|it| set >> it.0 & 1 == 1).map(|it| *it.1).collect()
    };
    let all = (1 << islands.len()) - 1;
    let standing: Vec<_> =
        (1..=all).filter(|&set| set == all || stands_alone(&members(set))).collect();
    // For each set that can be divided: into how many, and one of them.
    let mut best = vec![None; all + 1];
    best[0] = Some((0, 0));
    for set in 1..=all {
        let within = standing.iter().filter(|&&part| part & !set == 0);
        best[set] =
            within.filter_map(|&part| best[set ^ part].map(|(count, _)| (count + 1, part))).max();
    }
    let (mut left, mut parts) = (all, Vec::new());
    while let Some((1.., part)) = best[left] {
        parts.push(members(part));
        left ^= part;
    }
    parts
}
