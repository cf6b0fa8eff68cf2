//! Printing the library's report, as JSON or as a sentence, and its exit status.

use std::io::{self, IsTerminal};

use yester::session::{self, Report};

use crate::io::failure::{Failure, Result, Status, printable, say};
use crate::io::stdout::print_json;
use crate::options::output::Output;

pub(crate) struct Answer {
    pub(crate) report: Report,
    /// The time until the search ended, without that of writing files.
    pub(crate) seconds: f64,
    /// With `--all`, the starts that have not been printed, as RLE.
    pub(crate) starts: Option<Vec<String>>,
    /// What went wrong after the search had ended. The answer is still printed.
    pub(crate) failure: Option<Failure>,
}

impl Answer {
    /// `advice` is said if it is impossible.
    pub(crate) fn print(self, output: &Output, advice: Option<String>) -> Result<Status> {
        let Self { report, seconds, starts, failure } = self;
        let status = match report.status {
            session::Status::Found | session::Status::Approximate => Status::Done,
            session::Status::Impossible => Status::Impossible,
            session::Status::GaveUp => Status::GaveUp,
        };
        if io::stderr().is_terminal() && failure.is_none() && matches!(status, Status::Done) {
            say(format_args!("Found {}, in {seconds:.1} s.", report.message));
            for path in &output.files {
                say(format_args!("Wrote {}", printable(path.display())));
            }
        } else if report.falls_short() && !output.json {
            say(format_args!(
                "{}: {}",
                report.status.to_string().replace('-', " "),
                report.message
            ));
            advice.filter(|_| matches!(status, Status::Impossible)).into_iter().for_each(say);
        }
        if output.json {
            let mut object = report.to_json(seconds);
            if let Some(starts) = starts {
                object["starts"] = starts.into();
            }
            print_json(&object)?;
        }
        failure.map_or(Ok(status), Err)
    }
}
