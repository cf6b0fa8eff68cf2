//! The library as WebAssembly. Options and answers cross as JSON, and `js` gives them types.
//!
//! It is built twice. Unifont, font files and QR codes are as large as all the rest, and are seldom
//! needed, so only the module with the feature `full` has them.

#![allow(missing_docs, unreachable_pub, reason = "`js` is the public face, and documents it")]

mod film;
mod host;
mod map;
mod pattern;
mod search;
mod studio;
