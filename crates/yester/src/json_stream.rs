//! JSON whose large parts are written as they are made.

use std::io::{self, Write};

use serde_json::Value;

/// An object's fields, of which it has at least one, and not yet its closing brace.
pub(crate) fn open_object(out: &mut dyn Write, object: &Value) -> io::Result<()> {
    let text = object.to_string();
    out.write_all(&text.as_bytes()[..text.len() - 1])
}

/// A whole object, with one more field whose value is written by `value`.
#[cfg(feature = "media")]
pub(crate) fn object_with(
    out: &mut dyn Write,
    object: &Value,
    name: &str,
    value: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    open_object(out, object)?;
    write!(out, ",\"{name}\":")?;
    value(out)?;
    out.write_all(b"}")
}

pub(crate) fn list<T>(
    out: &mut dyn Write,
    items: impl IntoIterator<Item = T>,
    mut write: impl FnMut(&mut dyn Write, T) -> io::Result<()>,
) -> io::Result<()> {
    out.write_all(b"[")?;
    for (at, item) in items.into_iter().enumerate() {
        out.write_all(if at > 0 { b"," } else { b"" })?;
        write(out, item)?;
    }
    out.write_all(b"]")
}
