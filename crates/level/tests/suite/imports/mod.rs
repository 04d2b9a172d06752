mod ldtk;
mod svg;
mod tiled;

use std::path::Path;

use collision::Bounds;
use level::{Error, Loaded, Options};

/// Opens the first of some files, each a name and its text.
fn open(files: &[(&str, &str)], choose: impl FnOnce(&mut Options)) -> Result<Loaded, Error> {
    let mut options = Options::default();
    choose(&mut options);
    level::load_with(Path::new(files[0].0), &options, &mut |path| {
        let file = files.iter().find(|(name, _)| Path::new(name) == path);
        file.map(|(_, text)| text.as_bytes().to_vec()).ok_or(std::io::ErrorKind::NotFound.into())
    })
}

fn layer(name: &str) -> impl FnOnce(&mut Options) {
    move |options| options.layers.push(name.to_owned())
}

/// The walls' box: least x and y, then greatest.
fn extent(loaded: &Loaded) -> [f64; 4] {
    let bounds = loaded.level.walls.iter().map(|wall| wall.bounds()).reduce(Bounds::union).unwrap();
    [bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y]
}

fn count_and_length(loaded: &Loaded) -> (usize, f64) {
    (loaded.level.walls.len(), loaded.level.walls.iter().map(|wall| wall.length()).sum())
}

#[track_caller]
fn assert_refused(result: Result<Loaded, Error>, words: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(words), "{message}");
}
