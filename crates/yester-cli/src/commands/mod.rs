//! The subcommands that run to an end. Each has its `Args` and a `main`. `search` is what two share.

pub(crate) mod back;
pub(crate) mod census;
pub(crate) mod completions;
pub(crate) mod find;
pub(crate) mod info;
pub(crate) mod man;
pub(crate) mod map;
pub(crate) mod run;
mod search;
