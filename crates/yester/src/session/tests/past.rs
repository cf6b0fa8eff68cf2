use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::cells;
use crate::session::{History, PastSearch, Reach, Report, Status};
use crate::{Board, Cancel, Control, Edges, Pattern, Search};

/// Far more than any of these searches needs.
const TIME: Duration = Duration::from_secs(600);

fn extend(history: &History, reach: Reach) -> Report {
    PastSearch::new(reach).time(TIME).run(history, &Control::new().threads(1)).unwrap()
}

#[test]
fn a_step_back_keeps_the_history_where_it_can() {
    let mut history = History::from(Pattern::from_text("HI").unwrap());
    for steps in 1..=3 {
        let longer = extend(&history, Reach::Step).history().unwrap();
        let child = longer.at(history.earliest(), &Control::new()).unwrap();
        assert_eq!((longer.steps, cells(&child)), (steps, cells(&history.start)));
        history = longer;
    }
}

#[test]
fn a_dead_end_is_left_for_another_path() {
    let dead_end = (0..512)
        .map(|bits| [0, 3, 6].map(|row| [0, 1, 2].map(|column| bits >> (row + column) & 1)))
        .map(|rows| Pattern::from(Board::from_rows::<i32>(&rows, Edges::Dead).unwrap()))
        .map(|start| History { start, steps: 1 })
        .find(|it| {
            let has_past = |target: &Pattern, steps| {
                Search::new(target).steps(steps).count().unwrap().count > 0
            };
            !has_past(&it.start, 1) && has_past(&it.at(0, &Control::new()).unwrap(), 2)
        })
        .unwrap();
    let report = extend(&dead_end, Reach::Step);
    assert_eq!(report.message, "Found a start 2 generations back, by another path.");
    let present = |history: &History| cells(&history.at(0, &Control::new()).unwrap());
    assert_eq!(present(&report.history().unwrap()), present(&dead_end));
}

#[test]
fn the_cells_to_blame_are_those_of_the_pattern() {
    let target = Pattern::from_text("HELLO").unwrap().with_rule("B2/S".parse().unwrap());
    for reach in [Reach::Step, Reach::Deepest] {
        let report = extend(&target.clone().into(), reach);
        let (message, blamed) = (&report.message, report.blamed_cells());
        assert_eq!(report.status, Status::Impossible);
        assert!(message.contains("Garden of Eden") && !blamed.is_empty(), "{message}");
        assert!(blamed.iter().all(|&(x, y, is_alive)| target.get(x, y) == Some(is_alive)));
    }
}

#[test]
fn a_token_with_a_deadline_follows_its_clock_and_its_parent() {
    static SECONDS: AtomicU64 = AtomicU64::new(10);
    let (parent, now) = (Cancel::new(), || Duration::from_secs(SECONDS.load(Ordering::Relaxed)));
    let [short, long] = [3, 4].map(|it| parent.within(Duration::from_secs(it), Some(now)));
    SECONDS.store(13, Ordering::Relaxed);
    assert!(short.is_cancelled() && !long.is_cancelled() && !parent.is_cancelled());
    parent.cancel();
    assert!(long.is_cancelled());
}
