//! Exit statuses, and what is said on standard error.

use std::fmt::Display;
use std::io::{self, Write};

use yester::Error;

#[derive(Clone, Copy)]
pub(crate) enum Status {
    Done = 0,
    Refused = 1,
    BadInput = 2,
    Impossible = 3,
    GaveUp = 4,
    Fault = 70,
    Interrupted = 130,
}

pub(crate) type Result<T> = std::result::Result<T, Failure>;

pub(crate) struct Failure {
    status: Status,
    pub(crate) message: String,
    pub(crate) is_broken_pipe: bool,
}

impl Failure {
    fn new(status: Status, message: impl Into<String>) -> Self {
        Self { status, message: message.into(), is_broken_pipe: false }
    }

    pub(crate) fn bad_input(message: impl Into<String>) -> Self {
        Self::new(Status::BadInput, message)
    }

    pub(crate) fn gave_up(message: impl Into<String>) -> Self {
        Self::new(Status::GaveUp, message)
    }

    /// Adds a line to the message.
    pub(crate) fn with_note(self, note: impl Display) -> Self {
        Self { message: format!("{}\n    {note}", self.message), ..self }
    }

    pub(crate) fn report(self) -> Status {
        say(format_args!("error: {}", self.message));
        self.status
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::Io(_) => Status::Refused,
            Error::Cancelled => Status::Interrupted,
            Error::Internal(_) => Status::Fault,
            _ => Status::BadInput,
        };
        let message = match &error {
            Error::Parse(at) => format!("{at}\n    {}", at.excerpt().replace('\n', "\n    ")),
            Error::NeedsThreshold(why) => format!(
                "{why}\n    For a photograph, use: yester back --photo FILE\n    \
                 For a drawing, say how dark a live pixel is, as in --threshold 50%"
            ),
            Error::OutOfMemory { .. } => {
                format!("{error}\n    --memory sets that, as in --memory 8G")
            }
            other => other.to_string(),
        };
        let is_broken_pipe =
            matches!(error, Error::Io(it) if it.kind() == io::ErrorKind::BrokenPipe);
        Self { status, message, is_broken_pipe }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Error::Io(error).into()
    }
}

pub(crate) trait Context<T> {
    /// Names the file or option that an error is about.
    fn about(self, subject: impl Display) -> Result<T>;
}

impl<T, E: Into<Failure>> Context<T> for std::result::Result<T, E> {
    fn about(self, subject: impl Display) -> Result<T> {
        self.map_err(|error| {
            let failure: Failure = error.into();
            Failure { message: format!("{}: {}", printable(subject), failure.message), ..failure }
        })
    }
}

/// Text from a user or a file, without the control characters that a terminal would act on.
pub(crate) fn printable(text: impl Display) -> String {
    text.to_string().replace(char::is_control, " ")
}

pub(crate) fn warn(subject: impl Display, warnings: &[impl Display]) {
    warnings
        .iter()
        .for_each(|warning| say(format_args!("warning: {}: {warning}", printable(&subject))));
}

/// Warns of each option that was given but has no effect. `when` ends the sentence, as in "with -n 0".
pub(crate) fn warn_unused(options: &[(&str, bool)], when: &str) {
    for (name, _) in options.iter().filter(|(_, is_given)| *is_given) {
        warn(name, &[format!("this does nothing {when}")]);
    }
}

/// Advice on what to try.
pub(crate) fn hint(advice: impl Display) {
    say(format_args!("hint: {advice}"));
}

/// Prints a line on standard error. A failure to do so cannot be reported, and is ignored.
pub(crate) fn say(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}
