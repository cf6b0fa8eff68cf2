use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use proptest::prelude::*;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;

use super::level::{Change, Level};
use super::pacing::LevelBudget;
use super::{Domain, Layer, Made, Meter, ParentFinder, Task, finder};
use crate::reverse::memory::Memory;
use crate::reverse::problem::Problem;
use crate::testing::{cases, rule, soup};
use crate::{Cancel, Edges, Outside, Pattern};

const GOAL: u64 = 3;

fn perform(finder: &mut dyn ParentFinder, task: &Task) -> Made {
    let mut task = finder.perform(task, &|_| true);
    loop {
        if let Poll::Ready(made) = task.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return made.unwrap();
        }
    }
}

/// Where a layer fails to become its child, by the rule itself.
fn mismatches(domain: &Domain, layer: &Layer) -> Vec<(i64, i64)> {
    let rect = match domain.edges() {
        Edges::Open => domain.extent(layer.child()).union(layer.cells.bounds()).grown(1),
        _ => domain.frame(),
    };
    let next = |x, y| {
        domain.problem.target.rule.next_state(|dx, dy| domain.is_alive(layer, x + dx, y + dy))
    };
    let is_wrong = |&(x, y): &(i64, i64)| domain.wanted(layer.child(), x, y) == Some(!next(x, y));
    let mut wrong: Vec<_> = rect.cells().filter(is_wrong).collect();
    wrong.sort_unstable();
    wrong
}

/// A planted target's domain, and a finder for it.
fn planted(
    text: &str,
    edges: Edges,
    (width, height): (usize, usize),
    steps: u64,
    seed: u64,
) -> (Arc<Domain>, Box<dyn ParentFinder>) {
    let start = Pattern::from(soup(width, height, Edges::Dead, 0.4, seed)).with_rule(rule(text));
    let mut target = start.with_edges(edges).unwrap();
    target.step(steps).unwrap();
    let problem = Problem::new(&target, None, Outside::Dead, Default::default()).unwrap();
    let domain = Arc::new(Domain::new(&Arc::new(problem), GOAL, false, Memory::FULL).unwrap());
    let random = ChaCha8Rng::seed_from_u64(seed);
    let finder = finder(&domain, random, 0, &Cancel::new(), &Meter::default()).unwrap();
    (domain, finder)
}

#[test]
fn annealing_a_parent_with_its_child_gives_true_histories_at_every_kind_of_edge() {
    for (text, edges, size) in [
        ("M,2/6-11/8-11", Edges::Open, (7, 7)),
        ("M,2/6-11/8-11", Edges::Wrap, (9, 3)),
        ("H,2/5-9/6-8", Edges::Dead, (8, 7)),
        ("V,2/3-6/4-5", Edges::Live, (6, 5)),
    ] {
        let (domain, mut finder) = planted(text, edges, size, 3, 1);
        let mut layer = Arc::new(Layer::target());
        for depth in 1..=2 {
            let task = Task {
                layer,
                change: Change::Extend,
                persistence: 1,
                is_thorough: true,
                serial: 0,
            };
            let parent = (0..8).find_map(|_| match perform(&mut *finder, &task) {
                Made::Layer(parent) => parent,
                Made::Diffs(_) => unreachable!(),
            });
            layer =
                Arc::new(parent.unwrap_or_else(|| panic!("{text}, {edges} edges, {depth} back")));
            let start = domain.pattern(&layer).unwrap();
            assert!(domain.problem.is_answered_by(&start, depth).unwrap(), "{text}, {edges} edges");
        }
    }
}

#[test]
fn diffs_go_on_from_a_child_with_mismatches_and_give_near_misses_at_the_goal() {
    // Noise of this size has no parent.
    let (domain, mut finder) = planted("Life", Edges::Wrap, (30, 30), 0, 1);
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut children = vec![Arc::new(Layer::target())].into();
    for depth in 1..=GOAL {
        let budget = LevelBudget::Tasks { effort: 6.0, first: None, done: 0 };
        let (mut level, mut near) =
            (Level::new(depth, children, budget, &domain, true), Vec::new());
        while let Some(task) = level.task(&mut random) {
            let made = perform(&mut *finder, &task);
            near.extend(made.near_misses(&task, &domain));
            level.finish(&task, made, 0);
        }
        children = level.members();
        assert_eq!(near.is_empty(), depth < GOAL);
        assert!(!children.best().is_exact());
        for layer in near.iter().chain([children.best()]) {
            let mut noted = layer.mismatches.clone();
            noted.sort_unstable();
            assert_eq!((layer.depth, noted), (depth, mismatches(&domain, layer)));
        }
    }
}

proptest! {
    #![proptest_config(cases(12))]

    #[test]
    fn every_diff_means_a_true_history_though_tasks_overtake_each_other(
        text in prop::sample::select(vec!["Life", "HighLife", "B2/S34H", "B0135/S012"]),
        edges in prop::sample::select(vec![Edges::Open, Edges::Wrap, Edges::Dead, Edges::Live]),
        width in 6..40_usize,
        seed: u64,
    ) {
        let (domain, mut finder) = planted(text, edges, (width, 9), 6, seed);
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut children = vec![Arc::new(Layer::target())].into();
        for serial in 0..3 {
            let budget = LevelBudget::Tasks { effort: 12.0, first: None, done: 0 };
            let mut level = Level::new(serial, children, budget, &domain, true);
            while let Some(first) = level.task(&mut random) {
                for task in level.task(&mut random).into_iter().chain([first]) {
                    level.finish(&task, perform(&mut *finder, &task), 0);
                }
            }
            children = level.members();
            for member in children.layers(&domain) {
                let mut noted = member.mismatches.clone();
                noted.sort_unstable();
                prop_assert_eq!(noted, mismatches(&domain, &member));
                if edges == Edges::Wrap || edges == Edges::Open {
                    prop_assert_eq!(member.cost, finder.cost(&member));
                }
                for later in &member.child().history()[1..] {
                    prop_assert_eq!(mismatches(&domain, later), []);
                }
            }
            if !children.best().is_exact() {
                break;
            }
        }
    }
}
