//! Keeps `world.ldtk#Level_1` ours in an app that has another loader for LDtk projects.
//!
//! For a path with a label, Bevy asks the loader that was registered last, whatever type is wanted.

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, LoadContext};
use bevy::prelude::*;
use bevy::tasks::futures::now_or_never;

use super::loader::{LevelLoader, LevelSettings};

/// A second loader of `LevelAsset`s would make it unclear which one reads a `.json` file, so this has a type
/// of its own.
#[derive(Asset, TypePath)]
struct LabelledLevels;

#[derive(TypePath)]
struct LabelLoader(LevelLoader);

impl AssetLoader for LabelLoader {
    type Asset = LabelledLevels;
    type Settings = LevelSettings;
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        settings: &LevelSettings,
        context: &mut LoadContext<'_>,
    ) -> Result<LabelledLevels> {
        self.0.load(reader, settings, context).await.map(|_| LabelledLevels)
    }

    fn extensions(&self) -> &[&str] {
        &["ldtk"]
    }
}

/// Call it once every plugin has been built.
pub fn claim_ldtk_labels(app: &mut App) {
    let Some(server) = app.world().get_resource::<AssetServer>().cloned() else { return };
    let last = now_or_never(server.get_asset_loader_with_extension("ldtk")).and_then(Result::ok);
    if last.is_none_or(|last| last.type_path() != LevelLoader::type_path()) {
        app.init_asset::<LabelledLevels>()
            .register_asset_loader(LabelLoader(LevelLoader { server }));
    }
}
