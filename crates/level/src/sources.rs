//! The files that make up one level.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use crate::{Error, ErrorKind, files};

/// Files that are not on a disk, such as those in an archive or those given to a web page. A function
/// from a path to its bytes is one too.
pub trait FileSystem {
    /// The bytes of a file.
    fn read(&self, file: &Path) -> io::Result<Vec<u8>>;

    /// The names of the files in this one's folder. `None` if that cannot be looked in.
    fn names_beside(&self, _file: &Path) -> Option<Vec<String>> {
        None
    }
}

impl<F: Fn(&Path) -> io::Result<Vec<u8>>> FileSystem for F {
    fn read(&self, file: &Path) -> io::Result<Vec<u8>> {
        self(file)
    }
}

pub struct Disk<'a> {
    /// The level itself may come through a pipe, but nobody will write to one that it refers to.
    pub may_be_piped: Option<&'a Path>,
}

impl FileSystem for Disk<'_> {
    fn read(&self, file: &Path) -> io::Result<Vec<u8>> {
        if Some(file) == self.may_be_piped { files::read(file) } else { files::read_plain(file) }
    }

    fn names_beside(&self, file: &Path) -> Option<Vec<String>> {
        let entries = std::fs::read_dir(file.with_file_name(".")).ok()?.flatten();
        Some(entries.filter_map(|entry| entry.file_name().into_string().ok()).collect())
    }
}

/// Reads files and notes which. Together they keep to the limit for one.
pub struct Sources<'a> {
    files: &'a dyn FileSystem,
    pub paths: Vec<PathBuf>,
    seen: HashSet<PathBuf>,
    bytes: usize,
}

impl<'a> Sources<'a> {
    pub fn new(files: &'a dyn FileSystem) -> Self {
        Self { files, paths: Vec::new(), seen: HashSet::new(), bytes: 0 }
    }

    /// The names in a file's folder, in order. `None` if there are no folders to look in.
    #[cfg(feature = "importers")]
    pub fn names_beside(&self, file: &Path) -> Option<Vec<String>> {
        let mut names = self.files.names_beside(file)?;
        names.sort_unstable();
        Some(names)
    }

    pub fn bytes(&mut self, path: &Path) -> Result<Vec<u8>, Error> {
        let bytes = self.files.read(path).map_err(|error| Error::from_io(error).in_file(path))?;
        if self.seen.insert(path.to_owned()) {
            self.paths.push(path.to_owned());
        }
        self.spend(bytes.len())?;
        Ok(bytes)
    }

    pub fn text(&mut self, path: &Path) -> Result<String, Error> {
        files::decode(&self.bytes(path)?).map_err(|error| error.in_file(path))
    }

    /// Counts bytes that are about to be read or decompressed.
    pub fn spend(&mut self, bytes: usize) -> Result<(), Error> {
        self.bytes = self.bytes.saturating_add(bytes);
        if self.bytes > files::MAX_BYTES {
            let cause = format!("once unpacked, {}", files::too_large());
            return Err(ErrorKind::TooLarge.because(cause));
        }
        Ok(())
    }
}

/// Opens every item, and goes on past a file that cannot be read before it fails for that. A reader
/// that has to wait for files then learns of them all in one try, and not of one a try.
#[cfg(feature = "importers")]
pub fn ask_for_all<T, R>(
    items: impl IntoIterator<Item = T>,
    mut open: impl FnMut(T) -> Result<R, Error>,
) -> Result<Vec<R>, Error> {
    let mut results = Vec::new();
    for item in items {
        let result = open(item);
        let is_unread = |error: &Error| matches!(error.kind, ErrorKind::NotFound | ErrorKind::Io);
        let is_hopeless = result.as_ref().is_err_and(|error| !is_unread(error));
        results.push(result);
        if is_hopeless {
            break;
        }
    }
    results.into_iter().collect()
}
