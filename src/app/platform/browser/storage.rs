//! The program's own files, as entries in the browser's store. Their text is the same as on a desktop.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use level::{Error, ErrorKind, files};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

use crate::app::platform::STORED_RON_DEPTH;

#[wasm_bindgen(raw_module = "./store.js")]
extern "C" {
    fn read(name: &str) -> Option<String>;
    /// Returns whether it could.
    fn write(name: &str, text: &str) -> bool;
    fn remove(name: &str);
    #[wasm_bindgen(js_name = isBlocked)]
    fn is_blocked() -> bool;
}

#[derive(Resource)]
pub struct Storage;

impl Storage {
    /// Whether the browser lets the page keep nothing.
    pub fn is_blocked(&self) -> bool {
        is_blocked()
    }

    /// A file of settings. `None` if the store is blocked.
    pub fn config_file(&self, name: &str) -> Option<StoredFile> {
        (!is_blocked()).then(|| StoredFile(name.to_owned()))
    }

    /// A file of the user's work.
    pub fn data_file(&self, folder: &str, name: &str) -> Option<StoredFile> {
        self.config_file(&format!("{folder}/{name}"))
    }
}

/// One of those files, in RON. It need not exist.
pub struct StoredFile(pub(super) String);

impl StoredFile {
    /// `None` if there is no such file.
    pub fn read<T: DeserializeOwned>(&self) -> Result<Option<T>, Error> {
        read(&self.0).map(|text| files::from_ron(&text)).transpose()
    }

    pub fn write(&self, value: &impl Serialize) -> Result<(), Error> {
        if write(&self.0, &files::to_ron(value, STORED_RON_DEPTH)?) {
            return Ok(());
        }
        Err(ErrorKind::Io.because("this browser's store for the page is full"))
    }

    /// Renames a file that cannot be read, so that it is not written over. Returns its new name.
    pub fn set_aside(&self) -> PathBuf {
        let aside = Path::new(&self.0).with_extension("damaged.ron");
        if read(&self.0).is_some_and(|text| write(&aside.to_string_lossy(), &text)) {
            self.remove();
        }
        aside
    }

    pub(super) fn remove(&self) {
        remove(&self.0);
    }
}
