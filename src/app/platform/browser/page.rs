//! The page round the canvas.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    /// With no fragment.
    pub fn address() -> String;

    /// The page's whole address, once, if it began with a fragment or has been given a new one.
    #[wasm_bindgen(js_name = takeLink)]
    pub fn take_link() -> Option<String>;

    /// Changes the address, with no step in the browser's history. An empty fragment is none.
    #[wasm_bindgen(js_name = showFragment)]
    pub fn show_fragment(fragment: &str);

    #[wasm_bindgen(js_name = showTitle)]
    pub fn show_title(title: &str);

    #[wasm_bindgen(js_name = copyText)]
    pub fn copy_text(text: &str);

    /// Whether the browser has refused to copy something since this was last called.
    #[wasm_bindgen(js_name = takeCopyRefusal)]
    pub fn take_copy_refusal() -> bool;

    /// For screen readers, to which the canvas is blank.
    pub fn announce(text: &str);

    /// For screen readers too: whether a file is being opened.
    #[wasm_bindgen(js_name = setBusy)]
    pub fn set_busy(is_busy: bool);

    /// Whether leaving the page would lose work that is not in the store yet.
    #[wasm_bindgen(js_name = setStoreIsBehind)]
    pub fn set_store_is_behind(is_behind: bool);

    /// Takes the loading screen away.
    #[wasm_bindgen(js_name = showGame)]
    pub fn show_game();

    /// Covers the canvas with a message that the program has stopped.
    #[wasm_bindgen(js_name = showCrash)]
    pub fn show_crash(detail: &str);
}
