//! Golly's ways with rules and boards, which its formats share.

use super::Pattern;
use super::extension::Extension;
use crate::board::Rect;
use crate::{Board, Edges, Error, Result, Rule, RuleSpec, Warning};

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

pub(super) fn holes_warning(rule: &Rule) -> Option<Warning> {
    (rule.next_background(false) && rule.next_background(true)).then(|| {
        Warning(format!(
            "under {rule} Golly takes a file's cells as holes in a live background; \
             yester takes them as live cells on a dead one"
        ))
    })
}

impl Pattern {
    /// Takes a file's rule, and the board that its suffix states, whose middle is 0,0 in the file.
    pub(super) fn under(mut self, spec: RuleSpec) -> Result<Self> {
        if let (Some((columns, rows)), Some(edges)) = (spec.size, spec.edges) {
            let board = Board::checked_rect(columns, rows, edges)?;
            self.put_on_board(board, edges, board.width / 2, board.height / 2)?;
        }
        Ok(self.with_rule(spec.rule))
    }

    /// Moves the cells, which must land on the board.
    pub(super) fn put_on_board(
        &mut self,
        board: Rect,
        edges: Edges,
        dx: i64,
        dy: i64,
    ) -> Result<()> {
        let used = self.bounds().moved(dx, dy);
        if !board.encloses(used) {
            return Err(Error::Invalid(format!(
                "cells lie off the {}x{} board: they fill {}x{} from {},{}",
                board.width, board.height, used.width, used.height, used.x, used.y
            )));
        }
        self.shift(dx, dy);
        (self.frame, self.edges) = (board, edges);
        Ok(())
    }
}
