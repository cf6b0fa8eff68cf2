use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use proptest::prelude::*;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;

use super::level::Level;
use super::pacing::LevelBudget;
use super::{Domain, Layer, Made, Meter, ParentFinder, Task, finder};
use crate::reverse::memory::Memory;
use crate::reverse::problem::Problem;
use crate::testing::{cases, rule, soup};
use crate::{Cancel, Edges, Outside, Pattern};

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

proptest! {
    #![proptest_config(cases(12))]

    #[test]
    fn every_patch_means_a_true_history_though_tasks_overtake_each_other(
        text in prop::sample::select(vec!["Life", "HighLife", "B2/S34H", "B0135/S012"]),
        edges in prop::sample::select(vec![Edges::Open, Edges::Wrap, Edges::Dead, Edges::Live]),
        width in 6..40_usize,
        seed: u64,
    ) {
        let start = Pattern::from(soup(width, 9, Edges::Dead, 0.4, seed)).with_rule(rule(text));
        let mut target = start.with_edges(edges).unwrap();
        target.step(6).unwrap();
        let problem = Problem::new(&target, None, Outside::Dead, Default::default()).unwrap();
        let domain = Arc::new(Domain::new(&Arc::new(problem), 9, false, Memory::FULL).unwrap());
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut finder = finder(&domain, random.clone(), 0, &Cancel::new(), &Meter::default()).unwrap();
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
