//! Run-length encoding.

mod body;
mod header;
mod write;

pub(super) use body::at_body;
pub(super) use header::at_header;
pub(super) use write::write;

use self::header::Header;
use super::Pattern;
use super::mosaic::Measure;
use super::reader::Failure;
use crate::board::{Grid, Rect};
use crate::cursor::Cursor;
use crate::{Board, Rule, Warning};

pub(super) fn read(
    mut input: Cursor<'_>,
    replacement: Option<&Rule>,
    warnings: &mut Vec<Warning>,
) -> Result<Pattern, Failure> {
    let header = Header::read(&mut input, replacement, warnings)?;

    // The header may lie, so a first pass measures the body, and only that much is allocated.
    let (mut live, mut undecided) = (Measure::default(), Rect::default());
    warnings.extend(body::scan(input, |run, decided| match decided {
        true => live.add(run),
        false => undecided = undecided.union(run),
    })?);
    let (used, mut mosaic) = (live.bounds.union(undecided), live.mosaic()?);
    let (width, height) = header.size.unwrap_or_default();
    let mut pattern = Pattern {
        frame: Rect::new(0, 0, width.max(used.right()), height.max(used.bottom())),
        undecided: Grid::new(undecided)?,
        rule: header.spec.rule,
        name: header.name,
        comments: header.comments,
        ..Pattern::default()
    };
    body::scan(input, |run, decided| match decided {
        true => mosaic.add_run(run.columns(), run.y),
        false => pattern.undecided.set_run(run.columns(), run.y),
    })?;
    pattern.cells = mosaic.finish()?;

    let position = header.extension.position.or(header.position);
    if let (Some((columns, rows)), Some(edges)) = (header.spec.size, header.spec.edges) {
        let board = Board::checked_rect(columns, rows, edges)?;
        // Golly's origin is the middle of the board.
        let (middle_x, middle_y) = (board.width / 2, board.height / 2);
        let fits = (1..=board.width).contains(&width) && (1..=board.height).contains(&height);
        let (x, y) = match position {
            Some((x, y)) => (middle_x + x, middle_y + y),
            None if fits => (middle_x - width / 2, middle_y - height / 2),
            None => (0, 0),
        };
        pattern.put_on_board(board, edges, x, y)?;
    } else if let Some((x, y)) = position {
        pattern = pattern.shifted(x, y)?;
    }

    if replacement.is_none() && !header.extension.background {
        warnings.extend(super::golly::holes_warning(&pattern.rule));
    }
    Ok(header.extension.apply(pattern)?)
}
