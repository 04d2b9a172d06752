//! Reads level files through the `AssetServer`.

use std::collections::BTreeMap;

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, LoadContext};
use bevy::prelude::*;
use level::{Level, Options};
use serde::{Deserialize, Serialize};

use super::files::Files;

/// A `*.level.ron` file or, with the `importers` feature, a Tiled, LDtk or SVG one.
///
/// A map's objects and entities are in its [`objects`](Level::objects).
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
    /// Properties that mark a tile or an object as solid, each as `NAME` or `NAME=VALUE`.
    pub properties: Vec<String>,
    /// The one LDtk level to read, or world. Otherwise all the levels of the first world are.
    pub level: Option<String>,
    /// A factor for every length.
    pub scale: f64,
}

impl Default for LevelSettings {
    fn default() -> Self {
        Self {
            layers: Vec::new(),
            collision_layers: BTreeMap::new(),
            properties: Vec::new(),
            level: None,
            scale: 1.0,
        }
    }
}

impl LevelSettings {
    fn options(&self) -> Options {
        let mut options = Options::default();
        options.layers.clone_from(&self.layers);
        options.collision_layers.clone_from(&self.collision_layers);
        options.properties.clone_from(&self.properties);
        options.level.clone_from(&self.level);
        options.scale = Some(self.scale);
        options
    }
}

#[derive(TypePath)]
// Games' `.meta` files name the loader by this path.
#[type_path = "wallslide::sim::levels"]
pub struct LevelLoader {
    /// For looking in folders, which a load's context cannot.
    pub server: AssetServer,
}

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
        let mut files = Files::with(path.clone(), bytes);

        let loaded = files
            .run(&self.server, context, |files| level::load_in(files, &path, &options))
            .await?;
        for warning in &loaded.warnings {
            log::warn!("{}: {warning}", context.path());
        }
        #[cfg(feature = "importers")]
        if !loaded.levels.is_empty() {
            // An open field is still a level that a game may go to, and has objects.
            let mut options = options;
            options.allows_no_walls = true;
            let each = files
                .run(&self.server, context, |files| level::load_each_in(files, &path, &options));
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
            Err(error) => {
                log::warn!("the level {name:?} is left out: {error}");
                continue;
            }
        };
        context.add_labeled_asset(name, LevelAsset(level));
    }
}
