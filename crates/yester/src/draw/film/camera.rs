//! Choosing what a film has in view.

use std::str::FromStr;

use crate::board::Rect;
use crate::draw::Style;
use crate::draw::canvas::{Canvas, Extent, Point};
use crate::draw::layout::{Lattice, grown};
use crate::{Edges, Error, Pattern, Result};

/// In cells: how far the open plane reaches from 0,0.
const FURTHEST: u128 = 1 << 60;
/// A close view of the target has this share of its height around it, and at least so many cells.
const TARGET_MARGIN: (i64, i64) = (4, 3);
/// A camera that follows averages its place over so many stops each way, twice.
const SMOOTHING: usize = 12;

/// What an animation has in view. It parses from `all`, `target`, `follow`, or a region as `X,Y,WxH`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Camera {
    /// The whole board, or every cell of every generation, with any target in the middle.
    #[default]
    All,
    /// The cells of the target or, if there is none, of the start.
    Target,
    /// It moves smoothly with the live cells, and is wide enough to hold them at any time.
    Follow,
    /// A fixed rectangle of cells.
    Region {
        /// Its left column.
        x: i64,
        /// Its top row.
        y: i64,
        /// Its columns.
        width: u64,
        /// Its rows.
        height: u64,
    },
}

impl FromStr for Camera {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let plain = text.to_lowercase().replace(' ', "");
        let region = || {
            let [x, y, size] = plain.split(',').collect::<Vec<_>>()[..] else { return None };
            let (width, height) = size.split_once(['x', '×'])?;
            let (width, height) = (width.parse().ok()?, height.parse().ok()?);
            Some(Self::Region { x: x.parse().ok()?, y: y.parse().ok()?, width, height })
        };
        let named = [("all", Self::All), ("target", Self::Target), ("follow", Self::Follow)];
        let camera = named.into_iter().find(|(name, _)| *name == plain).map(|(_, it)| it);
        let camera = camera.or_else(region).ok_or_else(|| {
            Error::Invalid(format!(
                "a camera is all, target, follow, or a region such as -20,-10,80x45, not {text:?}"
            ))
        })?;
        camera.region().map(|_| camera)
    }
}

impl Camera {
    /// Whether its view is the same whatever the cells do.
    pub(super) fn is_fixed(self) -> bool {
        matches!(self, Self::Region { .. })
    }

    /// Fails if it is empty or off the plane.
    fn region(self) -> Result<Option<Rect>> {
        let Self::Region { x, y, width, height } = self else { return Ok(None) };
        Rect::on_plane(x, y, width, height).map(Some)
    }

    /// What must be in view, whatever else is cut off, when `target` is shown.
    pub(super) fn subject(self, target: &Pattern, style: &Style) -> Result<Extent> {
        let board = (self == Self::All && target.edges != Edges::Open).then_some(target.frame);
        Ok(match self.region()?.or(board) {
            Some(rect) => Extent::of_rect(rect, Lattice::new(target, style)),
            None => Extent::of_cells(target, style),
        })
    }
}

/// What the stops so far need in view.
pub(super) struct Framing<'a> {
    camera: Camera,
    start: &'a Pattern,
    style: Style,
    /// Of each stop, if the camera follows.
    each: Vec<Extent>,
    all: Extent,
    target: Option<Extent>,
    subject: Extent,
}

impl<'a> Framing<'a> {
    pub(super) fn new(camera: Camera, start: &'a Pattern, style: Style) -> Result<Self> {
        let is_region = camera.region()?.is_some();
        let style = if is_region { style.border(style.border.unwrap_or(0)) } else { style };
        let subject = camera.subject(start, &style)?;
        Ok(Self { camera, start, style, each: Vec::new(), all: subject, target: None, subject })
    }

    /// Takes in the boards of the next stop. Fails as soon as they outgrow the limits.
    pub(super) fn include(&mut self, boards: &[Pattern], is_held: bool) -> Result<()> {
        let mut extent = Extent::default();
        for board in boards {
            extent = extent.with(self.camera.subject(board, &self.style)?, Rect::union);
        }
        if is_held {
            (self.target, self.subject) = (Some(extent), extent);
        }
        self.all = self.all.with(extent, Rect::union);
        match self.camera {
            Camera::Follow => self.each.push(extent),
            Camera::All if self.style.canvas.is_none() => {
                Canvas::new(self.all, self.start, &self.style)?;
            }
            _ => {}
        }
        Ok(())
    }

    /// The canvas and, if the camera moves, its middle at each stop.
    pub(super) fn finish(self) -> Result<(Canvas, Vec<Point>)> {
        let Self { camera, start, style, each, all, target, subject } = self;
        Canvas::require_room(subject, start, &style)?;
        let path = |view_of: &dyn Fn(Extent) -> Rect| follow(each.iter().map(|&it| view_of(it)));
        let extent = match (camera, target) {
            // A density view is not widened to centre the target, which could double its scale.
            (Camera::All, Some(target)) => {
                Extent { styled: centred(all.styled, target.styled), ..all }
            }
            (Camera::Target, _) => subject.with(subject, |view, _| with_margin(view)),
            (Camera::Follow, _) => {
                Extent { square: path(&|it| it.square).0, styled: path(&|it| it.styled).0 }
            }
            _ => all,
        };
        let canvas = Canvas::new(extent, start, &style)?;
        let places = path(&|it| canvas.view_of(it)).1;
        Ok((canvas, places))
    }
}

/// `view`, widened until `target` is in its middle.
fn centred(view: Rect, target: Rect) -> Rect {
    if target.is_empty() || view.width.max(view.height) > 1 << 40 {
        return view;
    }
    let x = target.x + (target.right() - view.right());
    let y = target.y + (target.bottom() - view.bottom());
    view.union(Rect { x, y, ..view })
}

fn with_margin(view: Rect) -> Rect {
    let (divisor, least) = TARGET_MARGIN;
    grown(view, (view.height.min(view.width / 2) / divisor).max(least))
}

/// A view that holds each of these if it is moved to its place, and those places.
fn follow(views: impl Iterator<Item = Rect> + Clone) -> (Rect, Vec<Point>) {
    let first = views.clone().find(|view| !view.is_empty()).unwrap_or_default();
    let kept = views.clone().scan(first, |last, view| {
        *last = if view.is_empty() { *last } else { view };
        Some(Point::middle_of(*last))
    });
    let places = smoothed(&smoothed(&kept.collect::<Vec<_>>()));
    let around_zero = |(view, Point([x, y])): (Rect, &Point)| {
        let reach = |from: i64, to: i64, middle: i128| {
            let [from, to] =
                [from, to].map(|side| (i128::from(side) * Point::PARTS - middle).abs());
            (from.max(to) as u128).div_ceil(Point::PARTS as u128).min(FURTHEST) as i64
        };
        let (across, down) = (reach(view.x, view.right(), *x), reach(view.y, view.bottom(), *y));
        Rect::new(-across, -down, 2 * across, 2 * down)
    };
    let seen = views.zip(&places).filter(|(view, _)| !view.is_empty());
    (seen.map(around_zero).fold(Rect::default(), Rect::union), places)
}

/// A moving average. It narrows towards the ends, so that a steady speed stays as it is.
fn smoothed(places: &[Point]) -> Vec<Point> {
    let average = |at: usize| {
        let reach = SMOOTHING.min(at).min(places.len() - 1 - at);
        let near = &places[at - reach..=at + reach];
        Point(
            [0, 1].map(|axis| near.iter().map(|it| it.0[axis]).sum::<i128>() / near.len() as i128),
        )
    };
    (0..places.len()).map(average).collect()
}
