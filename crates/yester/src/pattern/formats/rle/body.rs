//! The cells: counts and tags, up to `!`.

use super::detect::at_header;
use super::header::MAX_LENGTH;
use crate::board::MAX_SIDE;
use crate::cursor::Cursor;
use crate::error::Fault;
use crate::pattern::MAX_COORDINATE;
use crate::pattern::cell_buffer::CellBuffer;
use crate::pattern::formats::context::ReadContext;
use crate::pattern::formats::golly;
use crate::pattern::formats::metadata::Metadata;

/// Refuses rows of digits that each end in `$`, as `cat -A` shows them, which would be read as
/// counts of empty rows. Such counts are accepted only within the `height` that a header states.
pub(super) fn refuse_bare_digits(mut input: Cursor<'_>, height: Option<i64>) -> Result<(), Fault> {
    let start = input.position();
    let body = input.take_while(|c| c.is_ascii_digit() || c.is_whitespace() || c == '$');
    let is_too_many = |count: &str| {
        let digits: String = count.split_whitespace().collect();
        !digits.is_empty()
            && height.is_none_or(|most| digits.parse().map_or(true, |rows: i64| rows > most.max(9)))
    };
    if matches!(input.peek(), None | Some('!'))
        && body.contains('$')
        && body.split('$').any(is_too_many)
    {
        let message = "these digits have no 'b' or 'o' after them, so they are not RLE; if they are \
                       rows of 0 and 1, remove each '$'";
        return Err(input.fault_since(start, message));
    }
    Ok(())
}

/// The last bit of a word at which a run of up to nine cells may start, and end below bit 63.
const LAST_SHORT_START: u8 = 54;

#[derive(Default)]
struct Body {
    left: i64,
    x: i64,
    y: i64,
    has_markings: bool,
    /// A bit for each of `.`, `A`, `B` and `O` that has occurred.
    seen: u8,
    has_old_mark: bool,
    has_wall: bool,
    /// The state of the last tag, if that was a mark.
    mark: Option<u8>,
}

pub(super) fn read(
    mut input: Cursor<'_>,
    (x, y): (i64, i64),
    has_markings: bool,
    metadata: &mut Metadata,
    context: &mut ReadContext<'_>,
) -> Result<(), Fault> {
    let mut body = Body { left: x, x, y, has_markings, ..Body::default() };
    let is_ended = loop {
        input.skip(body.read_short_runs(input.rest().as_bytes(), &mut context.live));
        let from = input.position();
        let count = count(&mut input, metadata)?;
        match (input.peek(), count) {
            (None | Some('!'), Some(_)) => {
                return Err(Fault::new(from..from + 1, "a count with no 'b', 'o' or '$' after it"));
            }
            (end @ (None | Some('!')), None) => break end.is_some(),
            (_, Some(0)) => {
                return Err(input.fault_since(from, "a run count of 0; a count is at least 1"));
            }
            _ => body.read_run(&mut input, count.unwrap_or(1), from, context)?,
        }
    };
    let warnings = [
        (!is_ended, "the final '!' is missing, so the file may be cut short"),
        (input.lines().any(at_header), "another pattern follows the '!'; only the first is read"),
        (body.has_old_mark, "cells marked with a letter from 'p' to 'y' are read as live"),
        (body.has_wall, golly::WALL),
    ];
    warnings.into_iter().filter(|it| it.0).for_each(|(_, text)| context.warn(text));
    Ok(())
}

/// Reads up to the next tag. Spaces and comments may come anywhere, even between two digits.
fn count(input: &mut Cursor<'_>, metadata: &mut Metadata) -> Result<Option<i64>, Fault> {
    let (mut count, mut from, mut starts_line) = (None::<i64>, 0, false);
    while let Some(next) = input.peek() {
        if let Some(digit) = next.to_digit(10) {
            from = if count.is_none() { input.position() } else { from };
            count = Some(count.unwrap_or(0).saturating_mul(10).saturating_add(digit.into()));
            if count > Some(MAX_LENGTH) {
                input.bump();
                return Err(
                    input.fault_since(from, "run count too large: cells stay within 2^60 of 0,0")
                );
            }
        } else if next == '#' && starts_line {
            input.bump();
            metadata.read_tagged(input.take_until('\n'))?;
            continue;
        } else if !next.is_whitespace() {
            break;
        }
        starts_line = next == '\n' || (starts_line && next.is_whitespace());
        input.bump();
    }
    Ok(count)
}

impl Body {
    /// Reads `b` and `o` with counts of one digit, which is most of a large file, with no branch that
    /// depends on them. Gives the bytes that it took.
    #[inline]
    fn read_short_runs(&mut self, bytes: &[u8], live: &mut CellBuffer) -> usize {
        // Each turn adds under 64 to x, so stopping this early leaves the slow path to report the
        // limit.
        let mut at = 0;
        while self.x < MAX_COORDINATE - 64 {
            let (mut word, mut width) = (0_u64, 0);
            while width <= LAST_SHORT_START
                && let Some(&[first, second]) = bytes.get(at..at + 2)
            {
                let has_count = first.wrapping_sub(b'1') < 9;
                let length =
                    std::hint::select_unpredictable(has_count, first.wrapping_sub(b'0'), 1);
                let tag = std::hint::select_unpredictable(has_count, second, first);
                if !IS_PLAIN[usize::from(tag)] {
                    break;
                }
                // Of `b` and `o`, only the second is odd.
                word |= ((u64::from(tag & 1) << length) - u64::from(tag & 1)) << width;
                (width, at) = (width + length, at + 1 + usize::from(has_count));
            }
            live.add_word(self.x, self.y, word);
            self.x += i64::from(width);
            if width <= LAST_SHORT_START {
                break;
            }
        }
        at
    }

    /// Reads one tag, whose count began at `from`.
    fn read_run(
        &mut self,
        input: &mut Cursor<'_>,
        length: i64,
        from: usize,
        context: &mut ReadContext<'_>,
    ) -> Result<(), Fault> {
        let at = input.position();
        if input.eat("$") {
            (self.x, self.y) = (self.left, self.y + length);
        } else {
            match self.state(input)? {
                Some(false) if self.mark.is_none() => {}
                _ if length as u64 > MAX_SIDE => {
                    let message =
                        "run count too large: the limit is 2^31 for cells that are not dead";
                    return Err(input.fault_since(from, message));
                }
                Some(true) => context.live.add_run(self.x, self.y, length),
                Some(false) => {}
                None => context.put_undecided(self.x..self.x + length, self.y, at)?,
            }
            self.x += length;
        }
        if (self.x - 1).max(self.y) > MAX_COORDINATE {
            return Err(input
                .fault_since(from, "run counts too large: they reach further than 2^60 from 0,0"));
        }
        if let Some(state) = self.mark.take() {
            context.marks.add_run(state, self.x - length..self.x, self.y);
        }
        Ok(())
    }

    fn state(&mut self, input: &mut Cursor<'_>) -> Result<Option<bool>, Fault> {
        const DOT: u8 = 1;
        const A: u8 = 2;
        const B: u8 = 4;
        const O: u8 = 8;
        let here = *input;
        let tag = input.bump().unwrap_or_default();
        let capital = input.peek().filter(|c| matches!((tag, c), ('p'..='y', 'A'..='X')));
        let number = |capital: char| capital as usize - 'A' as usize + 1;
        let state = match (tag, capital) {
            ('b', _) => return Ok(Some(false)),
            ('o', _) => return Ok(Some(true)),
            ('?', _) => return Ok(None),
            ('x', _) if at_header(here) => {
                return Err(here.fault_here("a second header; the first pattern must end with '!'"));
            }
            ('p'..='y', None) => {
                self.has_old_mark = true;
                return Ok(Some(true));
            }
            (_, Some(capital)) => {
                input.bump();
                24 * (tag as usize - 'o' as usize) + number(capital)
            }
            ('.', _) => 0,
            ('A'..='X', _) => number(tag),
            _ => return Err(here.expected("a count, 'b', 'o', '$' or '!'")),
        };
        if self.has_markings && state < 256 {
            self.mark = Some(state as u8).filter(|&state| state > 1);
            return Ok(Some(golly::is_alive(state, &mut self.has_wall)));
        }
        // `B` and `O` may be `b` and `o` in capitals, or states 2 and 15. They are states if they
        // occur with `A`, or `B` with `.`.
        self.seen |= match state {
            0 => DOT,
            1 => A,
            2 => B,
            15 => O,
            _ => u8::MAX,
        };
        if [A | B, A | O, DOT | B].into_iter().any(|both| self.seen & both == both) {
            let message = "multi-state cells; yester reads two states, 'b' and 'o', or any under a \
                           rule such as LifeHistory";
            return Err(input.fault_since(here.position(), message));
        }
        Ok(Some(state % 2 == 1))
    }
}

static IS_PLAIN: [bool; 256] = {
    let mut table = [false; 256];
    (table[b'b' as usize], table[b'o' as usize]) = (true, true);
    table
};
