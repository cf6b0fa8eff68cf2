//! Reading a value by the name that it prints as.

use std::fmt::Display;

use crate::{Error, Result};

/// `kinds` is what the values are called, in the plural.
pub(crate) fn find<T: Copy + Display>(all: &[T], kinds: &str, name: &str) -> Result<T> {
    all.iter().copied().find(|it| it.to_string().eq_ignore_ascii_case(name)).ok_or_else(|| {
        let names: Vec<_> = all.iter().map(T::to_string).collect();
        Error::Invalid(format!("the {kinds} are {}; there is no {name:?}", names.join(", ")))
    })
}
