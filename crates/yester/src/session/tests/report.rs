use std::ops::ControlFlow;

use serde_json::json;

use crate::session::{AnimationDefaults, Question, Report, Status, Storyboard};
use crate::{Animation, GaveUp, Outcome, Pattern, QrOutcome, QrSearch, Rule, Search};

fn block() -> Pattern {
    "[[1,1],[1,1]]".parse().unwrap()
}

#[test]
fn the_smallest_start_is_reported_with_its_proof() {
    let question = Question { smallest: true, ..Question::new(&Rule::LIFE, None) };
    let outcome = Search::new(&block()).smallest().run().unwrap();
    let report = Report::of_outcome(&question, &block(), outcome).with_start_comment();
    assert_eq!(report.message, "a start 1 generation back, with population 3, proved the smallest");
    assert!(!report.falls_short());
    let object = report.to_json(0.5);
    assert_eq!((&object["smallest"], object.get("deepest")), (&json!(true), None));
    assert!(object["start"].as_str().unwrap().contains("1 generation before its target."));
}

#[test]
fn an_impossible_answer_has_the_size_of_the_refuted_formula() {
    let lone: Pattern = "[[1]]".parse().unwrap();
    let question = Question { outside_solver: true, ..Question::new(&Rule::LIFE, Some(2)) };
    let search = Search::new(&lone).steps(2);
    let mut report = Report::of_outcome(&question, &lone, search.run().unwrap());
    assert!(report.falls_short() && report.message.ends_with("by the outside solver's word"));
    report.measure_formula(&search).unwrap();
    let (object, mut dimacs) = (report.to_json(0.0), Vec::new());
    report.proof.unwrap().write_dimacs(&mut dimacs).unwrap();
    let header = format!("p cnf {} {}\n", object["variables"], object["clauses"]);
    assert!(String::from_utf8(dimacs).unwrap().contains(&header));
}

#[test]
fn giving_up_says_how_far_the_search_came() {
    let why = GaveUp { reached: 2, reason: "time ran out".into() };
    let report =
        Report::of_outcome(&Question::new(&Rule::LIFE, Some(9)), &block(), Outcome::GaveUp(why));
    assert_eq!((report.status.to_string().as_str(), report.steps), ("gave-up", 9));
    assert_eq!(report.message, "time ran out; the deepest start found was 2 generations back");
    assert_eq!(report.remark.unwrap(), "time ran out, at a depth of 2");
}

#[test]
fn a_count_is_complete_stopped_or_unknown() {
    let (search, question) = (Search::new(&block()), Question::new(&Rule::LIFE, None));
    let stopped = search.list(|_| ControlFlow::Break(())).unwrap();
    let mut unknown = stopped.clone();
    (unknown.count, unknown.gave_up) = (0, Some(GaveUp { reached: 0, reason: "late".into() }));
    for (census, status, message, count) in [
        (search.count().unwrap(), Status::Found, "5 starts in all", json!(5)),
        (stopped, Status::Found, "1 start, and stopped", json!(1)),
        (unknown, Status::GaveUp, "late; the number of starts is unknown", json!(null)),
    ] {
        let report = Report::of_census(&question, census);
        assert_eq!((report.status, report.message.as_str()), (status, message));
        assert_eq!(report.to_json(0.0).get("count"), Some(&count));
    }
}

#[test]
fn the_defaults_of_an_animation_agree_with_the_drawing_code() {
    let usual = Storyboard::new(block(), 1, AnimationDefaults::RUN).animation();
    assert_eq!(usual.frame_duration(), Animation::new(&block(), 1).frame_duration());

    let outcome = QrSearch::new("hi").steps(1).run().unwrap();
    let QrOutcome::Found(code) = outcome.clone() else { panic!("{outcome:?}") };
    let report = Report::of_qr(&Question::new(&Rule::LIFE, Some(1)), outcome);
    assert_eq!(report.animation_defaults().style(), code.style());
}
