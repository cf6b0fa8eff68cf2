//! Stepping forwards, beside Golly's `bgolly`, `gol_engines` and lifelib: `cargo bench --bench speed`.
//!
//! With arguments `-- WORD...` it measures only the workloads whose names have one of them, and the
//! whole of `plane`, `collection` or `boards` if that is one.

mod boards;
#[path = "../common/mod.rs"]
mod common;
mod plane;
#[path = "../common/programs.rs"]
mod programs;
#[path = "../../crates/yester/src/simd.rs"]
mod simd;

use self::common::{Result, arguments, cpu};

fn main() -> Result<()> {
    let words = arguments();
    if let [flag, rest @ ..] = &words[..]
        && flag == plane::CHILD
    {
        return plane::child(rest);
    }
    println!("{}, {}.", cpu(), yester::instruction_set());
    let is_wanted = |part: &str, name: &str| {
        words.is_empty() || words.iter().any(|word| word == part || name.contains(word))
    };
    // A child's peak memory starts at its parent's, so this goes before anything large.
    plane::compare(|name| is_wanted("plane", name))?;
    if is_wanted("collection", "") {
        plane::survey()?;
    }
    boards::compare(|name| is_wanted("boards", name))
}

/// To two digits, or to a whole number.
fn rounded(value: f64) -> String {
    format!("{value:.*}", (1.0 - value.log10().floor()).max(0.0) as usize)
}
