//! Hints for a target that is unlikely to go far back, or to be seen well.

use yester::session::Report;
use yester::{Format, Pattern};

use super::{Args, ExactSearch};
use crate::io::failure::{Result, hint};
use crate::io::words::counted;

/// A solid square of this many cells a side keeps a target from going far back.
const LARGE_SOLID: u32 = 12;
/// One of this many may be why a search failed.
const SMALL_SOLID: u32 = 4;
/// A drawing that is fewer cells than this from the edge of its board has little room for a past.
const ROOM: i64 = 2;
/// A board that is this many times as large as its target, both ways, was probably meant in pixels.
const LOST_IN_BOARD: usize = 6;
/// The same, in cells: few boards that are meant as such are wider.
const SCREEN_WIDTH: usize = 480;

/// For a message or a film, says if the deepest start that was found gives its target away.
pub(super) fn hint_if_shown(args: &Args, report: &Report, input: Format) {
    let is_picture = !args.text.is_empty() || input == Format::Image || args.output.animates();
    if is_picture && report.is_deepest.is_some() && report.shows_target() {
        hint(format_args!(
            "the start is only {} back, which is too shallow to hide the target; --as shimmer would \
             hide it in noise",
            counted(report.steps, "generation")
        ));
    }
}

/// Says if `--size` looks like the size of a screen, on which `target` would be lost.
pub(super) fn hint_at_canvas(args: &Args, size: Option<(usize, usize)>, target: &Pattern) {
    let Some((width, height)) = size.filter(|&(width, _)| width >= SCREEN_WIDTH) else { return };
    let span = |axis: fn((i64, i64)) -> i64| {
        let (least, most) = (target.cells().map(axis).min(), target.cells().map(axis).max());
        (most.unwrap_or(0) - least.unwrap_or(0) + 1) as usize
    };
    let (wide, high) = (span(|cell| cell.0), span(|cell| cell.1));
    if args.output.draws() && LOST_IN_BOARD * wide <= width && LOST_IN_BOARD * high <= height {
        hint(format_args!(
            "--size is in cells, and the target takes only {wide} of the {width} across; for a \
             picture of that many pixels, give --canvas {width}x{height} in its place"
        ));
    }
}

impl ExactSearch<'_> {
    /// Prints hints now, since a search for a given depth may never end. Returns whether there was
    /// one about solid areas.
    pub(super) fn hint_before_search(&self) -> Result<bool> {
        let Self { target, settings, .. } = self;
        hint_at_canvas(self.invocation.args, settings.size, target);
        let is_cramped = |at: i64, side: u64| at < ROOM || at >= side as i64 - ROOM;
        if self.format == Format::Image
            && (settings.edges, settings.size) == (None, None)
            && target
                .cells()
                .any(|(x, y)| is_cramped(x, target.width()) || is_cramped(y, target.height()))
        {
            hint("the drawing reaches the edge of its board; --edges open gives its past room");
        }
        self.hint_at_solid(LARGE_SOLID)
    }

    pub(super) fn hint_after_failure(&self) -> Result<()> {
        self.hint_at_solid(SMALL_SOLID).map(drop)
    }

    /// Prints a hint if the target has a solid square of this side, and returns whether it has.
    fn hint_at_solid(&self, side: u32) -> Result<bool> {
        let is_solid = self.target.has_solid_square(side)?;
        if is_solid {
            // The suggested command keeps the same parts of the image alive as this one does.
            let shading = match self.format {
                Format::Image if self.invocation.args.is_negative() => {
                    ", and --photo FILE shades them"
                }
                Format::Image => ", and --photo FILE --invert shades them",
                _ => "",
            };
            hint(format_args!(
                "the target has solid areas, which often have no parent or only a short past; \
                 --as shimmer fills them from noise, --outline hollows them out{shading}"
            ));
        }
        Ok(is_solid)
    }
}
