//! Life 1.05: blocks of `.` and `*`, each after a `#P` line that places it.

use super::extension::position;
use super::reader::Failure;
use super::{MAX_COORDINATE, Mosaic, Pattern, golly, too_far_out};
use crate::board::Rect;
use crate::cursor::Cursor;
use crate::{Rule, RuleSpec, Warning};

const FIRST_LINE: &str = "#Life 1.05";

/// Whether the text has the first line, or at least a block.
pub(super) fn at_start(mut input: Cursor<'_>) -> bool {
    let mut lines = input.rest().lines().map(str::trim);
    let is_row = |line: &str| line.starts_with('#') || line.chars().all(|c| ".*".contains(c));
    let is_block = |line: &str| line.starts_with("#P");
    input.eat(FIRST_LINE) || (lines.clone().all(is_row) && lines.any(is_block))
}

pub(super) fn read(
    mut input: Cursor<'_>,
    replacement: Option<&Rule>,
    warnings: &mut Vec<Warning>,
) -> Result<Pattern, Failure> {
    input.eat(FIRST_LINE);
    let (mut spec, mut comments, mut rows) = (RuleSpec::default(), Vec::new(), Vec::new());
    let (mut x, mut y) = (0, 0);
    while !input.is_done() {
        let mut line = input.take_until('\n').trim();
        if line.is_done() {
            continue;
        }
        if !line.eat("#") {
            let row = line.take_while(|c| ".*".contains(c));
            if !line.is_done() {
                return Err(line.expected("'.' for a dead cell or '*' for a live one").into());
            }
            if (x + row.len() as i64 - 1).max(y) > MAX_COORDINATE {
                return Err(too_far_out().into());
            }
            rows.push((x, y, row));
            y += 1;
            continue;
        }
        match (line.bump(), line.trim()) {
            (Some('N'), rest) if rest.is_done() => spec = RuleSpec::default(),
            (Some('R'), rest) => spec = RuleSpec::parse(rest, replacement)?,
            (Some('P'), rest) if rest.is_done() => (x, y) = (0, 0),
            (Some('P'), mut rest) => {
                (x, y) = position(&mut rest)?;
                rest.require_end("the end of the position, as in #P -4 7")?;
            }
            (_, rest) => comments.push(rest.rest().to_owned()),
        }
    }
    let cells = Mosaic::of_runs(|visit| -> Result<(), Failure> {
        for &(x, y, row) in &rows {
            row.match_indices('*').for_each(|(at, _)| visit(Rect::new(x + at as i64, y, 1, 1)));
        }
        Ok(())
    })?;
    warnings.append(&mut spec.warnings);
    warnings.extend(golly::holes_warning(&spec.rule).filter(|_| replacement.is_none()));
    Ok(Pattern { comments, ..Pattern::around(cells) }.under(spec)?)
}
