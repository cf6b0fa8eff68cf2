//! Printing the library's report, as JSON or as a sentence, and its exit status.

use std::io::{self, IsTerminal};

use yester::session::{self, Report};

use super::Args;
use crate::io::failure::{Failure, Result, Status, printable, say};
use crate::io::stdout::print_json;

pub(super) struct Answer {
    pub(super) report: Report,
    /// The time until the search ended, without that of writing files.
    pub(super) seconds: f64,
    /// With `--all`, the starts that have not been printed, as RLE.
    pub(super) starts: Option<Vec<String>>,
    /// What went wrong after the search had ended. The answer is still printed.
    pub(super) failure: Option<Failure>,
}

impl Answer {
    pub(super) fn print(self, args: &Args) -> Result<Status> {
        let Self { report, seconds, starts, failure } = self;
        let status = match report.status {
            session::Status::Found | session::Status::Approximate => Status::Done,
            session::Status::Impossible => Status::Impossible,
            session::Status::GaveUp => Status::GaveUp,
        };
        if io::stderr().is_terminal() && failure.is_none() && matches!(status, Status::Done) {
            say(format_args!("Found {}, in {seconds:.1} s.", report.message));
            for path in &args.output.files {
                say(format_args!("Wrote {}", printable(path.display())));
            }
        } else if report.falls_short() && !args.output.json {
            say(format_args!(
                "{}: {}",
                report.status.to_string().replace('-', " "),
                report.message
            ));
            if matches!(status, Status::Impossible) && !args.blame && !args.surround {
                let near = args.could_approximate().then_some(", and --approximate a near miss");
                say(format_args!(
                    "--blame shows the part of the target at fault{}.",
                    near.unwrap_or_default()
                ));
            }
        }
        if args.output.json {
            let mut object = report.to_json(seconds);
            if let Some(starts) = starts {
                object["starts"] = starts.into();
            }
            print_json(&object)?;
        }
        failure.map_or(Ok(status), Err)
    }
}
