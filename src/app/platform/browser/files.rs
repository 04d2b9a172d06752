//! The user's own files: those that were picked or dropped are read, and saving is a download.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use level::{Art, Error, ErrorKind, FileSystem, Level, Loaded, Options, files};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    #[wasm_bindgen(js_name = takeNewFiles)]
    fn take_new_files() -> Vec<String>;
    /// Its length, if it was given for use by the `owner`, which is the map that is being read.
    #[wasm_bindgen(js_name = sizeOf)]
    fn size_of_file(path: &str, owner: &str) -> Option<f64>;
    /// Only a worker can.
    #[wasm_bindgen(js_name = readFile)]
    fn read_file(path: &str, owner: &str) -> Option<Vec<u8>>;
    #[wasm_bindgen(js_name = namesBeside)]
    fn names_beside(path: &str) -> Vec<String>;
    fn download(path: &str, text: &str, replaces: bool);
}

/// The files that have been picked or dropped since this was last called.
pub fn take_given() -> Vec<PathBuf> {
    take_new_files().into_iter().map(PathBuf::from).collect()
}

/// Notes the names of those that are asked for in vain.
struct GivenFiles {
    owner: String,
    missing: RefCell<BTreeSet<String>>,
}

impl GivenFiles {
    fn of(owner: &Path) -> Self {
        Self { owner: owner.to_string_lossy().into(), missing: RefCell::default() }
    }
}

impl FileSystem for GivenFiles {
    fn read(&self, file: &Path) -> io::Result<Vec<u8>> {
        let path = file.to_string_lossy();
        let Some(size) = size_of_file(&path, &self.owner) else {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            self.missing.borrow_mut().insert(name.into());
            let cause = "the page has not been given this file; drop it here";
            return Err(io::Error::new(io::ErrorKind::NotFound, cause));
        };
        if size > files::MAX_BYTES as f64 {
            return Err(files::too_large());
        }
        let cause = "it has changed or gone since it was given; open it again";
        read_file(&path, &self.owner).ok_or_else(|| io::Error::other(cause))
    }

    fn names_beside(&self, file: &Path) -> Option<Vec<String>> {
        Some(names_beside(&file.to_string_lossy()))
    }
}

pub fn load_level(file: &Path, options: &Options) -> Result<Loaded, Error> {
    let given = GivenFiles::of(file);
    level::load_in(&given, file, options).map_err(|error| {
        if error.kind != ErrorKind::NotFound || !is_file(file) {
            return error;
        }
        let missing = Vec::from_iter(given.missing.take());
        let pronoun = if missing.len() == 1 { "it" } else { "them" };
        ErrorKind::NotFound.because(format!(
            "{} also needs {}. Drop {pronoun} here, or pick {pronoun} with Open in the File menu.",
            file.display(),
            missing.join(", "),
        ))
    })
}

pub fn load_art(file: &Path, options: &Options) -> Result<Art, Error> {
    Art::load_in(&GivenFiles::of(file), file, options)
}

pub fn read_text(file: &Path) -> Result<String, Error> {
    let bytes = GivenFiles::of(file).read(file).map_err(Error::from_io);
    bytes.and_then(|bytes| files::decode(&bytes)).map_err(|error| error.in_file(file))
}

pub fn write_text(file: &Path, text: &str) -> Result<(), Error> {
    download(&file.to_string_lossy(), text, true);
    Ok(())
}

pub fn save_level(level: &Level, file: &Path) -> Result<(), Error> {
    let mut level = level.clone();
    // A level gives its picture's path from its own folder.
    if let Some(art) = &mut level.art
        && let Some(from_folder) = file.parent().and_then(|own| art.file.strip_prefix(own).ok())
    {
        art.file = from_folder.to_owned();
    }
    write_text(file, &level.to_ron()?)
}

pub fn export_level(level: &Level, file: &Path) -> Result<(), Error> {
    // It must not take the place of a map that was given, which may hold more than a level does.
    download(&file.to_string_lossy(), &level.export_text(file)?, false);
    Ok(())
}

pub fn is_file(path: &Path) -> bool {
    let path = path.to_string_lossy();
    size_of_file(&path, &path).is_some()
}

pub use is_file as exists;

/// A download replaces nothing.
pub fn is_missing_or_empty(_path: &Path) -> bool {
    true
}

/// The browser chooses the folder.
pub fn folder_of(_file: &Path) -> Option<PathBuf> {
    None
}

/// A later visit knows the file by the same name, once it is given again.
pub fn lasting_path(file: &Path) -> Option<PathBuf> {
    Some(file.to_owned())
}
