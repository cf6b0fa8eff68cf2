//! What every format's reader is given: the user's options, and a place for cells and warnings.

use std::ops::Range;

use crate::board::Rect;
use crate::cursor::Cursor;
use crate::error::Fault;
use crate::pattern::cell_buffer::CellBuffer;
use crate::pattern::marks::MarkBuffer;
use crate::{Board, Edges, Error, Pattern, Result, Rule, RuleSpec, Warning};

/// Why the reader of one format failed: at one place in the text, or with the file as a whole.
pub(super) enum Failure {
    At(Fault),
    Whole(Error),
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::At(fault)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Whole(error)
    }
}

impl Failure {
    pub(super) fn locate(self, text: &str) -> Error {
        match self {
            Self::At(fault) => fault.locate(text).into(),
            Self::Whole(error) => error,
        }
    }
}

/// The state of reading one file.
#[derive(Default)]
pub(super) struct ReadContext<'a> {
    /// The user's rule, in place of the file's.
    pub(super) replacement: Option<&'a Rule>,
    refuses_undecided: bool,
    /// Whether the file has stated a rule where its format provides for one, and not only in a
    /// comment.
    pub(super) has_rule: bool,
    pub(super) warnings: Vec<Warning>,
    pub(super) live: CellBuffer,
    pub(super) marks: MarkBuffer,
    undecided: CellBuffer,
}

impl<'a> ReadContext<'a> {
    pub(super) fn new(replacement: Option<&'a Rule>, refuses_undecided: bool) -> Self {
        Self { replacement, refuses_undecided, ..Self::default() }
    }

    pub(super) fn warn(&mut self, text: impl Into<String>) {
        self.warnings.push(Warning(text.into()));
    }

    pub(super) fn rule(&mut self, text: Cursor<'_>) -> Result<RuleSpec, Fault> {
        self.has_rule = true;
        RuleSpec::parse(text, self.replacement)
    }

    /// Adds a cell, which the text has at `at`. `None` is undecided.
    #[inline]
    pub(super) fn put(
        &mut self,
        x: i64,
        y: i64,
        state: Option<bool>,
        at: usize,
    ) -> Result<(), Fault> {
        match state {
            Some(is_alive) => {
                self.live.add(x, y, is_alive);
                Ok(())
            }
            None => self.put_undecided(x..x + 1, y, at),
        }
    }

    pub(super) fn put_undecided(
        &mut self,
        columns: Range<i64>,
        y: i64,
        at: usize,
    ) -> Result<(), Fault> {
        if self.refuses_undecided {
            let message = "don't-care cells ('?') belong only in the target of a search backwards; \
                           make this one alive or dead";
            return Err(Fault::new(at..at + 1, message));
        }
        self.undecided.add_run(columns.start, y, columns.end - columns.start);
        Ok(())
    }

    /// The cells that were added, on the open plane, in a rectangle that is at least `frame`.
    pub(super) fn pattern(&mut self, frame: Rect) -> Result<Pattern> {
        let mut pattern = Pattern::around(std::mem::take(&mut self.live).finish()?);
        pattern.undecided = std::mem::take(&mut self.undecided).finish()?.into_grid()?;
        let used = pattern.frame.union(pattern.undecided.rect());
        pattern.frame = if used.is_empty() { frame } else { frame.union(used) };
        Ok(pattern)
    }

    /// The same as a board with dead edges.
    pub(super) fn board(&mut self, width: usize, height: usize) -> Result<Pattern> {
        let frame = Board::checked_rect(width, height, Edges::Dead)?;
        Ok(Pattern { edges: Edges::Dead, ..self.pattern(frame)? })
    }
}
