//! Reading a user's file within a size limit, and writing one without risk to the old.

mod ron_text;

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

pub use self::ron_text::{check_version, declared_version, from_ron, to_ron};
use crate::{Error, ErrorKind};

/// The largest file that is read, also once decompressed: 256 MiB.
pub const MAX_BYTES: usize = 256 << 20;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// A file's extension, in lower case.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Reads a whole file, refusing one over [`MAX_BYTES`].
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    if file.metadata()?.len() > MAX_BYTES as u64 {
        return Err(too_large());
    }
    read_all(file)
}

/// [`read`], refusing a pipe or a device, which might never end.
pub(crate) fn read_plain(path: &Path) -> io::Result<Vec<u8>> {
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("not a plain file"));
    }
    read(path)
}

/// Reads a stream to its end, refusing one over [`MAX_BYTES`].
pub fn read_all(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_BYTES { Err(too_large()) } else { Ok(bytes) }
}

/// The error for a file over [`MAX_BYTES`].
pub fn too_large() -> io::Error {
    io::Error::new(io::ErrorKind::FileTooLarge, "larger than the limit of 256 MiB")
}

/// Turns a file's bytes into text. They are UTF-8, or what their byte-order mark says.
pub fn decode(bytes: &[u8]) -> Result<String, Error> {
    let (text, _, had_errors) = encoding_rs::UTF_8.decode(bytes);
    if had_errors {
        return Err(ErrorKind::Malformed.because("not UTF-8 text; save it as UTF-8"));
    }
    Ok(text.into_owned())
}

/// [`read`], then [`decode`].
pub fn read_text(path: &Path) -> Result<String, Error> {
    read(path)
        .map_err(Error::from_io)
        .and_then(|bytes| decode(&bytes))
        .map_err(|error| error.in_file(path))
}

/// Writes through a temporary file and a rename, so that a failure leaves the old file whole.
pub fn write(path: &Path, text: &str) -> Result<(), Error> {
    replace(path, text)
        .map_err(|error| ErrorKind::Io.because(format!("cannot save: {error}")).in_file(path))
}

/// Writes a file that is not there yet.
pub fn write_new(path: &Path, text: &str) -> Result<(), Error> {
    if fs::symlink_metadata(path).is_ok() {
        return Err(ErrorKind::WouldOverwrite
            .because("this file exists, and a map is never written over")
            .in_file(path));
    }
    write(path, text)
}

/// Whether there is a file here that cannot be replaced.
pub(crate) fn is_protected(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|old| !old.is_file() || old.permissions().readonly())
}

/// The file that writing to this path should change. It need not exist yet.
pub(crate) fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path = path.parent().unwrap_or(Path::new("")).join(target);
    }
    Err(io::Error::other("its links go round in a circle"))
}

fn replace(path: &Path, text: &str) -> io::Result<()> {
    let path = follow_links(path)?;
    let old = fs::metadata(&path).ok();
    if is_protected(&path) {
        return Err(io::Error::other("it is read-only, or not a plain file"));
    }
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Made by hand, since a temporary file would be readable by its owner alone.
    let mut temporary = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Some(old) = old {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    temporary.write_all(text.as_bytes())?;
    temporary.as_file().sync_all()?;
    // On Windows this replaces a file that another program has open, and tempfile's `persist` does not.
    let mut temporary = temporary.into_temp_path();
    fs::rename(&temporary, &path)?;
    temporary.disable_cleanup(true);
    Ok(())
}
