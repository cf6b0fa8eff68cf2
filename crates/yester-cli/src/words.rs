//! Phrases that several subcommands use.

use yester::GaveUp;

/// `1 cell`, `2 cells`.
pub(crate) fn counted(count: impl Into<u128>, thing: &str) -> String {
    let count = count.into();
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// Why a search gave up, and how far it came.
pub(crate) fn excuse(why: &GaveUp) -> String {
    match why.reached {
        0 => why.to_string(),
        steps => {
            format!("{why}; the deepest start found was {} back", counted(steps, "generation"))
        }
    }
}
