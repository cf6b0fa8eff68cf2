//! Files that are written whole or not at all.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

use crate::failure::{Context, Failure, Result};
use crate::interrupt;

/// A new file beside its destination, which is removed unless it is committed.
pub(crate) struct Staged {
    file: NamedTempFile,
    destination: PathBuf,
}

impl Staged {
    pub(crate) fn new(path: &Path) -> io::Result<Self> {
        let destination = follow_links(path)?;
        let existing = fs::metadata(&destination).ok();
        if let Some(existing) = &existing {
            if !existing.is_file() {
                return Err(io::Error::other("this is not an ordinary file"));
            }
            // A rename would replace even a file that the user may not write.
            File::options().append(true).open(&destination)?;
        }
        let folder = destination.parent().unwrap_or(Path::new(""));
        let mut state = interrupt::state();
        // Unlike the crate's own files, this one gets the permissions of any new file.
        let file = tempfile::Builder::new()
            .prefix(".yester-")
            .make_in(folder, |path| File::create_new(path))?;
        state.temporary.push(file.path().to_owned());
        if let Some(existing) = existing {
            file.as_file().set_permissions(existing.permissions())?;
        }
        Ok(Self { file, destination })
    }

    pub(crate) fn file(&self) -> &File {
        self.file.as_file()
    }

    /// For another program to write to.
    pub(crate) fn path(&self) -> &Path {
        self.file.path()
    }

    /// Closes the file, of which there may be more than can be open at once.
    pub(crate) fn close(self) -> io::Result<Written> {
        self.file().sync_all()?;
        Ok(Written { path: self.file.into_temp_path(), destination: self.destination })
    }
}

/// A staged file that is complete.
pub(crate) struct Written {
    path: TempPath,
    destination: PathBuf,
}

/// Stages a file for `path`, and has `write` fill it.
pub(crate) fn stage(path: &Path, write: impl FnOnce(&Staged) -> Result<()>) -> Result<Written> {
    let staged = Staged::new(path).about(path.display())?;
    write(&staged).about(path.display())?;
    staged.close().about(path.display())
}

/// Fails if one output would replace another.
pub(crate) fn require_distinct<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
    let mut seen = HashSet::new();
    match paths.into_iter().find(|path| !seen.insert(std::path::absolute(path).ok())) {
        Some(path) => {
            Err(Failure::bad_input("two outputs name the same file")).about(path.display())
        }
        None => Ok(()),
    }
}

/// In lower case.
pub(crate) fn extension(path: &Path) -> Option<String> {
    path.extension()?.to_str().map(str::to_ascii_lowercase)
}

/// The file that `path` leads to, which need not exist.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..40 {
        match fs::read_link(&path) {
            Ok(target) => path.set_file_name(target),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("too many symbolic links"))
}

/// Puts every file in place, with no Ctrl-C between them.
pub(crate) fn commit(files: Vec<Written>) -> Result<()> {
    let _uninterrupted = interrupt::state();
    files.into_iter().try_for_each(|Written { path, destination }| {
        path.persist(&destination).map_err(|refusal| refusal.error).about(destination.display())
    })
}
