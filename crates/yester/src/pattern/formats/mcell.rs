//! Mirek's Cellebration: lines such as `#RULE 23/3` and `#BOARD 20x20`, and cells after `#L`.

use super::context::{Failure, ReadContext};
use super::golly;
use super::metadata::Metadata;
use crate::board::{MAX_SIDE, Rect};
use crate::cursor::Cursor;
use crate::error::{Fault, quoted};
use crate::{Edges, Neighbourhood, Pattern, Result, Rule, RuleSpec};

/// The games whose rules are written as yester reads them.
const GAMES: [&str; 3] = ["Life", "Generations", "Larger than Life"];
/// Its rule lists the sums of the 3×3 block that give a live cell.
const VOTE: &str = "Vote for Life";

pub(super) fn at_start(mut input: Cursor<'_>) -> bool {
    input.eat("#MCell")
}

pub(super) fn read(input: Cursor<'_>, context: &mut ReadContext<'_>) -> Result<Pattern, Failure> {
    let value = |key: &str| {
        let after = |mut line: _| Cursor::eat(&mut line, key).then(|| line.trim());
        input.lines().map(Cursor::trim).find_map(after)
    };
    let mut spec = match (value("#GOLLY "), value("#GAME "), value("#RULE ")) {
        (Some(rule), ..) => context.rule(rule)?,
        (_, Some(game), Some(rule)) if game.rest() == VOTE => vote(rule, context)?,
        (_, Some(game), _) if !GAMES.contains(&game.rest()) && context.replacement.is_none() => {
            let message = format!(
                "MCell's game {} is multi-state, or has rules that yester does not read; it reads \
                 Life, Larger than Life and {VOTE}",
                quoted(game.rest())
            );
            return Err(Fault::new(game.span(), message).into());
        }
        (.., Some(rule)) => context.rule(rule)?,
        _ => RuleSpec::default(),
    };

    let (mut metadata, mut runs) = (Metadata::default(), RunReader::default());
    for mut line in input.lines().map(Cursor::trim).filter(|line| !line.is_done()) {
        line.require("#", "'#': each line of an MCell file starts with one")?;
        match line.take_while(|c| !c.is_whitespace()) {
            "L" => runs.read(line, spec.family.is_some(), context)?,
            "D" => metadata.read_plain(line.trim())?,
            _ => {}
        }
    }
    if !runs.has_started {
        return Err(input.fault_here("this MCell file has no '#L' line, and so no cells").into());
    }
    if runs.has_ages {
        context.warn("the cells' ages, which MCell keeps as states past 1, are dropped");
    }
    let mut pattern = context.pattern(Rect::default())?;
    if let Some(text) = value("#BOARD ") {
        let (width, height) = board(text)?;
        // The file has no place for the cells. This is where MCell and Golly put them.
        let centred = |side: i64, cells: i64| (side + 1 - cells) / 2 - side / 2;
        let Rect { width: columns, height: rows, .. } = pattern.frame;
        pattern = pattern.shifted(centred(width, columns), centred(height, rows))?;
        let wraps = value("#WRAP ").is_some_and(|it| it.rest() != "0");
        spec.edges = Some(if wraps { Edges::Wrap } else { Edges::Dead });
        (spec.size, spec.suffix) = (Some((width as usize, height as usize)), text.span());
    }
    golly::finish(pattern, spec, metadata, context)
}

fn vote(mut sums: Cursor<'_>, context: &mut ReadContext<'_>) -> Result<RuleSpec, Failure> {
    let digits = sums.take_while(|c| c.is_ascii_digit()).bytes().map(|it| u32::from(it - b'0'));
    sums.require_end("a digit, as in 56789")?;
    let (birth, survival) =
        (digits.clone().filter(|&sum| sum < 9), digits.filter_map(|sum| sum.checked_sub(1)));
    context.has_rule = true;
    Ok(RuleSpec {
        rule: Rule::new(Neighbourhood::Moore, 1, birth, survival)?,
        ..RuleSpec::default()
    })
}

fn board(mut text: Cursor<'_>) -> Result<(i64, i64), Fault> {
    let width = text.number("a width", MAX_SIDE)?;
    text.require("x", "'x' and a height, as in 20x20")?;
    let height = text.number("a height", MAX_SIDE)?;
    text.require_end("the end of the board's size")?;
    Ok((width as i64, height as i64))
}

/// Where the next cell goes, and what has been seen.
#[derive(Default)]
struct RunReader {
    x: i64,
    y: i64,
    has_started: bool,
    has_ages: bool,
}

impl RunReader {
    /// Reads runs such as `2.3A$`.
    fn read(
        &mut self,
        mut line: Cursor<'_>,
        has_markings: bool,
        context: &mut ReadContext<'_>,
    ) -> Result<(), Fault> {
        self.has_started = true;
        line.skip_spaces();
        while !line.is_done() {
            let count = line.run_length(MAX_SIDE)?;
            // States past 24 have a small letter first.
            let is_high =
                line.peek().is_some_and(|c| matches!(c, 'a'..='j')) && line.bump().is_some();
            match line.peek() {
                Some('.') if !is_high => self.x += count,
                Some('$') if !is_high => (self.x, self.y) = (0, self.y + count),
                Some(state @ 'A'..='X') => {
                    self.has_ages |= !has_markings && (is_high || state != 'A');
                    if !has_markings || (state as u8 - b'A').is_multiple_of(2) {
                        context.live.add_run(self.x, self.y, count);
                    }
                    self.x += count;
                }
                _ => return Err(line.expected("'.', 'A' or '$'")),
            }
            line.bump();
            line.skip_spaces();
        }
        Ok(())
    }
}
