//! Reports of exact searches and of counts.

use super::{Question, Report, Status};
use crate::error::counted;
use crate::{Approximate, Census, Found, GaveUp, Impossible, Outcome, Pattern};

impl Report {
    /// The report of a [`Search`](crate::Search) for this target.
    pub fn of_outcome(question: &Question, target: &Pattern, outcome: Outcome) -> Self {
        let report = Self::without_target(question, outcome);
        Self { target: report.start.is_some().then(|| target.clone().without_marks()), ..report }
    }

    pub(in crate::session) fn without_target(question: &Question, outcome: Outcome) -> Self {
        match outcome {
            Outcome::Found(found) => Self::of_found(question, found),
            Outcome::Approximate(near) => Self::of_approximate(near),
            Outcome::Impossible(proof) => Self::of_proof(question, proof),
            Outcome::GaveUp(why) => Self::of_giving_up(question, &why),
        }
    }

    /// The report of a count or a list. One that its visitor ended counts as found.
    pub fn of_census(question: &Question, census: Census) -> Self {
        Self::of_count(question, census, "start")
    }

    /// `thing` is what was counted.
    pub(super) fn of_count(question: &Question, census: Census, thing: &str) -> Self {
        let Census { count, is_complete, impossible, gave_up, .. } = census;
        let starts = counted(count, thing);
        let report = match (impossible, gave_up) {
            (Some(proof), _) => Self::of_proof(question, proof),
            _ if is_complete => Self::new(question, Status::Found, format!("{starts} in all")),
            (_, None) => Self::new(question, Status::Found, format!("{starts}, and stopped")),
            (_, Some(why)) => {
                let known = if count == 0 { "unknown".into() } else { format!("at least {count}") };
                let message = format!("{why}; the number of {thing}s is {known}");
                Self { message, ..Self::of_giving_up(question, &why) }
            }
        };
        Self { count: Some(count), ..report }
    }

    /// The report of a search that was cancelled before it had an answer.
    pub fn stopped(question: &Question) -> Self {
        let why = "it was stopped";
        Self { remark: Some(why.into()), ..Self::new(question, Status::GaveUp, why.into()) }
    }

    fn of_found(question: &Question, found: Found) -> Self {
        let is_smallest = question.smallest.then_some(found.is_smallest);
        let seeks_deepest = question.steps.is_none() && !question.smallest;
        let details = match is_smallest {
            Some(true) => ", proved the smallest",
            Some(false) => ", not proved the smallest",
            None => "",
        };
        let report = Self::with_start(Status::Found, found.start, found.steps, details);
        let is_deepest = seeks_deepest.then_some(found.deeper.is_some());
        Self { is_smallest, is_deepest, ..report.with_remark(found.deeper.as_ref()) }
    }

    fn of_approximate(near: Approximate) -> Self {
        let details = format!(" and {}", counted(near.wrong_at.len() as u64, "wrong cell"));
        let report = Self::with_start(Status::Approximate, near.start, near.steps, &details);
        let report = report.with_remark(near.exact.as_ref());
        Self { wrong_at: near.wrong_at, proof: near.exact, ..report }
    }

    /// Adds what was proved, beside the start, to the message.
    fn with_remark(mut self, proof: Option<&Impossible>) -> Self {
        if let Some(proof) = proof {
            self.message = format!("{}; {proof}", self.message);
            self.remark = Some(proof.to_string());
        }
        self
    }

    pub(in crate::session) fn of_proof(question: &Question, proof: Impossible) -> Self {
        let source = if question.outside_solver { ", by the outside solver's word" } else { "" };
        let report = Self::new(question, Status::Impossible, format!("{proof}{source}"));
        Self { remark: Some(proof.to_string()), proof: Some(proof), ..report }
    }

    pub(super) fn of_giving_up(question: &Question, why: &GaveUp) -> Self {
        let (message, remark) = match why.reached {
            0 => (why.to_string(), why.to_string()),
            steps => (
                format!("{why}; the deepest start found was {} back", counted(steps, "generation")),
                format!("{why}, at a depth of {steps}"),
            ),
        };
        Self { remark: Some(remark), ..Self::new(question, Status::GaveUp, message) }
    }
}
