//! What crosses to and from C: errors, text and buffers.
//!
//! # Safety
//!
//! Every `unsafe` function in this crate has one contract. Each raw pointer is null, or is to text that
//! ends in a zero, or to as many items as its caller says. They do not overlap, and nothing else changes
//! them during the call.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};

use yester::Error;

/// How a call went. A later version may have more.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum YesterStatus {
    /// It succeeded.
    Ok = 0,
    /// A pointer is null.
    Null = 1,
    /// A buffer has too little room.
    ShortBuffer = 2,
    /// The arguments make no sense, alone or together.
    Invalid = 3,
    /// A rule or a mask is malformed.
    Parse = 4,
    /// The work is past a limit, or the memory.
    TooLarge = 5,
    /// A fault in yester. Free the objects that the call was given.
    Internal = 6,
}

pub(crate) struct Failure(YesterStatus, String);

pub(crate) type Result<T> = std::result::Result<T, Failure>;

thread_local! {
    static MESSAGE: RefCell<CString> = RefCell::default();
}

impl<E: Into<Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        let error = error.into();
        let status = match error {
            Error::Parse(_) => YesterStatus::Parse,
            Error::TooLarge(_) | Error::OutOfMemory { .. } => YesterStatus::TooLarge,
            Error::Internal(_) => YesterStatus::Internal,
            _ => YesterStatus::Invalid,
        };
        Self(status, error.to_string())
    }
}

/// Why the last call that failed on this thread did so. The text lasts until the next one fails.
#[unsafe(no_mangle)]
pub extern "C" fn yester_error_message() -> *const c_char {
    MESSAGE.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// The library's version, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn yester_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Does a call's work, and turns its failure or its panic into a status.
pub(crate) fn guard(work: impl FnOnce() -> Result<()>) -> YesterStatus {
    let outcome = catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
        Err(Error::Internal(text.into()).into())
    });
    let Err(Failure(status, message)) = outcome else { return YesterStatus::Ok };
    // A thread that is ending has no place for it.
    MESSAGE.try_with(|kept| kept.replace(c_text(&message))).ok();
    status
}

/// As [`guard`], for work with a result. It is not begun if there is no place for that.
pub(crate) fn give<T>(
    out: Option<&mut MaybeUninit<T>>,
    work: impl FnOnce() -> Result<T>,
) -> YesterStatus {
    guard(|| {
        given(out, "the place for the result")?.write(work()?);
        Ok(())
    })
}

pub(crate) fn given<T>(value: Option<T>, name: &str) -> Result<T> {
    value.ok_or_else(|| Failure(YesterStatus::Null, format!("{name} is null")))
}

pub(crate) fn invalid(message: impl Into<String>) -> Failure {
    Failure(YesterStatus::Invalid, message.into())
}

pub(crate) fn c_text(text: &str) -> CString {
    CString::new(text.replace('\0', " ")).unwrap_or_default()
}

pub(crate) unsafe fn text<'a>(text: *const c_char, name: &str) -> Result<&'a str> {
    given((!text.is_null()).then_some(()), name)?;
    // SAFETY: it is not null, so by the contract it ends in a zero.
    unsafe { CStr::from_ptr(text) }.to_str().map_err(|_| invalid(format!("{name} is not UTF-8")))
}

/// Fails unless a buffer that has `room` can take `needed` items. With none needed it may be null.
fn check<T>(buffer: *const T, room: usize, needed: usize) -> Result<()> {
    given((needed == 0 || !buffer.is_null()).then_some(()), "the buffer")?;
    if room < needed {
        let message = format!("the buffer has room for {room} items, and {needed} are needed");
        return Err(Failure(YesterStatus::ShortBuffer, message));
    }
    Ok(())
}

/// The first `needed` cells of a buffer. At least one is needed.
pub(crate) unsafe fn cells<'a>(cells: *const u8, room: usize, needed: usize) -> Result<&'a [u8]> {
    check(cells, room, needed.max(1))?;
    // SAFETY: it is not null, and by the contract it has `room` cells.
    Ok(unsafe { std::slice::from_raw_parts(cells, needed) })
}

/// The same, to be changed. With `is_new` they are cleared first, since they may have no values yet.
pub(crate) unsafe fn cells_mut<'a>(
    cells: *mut u8,
    (room, needed): (usize, usize),
    is_new: bool,
) -> Result<&'a mut [u8]> {
    check(cells, room, needed.max(1))?;
    // SAFETY: as for `cells`. The contract makes this the only reference to them.
    unsafe {
        cells.write_bytes(0, if is_new { needed } else { 0 });
        Ok(std::slice::from_raw_parts_mut(cells, needed))
    }
}

/// Writes `count` items to a buffer, or none.
pub(crate) unsafe fn fill<T>(
    (buffer, room): (*mut T, usize),
    count: usize,
    items: impl IntoIterator<Item = T>,
) -> Result<()> {
    check(buffer, room, count)?;
    for (at, item) in items.into_iter().take(count).enumerate() {
        // SAFETY: it is not null, and by the contract it has room for `at`.
        unsafe { buffer.add(at).write(item) };
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status_and_a_message() {
        assert_eq!(guard(|| panic!("out of {}", "step")), YesterStatus::Internal);
        let message = MESSAGE.with_borrow(|it| it.to_string_lossy().into_owned());
        assert!(message.starts_with("out of step; this is a fault in yester"), "{message}");
    }

    /// `UPDATE_API=1` writes it again. Declarations may be added, and none may change.
    #[test]
    fn the_header_is_up_to_date() {
        let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
        let config = cbindgen::Config::from_file(folder.join("cbindgen.toml")).unwrap();
        let source =
            cbindgen::Builder::new().with_config(config).with_src(folder.join("src/lib.rs"));
        let (path, mut header) = (folder.join("include/yester.h"), Vec::new());
        source.generate().unwrap().write(&mut header);
        if std::env::var_os("UPDATE_API").is_some() {
            std::fs::write(&path, &header).unwrap();
        }
        assert!(std::fs::read(path).unwrap() == header, "run this test with UPDATE_API=1");
    }
}
