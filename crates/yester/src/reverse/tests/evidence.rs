use super::{ENOUGH_WORK, found, impossible, pattern};
use crate::reverse::cnf::Extent;
use crate::testing::{rule, soup};
use crate::{Control, Edges, Encoding, Error, Limits, Outcome, Outside, Pattern, Search};

/// Noise under a rule that smooths, which cannot have left it.
fn noise(edges: Edges) -> Pattern {
    let board = Pattern::from(soup(14, 12, Edges::Dead, 0.5, 1));
    board.with_rule(rule("B5678/S45678")).with_edges(edges).unwrap()
}

#[test]
fn a_garden_of_eden_is_told_from_a_lack_of_room() {
    let open = Search::new(&noise(Edges::Open));
    for search in [open.clone(), open.margin(1), Search::new(&noise(Edges::Wrap))] {
        let proof = impossible(&search.steps(3));
        assert!(proof.is_garden_of_eden() && proof.to_string().contains("Garden of Eden"));
    }
    let cramped = impossible(&Search::new(&pattern("[[1]]")).steps(1));
    assert!(!cramped.is_garden_of_eden() && matches!(cramped.limits, Limits::Board { .. }));
}

#[test]
fn a_start_from_elsewhere_is_replayed_within_the_limits() {
    let (upright, flat) =
        (pattern("[[0,1,0],[0,1,0],[0,1,0]]"), pattern("[[0,0,0],[1,1,1],[0,0,0]]"));
    let search = Search::new(&upright);
    assert_eq!(search.replay(&flat, 3).unwrap(), []);
    assert_eq!(search.replay(&flat, 2).unwrap(), [(1, 0), (0, 1), (2, 1), (1, 2)]);
    assert!(search.replay(&flat.clone().with_edges(Edges::Wrap).unwrap(), 1).is_err());
    assert!(search.replay(&pattern("[[1,1,1]]"), 1).is_err());
    assert!(search.max_population(2).replay(&flat, 1).is_err());
}

#[test]
fn the_blamed_part_is_impossible_and_each_of_its_cells_is_needed() {
    let target = noise(Edges::Open);
    let part = impossible(&Search::new(&target).steps(1)).blame().unwrap();
    let alone = |part: &Pattern| Search::new(part).steps(1).outside(Outside::Any);
    impossible(&alone(&part));
    let cells: Vec<_> = part.frame.cells().filter(|&(x, y)| part.get(x, y).is_some()).collect();
    assert!((1..40).contains(&cells.len()));
    for (x, y) in cells {
        assert_eq!(part.get(x, y), target.get(x, y));
        let mut less = part.clone();
        less.undecided.set(x, y, true);
        less.cells.grid_mut().unwrap().set(x, y, false);
        found(&alone(&less));
    }
}

#[test]
fn on_a_board_the_blame_keeps_the_board() {
    // No cell at the end of a single row has two neighbours.
    let part = impossible(&Search::new(&pattern("[[0,0,1,0,0,1]]")).steps(1)).blame().unwrap();
    assert_eq!((part.width(), part.edges()), (6, Edges::Dead));
    assert!(part.to_rle().unwrap().ends_with("5?o!\n"), "{part:?}");
}

#[test]
#[cfg_attr(target_family = "wasm", ignore = "it is slow there")]
fn a_target_too_large_for_one_formula_is_refuted_by_a_part_of_it() {
    let far = noise(Edges::Open).cells().map(|(x, y)| (x + 100, y + 70)).collect::<Vec<_>>();
    let target = Pattern::from_cells(far.into_iter().chain([(0, 0)])).unwrap();
    let search = Search::new(&target.with_rule(rule("B5678/S45678"))).steps(2).work(ENOUGH_WORK);
    let control = Control::new().threads(1).memory(64 << 20);
    let whole = search.clone().encoding(Encoding::Direct).run_with(&control);
    assert!(matches!(whole, Err(Error::TooLarge(_))), "{whole:?}");
    let Outcome::Impossible(proof) = search.run_with(&control).unwrap() else { panic!("no proof") };
    assert!(proof.is_garden_of_eden());
    assert!(matches!(proof.formula().unwrap().extent, Extent::Cone(part) if part.width < 32));
    assert!(proof.blame().unwrap().width() < 32);
}

#[test]
fn many_threads_leave_room_for_a_proof() {
    let search = Search::new(&noise(Edges::Open).centred(39, 39, Edges::Dead).unwrap()).steps(1);
    let outcome = search.run_with(&Control::new().threads(32)).unwrap();
    assert!(matches!(outcome, Outcome::Impossible(_)));
}
