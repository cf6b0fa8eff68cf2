//! The library as WebAssembly. Options and answers cross as JSON, and `js` gives them types.
//!
//! It is linked into each of the two `modules`.

#![allow(missing_docs, unreachable_pub, reason = "`js` is the public face, and documents it")]

mod film;
mod host;
mod map;
mod pattern;
mod search;
mod studio;

pub use studio::Studio;
