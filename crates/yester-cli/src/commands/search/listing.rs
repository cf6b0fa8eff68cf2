//! `--count` and `--all`.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::time::Duration;

use yester::{Census, Control, Error, Format, Pattern};

use super::Runner;
use crate::io::failure::{Context, Result};
use crate::io::progress::ProgressLine;
use crate::io::stdout::print;

/// Is given an answer: a start, and perhaps later generations.
type Visitor<'a> = &'a mut dyn FnMut(&[Pattern]) -> ControlFlow<()>;

pub(crate) struct Listing {
    /// Whether the answers themselves are wanted.
    pub(crate) all: bool,
    pub(crate) json: bool,
    pub(crate) format: Format,
    pub(crate) budget: Option<Duration>,
}

impl Listing {
    /// Prints the answers or their number, unless JSON is wanted. Gives the census, and with `--all` the starts
    /// that are for JSON. `search` counts, or lists if it is given a visitor.
    pub(crate) fn run(
        &self,
        runner: &Runner,
        search: impl FnOnce(Option<Visitor<'_>>, &Control<'_>) -> yester::Result<Census>,
    ) -> Result<(Census, Option<Vec<String>>)> {
        let (mut starts, mut write_error) = (Vec::new(), None);
        let progress_line = match self.all && !self.json && io::stdout().is_terminal() {
            true => ProgressLine::hidden(),
            false => ProgressLine::waiting("Counting", self.budget),
        };
        let mut visit = |generations: &[Pattern]| {
            write_error = match self.json {
                true => generations[0].to_rle().map(|text| starts.push(text)).err(),
                false => generations
                    .iter()
                    .find_map(|it| it.write(self.format, io::stdout().lock()).err()),
            };
            if write_error.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let visitor = self.all.then_some(&mut visit as Visitor<'_>);
        let census = runner.run(&progress_line, |control| search(visitor, control))?;
        drop(progress_line);

        match write_error {
            // A closed pipe is not an error: the reader, such as `head`, wants no more.
            Some(Error::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => {}
            Some(error) => return Err(error).about("standard output"),
            None => {}
        }
        if !self.all && census.is_complete && !self.json {
            print(&format!("{}\n", census.count))?;
        }
        Ok((census, self.all.then_some(starts)))
    }
}
