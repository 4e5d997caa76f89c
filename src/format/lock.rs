//! A file that one process at a time may rewrite: the save of a game in play.
//!
//! The lock is the system's, on the file itself, so it ends with the process. A write renames a new
//! file over the old one. The new file is locked before that, so the name is never unlocked.

use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::destination::{Destination, FileId};
use super::interrupt::Hold;
use super::output::{open_old, replace, write_beside, write_error, write_whole};
use crate::error::Result;

pub(crate) struct LockedFile {
    /// As the user gave it.
    path: PathBuf,
    /// The path without links, and the open file that holds the lock. A device has neither.
    locked: Option<(PathBuf, File)>,
}

impl LockedFile {
    /// Locks an ordinary file that exists.
    pub fn open(path: &Path) -> Result<Self> {
        let open = || {
            let file = open_and_lock(path)?.ok_or(ErrorKind::NotFound)?;
            Ok(Self { path: path.to_owned(), locked: Some((path.canonicalize()?, file)) })
        };
        open().map_err(|error| write_error(path, error))
    }

    /// Writes and locks a new file, or gives `None` if there is a file already.
    pub fn create(path: &Path, bytes: &[u8]) -> Result<Option<Self>> {
        let target = match Destination::of(path) {
            Destination::Path(target) if FileId::of(path).is_some() => target,
            _ => {
                write_whole(path, bytes)?;
                return Ok(Some(Self { path: path.to_owned(), locked: None }));
            }
        };
        let create = || {
            let _hold = Hold::for_file();
            if open_old(path)?.is_some() {
                return Ok(None);
            }
            let new = write_beside(&target, bytes, None)?;
            try_lock(new.as_file());
            match new.persist_noclobber(&target) {
                Ok(file) => Ok(Some(Self { path: path.to_owned(), locked: Some((target, file)) })),
                Err(failure) if failure.error.kind() == ErrorKind::AlreadyExists => Ok(None),
                Err(failure) => Err(failure.error),
            }
        };
        create().map_err(|error| write_error(path, error))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Replaces the content, and keeps the lock.
    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let Some((target, file)) = &mut self.locked else { return write_whole(&self.path, bytes) };
        let mut write = || {
            // If another program has replaced the file, another game may hold the new one.
            if !is_at(file, target)?
                && let Some(current) = open_and_lock(target)?
            {
                *file = current;
            }
            if let Some(new) = replace(open_old(target)?, target, bytes, |new| _ = try_lock(new))? {
                *file = new;
            }
            Ok(())
        };
        write().map_err(|error| write_error(&self.path, error))
    }
}

/// As [`write_whole`], but the save of a game in play is refused.
pub(crate) fn write_unless_locked(path: &Path, bytes: &[u8]) -> Result<()> {
    let lock = path.is_file().then(|| open_and_lock(path)).transpose();
    let _lock = lock.map_err(|error| write_error(path, error))?;
    write_whole(path, bytes)
}

fn open_and_lock(path: &Path) -> io::Result<Option<File>> {
    while let Some(file) = open_old(path)? {
        if !try_lock(&file) {
            return Err(io::Error::other("it is locked, as another game is in play in it"));
        }
        // The last holder may have replaced the file since it was opened.
        if is_at(&file, path)? {
            return Ok(Some(file));
        }
    }
    Ok(None)
}

/// False if the lock is taken. A file system that has no locks must not stop a game. On Windows a
/// lock would keep readers out too, so none is used there.
fn try_lock(file: &File) -> bool {
    cfg!(windows) || !matches!(file.try_lock(), Err(TryLockError::WouldBlock))
}

fn is_at(file: &File, path: &Path) -> io::Result<bool> {
    Ok(FileId::of(path) == Some(FileId::existing(path, &file.metadata()?)))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_locked_file_refuses_other_writers_until_it_is_dropped() {
        let folder = tempfile::tempdir().unwrap();
        let path = &folder.path().join("game.json");
        let mut first = LockedFile::create(path, b"1").unwrap().unwrap();
        first.write(b"2").unwrap();
        assert!(LockedFile::create(path, b"x").unwrap().is_none());
        assert!(LockedFile::open(path).is_err());
        assert!(write_unless_locked(path, b"x").is_err());
        assert_eq!(std::fs::read(path).unwrap(), b"2");

        std::fs::remove_file(path).unwrap();
        let second = LockedFile::create(path, b"3").unwrap().unwrap();
        assert!(first.write(b"x").is_err());
        assert_eq!(std::fs::read(path).unwrap(), b"3");
        drop(second);
        write_unless_locked(path, b"4").unwrap();
        assert_eq!(std::fs::read(path).unwrap(), b"4");
    }
}
