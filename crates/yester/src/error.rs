//! What can go wrong, and how a fault in text is pointed at.

use std::fmt;
use std::ops::Range;

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A rule or a pattern is malformed.
    #[error(transparent)]
    Parse(#[from] ParseError),
    /// The arguments make no sense, alone or together. The text names the cause.
    #[error("{0}")]
    Invalid(String),
    /// An image does not say which pixels are live, and no threshold was given.
    #[error("{0}")]
    NeedsThreshold(String),
    /// The work is past a limit. The text names it.
    #[error("{0}")]
    TooLarge(String),
    /// The open plane cannot go on within its memory, even after collecting garbage.
    #[error("the pattern has outgrown the memory that it may use, which is {}", Bytes(*.cap))]
    #[non_exhaustive]
    OutOfMemory {
        /// The cap, in bytes. The system may have refused less than that.
        cap: u64,
    },
    /// The [`Cancel`](crate::Cancel) token was triggered.
    #[error("interrupted")]
    Cancelled,
    /// The writer refused the output.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// An outside SAT solver could not be run, failed or gave a wrong answer.
    #[error("{0}")]
    Solver(String),
    /// One of yester's checks on its own work failed, so no result is given.
    #[error("{0}; this is a fault in yester, please report it")]
    Internal(String),
}

/// The `png` crate's own conversion drops the kind of a writer's error, such as a closed pipe.
#[cfg(feature = "media")]
pub(crate) fn png_error(error: png::EncodingError) -> Error {
    match error {
        png::EncodingError::IoError(error) => error.into(),
        other => std::io::Error::other(other).into(),
    }
}

/// An amount of memory, in the largest unit that leaves two digits or is exact.
pub(crate) struct Bytes(pub(crate) u64);

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let suits =
            |shift: u32| self.0 >> shift >= 10 || (self.0 > 0 && self.0.trailing_zeros() >= shift);
        let units = [(30, "GB"), (20, "MB"), (10, "KB")];
        let (shift, unit) =
            units.into_iter().find(|&(shift, _)| suits(shift)).unwrap_or((0, "bytes"));
        write!(f, "{} {unit}", self.0 >> shift)
    }
}

/// Something the user should hear about, though the call succeeded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning(pub(crate) String);

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A fault in a rule or a pattern, with its place.
///
/// ```
/// let error = "B3/S29".parse::<yester::Rule>().unwrap_err();
/// assert_eq!(error.column(), 6);
/// assert_eq!(error.excerpt(), "B3/S29\n     ^");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {message}")]
pub struct ParseError {
    line: usize,
    column: usize,
    message: String,
    excerpt: String,
}

impl ParseError {
    /// The line at fault, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The character at fault within its line, counted from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// What is wrong, and what would be right.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Two lines: the text around the fault, and carets beneath it.
    pub fn excerpt(&self) -> &str {
        &self.excerpt
    }

    pub(crate) fn advise(&mut self, advice: &str) {
        self.message = format!("{}; {advice}", self.message);
    }
}

/// The start of a user's text, in quotes, for a message.
pub(crate) fn quoted(text: &str) -> String {
    const SHOWN: usize = 40;
    let shown = text.chars().take(SHOWN).map(|c| if c.is_control() { ' ' } else { c });
    let more = if text.chars().nth(SHOWN).is_some() { "..." } else { "" };
    format!("'{}{more}'", shown.collect::<String>())
}

/// `1 cell`, `2 cells`.
#[cfg(feature = "search")]
pub(crate) fn counted(count: impl Into<u128>, thing: &str) -> String {
    let count = count.into();
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// A syntax error at a range of bytes. [`locate`](Self::locate) turns it into a [`ParseError`] with
/// a line and a column.
#[derive(Debug)]
pub(crate) struct Fault {
    span: Range<usize>,
    message: String,
}

impl Fault {
    pub(crate) fn new(span: Range<usize>, message: impl Into<String>) -> Self {
        Self { span, message: message.into() }
    }

    pub(crate) fn locate(self, text: &str) -> ParseError {
        const CONTEXT: usize = 40;
        let (before, after) = text.split_at(self.span.start);
        let left = before.rsplit('\n').next().unwrap_or_default();
        let right = after.split('\n').next().unwrap_or_default();
        let column = left.chars().count();
        let hidden = column.saturating_sub(CONTEXT);

        let mut excerpt = String::from(if hidden > 0 { "..." } else { "" });
        let indent = excerpt.len() + column - hidden;
        let shown = left.chars().skip(hidden).chain(right.chars().take(CONTEXT));
        // Control characters would move the caret, or drive the terminal.
        excerpt.extend(shown.map(|c| if c.is_control() { ' ' } else { c }));
        if right.chars().nth(CONTEXT).is_some() {
            excerpt.push_str("...");
        }
        let marked = right.char_indices().take_while(|&(i, _)| i < self.span.len());
        let carets = "^".repeat(marked.take(CONTEXT).count().max(1));
        ParseError {
            line: before.matches('\n').count() + 1,
            column: column + 1,
            message: self.message,
            excerpt: format!("{excerpt}\n{:indent$}{carets}", ""),
        }
    }
}
