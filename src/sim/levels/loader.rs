//! Reads level files through the `AssetServer`.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io;
use std::path::{Component as Step, Path, PathBuf};

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, AssetPath, LoadContext};
use bevy::prelude::*;
use level::{FileSystem, Level, Options};
use serde::{Deserialize, Serialize};

/// A `*.level.ron` file or, with the `importers` feature, a Tiled, LDtk or SVG one.
///
/// Each level of an LDtk project is also an asset of its own, such as `world.ldtk#Level_1`.
#[derive(Asset, TypePath, Clone, Debug, Deref)]
pub struct LevelAsset(pub Level);

/// How to read a [`LevelAsset`], given when loading it or in its `.meta` file.
///
/// Bevy keeps one asset for a path, with the settings that it was first loaded with. So to go from one
/// level of an LDtk project to another, load `world.ldtk#Level_1` and leave `level` alone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct LevelSettings {
    /// The layers, or groups of layers, that are walls. If empty, they are guessed.
    pub layers: Vec<String>,
    /// Layers, by name, whose walls go on a [`WallLayer`](crate::WallLayer) other than 0.
    pub collision_layers: BTreeMap<String, u8>,
    /// The one LDtk level to read, or world. Otherwise all the levels of the first world are.
    pub level: Option<String>,
    /// A factor for every length.
    pub scale: f64,
}

impl Default for LevelSettings {
    fn default() -> Self {
        Self { layers: Vec::new(), collision_layers: BTreeMap::new(), level: None, scale: 1.0 }
    }
}

impl LevelSettings {
    fn options(&self) -> Options {
        let mut options = Options::default();
        options.layers.clone_from(&self.layers);
        options.collision_layers.clone_from(&self.collision_layers);
        options.level.clone_from(&self.level);
        options.scale = Some(self.scale);
        options
    }
}

#[derive(TypePath)]
// Games' `.meta` files name the loader by this path.
#[type_path = "wallslide::sim::levels"]
pub struct LevelLoader;

impl AssetLoader for LevelLoader {
    type Asset = LevelAsset;
    type Settings = LevelSettings;
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        settings: &LevelSettings,
        context: &mut LoadContext<'_>,
    ) -> Result<LevelAsset> {
        let path = context.path().path().to_owned();
        let options = settings.options();
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let mut files = Files(HashMap::from([(path.clone(), Ok(bytes))]));

        let loaded = files.run(context, |files| level::load_in(files, &path, &options)).await?;
        for warning in &loaded.warnings {
            log::warn!("{}: {warning}", context.path());
        }
        #[cfg(feature = "importers")]
        if !loaded.levels.is_empty() {
            let each = files.run(context, |files| level::load_each_in(files, &path, &options));
            add_labelled(each.await?, context);
        }
        Ok(LevelAsset(loaded.level))
    }

    fn extensions(&self) -> &[&str] {
        // Not plain "ron", "json" or "xml", which other loaders want. Asking for this type finds them.
        if cfg!(feature = "importers") {
            &["level.ron", "tmx", "tmj", "ldtk", "svg"]
        } else {
            &["level.ron"]
        }
    }
}

#[cfg(feature = "importers")]
fn add_labelled(levels: Vec<(String, Result<Level, level::Error>)>, context: &mut LoadContext) {
    for (name, level) in levels {
        let level = match level {
            Ok(level) => level,
            // An open field is still a level that a game may go to.
            Err(error) if error.kind == level::ErrorKind::NoWalls => Level::default(),
            Err(error) => {
                log::warn!("the level {name:?} is left out: {error}");
                continue;
            }
        };
        context.add_labeled_asset(name, LevelAsset(level));
    }
}

/// Each file fetched so far, or why it could not be.
struct Files(HashMap<PathBuf, Result<Vec<u8>, String>>);

impl Files {
    /// Importers cannot wait for a file. So this notes which they ask for, fetches those, and tries
    /// again. They ask for all that they know of in one try.
    async fn run<T>(
        &mut self,
        context: &mut LoadContext<'_>,
        import: impl Fn(&dyn FileSystem) -> T,
    ) -> T {
        loop {
            let wanted = RefCell::new(BTreeSet::new());
            let result = import(&|path: &Path| {
                let Some(known) = self.0.get(path) else {
                    wanted.borrow_mut().insert(path.to_owned());
                    return Err(io::ErrorKind::WouldBlock.into());
                };
                known.clone().map_err(io::Error::other)
            });
            let wanted = wanted.into_inner();
            if wanted.is_empty() {
                return result;
            }
            for path in wanted {
                let source = context.path().source().clone_owned();
                let asset = AssetPath::from_path_buf(without_detours(&path)).with_source(source);
                let bytes = context.read_asset_bytes(asset).await;
                self.0.insert(path, bytes.map_err(|error| error.to_string()));
            }
        }
    }
}

/// Resolves `..`, which not every asset source understands.
fn without_detours(path: &Path) -> PathBuf {
    let mut direct = PathBuf::new();
    for step in path.components() {
        if step == Step::ParentDir && direct.file_name().is_some() {
            direct.pop();
        } else {
            direct.push(step);
        }
    }
    direct
}
