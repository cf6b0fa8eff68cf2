//! The library for C. `include/yester.h` is generated from these comments and signatures.
//!
//! A pointer to one object is an `Option` of a reference or a `Box`, which has the same layout. Only
//! text and buffers are raw pointers, and only [`boundary`] reads or writes through them.

#![allow(unsafe_code, reason = "C calls by unmangled names, and with raw pointers")]
#![allow(unreachable_pub, reason = "cbindgen exports only what is `pub`")]
#![allow(clippy::missing_safety_doc, reason = "`boundary` has the one contract of them all")]

mod board;
mod boundary;
mod map;
mod recipe;
mod rule;
mod search;
