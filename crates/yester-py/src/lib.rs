//! `yester._core`: the library, as plain handles and functions. The Python modules beside it give
//! them types and documentation, and convert arrays and files.

mod art;
mod backward;
mod errors;
mod films;
mod finding;
mod forward;
mod maps;
mod options;
mod pattern;
mod pictures;
mod proofs;
mod race;
mod rule;
mod work;

#[pyo3::pymodule]
mod _core {
    #[pymodule_export]
    use crate::art::{back_gliders, back_photo, back_qr, back_shimmer, back_surround, dithered};
    #[pymodule_export]
    use crate::backward::{back, census, replay};
    #[pymodule_export]
    use crate::films::{Frames, animate, animation_defaults, history, storyboard, write_video};
    #[pymodule_export]
    use crate::finding::{count_patterns, find, soup, soup_census};
    #[pymodule_export]
    use crate::forward::{
        Universe, behaviour, instruction_set, populations, rule_range, step, step_boards,
    };
    #[pymodule_export]
    use crate::maps::Map;
    #[pymodule_export]
    use crate::options::parse_seed;
    #[pymodule_export]
    use crate::pattern::Pattern;
    #[pymodule_export]
    use crate::pictures::{draw, qr_pattern, text_pattern};
    #[pymodule_export]
    use crate::proofs::{Formula, Proof};
    #[pymodule_export]
    use crate::race::{Race, run_share};
    #[pymodule_export]
    use crate::rule::Rule;

    #[pymodule_export]
    const MAX_STEPS: u64 = yester::Search::MAX_STEPS;
    #[pymodule_export]
    const SMOOTH_FONT_SIZE: u32 = yester::Font::SMOOTH_SIZE;
    #[pymodule_export]
    const USUAL_GLOW: f64 = yester::Style::USUAL_GLOW;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
