use fearless_simd::Level;
use proptest::prelude::*;

use super::{BORDER, BeamSettings, Cell, Costs, Filler, MISMATCH, Orientation, Table, Window};
use crate::board::Rect;
use crate::testing::{any_rule, cases, soup};
use crate::{Board, Edges, Rule};

/// The cells of `parent`, free but for the border, and bound to become its child.
fn planted(parent: &Board, rule: &Rule, orientation: Orientation, size: (i64, i64)) -> Window {
    let (child, whole) = (parent.reference_step(rule), Rect::new(0, 0, size.0, size.1));
    let cell = |(column, row)| {
        let (x, y) = orientation.place(column, row, size.0, size.1);
        let is_free = whole.grown(-(BORDER as i64)).contains(column, row);
        let fixed = (!is_free).then(|| parent.get(x, y));
        Cell { fixed, wanted: Some(child.get(x, y)), bias: 0 }
    };
    Window {
        width: size.0 as usize,
        height: size.1 as usize,
        cells: whole.cells().map(cell).collect(),
    }
}

/// Worked out on the plane, apart from the tables.
fn cost(window: &Window, cells: &[bool], costs: &Costs, orientation: Orientation) -> i32 {
    let (width, height) = (window.width as i64, window.height as i64);
    let whole = Rect::new(0, 0, width, height);
    let mut plane = [[false; 32]; 32];
    for ((x, y), &alive) in whole.cells().zip(cells) {
        let (x, y) = orientation.place(x, y, width, height);
        plane[y as usize][x as usize] = alive;
    }
    let block = |(column, row): (i64, i64)| {
        let (x, y) = orientation.place(column, row, width, height);
        let (_, cost, next) =
            costs.along(x..x + 1, y, |x, y| plane[y as usize][x as usize]).next().unwrap();
        cost + MISMATCH
            * i32::from(window.cell(column as usize, row as usize).wanted == Some(!next))
    };
    whole.grown(-1).cells().map(block).sum()
}

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn a_wide_beam_finds_the_cheapest_filling(
        rule in any_rule(1..=1),
        prior in prop::collection::vec(0..60, 512),
        orientation in 0..8_usize,
        seed: u64,
    ) {
        let (costs, orientation) =
            (Costs::from_prior(prior.try_into().unwrap(), &rule), Orientation(orientation));
        let window = planted(&soup(8, 8, Edges::Dead, 0.4, seed), &rule, orientation, (7, 7));
        let filling = |mut bits: u32| -> Vec<bool> {
            let mut next = || (bits % 2 == 1, bits /= 2).0;
            window.cells.iter().map(|cell| cell.fixed.unwrap_or_else(&mut next)).collect()
        };
        let least = (0..512).map(|bits| cost(&window, &filling(bits), &costs, orientation)).min();
        let settings = BeamSettings { sweeps: 3, beam: 512 };
        let found = fill(crate::simd::level(), &window, costs.table(orientation), settings);
        prop_assert_eq!(Some(cost(&window, &found, &costs, orientation)), least);
    }

    #[test]
    fn the_next_best_fillings_come_in_order_and_cost_what_they_say(seed: u64, orientation in 0..8_usize) {
        let (costs, orientation) = (Costs::new(&Rule::LIFE, false, true).unwrap(), Orientation(orientation));
        let window = planted(&soup(18, 18, Edges::Dead, 0.1, seed), &Rule::LIFE, orientation, (14, 18));
        let (mut filler, settings) = (Filler::default(), BeamSettings { sweeps: 3, beam: 100 });
        let (level, table) = (crate::simd::level(), costs.table(orientation));
        filler.propagate(level, &window, table, settings);
        let best = filler.search(level, &window, table, settings, true);
        let others = filler.next_best(40, 1500);
        prop_assert!(others.len() > 10 && others.is_sorted_by_key(|other| other.0));
        let mut seen = std::collections::HashSet::from([best.clone()]);
        for (more, changes) in others {
            let mut cells = best.clone();
            changes.iter().for_each(|&at| cells[at] ^= true);
            let [old, new] = [&best, &cells].map(|it| cost(&window, it, &costs, orientation));
            prop_assert_eq!(i64::from(new - old), more);
            prop_assert!(changes.iter().all(|&at| window.cells[at].fixed.is_none()) && seen.insert(cells));
        }
    }
}

#[test]
fn every_instruction_set_finds_a_natural_parent_in_the_widest_window() {
    let (costs, orientation) = (Costs::new(&Rule::LIFE, false, true).unwrap(), Orientation(5));
    let mut parent = soup(30, 30, Edges::Wrap, 0.3, 1);
    parent.step(&Rule::LIFE, 40);
    let window = planted(&parent, &Rule::LIFE, orientation, (30, 20));
    let fill = |level| {
        let settings = BeamSettings { sweeps: 7, beam: 1000 };
        fill(level, &window, costs.table(orientation), settings)
    };
    let cells = fill(crate::simd::level());
    assert_eq!(cells, fill(Level::baseline()));

    let places = Rect::new(0, 0, 30, 20).cells().map(|(x, y)| orientation.place(x, y, 30, 20));
    let truth: Vec<_> = places.map(|(x, y)| parent.get(x, y)).collect();
    assert!(
        cost(&window, &cells, &costs, orientation) <= cost(&window, &truth, &costs, orientation)
    );
}

fn fill(level: Level, window: &Window, table: &Table, settings: BeamSettings) -> Vec<bool> {
    let mut filler = Filler::default();
    filler.propagate(level, window, table, settings);
    filler.search(level, window, table, settings, false)
}
