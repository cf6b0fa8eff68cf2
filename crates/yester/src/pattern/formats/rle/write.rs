//! RLE that opens in Golly as the same thing.

use std::io::{self, Write};

use crate::board::Grid;
use crate::pattern::Cells;
use crate::pattern::assembler::MAX_PIECES;
use crate::pattern::formats::{golly, metadata};
use crate::pattern::marks::Marks;
use crate::{Edges, Error, Format, Pattern, Result, Warning};

/// The most characters on a line of cells, by the convention of the format.
const LINE_LENGTH: usize = 70;

pub(in super::super) fn write(pattern: &Pattern, out: &mut impl Write) -> Result<Vec<Warning>> {
    require_writable(pattern)?;
    let (frame, (rule, extension)) = (pattern.frame, golly::rule_line(pattern));
    // Golly looks for the position only at the very top.
    if pattern.edges == Edges::Open {
        writeln!(out, "#CXRLE Pos={},{}", frame.x, frame.y)?;
    }
    metadata::write(pattern, &extension, ["#N ", "#C "], out)?;
    writeln!(out, "x = {}, y = {}, rule = {rule}", frame.width, frame.height)?;
    let mut runs = Runs { out, column: 0 };
    match &pattern.marks {
        Some(marks) => write_states(pattern, marks, &mut runs)?,
        None => write_cells(pattern, &mut runs)?,
    }
    runs.put(1, b"!")?;
    writeln!(out)?;
    Ok([extension.warnings("Golly's RLE"), golly::caveats(pattern, Format::Rle)].concat())
}

/// Refuses what could not be read back, and might take years to write.
fn require_writable(pattern: &Pattern) -> Result<()> {
    let spelt = if pattern.background || pattern.marks.is_some() {
        pattern.frame
    } else {
        pattern.bounds()
    };
    let marked =
        pattern.marks.iter().flat_map(|it| &it.states).map(|(_, cells)| cells.population());
    let is_sparse =
        !pattern.background && marked.sum::<u128>() + pattern.population() <= MAX_PIECES.into();
    if is_sparse || Grid::words_for(spelt).is_ok() {
        return Ok(());
    }
    Err(Error::TooLarge(format!(
        "{} cells{} in {}x{} are too many for RLE; a macrocell file (.mc) holds them",
        pattern.population(),
        if pattern.background { " on a live background" } else { "" },
        spelt.width,
        spelt.height
    )))
}

/// Counts and tags, in lines.
struct Runs<'a, W> {
    out: &'a mut W,
    column: usize,
}

impl<W: Write> Runs<'_, W> {
    #[inline(always)]
    fn put(&mut self, count: i64, tag: &[u8]) -> io::Result<()> {
        if count == 0 {
            return Ok(());
        }
        let length = tag.len() + if count > 1 { count.ilog10() as usize + 1 } else { 0 };
        self.column += length;
        if self.column > LINE_LENGTH {
            self.column = length;
            self.out.write_all(b"\n")?;
        }
        match count {
            1 => {}
            2..=9 => self.out.write_all(&[b'0' + count as u8])?,
            _ => write!(self.out, "{count}")?,
        }
        self.out.write_all(tag)
    }
}

fn write_states(pattern: &Pattern, marks: &Marks, runs: &mut Runs<'_, impl Write>) -> Result<()> {
    let tag = |state: u8| match ((state - 1) / 24, b'A' + (state - 1) % 24) {
        (0, capital) => vec![capital],
        (high, capital) => vec![b'o' + high, capital],
    };
    let states = marks.all_states(&pattern.cells, pattern.frame)?.into_iter();
    let undecided = (b"?".to_vec(), Cells::from(pattern.undecided.clone()));
    let layers: Vec<_> =
        states.map(|(state, cells)| (tag(state), cells)).chain([undecided]).collect();
    let all =
        layers.iter().try_fold(Cells::default(), |all, it| all.merged(&it.1, |a, b| a | b))?;
    let mut written_row = pattern.frame.y;
    for y in all.rows(all.bounds()) {
        let mut row: Vec<_> = layers
            .iter()
            .flat_map(|(tag, cells)| cells.runs(y).map(move |run| (run, tag)))
            .collect();
        row.sort_by_cached_key(|(run, _)| run.start);
        let mut x = pattern.frame.x;
        for (run, tag) in row {
            runs.put(y - std::mem::replace(&mut written_row, y), b"$")?;
            runs.put(run.start - std::mem::replace(&mut x, run.end), b".")?;
            runs.put(run.end - run.start, tag)?;
        }
    }
    Ok(())
}

fn write_cells(pattern: &Pattern, runs: &mut Runs<'_, impl Write>) -> io::Result<()> {
    let rows: Box<dyn Iterator<Item = i64>> = match pattern.background {
        true => Box::new(pattern.frame.rows()),
        false if !pattern.is_decided() => Box::new(pattern.bounds().rows()),
        false => Box::new(pattern.cells.rows(pattern.bounds())),
    };
    let mut written_row = pattern.frame.y;
    for y in rows {
        // Dead cells and row ends wait until something follows them.
        let mut dead = 0;
        for (state, length) in pattern.runs(y) {
            if state == Some(false) {
                dead += length;
            } else {
                runs.put(y - std::mem::replace(&mut written_row, y), b"$")?;
                runs.put(std::mem::take(&mut dead), b"b")?;
                runs.put(length, if state.is_some() { b"o" } else { b"?" })?;
            }
        }
    }
    Ok(())
}
