use std::time::Duration;

use yester::{Board, Cancel, Control, Edges, Pattern, Search};

use super::{History, Inquiry, MAX_CHECKPOINTS, Past, Reach, Timeline, Window};

fn soup(edges: Edges, rule: &str) -> Pattern {
    let mut board = Board::new(37, 21, Edges::Dead).unwrap();
    board.fill_random(0.4, 1).unwrap();
    Pattern::from(board).with_edges(edges).unwrap().with_rule(rule.parse().unwrap())
}

fn cells(pattern: &Pattern) -> (bool, Vec<(i64, i64)>) {
    (pattern.background(), pattern.cells().collect())
}

fn extend(history: &History, reach: Reach) -> Past {
    let (time, control) = (Duration::from_secs(600), Control::new().threads(1));
    Inquiry { history, time, seed: 0, control, stop: &Cancel::new() }.run(reach).unwrap()
}

#[test]
fn any_order_of_visits_gives_the_same_generations() {
    let rules = ["B3/S23", "B0123478/S01234678", "B013/S2"];
    for (edges, rule) in [Edges::Wrap, Edges::Open].into_iter().cycle().zip(rules.repeat(2)) {
        let history = History { start: soup(edges, rule), steps: 7 };
        let (mut timeline, control) = (Timeline::new(history.clone()), Control::new());
        for visit in 1..80_i64 {
            let generation = visit.pow(3) % 307 - 7;
            let expected = history.at(generation, &control).unwrap();
            assert_eq!(cells(timeline.at(generation, &control).unwrap()), cells(&expected));
            if visit % 3 != 0 && generation > -7 {
                timeline.keep_head();
            }
        }
        assert_eq!(timeline.checkpoints.len() as u64, MAX_CHECKPOINTS);
        assert!(timeline.at(-8, &control).is_err());
    }
}

#[test]
fn a_cancelled_seek_does_no_harm() {
    let history = History::from(soup(Edges::Open, "B2/S"));
    let (mut timeline, cancel) = (Timeline::new(history.clone()), Cancel::new());
    let give_up = |_| cancel.cancel();
    assert!(
        timeline.at(1 << 30, &Control::new().cancel_on(&cancel).on_progress(&give_up)).is_err()
    );
    let control = Control::new();
    assert_eq!(cells(timeline.at(5, &control).unwrap()), cells(&history.at(5, &control).unwrap()));
}

#[test]
fn a_step_back_keeps_the_history_where_it_can() {
    let mut history = History::from(Pattern::from_text("HI").unwrap());
    for steps in 1..=3 {
        let Past::Found(longer, _) = extend(&history, Reach::Step) else { panic!() };
        let child = longer.at(history.earliest(), &Control::new()).unwrap();
        assert_eq!((longer.steps, cells(&child)), (steps, cells(&history.start)));
        history = *longer;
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
    let Past::Found(longer, message) = extend(&dead_end, Reach::Step) else { panic!() };
    assert_eq!(message, "Found a start 2 generations back, by another path.");
    let present = |history: &History| cells(&history.at(0, &Control::new()).unwrap());
    assert_eq!(present(&longer), present(&dead_end));
}

#[test]
fn the_cells_to_blame_are_those_of_the_pattern() {
    let target = Pattern::from_text("HELLO").unwrap().with_rule("B2/S".parse().unwrap());
    for reach in [Reach::Step, Reach::Deepest] {
        let Past::Impossible(blame, message) = extend(&target.clone().into(), reach) else {
            panic!()
        };
        assert!(message.contains("Garden of Eden") && !blame.cells.is_empty(), "{message}");
        assert!(blame.cells.iter().all(|&(x, y, is_alive)| target.get(x, y) == Some(is_alive)));
    }
}

#[test]
fn a_window_counts_the_cells_under_each_dot() {
    for edges in [Edges::Wrap, Edges::Live, Edges::Open] {
        let pattern = soup(edges, "B3/S23");
        for (position, scale) in [((-3, 5), 1), ((-3, 5), 2), ((8, -16), 8), ((500, 0), 4)] {
            let window = Window { position, width: 9, height: 5, scale };
            let mut counts = [0_u64; 45];
            for (x, y) in pattern.cells() {
                let [x, y] = [x - position.0, y - position.1].map(|it| it.div_euclid(scale as i64));
                if (0..9).contains(&x) && (0..5).contains(&y) {
                    counts[(9 * y + x) as usize] += 1;
                }
            }
            let expected = counts.map(|count| (255 * count / scale.pow(2)) as u8);
            assert_eq!(window.shades(&pattern).unwrap(), expected);
        }
        for (width, scale) in [(0, 1), (9000, 1), (9, 3), (9, 0), (9, 1 << 63)] {
            assert!(Window { position: (0, 0), width, height: 5, scale }.shades(&pattern).is_err());
        }
    }
}
