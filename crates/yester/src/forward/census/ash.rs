//! Dividing a pattern into clusters that each repeat and never meet.
//!
//! Cells that share a neighbour begin in one group. A group that does not repeat alone is joined with those
//! around it, and so are groups that move together and come near each other. If a spaceship is on its way to
//! something else, the pattern has not settled.

use std::sync::Arc;

use super::cells::{Cell, Sets, bounds, moved, near};
use super::cluster::{Cluster, Clusters};
use crate::Result;
use crate::board::Rect;

/// How often groups that do not repeat are joined with others before the pattern is left to run on.
const MAX_WIDENINGS: u32 = 3;
/// And the places that such groups may cover in all, with so many more for each cell of the pattern. A replicator
/// leaves hundreds of them.
const MAX_UNREPEATED_PLACES: (u64, u64) = (1 << 23, 256);

pub(super) enum Ash {
    /// The apgcode of each object.
    Settled(Vec<Arc<str>>),
    /// Some cells do not repeat within the period that was allowed.
    Active,
    /// All repeat, but some will meet.
    Converging,
}

struct Group {
    cells: Vec<Cell>,
    /// Of their bounding box.
    corner: (i64, i64),
    cluster: Option<Arc<Cluster>>,
    /// All that they cover in a period, or before they were given up.
    swept: Rect,
}

impl Group {
    /// `None` if it does not repeat, and covers more places than are left.
    fn new(
        cells: Vec<Cell>,
        clusters: &mut Clusters,
        longest: usize,
        places_left: &mut u64,
    ) -> Result<Option<Self>> {
        let Rect { x, y, .. } = bounds(&cells);
        let cluster = clusters.get(&moved(&cells, (-x, -y)).collect::<Vec<_>>(), longest)?;
        let (swept, places) =
            cluster.as_ref().map_or_else(|it| (it.swept, it.places), |it| (it.bounds, 0));
        let Some(left) = places_left.checked_sub(places) else { return Ok(None) };
        *places_left = left;
        Ok(Some(Self { cells, corner: (x, y), cluster: cluster.ok(), swept: swept.moved(x, y) }))
    }
}

/// `cells` are in order, on a dead background. Periods go up to `longest`.
pub(super) fn separate(cells: &[Cell], clusters: &mut Clusters, longest: usize) -> Result<Ash> {
    let reach = 2 * i64::from(clusters.rule.radius());
    let mut sets = Sets::new(cells.len());
    for (at, &cell) in cells.iter().enumerate() {
        near(&cells[..at], cell, reach, |other| sets.join(at, other));
    }
    let (labels, count) = sets.into_labels();
    let mut parts = vec![Vec::new(); count];
    cells.iter().zip(labels).for_each(|(&cell, label)| parts[label].push(cell));
    let mut places = MAX_UNREPEATED_PLACES.0 + MAX_UNREPEATED_PLACES.1 * cells.len() as u64;
    let (mut groups, mut widenings) = (Vec::with_capacity(count), 0);
    for cells in parts {
        let Some(group) = Group::new(cells, clusters, longest, &mut places)? else {
            return Ok(Ash::Active);
        };
        groups.push(group);
    }

    loop {
        let mut sets = Sets::new(groups.len());
        let all_repeat = groups.iter().all(|group| group.cluster.is_some());
        if all_repeat && !join_those_that_meet(&mut groups, reach, &mut sets) {
            return Ok(Ash::Converging);
        }
        for (at, active) in groups.iter().enumerate().filter(|it| it.1.cluster.is_none()) {
            let around = active.swept.grown(2 * reach);
            let others =
                groups.iter().enumerate().filter(|it| it.0 != at && overlap(it.1.swept, around));
            if others.map(|(other, _)| sets.join(at, other)).count() == 0
                || widenings == MAX_WIDENINGS
            {
                return Ok(Ash::Active);
            }
        }
        widenings += u32::from(!all_repeat);
        let (labels, count) = sets.into_labels();
        if count == groups.len() {
            let clusters = groups.iter().filter_map(|group| group.cluster.as_ref());
            return Ok(Ash::Settled(clusters.flat_map(|it| it.apgcodes.iter().cloned()).collect()));
        }
        let mut sets: Vec<Vec<Group>> = std::iter::repeat_with(Vec::new).take(count).collect();
        groups.drain(..).zip(labels).for_each(|(group, label)| sets[label].push(group));
        for mut set in sets {
            if set.len() > 1 {
                let mut cells: Vec<_> = set.drain(..).flat_map(|group| group.cells).collect();
                cells.sort_unstable();
                let Some(group) = Group::new(cells, clusters, longest, &mut places)? else {
                    return Ok(Ash::Active);
                };
                set.push(group);
            }
            groups.append(&mut set);
        }
    }
}

fn overlap(one: Rect, other: Rect) -> bool {
    !one.intersection(other).is_empty()
}

/// Joins the groups that move together and come within `reach`. Says whether no others ever do.
fn join_those_that_meet(groups: &mut [Group], reach: i64, sets: &mut Sets) -> bool {
    groups.sort_by_key(|group| group.swept.x);
    let all: Vec<_> = groups.iter().filter_map(|it| Some((it, &**it.cluster.as_ref()?))).collect();
    for (at, &(group, cluster)) in all.iter().enumerate() {
        if cluster.shift == (0, 0) {
            let later = all.iter().enumerate().skip(at + 1);
            for (index, &other) in
                later.take_while(|it| it.1.0.swept.x < group.swept.right() + reach)
            {
                if other.1.shift == (0, 0) && come_near((group, cluster), other, reach) {
                    sets.join(at, index);
                }
            }
            continue;
        }
        for (index, &other) in all.iter().enumerate().filter(|it| it.0 != at) {
            let velocity = |it: &Cluster, by: i64| (it.shift.0 * by, it.shift.1 * by);
            let (own, others) =
                (velocity(cluster, other.1.period), velocity(other.1, cluster.period));
            // A ship keeps within a period's shift of where its steady motion would put it.
            let slack = |it: &Cluster| it.shift.0.abs().max(it.shift.1.abs());
            let moving = group.swept.grown(reach + slack(cluster) + slack(other.1));
            match (own.0 - others.0, own.1 - others.1) {
                (0, 0) if overlap(moving, other.0.swept) => sets.join(at, index),
                by if runs_into(moving, by, other.0.swept) => return false,
                _ => {}
            }
        }
    }
    true
}

/// For groups that stay in place.
fn come_near(
    (one, own): (&Group, &Cluster),
    (other, others): (&Group, &Cluster),
    reach: i64,
) -> bool {
    let by = (one.corner.0 - other.corner.0, one.corner.1 - other.corner.1);
    let mut is_near = false;
    if own.period.max(others.period) > 1 && overlap(one.swept.grown(reach), other.swept) {
        moved(&own.envelope, by)
            .for_each(|cell| near(&others.envelope, cell, reach, |_| is_near = true));
    }
    is_near
}

/// Whether a rectangle that moves in some direction ever overlaps another.
fn runs_into(moving: Rect, (dx, dy): (i64, i64), fixed: Rect) -> bool {
    // The times between which they overlap along one axis.
    let times = |speed: i64, least: i64, most: i64| match speed {
        0 if least < 0 && 0 < most => (0.0, f64::INFINITY),
        0 => (0.0, 0.0),
        1.. => (least as f64 / speed as f64, most as f64 / speed as f64),
        _ => (most as f64 / speed as f64, least as f64 / speed as f64),
    };
    let across = times(dx, fixed.x - moving.right(), fixed.right() - moving.x);
    let down = times(dy, fixed.y - moving.bottom(), fixed.bottom() - moving.y);
    across.0.max(down.0).max(0.0) < across.1.min(down.1)
}
