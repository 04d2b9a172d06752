//! Choosing a file, which the browser does by itself.

use std::path::PathBuf;

use bevy_egui::egui::Context;
use wasm_bindgen::prelude::*;

use crate::app::platform::DialogAnswer;

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    #[wasm_bindgen(js_name = pickFiles)]
    fn pick_files();
}

/// It has its answer at once.
pub struct FileDialog(Option<DialogAnswer>);

impl FileDialog {
    /// What is picked arrives later, as if it had been dropped, so there is nothing to wait for.
    pub fn to_open(_folder: Option<PathBuf>) -> Self {
        pick_files();
        Self(Some(DialogAnswer::Cancelled))
    }

    pub fn to_save(_folder: Option<PathBuf>, name: &str) -> Self {
        Self(Some(DialogAnswer::Picked(name.into())))
    }

    pub fn show(&mut self, _context: &Context) -> Option<DialogAnswer> {
        self.0.take()
    }
}
