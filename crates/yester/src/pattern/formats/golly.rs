//! Golly's ways with rules and boards, which its formats share.

use super::extension::Extension;
use super::notes::Notes;
use super::reading::{Failure, Reading};
use crate::board::Rect;
use crate::error::Fault;
use crate::{Board, Edges, Pattern, RuleSpec};

/// The rule with its board's suffix, and what that cannot express.
pub(super) fn rule_line(pattern: &Pattern) -> (String, Extension) {
    let (Rect { width, height, .. }, golly_rule) = (pattern.frame, pattern.rule.to_golly());
    let extension = Extension {
        rule: golly_rule.is_none().then(|| pattern.rule.clone()),
        edges: Some(pattern.edges).filter(|&edges| edges == Edges::Live),
        background: pattern.background,
        position: None,
    };
    // A rule that Golly cannot run stays as it is, so that Golly refuses it and runs no other.
    let rule = golly_rule.unwrap_or_else(|| pattern.rule.to_string());
    let line = match pattern.edges {
        Edges::Open => rule,
        Edges::Wrap => format!("{rule}:T{width},{height}"),
        Edges::Dead | Edges::Live => format!("{rule}:P{width},{height}"),
    };
    (line, extension)
}

/// The middle of a board, which is 0,0 in a file.
pub(super) fn origin(pattern: &Pattern) -> (i64, i64) {
    match pattern.edges {
        Edges::Open => (0, 0),
        _ => (pattern.frame.width / 2, pattern.frame.height / 2),
    }
}

/// Gives cells in the file's coordinates their rule, the board that its suffix states, and their notes.
pub(super) fn finish(
    mut pattern: Pattern,
    mut spec: RuleSpec,
    mut notes: Notes,
    reading: &mut Reading<'_>,
) -> Result<Pattern, Failure> {
    if let (Some((columns, rows)), Some(edges)) = (spec.size, spec.edges) {
        let at_suffix = |error: crate::Error| Fault::new(spec.suffix.clone(), error.to_string());
        let board = Board::checked_rect(columns, rows, edges).map_err(at_suffix)?;
        pattern.put_on_board(board, edges, board.width / 2, board.height / 2).map_err(at_suffix)?;
    }
    reading.warnings.append(&mut spec.warnings);
    let (rule, ours) = (&spec.rule, notes.extension.rule.take());
    if reading.replacement.is_some() {
        if spec.has_markings {
            reading.warn("odd states are live, even ones are dead, and the markings are dropped");
        }
    } else if ours.is_some_and(|ours| ours != *rule) {
        reading.warn(format!("a comment states another rule; the header's, {rule}, is used"));
    } else if rule.next_background(false)
        && rule.next_background(true)
        && !(notes.extension.background || pattern.background)
    {
        reading.warn(format!(
            "under {rule} Golly takes a file's cells as holes in a live background; \
             yester takes them as live cells on a dead one"
        ));
    }
    Ok(notes.apply(pattern.with_rule(spec.rule))?)
}

/// Whether a state under a History or Super rule is alive. `has_wall` is set by the one that acts.
pub(super) fn is_alive(state: usize, has_wall: &mut bool) -> bool {
    *has_wall |= state == 6;
    state % 2 == 1
}

pub(super) const WALL: &str = "state 6 is a wall that kills the cells beside it; here it is just \
                               dead, so the evolution may differ from Golly's";
