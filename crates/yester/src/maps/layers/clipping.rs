//! Cutting polygons of wall down to a rectangle, as in Weiler and Atherton's algorithm (1977).
//!
//! The parts of their sides that lie inside are *strands*. From the end of one, the outline follows the
//! rectangle's edge through the rock, to the start of the next.

use super::smoothing::Point;
use crate::board::Rect;

/// The rectangle is taken to be this much smaller, so that no side runs along its edge.
const INSET: f64 = 1e-6;

/// `polygons` have their wall on the left of each side, and floor all around them.
pub(super) fn clip(polygons: Vec<Vec<Point>>, rect: Rect) -> Vec<Vec<Point>> {
    let frame = Frame(rect.width as f64, rect.height as f64);
    let (mut clipped, mut strands, mut is_corner_wall) = (Vec::new(), Vec::new(), false);
    for polygon in polygons {
        let Some(outside) = polygon.iter().position(|&it| !frame.holds(it)) else {
            clipped.push(polygon);
            continue;
        };
        let corners = polygon[outside..].iter().chain(&polygon[..=outside]).copied();
        let mut strand = Vec::new();
        for (from, to) in corners.clone().zip(corners.skip(1)) {
            is_corner_wall ^= crosses_ray(from, to);
            let Some([entry, exit]) = frame.part(from, to) else { continue };
            strand.extend((!frame.holds(from)).then_some(entry));
            strand.push(if frame.holds(to) { to } else { exit });
            strands.extend((!frame.holds(to)).then(|| std::mem::take(&mut strand)));
        }
    }
    if strands.is_empty() && is_corner_wall {
        clipped.push(frame.corners().into());
    }

    let mut starts: Vec<_> = strands.iter().map(|it| frame.along(it[0])).zip(0..).collect();
    starts.sort_by_key(|&(along, _)| along.to_bits());
    for first in 0..strands.len() {
        let (mut polygon, mut next) = (Vec::new(), first);
        while let Some(&last) = strands[next].last() {
            polygon.append(&mut strands[next]);
            let from = frame.along(last);
            let after = starts.partition_point(|&(along, _)| along < from);
            let (to, strand) = starts[after % starts.len()];
            polygon.extend(frame.corners_between(from, to));
            next = strand;
        }
        polygon.iter_mut().for_each(|corner| *corner = frame.snapped(*corner));
        polygon.dedup();
        polygon.truncate(
            polygon.len() - usize::from(polygon.len() > 1 && polygon.first() == polygon.last()),
        );
        clipped.extend((polygon.len() > 2).then_some(polygon));
    }
    clipped
}

/// Whether a side passes to the left of the rectangle's top-left corner.
fn crosses_ray(a: Point, b: Point) -> bool {
    (a.1 < INSET) != (b.1 < INSET) && a.0 + (b.0 - a.0) * (INSET - a.1) / (b.1 - a.1) < INSET
}

/// The rectangle's width and height.
#[derive(Clone, Copy)]
struct Frame(f64, f64);

impl Frame {
    fn holds(self, (x, y): Point) -> bool {
        (INSET..=self.0 - INSET).contains(&x) && (INSET..=self.1 - INSET).contains(&y)
    }

    /// The ends of the part of a side that is inside, by Liang and Barsky's method.
    fn part(self, from: Point, to: Point) -> Option<[Point; 2]> {
        let (mut entry, mut exit) = (0.0_f64, 1.0_f64);
        for (from, to, side) in [(from.0, to.0, self.0), (from.1, to.1, self.1)] {
            let [low, high] = [INSET, side - INSET].map(|edge| (edge - from) / (to - from));
            (entry, exit) = (entry.max(low.min(high)), exit.min(low.max(high)));
        }
        let at = |share| (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share);
        (entry <= exit).then(|| [at(entry), at(exit)])
    }

    /// In the order that has the inside on the left.
    fn corners(self) -> [Point; 4] {
        [(0.0, 0.0), (0.0, self.1), (self.0, self.1), (self.0, 0.0)]
    }

    /// Where a point is on the edge, from 0 to 4. Each corner is a whole number.
    fn along(self, (x, y): Point) -> f64 {
        let gaps = [x, self.1 - y, self.0 - x, y];
        let side = (1..4).fold(0, |best, side| if gaps[side] < gaps[best] { side } else { best });
        side as f64 + [y / self.1, x / self.0, 1.0 - y / self.1, 1.0 - x / self.0][side]
    }

    fn corners_between(self, from: f64, to: f64) -> impl Iterator<Item = Point> {
        let last = to as usize + if to < from { 4 } else { 0 };
        (from as usize + 1..=last).map(move |corner| self.corners()[corner % 4])
    }

    /// Undoes the inset, and the little that it has moved a point along the edge.
    fn snapped(self, (x, y): Point) -> Point {
        let snap = |at: f64| (at * 4096.0).round() / 4096.0;
        if self.holds((x + INSET, y + INSET)) && self.holds((x - INSET, y - INSET)) {
            (x, y)
        } else {
            (snap(x), snap(y))
        }
    }
}
