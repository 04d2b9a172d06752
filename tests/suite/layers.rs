//! The rules of docs/architecture.md on what may use what.

use std::path::{Path, PathBuf};

/// From the bottom up.
const TOP_LAYERS: [&str; 5] = ["sim", "gizmos", "app", "cli", "page"];

fn source(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(path)
}

/// Each source file of a module, less its tests, with its text.
fn files_of(module: &Path) -> Vec<(PathBuf, String)> {
    if module.with_extension("").ends_with("tests") {
        return Vec::new();
    }
    if module.is_dir() {
        return module
            .read_dir()
            .unwrap()
            .flat_map(|entry| files_of(&entry.unwrap().path()))
            .collect();
    }
    let file = module.with_extension("rs");
    let text = std::fs::read_to_string(&file).unwrap();
    vec![(file, text)]
}

/// The prototype's modules, in the order that `PrototypePlugin` adds them.
fn app_layers() -> Vec<String> {
    let text = std::fs::read_to_string(source("app/mod.rs")).unwrap();
    let plugins = text.lines().filter_map(|line| line.trim().split_once("::plugin,"));
    let layers: Vec<_> = plugins.map(|(module, _)| module.to_owned()).collect();
    assert!(layers.len() > 10, "{layers:?}");
    layers
}

/// Whether a text has a path that is `parent` and then `module`, alone or in braces.
fn names(text: &str, parent: &str, module: &str) -> bool {
    text.split(parent).skip(1).any(|rest| {
        let items = match rest.strip_prefix('{') {
            Some(list) => list.split('}').next().unwrap(),
            None => rest.split(',').next().unwrap(),
        };
        let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
        items
            .split(',')
            .any(|item| item.trim().split(|letter| !is_in_word(letter)).next() == Some(module))
    })
}

#[test]
fn a_module_imports_only_from_those_below_it() {
    for (place, layer) in TOP_LAYERS.iter().enumerate() {
        for (file, text) in files_of(&source(layer)) {
            for above in &TOP_LAYERS[place + 1..] {
                assert!(!names(&text, "crate::", above), "{file:?} uses {above}");
            }
        }
    }
    let layers = app_layers();
    for (place, layer) in layers.iter().enumerate() {
        for (file, text) in files_of(&source("app").join(layer)) {
            let is_root =
                file.ends_with(format!("{layer}.rs")) || file.ends_with(format!("{layer}/mod.rs"));
            for above in &layers[place + 1..] {
                let is_used =
                    names(&text, "app::", above) || (is_root && names(&text, "super::", above));
                assert!(!is_used, "{file:?} uses {above}");
            }
        }
    }
}

/// Clippy keeps clocks and threads there. It cannot do so for files, which `level` and `cli` use too.
#[test]
fn only_the_platform_folder_of_the_prototype_touches_files() {
    let native = ["std::fs", "std::process", "std::env", ".exists()", ".is_file()", ".is_dir()"];
    let native_crates =
        ["level::load(", "notify::", "directories::", "fontdb::", "egui_file_dialog"];
    for layer in app_layers().iter().filter(|layer| *layer != "platform") {
        for (file, text) in files_of(&source("app").join(layer)) {
            for words in native.iter().chain(&native_crates) {
                assert!(!text.contains(words), "{file:?} uses {words}");
            }
        }
    }
}
