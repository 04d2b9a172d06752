//! An entry in the store for one tab's copy of its unsaved work.
//!
//! Each tab holds a lock of its copy's name. A copy whose lock is free was left by a tab that has gone.

use std::path::Path;

use level::Error;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::storage::{Storage, StoredFile};

#[wasm_bindgen(raw_module = "./store.js")]
extern "C" {
    #[wasm_bindgen(js_name = ownCopy)]
    fn own_copy() -> String;
    /// The oldest first.
    #[wasm_bindgen(js_name = abandonedCopies)]
    fn abandoned_copies() -> Vec<String>;
}

pub struct AutosaveSlot {
    copy: StoredFile,
    last_write: Result<(), Error>,
}

impl AutosaveSlot {
    /// `None` if the store is blocked.
    pub fn claim(storage: &Storage) -> Option<Self> {
        Some(Self { copy: storage.config_file(&own_copy())?, last_write: Ok(()) })
    }

    /// Writes the copy or, with `None`, removes it.
    pub fn start_writing(&mut self, work: Option<impl Serialize>) {
        match work {
            Some(work) => self.last_write = self.copy.write(&work),
            None => self.copy.remove(),
        }
    }

    /// The store is written at once.
    pub fn is_writing(&self) -> bool {
        false
    }

    /// Says how the last write went.
    pub fn wait(&mut self) -> Result<(), Error> {
        std::mem::replace(&mut self.last_write, Ok(()))
    }

    pub fn discard(self) {
        self.copy.remove();
    }
}

/// A copy that was left by a tab that has gone.
pub struct AbandonedCopy(pub StoredFile);

impl AbandonedCopy {
    pub fn find_all(_storage: &Storage) -> Vec<Self> {
        abandoned_copies().into_iter().map(|name| Self(StoredFile(name))).collect()
    }

    /// A download replaces no file, so a newer one is in no danger.
    pub fn is_older_than(&self, _file: &Path) -> bool {
        false
    }

    pub fn discard(self) {
        self.0.remove();
    }
}
