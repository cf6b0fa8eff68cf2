//! Generators that the tests of every folder share.

use std::ops::RangeInclusive;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::{Board, Edges, Neighbourhood, Pattern, Rule};

pub(crate) const BOUNDED: [Edges; 3] = [Edges::Dead, Edges::Live, Edges::Wrap];

pub(crate) const GLIDER: &str = "bo$2bo$3o!";
pub(crate) const ACORN: &str = "bo$3bo$2o2b3o!";
/// The word, in the built-in font.
#[cfg(feature = "search")]
pub(crate) const HI: &str = "o3bob3o$o3bo2bo$o3bo2bo$5o2bo$o3bo2bo$o3bo2bo$o3bob3o!";
/// Gosper's.
pub(crate) const GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$\
                              2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

pub(crate) fn pattern(text: &str) -> Pattern {
    text.parse().unwrap()
}

pub(crate) fn cells(pattern: &Pattern) -> Vec<(i64, i64)> {
    pattern.cells().collect()
}

/// A number that stands for the cells, and where they lie.
pub(crate) fn fingerprint(pattern: &Pattern) -> u32 {
    let mut crc = flate2::Crc::new();
    pattern.cells().flat_map(|(x, y)| [x, y]).for_each(|at| crc.update(&at.to_le_bytes()));
    crc.sum()
}

/// A clock that gains a second each time that it is read, by any test.
#[cfg(feature = "search")]
pub(crate) fn ticking() -> std::time::Duration {
    use std::sync::atomic::{AtomicU64, Ordering};
    static SECONDS: AtomicU64 = AtomicU64::new(0);
    std::time::Duration::from_secs(SECONDS.fetch_add(1, Ordering::Relaxed))
}

/// Advances a search to its end, so much work at a time.
#[cfg(any(feature = "search", feature = "media"))]
pub(crate) fn finished<S: crate::Resumable>(mut state: S, slice: u64) -> S::Outcome {
    while !state.is_finished() {
        state.advance(slice).unwrap();
    }
    state.best().unwrap()
}

/// `fresh`, once it has merged what `old` would write to a file.
#[cfg(any(feature = "search", feature = "media"))]
pub(crate) fn resumed<S: crate::Resumable>(old: &S, mut fresh: S) -> S {
    let bytes = old.checkpoint().unwrap().to_bytes();
    fresh.merge(&crate::Checkpoint::read(&bytes).unwrap()).unwrap();
    fresh
}

pub(crate) fn cases(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub(crate) fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

pub(crate) fn soup(width: usize, height: usize, edges: Edges, density: f64, seed: u64) -> Board {
    let mut board = Board::new(width, height, edges).unwrap();
    board.fill_random(density, seed).unwrap();
    board
}

/// Any rule, birth on 0 included.
pub(crate) fn any_rule(radius: RangeInclusive<u32>) -> BoxedStrategy<Rule> {
    match radius.contains(&1) {
        true => prop_oneof![2 * radius.end() => any_totalistic(radius), 1 => any_table()].boxed(),
        false => any_totalistic(radius).boxed(),
    }
}

fn any_totalistic(radius: RangeInclusive<u32>) -> impl Strategy<Value = Rule> {
    let shape = prop_oneof![select(&Neighbourhood::ALL[..4]), select(&Neighbourhood::ALL[..])];
    (shape, radius).prop_flat_map(|(shape, radius)| {
        let max = shape.size(radius);
        let scattered = prop::collection::vec(0..=max, 0..=max as usize);
        let run = (0..=max, 0..=max).prop_map(|(a, b)| (a.min(b)..=a.max(b)).collect::<Vec<_>>());
        let counts = prop_oneof![scattered, run];
        (counts.clone(), counts)
            .prop_map(move |(birth, survival)| Rule::new(shape, radius, birth, survival).unwrap())
    })
}

/// A random table over some of the block, or Hensel's letters.
fn any_table() -> impl Strategy<Value = Rule> {
    let read = select(&[0o777_usize, 0o777, 0o777, 0o272, 0o673, 0o376][..]);
    let table =
        (prop::collection::vec(prop::bool::weighted(0.3), 512), read).prop_map(|(next, read)| {
            Rule::from_fn(|block| {
                next[block.as_flattened().iter().fold(0, |it, &alive| 2 * it + usize::from(alive))
                    & read]
            })
        });
    let side = "0?(1[ce])?(2-?[aceikn]{0,3})?(3-?[aijnqry]{0,3})?(4-?[acjtwz]{1,3})?(5-?[ky])?(6[ei])?7?8?";
    prop_oneof![
        table,
        (side, side).prop_map(|(birth, survival)| rule(&format!("B{birth}/S{survival}")))
    ]
}

pub(crate) fn any_board(
    widths: impl Strategy<Value = usize>,
    heights: impl Strategy<Value = usize>,
) -> impl Strategy<Value = Board> {
    (widths, heights, select(&BOUNDED[..]), 0.05..0.95, any::<u64>())
        .prop_map(|(width, height, edges, density, seed)| soup(width, height, edges, density, seed))
}

/// WebAssembly has no standard error, so `.ci/wasm-runner.mjs` prints a failed test's message.
#[cfg(target_family = "wasm")]
#[allow(unsafe_code)]
mod wasm {
    // SAFETY: the runner defines this function, and it only reads those bytes.
    #[link(wasm_import_module = "runner")]
    unsafe extern "C" {
        safe fn print(text: *const u8, length: usize);
    }

    // SAFETY: nothing else has this name.
    #[unsafe(no_mangle)]
    extern "C" fn print_panics() {
        std::panic::set_hook(Box::new(|panic| {
            let text = panic.to_string();
            print(text.as_ptr(), text.len());
        }));
    }

    #[test]
    fn it_has_vector_instructions() {
        assert_eq!(crate::instruction_set(), "SIMD128");
    }
}
