#[cfg(feature = "art")]
mod art;
mod cases;
mod exports;
mod ldtk;
mod svg;
mod tiled;
mod tiled_meaning;

use std::path::Path;

use collision::{Bounds, Segment};
use level::{Error, ErrorKind, Loaded, Options};

/// Opens the first of some files, each a name and its text.
fn open(files: &[(&str, &str)], choose: impl FnOnce(&mut Options)) -> Result<Loaded, Error> {
    let mut options = Options::default();
    choose(&mut options);
    let read = |path: &Path| {
        let file = files.iter().find(|(name, _)| Path::new(name) == path);
        file.map(|(_, text)| text.as_bytes().to_vec()).ok_or(std::io::ErrorKind::NotFound.into())
    };
    level::load_in(&read, Path::new(files[0].0), &options)
}

fn layer(name: &str) -> impl FnOnce(&mut Options) {
    move |options| options.layers.push(name.to_owned())
}

fn switch_tile(options: &mut Options, layer: &str, tile: &str, is_on: bool) {
    options.tile_switches.entry(layer.to_owned()).or_default().insert(tile.to_owned(), is_on);
}

fn tiles_of<'a>(loaded: &'a Loaded, layer: &str) -> Vec<(&'a str, bool)> {
    let layer = loaded.layers.iter().find(|known| known.name == layer).unwrap();
    layer.tiles.iter().map(|tile| (tile.name.as_str(), tile.is_solid)).collect()
}

/// The walls' box: least x and y, then greatest.
fn extent(loaded: &Loaded) -> [f64; 4] {
    let bounds = loaded.level.all_walls().map(Segment::bounds).reduce(Bounds::union).unwrap();
    [bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y]
}

fn count_and_length(loaded: &Loaded) -> (usize, f64) {
    (count(loaded), loaded.level.all_walls().map(Segment::length).sum())
}

fn count(loaded: &Loaded) -> usize {
    loaded.level.all_walls().count()
}

fn is_solid_at(loaded: &Loaded, point: [f64; 2]) -> bool {
    loaded.level.solids.iter().any(|solid| solid.contains(point.into()))
}

#[track_caller]
fn assert_warns(loaded: &Loaded, words: &str) {
    assert!(loaded.warnings.iter().any(|line| line.contains(words)), "{:?}", loaded.warnings);
}

#[track_caller]
fn assert_refused(result: Result<Loaded, Error>, words: &str) {
    let error = result.unwrap_err();
    assert!(error.to_string().contains(words), "{error}");
    assert_ne!(error.kind, ErrorKind::Other, "{error}");
}

#[test]
fn each_error_of_an_import_has_its_kind() {
    let svg = r#"<svg xmlns="http://www.w3.org/2000/svg"/>"#;
    let lost_tileset = r#"<map orientation="orthogonal"><tileset source="gone.tsx"/></map>"#;
    for (file, kind) in [
        (("a.svg", svg), ErrorKind::NoWalls),
        (("a.svgz", svg), ErrorKind::Malformed),
        (("a.ldtk", "{"), ErrorKind::Malformed),
        (("a.tmx", lost_tileset), ErrorKind::NotFound),
        (("a.tmx", r#"<map orientation="spherical"/>"#), ErrorKind::Unsupported),
        (("a.tmx", &"<a>".repeat(200)), ErrorKind::TooLarge),
    ] {
        assert_eq!(open(&[file], |_| {}).unwrap_err().kind, kind, "{file:?}");
    }
    assert_eq!(open(&[("a.svg", svg)], layer("x")).unwrap_err().kind, ErrorKind::UnknownName);
}

/// The files that reading this one asks for, when none of them is there.
fn files_asked_for(name: &str, text: &str) -> Vec<String> {
    let asked = std::cell::RefCell::new(Vec::new());
    let read = |path: &Path| {
        if path == Path::new(name) {
            return Ok(text.as_bytes().to_vec());
        }
        asked.borrow_mut().push(path.display().to_string());
        Err(std::io::ErrorKind::NotFound.into())
    };
    let loaded = level::load_in(&read, Path::new(name), &Options::default());
    let asked = asked.into_inner();
    assert_refused(loaded, &asked[0]);
    asked
}

#[test]
fn every_tileset_is_asked_for_though_the_first_is_missing() {
    let map =
        r#"<map orientation="orthogonal"><tileset source="a.tsx"/><tileset source="b.tsx"/></map>"#;
    assert_eq!(files_asked_for("m.tmx", map), ["a.tsx", "b.tsx"]);
}
