//! Groups of options that several subcommands share, with what they do, and the values they take.

pub(crate) mod engine;
pub(crate) mod film;
pub(crate) mod input;
pub(crate) mod look;
pub(crate) mod output;
pub(crate) mod source;
pub(crate) mod values;
