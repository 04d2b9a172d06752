//! Choosing a file to open, which the browser does by itself, and a name for one to download.

use std::path::PathBuf;

use bevy_egui::egui::{self, Context, Key};
use wasm_bindgen::prelude::*;

use crate::app::platform::DialogAnswer;

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    #[wasm_bindgen(js_name = pickFiles)]
    fn pick_files();
}

/// With the name that has been typed so far, if it is for saving.
pub struct FileDialog(Option<String>);

impl FileDialog {
    /// What is picked arrives later, as if it had been dropped, so there is nothing to wait for.
    pub fn to_open(_folder: Option<PathBuf>) -> Self {
        pick_files();
        Self(None)
    }

    pub fn to_save(_folder: Option<PathBuf>, name: &str) -> Self {
        Self(Some(name.to_owned()))
    }

    /// A download replaces nothing.
    pub fn to_create(folder: Option<PathBuf>, name: &str) -> Self {
        Self::to_save(folder, name)
    }

    pub fn show(&mut self, context: &Context) -> Option<DialogAnswer> {
        let Some(name) = &mut self.0 else { return Some(DialogAnswer::Cancelled) };
        let modal = egui::Modal::new("file name".into()).show(context, |ui| {
            ui.heading("Download as");
            ui.text_edit_singleline(name).request_focus();
            ui.horizontal(|ui| {
                [ui.add(egui::Button::new("Download").selected(true)), ui.button("Cancel")]
                    .map(|button| button.clicked())
            })
            .inner
        });
        let [is_confirmed, is_cancelled] = modal.inner;
        if (is_confirmed || context.input(|input| input.key_pressed(Key::Enter)))
            && !name.trim().is_empty()
        {
            return Some(DialogAnswer::Picked(name.trim().replace(['/', '\\'], " ").into()));
        }
        (is_cancelled || modal.should_close()).then_some(DialogAnswer::Cancelled)
    }
}
