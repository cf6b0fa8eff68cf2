//! An answer, as JSON and as a sentence.

use std::io::{self, IsTerminal};

use serde_json::{Value, json};
use yester::{Impossible, Limits, Outcome, Pattern, Rule};

use super::session::Session;
use super::{Args, Back};
use crate::failure::{Failure, Result, Status, printable, say};
use crate::output::{integer, print_json};
use crate::words::{counted, excuse};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Answer {
    Found,
    Approximate,
    Impossible,
    GaveUp,
}

pub(super) struct Report {
    answer: Answer,
    pub(super) object: Value,
    pub(super) proof: Option<Impossible>,
    /// What went wrong after the answer was known. The answer is still given.
    pub(super) failure: Option<Failure>,
    /// Whether the sentence is worth saying even to a script.
    is_caveat: bool,
}

impl Answer {
    fn name_and_status(self) -> (&'static str, Status) {
        match self {
            Self::Found => ("found", Status::Done),
            Self::Approximate => ("approximate", Status::Done),
            Self::Impossible => ("impossible", Status::Impossible),
            Self::GaveUp => ("gave-up", Status::GaveUp),
        }
    }
}

impl Report {
    pub(super) fn new(session: &Session<'_>, rule: &Rule, answer: Answer, message: String) -> Self {
        let object = json!({
            "status": answer.name_and_status().0,
            "steps": session.args.generations.unwrap_or(1),
            "seconds": session.started.elapsed().as_secs_f64(),
            "rule": rule.to_string(),
            "message": message,
        });
        Self { answer, object, proof: None, failure: None, is_caveat: answer != Answer::Found }
    }

    pub(super) fn of_proof(back: &Back<'_>, proof: &Impossible) -> Self {
        let witness = back.session.args.solver.as_ref().map(|_| ", by the outside solver's word");
        let mut report =
            back.report(Answer::Impossible, format!("{proof}{}", witness.unwrap_or("")));
        report.object["limits"] = match proof.limits {
            Limits::Margin(_) => "margin",
            Limits::Board { .. } => "board",
            _ => "none",
        }
        .into();
        report.object["garden_of_eden"] = proof.is_garden_of_eden().into();
        Self { proof: Some(proof.clone()), ..report }
    }

    pub(super) fn of_outcome(back: &Back<'_>, outcome: &Outcome) -> Self {
        let describe = |start: &Pattern, steps, proof: &Option<Impossible>, remark: &str| {
            let proof = proof.as_ref().map_or(String::new(), |proof| format!("; {proof}"));
            format!("{}{remark}{proof}", describe_start(start, steps))
        };
        let (mut report, steps, wrong_cells) = match outcome {
            Outcome::Found(found) => {
                let remark = match (back.session.args.smallest, found.is_smallest) {
                    (true, true) => ", proved the smallest",
                    (true, false) => ", not proved the smallest",
                    (false, _) => "",
                };
                let message = describe(&found.start, found.steps, &found.deeper, remark);
                let mut report = back.report(Answer::Found, message);
                if back.session.args.generations.is_none() && !back.session.args.smallest {
                    report.object["deepest"] = found.deeper.is_some().into();
                }
                if back.session.args.smallest {
                    report.object["smallest"] = found.is_smallest.into();
                    report.is_caveat = !found.is_smallest;
                }
                (report, found.steps, &[][..])
            }
            Outcome::Approximate(near) => {
                let remark = format!(" and {}", counted(near.wrong_at.len() as u64, "wrong cell"));
                let message = describe(&near.start, near.steps, &near.exact, &remark);
                let mut report = back.report(Answer::Approximate, message);
                let place = |&(x, y): &(i64, i64)| json!([integer(x), integer(y)]);
                report.object["wrong_at"] = near.wrong_at.iter().map(place).collect();
                report.proof = near.exact.clone();
                (report, near.steps, &near.wrong_at[..])
            }
            Outcome::Impossible(proof) => return Self::of_proof(back, proof),
            Outcome::GaveUp(why) => return back.report(Answer::GaveUp, excuse(why)),
            other => unreachable!("no option asks for {other:?}"),
        };
        report.object["steps"] = steps.into();
        report.object["wrong_cells"] = wrong_cells.len().into();
        report
    }

    /// For a start whose target is whatever it becomes, which is `end`.
    pub(super) fn of_picture(
        session: &Session<'_>,
        answer: Answer,
        start: &Pattern,
        steps: u64,
        end: &Pattern,
        remark: &str,
    ) -> Self {
        let mut report =
            Self::new(session, start.rule(), answer, describe_start(start, steps) + remark);
        report.object["steps"] = steps.into();
        report.object["wrong_cells"] = 0.into();
        report.add_start(start, end);
        Self { is_caveat: false, ..report }
    }

    pub(super) fn add_start(&mut self, start: &Pattern, target: &Pattern) {
        self.object["population"] = integer(start.population());
        // A search is limited to far fewer cells than RLE is.
        self.object["start"] = start.to_rle().ok().into();
        self.object["target"] = target.to_rle().ok().into();
    }

    pub(super) fn publish(self, args: &Args) -> Result<Status> {
        let (name, status) = self.answer.name_and_status();
        let message = self.object["message"].as_str().unwrap_or_default();
        let is_watched = io::stderr().is_terminal() && self.failure.is_none();
        if is_watched && matches!(status, Status::Done) {
            let seconds = self.object["seconds"].as_f64().unwrap_or_default();
            say(format_args!("Found {message}, in {seconds:.1} s."));
            for path in &args.output.files {
                say(format_args!("Wrote {}", printable(path.display())));
            }
        } else if self.is_caveat && !args.output.json {
            say(format_args!("{}: {message}", name.replace('-', " ")));
            if self.answer == Answer::Impossible && !args.blame {
                let near = args.could_approximate().then_some(", and --approximate a near miss");
                say(format_args!(
                    "--blame shows the part of the target at fault{}.",
                    near.unwrap_or_default()
                ));
            }
        }
        if args.output.json {
            print_json(&self.object)?;
        }
        self.failure.map_or(Ok(status), Err)
    }
}

fn describe_start(start: &Pattern, steps: u64) -> String {
    format!("a start {} back, with population {}", counted(steps, "generation"), start.population())
}
