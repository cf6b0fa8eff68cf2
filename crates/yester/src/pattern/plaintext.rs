//! Plaintext: comments that start with `!`, and rows of `.` and `O`.

use std::io::{self, Read, Write};

use super::Pattern;
use super::extension::Extension;
use super::reader::Failure;
use super::text::one_line;
use crate::board::{Grid, Rect};
use crate::cursor::Cursor;
use crate::{Edges, Result, Rule, Warning};

/// What a mark stands for, if it is one. The inner `None` is an undecided cell.
pub(super) fn state(mark: char) -> Option<Option<bool>> {
    match mark {
        '.' => Some(Some(false)),
        'O' | 'o' | '*' => Some(Some(true)),
        '?' => Some(None),
        _ => None,
    }
}

pub(super) fn read(mut input: Cursor<'_>) -> Result<Pattern, Failure> {
    let (mut pattern, mut extension) = (Pattern::default(), Extension::default());
    let indent = input.line_so_far();
    let mut rows = Vec::new();
    while !input.is_done() {
        let mut line = input.take_until('\n').trim_end(char::is_whitespace);
        line.eat(indent);
        if !line.eat("!") {
            let row = line.take_while(|mark| state(mark).is_some());
            if !line.is_done() {
                return Err(line.expected("'.' for a dead cell or 'O' for a live one").into());
            }
            if !(row.is_empty() && rows.is_empty()) {
                rows.push(row);
            }
        } else if Extension::matches(line.rest()) {
            extension.read(line)?;
        } else if pattern.name.is_none() && line.eat_spaced("Name:") {
            pattern.name = Some(line.rest().to_owned());
        } else {
            pattern.comments.push(line.rest().trim_start().to_owned());
        }
    }
    while rows.pop_if(|row| row.is_empty()).is_some() {}

    let width = rows.iter().map(|row| row.len()).max().unwrap_or(0);
    pattern.frame = Rect::new(0, 0, width as i64, rows.len() as i64);
    let mut cells = Grid::new(pattern.frame)?;
    if rows.iter().any(|row| row.contains('?')) {
        pattern.undecided = Grid::new(pattern.frame)?;
    }
    for (y, row) in (0..).zip(rows) {
        for (x, mark) in (0..).zip(row.chars()) {
            match state(mark).flatten() {
                Some(alive) => cells.set(x, y, alive),
                None => pattern.undecided.set(x, y, true),
            }
        }
    }
    pattern.cells = cells.into();
    let (x, y) = extension.position.unwrap_or_default();
    pattern.shift(x, y);
    Ok(extension.apply(pattern)?)
}

pub(super) fn write(pattern: &Pattern, out: &mut impl Write) -> Result<Vec<Warning>> {
    Grid::words_for(pattern.frame)?;
    let extension = Extension {
        rule: Some(pattern.rule.clone()).filter(|rule| *rule != Rule::LIFE),
        edges: Some(pattern.edges).filter(|&edges| edges != Edges::Open),
        background: pattern.background,
        position: Some(pattern.position()).filter(|&position| position != (0, 0)),
    };
    // The first `!` is what marks the format.
    match pattern.name() {
        Some(name) => writeln!(out, "!Name: {}", one_line(name))?,
        None if pattern.comments.is_empty() && extension == Extension::default() => {
            writeln!(out, "!")?
        }
        None => {}
    }
    for comment in pattern.comments().chain(extension.comment().as_deref()) {
        writeln!(out, "!{}", one_line(comment))?;
    }
    for y in pattern.frame.rows() {
        for (state, length) in pattern.runs(y) {
            let mark = state.map_or(b'?', |alive| if alive { b'O' } else { b'.' });
            io::copy(&mut io::repeat(mark).take(length as u64), out)?;
        }
        writeln!(out)?;
    }
    Ok(extension.warnings("plaintext"))
}
