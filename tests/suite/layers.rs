//! The rules of docs/architecture.md on what may use what.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

type Module = Vec<String>;

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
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

/// Each path that a file imports from its own crate, in full.
fn imports_of(module: &Module, text: &str) -> Vec<Module> {
    let mut imports = Vec::new();
    for statement in text.split("\nuse ").skip(1).map(|rest| rest.split(';').next().unwrap()) {
        let (prefix, list) = statement.split_once('{').unwrap_or(("", statement));
        for item in list.split(',') {
            let mut path = module.clone();
            for step in format!("{prefix}{}", item.trim().trim_end_matches('}')).split("::") {
                match step {
                    "crate" => path.clear(),
                    "super" => drop(path.pop()),
                    name => path.push(name.to_owned()),
                }
            }
            let is_own = statement.starts_with("crate::") || statement.starts_with("super::");
            imports.extend(is_own.then_some(path));
        }
    }
    imports
}

/// Each pair of modules with one parent, of which the first imports from the second.
fn imports_between_siblings(source: &str) -> BTreeSet<(Module, Module)> {
    let root = in_project(source);
    let mut edges = BTreeSet::new();
    for (file, text) in files_of(&root) {
        let path = file.strip_prefix(&root).unwrap().with_extension("");
        let names = path.iter().map(|name| name.to_str().unwrap().to_owned());
        let module: Module = names.filter(|name| name != "mod").collect();
        for import in imports_of(&module, &text) {
            if let Some(fork) = module.iter().zip(&import).position(|(own, other)| own != other) {
                edges.insert((module[..=fork].to_vec(), import[..=fork].to_vec()));
            }
        }
    }
    edges
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    for source in ["src", "crates/collision/src", "crates/level/src", "crates/route/src"] {
        let mut edges = imports_between_siblings(source);
        assert!(edges.len() > 20, "{source}");
        // An import of a module that imports nothing more is in no circle.
        loop {
            let importers: BTreeSet<_> = edges.iter().map(|(from, _)| from.clone()).collect();
            if edges.extract_if(.., |(_, to)| !importers.contains(to)).count() == 0 {
                break;
            }
        }
        assert!(edges.is_empty(), "{source}: {edges:?}");
    }
}

/// The prototype's modules, in the order that `PrototypePlugin` adds them.
fn app_layers() -> Vec<String> {
    let text = std::fs::read_to_string(in_project("src/app/mod.rs")).unwrap();
    let plugins = text.lines().filter_map(|line| line.trim().split_once("::plugin,"));
    let layers: Vec<_> = plugins.map(|(module, _)| module.to_owned()).collect();
    assert!(layers.len() > 10, "{layers:?}");
    layers
}

#[test]
fn a_module_imports_only_from_those_below_it() {
    let sim = ["body walls", "control slide", "detect hits navigation", "interpolation levels"];
    let orders = [("sim", sim.map(str::to_owned).to_vec()), ("app", app_layers())];
    for (from, to) in imports_between_siblings("src") {
        for (_, order) in orders.iter().filter(|(parent, _)| from.len() == 2 && from[0] == *parent)
        {
            let layer = |name: &String| {
                order.iter().position(|layer| layer.split(' ').any(|own| own == name))
            };
            if let Some((importer, imported)) = layer(&from[1]).zip(layer(&to[1])) {
                assert!(imported < importer, "{from:?} uses {to:?}");
            }
        }
    }
}

/// The compiler does the rest, since the prototype is the binary's own code.
#[test]
fn the_prototype_uses_the_library_as_any_game_does() {
    for (file, text) in ["src/lib", "src/sim", "src/gizmos", "src/inspector"]
        .iter()
        .flat_map(|part| files_of(&in_project(part)))
    {
        for back_door in ["feature = \"app\"", "doc(hidden)", "mod app"] {
            assert!(!text.contains(back_door), "{file:?} has {back_door}");
        }
    }
    let main = std::fs::read_to_string(in_project("src/main.rs")).unwrap();
    let modules: Vec<_> = main.lines().filter(|line| line.starts_with("mod ")).collect();
    assert_eq!(modules, ["mod app;", "mod cli;", "mod page;"]);
}

/// Clippy keeps clocks and threads there. It cannot do so for files, which `level` and `cli` use too.
#[test]
fn only_the_platform_folder_of_the_prototype_touches_files() {
    let native = ["std::fs", "std::process", "std::env", ".exists()", ".is_file()", ".is_dir()"];
    let native_crates =
        ["level::load(", "notify::", "directories::", "fontdb::", "egui_file_dialog"];
    for layer in app_layers().iter().filter(|layer| *layer != "platform") {
        for (file, text) in files_of(&in_project("src/app").join(layer)) {
            for words in native.iter().chain(&native_crates) {
                assert!(!text.contains(words), "{file:?} uses {words}");
            }
        }
    }
}
