//! Reading a small file, and writing one whole or not at all.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use crate::error::{Error, Result};
use crate::packet::Geometry;

/// For claims, geometries, words and certificates, which are read at once.
const MAX_BYTES: u64 = 64 << 20;

/// The text of a file, or of standard input for `-`, without a byte-order mark.
pub(crate) fn read_text(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    let read = match path == Path::new("-") {
        true => io::stdin().take(MAX_BYTES + 1).read_to_end(&mut bytes),
        false => File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes)),
    };
    if read.map_err(|error| Error::io("read", path, &error))? as u64 > MAX_BYTES {
        let cause = format!("the file is larger than the limit of {} MB", MAX_BYTES >> 20);
        return Err(Error::input(cause).within(path.display()));
    }
    Ok(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_owned())
}

/// A geometry by its name, or else from the file of that name in `folder`.
pub(crate) fn read_geometry(name: &str, folder: &Path) -> Result<Geometry> {
    name.parse().or_else(|unknown_name| {
        let path = folder.join(name);
        if name.is_empty() || !path.exists() && !name.contains(['.', '/']) {
            return Err(unknown_name);
        }
        Geometry::from_toml(&read_text(&path)?).map_err(|error| error.within(name))
    })
}

/// Makes a folder for output, with any that it lies in.
pub(crate) fn make_folder(folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder).map_err(|error| Error::io("make the folder", folder, &error))
}

/// Writes beside `path` and then renames, so that a failure leaves the old file as it was.
pub(crate) fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        let old = path.metadata().ok();
        // A device or a pipe cannot be replaced, and a folder must refuse.
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return std::fs::write(path, bytes);
        }
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let folder =
            target.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        // Made by `File`, it gets the usual permissions, and not those of a private temporary file.
        let mut file = tempfile::Builder::new()
            .prefix(".dejaku")
            .make_in(folder, |name| File::create_new(name))?;
        file.write_all(bytes)?;
        if let Some(old) = old {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.as_file().sync_all()?;
        file.persist(target).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(|error| Error::io("write", path, &io::Error::from(error.kind())))
}
