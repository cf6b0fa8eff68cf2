//! Everything before the cells: the `#` lines, and `x = 3, y = 3, rule = B3/S23`.

use super::MAX_LENGTH;
use crate::RuleSpec;
use crate::cursor::Cursor;
use crate::error::Fault;
use crate::pattern::formats::extension::position;
use crate::pattern::formats::notes::{Notes, tag};
use crate::pattern::formats::reading::Reading;

#[derive(Default)]
pub(super) struct Header {
    pub(super) size: Option<(i64, i64)>,
    pub(super) position: Option<(i64, i64)>,
    pub(super) spec: RuleSpec,
    pub(super) notes: Notes,
}

pub(in super::super) fn at_header(mut input: Cursor<'_>) -> bool {
    input.eat_spaced("x") && input.eat_spaced("=") && (input.at_digit() || input.eat("-"))
}

impl Header {
    /// Leaves `input` at the first cell.
    pub(super) fn read(input: &mut Cursor<'_>, reading: &mut Reading<'_>) -> Result<Self, Fault> {
        let mut header = Self::default();
        let (mut in_comment, mut in_header, mut is_after_prose) = (None, None, false);
        loop {
            input.skip_spaces();
            let mut ahead = *input;
            if input.eat("#") {
                in_comment = header.read_comment(input.take_until('\n'))?.or(in_comment);
            } else if header.size.is_none() && at_header(*input) {
                in_header = header.read_size(input.take_until('\n'))?;
            } else if in_header.is_none() && ahead.eat("rule") && ahead.eat_spaced("=") {
                // A long header has been wrapped.
                in_header = Some(rule_text(ahead.take_until('\n'))?);
                *input = ahead;
            } else if header.size.is_none()
                && (is_after_prose || is_prose(*input))
                && !input.is_done()
            {
                is_after_prose = true;
                input.take_until('\n');
            } else {
                break;
            }
        }
        if is_after_prose {
            reading.warn("the lines before the header that do not start with '#' are skipped");
        }
        if let Some(text) = in_header.or(in_comment) {
            header.spec = reading.rule(text)?;
        }
        let rule = &header.spec.rule;
        if in_comment.is_some_and(|text| reading.rule(text).ok().is_none_or(|it| it.rule != *rule))
        {
            reading.warn(format!("a comment states another rule; the header's, {rule}, is used"));
        }
        Ok(header)
    }

    /// Reads what follows a `#`, and returns the text of a rule if that is what it holds.
    fn read_comment<'a>(&mut self, mut line: Cursor<'a>) -> Result<Option<Cursor<'a>>, Fault> {
        if line.eat("CXRLE") {
            while !line.is_done() {
                if line.eat_spaced("Pos") && line.eat_spaced("=") {
                    self.position = Some(position(&mut line)?);
                }
                line.take_while(|c| !c.is_whitespace());
            }
            return Ok(None);
        }
        match tag(line) {
            (Some('r'), rule) => return Ok(Some(rule)),
            (Some('P' | 'R'), mut place) => {
                self.position = Some(position(&mut place)?);
                place.require_end("the end of the position, as in #P -4 7")?;
            }
            _ => self.notes.read_tagged(line)?,
        }
        Ok(None)
    }

    /// Reads the line that starts `x =`, and returns the text of its rule.
    fn read_size<'a>(&mut self, mut line: Cursor<'a>) -> Result<Option<Cursor<'a>>, Fault> {
        const WANTED: &str = "a header such as x = 3, y = 3, rule = B3/S23, on a line of its own";
        let mut side = |key, what| {
            line.require(key, WANTED)?;
            line.require("=", WANTED)?;
            let length = line.number(what, MAX_LENGTH as u64)?;
            line.eat_spaced(",");
            Ok(length as i64)
        };
        self.size = Some((side("x", "a width")?, side("y", "a height")?));
        if line.is_done() {
            return Ok(None);
        }
        line.require("rule", WANTED)?;
        line.require("=", WANTED)?;
        rule_text(line).map(Some)
    }
}

/// Whether the text has a header further on, and does not start with cells.
fn is_prose(input: Cursor<'_>) -> bool {
    let is_cells = super::at_body(input) && { input }.take_until('!').rest().contains('$');
    !is_cells && input.lines().any(at_header)
}

fn rule_text(line: Cursor<'_>) -> Result<Cursor<'_>, Fault> {
    if line.rest().contains(['$', '!']) {
        let message = "the cells are on the header's line, so the end of the rule cannot be found; \
                       start them on a new line";
        return Err(Fault::new(line.span(), message));
    }
    Ok(line.trim_end(|c| c == ',' || c.is_whitespace()))
}
