//! The input format of Oscar Cunningham's Logic Life Search.

use std::str::FromStr;

use rustc_hash::FxHashMap;

use crate::board::Rect;
use crate::cursor::Cursor;
use crate::error::{Fault, counted, quoted};
use crate::pattern::parse_text;
use crate::resume::fingerprint;
use crate::reverse::cnf::Lit;
use crate::{Error, Result};

/// Far more than any search has the memory for.
const MAX_CELLS: usize = 1 << 22;

/// What is known of each generation, as Logic Life Search writes it.
///
/// There is a grid for each generation, earliest first, with blank lines between. Spaces, commas or tabs
/// part the cells, and `#` starts a comment. A cell is `0`, `1`, `*` for either, or a word that stands
/// for the same state wherever it recurs. A `-` before it gives the other state. A `'` after it waives
/// the rule, so that the cell need not follow from the generation before.
///
/// ```
/// use yester::{Find, Grids};
///
/// // The cells of the second generation are those of the first, each turned to the other state.
/// let grids: Grids = "0 a 0\n b 1 b\n 0 a 0\n\n 0 -a 0\n-b 1 -b\n 0 -a 0".parse()?;
/// assert_eq!(Find::in_grids(&grids).count()?.count, 2);
/// # Ok::<(), yester::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Grids {
    pub(super) frame: Rect,
    /// By generation, and then row by row.
    pub(super) cells: Vec<GivenCell>,
    pub(super) variables: usize,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct GivenCell {
    /// Holds if it is alive. There is none for a `*`.
    pub(super) alive: Option<Lit>,
    pub(super) is_waived: bool,
}

impl Grids {
    /// Reads a file's bytes. An error has the line and the column.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        parse_text(bytes, |input| GridReader::default().read(input))
    }

    pub(super) fn generations(&self) -> u64 {
        self.cells.len() as u64 / self.frame.area()
    }

    pub(super) fn fingerprint(&self) -> u64 {
        let word = |cell: &GivenCell| {
            i64::from(cell.alive.map_or(0, Lit::number)) * 2 + i64::from(cell.is_waived)
        };
        fingerprint(self.cells.iter().map(word).map(i64::cast_unsigned))
    }
}

impl FromStr for Grids {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(text.as_bytes())
    }
}

#[derive(Default)]
struct GridReader<'a> {
    cells: Vec<GivenCell>,
    names: FxHashMap<&'a str, Lit>,
    /// Those of the first row, and of the first grid.
    width: Option<usize>,
    height: Option<usize>,
    /// In the present grid.
    rows: usize,
}

fn is_separator(c: char) -> bool {
    c == ',' || c.is_whitespace()
}

impl<'a> GridReader<'a> {
    fn read(mut self, input: Cursor<'a>) -> Result<Grids, Fault> {
        let mut last_row = input;
        for mut line in input.lines() {
            // As in Logic Life Search, a line with only a comment is a blank one.
            let mut row = line.take_until('#').trim_end(is_separator);
            row.take_while(is_separator);
            if row.is_done() {
                self.end_grid(last_row)?;
            } else {
                self.read_row(row)?;
                last_row = row;
            }
        }
        self.end_grid(last_row)?;
        let Some((width, height)) = self.width.zip(self.height) else {
            return Err(input.expected("a grid of cells such as 0, 1, * and a"));
        };
        let frame = Rect::new(0, 0, width as i64, height as i64);
        Ok(Grids { frame, cells: self.cells, variables: self.names.len() })
    }

    fn read_row(&mut self, mut row: Cursor<'a>) -> Result<(), Fault> {
        let (whole, before) = (row.span(), self.cells.len());
        if self.height == Some(self.rows) {
            let message = format!(
                "the first grid has {}, and this one has more; a blank line ends a generation",
                counted(self.rows as u64, "row")
            );
            return Err(Fault::new(whole, message));
        }
        while !row.is_done() {
            let start = row.position();
            let word = row.take_while(|c| !is_separator(c));
            let cell = self.cell(word).map_err(|message| row.fault_since(start, message))?;
            if self.width == Some(self.cells.len() - before) {
                let cells = counted((self.cells.len() - before) as u64, "cell");
                let message = format!("the first row has {cells}, and this one has more");
                return Err(row.fault_since(start, message));
            }
            if self.cells.len() == MAX_CELLS {
                return Err(row.fault_since(start, "too many cells: the limit is 2^22"));
            }
            self.cells.push(cell);
            row.take_while(is_separator);
        }
        let length = self.cells.len() - before;
        let width = *self.width.get_or_insert(length);
        self.rows += 1;
        match length < width {
            true => Err(row.fault_here(format!(
                "the first row has {width} cells, and this one has only {length}"
            ))),
            false => Ok(()),
        }
    }

    fn end_grid(&mut self, last_row: Cursor<'_>) -> Result<(), Fault> {
        let rows = std::mem::take(&mut self.rows);
        if rows == 0 || *self.height.get_or_insert(rows) == rows {
            return Ok(());
        }
        let message = format!(
            "the first grid has {} rows, and this one ends after {rows}; a line that is blank or has \
             only a comment ends a generation",
            self.height.unwrap_or(0)
        );
        Err(Fault::new(last_row.span(), message))
    }

    fn cell(&mut self, word: &'a str) -> Result<GivenCell, String> {
        let signed = word.trim_end_matches(['\'', '’', '‘']);
        let name = signed.trim_start_matches(['-', '−']);
        let is_positive = signed[..signed.len() - name.len()].chars().count().is_multiple_of(2);
        let alive = match name {
            "0" => Some(Lit::FALSE),
            "1" => Some(Lit::TRUE),
            "*" => None,
            _ => {
                check_name(name).map_err(|why| format!("{} is no cell: {why}", quoted(word)))?;
                let next = Lit::variable(self.names.len() + 1);
                Some(*self.names.entry(name).or_insert(next))
            }
        };
        let is_waived = signed.len() < word.len();
        Ok(GivenCell { alive: alive.map(|it| it.is(is_positive)), is_waived })
    }
}

/// Any word is a variable, but some are far more likely to be another kind of file.
fn check_name(name: &str) -> Result<(), &'static str> {
    let is_all = |marks: &str| name.chars().all(|c| marks.contains(c));
    if name.is_empty() {
        Err("a - or a ' needs a 0, a 1, a * or a name beside it")
    } else if name.contains(|c: char| c.is_control() || c == char::REPLACEMENT_CHARACTER) {
        Err("it is not text")
    } else if name.contains([';', '"', '|'])
        || (is_all("01*.") && !is_all("01") || is_all("01") && name.starts_with('0'))
    {
        Err("spaces, commas or tabs must part the cells")
    } else if name.contains(['=', '$', '!', '[', ']']) {
        Err("a search is grids of 0, 1, * and names, and not a pattern file")
    } else {
        Ok(())
    }
}
